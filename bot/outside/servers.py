"""Keeping an MCP server running, and calling its tools. The SDK is imported when a server is first needed."""

import asyncio
import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal

from bot.config.tools import ToolServerSettings
from kg.errors import KithError, extra
from kg.memory.masking import mask_secrets
from kg.text import one_line, storable

if TYPE_CHECKING:
    from mcp import Client
    from mcp.types import CallToolResult

    from bot.outside.transports import Traffic

log = logging.getLogger(__name__)

START_SECONDS = 30.0
FIRST_RESTART_SECONDS = 1.0
LONGEST_RESTART_SECONDS = 300.0
MOST_TOOLS = 1_000
# More than any prompt has room for.
RESULT_CHARACTERS = 40_000
FLOODED = "it sent more than 4 MB at once"
HUNG = "it did not answer in time"
ENDED = "it closed the connection"


@dataclass(frozen=True, slots=True)
class OutsideTool:
    """A tool as its server describes it."""

    server: str
    name: str
    description: str
    schema: Mapping[str, Any]
    safe: bool
    """The operator lets it run unconfirmed. What the server itself claims about a tool is never read."""


@dataclass(frozen=True, slots=True)
class ToolResult:
    """What came of a call. `unknown` means that it was sent and no answer came, so it may have taken effect."""

    state: Literal["done", "failed", "unsent", "unknown"]
    text: str


class ToolServer:
    """One configured server. It is started when first needed, and again whenever it hangs, dies or floods."""

    def __init__(self, name: str, settings: ToolServerSettings, secrets: Mapping[str, str]) -> None:
        self.name = name
        self.settings = settings
        self.trouble: str | None = None
        """Why it could not be started, the last time that was tried."""
        self.listed: list[str] = []
        """The name of each tool that it has, also of those that `only` leaves out."""
        self._secrets = {key: secrets[key] for key in settings.secret_names if key in secrets}
        self._tools: list[OutsideTool] = []
        self._link: _Link | None = None
        self._task: asyncio.Task[None] | None = None
        self._tried = asyncio.Event()

    @property
    def state(self) -> str:
        return "running" if self._link else "failing" if self.trouble else "starting" if self._task else "idle"

    async def tools(self) -> list[OutsideTool]:
        """None while it is failing. Only the first try at a start is waited for."""
        self._task = self._task or asyncio.create_task(self._keep_running())
        await self._tried.wait()
        return self._tools if self._link else []

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> ToolResult:
        """Sends the call once at most."""
        if (link := await self._live_link()) is None:
            return ToolResult("unsent", self.trouble or ENDED)
        if all(known.name != tool for known in self._tools):
            return ToolResult("unsent", "the server no longer has that tool")
        from mcp.shared.exceptions import ConnectionClosedError, MCPError, RequestTimeoutError

        try:
            result = await self._ask(link, link.client.session.call_tool(tool, dict(arguments)))
        except Exception as error:
            if isinstance(error, MCPError) and not isinstance(error, ConnectionClosedError | RequestTimeoutError):
                return ToolResult("failed", self._clean(str(error)))
            return ToolResult("unknown", self._restart(link, _cause(error)))
        return ToolResult("failed" if result.is_error else "done", self._clean(_text_of(result)))

    async def aclose(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    async def _live_link(self) -> "_Link | None":
        """A server that died while idle is found out here, before a call whose outcome would then be unknown."""
        for _ in range(2):
            await self.tools()
            if (link := self._link) is None:
                break
            try:
                self._tools = await self._ask(link, self._list(link.client))
            except Exception as error:
                self._restart(link, _cause(error))
            else:
                return link
        return None

    async def _ask(self, link: "_Link", request: Any) -> Any:
        link.traffic.received = 0
        asking = asyncio.ensure_future(request)
        try:
            await asyncio.wait(
                (asking, link.broken), timeout=self.settings.timeout_seconds, return_when="FIRST_COMPLETED"
            )
            if link.broken.done() and not (asking.done() and asking.exception() is None):
                raise KithError(link.broken.result())
            if not asking.done():
                raise TimeoutError
            return asking.result()
        finally:
            asking.cancel()

    def _restart(self, link: "_Link", cause: str) -> str:
        if self._link is link:
            self._link = None
            self._tried.clear()
        link.give_up(cause)
        return link.broken.result()

    async def _keep_running(self) -> None:
        wait = FIRST_RESTART_SECONDS
        while True:
            if cause := await self._run_once():
                if cause != self.trouble:
                    log.warning("The tool server %s could not be started: %s", self.name, cause)
                self.trouble = cause
                self._tried.set()
                await asyncio.sleep(wait)
                wait = min(wait * 2, LONGEST_RESTART_SECONDS)
            elif self._tried.is_set():
                # It broke with nobody asking, and may do so again at once.
                self._tried.clear()
                self._task = None
                return

    async def _run_once(self) -> str | None:
        """Returns why it did not start, or None once it has run and broken. The SDK's client must stay in one task."""
        link, started = None, False
        try:
            if find_spec("mcp") is None:
                raise KithError(f"MCP servers need {extra('mcp')}")
            transports = await asyncio.to_thread(import_module, "bot.outside.transports")
            from mcp import Client

            if missing := [name for name in self.settings.secret_names if name not in self._secrets]:
                raise KithError(f"{missing[0]} is not set")
            link = _Link(transports.Traffic)
            connect = transports.remote if self.settings.url else transports.local
            link.client = Client(
                connect(self.settings, self._secrets, link.traffic), cache=None, validate_tool_results=False
            )
            async with asyncio.timeout(START_SECONDS) as starting, link.client:
                self._tools = await self._list(link.client)
                starting.reschedule(None)
                self._link, self.trouble, started = link, None, True
                self._tried.set()
                log.warning("The tool server %s is started again: %s", self.name, await asyncio.shield(link.broken))
        except Exception as error:
            if not started:
                # Nobody's words have reached it yet, so what it printed may be shown.
                cause = link.broken.result() if link and link.broken.done() else _cause(error)
                said = link and link.traffic.last_words
                return one_line(self._clean(f"{cause} ({said})" if said else cause))
        finally:
            self._link = None
            if link:
                link.give_up(ENDED)
        return None

    async def _list(self, client: "Client") -> list[OutsideTool]:
        page = await client.list_tools()
        listed = list(page.tools)
        while page.next_cursor and page.tools and len(listed) < MOST_TOOLS:
            page = await client.list_tools(cursor=page.next_cursor)
            listed += page.tools
        self.listed = [tool.name for tool in listed[:MOST_TOOLS]]
        only, safe = self.settings.only, self.settings.safe
        return [
            OutsideTool(self.name, tool.name, storable(tool.description or ""), tool.input_schema, tool.name in safe)
            for tool in {tool.name: tool for tool in listed[:MOST_TOOLS]}.values()
            if only is None or tool.name in only
        ]

    def _clean(self, text: str) -> str:
        for secret in self._secrets.values():
            text = text.replace(secret, "[secret]")
        cut = f"\n[{len(text) - RESULT_CHARACTERS} more characters were cut]" if len(text) > RESULT_CHARACTERS else ""
        return mask_secrets(storable(text[:RESULT_CHARACTERS])) + cut


class _Link:
    """One connection, from its start until it breaks."""

    client: "Client"

    def __init__(self, traffic: "type[Traffic]") -> None:
        self.broken: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self.traffic = traffic(lambda: self.give_up(FLOODED))

    def give_up(self, cause: str) -> None:
        with suppress(asyncio.InvalidStateError):
            self.broken.set_result(cause)


def _cause(error: BaseException) -> str:
    """Never a library's own message, which may quote an address with a key in it, or the arguments."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, KithError):
        return str(error)
    if isinstance(error, TimeoutError):
        return HUNG
    if isinstance(error, OSError):
        return error.strerror or ENDED
    return "it cannot be reached" if "Connect" in type(error).__name__.removeprefix("Connection") else ENDED


def _text_of(result: "CallToolResult") -> str:
    parts = []
    for block in result.content:
        if block.type == "text":
            parts.append(block.text)
        elif block.type == "resource_link":
            parts.append(f"{block.name}: {block.uri}")
        elif block.type == "resource" and (text := getattr(block.resource, "text", None)):
            parts.append(text)
        else:
            parts.append(f"[{block.type}, which Kith cannot read]")
    if not parts and result.structured_content is not None:
        return json.dumps(result.structured_content, ensure_ascii=False)
    return "\n".join(parts)
