"""What Kith knows of Slack before it connects."""

import logging
from collections.abc import Iterator

from adapters.slack.manifest import manifest
from bot.config.fields import Section, VariableName
from bot.config.schema import Url
from bot.platform import Platform, PlatformSpec, Startup

log = logging.getLogger(__name__)


class WorkspaceSettings(Section):
    """One workspace, and the variables that hold its tokens."""

    name: str = "slack"
    bot_token_env: VariableName = "SLACK_BOT_TOKEN"
    app_token_env: VariableName = "SLACK_APP_TOKEN"

    @property
    def variables(self) -> tuple[str, str]:
        return self.bot_token_env, self.app_token_env


class SlackSettings(Section):
    """The `slack` section of the config."""

    api_url: Url = "https://slack.com/api"
    workspaces: tuple[WorkspaceSettings, ...] = (WorkspaceSettings(),)


def _connections(settings: SlackSettings, startup: Startup) -> Iterator[Platform]:
    for workspace in settings.workspaces:
        bot_token, app_token = map(startup.secrets.get, workspace.variables)
        if bot_token and app_token:
            from adapters.slack.platform import SlackPlatform

            yield SlackPlatform(
                bot_token, app_token, settings.api_url, startup.menu, startup.clock, workspace.name, startup.phrases
            )
        elif bot_token or app_token or workspace.model_fields_set:
            missing = " and ".join(name for name in workspace.variables if not startup.secrets.get(name))
            log.error("%s is left out: Slack needs two tokens. Set %s.", workspace.name, missing)


SPEC = PlatformSpec(
    name="slack",
    settings=SlackSettings,
    secrets=lambda settings: tuple(name for workspace in settings.workspaces for name in workspace.variables),
    directions=lambda name: (
        f"At https://api.slack.com/apps, create an app from this manifest:\n\n{manifest(name)}\n"
        "Install it for the bot token (xoxb-). Under Basic Information, make an app-level token (xapp-) with the scope "
        "connections:write."
    ),
    connections=_connections,
    group_prefixes=("C", "G"),
    space_prefixes=("T",),
)
