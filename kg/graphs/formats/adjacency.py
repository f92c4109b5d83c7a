"""Gephi's two kinds of CSV without headings: a matrix, and rows of a node and those that it leads to."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from kg.graphs.core.model import Edge
from kg.graphs.core.records import Contents, as_number, implied_nodes
from kg.graphs.formats.weights import read_weights
from kg.textfiles import fault

Rows = Sequence[tuple[int, list[str]]]


def read_adjacency(path: Path, records: Rows) -> Contents | None:
    """None if the rows may as well be a table of something else."""
    rows = [(line, _trimmed(cells)) for line, cells in records if any(cells)]
    return (_matrix(path, rows) or _lists(path, rows)) if rows[1:] else None


def _trimmed(cells: list[str]) -> list[str]:
    width = max(at for at, cell in enumerate(cells, 1) if cell)
    return [cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == "'" else cell for cell in cells[:width]]


def _matrix(path: Path, rows: Rows) -> Contents | None:
    corner, *names = rows[0][1]
    if corner or not all(names) or sorted(names) != sorted(cells[0] for _, cells in rows[1:]):
        return None
    given = []
    for line, (source, *cells) in rows[1:]:
        if len(cells) > len(names):
            raise fault(str(path), line, f"{len(cells)} weights for the {len(names)} nodes of the matrix")
        given += [(line, source, target, cell) for target, cell in zip(names, cells, strict=False) if cell]
    weights = read_weights(path, [(line, cell) for line, _, _, cell in given])
    contents = Contents("gephi", implied_nodes(names))
    for line, source, target, cell in given:
        if (weight := as_number(weights.get(cell, cell))) is None:
            raise fault(str(path), line, f"{cell[:40]!r} in the matrix is no number")
        if weight:
            contents.edges.append(Edge(source, target, weight=weight))
    return contents


def _lists(path: Path, rows: Rows) -> Contents | None:
    """A heading never comes again as a value. Rows of one width past two may be triples, or hold weights."""
    first, later = rows[0][1], {cell for _, cells in rows[1:] if cells != rows[0][1] for cell in cells}
    widths = {len(cells) for _, cells in rows}
    if later.isdisjoint(first) or not all(all(cells) for _, cells in rows) or (len(widths) == 1 and widths != {2}):
        return None
    pairs = Counter((cells[0], target) for _, cells in rows for target in cells[1:])
    edges = [Edge(source, target, weight=float(count)) for (source, target), count in pairs.items()]
    note = f"{path.name} has no headings; each row was read as a node and those that it leads to"
    return Contents("gephi", implied_nodes(cell for _, cells in rows for cell in cells), edges, notes=[note])
