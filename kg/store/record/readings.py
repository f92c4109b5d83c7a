"""Storing what one call to the model wrote, and taking all of it out again."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime

from kg.store.db.database import Database, moment, numbers
from kg.store.record.amendments import NOBODY, Amendments
from kg.types.messages import Message
from kg.types.record import CLOSURES, Amendment, NewEntry

Terms = Mapping[int, int]
"""An entry's search terms, with their weights."""


class Readings:
    """The stored readings of episodes by a model.

    Each reading ties entries to every message that their writer saw.
    """

    def __init__(self, database: Database) -> None:
        self._db = database
        self._amendments = Amendments(database)

    async def add(
        self,
        messages: Sequence[Message],
        entries: Sequence[tuple[NewEntry, Terms]],
        *,
        context: Sequence[Message] = (),
        by_hand: bool = False,
    ) -> list[int]:
        """Gives the entries' ids. The caller has checked, in the same transaction, that the messages are unchanged."""
        read = [*context, *messages]
        speakers = {message.speaker_id for message in read}
        reach = read[0].chat_id, speakers.pop() if len(speakers) == 1 else NOBODY, min(m.time for m in read).timestamp()
        async with self._db.transaction():
            [(reading,)] = await self._db.all("INSERT INTO readings (by_hand) VALUES (?) RETURNING id", int(by_hand))
            await self._db.many(
                "INSERT INTO reading_messages VALUES (?, ?, ?)",
                [(message.id, reading, int(at < len(context))) for at, message in enumerate(read)],
            )
            written = {await self._insert(reading, reach, new): (new, terms) for new, terms in entries}
            await self._db.many(
                "INSERT INTO entry_messages VALUES (?, ?)",
                [(entry, message.id) for entry, (new, _) in written.items() for message in new.sources],
            )
            await self._db.many(
                "INSERT INTO entry_people VALUES (?, ?) ON CONFLICT DO NOTHING",
                [(entry, p.person_id) for entry, (new, _) in written.items() for p in new.people if p.person_id],
            )
            await self._db.many(
                "INSERT INTO entry_terms VALUES (?, ?, ?, ?, ?, ?)",
                [(entry, *term, *reach) for entry, (_, terms) in written.items() for term in terms.items()],
            )
            if not by_hand:
                await self._amendments.reattach({entry: new for entry, (new, _) in written.items()})
        return list(written)

    async def _insert(self, reading: int, reach: tuple[int, int, float], new: NewEntry) -> int:
        people = json.dumps([(party.name, party.person_id) for party in new.people], ensure_ascii=False)
        rows = await self._db.all(
            """INSERT INTO entries (reading_id, chat_id, speaker_id, time, said, message_id, kind, text, subject,
                                    people, day)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
            *(reading, *reach, new.sources[-1].time.timestamp(), new.sources[-1].id, new.kind, new.text, new.subject),
            *(people, new.day and new.day.isoformat()),
        )
        return int(rows[0][0])

    async def covered(self, message_ids: Iterable[int]) -> set[int]:
        """Those of the messages that the model has read, or that people made entries of."""
        rows = await self._db.all(
            f"SELECT message_id FROM reading_messages WHERE message_id IN ({numbers(message_ids)}) AND context = 0"
        )
        return {message for (message,) in rows}

    async def forget(self, message_ids: Iterable[int], now: datetime) -> None:
        """Takes every reading of those messages, and queues its messages again. Call it before they change or go.

        What its entries had closed stays closed.
        """
        rows = await self._db.all(
            f"SELECT DISTINCT reading_id FROM reading_messages WHERE message_id IN ({numbers(message_ids)})"
        )
        if not (readings := [reading for (reading,) in rows]):
            return
        async with self._db.transaction():
            await self._keep_closed(readings)
            # They are due as of now, so that the background job takes them however old they are.
            await self._delete(readings, repr(now.timestamp()))

    async def discard(self, chat: int, since: datetime, limit: int) -> bool:
        """Takes some of the model's readings of a chat, so that they are made afresh. False when none is left."""
        async with self._db.transaction():
            rows = await self._db.all(
                """SELECT DISTINCT r.id FROM messages m JOIN reading_messages s ON s.message_id = m.id
                   JOIN readings r ON r.id = s.reading_id
                   WHERE m.chat_id = ? AND m.time >= ? AND r.by_hand = 0 AND s.context = 0 LIMIT ?""",
                *(chat, since.timestamp(), limit),
            )
            await self._delete([reading for (reading,) in rows], "m.time")
        return bool(rows)

    async def drop_personal(self, message_ids: Iterable[int]) -> None:
        """Takes the personal facts that the model wrote from those messages."""
        await self._db.run(
            f"""DELETE FROM entries WHERE kind = 'personal'
                AND id IN (SELECT entry_id FROM entry_messages WHERE message_id IN ({numbers(message_ids)}))
                AND (SELECT by_hand FROM readings WHERE id = entries.reading_id) = 0"""
        )

    async def _keep_closed(self, readings: Collection[int]) -> None:
        rows = await self._db.all(
            f"""SELECT l.earlier_id, l.relation, e.chat_id, e.speaker_id, e.time
                FROM entries e JOIN entry_links l ON l.later_id = e.id
                WHERE e.reading_id IN ({numbers(readings)}) AND l.relation <> 'same' AND NOT EXISTS (
                    SELECT 1 FROM anchors a JOIN amendments m ON m.anchor_id = a.id
                    WHERE a.entry_id = e.id AND m.action = 'split')"""
        )
        for entry, relation, chat, speaker, time in rows:
            await self._amendments.add(
                Amendment(
                    action=CLOSURES[relation],
                    entry=entry,
                    chat_id=chat,
                    person_id=speaker,
                    time=moment(time),
                    by_hand=False,
                )
            )

    async def _delete(self, readings: Collection[int], due: str) -> None:
        listed = numbers(readings)
        entries = [entry for (entry,) in await self._db.all(f"SELECT id FROM entries WHERE reading_id IN ({listed})")]
        await self._db.run(
            f"""INSERT INTO unread_messages (message_id, chat_id, time)
                SELECT m.id, m.chat_id, {due} FROM reading_messages s JOIN messages m ON m.id = s.message_id
                JOIN readings r ON r.id = s.reading_id
                WHERE s.reading_id IN ({listed}) AND s.context = 0 AND r.by_hand = 0 ON CONFLICT DO NOTHING"""
        )
        # Later entries are linked again, or what is written in place of these would pass for current.
        await self._db.run(
            f"""UPDATE entries SET linked_through = NULL
                WHERE id IN (SELECT later_id FROM entry_links WHERE earlier_id IN ({numbers(entries)}))"""
        )
        await self._db.run(f"DELETE FROM readings WHERE id IN ({listed})")
