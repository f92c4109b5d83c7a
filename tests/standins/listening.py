"""Runs a platform's adapter on its own, and keeps what it reports."""

import asyncio
from contextlib import asynccontextmanager, suppress

from bot.events import Posted
from bot.platform import CommandInfo, UnavailableError
from tests.waiting import eventually

COMMANDS = (
    CommandInfo("help", "Show what Kith can do"),
    CommandInfo("remember", "Keep a fact", arguments="TEXT"),
    CommandInfo("memories", "List what Kith knows about you", private=True),
)


class Listener:
    """An inbox. While `broken`, it refuses events as a full disk would."""

    def __init__(self, platform):
        self.platform = platform
        self.events = []
        self.refused = []
        self.connections = 0
        self.broken = False
        self.errors = []
        self.task = None

    async def accept(self, events):
        if self.broken:
            self.refused.extend(events)
            raise OSError("No space left on device")
        self.events.extend(events)

    async def connected(self, own):
        self.own = own
        self.connections += 1

    def all(self, kind, **fields):
        return [
            event
            for event in self.events
            if isinstance(event, kind) and all(getattr(event, name) == value for name, value in fields.items())
        ]

    async def first(self, kind, **fields):
        return (await self.until(lambda: self.all(kind, **fields)))[0]

    async def posted(self, message_id):
        return await self.first(Posted, id=message_id)

    async def until(self, condition):
        """Waits like `eventually`, but fails at once if the adapter has stopped."""
        return await eventually(lambda: self.task.result() if self.task.done() else condition())

    async def keep_running(self):
        while True:
            try:
                await self.platform.run(self)
            except UnavailableError as error:
                self.errors.append(error)
            await asyncio.sleep(0.05)


@asynccontextmanager
async def listening(platform):
    listener = Listener(platform)
    listener.task = asyncio.create_task(listener.keep_running())
    try:
        await listener.until(lambda: listener.connections)
        yield listener
    finally:
        listener.task.cancel()
        with suppress(asyncio.CancelledError):
            await listener.task
