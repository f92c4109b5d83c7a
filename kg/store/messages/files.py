"""The files of stored messages, and how far each is from being remembered."""

from collections.abc import Iterable, Sequence

from kg.store.db.database import Database, heard, numbers, slots
from kg.types.audience import OPERATOR, Audience
from kg.types.files import Attachment, FileState, MessageFile

JOINED = "message_files f JOIN messages m ON m.id = f.message_id"


class MessageFiles:
    """The table of messages' attachments."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def _where(self, audience: Audience, rest: str, *parameters: object) -> list[MessageFile]:
        rows = await self._db.all(
            f"""SELECT f.message_id, f.number, f.name, f.media_type, f.ref, f.size, f.voice,
                       f.album, f.attempts, f.document_id
                FROM {JOINED} WHERE {heard(audience, "m")} AND {rest}""",
            *parameters,
        )
        return [
            MessageFile(message, number, Attachment(name, kind, ref, size, bool(voice)), album, attempts, document)
            for message, number, name, kind, ref, size, voice, album, attempts, document in rows
        ]

    async def add(self, message_id: int, attachments: Sequence[Attachment], album: str | None = None) -> None:
        """Those that the message already has stay as they are."""
        known = await self.of(OPERATOR, [message_id])
        had = {(file.attachment.name, file.attachment.size) for file in known}
        new = [file for file in attachments if (file.name, file.size) not in had]
        await self._db.many(
            """INSERT INTO message_files (message_id, number, name, media_type, ref, size, voice, album)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            [
                (message_id, number, file.name, file.media_type, file.ref, file.size, int(file.voice), album)
                for number, file in enumerate(new, known[-1].number + 1 if known else 0)
            ],
        )

    async def of(self, audience: Audience, message_ids: Iterable[int]) -> list[MessageFile]:
        return await self._where(audience, f"f.message_id IN ({numbers(message_ids)}) ORDER BY f.message_id, f.number")

    async def of_albums(self, audience: Audience, chat: int, albums: Sequence[str]) -> list[MessageFile]:
        rest = f"f.album IN ({slots(albums)}) AND m.chat_id = ? ORDER BY f.message_id"
        return await self._where(audience, rest, *albums, chat) if albums else []

    async def latest(self, audience: Audience, suffixes: Sequence[str], count: int) -> list[MessageFile]:
        """Those whose names end so, newest first."""
        endings = " OR ".join(["LOWER(f.name) LIKE ?"] * len(suffixes))
        rest = f"({endings}) ORDER BY m.time DESC, f.number LIMIT ?"
        return await self._where(audience, rest, *(f"%{suffix}" for suffix in suffixes), count)

    async def delete(self, files: Sequence[MessageFile]) -> None:
        sql = "DELETE FROM message_files WHERE message_id = ? AND number = ?"
        await self._db.many(sql, [(file.message_id, file.number) for file in files])

    async def queue(self, message_id: int, file_numbers: Iterable[int]) -> None:
        await self._db.run(
            f"""UPDATE message_files SET state = 'waiting'
                WHERE message_id = ? AND number IN ({numbers(file_numbers)}) AND state IS NULL""",
            message_id,
        )

    async def waiting(self, chat: int, first_message: int) -> list[MessageFile]:
        rest = "f.state = 'waiting' AND f.message_id >= ? AND m.chat_id = ? ORDER BY m.id, f.number"
        return await self._where(OPERATOR, rest, first_message, chat)

    async def first_waiting(self) -> dict[int, int]:
        """For each chat where files wait, the first message that has one."""
        rows = await self._db.all(
            f"SELECT m.chat_id, MIN(m.id) FROM {JOINED} WHERE f.state = 'waiting' GROUP BY m.chat_id"
        )
        return {row[0]: row[1] for row in rows}

    async def set_state(
        self, file: MessageFile, state: FileState | None, attempts: int = 0, document_id: int | None = None
    ) -> bool:
        """False if it no longer waits, or its message now has another file in its place."""
        return bool(
            await self._db.run(
                """UPDATE message_files SET state = ?, attempts = ?, document_id = ?
                   WHERE message_id = ? AND number = ? AND ref = ? AND state = 'waiting'""",
                *(state, attempts, document_id, file.message_id, file.number, file.attachment.ref),
            )
        )

    async def counts(self, audience: Audience, chat: int) -> dict[FileState, int]:
        """A file whose document was removed no longer counts as read."""
        rows = await self._db.all(
            f"""SELECT f.state, COUNT(*) FROM {JOINED} WHERE {heard(audience, "m")} AND m.chat_id = ?
                AND (f.state IN ('waiting', 'failed') OR f.document_id IS NOT NULL) GROUP BY f.state""",
            chat,
        )
        return {row[0]: row[1] for row in rows}

    async def documents(self, chat: int) -> list[int]:
        """What the chat's files were learned as, the newest file first."""
        rows = await self._db.all(
            f"""SELECT f.document_id FROM {JOINED} WHERE f.document_id IS NOT NULL AND m.chat_id = ?
                ORDER BY m.time DESC, f.number DESC""",
            chat,
        )
        return [document for (document,) in rows]
