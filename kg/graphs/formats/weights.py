"""Weights as spreadsheets write them, with either decimal mark and with their digits in groups."""

import re
from collections.abc import Sequence
from pathlib import Path

from kg.textfiles import fault

# Digits in groups, around a separator. India groups them in twos.
GROUPED = r"[1-9]\d{{0,2}}([{0} '’\u202f]\d{{2,3}})*[{0} '’\u202f]\d{{3}}"
# For each decimal mark, the numbers that can be written with it.
WRITTEN_WITH = {
    mark: re.compile(rf"[-+]?(\d*|{GROUPED.format(group)})([{mark}]\d+)?([eE][-+]?\d+)?")
    for mark, group in ((".", ","), (",", "."))
}


def read_weights(path: Path, cells: Sequence[tuple[int, str]]) -> dict[str, str]:
    """Each cell that is a number, in plain form. The others of its column settle what `1,250` means."""
    marks = {
        cell: [mark for mark, number in WRITTEN_WITH.items() if number.fullmatch(cell.replace("\u2212", "-"))]
        for cell in {cell for _, cell in cells}
    }
    used = {fitting[0] for fitting in marks.values() if len(fitting) == 1}
    plain = {}
    for line, cell in cells:
        fitting = [mark for mark in marks[cell] if mark in used] or marks[cell]
        if len(fitting) > 1 and "," in cell:
            raise fault(str(path), line, f"the weight {cell} can be read in two ways; write it without a comma")
        if fitting:
            digits = re.sub(rf"[^\d{fitting[0]}eE+-]", "", cell.replace("\u2212", "-"))
            plain[cell] = digits.replace(",", ".")
    return plain
