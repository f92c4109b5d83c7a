"""The platforms whose tokens are set. A library is imported only for a platform that is used."""

import logging
from collections.abc import Callable, Iterator, Sequence

from bot.commands import command_menu
from bot.config.loading import Instance
from bot.locales.notices import Notices
from bot.platform import CommandInfo, Platform

log = logging.getLogger(__name__)


def _telegram(instance: Instance, menu: Sequence[CommandInfo]) -> Iterator[Platform]:
    if token := instance.secrets.get("TELEGRAM_BOT_TOKEN"):
        from adapters.telegram.platform import TelegramPlatform

        yield TelegramPlatform(token, instance.config.telegram.api_url, menu, instance.clock)


def _discord(instance: Instance, menu: Sequence[CommandInfo]) -> Iterator[Platform]:
    if token := instance.secrets.get("DISCORD_BOT_TOKEN"):
        from adapters.discord.platform import DiscordPlatform

        settings = instance.config.discord
        yield DiscordPlatform(token, settings.api_url, settings.gateway_url, menu, instance.clock)


def _slack(instance: Instance, menu: Sequence[CommandInfo]) -> Iterator[Platform]:
    for workspace in instance.config.slack.workspaces:
        tokens = {name: instance.secrets.get(name) for name in (workspace.bot_token_env, workspace.app_token_env)}
        bot_token, app_token = tokens[workspace.bot_token_env], tokens[workspace.app_token_env]
        if bot_token and app_token:
            from adapters.slack.platform import SlackPlatform

            yield SlackPlatform(
                bot_token, app_token, instance.config.slack.api_url, menu, instance.clock, workspace.name
            )
        elif bot_token or app_token or workspace.model_fields_set:
            missing = " and ".join(name for name, token in tokens.items() if not token)
            log.error("%s is left out: Slack needs two tokens. Set %s.", workspace.name, missing)


PLATFORMS: tuple[Callable[[Instance, Sequence[CommandInfo]], Iterator[Platform]], ...] = (_telegram, _discord, _slack)


def platforms_of(instance: Instance) -> list[Platform]:
    menu = command_menu(Notices(instance.config), instance.config.defaults.language)
    return [platform for make in PLATFORMS for platform in make(instance, menu)]
