"""Working through a durable queue: in order within a lane, and lanes side by side."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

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
        self._busy: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        """Claims jobs until it is cancelled. Those under way carry on, for `drain`."""
        while True:
            self._queue.changed.clear()
            try:
                await self._start_ready_jobs()
            except StoreError as error:
                self._on_trouble(error)
                await asyncio.sleep(TROUBLE_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._queue.changed.wait()

    async def drain(self, seconds: float, *, claiming: bool = False) -> None:
        """Gives the jobs under way that long to finish, and puts the rest back in the queue."""
        with suppress(TimeoutError, StoreError):
            async with asyncio.timeout(seconds):
                while (claiming and await self._start_ready_jobs()) or self._busy:
                    await asyncio.wait(self._busy, return_when=asyncio.FIRST_COMPLETED)
        for task in self._busy:
            task.cancel()
        await asyncio.gather(*self._busy, return_exceptions=True)

    async def _start_ready_jobs(self) -> int:
        room = LANES_AT_ONCE - len(self._busy)
        jobs = await self._queue.claim(self._holder, self._routes(), room) if room else []
        for job in jobs:
            task = asyncio.create_task(self._attempt(job))
            self._busy.add(task)
            task.add_done_callback(self._busy.discard)
        return len(jobs)

    async def _attempt(self, job: Job) -> None:
        try:
            await (self._work if job.attempts <= MAX_ATTEMPTS else self._give_up)(job)
        except asyncio.CancelledError:
            with suppress(StoreError):
                await self._queue.release(job, self._holder, counts=False)
            raise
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
