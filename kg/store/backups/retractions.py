"""What was taken back, as the triggers of its migration record it, and what else a restore must put right."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from operator import attrgetter

from kg.store.db.database import Database, slots
from kg.store.db.meta import Meta
from kg.store.schedules.runs import OPEN

RESTORED = "restored"
PAGE = 5_000
# For each kind that names a row by its id: the table, and the column of a time that never changes.
ROWS = {"writing": ("writings", "time"), "document": ("documents", "time"), "token": ("tokens", "created_at")}


@dataclass(frozen=True, slots=True)
class Retraction:
    """The record that something was taken back, without its words."""

    time: float
    nonce: float
    kind: str
    place: str | None = None
    direct: int | None = None
    account: str | None = None
    item: str | None = None
    item_time: float | None = None

    @property
    def name(self) -> tuple[float, float]:
        return self.time, self.nonce


FIELDS = [field.name for field in fields(Retraction)]
values_of = attrgetter(*FIELDS)


class Retractions:
    """The stored retractions, in their order."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def pages(self, after: int = 0) -> AsyncIterator[dict[int, Retraction]]:
        """By id, in order."""
        sql = f"SELECT id, {', '.join(FIELDS)} FROM retractions WHERE id > ? AND kind <> 'begun' ORDER BY id LIMIT ?"
        while page := {row[0]: Retraction(*row[1:]) for row in await self._db.all(sql, after, PAGE)}:
            yield page
            after = max(page)

    async def get(self, retraction_id: int) -> Retraction | None:
        row = await self._db.one(f"SELECT {', '.join(FIELDS)} FROM retractions WHERE id = ?", retraction_id)
        return Retraction(*row) if row else None

    async def span(self) -> tuple[float, int]:
        """When the database was created, and the last id."""
        sql = "SELECT (SELECT time FROM retractions ORDER BY id LIMIT 1), MAX(id) FROM retractions"
        [(begun, last)] = await self._db.all(sql)
        return begun, last

    async def replace_after(self, last_id: int, retractions: Sequence[Retraction]) -> None:
        async with self._db.transaction():
            await self._db.run("DELETE FROM retractions WHERE id > ?", last_id)
            insert = f"INSERT INTO retractions ({', '.join(FIELDS)}) VALUES ({slots(FIELDS)})"
            await self._db.many(insert, [values_of(retraction) for retraction in retractions])

    async def row_meant(self, retraction: Retraction) -> list[int]:
        """Its id, if this database has the row."""
        table, time = ROWS[retraction.kind]
        sql = f"SELECT id FROM {table} WHERE id = ? AND {time} = ?"
        return [row[0] for row in await self._db.all(sql, int(retraction.item or 0), retraction.item_time)]

    async def drop_unfinished(self, now: datetime) -> None:
        """What waited when the backup was made has been answered, sent, confirmed or signed out of since."""
        async with self._db.transaction():
            for queue in ("inbox", "outbox"):
                await self._db.run(f"DELETE FROM {queue} WHERE finished_at IS NULL")
            for table in ("proposals", "document_requests"):
                await self._db.run(f"DELETE FROM {table}")
            await self._db.run(f"DELETE FROM schedule_runs WHERE {OPEN}")
            await self._db.run("DELETE FROM tokens WHERE kind <> 'bearer'")
            await self._db.run("UPDATE cursors SET report_to = NULL")
            await Meta(self._db).set(RESTORED, now.isoformat())

    async def restored_at(self) -> datetime | None:
        """What was due or asked before this may have been dealt with already, and is not sent or answered."""
        time = await Meta(self._db).get(RESTORED)
        return datetime.fromisoformat(time) if time else None
