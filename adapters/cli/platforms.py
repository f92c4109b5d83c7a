"""The platforms that Kith has, and the connections to those whose tokens are set."""

from adapters.discord.spec import SPEC as DISCORD
from adapters.slack.spec import SPEC as SLACK
from adapters.telegram.spec import SPEC as TELEGRAM
from bot.config.loading import Instance
from bot.platform import Phrases, Platform, Startup

SPECS = [TELEGRAM, DISCORD, SLACK]


def platforms_of(instance: Instance) -> list[Platform]:
    from bot.commands import command_menu
    from bot.locales.notices import Notices

    config, language = instance.config, instance.config.defaults.language
    notices = Notices(config)
    phrases = Phrases(notices.in_language(language, "status_working"), notices.in_language(language, "not_your_button"))
    startup = Startup(instance.secrets, command_menu(notices, language), phrases, instance.clock)
    return [one for name, spec in config.platforms.items() for one in spec.connections(getattr(config, name), startup)]
