"""Looking at the MCP servers and trying their tools, for the operator."""

import asyncio
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from typing import Any

from bot.config.schema import Config
from bot.outside.calls import CallReport, OutsideTools
from bot.outside.servers import OutsideTool, ToolResult, ToolServer
from kg.errors import KithError, NotFoundError
from kg.store.store import Store
from kg.types.audience import OPERATOR


@dataclass(frozen=True, slots=True)
class ServerSurvey:
    """What one server offers, who may use it, and what looks wrong."""

    name: str
    problem: str | None
    rank: str
    chats: list[str]
    tools: list[OutsideTool]
    warnings: list[str]

    @property
    def summary(self) -> str:
        count = "1 tool" if len(self.tools) == 1 else f"{len(self.tools)} tools"
        return self.problem or f"{count}, for any {self.rank} in {', '.join(self.chats) or 'no chat'}"

    def to_json(self) -> dict[str, object]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class ToolActions:
    """The operator's view of the outside tools."""

    config: Config
    store: Store
    outside: OutsideTools

    async def survey(self) -> list[ServerSurvey]:
        """Starts every server."""
        return await asyncio.gather(*map(self._survey, self.outside.servers.values()))

    async def call(self, server_name: str, tool: str, arguments: Mapping[str, Any]) -> ToolResult:
        if (server := self.outside.servers.get(server_name)) is None:
            known = ", ".join(self.outside.servers) or "none"
            raise NotFoundError(f"There is no server {server_name!r} under `tools.servers`, which has: {known}.")
        names = [one.name for one in await server.tools()]
        if server.trouble:
            raise KithError(f"{server_name} could not be started: {server.trouble}.")
        if tool not in names:
            raise NotFoundError(f"{server_name} offers no tool {tool!r}. It has: {', '.join(names)}.")
        return await server.call(tool, arguments)

    async def latest(self, count: int) -> list[CallReport]:
        return [await self.outside.report(call, OPERATOR) for call in await self.store.tool_calls.latest(count)]

    async def _survey(self, server: ToolServer) -> ServerSurvey:
        tools, settings = await server.tools(), server.settings
        chats = ["every chat"] * (server.name in self.config.defaults.tools)
        chats += [name for name, chat in self.config.chats.items() if server.name in chat.tools]
        named = {*settings.safe, *(settings.only or ())} - {tool.name for tool in tools}
        warnings = [] if server.trouble else [_not_on_offer(name, server) for name in sorted(named)]
        warnings += [] if chats else [f"no chat has it; add `tools: [{server.name}]` to one under `chats`"]
        return ServerSurvey(server.name, server.trouble, settings.rank, chats, tools, warnings)


def _not_on_offer(name: str, server: ToolServer) -> str:
    if name in server.listed:
        return f"{name} is under `safe`, but `only` leaves it out"
    near = get_close_matches(name, server.listed, 1)
    return f"the config names {name}, which is not on offer" + (f"; did you mean {near[0]}?" if near else "")
