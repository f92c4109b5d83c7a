"""Working through a durable queue: in order within a lane, and lanes side by side."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from bot.logs import where_raised
from kg.store.database import StoreError
from kg.store.queue import Job, Queue

log = logging.getLogger(__name__)

# Jobs that another process adds, and platforms that come back, are noticed this soon.
POLL_SECONDS = 0.5
LANES_AT_ONCE = 500
# Crashes of the whole process count too, and most of those are not the job's fault.
MAX_ATTEMPTS = 5
RETRY_SECONDS = 0.2
TROUBLE_SECONDS = 2.0


class NotNowError(Exception):
    """The job is sound, but what it needs is away."""


async def end(tasks: Sequence[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


class Lanes:
    def __init__(
        self,
        queue: Queue,
        holder: str,
        routes: Callable[[], Sequence[str]],
        work: Callable[[Job], Awaitable[None]],
        give_up: Callable[[Job], Awaitable[None]],
        on_trouble: Callable[[StoreError], None],
    ) -> None:
        """`work` and `give_up` each finish the job that they are given."""
        self._queue = queue
        self._holder = holder
        self._routes = routes
        self._work = work
        self._give_up = give_up
        self._on_trouble = on_trouble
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
            routes, room = sorted(wanted.intersection(self._routes())), LANES_AT_ONCE - len(self._busy)
            jobs = await self._queue.claim(self._holder, routes, room) if room and routes else []
            self._unsure = False
            for job in jobs:
                task = asyncio.create_task(self._attempt(job))
                self._busy[task] = job
                task.add_done_callback(self._busy.pop)
            return len(jobs)

    async def _attempt(self, job: Job) -> None:
        try:
            await (self._work if job.attempts <= MAX_ATTEMPTS else self._give_up)(job)
        except NotNowError:
            await self._release(job, POLL_SECONDS, counts=False)
        except StoreError as error:
            self._on_trouble(error)
            await self._release(job, TROUBLE_SECONDS, counts=False)
        except Exception as error:
            log.error("Attempt %d at %s failed: %s", job.attempts, job.key, where_raised(error))
            await self._release(job, RETRY_SECONDS * job.attempts, counts=True)

    async def _release(self, job: Job, after: float, *, counts: bool) -> None:
        """Until this succeeds, the job's lane stands still."""
        while True:
            await asyncio.sleep(after)
            with suppress(StoreError):
                return await self._queue.release(job, self._holder, counts=counts)
            after = TROUBLE_SECONDS
