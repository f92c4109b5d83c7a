"""Two graphs side by side. Nodes are matched by name, since ids seldom agree between graphs."""

from collections import Counter
from typing import Any

from kg.graphs.core.graph import Graph
from kg.graphs.core.model import folded
from kg.graphs.results import GraphResult, counted, ref, rounded

TYPES_SHOWN = 10


def _by_name(graph: Graph) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for at, node in enumerate(graph.nodes):
        found.setdefault(folded(node.name), []).append(at)
    return found


def _statements(graph: Graph) -> dict[tuple[str, str, str], int]:
    names = [folded(node.name) for node in graph.nodes]
    found = {}
    for at, (source, target, kind) in enumerate(
        zip(*(c.tolist() for c in (graph.sources, graph.targets, graph.kinds)), strict=True)
    ):
        first, second = names[source], names[target]
        if graph.undirected[at] and second < first:
            first, second = second, first
        found[first, graph.edge_keys[kind], second] = at
    return found


def _only_in(graph: Graph, other: Graph) -> list[dict[str, Any]]:
    """An edge without direction is the same as one that runs either way."""
    theirs, found = _statements(other), []
    for (first, kind, second), at in _statements(graph).items():
        turned = theirs.get((second, kind, first))
        if (first, kind, second) not in theirs and (
            turned is None or not (graph.undirected[at] or other.undirected[turned])
        ):
            found.append(_named_edge(graph, at))
    return found


def compare(first: Graph, second: Graph) -> GraphResult:
    ours, theirs = _by_name(first).keys(), _by_name(second).keys()
    shared = len(ours & theirs)
    data = {
        "shared_nodes": shared,
        "only_first": len(ours) - shared,
        "only_second": len(theirs) - shared,
        "jaccard_similarity": rounded(shared / len(ours | theirs) if ours or theirs else 1),
        "first": _shape(first),
        "second": _shape(second),
    }
    return GraphResult(
        f"{first.name} and {second.name} share {shared:,} of {counted(len(ours | theirs), 'name')}.", data
    )


def _shape(graph: Graph) -> dict[str, Any]:
    types = Counter(node.type for node in graph.nodes).most_common(TYPES_SHOWN)
    return {"name": graph.name, "nodes": len(graph), "edges": graph.edge_count, "node_types": dict(types)}


def diff(old: Graph, new: Graph, limit: int = 50) -> GraphResult:
    before, after = _by_name(old), _by_name(new)
    changed = []
    for name in (name for name in after if name in before):
        for was, now in zip(before[name], after[name], strict=False):
            if fields := _differences(old, was, new, now):
                changed.append(ref(new, now, fields=fields))
    found = {
        "added_nodes": [ref(new, at) for name, nodes in after.items() for at in nodes[len(before.get(name, ())) :]],
        "removed_nodes": [ref(old, at) for name, nodes in before.items() for at in nodes[len(after.get(name, ())) :]],
        "changed_nodes": changed,
        "added_edges": _only_in(new, old),
        "removed_edges": _only_in(old, new),
    }
    counts = {key: len(items) for key, items in found.items()}
    changes = ", ".join(counted(count, key.replace("_", " ")[:-1]) for key, count in counts.items() if count)
    data = {"counts": counts, **{key: items[:limit] for key, items in found.items()}}
    return GraphResult(f"From {old.name} to {new.name}: {changes or 'no difference'}.", data, said=("counts",))


def _differences(old: Graph, was: int, new: Graph, now: int) -> list[str]:
    first, second = (
        {**node.properties, "name": node.name, "type": node.type} for node in (old.nodes[was], new.nodes[now])
    )
    return [key for key in first | second if first.get(key) != second.get(key)]


def _named_edge(graph: Graph, at: int) -> dict[str, Any]:
    source, target = graph.nodes[graph.sources[at]], graph.nodes[graph.targets[at]]
    return graph.outline(at) | {"source": source.name, "target": target.name}
