import base64
import csv
import hashlib
import json
import re
import zipfile
from dataclasses import replace
from html.parser import HTMLParser

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import InputError
from kg.graphs import loader
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.dimensions import scores_of
from kg.graphs.export import export_file, export_text, neighbourhood
from kg.graphs.formats import npz
from kg.graphs.loader import open_graph, open_parts

HOSTILE = [
    "=cmd|' /C calc'!A0",
    "+1",
    "-2",
    "@SUM(A1)",
    "\t=1",
    " =1",
    "'=x",
    "</script><img src=x>",
    '"&]]>',
    "a\r\nb",
    "杭州",
    "a\xa0b",
]
SUFFIXES = {"json": "json", "node-link": "json", "graphml": "graphml", "csv": "csv", "sqlite": "db", "gexf": "gexf"}


@pytest.fixture
def hostile():
    nodes = [Node(text, text, text, {"description": text, text: [text]}) for text in HOSTILE]
    return Graph.of(HOSTILE[7], nodes, [Edge(text, HOSTILE[0], text, {"note": text}, -0.5) for text in HOSTILE])


def content(graph):
    return graph.nodes, [replace(edge, id="") for edge in graph.edges()]


def triples(graph):
    return [(edge.source, edge.type, edge.target) for edge in graph.edges()]


@pytest.mark.parametrize(
    ("name", "nodes", "edges", "dangling", "repeated"),
    [
        ("lightrag_books.graphml", 980, 631, 0, 0),
        ("mcp_dmetrics.jsonl", 66, 106, 1, 14),
        ("mcp_memory_graph.jsonl", 68, 91, 0, 0),
        ("nodelink_graphify.json", 177, 246, 0, 0),
        ("sqlite_justdown.db", 179, 391, 4, 0),
        ("sqlite_neurosql.db", 2, 1, 0, 0),
        ("sqlite_triples.db", 102, 63, 0, 0),
    ],
)
def test_other_peoples_graphs_open_with_the_right_counts(data, run, name, nodes, edges, dangling, repeated):
    stats = run(open_graph(data / "graphs" / name), "stats")
    assert [stats[key] for key in ("nodes", "edges", "dangling_edges", "repeated_nodes")] == [
        nodes,
        edges,
        dangling,
        repeated,
    ]


@pytest.mark.parametrize("format", SUFFIXES)
def test_a_round_trip_gives_everything_back(tmp_path, example, hostile, format):
    for number, graph in enumerate((example.graph, hostile)):
        export_file(graph, path := tmp_path / f"{number}.{SUFFIXES[format]}", format)
        assert content(open_graph(path)) == content(graph)


texts = st.text(
    st.characters(exclude_categories=("Cs", "Cc"), exclude_characters="\ufffe\uffff") | st.sampled_from("\n\r\t'\"=,;"),
    min_size=1,
    max_size=5,
)
keys = texts | st.sampled_from(
    [
        "id",
        "name",
        "Type",
        "source",
        "weight",
        "label",
        "metadata",
        "embedding",
        "description",
        "from",
        "to",
        "entityType",
    ]
)
properties = st.dictionaries(
    keys, texts | st.integers(-9, 9) | st.booleans() | st.none() | st.lists(texts, max_size=2), max_size=3
)


@settings(max_examples=25)
@given(
    st.lists(st.builds(Node, texts, texts, texts, properties), min_size=1, max_size=3, unique_by=lambda n: n.id),
    texts,
    properties,
)
def test_any_text_and_any_property_survive_each_format(tmp_path_factory, nodes, kind, about):
    graph = Graph.of("g", nodes, [Edge(nodes[0].id, nodes[-1].id, kind, about, 0.5)])
    folder = tmp_path_factory.mktemp("trip")
    for format, suffix in SUFFIXES.items():
        export_file(graph, path := folder / f"{format}.{suffix}", format)
        assert content(open_graph(path)) == content(graph), format


def test_networkx_reads_what_kith_writes_and_the_other_way_round(tmp_path, example):
    export_file(example.graph, tmp_path / "out.graphml", "graphml")
    node_link = json.loads("".join(export_text(example.graph, "node-link")))
    for theirs in (nx.read_graphml(tmp_path / "out.graphml"), nx.node_link_graph(node_link, edges="edges")):
        assert (len(theirs), theirs.number_of_edges(), theirs.nodes["ocr"]["name"]) == (26, 36, "Text recognition")
    nx.write_graphml(nx.karate_club_graph(), tmp_path / "in.graphml")
    (tmp_path / "in.json").write_text(json.dumps(nx.node_link_data(nx.karate_club_graph(), edges="links")))
    for ours in (open_graph(tmp_path / "in.graphml"), open_graph(tmp_path / "in.json")):
        assert (len(ours), ours.edge_count, ours.directed, ours.weights.sum()) == (34, 78, False, 231)


def test_mcp_and_vis_exports_keep_names_and_edges(tmp_path, hostile):
    export_file(hostile, tmp_path / "memory.jsonl", "mcp")
    export_file(hostile, tmp_path / "vis.json", "vis")
    for name in ("memory.jsonl", "vis.json"):
        back = open_graph(tmp_path / name)
        assert [(node.name, node.type) for node in back.nodes] == [(text, text) for text in HOSTILE]
        assert triples(back) == triples(hostile)


def test_scores_are_read_as_a_spreadsheet_writes_them_and_a_code_fence_is_no_node(tmp_path):
    (tmp_path / "nodes.csv").write_text("```csv\nName;Latency Sensitivity;PRICING_TIER\nLedger;0,25;n/a\n```\n")
    [node] = open_graph(tmp_path / "nodes.csv").nodes
    assert scores_of(node) == {"latency_sensitivity": 0.25}


def test_no_cell_of_a_csv_export_is_a_formula(hostile):
    rows = list(csv.DictReader("".join(export_text(hostile, "csv")).splitlines(keepends=True)))
    cells = [cell for row in rows for column, cell in row.items() if column != "weight"]
    assert len(rows) == 2 * len(HOSTILE)
    assert not [cell for cell in cells if re.match(r"\s*[=+\-@]", cell)]


def test_the_page_holds_text_only_as_data_and_may_load_nothing(hostile):
    page = "".join(export_text(hostile, "html"))
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.feed(page)
    assert (tags.count("script"), "img" in tags) == (3, False)
    data, *scripts = re.findall(r"<script[^>]*>(.*?)</script>", page, re.S)
    assert [node["name"] for node in json.loads(data)["nodes"]] == HOSTILE
    assert "default-src 'none'" in page
    assert all(base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() in page for script in scripts)
    assert not re.search(r"innerHTML|https?://", page)


def test_an_export_can_keep_to_a_nodes_surroundings(sketch):
    assert triples(neighbourhood(sketch("a r b, c r b, c r d"), 0, 2)) == [("a", "r", "b"), ("c", "r", "b")]


@pytest.mark.parametrize(
    "declaration",
    ['<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">', '<!ENTITY b SYSTEM "secret.txt">', '<!ENTITY % p SYSTEM "x.dtd">%p;'],
)
def test_xml_entities_are_refused(write, declaration):
    with pytest.raises(InputError, match="declares XML entities"):
        open_graph(write("g.graphml", f'<!DOCTYPE graphml [{declaration}]><graphml><node id="&b;"/></graphml>'))


def test_lightrags_quotes_and_separators_are_tidied(write):
    path = write(
        "g.graphml",
        """<graphml><key id="a" attr.name="entity_type"/><key id="b" attr.name="source_id"/>
        <key id="c" attr.name="description"><default>none</default></key><graph><node id="x"/>
        <node id="&quot;ADA&quot;"><data key="a">"PERSON"</data><data key="c">"One"&lt;SEP&gt;"Two"</data></node>
        </graph></graphml>""",
    )
    described = [(node.name, node.type, node.description) for node in open_graph(path).nodes]
    assert described == [("x", "entity", "none"), ("ADA", "PERSON", "One; Two")]


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.csv", "Source;Target;Type;Weight\r\nZoë;b;knows;0,5\r\n", "cp1252"),
        ("a.tsv", "Who knows whom\n\nfrom\tto\trelation\tweight\nZoë\tb\tknows\t.5\n", "utf-16"),
        ("a.txt", "subject,predicate,object,weight\n\n Zoë , knows , b ,0.5", "utf-8-sig"),
        (
            "a.json",
            '{"relationships": [{"from_node": "Zoë", "to_node": "b", "type": "knows", "weight": "0.5"}]}',
            "utf-16",
        ),
        ("a", '[{"source": {"id": "Zoë"}, "target": {"id": "b"}, "label": "knows", "weight": 0.5, "x": NaN}]', "utf-8"),
        (
            "a.json",
            '{"nodes": [{"name": "Zoë"}, {"name": "b"}],'
            '"links": [{"source": 0, "target": 1, "type": "knows", "weight": 0.5}]}',
            "utf-8",
        ),
    ],
)
def test_files_are_read_as_people_save_them(write, name, text, encoding):
    assert list(open_graph(write(name, text, encoding)).edges()) == [Edge("Zoë", "b", "knows", {}, 0.5)]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{"nodes": [\n{"id": 1},,]}', "line 2: not valid JSON"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"name": "a package"}', "no list called nodes"),
        ("a.json", "", "empty"),
        ("a.db", "hello", "not a SQLite file"),
        ("a.graphml", "<graphml>\n<node></graphml>", "line 2: not well-formed"),
        ("a.xml", "<html/>", "not GraphML"),
        ("a.csv", "colour,size\nred,3", "no columns for edges"),
        ("a.csv", 'source,target,weight\na,b,"1,234"', "line 2: the weight 1,234 can be read in two ways"),
        ("a.npz", "not a zip", "not a readable .npz"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(write, name, text, cause):
    with pytest.raises(InputError, match=cause):
        open_graph(write(name, text))


def test_files_past_the_limits_are_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(loader.MAX_TEXT_BYTES + 1)
    with pytest.raises(InputError, match="larger than 512 MB"):
        open_graph(tmp_path / "huge.json")
    with zipfile.ZipFile(tmp_path / "bomb.npz", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a.npy", bytes(npz.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(InputError, match="unpacks to more than"):
        open_graph(tmp_path / "bomb.npz")


def test_pickles_are_never_loaded(tmp_path):
    np.savez(tmp_path / "v.npz", ids=np.array(["a"], dtype=object), vectors=np.ones((1, 2)))
    with pytest.raises(InputError, match="pickled"):
        open_graph(tmp_path / "v.npz")


def test_mcp_entities_that_repeat_are_joined_and_a_cut_line_is_noted(write):
    lines = [
        {"type": "entity", "name": "a", "entityType": "Tool", "observations": seen} for seen in (["x"], ["x", "y"])
    ]
    graph = open_graph(write("m.jsonl", "\n".join(map(json.dumps, lines)) + '\n{"type": "rel'))
    assert graph.nodes == [Node("a", "a", "Tool", {"observations": ["x", "y"]})]
    assert graph.notes == ["line 3 is not valid JSON; skipped"]


def test_yeds_labels_are_names(write):
    drawn = '<y:ShapeNode><y:Fill color="#fff"/><y:NodeLabel>Start <y:LabelModel/></y:NodeLabel></y:ShapeNode>'
    text = (
        f'<graphml><key id="d" yfiles.type="nodegraphics"/><node id="n0"><data key="d">{drawn}</data></node></graphml>'
    )
    assert open_graph(write("g.graphml", text)).nodes == [Node("n0", "Start")]


def test_a_no_break_space_does_not_make_another_node(write):
    assert len(open_graph(write("e.csv", "from,to\nNew York,New\xa0York"))) == 1


def test_headings_in_capitals_and_weights_that_are_no_numbers(write):
    assert open_graph(write("n.csv", "ID,NAME,DESCRIPTION\n1,A,Text")).nodes[0].description == "Text"
    graph = open_graph(write("e.csv", "source,target,weight\na,b,n/a"))
    assert graph.notes == ["line 2: the weight 'n/a' is no number; taken as 1"]


def test_a_graph_split_over_files_is_one_with_its_vectors(write, tmp_path):
    write("kg/tool-nodes.json", {"nodes": [{"id": "a", "name": "A", "use_cases": ["x"]}]})
    write("kg/more-nodes.json", {"nodes": [{"id": "b", "name": "B"}, {"id": "c", "name": "C"}]})
    write("kg/relationships.json", {"relationships": [{"from": "a", "to": "b", "type": "enables"}]})
    write(
        "kg/embeddings.json",
        {
            "nodes": [
                {"node_id": "b", "dimensions": {"z": 0.5, "y": 1}},
                {"node_id": "c", "dimensions": {"y": 2, "z": 3}},
            ]
        },
    )
    np.savez(tmp_path / "kg/patterns.npz", node_ids=["manual:a"], embeddings=[[1, 2]])
    for graph in (open_graph(tmp_path / "kg"), open_parts(sorted((tmp_path / "kg").iterdir()))):
        assert triples(graph) == [("a", "enables", "b")]
        assert {node.id: node.vector for node in graph.nodes} == {"a": (1, 2), "b": (0.5, 1), "c": (3, 2)}


def test_a_folder_is_searched_as_one_and_each_result_names_its_graph(write, tmp_path, run):
    write("all/fruit.csv", "source,target\napple,pear\n")
    write("all/firms.json", {"nodes": [{"id": "apple", "name": "Apple Computer"}], "edges": [["apple", "apple"]]})
    write("all/package.json", {"name": "no graph"})
    write("all/.hidden.csv", "source,target\napple,secret\n")
    graph = open_graph(tmp_path / "all")
    found = [(result["graph"], result["id"]) for result in run(graph, "search", query="apple")["results"]]
    assert found == [("fruit", "fruit:apple"), ("firms", "firms:apple"), ("fruit", "fruit:pear")]
    assert [edge["target"] for edge in run(graph, "edges", node="pear")["edges"]] == ["fruit:pear"]
    assert len(graph.notes) == 1
