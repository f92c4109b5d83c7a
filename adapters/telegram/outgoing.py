"""Where a message goes, and in what form."""

import logging
from collections.abc import Awaitable, Callable
from html import escape
from typing import Any, TypeVar

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, MessageEntity, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest

from adapters.markup import utf16_length
from adapters.telegram import ids
from adapters.telegram.dialect import MAX_NAME, without_pings
from adapters.telegram.errors import says
from bot.events import Address
from bot.platform import Part, RefusedError
from kg.types.identity import Account, Place

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)

T = TypeVar("T")
log = logging.getLogger(__name__)


def direct_place_of(account_id: str) -> Place:
    # An anonymous admin's account id is the id of the group itself.
    if not ids.is_person(account_id):
        raise RefusedError("Someone who writes as a group or a channel cannot be sent a direct message")
    return Place(ids.PLATFORM, account_id, direct=True)


def destination(to: Address) -> Address:
    """What is for one person goes to their direct chat, where the group's topic and messages mean nothing."""
    if to.only_for is None or (to.place.direct and to.place.id == to.only_for):
        return to
    return Address(direct_place_of(to.only_for))


def topic_number(to: Address) -> int | None:
    if to.thread and not to.thread.isdecimal():
        raise RefusedError(f"{to.thread!r} is not a Telegram topic")
    return int(to.thread) if to.thread else None


def position(to: Address, chat: int) -> dict[str, Any]:
    answered = ids.message_number(chat, to.reply_to)
    reply = ReplyParameters(answered, allow_sending_without_reply=True) if answered else None
    return {"message_thread_id": topic_number(to), "reply_parameters": reply}


def keyboard(part: Part) -> dict[str, Any]:
    row = [InlineKeyboardButton(button.label, callback_data=button.data) for button in part.buttons]
    return {"reply_markup": InlineKeyboardMarkup([row])} if row else {}


def existing_number(chat: int, message_id: str) -> int:
    if (number := ids.message_number(chat, message_id)) is None:
        raise RefusedError(f"Telegram has no message {message_id} in that chat")
    return number


async def formatted(call: Callable[..., Awaitable[T]], part: Part, notify: Account | None) -> T:
    """Calls with the HTML, and with the plain text if Telegram will not take that."""
    markup, plain, entities = part.markup, part.plain, []
    if notify and ids.is_person(notify.id):
        name, link = without_pings(notify.name)[:MAX_NAME].strip() or "🔔", f"tg://user?id={notify.id}"
        markup, plain = f'<a href="{link}">{escape(name)}</a> {markup}', f"{name} {plain}"
        entities = [MessageEntity(MessageEntity.TEXT_LINK, 0, utf16_length(name), url=link)]
    try:
        return await call(text=markup, parse_mode=ParseMode.HTML, link_preview_options=_NO_PREVIEW)
    except BadRequest as error:
        if not says(error, "entit"):
            raise
        log.warning("Telegram rejected a reply's markup, so it goes as plain text")
    return await call(text=plain, entities=entities or None, link_preview_options=_NO_PREVIEW)


async def unless_done(call: Awaitable[object], already_done: str) -> None:
    """A repeated edit or deletion has reached its aim, though Telegram calls it an error."""
    try:
        await call
    except BadRequest as error:
        if not says(error, already_done):
            raise
