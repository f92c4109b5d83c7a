"""Numbers as spreadsheets write them, with either decimal mark and with their digits in groups."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from kg.textfiles import fault

# Digits in groups, around a separator. India groups them in twos.
GROUPED = r"[1-9]\d{{0,2}}([{0} '’]\d{{2,3}})*[{0} '’]\d{{3}}"
# For each decimal mark, the numbers that can be written with it.
WRITTEN_WITH = {
    mark: re.compile(rf"[-+]?(\d*|{GROUPED.format(group)})([{mark}]\d+)?([eE][-+]?\d+)?")
    for mark, group in ((".", ","), (",", "."))
}


def read_numbers(path: Path, cells: Sequence[tuple[int, str]], what: str = "weight") -> dict[str, str]:
    """Each cell that is a number, in plain form. The others settle what `1,250` means."""
    marks = {
        cell: [mark for mark, number in WRITTEN_WITH.items() if number.fullmatch(_usual(cell))]
        for cell in {cell for _, cell in cells}
    }
    used = {fitting[0] for fitting in marks.values() if len(fitting) == 1}
    plain = {}
    for line, cell in cells:
        fitting = [mark for mark in marks[cell] if mark in used] or marks[cell]
        if len(fitting) > 1 and "," in cell:
            raise fault(str(path), line, f"the {what} {cell} can be read in two ways; write it without a comma")
        if fitting:
            digits = re.sub(rf"[^\d{fitting[0]}eE+-]", "", _usual(cell))
            plain[cell] = digits.replace(",", ".")
    return plain


def _usual(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("\u2212", "-")
