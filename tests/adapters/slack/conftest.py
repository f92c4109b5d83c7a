import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from tests.standins.slack import SlackStandIn
from tests.waiting import eventually


class Listener:
    """A running adapter, and an inbox that keeps what it reports."""

    def __init__(self, world, platform):
        self.world, self.platform = world, platform
        self.events = []
        self.connections = 0
        self.failures = 0

    async def accept(self, events):
        if self.failures:
            self.failures -= 1
            raise OSError("the disk is full")
        self.events += events

    async def connected(self, own):
        self.connections += 1

    async def heard(self, number):
        await eventually(lambda: len(self.events) >= number)
        return self.events

    def _listings(self):
        return sum(method in ("users.conversations", "users.list") for method, _ in self.world.api.calls)

    @asynccontextmanager
    async def running(self):
        listings = self._listings()
        self.task = asyncio.create_task(self.platform.run(self))
        try:
            # What a test adds afterwards is then in no listing.
            await eventually(lambda: (self.connections and self._listings() >= listings + 3) or self.task.done())
            yield self
        finally:
            self.task.cancel()
            await asyncio.gather(self.task, return_exceptions=True)


@pytest.fixture
async def world():
    async with SlackStandIn() as world:
        # On a busy machine, a redelivery that no test asked for would count an event twice.
        world.socket.ack_seconds = 600
        yield world


@pytest.fixture
async def start(world, clock):
    async with AsyncExitStack() as exits:
        yield lambda world=world: exits.enter_async_context(Listener(world, world.platform_for([], clock)).running())


@pytest.fixture
async def slack(start):
    return await start()


@pytest.fixture
async def ana(world):
    return await world.user("Ana")


@pytest.fixture
async def room(world, ana):
    return await world.group("general", [ana])


@pytest.fixture
def settled(world):
    """Waits until all that Slack has sent is acknowledged."""
    return lambda: eventually(lambda: all(delivery.answer for delivery in world.socket.deliveries))
