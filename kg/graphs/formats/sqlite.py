"""Reading any SQLite graph, without changing a byte of it or leaving a file beside it."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path

from kg.errors import InputError
from kg.graphs.core.columns import split
from kg.graphs.core.graph import EdgeColumns, EdgeFilter, Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import DIRECTED, NESTED, as_text, bare, edge_from, implied_nodes, node_from
from kg.graphs.formats.schemas import GraphTable, Schema, detect, list_tables, quoted

# "KGRF". It marks the graphs that Kith created, the only ones that it writes to.
GRAPH_APPLICATION_ID = 0x4B475246
BUSY_SECONDS = 30
# Edges are fetched as one joined text for each column, which takes a third of the time that rows do.
ROWS_PER_RUN = 1 << 16
JOINER = "\x1f"
READ_ATTEMPTS = 3

Stamp = tuple[tuple[int, ...], ...]


def stamp(path: Path) -> Stamp:
    """Differs whenever the file, or the log that SQLite keeps beside it, has changed."""
    found = []
    for file in (path, _beside(path, "-wal")):
        try:
            status = file.stat()
        except FileNotFoundError:
            continue
        found.append((status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return tuple(found)


def application_id(path: Path) -> int | None:
    """None for a file that is not SQLite's.

    SQLite is asked in place of reading the header, since closing a file drops all of this process's locks on it.
    """
    try:
        with closing(_connect(path, "immutable=1")) as db:
            return int(db.execute("PRAGMA application_id").fetchone()[0])
    except sqlite3.Error as error:
        return None if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CANTOPEN) else 0


def read_sqlite(path: Path, name: str) -> Graph:
    # A foreign file is read without locks, so a reading that its owner's writing overlapped is done again.
    for _ in range(READ_ATTEMPTS):
        before, own = stamp(path), application_id(path) == GRAPH_APPLICATION_ID
        try:
            graph = _read(path, name)
        except InputError:
            if stamp(path) == before:
                raise
            continue
        if own or stamp(path) == before or _beside(path, "-wal").exists():
            return graph
    raise InputError(f"{path}: it keeps changing while it is read; try again, or open a copy")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    with ExitStack() as stack:
        try:
            db = stack.enter_context(closing(_open_unchanged(path, stack)))
            db.execute("BEGIN")
            _refuse_memory(db, path)
            yield db
        except sqlite3.Error as error:
            raise InputError(f"{path}: SQLite cannot read it: {error}") from None


def _open_unchanged(path: Path, stack: ExitStack) -> sqlite3.Connection:
    logs = [suffix for suffix in ("-wal", "-journal") if _beside(path, suffix).exists()]
    if not logs:
        # Opened merely read-only, a file in WAL mode gets a log and an index beside it.
        return _connect(path, "mode=ro" if application_id(path) == GRAPH_APPLICATION_ID else "immutable=1")
    db = _connect(path, "mode=ro&readonly_shm=1")
    try:
        db.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        db.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise
        # The log has to be replayed first, which may be done only to a copy.
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "graph"
        for suffix in ("", *logs):
            shutil.copyfile(_beside(path, suffix), _beside(copy, suffix))
        return _connect(copy, "mode=rw")
    return db


def _connect(path: Path, options: str) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?{options}"
    db = sqlite3.connect(uri, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    db.text_factory = lambda raw: raw.decode(errors="replace")
    db.execute("PRAGMA trusted_schema = OFF")
    return db


def _beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}{suffix}")


def _refuse_memory(db: sqlite3.Connection, path: Path) -> None:
    """Read as a graph, Kith's own database would show every chat to everyone."""
    (found,) = db.execute("PRAGMA application_id").fetchone()
    if found not in (0, GRAPH_APPLICATION_ID):
        from kg.store.db.sqlite import APPLICATION_ID

        if found == APPLICATION_ID:
            raise InputError(f"{path}: this is Kith's own database or a backup of it, which is never opened as a graph")


def _read(path: Path, name: str) -> Graph:
    with reading(path) as db:
        tables = list_tables(db)
        schema = detect(db, tables)
        if schema is None:
            seen = "; ".join(f"{table} ({', '.join(columns)})" for table, columns in tables.items()) or "none"
            raise InputError(f"{path}: no table of nodes or edges was recognised. Tables seen: {seen}"[:2000])
        runs = _edge_runs(db, schema.edges) if schema.edges else iter(())
        notes: list[str] = []
        directed, mixed = True, schema.edges is not None and DIRECTED in schema.edges.columns
        if schema.nodes is None:
            runs = iter(held := list(runs))
            nodes = implied_nodes(end for run in held for end in chain.from_iterable(zip(*run[:2], strict=True)))
        elif db.execute("PRAGMA application_id").fetchone()[0] == GRAPH_APPLICATION_ID:
            nodes = [stored_node(row) for row in db.execute(f"{SELECT_NODES} ORDER BY nodes.rowid")]
            info = dict(db.execute("SELECT key, value FROM graph_info"))
            directed, mixed = bool(info["directed"]), bool(info.get("mixed"))
        else:
            nodes = _nodes(db, schema.nodes, notes)
        reader = partial(_edges, path, schema)
        graph = Graph(name, nodes, reader, directed=directed, format=f"sqlite:{schema.profile}", notes=notes)
        return graph.connect(runs, mixed=mixed)


SELECT_NODES = "SELECT id, name, type, properties, vector FROM nodes LEFT JOIN node_vectors USING (id)"
STORED_NODE = {role: role for role in ("id", "name", "type", "vector")}


def stored_node(row: tuple[object, ...]) -> Node:
    """From a row of `SELECT_NODES`, in a graph that Kith created."""
    record = dict(zip(("id", "name", "type", "properties", "vector"), row, strict=True))
    return node_from(record, STORED_NODE) or Node("", "")


def _nodes(db: sqlite3.Connection, table: GraphTable, notes: list[str]) -> list[Node]:
    rows = db.execute(f"SELECT {', '.join(map(quoted, table.columns))} FROM {quoted(table.name)}")
    found = [node_from(dict(zip(table.columns, row, strict=True)), table.layout) for row in rows]
    if skipped := found.count(None):
        notes.append(f"{skipped} rows of {table.name} have neither id nor name; skipped")
    return [node for node in found if node]


def _edge_runs(db: sqlite3.Connection, table: GraphTable) -> Iterator[EdgeColumns]:
    columns = [quoted(table.layout[role]) if role in table.layout else "''" for role in ("source", "target", "type")]
    name = f"{quoted(table.name)} NOT INDEXED"
    plain = f"SELECT {', '.join(columns)} FROM {name}"
    sample = db.execute(f"{plain} LIMIT 1").fetchone() or ()
    if not _has_rowid(db, table) or any(isinstance(cell, bytes | float) for cell in sample):
        yield from _row_runs(db.execute(plain))
        return
    # As a bound value the joiner would be copied for each row, which doubles the time.
    texts = [f"group_concat({column}, '{JOINER}')" for column in columns]
    filled = [f"count({column})" for column in columns]
    joined = f"SELECT count(*), min({', '.join(filled)}), {', '.join(texts)} FROM {name}"
    span = " WHERE _rowid_ BETWEEN :first AND :last"
    (first,) = db.execute(f"SELECT min(_rowid_) FROM {name}").fetchone()
    (final,) = db.execute(f"SELECT max(_rowid_) FROM {name}").fetchone()
    while first is not None:
        bounds = {"first": first, "last": min(first + ROWS_PER_RUN - 1, final)}
        count, without_nulls, *texts = db.execute(joined + span, bounds).fetchone()
        sources, targets, types = (split(text or "", JOINER) for text in texts)
        # A NULL makes a list too short, and a name that holds the joiner makes it too long.
        if len(sources) == len(targets) == len(types) == count == without_nulls:
            yield sources, targets, types
        else:
            yield from _row_runs(db.execute(plain + span, bounds))
        (first,) = db.execute(f"SELECT min(_rowid_) FROM {name} WHERE _rowid_ > :last", bounds).fetchone()


def _has_rowid(db: sqlite3.Connection, table: GraphTable) -> bool:
    try:
        db.execute(f"SELECT _rowid_ FROM {quoted(table.name)} LIMIT 0")
    except sqlite3.OperationalError:
        return False
    return "_rowid_" not in table.columns


def _row_runs(rows: sqlite3.Cursor) -> Iterator[EdgeColumns]:
    while run := rows.fetchmany(ROWS_PER_RUN):
        sources, targets, types = (list(map(as_text, column)) for column in zip(*run, strict=True))
        yield sources, targets, types


def _edges(path: Path, schema: Schema, wanted: EdgeFilter) -> Iterator[Edge]:
    if (table := schema.edges) is None:
        return
    tests, values = [], {}
    if wanted.touching:
        ends = [quoted(table.layout[role]) for role in ("source", "target")]
        # Ends that are neither text nor whole numbers are spelt in Python, and so compared there.
        tests.append(
            " OR ".join(f"CAST({end} AS TEXT) IN (:id, :name) OR typeof({end}) IN ('real', 'blob')" for end in ends)
        )
        values = {"id": wanted.touching.id, "name": wanted.touching.name}
    if wanted.broken:
        texts = [quoted(column) for column in table.columns if bare(column) in NESTED]
        if not texts:
            return
        tests.append(
            " OR ".join(f"({text} <> '{{}}' AND NOT ({text} LIKE '{{%' AND json_valid({text})))" for text in texts)
        )
    where = " AND ".join(f"({test})" for test in tests) or "1"
    with reading(path) as db:
        # The order is that of `_edge_runs`, whatever index might serve.
        where += " ORDER BY _rowid_" if _has_rowid(db, table) else ""
        own = db.execute("PRAGMA application_id").fetchone()[0] == GRAPH_APPLICATION_ID
        columns = [column for column in table.columns if not (own and column == "created_at")]
        for row in db.execute(
            f"SELECT {', '.join(map(quoted, columns))} FROM {quoted(table.name)} WHERE {where}", values
        ):
            if edge := edge_from(dict(zip(columns, row, strict=True)), table.layout):
                yield edge
