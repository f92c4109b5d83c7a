"""The part of a graph that is worth drawing: a node's neighbours, the matches of a search, or the busiest nodes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from kg.errors import NotFoundError
from kg.graphs.core.adjacency import best
from kg.graphs.core.model import Edge, Node
from kg.graphs.core.names import find_node
from kg.graphs.index import GraphIndex
from kg.graphs.queries.search import search
from kg.memory_graph import Filter, MemoryGraph
from kg.text import one_line

MATCHES = 8
# A dense graph has far more, and they would only blacken the picture.
EDGES_A_NODE = 8
DESCRIPTION_LENGTH = 1_000


async def of_memory(view: MemoryGraph, wanted: Filter, query: str, node: str, limit: int) -> dict[str, Any]:
    matches = []
    if node:
        if (near := await view.around(node, wanted, limit)) is None:
            raise NotFoundError("There is no such node. It may have been forgotten.")
        parts = [near]
    elif query.strip():
        matches = await view.search(query, wanted, min(limit, MATCHES))
        parts = [part for one in matches if (part := await view.around_match(one, wanted, limit // len(matches)))]
    else:
        parts = [await view.whole(wanted, limit)]
    found = {one.id: one for one in matches}
    nodes = list((found | {one.id: one for part in parts for one in part.nodes} | found).values())
    kept = {one.id for one in nodes[:limit]}
    edges = {(e.source, e.type, e.target): e for part in parts for e in part.edges() if {e.source, e.target} <= kept}
    return {
        "nodes": [_node_json(one, one.properties) for one in nodes[:limit]],
        "edges": [_edge_json(edge) for edge in edges.values()],
        "matches": list(found),
        "directed": True,
        "truncated": len(nodes) > limit or any(part.notes for part in parts),
    }


def of_attached(index: GraphIndex, types: Collection[str], query: str, node: str, limit: int) -> dict[str, Any]:
    """It blocks."""
    graph = index.graph
    allowed = graph.of_type(*types) if types else np.ones(len(graph), dtype=bool)
    matches = []
    if node:
        seeds = [find_node(graph, node)]
    elif query.strip():
        found = (graph.positions[hit["id"]] for hit in search(index, query, limit).data["results"])
        seeds = matches = [at for at in found if allowed[at]][:MATCHES]
    else:
        # Nodes of one type are seldom joined to each other, and so cannot be reached from the busiest few.
        seeds = best(graph.degrees + 1, limit if types or len(graph) <= limit else MATCHES, allowed)
    rings = []
    for seed in seeds:
        near = graph.neighbours.around(seed)[0]
        near = near[allowed[near]]
        rings.append(near[np.argsort(-graph.degrees[near], kind="stable")[: limit + 1]].tolist())
    chosen = list(dict.fromkeys([*seeds, *_in_turns(rings)]))
    shown = np.zeros(len(graph), dtype=bool)
    shown[chosen[:limit]] = True
    edges = np.flatnonzero(shown[graph.sources] & shown[graph.targets])
    # Those of the nodes that were asked for come first, so that no neighbour is left hanging.
    aside = ~(np.isin(graph.sources[edges], seeds) | np.isin(graph.targets[edges], seeds))
    edges = edges[np.argsort(aside, kind="stable")[: limit * EDGES_A_NODE]]
    return {
        "nodes": [_node_json(graph.nodes[at], {"degree": int(graph.degrees[at])}) for at in chosen[:limit]],
        "edges": [graph.outline(edge) for edge in edges.tolist()],
        "matches": [graph.nodes[at].id for at in matches[:limit]],
        "directed": graph.directed,
        "truncated": len(chosen) > limit if node or query.strip() else min(len(chosen), limit) < allowed.sum().item(),
    }


def _in_turns(rings: Sequence[Sequence[int]]) -> Iterable[int]:
    return (at for turn in zip_longest(*rings) for at in turn if at is not None)


def _node_json(node: Node, properties: Mapping[str, Any]) -> dict[str, Any]:
    description = one_line(node.description, DESCRIPTION_LENGTH)
    return {"id": node.id, "name": node.name, "type": node.type, "description": description, "properties": properties}


def _edge_json(edge: Edge) -> dict[str, Any]:
    return {"source": edge.source, "target": edge.target, "type": edge.type}
