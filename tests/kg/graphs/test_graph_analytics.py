"""Results are held to NetworkX's, on graphs with loops, repeated edges and lone nodes, with and without direction."""

import random
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.graphs.core import centrality
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node


@st.composite
def pairs(draw):
    """The same graph twice: Kith's, and NetworkX's with every repeated edge."""
    size, directed = draw(st.integers(1, 12)), draw(st.booleans())
    ends = st.integers(0, size - 1)
    edges = draw(st.lists(st.tuples(ends, ends, st.integers(0, 4)), max_size=30))
    theirs = nx.empty_graph(size, nx.MultiDiGraph if directed else nx.MultiGraph)
    theirs.add_weighted_edges_from(edges)
    nodes = [Node(str(at), f"n{at}") for at in range(size)]
    return Graph.of("g", nodes, [Edge(str(a), str(b), weight=w) for a, b, w in edges], directed=directed), theirs


def simple(graph):
    return nx.DiGraph(graph) if graph.is_directed() else nx.Graph(graph)


def near(scores):
    return pytest.approx([scores[at] for at in range(len(scores))], abs=1e-6)


quick = settings(max_examples=60)


@quick
@given(pairs())
def test_degree_and_pagerank(pair):
    ours, theirs = pair
    exactly = {"tol": 1e-10, "max_iter": 1000}
    assert centrality.degree_centrality(ours) == near(nx.degree_centrality(simple(theirs)))
    assert centrality.pagerank(ours) == near(nx.pagerank(simple(theirs), weight=None, **exactly))
    assert centrality.pagerank(ours, weighted=True) == near(nx.pagerank(theirs, **exactly))


@quick
@given(pairs(), st.integers(2, 12))
def test_betweenness_exact_and_sampled(pair, samples):
    ours, theirs = pair
    for count in (len(ours), min(samples, len(ours))):
        expected = nx.betweenness_centrality(simple(theirs), k=count, seed=random.Random(0))
        assert centrality.betweenness(ours, centrality.betweenness_sources(ours, count)) == near(expected)


@quick
@given(pairs())
def test_summary(run, pair):
    ours, theirs = pair[0], simple(pair[1])
    found = run(ours, "summary")
    expected = {
        "density": nx.density(theirs),
        "components": nx.number_connected_components(theirs.to_undirected()),
        "average_degree": sum(degree for _, degree in theirs.degree) / len(theirs),
        "clustering": nx.average_clustering(theirs.to_undirected()),
        "isolates": nx.number_of_isolates(theirs),
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected, rel=1e-5)


@quick
@given(pairs(), st.booleans())
def test_shortest_paths(run, pair, weighted):
    ours, theirs = pair
    lengths = nx.shortest_path_length(theirs, 0, weight="weight" if weighted else None)
    for target in theirs:
        found = run(ours, "shortest_path", source=0, target=target, weighted=weighted)
        assert found["length"] == lengths.get(target)
        assert all(theirs.has_edge(int(a["id"]), int(b["id"])) for a, b in pairwise(found["path"]))


@quick
@given(pairs())
def test_impact_layers(run, pair):
    ours, theirs = pair
    views = {
        "forward": theirs,
        "backward": theirs.reverse() if ours.directed else theirs,
        "both": theirs.to_undirected(),
    }
    for direction, view in views.items():
        layers = run(ours, "impact_analysis", node=0, direction=direction, depth=99)["layers"]
        assert [{int(node["id"]) for node in layer["nodes"]} for layer in layers] == list(
            map(set, nx.bfs_layers(view, 0))
        )[1:]


@quick
@given(pairs())
def test_similarity_is_the_jaccard_index_of_neighbours(run, pair):
    ours, theirs = pair[0], nx.Graph(pair[1])
    theirs.remove_edges_from(list(nx.selfloop_edges(theirs)))
    indices = nx.jaccard_coefficient(theirs, [(0, other) for other in theirs if other])
    expected = {str(other): 0.7 * index + 0.2 for _, other, index in indices if index}
    found = run(ours, "similar_to", node=0, limit=99)["results"]
    assert {node["id"]: node["score"] for node in found} == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("method", ["greedy", "louvain"])
def test_two_cliques_with_a_bridge_are_two_communities(run, sketch, method):
    graph = sketch("a r b, b r c, c r a, x r y, y r z, z r x, a r x")
    found = run(graph, "communities", method=method)
    assert [[node["id"] for node in group["members"]] for group in found["communities"]] == [list("abc"), list("xyz")]
    assert found["modularity"] == pytest.approx(5 / 14, rel=1e-5)


def test_what_many_need_and_paths_cross_is_the_most_critical(run, sketch):
    top = run(sketch("a r hub, b r hub, c r hub, hub r d"), "critical_components")["results"][0]
    assert (top["id"], top["in_degree"], top["out_degree"], top["betweenness"], top["score"]) == ("hub", 3, 1, 0.25, 1)


def test_nothing_recurses_on_depth(run, sketch):
    size = 1500
    graph = sketch(",".join(f"n{at} {kind} n{at + 1}" for at in range(size) for kind in ("depends_on", "feeds_into")))
    assert run(graph, "shortest_path", source="n0", target=f"n{size}")["length"] == size
    assert run(graph, "impact_analysis", node="n0", direction="forward", depth=size)["total"] == size
    assert run(graph, "emergent_capabilities")["chains"][0]["length"] == size + 1
    assert len(run(graph, "trace_relationship", node="n0", relation="depends_on", depth=size)["chain"]) == size + 1
    assert run(graph, "validate", only="STR001")["passed"]
    assert centrality.betweenness(graph, [0]).argmax() == 1
