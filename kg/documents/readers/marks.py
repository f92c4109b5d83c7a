"""What a reader sees beside the plain words: raised and struck text, and the numbers of lists and clauses."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9}
ROMAN |= {"v": 5, "iv": 4, "i": 1}
LETTERS = {"a": "abcdefghijklmnopqrstuvwxyz", "а": "абвгдежзиклмнопрстуфхцчшщыэюя"}
# Past this, letters and Roman numerals grow by the character, and digits serve.
HIGHEST_SPELLED = 4000


def raised(text: str) -> str:
    """An exponent or a footnote's mark must not run into the number before it. `st` in 1st and `®` may."""
    mark = text.strip()
    if not mark or not re.match(r"[\w+−-]", mark) or (mark.isalpha() and len(mark) > 1):
        return text
    return text.replace(mark, f"^{mark}" if re.fullmatch(r"\w+|\W\w+", mark) else f"^({mark})")


def lowered(text: str, before: str) -> str:
    """H2O needs no sign, but 101 in base 2 does."""
    return f"_{text}" if before[-1:].isdigit() and text[:1].isdigit() else text


def struck(text: str) -> str:
    return text.replace(text.strip(), f"~~{text.strip()}~~") if text.strip() else text


def no_heading(text: str) -> str:
    """A line such as "# of keys: 4" would open a section, and name all that follows."""
    return re.sub(r"(?m)^(?=#{1,6}[ \t])", r"\\", text)


def in_reading_order(shapes: Iterable[T], corner: Callable[[T], tuple[float, float]]) -> list[T]:
    """A slide's shapes by their top and left, in centimetres: row by row, unless they were made column by column."""
    made = list(shapes)
    by_column = sorted(made, key=lambda shape: (round(corner(shape)[1]), corner(shape)[0]))
    lefts = [round(corner(shape)[1]) for shape in made]
    are_columns = made == by_column and all(lefts.count(left) > 1 for left in lefts)
    return made if are_columns else sorted(made, key=corner)


def numeral(number: int, style: str) -> str:
    """`style` is the first of its kind: 1, 01, a, A, i or I, or the first Russian letter."""
    if style.lower() not in (*LETTERS, "i") or not 0 < number < HIGHEST_SPELLED:
        return f"{number:02}" if style == "01" else str(number)
    spelled = ""
    if alphabet := LETTERS.get(style.lower()):
        spelled = alphabet[(number - 1) % len(alphabet)] * ((number - 1) // len(alphabet) + 1)
    else:
        for letters, value in ROMAN.items():
            spelled, number = spelled + letters * (number // value), number % value
    return spelled.upper() if style.isupper() else spelled


@dataclass(frozen=True, slots=True)
class ListLevel:
    """How one level of a list is numbered. In `pattern`, `%1` stands for the number of the first level."""

    pattern: str = "-"
    style: str = "1"
    start: int = 1


class ListCounter:
    """Counts the items of one list, on all its levels. Levels count from 0."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}

    def label(self, levels: Mapping[int, ListLevel], depth: int, restart: int | None = None) -> str:
        own = levels.get(depth, ListLevel())
        number = self._numbers.get(depth, own.start - 1) + 1 if restart is None else restart
        self._numbers = {above: n for above, n in self._numbers.items() if above < depth} | {depth: number}

        def spelled(found: re.Match[str]) -> str:
            level = levels.get(at := int(found[1]) - 1, ListLevel())
            return numeral(self._numbers.setdefault(at, level.start) if at <= depth else level.start, level.style)

        return re.sub(r"%(10|[1-9])", spelled, own.pattern)


def whole_number(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"\s*-?\d{1,9}\s*", text) else default
