"""From a capability, or from one provider's example, to the examples that show the same."""

from collections import defaultdict
from typing import Annotated

from kg.errors import NotFoundError
from kg.graphs.core import relations as r
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import folded
from kg.graphs.core.names import AmbiguousNameError, find_node
from kg.graphs.parameters import Limit, NodeName
from kg.graphs.results import GraphResult, counted, described, refs, rounded

SHOWS = r.DEMONSTRATES | r.IMPLEMENTS


def examples_of(
    graph: Graph,
    node: NodeName,
    provider: Annotated[str, "Only this provider's examples."] = "",
    limit: Limit = 5,
) -> GraphResult:
    owner, label = _provider(graph, provider) if provider else ("", "")
    named, is_example = _meant(graph, node), graph.of_type(*r.EXAMPLES)
    topics = r.follow(graph, named, SHOWS) if is_example[named[0]] else named
    scores = _evidence(graph, topics)
    found = [
        at
        for at in scores
        if is_example[at] and at not in named and owner in ("", folded(str(graph.nodes[at].properties.get("provider"))))
    ]
    # Of two with the same evidence, the one with the shorter title is the more about it.
    found.sort(key=lambda at: (-scores[at], len(graph.nodes[at].name), graph.nodes[at].id))
    found = _each_once(graph, found)
    examples = []
    for at in found[:limit]:
        told = {
            key: value for key in ("provider", "path") if isinstance(value := graph.nodes[at].properties.get(key), str)
        }
        examples.append(described(graph, at, **told, score=rounded(scores[at])))
    about = ", ".join(dict.fromkeys(graph.nodes[at].name for at in topics)) or graph.nodes[named[0]].name
    summary = f"{counted(len(found), f'{label} example'.strip())} of {about}."
    data = {"shows": refs(graph, topics), "count": len(found), "examples": examples}
    return GraphResult(summary, data, examples[0]["id"] if examples else "", said=("shows", "count"))


def _each_once(graph: Graph, nodes: list[int]) -> list[int]:
    """A folder may hold the providers' graphs beside their union."""
    first: dict[tuple[str, str], int] = {}
    for at in nodes:
        first.setdefault((graph.nodes[at].id.removeprefix(f"{graph.origins[at]}:"), graph.nodes[at].name), at)
    return list(first.values())


def _meant(graph: Graph, name: str) -> list[int]:
    """Examples are often named after their capability, and graphs that lie side by side each have a copy of it."""
    try:
        return [find_node(graph, name)]
    except AmbiguousNameError as error:
        is_topic = graph.of_type(*r.CAPABILITIES, *r.PATTERNS)
        topics = [at for at in error.candidates if is_topic[at]]
        if len({graph.nodes[at].name for at in topics}) != 1:
            raise
        return topics


def _provider(graph: Graph, name: str) -> tuple[str, str]:
    """What its examples have as their property `provider`, and its name."""
    providers = [node for node in graph.nodes if node.type == "provider"]
    for node in providers:
        key = folded(str(node.properties.get("provider", node.name)))
        if folded(name) in (key, *map(folded, (node.name, *node.aliases))):
            return key, node.name
    known = ", ".join(dict.fromkeys(node.name for node in providers)) or "none"
    raise NotFoundError(f"{graph.name} has no provider called {name[:100]!r}; it has: {known}")


def _evidence(graph: Graph, topics: list[int]) -> dict[int, float]:
    """For each node that shows any of the topics, the sum of those edges' weights."""
    scores = defaultdict[int, float](float)
    for adjacency, types in ((graph.backward, SHOWS.along), (graph.forward, SHOWS.against)):
        wanted = graph.edge_kinds(types)
        for topic in topics:
            for at, edge in zip(*(column.tolist() for column in adjacency.around(topic)), strict=True):
                if wanted[graph.kinds[edge]]:
                    scores[at] += float(graph.weights[edge])
    return scores
