import pytest

from kg.errors import InputError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import UNPARSED, Edge, Node
from kg.graphs.validation import RULES


def node(key, name="", type="part", **properties):
    return Node(key, name or key, type, {"description": "Text.", **properties})


# What each rule objects to, when it is added to a sound graph of a, b and c.
FAULTS = {
    "STR001": ([], [Edge("a", "c", "required_by")]),
    "STR002": ([node("d")], []),
    "STR003": ([], [Edge("a", "a", "enables")]),
    "CON001": ([], [Edge("a", "gone")]),
    "CON002": ([], [Edge("a", "c", "alternative_to")]),
    "CON003": ([node("x:d", source_kg="x"), node("x:e", source_kg="y")], [Edge("x:d", "x:e")]),
    "CON004": ([], [Edge("a", "c", "dependsOn")]),
    "CON005": ([node("a")], []),
    "CON006": ([], [Edge("a", "c", properties={UNPARSED: "{"})]),
    "COM001": ([node("d", type="pattern")], [Edge("a", "d")]),
    "COM002": ([Node("d", "d", "part")], [Edge("a", "d")]),
    "QUA001": ([node("d", type="entity")], [Edge("a", "d")]),
    "QUA002": ([], [Edge("a", "c", weight=0.01)]),
    "QUA003": ([node("d", "None")], [Edge("a", "d")]),
    "QUA004": ([node("d", "A")], [Edge("a", "d")]),
    "QUA005": ([], [Edge("a", "b", "depends_on")]),
}


def graph(nodes=(), edges=()):
    return Graph.of(
        "g", [*map(node, "abc"), *nodes], [Edge("a", "b", "depends_on"), Edge("b", "c", "depends_on"), *edges]
    )


def broken(found):
    return [violation["rule"] for violation in found["violations"]]


def test_a_sound_graph_breaks_none_of_the_sixteen_rules(run):
    assert (len(RULES), broken(run(graph(), "validate"))) == (16, [])


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_each_fault_breaks_its_rule_alone_and_errors_fail(run, rule):
    found = run(graph(*FAULTS[rule.id]), "validate")
    assert (broken(found), found["passed"]) == ([rule.id], rule.severity != "error")


def test_cross_references_must_run_one_way(run):
    nodes = [node("x:d", source_kg="x"), node("y:e", source_kg="y")]
    edges = [Edge(a, b, "implements", {"source_kg": "cross_reference"}) for a, b in (("x:d", "y:e"), ("y:e", "x:d"))]
    assert broken(run(graph(nodes, edges), "validate")) == ["CON003"]


def test_the_owner_sets_the_standard(run):
    found = run(
        graph(), "validate", require="owner", edge_types="uses", min_weight=2, skip="QUA002", fail_on="warning", limit=1
    )
    assert (broken(found), found["passed"], found["counts"]["warning"]) == (["CON004", "QUA001"], False, 4)
    with pytest.raises(InputError, match="no rule or category"):
        run(graph(), "validate", only="STR999")
