"""The supported languages, one for each folder of data files beside this module."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from kg.language.files import FOLDER, read_yaml
from kg.language.text import words_of

DEFAULT_CODE = "en"
GUESS_CHARACTERS = 300
"""The opening of a text tells its language as well as the whole would."""
FEW_WORDS = 6
"""A text this short may well hold no common word of its language: "postgres backup failed"."""

NEVER = "(?!)"
TERM = re.compile(r"(?<!\(\?P)<([a-z_]+)>")
GROUP = re.compile(r"\(\?P<(\w+)>")
LAST_LATIN_LETTER = "\u024f"


@dataclass(frozen=True, eq=False)
class Language:
    """One language's data files. Any section may be missing, and then nothing of its kind is read."""

    code: str
    data: Mapping[str, Any] = field(repr=False)
    """The sections of all its files."""
    _compiled: dict[str, re.Pattern[str]] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        return str(self.data.get("name", self.code))

    @property
    def stemmer(self) -> str:
        """The name of its Snowball stemmer."""
        return str(self.data.get("stemmer", "english"))

    @property
    def finds_facts(self) -> bool:
        return "statements" in self.data

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return frozenset(self.data.get("stop_words", "").split())

    @cached_property
    def common_words(self) -> frozenset[str]:
        """Words that mark a text as this language, and that are no name even with a capital."""
        return self.stop_words | frozenset(self.data.get("common_words", "").split())

    @cached_property
    def statement_words(self) -> frozenset[str]:
        return frozenset(self.data["statement_words"].split())

    def cue(self, name: str) -> re.Pattern[str]:
        return self.compile(self.data.get("cues", {}).get(name, NEVER))

    def compile(self, source: str, flags: int = 0) -> re.Pattern[str]:
        """A pattern of the data file, compiled when first used: most commands need few of them."""
        if (pattern := self._compiled.get(source)) is None:
            pattern = self._compiled[source] = re.compile(_distinct_groups(self._expand(source)), flags)
        return pattern

    def _expand(self, source: str) -> str:
        return TERM.sub(lambda term: f"(?:{self._expand(self.data['terms'][term[1]])})", source.replace("\n", ""))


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
    """The languages that have data files."""

    all: tuple[Language, ...]
    """English comes first, and wins ties."""
    foreign_words: frozenset[str] = frozenset()
    """Common words of languages that have none."""

    def get(self, code: str | None) -> Language:
        """The language for a code such as `de` or `de-AT`; English for any that is not supported."""
        wanted = (code or "")[:2].lower()
        return next((language for language in self.all if language.code == wanted), self.all[0])

    def guess(self, text: str) -> Language | None:
        """The language that most of the text's common words belong to, or None if it is not a supported one."""
        words = words_of(text[:GUESS_CHARACTERS])
        if not words:
            return None
        if not text.isascii() and 2 * sum(word[0] > LAST_LATIN_LETTER for word in words) > len(words):
            return next((one for one in self.all if one.cue("script").search(" ".join(words))), None)
        distinct = set(words)
        counts = [len(distinct & language.common_words) for language in self.all]
        best = max(counts)
        if best <= len(distinct) / 2 and len(distinct & self.foreign_words) > best / 2:
            return None
        if best == 0 and (len(words) > FEW_WORDS or not all(word.isascii() for word in words)):
            return None
        return self.all[counts.index(best)]

    def for_facts(self, text: str) -> Language | None:
        """The text's language, if that has patterns for facts."""
        language = self.guess(text)
        return language if language and language.finds_facts else None


@cache
def load_languages(folder: Path = FOLDER) -> Languages:
    codes = sorted(
        {file.parent.name for file in folder.glob("*/*.yaml")}, key=lambda code: (code != DEFAULT_CODE, code)
    )
    languages = tuple(Language(code, _sections(folder / code)) for code in codes)
    told = {language.code for language in languages if language.stop_words}
    foreign = " ".join(words for code, words in read_yaml(FOLDER / "unsupported.yaml").items() if code not in told)
    return Languages(languages, frozenset(foreign.split()).difference(*(one.common_words for one in languages)))


def _sections(folder: Path) -> dict[str, Any]:
    """Several files may add to one section, such as `terms` or `cues`."""
    sections: dict[str, Any] = {}
    for file in sorted(folder.glob("*.yaml")):
        for name, section in read_yaml(file).items():
            sections[name] = sections[name] | section if name in sections else section
    return sections
