"""Paged reads for the API. Each gives ids, and the rows are then read as everywhere else."""

from kg.store.db.database import Database, heard, numbers
from kg.types.audience import Audience


def _in_whole_chats(audience: Audience) -> str:
    return "1 = 1" if audience.everything else f"chat_id IN ({numbers(audience.whole)})"


class Pages:
    """The queries behind lists that are read a page at a time."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def _column(self, sql: str, *parameters: object) -> list[int]:
        return [int(row[0]) for row in await self._db.all(sql, *parameters)]

    async def message_ids(self, audience: Audience, limit: int, offset: int) -> list[int]:
        """Newest first."""
        return await self._column(
            f"""SELECT m.id FROM messages m WHERE {heard(audience, "m")}
                ORDER BY m.time DESC, m.id DESC LIMIT ? OFFSET ?""",
            *(limit, offset),
        )

    async def speaker_ids(self, audience: Audience) -> list[int]:
        """By name."""
        return await self._column(
            f"""SELECT p.id FROM people p
                WHERE EXISTS (SELECT 1 FROM messages m WHERE m.speaker_id = p.id AND {heard(audience, "m")})
                ORDER BY LOWER(p.name), p.id"""
        )

    async def turn_ids(self, audience: Audience, limit: int, offset: int) -> list[int]:
        """Newest first."""
        sql = f"SELECT id FROM turns WHERE {_in_whole_chats(audience)} ORDER BY id DESC LIMIT ? OFFSET ?"
        return await self._column(sql, limit, offset)

    async def turn_count(self, audience: Audience) -> int:
        return (await self._column(f"SELECT COUNT(*) FROM turns WHERE {_in_whole_chats(audience)}"))[0]
