"""Patterns that read a document's prose. They cost nothing and need no model."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kg.documents.chunking import HEADING, windows
from kg.documents.extractors.protocol import ExtractorContext, Findings
from kg.documents.prose.forms import joined
from kg.documents.prose.layout import WRAP, prose_of, sentences
from kg.documents.prose.lexicon import lexicon_of
from kg.documents.prose.names import find_names
from kg.documents.prose.relations import find_relations
from kg.language import Language, Languages
from kg.memory import extraction as chat
from kg.types.extraction import Entity, Relation

# The patterns for messages compare a name with its other uses, and this much text holds enough of them.
WINDOW = 20_000
PARAGRAPH = re.compile(r"[^\n]+")

Hints = Mapping[tuple[int, int], str]
"""The types that a model gives to stretches of a text."""


class PatternExtractor:
    """The default extractor. A language with no data for prose is read with its patterns for messages."""

    def __init__(self, means: ExtractorContext) -> None:
        self._isolation = means.isolation

    async def extract(self, text: str, language: str | None) -> Findings:
        return await self._isolation.run(find, text, language)


def find(languages: Languages, text: str, code: str | None, hints: Hints | None = None) -> Findings:
    language = languages.get(code)
    if (lexicon := lexicon_of(language)) is None:
        return _as_messages(running_text(text), language)
    prose = prose_of(text)
    spans = list(sentences(prose, lexicon))
    mentions = joined(find_names(prose, spans, lexicon, hints or {}), prose, lexicon)
    return Findings(*find_relations(prose, spans, mentions, lexicon))


def relate(languages: Languages, text: str, mentions: Sequence[Entity], code: str | None) -> Findings:
    """For the mentions that a model found, which are in order: the forms of each name joined, and their relations."""
    language = languages.get(code)
    if (lexicon := lexicon_of(language)) is None:
        return Findings(mentions, _message_relations(running_text(text), mentions, language))
    prose = prose_of(text)
    return Findings(*find_relations(prose, list(sentences(prose, lexicon)), joined(mentions, prose, lexicon), lexicon))


def running_text(text: str) -> str:
    """The prose without its headings, whose capitals mark no names. Offsets hold."""
    return HEADING.sub(lambda heading: "\n" * len(heading[0]), prose_of(text)).replace(WRAP, " ")


def _as_messages(prose: str, language: Language) -> Findings:
    entities: list[Entity] = []
    for start, stop in windows(prose, WINDOW):
        found = chat.find_entities(prose[start:stop], language)
        entities += [replace(e, start=e.start + start, end=e.end + start) for e in found]
    return Findings(entities, _message_relations(prose, entities, language))


def _message_relations(prose: str, entities: Sequence[Entity], language: Language) -> list[Relation]:
    relations: list[Relation] = []
    starts = [entity.start for entity in entities]
    # Paragraph by paragraph, so that a stray quotation mark hides no more than its own.
    for paragraph in PARAGRAPH.finditer(prose):
        start, stop = paragraph.span()
        if len(inside := entities[bisect_left(starts, start) : bisect_left(starts, stop)]) > 1:
            moved = [replace(e, start=e.start - start, end=e.end - start) for e in inside]
            stated = chat.find_relations(paragraph[0], moved, language)
            relations += [replace(r, start=r.start + start, end=r.end + start) for r in stated]
    return relations
