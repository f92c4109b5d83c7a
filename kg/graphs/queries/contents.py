"""What a graph holds: its counts, its nodes and edges, and what is recorded about one node."""

from collections import Counter
from itertools import islice
from typing import Annotated, Any

import numpy as np

from kg.graphs.core import relations as r
from kg.graphs.core.adjacency import best, distinct
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import UNPARSED, Edge, folded, type_key
from kg.graphs.core.names import find_node
from kg.graphs.parameters import Limit, NodeName, Offset
from kg.graphs.results import GraphResult, counted, described, ref, refs, rounded

PROVENANCE_KEYS = (
    *("phase", "source", "discovery_method", "source_kg", "original_id", "merged_from", "source_file"),
    *("source_location", "source_id", "source_name", "url", "path", "author", "created_by", "created_at", "version"),
)
ORCHESTRATION_KEYS = ("trade_offs", "tradeoffs", "best_for", "complementary", "use_when", "not_when", "complexity")
NOTES_SHOWN = 20
NO_DIRECTION = {"directed": False}


def _sizes(graph: Graph) -> str:
    return f"{graph.name}: {counted(len(graph), 'node')} and {counted(graph.edge_count, 'edge')}"


def edge_keys(graph: Graph) -> Any:
    """A number for each edge, which is the same for edges with the same ends and type."""
    first, second = graph.sources.astype(np.int64), graph.targets.astype(np.int64)
    turned = graph.undirected & (second < first)
    first, second = np.where(turned, second, first), np.where(turned, first, second)
    return (first * len(graph) + second) * max(len(graph.edge_types), 1) + graph.kinds


def stats(graph: Graph) -> GraphResult:
    faults = {
        "dangling_edges": len(graph.dangling),
        "repeated_edges": len(graph.sources) - len(distinct(edge_keys(graph))),
        "repeated_nodes": len(graph.repeated_nodes),
        "broken_properties": sum(UNPARSED in node.properties for node in graph.nodes)
        + sum(1 for _ in graph.edges(broken=True)),
    }
    data = {
        "name": graph.name,
        "nodes": len(graph),
        "edges": graph.edge_count,
        "format": graph.format,
        "directed": graph.directed,
        "node_type_count": len({node.type for node in graph.nodes}),
        "edge_type_count": len(graph.edge_types),
        **faults,
        "graphs": [
            {"name": member.name, "nodes": len(member), "edges": member.edge_count, "format": member.format}
            for member in graph.members
        ],
        "notes": graph.notes[:NOTES_SHOWN]
        + [f"and {len(graph.notes) - NOTES_SHOWN} more"] * (len(graph.notes) > NOTES_SHOWN),
    }
    absent = (name for name, count in faults.items() if not count)
    return GraphResult(f"{_sizes(graph)}.", data, said=("name", "nodes", "edges", *absent))


def status(graph: Graph, limit: Limit = 10) -> GraphResult:
    edge_types = Counter(
        dict(zip(graph.edge_types, np.bincount(graph.kinds, minlength=len(graph.edge_types)).tolist(), strict=True))
    )
    connected = int(np.count_nonzero(graph.degrees))
    hubs = [ref(graph, at, edges=int(graph.degrees[at])) for at in best(graph.degrees, limit)]
    data = {
        "nodes": len(graph),
        "edges": graph.edge_count,
        "connected_share": rounded(connected / max(len(graph), 1)),
        "node_types": dict(Counter(node.type for node in graph.nodes).most_common(limit)),
        "edge_types": dict(edge_types.most_common(limit)),
        "hubs": hubs,
    }
    return GraphResult(f"{_sizes(graph)}.", data, hubs[0]["id"] if hubs else "", said=("nodes", "edges"))


def nodes(
    graph: Graph,
    type: Annotated[str, "Only nodes of this type."] = "",
    containing: Annotated[str, "Only nodes with this text in their id, name or description."] = "",
    limit: Limit = 50,
    offset: Offset = 0,
) -> GraphResult:
    found = np.flatnonzero(graph.of_type(type)).tolist() if type else list(range(len(graph)))
    if key := folded(containing):
        found = [at for at in found if key in folded("\0".join(((n := graph.nodes[at]).id, n.name, n.description)))]
    page = refs(graph, found[offset : offset + limit])
    summary = f"{len(page):,} of {counted(len(found), 'node')}."
    return GraphResult(summary, {"total": len(found), "nodes": page}, page[0]["id"] if page else "", said=("total",))


def edge_json(edge: Edge) -> dict[str, Any]:
    fields = {"source": edge.source, "type": edge.type, "target": edge.target, "weight": edge.weight}
    return fields | {"id": edge.id, "properties": dict(edge.properties)} | ({} if edge.directed else NO_DIRECTION)


def edges(
    graph: Graph,
    node: Annotated[str, "Only this node's edges."] = "",
    type: Annotated[str, "Only edges of this type."] = "",
    limit: Limit = 50,
    offset: Offset = 0,
) -> GraphResult:
    found = graph.edges(touching=find_node(graph, node) if node else None)
    if type:
        key = type_key(type)
        spellings = {kind for kind in (*graph.edge_types, *(e.type for e in graph.dangling)) if type_key(kind) == key}
        found = (edge for edge in found if edge.type in spellings)
    page = list(map(edge_json, islice(found, offset, offset + limit + 1)))
    more = len(page) > limit
    summary = counted(len(page) - more, "edge") + (", and there are more." if more else ".")
    return GraphResult(summary, {"edges": page[:limit], "more": more}, said=("more",))


def node(graph: Graph, node: NodeName, limit: Limit = 25) -> GraphResult:
    at = find_node(graph, node)
    found = graph.nodes[at]
    sides = {}
    for side, adjacency in (("outgoing", graph.forward), ("incoming", graph.backward)):
        ends, over = adjacency.around(at)
        # An entity has an edge to a chunk for each mention in it.
        ties = dict.fromkeys(zip(*(c.tolist() for c in (ends, graph.kinds[over], graph.undirected[over])), strict=True))
        sides[side] = [
            ref(graph, end, edge_type=graph.edge_types[kind]) | (NO_DIRECTION if undirected else {})
            for end, kind, undirected in islice((tie for tie in ties if side == "outgoing" or not tie[2]), limit)
        ]
    data = {
        "node": described(graph, at),
        "properties": dict(found.properties),
        "degree": int(graph.degrees[at]),
        "outgoing": sides["outgoing"],
        "incoming": sides["incoming"],
    }
    return GraphResult(f"{found.name} ({found.type}), id {found.id}.", data, found.id)


def _recorded(graph: Graph, at: int, keys: tuple[str, ...]) -> dict[str, Any]:
    properties = graph.nodes[at].properties.items()
    return {type_key(key): value for key, value in properties if type_key(key) in keys and value not in ("", [], None)}


def provenance(graph: Graph, node: NodeName) -> GraphResult:
    at = find_node(graph, node)
    found, recorded = graph.nodes[at], _recorded(graph, at, PROVENANCE_KEYS)
    summary = f"{found.name} is from the graph {graph.origins[at]}" + (
        "." if recorded else ", which does not say where it came from."
    )
    return GraphResult(summary, {"node": ref(graph, at), "provenance": recorded}, found.id)


def orchestration(graph: Graph, node: NodeName) -> GraphResult:
    at = find_node(graph, node)
    found, recorded = graph.nodes[at], _recorded(graph, at, ORCHESTRATION_KEYS)
    partners = refs(graph, r.follow(graph, at, r.COMPLEMENTS))
    summary = (
        f"When to use {found.name}." if recorded or partners else f"The graph does not say when to use {found.name}."
    )
    return GraphResult(summary, {"node": ref(graph, at), "orchestration": recorded, "works_with": partners}, found.id)
