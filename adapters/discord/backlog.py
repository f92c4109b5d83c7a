"""Events on their way from the gateway to the inbox. Discord sends each once, so none may be dropped here."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from adapters.discord.places import ChannelLocation
from bot.events import Event, Invoked
from bot.platform import Inbox, RefusedError
from kg.types.identity import Account

log = logging.getLogger(__name__)

BATCH = 200
LIMIT = 50_000
"""With this many waiting, Kith hangs up rather than fill the memory. History makes up for the gap."""

FIRST_RETRY_SECONDS = 0.1
LAST_RETRY_SECONDS = 10.0
LOCATING_WAITS = (0.5, 2.0)
"""Every other chat waits while a thread is looked up, so one server's outage must not hold the queue for long."""


@dataclass(frozen=True, slots=True)
class Unplaced:
    """Something happened in a thread that the gateway has not described, usually an archived one."""

    guild_id: int
    channel_id: int
    event: Callable[[ChannelLocation], Event | None]


class FreshSession:
    """Marks a gap. The inbox must hear of it before a newer message moves its cursor past the gap."""


Entry = Event | Unplaced | asyncio.Task[Invoked] | FreshSession
Locate = Callable[[int, int], Awaitable[ChannelLocation]]


class Backlog:
    """The queue of events. It outlives a connection, so the next one hands over what this one could not."""

    def __init__(self) -> None:
        self._entries: deque[Entry] = deque()
        self._filled = asyncio.Event()
        self._moved = asyncio.Event()

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)
        self._filled.set()

    @property
    def is_full(self) -> bool:
        return len(self._entries) >= LIMIT

    async def has_room(self) -> None:
        """Waits while the inbox is what holds up a full queue. Other entries need a connection to get on."""
        while self.is_full and isinstance(self._entries[0], Event):
            await self._progress()

    async def emptied(self) -> None:
        while self._entries:
            await self._progress()

    async def _progress(self) -> None:
        self._moved.clear()
        await self._moved.wait()

    async def hand_over(self, inbox: Inbox, locate: Locate, ready: Callable[[], Awaitable[Account]]) -> None:
        """Runs until it is cancelled. An entry leaves the queue only once the inbox has it.

        `ready` waits until the gateway knows every server, and gives Kith's own account.
        """
        while True:
            self._moved.set()
            while not self._entries:
                self._filled.clear()
                await self._filled.wait()
            match self._entries[0]:
                case FreshSession():
                    await _retry(partial(inbox.connected, await ready()))
                    self._entries.popleft()
                case Unplaced() as unplaced:
                    await ready()
                    self._settle(await _placed(unplaced, locate))
                case asyncio.Task() as deferral:
                    self._settle(await asyncio.shield(deferral))
                case _:
                    batch = self._next_batch()
                    await _retry(partial(inbox.accept, batch))
                    for _ in batch:
                        self._entries.popleft()

    def _settle(self, event: Event | None) -> None:
        self._entries.popleft()
        if event:
            self._entries.appendleft(event)

    def _next_batch(self) -> list[Event]:
        batch: list[Event] = []
        for entry in self._entries:
            if not isinstance(entry, Event) or len(batch) == BATCH:
                break
            batch.append(entry)
        return batch


async def _placed(unplaced: Unplaced, locate: Locate) -> Event | None:
    for wait in (0, *LOCATING_WAITS):
        await asyncio.sleep(wait)
        try:
            return unplaced.event(await locate(unplaced.guild_id, unplaced.channel_id))
        except RefusedError:
            return None  # The thread is gone, or closed to Kith.
        except Exception as error:  # Whatever it is, the events behind this one must get through.
            cause = error
    log.error(
        "An event in Discord thread %s is lost, as the thread cannot be looked up: %s", unplaced.channel_id, cause
    )
    return None


async def _retry(call: Callable[[], Awaitable[None]]) -> None:
    wait = FIRST_RETRY_SECONDS
    while True:
        try:
            return await call()
        except Exception as error:
            log.warning("Discord's events could not be stored, and wait for another try: %s", error)
        await asyncio.sleep(wait)
        wait = min(wait * 2, LAST_RETRY_SECONDS)
