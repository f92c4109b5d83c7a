"""Gephi's two kinds of CSV without headings: a matrix, and rows of a node and those that it leads to."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from kg.graphs.core.model import Edge, folded
from kg.graphs.core.records import Contents, as_number, implied_nodes
from kg.graphs.formats.numbers import read_numbers
from kg.textfiles import fault

Records = Iterator[tuple[int, list[str]]]


def _trimmed(cells: list[str]) -> list[str]:
    width = max(at for at, cell in enumerate(cells, 1) if cell)
    return [cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == "'" else cell for cell in cells[:width]]


def read_matrix(path: Path, records: Records, *, sure: bool) -> Contents | None:
    """None for any other table. With `sure`, one that starts with an empty corner can be nothing else."""
    head = [(line, _trimmed(cells)) for line, cells in islice(records, 2)]
    if not head[1:]:
        return None
    corner, *names = head[0][1]
    spelled, sure = {folded(name): name for name in names}, sure and not corner
    if not sure and folded(head[1][1][0]) not in spelled:
        return None
    rows = [*head[1:], *((line, _trimmed(cells)) for line, cells in records)]
    if not all(names) or sorted(map(folded, names)) != sorted(folded(cells[0]) for _, cells in rows):
        if sure:
            raise fault(str(path), head[0][0], "a matrix needs the same names above its columns as before its rows")
        return None
    if corner and any(cell and not cell[-1].isdigit() for _, cells in rows for cell in cells[1:]):
        return None
    given = []
    for line, (name, *cells) in rows:
        source = name if name in names else spelled[folded(name)]
        if len(cells) > len(names):
            raise fault(str(path), line, f"{len(cells)} weights for the {len(names)} nodes of the matrix")
        given += [(line, source, target, cell) for target, cell in zip(names, cells, strict=False) if cell]
    weights = read_numbers(path, [(line, cell) for line, _, _, cell in given])
    contents = Contents("gephi", implied_nodes(names))
    for line, source, target, cell in given:
        if (weight := as_number(weights.get(cell, cell))) is None:
            raise fault(str(path), line, f"{cell[:40]!r} in the matrix is no number")
        if weight:
            contents.edges.append(Edge(source, target, weight=weight))
    return contents


def read_lists(path: Path, records: Records) -> Contents | None:
    """None if the rows may as well be a table of something else.

    A heading never comes again as a value, and rows of one width past two may be triples, or hold weights.
    """
    if not (rows := [(line, _trimmed(cells)) for line, cells in records]):
        return None
    first, later = rows[0][1], {cell for _, cells in rows[1:] if cells != rows[0][1] for cell in cells}
    widths = {len(cells) for _, cells in rows}
    if later.isdisjoint(first) or not all(all(cells) for _, cells in rows) or (len(widths) == 1 and widths != {2}):
        return None
    pairs = Counter((cells[0], target) for _, cells in rows for target in cells[1:])
    edges = [Edge(source, target, weight=float(count)) for (source, target), count in pairs.items()]
    note = f"{path.name} has no headings; each row was read as a node and those that it leads to"
    return Contents("gephi", implied_nodes(cell for _, cells in rows for cell in cells), edges, notes=[note])
