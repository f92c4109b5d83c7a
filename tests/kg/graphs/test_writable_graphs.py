import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kg.errors import InputError, NotFoundError
from kg.graphs.core.model import Edge, Node
from kg.graphs.loader import open_graph
from kg.graphs.writable import create_graph, editing


@pytest.fixture
def path(tmp_path):
    create_graph(path := tmp_path / "own.db")
    with editing(path) as editor:
        editor.put_nodes([Node("a", "Alpha", "tool", {"note": "walrus"}, (1.0, 2.0)), Node("b", "Beta")])
        editor.put_edges([Edge("a", "b", "uses", id="e")])
    return path


def matching(path, word):
    with closing(sqlite3.connect(path)) as db:
        db.execute("INSERT INTO nodes_fts(nodes_fts, rank) VALUES ('integrity-check', 1)")
        return [name for (name,) in db.execute("SELECT name FROM nodes_fts WHERE nodes_fts MATCH ?", (word,))]


def test_the_text_index_follows_each_change(path):
    assert (open_graph(path).format, matching(path, "walrus")) == ("sqlite:standard", ["Alpha"])
    with editing(path) as editor:
        editor.update_node("a", name="Aleph", properties={"note": None, "mood": "otter"})
        assert editor.node("a") == Node("a", "Aleph", "tool", {"mood": "otter"}, (1.0, 2.0))
    assert (matching(path, "walrus"), matching(path, "otter")) == ([], ["Aleph"])
    with editing(path) as editor:
        assert editor.delete_nodes(["a", "absent"]) == 1
    assert (matching(path, "otter"), open_graph(path).edge_count) == ([], 0)


def test_edges_are_read_changed_and_removed(path):
    with editing(path) as editor:
        editor.update_edge("e", weight=0, properties={"why": "x"})
        assert editor.edges_of("b") == [Edge("a", "b", "uses", {"why": "x"}, 0, "e")]
        assert editor.put_edges([Edge("b", "a")]) == editor.put_edges([Edge("b", "a", weight=2)])
        assert editor.delete_edges(["e"]) == 1
    assert [edge.weight for edge in open_graph(path).edges()] == [2]


def test_a_transaction_that_fails_writes_nothing(path):
    with pytest.raises(NotFoundError, match="'absent'"), editing(path) as editor:
        editor.put_nodes([Node("c", "Gamma")])
        editor.put_edges([Edge("c", "absent")])
    assert len(open_graph(path)) == 2


def test_copying_a_graph_in_twice_changes_nothing(path, sketch):
    for _ in range(2):
        with editing(path) as editor:
            editor.put_graph(sketch("x r y, x r y"))
    assert (len(open_graph(path)), open_graph(path).edge_count) == (4, 3)


def test_readers_see_whole_transactions_while_several_write(path):
    def add(number):
        with editing(path) as editor:
            editor.put_nodes([Node(f"n{number}", "N")])
            editor.put_edges([Edge("a", f"n{number}")])
        graph = open_graph(path)
        return len(graph) - graph.edge_count

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(add, range(9))) == {1}
    assert len(open_graph(path)) == 11


def test_a_foreign_database_is_neither_edited_nor_overwritten(tmp_path):
    with closing(sqlite3.connect(foreign := tmp_path / "theirs.db")) as db:
        db.execute("CREATE TABLE nodes (id, name, type, properties)")
    before = foreign.read_bytes()
    with pytest.raises(InputError, match="only graphs that it created"), editing(foreign):
        pass
    with pytest.raises(InputError, match="never overwritten"):
        create_graph(foreign, overwrite=True)
    assert foreign.read_bytes() == before


def test_a_graph_without_direction_stays_so(tmp_path, sketch):
    create_graph(tmp_path / "g.db", sketch("a r b", directed=False))
    assert not open_graph(tmp_path / "g.db").directed
