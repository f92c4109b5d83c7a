"""Graphs in a turn: the nodes and answers that are recalled."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from bot.recalled import NAME_LENGTH, Recalled
from bot.turn import Asking
from kg.errors import KithError
from kg.memory.records import Source
from kg.text import one_line

if TYPE_CHECKING:
    from kg.graphs.asking import Answer
    from kg.graphs.graph import Graph
    from kg.graphs.index import GraphIndex

log = logging.getLogger(__name__)


async def find_nodes(asking: Asking) -> list[Recalled]:
    """A graph that fails is left out, since the question may not even be about it."""
    graphs, count = asking.kith.graphs, asking.kith.config.recall.nodes
    if not (count and asking.question.text.strip() and (index := await graphs.together(asking.audience))):
        return []
    try:
        return await graphs.run(_recall, index, asking.question.text, count)
    except KithError as error:
        log.warning("The graphs are left out of an answer: %s", error)
        return []


def _recall(index: "GraphIndex", question: str, count: int) -> list[Recalled]:
    """The relevant nodes. Before them the graph's own answer, if the question has a form that it knows."""
    from bot.graphs.nodes import matches
    from kg.graphs.asking import BY_FORM, LONGEST_FORM, ask

    items = []
    for match in matches(index, question, count):
        if match.relevant:
            label = f"{one_line(match.name, NAME_LENGTH)}, {match.graph}"
            items.append(
                Recalled(
                    Source("node", label=label), f"A node of the graph {match.graph}", match.text, label, match.link
                )
            )
    if items and len(question) <= LONGEST_FORM:
        answer = ask(index, question)
        if answer.reading.confidence == BY_FORM and answer.result.focus and answer.reading.operation != "node":
            items.insert(0, of_answer(index.graph, answer))
    return items


def of_answer(graph: "Graph", answer: "Answer") -> Recalled:
    origins = dict.fromkeys(graph.origins[graph.positions[node]] for node in nodes_shown(graph, answer))
    name, operation = ", ".join(origins) or graph.name, answer.reading.operation
    label = f"{operation.replace('_', ' ')}, {name}"
    text = replace(answer.result, next_steps=()).to_text()
    return Recalled(Source("node", label=label), f"The result of {operation} on the graph {name}", text, label)


def nodes_shown(graph: "Graph", answer: "Answer") -> list[str]:
    """The ids of the nodes that a result names."""
    named = (answer.result.focus, *_texts(answer.result.data))
    return [text for text in dict.fromkeys(named) if text in graph.positions]


def _texts(data: Any) -> Iterator[str]:
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list | tuple):
            pending.extend(reversed(value.values() if isinstance(value, dict) else value))
