"""Kith's messages: where each may appear, and the calls that put it there."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from urllib.parse import quote

import discord

from adapters.discord.errors import Code, DiscordRefusedError
from adapters.discord.places import snowflake
from adapters.discord.rest import Json, RestClient
from adapters.discord.tickets import Ticket
from bot.events import Address, File
from bot.platform import Part, PlatformError, RefusedError
from kg.clock import Clock

T = TypeVar("T")

NONCE_LENGTH = 25
FILE_LIMIT = 10 * 1024 * 1024
"""What Discord takes from a bot in a server without boosts."""

REMEMBERED = 1000
_NO_PREVIEWS = discord.MessageFlags(suppress_embeds=True).value
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_THINKING = discord.MessageFlags(loading=True).value


class Sender:
    """Posts, edits and reacts, in a channel or as the answer to an interaction."""

    def __init__(self, rest: RestClient, application_id: str, clock: Clock) -> None:
        self._rest = rest
        self._application_id = application_id
        self._clock = clock
        self._direct_channels: dict[str, str] = {}
        self._first_answers: dict[str, str] = {}
        """For each interaction, the key of the send that replaces its "thinking…"."""

    async def send(self, to: Address, part: Part, key: str, file: File | None = None) -> str:
        if file and len(file.text.encode()) > FILE_LIMIT:
            raise RefusedError(f"{file.name} is larger than the 10 MiB that Discord takes")
        body = _body(to, part) | ({"attachments": [{"id": 0, "filename": file.name}]} if file else {})
        sent: Json = await self._route(
            to,
            lambda ticket: self._answer(ticket, body, key, file),
            lambda channel: self._post(to, channel, body, key, file),
        )
        if (ticket := self._valid_ticket(to)) and not _reaches(ticket, to):
            await self._stop_thinking(ticket)
        return str(sent["id"])

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        await self._change(to, "PATCH", message_id, _body(to, part))

    async def delete(self, to: Address, message_id: str) -> None:
        try:
            await self._change(to, "DELETE", message_id)
        except DiscordRefusedError as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise

    async def react(self, to: Address, message_id: str, emoji: str) -> None:
        if to.ticket and Ticket.parse(to.ticket).interaction == message_id:
            # A slash command is no message that could bear a reaction, and it waits for an answer.
            await self.send(to, Part(emoji, emoji), f"{message_id} {emoji}")
        else:
            message = f"/channels/{_channel(to)}/messages/{snowflake(message_id)}"
            await self._rest.call("PUT", f"{message}/reactions/{quote(emoji, safe='')}/@me")

    async def show_typing(self, to: Address) -> None:
        # A command already shows "thinking…", and the channel is not to know of a private answer.
        if not to.ticket and (to.place.direct or not to.only_for):
            await self._rest.call("POST", f"/channels/{_channel(to)}/typing")

    async def direct_channel(self, account_id: str) -> str:
        if channel := self._direct_channels.get(account_id):
            return channel
        opened = await self._rest.call("POST", "/users/@me/channels", {"recipient_id": str(snowflake(account_id))})
        return _remember(self._direct_channels, account_id, opened["id"])

    async def _route(
        self, to: Address, by_ticket: Callable[[Ticket], Awaitable[T]], by_channel: Callable[[str], Awaitable[T]]
    ) -> T:
        """The one place that decides who sees a message: the command's answer, else a direct chat, else the channel."""
        if (ticket := self._valid_ticket(to)) and _reaches(ticket, to):
            try:
                return await by_ticket(ticket)
            except DiscordRefusedError as error:
                if error.code not in (Code.UNKNOWN_WEBHOOK, Code.INVALID_WEBHOOK_TOKEN):
                    raise
        reader = _sole_reader(to)
        return await by_channel(await self.direct_channel(reader) if reader else _channel(to))

    async def _change(self, to: Address, method: str, message_id: str, body: Json | None = None) -> None:
        message = f"/messages/{snowflake(message_id)}"
        await self._route(
            to,
            lambda ticket: self._rest.call(method, self._webhook(ticket) + message, body),
            lambda channel: self._rest.call(method, f"/channels/{channel}{message}", body),
        )

    async def _post(self, to: Address, channel: str, body: Json, key: str, file: File | None) -> Json:
        # For a few minutes, Discord answers a repeated nonce with the message that it already has.
        body = body | {"nonce": hashlib.sha256(key.encode()).hexdigest()[:NONCE_LENGTH], "enforce_nonce": True}
        path = f"/channels/{channel}/messages"
        if to.reply_to and channel == _channel(to):
            reply = {"message_reference": {"message_id": to.reply_to, "fail_if_not_exists": False}}
            try:
                return dict(await self._rest.call("POST", path, body | reply, file))
            except DiscordRefusedError as error:
                if error.code != Code.REPLY_NEEDS_HISTORY:
                    raise
        return dict(await self._rest.call("POST", path, body, file))

    async def _answer(self, ticket: Ticket, body: Json, key: str, file: File | None) -> Json:
        """The first answer is an edit of "thinking…", which is safe to repeat. Later ones follow it."""
        if ticket.interaction not in self._first_answers and await self._is_thinking(ticket):
            _remember(self._first_answers, ticket.interaction, key)
        if self._first_answers.get(ticket.interaction) == key:
            return dict(await self._rest.call("PATCH", self._original(ticket), body, file))
        flags = body["flags"] | (_EPHEMERAL if ticket.ephemeral else 0)
        return dict(await self._rest.call("POST", self._webhook(ticket), body | {"flags": flags}, file))

    async def _is_thinking(self, ticket: Ticket) -> bool:
        try:
            original = await self._rest.call("GET", self._original(ticket))
        except DiscordRefusedError as error:
            if error.code == Code.UNKNOWN_MESSAGE:
                return False
            raise
        return bool(original["flags"] & _THINKING)

    async def _stop_thinking(self, ticket: Ticket) -> None:
        """The answer went elsewhere and has arrived, so a failure here must not have it sent again."""
        with suppress(PlatformError):
            if await self._is_thinking(ticket):
                await self._rest.call("DELETE", self._original(ticket))

    def _valid_ticket(self, to: Address) -> Ticket | None:
        ticket = Ticket.parse(to.ticket) if to.ticket else None
        return ticket if ticket and ticket.is_valid(self._clock()) else None

    def _webhook(self, ticket: Ticket) -> str:
        return f"/webhooks/{self._application_id}/{ticket.token}"

    def _original(self, ticket: Ticket) -> str:
        return f"{self._webhook(ticket)}/messages/@original"


def _reaches(ticket: Ticket, to: Address) -> bool:
    """Whether the command's answer is seen by the right people."""
    return to.only_for is None or (to.only_for == ticket.asker and (ticket.ephemeral or to.place.direct))


def _sole_reader(to: Address) -> str | None:
    """The answer to a private command stays private when it comes too late to be ephemeral."""
    ticket = Ticket.parse(to.ticket) if to.ticket else None
    return to.only_for or (ticket.asker if ticket and ticket.ephemeral else None)


def _channel(to: Address) -> str:
    return str(snowflake(to.thread or to.place.id))


def _body(to: Address, part: Part) -> Json:
    """Discord looks for mentions afresh in every edit, so edits carry the same limits as sends."""
    notified = [to.notify.id] if to.notify else []
    button, style = discord.ComponentType.button.value, discord.ButtonStyle.secondary.value
    buttons = [{"type": button, "style": style, "label": each.label, "custom_id": each.data} for each in part.buttons]
    return {
        "content": "".join(f"<@{user}> " for user in notified) + part.markup,
        "allowed_mentions": {"parse": [], "users": notified, "replied_user": False},
        "flags": _NO_PREVIEWS,
        "components": [{"type": discord.ComponentType.action_row.value, "components": buttons}] if buttons else [],
    }


def _remember(recent: dict[str, str], key: str, value: str) -> str:
    if len(recent) >= REMEMBERED:
        del recent[next(iter(recent))]
    return recent.setdefault(key, value)
