"""Questions that walk the edges: impact, paths, chains and surroundings."""

from itertools import islice, pairwise
from typing import Annotated, Any, Literal

import numpy as np

from kg.errors import InputError
from kg.graphs.core import relations as r
from kg.graphs.core.adjacency import Adjacency, Layer, best
from kg.graphs.core.graph import Direction, Graph
from kg.graphs.core.names import find_node
from kg.graphs.parameters import Between, Depth, Limit, NodeName
from kg.graphs.results import (
    NOT_SAID,
    GraphResult,
    counted,
    described,
    headline,
    named_edges,
    names,
    ref,
    refs,
    rounded,
)

Impact = Literal["dependents", "dependencies", "forward", "backward", "both"]

# A node with this many edges or more is fully at risk.
WELL_CONNECTED = 5
# What counts towards the risk of changing a node: edges in, edges out, and the nodes that the change reaches.
CHANGE_RISK_WEIGHTS = (0.5, 0.2, 0.3)
# What is enabled or fed by something depends on it too. No other edge states a dependence.
DEPENDENCE = r.DEPENDS_ON | r.RelationTypes.of("enabled_by fed_by", "enables feeds_into")
# A hub has at least this many neighbours, and more than the mean by this many standard deviations.
HUB_NEIGHBOURS, HUB_DEVIATIONS = 5, 2
SEEN_FROM_EACH = 5


def _reach(graph: Graph, direction: Impact) -> Adjacency:
    if direction not in ("dependents", "dependencies"):
        return graph.heading(direction)
    depending, supplying = graph.edge_kinds(DEPENDENCE.along), graph.edge_kinds(DEPENDENCE.against)
    if direction == "dependents":
        return graph.adjacency(along=supplying, against=depending)
    return graph.adjacency(along=depending, against=supplying)


def impact_analysis(
    graph: Graph,
    node: NodeName,
    direction: Annotated[Impact, "By what the edge types mean, or along or against every edge."] = "dependents",
    depth: Depth = 3,
    limit: Annotated[int, "How many to list at each depth.", Between(1, 10_000)] = 20,
) -> GraphResult:
    at = find_node(graph, node)
    layers: list[dict[str, Any]] = []
    for distance, layer in enumerate(islice(_reach(graph, direction).layers(at), depth), 1):
        risks = np.minimum(graph.degrees[layer.nodes], WELL_CONNECTED) / WELL_CONNECTED / distance
        nodes = [_reached(graph, layer, place, risk=rounded(risks[place])) for place in best(risks, limit)]
        layers.append({"depth": distance, "count": len(layer.nodes), "nodes": nodes})
    total = sum(layer["count"] for layer in layers)
    counts = (int((graph.targets == at).sum()), int((graph.sources == at).sum()), total)
    data = {
        "node": ref(graph, at),
        "direction": direction,
        "total": total,
        "change_risk": rounded(np.dot(counts, CHANGE_RISK_WEIGHTS)),
        "layers": layers,
    }
    name, nodes_found = graph.nodes[at].name, f"{counted(total, 'node')} within {counted(depth, 'step')}"
    summary = f"{name} rests on" if direction == "dependencies" else f"A change to {name} reaches"
    summary += f" {nodes_found}.{r.caveat(graph)}"
    if direction in ("dependents", "dependencies"):
        nearest = next(_reach(graph, direction).layers(at), None)
        absent = f"{name} depends on" if direction == "dependencies" else f"depends on {name}"
        direct = f"Directly: {names(graph, nearest.nodes.tolist())}. {summary}" if nearest else ""
        summary = direct or f"The graph does not say what {absent}."
    return GraphResult(summary, data, graph.nodes[at].id, said=("node", "direction", "total"))


def _reached(graph: Graph, layer: Layer, place: int, **extras: Any) -> dict[str, Any]:
    via = ref(graph, int(layer.parents[place]))
    return ref(graph, int(layer.nodes[place]), edge_type=graph.edge_type(int(layer.edges[place])), via=via, **extras)


def _fewest_edges(graph: Graph, start: int, end: int, direction: Direction) -> tuple[list[int], list[int]] | None:
    if start == end:
        return [start], []
    layers = []
    for layer in graph.heading(direction).layers(start):
        layers.append(layer)
        if end in layer.nodes:
            break
    else:
        return None
    nodes, edges = [end], []
    for layer in reversed(layers):
        place = np.searchsorted(layer.nodes, nodes[-1])
        nodes.append(int(layer.parents[place]))
        edges.append(int(layer.edges[place]))
    return nodes[::-1], edges[::-1]


def _least_weight(graph: Graph, start: int, end: int, direction: Direction) -> tuple[list[int], list[int]] | None:
    import rustworkx

    if (graph.weights < 0).any():
        raise InputError("a path by weight needs weights of zero or more, and this graph has negative ones")
    adjacency = graph.heading(direction)
    costs = rustworkx.PyDiGraph()
    costs.add_nodes_from(range(len(graph)))
    origins = np.repeat(np.arange(len(graph)), adjacency.degrees).tolist()
    costs.extend_from_weighted_edge_list(
        list(zip(origins, adjacency.nodes.tolist(), graph.weights[adjacency.edges].tolist(), strict=True))
    )
    paths = rustworkx.dijkstra_shortest_paths(costs, start, end, weight_fn=float)
    if start != end and end not in paths:
        return None
    nodes = [start] if start == end else list(paths[end])
    edges = []
    for here, there in pairwise(nodes):
        ends, options = adjacency.around(here)
        edges.append(int(min(options[ends == there], key=graph.weights.__getitem__)))
    return nodes, edges


def shortest_path(
    graph: Graph,
    source: NodeName,
    target: NodeName,
    direction: Annotated[Direction, "Along the edges, against them, or either way."] = "forward",
    weighted: Annotated[bool, "Take an edge's weight as its length."] = False,
) -> GraphResult:
    start, end = find_node(graph, source), find_node(graph, target)
    found = (_least_weight if weighted else _fewest_edges)(graph, start, end, direction)
    if found is None:
        summary = f"No path leads from {graph.nodes[start].name} to {graph.nodes[end].name}."
        data: dict[str, Any] = {"found": False, "length": None, "path": [], "edges": []}
        return GraphResult(summary, data, graph.nodes[start].id, said=("found",))
    nodes, edges = found
    summary = graph.nodes[start].name
    for there, edge in zip(nodes[1:], edges, strict=True):
        arrow = "—{}—" if graph.undirected[edge] else "—{}→" if graph.targets[edge] == there else "←{}—"
        summary += f" {arrow.format(graph.edge_type(edge))} {graph.nodes[there].name}"
    data = {
        "found": True,
        "length": rounded(graph.weights[edges].sum()) if weighted else len(edges),
        "path": [ref(graph, at) for at in nodes],
        "edges": [graph.outline(edge) for edge in edges],
    }
    return GraphResult(summary, data, graph.nodes[end].id, said=("found", "path", "edges"))


def trace_path(graph: Graph, source: NodeName, target: NodeName) -> GraphResult:
    directed = shortest_path(graph, source, target)
    return directed if directed.data["found"] else shortest_path(graph, source, target, "both")


RelationName = Annotated[str, "An edge type, such as depends_on or feeds_into."]
Reverse = Annotated[bool, "Follow the relation from its other end."]


def _relation(name: str, reverse: bool) -> r.RelationTypes:
    return r.named_relation(name).inverse if reverse else r.named_relation(name)


def _runs(graph: Graph, node: int, other: int, relation: r.RelationTypes) -> bool:
    """Whether an edge with a direction puts the node in that relation to the other."""
    for adjacency, types in ((graph.forward, relation.along), (graph.backward, relation.against)):
        ends, edges = adjacency.around(node)
        if other in ends[graph.edge_kinds(types)[graph.kinds[edges]] & ~graph.undirected[edges]]:
            return True
    return False


def trace_relationship(
    graph: Graph, node: NodeName, relation: RelationName, reverse: Reverse = False, depth: Depth = 20
) -> GraphResult:
    followed = _relation(relation, reverse)
    chain = {(at := find_node(graph, node)): None}
    ended = "depth"
    while len(chain) <= depth:
        onward = r.follow(graph, at, followed)
        fresh = [other for other in onward if other not in chain]
        if not fresh:
            ended = "circle" if onward else "end"
            break
        chain[at := fresh[0]] = None
    summary = graph.nodes[next(iter(chain))].name
    for here, there in pairwise(chain):
        arrow = "—" if not _runs(graph, here, there, followed) else "←" if reverse else "→"
        summary += f" {arrow} {graph.nodes[there].name}"
    data = {"relation": relation, "ended_by": ended, "chain": [ref(graph, link) for link in chain]}
    return GraphResult(summary, data, graph.nodes[at].id, said=("chain",))


def related(
    graph: Graph, node: NodeName, relation: RelationName, reverse: Reverse = False, limit: Limit = 20
) -> GraphResult:
    at = find_node(graph, node)
    found = r.follow(graph, at, _relation(relation, reverse))
    types = graph.edge_kinds(r.named_relation(relation).types)
    ends, edges = graph.heading("both").around(at)
    support = named_edges(graph, edges[np.isin(ends, found[:limit]) & types[graph.kinds[edges]]].tolist())
    data = {"node": ref(graph, at), "total": len(found), "results": refs(graph, found[:limit]), "edges": support}
    summary = headline(graph, found) + r.caveat(graph) if found else NOT_SAID
    return GraphResult(summary, data, graph.nodes[found[0] if found else at].id, said=("node", "total"))


def explore_smart(graph: Graph, node: NodeName, depth: Depth = 2, limit: Limit = 30) -> GraphResult:
    """Hubs are listed but not walked through, since everything lies just beyond them."""
    start = find_node(graph, node)
    degrees = graph.neighbours.degrees
    is_hub = degrees >= max(HUB_NEIGHBOURS, degrees.mean() + HUB_DEVIATIONS * degrees.std())
    distances = {start: 0}
    walk = [start]
    found: list[dict[str, Any]] = []
    for here in walk:
        if distances[here] == depth or len(found) >= limit:
            break
        ends, edges = graph.heading("both").around(here)
        leading = dict(zip(ends[::-1].tolist(), edges[::-1].tolist(), strict=True))
        fresh = sorted((there for there in leading if there not in distances), key=lambda at: (-degrees[at], at))
        for there in fresh[: min(limit - len(found), limit if here == start else SEEN_FROM_EACH)]:
            distances[there] = distances[here] + 1
            way = {"edge_type": graph.edge_type(leading[there]), "via": ref(graph, here)}
            found.append(ref(graph, there, depth=distances[there], **way, neighbours=int(degrees[there])))
            walk += [] if is_hub[there] else [there]
    shown = np.zeros(len(graph), dtype=bool)
    shown[list(distances)] = True
    data = {
        "node": described(graph, start),
        "nodes": found,
        "hubs": [ref(graph, at) for at in distances if is_hub[at]],
        "edges": [graph.outline(edge) for edge in np.flatnonzero(shown[graph.sources] & shown[graph.targets]).tolist()],
    }
    summary = f"{counted(len(found), 'node')} around {graph.nodes[start].name}."
    return GraphResult(summary, data, graph.nodes[start].id, said=("node", "edges"))
