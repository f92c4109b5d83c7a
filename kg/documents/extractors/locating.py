"""Finding the offsets of what an extractor gives only by name."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kg.documents.extractors.protocol import Findings
from kg.language.text import fold, normalise
from kg.search.text import is_unspaced
from kg.types.extraction import Entity, Relation

# Entities that stand further apart than this are not related by any one passage.
FURTHEST_APART = 1000
# "US" and "IT" are names only with their capitals.
LONGEST_CASED = 3


@dataclass(frozen=True, slots=True)
class NamedEntity:
    """An entity as an extractor names it, before it is located in the text."""

    name: str
    type: str
    confidence: float


@dataclass(frozen=True, slots=True)
class StatedRelation:
    """A relation as an extractor states it, before it is located in the text."""

    source: str
    type: str
    target: str
    confidence: float
    sentence: str = ""


def locate(text: str, names: Iterable[NamedEntity], statements: Iterable[StatedRelation]) -> Findings:
    """Every mention of each name. What the text does not hold was made up, and is dropped."""
    mentions: dict[str, list[Entity]] = {}
    folded = fold(text)
    for named in sorted(names, key=lambda named: (-named.confidence, named.name, named.type)):
        if (key := normalise(named.name)) and not mentions.get(key):
            spans = _spans(text, folded, named.name)
            mentions[key] = [Entity(key, text[a:b], named.type, a, b, named.confidence) for a, b in spans]
    relations = []
    for stated in statements:
        source, target = normalise(stated.source), normalise(stated.target)
        if source != target and mentions.get(source) and mentions.get(target):
            quoted = _spans(text, folded, stated.sentence)
            if span := quoted[0] if quoted else _nearest(mentions[source], mentions[target]):
                relations.append(Relation(source, stated.type, target, stated.confidence, *span))
    return Findings([mention for found in mentions.values() for mention in found], relations)


def _spans(text: str, folded: str, phrase: str) -> list[tuple[int, int]]:
    """As whole words, however the lines are broken."""
    if len(phrase := phrase.strip()) > LONGEST_CASED:
        text, phrase = folded, fold(phrase)
    if not (words := phrase.split()):
        return []
    # A pattern that starts with plain letters is searched for many times faster than one that starts by looking back.
    pattern = r"\s+".join(map(re.escape, words)) + ("" if is_unspaced(phrase[-1]) else r"(?!\w)")
    spans = (match.span() for match in re.finditer(pattern, text))
    return [(a, b) for a, b in spans if not text[a - 1 : a].isalnum() or is_unspaced(phrase[0])]


def _nearest(sources: Sequence[Entity], targets: Sequence[Entity]) -> tuple[int, int] | None:
    starts = [target.start for target in targets]
    spans = []
    for source in sources:
        at = bisect_left(starts, source.start)
        spans += [(min(source.start, t.start), max(source.end, t.end)) for t in targets[max(at - 1, 0) : at + 1]]
    start, stop = min(spans, key=lambda span: span[1] - span[0])
    return (start, stop) if stop - start <= FURTHEST_APART else None
