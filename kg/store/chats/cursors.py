from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from kg.store.db.database import Database, moment, numbers

# A connection can be dead for a while before anyone notices, so the cursors trail the present.
TRAIL = timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class Cursor:
    """How far one chat's history has been fetched."""

    heard_until: datetime
    report_to: str | None
    """Set while a backfill is under way: where to say that it is done."""


class Cursors:
    """Up to when each chat's history is known to be complete."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def all(self) -> dict[int, Cursor]:
        rows = await self._db.all("SELECT chat_id, heard_until, report_to FROM cursors")
        return {chat: Cursor(moment(until), report_to) for chat, until, report_to in rows}

    async def get(self, chat: int) -> Cursor | None:
        row = await self._db.one("SELECT heard_until, report_to FROM cursors WHERE chat_id = ?", chat)
        return Cursor(moment(row[0]), row[1]) if row else None

    async def threads(self, chat: int, since: datetime) -> list[str]:
        """Those in which something was said since then."""
        rows = await self._db.all(
            "SELECT DISTINCT thread FROM messages WHERE chat_id = ? AND time > ? AND thread IS NOT NULL",
            *(chat, since.timestamp()),
        )
        return [thread for (thread,) in rows]

    async def start(self, times: Mapping[int, datetime]) -> None:
        """For those of the chats that have none."""
        rows = [(chat, time.timestamp()) for chat, time in times.items()]
        await self._db.many("INSERT INTO cursors VALUES (?, ?, NULL) ON CONFLICT DO NOTHING", rows)

    async def rewind(self, chat: int, time: datetime, report_to: str) -> None:
        await self._db.run(
            """INSERT INTO cursors VALUES (?, ?, ?) ON CONFLICT (chat_id) DO UPDATE SET report_to = excluded.report_to,
               heard_until = CASE WHEN excluded.heard_until < cursors.heard_until
                                  THEN excluded.heard_until ELSE cursors.heard_until END""",
            *(chat, time.timestamp(), report_to),
        )

    async def advance(self, chat: int, seen: Cursor, new: Cursor) -> bool:
        """False, and nothing changes, if a new backfill was asked for since the cursor was read."""
        changed = await self._db.run(
            "UPDATE cursors SET heard_until = ?, report_to = ? WHERE chat_id = ? AND COALESCE(report_to, '') = ?",
            *(new.heard_until.timestamp(), new.report_to, chat, seen.report_to or ""),
        )
        return bool(changed)

    async def keep_up(self, chats: Iterable[int], time: datetime) -> None:
        await self._db.run(
            f"""UPDATE cursors SET heard_until = ?
                WHERE report_to IS NULL AND heard_until < ? AND chat_id IN ({numbers(chats)})""",
            *(time.timestamp(), time.timestamp()),
        )

    async def drop(self, chats: Iterable[int]) -> None:
        await self._db.run(f"DELETE FROM cursors WHERE chat_id IN ({numbers(chats)})")
