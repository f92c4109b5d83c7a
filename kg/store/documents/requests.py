"""What people asked Kith to learn, kept until they have been told how it went."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from kg.store.db.database import Database, numbers


@dataclass(frozen=True, slots=True)
class DocumentRequest:
    """A member's request to learn a file or link, which is kept until it is answered."""

    id: int
    chat_id: int
    speaker_id: int
    attempts: int
    document_id: int | None
    """Set once it has been read, and waits for extraction."""
    payload: str


class DocumentRequests:
    """The stored requests to learn something."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self.added = asyncio.Event()

    async def add(self, key: str, chat_id: int, speaker_id: int, payload: str, now: datetime) -> int:
        async with self._db.transaction():
            await self._db.run(
                """INSERT INTO document_requests (key, chat_id, speaker_id, payload, due_at) VALUES (?, ?, ?, ?, ?)
                   ON CONFLICT (key) DO NOTHING""",
                *(key, chat_id, speaker_id, payload, now.timestamp()),
            )
            self._db.after_commit(self.added.set)
            return int((await self._db.all("SELECT id FROM document_requests WHERE key = ?", key))[0][0])

    async def count_in(self, chat_id: int) -> int:
        return int((await self._db.all("SELECT COUNT(*) FROM document_requests WHERE chat_id = ?", chat_id))[0][0])

    async def due(self, now: datetime) -> list[DocumentRequest]:
        rows = await self._db.all(
            """SELECT id, chat_id, speaker_id, attempts, document_id, payload FROM document_requests
               WHERE due_at <= ? ORDER BY id""",
            now.timestamp(),
        )
        return [DocumentRequest(*row) for row in rows]

    async def attempt(self, request: DocumentRequest) -> bool:
        """False if it is gone, or someone else has begun this attempt."""
        sql = "UPDATE document_requests SET attempts = attempts + 1 WHERE id = ? AND attempts = ?"
        return bool(await self._db.run(sql, request.id, request.attempts))

    async def postpone(self, request: DocumentRequest, until: datetime) -> None:
        await self._db.run("UPDATE document_requests SET due_at = ? WHERE id = ?", until.timestamp(), request.id)

    async def set_document(self, request: DocumentRequest, document_id: int | None) -> bool:
        """False if it is gone."""
        sql = "UPDATE document_requests SET document_id = ? WHERE id = ?"
        return bool(await self._db.run(sql, document_id, request.id))

    async def delete(self, request: DocumentRequest) -> bool:
        return bool(await self._db.run("DELETE FROM document_requests WHERE id = ?", request.id))

    async def delete_of(
        self, *, chats: Iterable[int] = (), speakers: Iterable[int] = (), ids: Iterable[int] = ()
    ) -> int:
        return await self._db.run(
            f"""DELETE FROM document_requests
                WHERE chat_id IN ({numbers(chats)}) OR speaker_id IN ({numbers(speakers)}) OR id IN ({numbers(ids)})"""
        )
