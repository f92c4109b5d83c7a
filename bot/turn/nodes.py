"""Graphs in a turn: the nodes and answers that are recalled."""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.graphs.attached import AttachedGraphs
from bot.turn.citations import NAME_LENGTH, Evidence
from bot.turn.context import TurnContext
from kg.errors import KithError
from kg.text import one_line
from kg.types.messages import Source

if TYPE_CHECKING:
    from kg.graphs.core.graph import Graph
    from kg.graphs.index import GraphIndex
    from kg.graphs.questions import GraphAnswer

log = logging.getLogger(__name__)

# A result may cut a long name short.
NAME_START = 30


async def find_nodes(graphs: AttachedGraphs, count: int, turn: TurnContext) -> list[Evidence]:
    """A graph that fails is left out, since the question may not even be about it."""
    if not (count and turn.question.text.strip() and (index := await graphs.together(turn.audience))):
        return []
    try:
        return await graphs.run(_recall, index, turn.question.text, count)
    except KithError as error:
        log.warning("The graphs are left out of an answer: %s", error)
        return []


def _recall(index: "GraphIndex", question: str, count: int) -> list[Evidence]:
    """The relevant nodes. Before them the graph's own answer, if the whole question was understood."""
    from bot.graphs.matches import matches
    from kg.graphs.questions import BY_SYNONYM, LONGEST_FORM, ask

    items = []
    for match in matches(index, question, count):
        if match.relevant:
            label = f"{one_line(match.name, NAME_LENGTH)}, {match.graph}"
            items.append(
                Evidence(
                    Source("node", label=label), f"A node of the graph {match.graph}", match.text, label, match.link
                )
            )
    if len(question) <= LONGEST_FORM:
        answer = ask(index, question)
        # A count or a list by type names no node, and so it may have found none.
        bears = items or answer.reading.operation == "select"
        if (
            bears
            and answer.reading.confidence >= BY_SYNONYM
            and answer.result.focus
            and answer.reading.operation != "node"
        ):
            items.insert(0, of_answer(index.graph, answer))
    return items


def of_answer(graph: "Graph", answer: "GraphAnswer") -> Evidence:
    """It is cited by its operation and graph, and leads to the address of its first node, if that has one."""
    operation, focus = answer.reading.operation, graph.positions.get(answer.result.focus)
    name = graph.name if focus is None else graph.origins[focus]
    link = None if focus is None else graph.nodes[focus].properties.get("url")
    label, text = f"{operation.replace('_', ' ')}, {name}", replace(answer.result, next_steps=()).to_text()
    heading = f"The result of {operation} on the graph {name}"
    return Evidence(Source("node", label=label), heading, text, label, link if isinstance(link, str) else None)


def memory_sources(view: "Graph", text: str) -> tuple[Source, ...]:
    """The messages and documents behind each node that the text names, and behind the edges among those.

    It goes by the text and not by the result's fields, so that no operation can show a node unnoticed.
    """
    shown = {node.id: node for node in view.nodes if node.id in text or one_line(node.name)[:NAME_START] in text}
    edges = [edge for edge in view.edges() if edge.source in shown and edge.target in shown]
    traces = [node.properties for node in shown.values()] + [edge.properties for edge in edges]
    sources = [
        Source("message", number) for trace in traces for key in ("messages", "read") for number in trace.get(key, ())
    ]
    sources += [Source("document", number) for trace in traces for number in trace["documents"]]
    return tuple(dict.fromkeys(sources))
