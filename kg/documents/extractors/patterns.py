"""The patterns that read messages, applied to a document's prose. They cost nothing and need no model."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from kg.documents.chunking import HEADING, code_blocks, windows
from kg.documents.extractors.protocol import ExtractorContext, Findings
from kg.language import Languages
from kg.memory.extraction import find_entities, find_relations
from kg.types.extraction import Entity, Relation

# The patterns compare a name with its other uses, and this much text holds enough of them.
WINDOW = 20_000
# To the patterns a line break ends a sentence, as it does in a chat.
WRAPPED_LINE = re.compile(r"(?<=\S)\n(?=[^\W\d]|[`(\"])")
PARAGRAPH = re.compile(r"[^\n]+")


class PatternExtractor:
    def __init__(self, means: ExtractorContext) -> None:
        self._isolation = means.isolation

    async def extract(self, text: str, language: str | None) -> Findings:
        return await self._isolation.run(find, text, language)


def find(languages: Languages, text: str, code: str | None) -> Findings:
    language, prose = languages.get(code), prose_of(text)
    entities: list[Entity] = []
    for start, stop in windows(prose, WINDOW):
        found = find_entities(prose[start:stop], language)
        entities += [replace(e, start=e.start + start, end=e.end + start) for e in found]
    return Findings(entities, relate(languages, prose, entities, code))


def relate(languages: Languages, prose: str, entities: Sequence[Entity], code: str | None) -> list[Relation]:
    """The relations that are stated among these mentions, which are in order."""
    language = languages.get(code)
    relations: list[Relation] = []
    starts = [entity.start for entity in entities]
    # Paragraph by paragraph, so that a stray quotation mark hides no more than its own.
    for paragraph in PARAGRAPH.finditer(prose):
        start, stop = paragraph.span()
        if len(inside := entities[bisect_left(starts, start) : bisect_left(starts, stop)]) > 1:
            moved = [replace(e, start=e.start - start, end=e.end - start) for e in inside]
            stated = find_relations(paragraph[0], moved, language)
            relations += [replace(r, start=r.start + start, end=r.end + start) for r in stated]
    return relations


def prose_of(text: str) -> str:
    """Each paragraph on one line, with no code blocks and no headings, whose capitals mark no names. Offsets hold."""
    parts, done = [], 0
    for start, stop in code_blocks(text):
        parts += [text[done:start], "\n" * (stop - start)]
        done = stop
    plain = "".join(parts) + text[done:]
    plain = HEADING.sub(lambda heading: "\n" * len(heading[0]), plain)
    return WRAPPED_LINE.sub(" ", plain)
