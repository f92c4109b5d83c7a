"""Keeping everything going: each platform's connection, both queues, and the work in the background."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from bot.access.pairing import Pairing
from bot.app import Kith
from bot.events import Event
from bot.inbound.entry import enter
from bot.inbound.gate import Gate
from bot.inbound.history import History
from bot.logs import where_raised
from bot.platform import MisconfiguredError, Platform, UnavailableError
from bot.runtime.backups import keep_backed_up, keep_backup_folder
from bot.runtime.dispatch import give_up, work
from bot.runtime.extraction import keep_extracting
from bot.runtime.lanes import Lanes, Quarantine, end
from bot.runtime.maintenance import decay_nightly, follow_clock, keep_embedded, keep_scrubbed, keep_tidy
from bot.runtime.pauses import keep_memory_level
from bot.runtime.peers import Peers, rest
from bot.runtime.scheduler import keep_schedules
from kg.errors import InputError, KithError
from kg.exports.own import note_own_account
from kg.store.db.database import LeaseHolder, StoreError
from kg.types.identity import Account

log = logging.getLogger(__name__)

Background = Callable[[Kith], Awaitable[None]]
BACKGROUND: tuple[Background, ...] = (
    follow_clock,
    keep_tidy,
    lambda kith: kith.learning.run(),
    lambda kith: kith.help_desk.run(),
    keep_schedules,
    keep_backup_folder,
    keep_memory_level,
)
"""Every process does these."""
ONCE: tuple[Background, ...] = (keep_scrubbed, keep_embedded, keep_extracting, decay_nightly, keep_backed_up)
"""Only the process that holds the lease `UPKEEP` does these."""
UPKEEP = "upkeep"

FIRST_RECONNECT_SECONDS = 1.0
# Discord resets the token of a bot that connects more than 1,000 times a day.
LONGEST_RECONNECT_SECONDS = 120.0
RESTART_SECONDS = 5.0
LAST_DELIVERIES_SECONDS = 3.0


class PlatformConnection:
    """One platform's way into Kith, kept open whatever happens to the others."""

    def __init__(self, kith: Kith, gate: Gate, platform: Platform) -> None:
        self._kith = kith
        self._gate = gate
        self._platform = platform
        self.history = History(gate, platform, kith.store, kith.connections, kith.outbox, kith.notices, kith.clock)

    async def accept(self, events: Sequence[Event]) -> None:
        try:
            await self.history.read_before(events)
            await enter(self._gate, events)
        except StoreError as error:
            # Slack repeats an event only three times, and later ones would overtake it.
            self.history.may_have_missed([event.place for event in events])
            self._kith.alerts.store_failed(error)
            raise

    async def connected(self, own: Account) -> None:
        log.info("%s: connected as %s.", self._platform.label, own.handle or own.name)
        self._kith.connections.trouble[self._platform] = None
        self.history.may_have_missed()
        self._kith.store.inbox.changed.set()
        self._kith.store.outbox.changed.set()
        with suppress(StoreError):
            await note_own_account(self._kith.store, own)

    async def keep_open(self) -> None:
        """Returns only when the operator has to mend something."""
        platform, wait, now = self._platform, FIRST_RECONNECT_SECONDS, asyncio.get_running_loop().time
        while True:
            started, asked_wait = now(), 0.0
            try:
                await platform.run(self)
                cause = "the connection ended"
            except MisconfiguredError as error:
                log.error("%s is stopped: %s", platform.label, error)
                self._kith.connections.trouble[platform] = str(error)
                with suppress(StoreError):
                    await self._kith.alerts.tell(platform.label, "alert_platform", platform=platform.label, cause=error)
                return
            except Exception as error:
                cause = str(error) if isinstance(error, KithError) else where_raised(error)
                asked_wait = (error.retry_after or 0) if isinstance(error, UnavailableError) else 0
            self._kith.connections.trouble[platform] = cause.partition("\n")[0]
            if now() - started > LONGEST_RECONNECT_SECONDS:
                wait = FIRST_RECONNECT_SECONDS
            log.warning(
                "%s: %s Connecting again in %.0f s.", platform.label, cause.rstrip(".") + ".", max(wait, asked_wait)
            )
            await asyncio.sleep(max(wait, asked_wait))
            wait = min(wait * 2, LONGEST_RECONNECT_SECONDS)


class Supervisor:
    """All that a process does while it is a lease holder. Whoever holds a platform does that platform's jobs."""

    def __init__(self, kith: Kith, lease_holder: LeaseHolder, stop: asyncio.Event) -> None:
        self._kith = kith
        self._lease_holder = lease_holder
        self._stop = stop
        self._gate = Gate(
            kith.config,
            kith.store,
            kith.memory.languages,
            kith.access,
            kith.connections,
            kith.outbox,
            kith.alerts,
            kith.notices,
            kith.clock,
            Pairing(kith.store, kith.clock),
            has_model=kith.models.available,
        )
        self._tasks: set[asyncio.Task[Any]] = set()
        self._peers = Peers(lease_holder, kith.connections, self._start)
        lanes = partial(
            Lanes,
            holder=lease_holder.holder,
            routes=kith.connections.routes,
            on_trouble=kith.alerts.store_failed,
            suspects=Quarantine(),
        )
        self._inbox = lanes(kith.store.inbox, work=partial(work, kith), give_up=partial(give_up, kith))
        self._outbox = lanes(kith.store.outbox, work=kith.outbox.deliver, give_up=kith.outbox.give_up)

    async def run(self) -> None:
        """Raises StoreError if the leases are lost. Everything then stops at once, since others are taking over."""
        connections = self._kith.connections
        connections.elsewhere = self._peers.ask
        try:
            await (await _first([self._start(self._lease_holder.listen(self._peers.hear)), self._start(self._work())]))
        finally:
            connections.elsewhere = None
            while tasks := [*self._tasks, *self._inbox.under_way, *self._outbox.under_way]:
                await end(tasks)
                await asyncio.sleep(0)

    async def _work(self) -> None:
        kith, names = self._kith, dict.fromkeys(platform.name for platform in self._kith.connections.platforms)
        await kith.alerts.learn_owners()
        # A kill counts against the jobs under way, so slow first work must not happen inside a message's job.
        await kith.memory.warm_up()
        self._keep(self._inbox.run)
        self._keep(self._outbox.run)
        serving = [self._start(self._peers.take_turns(name, partial(self._serve, name), self._stop)) for name in names]
        background = [*(self._keep(partial(task, kith)) for task in BACKGROUND), self._start(self._work_once())]
        await _first([self._start(self._stop.wait()), *([self._start(asyncio.wait(serving))] if serving else [])])
        await end(background)
        await asyncio.gather(*serving)
        if not self._stop.is_set():
            # Only a person can mend that, and services do not restart after this error's exit status.
            raise InputError("No platform is left running. Mend what is named above, or see `kith doctor`.")

    async def _work_once(self) -> None:
        await self._peers.wait_for(UPKEEP)
        await asyncio.gather(*(self._keep(partial(task, self._kith)) for task in ONCE))

    async def _serve(self, name: str, let_go: asyncio.Event) -> None:
        """Turns in flight get a moment to finish at the end, and the rest go back in the queue."""
        kith = self._kith
        kith.connections.take_up(name)
        # Beside the connections, since on a full disk the lanes cannot open, and the owners must be told.
        opening = [self._keep(partial(lanes.open, name)) for lanes in (self._inbox, self._outbox)]
        connections = [PlatformConnection(kith, self._gate, platform) for platform in kith.connections.named(name)]
        listening = [self._start(connection.keep_open()) for connection in connections]
        reading = [self._keep(connection.history.run) for connection in connections]
        waits = [self._start(wait) for wait in (self._stop.wait(), let_go.wait(), asyncio.wait(listening))]
        await _first(waits)
        await end([*waits, *opening, *reading])
        await self._inbox.close(name, kith.config.replies.shutdown_seconds)
        await self._outbox.close(name, LAST_DELIVERIES_SECONDS, claiming=True)
        await end(listening)

    def _start(self, coroutine: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _keep(self, task: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        return self._start(_restarting(self._kith, task))


async def run(kith: Kith, stop: asyncio.Event) -> None:
    """Until `stop` is set. Without its database a process does nothing, and tries to reach it again."""
    said = ""
    while not stop.is_set():
        try:
            async with kith.store.database.lease_holder() as lease_holder:
                said = ""
                return await Supervisor(kith, lease_holder, stop).run()
        except StoreError as error:
            kith.connections.trouble.update(dict.fromkeys(kith.connections.platforms, "the database is away"))
            if said != (said := str(error)):
                log.error("All work rests until the database is back: %s", error)
        await rest(FIRST_RECONNECT_SECONDS, stop)
    return None


@asynccontextmanager
async def in_background(kith: Kith, *tasks: Background) -> AsyncIterator[None]:
    """For a process that serves no platform."""
    started = [asyncio.create_task(_restarting(kith, partial(task, kith))) for task in tasks]
    try:
        yield
    finally:
        await end(started)


async def _first(tasks: Sequence[asyncio.Task[Any]]) -> asyncio.Task[Any]:
    return (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0].pop()


async def _restarting(kith: Kith, task: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await task()
        except StoreError as error:
            kith.alerts.store_failed(error)
        except Exception as error:
            log.error("Work in the background failed, and starts again: %s", where_raised(error))
        await asyncio.sleep(RESTART_SECONDS)
