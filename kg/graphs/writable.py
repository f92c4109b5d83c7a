"""Graphs that Kith creates and changes: SQLite files in the standard schema."""

import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from kg.errors import InputError, KithError, NotFoundError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import DIRECTED, as_number, as_vector, edge_from, edge_id, stored_properties, to_json
from kg.graphs.formats.sqlite import BUSY_SECONDS, GRAPH_APPLICATION_ID, SELECT_NODES, application_id, stored_node

SCHEMA_VERSION = 1
SCHEMA = f"""
BEGIN;
PRAGMA application_id = {GRAPH_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    type TEXT NOT NULL DEFAULT 'entity',
    properties TEXT DEFAULT '{{}}',
    created_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE edges (
    id TEXT PRIMARY KEY,
    source TEXT NOT NULL REFERENCES nodes(id),
    target TEXT NOT NULL REFERENCES nodes(id),
    type TEXT NOT NULL DEFAULT 'relates_to',
    properties TEXT DEFAULT '{{}}',
    weight REAL DEFAULT 1.0,
    created_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX edges_by_source ON edges(source);
CREATE INDEX edges_by_target ON edges(target);
CREATE TABLE node_vectors (id TEXT PRIMARY KEY REFERENCES nodes(id), vector TEXT NOT NULL);
CREATE TABLE graph_info (key TEXT PRIMARY KEY, value);
CREATE VIRTUAL TABLE nodes_fts USING fts5(name, type, properties, content=nodes, content_rowid=rowid);
CREATE TRIGGER nodes_ai AFTER INSERT ON nodes BEGIN
    INSERT INTO nodes_fts(rowid, name, type, properties) VALUES (new.rowid, new.name, new.type, new.properties);
END;
CREATE TRIGGER nodes_ad AFTER DELETE ON nodes BEGIN
    INSERT INTO nodes_fts(nodes_fts, rowid, name, type, properties)
    VALUES ('delete', old.rowid, old.name, old.type, old.properties);
END;
CREATE TRIGGER nodes_au AFTER UPDATE ON nodes BEGIN
    INSERT INTO nodes_fts(nodes_fts, rowid, name, type, properties)
    VALUES ('delete', old.rowid, old.name, old.type, old.properties);
    INSERT INTO nodes_fts(rowid, name, type, properties) VALUES (new.rowid, new.name, new.type, new.properties);
END;
COMMIT;
"""
# Not INSERT OR REPLACE, which deletes without firing the trigger that keeps the text index true.
PUT_NODE = """INSERT INTO nodes (id, name, type, properties) VALUES (?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, type = excluded.type, properties = excluded.properties"""
PUT_EDGE = """INSERT INTO edges (id, source, target, type, properties, weight) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET source = excluded.source, target = excluded.target, type = excluded.type,
properties = excluded.properties, weight = excluded.weight"""
# Only in a graph with this mark does a reader look at each edge for its direction.
NOTE_MIXED = "INSERT OR REPLACE INTO graph_info VALUES ('mixed', 1)"
EDGE_COLUMNS = ("id", "source", "target", "type", "properties", "weight")


class Editor:
    """Reads and writes within one transaction of `editing`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.removed_text = False

    @property
    def directed(self) -> bool:
        """Whether an edge that does not say has a direction."""
        return not self._db.execute("SELECT 1 FROM graph_info WHERE key = 'directed' AND NOT value").fetchone()

    def node(self, node_id: str) -> Node | None:
        row = self._db.execute(f"{SELECT_NODES} WHERE id = ?", (node_id,)).fetchone()
        return stored_node(row) if row else None

    def edge(self, edge_id: str) -> Edge | None:
        return next(iter(self._edges("id = ?", edge_id)), None)

    def edges_of(self, node_id: str) -> list[Edge]:
        return self._edges("source = ? OR target = ?", node_id, node_id)

    def _edges(self, test: str, *values: str) -> list[Edge]:
        rows = self._db.execute(f"SELECT {', '.join(EDGE_COLUMNS)} FROM edges WHERE {test}", values)
        records, directed = (dict(zip(EDGE_COLUMNS, row, strict=True)) for row in rows), self.directed
        return [edge for record in records if (edge := edge_from(record, directed=directed))]

    def put_nodes(self, nodes: Iterable[Node]) -> None:
        """Adds each node, or replaces the one with its id."""
        for node in nodes:
            if not node.id or not node.name or not node.type:
                raise InputError("a node needs an id, a name and a type")
            self._db.execute(PUT_NODE, (node.id, node.name, node.type, to_json(dict(node.properties))))
            self._db.execute("DELETE FROM node_vectors WHERE id = ?", (node.id,))
            if vector := node.vector and as_vector(list(node.vector)):
                self._db.execute("INSERT INTO node_vectors VALUES (?, ?)", (node.id, to_json(vector)))

    def put_edges(self, edges: Iterable[Edge]) -> list[str]:
        """Adds each edge, or replaces the one with its `edge_id`, and gives their ids. Both ends must exist."""
        ids, edges = [], list(edges)
        if any(edge.directed for edge in edges):
            self._allow_directions()
        for edge in edges:
            for end in (edge.source, edge.target):
                if not self._db.execute("SELECT 1 FROM nodes WHERE id = ?", (end,)).fetchone():
                    raise NotFoundError(f"no node has the id {end!r}; add it before its edges")
            if not edge.type or as_number(edge.weight) is None:
                raise InputError("an edge needs a type, and a weight that is a finite number")
            ids.append(edge_id(edge))
            self._db.execute(PUT_EDGE, _edge_row(edge, ids[-1]))
            if DIRECTED in stored_properties(edge):
                self._db.execute(NOTE_MIXED)
        return ids

    def put_graph(self, graph: Graph) -> None:
        """Copies a graph in as it is, with its repeated and dangling edges. Doing it twice changes nothing."""
        self.put_nodes(graph.nodes)
        if graph.directed and graph.edge_count:
            self._allow_directions()
        if graph.undirected.any():
            self._db.execute(NOTE_MIXED)
        seen: Counter[str] = Counter()

        def rows() -> Iterator[tuple[object, ...]]:
            for edge in graph.edges():
                # Ids that merely number a file's rows would collide with the next file's.
                key = edge_id(replace(edge, id="") if edge.id.isdecimal() else edge)
                seen[key] += 1
                yield _edge_row(edge, key if seen[key] == 1 else f"{key}#{seen[key]}")

        self._db.executemany(PUT_EDGE, rows())

    def _allow_directions(self) -> None:
        """In a graph that had none, each edge from before now has to say that it lacks one."""
        if self._db.execute("UPDATE graph_info SET value = 1 WHERE key = 'directed' AND NOT value").rowcount:
            self._db.execute("UPDATE edges SET properties = json_set(properties, '$.directed', json('false'))")
            self._db.execute(NOTE_MIXED)

    def update_node(self, node_id: str, name: str = "", type: str = "", properties: Mapping[str, Any] = {}) -> Node:
        """Changes what is given. A property set to None is removed."""
        if (node := self.node(node_id)) is None:
            raise NotFoundError(f"no node has the id {node_id!r}")
        node = replace(node, name=name or node.name, type=type or node.type, properties=_patched(node, properties))
        self.put_nodes([node])
        return node

    def update_edge(
        self, edge_id: str, type: str = "", weight: float | None = None, properties: Mapping[str, Any] = {}
    ) -> Edge:
        if (edge := self.edge(edge_id)) is None:
            raise NotFoundError(f"no edge has the id {edge_id!r}")
        weight = edge.weight if weight is None else weight
        edge = replace(edge, type=type or edge.type, weight=weight, properties=_patched(edge, properties))
        self.put_edges([edge])
        return edge

    def delete_nodes(self, ids: Iterable[str]) -> int:
        """Removes the nodes with their edges, and says how many nodes there were."""
        rows = [{"id": node_id} for node_id in ids]
        self._db.executemany("DELETE FROM edges WHERE source = :id OR target = :id", rows)
        self._db.executemany("DELETE FROM node_vectors WHERE id = :id", rows)
        count = self._db.executemany("DELETE FROM nodes WHERE id = :id", rows).rowcount
        self.removed_text |= count > 0
        return count

    def delete_edges(self, ids: Iterable[str]) -> int:
        return self._db.executemany("DELETE FROM edges WHERE id = ?", ((key,) for key in ids)).rowcount


def is_writable(path: Path) -> bool:
    return path.is_file() and application_id(path) == GRAPH_APPLICATION_ID


@contextmanager
def editing(path: Path) -> Iterator[Editor]:
    """One transaction on a graph that Kith created: all of it is written, or none. It blocks."""
    if not is_writable(path):
        raise InputError(f"{path}: Kith changes only graphs that it created; copy this one with `kith kg import`")
    try:
        with closing(sqlite3.connect(path, BUSY_SECONDS, isolation_level=None)) as db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN IMMEDIATE")
            if db.execute("PRAGMA user_version").fetchone()[0] > SCHEMA_VERSION:
                raise InputError(f"{path}: a newer Kith made this graph; upgrade to change it")
            yield (editor := Editor(db))
            if editor.removed_text:
                # Until then, FTS5 only marks the words of a deleted row, and they stay in the file.
                db.execute("INSERT INTO nodes_fts(nodes_fts) VALUES ('optimize')")
            db.execute("COMMIT")
    except UnicodeEncodeError:
        raise InputError("the text holds half a character, which cannot be stored") from None
    except sqlite3.Error as error:
        raise KithError(f"{path}: {error}") from None


def create_graph(path: Path, content: Graph | None = None, *, overwrite: bool = False) -> None:
    """Makes a new graph, empty or a copy of `content`. The file appears whole or not at all."""
    with new_file(path, overwrite) as draft:
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            db.executescript(SCHEMA)
            db.execute("INSERT INTO graph_info VALUES ('directed', ?)", (content is None or content.directed,))
        if content is not None:
            with editing(draft) as editor:
                editor.put_graph(content)


@contextmanager
def new_file(path: Path, overwrite: bool) -> Iterator[Path]:
    """A draft beside `path`, which takes its place once it is complete."""
    if path.exists():
        if not path.is_file():
            raise InputError(f"{path}: this is a folder or a device; name a file")
        if path.stat().st_size > 1 and application_id(path) not in (None, GRAPH_APPLICATION_ID):
            raise InputError(f"{path}: this database is not a graph that Kith created, and is never overwritten")
        if not overwrite:
            raise InputError(f"{path}: it exists already; choose another name, or overwrite it with --force")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        draft.touch()
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _edge_row(edge: Edge, key: str) -> tuple[object, ...]:
    properties = to_json(stored) if (stored := stored_properties(edge)) else "{}"
    return key, edge.source, edge.target, edge.type, properties, edge.weight


def _patched(item: Node | Edge, changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = {**item.properties, **changes}
    return {key: value for key, value in merged.items() if value is not None or key not in changes}
