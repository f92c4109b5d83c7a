"""A direction that the file does not give is never stated."""

import json

import networkx as nx
import pytest

from bot.graphs.matches import text_of
from kg.graphs.catalog import GraphCatalog
from kg.graphs.changes import GraphChanges, NewEdge
from kg.graphs.comparison import diff
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.export import export_file, export_text, neighbourhood
from kg.graphs.index import GraphIndex
from kg.graphs.loader import open_graph
from kg.graphs.merge import merge
from kg.graphs.operations import OPERATIONS
from kg.graphs.writable import create_graph, editing

SUFFIXES = {"json": "json", "node-link": "json", "graphml": "graphml", "csv": "csv", "sqlite": "db"}
SUFFIXES |= {"mcp": "jsonl", "vis": "json", "edges-csv": "csv", "gexf": "gexf"}


def stated(graph):
    """Each edge as text, read in full and from the arrays, which must agree."""
    names = {node.id: node.name for node in graph.nodes}
    edges = list(graph.edges(dangling=False))
    assert [not edge.directed for edge in edges] == graph.undirected.tolist()
    return sorted(f"{names[e.source]} {e.type}{'>' if e.directed else ''} {names[e.target]}" for e in edges)


@pytest.fixture
def mixed():
    return Graph.of("g", [Node(n, n) for n in "abc"], [Edge("a", "b", "uses"), Edge("c", "b", "uses", directed=False)])


def test_graphifys_links_run_from_src_to_tgt(data):
    graph = open_graph(path := data / "graphs" / "nodelink_graphify.json")
    true = [(link["_src"], link["_tgt"]) for link in json.loads(path.read_text())["links"]]
    assert [(edge.source, edge.target) for edge in graph.edges()] == true
    assert graph.directed
    assert not graph.undirected.any()
    torch = text_of(graph, graph.positions["torch"])
    assert "—imports→ torch" in torch
    assert "torch —imports→" not in torch
    cypher = "".join(export_text(graph, "cypher"))
    assert '`source`: "model", `target`: "torch"' in cypher
    assert '`source`: "torch"' not in cypher


def test_only_links_whose_true_ends_are_noted_get_a_direction(tmp_path):
    links = [
        {"source": "a", "target": "b", "relation": "imports", "_src": "b", "_tgt": "a"},
        {"source": "b", "target": "c", "relation": "calls"},
        {"source": "a", "target": "c", "relation": "calls", "_src": "x", "_tgt": "a"},
    ]
    (path := tmp_path / "g.json").write_text(json.dumps({"directed": False, "nodes": list("abc"), "links": links}))
    assert stated(open_graph(path)) == ["a calls c", "b calls c", "b imports> a"]


@pytest.mark.parametrize("format", SUFFIXES)
def test_every_export_says_which_edges_have_no_direction(tmp_path, sketch, mixed, format):
    for number, graph in enumerate((mixed, sketch("a r b", directed=False))):
        export_file(graph, path := tmp_path / f"{number}.{SUFFIXES[format]}", format)
        assert (stated(open_graph(path)), open_graph(path).directed) == (stated(graph), graph.directed)


def test_cypher_and_vis_mark_an_edge_without_direction(mixed):
    assert "".join(export_text(mixed, "cypher")).count("`directed`: false") == 1
    assert ["arrows" in edge for edge in json.loads("".join(export_text(mixed, "vis")))["edges"]] == [True, False]


def test_networkx_reads_a_graph_without_direction_as_such(tmp_path, sketch):
    export_file(sketch("a r b", directed=False), path := tmp_path / "g.graphml", "graphml")
    assert not nx.read_graphml(path).is_directed()


def test_a_prompt_has_an_arrow_only_where_there_is_a_direction(mixed):
    assert text_of(mixed, 1).splitlines()[1:] == ["b —uses— c", "a —uses→ b"]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_no_operation_prints_an_arrow_on_an_edge_without_direction(sketch, languages, operation):
    plain = sketch("api depends_on db, db depends_on disk", directed=False)
    given = {"relation": "depends_on", "target": "disk", "second": "disk", "conditions": "pricing_tier<=0.3"}
    given["expression"] = 'follow(node("db"), "<depends_on")'
    arguments = {p.name: given.get(p.name, "api") for p in OPERATIONS[operation].parameters if p.required}
    for graph in (plain, Graph.join("both", [plain, sketch("x uses y", name="other")])):
        text = OPERATIONS[operation].run(GraphIndex(graph, languages=languages), arguments).to_text(str)
        assert not {"→", "←"} & set(text.replace("—uses→", "")), text


def test_an_edge_of_ones_own_graph_takes_the_graphs_lack_of_direction_unless_it_says_otherwise(tmp_path, sketch):
    create_graph(path := tmp_path / "g.db", sketch("a knows b", directed=False))
    changes = GraphChanges(GraphCatalog(tmp_path), path)
    added = changes.add_edge(NewEdge(source="a", target="b", type="likes")).data["edge"]
    changes.update_edge(added["id"], type="", weight=2, properties={})
    assert not open_graph(path).directed
    changes.add_edge(NewEdge(source="a", target="b", type="pays", directed=True))
    assert stated(open_graph(path)) == ["a knows b", "a likes b", "a pays> b"]


def test_an_edge_without_direction_is_followed_both_ways(mixed, run):
    assert run(mixed, "shortest_path", source="a", target="c")["found"]
    assert not run(mixed, "shortest_path", source="c", target="a")["found"]
    node = run(mixed, "node", node="b")
    assert [[(n["id"], n.get("directed")) for n in node[side]] for side in ("outgoing", "incoming")] == [
        [("c", False)],
        [("a", None)],
    ]
    assert list(zip(*(ends.tolist() for ends in mixed.links()), strict=True)) == [(0, 1), (1, 2), (2, 1)]
    assert stated(neighbourhood(mixed, 2, 1)) == ["c uses b"]


def test_a_merge_and_a_folder_give_no_edge_a_direction(sketch):
    plain = sketch("b uses a, c knows a", name="plain", directed=False)
    arrows = sketch("a uses b, b uses d", name="arrows")
    for pair in ((plain, arrows), (arrows, plain)):
        assert stated(merge(*pair, namespaces=("x", "y"))[0]) == ["a uses> b", "b uses> d", "c knows a"]
        assert stated(merge(*pair, namespaces=("x", "y"), strategy="intersection")[0]) == ["a uses> b"]
    assert stated(Graph.join("both", [plain, arrows])) == ["a uses> b", "b uses a", "b uses> d", "c knows a"]


@pytest.mark.parametrize("order", [1, -1])
def test_an_import_keeps_each_edge_as_it_was(tmp_path, sketch, order):
    first, second = [sketch("a knows b", directed=False), sketch("a uses c")][::order]
    create_graph(path := tmp_path / "g.db", first)
    with editing(path) as editor:
        editor.put_graph(second)
    assert stated(open_graph(path)) == ["a knows b", "a uses> c"]


def test_a_diff_sees_a_turned_edge_only_where_there_is_a_direction(mixed, sketch):
    found = diff(mixed, sketch("b uses a, b uses c")).data
    assert found["added_edges"] == [{"source": "b", "type": "uses", "target": "a"}]
    assert found["removed_edges"] == [{"source": "a", "type": "uses", "target": "b"}]
