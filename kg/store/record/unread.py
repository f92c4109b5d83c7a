"""The messages that the record has yet to read."""

from collections.abc import Iterable
from datetime import datetime

from kg.store.db.database import Database, numbers
from kg.store.db.meta import Meta

# The trigger that queues an edited message knows this key too.
LAST_QUEUED = "last message for the model"
# Ids a transaction, so that the first run on a long history does not hold up intake.
STEP = 20_000


class Unread:
    """The queue of messages for the record. It fills only when it is asked to catch up."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._meta = Meta(database)

    async def catch_up(self) -> None:
        """Queues the messages stored since the last call. Ids commit in order, so none is missed."""
        newest = (await self._db.all("SELECT COALESCE(MAX(id), 0) FROM messages"))[0][0]
        while await self._last_queued() < newest:
            async with self._db.transaction():
                last = await self._last_queued()
                stop = max(last, min(last + STEP, newest))
                await self._db.run(
                    """INSERT INTO unread_messages (message_id, chat_id, time) SELECT id, chat_id, time FROM messages
                       WHERE id > ? AND id <= ? AND kind IN ('said', 'note') ON CONFLICT DO NOTHING""",
                    *(last, stop),
                )
                await self._meta.set(LAST_QUEUED, str(stop))

    async def _last_queued(self) -> int:
        return int(await self._meta.get(LAST_QUEUED) or 0)

    async def chats(self, since: datetime) -> list[int]:
        rows = await self._db.all(
            """SELECT c.id FROM chats c WHERE c.removed_at IS NULL
               AND EXISTS (SELECT 1 FROM unread_messages u WHERE u.chat_id = c.id AND u.time >= ?) ORDER BY c.id""",
            since.timestamp(),
        )
        return [chat for (chat,) in rows]

    async def count(self, chats: Iterable[int], since: datetime) -> int:
        sql = f"SELECT COUNT(*) FROM unread_messages WHERE chat_id IN ({numbers(chats)}) AND time >= ?"
        return int((await self._db.all(sql, since.timestamp()))[0][0])

    async def oldest(self, chat: int, since: datetime, limit: int, skip: int = 0) -> dict[int, int]:
        """By message, how often reading it has failed."""
        rows = await self._db.all(
            """SELECT message_id, failures FROM unread_messages WHERE chat_id = ? AND time >= ?
               ORDER BY time, message_id LIMIT ? OFFSET ?""",
            *(chat, since.timestamp(), limit, skip),
        )
        return dict(rows)

    async def among(self, ids: Iterable[int]) -> set[int]:
        rows = await self._db.all(f"SELECT message_id FROM unread_messages WHERE message_id IN ({numbers(ids)})")
        return {message for (message,) in rows}

    async def take(self, ids: Iterable[int]) -> None:
        await self._db.run(f"DELETE FROM unread_messages WHERE message_id IN ({numbers(ids)})")

    async def fail(self, ids: Iterable[int], most: int) -> int:
        """Counts a failure, and gives the number of messages that are given up for having had `most`."""
        listed = f"message_id IN ({numbers(ids)})"
        async with self._db.transaction():
            await self._db.run(f"UPDATE unread_messages SET failures = failures + 1 WHERE {listed}")
            return await self._db.run(f"DELETE FROM unread_messages WHERE {listed} AND failures >= ?", most)
