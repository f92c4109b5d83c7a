"""The supported languages, one for each data file in this folder."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from kg.language.calendar import Calendar
from kg.language.text import words_of

DEFAULT_CODE = "en"
GUESS_CHARACTERS = 300
"""The opening of a text tells its language as well as the whole would."""
FEW_WORDS = 6
"""A text this short may well hold no common word of its language: "postgres backup failed"."""

# Common words of other languages in Latin script. They keep a Spanish "no" or a Dutch "is" from passing for English.
FOREIGN_WORDS = frozenset(
    words_of(
        "le la les je j'ai suis est c'est et une nous vous pas avec pour dans que qui à el los las una estoy en por "
        "para con muy pero gusta sono che della il di não você uma ik het een niet jij zijn voor jag jeg och og är "
        "inte ikke się jest bir yang saya"
    )
)
TERM = re.compile(r"(?<!\(\?P)<([a-z_]+)>")
GROUP = re.compile(r"\(\?P<(\w+)>")
LAST_LATIN_LETTER = "\u024f"


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    stemmer: str
    """The name of its Snowball stemmer."""
    stop_words: frozenset[str] = field(repr=False)
    data: Mapping[str, Any] = field(repr=False)
    """The whole data file."""
    _compiled: dict[str, re.Pattern[str]] = field(default_factory=dict, repr=False)

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.read(self.data["calendar"])

    @cached_property
    def common_words(self) -> frozenset[str]:
        """Words that mark a text as this language, and that are no name even with a capital."""
        return self.stop_words | frozenset(self.data["common_words"].split())

    @cached_property
    def statement_words(self) -> frozenset[str]:
        return frozenset(self.data["statement_words"].split())

    def cue(self, name: str) -> re.Pattern[str]:
        return self.compile(self.data["cues"][name])

    def compile(self, source: str, flags: int = 0) -> re.Pattern[str]:
        """A pattern of the data file, compiled when first used: most commands need few of them."""
        if (pattern := self._compiled.get(source)) is None:
            pattern = self._compiled[source] = re.compile(_distinct_groups(self._expand(source)), flags)
        return pattern

    @cached_property
    def _terms(self) -> dict[str, str]:
        return self.calendar.terms() | dict(self.data["terms"])

    def _expand(self, source: str) -> str:
        return TERM.sub(lambda term: f"(?:{self._expand(self._terms[term[1]])})", source.replace("\n", ""))


def _distinct_groups(source: str) -> str:
    """Lets a data file use one group name in several alternatives, which `re` forbids. `spans_of` undoes it."""
    seen: Counter[str] = Counter()

    def rename(group: re.Match[str]) -> str:
        seen[group[1]] += 1
        return f"(?P<{group[1]}{'_' * (seen[group[1]] - 1)}>"

    return GROUP.sub(rename, source)


def spans_of(match: re.Match[str]) -> dict[str, slice]:
    """Where each named group that took part in the match lies."""
    return {name.rstrip("_"): slice(*match.span(name)) for name, text in match.groupdict().items() if text is not None}


@dataclass(frozen=True)
class Languages:
    all: tuple[Language, ...]
    """English comes first, and wins ties."""

    def get(self, code: str | None) -> Language:
        """The language for a code such as `de` or `de-AT`; English for any that is not supported."""
        wanted = (code or "")[:2].lower()
        return next((language for language in self.all if language.code == wanted), self.all[0])

    def guess(self, text: str) -> Language | None:
        """The language that most of the text's common words belong to, or None if it is not a supported one."""
        words = words_of(text[:GUESS_CHARACTERS])
        if not words or (not text.isascii() and 2 * sum(word[0] > LAST_LATIN_LETTER for word in words) > len(words)):
            return None
        distinct = set(words)
        counts = [len(distinct & language.common_words) for language in self.all]
        best = max(counts)
        if best <= len(distinct) / 2 and len(distinct & FOREIGN_WORDS) > best / 2:
            return None
        if best == 0 and (len(words) > FEW_WORDS or not all(word.isascii() for word in words)):
            return None
        return self.all[counts.index(best)]


def load_languages(folder: Path = Path(__file__).parent) -> Languages:
    paths = sorted(folder.glob("*.yaml"), key=lambda path: (path.stem != DEFAULT_CODE, path.stem))
    return Languages(tuple(_read(path) for path in paths))


def _read(path: Path) -> Language:
    data = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return Language(path.stem, data["name"], data["stemmer"], frozenset(data["stop_words"].split()), data)
