"""Cuts a reply into messages.

Each cut depends only on the text that could fit before it. So the work grows in step with the length, and the parts
that a streamed reply has filled stay as they are while it grows.
"""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate

import regex

from adapters.markup.blocks import parse
from adapters.markup.dialect import PLAIN, MarkupDialect, write
from adapters.markup.spans import Span
from bot.platform import Part

# A cleaner cut is not worth a message that is less than a third full.
MIN_FILL = 1 / 3

_LINE = re.compile(r"\n")
_SENTENCE = re.compile(r"[.!?…][\"'”’)\]]? |[。！？]")
_WORD = re.compile(r"[ \t]")
_GRAPHEME = regex.compile(r"\X")
_BLANK = re.compile(r"\s*")


def render(markdown: str, dialect: MarkupDialect) -> list[Part]:
    """Parts that each fit one message and close every style that they open. Blank text gives none."""
    document = _Document(parse(markdown, dialect), dialect)
    parts = []
    start = document.next_start(0)
    while start < len(document.text):
        end = document.cut(start)
        if (part := document.part(start, end, dialect.rich)).plain.strip():
            parts.append(part)
        start = document.next_start(end)
    return parts


class _Document:
    def __init__(self, spans: list[Span], dialect: MarkupDialect) -> None:
        self.text = "".join(span.text for span in spans).rstrip()
        self._spans = spans
        self._dialect = dialect
        self._starts = [0, *accumulate(len(span.text) for span in spans)]
        self._block_ends = [start for start, span in zip(self._starts, spans, strict=False) if span.ends_block]

    def next_start(self, position: int) -> int:
        """Passes over blank space, but keeps a line's indent."""
        blank = _BLANK.match(self.text, position)
        end = blank.end() if blank else position
        if end >= len(self.text):
            return end
        if (line_break := self.text.rfind("\n", position, end)) >= 0:
            return line_break + 1
        return position if position == 0 or self._spans[self._index(position)].has("code_block") else end

    def part(self, start: int, end: int, rich: MarkupDialect | None = None) -> Part:
        end = start + len(self.text[start:end].rstrip())
        spans = self._spans[self._index(start) : bisect_left(self._starts, end)] if end > start else []
        if spans:
            spans[-1] = replace(spans[-1], text=spans[-1].text[: end - self._starts[self._index(end - 1)]])
            spans[0] = replace(spans[0], text=spans[0].text[start - self._starts[self._index(start)] :])
        return Part(write(spans, self._dialect), write(spans, PLAIN), write(spans, rich) if rich else "")

    def cut(self, start: int) -> int:
        end = min(start + self._dialect.limit, len(self.text))
        if end == len(self.text) and self._fits(start, end):
            return end
        fitting = bisect_left(range(start + 1, end + 1), True, key=lambda end: not self._fits(start, end))
        end = self._clean_cut(start, start + max(fitting, 1))
        # A shorter text can measure more, as when a label no longer equals its link's target.
        while end > start + 1 and not self._fits(start, end):
            end = self._clean_cut(start, end - 1)
        return end

    def _fits(self, start: int, end: int) -> bool:
        return self._dialect.measure(self.part(start, end)) <= self._dialect.limit

    def _index(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _clean_cut(self, start: int, end: int) -> int:
        """The best place up to `end`: after a block, else a line, a sentence, a word or a whole grapheme."""
        earliest = start + 1 + int((end - start) * MIN_FILL)
        blocks = bisect_right(self._block_ends, end)
        if blocks and self._block_ends[blocks - 1] >= earliest:
            return self._block_ends[blocks - 1]
        for pattern in (_LINE, _SENTENCE, _WORD):
            for match in reversed(list(pattern.finditer(self.text, earliest, end + 1))):
                cut = match.end() - match[0][-1].isspace()
                if cut <= end and self._may_end_with(cut - 1):
                    return cut

        index = self._index(min(end, len(self.text) - 1))
        if self._spans[index].has("url") and self._starts[index] > start:
            return self._starts[index]
        # Given the whole text, `regex` would count a row of flags from its very beginning at each step.
        boundaries = (start + match.end() for match in _GRAPHEME.finditer(self.text[start : end + 1]))
        return max((boundary for boundary in boundaries if boundary <= end), default=end)

    def _may_end_with(self, position: int) -> bool:
        """A list marker, and the end of a heading, belong with what follows."""
        index = self._index(position)
        span = self._spans[index]
        ends_heading = span.has("heading") and position + 1 == self._starts[index + 1]
        return not (span.has("layout") or ends_heading or self.text[position] == "\n")
