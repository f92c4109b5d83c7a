"""Making one graph of two. Where they have the same node, the first graph's stays and takes the other's edges."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from kg.errors import InputError
from kg.graphs.core.adjacency import Scores
from kg.graphs.core.graph import Graph, absorbed
from kg.graphs.core.model import Edge, Node, type_key
from kg.graphs.core.vectors import SAME_THING, own_vectors, shared_width
from kg.graphs.index import embedded_text
from kg.graphs.results import GraphResult, counted, rounded

if TYPE_CHECKING:
    from kg.search.embedders import Embedder

Strategy = Literal["union", "intersection"]
Statement = tuple[str, str, str, bool]
"""An edge's ends and type, and whether it has a direction."""
Statements = dict[Statement, list[Edge]]

# How sure it is that two nodes are one: the same name, the same but for case, and one name within the other.
EXACT, CASELESS, CONTAINED = 1.0, 0.9, 0.7
SHORTEST_CONTAINED = 5
CROSS_REFERENCE = "cross_reference"
ROWS_AT_ONCE = 256
DUPLICATES_SHOWN = 50


@dataclass(frozen=True)
class Duplicate:
    """Two nodes that may be the same thing."""

    first: int
    second: int
    confidence: float


def find_duplicates(first: Sequence[Node], second: Sequence[Node]) -> list[Duplicate]:
    """Each node is in one pair at most: the surest, and among equals the one with the same id, then the same type."""
    found: list[Duplicate] = []
    ours, theirs = dict(enumerate(first)), dict(enumerate(second))

    def pair(one: int, other: int, confidence: float) -> None:
        found.append(Duplicate(one, other, confidence))
        del ours[one], theirs[other]

    tiers: tuple[tuple[float, Callable[[Node], object]], ...] = (
        (EXACT, lambda node: (node.name, node.id)),
        (EXACT, lambda node: (node.name, type_key(node.type))),
        (EXACT, lambda node: node.name),
        (CASELESS, lambda node: node.name.strip().casefold()),
    )
    for confidence, key in tiers:
        waiting = defaultdict(list)
        for at in reversed(ours):
            waiting[key(ours[at])].append(at)
        for at, node in list(theirs.items()):
            if same := waiting.get(key(node)):
                pair(same.pop(), at, confidence)
    contained = [*_contained(ours, theirs), *((gap, one, other) for gap, other, one in _contained(theirs, ours))]
    for _, one, other in sorted(contained):
        if one in ours and other in theirs:
            pair(one, other, CONTAINED)
    return found


def _contained(inner: dict[int, Node], outer: dict[int, Node]) -> Iterator[tuple[int, int, int]]:
    """Names of `inner` within names of `outer`, each with the difference in length."""
    names = {node.name.casefold(): at for at, node in inner.items() if len(node.name) >= SHORTEST_CONTAINED}
    lengths = defaultdict(set)
    for name in names:
        lengths[name[:SHORTEST_CONTAINED]].add(len(name))
    for at, node in outer.items():
        name = node.name.casefold()
        for start in range(len(name)):
            for length in lengths.get(name[start : start + SHORTEST_CONTAINED], ()):
                if (part := name[start : start + length]) in names:
                    yield len(name) - len(part), names[part], at


def merge(
    first: Graph,
    second: Graph,
    *,
    namespaces: tuple[str, str],
    strategy: Strategy = "union",
    threshold: float = CASELESS,
    cross_references: bool = True,
    embedder: "Callable[[], Embedder | None]" = lambda: None,
) -> tuple[Graph, GraphResult]:
    if len(set(namespaces)) != 2 or not all(space and ":" not in space for space in namespaces):
        raise InputError("the two namespaces must differ, and neither may be empty or hold a colon")
    duplicates = find_duplicates(first.nodes, second.nodes)
    same = {pair.second: pair.first for pair in duplicates if pair.confidence >= threshold}
    ours, theirs = (
        [_placed(node, space) for node in g.nodes] for g, space in zip((first, second), namespaces, strict=True)
    )
    listed = [
        {"kept": ours[pair.first].id, "duplicate": theirs[pair.second].id, "confidence": pair.confidence}
        | {"merged": pair.second in same}
        for pair in duplicates
    ]
    for other, one in same.items():
        kept = absorbed(ours[one], theirs[other])
        ours[one] = replace(kept, properties={**kept.properties, "merged_from": theirs[other].id})
    redirected = {theirs[other].id: ours[one].id for other, one in same.items()}
    theirs = [node for at, node in enumerate(theirs) if at not in same]
    own, others = (_edges(g, space, redirected) for g, space in zip((first, second), namespaces, strict=True))
    own, others = _sharpened(own, others), _sharpened(others, own)
    if strategy == "intersection":
        ours, theirs = [ours[one] for one in sorted(same.values())], []
        edges = [edge for key, stated in own.items() if key in others for edge in stated]
    else:
        edges = [
            edge
            for stated in (own | {key: new for key, new in others.items() if key not in own}).values()
            for edge in stated
        ]
    vectors = _vectors(ours, theirs, embedder) if cross_references and ours and theirs else None
    crossing = [e for e in _crossing(ours, theirs, *vectors) if _key(e, e.type) not in others] if vectors else []
    merged = Graph.of("merged", ours + theirs, edges + crossing, directed=first.directed or second.directed)
    data = {
        "strategy": strategy,
        "nodes": len(merged),
        "edges": merged.edge_count,
        "merged_nodes": len(same),
        "possible_duplicates": len(duplicates) - len(same),
        "cross_references": len(crossing) if vectors else None,
        "duplicates": listed,
        "inexact_duplicates": [pair for pair in listed if pair["confidence"] != EXACT][:DUPLICATES_SHOWN],
    }
    sizes = f"{counted(len(merged), 'node')} and {counted(merged.edge_count, 'edge')}"
    return merged, GraphResult(f"The {strategy} has {sizes}.", data, said=("strategy", "nodes", "edges", "duplicates"))


def _placed(node: Node, space: str) -> Node:
    return replace(
        node, id=f"{space}:{node.id}", properties={**node.properties, "source_kg": space, "original_id": node.id}
    )


def _key(edge: Edge, kind: str) -> Statement:
    source, target = (edge.source, edge.target) if edge.directed else sorted((edge.source, edge.target))
    return source, target, kind, edge.directed


def _sharpened(edges: Statements, others: Statements) -> Statements:
    """An edge without direction gives way to one of the other graph that says the same, and has one."""
    found: Statements = {}
    for key, stated in edges.items():
        source, target, kind, directed = key
        ways = () if directed else ((source, target, kind, True), (target, source, kind, True))
        for way, same in ({way: others[way] for way in ways if way in others} or {key: stated}).items():
            found[way] = edges.get(way, same)
    return found


def _edges(graph: Graph, space: str, redirected: dict[str, str]) -> Statements:
    """Its edges under their new ids, by what they state."""
    found: Statements = {}
    kinds: dict[str, str] = {}
    for edge in graph.edges():
        source, target = (redirected.get(end, end) for end in (f"{space}:{edge.source}", f"{space}:{edge.target}"))
        moved = Edge(
            source, target, edge.type, {**edge.properties, "source_kg": space}, edge.weight, directed=edge.directed
        )
        kind = kinds.get(edge.type) or kinds.setdefault(edge.type, type_key(edge.type))
        found.setdefault(_key(moved, kind), []).append(moved)
    return found


def _vectors(
    ours: Sequence[Node], theirs: Sequence[Node], embedder: "Callable[[], Embedder | None]"
) -> tuple[Scores, Scores] | None:
    if width := shared_width(ours, theirs):
        return own_vectors(ours, width), own_vectors(theirs, width)
    if model := embedder():
        return model.embed(list(map(embedded_text, ours))), model.embed(list(map(embedded_text, theirs)))
    return None


def _crossing(ours: Sequence[Node], theirs: Sequence[Node], own: Scores, others: Scores) -> Iterator[Edge]:
    """Says of each node of the second graph that it implements those of the first that it is close to."""
    for start in range(0, len(theirs), ROWS_AT_ONCE):
        cosines = others[start : start + ROWS_AT_ONCE] @ own.T
        for row, column in np.argwhere(cosines >= SAME_THING).tolist():
            weight = rounded(cosines[row, column])
            yield Edge(theirs[start + row].id, ours[column].id, "implements", {"source_kg": CROSS_REFERENCE}, weight)
