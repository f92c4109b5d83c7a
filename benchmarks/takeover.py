"""Two real `kith run` processes on PostgreSQL, with the one that holds Telegram stopped under traffic.

    .ci/postgres python -m benchmarks.takeover

SIGKILL closes its connections, as a crash does. SIGSTOP leaves them open and silent, as a lost machine does; that
process is woken again later, and must add nothing. Each time, an answer and a digest are being written.
Exits with 1 if anything is lost, doubled or later than 30 seconds.
"""

import asyncio
import copy
import os
import signal
import sys
import tempfile
from pathlib import Path
from time import monotonic

from adapters.cli.output import print_note, print_table
from tests.databases import Server
from tests.scenarios.scene import WORLDS, Scene
from tests.standins.claude import ClaudeStandIn
from tests.waiting import eventually

MESSAGES = 200
PAUSE_SECONDS = 0.02
PATIENCE_SECONDS = 120
TARGET_SECONDS = 30


async def interrupt(first: Scene, second: Scene, how: signal.Signals) -> tuple[object, ...]:
    world, model, direct = first.world, first.model, first.direct[first.ana]
    await first.spawn()
    await second.spawn(wait=False)
    await eventually(lambda: "stands by" in second.output, PATIENCE_SECONDS)
    store = first.store
    await first.command(first.team, first.mo, "digest", "daily 09:00")
    for number in range(MESSAGES // 2):
        await world.say(first.team, first.people[number % 4], f"Remark {number}: we decided to paint wall {number}.")
    await eventually(lambda: first.stored(f"Remark {MESSAGES // 2 - 1}:"))
    await first.settled()

    shown = len(world.shown)
    model.stall(times=2)
    await world.say(direct, first.ana, "What did we decide?")
    await store.schedules.move_on((await store.schedules.coming("digest"))[0], first.clock())
    await eventually(lambda: model.stalled == 2)
    stopped = 0.0
    for number in range(MESSAGES // 2, MESSAGES):
        await world.say(first.team, first.people[number % 4], f"Remark {number}: we decided to paint wall {number}.")
        await asyncio.sleep(PAUSE_SECONDS)
        if number == MESSAGES - 20:
            first.process.send_signal(how)
            stopped = monotonic()

    async def seconds_until(condition) -> str:
        await eventually(condition, PATIENCE_SECONDS)
        return f"{monotonic() - stopped:.1f}"

    def sent_to(room) -> int:
        return sum(message.room == room.id for message in first.since(shown))

    times = await asyncio.gather(
        seconds_until(lambda: "connected as" in second.output),
        seconds_until(lambda: sent_to(direct)),
        seconds_until(lambda: sent_to(first.team)),
    )
    if how == signal.SIGSTOP:
        model.release()
        first.process.send_signal(signal.SIGCONT)
        await eventually(lambda: "stands by" in first.output)
    await first.settled()
    stored = [message.text.partition(":")[0] for message in await first.stored("Remark")]
    in_order = stored == [f"Remark {number}" for number in range(MESSAGES)]
    return how.name, *times, f"{len(stored)} of {MESSAGES}", in_order, sent_to(direct), sent_to(first.team)


async def measure(url: str, folder: Path, how: signal.Signals) -> tuple[object, ...]:
    async with WORLDS["telegram"]() as world, ClaudeStandIn() as model:
        first = Scene([world], model, folder / "first", url)
        await first.cast()
        second = copy.copy(first)
        second.home = folder / "second"
        try:
            return await interrupt(first, second, how)
        finally:
            if first.process and first.process.returncode is None:
                first.process.send_signal(signal.SIGCONT)
            await first.stop()
            await second.stop()


def main() -> int:
    if not (server := os.environ.get("KITH_TEST_POSTGRES")):
        print_note("Skipped: KITH_TEST_POSTGRES does not name a PostgreSQL server.")
        return 0
    rows = []
    for how in (signal.SIGKILL, signal.SIGSTOP):
        with Server(server).database() as url, tempfile.TemporaryDirectory() as folder:
            rows.append(asyncio.run(measure(url, Path(folder), how)))
    print_table(("signal", "connected s", "answer s", "digest s", "stored", "in order", "answers", "digests"), rows)
    sound = (f"{MESSAGES} of {MESSAGES}", True, 1, 1)
    return int(any(row[4:] != sound or max(map(float, row[1:4])) > TARGET_SECONDS for row in rows))


if __name__ == "__main__":
    sys.exit(main())
