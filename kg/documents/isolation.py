"""Work on untrusted text, in other processes: with limits on time and memory, and away from the event loop's lock."""

import asyncio
import os
import pickle
import signal
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Concatenate, ParamSpec, TypeVar

from kg.documents.errors import UnreadableError
from kg.errors import KithError
from kg.language import Languages, load_languages

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

LENGTH = struct.Struct("!Q")
# All that a worker needs of the environment. It gets no keys or tokens.
INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "LANG", "LC_ALL", "TMPDIR")
# Chats come first when cores are few.
NICENESS = 5
STARTING_SECONDS = 60
GRACE_SECONDS = 30


class Isolation:
    """A pool of processes with limits on time and memory.

    Processes start when first needed, and one that overruns a limit is replaced.
    """

    def __init__(self, processes: int, seconds: float, megabytes: int) -> None:
        self._seconds, self._megabytes = seconds, megabytes
        self._turns = asyncio.Semaphore(processes)
        self._idle: list[asyncio.subprocess.Process] = []

    async def run(
        self,
        function: Callable[Concatenate[Languages, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """The function must be importable. Whatever goes wrong is raised as a `KithError`."""
        async with self._turns:
            process = await self._take()
            try:
                result = await self._ask(process, pickle.dumps((function, arguments, keywords)))
            except BaseException:
                await _end(process)
                raise
            self._idle.append(process)
        if isinstance(result, KithError):
            raise result
        return result  # type: ignore[return-value]

    async def rest(self) -> None:
        """Ends the processes that have nothing to do, and frees their memory."""
        while self._idle:
            await _end(self._idle.pop())

    async def _take(self) -> asyncio.subprocess.Process:
        while self._idle:
            if (process := self._idle.pop()).returncode is None:
                return process
        environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__, str(self._seconds), str(self._megabytes)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            # Parsers quote the file in their warnings.
            stderr=asyncio.subprocess.DEVNULL,
            env=environment | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            # Out of reach of Ctrl-C, but in Kith's session: Linux may weigh niceness only within one.
            process_group=0,
        )
        try:
            await asyncio.wait_for(_receive(process), STARTING_SECONDS)
        except BaseException as error:
            await _end(process)
            if isinstance(error, TimeoutError | asyncio.IncompleteReadError):
                raise KithError("the process that reads documents did not start") from None
            raise
        return process

    async def _ask(self, process: asyncio.subprocess.Process, request: bytes) -> object:
        assert process.stdin
        try:
            async with asyncio.timeout(self._seconds):
                process.stdin.writelines([LENGTH.pack(len(request)), request])
                await process.stdin.drain()
                result = await _receive(process)
        except TimeoutError:
            raise UnreadableError(f"reading it took more than {self._seconds:g} seconds") from None
        except (asyncio.IncompleteReadError, ConnectionError):
            raise UnreadableError("it crashed the process that was reading it") from None
        if isinstance(result, MemoryError):
            raise UnreadableError(f"reading it took more than {self._megabytes} MB of memory")
        return result


async def _receive(process: asyncio.subprocess.Process) -> object:
    assert process.stdout
    (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
    return pickle.loads(await process.stdout.readexactly(length))


async def _end(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()


def _send(answers: IO[bytes], value: object) -> None:
    answer = pickle.dumps(value)
    answers.writelines([LENGTH.pack(len(answer)), answer])
    answers.flush()


def _serve(seconds: float, megabytes: int) -> None:
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    languages = load_languages()
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        with suppress(ValueError, OSError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _send(answers, None)
    while header := requests.read(LENGTH.size):
        # The alarm ends a process that is stuck after its parent was killed.
        _set_alarm(seconds + GRACE_SECONDS)
        try:
            function, arguments, keywords = pickle.loads(requests.read(*LENGTH.unpack(header)))
            result = function(languages, *arguments, **keywords)
        except (KithError, MemoryError) as error:
            result = error.with_traceback(None)
        except Exception as error:
            result = UnreadableError(f"it is damaged ({type(error).__name__})")
        _send(answers, result)
        _set_alarm(0)


def _set_alarm(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


if __name__ == "__main__":
    _serve(float(sys.argv[1]), int(sys.argv[2]))
