"""`kith run` as a process that can be killed, and whose disk can be filled.

It is forked from a parent that has done nothing but import the modules, which saves seconds at each of many starts.
"""

import asyncio
import multiprocessing
import os
import resource
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection

from adapters.cli.main import main

FORKING = multiprocessing.get_context("forkserver")
FORKING.set_forkserver_preload(
    [
        __name__,
        "adapters.cli.commands.run",
        "adapters.web.server",
        *(f"adapters.{platform}.platform" for platform in ("telegram", "discord", "slack")),
        "tests.scenarios.scene",
    ]
)


def _run(env: dict[str, str], output: Connection, prepare: Callable[[], None] | None) -> None:
    os.environ.update(env)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output.fileno(), stream.fileno())
    sys.stdout = sys.stderr = os.fdopen(output.fileno(), "w", buffering=1)
    if prepare:
        prepare()
    sys.exit(main(["run"]))


class Process:
    def __init__(self, env: dict[str, str], prepare: Callable[[], None] | None = None) -> None:
        """`prepare` is called in the new process before Kith starts."""
        self.output = ""
        self._pipe, theirs = FORKING.Pipe(duplex=False)
        self._process = FORKING.Process(target=_run, args=(env, theirs, prepare))
        with theirs:
            self._process.start()
        self._silent = asyncio.Event()
        asyncio.get_running_loop().add_reader(self._pipe, self._read)

    def _read(self) -> None:
        printed = os.read(self._pipe.fileno(), 1 << 16)
        self.output += printed.decode(errors="replace")
        if not printed:
            asyncio.get_running_loop().remove_reader(self._pipe)
            self._pipe.close()
            self._silent.set()

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    @property
    def connections(self) -> int:
        return self.output.count("connected as")

    def leave_room(self, size: int | None) -> None:
        """The kernel fails every write past that many bytes of a file, and cuts short one that crosses the line."""
        most = resource.RLIM_INFINITY
        resource.prlimit(self._process.pid, resource.RLIMIT_FSIZE, (most if size is None else size, most))

    async def kill(self) -> None:
        self._process.kill()
        await self._silent.wait()
        await asyncio.to_thread(self._process.join)
