"""`kith run` against the stand-ins of all three platforms, under traffic and faults, killed again and again.

    python -m benchmarks.crashes [--kills 200] [--seed 1]

The seed fixes who says what, which faults come and when each kill falls. What the process is doing at that instant
is up to the scheduler. Exits with 1 if a check fails. Needs Linux.
"""

import argparse
import asyncio
import random
import re
import shutil
import sqlite3
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from adapters.cli.output import print_note, print_table
from benchmarks.crashes_checks import CHECKS, NUMBER, Record, Said, answer_to, failures, tally
from benchmarks.crashes_process import Process
from bot.config.schema import Config
from bot.locales.notices import Notices
from bot.outbound.posts import UNFINISHED
from kg.store.store import open_store
from tests.scenarios.scene import WORLDS, Scene
from tests.standins.claude import ClaudeStandIn
from tests.standins.model import Answer, Rejection
from tests.standins.world import Room, User, World
from tests.waiting import eventually

PATIENCE_SECONDS = 120
LONGEST_LIFE = 40
"""In steps, each a message or a fault."""
STEP_SECONDS = 0.1
QUESTION_SHARE = 0.2
FAULT_SHARE = 0.12
KILLED_WHILE_STARTING = 0.1
KILLED_WHILE_CATCHING_UP = 0.25
NOTICES = ("failed", "model_busy", "model_empty", "model_other")
UNFORESEEN = re.compile(r"(?:Attempt \d+ at|Work in the background failed|Traceback|never retrieved).*(?:\n .*)*")


@dataclass(frozen=True)
class Corner:
    world: World
    room: Room
    people: list[User]
    thread: str | None = None


class Trial:
    def __init__(self, scene: Scene, seed: int) -> None:
        self.scene = scene
        self.record = Record(notices=frozenset(Notices(Config()).in_language("en", notice) for notice in NOTICES))
        self.faults = Counter[str]()
        self.log = ""
        self._chance = random.Random(seed)
        # The model draws at moments that the seed does not fix, so it has dice of its own.
        self._model_chance = random.Random(-seed)
        self._corners: list[Corner] = []
        self._pending: list[asyncio.Future] = []
        self._keys: set[str] = set()
        self._calm = False

    async def run(self, kills: int) -> Record:
        await self._furnish()
        self._start()
        try:
            await self._greet()
            for life in range(kills):
                await self._live()
                await self._kill()
                for _ in range(self._chance.randrange(6)):
                    await self._talk()
                self._start()
                if life % 10 == 9:
                    print_note(f"{life + 1} kills, {len(self.record.said)} messages")
            await self._recover()
        finally:
            await self._kill()
        await self._look()
        return self.record

    async def _furnish(self) -> None:
        scene, people, groups = self.scene, [], []
        for world in scene.worlds:
            members = [await world.user(name) for name in ("Olga", "Ana", "Ben")]
            team, other = await world.group("team", members, topics=True), await world.group("other", members)
            self._corners += [Corner(world, room, members) for room in (team, other)]
            self._corners.append(Corner(world, team, members, await world.thread(team, members[0])))
            self._corners += [Corner(world, await world.direct(person), [person]) for person in members[1:]]
            people += [f"{world.platform}:{person.id}" for person in members]
            groups += [f"{world.platform}:{room.id}" for room in (team, other)]
        scene.model.responder, scene.model.pause = self._model_answer, 0.03
        scene.configure(
            access={"owners": people[::3], "people": people, "groups": groups},
            usage={"answers_per_hour": 0, "daily_cost": 1e6, "monthly_cost": 1e6},
            replies={"burst_seconds": 0.1},
            web={"port": 0},
        )
        self._database = Path(scene.instance.database)

    def _start(self) -> None:
        self._process = Process(self.scene.env | {"KITH_HOME": str(self.scene.home)})

    async def _connected(self) -> None:
        process, wanted = self._process, len(self.scene.worlds)
        await eventually(lambda: process.connections >= wanted or not process.is_alive, PATIENCE_SECONDS)

    async def _answering(self) -> None:
        """Waits for a new question to reach the model. On a slow machine, every kill would otherwise come before."""
        requests, number = self.scene.model.requests, len(self.record.said)
        requests.clear()
        await self._talk(self._chance.choice([corner for corner in self._corners if corner.room.direct]))
        with suppress(TimeoutError):
            await eventually(lambda: any(f"question {number}?" in seen.turns[-1][1] for seen in requests), 10)

    async def _greet(self) -> None:
        """Kith reads a chat's history only from the first message that it heard there."""
        await self._connected()
        assert self._process.is_alive, self._process.output
        for corner in self._corners:
            await self._talk(corner)
        await self._settled()

    async def _live(self) -> None:
        chance = self._chance
        if chance.random() < KILLED_WHILE_STARTING:
            await asyncio.sleep(chance.random())
            return
        # People go on talking while it starts.
        for _ in range(3):
            await asyncio.sleep(chance.random() * 3 * STEP_SECONDS)
            await self._talk()
        await self._connected()
        if chance.random() > KILLED_WHILE_CATCHING_UP:
            await self._answering()
        for _ in range(chance.randrange(LONGEST_LIFE)):
            await (self._fault() if chance.random() < FAULT_SHARE else self._talk())
            await asyncio.sleep(chance.expovariate(1 / STEP_SECONDS))
            if chance.random() < 0.3:
                await self._talk()
        # The last pause is often too short for the last message to be stored.
        await self._talk()
        await asyncio.sleep(chance.random() ** 3 * STEP_SECONDS)

    async def _talk(self, corner: Corner | None = None) -> None:
        chance, number = self._chance, len(self.record.said)
        corner = corner or chance.choice([c for c in self._corners if not c.room.direct] * 5 + self._corners)
        world, room, speaker = corner.world, corner.room, chance.choice(corner.people)
        asks = room.direct or chance.random() < QUESTION_SHARE
        text = f"What about question {number}?" if asks else f"Remark {number}: we decided to paint wall {number}."
        sent = await world.say(room, speaker, text, mention=asks and not room.direct, thread=corner.thread)
        self._keys.add(f"{world.platform} {room.id} {sent}")
        # On Slack, a question in a channel is answered in its own thread.
        thread = corner.thread or (sent if world.platform == "slack" and not room.direct else None)
        answer_in = (world.platform, room.id, thread) if asks else None
        self.record.said.append(Said(number, speaker.id, (world.platform, room.id, corner.thread), answer_in))

    async def _fault(self) -> None:
        chance, world = self._chance, self._chance.choice(self.scene.worlds)
        fault = chance.choice(("429", "5xx", "stalled send", "dropped socket", "repeated event", "full disk"))
        self.faults[fault] += 1
        if fault == "429":
            world.fail(429, retry_after=1)
        elif fault == "5xx":
            world.fail(chance.choice((500, 502, 503)), times=chance.randint(1, 2))
        elif fault == "stalled send":
            world.stall(chance.uniform(0.1, 1))
        elif fault == "dropped socket":
            self._pending.append(asyncio.ensure_future(world.drop()))
        elif fault == "repeated event":
            await world.repeat_last()
        else:
            self._pending.append(asyncio.ensure_future(self._fill_disk(chance.randrange(20_000), chance.random())))

    async def _fill_disk(self, room: int, seconds: float) -> None:
        """With a little room left, so that a write to the log is torn."""
        with suppress(ProcessLookupError, FileNotFoundError):
            self._process.leave_room(min(Path(f"{self._database}-wal").stat().st_size, 1 << 20) + room)
            await asyncio.sleep(seconds)
            self._process.leave_room(None)

    async def _model_answer(self, request) -> Answer | Rejection:
        chance, (_, asked, question) = self._model_chance, request.turns[-1][1].rpartition("The message to answer:")
        if not (asked and "question" in question):
            return Answer("Noted.")
        # One in twenty needs several messages on every platform.
        filler = "Words and more words. " * (200 if chance.random() < 0.05 else chance.randrange(8))
        text = answer_to(re.findall(r"question (\d+)", question), filler)
        if self._calm or chance.random() > FAULT_SHARE:
            return Answer(text)
        fault = chance.choice(("model 429", "model 5xx", "model stall", "cut stream"))
        self.faults[fault] += 1
        if fault == "cut stream":
            return Answer(text[: len(text) // 2], mishap=chance.choice(("cut", "reset", "error")))
        if fault == "model stall":
            asyncio.get_running_loop().call_later(chance.uniform(1, 4), self.scene.model.release)
            return Answer(text, mishap="stall")
        return Rejection(429, wait=1) if fault == "model 429" else Rejection(chance.choice((500, 529)))

    async def _kill(self) -> None:
        process, record = self._process, self.record
        if not process.is_alive:
            record.errors.append(f"the process ended by itself: {process.output[-500:]}")
        await process.kill()
        while self._pending:
            self._pending.pop().cancel()
        self.log += process.output
        record.errors += UNFORESEEN.findall(process.output)
        keys = {f"{w.platform} {room} {message}" for w in self.scene.worlds for room, message in w.acknowledged}
        keys &= self._keys
        with copy_of(self._database) as copy:
            record.damage += damage_of(copy)
            record.on_disk_at_the_kill |= (keys - record.acknowledged) & keys_in(copy)
        record.acknowledged |= keys

    async def _recover(self) -> None:
        self._calm = True
        await self._connected()
        # What is still missing after this wait is for the checks to name.
        with suppress(TimeoutError):
            await self._settled()

    async def _settled(self) -> None:
        async with open_store(self._database) as store:
            self.scene.store = store

            async def all_stored() -> bool:
                await asyncio.sleep(0.2)
                return {said.number for said in self.record.said} <= set(await self._stored())

            await eventually(all_stored, PATIENCE_SECONDS)
            # A Telegram group takes a message every three seconds, so a backlog may need minutes.
            while True:
                waiting = await self._waiting()
                with suppress(TimeoutError):
                    return await self.scene.settled()
                if await self._waiting() == waiting:
                    raise TimeoutError

    async def _waiting(self) -> dict[str, int]:
        queues = {"inbox": self.scene.store.inbox, "outbox": self.scene.store.outbox}
        return {name: (await queue.counts())["waiting"] for name, queue in queues.items()}

    async def _stored(self) -> list[int]:
        return [int(found[1]) for message in await self.scene.stored() if (found := NUMBER.search(message.text))]

    async def _look(self) -> None:
        record = self.record
        async with open_store(self._database) as store:
            self.scene.store = store
            record.stored = await self._stored()
            record.errors += [
                f"{count} jobs are stuck in the {name}" for name, count in (await self._waiting()).items() if count
            ]
        for world in self.scene.worlds:
            record.shown += [
                ((world.platform, m.room, m.thread), m.text + UNFINISHED * m.streaming)
                for m in world.shown
                if not m.deleted
            ]


@contextmanager
def copy_of(database: Path) -> Iterator[Path]:
    """So that recovering the original's log is left to Kith."""
    with tempfile.TemporaryDirectory() as folder:
        for file in (database, Path(f"{database}-wal")):
            with suppress(FileNotFoundError):
                shutil.copy(file, folder)
        yield Path(folder, database.name)


def keys_in(database: Path) -> set[str]:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(database)) as connection:
        return {key for (key,) in connection.execute("SELECT key FROM inbox")}
    return set()


def damage_of(database: Path) -> list[str]:
    try:
        with closing(sqlite3.connect(database)) as connection:
            found = [*connection.execute("PRAGMA integrity_check"), *connection.execute("PRAGMA foreign_key_check")]
    except sqlite3.DatabaseError as error:
        return [str(error)]
    return [str(row) for row in found if row != ("ok",)]


async def try_out(home: Path, kills: int, seed: int) -> Trial:
    async with AsyncExitStack() as stack:
        worlds = [await stack.enter_async_context(world()) for world in WORLDS.values()]
        trial = Trial(Scene(worlds, await stack.enter_async_context(ClaudeStandIn()), home), seed)
        await trial.run(kills)
        return trial


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the database and the log")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = options.keep or Path(folder)
        trial = asyncio.run(try_out(home, options.kills, options.seed))
        (home / "kith.log").write_text(trial.log)
    tallies, failed = {name: tally(trial.record, name) for name in WORLDS}, failures(trial.record)
    print_table(("fault", "times"), [("SIGKILL", options.kills), *sorted(trial.faults.items())])
    print_table(("", *WORLDS), [(row, *(one[row] for one in tallies.values())) for row in tallies["slack"]])
    print_table(("check", "failures"), [(name, len(failed.get(name, ()))) for name in CHECKS])
    for problems in failed.values():
        print_note("\n".join(problems[:20]))
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
