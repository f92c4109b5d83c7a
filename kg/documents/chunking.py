"""Cutting Markdown at headings and sentences. The pieces, end to end, are the text."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kg.text import one_line
from kg.types.documents import LOCATIONS, Chunk

TARGET = 1000
# A cut may lie this share of the target early or late, to fall in a better place.
LEEWAY = 0.3
# A shorter section shares a chunk with the next if both fit. One that is little more than its heading always does.
SHORT_SECTION, BARE_HEADING = 400, 120
LONGEST_HEADING = 120
HEADING_SEPARATOR = " › "

HEADING = re.compile(r"^(#{1,6})[ \t]+(\S[^\n]*)", re.MULTILINE)
FENCE = re.compile(r"^[ \t]{0,8}(`{3,}|~{3,})([^\n]*)", re.MULTILINE)
TABLE = re.compile(r"^(?P<header>\|[^\n]*\n\|[ :|-]*-[ :|-]*\n)(?P<rows>(?:\|[^\n]*+(?:\n|\Z))++)", re.MULTILINE)
SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]*_`]{0,3}\s+(?![a-z])|[。！？]")
# From the best place for a cut to the worst.
BREAKS = (re.compile(r"\n\n+"), SENTENCE_END, re.compile(r"\n"), re.compile(r"\s"))


def cut(text: str, anchors: Sequence[tuple[int, str]] = ()) -> list[Chunk]:
    """`anchors` are offsets in order, each with the fragment that leads there."""
    headings = list(_headings(text))
    heading_starts, anchor_starts = [start for start, _ in headings], [start for start, _ in anchors]
    chunks: list[Chunk] = []
    tables = [table.span() for table in TABLE.finditer(text)]
    pages = sorted({0, len(text), *(start for start, anchor in anchors if anchor.partition("=")[0] in LOCATIONS)})
    for first, last in (section for page in pairwise(pages) for section in _sections(heading_starts, *page)):
        for start, stop in _pieces(text, first, last, TARGET, tables):
            heading, anchor = bisect_right(heading_starts, start), bisect_right(anchor_starts, start)
            path, fragment = headings[heading - 1][1] if heading else "", anchors[anchor - 1][1] if anchor else ""
            chunks.append(Chunk(len(chunks), start, text[start:stop], path, fragment))
    return chunks


def with_repeated_headers(text: str) -> str:
    """Each long table as several that fit a chunk, since a row means little without its header."""
    borders = [border for block in code_blocks(text) for border in block]

    def split(table: re.Match[str]) -> str:
        header = table["header"]
        if len(header) > TARGET * (1 - LEEWAY) or bisect_left(borders, table.start()) % 2:
            return table[0]
        parts = [header]
        for row in table["rows"].splitlines(keepends=True):
            if parts[-1] != header and len(parts[-1]) + len(row) > TARGET:
                parts.append(header)
            parts[-1] += row
        return "\n".join(parts)

    return TABLE.sub(split, text)


def windows(text: str, longest: int) -> list[tuple[int, int]]:
    """Stretches of at most that length, for what cannot read a whole document at once."""
    return list(_pieces(text, 0, len(text), int(longest / (1 + LEEWAY))))


def code_blocks(text: str) -> list[tuple[int, int]]:
    """A fence that is never closed is taken for text, as in a file that is not Markdown at all."""
    blocks, opening = [], None
    for fence in FENCE.finditer(text):
        if opening is None:
            opening = None if "`" in fence[2] else fence
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            blocks.append((opening.start(), fence.end()))
            opening = None
    return blocks


def headings_of(text: str) -> Iterator[re.Match[str]]:
    """Not the comments in code that look like them."""
    borders = [border for block in code_blocks(text) for border in block]
    return (heading for heading in HEADING.finditer(text) if bisect_left(borders, heading.start()) % 2 == 0)


def _headings(text: str) -> Iterator[tuple[int, str]]:
    """Where each starts, and its path."""
    path: dict[int, str] = {}
    for heading in headings_of(text):
        level = len(heading[1])
        path = {above: name for above, name in path.items() if above < level}
        path[level] = one_line(heading[2].rstrip("# ").replace("`", ""), LONGEST_HEADING)
        yield heading.start(), HEADING_SEPARATOR.join(path.values())


def _sections(heading_starts: Sequence[int], start: int, length: int) -> Iterator[tuple[int, int]]:
    within = heading_starts[bisect_left(heading_starts, start) : bisect_left(heading_starts, length)]
    for border, following in pairwise([*within, length]):
        fits = border - start < SHORT_SECTION and following - start <= TARGET * (1 + LEEWAY)
        if not fits and border - start >= BARE_HEADING:
            yield start, border
            start = border
    yield start, length


def _pieces(
    text: str, start: int, stop: int, target: int, tables: Sequence[tuple[int, int]] = ()
) -> Iterator[tuple[int, int]]:
    """Of about equal length, so that no scrap is left at the end."""
    while stop - start > target * (1 + LEEWAY):
        length = (stop - start) // math.ceil((stop - start) / target)
        border = _best_break(text, start + length, int(length * LEEWAY))
        if (at := bisect_left(tables, (border, 0))) and border < tables[at - 1][1]:
            # Rather after the table or before it than inside.
            opening, end = tables[at - 1]
            border = end if end - start <= target * (1 + LEEWAY) else opening if opening > start else border
        yield start, border
        start = border
    if stop > start:
        yield start, stop


def _best_break(text: str, ideal: int, leeway: int) -> int:
    for pattern in BREAKS:
        # A match at the very end could not see what follows it.
        ends = [
            end
            for found in pattern.finditer(text, ideal - leeway, ideal + leeway)
            if (end := found.end()) < ideal + leeway
        ]
        if ends:
            return min(ends, key=lambda end: abs(end - ideal))
    return ideal
