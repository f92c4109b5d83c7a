"""A real `kith run`, with the stand-ins for its platforms and its model in this process."""

import asyncio
import os
import sqlite3
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from itertools import count
from pathlib import Path
from time import perf_counter

import yaml

from benchmarks.scale_bench import Benchmark
from benchmarks.scale_chats import FIRST_ID, PEOPLE, Talk, chat_name
from tests.scenarios.scene import WORLDS
from tests.standins.claude import ClaudeStandIn
from tests.waiting import eventually

PATIENCE_SECONDS = 180
CAPS = ("daily_cost", "monthly_cost", "daily_tokens", "monthly_tokens", "answers_per_hour")
# Above the numbers of the imported messages.
FIRST_LIVE_MESSAGE = 10**7


class Stage:
    def __init__(self, bench: Benchmark, home: Path, worlds: list, model: ClaudeStandIn) -> None:
        self.bench, self.home, self.worlds, self.world, self.model = bench, home, worlds, worlds[0], model
        self.talk = Talk(bench.model, seed=1)
        self.people, self.rooms = [], {}
        self.output: list[str] = []
        self.late: list[float] = []
        """How late a watched Kith's timer has been, in seconds."""
        self.process = None

    async def cast(self, groups: int) -> None:
        """On Telegram, these are the people and the groups of the generated export."""
        self.people = [await self.world.user(name) for name in self.talk.names[:PEOPLE]]
        for name in map(chat_name, range(groups)):
            self.rooms[name] = room = await self.world.group(name, self.people)
            if self.world.platform == "telegram":
                assert self.people[0].id == str(FIRST_ID)
                self.world.chats[int(room.id)].numbers = count(FIRST_LIVE_MESSAGE)

    async def start(self, *, watched: bool = False) -> None:
        """Returns when every platform is connected."""
        platform = self.world.platform
        config = {world.platform: world.config for world in self.worlds} | {
            "access": {
                "owners": [f"{world.platform}:{(await world.user('Olga')).id}" for world in self.worlds],
                "groups": [f"{platform}:{room.id}" for room in self.rooms.values()],
            },
            "defaults": {"personal_facts": True},
            "embeddings": {"models": [str(self.bench.model)]},
            "replies": {"burst_seconds": 0, "shutdown_seconds": 0},
            "usage": dict.fromkeys(CAPS, 0),
            "web": {"port": 0},
        }
        (self.home / "config.yaml").write_text(yaml.safe_dump(config))
        secrets = {name: value for part in (*self.worlds, self.model) for name, value in part.env.items()}
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "benchmarks.scale_watched" if watched else "adapters.cli", "run"),
            env=os.environ | secrets | {"KITH_HOME": str(self.home)},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        self._reading = asyncio.create_task(self._read())
        await self.until(lambda: sum("connected as" in line for line in self.output) >= len(self.worlds))

    async def stop(self) -> None:
        if self.process and self.process.returncode is None:
            self.process.terminate()
            await self._reading
        print(*(line for line in self.output if "ERROR" in line or "WARNING" in line), sep="", end="", file=sys.stderr)

    async def until(self, condition) -> None:
        await eventually(lambda: self._reading.done() or condition(), PATIENCE_SECONDS)
        assert not self._reading.done(), "".join(self.output)

    async def ask(self, question: dict) -> float:
        """The seconds from the message's being sent until the model has the whole request."""
        arrived = asyncio.get_running_loop().create_future()

        def answer(request) -> str:
            arrived.set_result(perf_counter())
            return "That was said here [1]."

        self.model.responder, sent = answer, perf_counter()
        room, person = self.rooms[question["chat"]], self.people[question["person"]]
        await self.world.say(room, person, question["question"], mention=True)
        return await asyncio.wait_for(arrived, PATIENCE_SECONDS) - sent

    def stored(self) -> int:
        """The id of the last message in the database, which counts them."""
        return self._value("SELECT COALESCE(MAX(id), 0) FROM messages")

    def stored_ids(self, after: int) -> set[tuple[str, str]]:
        """The platform's ids of chat and message, for those stored after that one."""
        sql = "SELECT c.outside_id, m.outside_id FROM messages m JOIN chats c ON c.id = m.chat_id WHERE m.id > ?"
        with closing(sqlite3.connect(self.home / "kith.db")) as database:
            return set(database.execute(sql, (after,)))

    def meta(self, key: str) -> str | None:
        return self._value("SELECT MAX(value) FROM meta WHERE key = ?", key)

    def megabytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6

    def processor_seconds(self) -> float:
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def _value(self, sql: str, *parameters: object):
        with closing(sqlite3.connect(self.home / "kith.db")) as database:
            return database.execute(sql, parameters).fetchone()[0]

    async def _read(self) -> None:
        async for line in self.process.stderr:
            if line.startswith(b"late "):
                self.late.append(float(line.split()[1]))
            else:
                self.output.append(line.decode())
        await self.process.wait()


@asynccontextmanager
async def staged(bench: Benchmark, data: Path | None, groups: int, *platforms: str) -> AsyncIterator[Stage]:
    """Not started yet, on a copy of that data set. People talk on the first of the platforms."""
    async with AsyncExitStack() as stack:
        home = stack.enter_context(bench.scratch(data and data / "home"))
        worlds = [await stack.enter_async_context(WORLDS[platform]()) for platform in platforms]
        stage = Stage(bench, home, worlds, await stack.enter_async_context(ClaudeStandIn()))
        stack.push_async_callback(stage.stop)
        await stage.cast(groups)
        yield stage
