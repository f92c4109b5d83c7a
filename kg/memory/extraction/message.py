"""Everything that one message gives to memory."""

from collections.abc import Iterator
from datetime import datetime

from kg.language import Languages
from kg.language.text import fold, normalise
from kg.memory.extraction.entities import UNTYPED, find_entities
from kg.memory.extraction.own_words import hide_quotations, without_blocks
from kg.memory.extraction.relations import find_relations
from kg.memory.extraction.statements import Found, find_statements
from kg.types.extraction import Entity, Extraction, Relation

MOST_ITEMS = 8
"""Statements, entities and relations together. It keeps one long paste from flooding the graph."""
MOST_CHARACTERS = 8000
"""Twice what Telegram or Discord lets a message hold. The rest is still stored and searched."""


def extract(text: str, *, speaker: str, time: datetime, languages: Languages) -> Extraction:
    """Statements come first under the cap, then relations with their entities, then the surest other entities."""
    own = without_blocks(text[:MOST_CHARACTERS])
    language = languages.for_facts(own.lstrip())
    found: dict[tuple[str | None, str, str | None], Found] = {}
    for each in find_statements(own, speaker, time, language) if language else ():
        # Of two in one slot the later stands, but "I live in Milan, I don't live in Rome" says two things.
        said = each.statement
        found[said.subject, said.slot, normalise(said.value) if said.negated else None] = each
        if len(found) == MOST_ITEMS:
            break
    statements = tuple(each.statement for each in found.values())
    room = MOST_ITEMS - len(statements)

    unquoted = hide_quotations(own, join=False)
    mentions = find_entities(unquoted, language or languages.get(None))
    if language is None:  # without the language, only what its form gives away is known to be a name
        mentions = [entity for entity in mentions if entity.type != UNTYPED]
    by_key: dict[str, Entity] = {}
    for entity in sorted([*_named_values(unquoted, list(found.values())), *mentions], key=lambda e: -e.confidence):
        if entity.name == text[entity.start : entity.end]:
            by_key.setdefault(entity.key, entity)

    relations: dict[tuple[str, str, str], Relation] = {}
    kept: dict[str, Entity] = {}
    for relation in find_relations(own, mentions, language) if language else ():
        ends = {key: by_key[key] for key in (relation.source, relation.target) if key in by_key}
        if len(ends) == 2 and len(kept | ends) + len(relations) < room:
            kept |= ends
            relations[relation.source, relation.type, relation.target] = relation
    entities = list((kept | by_key).values())[: room - len(relations)]
    return Extraction(statements, tuple(sorted(entities, key=lambda e: e.start)), tuple(relations.values()))


def _named_values(text: str, found: list[Found]) -> Iterator[Entity]:
    """A statement knows that its value is a place or a company, even where chat leaves out the capital."""
    for each in found:
        value = each.statement.value
        is_name = value[0].isupper() or " " not in value
        if each.name_type and is_name and (start := fold(text).find(fold(value))) >= 0:
            end = start + len(value)
            yield Entity(normalise(value), text[start:end], each.name_type, start, end, 0.85)
