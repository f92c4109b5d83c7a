"""The queue of documents that wait for extraction. Each document has one job, for as long as it exists."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from kg.store.db.database import Database, moment, numbers, seconds
from kg.types.documents import Extracted, Filing, State


@dataclass(frozen=True, slots=True)
class DocumentJob:
    """A worker's claim on one document."""

    document_id: int
    extractor: str
    attempts: int
    """Counts the one under way."""
    worker: str | None


class DocumentJobs:
    """The queue of documents that wait for extraction."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self.changed = asyncio.Event()
        """Set when this process has made a job pending."""

    async def add(self, document_id: int, filing: Filing, now: datetime) -> None:
        await self._make_pending(
            """INSERT INTO document_jobs (document_id, state, priority, extractor, due_at)
               VALUES (?, 'pending', ?, ?, ?)""",
            *(document_id, filing.priority, filing.extractor, now.timestamp()),
        )

    async def restart(self, ids: Iterable[int], now: datetime, extractor: str | None = None) -> int:
        """With all their attempts. A worker that has one of them under way can no longer finish it."""
        return await self._make_pending(
            f"""UPDATE document_jobs SET state = 'pending', attempts = 0, worker = NULL, reason = NULL, due_at = ?,
                finished_at = NULL, extractor = COALESCE(?, extractor) WHERE document_id IN ({numbers(ids)})""",
            *(now.timestamp(), extractor),
        )

    async def awaited_extractors(self, now: datetime) -> list[str]:
        sql = "SELECT DISTINCT extractor FROM document_jobs WHERE state = 'skipped' AND due_at <= ?"
        return [row[0] for row in await self._db.all(sql, now.timestamp())]

    async def resume(self, extractor: str, now: datetime) -> None:
        await self._make_pending(
            """UPDATE document_jobs SET state = 'pending', reason = NULL, finished_at = NULL
               WHERE state = 'skipped' AND extractor = ? AND due_at <= ?""",
            *(extractor, now.timestamp()),
        )

    async def _make_pending(self, sql: str, *parameters: object) -> int:
        async with self._db.transaction():
            self._db.after_commit(self.changed.set)
            return await self._db.run(sql, *parameters)

    async def claim(self, worker: str, now: datetime, until: datetime) -> DocumentJob | None:
        """The job of the highest priority, and of those the oldest."""
        first = """SELECT document_id FROM document_jobs WHERE state = 'pending' AND due_at <= ?
                   ORDER BY priority DESC, document_id LIMIT 1"""
        # An idle worker must not take the write lock.
        if await self._db.one(first, now.timestamp()) is None:
            return None
        async with self._db.transaction():
            rows = await self._db.all(
                f"""UPDATE document_jobs SET state = 'processing', worker = ?, due_at = ?, attempts = attempts + 1
                    WHERE document_id = ({first} {self._db.skip_locked})
                    RETURNING document_id, extractor, attempts, worker""",
                *(worker, until.timestamp(), now.timestamp()),
            )
        return DocumentJob(*rows[0]) if rows else None

    async def processing(self) -> list[tuple[DocumentJob, datetime]]:
        """Each with the time until which its worker holds it."""
        rows = await self._db.all(
            "SELECT document_id, extractor, attempts, worker, due_at FROM document_jobs WHERE state = 'processing'"
        )
        return [(DocumentJob(*row[:4]), moment(row[4])) for row in rows]

    async def renew(self, job: DocumentJob, until: datetime) -> None:
        await self._change(job, "due_at = ?", until.timestamp())

    async def complete(self, job: DocumentJob, extracted: Extracted, now: datetime) -> bool:
        """False if the job is no longer this worker's."""
        changes = "state = 'completed', due_at = NULL, reason = NULL, finished_at = ?, entities = ?, relations = ?"
        return await self._change(job, changes, now.timestamp(), len(extracted.entities), len(extracted.relations))

    async def put_down(
        self,
        job: DocumentJob,
        state: State,
        reason: str | None,
        now: datetime,
        due: datetime | None,
        *,
        counts: bool = True,
    ) -> None:
        await self._change(
            job,
            "state = ?, reason = ?, finished_at = ?, due_at = ?, attempts = attempts - ?",
            *(state, reason, None if state == "pending" else now.timestamp(), seconds(due), int(not counts)),
        )

    async def close(self, document_id: int, state: State, reason: str, now: datetime) -> None:
        """For a document that has no text to work on."""
        await self._db.run(
            "UPDATE document_jobs SET state = ?, reason = ?, finished_at = ?, due_at = NULL WHERE document_id = ?",
            *(state, reason, now.timestamp(), document_id),
        )

    async def _change(self, job: DocumentJob, changes: str, *parameters: object) -> bool:
        changed = await self._db.run(
            f"""UPDATE document_jobs SET {changes}
                WHERE document_id = ? AND state = 'processing' AND worker = ? AND attempts = ?""",
            *(*parameters, job.document_id, job.worker, job.attempts),
        )
        return bool(changed)

    async def unfinished(self) -> set[int]:
        rows = await self._db.all("SELECT document_id FROM document_jobs WHERE state IN ('pending', 'processing')")
        return {row[0] for row in rows}
