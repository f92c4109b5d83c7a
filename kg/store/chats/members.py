from collections.abc import Iterable, Mapping
from datetime import datetime
from math import inf

from kg.store.db.database import Database, moment, numbers


class Members:
    """Whom Kith has seen in which chat, and since when."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def seen(self, sightings: Mapping[tuple[int, int], datetime]) -> set[tuple[int, int]]:
        """By chat and person. Returns the newcomers. A sighting from before they last left changes nothing."""
        if not sightings:
            return set()
        pairs = ",".join(f"({int(chat)}, {int(person)})" for chat, person in sightings)
        rows = await self._db.all(
            f"""WITH seen (chat, person) AS (VALUES {pairs})
                SELECT chat, person, first_seen FROM seen CROSS JOIN members
                WHERE chat_id = chat AND person_id = person"""
        )
        known = {(chat, person): first_seen for chat, person, first_seen in rows}
        await self._db.many(
            """INSERT INTO members (chat_id, person_id, first_seen) VALUES (?, ?, ?)
               ON CONFLICT (chat_id, person_id) DO UPDATE SET first_seen = excluded.first_seen
               WHERE (members.first_seen IS NULL OR excluded.first_seen < members.first_seen)
                 AND (members.left_at IS NULL OR excluded.first_seen > members.left_at)""",
            [(*who, time.timestamp()) for who, time in sightings.items() if time.timestamp() < (known.get(who) or inf)],
        )
        return set(sightings) - set(known)

    async def set_nicknames(self, nicknames: Mapping[tuple[int, int], str]) -> None:
        """By chat and person. An empty one is none."""
        await self._db.many(
            """UPDATE members SET nickname = NULLIF(?, '')
               WHERE chat_id = ? AND person_id = ? AND COALESCE(nickname, '') <> ?""",
            [(name, *who, name) for who, name in nicknames.items()],
        )

    async def left(self, chats: Iterable[int], person: int, time: datetime) -> None:
        await self._db.run(
            f"""UPDATE members SET first_seen = NULL, left_at = ?, moderator = 0
                WHERE person_id = ? AND chat_id IN ({numbers(chats)})""",
            *(time.timestamp(), person),
        )

    async def chats_of(self, person: int) -> dict[int, datetime | None]:
        """Since when they have been in each chat; None for those that they left."""
        rows = await self._db.all("SELECT chat_id, first_seen FROM members WHERE person_id = ?", person)
        return {chat: moment(first_seen) for chat, first_seen in rows}

    async def of_chats(self, chats: Iterable[int]) -> list[tuple[int, int, str, str | None]]:
        """Chat, person, name and handle of everyone seen in those chats."""
        return await self._db.all(
            f"""SELECT m.chat_id, p.id, COALESCE(m.nickname, p.name), p.handle
                FROM members m JOIN people p ON p.id = m.person_id
                WHERE m.chat_id IN ({numbers(chats)}) ORDER BY p.id"""
        )

    async def best_known(self, chats: Iterable[int], here: int | None, limit: int) -> list[tuple[str, bool]]:
        """The names of those who speak in most of those chats, and whether each moderates `here`. Those come first."""
        rows = await self._db.all(
            f"""SELECT p.name, known.moderates FROM (
                    SELECT m.person_id, COUNT(*) AS chats,
                           MAX(CASE WHEN m.chat_id = ? THEN m.moderator ELSE 0 END) AS moderates
                    FROM members m WHERE m.chat_id IN ({numbers(chats)}) AND m.first_seen IS NOT NULL
                      AND EXISTS (SELECT 1 FROM messages s WHERE s.speaker_id = m.person_id AND s.chat_id = m.chat_id)
                    GROUP BY m.person_id
                ) AS known JOIN people p ON p.id = known.person_id
                WHERE p.opted_out = 0 ORDER BY known.moderates DESC, known.chats DESC, p.id LIMIT ?""",
            *(here or 0, limit),
        )
        return [(name, bool(moderates)) for name, moderates in rows]

    async def set_moderator(self, chat: int, person: int, moderator: bool) -> None:
        known = await self._db.one("SELECT moderator FROM members WHERE chat_id = ? AND person_id = ?", chat, person)
        if known and bool(known[0]) != moderator:
            await self._db.run(
                "UPDATE members SET moderator = ? WHERE chat_id = ? AND person_id = ?", int(moderator), chat, person
            )
