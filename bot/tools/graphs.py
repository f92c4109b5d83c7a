"""The model's tools for graphs. All operations share one tool, since a tool for each would cost thousands of tokens."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import Field

from bot.config.fields import Section
from bot.graphs.queries import run_words
from bot.tools.tool import Bench, Tool
from bot.turn.context import Asking
from bot.turn.nodes import memory_sources, of_answer
from kg.errors import NotFoundError
from kg.graphs.core.model import MEMORY
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS, find_operation
from kg.graphs.questions import Answer, ask

RESULT_TOKENS = 900
WHICH_GRAPH = "One graph's name, or `memory` for what people said. By default, all but that."


class Ask(Section):
    question: str = Field(description="Short and in English, such as: what depends on X?")
    graph: str | None = Field(None, description=WHICH_GRAPH)


class Query(Section):
    operation: str
    arguments: list[str] = Field(default_factory=list, description="In order, then options such as depth=2.")
    graph: str | None = Field(None, description=WHICH_GRAPH)


async def ask_graph(bench: Bench, asked: Ask) -> str:
    return await _show(bench, asked.graph, asked.question, lambda index: ask(index, asked.question))


async def query_graph(bench: Bench, query: Query) -> str:
    operation, words = find_operation(query.operation), query.arguments
    return await _show(bench, query.graph, " ".join(words), lambda index: run_words(index, operation, words))


async def _show(bench: Bench, name: str | None, about: str, query: Callable[[GraphIndex], Answer]) -> str:
    graphs = bench.asking.kith.graphs
    index = await graphs.choose(bench.asking.audience, name, about)
    try:
        item = await graphs.run(lambda: of_answer(index.graph, query(index)))
    except NotFoundError:
        # Its own text suggests names from the graph, which would reach the model unquoted and with no source.
        raise NotFoundError("the graph has nothing of that name; find the name with the operation search") from None
    if index.graph.name == MEMORY:
        item = replace(item, also_from=await graphs.run(memory_sources, index.graph, item.text))
    return bench.show([item], RESULT_TOKENS)


async def _has_graphs(asking: Asking) -> bool:
    return bool(asking.settings.graphs)


def _signatures() -> str:
    required = {name: [p.name for p in operation.parameters if p.required] for name, operation in OPERATIONS.items()}
    return " ".join(f"{name}({','.join(names)})" if names else name for name, names in required.items())


GRAPH_TOOLS: tuple[Tool[Any], ...] = (
    Tool("ask_graph", "Ask this chat's knowledge graphs.", Ask, ask_graph, _has_graphs),
    Tool("query_graph", f"Run an operation on those graphs: {_signatures()}", Query, query_graph, _has_graphs),
)
