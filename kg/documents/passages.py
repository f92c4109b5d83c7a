"""Searching the documents that an audience may read."""

import asyncio
from collections.abc import Sequence

import numpy as np

from kg.documents.index import Segment, joined, rank, segment_of
from kg.documents.terms import question_terms
from kg.language import Languages
from kg.memory.recall.vectors import model_of, try_embedding
from kg.search.embedders import Embedder, Vectors
from kg.store.documents.documents import EVERYTHING, Documents, Readership
from kg.types.documents import Passage

# Documents loaded by one query, so that a first search holds little more in memory than the index itself.
LOADED_AT_ONCE = 500
# A remote embedder that takes longer is done without.
EMBEDDING_SECONDS = 3


class Passages:
    """The search over documents' chunks.

    The index is a cache of what has been searched. It only proposes: each result is read again from the store.
    """

    def __init__(self, documents: Documents, languages: Languages, embedder: Embedder | None) -> None:
        self._documents = documents
        self._languages = languages
        self._embedder = embedder
        self._model, self._width = "", 0
        self._segments: tuple[Segment, ...] = ()
        self._loaded: set[int] = set()
        self._loading = asyncio.Lock()

    async def search(self, readers: Readership, question: str, count: int) -> list[Passage]:
        if not (heard := await self._documents.revisions(readers)):
            return []
        vector = await self._embed(question)
        segments = await self._segments_with(heard, vector)
        ranked = await asyncio.to_thread(
            lambda: rank(segments, np.array(heard), question_terms(question, self._languages), vector, count)
        )
        chunks = await self._documents.chunks_by_id(readers, (found.chunk_id for found in ranked))
        documents = await self._documents.by_id(readers, {document for document, _ in chunks.values()})
        return [
            Passage(found.chunk_id, documents[held[0]], held[1], found.score, found.relevant, found.shares)
            for found in ranked
            if (held := chunks.get(found.chunk_id)) and held[0] in documents
        ]

    async def _embed(self, question: str) -> Vectors | None:
        if self._embedder is None:
            return None
        try:
            async with asyncio.timeout(EMBEDDING_SECONDS):
                vectors = await asyncio.to_thread(try_embedding, self._embedder, [question])
        except TimeoutError:
            return None
        return None if vectors is None else vectors[0]

    async def _segments_with(self, revisions: Sequence[int], vector: Vectors | None) -> tuple[Segment, ...]:
        async with self._loading:
            if self._embedder and vector is not None and len(vector) != self._width:
                self._model, self._width = model_of(self._embedder, vector[None]), len(vector)
                self._segments, self._loaded = (), set()
            missing = sorted(set(revisions) - self._loaded)
            for start in range(0, len(missing), LOADED_AT_ONCE):
                batch = missing[start : start + LOADED_AT_ONCE]
                if rows := await self._documents.index_rows(batch, self._model):
                    self._segments += (await asyncio.to_thread(segment_of, rows, self._width),)
                self._loaded.update(batch)
            if missing:
                await self._join_the_small()
            return self._segments

    async def _join_the_small(self) -> None:
        """Each segment stays larger than all after it together, so they are few, and a chunk is seldom moved."""
        sizes = [len(segment) for segment in self._segments]
        first = next((at for at in range(len(sizes) - 1) if sizes[at] <= sum(sizes[at + 1 :])), None)
        if first is not None:
            live = await self._documents.revisions(EVERYTHING)
            whole = await asyncio.to_thread(joined, self._segments[first:], np.array(live))
            self._segments = (*self._segments[:first], whole)
            self._loaded.intersection_update(live)
