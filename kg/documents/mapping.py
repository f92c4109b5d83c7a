"""Tying what an extractor found to the document: each mention and relation to its offsets, chunks and sentence."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

from kg.documents.chunking import SENTENCE_END
from kg.documents.extractors.protocol import Findings
from kg.graphs.core.model import DEFAULT_EDGE_TYPE, DEFAULT_NODE_TYPE, type_key
from kg.language.text import normalise
from kg.text import one_line, storable
from kg.types.documents import DocumentEntity, DocumentMention, DocumentRelation, Extracted
from kg.types.extraction import Entity

TYPE_LEVELS = 4
LONGEST_TYPE = 60
# What is longer is a sentence, and may not fit PostgreSQL's index.
LONGEST_NAME = 200
# How far from a relation's own words its sentence may start and end.
SENTENCE_REACH = 400
SENTENCE_BORDER = re.compile(rf"{SENTENCE_END.pattern}|\n\n+|\n(?=[-*|#] )")


def mapped(text: str, chunk_starts: Sequence[int], findings: Findings) -> Extracted:
    def chunks_of(start: int, stop: int) -> tuple[int, int]:
        return bisect_right(chunk_starts, start) - 1, bisect_right(chunk_starts, stop - 1) - 1

    by_place = {
        (e.start, e.end, e.key): e
        for e in findings.entities
        if 0 < len(e.key) <= LONGEST_NAME and 0 <= e.start < e.end <= len(text)
    }
    by_key, mentions = defaultdict(list), []
    for (start, stop, key), found in sorted(by_place.items()):
        by_key[key].append(found)
        mentions.append(
            DocumentMention(key, text[start:stop], start, _share(found.confidence), *chunks_of(start, stop))
        )
    relations = {}
    for relation in findings.relations:
        if relation.source in by_key and relation.target in by_key and 0 <= relation.start < relation.end <= len(text):
            start, stop = _sentence(text, relation.start, relation.end)
            triple = relation.source, _type_name(relation.type) or DEFAULT_EDGE_TYPE, relation.target
            relations[start, triple] = DocumentRelation(
                *triple, _share(relation.confidence), text[start:stop], start, *chunks_of(start, stop)
            )
    entities = tuple(_entity(text, by_key[key]) for key in sorted(by_key))
    return Extracted(entities, tuple(mentions), tuple(relations[place] for place in sorted(relations)))


def _entity(text: str, mentions: Sequence[Entity]) -> DocumentEntity:
    """Under the commonest spelling of its main form, with the type of its surest mention."""
    surest = max(mentions, key=lambda mention: _share(mention.confidence))
    spellings = Counter(one_line(text[mention.start : mention.end]) for mention in mentions)
    name = max(spellings, key=lambda written: (_letters(written) == _letters(surest.key), spellings[written]))
    levels = list(filter(None, map(_type_name, re.split("/|::|>", surest.type))))[:TYPE_LEVELS]
    return DocumentEntity(surest.key, name, "/".join(levels) or DEFAULT_NODE_TYPE, _share(surest.confidence))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, normalise(name)))


def _type_name(written: str) -> str:
    return type_key(re.sub(r"\W+", " ", storable(written[:LONGEST_TYPE])))


def _share(confidence: float) -> float:
    return 0.0 if math.isnan(confidence) else round(min(max(float(confidence), 0.0), 1.0), 4)


def _sentence(text: str, start: int, stop: int) -> tuple[int, int]:
    earliest, latest = max(start - SENTENCE_REACH, 0), min(stop + SENTENCE_REACH, len(text))
    before = [border.end() for border in SENTENCE_BORDER.finditer(text, earliest, start + 1) if border.end() <= start]
    after = SENTENCE_BORDER.search(text, stop - 1, latest)
    first, last = before[-1] if before else earliest, after.end() if after else latest
    return first, first + len(text[first:last].rstrip())
