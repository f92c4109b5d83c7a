"""The chunks' terms and vectors in memory, in a few segments that never change, and ranking over them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kg.search.arrays import Array, Mask, Rows, differing_bits, smallest
from kg.search.blocks import signs_of
from kg.search.bm25 import rarity, saturation
from kg.search.embedders import Vectors
from kg.search.lexicon import scale

ENTRY = np.dtype([("term", "<u4"), ("count", "u1")])
# So many by their words and so many by their vectors' signs are then scored by both in full.
SHORTLIST = 200
# The weights of a chunk's BM25 score as a share of the best, of the share of the question that it holds, and of its
# vector's likeness. Set by judgement.
WORDS, COVERAGE, MEANING = 1.0, 0.5, 1.0
# A chunk is relevant if it holds this share of the question, rare words counting more, or if its vector is this close.
LEAST_COVERAGE, LEAST_COSINE = 0.5, 0.6
# With part of each, it is relevant too.
FAIR_COVERAGE, FAIR_COSINE = 0.3, 0.45
# In a handful of chunks every word is common. Rarity is judged as if this many unrelated ones lay beside them.
UNRELATED_CHUNKS = 50


@dataclass(frozen=True, slots=True)
class Segment:
    """A part of the passages' index, held in memory."""

    ids: Array
    revisions: Array
    lengths: Array
    vectors: Array
    """Quantised, and zero for a chunk that has none."""
    signs: Array
    terms: Array
    """Sorted. `rows` and `counts` run beside it."""
    rows: Array
    counts: Array

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True, slots=True)
class Ranked:
    """A chunk's place in a search, before it is read again from the store."""

    chunk_id: int
    score: float
    relevant: bool
    shares: Mapping[str, float]


def segment_of(chunks: Sequence[tuple[int, int, bytes, bytes | None]], width: int) -> Segment:
    """From each chunk's id, revision, terms and vector."""
    ids, revisions, packed, vectors = zip(*chunks, strict=True)
    entries = np.frombuffer(b"".join(packed), ENTRY)
    rows = np.repeat(np.arange(len(ids), dtype=np.int32), [len(terms) // ENTRY.itemsize for terms in packed])
    matrix = np.frombuffer(b"".join(vector or bytes(width) for vector in vectors), np.int8).reshape(len(ids), width)
    return _sorted(np.array(ids), np.array(revisions), matrix, entries["term"], rows, entries["count"])


def joined(segments: Sequence[Segment], live: Array) -> Segment:
    """One segment of the chunks whose revisions are among the live ones."""
    parts, offset = [], 0
    for segment in segments:
        kept = np.isin(segment.revisions, live)
        held = kept[segment.rows]
        rows = (np.cumsum(kept, dtype=np.int32) + (offset - 1))[segment.rows[held]]
        chunks = segment.ids[kept], segment.revisions[kept], segment.vectors[kept]
        parts.append((*chunks, segment.terms[held], rows, segment.counts[held]))
        offset += int(kept.sum())
    return _sorted(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _sorted(ids: Array, revisions: Array, vectors: Array, terms: Array, rows: Array, counts: Array) -> Segment:
    order = np.argsort(terms, kind="stable")
    lengths = np.bincount(rows, counts, len(ids)).astype(np.float32)
    signs = np.ascontiguousarray(signs_of(vectors).T)
    return Segment(ids, revisions, lengths, vectors, signs, terms[order], rows[order], counts[order])


def rank(
    segments: Sequence[Segment], heard: Array, question: Sequence[Sequence[int]], vector: Vectors | None, count: int
) -> list[Ranked]:
    """Only the chunks of the heard revisions count, for the results and for how rare a word is."""
    if not segments:
        return []
    mask = np.isin(np.concatenate([segment.revisions for segment in segments]), heard)
    if not mask.any():
        return []
    words, coverage = _by_words(segments, mask, question)
    rows = smallest(-words, max(SHORTLIST, count))
    rows = rows[words[rows] > 0]
    cosines = np.zeros(len(rows), np.float32)
    if vector is not None and vector.any():
        signs = signs_of(vector[None])[0]
        distances = np.concatenate([differing_bits(segment.signs, signs) for segment in segments])[mask]
        rows = np.union1d(rows, np.flatnonzero(mask)[smallest(distances, max(SHORTLIST, count))])
        cosines = _cosines(segments, rows, vector)
    held = coverage[rows]
    keyword, meaning = WORDS * words[rows] / max(words.max(), 1e-9) + COVERAGE * held, MEANING * np.maximum(cosines, 0)
    scores = keyword + meaning
    relevant = (held >= LEAST_COVERAGE) | (cosines >= LEAST_COSINE) | (held >= FAIR_COVERAGE) & (cosines >= FAIR_COSINE)
    ids = np.concatenate([segment.ids for segment in segments])[rows]
    best = np.lexsort((ids, -scores))[:count]
    shares = {at: {"keyword": float(keyword[at]), "vector": float(meaning[at])} for at in best if scores[at] > 0}
    return [Ranked(int(ids[at]), float(scores[at]), bool(relevant[at]), shares[at]) for at in shares]


def _by_words(segments: Sequence[Segment], mask: Mask, question: Sequence[Sequence[int]]) -> tuple[Array, Array]:
    lengths = np.concatenate([segment.lengths for segment in segments])
    lengths /= max(lengths[mask].mean(), 1)
    scores, held = np.zeros((2, len(mask)), np.float32)
    whole, chunks = 0.0, int(mask.sum()) + UNRELATED_CHUNKS
    for hashes in question:
        rows, counts = _holders(segments, np.array(hashes, np.uint32))
        rows, counts = rows[mask[rows]], counts[mask[rows]]
        weight = float(rarity(max(len(rows), 1), chunks))
        scores[rows] += weight * saturation(counts.astype(np.float32), lengths[rows])
        held[rows] += weight
        whole += weight
    return scores, held / max(whole, 1e-9)


def _holders(segments: Sequence[Segment], hashes: Array) -> tuple[Rows, Array]:
    rows, counts, offset = [], [], 0
    for segment in segments:
        for start, stop in zip(
            segment.terms.searchsorted(hashes), segment.terms.searchsorted(hashes, "right"), strict=True
        ):
            rows.append(segment.rows[start:stop] + offset)
            counts.append(segment.counts[start:stop])
        offset += len(segment)
    return np.concatenate(rows), np.concatenate(counts)


def _cosines(segments: Sequence[Segment], rows: Rows, vector: Vectors) -> Array:
    """The rows are in order."""
    parts, offset = [], 0
    for segment in segments:
        parts.append(segment.vectors[rows[(rows >= offset) & (rows < offset + len(segment))] - offset])
        offset += len(segment)
    return np.asarray(np.einsum("ij,j->i", np.concatenate(parts), vector) / scale(len(vector)))
