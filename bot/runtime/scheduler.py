"""Watching the clock. Every process does, for the chats that it is connected to, and a run's row decides who has it."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bot.app import Kith
from bot.logs import where_raised
from bot.platform import PlatformError
from bot.runtime.runs import RUNS_KEPT_FOR, Due, carry_out, finish, look_up, open_run, settle, withdraw_if_barred
from kg.errors import KithError
from kg.store.chats.cursors import TRAIL
from kg.store.db.database import StoreError
from kg.store.queue import intake_lane

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
# A claim is renewed while its process lives, and is free for another this long after it dies.
CLAIM = timedelta(seconds=15)
TIDY_EVERY = timedelta(minutes=1)
MOST_ATTEMPTS = 5
# Digests tend to share a time, and a provider's rate limit is shared with those who are waiting for an answer.
DIGESTS_AT_ONCE = 4
# After a start, the platforms take a moment to hand over what was said while Kith was away.
HANDOVER_SECONDS = 2.0
LONGEST_HANDOVER_SECONDS = 20.0


async def keep_schedules(kith: Kith) -> None:
    await Runner(kith).run()


class Runner:
    """Starts the runs of schedules as they come due, and sees them through."""

    def __init__(self, kith: Kith) -> None:
        self._kith = kith
        self._runs = kith.store.schedules.runs
        self._busy: dict[int, asyncio.Task[None]] = {}
        self._room = asyncio.Semaphore(DIGESTS_AT_ONCE)
        self._started = kith.clock()

    async def run(self) -> None:
        kith, tidied = self._kith, self._started
        for name in (unknown := await kith.planner.follow_config()):
            log.warning("The config's digest for %s waits until Kith has seen a chat with that platform:id.", name)
        try:
            while True:
                now = kith.clock()
                if abs(now - tidied) > TIDY_EVERY:
                    tidied, unknown = now, unknown and await kith.planner.follow_config()
                    await kith.planner.tidy(RUNS_KEPT_FOR)
                await self._look(now)
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            await self._let_go()

    async def _look(self, now: datetime) -> None:
        kith = self._kith
        if come := await kith.store.schedules.due(now):
            chats = await kith.store.chats.by_id(schedule.chat_id for schedule in come)
            for schedule in come:
                if kith.connections.serving(chats[schedule.chat_id].place):
                    await open_run(kith, schedule)
        for run in await self._runs.open():
            if run.id in self._busy:
                if run.state == "writing" and run.held_until - now < CLAIM / 2:
                    await self._runs.hold([run.id], now + CLAIM)
            elif due := await look_up(kith, run):
                await self._advance(due, now)

    async def _advance(self, due: Due, now: datetime) -> None:
        kith, run = self._kith, due.run
        if run.state == "sending":
            await settle(kith, due)
        if run.held_until > now or not kith.connections.serving(due.chat.place):
            return
        if run.state == "sending":
            await self._runs.hold([run.id], now + CLAIM)
        elif claimed := await self._runs.claim(run, now, now + CLAIM):
            due = replace(due, run=claimed)
        else:
            return
        self._busy[run.id] = asyncio.create_task(self._attempt(due))
        self._busy[run.id].add_done_callback(lambda _: self._busy.pop(run.id))

    async def _attempt(self, due: Due) -> None:
        """A run that fails keeps its claim until that runs out, which spaces the attempts."""
        kith = self._kith
        try:
            if due.run.state == "sending":
                with suppress(PlatformError):
                    await withdraw_if_barred(kith, due)
            elif due.run.attempts > MOST_ATTEMPTS:
                await finish(kith, due, "failed", "it could not be written")
            elif due.schedule.kind == "reminder":
                await carry_out(kith, due)
            else:
                await self._handover(due)
                async with self._room:
                    await carry_out(kith, due)
        except StoreError as error:
            kith.alerts.store_failed(error)
        except Exception as error:
            cause = error if isinstance(error, KithError) else where_raised(error)
            log.error("Attempt %d at %s %d failed: %s", due.run.attempts, due.schedule.kind, due.schedule.id, cause)

    async def _handover(self, due: Due) -> None:
        """Whatever is still on its way after this goes into the next digest."""
        if due.run.due >= self._started:
            return
        store = self._kith.store
        await asyncio.sleep(HANDOVER_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_HANDOVER_SECONDS):
                while True:
                    cursor = (await store.cursors.all()).get(due.chat.id)
                    read = cursor is None or cursor.heard_until >= due.run.due - TRAIL
                    if read and not await store.inbox.waiting(intake_lane(due.chat.place.platform), 1):
                        return
                    await asyncio.sleep(LOOK_SECONDS)

    async def _let_go(self) -> None:
        """The next start takes up at once what was under way."""
        busy = dict(self._busy)
        for task in busy.values():
            task.cancel()
        await asyncio.gather(*busy.values(), return_exceptions=True)
        if busy:
            with suppress(StoreError):
                await self._runs.hold(busy, self._kith.clock())
