"""A running Kith with a platform and a model around it, in this process or as a real one."""

import asyncio
import os
import re
import signal
import sys
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import yaml

from adapters.cli import wiring
from adapters.cli.platforms import SPECS, platforms_of
from bot.config.loading import load_instance
from bot.runtime import supervisor
from kg.store.store import open_store
from kg.types.audience import OPERATOR
from tests.databases import stored_bytes
from tests.standins.discord import DiscordStandIn
from tests.standins.slack import SlackStandIn
from tests.standins.telegram import TelegramStandIn
from tests.waiting import eventually

WORLDS = {"telegram": TelegramStandIn, "discord": DiscordStandIn, "slack": SlackStandIn}


class ShiftedClock:
    """Runs like the real one, and can be moved."""

    def __init__(self):
        self.shift = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self.shift

    def advance(self, **span):
        self.shift += timedelta(**span)

    def set(self, time):
        self.shift = time - datetime.now(UTC)


@dataclass
class Exchange:
    """What Kith showed after a message, and the last request that the model got for it, if any."""

    id: str | None
    shown: list
    request: object

    @property
    def text(self):
        return "\n".join(message.text for message in self.shown)

    @property
    def prompt(self):
        return self.request.text


def merged(base, changes):
    return base | {
        key: merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }


class Scene:
    def __init__(self, worlds, model, home, database=None):
        self.worlds, self.world, self.model, self.home = worlds, worlds[0], model, home
        self.clock = ShiftedClock()
        for world in worlds:
            world.clock = self.clock
        self.env = {name: value for part in (*worlds, model) for name, value in part.env.items()}
        self.config = {world.platform: world.config for world in worlds} | {
            "embeddings": {"models": []},
            "web": {"port": 0},
            "models": {"retry_seconds": 0},
            "replies": {"burst_seconds": 0, "shutdown_seconds": 0.2},
            **({"database": str(database)} if database else {}),
        }
        self.kith = self.process = self._running = None
        self.output = ""

    def configure(self, **changes):
        """Takes effect at the next start."""
        self.config = merged(self.config, changes)

    def address(self, thing):
        return f"{self.world.platform}:{thing.id}"

    @property
    def instance(self):
        self.home.mkdir(parents=True, exist_ok=True)
        (self.home / "config.yaml").write_text(yaml.safe_dump(self.config))
        return replace(load_instance(None, self.env | {"KITH_HOME": str(self.home)}, SPECS), clock=self.clock)

    async def cast(self, **group):
        """Olga owns Kith and Mo moderates. With Ana and Ben they make up `team`, and all may write directly."""
        world = self.world
        self.olga, self.mo = await world.user("Olga"), await world.user("Mo", admin=True)
        self.ana, self.ben = await world.user("Ana"), await world.user("Ben")
        self.people = [self.olga, self.mo, self.ana, self.ben]
        self.team = await world.group("team", self.people, **group)
        self.direct = {person: await world.direct(person) for person in self.people}
        access = {"owners": [self.address(self.olga)], "people": [self.address(person) for person in self.people]}
        self.configure(access=access | {"groups": [self.address(self.team)]}, defaults={"personal_facts": True})

    async def group(self, name, members, **options):
        """Another group, which Olga allows."""
        room = await self.world.group(name, members, **options)
        await self.command(self.direct[self.olga], self.olga, "allow", f"group {self.address(room)}")
        return room

    async def start(self, *, paced=False):
        """In this process, under the scene's clock, and unless `paced`, with no pauses between messages."""
        instance, self._running, stop = self.instance, AsyncExitStack(), asyncio.Event()
        platforms = platforms_of(instance)
        for world in self.worlds:
            world.limits.on_writing = paced
        for platform in [] if paced else platforms:
            platform.pace = lambda place: 0
        self.kith = await self._running.enter_async_context(wiring.open_kith(instance, platforms))
        self.store = self.kith.store
        task = asyncio.create_task(supervisor.run(self.kith, stop))
        self._running.push_async_callback(lambda: task)
        self._running.callback(stop.set)
        await eventually(lambda: task.result() if task.done() else not any(self.kith.connections.trouble.values()))

    async def spawn(self, *, wait=True, command=("run",)):
        """`kith run` as a real process. What it prints collects in `output`."""
        instance, self._running, before = self.instance, AsyncExitStack(), len(self.output)
        self.process = process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "adapters.cli", *command),
            env=os.environ | self.env | {"KITH_HOME": str(self.home)},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        reading = asyncio.create_task(self._read(process))
        self._running.push_async_callback(lambda: reading)
        self._running.callback(lambda: process.returncode is None and process.send_signal(signal.SIGTERM))
        if wait:
            await eventually(
                lambda: reading.done() or self.output[before:].count("connected as") >= len(self.worlds), 60
            )
            assert process.returncode is None, self.output
            self.store = await self._running.enter_async_context(open_store(instance.database))

    async def _read(self, process):
        async for line in process.stdout:
            self.output += line.decode()
        await process.wait()

    async def stop(self):
        if self._running:
            supervisor, self._running = self._running, None
            await supervisor.aclose()

    async def restart(self):
        await self.stop()
        await self.start()

    async def settled(self):
        """Waits until both queues are empty."""

        async def idle():
            # Twice, since a job moves from one queue to the other between two looks.
            queues = (self.store.inbox, self.store.outbox) * 2
            return not any([(await queue.counts())["waiting"] for queue in queues])

        await eventually(idle)

    async def stored(self, text=""):
        return [
            message async for page in self.store.messages.pages(OPERATOR) for message in page if text in message.text
        ]

    async def arrived(self, room, message_id, world=None):
        await eventually(lambda: self.store.inbox.find(f"{(world or self.world).platform} {room.id} {message_id}"))
        await self.settled()

    async def say(self, room, user, text, *, world=None, **options):
        """Returns the message's id once Kith has dealt with it."""
        message_id = await (world or self.world).say(room, user, text, time=self.clock(), **options)
        await self.arrived(room, message_id, world)
        return message_id

    async def ask(self, room, user, text, *, world=None, **options):
        world = world or self.world
        shown, requests = len(world.shown), len(self.model.requests)
        message_id = await self.say(room, user, text, world=world, **{"mention": not room.direct} | options)
        return Exchange(message_id, self.since(shown, world), (self.model.requests[requests:] or [None])[-1])

    async def command(self, room, user, name, arguments="", *, world=None):
        """In the platform's native form."""
        world = world or self.world
        shown, reactions, requests = len(world.shown), len(world.reactions), len(self.model.requests)
        await world.command(room, user, name, arguments)
        await eventually(lambda: self.since(shown, world) or len(world.reactions) > reactions)
        await self.settled()
        return Exchange(None, self.since(shown, world), (self.model.requests[requests:] or [None])[-1])

    async def press(self, shown, user, label):
        """What Kith showed in answer to a press of that button."""
        before = len(self.world.shown)
        await self.world.press(shown, user, label)
        await eventually(lambda: self.since(before))
        await self.settled()
        return Exchange(None, self.since(before), None)

    async def flush(self):
        """Waits until Kith has dealt with all that happened so far, also with what leaves no trace."""
        await self.say(self.direct[self.olga], self.olga, "thanks")

    def since(self, count, world=None):
        """What Kith has shown after its first `count` messages, but for its introductions."""
        shown = (world or self.world).shown[count:]
        return [
            m for m in shown if not m.deleted and (m.text or m.files) and not re.match("Hello, I'm |Hallo, ich", m.text)
        ]

    def seen_by_all(self, room):
        return "\n".join(m.text for m in self.world.shown if m.room == room.id and not m.only_for and not m.deleted)

    async def bytes_on_disk(self):
        """Those of the database and of every other file in the data folder, in lower case."""
        others = [path for path in self.home.rglob("*") if path.is_file() and not path.name.startswith("kith.db")]
        return (await stored_bytes(self.instance.database) + b"".join(path.read_bytes() for path in others)).lower()

    async def lacks(self, word):
        await asyncio.sleep(0.2)
        return word not in await self.bytes_on_disk()
