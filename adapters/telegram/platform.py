"""Telegram as a `Platform`."""

import asyncio
import logging
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from telegram import Bot, BotCommand
from telegram.constants import BotCommandLimit, ChatAction, FileSizeLimit
from telegram.error import BadRequest, ChatMigrated

from adapters.lookups import keep_rechecking
from adapters.markup import render
from adapters.telegram import ids
from adapters.telegram.checkup import check
from adapters.telegram.dialect import HTML, without_pings
from adapters.telegram.errors import says, translated
from adapters.telegram.ids import account_of
from adapters.telegram.outgoing import (
    destination,
    direct_place_of,
    existing_number,
    formatted,
    keyboard,
    position,
    topic_number,
    unless_done,
)
from adapters.telegram.polling import poll, report
from adapters.telegram.rights import Rights
from adapters.telegram.transport import Transport, connect
from adapters.telegram.updates import UpdateTranslator
from bot.events import Address, File, Moved, Posted
from bot.platform import (
    Checkup,
    CommandInfo,
    Inbox,
    MisconfiguredError,
    Part,
    Phrases,
    RefusedError,
    Standing,
    UnavailableError,
)
from kg.clock import Clock
from kg.types.files import Attachment
from kg.types.identity import Openness, Place

# Telegram allows about a message a second in a direct chat, twenty a minute in a group, and 30 a second in all.
DIRECT_PACE_SECONDS = 1.0
GROUP_PACE_SECONDS = 3.4
OVERALL_PACE_SECONDS = 1 / 27
# A draft is no message and has a number of Kith's choosing, which follows this in its id.
DRAFT = "draft "

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Connection:
    bot: Bot
    transport: Transport
    inbox: Inbox
    rights: Rights


class TelegramPlatform:
    """Kith's connection to one Telegram bot."""

    name = label = ids.PLATFORM

    def __init__(
        self, token: str, api_url: str, commands: Sequence[CommandInfo], clock: Clock, phrases: Phrases | None = None
    ) -> None:
        self._phrases = phrases or Phrases()
        self._has_drafts = True
        self._token = token
        self._api_url = api_url
        self._commands = commands
        self._clock = clock
        self._connection: _Connection | None = None

    async def check(self, groups: Sequence[Place] = ()) -> Checkup:
        async with connect(self._token, self._api_url) as (bot, _):
            return await check(bot, groups)

    async def run(self, inbox: Inbox) -> None:
        async with connect(self._token, self._api_url) as (bot, transport):
            with translated():
                kith = await bot.get_me()
                await bot.delete_webhook()
            await self._offer_commands(bot)
            translator = UpdateTranslator(kith, {command.name for command in self._commands}, self._clock)
            rights = Rights(self._call, kith.id, self._clock)
            self._connection = _Connection(bot, transport, inbox, rights)
            rechecking = asyncio.create_task(keep_rechecking(rights.recheck))
            try:
                await inbox.connected(account_of(kith))
                await poll(bot, transport, translator, inbox, rights.follow, self._phrases.not_your_button)
            finally:
                self._connection = None
                rechecking.cancel()
                rights.stop()

    def serves(self, place: Place) -> bool:
        return self._connection is not None and place.platform == self.name

    def render(self, markdown: str) -> list[Part]:
        return [Part(part.markup, without_pings(part.plain)) for part in render(markdown, HTML)]

    def pace(self, place: Place | None) -> float:
        if place is None:
            return OVERALL_PACE_SECONDS
        return DIRECT_PACE_SECONDS if place.direct else GROUP_PACE_SECONDS

    def answer_address(self, message: Posted) -> Address:
        return Address(message.place, message.thread, None if message.place.direct else message.id)

    async def send(self, to: Address, part: Part, key: str) -> str:
        """Telegram has no way to recognise a repeated send, so `key` is of no use."""
        to = destination(to)
        if part.growing and to.place.direct and self._has_drafts:
            try:
                await self._show_draft(to, draft_id := f"{DRAFT}{zlib.crc32(key.encode()) // 2 + 1}", part)
            except (RefusedError, MisconfiguredError) as error:
                # An older Bot API server answers an unknown method as it does a wrong token.
                self._has_drafts = isinstance(error, RefusedError)
            else:
                return draft_id

        async def send(bot: Bot, chat: int) -> str:
            where = position(to, chat) | keyboard(part)
            sent = await formatted(lambda **text: bot.send_message(chat, **where, **text), part, to.notify)
            return ids.message_id(chat, sent.message_id)

        return await self._call(to.place, send)

    async def send_file(self, to: Address, file: File) -> None:
        to, content = destination(to), file.text.encode(errors="replace")
        if len(content) > FileSizeLimit.FILESIZE_UPLOAD:
            raise RefusedError(
                f"{file.name} is larger than the {_megabytes(FileSizeLimit.FILESIZE_UPLOAD)} bots may send"
            )
        await self._call(
            to.place, lambda bot, chat: bot.send_document(chat, content, filename=file.name, **position(to, chat))
        )

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        if message_id.startswith(DRAFT):
            if not part.growing:
                raise RefusedError("A draft does not last, and gives way to a message")
            return await self._show_draft(destination(to), message_id, part)

        async def edit(bot: Bot, chat: int) -> None:
            where: dict[str, Any] = {"chat_id": chat, "message_id": existing_number(chat, message_id)}
            editing = formatted(
                lambda **text: bot.edit_message_text(**where, **keyboard(part), **text), part, to.notify
            )
            await unless_done(editing, "message is not modified")

        return await self._call(destination(to).place, edit)

    async def delete(self, to: Address, message_id: str) -> None:
        if message_id.startswith(DRAFT):
            # It cannot be taken back, and would show its words for another 30 seconds.
            return await self._show_draft(destination(to), message_id, Part("…", "…"))

        async def delete(bot: Bot, chat: int) -> None:
            await unless_done(
                bot.delete_message(chat, existing_number(chat, message_id)), "message to delete not found"
            )

        return await self._call(destination(to).place, delete)

    async def react(self, to: Address, message_id: str, emoji: str) -> None:
        await self._call(
            to.place, lambda bot, chat: bot.set_message_reaction(chat, existing_number(chat, message_id), emoji)
        )

    async def show_working(self, to: Address, working: bool) -> None:
        """The sign goes away by itself, after five seconds or with the next message."""
        if working:
            to = destination(to)
            await self._call(
                to.place, lambda bot, chat: bot.send_chat_action(chat, ChatAction.TYPING, topic_number(to))
            )

    async def direct_place(self, account_id: str) -> Place:
        return direct_place_of(account_id)

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        connection = self._connected()
        too_large = RefusedError(f"{attachment.name} is larger than {_megabytes(limit)}")
        if (attachment.size or 0) > limit:
            raise too_large
        with translated():
            try:
                file = await connection.bot.get_file(attachment.ref)
            except BadRequest as error:
                if says(error, "file is too big"):
                    most = _megabytes(FileSizeLimit.FILESIZE_DOWNLOAD)
                    raise RefusedError(f"{attachment.name} is larger than the {most} bots may download") from None
                raise
            if not (file.file_path or "").startswith(connection.bot.base_file_url):
                raise RefusedError(f"Telegram offers no download of {attachment.name}")
            content = await connection.transport.download(str(file.file_path), limit)
        if len(content) > limit:
            raise too_large
        return content

    async def can_read(self, place: Place, account_id: str) -> bool:
        return await self._connected().rights.can_read(place, account_id)

    async def openness(self, place: Place) -> Openness:
        return await self._connected().rights.openness(place)

    async def has_outsiders(self, place: Place) -> bool:
        """A group belongs to no space, so nobody in it is an insider."""
        return True

    async def standing(self, place: Place, account_id: str) -> Standing:
        return await self._connected().rights.standing(place, account_id)

    async def thread(self, place: Place, thread: str) -> Sequence[Posted]:
        return ()

    def history(self, place: Place, after: datetime, threads: Sequence[str] = ()) -> AsyncIterator[Sequence[Posted]]:
        raise RefusedError(
            "Telegram gives bots no history: export the chat from Telegram Desktop and use `kith import`"
        )

    def _connected(self) -> _Connection:
        if self._connection is None:
            raise UnavailableError("Kith is not connected to Telegram")
        return self._connection

    async def _call(self, place: Place, call: Callable[[Bot, int], Awaitable[T]]) -> T:
        """Follows a group that has become a supergroup, and reports the move."""
        connection = self._connected()
        with translated():
            try:
                return await call(connection.bot, ids.chat_number(place.id))
            except ChatMigrated as move:
                chat = move.new_chat_id
            await report(connection.inbox, [Moved(place=replace(place, id=str(chat)), old_id=place.id)])
            return await call(connection.bot, chat)

    async def _show_draft(self, to: Address, draft_id: str, part: Part) -> None:
        async def show(bot: Bot, chat: int) -> None:
            draft = partial(
                bot.send_message_draft, chat, int(draft_id.removeprefix(DRAFT)), message_thread_id=topic_number(to)
            )
            await formatted(lambda link_preview_options, **text: draft(**text), part, None)

        await self._call(to.place, show)

    async def _offer_commands(self, bot: Bot) -> None:
        """Telegram shows each person the menu in their app's language, or else the one without a language."""
        languages = sorted({code for command in self._commands for code in command.translations})
        try:
            for language in (None, *languages):
                menu = [BotCommand(command.name, _description(command, language)) for command in self._commands]
                with translated():
                    await bot.set_my_commands(menu, language_code=language)
        except (RefusedError, UnavailableError) as error:
            log.warning("The command menu was not updated, though the commands work. %s", error)


def _description(command: CommandInfo, language: str | None) -> str:
    summary = command.translations.get(language or "", command.summary)
    return (f"{summary} · {command.arguments}" if command.arguments else summary)[: BotCommandLimit.MAX_DESCRIPTION]


def _megabytes(size: int) -> str:
    return f"{size / 1e6:.3g} MB"
