"""The inbox and the outbox. Rows of one lane are worked in order, and lanes side by side."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from kg.store.db.database import Database, Row, moment, numbers, slots

State = Literal["held", "pending", "done", "failed"]
"""A `held` row keeps its place in its lane, but is not ready: a reply that is still being written."""

COLUMNS = "id, key, route, lane, state, attempts, created_at, payload, progress, error"
APART = "apart"


@dataclass(frozen=True, slots=True)
class NewJob:
    """A job that is yet to be queued."""

    key: str
    route: str
    """The platform that the job needs."""
    lane: str
    payload: str


@dataclass(frozen=True, slots=True)
class Job:
    """An event in the inbox, or a post in the outbox."""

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

    @property
    def apart(self) -> bool:
        """Whether it must not be worked on in one batch with others."""
        return self.progress == APART

    def anew(self) -> NewJob:
        return NewJob(self.key, self.route, self.lane, self.payload)


class Ready(NamedTuple):
    """A job that is first in its lane, and that nobody holds."""

    id: int
    route: str
    lane: str
    attempts: int


def _job(row: Row) -> Job:
    return Job(row[0], row[1], row[2], row[3], row[4], row[5], moment(row[6]), row[7] or "", row[8], row[9])


class Queue:
    """The inbox or the outbox: jobs on disk, which run in order within a lane."""

    def __init__(self, database: Database, table: Literal["inbox", "outbox"]) -> None:
        self._db = database
        self._table = table
        self.changed = asyncio.Event()
        """Set when this process has done something that may have made a job ready."""

    async def _change(self, sql: str, *parameters: object) -> int:
        count = await self._db.run(sql, *parameters)
        self._db.after_commit(self.changed.set)
        return count

    async def _where(self, rest: str, *parameters: object) -> list[Job]:
        rows = await self._db.all(f"SELECT {COLUMNS} FROM {self._table} WHERE {rest}", *parameters)
        return [_job(row) for row in rows]

    async def add(self, jobs: Sequence[NewJob], now: datetime, state: State = "pending") -> None:
        """A job whose key has been seen before is dropped."""
        if not jobs:
            return
        await self._db.many(
            f"""INSERT INTO {self._table} (key, route, lane, payload, state, created_at) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (key) DO NOTHING""",
            [(job.key, job.route, job.lane, job.payload, state, now.timestamp()) for job in jobs],
        )
        self._db.after_commit(self.changed.set)

    async def find(self, key: str) -> Job | None:
        return next(iter(await self._where("key = ?", key)), None)

    async def unfinished(self) -> list[Job]:
        return await self._where("finished_at IS NULL ORDER BY id")

    async def waiting(self, lane: str, limit: int) -> list[Job]:
        """The unfinished jobs of a lane, in order."""
        return await self._where("lane = ? AND finished_at IS NULL ORDER BY id LIMIT ?", lane, limit)

    async def claim(
        self,
        holder: str,
        routes: Sequence[str],
        limit: int,
        choose: Callable[[list[Ready]], list[Ready]] = list,
    ) -> list[Job]:
        """Those that `choose` picks among the ready jobs, oldest first. Whoever holds a job holds its lane."""
        ready = f"""FROM {self._table}
                    WHERE id IN (SELECT MIN(id) FROM {self._table} WHERE finished_at IS NULL GROUP BY lane)
                      AND state = 'pending' AND holder IS NULL AND route IN ({slots(routes)})"""
        found = await self._db.all(f"SELECT id, route, lane, attempts {ready} ORDER BY id", *routes)
        if not (chosen := choose([Ready(*row) for row in found])):
            return []
        free = f"SELECT id {ready} AND id IN ({numbers(job.id for job in chosen)}) ORDER BY id LIMIT ?"
        async with self._db.transaction():
            rows = await self._db.all(
                f"""UPDATE {self._table} SET holder = ?, attempts = attempts + 1
                    WHERE id IN ({free} {self._db.skip_locked}) AND holder IS NULL RETURNING {COLUMNS}""",
                *(holder, *routes, limit),
            )
        return sorted(map(_job, rows), key=lambda job: job.id)

    async def set_apart(self, jobs: Iterable[Job]) -> None:
        ids = numbers(job.id for job in jobs)
        await self._db.run(f"UPDATE {self._table} SET progress = ? WHERE id IN ({ids})", APART)

    async def reset_attempts(self, job: Job) -> None:
        """The earlier attempts at a claimed job no longer count, since it has shown that it crashes nothing."""
        await self._db.run(f"UPDATE {self._table} SET attempts = 1 WHERE id = ?", job.id)

    async def release(self, job: Job, holder: str, *, counts: bool) -> None:
        """Gives a claimed job back. An attempt that failed through no fault of the job does not count."""
        await self._change(
            f"UPDATE {self._table} SET holder = NULL, attempts = attempts - ? WHERE id = ? AND holder = ?",
            *(int(not counts), job.id, holder),
        )

    async def release_all(self, route: str, *, counts: bool, but: Iterable[int] = ()) -> None:
        """Frees a route's jobs, whoever claimed them. Only the holder of its lease may."""
        await self._change(
            f"""UPDATE {self._table} SET holder = NULL, attempts = attempts - ?
                WHERE finished_at IS NULL AND holder IS NOT NULL AND route = ? AND id NOT IN ({numbers(but)})""",
            *(int(not counts), route),
        )

    async def put(self, job: NewJob, now: datetime) -> None:
        """Adds the job, or makes it ready if it is held."""
        await self._change(
            f"""INSERT INTO {self._table} (key, route, lane, payload, state, created_at)
                VALUES (?, ?, ?, ?, 'pending', ?) ON CONFLICT (key)
                DO UPDATE SET state = 'pending', payload = excluded.payload WHERE {self._table}.state = 'held'""",
            *(job.key, job.route, job.lane, job.payload, now.timestamp()),
        )

    async def set_payload(self, key: str, payload: str) -> None:
        await self._db.run(f"UPDATE {self._table} SET payload = ? WHERE key = ? AND finished_at IS NULL", payload, key)

    async def set_progress(self, key: str, progress: str) -> None:
        await self._db.run(f"UPDATE {self._table} SET progress = ? WHERE key = ?", progress, key)

    async def finish(self, jobs: Iterable[Job], now: datetime, error: str | None = None) -> int:
        """A finished row keeps its key, so that it is not taken again, and loses its text."""
        return await self._change(
            f"""UPDATE {self._table} SET state = ?, finished_at = ?, error = ?, payload = NULL, holder = NULL
                WHERE id IN ({numbers(job.id for job in jobs)}) AND finished_at IS NULL""",
            *("failed" if error else "done", now.timestamp(), error),
        )

    async def expire(self, lane_prefix: str, before: datetime, now: datetime) -> int:
        """Gives up the unclaimed jobs of those lanes that are older than that."""
        rest = "finished_at IS NULL AND holder IS NULL AND lane LIKE ? AND created_at < ?"
        old = await self._where(rest, f"{lane_prefix}%", before.timestamp())
        return await self.finish(old, now, "not delivered in time") if old else 0

    async def counts(self) -> dict[str, int]:
        rows = await self._db.all(
            f"""SELECT (SELECT COUNT(*) FROM {self._table} WHERE finished_at IS NULL),
                       (SELECT COUNT(*) FROM {self._table} WHERE error IS NOT NULL)"""
        )
        return {"waiting": rows[0][0], "failed": rows[0][1]}

    async def failures(self, limit: int) -> list[Job]:
        return await self._where("error IS NOT NULL ORDER BY finished_at DESC LIMIT ?", limit)

    async def prune(self, before: datetime) -> None:
        await self._db.run(f"DELETE FROM {self._table} WHERE finished_at < ?", before.timestamp())


def intake_lane(platform: str) -> str:
    return f"intake {platform}"
