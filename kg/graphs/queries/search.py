"""Search: α·vector + β·BM25 + γ·graph + δ·intent, with weights that follow what the query is after."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from kg.graphs.core import relations as r
from kg.graphs.core.adjacency import Scores, best
from kg.graphs.core.graph import Graph
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import Limit
from kg.graphs.results import GraphResult, counted, described, rounded

SIGNALS = ("vector", "keyword", "graph", "intent")
SEEDS = 5
# What a match passes to its neighbours, along and against an edge: of a type that the intent favours, and of another.
FAVOURED_BOOST, PLAIN_BOOST = (1.0, 0.7), (0.5, 0.3)


@dataclass(frozen=True)
class Profile:
    """How a search of a graph weighs and filters."""

    weights: tuple[float, float, float, float]
    node_types: tuple[str, ...] = ()
    edge_types: frozenset[str] = frozenset()


# Keywords lead where people paste exact names, vectors where they describe, and the graph where they ask for links.
PROFILES = {
    "find_tool": Profile((0.30, 0.40, 0.15, 0.15), r.CAPABILITIES, r.ENABLES.types),
    "check_capability": Profile(
        (0.30, 0.35, 0.20, 0.15), r.CAPABILITIES + r.LIMITATIONS, (r.ENABLES | r.LIMITED_BY).types
    ),
    "compose_workflow": Profile((0.30, 0.30, 0.25, 0.15), r.GOALS + r.RECIPES, (r.ENABLES | r.FEEDS_INTO).types),
    "compare": Profile((0.30, 0.45, 0.20, 0.05), r.CAPABILITIES, r.ALTERNATIVE_TO.types),
    "debug": Profile(
        (0.20, 0.45, 0.20, 0.15),
        (*r.LIMITATIONS, *r.WORKAROUNDS, "bug", "error"),
        (r.LIMITED_BY | r.WORKED_AROUND_BY).types,
    ),
    "optimize": Profile((0.35, 0.35, 0.15, 0.15), (*r.RECIPES, "pricing"), r.ALTERNATIVE_TO.types),
    "learn": Profile(
        (0.40, 0.35, 0.15, 0.10), (*r.EXAMPLES, "concept", "document"), (r.DEMONSTRATES | r.DEPENDS_ON).types
    ),
    "explore": Profile((0.40, 0.30, 0.25, 0.05), r.GOALS, (r.HAS_COMPONENT | r.IS_TYPE_OF).types),
    "trace": Profile((0.20, 0.45, 0.30, 0.05), ("component",), (r.DEPENDS_ON | r.FEEDS_INTO).types),
    "recommend": Profile((0.35, 0.30, 0.20, 0.15), r.CAPABILITIES + r.RECIPES, (r.ENABLES | r.ALTERNATIVE_TO).types),
    "create": Profile((0.35, 0.35, 0.15, 0.15), r.GOALS + r.RECIPES + r.EXAMPLES, (r.ENABLES | r.DEMONSTRATES).types),
    "configure": Profile(
        (0.20, 0.50, 0.15, 0.15), ("parameter", "setting", "config"), frozenset(("has_parameter", "configures"))
    ),
    "security": Profile((0.30, 0.45, 0.15, 0.10), (*r.LIMITATIONS, "permission", "risk"), r.LIMITED_BY.types),
    "general": Profile((0.40, 0.45, 0.15, 0.00)),
}


def intent_of(index: GraphIndex, text: str) -> tuple[str, float]:
    from kg.language import match_intent

    intent, confidence = match_intent(text, index.languages)
    return (intent, confidence) if intent in PROFILES else ("general", 0.3)


def search(
    index: GraphIndex,
    query: Annotated[str, "Words, a name or a question."],
    limit: Limit = 10,
    type: Annotated[str, "Only nodes of this type."] = "",
    explain: Annotated[bool, "Show each signal's share of the score."] = False,
) -> GraphResult:
    graph, match = index.graph, index.match(query)
    intent, _ = intent_of(index, query)
    profile = PROFILES[intent]
    weights = np.array(profile.weights) * (match.vector is not None, 1, 1, 1)
    weights /= weights.sum()
    relevance = match.relevance
    linked = _graph_signal(graph, relevance, profile)
    found = (relevance > 0) | (linked > 0)
    if type:
        found &= graph.of_type(type)
    vector = np.zeros(len(graph)) if match.vector is None else match.vector
    # A node's type counts only as far as the node has to do with the query.
    favoured = graph.of_type(*profile.node_types) * np.maximum(relevance, linked)
    shares = np.array([vector, match.keyword, linked, favoured]) * weights[:, None]
    scores = shares.sum(axis=0)
    results = []
    for at in best(scores, limit, found):
        explained = {"signals": _by_signal(shares[:, at])} if explain else {}
        results.append(described(graph, at, score=rounded(scores[at]), **explained))
    return GraphResult(
        f"{counted(len(results), 'match', 'matches')} for “{query}”.",
        {"intent": intent, "weights": _by_signal(weights), "results": results},
        results[0]["id"] if results else "",
        said=() if explain else ("intent", "weights"),
    )


def _by_signal(values: Scores) -> dict[str, float]:
    return dict(zip(SIGNALS, map(rounded, values), strict=True))


def _graph_signal(graph: Graph, relevance: Scores, profile: Profile) -> Scores:
    """What the best matches pass to their neighbours. The largest gift counts, so that hubs do not gather them all."""
    signal = np.zeros(len(graph))
    favoured = graph.edge_kinds(profile.edge_types)
    for seed in best(relevance, SEEDS):
        for adjacency, high, low in zip((graph.forward, graph.backward), FAVOURED_BOOST, PLAIN_BOOST, strict=True):
            nodes, edges = adjacency.around(seed)
            np.maximum.at(signal, nodes, relevance[seed] * np.where(favoured[graph.kinds[edges]], high, low))
    return signal
