"""People's amendments. They are source data, so each is tied to a message and outlasts its entry."""

from collections.abc import Collection, Mapping

from kg.store.db.database import Database, heard, moment, numbers
from kg.types.audience import Audience
from kg.types.record import Amendment, NewEntry

NOBODY = 0


class Amendments:
    """The stored amendments."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def touching(self, audience: Audience, ids: Collection[int]) -> list[Amendment]:
        """Oldest first. One that leads to an entry which is not heard does not say to which."""
        anchors = f"SELECT id FROM anchors WHERE entry_id IN ({numbers(ids)})"
        rows = await self._db.all(
            f"""SELECT m.action, e.id, z.id, m.chat_id, m.speaker_id, m.time, m.by_hand FROM amendments m
                JOIN anchors a ON a.id = m.anchor_id JOIN entries e ON e.id = a.entry_id
                LEFT JOIN anchors o ON o.id = m.other_anchor_id
                LEFT JOIN entries z ON z.id = o.entry_id AND {heard(audience, "z")}
                WHERE m.id IN (SELECT id FROM amendments WHERE anchor_id IN ({anchors})
                               UNION SELECT id FROM amendments WHERE other_anchor_id IN ({anchors}))
                  AND {heard(audience, "m")} AND {heard(audience, "e")} ORDER BY m.time, m.id"""
        )
        return [
            Amendment(
                action=action,
                entry=entry,
                other=other,
                chat_id=chat,
                person_id=person or None,
                time=moment(time),
                by_hand=bool(by_hand),
            )
            for action, entry, other, chat, person, time, by_hand in rows
        ]

    async def add(self, amendment: Amendment) -> bool:
        """False if its entry has been forgotten."""
        async with self._db.transaction():
            if (anchor := await self._anchor(amendment.entry)) is None:
                return False
            await self._db.run(
                """INSERT INTO amendments (anchor_id, other_anchor_id, action, chat_id, speaker_id, time, by_hand)
                   VALUES (?, ?, ?, ?, ?, ?, ?)""",
                *(anchor, amendment.other and await self._anchor(amendment.other), amendment.action),
                *(amendment.chat_id, amendment.person_id or NOBODY, amendment.time.timestamp(), int(amendment.by_hand)),
            )
        return True

    async def _anchor(self, entry: int) -> int | None:
        rows = await self._db.all("SELECT id FROM anchors WHERE entry_id = ?", entry) or await self._db.all(
            """INSERT INTO anchors (entry_id, message_id, kind, position)
               SELECT e.id, e.message_id, e.kind, (
                   SELECT COUNT(*) FROM entry_messages s JOIN entries z ON z.id = s.entry_id
                   WHERE s.message_id = e.message_id AND z.reading_id = e.reading_id AND z.kind = e.kind AND z.id < e.id
               ) FROM entries e WHERE e.id = ? RETURNING id""",
            entry,
        )
        return rows[0][0] if rows else None

    async def reattach(self, written: Mapping[int, NewEntry]) -> None:
        """Gives the anchors that lost their entries to those that a new reading has made of the same messages."""
        sources = {entry: {message.id for message in new.sources} for entry, new in written.items()}
        loose = await self._db.all(
            f"""SELECT id, message_id, kind, position FROM anchors
                WHERE message_id IN ({numbers(set[int]().union(*sources.values()))}) AND entry_id IS NULL"""
        )
        found = []
        for anchor, message, kind, position in loose:
            resting = [entry for entry in written if message in sources[entry]]
            # A model may call the same thing a decision one day and a state the next.
            alike = [entry for entry in resting if written[entry].kind == kind] or resting[: len(resting) == 1]
            if position < len(alike):
                found.append((alike[position], anchor))
        await self._db.many("UPDATE anchors SET entry_id = ? WHERE id = ?", found)
