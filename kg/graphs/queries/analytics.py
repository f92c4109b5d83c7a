"""Measures of the whole graph."""

from typing import Annotated, Any, Literal

import numpy as np

from kg.graphs.core import centrality as measures
from kg.graphs.core.adjacency import Indices, Scores, best
from kg.graphs.core.graph import Graph
from kg.graphs.parameters import Between, Limit
from kg.graphs.results import GraphResult, counted, ref, rounded

# Beyond this many links, greedy merging takes minutes where Louvain takes seconds.
GREEDY_LINKS = 5_000
TRIANGLE_ROWS = 512
# Being needed, lying between others, and needing others; each as a share of the highest in the graph.
CRITICALITY_WEIGHTS = (0.5, 0.3, 0.2)

Samples = Annotated[int, "Sources to sample for betweenness; 0 is all in a small graph, else 50.", Between(0, 10**9)]


def matrix(size: int, origins: Indices, ends: Indices) -> Any:
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(ends), np.int32), (origins, ends)), shape=(size, size))


def summary(graph: Graph) -> GraphResult:
    from scipy.sparse.csgraph import connected_components

    size = len(graph)
    origins, ends = graph.links()
    # Without direction every link is listed from both ends, but for a loop.
    arcs = len(ends) if graph.directed else len(ends) + int((origins == ends).sum())
    count, labels = connected_components(matrix(size, origins, ends), directed=False) if size else (0, ends)
    data = {
        "nodes": size,
        "edges": graph.edge_count,
        "density": rounded(arcs / (size * (size - 1)) if size > 1 else 0),
        "components": int(count),
        "largest_component": int(np.bincount(labels).max(initial=0)),
        "average_degree": rounded(arcs * (1 + graph.directed) / max(size, 1)),
        "clustering": rounded(_clustering(graph).mean() if size else 0),
        "isolates": int((graph.degrees == 0).sum()),
    }
    sizes = f"{counted(size, 'node')} and {counted(graph.edge_count, 'edge')}"
    return GraphResult(f"{graph.name}: {sizes}.", data, said=("nodes", "edges"))


def _clustering(graph: Graph) -> Scores:
    size, near = len(graph), graph.neighbours
    origins, degrees = np.repeat(np.arange(size), near.degrees), near.degrees
    # With each link pointing to its busier end, a triangle is met once and hubs have short lists.
    rank = np.argsort(np.argsort(degrees, kind="stable"))
    upward = rank[origins] < rank[near.nodes]
    up = matrix(size, origins[upward], near.nodes[upward])
    down, triangles = up.T.tocsr(), np.zeros(size)
    for start in range(0, size, TRIANGLE_ROWS):
        rows = slice(start, start + TRIANGLE_ROWS)
        lowest_to_highest = (up[rows] @ up).multiply(up[rows])
        middle_to_highest = (down[rows] @ up).multiply(up[rows])
        triangles[rows] += lowest_to_highest.sum(axis=1) + middle_to_highest.sum(axis=1)
        triangles += lowest_to_highest.sum(axis=0)
    clustering: Scores = 2 * triangles / np.maximum(degrees * (degrees - 1), 1)
    return clustering


def centrality(
    graph: Graph,
    metric: Annotated[Literal["pagerank", "degree", "betweenness"], "The measure."] = "pagerank",
    limit: Limit = 20,
    weighted: Annotated[bool, "For PageRank: follow edges in proportion to their weight."] = False,
    samples: Samples = 0,
) -> GraphResult:
    data: dict[str, Any] = {"metric": metric}
    if metric == "betweenness":
        sources = measures.betweenness_sources(graph, samples)
        scores = measures.betweenness(graph, sources)
        data["sampled_sources"] = len(sources) if len(sources) < len(graph) else None
    else:
        scores = measures.pagerank(graph, weighted) if metric == "pagerank" else measures.degree_centrality(graph)
    results = [ref(graph, at, score=rounded(scores[at])) for at in best(scores, limit, scores >= 0)]
    summary = f"The top {len(results):,} of {counted(len(graph), 'node')} by {metric}."
    return GraphResult(summary, data | {"results": results}, results[0]["id"] if results else "", said=("metric",))


def critical_components(graph: Graph, limit: Limit = 10, samples: Samples = 0) -> GraphResult:
    incoming, outgoing = measures.degrees(graph)
    between = measures.betweenness(graph, measures.betweenness_sources(graph, samples))
    scores = np.dot(CRITICALITY_WEIGHTS, [part / (part.max(initial=0) or 1) for part in (incoming, between, outgoing)])
    results: list[dict[str, Any]] = [
        ref(graph, at, score=rounded(scores[at]), in_degree=int(incoming[at]), out_degree=int(outgoing[at]))
        | {"betweenness": rounded(between[at])}
        for at in best(scores, limit)
    ]
    summary = f"The {counted(len(results), 'node')} that the rest of the graph relies on most."
    return GraphResult(summary, {"results": results}, results[0]["id"] if results else "")


def communities(
    graph: Graph,
    method: Annotated[Literal["auto", "greedy", "louvain"], "auto is greedy in a small graph."] = "auto",
    limit: Limit = 10,
    members: Annotated[int, "How many of each to list, the best connected first.", Between(1, 10**9)] = 5,
) -> GraphResult:
    import networkx as nx

    origins, ends = graph.links(either_way=True)
    once = origins < ends
    if method == "auto":
        method = "greedy" if once.sum() <= GREEDY_LINKS else "louvain"
    links = nx.empty_graph(len(graph))
    links.add_edges_from(zip(origins[once].tolist(), ends[once].tolist(), strict=True))
    if method == "greedy":
        groups = nx.community.greedy_modularity_communities(links)
    else:
        groups = nx.community.louvain_communities(links, seed=0)
    ordered = [sorted(group, key=lambda at: (-graph.degrees[at], at)) for group in groups]
    ordered.sort(key=lambda group: (-len(group), min(group)))
    data = {
        "count": len(ordered),
        "method": method,
        "modularity": rounded(nx.community.modularity(links, groups) if once.any() else 0),
        "communities": [
            {"size": len(group), "members": [ref(graph, at) for at in group[:members]]} for group in ordered[:limit]
        ],
    }
    summary = f"{counted(len(ordered), 'community', 'communities')} in {graph.name}."
    return GraphResult(summary, data, graph.nodes[ordered[0][0]].id if ordered else "", said=("count",))
