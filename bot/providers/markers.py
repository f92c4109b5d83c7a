"""Thoughts and tool calls that a model wrote into its text, where the server failed to take them out."""

import ast
import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from bot.providers.dialect import MISSHAPEN, parsed_arguments
from bot.providers.values import ModelError, ToolCall

TAGS = ("think", "thinking", "thought", "reasoning", "seed:think")
THOUGHT_MARKS = {f"<{tag}>": f"</{tag}>" for tag in TAGS} | {
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
    "<|begin_of_thought|>": "<|end_of_thought|>",
    "<|START_THINKING|>": "<|END_THINKING|>",
    "<|channel>thought": "<channel|>",
    "<|channel|>analysis": "<|channel|>final<|message|>",
}
THOUGHT_MARK = re.compile("|".join(map(re.escape, (*THOUGHT_MARKS, *THOUGHT_MARKS.values()))))
CALL_MARK = re.compile(r"<\|?tool_calls?(_section_begin)?\|?>|\[TOOL_CALLS\]|<\|python_tag\|>|<function=|<｜tool▁calls")
FENCE = r"(?:```(?:json|tool_call)?\s{0,9})"
BARE_CALL = re.compile(
    FENCE + r'?(?:\[\s{0,9})?\{\s*(?:"type":\s*"function",\s*)?(?:"function":\s*\{\s*)?"name":\s*"([\w-]+)",'
    r'\s*"(?:arguments|parameters)"'
)
# Llama's `[name(query="…")]`, and Gemma's `print(name(query="…"))` in a fence of its own.
PYTHON_CALL = re.compile(r"^(?:\[|```tool_code\s{1,9}\[?(?:print\()?(?:\w{1,20}\.)?)([\w-]+)\(", re.MULTILINE)
END_OF_TURN = re.compile(r"(?:<\|(?:im_end|eot_id|eom_id|end|endoftext|return)\|>|<end_of_turn>)\s{0,9}\Z")
# A name outside the arguments: Mistral's `name[ARGS]{…}`, and Llama's and Qwen's `<function=name>`.
NAMED_CALL = re.compile(r"(?:\[TOOL_CALLS\]|<function=)([\w-]+)(?:\[ARGS\]|>)?\s*")
PARAMETER = re.compile(r"<parameter=([^>]+)>([^<]*(?:<(?!/?parameter)[^<]*)*)</parameter>")
# The end of a text that may yet turn out to begin a mark.
UNFINISHED = re.compile(
    rf"(?:<[^>\s]*|<\|channel\|?>\w*|\[[\w/-]*|◁[\w/]*|{FENCE}?\[?\s*\{{[^}}]*|{FENCE}|```\w*"
    r"|```tool_code\s*[\[\w.(-]*)\Z"
)
UNFINISHED_REACH = 200


def without_thoughts(text: str) -> tuple[str, bool]:
    """The rest of the text, and whether a thought ended that nothing had opened: some chat templates open it."""
    kept, at, unopened = "", 0, False
    while mark := THOUGHT_MARK.search(text, at):
        kept += text[at : mark.start()]
        at = mark.end()
        if closing := THOUGHT_MARKS.get(mark[0]):
            if _in_code(kept):
                kept += mark[0]
            elif (end := text.find(closing, at)) < 0:
                return kept.strip(), unopened
            else:
                at = end + len(closing)
        # A thought may leave a fence open, and its end then still has a line to itself.
        elif _in_code(kept) and not (kept.endswith("\n") and "```" not in text[at:]):
            kept += mark[0]
        else:
            kept, unopened = "", True
    return (kept + text[at:]).lstrip() if at else text, unopened


def before_calls(text: str, tools: Collection[str]) -> str:
    """The text up to the first call. Plain JSON or Python is a call only if it names one of the tools."""
    marked = next((mark.start() for mark in CALL_MARK.finditer(text) if not _in_code(text[: mark.start()])), len(text))
    bare = next((call.start() for call in BARE_CALL.finditer(text) if call[1] in tools), len(text)) if tools else marked
    python = (c.start() for c in PYTHON_CALL.finditer(text) if c[1] in tools and not _in_code(text[: c.start()]))
    return text[: min(marked, bare, next(python, marked))]


def without_end_of_turn(text: str) -> str:
    """A server with the wrong chat template passes on the token that ends the model's turn."""
    return END_OF_TURN.sub("", text)


def settled(text: str) -> str:
    """What can be shown of a text that is still being written."""
    text = without_end_of_turn(text)
    found = UNFINISHED.search(text, max(len(text) - UNFINISHED_REACH, 0))
    return text[: found.start()] if found else text


def written_calls(text: str) -> list[ToolCall]:
    """The calls in a text that begins with one."""
    calls: list[ToolCall] = []
    with suppress(*MISSHAPEN, SyntaxError, MemoryError):
        found = list(_python_calls(text)) or list(_named_calls(text)) or list(_json_calls(text))
        calls = [ToolCall(made_up_id(at), name, arguments) for at, (name, arguments) in enumerate(found)]
    if not calls:
        raise ModelError("the model wrote a tool call that cannot be read", retry=True)
    return calls


def made_up_id(number: int) -> str:
    """Mistral's templates take only nine letters and digits."""
    return f"call{number:05}"


def _python_calls(text: str) -> Iterator[tuple[str, Any]]:
    """The code is parsed and never run."""
    code = re.sub(r"^<\|python_tag\|>", "", text)
    if not PYTHON_CALL.match(code):
        return
    code = code.removeprefix("```tool_code").partition("\n```")[0].strip()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call) and (name := ast.unparse(node.func).rpartition(".")[2]) != "print":
            if node.args or not all(keyword.arg for keyword in node.keywords):
                raise ValueError("an argument has no name")
            arguments = {keyword.arg: ast.literal_eval(keyword.value) for keyword in node.keywords}
            yield name, json.loads(json.dumps(arguments))


def _named_calls(text: str) -> Iterator[tuple[str, Any]]:
    for call in NAMED_CALL.finditer(text):
        if text.startswith("{", call.end()):
            yield call[1], json.JSONDecoder().raw_decode(text, call.end())[0]
        else:
            parameters = PARAMETER.findall(text, call.end(), text.index("</function>", call.end()))
            yield call[1], {name: _value(value.strip()) for name, value in parameters}


def _json_calls(text: str) -> Iterator[tuple[str, Any]]:
    at = 0
    while (at := text.find("{", at)) >= 0:
        call, at = json.JSONDecoder().raw_decode(text, at)
        call = call.get("function") or call
        arguments = call.get("arguments") or call.get("parameters") or {}
        yield call["name"], parsed_arguments(arguments) if isinstance(arguments, str) else arguments


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _in_code(before: str) -> bool:
    """A reply may well be about these marks."""
    return bool(before.count("```") % 2 or before.rpartition("\n")[2].replace("```", "").count("`") % 2)
