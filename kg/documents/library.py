"""The documents that Kith holds: taking them in, reading them as an audience, and removing them."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from kg.documents.errors import NoContentError, UnreadableError
from kg.documents.passages import Passages
from kg.memory.memory import Memory
from kg.memory.recall.vectors import model_of, try_embedding
from kg.search.lexicon import quantised
from kg.store.documents.documents import EVERYTHING, Embedded, Readership
from kg.types.audience import Audience
from kg.types.documents import LEFT_OUT, Chunk, Content, Document, DocumentGraph, Filing, Passage
from kg.types.messages import Chat

if TYPE_CHECKING:
    from kg.documents.sources import SourceContent

Outcome = Literal["added", "replaced", "unchanged", "skipped", "failed"]

# Documents embedded again between two looks at the store.
BATCH = 20


@dataclass(frozen=True, slots=True)
class IngestOutcome:
    """What became of one source."""

    source: str
    outcome: Outcome
    document_id: int | None
    reason: str | None = None
    """Why it could not be read."""


class Library:
    """The documents that Kith holds.

    `tags` names the chats that each tag's documents belong to, in the way that `names_of` names a chat.
    """

    def __init__(
        self,
        memory: Memory,
        tags: Mapping[str, Sequence[str]] = {},
        names_of: Callable[[Chat], Iterable[str]] = lambda chat: [chat.address],
    ) -> None:
        self.store, self.clock, self.embedder = memory.store, memory.clock, memory.recall.embedder
        self.memory, self._documents = memory, memory.store.documents
        self._forgetting = memory.forgetting
        self._tags, self._names_of = tags, names_of
        self._passages = Passages(self._documents, memory.languages, self.embedder)
        self._model = ""

    async def search(self, audience: Audience, question: str, count: int) -> list[Passage]:
        """Best first."""
        return await self._passages.search(await self.readers(audience), question, count)

    async def has_any(self, audience: Audience) -> bool:
        return bool(await self._documents.revisions(await self.readers(audience)))

    async def documents(self, audience: Audience) -> list[Document]:
        return await self._documents.all(await self.readers(audience))

    async def by_id(self, audience: Audience, ids: Iterable[int]) -> dict[int, Document]:
        return await self._documents.by_id(await self.readers(audience), ids)

    async def chunks(self, audience: Audience, document_id: int) -> list[Chunk]:
        return await self._documents.chunks(await self.readers(audience), document_id)

    async def graph(self, audience: Audience, document_id: int) -> DocumentGraph | None:
        """All of one edition of it, or None if it has no graph."""
        while (document := (await self.by_id(audience, [document_id])).get(document_id)) and document.edition:
            chunks, extracted = await self.chunks(audience, document_id), await self._documents.graphs.of(document)
            after = (await self.by_id(audience, [document_id])).get(document_id)
            if after and after.edition == document.edition:
                return DocumentGraph(document, tuple(chunks), extracted)
        return None

    async def holding(self, audience: Audience, text: str) -> list[Document]:
        """Those in which that text occurs, in any case."""
        wanted, found = text.casefold(), []
        for document in await self.documents(audience):
            whole = "".join(chunk.text for chunk in await self.chunks(audience, document.id))
            if any(wanted in part.casefold() for part in (whole, document.title, document.source)):
                found.append(document)
        return found

    async def readers(self, audience: Audience) -> Readership:
        chats = await self.store.chats.by_id({*audience.whole, *audience.since}) if self._tags else {}
        names = {name for chat in chats.values() for name in self._names_of(chat)}
        tags = tuple(tag for tag, named in self._tags.items() if not names.isdisjoint(named))
        return Readership(audience, tags, self.clock())

    async def take(self, read: "SourceContent", filing: Filing) -> IngestOutcome:
        """Its passages can be found when this returns. Its graph follows once a worker has been at it."""
        return await self.commit(read, filing, await self.prepare(read, filing))

    async def prepare(self, read: "SourceContent", filing: Filing) -> Embedded:
        """The first half of `take`, which must not run inside a transaction."""
        if isinstance(read.content, UnreadableError):
            return Embedded()
        rivals = await self._documents.rivals(EVERYTHING, filing, read.source, read.content.sha256)
        if any(rival.sha256 == read.content.sha256 for rival in rivals):
            return Embedded()
        return await self._embed(read.content.title, read.content.chunks)

    async def commit(self, read: "SourceContent", filing: Filing, embedded: Embedded) -> IngestOutcome:
        """The second half of `take`. It joins the caller's transaction, if there is one."""
        async with self.store.transaction():
            await self._documents.take_turn()
            if isinstance(read.content, UnreadableError):
                return await self._note_unread(read, read.content, filing)
            now = self.clock()
            rivals = await self._documents.rivals(EVERYTHING, filing, read.source, read.content.sha256)
            alike = (rival for rival in rivals if rival.sha256 == read.content.sha256)
            same = next((rival for rival in alike if not (rival.expires and rival.expires <= now)), None)
            older = [rival for rival in rivals if rival is not same]
            await self.remove(rival.id for rival in older)
            if same:
                await self._documents.label(same.id, filing, now)
                labelled = filing.after(same)
                if (set(labelled.tags), labelled.metadata) != (set(same.tags), same.metadata):
                    await self._documents.reissue(same.id)
                if same.state == "failed":
                    await self._documents.jobs.restart([same.id], now, filing.extractor)
                return IngestOutcome(read.source, "unchanged", same.id)
            replaced = next((rival for rival in older if rival.key == filing.key(read.source)), None)
            filing = filing.after(replaced) if replaced else filing
            labels = {**filing.metadata, LEFT_OUT: read.content.left_out}
            filing = replace(filing, metadata={key: text for key, text in labels.items() if text or key != LEFT_OUT})
            document_id = await self._documents.insert(filing, read.source, read.link, read.content, embedded, now)
        return IngestOutcome(read.source, "replaced" if replaced and replaced.sha256 else "added", document_id)

    async def _note_unread(self, read: "SourceContent", error: UnreadableError, filing: Filing) -> IngestOutcome:
        """A version that could be read stays: a site that is down for an hour must not empty the library."""
        state: Literal["skipped", "failed"] = "skipped" if isinstance(error, NoContentError) else "failed"
        known = await self._documents.rivals(EVERYTHING, filing, read.source, None)
        if known and known[0].sha256:
            return IngestOutcome(read.source, state, None, f"{error}; the version read before is kept")
        nothing, now = Content(read.source, "", None, "", (), ()), self.clock()
        document_id = (
            known[0].id if known else await self._documents.insert(filing, read.source, None, nothing, Embedded(), now)
        )
        await self._documents.jobs.close(document_id, state, str(error), now)
        return IngestOutcome(read.source, state, document_id, str(error))

    async def extract_again(self, document: Document, extractor: str | None) -> None:
        await self._documents.jobs.restart([document.id], self.clock(), extractor)

    async def unfinished(self) -> set[int]:
        """The documents that still wait for extraction."""
        return await self._documents.jobs.unfinished()

    async def mirrors_of(self, document: Document) -> Mapping[str, object]:
        return await self._documents.copies.of(document)

    async def owe_mirror(self, mirror: str, document_key: str) -> None:
        await self._documents.copies.record(mirror, document_key)

    async def embed_backlog(self) -> int:
        """Gives a few more documents vectors of the present model, and says how many. Zero when done or stuck."""
        if not self._model:
            self._model = (await self._embed("", [Chunk(0, 0, "width")])).model
        done = 0
        lacking = await self._documents.not_embedded_by(self._model, BATCH) if self._model else []
        for document in (await self._documents.by_id(EVERYTHING, lacking)).values():
            embedded = await self._embed(document.title, await self._documents.chunks(EVERYTHING, document.id))
            if not embedded.model:
                break
            await self._documents.set_vectors(document.id, embedded)
            done += 1
        return done

    async def _embed(self, title: str, chunks: Sequence[Chunk]) -> Embedded:
        def embed() -> Embedded:
            texts = [f"{chunk.heading or title}\n{chunk.text}" for chunk in chunks]
            if self.embedder is None or (vectors := try_embedding(self.embedder, texts)) is None:
                return Embedded()
            return Embedded(model_of(self.embedder, vectors), [row.tobytes() for row in quantised(vectors)])

        return await asyncio.to_thread(embed)

    async def remove(self, ids: Iterable[int]) -> int:
        """Takes the documents, all that was derived from them, and all that Kith wrote from them."""
        return (await self._forgetting.documents(ids)).documents

    async def remove_expired(self) -> int:
        return await self.remove(await self._documents.expired(self.clock()))
