"""Each time that a schedule came due, and what became of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from kg.store.db.database import Database, Row, moment, numbers

State = Literal["writing", "sending", "delivered", "quiet", "missed", "skipped", "failed"]
"""`missed` came due while Kith was away. `skipped` was for a chat or person that Kith may not write to."""

COLUMNS = "id, schedule_id, due_at, state, attempts, held_until, writing_id, progress, cause"
OPEN = "state IN ('writing', 'sending')"
LAST_OF_EACH = "id IN (SELECT MAX(id) FROM schedule_runs GROUP BY schedule_id)"


@dataclass(frozen=True, slots=True)
class Run:
    """One occasion on which a schedule came due."""

    id: int
    schedule_id: int
    due: datetime
    state: State
    attempts: int
    """Counts up with each claim, so that a process which has lost its claim can change nothing."""
    held_until: datetime
    writing_id: int | None
    progress: str | None
    cause: str | None


def _run(row: Row) -> Run:
    return Run(row[0], row[1], moment(row[2]), row[3], row[4], moment(row[5]), row[6], row[7], row[8])


class Runs:
    """The stored runs of schedules."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def _where(self, rest: str, *parameters: object) -> list[Run]:
        return [
            _run(row) for row in await self._db.all(f"SELECT {COLUMNS} FROM schedule_runs WHERE {rest}", *parameters)
        ]

    async def open(self) -> list[Run]:
        return await self._where(f"{OPEN} ORDER BY id")

    async def of(self, schedule_id: int) -> list[Run]:
        """Oldest first."""
        return await self._where("schedule_id = ? ORDER BY id", schedule_id)

    async def last(self) -> dict[int, Run]:
        """By schedule."""
        return {run.schedule_id: run for run in await self._where(LAST_OF_EACH)}

    async def failures(self, limit: int) -> list[Run]:
        return await self._where("state = 'failed' ORDER BY due_at DESC LIMIT ?", limit)

    async def add(self, schedule_id: int, times: Iterable[tuple[datetime, State]]) -> None:
        """The times are in the schedule's zone. One that has a run already gets no other."""
        await self._db.many(
            """INSERT INTO schedule_runs (schedule_id, due_local, due_at, state) VALUES (?, ?, ?, ?)
               ON CONFLICT (schedule_id, due_local) DO NOTHING""",
            [(schedule_id, due.replace(tzinfo=None).isoformat(), due.timestamp(), state) for due, state in times],
        )

    async def claim(self, run: Run, now: datetime, until: datetime) -> Run | None:
        async with self._db.transaction():
            rows = await self._db.all(
                f"""UPDATE schedule_runs SET attempts = attempts + 1, held_until = ?
                    WHERE id = ? AND state = 'writing' AND attempts = ? AND held_until <= ? RETURNING {COLUMNS}""",
                *(until.timestamp(), run.id, run.attempts, now.timestamp()),
            )
        return _run(rows[0]) if rows else None

    async def hold(self, ids: Iterable[int], until: datetime) -> None:
        await self._db.run(f"UPDATE schedule_runs SET held_until = ? WHERE id IN ({numbers(ids)})", until.timestamp())

    async def change(
        self,
        run: Run,
        state: State,
        *,
        cause: str | None = None,
        writing_id: int | None = None,
        progress: str | None = None,
    ) -> bool:
        """False if it has changed or gone since it was read."""
        changed = await self._db.run(
            """UPDATE schedule_runs SET state = ?, cause = ?, writing_id = ?, progress = ?, held_until = 0
               WHERE id = ? AND state = ? AND attempts = ?""",
            *(state, cause, writing_id, progress, run.id, run.state, run.attempts),
        )
        return bool(changed)

    async def drop_quiet(self, schedule_id: int) -> None:
        await self._db.run(
            "DELETE FROM schedule_runs WHERE schedule_id = ? AND state IN ('quiet', 'missed')", schedule_id
        )

    async def prune(self, before: datetime) -> None:
        sql = f"DELETE FROM schedule_runs WHERE due_at < ? AND NOT {OPEN} AND NOT {LAST_OF_EACH}"
        await self._db.run(sql, before.timestamp())
