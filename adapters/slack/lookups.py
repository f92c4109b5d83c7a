"""Answers from Slack that are worth keeping for a while."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from kg.clock import Clock

T = TypeVar("T")


class Lookups(Generic[T]):
    """Those who ask for one key at the same time share one call, which goes on if they stop waiting."""

    def __init__(self, fetch: Callable[[str], Awaitable[T]], clock: Clock) -> None:
        self._fetch = fetch
        self._clock = clock
        self._values: dict[str, T] = {}
        self._learned: dict[str, datetime] = {}
        self._wanted: dict[str, asyncio.Task[T]] = {}
        self._running: set[asyncio.Task[T]] = set()

    def known(self, key: str) -> T | None:
        """The last answer, however old."""
        return self._values.get(key)

    def is_fresh(self, key: str, max_age: timedelta) -> bool:
        return key in self._learned and timedelta() <= self._clock() - self._learned[key] < max_age

    async def get(self, key: str, max_age: timedelta = timedelta()) -> T:
        return self._values[key] if self.is_fresh(key, max_age) else await asyncio.shield(self.refresh(key))

    def refresh(self, key: str) -> asyncio.Task[T]:
        if key not in self._wanted:
            task = self._wanted[key] = asyncio.create_task(self._learn(key))
            self._running.add(task)
            task.add_done_callback(self._finished)
        return self._wanted[key]

    def put(self, key: str, value: T) -> None:
        self._wanted.pop(key, None)
        self._values[key], self._learned[key] = value, self._clock()

    def doubt(self, key: str) -> None:
        """Something changed, so neither the kept answer nor one that is on its way counts as fresh."""
        self._wanted.pop(key, None)
        self._learned.pop(key, None)

    def doubt_all(self) -> None:
        self._wanted.clear()
        self._learned.clear()

    def stop(self) -> None:
        self.doubt_all()
        for task in self._running:
            task.cancel()

    async def _learn(self, key: str) -> T:
        try:
            value = await self._fetch(key)
        finally:
            if still_wanted := self._wanted.get(key) is asyncio.current_task():
                del self._wanted[key]
        if still_wanted:
            self.put(key, value)
        return value

    def _finished(self, task: asyncio.Task[T]) -> None:
        self._running.discard(task)
        if not task.cancelled():
            task.exception()  # Whoever waits for it is told. Otherwise the next to ask tries again.
