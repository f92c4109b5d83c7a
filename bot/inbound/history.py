"""Reading what Kith did not hear live: the gap after downtime, and a backfill. Both just move a chat's cursor."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta

from pydantic import TypeAdapter

from bot.access.connections import Connections
from bot.events import Address, Event, Posted, Reply
from bot.inbound.entry import enter
from bot.inbound.gate import Gate
from bot.locales.notices import Notices
from bot.logs import where_raised
from bot.outbound.outbox import Outbox, Outgoing
from bot.platform import Platform, PlatformError, RefusedError
from kg.clock import Clock
from kg.store.chats.cursors import TRAIL, Cursor
from kg.store.db.database import StoreError
from kg.store.store import Store
from kg.types.identity import Place
from kg.types.messages import Chat

log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
RETRY_SECONDS = 30
KEEP_UP_EVERY = timedelta(minutes=1)
# All of a connection's events wait meanwhile, so past this a chat's order is given up.
GAP_SECONDS = 10
LIVELY_FOR = timedelta(days=30)
ADDRESS = TypeAdapter(Address)


@dataclass(slots=True)
class Gap:
    """What one chat may have said while Kith was not listening."""

    reading: asyncio.Lock = field(default_factory=asyncio.Lock)
    closed: bool = False
    holds_back: bool = True
    """Whether new messages still wait for it."""
    retry_at: float = 0


class History:
    """Reads one connection's chats from their cursors onwards."""

    def __init__(
        self,
        gate: Gate,
        platform: Platform,
        store: Store,
        connections: Connections,
        outbox: Outbox,
        notices: Notices,
        clock: Clock,
    ) -> None:
        self._store = store
        self._connections = connections
        self._outbox = outbox
        self._notices = notices
        self._clock = clock
        self._gate = gate
        self._platform = platform
        self._gaps: defaultdict[str, Gap] = defaultdict(Gap)
        self._kept_up = self._clock()

    def may_have_missed(self, places: Sequence[Place] | None = None) -> None:
        """By default anywhere. Each gets a new gap, which a reading that is already under way does not close."""
        for place_id in list(self._gaps) if places is None else [place.id for place in places]:
            self._gaps.pop(place_id, None)

    async def read_before(self, events: Sequence[Event]) -> None:
        """Reads the gaps of these events' chats, so that no new message overtakes a missed one."""
        places = {event.place.id: event.place for event in events if isinstance(event, Posted)}
        waiting = [place for key, place in places.items() if key not in self._gaps or self._gaps[key].holds_back]
        for outcome in await asyncio.gather(*map(self._read_briefly, waiting), return_exceptions=True):
            if isinstance(outcome, StoreError):
                raise outcome
            if outcome:
                log.error("%s: history could not be read: %s", self._platform.label, where_raised(outcome))

    async def _read_briefly(self, place: Place) -> None:
        if (chat := await self._store.chats.find(place.platform, place.id)) is None:
            return
        gap, cursor = self._gaps[place.id], await self._store.cursors.get(chat.id)
        if cursor and not cursor.report_to:
            with suppress(TimeoutError):
                async with asyncio.timeout(GAP_SECONDS):
                    await self._close(chat, gap)
        gap.holds_back = False

    async def run(self) -> None:
        while True:
            await self._look()
            await asyncio.sleep(LOOK_SECONDS)

    async def _look(self) -> None:
        store = self._store
        cursors = await store.cursors.all()
        chats = [chat for chat in (await store.chats.by_id(cursors)).values() if self._serves(chat)]
        # Gaps come first, since they may hold a question.
        for chat in sorted(chats, key=lambda chat: cursors[chat.id].report_to is not None):
            gap = self._gaps[chat.place.id]
            if not gap.closed or cursors[chat.id].report_to:
                await self._close(chat, gap)
        if abs((now := self._clock()) - self._kept_up) > KEEP_UP_EVERY:
            self._kept_up = now
            await store.cursors.keep_up(
                [c.id for c in chats if self._gaps[c.place.id].closed and self._serves(c)], now - TRAIL
            )

    def _serves(self, chat: Chat) -> bool:
        return self._connections.serving(chat.place) is self._platform

    async def _close(self, chat: Chat, gap: Gap) -> None:
        now = asyncio.get_running_loop().time
        async with gap.reading:
            cursor = await self._store.cursors.get(chat.id)
            if cursor is None or (gap.closed and not cursor.report_to) or now() < gap.retry_at:
                return
            try:
                await self._read(chat, cursor)
                gap.closed, gap.holds_back = True, False
            except PlatformError as error:
                log.warning("%s: history could not be read, and will be tried again: %s", self._platform.label, error)
                gap.retry_at = now() + RETRY_SECONDS

    async def _read(self, chat: Chat, cursor: Cursor) -> None:
        notice, count = "backfill_done", 0
        started, threads = self._clock(), await self._store.cursors.threads(chat.id, cursor.heard_until - LIVELY_FOR)
        try:
            async for page in self._platform.history(chat.place, cursor.heard_until, threads):
                await enter(self._gate, page, late=True)
                count += len(page)
                newest = max((message.time for message in page if message.thread is None), default=cursor.heard_until)
                # What was said in a thread since the reading began may be in no page.
                reached = replace(cursor, heard_until=min(newest, started))
                if not await self._store.cursors.advance(chat.id, cursor, reached):
                    return
                cursor = reached
        except RefusedError:
            notice = "backfill_refused"
        async with self._store.transaction():
            finished = Cursor(max(cursor.heard_until, started - TRAIL), None)
            if await self._store.cursors.advance(chat.id, cursor, finished) and cursor.report_to:
                report = Outgoing(
                    ADDRESS.validate_json(cursor.report_to), Reply(self._notices.say(chat, notice, count=count))
                )
                await self._outbox.post(f"backfill {chat.id} {cursor.report_to}", report)
