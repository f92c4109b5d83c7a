"""Whose turn it is to write, among the tasks of one process."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager


class WriteLock:
    """The lock that one task holds for a transaction, with what is to follow its commit."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        """Enough by itself for a write that is no transaction."""
        self._task: asyncio.Task[object] | None = None
        self._after_commit: list[Callable[[], None]] = []

    @property
    def is_mine(self) -> bool:
        return self._task is asyncio.current_task()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        """Goes around a transaction, which has committed unless it raises."""
        async with self.lock:
            self._task = asyncio.current_task()
            try:
                yield
                for action in self._after_commit:
                    action()
            finally:
                self._task = None
                self._after_commit.clear()

    def after_commit(self, action: Callable[[], None]) -> None:
        if self.is_mine:
            self._after_commit.append(action)
        else:
            action()
