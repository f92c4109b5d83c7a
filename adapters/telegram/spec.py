"""What Kith knows of Telegram before it connects."""

from collections.abc import Iterator

from bot.config.fields import Section
from bot.config.schema import Url
from bot.platform import Platform, PlatformSpec, Startup

TOKEN = "TELEGRAM_BOT_TOKEN"


class TelegramSettings(Section):
    """The `telegram` section of the config."""

    api_url: Url = "https://api.telegram.org"


def _connections(settings: TelegramSettings, startup: Startup) -> Iterator[Platform]:
    if token := startup.secrets.get(TOKEN):
        from adapters.telegram.platform import TelegramPlatform

        yield TelegramPlatform(token, settings.api_url, startup.menu, startup.clock, startup.phrases)


SPEC = PlatformSpec(
    name="telegram",
    settings=TelegramSettings,
    secrets=lambda _: (TOKEN,),
    directions=lambda _: (
        "Send /newbot to @BotFather. Then send /setprivacy and choose Disable, or Kith will not hear groups."
    ),
    connections=_connections,
    group_prefixes=("-",),
)
