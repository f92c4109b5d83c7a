"""A language's words and names, as the reader of prose looks them up."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from kg.language import Language
from kg.language.times.tokens import vocabulary
from kg.memory.extraction.known import cities, countries, technology
from kg.text import by_word

SHORTEST_STEM = 3


class Lexicon:
    """The sections `prose` and `lexicon` of a language's data files."""

    def __init__(self, language: Language) -> None:
        self.data: Mapping[str, Any] = language.data["prose"]
        self._patterns = Language(language.code, self.data)
        listed, times = language.data["lexicon"], vocabulary(language).words
        self.words = {name: frozenset(words.split()) for name, words in self.data["words"].items()}
        self.function_words = language.stop_words
        self.calendar = frozenset({*times["weekday"], *times["month"]})
        self.given_names = frozenset(listed["given_names"].split())
        self.generic_acronyms = frozenset(listed["generic_acronyms"].split())
        self.peoples = frozenset(listed["peoples"].split())
        self.heads, self.weak_heads = by_word(self.data["heads"]), by_word(self.data["weak_heads"])
        self.leads, self.descriptors = by_word(self.data["leads"]), by_word(self.data["descriptors"])
        self.known = {name: kind for kind, names in listed["known"].items() for name in names.split(", ")}
        self._ordinary = language.common_words | self.words["openers"] | frozenset(listed["ordinary"].split())
        self._endings = tuple(self.words["ordinary_endings"])
        self._inflections = [pair.split("/") for pair in self.words["inflections"]]
        self.is_ordinary = lru_cache(maxsize=50_000)(self._is_ordinary)
        self.cue = cache(self._patterns.cue)

    def compile(self, source: str) -> re.Pattern[str]:
        return self._patterns.compile(source)

    def type_of(self, name: str) -> str | None:
        """The type of a well-known name."""
        folded = name.lower()
        if kind := self.known.get(name) or (" " not in name and technology(name)):
            return kind
        if folded in countries():
            return "place/country"
        is_city = folded in cities() and folded not in self.given_names and not self.is_ordinary(folded)
        return "place/city" if is_city else None

    def _is_ordinary(self, word: str) -> bool:
        """Whether a word in lower case is a form of one that the language has for everyday use."""
        if "-" in word:
            return all(self.is_ordinary(part) or len(part) < SHORTEST_STEM for part in word.split("-"))
        if self._is_form(word) or (word.endswith(self._endings) and len(word) > 2 * SHORTEST_STEM):
            return True
        stems = (word.removeprefix(prefix) for prefix in self.words["prefixes"] if word.startswith(prefix))
        return any(len(stem) > SHORTEST_STEM and self._is_form(stem) for stem in stems)

    def _is_form(self, word: str) -> bool:
        if word in self._ordinary:
            return True
        for ending, base in self._inflections:
            if word.endswith(ending) and len((stem := word.removesuffix(ending)) + base) >= SHORTEST_STEM:
                is_doubled = not base and stem[-1] == stem[-2]  # "running"
                if stem + base in self._ordinary or (is_doubled and stem[:-1] in self._ordinary):
                    return True
        return False


@cache
def lexicon_of(language: Language) -> Lexicon | None:
    """None for a language that has no data for prose."""
    return Lexicon(language) if "prose" in language.data else None
