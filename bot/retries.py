"""When a queued job is tried again, and when it is given up."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from kg.store.db.database import StoreError

# Crashes of the whole process count too, and most of those are not the job's fault.
MAX_ATTEMPTS = 5
# Setting a job aside, with its notice, gets tries of its own.
HOPELESS_AFTER = MAX_ATTEMPTS + 3
FAILED_AGAIN = "it failed again and again"
TROUBLE_SECONDS = 2.0


class NotNowError(Exception):
    """The job is sound, but what it needs is away."""


async def retry_write(write: Callable[[], Awaitable[None]]) -> None:
    """Repeats a write until the database takes it."""
    while True:
        with suppress(StoreError):
            return await write()
        await asyncio.sleep(TROUBLE_SECONDS)
