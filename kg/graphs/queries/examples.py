"""From a capability, or from one provider's example, to the examples that show the same."""

from collections import defaultdict
from typing import Annotated

from kg.errors import NotFoundError
from kg.graphs.core import relations as r
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import folded
from kg.graphs.core.names import AmbiguousNameError, find_node
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import Limit, NodeName
from kg.graphs.results import GraphResult, counted, described, names, refs, rounded

SHOWS = r.DEMONSTRATES | r.IMPLEMENTS
NOT_IMPOSSIBLE = "That does not mean that it cannot be done."


def examples_of(
    index: GraphIndex,
    node: NodeName,
    provider: Annotated[str, "Only this provider's examples."] = "",
    limit: Limit = 5,
    whether: Annotated[bool, "Tell first whether the provider has the capability, or else its nearest."] = False,
) -> GraphResult:
    if whether and provider:
        return _provider_has(index, provider, node, limit)
    return _examples(index.graph, node, provider, limit)


def _examples(graph: Graph, node: str, provider: str, limit: int) -> GraphResult:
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
    if not found:
        summary = f"The graph has no {f'{label} example'.strip()} of {about}. {NOT_IMPOSSIBLE}"
    data = {"shows": refs(graph, topics), "count": len(found), "examples": examples}
    return GraphResult(summary, data, examples[0]["id"] if examples else "", said=("shows", "count"))


def _provider_has(index: GraphIndex, provider: str, node: str, limit: int) -> GraphResult:
    from kg.graphs.english import words_of
    from kg.graphs.queries.vocabulary import Vocabulary

    graph = index.graph
    _, label = _provider(graph, provider)
    done = index.derived(Vocabulary).abilities(words) if (words := words_of(node)) else []
    shown = _examples(graph, graph.nodes[done[0]].id if done else node, provider, limit)
    topics = [graph.positions[topic["id"]] for topic in shown.data["shows"]]
    if not all(graph.of_type(*r.CAPABILITIES, *r.PATTERNS)[topics]) or not topics:
        raise NotFoundError(f"{graph.name} has no capability called {node[:100]!r}")
    providers, about = graph.of_type("provider"), names(graph, topics)

    def holders(capabilities: list[int]) -> dict[str, int]:
        return {graph.nodes[at].name: at for at in r.follow(graph, capabilities, r.ENABLES.inverse) if providers[at]}

    if label in holders(topics) or shown.data["count"]:
        summary = f"{label} has {about}, with {counted(shown.data['count'], 'example')}."
        data = {"answer": "yes", "results": refs(graph, topics), **shown.data}
        return GraphResult(
            summary, data, shown.focus or graph.nodes[topics[0]].id, said=("answer", "results", *shown.said)
        )
    nearest = [at for at in r.follow(graph, topics, r.ALTERNATIVE_TO) if label in holders([at])]
    summary = f"The graph does not say whether {label} has {about}: it holds no example. {NOT_IMPOSSIBLE}"
    summary += f" The nearest that {label} has is {names(graph, nearest)}." * bool(nearest)
    data = {"answer": "unknown", **shown.data, "nearest": refs(graph, nearest), "shown_by": list(holders(topics))}
    return GraphResult(summary, data, graph.nodes[(nearest or topics)[0]].id, said=("answer", *shown.said))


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
