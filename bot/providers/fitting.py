"""Making a request acceptable: turns in order and never blank, and a size that fits the window."""

import json
import re
from dataclasses import replace

from bot.config.models import ModelSettings
from bot.providers.values import Budget, PromptTurn, Request
from kg.tokens import count_tokens

# A request has to begin and end with the user, and no service takes an empty turn for that.
OPENING = PromptTurn("user", "(The conversation so far follows.)")
CLOSING = PromptTurn("user", "(No text was added.)")
# The most of a small window that is set aside for the reply, and for tool results.
REPLY_SHARE = 1 / 4
TOOL_SHARE = 1 / 8
STATED_WINDOW = re.compile(
    r"> (\d+) maximum|context (?:length|size|window) (?:is |of |\()(?:only )?(\d+)|tokens allowed \(?(\d+)"
    r"|(\d+) maximum context length",
    re.I,
)


def budget_for(window: int, settings: ModelSettings, *, tools: bool) -> Budget:
    output = min(settings.output_tokens, int(window * REPLY_SHARE))
    results = min(settings.tool_result_tokens, int(window * TOOL_SHARE)) if tools else 0
    return Budget(min(settings.input_tokens, window - output - results), output)


def stated_window(message: str) -> int | None:
    """The size of the window, where an overflow error gives it."""
    found = STATED_WINDOW.search(message)
    return int(next(filter(None, found.groups()))) if found else None


def tidied(request: Request) -> Request:
    """Neighbours with one role are joined, since many local chat templates insist on alternation."""
    turns: list[PromptTurn] = []
    for turn in request.turns:
        text = turn.text if _visible(turn.text) else ""
        media = turn.media if turn.role == "user" else ()
        if not text and not media:
            continue
        if turns and turns[-1].role == turn.role:
            earlier = turns.pop()
            text, media = "\n\n".join(filter(None, (earlier.text, text))), (*earlier.media, *media)
        turns.append(PromptTurn(turn.role, text, tuple(media)))
    if turns and turns[0].role != "user":
        turns.insert(0, OPENING)
    if not turns or turns[-1].role != "user":
        turns.append(CLOSING)
    return replace(request, system=tuple(filter(_visible, request.system)), turns=tuple(turns))


def with_schema_in_words(request: Request) -> Request:
    asked = f"Answer with JSON alone, to this schema: {json.dumps(request.schema)}"
    return replace(request, system=(*request.system, asked), schema=None) if request.schema else request


def without_system(request: Request) -> Request:
    """The instructions open the first turn, for a chat template that has no place for them."""
    return tidied(replace(request, system=(), turns=(PromptTurn("user", "\n\n".join(request.system)), *request.turns)))


def _visible(text: str) -> bool:
    return bool(text.replace("\ufeff", "").replace("\u200b", "").strip())


def request_tokens(request: Request) -> int:
    """An estimate, without media."""
    tools = (tool.name + tool.description + json.dumps(tool.parameters) for tool in request.tools)
    return sum(map(count_tokens, (*request.system, *(turn.text for turn in request.turns), *tools)))
