"""The model's tools for graphs. All operations share one tool, since a tool for each would cost thousands of tokens."""

from typing import Any

from pydantic import Field

from bot.graphs.queries import run_words
from bot.graphs.recall import of_answer
from bot.settings import Section
from bot.tools import Bench, Tool
from bot.turn import Asking
from kg.graphs.asking import Answer, ask
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS, find_operation

RESULT_TOKENS = 900
WHICH_GRAPH = "One graph's name. By default, all."


class Ask(Section):
    question: str = Field(description="Short and in English, such as: what depends on X?")
    graph: str | None = Field(None, description=WHICH_GRAPH)


class Query(Section):
    operation: str
    arguments: list[str] = Field(default_factory=list, description="In order, then options such as depth=2.")
    graph: str | None = Field(None, description=WHICH_GRAPH)


async def ask_graph(bench: Bench, asked: Ask) -> str:
    index = await _open(bench, asked.graph)
    return _show(bench, index, await bench.asking.kith.graphs.run(ask, index, asked.question))


async def query_graph(bench: Bench, query: Query) -> str:
    operation, index = find_operation(query.operation), await _open(bench, query.graph)
    return _show(bench, index, await bench.asking.kith.graphs.run(run_words, index, operation, query.arguments))


async def _open(bench: Bench, name: str | None) -> GraphIndex:
    return await bench.asking.kith.graphs.choose(bench.asking.audience, name)


def _show(bench: Bench, index: GraphIndex, answer: Answer) -> str:
    return bench.show([of_answer(index.graph, answer)], RESULT_TOKENS)


async def _has_graphs(asking: Asking) -> bool:
    return bool(asking.settings.graphs)


def _signatures() -> str:
    required = {name: [p.name for p in operation.parameters if p.required] for name, operation in OPERATIONS.items()}
    return " ".join(f"{name}({','.join(names)})" if names else name for name, names in required.items())


GRAPH_TOOLS: tuple[Tool[Any], ...] = (
    Tool("ask_graph", "Ask this chat's knowledge graphs.", Ask, ask_graph, _has_graphs),
    Tool("query_graph", f"Run an operation on those graphs: {_signatures()}", Query, query_graph, _has_graphs),
)
