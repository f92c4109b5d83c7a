"""What the rows of the benchmark share: the embedder, the cached data sets, and the table that they print."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from json import dumps
from pathlib import Path
from time import perf_counter

import numpy as np

from adapters.cli.output import print_note
from benchmarks.scale_chats import write_chats

KITH = (sys.executable, "-m", "adapters.cli")
QUESTIONS = 1_000


@dataclass(frozen=True, slots=True)
class Finished:
    output: str
    seconds: float
    processor_seconds: float


@dataclass(frozen=True, slots=True)
class Benchmark:
    folder: Path
    model: Path
    shrink: int
    """Divides every number of messages, for a quick try."""
    mem0: Path | None
    mem0_seconds: float
    rate: int
    """Of live messages a second."""
    seconds: float
    """How long they go on."""
    beside: Path | None = None
    """Another checkout of Kith, for the rows that compare two."""

    def chats(self, messages: int, chats: int = 1) -> Path:
        """The folder of those generated chats."""
        folder = self.folder / f"{messages // self.shrink}-in-{chats}"
        if not (folder / "questions.jsonl").exists():
            print_note(f"Generating {folder}")
            folder.mkdir(parents=True, exist_ok=True)
            write_chats(folder, self.model, messages // self.shrink, chats, QUESTIONS)
        return folder

    def imported(self, messages: int, chats: int = 1) -> Path:
        """The same, with Kith's data in its folder `home`. An import that was interrupted resumes."""
        folder = self.chats(messages, chats)
        if not (folder / "home").exists():
            print_note(f"Importing {folder}")
            self.kith(folder / "importing", "import", folder / "export.json")
            (folder / "importing").rename(folder / "home")
        return folder

    @contextmanager
    def scratch(self, copy_of: Path | None = None) -> Iterator[Path]:
        """On the same disk as the data, since a temporary folder may be in memory, where a sync is free."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            if copy_of:
                shutil.copytree(copy_of, folder, dirs_exist_ok=True)
                os.sync()
            yield Path(folder)

    def kith(self, home: Path, *arguments: object) -> Finished:
        return run([*KITH, *arguments], KITH_HOME=str(home), KITH_EMBEDDINGS__MODELS=dumps([str(self.model)]))


def run(command: Sequence[object], **env: str) -> Finished:
    with tempfile.TemporaryFile("w+") as errors:
        started = perf_counter()
        with subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=errors, text=True, env=os.environ | env
        ) as process:
            output = process.stdout.read()
            _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()[-2_000:]}")
    return Finished(output, perf_counter() - started, usage.ru_utime + usage.ru_stime)


def spread(milliseconds: Sequence[float]) -> str:
    return "p50 {:,.1f} ms, p95 {:,.1f} ms, longest {:,.0f} ms".format(*np.percentile(milliseconds, [50, 95, 100]))


def report(work: str, who: str, *figures: str) -> None:
    print(f"| {work} | {who} | {'; '.join(figures)} |", flush=True)
