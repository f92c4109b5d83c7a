"""Turning each provider's tags and titles into the capabilities and patterns that they share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import yaml

from kg.graphs.core.model import CAMEL_HUMP

ACRONYM_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z]{2})")


@dataclass(frozen=True, slots=True)
class VocabularyTerm:
    """A capability or pattern, with the words that name it."""

    type: str
    name: str
    about: str = ""
    words: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    like: tuple[str, ...] = ()


def tag_key(text: str) -> str:
    """What two spellings of a tag share: `Function-Calling`, `function_calling`, `LiveAPI` and `live APIs`."""
    words = re.findall(r"[^\W_]+", ACRONYM_HUMP.sub(" ", CAMEL_HUMP.sub(" ", text)).casefold())
    return " ".join(word.removesuffix("s") if len(word) > 3 else word for word in words)


class Vocabulary:
    """All the terms of the capability graph."""

    def __init__(self) -> None:
        self._phrases: list[tuple[str, VocabularyTerm]] = []
        self._tags: dict[str, VocabularyTerm] = {}
        for kind, entries in yaml.safe_load(Path(__file__).with_name("vocabulary.yaml").read_text("utf-8")).items():
            for name, entry in entries.items():
                lists = {key: tuple(entry.get(key, ())) for key in ("words", "uses", "like")}
                term = VocabularyTerm(kind, name, entry["about"], **lists)
                # `ReAct` is also written `React`, with no hump.
                phrases = {tag_key(form) for phrase in (name, *term.words) for form in (phrase, phrase.lower())}
                self._phrases += [(phrase, term) for phrase in sorted(phrases)]
                self._tags = dict.fromkeys((*phrases, *map(tag_key, entry.get("tags", ()))), term) | self._tags

    def named(self, tag: str) -> VocabularyTerm | None:
        return self._tags.get(tag_key(tag))

    def capability(self, name: str) -> VocabularyTerm:
        """One that is not known here is taken as it stands."""
        known = self.named(name)
        return known if known and known.type == "capability" else VocabularyTerm("capability", name.strip())

    def within(self, text: str) -> list[VocabularyTerm]:
        padded = f" {tag_key(text)} "
        return list(dict.fromkeys(term for phrase, term in self._phrases if f" {phrase} " in padded))

    def of_tags(self, tags: Iterable[str]) -> list[VocabularyTerm]:
        return list(dict.fromkeys(term for tag in tags if (term := self.named(tag))))
