"""Kith's speed and memory on generated chats of up to a million messages, beside mem0 and a bare FTS5 table.

    python -m benchmarks.scale FOLDER [ROW ...] [--mem0 PYTHON]

The chats and their databases are made once and kept in FOLDER, which needs 5 GB. docs/speed.md has the method.
It reads memory and processor time from /proc, and so needs Linux.
"""

import argparse
import asyncio
import inspect
import os
import sys
from functools import partial
from pathlib import Path

from benchmarks import scale_commands as commands
from benchmarks import scale_console as console
from benchmarks import scale_live as live
from benchmarks import scale_load as load
from benchmarks.scale_bench import Benchmark
from tests.embedding_models import distilled_model
from tests.scenarios.scene import WORLDS

ROWS = {
    "help": commands.helping,
    "import": commands.importing,
    "recall": partial(commands.recall, messages=100_000),
    "recall-mem0": commands.recall_beside_mem0,
    "recall-chats": partial(commands.recall, messages=1_000_000, chats=100),
    "recall-million": partial(commands.recall, messages=1_000_000),
    "turn": live.turn,
    **{platform: partial(live.live, platform=platform) for platform in WORLDS},
    "idle": live.idle,
    "start-chats": partial(live.million, chats=100),
    "start-million": partial(live.million, chats=1),
    "soak": live.soak,
    "scrub": live.scrub,
    "facts-page": console.facts_page,
    "many-chats": load.many_chats,
    "forget-statements": load.forget_statements,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="where the generated data is kept")
    parser.add_argument("rows", nargs="*", metavar="row", help=f"by default all: {', '.join(ROWS)}")
    parser.add_argument("--model", type=Path, help="a Model2Vec folder; by default one is distilled from MiniLM")
    parser.add_argument("--mem0", type=Path, metavar="PYTHON", help="an interpreter with mem0ai and model2vec")
    parser.add_argument("--mem0-seconds", type=float, default=120, help="how long mem0 may load")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another version of Kith to compare with")
    parser.add_argument("--rate", type=int, default=500, help="live messages a second")
    parser.add_argument("--seconds", type=float, default=30, help="of live traffic; the soak takes ten times as long")
    parser.add_argument("--shrink", type=int, default=1, help="divides the numbers of stored messages, for a quick try")
    given = parser.parse_intermixed_args()
    if unknown := [row for row in given.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; choose from {', '.join(ROWS)}")
    if not (model := given.model or distilled_model()):
        sys.exit("MiniLM could not be loaded. Name a Model2Vec folder with --model.")
    folder = given.folder.absolute()
    # An installed Kith has its bytecode, even where the environment says to write none.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    bench = Benchmark(
        folder,
        Path(model).absolute(),
        given.shrink,
        given.mem0,
        given.mem0_seconds,
        given.rate,
        given.seconds,
        given.beside and given.beside.absolute(),
    )
    print("| work | by | figures |\n|---|---|---|")
    for row in given.rows or ROWS:
        if inspect.iscoroutine(started := ROWS[row](bench)):
            asyncio.run(started)


if __name__ == "__main__":
    main()
