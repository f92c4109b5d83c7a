"""A platform's answers, kept for as long as its events keep them current."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Generic, NoReturn, TypeVar

from bot.platform import PlatformError, UnavailableError
from kg.clock import Clock

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

TRUSTED_FOR = timedelta(hours=2)
"""Where an event tells of every change. An answer gets this old only if nobody needs it or it cannot be rechecked."""
UNFOLLOWED_FOR = timedelta(minutes=1)
"""Where no event would tell of a change."""
RECHECK_AFTER = timedelta(minutes=10)
"""Events can be lost, so answers in use are asked for again in the background."""
LOOK_SECONDS = 30.0
# One question is about many chats, which may all hang on the same call. They share its failure too.
FAILURE_SECONDS = 1.0
RATE_LIMIT_TRIES = 3


@dataclass(frozen=True, slots=True)
class _Failure:
    error: PlatformError
    until: float


class Lookups(Generic[K, T]):
    """A cache of one kind of call. Those who ask for one key share one call, which goes on if they stop waiting."""

    def __init__(self, fetch: Callable[[K], Awaitable[T]], clock: Clock, at_once: int = 16) -> None:
        self._fetch = fetch
        self._clock = clock
        self._room = asyncio.Semaphore(at_once)
        self._values: dict[K, T] = {}
        self._learned: dict[K, datetime] = {}
        self._used: dict[K, datetime] = {}
        self._failures: dict[K, _Failure] = {}
        self._wanted: dict[K, asyncio.Task[T]] = {}
        self._running: set[asyncio.Task[T]] = set()
        self._marks = count(1)
        self._changed: dict[K, int] = {}
        self._all_changed = 0

    def known(self, key: K) -> T | None:
        """The last answer, however old."""
        return self._values.get(key)

    def is_fresh(self, key: K, max_age: timedelta = TRUSTED_FOR) -> bool:
        return key in self._learned and timedelta() <= self._clock() - self._learned[key] < max_age

    async def get(self, key: K, max_age: timedelta = TRUSTED_FOR) -> T:
        """Does not give way to other tasks if the answer is at hand."""
        self._used[key] = self._clock()
        # A call that was under way may be overtaken by an event. The second one is newer than the question.
        for _ in range(2):
            if self.is_fresh(key, max_age):
                return self._values[key]
            if (failure := self._failures.get(key)) and asyncio.get_running_loop().time() < failure.until:
                raise failure.error.with_traceback(None)
            began, call = self.mark(), self.refresh(key)
            await asyncio.wait([call])
            if call.cancelled():
                raise UnavailableError("the connection has ended")
            value = call.result()
            if self._changed.get(key, 0) < began and self._all_changed < began:
                break
        return value

    def refresh(self, key: K) -> asyncio.Task[T]:
        if key not in self._wanted:
            task = self._wanted[key] = asyncio.create_task(self._learn(key))
            self._running.add(task)
            task.add_done_callback(self._finished)
        return self._wanted[key]

    def mark(self) -> int:
        """Taken before a listing is asked for, to tell its entries from what is learned meanwhile."""
        return next(self._marks)

    def put(self, key: K, value: T, unless_changed_since: int | None = None) -> None:
        if unless_changed_since is None or max(self._changed.get(key, 0), self._all_changed) < unless_changed_since:
            self.doubt(key)
            self._values[key], self._learned[key] = value, self._clock()

    def amend(self, key: K, value: T) -> None:
        """Changes an answer without making it any fresher."""
        self._values[key] = value

    def doubt(self, key: K) -> None:
        """Something changed, so neither the kept answer nor one that is on its way counts as fresh."""
        self._changed[key] = self.mark()
        for kept in (self._wanted, self._learned, self._failures):
            kept.pop(key, None)

    def doubt_where(self, condition: Callable[[K], bool]) -> None:
        for key in [key for key in (*self._learned, *self._wanted) if condition(key)]:
            self.doubt(key)

    def doubt_all(self) -> None:
        self._all_changed = self.mark()
        for kept in (self._wanted, self._learned, self._failures, self._changed):
            kept.clear()

    def stop(self) -> None:
        self.doubt_all()
        for task in self._running:
            task.cancel()

    async def recheck(self, pause: Callable[[], Awaitable[None]]) -> None:
        """Asks again, one at a time, for what is in use and has grown old."""
        for key, used in list(self._used.items()):
            if self._clock() - used < TRUSTED_FOR and not self.is_fresh(key, RECHECK_AFTER):
                await pause()
                await asyncio.wait([self.refresh(key)])

    def drop_unused(self) -> None:
        now = self._clock()
        self._used = {key: used for key, used in self._used.items() if now - used < TRUSTED_FOR}
        for key in (self._values.keys() | self._changed.keys() | self._failures.keys()) - self._used.keys():
            for kept in (self._values, self._learned, self._changed, self._failures):
                kept.pop(key, None)

    async def _learn(self, key: K) -> T:
        began = self._clock()
        try:
            async with self._room:
                value = await self._patiently(key)
        except PlatformError as error:
            self._failures[key] = _Failure(error, asyncio.get_running_loop().time() + FAILURE_SECONDS)
            raise
        finally:
            if still_wanted := self._wanted.get(key) is asyncio.current_task():
                del self._wanted[key]
        if still_wanted:
            self._values[key], self._learned[key] = value, began
        return value

    async def _patiently(self, key: K) -> T:
        for _ in range(RATE_LIMIT_TRIES - 1):
            try:
                return await self._fetch(key)
            except UnavailableError as error:
                if error.retry_after is None:
                    raise
                await asyncio.sleep(error.retry_after)
        return await self._fetch(key)

    def _finished(self, task: asyncio.Task[T]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # Whoever waits for it is told. Otherwise the next to ask tries again.


async def keep_rechecking(recheck: Callable[[], Awaitable[None]]) -> NoReturn:
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        await recheck()
