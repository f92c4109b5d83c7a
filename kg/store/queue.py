"""The inbox and the outbox. Rows of one lane are worked in order, and lanes side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from kg.store.database import Database, Row, moment, numbers, slots

State = Literal["held", "pending", "done", "failed"]
"""A `held` row keeps its place in its lane, but is not ready: a reply that is still being written."""

COLUMNS = "id, key, route, lane, state, attempts, created_at, payload, progress, error"


@dataclass(frozen=True, slots=True)
class NewJob:
    key: str
    route: str
    """The platform that the job needs."""
    lane: str
    payload: str


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    key: str
    route: str
    lane: str
    state: State
    attempts: int
    created: datetime
    payload: str
    progress: str | None
    error: str | None


def _job(row: Row) -> Job:
    return Job(row[0], row[1], row[2], row[3], row[4], row[5], moment(row[6]), row[7] or "", row[8], row[9])


class Queue:
    def __init__(self, database: Database, table: Literal["inbox", "outbox"]) -> None:
        self._db = database
        self._table = table

    async def _where(self, rest: str, *parameters: object) -> list[Job]:
        return [
            _job(row) for row in await self._db.all(f"SELECT {COLUMNS} FROM {self._table} WHERE {rest}", *parameters)
        ]

    async def add(self, jobs: Sequence[NewJob], now: datetime, state: State = "pending") -> None:
        """A job whose key has been seen before is dropped."""
        await self._db.many(
            f"""INSERT INTO {self._table} (key, route, lane, payload, state, due, created_at) VALUES (?, ?, ?, ?, ?, 0, ?)
                ON CONFLICT (key) DO NOTHING""",
            [(job.key, job.route, job.lane, job.payload, state, now.timestamp()) for job in jobs],
        )

    async def find(self, key: str) -> Job | None:
        return next(iter(await self._where("key = ?", key)), None)

    async def waiting(self, lane: str, limit: int = 100) -> list[Job]:
        """The unfinished jobs of a lane, in order."""
        return await self._where("lane = ? AND finished_at IS NULL ORDER BY id LIMIT ?", lane, limit)

    async def claim(self, holder: str, routes: Sequence[str], now: datetime, limit: int) -> list[Job]:
        """The first job of each lane that is ready and that nobody holds. Whoever holds that job holds its lane."""
        ready = f"""SELECT id FROM {self._table}
                    WHERE id IN (SELECT MIN(id) FROM {self._table} WHERE finished_at IS NULL GROUP BY lane)
                      AND state = 'pending' AND holder IS NULL AND due <= ? AND route IN ({slots(routes)})
                    ORDER BY id LIMIT ?"""
        parameters = (now.timestamp(), *routes, limit)
        if not await self._db.one(ready, *parameters):
            return []
        async with self._db.transaction():
            rows = await self._db.all(
                f"""UPDATE {self._table} SET holder = ?, attempts = attempts + 1
                    WHERE id IN ({ready} {self._db.skip_locked}) RETURNING {COLUMNS}""",
                *(holder, *parameters),
            )
        return sorted(map(_job, rows), key=lambda job: job.id)

    async def release(self, job: Job, due: datetime, *, error: str | None = None, counts: bool = True) -> None:
        """Gives a claimed job back. An attempt that failed through no fault of the job does not count."""
        await self._db.run(
            f"""UPDATE {self._table} SET holder = NULL, due = ?, error = ?, attempts = attempts - ?
                WHERE id = ? AND holder IS NOT NULL AND finished_at IS NULL""",
            *(due.timestamp(), error, int(not counts), job.id),
        )

    async def release_all_but(self, holders: Sequence[str]) -> None:
        """Frees the jobs of processes that are gone."""
        await self._db.run(
            f"""UPDATE {self._table} SET holder = NULL
                WHERE finished_at IS NULL AND holder IS NOT NULL AND holder NOT IN ({slots(holders)})""",
            *holders,
        )

    async def ready(self, key: str, payload: str) -> None:
        await self._db.run(
            f"UPDATE {self._table} SET state = 'pending', payload = ? WHERE key = ? AND state = 'held'", payload, key
        )

    async def set_progress(self, key: str, progress: str) -> None:
        await self._db.run(f"UPDATE {self._table} SET progress = ? WHERE key = ?", progress, key)

    async def finish(self, ids: Iterable[int], now: datetime, error: str | None = None) -> int:
        """A finished row keeps its key, so that it is not taken again, and loses its text."""
        return await self._db.run(
            f"""UPDATE {self._table} SET state = ?, finished_at = ?, error = ?, payload = NULL, holder = NULL
                WHERE id IN ({numbers(ids)}) AND finished_at IS NULL""",
            *("failed" if error else "done", now.timestamp(), error),
        )

    async def expire(self, lane_prefix: str, before: datetime, now: datetime) -> int:
        """Gives up the unclaimed jobs of those lanes that are older than that."""
        old = await self._where(
            "finished_at IS NULL AND holder IS NULL AND lane LIKE ? AND created_at < ?",
            f"{lane_prefix}%",
            before.timestamp(),
        )
        return await self.finish([job.id for job in old], now, "not delivered in time") if old else 0

    async def counts(self) -> dict[str, int]:
        rows = await self._db.all(f"SELECT state, COUNT(*) FROM {self._table} WHERE state <> 'done' GROUP BY state")
        counts = dict(rows)
        return {"waiting": counts.get("pending", 0) + counts.get("held", 0), "failed": counts.get("failed", 0)}

    async def failures(self, limit: int) -> list[Job]:
        return await self._where(
            "finished_at IS NOT NULL AND state = 'failed' ORDER BY finished_at DESC LIMIT ?", limit
        )

    async def prune(self, before: datetime) -> None:
        await self._db.run(f"DELETE FROM {self._table} WHERE finished_at < ?", before.timestamp())
