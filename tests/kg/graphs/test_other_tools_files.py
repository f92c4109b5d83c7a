"""Files of Gephi, Neo4j and TinkerPop mean what those tools mean by them."""

import json
import tracemalloc

import networkx as nx
import pytest

from kg.errors import InputError
from kg.graphs.core.model import Edge, Node
from kg.graphs.export import export_file
from kg.graphs.loader import open_graph, open_parts


def said(graph):
    names = {node.id: node.name for node in graph.nodes}
    return [f"{names[e.source]} {e.type}{'>' if e.directed else ''} {names[e.target]}" for e in graph.edges()]


def kinds(graph):
    return [(node.name, node.type) for node in graph.nodes]


def lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("Source,Target,Type\nAna,Ben,Undirected", ["Ana relates_to Ben"]),
        ("source;target;type;label\nAna;Ben;directed;pays\nBen;Cy;UNDIRECTED;knows", ["Ana pays> Ben", "Ben knows Cy"]),
        ("Source,Target,Type,Kind,Label\nAna,Ben,Mixed,pays,rent\nBen,Cy,,,", ["Ana pays> Ben", "Ben relates_to> Cy"]),
        ("Source,Target,Type\nAna,Film,directed\nBen,Film,wrote", ["Ana directed> Film", "Ben wrote> Film"]),
        ("Source,Target,Type\nAna,Ben,Undirected\nBen,Cy,pays", ["Ana relates_to Ben", "Ben pays> Cy"]),
    ],
    ids=["undirected", "mixed", "kind", "a verb", "both"],
)
def test_gephis_type_is_a_direction(write, text, edges):
    assert said(open_graph(write("edges.csv", text))) == edges


def test_gephis_edges_make_the_nodes_that_its_node_table_lacks(write):
    nodes = write("nodes.csv", "Id,Label,timeset,modularity_class\n1,Ana,,0\n")
    edges = write("edges.csv", "Source,Target,Type,Id,Label,timeset,Weight\n1,2,Undirected,0,,,2.0\n")
    graph = open_parts([edges, nodes])
    assert (said(graph), graph.directed, graph.weights.tolist()) == (["Ana relates_to 2"], False, [2])


@pytest.mark.parametrize(
    ("cells", "weights"),
    [
        (["1,250.25"], [1250.25]),
        (["1.250,25", "1.250", "3"], [1250.25, 1250, 3]),
        (["1,250", "0.5"], [1250, 0.5]),
        (["1,250", "0,5"], [1.25, 0.5]),
        (["1.250", "2"], [1.25, 2]),
        (["1,250,000", "12,34,567"], [1250000, 1234567]),
        (["1 250,5", "1\u202f000", "\u22121,5E-3"], [1250.5, 1000, -0.0015]),
        (["1'250.5", ".5", "1e3"], [1250.5, 0.5, 1000]),
    ],
)
def test_a_weight_is_read_with_the_decimal_mark_of_its_column(write, cells, weights):
    graph = open_graph(write("e.csv", "source,target,weight\n" + "".join(f'a,b,"{cell}"\n' for cell in cells)))
    assert (graph.weights.tolist(), graph.notes) == (weights, [])


def test_gephis_matrix_and_adjacency_list(write):
    matrix = open_graph(write("m.csv", ";Ana;Ben;Name\nAna;0;1;0\nBen;0,5;0;0\nName;0;0;0\n"))
    assert list(matrix.edges()) == [Edge("Ana", "Ben"), Edge("Ben", "Ana", weight=0.5)]
    assert len(matrix) == 3
    listed = open_graph(write("l.csv", "Ana,Ben\nBen,Cy,Di\nBen,Di\n"))
    assert [(e.source, e.target, e.weight) for e in listed.edges()] == [
        ("Ana", "Ben", 1),
        ("Ben", "Cy", 1),
        ("Ben", "Di", 2),
    ]
    assert "no headings" in listed.notes[0]


def test_a_matrix_may_have_a_corner_and_needs_the_same_names_on_both_sides(write):
    assert said(open_graph(write("m.csv", "name,Ana,Ben\nANA,0,1\nBen,,\n```"))) == ["Ana relates_to> Ben"]
    with pytest.raises(InputError, match="line 1: a matrix needs the same names"):
        open_graph(write("m.csv", ",Ana,Ben\nAna,0,1\nCy,0,0"))
    assert said(open_graph(write("pandas.csv", ",source,target\n0,Ana,Ben"))) == ["Ana relates_to> Ben"]


@pytest.mark.parametrize("text", ["Ana,knows,Ben\nBen,knows,Cy", "Ana,Ben,0.5\nBen,Cy,2", "payer,payee\nAna,Ben"])
def test_rows_that_may_be_something_else_are_not_taken_for_an_adjacency_list(write, text):
    with pytest.raises(InputError, match="no columns for edges"):
        open_graph(write("l.csv", text))


GEXF = """<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">
<meta><description>Not a node</description></meta>
<graph{default} mode="dynamic">
<attributes class="node">
  <attribute id="0" title="category" type="string"><default>person</default></attribute>
  <attribute id="1" title="age" type="integer"/><attribute id="2" title="tags" type="liststring"/>
</attributes>
<attributes class="edge"><attribute id="0" title="sure" type="boolean"/>
  <attribute id="weight" title="Weight" type="double"/></attributes>
<nodes>
  <node id="t" label="Team"><attvalues><attvalue for="0" value="group"/><attvalue for="2" value="x|y"/></attvalues>
    <nodes><node id="a" label="Ana" start="2020"><viz:size value="3"/>
      <attvalues><attvalue for="1" value="31"/><attvalue for="2" value="[red, 'green, blue']"/></attvalues>
    </node></nodes>
  </node>
  <node id="b" label="Ben" pid="t"><spells><spell start="1" end="2"/></spells></node>
</nodes>
<edges>
  <edge source="a" target="b" label="knows" weight="2.5"><attvalues><attvalue for="0" value="true"/></attvalues></edge>
  <edge source="b" target="a" type="directed" kind="pays" label="rent"/>
  <edge source="a" target="t" type="mutual"><attvalues><attvalue for="weight" value="3" start="1"/></attvalues></edge>
</edges></graph></gexf>"""


@pytest.mark.parametrize("name", ["g.gexf", "g.xml", "g"])
def test_gexf_has_no_direction_unless_it_says_so(write, name):
    assert said(open_graph(write(name, GEXF.format(default="")))) == [
        "Ana knows Ben",
        "Ben pays> Ana",
        "Ana relates_to Team",
    ]
    assert said(open_graph(write(name, GEXF.format(default=' defaultedgetype="directed"'))))[::2] == [
        "Ana knows> Ben",
        "Ana relates_to Team",
    ]


def test_gexfs_attributes_hierarchy_and_times_are_kept(write):
    graph = open_graph(write("g.gexf", GEXF.format(default="")))
    assert graph.nodes == [
        Node("a", "Ana", "person", {"start": "2020", "parents": ["t"], "age": 31, "tags": ["red", "green, blue"]}),
        Node("t", "Team", "group", {"tags": ["x", "y"]}),
        Node("b", "Ben", "person", {"parents": ["t"], "spells": [{"start": "1", "end": "2"}]}),
    ]
    assert [(edge.weight, edge.properties) for edge in graph.edges()] == [
        (2.5, {"sure": True}),
        (1, {"label": "rent"}),
        (1, {"Weight over time": [{"value": 3, "start": "1"}]}),
    ]
    assert "change over time" in graph.notes[0]


def test_networkx_and_kith_read_each_others_gexf(tmp_path, example):
    export_file(example.graph, path := tmp_path / "out.gexf", "gexf")
    theirs = nx.read_gexf(path)
    assert (len(theirs), theirs.number_of_edges(), theirs.nodes["ocr"]["label"]) == (26, 36, "Text recognition")
    nx.write_gexf(nx.karate_club_graph(), path)
    ours = open_graph(path)
    assert (len(ours), ours.edge_count, ours.directed, ours.weights.sum()) == (34, 78, False, 231)
    nx.write_gexf(nx.DiGraph([("a", "b", {"type": "uses"})]), path)
    assert said(open_graph(path)) == ["a uses> b"]


def test_gexf_that_declares_entities_is_refused(write):
    with pytest.raises(InputError, match="declares XML entities"):
        open_graph(write("g.gexf", '<!DOCTYPE gexf [<!ENTITY a "b">]><gexf/>'))


@pytest.mark.parametrize(("kind", "arrow"), [("undirected", ""), ("mixed", ">")])
def test_gephis_json_has_names_among_its_attributes(write, kind, arrow):
    nodes = [{"key": key, "attributes": {"label": key.upper()}} for key in "ab"]
    edges = [
        {"key": "0", "source": "a", "target": "b", "attributes": {"weight": 2}},
        {"source": "b", "target": "a", "undirected": True},
    ]
    graph = open_graph(write("g.json", {"options": {"type": kind}, "nodes": nodes, "edges": edges}))
    assert (said(graph), graph.weights.tolist()) == ([f"A relates_to{arrow} B", "B relates_to A"], [2, 1])


@pytest.mark.parametrize("separator", ",|\t")
def test_neo4js_import_files_make_one_graph(write, tmp_path, separator):
    people = "personId:ID,name,:LABEL,born:int,:IGNORE,:IGNORE,skills:string[],type\n"
    people += "p1,Ana,Person;Admin,1990,x,y,go;sql,staff\np2,Ben,Person,,,,,\n"
    paths = [
        write("g/people.csv", people.replace(",", separator)),
        write("g/knows.csv", ":START_ID,:END_ID,:TYPE,weight:float,source\np1,p2,KNOWS,0.5,HR".replace(",", separator)),
    ]
    for graph in (open_parts(paths), open_graph(tmp_path / "g")):
        about = {"personId": "p1", "born": 1990, "skills": ["go", "sql"], "type": "staff"}
        assert graph.nodes == [
            Node("p1", "Ana", "Person", about | {"labels": ["Person", "Admin"]}),
            Node("p2", "Ben", "Person", {"personId": "p2"}),
        ]
        assert list(graph.edges()) == [Edge("p1", "p2", "KNOWS", {"source": "HR"}, 0.5)]


def test_neo4js_id_spaces_and_header_files(write, tmp_path):
    write("g/people_header.csv", "id:ID(Person){id-type:long},name,:LABEL\n")
    write("g/people-part1.csv", "1,Ana,Person\n")
    write("g/people-part2.csv", "2,Ben,Person\n")
    write("g/books.csv", ":ID(Book),:ID(Book),title,:LABEL\n1,,Tides,Book\n1,b,Dunes,Book\n")
    write("g/wrote-header.csv", ":START_ID(Person),:END_ID(Book),:TYPE\n")
    write("g/wrote.csv", "1,1,WROTE\n2,1b,WROTE\n")
    for graph in (open_graph(tmp_path / "g"), open_parts(sorted((tmp_path / "g").iterdir()))):
        assert (said(graph), len(graph), graph.notes) == (["Ana WROTE> Tides", "Ben WROTE> Dunes"], 4, [])


def test_typed_columns_that_went_through_a_spreadsheet_keep_their_numbers(write):
    text = "```csv\n~ID;~From;~To;~Label;weight:Double;since:Int\ne;a;b;pays;1.250,25;1.990\n```"
    assert list(open_graph(write("e.csv", text)).edges()) == [Edge("a", "b", "pays", {"since": 1990}, 1250.25, "e")]


def test_a_row_wider_than_neo4js_header_is_refused(write):
    with pytest.raises(InputError, match="line 3: 3 cells under 2 columns"):
        open_graph(write("n.csv", ":ID,name\n1,Ana\n2,Ben, Jr."))


def test_a_cell_that_looks_like_a_heading_is_a_cell(write):
    assert kinds(open_graph(write("n.csv", "id,name\nperson:ID,~id"))) == [("~id", "entity")]


ANA = {"id": "0", "labels": ["Admin", "Person"], "properties": {"name": "Ana", "type": "staff"}}
BOOK = {"id": "1", "labels": ["Book"], "properties": {"title": "Tides"}}
WROTE = {"type": "relationship", "id": "0", "label": "WROTE", "properties": {"weight": 2}, "start": ANA, "end": BOOK}
APOC_NODES = [{"type": "node", **node} for node in (ANA, BOOK)]
APOC = {
    "lines": lines(*APOC_NODES, WROTE),
    "array": [WROTE, *APOC_NODES],
    "lists": {"nodes": APOC_NODES, "rels": [WROTE]},
    "ids as keys": {"nodes": {node["id"]: node for node in APOC_NODES}, "rels": {"0": WROTE}},
    "a relationship alone": lines(WROTE),
    "csv": '"_id","_labels","name","title","type","_start","_end","_type","weight","name"\n'
    '"0",":Admin:Person","Ana","","staff",,,,,\n"1",":Book","","Tides","",,,,,\n,,,,,"0","1","WROTE","2",""',
    "graphml": """<graphml><key id="weight" for="edge" attr.name="weight" attr.type="long"/>
        <graph edgedefault="directed"><node id="0" labels=":Admin:Person"><data key="labels">:Admin:Person</data>
        <data key="name">Ana</data><data key="type">staff</data></node>
        <node id="1" labels=":Book"><data key="title">Tides</data></node>
        <edge source="0" target="1" label="WROTE"><data key="label">WROTE</data><data key="weight">2</data></edge>
        </graph></graphml>""",
}


@pytest.mark.parametrize("form", APOC)
def test_each_export_of_apoc_gives_the_same_graph(write, form):
    graph = open_graph(write("export", APOC[form]))
    assert graph.nodes == [
        Node("0", "Ana", "Admin", {"type": "staff", "labels": ["Admin", "Person"]}),
        Node("1", "Tides", "Book"),
    ]
    assert [(e.source, e.type, e.target, e.weight, e.properties) for e in graph.edges()] == [("0", "WROTE", "1", 2, {})]
    assert (graph.notes, graph.repeated_nodes) == ([], [])


def test_gremlins_csv(write, tmp_path):
    heading = "~id,name:String,~label,age:Int(single),tags:String[],a\\:b:Bool\n"
    write("g/vertices.csv", heading + "v1,Ana,person,31,x;y\\;z,true\nv2,Kith,tool;app,,,\nv1,,person,,w,\n")
    write("g/edges.csv", "~id,~from,~to,~label,weight:Double,type:String\ne1,v1,v2,uses,0.4,daily\n")
    graph = open_graph(tmp_path / "g")
    assert graph.nodes == [
        Node("v1", "Ana", "person", {"age": 31, "tags": ["x", "y;z", "w"], "a:b": True}),
        Node("v2", "Kith", "tool", {"labels": ["tool", "app"]}),
    ]
    assert list(graph.edges()) == [Edge("v1", "v2", "uses", {"type": "daily"}, 0.4, "e1")]


def test_tinkerpops_graphml_and_graphson(write):
    graphml = """<graphml><key id="labelV" for="node" attr.name="labelV"/>
        <key id="labelE" for="edge" attr.name="labelE"/>
        <key id="weight" for="edge" attr.name="weight" attr.type="double"/><graph id="G" edgedefault="directed">
        <node id="1"><data key="labelV">person</data><data key="name">Ana</data></node>
        <node id="2"><data key="labelV">tool</data><data key="name">Kith</data><data key="type">bot</data></node>
        <edge id="7" source="1" target="2"><data key="labelE">uses</data><data key="weight">0.5</data></edge>
        </graph></graphml>"""

    def vertex(number, label, edges, **properties):
        values = {key: [{"id": 0, "value": value}] for key, value in properties.items()}
        return {"id": {"@type": "g:Int32", "@value": number}, "label": label, **edges, "properties": values}

    edge = {"id": 7, "properties": {"weight": {"@type": "g:Double", "@value": 0.5}}}
    graphson = lines(
        vertex(1, "person", {"outE": {"uses": [edge | {"inV": {"@type": "g:Int32", "@value": 2}}]}}, name="Ana"),
        vertex(2, "tool", {"inE": {"uses": [edge | {"outV": 1}]}}, name="Kith", type="bot"),
    )
    for graph in (open_graph(write("g.xml", graphml)), open_graph(write("g.json", graphson))):
        assert graph.nodes == [Node("1", "Ana", "person"), Node("2", "Kith", "tool", {"type": "bot"})]
        assert list(graph.edges()) == [Edge("1", "2", "uses", {}, 0.5, "7")]


def test_a_nested_graph_has_its_own_direction_and_a_hyperedge_is_named(write):
    text = """<graphml><graph edgedefault="directed"><node id="a"><graph edgedefault="undirected"><node id="b"/>
        <edge source="b" target="a"/></graph></node><edge source="a" target="b"/><hyperedge/></graph></graphml>"""
    graph = open_graph(write("g.graphml", text))
    assert said(graph) == ["b relates_to a", "a relates_to> b"]
    assert "hyperedge" in graph.notes[0]


@pytest.mark.parametrize("form", ["[{}]", '{{"nodes": [{{"id": "a", "x": [{}]}}]}}'], ids=["file", "property"])
def test_21_megabytes_of_empty_lists_are_refused_unparsed(write, form):
    path = write("g.json", form.format("[]," * 7_000_000 + "[]"))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="more than 200,000 lists"):
            open_graph(path)
        assert tracemalloc.get_traced_memory()[1] < 4 * path.stat().st_size
    finally:
        tracemalloc.stop()


def test_a_long_list_of_other_things_is_given_up(write):
    with pytest.raises(InputError, match=r"g\.json: more than 10,000 of its records"):
        open_graph(write("g.json", [0] * 20_000))


@pytest.mark.parametrize("heading", ["id:ID,name,pay:int,:LABEL", "~id,name,pay:Int,~label", "id,name,pay,type"])
@pytest.mark.parametrize("total", ["Total,,30,", ",Sum:,31,", "Yhteensä,,30,", ",,30,"])
def test_rows_of_units_and_totals_are_no_nodes(write, heading, total):
    graph = open_graph(write("nodes.csv", f"{heading}\nunit,,(EUR),\na,Ana,10,Person\nb,Ben,20,Person\n{total}\n"))
    assert [node.id for node in graph.nodes] == ["a", "b"]
    assert [note.partition("line ")[2] for note in graph.notes] == [
        "2 is a row of units; skipped",
        "5 is a row of totals; skipped",
    ]


@pytest.mark.parametrize(
    "rows", ["a,Shell,1\nb,Eni,2\nTotal,Total,3", "1,Ana,1\n2,Ben,2\n3,,3", "a,,n/a\nb,,2\nc,,4", "a,,1\nb,,2\nc,,3"]
)
def test_a_node_that_only_resembles_such_a_row_stays(write, rows):
    graph = open_graph(write("nodes.csv", f"id:ID,name,pay:int\n{rows}\n"))
    assert (len(graph.nodes), graph.notes) == (3, [])
