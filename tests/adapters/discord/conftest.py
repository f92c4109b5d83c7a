import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pytest

from bot.events import Invoked, Posted
from bot.platform import CommandInfo
from kg.types.identity import Place
from tests.standins.discord import DiscordStandIn
from tests.waiting import eventually

COMMANDS = (
    CommandInfo("help", "What Kith can do"),
    CommandInfo("memories", "What Kith remembers, " + "and much more besides, " * 5, "[words]", private=True),
    CommandInfo("learn", "Reads a document", "[address]"),
)


class Recorder:
    """An inbox that can be made to wait or to fail."""

    def __init__(self):
        self.events = []
        self.batches = []
        self.gaps = []
        """How many events had come at each `connected`."""
        self.failures = 0
        self.open = asyncio.Event()
        self.open.set()

    async def accept(self, events):
        await self.open.wait()
        if self.failures:
            self.failures -= 1
            raise OSError("the disk is full")
        self.batches.append(len(events))
        self.events += events

    async def connected(self, own):
        self.gaps.append(len(self.events))

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


class Scene:
    """A server with Ana and Ben in #general, and the real adapter."""

    def __init__(self, world, clock):
        self.world = world
        self.platform = world.platform_for(COMMANDS, clock)
        self.inbox = Recorder()

    @asynccontextmanager
    async def running(self):
        before = len(self.inbox.gaps)
        self.task = asyncio.create_task(self.platform.run(self.inbox))
        try:
            await eventually(lambda: len(self.inbox.gaps) > before or (self.task.done() and self.task.result()))
            yield self
        finally:
            if self.task.cancel():
                with suppress(asyncio.CancelledError):
                    await self.task

    def place(self, room):
        return Place("discord", room.id, room.direct, space=None if room.direct else self.world.server.id)

    async def heard(self, message_id):
        return await eventually(lambda: next((each for each in self.inbox.of(Posted) if each.id == message_id), None))

    async def settled(self):
        """The events since the last call, once all that happened so far has arrived."""
        marker = await self.heard(await self.world.say(await self.world.direct(self.ana), self.ana, "."))
        events, self.inbox.events = self.inbox.events, []
        return [event for event in events if event is not marker]

    async def invoke(self, name, arguments="", room=None, **more):
        before = len(self.inbox.of(Invoked))
        await self.world.command(room or self.general, self.ana, name, arguments, **more)
        return (await eventually(lambda: self.inbox.of(Invoked)[before:]))[0]


@pytest.fixture
async def stage(clock):
    async with AsyncExitStack() as stack:

        async def build(**portal):
            world = await stack.enter_async_context(DiscordStandIn(clock, **portal))
            scene = Scene(world, clock)
            scene.ana, scene.ben = await world.user("Ana"), await world.user("Ben")
            scene.general = await world.group("general", [scene.ana, scene.ben])
            return scene

        yield build


@pytest.fixture
async def scene(stage):
    async with (await stage()).running() as scene:
        yield scene


@pytest.fixture
def world(scene):
    return scene.world
