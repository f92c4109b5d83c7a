"""Long polling that confirms an update only once it is on disk. The library's own Updater confirms on receipt."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, cast
from urllib.parse import urlencode

from telegram import Bot, CallbackQuery, Update

from adapters.telegram.errors import translated
from adapters.telegram.transport import ANSWER_SECONDS, Transport
from adapters.telegram.updates import WANTED, UpdateTranslator, own_button
from bot.events import Event
from bot.platform import Inbox, PlatformError, UnavailableError

# Under the 30 s after which many proxies cut a silent request.
POLL_SECONDS = 25
# A cut poll is routine, and giving up on the connection would hold back replies too. These waits come first.
RETRY_SECONDS = (0, 1, 3)
UNSTORED_SECONDS = 1.0
PRESS_SECONDS = 3

log = logging.getLogger(__name__)


async def poll(
    bot: Bot,
    transport: Transport,
    translator: UpdateTranslator,
    inbox: Inbox,
    follow: Callable[[list[Event]], None],
    not_your_button: str,
) -> NoReturn:
    offset = 0
    while True:
        updates = await _next_updates(bot, transport, offset)
        if events := [event for update in updates for event in _events(update, bot, translator)]:
            follow(events)
            try:
                await report(inbox, events)
            except UnavailableError as error:
                # Unconfirmed, they come again. The connection stays up, since the owners are told through it.
                log.warning("%s", error)
                await asyncio.sleep(UNSTORED_SECONDS)
                continue
        presses = [update[Update.CALLBACK_QUERY] for update in updates if Update.CALLBACK_QUERY in update]
        await asyncio.gather(*(_answer_press(bot, press, not_your_button) for press in presses))
        # The offset is used once and dropped: after a quiet week, Telegram may go on from a lower id.
        offset = updates[-1]["update_id"] + 1 if updates else 0


async def report(inbox: Inbox, events: list[Event]) -> None:
    try:
        await inbox.accept(events)
    except Exception as error:
        raise UnavailableError(f"Telegram's updates could not be stored, and are left with it: {error}") from error


async def _answer_press(bot: Bot, described: dict[str, Any], not_your_button: str) -> None:
    """Ends the button's spinning. Buttons that stay behind do no harm, and the next poll is waiting."""
    with suppress(PlatformError, TimeoutError), translated():
        async with asyncio.timeout(PRESS_SECONDS):
            press = CallbackQuery.de_json(described, bot)
            await press.answer(None if own_button(press) else not_your_button)
            if own_button(press):
                await press.edit_message_reply_markup()


async def _next_updates(bot: Bot, transport: Transport, offset: int) -> list[dict[str, Any]]:
    """As raw JSON, since `Bot.get_updates` fails a whole batch, for ever, over one update that it cannot parse."""
    query = urlencode({"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": json.dumps(WANTED)})
    waits = iter(RETRY_SECONDS)
    while True:
        try:
            with translated():
                url = f"{bot.base_url}/getUpdates?{query}"
                return cast(list[dict[str, Any]], await transport.post(url, read_timeout=POLL_SECONDS + ANSWER_SECONDS))
        except UnavailableError as error:
            if error.retry_after is not None or (wait := next(waits, None)) is None:
                raise
            log.debug("Polling again in %s s: %s", wait, error)
            await asyncio.sleep(wait)


def _events(update: dict[str, Any], bot: Bot, translator: UpdateTranslator) -> list[Event]:
    try:
        return list(translator.events(Update.de_json(update, bot)))
    except Exception as error:
        log.warning(
            "Skipped Telegram update %s, which could not be read: %s", update["update_id"], type(error).__name__
        )
        return []
