"""Requests and tools that the tests of the providers share."""

import pytest

from bot.providers import ModelError, PromptTurn, Request, ToolSpec
from kg.tokens import cut_to_tokens

SEARCH = ToolSpec("search", "Searches.", {"type": "object", "properties": {"query": {"type": "string"}}})


def asking(*turns, system=("Be brief.",), **fields):
    turns = [PromptTurn("user", turn) if isinstance(turn, str) else turn for turn in turns or ["hello"]]
    return lambda budget: Request(system, tuple(turns), budget.output_tokens, **fields)


def filling(budget):
    text = cut_to_tokens("word " * 40_000, budget.input_tokens - 10)
    return Request((), (PromptTurn("user", text), PromptTurn("user", "what next?")), budget.output_tokens)


async def found(call):
    return f"found {call.arguments.get('query')}"


async def failure(awaitable):
    with pytest.raises(ModelError) as raised:
        await awaitable
    return raised.value
