"""What a tool is, and running the ones that the model calls.

Kith's own tools run with the asker's audience and take no person to act for, or address, from the model. None writes:
the most that it can do is to make an offer, which the asker then confirms or not.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from bot.providers import ToolCall, ToolSpec
from bot.turn.citations import Citations, Evidence
from bot.turn.context import Offer, TurnContext
from bot.turn.excerpts import show_excerpts
from kg.errors import KithError
from kg.memory.evidence import Gathered
from kg.tokens import cut_to_tokens

Arguments = TypeVar("Arguments", bound=BaseModel)
Part = TypeVar("Part")

ITEM_TOKENS = 300
NOTHING_FOUND = "Nothing was found."
OFFERED = "Nothing has happened yet. The asker will be shown this under your reply, and must confirm it."


@dataclass(slots=True)
class ToolContext:
    """What the tools of one turn work with."""

    turn: TurnContext
    citations: Citations = field(default_factory=Citations)
    offer: Offer | None = None

    def show(self, items: Sequence[Evidence], tokens: int = ITEM_TOKENS) -> str:
        """Results are quoted and numbered like anything else recalled, and so are among the reply's sources."""
        return "\n".join(self.citations.show(item, cut_to_tokens(item.text, tokens)) for item in items) or NOTHING_FOUND

    def show_talk(self, gathered: Gathered, tokens: int | None = None) -> str:
        return show_excerpts(gathered, self.turn.audience.chat, self.citations, tokens) or NOTHING_FOUND

    def propose(self, offer: Offer) -> str:
        if not self.turn.question.attended:
            return "This is a routine, and nobody is there to confirm anything."
        if self.offer not in (None, offer):
            return "Only one thing can be proposed in a reply, and one already is."
        self.offer = offer
        return OFFERED


@dataclass(frozen=True, slots=True)
class Tool:
    """Something that the model may call: a name, a description and a JSON schema, and what runs it."""

    spec: ToolSpec
    run: Callable[[ToolContext, Mapping[str, Any]], Awaitable[str]]
    outside: bool = False
    """Where a prompt is short of room, these give way to Kith's own."""


def typed_tool(
    function: Callable[[Part, ToolContext, Arguments], Awaitable[str]],
    arguments: type[Arguments],
    part: Part,
    description: str = "",
) -> Tool:
    """One of Kith's own tools. It is named after its function, and by default described by its arguments' docstring."""

    async def run(context: ToolContext, given: Mapping[str, Any]) -> str:
        return await function(part, context, arguments.model_validate(given))

    description = description or " ".join((arguments.__doc__ or "").split())
    return Tool(ToolSpec(function.__name__, description, _schema_of(arguments)), run)


async def run_tool(tools: Sequence[Tool], context: ToolContext, call: ToolCall) -> str:
    """A mistake is the model's to mend, so it gets the cause as the result."""
    tool = next((tool for tool in tools if tool.spec.name == call.name), None)
    if tool is None:
        return f"Error: there is no such tool. These are on offer: {', '.join(one.spec.name for one in tools)}."
    try:
        return await tool.run(context, call.arguments)
    except ValidationError as error:
        return "Error: " + "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
    except KithError as error:
        return f"Error: {error}"


@cache
def _schema_of(arguments: type[BaseModel]) -> dict[str, Any]:
    """Without titles and nulls, which cost tokens and which not every provider takes."""
    schema = arguments.model_json_schema()
    properties = {}
    for name, described in schema["properties"].items():
        merged = described | next((kind for kind in described.get("anyOf", ()) if kind.get("type") != "null"), {})
        properties[name] = {key: value for key, value in merged.items() if key not in ("title", "anyOf", "default")}
    return {"type": "object", "properties": properties, "required": schema.get("required", [])}
