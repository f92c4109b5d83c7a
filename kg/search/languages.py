"""The languages that search reads: every one that Snowball stems. Their words are in languages.yaml."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntFlag
from functools import cache, cached_property
from pathlib import Path

import Stemmer
import yaml

from kg.language import Languages
from kg.search.text import fold, stems, stop_words, words

SOURCE = Path(__file__).with_suffix(".yaml")


class Cue(IntFlag):
    """What a word of a message hints at, whatever the question."""

    CHANGE = 1
    PROMISE = 2
    NUMBER = 4


@dataclass(frozen=True, eq=False)
class SearchLanguage:
    """A language as search knows it: its stemmer, its stop words, and the phrases that give a question its shape."""

    code: str
    number: int
    """Its place among the languages, and its bit in a mask of them."""
    stop_words: frozenset[str] = field(repr=False)
    data: Mapping[str, str] = field(repr=False)
    spelling: Sequence[tuple[re.Pattern[str], str]] = field(repr=False)

    def stems(self, found: Sequence[str]) -> list[str]:
        for ending, spelt in self.spelling:
            found = [ending.sub(spelt, word) for word in found]
        return [fold(stem) for stem in stems(found, self.data["stemmer"])]

    def phrases(self, kind: str) -> list[str]:
        """Each as folded words with spaces between them."""
        return _phrases(self.data.get(kind, ""))

    def said(self, kind: str, found: Sequence[str]) -> list[str]:
        """The phrases of that kind that those words hold."""
        text = f" {' '.join(found)} "
        return [phrase for phrase in self.phrases(kind) if f" {phrase} " in text]

    def month(self, word: str) -> int | None:
        return next((number for number, names in enumerate(self._months, 1) if names.match(word)), None)

    @cached_property
    def _months(self) -> list[re.Pattern[str]]:
        return [re.compile(names) for names in fold(self.data.get("months", "")).split()]


class SearchLanguages:
    """All of them. English comes first, and wins ties."""

    def __init__(self, languages: Sequence[SearchLanguage]) -> None:
        self.all = languages
        self.ordinals = {ending for language in languages for ending in language.data.get("ordinals", "").split()}
        self._stopped_in: dict[str, int] = {}
        for language in languages:
            for word in language.stop_words:
                self._stopped_in[word] = self._stopped_in.get(word, 0) | 1 << language.number

    def get(self, code: str) -> SearchLanguage:
        return next((language for language in self.all if language.code == code), self.all[0])

    def guess(self, found: Sequence[str], likely: str = "") -> SearchLanguage:
        """The language with the most stop words among those. The `likely` one loses only to a lead of two."""
        masks = [mask for word in set(found) if (mask := self.stopped_in(word))]
        return max(
            self.all, key=lambda each: sum(mask >> each.number & 1 for mask in masks) + 1.5 * (each.code == likely)
        )

    def stopped_in(self, word: str) -> int:
        """A mask of the languages in which it is a stop word."""
        return self._stopped_in.get(word, 0)

    def cues(self, word: str) -> int:
        found = Cue.NUMBER.value if word[0].isdecimal() else 0
        for cue, pattern in self._cue_patterns:
            if pattern.fullmatch(word):
                found |= cue
        return found

    @cached_property
    def _cue_patterns(self) -> list[tuple[int, re.Pattern[str]]]:
        def pattern(kind: str) -> re.Pattern[str]:
            listed = fold(" ".join(language.data.get(kind, "") for language in self.all)).split()
            return re.compile("|".join(word.replace("*", ".*") for word in dict.fromkeys(listed)))

        return [(Cue.CHANGE.value, pattern("change")), (Cue.PROMISE.value, pattern("promise"))]


@cache
def search_languages(languages: Languages) -> SearchLanguages:
    """Those whose stemmer is installed. `languages` are the few that Kith also reads by pattern."""
    listed = yaml.load(SOURCE.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    own = {language.code: stop_words(language) for language in languages.all}
    found: list[SearchLanguage] = []
    for code, data in listed.items():
        if data["stemmer"] in Stemmer.algorithms():
            stop = frozenset(words(data.get("stop", ""))) | own.get(code, frozenset())
            spelling = [(re.compile(ending), spelt) for ending, spelt in data.get("spelling", {}).items()]
            found.append(SearchLanguage(code, len(found), stop, data, spelling))
    return SearchLanguages(found)


@cache
def _phrases(listed: str) -> list[str]:
    return [" ".join(words(phrase)) for phrase in listed.split(",") if phrase]
