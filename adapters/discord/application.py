"""The bot as the developer portal knows it: its intents, its invite link and its slash commands."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from adapters.discord.errors import NO_CONTENT_INTENT
from adapters.discord.rest import Json, RestClient
from bot.platform import Checkup, CommandInfo

PURPOSES = {
    "view_channel": "hear anything",
    "read_message_history": "reply to a message, fill gaps or backfill",
    "send_messages": "answer",
    "send_messages_in_threads": "answer in threads and forum posts",
    "attach_files": "send exports",
    "add_reactions": "answer thanks with a reaction",
}
"""Each permission, with what Kith cannot do without it."""
PERMISSIONS = discord.Permissions(**dict.fromkeys(PURPOSES, True))

TEXT_OPTION = "text"
FILE_OPTION = "file"
COMMANDS_WITH_FILE = frozenset({"learn"})
DESCRIPTION_LIMIT = 100
_SERVERS, _DIRECT_CHATS = 0, 1

_ENDPOINT_SET = (
    "Slash commands and buttons go to another server: clear Interactions Endpoint URL on the General Information "
    "page of the developer portal"
)
_NO_MEMBERS_INTENT = (
    "Without Server Members Intent, Kith is not told when someone leaves or loses a role, and has to ask each minute: "
    "switch it on on the Bot page of the developer portal"
)
_NEEDS_CODE_GRANT = (
    "The invite link cannot work: switch off Requires OAuth2 Code Grant on the Bot page of the developer portal"
)


@dataclass(frozen=True, slots=True)
class Application:
    """The bot's settings in the developer portal."""

    id: str
    name: str
    sees_members: bool
    sees_content: bool
    warnings: tuple[str, ...]

    @property
    def intents(self) -> discord.Intents:
        return discord.Intents(
            guilds=True, messages=True, reactions=True, message_content=True, members=self.sees_members
        )

    @property
    def checkup(self) -> Checkup:
        invite = discord.utils.oauth_url(self.id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))
        return Checkup(self.name, invite, self.warnings, () if self.sees_content else (NO_CONTENT_INTENT,))


async def read_application(rest: RestClient) -> Application:
    found = await rest.call("GET", "/oauth2/applications/@me")
    flags = discord.ApplicationFlags()
    flags.value = found.get("flags", 0)
    sees_members = flags.gateway_guild_members or flags.gateway_guild_members_limited
    faults = {
        _NO_MEMBERS_INTENT: not sees_members,
        _ENDPOINT_SET: found.get("interactions_endpoint_url"),
        _NEEDS_CODE_GRANT: found.get("bot_require_code_grant"),
    }
    return Application(
        id=found["id"],
        name=found.get("bot", {}).get("username", found["name"]),
        sees_members=sees_members,
        sees_content=flags.gateway_message_content or flags.gateway_message_content_limited,
        warnings=tuple(warning for warning, applies in faults.items() if applies),
    )


async def offer_commands(rest: RestClient, application: Application, commands: Sequence[CommandInfo]) -> None:
    """Replaces the whole menu. Commands that were there before do not count against Discord's daily limit."""
    await rest.call("PUT", f"/applications/{application.id}/commands", [_slash_command(each) for each in commands])


def _slash_command(command: CommandInfo) -> Json:
    kinds = discord.AppCommandOptionType
    options = [_option(kinds.string, TEXT_OPTION, command.arguments or "Not needed")]
    if command.name in COMMANDS_WITH_FILE:
        options.append(_option(kinds.attachment, FILE_OPTION, "A document"))
    return {
        "name": command.name,
        "description": _shortened(command.summary),
        "description_localizations": {
            locale.value: _shortened(summary)
            for locale in discord.Locale
            if (summary := command.translations.get(locale.value.partition("-")[0]))
        },
        "options": options,
        "contexts": [_SERVERS, _DIRECT_CHATS],
        # Installed on a person's account instead, a command could be used in chats that Kith is not in.
        "integration_types": [_SERVERS],
    }


def _option(kind: discord.AppCommandOptionType, name: str, description: str) -> Json:
    return {"type": kind.value, "name": name, "description": _shortened(description), "required": False}


def _shortened(description: str) -> str:
    return description if len(description) <= DESCRIPTION_LIMIT else description[: DESCRIPTION_LIMIT - 1] + "…"
