"""Tables, as Markdown for a platform that draws them and as aligned monospace text for the others."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from unicodedata import combining, east_asian_width

# One long cell would otherwise widen every row, on a screen that is a few dozen characters wide.
MAX_PADDED_WIDTH = 32


def cell_count(line: str) -> int:
    return len(re.split(r"(?<!\\)\|", line.strip(" \t>").removeprefix("|").removesuffix("|")))


def markdown_table(rows: Sequence[Sequence[str]], to_the_right: Sequence[bool]) -> str:
    rule = ["---:" if right else "---" for right in to_the_right]
    escaped = ([re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in row] for row in (rows[0], rule, *rows[1:]))
    return "\n".join(f"| {' | '.join(row)} |" for row in escaped)


def aligned(rows: Sequence[Sequence[str]], to_the_right: Sequence[bool]) -> str:
    widths = [min(max(map(_width, column)), MAX_PADDED_WIDTH) for column in zip_longest(*rows, fillvalue="")]
    lines = [" | ".join(map(_padded, row, widths, to_the_right)).rstrip() for row in rows]
    lines.insert(1, "-+-".join("-" * width for width in widths))
    return "\n".join(lines)


def _padded(cell: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - _width(cell))
    return padding + cell if to_the_right else cell + padding


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text if not combining(letter))
