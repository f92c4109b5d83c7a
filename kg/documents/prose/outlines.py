"""A sentence as the patterns of relations read it: lower case, with one capital in the place of each name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kg.documents.prose.lexicon import Lexicon
from kg.language.text import fold
from kg.types.extraction import Entity

LETTERS = {"person": "P", "organization": "O", "place": "L", "technology": "T", "code": "T"}
OTHER = "N"
# Until the brackets are gone, each name is one character of Unicode's private use area, which holds its number.
FIRST_MARK = 0xE000
MARK = re.compile("[\ue000-\uf8ff]")
BRACKETS = re.compile(r"\(((?:[^()]|\([^()]{0,100}\)){0,200})\)")
DOUBLED_SIGN = re.compile(r",(?=[,.;:])")
DROPPED = re.compile(r"[\"“”`]|^(?:[-+•>#\s]|\d{1,3}[.)]\s)+")
SPACE_BEFORE_SIGN = re.compile(r" (?=[,.;:]|'s\b)")


@dataclass(frozen=True, slots=True)
class Outline:
    """ "Django, made in Kansas, uses Python (3.12)." is `T, made in L, uses T.`"""

    text: str
    names: Mapping[int, Entity]
    """By the place of each one's capital."""

    def defining(self, heading: Entity | None, lexicon: Lexicon) -> "Outline":
        """Below a name as a heading, "A parser by P." is read as "N is a parser by P."."""
        omitted = (words for cue, words in lexicon.data["omitted"].items() if lexicon.cue(cue).match(self.text))
        if heading is None or (words := next(omitted, None)) is None:
            return self
        if lexicon.cue("main_subject").match(self.text) and not lexicon.cue("indefinite").match(self.text):
            return self
        opening = letter_of(heading) + words
        return Outline(opening + self.text, {0: heading} | {at + len(opening): name for at, name in self.names.items()})

    def within(self, start: int, stop: int) -> list[Entity]:
        return [name for at, name in self.names.items() if start <= at < stop]


def letter_of(entity: Entity) -> str:
    return LETTERS.get(entity.type.partition("/")[0], OTHER)


def outline_of(prose: str, start: int, stop: int, mentions: Sequence[Entity], lexicon: Lexicon) -> Outline:
    parts, done = [], start
    for number, mention in enumerate(mentions):
        parts += [MARK.sub(" ", fold(prose[done : mention.start])), chr(FIRST_MARK + number)]
        done = mention.end
    marked = "".join(parts) + MARK.sub(" ", fold(prose[done:stop]))
    is_aside = lexicon.cue("bracketed_aside").match
    marked = BRACKETS.sub(lambda found: f", {found[1]}," if is_aside(found[1]) and found.start() else "", marked)
    marked = DOUBLED_SIGN.sub("", SPACE_BEFORE_SIGN.sub("", " ".join(DROPPED.sub("", marked).split())))
    kept = [mentions[ord(mark) - FIRST_MARK] for mark in MARK.findall(marked)]
    letters = map(letter_of, kept)
    text = lexicon.cue("version").sub("", MARK.sub(lambda _: next(letters), marked))
    places = (capital.start() for capital in re.finditer("[A-Z]", text))
    return Outline(text, dict(zip(places, kept, strict=True)))
