"""Outside tools in a turn. A safe one runs at once. Any other is offered to the asker, and runs in a later turn."""

import asyncio
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from bot.access.audiences import Audiences
from bot.markdown import Markdown
from bot.outside.calls import WITHDRAWN, CallReport, OutsideTools, written
from bot.outside.selection import DESCRIBED
from bot.outside.servers import OutsideTool, ToolServer
from bot.providers import ToolSpec
from bot.turn.citations import NAME_LENGTH, Evidence
from bot.turn.context import Answer, Offer, TurnContext
from bot.turn.conversation import Conversation
from bot.turn.toolbox import Tool, ToolContext
from kg.errors import InputError
from kg.store.store import Store
from kg.store.turns.tool_calls import OutsideCall
from kg.text import one_line
from kg.types.messages import Source

# Nobody reads more than this before they agree to it.
LONGEST_ARGUMENTS = 3_000
RESULT_TOKENS = 1_500
EARLIER_LINES = 3
LONGEST_NAME = 64
OUTCOMES = {
    "done": "The result of {call}",
    "failed": "The error that {call} gave",
    "unsent": "{call} was not run, because",
    "unknown": "{call} was sent, and whether it took effect is unknown. Do not call it again",
}


@dataclass(slots=True)
class OutsideTurn:
    """The calls to outside tools that one question has led to, in this turn and in those before it."""

    outside: OutsideTools
    audiences: Audiences
    turn: TurnContext
    servers: Sequence[ToolServer]
    reports: list[CallReport] = field(default_factory=list)
    remarks: list[Markdown] = field(default_factory=list)

    @property
    def results(self) -> list[Evidence]:
        return [_evidence(report) for report in self.reports if report.call.result_id and report.arguments]

    async def resume(self, store: Store) -> None:
        """Reads the calls of earlier turns, and runs what the asker has confirmed since."""
        if self.outside.servers:
            calls = await store.tool_calls.of_questions(message.id for message in self.turn.question.messages)
            self.reports = [await self.outside.settle(call, self.turn.audience, self.servers) for call in calls]
        # In Kith's own words, since the model may fail, or word it wrongly.
        self.remarks += [self._remark(report) for report in self.reports if report.call.confirmed][-1:]

    async def tools(self, conversation: Conversation) -> list[Tool]:
        """Best first."""
        question = self.turn.question
        listed = await asyncio.gather(*(server.tools() for server in self.servers))
        for server in self.servers:
            if await self.outside.is_news(server, question.chat.id):
                self.remarks.append(self.turn.say("tool_server_down", server=server.name))
        if not (tools := [tool for some in listed for tool in some if tool.safe or question.attended]):
            return []
        earlier = [line.text for line in conversation.lines[-EARLIER_LINES:]] + [r.call.tool for r in self.reports]
        best = await asyncio.to_thread(
            self.outside.ranking.best, tools, question.text, " ".join(earlier), self.outside.settings.per_prompt
        )
        return [Tool(_spec(tool), partial(self._call, tool), outside=True) for tool in best]

    def reported(self, answer: Answer) -> Answer:
        """The answer, with what the asker must know about the calls."""
        if not (self.remarks or self.reports):
            return answer
        calls = [
            {"server": r.call.server, "tool": r.call.tool, "state": r.call.state, "id": r.call.id} for r in self.reports
        ]
        markdown = "\n\n".join([*dict.fromkeys(self.remarks), answer.markdown])
        return replace(answer, markdown=markdown, details=answer.details | {"outside_calls": calls})

    async def _call(self, tool: OutsideTool, context: ToolContext, given: Mapping[str, Any]) -> str:
        arguments = written(given)
        for report in self.reports:
            # As when another provider takes the turn over, and starts from the beginning.
            if (report.call.server, report.call.tool, report.arguments) == (tool.server, tool.name, arguments):
                return context.show([_evidence(report)], RESULT_TOKENS)
        if len(self.reports) >= self.outside.settings.calls_per_question:
            raise InputError("no more outside calls are allowed for this question")
        if missing := [name for name in tool.schema.get("required") or () if name not in given]:
            raise InputError(f"{missing[0]} is required")
        if len(arguments) > LONGEST_ARGUMENTS:
            raise InputError(f"the arguments may have at most {LONGEST_ARGUMENTS} characters")
        if not tool.safe:
            return context.propose(self._offer(tool, arguments))
        return context.show([_evidence(await self._run(tool, arguments, context))], RESULT_TOKENS)

    def _offer(self, tool: OutsideTool, arguments: str) -> Offer:
        question = self.turn.question
        details = {
            "server": tool.server,
            "tool": tool.name,
            "arguments": arguments,
            "questions": [message.id for message in question.messages],
            "thread": question.to.thread,
            "reply_to": question.to.reply_to,
        }
        shown = Markdown(f"```json\n{arguments}\n```")
        return Offer("tool", details, self.turn.say("offer_tool", server=tool.server, tool=tool.name, arguments=shown))

    async def _run(self, tool: OutsideTool, arguments: str, context: ToolContext) -> CallReport:
        question = self.turn.question
        call = OutsideCall(
            chat_id=question.chat.id,
            person_id=question.asker.id,
            question_id=question.last.id or None,
            time=self.turn.now,
            server=tool.server,
            tool=tool.name,
        )
        read = [entry.item.message for entry in context.citations.numbered(set()) if entry.item.message]
        approved = await self.outside.approve(
            call, arguments, context.citations.sources(set()), [*question.messages, *read]
        )
        if approved is None:
            raise InputError(WITHDRAWN)
        report = await self.outside.settle(
            approved, await self.audiences.of(question.chat, question.asker), self.servers
        )
        self.reports.append(report)
        if report.call.state in ("unsent", "unknown"):
            self.remarks.append(self._remark(report))
        if report.call.result_id is None:
            raise InputError(WITHDRAWN)
        return report

    def _remark(self, report: CallReport) -> Markdown:
        call = report.call
        state = "unknown" if call.state == "running" else call.state
        return self.turn.say(f"tool_{state}", server=call.server, tool=call.tool, cause=report.result or WITHDRAWN)


def _spec(tool: OutsideTool) -> ToolSpec:
    name = f"{tool.server}__{tool.name}"
    if (plain := re.sub(r"[^A-Za-z0-9_-]", "_", name)) != name or len(name) > LONGEST_NAME:
        name = f"{plain[: LONGEST_NAME - 9]}_{zlib.crc32(name.encode(errors='replace')):08x}"
    asks = "" if tool.safe else " (The asker is shown the call, and it runs once they agree.)"
    return ToolSpec(name, one_line(tool.description, DESCRIBED) + asks, tool.schema)


def _evidence(report: CallReport) -> Evidence:
    call = report.call
    label = f"{call.server}: {one_line(call.tool, NAME_LENGTH)}"
    heading = OUTCOMES.get(call.state, OUTCOMES["unknown"]).format(call=f"your call of the tool {label}")
    text = f"Arguments: {one_line(report.arguments, LONGEST_ARGUMENTS)}\n{report.result}"
    return Evidence(Source("writing", call.result_id, label), heading[0].upper() + heading[1:], text, label)
