"""Pulling back what was stamped while the clock was ahead. Left alone, each would hold up its work until then."""

from dataclasses import replace
from datetime import datetime, timedelta

from kg.store.backups.retractions import RESTORED
from kg.store.chats.cursors import TRAIL
from kg.store.schedules.schedules import Schedule
from kg.store.store import Store

# Clocks of two machines, or of Kith and a platform, differ by less. No claim or wait before a retry is longer.
TOLERANCE = timedelta(hours=1)
LAST_DECAY = "last decay"
STAMPS = {
    "people": ("forgotten_until",),
    "chats": ("removed_at",),
    "members": ("first_seen", "left_at"),
    "writings": ("time",),
    "marks": ("time",),
    "turns": ("time",),
    "inbox": ("created_at", "finished_at"),
    "outbox": ("created_at", "finished_at"),
    "proposals": ("expires_at",),
    "schedule_runs": ("held_until",),
    "document_jobs": ("due_at",),
    "document_requests": ("due_at",),
}


async def pull_back(store: Store, now: datetime) -> list[Schedule]:
    """Returns the schedules that were moved on by the wrong time, for the caller to set in the same transaction."""
    database, limit = store.database, (now + TOLERANCE).timestamp()
    async with store.transaction():
        for table, columns in STAMPS.items():
            for column in columns:
                await database.run(f"UPDATE {table} SET {column} = ? WHERE {column} > ?", now.timestamp(), limit)
        # Nothing is known to be complete past a chat's last message.
        await database.run(
            """UPDATE cursors SET heard_until = COALESCE(
                   (SELECT MAX(m.time) FROM messages m WHERE m.chat_id = cursors.chat_id AND m.time < ?), ?
               ) WHERE heard_until > ?""",
            *((now - TRAIL).timestamp(), (now - TRAIL).timestamp(), limit),
        )
        for key in (LAST_DECAY, RESTORED):
            if (stamp := await store.meta.get(key)) and datetime.fromisoformat(stamp).timestamp() > limit:
                await store.meta.set(key, now.isoformat())
        return await _schedules(store, now, limit)


async def _schedules(store: Store, now: datetime, limit: float) -> list[Schedule]:
    rows = await store.database.all(
        """SELECT id FROM schedules s WHERE next_at IS NOT NULL AND (created_at > ?
           OR EXISTS (SELECT 1 FROM schedule_runs r WHERE r.schedule_id = s.id AND r.due_at > ?))""",
        *(limit, limit),
    )
    found = [schedule for (number,) in rows if (schedule := await store.schedules.get(number))]
    for schedule in found:
        # A run that is noted for a time keeps the true run of that time from happening.
        await store.database.run(
            "DELETE FROM schedule_runs WHERE schedule_id = ? AND due_at > ?", schedule.id, now.timestamp()
        )
        await store.database.run(
            "UPDATE schedules SET created_at = ? WHERE id = ? AND created_at > ?", now.timestamp(), schedule.id, limit
        )
        if progress := schedule.progress:
            earlier = replace(progress, start=min(progress.start, now), until=min(progress.until, now))
            await store.schedules.set_progress(schedule.id, earlier)
    return found
