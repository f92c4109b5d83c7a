import shutil
import sqlite3
from contextlib import closing

import pytest

from kg.errors import InputError
from kg.graphs.core.model import UNPARSED
from kg.graphs.formats.schemas import PROFILES
from kg.graphs.loader import open_graph
from kg.store.db.sqlite import APPLICATION_ID

STANDARD = """CREATE TABLE nodes (id, name, type, properties); CREATE TABLE edges (source, target, type, properties);
INSERT INTO nodes VALUES ('a', 'Alpha', 'tool', '{"size": 3}'), ('b', 'Beta', NULL, NULL);
INSERT INTO edges VALUES ('a', 'b', 'uses', '{}');"""


@pytest.fixture
def database(tmp_path):
    def make(script, name="graph.db"):
        with closing(sqlite3.connect(tmp_path / name)) as db:
            db.executescript(script)
        return tmp_path / name

    return make


def statements(graph):
    named = [(graph.nodes[a].name, graph.nodes[b].name) for a, b in zip(graph.sources, graph.targets, strict=True)]
    return [(source, graph.edge_type(at), target) for at, (source, target) in enumerate(named)]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("profile", PROFILES)
def test_each_profile_is_recognised(database, profile):
    nodes, key, edges, source, target, kind = PROFILES[profile]
    graph = open_graph(
        database(f"""CREATE TABLE {nodes} ({key}, name, node_type); CREATE TABLE {edges} ({target}, {kind}, {source});
        INSERT INTO {nodes} VALUES (1, 'Alpha', 'tool'), (2, 'Beta', 'tool');
        INSERT INTO {edges} VALUES (2, 'uses', 1);""")
    )
    assert (graph.format, statements(graph)) == (f"sqlite:{profile}", [("Alpha", "uses", "Beta")])
    assert graph.nodes[0].type == "tool"


def test_description_metadata_and_weight_columns_are_read(database):
    graph = open_graph(
        database("""CREATE TABLE nodes (id, name, type, description, metadata, source_kg, embedding);
        CREATE TABLE edges (id INTEGER PRIMARY KEY, from_node, to_node, type, weight);
        INSERT INTO nodes VALUES ('a', 'A', 't', 'First.', '{"phase": 2}', 'manual', x'0000803f00000040');
        INSERT INTO edges VALUES (7, 'a', 'a', 'is', 0.25);""")
    )
    assert graph.nodes[0].properties == {"description": "First.", "source_kg": "manual", "phase": 2}
    assert graph.nodes[0].vector == (1.0, 2.0)
    assert [(edge.id, edge.weight) for edge in graph.edges()] == [("7", 0.25)]


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ("CREATE TABLE things (entity_id, title); CREATE TABLE links (src, dst);", "relates_to"),
        (
            "CREATE TABLE things (key, name); CREATE TABLE links (src, dst, PRIMARY KEY (src, dst)) WITHOUT ROWID;",
            "relates_to",
        ),
        (
            "CREATE TABLE things (n PRIMARY KEY, name); CREATE TABLE links (x REFERENCES things,"
            " y REFERENCES things, rel DEFAULT 'r');",
            "r",
        ),
        ("CREATE TABLE things (id, name); CREATE TABLE links (source REAL, target REAL, type);", "relates_to"),
        (
            "CREATE TABLE a_log (id, name); CREATE TABLE things (id, name);"
            "CREATE TABLE links (head, tail, label DEFAULT 'r');",
            "r",
        ),
    ],
)
def test_unknown_schemas_are_worked_out(database, script, kind):
    path = database(script + "INSERT INTO things VALUES (1, 'Alpha'), (2, 'Beta');")
    with closing(sqlite3.connect(path)) as db, db:
        first, second = [row[1] for row in db.execute("PRAGMA table_info(links)")][:2]
        db.execute(f"INSERT INTO links ({first}, {second}) VALUES (1, 2)")
    graph = open_graph(path)
    assert statements(graph) == [("Alpha", kind, "Beta")]
    assert [(edge.source, edge.target) for edge in graph.edges(touching=1)] == [("1", "2")]


def test_edges_may_join_on_names(database):
    graph = open_graph(database(STANDARD + "INSERT INTO edges VALUES ('Beta', 'Alpha', 'serves', NULL);"))
    assert [(edge.source, edge.target) for edge in graph.edges(touching=1)] == [("a", "b"), ("b", "a")]


def test_bare_triples_imply_their_nodes(database):
    graph = open_graph(
        database("CREATE TABLE facts (subject, predicate, object); INSERT INTO facts VALUES ('x', 'is', 'y');")
    )
    assert (graph.format, statements(graph)) == ("sqlite:triples", [("x", "is", "y")])


def test_names_of_tables_and_columns_are_data(database):
    graph = open_graph(
        database("""CREATE TABLE "node""; DROP TABLE x; --" (id, name, "select ""all"" :id ?");
        CREATE TABLE "edge list" ("from", "to", "Relation Type");
        INSERT INTO "node""; DROP TABLE x; --" VALUES (1, 'A', 'kept'); INSERT INTO "edge list" VALUES (1, 1, 'is');""")
    )
    assert statements(graph) == [("A", "is", "A")]
    assert graph.nodes[0].properties == {'select "all" :id ?': "kept"}


def test_a_database_that_is_no_graph_lists_its_tables(database):
    with pytest.raises(InputError, match=r"Tables seen: orders \(total\); users \(id, name\)"):
        open_graph(database("CREATE TABLE users (id, name); CREATE TABLE orders (total);"))


def test_dangling_edges_and_broken_properties_are_counted_and_kept(database, run):
    graph = open_graph(
        database(
            STANDARD
            + """INSERT INTO nodes VALUES ('c', CAST(x'47ff' AS TEXT), 't', '{oops');
            INSERT INTO edges VALUES ('a', 'gone', 'uses', '{}'), (NULL, 'b', 'uses', '{}'),
            ('b', 'c', NULL, '[1');"""
        )
    )
    stats = run(graph, "stats")
    assert [stats[key] for key in ("nodes", "edges", "dangling_edges", "broken_properties")] == [3, 4, 2, 2]
    assert (graph.nodes[2].name, graph.nodes[2].properties) == ("G\ufffd", {UNPARSED: "{oops"})


def test_the_joiner_in_a_name_does_not_shift_edges(database):
    graph = open_graph(
        database("""CREATE TABLE triples (subject, relation, object);
        INSERT INTO triples VALUES ('a' || char(31) || 'b', 'r', 'c'), (NULL, 'r', 'd'), ('e', 'r', 'f');""")
    )
    assert statements(graph) == [("a\x1fb", "r", "c"), ("e", "r", "f")]


def test_edges_are_all_read_across_runs_and_gaps_in_rowids(database):
    graph = open_graph(
        database("""CREATE TABLE triples (id INTEGER PRIMARY KEY, subject, relation, object);
        WITH RECURSIVE n(i) AS (SELECT -5 UNION ALL SELECT i + 1 FROM n WHERE i < 8994)
        INSERT INTO triples SELECT i, i, 'r', i + 1 FROM n;
        INSERT INTO triples VALUES (9223372036854775807, 1, 'r', 1);""")
    )
    assert (len(graph), graph.edge_count) == (9001, 9001)


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
def test_a_foreign_file_and_its_folder_stay_as_they_were(database, tmp_path, mode):
    path = database(f"PRAGMA journal_mode = {mode};" + STANDARD, "odd ?name#%.db")
    before = files(tmp_path)
    assert len(list(open_graph(path).edges())) == 1
    assert files(tmp_path) == before


def test_what_is_still_in_the_log_is_read_without_changing_it(database, tmp_path):
    path = database("PRAGMA journal_mode = WAL;" + STANDARD)
    (copy := tmp_path / "copy").mkdir()
    with closing(sqlite3.connect(path)) as writer:
        writer.executescript("INSERT INTO nodes VALUES ('c', 'Gamma', 't', '{}');")
        assert len(open_graph(path)) == 3
        for name in ("graph.db", "graph.db-wal"):
            shutil.copy(tmp_path / name, copy)
    before = files(copy)
    assert len(open_graph(copy / "graph.db")) == 3
    assert files(copy) == before


def test_kiths_own_database_is_refused_alone_and_in_a_folder(database, tmp_path):
    path = database(f"PRAGMA application_id = {APPLICATION_ID};" + STANDARD, "renamed.json")
    with pytest.raises(InputError, match="Kith's own database"):
        open_graph(path)
    database(STANDARD)
    graph = open_graph(tmp_path)
    assert len(graph) == 2
    assert "Kith's own database" in graph.notes[0]


def test_a_damaged_file_gives_one_line(database):
    path = database(STANDARD)
    path.write_bytes(path.read_bytes()[:4200])
    with pytest.raises(InputError, match="SQLite cannot read it"):
        open_graph(path)
