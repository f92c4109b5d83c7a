"""What a graph says in words: a node's observations, and the facts of a memory."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from kg.graphs.core.graph import Graph
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import Limit
from kg.graphs.results import NOT_SAID, GraphResult, ref
from kg.text import one_line

# Types of node whose name is a whole sentence.
SENTENCES = ("fact", "decision", "claim", "statement")
QUOTED, QUOTE_LENGTH = 3, 200


def statements(
    index: GraphIndex,
    question: Annotated[str, "A question whose every word a statement must have."],
    limit: Limit = 10,
) -> GraphResult:
    from kg.graphs import english as en

    graph, words = index.graph, en.words_of(en.plainly(question))
    telling = [en.ASKED_AS.get(word, word) for word in words if word not in en.GRAMMATICAL]
    wanted, to_confirm = list(map(en.stem, telling)), bool(words) and words[0] in en.AUXILIARIES
    is_sentence, found = graph.of_type(*SENTENCES), []
    # One word alone is a topic and no question, and a statement cannot show that something is not so.
    askable = len(wanted) > 1 and en.NEGATIONS.isdisjoint(words)
    for at in np.flatnonzero(index.match(" ".join(telling)).coverage > 0).tolist() if askable else ():
        for subject, line in _lines(graph, at, bool(is_sentence[at])):
            name, said = (
                [en.stem(w) for w in en.words_of(text) if w not in en.GRAMMATICAL] for text in (subject, line)
            )
            rest = [word for word in wanted if word not in name]
            # Further into an observation, the words may be about anything. So it must begin with them.
            fits = (
                bool(rest) and said[: len(rest)] == rest if subject else f" {' '.join(rest)} " in f" {' '.join(said)} "
            )
            if fits and (
                not to_confirm or (name + said == wanted and en.NEGATIONS.isdisjoint(en.words_of(en.plainly(line))))
            ):
                found.append((at, one_line(f"{subject}: {line}" if subject else line, QUOTE_LENGTH)))
    if not found:
        return GraphResult(NOT_SAID, {"answer": "unknown", "total": 0, "results": []}, said=("answer", "total"))
    summary = "Yes: " * to_confirm + "; ".join(f"“{text}”" for _, text in found[:QUOTED])
    data = {"total": len(found), "results": [ref(graph, at, says=text) for at, text in found[:limit]]}
    return GraphResult(
        summary, data | ({"answer": "yes"} if to_confirm else {}), graph.nodes[found[0][0]].id, said=("total", "answer")
    )


def _lines(graph: Graph, at: int, is_sentence: bool) -> Iterator[tuple[str, str]]:
    """Each with whom it is about, unless it says so itself."""
    node = graph.nodes[at]
    # A graph extracted from text may have half a sentence as an edge's type.
    for other, edge in zip(*(column.tolist() for column in graph.forward.around(at)), strict=True):
        if graph.edge_type(edge).count(" ") > 2 and not graph.undirected[edge]:
            yield node.name, f"{graph.edge_type(edge)} → {graph.nodes[other].name}"
    if is_sentence and node.properties.get("current") is not False:
        yield "", node.name
    if isinstance(observations := node.properties.get("observations"), list):
        yield from ((node.name, str(line)) for line in observations if ": " not in str(line))
