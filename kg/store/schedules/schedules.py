"""Digests and reminders that are to come, and how far each digest has got."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from kg.store.db.database import Database, Row, heard, moment, numbers, seconds
from kg.store.messages.messages import Messages
from kg.store.messages.writings import Writings
from kg.store.schedules.runs import OPEN, Runs
from kg.text import storable
from kg.types.audience import Audience
from kg.types.messages import Message

Kind = Literal["digest", "reminder", "routine", "watch"]

FIELDS = """origin, kind, chat_id, thread, person_id, for_chat, cron, zone, next_at, text, playbook, covers, progress,
            recipient_id"""


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a schedule has got through the messages.

    Messages are told apart by id, since one that arrives late has an old time.
    """

    start: datetime
    """Where the first digest began."""
    until: datetime
    """When the last delivered one was written."""
    last_ids: Mapping[int, int] = field(default_factory=dict)
    """For each chat that has been covered, the highest id that any message had then."""

    def dump(self) -> str:
        return json.dumps({"start": seconds(self.start), "until": seconds(self.until), "last_ids": self.last_ids})

    @classmethod
    def load(cls, text: str) -> "Progress":
        saved = json.loads(text)
        last_ids = {int(chat): last for chat, last in saved["last_ids"].items()}
        return cls(moment(float(saved["start"])), moment(float(saved["until"])), last_ids)


@dataclass(frozen=True, slots=True, kw_only=True)
class Schedule:
    """A reminder, a digest or another task that runs at set times."""

    origin: str
    kind: Kind
    chat_id: int
    thread: str | None = None
    person_id: int | None = None
    """Who set it. In a direct chat, who reads it."""
    recipient_id: int | None = None
    """Who is reminded, if that is somebody else."""
    for_chat: bool = True
    cron: str | None
    """How it repeats: a cron line, or JSON for what cron cannot say. `kg.language.times.recurrence` reads both."""
    zone: str
    next_at: datetime | None
    text: str = ""
    playbook: str | None = None
    covers: tuple[str, ...] = ()
    progress: Progress | None = None
    id: int = 0
    """Given when it is stored."""

    @property
    def reminded_id(self) -> int | None:
        return None if self.for_chat else self.recipient_id or self.person_id


def _schedule(row: Row) -> Schedule:
    return Schedule(
        id=row[0],
        origin=row[1],
        kind=row[2],
        chat_id=row[3],
        thread=row[4],
        person_id=row[5],
        for_chat=bool(row[6]),
        cron=row[7],
        zone=row[8],
        next_at=moment(row[9]),
        text=row[10],
        playbook=row[11],
        covers=tuple(json.loads(row[12])),
        progress=Progress.load(row[13]) if row[13] else None,
        recipient_id=row[14],
    )


class Schedules:
    """The stored schedules."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self.runs = Runs(database)

    async def _where(self, condition: str, *parameters: object) -> list[Schedule]:
        rows = await self._db.all(f"SELECT id, {FIELDS} FROM schedules WHERE {condition} ORDER BY id", *parameters)
        return [_schedule(row) for row in rows]

    async def get(self, schedule_id: int) -> Schedule | None:
        return next(iter(await self._where("id = ?", schedule_id)), None)

    async def made_by(self, origin: str) -> Schedule | None:
        return next(iter(await self._where("origin = ?", origin)), None)

    async def coming(self, kind: Kind, *, chat: int | None = None, person: int | None = None) -> list[Schedule]:
        """The soonest first."""
        only = {"chat_id": chat, "person_id": person}
        conditions = "".join(f" AND {column} = {int(value)}" for column, value in only.items() if value is not None)
        found = await self._where(f"kind = ? AND next_at IS NOT NULL{conditions}", kind)
        return sorted(found, key=lambda schedule: seconds(schedule.next_at) or 0)

    async def due(self, now: datetime) -> list[Schedule]:
        """One whose last run is still under way has to wait for it."""
        condition = f"next_at <= ? AND id NOT IN (SELECT schedule_id FROM schedule_runs WHERE {OPEN})"
        return await self._where(condition, now.timestamp())

    async def put(self, new: Schedule) -> Schedule:
        """One of the same origin is changed. It keeps its progress and, unless its times change, its next time."""
        async with self._db.transaction():
            rows = await self._db.all(
                f"""INSERT INTO schedules ({FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                    ON CONFLICT (origin) DO UPDATE SET
                        thread = excluded.thread, cron = excluded.cron, zone = excluded.zone, text = excluded.text,
                        playbook = excluded.playbook, covers = excluded.covers,
                        next_at = CASE WHEN schedules.cron = excluded.cron AND schedules.zone = excluded.zone
                                       THEN schedules.next_at ELSE excluded.next_at END
                    RETURNING id, {FIELDS}""",
                *(new.origin, new.kind, new.chat_id, new.thread, new.person_id, int(new.for_chat), new.cron, new.zone),
                *(seconds(new.next_at), storable(new.text), new.playbook, json.dumps(new.covers)),
                new.progress.dump() if new.progress else None,
                new.recipient_id,
            )
        return _schedule(rows[0])

    async def move_on(self, schedule: Schedule, next_at: datetime | None) -> bool:
        """False if another process has done so since the schedule was read, or it has been removed."""
        sql = "UPDATE schedules SET next_at = ? WHERE id = ? AND next_at = ?"
        return bool(await self._db.run(sql, seconds(next_at), schedule.id, seconds(schedule.next_at)))

    async def move(self, schedule: Schedule) -> None:
        """Stores its new times."""
        sql = "UPDATE schedules SET cron = ?, zone = ?, next_at = ? WHERE id = ?"
        await self._db.run(sql, schedule.cron, schedule.zone, seconds(schedule.next_at), schedule.id)

    async def delivered(self, chat: int, *, since: datetime) -> list[Schedule]:
        """The reminders that have come in a chat since then and still have their words, the latest first."""
        rows = await self._db.all(
            """SELECT s.id FROM schedules s JOIN schedule_runs r ON r.schedule_id = s.id
               WHERE s.kind = 'reminder' AND s.chat_id = ? AND s.text <> '' AND r.due_at >= ?
                 AND r.state IN ('sending', 'delivered')
               GROUP BY s.id ORDER BY MAX(r.due_at) DESC, s.id DESC""",
            *(chat, since.timestamp()),
        )
        return [found for (number,) in rows if (found := await self.get(number))]

    async def clear_finished(self, before: datetime) -> int:
        """Those that come no more, and last came before then, lose their words. The caller owes a scrub."""
        return await self._db.run(
            f"""UPDATE schedules SET text = '' WHERE next_at IS NULL AND text <> ''
                AND id NOT IN (SELECT schedule_id FROM schedule_runs WHERE due_at >= ? OR {OPEN})""",
            before.timestamp(),
        )

    async def set_progress(self, schedule_id: int, progress: Progress) -> None:
        await self._db.run("UPDATE schedules SET progress = ? WHERE id = ?", progress.dump(), schedule_id)

    async def clear_text(self, ids: Iterable[int]) -> int:
        return await self._db.run(f"UPDATE schedules SET text = '' WHERE id IN ({numbers(ids)})")

    async def remove(self, ids: Iterable[int]) -> int:
        """What they have written and not yet sent is withdrawn. The caller owes a scrub."""
        listed = numbers(ids)
        async with self._db.transaction():
            unsent = await self._db.all(
                f"""SELECT writing_id FROM schedule_runs
                    WHERE {OPEN} AND writing_id IS NOT NULL AND schedule_id IN ({listed})"""
            )
            await Writings(self._db).delete(writing for (writing,) in unsent)
            return await self._db.run(f"DELETE FROM schedules WHERE id IN ({listed})")

    async def worded(self, people: Iterable[int], chat: int) -> list[Schedule]:
        """Those with words, that one of those people set or that belong to that chat."""
        return await self._where(f"text <> '' AND (chat_id = ? OR person_id IN ({numbers(people)}))", chat)

    async def holding(self, audience: Audience, text: str) -> list[int]:
        """Those in whose words that text occurs, in any case."""
        where = "text <> ''" if audience.everything else f"chat_id IN ({numbers(audience.whole)})"
        return [one.id for one in await self._where(where) if text.casefold() in one.text.casefold()]

    async def forget(self, ids: Sequence[int]) -> int:
        """A digest loses its instruction, and goes on. Any other goes. The caller owes a scrub."""
        async with self._db.transaction():
            reminders = await self._where(f"kind <> 'digest' AND id IN ({numbers(ids)})")
            return await self.remove(one.id for one in reminders) + await self.clear_text(ids)

    async def delete_of(self, *, chats: Sequence[int] = (), people: Sequence[int] = ()) -> int:
        """A group keeps a digest that one of those people set, without their name and words."""
        theirs = f"person_id IN ({numbers(people)})"
        async with self._db.transaction():
            going = await self._where(
                f"""chat_id IN ({numbers(chats)}) OR recipient_id IN ({numbers(people)})
                    OR ({theirs} AND (kind <> 'digest' OR chat_id IN (SELECT id FROM chats WHERE direct = 1)))"""
            )
            removed = await self.remove(one.id for one in going)
            return removed + await self._db.run(f"UPDATE schedules SET text = '', person_id = NULL WHERE {theirs}")

    async def prune(self, before: datetime) -> None:
        """Drops old runs but for each schedule's last, and single reminders that are long over."""
        async with self._db.transaction():
            await self._db.run(
                f"""DELETE FROM schedules WHERE next_at IS NULL
                    AND id NOT IN (SELECT schedule_id FROM schedule_runs WHERE due_at >= ? OR {OPEN})""",
                before.timestamp(),
            )
            await self.runs.prune(before)

    async def uncovered(
        self, audience: Audience, progress: Progress, not_before: datetime, limit: int
    ) -> tuple[list[Message], int]:
        """The last `limit` messages that no digest has covered, oldest first, and the highest id that was looked at."""
        highest = int((await self._db.all("SELECT COALESCE(MAX(id), 0) FROM messages"))[0][0])
        # The chats that one digest covered share their last id, so there are few of these.
        by_last = defaultdict(list)
        for chat in audience.chats & progress.last_ids.keys():
            by_last[progress.last_ids[chat]].append(chat)
        ways = [f"(m.chat_id IN ({numbers(chats)}) AND m.id > {int(last)})" for last, chats in by_last.items()]
        ways.append(f"(m.chat_id IN ({numbers(audience.chats - progress.last_ids.keys())}) AND m.time > ?)")
        rows = await self._db.all(
            f"""SELECT m.id FROM messages m
                WHERE {heard(audience, "m")} AND m.time > ? AND m.id <= ? AND ({" OR ".join(ways)})
                ORDER BY m.time DESC, m.id DESC LIMIT ?""",
            *(not_before.timestamp(), highest, progress.until.timestamp(), limit),
        )
        found = await Messages(self._db).by_id(audience, (one for (one,) in rows))
        return [found[one] for (one,) in reversed(rows) if one in found], highest

    async def last_spoke(self, audience: Audience, before: datetime) -> datetime | None:
        """When the asker last did, in what the audience hears."""
        rows = await self._db.all(
            f"""SELECT MAX(m.time) FROM messages m
                WHERE {heard(audience, "m")} AND m.speaker_id IN ({numbers(audience.people)}) AND m.time < ?""",
            before.timestamp(),
        )
        return None if rows[0][0] is None else moment(float(rows[0][0]))

    async def partner_of(self, chat: int) -> int | None:
        row = await self._db.one("SELECT partner_id FROM chats WHERE id = ?", chat)
        return row[0] if row else None

    async def digests_asked_for(self, person: int, since: datetime) -> int:
        sql = "SELECT COUNT(*) FROM writings WHERE kind = 'digest' AND asker_id = ? AND time > ?"
        return int((await self._db.all(sql, person, since.timestamp()))[0][0])
