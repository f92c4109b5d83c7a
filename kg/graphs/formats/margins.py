"""The rows that people add to a table in a spreadsheet: units under its header, and totals."""

import math
import re
from collections.abc import Collection, Sequence

from kg.graphs.core.records import Contents, as_number

TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|totale|sum|summe|gesamt|somme|suma|soma|итого|всего|合计|总计):?", re.I
)
UNIT = re.compile(r"\(.*\)|\[.*\]|units?:?", re.I)


def note_added_rows(
    contents: Contents, rows: Sequence[tuple[int, list[str]]], keys: Collection[int], numeric: Collection[int] = ()
) -> set[int]:
    """Their lines, each noted as skipped. `keys` are the columns of ids, `numeric` those typed as numbers."""
    found = _added_rows(rows, keys, numeric)
    for line, what in found.items():
        contents.skip(f"line {line} is a row of {what}")
    return set(found)


def _added_rows(
    rows: Sequence[tuple[int, list[str]]], keys: Collection[int], numeric: Collection[int]
) -> dict[int, str]:
    filled = {line: {at: cell for at, cell in enumerate(cells) if cell} for line, cells in rows if any(cells)}
    if len(filled) < 2:
        return {}
    first, last = min(filled), max(filled)
    found = {first: "units"} if _holds_units(filled[first], keys, numeric) else {}
    named = {line for line, row in filled.items() if any(map(TOTAL.fullmatch, _words(row)))}
    others = [row for line, row in filled.items() if line not in named and line not in found and line != last]
    usual = set.intersection(*map(set, others)) if others else set()
    for line in sorted(named | {last}):
        row = filled[line]
        # A company may be called Total, and a number may happen to be the sum of the others, so one sign is too few.
        has_numeric_id = any(as_number(row.get(at)) is not None for at in keys)
        is_sum = line == last and not has_numeric_id and _sums_up(row, others)
        signs = (line in named) + bool(usual - row.keys()) + is_sum
        if signs > 1 and len(_words(row)) < 2:
            found[line] = "totals"
    return found


def _words(row: dict[int, str]) -> list[str]:
    return [cell for cell in row.values() if any(map(str.isalpha, cell))]


def _holds_units(row: dict[int, str], keys: Collection[int], numeric: Collection[int]) -> bool:
    if all(map(UNIT.fullmatch, row.values())):
        return len(row) > 1 or row.keys().isdisjoint(keys)
    measures = [row[at] for at in numeric if at in row]
    is_nameless = all(UNIT.fullmatch(cell) for at, cell in row.items() if at not in numeric)
    return is_nameless and bool(measures) and not any(re.match(r"\W*\d", cell) for cell in measures)


def _sums_up(row: dict[int, str], others: Sequence[dict[int, str]]) -> bool:
    totals = {at: number for at, cell in row.items() if (number := as_number(cell)) is not None}
    parts = {at: [number for other in others if (number := as_number(other.get(at)))] for at in totals}
    return bool(totals) and all(parts[at][1:] and math.isclose(sum(parts[at]), totals[at]) for at in totals)
