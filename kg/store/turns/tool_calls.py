"""The calls to outside tools. Their arguments and results are writings, and are forgotten as those are."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from kg.store.db.database import Database, moment, numbers

CallState = Literal["approved", "running", "done", "failed", "unsent", "unknown"]
FIELDS = "chat_id, person_id, question_id, time, server, tool, confirmed, state, arguments_id, result_id"


@dataclass(frozen=True, slots=True, kw_only=True)
class OutsideCall:
    """One call. It is `running` on disk before it is sent, so that a crash can never lead to a second."""

    chat_id: int
    person_id: int | None
    question_id: int | None
    time: datetime
    server: str
    tool: str
    confirmed: bool = False
    state: CallState = "approved"
    arguments_id: int | None = None
    result_id: int | None = None
    id: int = 0


class ToolCalls:
    """The table of outside calls."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def add(self, call: OutsideCall) -> int:
        async with self._db.transaction():
            rows = await self._db.all(
                f"INSERT INTO tool_calls ({FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL) RETURNING id",
                *(call.chat_id, call.person_id, call.question_id, call.time.timestamp(), call.server, call.tool),
                *(int(call.confirmed), call.state, call.arguments_id),
            )
        return int(rows[0][0])

    async def move(self, call: int, before: CallState, after: CallState, result: int | None = None) -> bool:
        """False if it was not in the state `before`."""
        sql = "UPDATE tool_calls SET state = ?, result_id = ? WHERE id = ? AND state = ?"
        return bool(await self._db.run(sql, after, result, call, before))

    async def by_id(self, ids: Iterable[int]) -> list[OutsideCall]:
        return await self._where(f"id IN ({numbers(ids)}) ORDER BY id")

    async def of_questions(self, questions: Iterable[int]) -> list[OutsideCall]:
        return await self._where(f"question_id IN ({numbers(questions)}) ORDER BY id")

    async def approved_by(self, person: int, chat: int) -> list[OutsideCall]:
        return await self._where("state = 'approved' AND person_id = ? AND chat_id = ? ORDER BY id", person, chat)

    async def latest(self, count: int) -> list[OutsideCall]:
        return await self._where("1 = 1 ORDER BY id DESC LIMIT ?", count)

    async def _where(self, rest: str, *parameters: object) -> list[OutsideCall]:
        return [
            OutsideCall(
                chat_id=row[0],
                person_id=row[1],
                question_id=row[2],
                time=moment(row[3]),
                server=row[4],
                tool=row[5],
                confirmed=bool(row[6]),
                state=row[7],
                arguments_id=row[8],
                result_id=row[9],
                id=row[10],
            )
            for row in await self._db.all(f"SELECT {FIELDS}, id FROM tool_calls WHERE {rest}", *parameters)
        ]
