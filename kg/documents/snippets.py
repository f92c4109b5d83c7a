"""The part of a long text that bears on a question, for where there is no model to pick it out."""

import re
from collections import Counter
from collections.abc import Iterator

from kg.documents.chunking import HEADING, TABLE
from kg.search.text import terms
from kg.text import one_line

CUT = "…"
CELL_BORDER = re.compile(r"(?<!\\)\|")
# The number of a clause stays with its sentence.
SENTENCE_END = re.compile(r"\n|(?<=[^\W\d]{2}[.!?])\s+(?![a-z])|(?<=[。！？])")


def snippet(text: str, question: str, length: int) -> str:
    """One line of at most that length. Where the whole does not fit, it opens at the best sentence or row."""
    parts = [piece for part in _parts(text) for piece in _pieces(part, length - 2 * len(CUT) - 1)]
    if len(whole := " ".join(parts)) <= length:
        return whole
    wanted = set(terms(question))
    held = [wanted.intersection(terms(part)) for part in parts]
    # A word that stands in many parts, as "the" or a column's name does, tells little.
    spread = Counter(term for found in held for term in found)
    scores = [sum(len(term) / spread[term] for term in sorted(found)) for found in held]
    first = scores.index(max(scores))
    return one_line(" ".join([CUT] * bool(first) + parts[first:]), length)


def _parts(text: str) -> Iterator[str]:
    """Sentences and rows. On one line a table has no columns, so each value follows its heading."""
    text = TABLE.sub(_rows, HEADING.sub(lambda heading: f"{heading[2].rstrip(':')}:", text))
    return filter(None, map(one_line, SENTENCE_END.split(text.replace("\n\\#", "\n#"))))


def _rows(table: re.Match[str]) -> str:
    names, *rows = (
        [cell.strip().replace(r"\|", "|") for cell in CELL_BORDER.split(line.strip())[1:]]
        for line in (table["header"].splitlines()[0], *table["rows"].splitlines())
    )
    labels = [f"{name}: " * bool(name) for name in names] + [""] * max(map(len, rows))
    return "".join(", ".join(labels[at] + cell for at, cell in enumerate(row) if cell) + ";\n" for row in rows)


def _pieces(part: str, length: int) -> list[str]:
    """A sentence that is too long to show is cut between words, if it has any spaces."""
    return re.findall(rf"\S.{{0,{length - 1}}}(?=\s|\Z)|\S{{{length}}}", part)
