"""The two ways to reach an MCP server. The SDK's own would buffer a flood without limit, so these count the bytes."""

import asyncio
import logging
import os
import shutil
import signal
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
import httpx2
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp.client.stdio import get_default_environment
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from mcp.types import jsonrpc_message_adapter

from bot.config.tools import ToolServerSettings
from kg.errors import KithError

MOST_BYTES = 4_000_000
# A message costs far more to parse than its bytes do, so each counts for at least this many.
SMALLEST_MESSAGE = 2_000
EXIT_SECONDS = 1.0
LAST_WORDS = 200

# The SDK would log each failed try, and may quote what was sent. `ToolServer` names a cause once.
logging.getLogger("mcp.client").setLevel(logging.CRITICAL)


class Traffic:
    """What a server has sent since it was last asked for something, and the last line of its standard error."""

    def __init__(self, on_flood: Callable[[], None]) -> None:
        self._on_flood = on_flood
        self.received = 0
        self.last_words = ""

    def admits(self, size: int) -> bool:
        self.received += size
        if self.received > MOST_BYTES:
            self._on_flood()
        return self.received <= MOST_BYTES


@asynccontextmanager
async def local(settings: ToolServerSettings, secrets: Mapping[str, str], traffic: Traffic) -> AsyncIterator[Any]:
    """`secrets` are the server's own. Of Kith's environment it gets only the likes of PATH and HOME."""
    environment = get_default_environment() | settings.env | dict(secrets)
    process = await asyncio.create_subprocess_exec(
        _program(settings.command or "", environment.get("PATH", os.defpath)),
        *settings.args,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        env=environment,
        limit=MOST_BYTES,
        start_new_session=True,
    )
    assert process.stdin and process.stdout and process.stderr
    to_client, incoming = anyio.create_memory_object_stream[SessionMessage | Exception](0)
    outgoing, from_client = anyio.create_memory_object_stream[SessionMessage](0)
    pumps = [
        asyncio.create_task(_receive(process.stdout, to_client, traffic)),
        asyncio.create_task(_send(from_client, process.stdin)),
        asyncio.create_task(_overhear(process.stderr, traffic)),
    ]
    try:
        yield incoming, outgoing
    finally:
        process.stdin.close()
        try:
            await asyncio.wait([asyncio.create_task(process.wait()), *pumps[2:]], timeout=EXIT_SECONDS)
        finally:
            # The whole group, since launchers such as npx leave the server itself to a child.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            for pump in pumps:
                pump.cancel()
        await asyncio.gather(*pumps, return_exceptions=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(), EXIT_SECONDS)


@asynccontextmanager
async def remote(settings: ToolServerSettings, secrets: Mapping[str, str], traffic: Traffic) -> AsyncIterator[Any]:
    async def watch(response: httpx2.Response) -> None:
        if response.status_code in (401, 403):
            traffic.last_words = f"HTTP {response.status_code}: check the token"
        elif response.request.method == "POST" and (advice := _address_advice(response)):
            traffic.last_words = advice
        if response.headers.get("content-encoding", "identity") != "identity":
            raise KithError("it compressed its answer unasked")
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _CountedStream(response.stream, traffic)

    headers = {"accept-encoding": "identity"}
    if settings.token_env:
        headers["authorization"] = f"Bearer {secrets[settings.token_env]}"
    timeout = httpx2.Timeout(settings.timeout_seconds, read=None)
    async with (
        httpx2.AsyncClient(headers=headers, timeout=timeout, event_hooks={"response": [watch]}) as client,
        streamable_http_client(settings.url or "", http_client=client, max_sse_event_size=None) as streams,
    ):
        yield streams


def _address_advice(response: httpx2.Response) -> str:
    if response.is_server_error:
        return f"HTTP {response.status_code}"
    is_page = "text/html" in response.headers.get("content-type", "")
    if is_page or response.status_code in (404, 405):
        got = "a web page" if response.is_success else f"HTTP {response.status_code}"
        return f"{got}: check the `url`, which for Streamable HTTP often ends in /mcp"
    return ""


class _CountedStream(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, traffic: Traffic) -> None:
        self._stream, self._traffic = stream, traffic

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for chunk in self._stream:
            if not self._traffic.admits(len(chunk)):
                return
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def _program(command: str, path: str) -> str:
    """A server may be installed beside Kith, in an environment that a service manager has not put on the PATH."""
    if found := shutil.which(str(Path(command).expanduser()), path=f"{path}{os.pathsep}{Path(sys.executable).parent}"):
        return found
    if " " in command:
        # The rest is left out, as it may hold a key.
        raise KithError(f"there is no program `{command.split()[0]} …`; its arguments go under `args`, as a list")
    raise KithError(f"there is no program {command}")


async def _receive(
    stdout: asyncio.StreamReader, to_client: MemoryObjectSendStream[SessionMessage | Exception], traffic: Traffic
) -> None:
    async with to_client:
        while True:
            try:
                line = await stdout.readline()
            except ValueError:
                line = bytes(MOST_BYTES + 1)
            if not (line and traffic.admits(max(len(line), SMALLEST_MESSAGE))):
                return
            # Servers print banners and progress here by mistake.
            with suppress(ValueError):
                await to_client.send(SessionMessage(jsonrpc_message_adapter.validate_json(line, by_name=False)))


async def _send(from_client: MemoryObjectReceiveStream[SessionMessage], stdin: asyncio.StreamWriter) -> None:
    async with from_client:
        async for sent in from_client:
            stdin.write(sent.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n")
            await stdin.drain()


async def _overhear(stderr: asyncio.StreamReader, traffic: Traffic) -> None:
    while (chunk := await stderr.read(65_536)) and traffic.admits(len(chunk)):
        if lines := chunk.decode(errors="replace").strip().splitlines():
            traffic.last_words = lines[-1][:LAST_WORDS]
