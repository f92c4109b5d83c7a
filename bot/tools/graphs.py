"""The model's tools for graphs. All operations share one tool, since a tool for each would cost thousands of tokens."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from pydantic import Field

from bot.config.fields import Section
from bot.graphs.attached import AttachedGraphs
from bot.graphs.queries import run_words
from bot.turn.nodes import memory_sources, of_answer
from bot.turn.toolbox import Tool, ToolContext, typed_tool
from kg.errors import NotFoundError
from kg.graphs.core.model import MEMORY
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS, find_operation
from kg.graphs.queries.selection import GRAMMAR
from kg.graphs.questions import BY_SYNONYM, GraphAnswer, ask

RESULT_TOKENS = 900
SCHEMA_SHOWN, NEAREST_SHOWN = 12, 5
WHICH_GRAPH = "One graph's name, or `memory` for what people said. By default, all but that."


class GraphQuestion(Section):
    """Ask this chat's knowledge graphs."""

    question: str = Field(description="Short and in English, such as: what depends on X?")
    graph: str | None = Field(None, description=WHICH_GRAPH)


class GraphQuery(Section):
    """An operation with its arguments."""

    operation: str
    arguments: list[str] = Field(default_factory=list, description="In order, then options such as depth=2.")
    graph: str | None = Field(None, description=WHICH_GRAPH)


def graph_tools(graphs: AttachedGraphs) -> list[Tool]:
    operations = f"Run an operation on those graphs: {_signatures()}"
    return [typed_tool(ask_graph, GraphQuestion, graphs), typed_tool(query_graph, GraphQuery, graphs, operations)]


async def ask_graph(graphs: AttachedGraphs, context: ToolContext, asked: GraphQuestion) -> str:
    return await _show(graphs, context, asked.graph, asked.question, lambda index: _asked(index, asked.question))


def _asked(index: GraphIndex, question: str) -> GraphAnswer:
    """What was not understood comes back with the graph's schema, so that the model can choose an operation."""
    answer = ask(index, question)
    if answer.result.data.get("answer") != "unknown" or answer.reading.confidence >= BY_SYNONYM:
        return answer
    schema = OPERATIONS["schema"].run(index, {"limit": SCHEMA_SHOWN}).data
    nearest = answer.result.data.get("results", [])[:NEAREST_SHOWN]
    data = {"answer": "unknown", "expressions_for_select": GRAMMAR, **schema, "nearest": nearest}
    return replace(answer, result=replace(answer.result, data=data))


async def query_graph(graphs: AttachedGraphs, context: ToolContext, query: GraphQuery) -> str:
    operation, words = find_operation(query.operation), query.arguments
    return await _show(graphs, context, query.graph, " ".join(words), lambda index: run_words(index, operation, words))


async def _show(
    graphs: AttachedGraphs,
    context: ToolContext,
    name: str | None,
    about: str,
    query: Callable[[GraphIndex], GraphAnswer],
) -> str:
    index = await graphs.choose(context.turn.audience, name, about)
    try:
        item = await graphs.run(lambda: of_answer(index.graph, query(index)))
    except NotFoundError:
        # Its own text suggests names from the graph, which would reach the model unquoted and with no source.
        raise NotFoundError("the graph has nothing of that name; find the name with the operation search") from None
    if index.graph.name == MEMORY:
        item = replace(item, also_from=await graphs.run(memory_sources, index.graph, item.text))
    return context.show([item], RESULT_TOKENS)


@cache
def _signatures() -> str:
    required = {name: [p.name for p in operation.parameters if p.required] for name, operation in OPERATIONS.items()}
    return " ".join(f"{name}({','.join(names)})" if names else name for name, names in required.items())
