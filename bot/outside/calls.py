"""Calling outside tools: who may, and making sure that no call is sent twice."""

import asyncio
import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.access.rules import Rank
from bot.config.schema import ChatSettings
from bot.config.tools import ToolSettings
from bot.outbound.alerts import Alerts
from bot.outside.selection import ToolRanking
from bot.outside.servers import ToolResult, ToolServer
from bot.retries import retry_write
from kg.clock import Clock
from kg.store.store import Store
from kg.store.turns.tool_calls import CallState, OutsideCall
from kg.types.audience import Audience
from kg.types.messages import Message, Source, Writing

INTERRUPTED = "Kith was interrupted while it ran"
NOT_GRANTED = "this chat or person may no longer use that server"
WITHDRAWN = "its arguments drew on something that has since been forgotten, or may no longer be heard here"
# Letters and marks that Unicode does not class as invisible, and that are.
BLANK = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0`")


@dataclass(frozen=True, slots=True)
class CallReport:
    """A call with its words. Those that have been forgotten, or that the audience may not hear, are empty."""

    call: OutsideCall
    arguments: str
    result: str

    def to_json(self) -> dict[str, object]:
        call = self.call
        about = {"server": call.server, "tool": call.tool, "state": call.state, "confirmed": call.confirmed}
        return about | {"time": call.time.isoformat(), "arguments": self.arguments, "result": self.result}


def written(arguments: Mapping[str, Any]) -> str:
    """Arguments as JSON in which every character can be seen, and none can end a block of code."""
    text = json.dumps(arguments, ensure_ascii=False, indent=1, sort_keys=True)
    return "".join(_escaped(character) if _is_hidden(character) else character for character in text)


def _is_hidden(character: str) -> bool:
    if character in BLANK or unicodedata.name(character, "").startswith(("VARIATION SELECTOR", "MONGOLIAN FREE")):
        return True
    return not character.isprintable() and character != "\n"


def _escaped(character: str) -> str:
    units = character.encode("utf-16-be", "surrogatepass").hex()
    return "".join(f"\\u{units[at : at + 4]}" for at in range(0, len(units), 4))


class OutsideTools:
    """The configured MCP servers, and the ledger of the calls to them."""

    def __init__(
        self,
        settings: ToolSettings,
        secrets: Mapping[str, str],
        ranking: ToolRanking,
        store: Store,
        alerts: Alerts,
        clock: Clock,
    ) -> None:
        self.settings = settings
        self.ranking = ranking
        self.servers = {name: ToolServer(name, server, secrets) for name, server in settings.servers.items()}
        self._store = store
        self._alerts = alerts
        self._clock = clock
        self._reported: set[tuple[str, int]] = set()

    async def aclose(self) -> None:
        await asyncio.gather(*(server.aclose() for server in self.servers.values()))

    def granted(self, chat: ChatSettings, rank: Rank) -> list[ToolServer]:
        servers = (self.servers[name] for name in dict.fromkeys(chat.tools))
        return [server for server in servers if rank >= Rank[server.settings.rank.upper()]]

    async def is_news(self, server: ToolServer, chat: int) -> bool:
        """Whether it is failing and this chat has not been told. The owners are told too, once a day."""
        if server.trouble is None:
            self._reported.discard((server.name, chat))
        elif (server.name, chat) not in self._reported:
            self._reported.add((server.name, chat))
            await self._alerts.tell(
                f"tools {server.name}", "alert_tool_server", server=server.name, cause=server.trouble
            )
            return True
        return False

    async def approve(
        self, call: OutsideCall, arguments: str, sources: Sequence[Source], read: Sequence[Message] = ()
    ) -> OutsideCall | None:
        """Notes a call that may run. `sources` are all that the model had seen. None if one has been forgotten."""
        async with self._store.transaction():
            if (writing := await self._store.writings.add(self._writing(call, arguments), sources, read)) is None:
                return None
            call = replace(call, arguments_id=writing.id)
            return replace(call, id=await self._store.tool_calls.add(call))

    async def settle(self, call: OutsideCall, audience: Audience, granted: Sequence[ToolServer]) -> CallReport:
        """Runs a call that is approved. One that was found running has an unknown outcome, and stays so."""
        if call.state == "running":
            call = await self._end(call, "running", ToolResult("unknown", INTERRUPTED))
        elif call.state == "approved":
            call = await self._run(call, audience, granted)
        return await self.report(call, audience)

    async def reports(self, turn_details: Mapping[str, Any], audience: Audience) -> list[CallReport]:
        """Of the calls that a turn on record knew of."""
        calls = await self._store.tool_calls.by_id(call["id"] for call in turn_details.get("outside_calls", ()))
        return [await self.report(call, audience) for call in calls]

    async def report(self, call: OutsideCall, audience: Audience) -> CallReport:
        arguments, result = [
            await self._store.writings.get(audience, id or 0) for id in (call.arguments_id, call.result_id)
        ]
        return CallReport(call, arguments.text if arguments else "", result.text if result else "")

    async def _run(self, call: OutsideCall, audience: Audience, granted: Sequence[ToolServer]) -> OutsideCall:
        server = next((server for server in granted if server.name == call.server), None)
        arguments = await self._store.writings.get(audience, call.arguments_id or 0)
        if server is None or arguments is None:
            return await self._end(call, "approved", ToolResult("unsent", WITHDRAWN if server else NOT_GRANTED))
        if not await self._store.tool_calls.move(call.id, "approved", "running"):
            return replace(call, state="unknown")
        return await self._end(call, "running", await server.call(call.tool, json.loads(arguments.text)))

    async def _end(self, call: OutsideCall, before: CallState, result: ToolResult) -> OutsideCall:
        ended = call

        async def write() -> None:
            nonlocal ended
            async with self._store.transaction():
                sources = [Source("writing", call.arguments_id)]
                kept = call.arguments_id and await self._store.writings.add(
                    self._writing(call, result.text), sources, ()
                )
                ended = replace(call, state=result.state, result_id=kept.id if kept else None)
                await self._store.tool_calls.move(call.id, before, result.state, ended.result_id)

        await retry_write(write)
        return ended

    def _writing(self, call: OutsideCall, text: str) -> Writing:
        return Writing(
            chat_id=call.chat_id,
            thread=None,
            kind="tool",
            time=self._clock(),
            text=text,
            markdown="",
            asker_id=call.person_id,
        )
