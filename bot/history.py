"""Reading what Kith did not hear live: the gap after downtime, and a backfill. Both just move a chat's cursor."""

import asyncio
import logging
from dataclasses import replace
from datetime import timedelta

from pydantic import TypeAdapter

from bot.delivery import Outgoing
from bot.events import Address, Reply
from bot.gate import Gate
from bot.kith import Kith
from bot.platform import Platform, PlatformError, RefusedError
from kg.memory.records import Chat
from kg.store.cursors import Cursor

log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
RETRY_SECONDS = 30
# A connection can be dead for a while before anyone notices, so the cursors trail the present.
TRAIL = timedelta(minutes=5)
KEEP_UP_EVERY = timedelta(minutes=1)
ADDRESS = TypeAdapter(Address)


class History:
    """For one connection."""

    def __init__(self, kith: Kith, gate: Gate, platform: Platform) -> None:
        self._kith = kith
        self._gate = gate
        self._platform = platform
        self._caught_up: set[int] = set()
        self._kept_up = kith.clock()

    def may_have_missed(self) -> None:
        # A new set, so that a reading which is under way counts for the old connection only.
        self._caught_up = set()

    async def run(self) -> None:
        while True:
            try:
                await self._look()
            except PlatformError as error:
                log.warning("%s: history could not be read, and will be tried again: %s", self._platform.label, error)
                await asyncio.sleep(RETRY_SECONDS)
            await asyncio.sleep(LOOK_SECONDS)

    async def _look(self) -> None:
        store, caught_up = self._kith.store, self._caught_up
        cursors = await store.cursors.all()
        chats = [chat for chat in (await store.chats.by_id(cursors)).values() if self._serves(chat)]
        # Gaps come first, since they may hold a question.
        for chat in sorted(chats, key=lambda chat: cursors[chat.id].report_to is not None):
            if chat.id not in caught_up or cursors[chat.id].report_to:
                await self._read(chat, cursors[chat.id])
                caught_up.add(chat.id)
        if (now := self._kith.clock()) - self._kept_up > KEEP_UP_EVERY:
            self._kept_up = now
            await store.cursors.keep_up(
                [c.id for c in chats if c.id in self._caught_up and self._serves(c)], now - TRAIL
            )

    def _serves(self, chat: Chat) -> bool:
        return self._kith.connections.serving(chat.place) is self._platform

    async def _read(self, chat: Chat, cursor: Cursor) -> None:
        kith, notice, count = self._kith, "backfill_done", 0
        started = kith.clock()
        try:
            async for page in self._platform.history(chat.place, cursor.heard_until):
                await self._gate.accept(page, late=True)
                count += len(page)
                reached = max((message.time for message in page if message.thread is None), default=cursor.heard_until)
                if not await kith.store.cursors.advance(chat.id, cursor, replace(cursor, heard_until=reached)):
                    return
                cursor = replace(cursor, heard_until=reached)
        except RefusedError:
            notice = "backfill_refused"
        async with kith.store.transaction():
            finished = Cursor(max(cursor.heard_until, started - TRAIL), None)
            if await kith.store.cursors.advance(chat.id, cursor, finished) and cursor.report_to:
                report = Outgoing(ADDRESS.validate_json(cursor.report_to), Reply(kith.say(chat, notice, count=count)))
                await kith.outbox.post(f"backfill {chat.id} {cursor.report_to}", report)
