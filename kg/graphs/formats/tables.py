"""CSV: a table of nodes, a table of edges, or both in one. A row with two ends is an edge."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from kg.csvfiles import CODE_FENCE, find_row, read_records, read_table
from kg.errors import InputError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import (
    DIRECTED,
    EDGE_ROLES,
    END_PAIRS,
    NODE_ROLES,
    Contents,
    bare,
    edge_layout,
    either_from,
    has_ends,
    implied_nodes,
    node_layout,
    parse_json,
    stored_properties,
    to_json,
)
from kg.graphs.formats.adjacency import read_lists, read_matrix
from kg.graphs.formats.bulkcsv import dialect_of, header_beside, read_bulk
from kg.graphs.formats.margins import note_added_rows
from kg.graphs.formats.numbers import read_numbers

NODE_COLUMNS = ("id", "name", "type", "description", "properties", "embedding")
EDGE_COLUMNS = ("source", "target", "type", "weight", "id", "description", "properties")
ALL_COLUMNS = ("id", "name", "type", "source", "target", "weight", "description", "properties", "embedding")
KNOWN_HEADINGS = {
    name: () for names in (*END_PAIRS, *NODE_ROLES.values(), *EDGE_ROLES.values()) for name in names if len(name) > 1
}

# A spreadsheet computes a cell that starts with one of these, unless an apostrophe goes before it.
NEEDS_APOSTROPHE = re.compile("[=+\\-@＝＋－＠']")
# Readers of CSV trim spaces and rewrite line ends, so such text is written as a JSON string behind the apostrophe.
FRAGILE = re.compile(r"^\s|\s$|[\x00-\x08\x0b-\x1f\xa0\ufeff]")
# In Gephi's tables, `Type` is an edge's direction. An edge of a mixed graph has one unless it says otherwise.
GEPHI_TYPES = {"directed": "true", "mixed": "true", "undirected": "false", "mutual": "false"}


def read_csv(path: Path) -> Contents:
    header = find_row(path, lambda cells: dialect_of(cells) or _has_keys(cells))
    if header and dialect_of(header.cells):
        return read_bulk(path, header.cells, read_records(path, header.separator, header.line + 1))
    if (beside := header_beside(path)) and (apart := find_row(beside, dialect_of)):
        return read_bulk(path, apart.cells, read_records(path, apart.separator))
    if first := find_row(path, lambda cells: any(cells[1:])):
        rows = partial(read_records, path, first.separator, first.line)
        if found := read_matrix(path, rows(), sure=not header) or (not header and read_lists(path, rows())):
            return found
    return _read_headed(path)


def _has_keys(columns: Iterable[str]) -> bool:
    return has_ends(edge_layout(tuple(columns))) or bool(node_layout(tuple(columns)).keys() & {"id", "name"})


def _read_headed(path: Path) -> Contents:
    table = read_table(path, KNOWN_HEADINGS)
    if not _has_keys(table.columns):
        found = ", ".join(table.columns)[:200]
        raise InputError(f"{path}: no columns for edges (source, target) or nodes (id, name) among: {found}")
    edges = edge_layout(table.columns)
    rows = [(line, {column: _uncovered(cell) for column, cell in row.items() if cell}) for line, row in table.rows]
    weight = edges.get("weight", "")
    weights = read_numbers(path, [(line, record[weight]) for line, record in rows if weight in record])
    kinds = {bare(record.get("type", "")) for _, record in rows} - {""}
    directions = "undirected" in kinds or (bool(kinds) and kinds <= GEPHI_TYPES.keys())
    gephi = has_ends(edges) and directions and "properties" not in table.columns
    contents = Contents("csv")
    if not has_ends(edges):
        nodes = node_layout(table.columns)
        grid = [(line, [record.get(column, "") for column in table.columns]) for line, record in rows]
        added = note_added_rows(contents, grid, [table.columns.index(nodes.get("id") or nodes["name"])])
        rows = [(line, record) for line, record in rows if line not in added]
    for line, record in rows:
        if list(record.values()) == [CODE_FENCE]:
            continue
        if record.get(weight) in weights:
            record[weight] = weights[record[weight]]
        if gephi and bare(record.get("type", "directed")) in GEPHI_TYPES:
            record[DIRECTED] = GEPHI_TYPES[bare(record.pop("type", "directed"))]
            record |= {"type": record.pop("kind")} if "kind" in record else {}
        half_an_edge = has_ends(edges) and (edges["source"] in record) != (edges["target"] in record)
        contents.take(None if half_an_edge else either_from(record), f"line {line}")
    if gephi:
        contents.implied = implied_nodes(end for edge in contents.edges for end in (edge.source, edge.target))
    return contents


def _uncovered(cell: str) -> str:
    if cell.startswith("'\""):
        with suppress(ValueError):
            return str(parse_json(cell[1:]))
    # Text copied from a web page brings no-break spaces, and a name with one is still the same name.
    cell = cell.replace("\xa0", " ")
    return cell[1:] if cell.startswith("'") and NEEDS_APOSTROPHE.match(cell, 1) else cell


def _cell(value: str | float) -> str:
    if not isinstance(value, str):
        return repr(value)
    if FRAGILE.search(value):
        value = "'" + to_json(value).replace("\ufeff", "\\ufeff")
    elif NEEDS_APOSTROPHE.match(value):
        value = "'" + value
    return '"' + value.replace('"', '""') + '"' if value else ""


def _row(item: Node | Edge) -> Mapping[str, Any]:
    rest = stored_properties(item) if isinstance(item, Edge) else dict(item.properties)
    row: dict[str, Any] = {"id": item.id, "type": item.type}
    if isinstance(rest.get("description"), str) and rest["description"]:
        row["description"] = rest.pop("description")
    row["properties"] = to_json(rest) if rest else ""
    if isinstance(item, Edge):
        return row | {"source": item.source, "target": item.target, "weight": item.weight}
    return row | {"name": item.name, "embedding": to_json(item.vector) if item.vector else ""}


def _table(columns: tuple[str, ...], *groups: Iterable[Node | Edge]) -> Iterator[str]:
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    yield "\ufeff" + ",".join(columns) + "\r\n"
    for items in groups:
        for row in map(_row, items):
            yield ",".join(_cell(row.get(column, "")) for column in columns) + "\r\n"


def write_csv(graph: Graph) -> Iterator[str]:
    return _table(ALL_COLUMNS, graph.nodes, graph.edges())


def write_nodes_csv(graph: Graph) -> Iterator[str]:
    return _table(NODE_COLUMNS, graph.nodes)


def write_edges_csv(graph: Graph) -> Iterator[str]:
    return _table(EDGE_COLUMNS, graph.edges())
