"""A chunk's words as the index keeps them: a hash of each stem, and how often it occurs."""

import struct
import zlib
from collections import Counter

from kg.documents.chunking import headings_of
from kg.language import Language, Languages
from kg.search.text import stems, terms, words
from kg.types.documents import Chunk

ENTRY = struct.Struct("<IB")
# A word in a heading says what the text under it is about, and counts as this many further uses.
HEADING_USES = 2
# The stemmer of a text in no supported language.
FALLBACK = "english"
MOST_QUESTION_WORDS = 64


def packed_terms(chunk: Chunk, title: str, language: Language | None) -> bytes:
    headings = " ".join(heading[2] for heading in headings_of(chunk.text))
    counts = Counter(terms(chunk.text, language))
    counts.update(set(terms(f"{title} {chunk.heading}", language)))
    counts.update(dict.fromkeys(terms(headings, language), HEADING_USES))
    stemmer = language.stemmer if language else FALLBACK
    return b"".join(ENTRY.pack(_hash(stemmer, stem), min(count, 255)) for stem, count in counts.items())


def question_terms(question: str, languages: Languages) -> list[tuple[int, ...]]:
    """For each word that carries meaning, its hash under every stemmer, since the documents' languages differ."""
    stop_words = (languages.guess(question) or languages.get(None)).stop_words
    found = list(dict.fromkeys(word for word in words(question) if word not in stop_words))[:MOST_QUESTION_WORDS]
    stemmers = sorted({FALLBACK, *(language.stemmer for language in languages.all)})
    hashes = [[_hash(stemmer, stem) for stem in stems(found, stemmer)] for stemmer in stemmers]
    return list(dict.fromkeys(zip(*hashes, strict=True)))


def _hash(stemmer: str, stem: str) -> int:
    return zlib.crc32(f"{stemmer} {stem}".encode(errors="replace"))
