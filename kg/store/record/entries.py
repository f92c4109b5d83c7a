"""Reading the record's entries, each within an audience."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from kg.store.db.database import Database, heard, numbers, slots
from kg.store.messages.messages import Messages
from kg.types.audience import Audience
from kg.types.record import Entry, EntryKind, Party

NEWEST_FIRST = "ORDER BY e.said DESC, e.message_id DESC, e.id DESC"
OLDEST_FIRST = "ORDER BY e.said, e.message_id, e.id"


@dataclass(frozen=True, slots=True, kw_only=True)
class EntryFilter:
    """Which entries to list. The default takes all."""

    kinds: Sequence[EntryKind] = ()
    people: Collection[int] | None = None
    since: datetime | None = None
    until: datetime | None = None
    by_hand: bool | None = None

    def takes(self, entry: Entry) -> bool:
        return (
            (not self.kinds or entry.kind in self.kinds)
            and (self.people is None or not entry.person_ids.isdisjoint(self.people))
            and (self.since is None or entry.said >= self.since)
            and (self.until is None or entry.said < self.until)
            and self.by_hand in (None, entry.by_hand)
        )


@dataclass(frozen=True, slots=True)
class Posting:
    """One entry that has a search term, and how much the term counts there."""

    term: int
    entry: int
    weight: int


class Entries:
    """The stored entries."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._messages = Messages(database)

    async def _where(self, audience: Audience, rest: str, *parameters: object) -> list[Entry]:
        rows = await self._db.all(
            f"""SELECT e.id, e.kind, e.text, e.subject, e.people, e.day, e.reading_id,
                       (SELECT by_hand FROM readings WHERE id = e.reading_id)
                FROM entries e WHERE {heard(audience, "e")} AND {rest}""",
            *parameters,
        )
        if not rows:
            return []
        pairs = await self._db.all(
            f"SELECT entry_id, message_id FROM entry_messages WHERE entry_id IN ({numbers(row[0] for row in rows)})"
        )
        messages = await self._messages.by_id(audience, {message for _, message in pairs})
        sources, read = defaultdict(list), defaultdict(list)
        readings = numbers({row[6] for row in rows})
        for reading, message in await self._db.all(
            f"SELECT reading_id, message_id FROM reading_messages WHERE reading_id IN ({readings})"
        ):
            read[reading].append(message)
        for entry, message in pairs:
            sources[entry].append(messages.get(message))
        return [
            Entry(
                id=entry,
                kind=kind,
                text=text,
                subject=subject,
                people=tuple(Party(*party) for party in json.loads(people)),
                day=date.fromisoformat(day) if day else None,
                sources=tuple(sorted(filter(None, sources[entry]), key=lambda message: (message.time, message.id))),
                by_hand=bool(by_hand),
                read=tuple(read[reading]),
            )
            for entry, kind, text, subject, people, day, reading, by_hand in rows
            # Otherwise it was forgotten between these reads.
            if read[reading] and sources[entry] and all(sources[entry])
        ]

    async def by_id(self, audience: Audience, ids: Iterable[int]) -> dict[int, Entry]:
        return {entry.id: entry for entry in await self._where(audience, f"e.id IN ({numbers(ids)})")}

    async def resting_on(self, audience: Audience, message_ids: Iterable[int]) -> list[Entry]:
        resting = f"SELECT entry_id FROM entry_messages WHERE message_id IN ({numbers(message_ids)})"
        return await self._where(audience, f"e.id IN ({resting}) {OLDEST_FIRST}")

    async def latest(
        self,
        audience: Audience,
        wanted: EntryFilter,
        limit: int,
        *,
        before: Entry | None = None,
        maybe_open: bool = False,
    ) -> list[Entry]:
        """Newest first. `maybe_open` leaves out those that are closed beyond doubt, which saves folding them."""
        conditions, parameters = _conditions(wanted)
        if before:
            conditions.append("e.said <= ? AND (e.said, e.message_id, e.id) < (?, ?, ?)")
            parameters += (before.said.timestamp(), before.said.timestamp(), before.source.id, before.id)
        if maybe_open:
            conditions.append(_maybe_open(audience))
        return await self._where(audience, f"{' AND '.join(conditions)} {NEWEST_FIRST} LIMIT {int(limit)}", *parameters)

    async def count_open(self, audience: Audience, wanted: EntryFilter) -> int:
        """At most so many of them are open."""
        conditions, parameters = _conditions(wanted)
        where = " AND ".join([heard(audience, "e"), *conditions, _maybe_open(audience)])
        return int((await self._db.all(f"SELECT COUNT(*) FROM entries e WHERE {where}", *parameters))[0][0])

    async def any(self, audience: Audience) -> bool:
        return await self._db.one(f"SELECT 1 FROM entries e WHERE {heard(audience, 'e')} LIMIT 1") is not None

    async def count(self, audience: Audience) -> dict[EntryKind, int]:
        return dict(await self._db.all(f"SELECT kind, COUNT(*) FROM entries e WHERE {heard(audience, 'e')} GROUP BY 1"))

    async def postings(
        self, audience: Audience, terms: Collection[int], each: int, until: datetime | None = None
    ) -> list[Posting]:
        """For each term, the newest entries that have it. So a common word costs no more than a rare one."""
        found: list[Posting] = []
        ordered, early = sorted(terms), f"AND t.time <= {until.timestamp()!r}" if until else ""
        # SQLite allows 500 parts in a compound SELECT.
        for start in range(0, len(ordered), 200):
            rows = await self._db.all(
                " UNION ALL ".join(
                    f"""SELECT * FROM (SELECT term, entry_id, weight FROM entry_terms t WHERE t.term = {int(term)}
                        {early} AND {heard(audience, "t").replace("t.chat_id", "t.chat_id + 0")}
                        ORDER BY t.time DESC LIMIT {int(each)}) AS newest"""
                    for term in ordered[start : start + 200]
                )
            )
            found += [Posting(*row) for row in rows]
        return found

    async def terms(self, audience: Audience, ids: Collection[int]) -> dict[int, set[int]]:
        """By entry, the terms that find it."""
        found: dict[int, set[int]] = {}
        listed = ", ".join(str(int(each)) for each in ids)
        for entry, term in await self._db.all(
            f"SELECT entry_id, term FROM entry_terms t WHERE entry_id IN ({listed}) AND {heard(audience, 't')}"
        ):
            found.setdefault(entry, set()).add(term)
        return found

    async def unlinked(self, audience: Audience, chat: int, limit: int) -> list[Entry]:
        return await self._where(
            audience, f"e.chat_id = ? AND e.linked_through IS NULL {OLDEST_FIRST} LIMIT ?", chat, limit
        )


def _conditions(wanted: EntryFilter) -> tuple[list[str], list[object]]:
    conditions, parameters = ["1 = 1"], list[object]()
    if wanted.kinds:
        conditions.append(f"e.kind IN ({slots(wanted.kinds)})")
        parameters += wanted.kinds
    if wanted.people is not None:
        conditions.append(f"e.id IN (SELECT entry_id FROM entry_people WHERE person_id IN ({numbers(wanted.people)}))")
    if wanted.by_hand is not None:
        conditions.append(f"(SELECT by_hand FROM readings WHERE id = e.reading_id) = {int(wanted.by_hand)}")
    for condition, time in (("e.said >= ?", wanted.since), ("e.said < ?", wanted.until)):
        if time:
            conditions.append(condition)
            parameters.append(time.timestamp())
    return conditions, parameters


def _maybe_open(audience: Audience) -> str:
    amended = "FROM anchors a JOIN amendments m ON m.anchor_id = a.id WHERE a.entry_id = {} AND " + heard(audience, "m")
    return f"""CASE COALESCE((SELECT m.action {amended.format("e.id")} ORDER BY m.time DESC, m.id DESC LIMIT 1), '')
        WHEN '' THEN NOT EXISTS (
            SELECT 1 FROM entry_links l JOIN entries z ON z.id = l.later_id
            WHERE l.earlier_id = e.id AND l.relation <> 'same' AND {heard(audience, "z")}
              AND NOT EXISTS (SELECT 1 {amended.format("z.id")}))
        WHEN 'done' THEN 1 = 0 WHEN 'dropped' THEN 1 = 0 ELSE 1 = 1 END"""
