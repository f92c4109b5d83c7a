"""Working through a durable queue: in order within a lane, and lanes side by side."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.logs import where_raised
from bot.retries import MAX_ATTEMPTS, TROUBLE_SECONDS, NotNowError, retry_write
from kg.store.db.database import StoreError
from kg.store.queue import Job, Queue, Ready, intake_lane

log = logging.getLogger(__name__)

# Jobs that another process adds, and platforms that come back, are noticed this soon.
POLL_SECONDS = 0.5
# Both count the lanes of one kind, so that answers leave room for intake, and one busy chat for the others.
LANES_OF_A_PLATFORM = 500
LANES_OF_A_CHAT = 16
# After this many failures a job waits its turn among the `Quarantine`, each of which gets that head start.
SUSPECT_AFTER = 3
HEAD_START_SECONDS = 5.0
RETRY_SECONDS = 0.2
LONGEST_REST_SECONDS = 8.0


async def end(tasks: Sequence[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


class Quarantine:
    """Jobs that keep failing start one by one, so that one which kills the process takes no other along."""

    def __init__(self) -> None:
        self._running: tuple[object, float] | None = None

    def may_start(self, job: object, now: float) -> bool:
        if self._running is None or self._running[0] == job or now > self._running[1]:
            self._running = job, now + HEAD_START_SECONDS
            return True
        return False

    def ended(self, job: object) -> None:
        if self._running and self._running[0] == job:
            self._running = None


@dataclass(frozen=True, slots=True)
class Backoff:
    """How long a failing lane waits."""

    seconds: float
    until: float


class Lanes:
    """A lane's name is its kind and then, if it belongs to a chat, up to two words that name the chat."""

    def __init__(
        self,
        queue: Queue,
        holder: str,
        routes: Callable[[], Sequence[str]],
        work: Callable[[Job], Awaitable[None]],
        give_up: Callable[[Job], Awaitable[None]],
        on_trouble: Callable[[StoreError], None],
        suspects: Quarantine,
    ) -> None:
        """`work` and `give_up` each finish the job that they are given."""
        self._queue = queue
        self._holder = holder
        self._routes = routes
        self._work = work
        self._give_up = give_up
        self._on_trouble = on_trouble
        self._suspects = suspects
        self._resting: dict[int, Backoff] = {}
        self._open: set[str] = set()
        self._busy: dict[asyncio.Task[None], Job] = {}
        self._claiming = asyncio.Lock()
        self._unsure = False
        """A claim failed, and may have been committed all the same."""

    async def run(self) -> None:
        """Claims the jobs of the open routes until it is cancelled. Those under way carry on."""
        while True:
            self._queue.changed.clear()
            try:
                await self._start_ready_jobs(self._open)
            except StoreError as error:
                self._on_trouble(error)
                await asyncio.sleep(TROUBLE_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._queue.changed.wait()

    async def open(self, route: str) -> None:
        """Whoever still holds one of its jobs has died over it."""
        await self._queue.release_all(route, counts=True)
        self._open.add(route)
        self._queue.changed.set()

    async def close(self, route: str, seconds: float, *, claiming: bool = False) -> None:
        """Gives its jobs under way that long to finish, and puts the rest back in the queue."""
        async with self._claiming:
            self._open.discard(route)
        with suppress(TimeoutError, StoreError):
            async with asyncio.timeout(seconds):
                while (claiming and await self._start_ready_jobs({route})) or self._tasks(route):
                    await asyncio.wait(self._tasks(route), return_when=asyncio.FIRST_COMPLETED)
        await end(self._tasks(route))
        with suppress(StoreError):
            await self._queue.release_all(route, counts=False)

    @property
    def under_way(self) -> list[asyncio.Task[None]]:
        return list(self._busy)

    def _tasks(self, route: str) -> list[asyncio.Task[None]]:
        return [task for task, job in self._busy.items() if job.route == route]

    async def _start_ready_jobs(self, wanted: set[str]) -> int:
        async with self._claiming:
            for route in list(self._open) if self._unsure else ():
                await self._queue.release_all(route, counts=False, but=[job.id for job in self._busy.values()])
            self._unsure = True
            routes = sorted(wanted.intersection(self._routes()))
            jobs = await self._queue.claim(self._holder, routes, LANES_OF_A_PLATFORM, self._choose) if routes else []
            self._unsure = False
            for job in jobs:
                task = asyncio.create_task(self._attempt(job))
                self._busy[task] = job
                task.add_done_callback(self._ended)
            return len(jobs)

    def _choose(self, ready: list[Ready]) -> list[Ready]:
        now, busy = asyncio.get_running_loop().time(), self._busy.values()
        current = {job.id for job in ready} | {job.id for job in busy}
        self._resting = {number: rest for number, rest in self._resting.items() if number in current}
        taken, chosen = Counter(share for job in busy for share in _shares(job)), []
        # Intake is first among the suspects, since all of a platform's chats wait behind it.
        for job in sorted(ready, key=lambda job: job.lane != intake_lane(job.route)):
            platform, chat = _shares(job)
            if taken[platform] >= LANES_OF_A_PLATFORM or taken[chat] >= LANES_OF_A_CHAT:
                continue
            if job.id in self._resting and now < self._resting[job.id].until:
                continue
            if SUSPECT_AFTER <= job.attempts < MAX_ATTEMPTS and not self._suspects.may_start((self, job.id), now):
                continue
            taken.update((platform, chat))
            chosen.append(job)
        return chosen

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._suspects.ended((self, self._busy.pop(task).id))
        self._queue.changed.set()

    async def _attempt(self, job: Job) -> None:
        try:
            await (self._work if job.attempts <= MAX_ATTEMPTS else self._give_up)(job)
        except NotNowError:
            last = self._resting.get(job.id)
            await self._release(job, min(last.seconds * 2, LONGEST_REST_SECONDS) if last else RETRY_SECONDS)
        except StoreError as error:
            self._on_trouble(error)
            await self._release(job, TROUBLE_SECONDS)
        except Exception as error:
            log.error("Attempt %d at %s failed: %s", job.attempts, job.key, where_raised(error))
            await self._release(job, min(RETRY_SECONDS * job.attempts, LONGEST_REST_SECONDS), counts=True)

    async def _release(self, job: Job, seconds: float, *, counts: bool = False) -> None:
        """It rests unclaimed, so that a crash meanwhile is not held against it."""
        loop = asyncio.get_running_loop()
        self._resting[job.id] = Backoff(seconds, loop.time() + seconds)
        loop.call_later(seconds, self._queue.changed.set)
        await retry_write(partial(self._queue.release, job, self._holder, counts=counts))


def _shares(job: Job | Ready) -> tuple[tuple[str, ...], tuple[str, ...]]:
    kind, *chat = job.lane.split(" ", 3)[:3]
    return (job.route, kind), (job.route, kind, "in", *chat)
