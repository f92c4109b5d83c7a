"""Documents and their chunks."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest

from kg.store.db.database import Database, Row, heard, moment, numbers, seconds, slots
from kg.store.documents.graphs import DocumentGraphs, MirrorCopies, next_number
from kg.store.documents.jobs import DocumentJobs
from kg.store.documents.requests import DocumentRequests
from kg.types.audience import OPERATOR, Audience
from kg.types.documents import SHARED, Chunk, Content, Document, Filing

COLUMNS = """d.id, d.chat_id, d.speaker_id, d.time, d.expires_at, d.metadata, d.key, d.source, d.link, d.graph, d.title,
    d.format, d.language, d.sha256, d.characters, d.chunks, d.edition,
    j.state, j.priority, j.extractor, j.attempts, j.worker, j.reason, j.entities, j.relations"""
CHUNK_COLUMNS = "c.number, c.start, c.text, c.heading, c.anchor"


@dataclass(frozen=True, slots=True)
class Readership:
    """An audience as documents see it."""

    audience: Audience
    tags: tuple[str, ...] = ()
    """Documents of no chat are read if they have one of these."""
    now: datetime | None = None
    """What has expired by then is left out, even before it is removed."""

    def condition(self) -> tuple[str, list[object]]:
        ways, parameters = heard(self.audience, "d"), list[object](self.tags)
        if self.tags:
            ways += f""" OR (d.chat_id IS NULL
                AND d.id IN (SELECT document_id FROM document_tags WHERE tag IN ({slots(self.tags)})))"""
        if self.now is None:
            return f"({ways})", parameters
        return f"({ways}) AND (d.expires_at IS NULL OR d.expires_at > ?)", [*parameters, self.now.timestamp()]


EVERYTHING = Readership(OPERATOR)
"""Expired documents too, which must be replaced or removed like any other."""


@dataclass(frozen=True, slots=True)
class Embedded:
    """A document's vectors, and the model that made them."""

    model: str = ""
    vectors: Sequence[bytes] = ()


class Documents:
    """The stored documents and their chunks."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self.jobs = DocumentJobs(database)
        self.graphs = DocumentGraphs(database)
        self.copies = MirrorCopies(database)
        self.requests = DocumentRequests(database)

    async def _where(self, readers: Readership, rest: str, *parameters: object) -> list[Document]:
        condition, first = readers.condition()
        rows = await self._db.all(
            f"""SELECT {COLUMNS} FROM documents d JOIN document_jobs j ON j.document_id = d.id
                WHERE {condition} AND {rest}""",
            *(*first, *parameters),
        )
        if not rows:
            return []
        tags = defaultdict(list)
        listed = numbers(row[0] for row in rows)
        for document, tag in await self._db.all(f"SELECT * FROM document_tags WHERE document_id IN ({listed})"):
            tags[document].append(tag)
        return [_document(row, sorted(tags[row[0]])) for row in rows]

    async def all(self, readers: Readership) -> list[Document]:
        return await self._where(readers, "1 = 1 ORDER BY d.id")

    async def by_id(self, readers: Readership, ids: Iterable[int]) -> dict[int, Document]:
        return {d.id: d for d in await self._where(readers, f"d.id IN ({numbers(ids)}) ORDER BY d.id")}

    async def rivals(self, readers: Readership, filing: Filing, source: str, sha256: str | None) -> list[Document]:
        """Those in the same chat and graph that have this source or this content.

        A shared file goes with its message, so it stands in for no other document, and none for it.
        """
        rest = """(d.key = ? OR (d.sha256 = ? AND d.source NOT LIKE ?))
                  AND COALESCE(d.chat_id, 0) = ? AND d.graph = ? ORDER BY d.id"""
        alike = None if source.startswith(SHARED) else sha256
        return await self._where(
            readers, rest, filing.key(source), alike, f"{SHARED}%", filing.chat_id or 0, filing.graph
        )

    async def expired(self, now: datetime) -> list[int]:
        return [row[0] for row in await self._db.all("SELECT id FROM documents WHERE expires_at <= ?", now.timestamp())]

    async def chunks(self, readers: Readership, document_id: int) -> list[Chunk]:
        return [Chunk(*row[2:]) for row in await self._chunks(readers, f"d.id = {int(document_id)} ORDER BY c.number")]

    async def chunks_by_id(self, readers: Readership, ids: Iterable[int]) -> dict[int, tuple[int, Chunk]]:
        """Each with its document's id."""
        return {row[0]: (row[1], Chunk(*row[2:])) for row in await self._chunks(readers, f"c.id IN ({numbers(ids)})")}

    async def _chunks(self, readers: Readership, rest: str) -> list[Row]:
        condition, parameters = readers.condition()
        return await self._db.all(
            f"""SELECT c.id, d.id, {CHUNK_COLUMNS} FROM document_chunks c JOIN documents d ON d.id = c.document_id
                WHERE {condition} AND {rest}""",
            *parameters,
        )

    async def revisions(self, readers: Readership) -> list[int]:
        """Each stands for one document's chunks as they are now."""
        condition, parameters = readers.condition()
        rows = await self._db.all(f"SELECT d.revision FROM documents d WHERE {condition}", *parameters)
        return [row[0] for row in rows]

    async def index_rows(self, revisions: Iterable[int], model: str) -> list[Row]:
        """Each chunk's id, revision and terms, and its vector if that model made it."""
        return await self._db.all(
            f"""SELECT c.id, d.revision, c.terms, CASE WHEN d.model = ? THEN c.vector END
                FROM documents d JOIN document_chunks c ON c.document_id = d.id
                WHERE d.revision IN ({numbers(revisions)}) ORDER BY c.id""",
            model,
        )

    async def not_embedded_by(self, model: str, count: int) -> list[int]:
        rows = await self._db.all("SELECT id FROM documents WHERE model <> ? AND chunks > 0 LIMIT ?", model, count)
        return [row[0] for row in rows]

    async def insert(
        self, filing: Filing, source: str, link: str | None, content: Content, embedded: Embedded, now: datetime
    ) -> int:
        """With a pending job."""
        chunks = content.chunks
        async with self._db.transaction():
            rows = await self._db.all(
                """INSERT INTO documents (chat_id, speaker_id, time, key, source, link, graph, title, format, language,
                       sha256, characters, chunks, metadata, model, revision)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '{}', ?, ?) RETURNING id""",
                *(filing.chat_id, filing.speaker_id, (filing.time or now).timestamp()),
                *(filing.key(source), source, link, filing.graph),
                *(content.title, content.format, content.language, content.sha256 or None),
                *(chunks[-1].stop if chunks else 0, len(chunks), embedded.model, await next_number(self._db)),
            )
            document_id = int(rows[0][0])
            await self._db.many(
                """INSERT INTO document_chunks (document_id, number, start, heading, anchor, terms, vector, text)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
                [
                    (document_id, c.number, c.start, c.heading, c.anchor, terms, vector, c.text)
                    for c, terms, vector in zip_longest(chunks, content.terms, embedded.vectors)
                ],
            )
            await self.label(document_id, filing, now)
            await self.jobs.add(document_id, filing, now)
        return document_id

    async def label(self, document_id: int, filing: Filing, now: datetime) -> None:
        """Sets those of the tags, the metadata and the retention period that the filing has."""
        async with self._db.transaction():
            if filing.tags:
                await self._db.run("DELETE FROM document_tags WHERE document_id = ?", document_id)
                await self._db.many(
                    "INSERT INTO document_tags VALUES (?, ?)", [(document_id, tag) for tag in set(filing.tags)]
                )
            if filing.metadata or filing.retention:
                await self._db.run(
                    "UPDATE documents SET metadata = COALESCE(?, metadata), expires_at = COALESCE(?, expires_at)"
                    " WHERE id = ?",
                    json.dumps(dict(filing.metadata)) if filing.metadata else None,
                    *(seconds(now + filing.retention if filing.retention else None), document_id),
                )

    async def reissue(self, document_id: int) -> None:
        """Makes the mirrors take it again."""
        async with self._db.transaction():
            sql = "UPDATE documents SET edition = ? WHERE id = ? AND edition IS NOT NULL"
            await self._db.run(sql, await next_number(self._db), document_id)

    async def set_vectors(self, document_id: int, embedded: Embedded) -> None:
        async with self._db.transaction():
            await self._db.run(
                "UPDATE documents SET model = ?, revision = ? WHERE id = ?",
                *(embedded.model, await next_number(self._db), document_id),
            )
            await self._db.many(
                "UPDATE document_chunks SET vector = ? WHERE document_id = ? AND number = ?",
                [(vector, document_id, number) for number, vector in enumerate(embedded.vectors)],
            )

    async def take_turn(self) -> None:
        """Makes the current transaction wait for any other that changes documents."""
        await next_number(self._db)

    async def delete(self, ids: Iterable[int]) -> int:
        return await self._db.run(f"DELETE FROM documents WHERE id IN ({numbers(ids)})")


def _document(row: Row, tags: Sequence[str]) -> Document:
    return Document(row[0], row[1], row[2], moment(row[3]), moment(row[4]), json.loads(row[5]), tuple(tags), *row[6:])
