"""CSV files as people really save them, read as a stream. Every fault names its file and line."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from kg.errors import InputError
from kg.textfiles import Source, fault, name_of, read_lines

# How far down a table's header is looked for.
HEAD_LINES = 50
# It ends a table that was copied from a chat.
CODE_FENCE = "```"
SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\1*\s*', re.IGNORECASE)


class MissingColumnError(InputError):
    """The file is a table of something else."""


def column_key(heading: str) -> str:
    """What `Reply To`, `reply_to` and `replyTo` have in common."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def column_names(spellings: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Leads from a `column_key` to the column that it spells, best spelling first."""
    return {column_key(other): column for column, others in spellings.items() for other in (column, *others)}


def name_columns(headings: Sequence[str], names: Mapping[str, str]) -> list[str]:
    """The headings, with the best spelling of each known column replaced by its name."""
    keys = [column_key(heading) for heading in headings]
    named, found = list(headings), set()
    for key, column in names.items():
        if key in keys and column not in found:
            found.add(column)
            named[keys.index(key)] = column
    return named


@dataclass(frozen=True, slots=True)
class CsvTable:
    """A CSV file's header and rows."""

    columns: tuple[str, ...]
    rows: Iterator[tuple[int, dict[str, str]]]
    """The line on which each row starts, and its trimmed cells by column. Blank rows are left out."""


def read_table(
    source: Source,
    spellings: Mapping[str, Iterable[str]] | None = None,
    required: Collection[str] = (),
    name: str = "",
) -> CsvTable:
    """A CSV file with any usual separator, below any title rows.

    `spellings` gives other headings for the columns that the caller knows; the rest keep their heading. The header
    is the first row that has every `required` column.
    """
    name = name_of(source, name)
    lines = (line for _, line in read_lines(source, name))
    head = list(islice(lines, HEAD_LINES))
    names = column_names({**dict.fromkeys(required, ()), **(spellings or {})})
    at, separator, headings = _find_header(head, names, required, name)
    columns = name_columns(headings, names)
    keys = [column_key(heading) if column_key(heading) in names else heading for heading in headings if heading]
    if twice := [key for key, count in Counter(keys).items() if count > 1]:
        raise fault(name, at + 1, f"the column {twice[0]!r} is there twice; rename or remove one")
    records = _records(chain(head[at + 1 :], lines), separator, at + 2, name)
    return CsvTable(tuple(filter(None, columns)), _rows(records, headings, columns, name))


@dataclass(frozen=True, slots=True)
class CsvRow:
    """A row near the top of a file, and the separator that gave its cells."""

    line: int
    separator: str
    cells: list[str]


def find_row(source: Source, wanted: Callable[[list[str]], object]) -> CsvRow | None:
    """The first row near the top that is `wanted`, split by whichever separator gives it most cells."""
    for number, line in islice(read_lines(source), HEAD_LINES):
        rows = [CsvRow(number, separator, _cells(line, separator)) for separator in SEPARATORS]
        if not SEPARATOR_LINE.fullmatch(line) and (rows := [row for row in rows if wanted(row.cells)]):
            return max(rows, key=lambda row: len(row.cells))
    return None


def read_records(source: Source, separator: str, first: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Each row from that line on that is not blank, with the line on which it starts."""
    lines = (line for _, line in islice(read_lines(source), first - 1, None))
    records = _records(lines, separator, first, name_of(source))
    return ((line, cells) for line, cells in records if any(cells) and cells != [CODE_FENCE])


def read_rows(source: Source, name: str = "") -> Iterator[list[str]]:
    """Every row as it stands, titles and empty rows too, for a table whose columns mean nothing to the caller."""
    lines = (line for _, line in read_lines(source, name))
    head = list(islice(lines, HEAD_LINES))
    _, separator, _ = _find_header(head, {}, (), name)
    at = int(bool(SEPARATOR_LINE.fullmatch(head[0])))
    return (cells for _, cells in _records(chain(head[at:], lines), separator, at + 1, name))


def _find_header(
    head: Sequence[str], names: Mapping[str, str], required: Collection[str], name: str
) -> tuple[int, str, list[str]]:
    declared = SEPARATOR_LINE.fullmatch(head[0]) if head else None
    candidates = []
    for separator in declared[1] if declared else SEPARATORS:
        rows = {at: _cells(line, separator) for at, line in enumerate(head) if at or not declared}
        rows = {at: cells for at, cells in rows.items() if any(cells)}
        widths = Counter(len(cells) for cells in rows.values())
        for at, cells in rows.items():
            columns = set(name_columns(cells, names))
            filled = sum(map(bool, cells))
            # A title fills fewer cells than the header does, or makes a row of another width than the rest.
            fit = (filled > 1, len(columns & set(names.values())), widths[len(cells)], filled)
            missing = [column for column in required if column not in columns]
            rank = (-len(missing), -at, fit) if required else (0, 0, fit)
            candidates.append((rank, at, separator, cells, missing))
    if not candidates:
        raise InputError(f"{name}: the file is empty")
    _, at, separator, cells, missing = max(candidates, key=lambda candidate: candidate[0])
    if missing:
        found = ", ".join(filter(None, cells))[:200]
        raise MissingColumnError(fault(name, at + 1, f"no column named {' or '.join(missing)} among: {found}"))
    return at, separator, cells


def _cells(line: str, separator: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    except csv.Error:
        return []


def _records(lines: Iterable[str], separator: str, first: int, name: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = first
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = first + reader.line_num
    except csv.Error as error:
        cause = f"a quotation mark is misplaced or never closed, or a cell is too long ({error})"
        raise fault(name, line, cause) from None


def _rows(
    records: Iterable[tuple[int, list[str]]], headings: list[str], columns: list[str], name: str
) -> Iterator[tuple[int, dict[str, str]]]:
    width = max(at for at, column in enumerate(columns, 1) if column)
    for line, cells in records:
        # Files that were joined end to end repeat their header.
        if not any(cells) or cells == headings:
            continue
        if any(cells[width:]):
            cause = f"{len(cells)} cells under {width} columns; put text that holds the separator in quotation marks"
            raise fault(name, line, cause)
        cells += [""] * (width - len(cells))
        yield line, {column: cell for column, cell in zip(columns, cells, strict=False) if column}
