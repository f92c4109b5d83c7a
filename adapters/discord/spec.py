"""What Kith knows of Discord before it connects."""

from collections.abc import Iterator

from pydantic import Field

from bot.config.fields import Section
from bot.config.schema import Url
from bot.platform import Platform, PlatformSpec, Startup

TOKEN = "DISCORD_BOT_TOKEN"


class DiscordSettings(Section):
    """The `discord` section of the config."""

    api_url: Url = "https://discord.com/api/v10"
    gateway_url: str = Field("wss://gateway.discord.gg/", pattern=r"^wss?://")


def _connections(settings: DiscordSettings, startup: Startup) -> Iterator[Platform]:
    if token := startup.secrets.get(TOKEN):
        from adapters.discord.platform import DiscordPlatform

        yield DiscordPlatform(
            token, settings.api_url, settings.gateway_url, startup.menu, startup.clock, startup.phrases
        )


SPEC = PlatformSpec(
    name="discord",
    settings=DiscordSettings,
    secrets=lambda _: (TOKEN,),
    directions=lambda _: (
        "Make an application at https://discord.com/developers/applications. Under Bot, switch on the Message Content "
        "and Server Members intents, and reset the token."
    ),
    connections=_connections,
    among_strangers=True,
)
