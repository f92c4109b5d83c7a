"""The providers' graphs as one, with edges that lead from each provider to the others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from kg.errors import InputError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import as_number

BRIDGES = ("equivalent_capability", "cheaper_alternative", "provider_comparison")


def providers_in(graph: Graph) -> list[str]:
    """Empty for a graph that is no capability graph."""
    roots = (node for node in graph.nodes if node.type == node.properties.get("phase") == "provider")
    return [str(node.properties["provider"]) for node in roots if "provider" in node.properties]


def unite(graphs: Sequence[Graph]) -> Graph:
    """The order of the graphs makes no difference."""
    nodes: dict[str, Node] = {}
    edges: dict[tuple[str, str, str], Edge] = {}
    for provider, graph in sorted(_by_provider(graphs).items()):
        for node in graph.nodes:
            known = nodes.get(node.id, node)
            sources = [*known.properties.get("source_provider", ()), provider]
            nodes[node.id] = replace(known, properties={**known.properties, "source_provider": sources})
        for edge in graph.edges(dangling=False):
            before = edges.get(key := (edge.source, edge.type, edge.target), edge)
            sources = [*before.properties.get("source_provider", ()), provider]
            edges[key] = replace(before, properties={**before.properties, "source_provider": sources})
    return Graph.of("capabilities", nodes.values(), [*edges.values(), *_bridges(nodes, list(edges.values()))])


def _by_provider(graphs: Sequence[Graph]) -> dict[str, Graph]:
    found: dict[str, Graph] = {}
    for graph in graphs:
        if len(providers := providers_in(graph)) != 1:
            raise InputError(f"{graph.name} is not one provider's graph; `kith kg capabilities build` makes those")
        if found.setdefault(providers[0], graph) is not graph:
            raise InputError(f"{graph.name} and {found[providers[0]].name} are both of {providers[0]}; leave one out")
    if len(found) < 2:
        raise InputError("uniting takes the graphs of two providers or more; `kith kg capabilities build` makes them")
    return found


def _bridges(nodes: dict[str, Node], edges: Sequence[Edge]) -> Iterator[Edge]:
    able, costs = defaultdict[str, set[str]](set), dict[str, float]()
    for edge in edges:
        if edge.type == "has_capability":
            able[edge.source].add(nodes[edge.target].name)
        elif edge.type == "has_pricing":
            rates = [as_number(nodes[edge.target].properties.get(side)) for side in ("input", "output")]
            if None not in rates:
                costs[edge.source] = sum(filter(None, rates))

    for a, b in combinations([node for node in nodes.values() if node.type == "model"], 2):
        providers = {"provider_a": a.properties.get("provider"), "provider_b": b.properties.get("provider")}
        if providers["provider_a"] == providers["provider_b"]:
            continue
        if shared := sorted(able[a.id] & able[b.id]):
            likeness = round(len(shared) / len(able[a.id] | able[b.id]), 3)
            yield Edge(a.id, b.id, "equivalent_capability", {"shared_capabilities": shared, **providers}, likeness)
        if a.id in costs and b.id in costs and costs[a.id] != costs[b.id]:
            cheap, dear = sorted((a.id, b.id), key=costs.__getitem__)
            yield Edge(cheap, dear, "cheaper_alternative", {"cost_ratio": round(costs[cheap] / costs[dear], 4)})

    for a, b in combinations([node for node in nodes.values() if node.type == "provider"], 2):
        properties = {
            "providers": [a.name, b.name],
            "shared_capabilities": sorted(able[a.id] & able[b.id]),
            "shown_only_by": {a.name: sorted(able[a.id] - able[b.id]), b.name: sorted(able[b.id] - able[a.id])},
        }
        yield Edge(a.id, b.id, "provider_comparison", properties)
