import pytest

from kg.graphs.comparison import compare, diff
from kg.graphs.core.model import Node
from kg.graphs.merge import find_duplicates, merge

SPACES = ("manual", "auto")


def triples(graph):
    return [f"{edge.source} {edge.type} {edge.target}" for edge in graph.edges()]


def test_duplicates_come_in_three_tiers():
    first = [Node(name, name) for name in ("Cache", "Queue", "Retry", "Log", "Big parser")]
    second = [Node(name, name) for name in ("Cache", "QUEUE", "Retry policy", "Logger", "parser")]
    assert {pair.first: (pair.second, pair.confidence) for pair in find_duplicates(first, second)} == {
        0: (0, 1),
        1: (1, 0.9),
        2: (2, 0.7),
        4: (4, 0.7),
    }


def test_nodes_of_one_name_pair_off_by_type_and_are_not_all_fused():
    first, second = (
        [Node("1", "run", "class"), Node("2", "run", "method")],
        [Node(key, "run", "method") for key in "xyz"],
    )
    assert [(pair.first, pair.second) for pair in find_duplicates(first, second)] == [(1, 0), (0, 1)]


def test_a_union_keeps_the_first_node_and_redirects_edges(sketch):
    first = sketch("api uses cache", Node("cache", "Cache", "part", {"size": 1}))
    second = sketch("api USES c, job fills c", Node("c", "CACHE", "code", {"size": 2, "file": "c.py"}))
    merged, result = merge(first, second, namespaces=SPACES)
    assert triples(merged) == ["manual:api uses manual:cache", "auto:job fills manual:cache"]
    expected = {"size": 1, "file": "c.py", "source_kg": "manual", "original_id": "cache", "merged_from": "auto:c"}
    assert merged.nodes[0] == Node("manual:cache", "Cache", "part", expected)
    assert (result.data["nodes"], result.data["merged_nodes"]) == (3, 2)


@pytest.mark.parametrize(("threshold", "nodes"), [(1, 4), (0.9, 3), (0.7, 2)])
def test_the_threshold_picks_the_tiers(sketch, threshold, nodes):
    assert (
        len(merge(sketch("Cache r Retry"), sketch("cache r Retrying"), namespaces=SPACES, threshold=threshold)[0])
        == nodes
    )


def test_an_intersection_has_what_both_state(sketch):
    merged, _ = merge(sketch("a r b, b r a, a r c"), sketch("a r b, b r d"), namespaces=SPACES, strategy="intersection")
    assert ([node.name for node in merged.nodes], triples(merged)) == (["a", "b"], ["manual:a r manual:b"])


def test_close_vectors_become_cross_references(sketch, run):
    first = sketch("", Node("p", "p", vector=(1, 0)), Node("z", "z", vector=(0, 0)))
    second = sketch(
        "", Node("near", "near", vector=(4, 3)), Node("far", "far", vector=(3, 4)), Node("odd", "odd", vector=(1, 0, 0))
    )
    merged, _ = merge(first, second, namespaces=SPACES)
    assert (triples(merged), list(merged.weights)) == (["auto:near implements manual:p"], [0.8])
    assert run(merged, "validate", only="CON003")["violations"] == []


def test_compare_and_diff_go_by_name(sketch):
    old, new = sketch("a r b, b r c"), sketch("1 r b, b r d", Node("1", "a", "tool"))
    assert compare(old, new).data["jaccard_similarity"] == 0.5
    found = diff(old, new).data
    assert [[node["name"] for node in found[f"{change}_nodes"]] for change in ("added", "removed", "changed")] == [
        ["d"],
        ["c"],
        ["a"],
    ]
    assert (found["changed_nodes"][0]["fields"], found["removed_edges"]) == (
        ["type"],
        [{"source": "b", "type": "r", "target": "c"}],
    )
    assert not any(diff(old, old).data["counts"].values())
