"""Small things done to people's text."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import TypeVar

T = TypeVar("T")

# PostgreSQL refuses NUL, and half a surrogate pair cannot be written as UTF-8 at all.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)


def one_line(text: str, limit: int | None = None) -> str:
    line = " ".join(text.split())
    return line if limit is None or len(line) <= limit else line[: limit - 1].rstrip() + "…"


def normalised(text: str) -> str:
    """The form in which two spellings of a name or value compare equal."""
    return one_line(text).casefold()


def by_word(table: Mapping[T, str]) -> dict[str, T]:
    """Turns round a table that lists the words for each meaning."""
    return {word: meaning for meaning, words in table.items() for word in words.split()}


def backticks(text: str, least: int) -> str:
    """Enough of them to enclose the text as Markdown code."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def fenced(text: str, language: str = "") -> str:
    fence = backticks(text, 3)
    return "\n".join((fence + language, text.strip("\n"), fence))


def span_of(part: str, text: str) -> tuple[int, int] | None:
    """Where a part starts and stops, also if marks or a link's target stand between its words in the text."""
    if (start := text.find(part)) >= 0:
        return start, start + len(part)
    wanted, words = re.findall(r"\w+", part), list(re.finditer(r"\w+", text))
    matcher = SequenceMatcher(None, [word[0] for word in words], wanted, autojunk=False)
    runs = matcher.get_matching_blocks()[:-1]
    return (words[runs[0].a].start(), words[runs[-1].a + runs[-1].size - 1].end()) if runs else None
