from collections.abc import Collection, Iterable

from kg.store.db.database import Database, heard, moment, numbers, slots
from kg.types.audience import Audience
from kg.types.messages import POINT_MARKS, Mark, MarkKind

NOBODY = 0


class Marks:
    """The stored marks, such as pins and feedback."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def _where(self, audience: Audience, condition: str) -> list[Mark]:
        rows = await self._db.all(
            f"""SELECT k.kind, k.message_id, k.chat_id, k.speaker_id, k.time, k.about, k.value FROM marks k
                WHERE {condition} AND {heard(audience, "k")}"""
        )
        return [Mark(row[0], row[1], row[2], row[3] or None, moment(row[4]), row[5], row[6]) for row in rows]

    async def on(self, audience: Audience, message_ids: Iterable[int]) -> list[Mark]:
        return await self._where(audience, f"k.message_id IN ({numbers(message_ids)})")

    async def on_statements(self, audience: Audience) -> frozenset[Mark]:
        """All that bear on a fact."""
        stating = "EXISTS (SELECT 1 FROM statements s WHERE s.message_id = k.message_id)"
        return frozenset(await self._where(audience, f"k.kind <> 'reaction' AND {stating}"))

    async def made_by_corrections(self, audience: Audience, notes: Iterable[int]) -> list[Mark]:
        return await self._where(audience, f"k.kind = 'corrected' AND k.value IN ({numbers(notes)})")

    async def put(self, marks: Iterable[Mark]) -> None:
        """A mark on a message that has been forgotten meanwhile is dropped."""
        await self._db.many(
            """INSERT INTO marks SELECT id, ?, ?, ?, ?, ?, ? FROM messages WHERE id = ?
               ON CONFLICT (message_id, kind, chat_id, speaker_id, about)
               DO UPDATE SET time = excluded.time, value = excluded.value""",
            [
                (m.chat_id, m.speaker_id or NOBODY, m.time.timestamp(), m.kind, m.about, m.value, m.message_id)
                for m in marks
            ],
        )

    async def take_back(self, marks: Iterable[Mark]) -> None:
        await self._db.many(
            """DELETE FROM marks
               WHERE message_id = ? AND kind = ? AND chat_id = ? AND speaker_id = ? AND about = ? AND value = ?""",
            [(m.message_id, m.kind, m.chat_id, m.speaker_id or NOBODY, m.about, m.value) for m in marks],
        )

    async def drop_other_points(self, message: int, points: Collection[str]) -> None:
        """After an edit: even a digest lets a guess at the old words be checked."""
        await self._db.run(
            f"""DELETE FROM marks WHERE message_id = ? AND kind IN ({slots(POINT_MARKS)})
                AND about NOT IN ({slots(["", *points])})""",
            *(message, *POINT_MARKS, "", *points),
        )

    async def drop_reactions(self, people: Iterable[int]) -> None:
        await self._db.run(f"DELETE FROM marks WHERE kind = 'reaction' AND speaker_id IN ({numbers(people)})")

    async def clear(self, kind: MarkKind, message_ids: Iterable[int], chat: int | None = None) -> int:
        where = "" if chat is None else f" AND chat_id = {int(chat)}"
        return await self._db.run(
            f"DELETE FROM marks WHERE kind = ? AND message_id IN ({numbers(message_ids)}){where}", kind
        )
