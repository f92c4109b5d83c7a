"""What is like what: similar nodes, alternatives, two nodes side by side, and patterns in code."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any, Literal

import numpy as np

from kg.errors import InputError
from kg.graphs.core import relations as r
from kg.graphs.core.adjacency import Scores, best
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Node, folded
from kg.graphs.core.names import find_node
from kg.graphs.core.vectors import SAME_THING, own_vectors, shared_width
from kg.graphs.dimensions import scores_of
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import Between, Limit, NodeName
from kg.graphs.results import GraphResult, counted, described, names, ref, rounded

# Shared neighbours, the same type, shared words in the name.
STRUCTURE_WEIGHTS = (0.7, 0.2, 0.1)
# Shared words in the name, the description and the keywords.
WORD_WEIGHTS = (0.3, 0.5, 0.3)
# Two nodes that agree on one or two dimensions are alike by chance.
FEWEST_SHARED_DIMENSIONS = 3
KEYWORD_BONUS = 0.1
OPPORTUNITY = 0.5
WORD = re.compile(r"[^\W_]+")


def _words(text: str) -> set[str]:
    return set(WORD.findall(text.casefold()))


def _overlap(own: set[str], other: set[str]) -> float:
    return len(own & other) / len(own | other) if own else 0.0


def _shared_neighbours(graph: Graph, at: int) -> Scores:
    """The Jaccard index of this node's neighbours and each other node's."""
    near = graph.neighbours
    own, _ = near.around(at)
    shared = np.bincount(near.nodes[near.slots(own)], minlength=len(graph))
    return np.asarray(shared / np.maximum(near.degrees + len(own) - shared, 1))


def _by_structure(index: GraphIndex, at: int) -> Scores:
    graph, node = index.graph, index.graph.nodes[at]
    neighbours, own = _shared_neighbours(graph, at), _words(node.name)
    names = np.array([_overlap(own, _words(other.name)) for other in graph.nodes])
    scores: Scores = np.dot(STRUCTURE_WEIGHTS, [neighbours, graph.of_type(node.type), names])
    # A type in common is no likeness by itself.
    return scores * ((neighbours > 0) | (names > 0))


def _by_meaning(index: GraphIndex, at: int) -> Scores:
    nodes = index.graph.nodes
    vectors = own_vectors(nodes, len(nodes[at].vector)) if nodes[at].vector else index.vectors
    if vectors is None:
        raise InputError(f"{nodes[at].name!r} has no vector and no embedding model is loaded; compare by structure")
    cosines: Scores = vectors @ vectors[at]
    return cosines


def _by_dimensions(index: GraphIndex, at: int) -> Scores:
    """One less the root mean square of the differences, on the dimensions that both are scored on."""
    nodes = index.graph.nodes
    if not (own := scores_of(nodes[at])):
        raise InputError(f"{nodes[at].name!r} is unscored; score it first, or compare by structure")
    scores = np.zeros(len(nodes))
    for other, theirs in enumerate(map(scores_of, nodes)):
        gaps = [own[name] - theirs[name] for name in own.keys() & theirs.keys()]
        if len(gaps) >= min(FEWEST_SHARED_DIMENSIONS, len(own)):
            scores[other] = 1 - np.sqrt(np.mean(np.square(gaps)))
    return scores


def _by_words(index: GraphIndex, at: int) -> Scores:
    def fields(node: Node) -> list[set[str]]:
        return [_words(text) for text in (node.name, node.description, " ".join(node.listed("keywords", "tags")))]

    own = fields(index.graph.nodes[at])
    overlaps = np.array([list(map(_overlap, own, fields(node))) for node in index.graph.nodes])
    return np.asarray(np.minimum(overlaps @ WORD_WEIGHTS, 1))


# Each measure, and the score below which it finds no likeness.
MEASURES: dict[str, tuple[Callable[[GraphIndex, int], Scores], float]] = {
    "structure": (_by_structure, 0.0),
    "meaning": (_by_meaning, SAME_THING),
    "dimensions": (_by_dimensions, 0.0),
    "words": (_by_words, 0.3),
}


def similar_to(
    index: GraphIndex,
    node: NodeName,
    by: Annotated[Literal["structure", "meaning", "dimensions", "words"], "What is compared."] = "structure",
    threshold: Annotated[float, "The least score; 0 leaves it to the measure.", Between(0, 1)] = 0.0,
    limit: Limit = 10,
) -> GraphResult:
    graph = index.graph
    at = find_node(graph, node)
    measure, least = MEASURES[by]
    scores = measure(index, at)
    scores[at] = 0
    found = best(scores, limit, (scores > 0) & (scores >= (threshold or least)))
    data = {"node": ref(graph, at), "by": by, "results": [described(graph, o, score=rounded(scores[o])) for o in found]}
    summary = f"{counted(len(found), 'node')} like {graph.nodes[at].name}, by {by}."
    return GraphResult(summary, data, graph.nodes[found[0] if found else at].id, said=("node", "by"))


def alternatives(
    index: GraphIndex, node: NodeName, goal: Annotated[str, "Prefer what serves this goal."] = "", limit: Limit = 5
) -> GraphResult:
    graph = index.graph
    at = find_node(graph, node)
    shared = _shared_neighbours(graph, at) * graph.of_type(graph.nodes[at].type)
    stated = np.zeros(len(graph), dtype=bool)
    stated[r.follow(graph, at, r.ALTERNATIVE_TO)] = True
    # What it feeds or needs works beside it, and is no substitute.
    shared[r.follow(graph, at, r.FEEDS_INTO | r.FEEDS_INTO.inverse | r.DEPENDS_ON | r.DEPENDS_ON.inverse)] = 0
    scores = shared + stated
    if goal:
        relevance = index.match(goal).relevance.copy()
        relevance[r.follow(graph, best(relevance, 1), r.ENABLES.inverse)] = 1
        scores += relevance * (scores > 0)
    scores[at] = 0
    found = best(scores, limit)
    listed = [described(graph, other, score=rounded(scores[other]), stated=bool(stated[other])) for other in found]
    sure = [int(other) for other in best(scores * stated, limit)]
    summary = f"{names(graph, sure)}." if sure else f"The graph names no alternative to {graph.nodes[at].name}."
    if guessed := sum(not stated[other] for other in found):
        summary += f" Listed only for having neighbours in common with it: {guessed:,}."
    return GraphResult(
        summary, {"node": ref(graph, at), "alternatives": listed}, graph.nodes[found[0] if found else at].id
    )


def _ties(graph: Graph, at: int) -> dict[tuple[str, str, int], None]:
    sides = {"out": graph.forward, "in": graph.backward} if graph.directed else {"both": graph.forward}
    return {
        (side, graph.edge_type(edge), int(other)): None
        for side, adjacency in sides.items()
        for other, edge in zip(*adjacency.around(at), strict=True)
    }


def compare_nodes(graph: Graph, first: NodeName, second: NodeName, limit: Limit = 20) -> GraphResult:
    pair = find_node(graph, first), find_node(graph, second)
    ours, theirs = (_ties(graph, at) for at in pair)
    one, other = (graph.nodes[at] for at in pair)
    scores = scores_of(one), scores_of(other)

    def listed(ties: list[tuple[str, str, int]]) -> list[dict[str, Any]]:
        # A type with hundreds of edges would leave no room for the others.
        sizes = Counter(kind for _, kind, _ in ties)
        ties = sorted(ties, key=lambda tie: sizes[tie[1]]) if len(ties) > limit else ties
        return [ref(graph, at, edge_type=kind, direction=side) for side, kind, at in ties[:limit]]

    shared = [tie for tie in ours if tie in theirs]
    data = {
        "first": described(graph, pair[0]),
        "second": described(graph, pair[1]),
        "shared": listed(shared),
        "only_first": listed([tie for tie in ours if tie not in theirs]),
        "only_second": listed([tie for tie in theirs if tie not in ours]),
        "dimensions": [
            {"name": name, "first": scores[0].get(name), "second": scores[1].get(name)}
            for name in scores[0] | scores[1]
        ],
    }
    summary = f"{one.name} and {other.name} share {len(shared):,} of {counted(len(ours | theirs), 'edge')}."
    return GraphResult(summary, data, one.id)


def map_patterns(
    index: GraphIndex,
    pattern: Annotated[str, "One pattern; by default, every node of such a type."] = "",
    limit: Limit = 20,
) -> GraphResult:
    graph = index.graph
    is_pattern = graph.of_type(*r.PATTERNS)
    patterns = [find_node(graph, pattern)] if pattern else np.flatnonzero(is_pattern).tolist()
    is_code = graph.of_type(*r.CODE)
    code = np.flatnonzero(is_code if is_code.any() else ~is_pattern)
    width = shared_width([graph.nodes[at] for at in patterns], [graph.nodes[at] for at in code])
    vectors = own_vectors(graph.nodes, width) if width else index.vectors if patterns else None
    texts = [
        f" {' '.join(WORD.findall(folded(f'{graph.nodes[at].name} {graph.nodes[at].description}')))} " for at in code
    ]
    found: list[tuple[float, int, int]] = []
    for at in patterns:
        node = graph.nodes[at]
        # With no vectors of either kind, the share of the pattern's words that the code has stands in for the cosine.
        likeness = index.match(node.name).coverage if vectors is None else vectors @ vectors[at]
        keywords = [f" {folded(word)} " for word in node.listed("keywords", "tags") or [node.name]]
        scores = likeness[code] + KEYWORD_BONUS * np.array([any(k in text for k in keywords) for text in texts])
        found += [(scores[o], at, int(code[o])) for o in np.flatnonzero((scores >= OPPORTUNITY) & (code != at))]
    found.sort(key=lambda entry: -entry[0])
    mapped = [entry for entry in found if entry[0] >= SAME_THING]
    near, matched = found[len(mapped) :], {at for _, at, _ in mapped}
    data = {
        "by": "vectors" if width else "words" if vectors is None else "embeddings",
        "implementations": [ref(graph, o, pattern=ref(graph, at), score=rounded(s)) for s, at, o in mapped[:limit]],
        "opportunities": [ref(graph, o, pattern=ref(graph, at), score=rounded(s)) for s, at, o in near[:limit]],
        "unmatched": [ref(graph, at) for at in patterns if at not in matched][:limit],
    }
    counts = f"{counted(len(mapped), 'implementation')} and {counted(len(near), 'opportunity', 'opportunities')}"
    return GraphResult(
        f"{counts} for {counted(len(patterns), 'pattern')}.", data, graph.nodes[found[0][2]].id if found else ""
    )
