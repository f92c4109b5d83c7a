"""Degree, PageRank and betweenness, on arrays. Several edges between two nodes count as one, as in a simple graph."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from kg.errors import InputError
from kg.graphs.core.adjacency import Indices, Scores
from kg.graphs.core.graph import Graph

DAMPING = 0.85
# The error shrinks by the damping factor at each round at worst, so these rounds always reach the tolerance.
ROUNDS, TOLERANCE = 200, 1e-9
SAMPLES = 50
# Exact betweenness takes nodes × edges steps. Up to this many it is done within a second or so.
EXACT_STEPS = 50_000_000
SOURCES_AT_ONCE = 64


def degrees(graph: Graph) -> tuple[Indices, Indices]:
    """How many nodes lead to each, and how many it leads to."""
    origins, ends = graph.links()
    return np.bincount(ends, minlength=len(graph)), np.bincount(origins, minlength=len(graph))


def degree_centrality(graph: Graph) -> Scores:
    if len(graph) <= 1:
        return np.ones(len(graph))
    origins, ends = graph.links()
    # Without direction each link is listed both ways, but for a loop, which counts twice all the same.
    counted = ends if graph.directed else ends[origins == ends]
    return (np.bincount(origins, minlength=len(graph)) + np.bincount(counted, minlength=len(graph))) / (len(graph) - 1)


def pagerank(graph: Graph, weighted: bool = False) -> Scores:
    size = len(graph)
    if not size:
        return np.zeros(0)
    origins, ends, weights = _weighted_links(graph) if weighted else (*graph.links(), None)
    counts, ends = np.bincount(origins, minlength=size), ends.astype(np.intp)
    totals = np.bincount(origins, weights, size)
    share = np.divide(1, totals, out=np.zeros(size), where=totals > 0)
    ranks = np.full(size, 1 / size)
    for _ in range(ROUNDS):
        passed = np.repeat(ranks * share, counts)
        received = np.bincount(ends, passed if weights is None else passed * weights, size)
        before, ranks = ranks, DAMPING * (received + ranks[totals == 0].sum() / size) + (1 - DAMPING) / size
        if np.abs(ranks - before).sum() < TOLERANCE:
            break
    return ranks


def _weighted_links(graph: Graph) -> tuple[Indices, Indices, Scores]:
    if (graph.weights < 0).any():
        raise InputError("PageRank by weight needs weights of zero or more, and this graph has negative ones")
    adjacency = graph.forward
    origins = np.repeat(np.arange(len(graph)), adjacency.degrees)
    listed_twice = (origins == adjacency.nodes) & (not graph.directed)
    return origins, adjacency.nodes, graph.weights[adjacency.edges] / (1 + listed_twice)


def betweenness_sources(graph: Graph, samples: int = 0) -> list[int]:
    """Every node, if that is affordable or asked for; else a sample, which is the same each time."""
    size = len(graph)
    if samples >= size or (not samples and (size <= SAMPLES or size * (size + len(graph.sources)) <= EXACT_STEPS)):
        return list(range(size))
    return random.Random(0).sample(range(size), samples or SAMPLES)


def betweenness(graph: Graph, sources: Sequence[int]) -> Scores:
    """The share of shortest paths from these sources that pass through each node."""
    size = len(graph)
    if size <= 2:
        return np.zeros(size)
    origins, ends = graph.links()
    totals = _exact(size, origins, ends) if len(sources) == size else _sampled(size, origins, ends, sources)
    # A node lies on no path from itself, so for a sampled node there is one source fewer.
    others = np.full(size, len(sources))
    others[list(sources)] -= 1
    totals /= np.maximum(others, 1) * (size - 2)
    return totals


def _exact(size: int, origins: Indices, ends: Indices) -> Scores:
    import rustworkx

    links = rustworkx.PyDiGraph()
    links.add_nodes_from(range(size))
    links.extend_from_edge_list(list(zip(origins.tolist(), ends.tolist(), strict=True)))
    found = rustworkx.digraph_betweenness_centrality(links, normalized=False)
    return np.array([found[at] for at in range(size)])


def _sampled(size: int, origins: Indices, ends: Indices, sources: Sequence[int]) -> Scores:
    """Brandes's algorithm for many sources at once: each depth is one product of a sparse and a dense matrix."""
    from scipy.sparse import csr_array

    starts = np.searchsorted(origins, np.arange(size + 1, dtype=origins.dtype)).astype(ends.dtype)
    links = csr_array((np.ones(len(ends)), ends, starts), shape=(size, size))
    totals = np.zeros(size)
    for start in range(0, len(sources), SOURCES_AT_ONCE):
        totals += _dependencies(links, np.array(sources[start : start + SOURCES_AT_ONCE]))
    return totals


def _dependencies(links: Any, sources: Indices) -> Scores:
    shape, own = (links.shape[0], len(sources)), (sources, np.arange(len(sources)))
    paths, depths, passing = np.zeros(shape), np.full(shape, -1, np.int32), np.zeros(shape)
    paths[own], depths[own] = 1, 0
    frontiers = [sources]
    while len(frontiers[-1]):
        depth = len(frontiers) - 1
        step, rows, reached = _step_from(links, frontiers[-1])
        arriving = step.T @ (paths[rows] * (depths[rows] == depth))
        fresh = (arriving > 0) & (depths[reached] < 0)
        paths[reached] += arriving * fresh
        depths[reached] = np.where(fresh, depth + 1, depths[reached])
        frontiers.append(reached[fresh.any(axis=1)])
    for depth in range(len(frontiers) - 3, 0, -1):
        step, rows, reached = _step_from(links, frontiers[depth])
        beyond = np.where(depths[reached] == depth + 1, (1 + passing[reached]) / np.maximum(paths[reached], 1), 0)
        passing[rows] += (step @ beyond) * paths[rows] * (depths[rows] == depth)
    totals: Scores = passing.sum(axis=1)
    return totals


def _step_from(links: Any, rows: Indices) -> tuple[Any, Indices, Indices]:
    """The links from at least these nodes, and which nodes the rows and columns stand for.

    A wide frontier takes the whole matrix, which saves a copy. In a deep graph, a step must not cost all its nodes.
    """
    size = links.shape[0]
    if 2 * (links.indptr[rows + 1] - links.indptr[rows]).sum() > links.nnz:
        return links, np.arange(size), np.arange(size)
    step = links[rows]
    if step.nnz >= size:
        return step, rows, np.arange(size)
    reached, columns = np.unique(step.indices, return_inverse=True)
    return type(step)((step.data, columns, step.indptr), shape=(len(rows), len(reached))), rows, reached
