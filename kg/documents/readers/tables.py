"""Tables of any format as Markdown. A merged cell's text stands in every row and column that it covers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, product

from kg.documents.chunking import TARGET
from kg.documents.readers.marks import no_heading
from kg.documents.readers.parsed import check_length
from kg.text import one_line

MOST_HEADER_ROWS = 3
DIGIT = re.compile(r"\d")


@dataclass(frozen=True, slots=True)
class Cell:
    """A table's cell: its text, its first row and column, and how many of each it covers."""

    text: str
    row: int
    column: int
    rows: int = 1
    columns: int = 1


def placed(rows: Sequence[Sequence[tuple[str, int, int]]]) -> Iterator[Cell]:
    """From rows that list only the cells which begin in them, each with the rows and columns that it covers."""
    taken_until: dict[int, int] = {}
    for number, row in enumerate(rows):
        column = 0
        for text, height, width in row:
            column = next(at for at in count(column) if taken_until.get(at, 0) <= number)
            height = min(height or len(rows), len(rows) - number)
            taken_until |= dict.fromkeys(range(column, column + width), number + height)
            yield Cell(text, number, column, height, width)
            column += width


def table(cells: Iterable[Cell], header_rows: int = 0) -> str:
    """`header_rows` is 0 where the format does not tell."""
    return "\n\n".join(_blocks(list(_rows(cells).values()), header_rows))


def flat_table(cells: Iterable[Cell]) -> str:
    """A table within a cell of another, on one line."""
    return "; ".join(
        ", ".join(cell.text for cell in dict.fromkeys(row[at] for at in sorted(row))) for row in _rows(cells).values()
    )


def sheet(cells: Iterable[Cell]) -> str:
    """A sheet may hold titles, remarks and several tables, with empty rows between them."""
    parts: list[list[dict[int, Cell]]] = []
    rows = _rows(cells)
    for number, row in rows.items():
        if not parts or (number - 1 not in rows and _opens_a_table(row, rows.get(number + 1, {}), parts[-1])):
            parts.append([])
        parts[-1].append(row)
    return "\n\n".join(block for part in parts for block in _blocks(part, 0))


def _rows(cells: Iterable[Cell]) -> dict[int, dict[int, Cell]]:
    rows: dict[int, dict[int, Cell]] = defaultdict(dict)
    length = 0
    for cell in cells:
        if cell.text.strip():
            check_length(length := length + len(cell.text) * cell.rows * cell.columns)
            for down, across in product(range(cell.rows), range(cell.columns)):
                rows[cell.row + down][cell.column + across] = cell
    return dict(sorted(rows.items()))


def _is_alone(row: dict[int, Cell]) -> bool:
    return len(set(row.values())) == 1


def _opens_a_table(row: dict[int, Cell], following: dict[int, Cell], above: Sequence[dict[int, Cell]]) -> bool:
    """After an empty row, a table may as well go on. A new one begins with a header, or with a title over one."""
    if _is_alone(row):
        row = following
    if not row:
        return True
    if any(DIGIT.search(cell.text) for cell in row.values() if not re.fullmatch(r"\D+\d{1,4}|20\d\d", cell.text)):
        return False
    # No two columns have the same heading.
    if len({cell.text for cell in row.values()}) < len(set(row.values())) and row.keys() <= above[0].keys():
        return False
    numbers = {column for column, cell in above[-1].items() if re.match(r"[-$€£(]*\d|=", cell.text)}
    return bool(numbers & row.keys()) or not any(row.keys() <= other.keys() for other in above[:5])


def _blocks(rows: Sequence[dict[int, Cell]], header_rows: int) -> Iterator[str]:
    columns = sorted({column for row in rows for column in row})
    # What stands alone above the header is a title, unless it heads a column of its own or some of the others.
    titles = next((at for at, row in enumerate(rows) if not _is_alone(row) or 1 < len(row) < len(columns) - 1), 0)
    if len(columns) > 2 and titles and len(rows[titles - 1]) > 1 and columns[0] not in rows[titles - 1]:
        titles -= 1
    if all(map(_is_alone, rows)) and len(columns) < 2:
        titles = len(rows)
    if titles and header_rows == 1 and len(rows[0]) == 1:
        titles = 0
    yield from (no_heading(one_line(next(iter(row.values())).text)) for row in rows[:titles])
    if rows := rows[titles:]:
        columns = sorted({column for row in rows for column in row})
        depth = max(header_rows - titles, 0) or _header_depth(rows)
        header = [" ".join(_over(rows[:depth], column)) for column in columns]
        yield _written(header, rows[depth:], columns)


def _header_depth(rows: Sequence[dict[int, Cell]]) -> int:
    """A heading over several columns has their own headings below it."""
    depth = 1
    while depth < min(MOST_HEADER_ROWS, len(rows) - 1) and any(cell.columns > 1 for cell in rows[depth - 1].values()):
        if _has_number(rows[depth]):
            break
        depth += 1
    # Where cells cannot be merged, as in a CSV file, such a heading leaves gaps beside it.
    if depth == 1 and len(rows) > 2 and len(rows[0]) < len(rows[1]) - 1 and not _has_number(rows[1]):
        return 1 + _has_number(rows[2])
    return depth


def _has_number(row: dict[int, Cell]) -> bool:
    """A year may be a heading."""
    return any(re.fullmatch(r"(?!(?:19|20)\d\d$)\W*\d[\d\W]*", cell.text.strip()) for cell in row.values())


def _over(header: Sequence[dict[int, Cell]], column: int) -> Iterable[str]:
    return dict.fromkeys(_escaped(row[column]) for row in header if column in row)


def _escaped(cell: Cell) -> str:
    return one_line(cell.text).replace("|", r"\|")


def _written(header: Sequence[str], rows: Sequence[dict[int, Cell]], columns: Sequence[int]) -> str:
    if rows and sum(len(name) + 7 for name in header) > TARGET // 2:
        # Such a header would leave a chunk no room for rows, so each value carries its own heading.
        names = {column: f"{name}: " * bool(name) for column, name in zip(columns, header, strict=True)}
        return "\n\n".join("; ".join(names[at] + _escaped(row[at]) for at in sorted(row)) for row in rows)
    lines = [f"| {' | '.join(header)} |", "|" + "---|" * len(header)]
    for row in rows:
        shown = {columns[0]: row[columns[0]]} if len(row) == len(columns) and _is_alone(row) else row
        lines.append(f"| {' | '.join(_escaped(shown[at]) if at in shown else '' for at in columns)} |")
    return "\n".join(lines)
