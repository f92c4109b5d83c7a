"""Finds typed edges between entities that stand next to each other in a sentence."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kg.language import Language
from kg.language.text import fold
from kg.memory.extraction.entities import alias_span
from kg.memory.extraction.own_words import hide_quotations
from kg.memory.extraction.sentences import split
from kg.types.extraction import Entity, Relation

LONGEST_LINK = 60
"""Characters between two entities."""
CONFIDENCE = 0.8
REVERSED = "~"


def find_relations(text: str, entities: Sequence[Entity], language: Language) -> list[Relation]:
    """The edges that the text asserts. Questions, suppositions and quotations give none."""
    if len(entities) < 2:
        return []
    ordered = sorted(entities, key=lambda entity: entity.start)
    starts = [entity.start for entity in ordered]
    folded = fold(hide_quotations(text))
    relations: list[Relation] = []
    for start, end, is_asked in split(folded):
        inside = ordered[bisect_left(starts, start) : bisect_left(starts, end)]
        if len(inside) < 2 or is_asked or language.cue("question").match(folded[start:end].lstrip()):
            continue
        hedge = language.cue("hedge").search(folded, start, end)
        relations += _in_sentence(folded, [e for e in inside if not hedge or e.end <= hedge.start()], language)
    return relations


def _in_sentence(folded: str, entities: list[Entity], language: Language) -> Iterator[Relation]:
    subject: Entity | None = None
    kind: str | None = None
    aliased: Entity | None = None
    for left, right in pairwise(entities):
        if (span := alias_span(left, folded, language)) and span[0] == right.start:
            yield Relation(left.key, "alias", right.key, CONFIDENCE, left.start, right.end)
            aliased = left
            continue
        link = folded[left.end : right.start].removeprefix(")").strip("`*")
        # In "A uses B and C" the edge carries on to C, unless C begins a clause of its own.
        continues = language.cue("and_also").fullmatch(link) and not any(
            language.cue(cue).match(folded, right.end) for cue in ("subject_after", "person_after")
        )
        if not continues:
            subject, kind = aliased or left, _type_of(link, language)
        aliased = None
        if subject and kind and subject.key != right.key:
            source, target = (right, subject) if kind.startswith(REVERSED) else (subject, right)
            yield Relation(source.key, kind.lstrip(REVERSED), target.key, CONFIDENCE, subject.start, right.end)


def _type_of(link: str, language: Language) -> str | None:
    if len(link) > LONGEST_LINK:
        return None
    types: dict[str, str] = language.data["relations"]
    return next((kind for kind, source in types.items() if language.compile(source).fullmatch(link)), None)
