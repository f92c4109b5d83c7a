"""The rows that need a running Kith: the turn, live messages, memory, the start, and the clean-up after forgetting."""

import asyncio
import gc
import random
from bisect import bisect_left
from contextlib import asynccontextmanager, suppress
from time import perf_counter, process_time

import numpy as np

from benchmarks.scale_bench import Benchmark, report, spread
from benchmarks.scale_chats import read_lines
from benchmarks.scale_stage import Stage, staged
from bot.runtime.lanes import end
from tests.scenarios.scene import WORLDS

TURNS, TURN_PAUSE_SECONDS = 200, 0.15
REPLIES, REPLY_SECONDS = 200, 40
# The model's stand-in streams any text in about this many frames.
FRAMES = 20
STEP_SECONDS = 0.02
IDLE_SECONDS = 12
# Patterns are compiled when first needed, and at first everybody is a newcomer.
WARM_UP_SECONDS = 10
SECRET = "zyxwquorvath"


class Traffic:
    """Messages at a steady rate, whether or not Kith keeps up, and how long each waited to be dealt with."""

    def __init__(self, stage: Stage, rate: int) -> None:
        self._stage, self._rate, self._chance = stage, rate, random.Random(0)
        self._lines = stage.talk.lines(10**9)
        self._before = {"stored": stage.stored(), "acknowledged": len(stage.world.acknowledged)}
        self.sent: list[float] = []
        self.texts: dict[tuple[str, str], str] = {}
        """By the ids of chat and message."""
        self.waits: dict[str, list[float]] = {"stored": [], "acknowledged": []}
        """In milliseconds, for each message in turn."""

    async def say(self, room, text: str | None = None, **options) -> str:
        line = next(self._lines)
        self.sent.append(perf_counter())
        text = text or line.text
        # Shielded, since a message that is cut off halfway may or may not have reached Kith.
        return await asyncio.shield(self._send(room, self._stage.people[line.person], text, options))

    async def _send(self, room, person, text: str, options: dict) -> str:
        message = await self._stage.world.say(room, person, text, **options)
        self.texts[room.id, message] = text
        return message

    async def account(self) -> None:
        """Every message that was sent must be stored under its own id. A backlog gets time while it shrinks."""
        stored_before = -1
        while stored_before < len(self.waits["stored"]) < len(self.sent):
            stored_before = len(self.waits["stored"])
            with suppress(AssertionError, TimeoutError):
                await self._stage.until(lambda: len(self.waits["stored"]) >= len(self.sent))
        stored = self._stage.stored_ids(self._before["stored"])
        missing = {key: text for key, text in self.texts.items() if key not in stored}
        assert not missing and len(self.texts) == len(self.sent), (
            f"of {len(self.sent):,}, {len(missing):,} are not stored, the first being {list(missing.items())[:5]}"
        )

    async def flow(self) -> None:
        rooms, started, said = list(self._stage.rooms.values()), perf_counter(), 0
        while True:
            due = int((perf_counter() - started) * self._rate)
            for _ in range(said, due):
                await self.say(self._chance.choice(rooms))
            said = due
            await asyncio.sleep(STEP_SECONDS)

    async def watch(self) -> None:
        while True:
            counts, now = (
                {"stored": self._stage.stored(), "acknowledged": len(self._stage.world.acknowledged)},
                perf_counter(),
            )
            for name, waits in self.waits.items():
                waits += [1000 * (now - sent) for sent in self.sent[len(waits) : counts[name] - self._before[name]]]
            await asyncio.sleep(STEP_SECONDS)

    async def keep_asking(self, room, delay: float) -> None:
        """Asks again when the model is due to finish the last reply."""
        await asyncio.sleep(delay)
        while True:
            # Bare words may happen to be a command, which is not stored.
            question = next(text for text in map(self._stage.talk.question, self._lines) if text and "?" in text)
            await self.say(room, question, mention=True)
            await asyncio.sleep(REPLY_SECONDS)

    def stored_a_second(self, since: float) -> float:
        """The slope of the count, which rises a batch at a time."""
        times = np.array(self.sent[: len(self.waits["stored"])]) + np.array(self.waits["stored"]) / 1000
        times = times[times > since]
        return 1 / np.polyfit(np.arange(len(times)), times, 1)[0]

    def since(self, time: float) -> list[str]:
        first = bisect_left(self.sent, time)
        return [f"{name} after {spread(waits[first:])}" for name, waits in self.waits.items() if waits[first:]]


@asynccontextmanager
async def flowing(stage: Stage, rate: int, *, replies: bool):
    """With `replies`, one is being written in each group by the time this is entered. It ends with all stored."""
    traffic, rooms = Traffic(stage, rate), list(stage.rooms.values())
    stage.model.responder = lambda request: " ".join(stage.talk.words[:200]) + " [1]."
    stage.model.pause = REPLY_SECONDS / FRAMES
    delays = {room: REPLY_SECONDS * at / len(rooms) for at, room in enumerate(rooms)} if replies else {}
    talking = [asyncio.create_task(traffic.keep_asking(*asker)) for asker in delays.items()]
    watching = asyncio.create_task(traffic.watch())
    # A collection in this process would stop the stand-ins, and count as Kith's delay.
    gc.disable()
    try:
        await stage.until(lambda: len(stage.model.requests) >= len(delays))
        talking.append(asyncio.create_task(traffic.flow()))
        yield traffic
        await end(talking)
        await traffic.account()
    finally:
        gc.enable()
        await end([*talking, watching])


async def turn(bench: Benchmark) -> None:
    data = bench.imported(100_000)
    async with staged(bench, data, 1, "telegram") as stage:
        await stage.start()
        times, own = [], process_time()
        for question in read_lines(data / "questions.jsonl", TURNS + 1):
            times.append(1000 * await stage.ask(question))
            await asyncio.sleep(TURN_PAUSE_SECONDS)
        share = f"the stand-ins work {1000 * (process_time() - own) / len(times):.1f} ms a turn, partly within it"
        report(f"event to model request, {100_000 // bench.shrink:,}", "Kith", spread(times[1:]), share)


async def live(bench: Benchmark, platform: str) -> None:
    async with staged(bench, bench.imported(100_000), REPLIES, platform) as stage:
        await stage.start(watched=True)
        async with flowing(stage, bench.rate, replies=True) as traffic:
            await asyncio.sleep(WARM_UP_SECONDS)
            stage.late.clear()
            started, kith, own = perf_counter(), stage.processor_seconds(), process_time()
            requests = len(stage.model.requests)
            await asyncio.sleep(bench.seconds)
            seconds, late = perf_counter() - started, list(stage.late)
            figures = [
                f"{traffic.stored_a_second(started):,.0f} stored a second",
                f"{(len(stage.model.requests) - requests) / seconds * REPLY_SECONDS:.0f} replies in flight",
                f"loop at most {1000 * max(late, default=0.01):.0f} ms late",
                f"50 ms or more {sum(seconds >= 0.05 for seconds in late)} times",
                f"cores: Kith {(stage.processor_seconds() - kith) / seconds:.2f}",
                f"stand-ins {(process_time() - own) / seconds:.2f}",
            ]
        report(f"live, {bench.rate} a second on {platform}", "Kith", *figures, *traffic.since(started))


async def idle(bench: Benchmark) -> None:
    async with staged(bench, None, 1, *WORLDS) as stage:
        await stage.start()
        await asyncio.sleep(IDLE_SECONDS)
        report("memory, idle on three platforms", "Kith", f"{stage.megabytes():.0f} MB")


async def million(bench: Benchmark, chats: int) -> None:
    """A question is waiting when Kith starts. After it, every chat is asked about."""
    data = bench.imported(1_000_000, chats)
    work = f"{1_000_000 // bench.shrink:,} in {chats} chat{'s' * (chats > 1)}"
    questions = list(read_lines(data / "questions.jsonl"))
    for platforms in (["telegram"], list(WORLDS)):
        async with staged(bench, data, chats, *platforms) as stage:
            started, asking = perf_counter(), asyncio.create_task(stage.ask(questions[0]))
            await stage.start()
            figures = f"connected after {perf_counter() - started:.1f} s", f"asks the model after {await asking:.1f} s"
            report(f"start, {work}, {' and '.join(platforms)}", "Kith", *figures)
            if len(platforms) > 1:
                for question in [*{question["chat"]: question for question in questions}.values(), *questions[1:100]]:
                    await stage.ask(question)
                figures = f"{stage.megabytes():.0f} MB", f"peak {stage.megabytes('VmHWM'):.0f} MB"
                report(f"memory, {work}, on three platforms", "Kith", *figures)


async def soak(bench: Benchmark) -> None:
    async with staged(bench, bench.imported(100_000), REPLIES, *WORLDS) as stage:
        await stage.start()
        async with flowing(stage, bench.rate // 5, replies=True) as traffic:
            sizes = []
            for _ in range(10):
                await asyncio.sleep(bench.seconds)
                sizes.append(f"{stage.megabytes():.0f}")
        done = f"{len(traffic.sent):,} messages, each found by its id, and {len(stage.model.requests):,} replies"
        report(f"memory, every {bench.seconds:g} s of a soak", "Kith", f"{', '.join(sizes)} MB", done)


async def scrub(bench: Benchmark) -> None:
    """An edit takes a word back, under traffic. Kith then clears it out of the files."""
    async with staged(bench, bench.imported(1_000_000, 100), 100, "telegram") as stage:
        await stage.start()
        async with flowing(stage, bench.rate // 5, replies=False) as traffic:
            room = stage.rooms["chat-0"]
            message = await traffic.say(room, f"The word is {SECRET}")
            await asyncio.sleep(3)
            assert await asyncio.to_thread(_on_disk, stage)
            await asyncio.sleep(1)
            started = perf_counter()
            await stage.world.edit(room, message, "Never mind")
            await stage.until(lambda: stage.meta("scrub owed"))
            await stage.until(lambda: not stage.meta("scrub owed"))
            seconds = perf_counter() - started
            await asyncio.sleep(5)
        await stage.stop()
        assert not _on_disk(stage)
        size = (stage.home / "kith.db").stat().st_size / 1e6
        figures = f"out of {size:,.0f} MB after {seconds:.1f} s", f"all {len(traffic.sent):,} messages stored"
        report(f"forgetting, {1_000_000 // bench.shrink:,}", "Kith", *figures, *traffic.since(started))


def _on_disk(stage: Stage) -> bool:
    return any(SECRET.encode() in path.read_bytes() for path in stage.home.glob("kith.db*"))
