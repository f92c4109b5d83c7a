import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from kg.store.db.database import Database, moment, numbers


@dataclass(frozen=True, slots=True)
class TurnRecord:
    """How one answer came about. The memories that it used are the sources of its writing."""

    chat_id: int
    person_id: int
    time: datetime
    question_id: int | None
    writing_id: int | None
    details: Mapping[str, Any]
    id: int = 0


class Turns:
    """The stored account of each turn."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def add(self, turn: TurnRecord) -> None:
        await self._db.run(
            """INSERT INTO turns (chat_id, person_id, time, question_id, writing_id, details)
               VALUES (?, ?, ?, (SELECT id FROM messages WHERE id = ?), ?, ?)""",
            *(turn.chat_id, turn.person_id, turn.time.timestamp(), turn.question_id, turn.writing_id),
            json.dumps(turn.details),
        )

    async def _where(self, rest: str, *parameters: object) -> list[TurnRecord]:
        rows = await self._db.all(
            f"SELECT chat_id, person_id, time, question_id, writing_id, details, id FROM turns WHERE {rest}",
            *parameters,
        )
        return [TurnRecord(row[0], row[1], moment(row[2]), row[3], row[4], json.loads(row[5]), row[6]) for row in rows]

    async def latest(self, chats: Iterable[int], limit: int, before: int | None = None) -> list[TurnRecord]:
        """Newest first."""
        earlier = "" if before is None else f"AND id < {int(before)}"
        return await self._where(f"chat_id IN ({numbers(chats)}) {earlier} ORDER BY id DESC LIMIT ?", limit)

    async def of_writing(self, writing_id: int) -> TurnRecord | None:
        return next(iter(await self._where("writing_id = ?", writing_id)), None)

    async def of_questions(self, message_ids: Iterable[int]) -> list[TurnRecord]:
        return await self._where(f"question_id IN ({numbers(message_ids)}) ORDER BY id")

    async def count_since(self, person: int, time: datetime) -> int:
        rows = await self._db.all(
            "SELECT COUNT(*) FROM turns WHERE person_id = ? AND time > ?", person, time.timestamp()
        )
        return int(rows[0][0])
