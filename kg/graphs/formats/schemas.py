"""Which tables and columns of a SQLite file hold its graph."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

from kg.graphs.core.records import Layout, edge_layout, has_ends, node_layout

# Node table and its id; edge table and its source, target and type. Each has its names in a column `name`.
PROFILES = {
    "unified": ("unified_nodes", "node_id", "unified_edges", "source_node_id", "target_node_id", "edge_type"),
    "standard": ("nodes", "id", "edges", "source", "target", "type"),
    "claude": ("nodes", "node_id", "edges", "source_node_id", "target_node_id", "edge_type"),
    "hal": ("nodes", "id", "edges", "source_id", "target_id", "edge_type"),
    "from_node": ("nodes", "id", "edges", "from_node", "to_node", "type"),
    "entities": ("entities", "id", "relations", "source_id", "target_id", "relation_type"),
}
NODE_TABLE_HINTS = ("node", "entit", "concept", "vert")
EDGE_TABLE_HINTS = ("edge", "relation", "link", "triple")
# Ends are tried against each likely node table; this many rows tell a match from none.
SAMPLED_ROWS = 200


@dataclass(frozen=True)
class GraphTable:
    """A table of nodes or edges, and what its columns mean."""

    name: str
    columns: tuple[str, ...]
    layout: Layout


@dataclass(frozen=True)
class Schema:
    """The tables that hold a database's graph."""

    profile: str
    nodes: GraphTable | None
    edges: GraphTable | None


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def list_tables(db: sqlite3.Connection) -> dict[str, tuple[str, ...]]:
    """Ordinary tables with their columns. Views and virtual tables run code of the file's choosing, and are left."""
    rows = db.execute("SELECT name, rootpage FROM sqlite_master WHERE type = 'table' ORDER BY name").fetchall()
    shadows = {
        f"{name}_{suffix}"
        for name, page in rows
        if not page
        for suffix in ("config", "content", "data", "idx", "docsize", "segments", "segdir", "stat", "node", "parent")
    }
    return {
        name: tuple(column for (column,) in db.execute("SELECT name FROM pragma_table_info(?)", (name,)))
        for name, page in rows
        if page and name not in shadows and not name.startswith("sqlite_")
    }


def detect(db: sqlite3.Connection, tables: dict[str, tuple[str, ...]]) -> Schema | None:
    return _by_profile(tables) or _by_heuristic(db, tables)


def _by_profile(tables: dict[str, tuple[str, ...]]) -> Schema | None:
    names = {name.lower(): name for name in tables}

    def table(name: str, guess: Callable[[tuple[str, ...]], Layout], roles: Layout) -> GraphTable | None:
        columns = tables[names[name]] if name in names else ()
        spelt = {column.lower(): column for column in columns}
        if not spelt.keys() >= set(roles.values()):
            return None
        return GraphTable(names[name], columns, {**guess(columns), **{role: spelt[key] for role, key in roles.items()}})

    for profile, (node_table, node_id, edge_table, source, target, kind) in PROFILES.items():
        nodes = table(node_table, node_layout, {"id": node_id, "name": "name"})
        edges = table(edge_table, edge_layout, {"source": source, "target": target, "type": kind})
        if nodes and edges:
            return Schema(profile, nodes, edges)
    return None


def _by_heuristic(db: sqlite3.Connection, tables: dict[str, tuple[str, ...]]) -> Schema | None:
    for name in sorted(tables, key=lambda name: _rank(name, EDGE_TABLE_HINTS)):
        layout = edge_layout(tables[name])
        hinted = _hinted(name, EDGE_TABLE_HINTS)
        if declared := _by_foreign_keys(db, tables, name, layout):
            return declared
        if not has_ends(layout):
            continue
        edges = GraphTable(name, tables[name], layout)
        if nodes := _node_table(db, tables, edges):
            return Schema("heuristic", nodes, edges)
        if hinted or "type" in layout or len(tables) == 1:
            return Schema("triples", None, edges)
    alone = [table for table in _likely_nodes(tables) if _hinted(table.name, NODE_TABLE_HINTS)]
    return Schema("heuristic", alone[0], None) if alone else None


def _by_foreign_keys(
    db: sqlite3.Connection, tables: dict[str, tuple[str, ...]], name: str, layout: Layout
) -> Schema | None:
    """Two columns that refer to one other table are the ends of an edge, whatever they are called."""
    keys = db.execute('SELECT "from", lower("table"), "to" FROM pragma_foreign_key_list(?)', (name,)).fetchall()
    for other, columns in tables.items():
        referred = {column: key for column, table, key in keys if table == other.lower() and other != name}
        ends = [column for column in tables[name] if column in referred]
        if has_ends(layout):
            ends = [end for end in (layout["source"], layout["target"]) if end in referred]
        if len(ends) < 2:
            continue
        primary = db.execute("SELECT name FROM pragma_table_info(?) WHERE pk = 1", (other,)).fetchone()
        wanted = referred[ends[0]] or (primary[0] if primary else "")
        if key := next((column for column in columns if column.lower() == wanted.lower()), None):
            nodes = GraphTable(other, columns, {**node_layout(columns), "id": key})
            edges = GraphTable(name, tables[name], {**layout, "source": ends[0], "target": ends[1]})
            return Schema("heuristic", nodes, edges)
    return None


def _node_table(db: sqlite3.Connection, tables: dict[str, tuple[str, ...]], edges: GraphTable) -> GraphTable | None:
    """The table whose ids or names the edges use most; or one that is called a node table, if none matches."""
    source = quoted(edges.layout["source"])
    # A column of whole numbers with a gap in it comes out of pandas as REAL.
    whole = f"CASE typeof({source}) WHEN 'real' THEN CAST({source} AS INTEGER) ELSE {source} END"
    sample = f"SELECT CAST({whole} AS TEXT) AS tip FROM {quoted(edges.name)} LIMIT {SAMPLED_ROWS}"

    def matches(table: GraphTable) -> int:
        columns = [table.layout[role] for role in ("id", "name") if role in table.layout]
        tests = [f"tip IN (SELECT CAST({quoted(key)} AS TEXT) FROM {quoted(table.name)})" for key in columns]
        return int(db.execute(f"SELECT count(*) FROM ({sample}) WHERE {' OR '.join(tests)}").fetchone()[0])

    rated = [(matches(table), table) for table in _likely_nodes(tables) if table.name != edges.name]
    rated = [(count, table) for count, table in rated if count or _hinted(table.name, NODE_TABLE_HINTS)]
    # Whole numbers match the ids of any table, so among those that match, the table's name comes first.
    rated.sort(key=lambda pair: (not pair[0], not _hinted(pair[1].name, NODE_TABLE_HINTS), -pair[0]))
    return rated[0][1] if rated else None


def _likely_nodes(tables: dict[str, tuple[str, ...]]) -> list[GraphTable]:
    names = sorted(tables, key=lambda name: _rank(name, NODE_TABLE_HINTS))
    found = (GraphTable(name, tables[name], node_layout(tables[name])) for name in names)
    return [table for table in found if table.layout.keys() & {"id", "name"}]


def _hinted(name: str, hints: tuple[str, ...]) -> bool:
    return any(hint in name.lower() for hint in hints)


def _rank(name: str, hints: tuple[str, ...]) -> tuple[int, int]:
    return next((at for at, hint in enumerate(hints) if hint in name.lower()), len(hints)), len(name)
