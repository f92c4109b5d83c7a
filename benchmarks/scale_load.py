"""The rows where one thing grows: the chats of an audience, and the statements on one point.

Each runs at its usual size and at ten times that. With `--beside`, another checkout of Kith does the same work.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice, product
from pathlib import Path
from time import perf_counter

from benchmarks.scale_bench import Benchmark, report
from benchmarks.scale_chats import SYLLABLES

USUAL = 1_000
# The work is given up after this long.
PATIENCE_SECONDS = 120
SAID = (("Ana", "due on Monday"), ("Ben", "nearly done"), ("Ben", "with the printer"))


def many_chats(bench: Benchmark) -> None:
    """One person is in every chat, and asks in private."""
    for count, (who, checkout) in product((USUAL // bench.shrink, 10 * USUAL // bench.shrink), _checkouts(bench)):
        names = list(islice(_names(), count))
        lines = [(f"room {name}", by, f"The {name} report is {state}") for name in names for by, state in SAID]
        with bench.scratch() as home:
            _import(bench, checkout, home, lines)
            questions = home / "questions.jsonl"
            questions.write_text("".join(json.dumps({"question": f"is the {n} report done"}) + "\n" for n in names[:6]))
            done = _kith(bench, checkout, home, "recall", "--as", "Ana", "--batch", questions, "--json")
            first, *later = [json.loads(line)["ms"] for line in done.stdout.splitlines()]
            figures = f"the first {first:,.0f} ms", f"later ones at most {max(later):,.0f} ms"
            report(f"a question over {count:,} chats", who, *figures)


def forget_statements(bench: Benchmark) -> None:
    """Two people keep restating where one of them lives, and all that she said is forgotten."""
    for count, (who, checkout) in product((USUAL // bench.shrink, 10 * USUAL // bench.shrink), _checkouts(bench)):
        towns = [name.title() for name in islice(_names(), count)]
        pairs = ((("Ana", f"I live in {town}ville"), ("Ben", f"Ana lives in {town}stad")) for town in towns)
        work = f"forgetting {count:,} statements on one point"
        with bench.scratch() as home:
            _import(bench, checkout, home, [("team", *line) for pair in pairs for line in pair])
            started = perf_counter()
            try:
                done = _kith(bench, checkout, home, "memory", "forget", "--matching", "I live in", "--yes", "--json")
            except subprocess.TimeoutExpired:
                report(work, who, f"not done after {PATIENCE_SECONDS} s")
                continue
            late = [float(line.split()[1]) for line in done.stderr.splitlines() if line.startswith("late ")]
            # The first delay is that of importing modules, which a running Kith has behind it.
            held = f"loop at most {1000 * max(late[1:], default=0.01):,.0f} ms late"
            report(work, who, f"{perf_counter() - started:.1f} s with the start", held)


def _checkouts(bench: Benchmark) -> list[tuple[str, Path]]:
    return [("Kith", Path(__file__).parents[1]), *([(bench.beside.name, bench.beside)] if bench.beside else [])]


def _names() -> Iterator[str]:
    return map("".join, product(SYLLABLES, repeat=3))


def _import(bench: Benchmark, checkout: Path, home: Path, lines: Iterable[tuple[str, str, str]]) -> None:
    start = datetime.now(UTC) - timedelta(days=1)
    with (transcript := home / "said.jsonl").open("w") as file:
        for number, (chat, speaker, text) in enumerate(lines):
            time = (start + timedelta(seconds=number)).isoformat()
            print(json.dumps({"id": number, "chat": chat, "speaker": speaker, "time": time, "text": text}), file=file)
    _kith(bench, checkout, home, "import", transcript, patience=None)


def _kith(
    bench: Benchmark, checkout: Path, home: Path, *arguments: object, patience: float | None = PATIENCE_SECONDS
) -> subprocess.CompletedProcess[str]:
    settings = {"KITH_HOME": str(home), "KITH_EMBEDDINGS__MODELS": json.dumps([str(bench.model)])}
    command = [sys.executable, "-m", "benchmarks.scale_watched", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=checkout, env=os.environ | settings, capture_output=True, text=True, timeout=patience
    )
    if done.returncode:
        sys.exit(f"kith {arguments[0]} failed in {checkout}:\n{done.stderr[-2_000:]}")
    return done
