"""What is derived from messages: statements, mentions of entities, and the relations between those."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import Literal

from kg.language.text import normalise
from kg.store.chats.chats import CHAT_NAME
from kg.store.db.database import Database, Row, heard, moment, numbers, seconds, slots
from kg.types.audience import OPERATOR, Audience
from kg.types.extraction import Extraction, Statement
from kg.types.messages import Claim, Message

Origin = Literal["pattern", "model", "proposal", "correction"]

# More claims than this would hold up the event loop.
MANY = 2_000
KEYS_AT_ONCE = 10_000

SELECT = f"""
    SELECT s.id, s.message_id, m.outside_id, s.chat_id, s.speaker_id, COALESCE(r.nickname, p.name), s.time,
           s.subject_id, s.subject, s.subject_key, s.kind, s.slot, s.value, s.negated, s.replaces, s.text, s.due,
           s.proposal_id, COALESCE(r.moderator, 0), {CHAT_NAME}, m.learned_at, s.ordinal, s.stands_for
    FROM statements s JOIN messages m ON m.id = s.message_id JOIN people p ON p.id = s.speaker_id
    JOIN chats c ON c.id = s.chat_id LEFT JOIN members r ON r.chat_id = s.chat_id AND r.person_id = s.speaker_id"""


@dataclass(frozen=True, slots=True)
class Attributed:
    """A statement together with its message, and the person that it is about, if Kith knows them."""

    message: Message
    statement: Statement
    subject_id: int | None
    subject: str
    stands_for: int | None = None
    own_slot: str | None = None


@dataclass(frozen=True, slots=True)
class StatementStamp:
    """It differs once a statement was added, deleted or changed, or a speaker's rank was."""

    last: int
    count: int
    identified: int
    borrowing: int
    moderators: frozenset[Row]


def person_key(person_id: int) -> str:
    # No normalised name starts with a space, so nobody can pose as a person by naming a thing.
    return f" {person_id}"


def _claim(row: Row) -> Claim:
    return Claim(  # type: ignore[call-arg]
        *row[:6],
        moment(row[6]),
        *row[7:13],
        bool(row[13]),
        *row[14:16],
        moment(row[16]),
        row[17],
        bool(row[18]),
        row[19],
        moment(row[20]),
        *row[21:],
    )


def _chosen(claims: Iterable[Claim]) -> set[str]:
    return {normalise(claim.value) for claim in claims if claim.kind == "decision"}


def _batches(keys: Iterable[str]) -> list[tuple[str, ...]]:
    listed = tuple(keys)
    return [listed[start : start + KEYS_AT_ONCE] for start in range(0, len(listed), KEYS_AT_ONCE)]


def _origin_of(message: Message) -> tuple[int, int, int, float]:
    return message.id, message.chat_id, message.speaker_id, message.time.timestamp()


class Statements:
    """The stored statements, from which facts are folded on reading."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def _where(self, audience: Audience, rest: str, *parameters: object) -> list[Claim]:
        rows = await self._db.all(f"{SELECT} WHERE {heard(audience, 's')} AND {rest}", *parameters)
        return await asyncio.to_thread(list, map(_claim, rows)) if len(rows) > MANY else [_claim(row) for row in rows]

    async def all(self, audience: Audience, kinds: Sequence[str] | None = None) -> list[Claim]:
        return await self._where(audience, "1 = 1" if kinds is None else f"s.kind IN ({slots(kinds)})", *kinds or ())

    async def by_id(self, audience: Audience, ids: Iterable[int]) -> list[Claim]:
        return await self._where(audience, f"s.id IN ({numbers(ids)})")

    async def after(self, audience: Audience, last_id: int) -> list[Claim]:
        return await self._where(audience, "s.id > ?", last_id)

    async def newest(self, audience: Audience, kind: str, limit: int, before: Claim | None) -> list[Claim]:
        """Of that kind, if one is named."""
        start = (before.time.timestamp(), before.id) if before else (inf, 0)
        rest = "(s.time, s.id) < (?, ?) AND ? IN ('', s.kind) ORDER BY s.time DESC, s.id DESC LIMIT ?"
        ids = f"SELECT s.id FROM statements s WHERE {heard(audience, 's')} AND {rest}"
        return await self._where(OPERATOR, f"s.id IN ({ids}) ORDER BY s.time DESC, s.id DESC", *start, kind, limit)

    async def stamp(self, audience: Audience, last_id: int | None = None) -> StatementStamp:
        """Of the statements up to that id, or of all."""
        [counts] = await self._db.all(
            f"""SELECT COALESCE(MAX(s.id), 0), COUNT(*), COUNT(s.subject_id), COUNT(s.own_slot) FROM statements s
                WHERE {heard(audience, "s")}{"" if last_id is None else f" AND s.id <= {int(last_id)}"}"""
        )
        last, count, identified, borrowing = counts
        moderators = await self._db.all("SELECT chat_id, person_id FROM members WHERE moderator = 1")
        return StatementStamp(last, count, identified, borrowing, frozenset(map(tuple, moderators)))

    async def of_messages(self, audience: Audience, ids: Iterable[int]) -> list[Claim]:
        return await self._where(audience, f"s.message_id IN ({numbers(ids)})")

    async def about(self, audience: Audience, people: Iterable[int], kinds: Sequence[str] | None = None) -> list[Claim]:
        keys = [person_key(person) for person in people]
        of_kind = "" if kinds is None else f" AND s.kind IN ({slots(kinds)})"
        return await self._where(audience, f"s.subject_key IN ({slots(keys)}){of_kind}", *keys, *kinds or ())

    async def standing_for(self, people: Iterable[int]) -> list[Claim]:
        """The corrections that count as their word."""
        return await self._where(OPERATOR, f"s.stands_for IN ({numbers(people)})")

    async def perishable(self) -> list[Claim]:
        """Every claim on a point where there is something that may fade: no decision, and not its subject's own."""
        return await self._where(
            OPERATOR,
            """(s.subject_key, s.slot) IN (SELECT subject_key, slot FROM statements
                                           WHERE kind <> 'decision' AND COALESCE(subject_id, 0) <> speaker_id)""",
        )

    async def rivals(self, audience: Audience, claims: Sequence[Claim]) -> list[Claim]:
        """The claims, and all others that could repeat, replace or be replaced by one of them."""
        subjects = list({claim.subject_key for claim in claims} | {person_key(person) for person in audience.people})
        of_subjects = [
            (f"s.subject_key IN ({slots(keys)}) AND s.slot IN ({slots(wanted)})", (*keys, *wanted))
            for keys in _batches(subjects)
            for wanted in _batches({claim.slot for claim in claims})
        ]
        chosen = await asyncio.to_thread(_chosen, claims) if len(claims) > MANY else _chosen(claims)
        replacing = [(f"s.replaces IN ({slots(some)})", some) for some in _batches(chosen)]
        replaced = [
            (f"s.chosen IN ({slots(some)})", some) for some in _batches({c.replaces or "" for c in claims} - {""})
        ]
        found = {claim.id: claim for claim in claims}
        for condition, parameters in (*of_subjects, *replacing, *replaced):
            found |= {claim.id: claim for claim in await self._where(audience, condition, *parameters)}
        return list(found.values())

    async def insert(self, found: Sequence[Attributed], origin: Origin, proposal_id: int | None = None) -> None:
        seen, ordinals = Counter[tuple[int, str]](), []
        for item in found:
            ordinals.append(seen[item.message.id, item.statement.slot])
            seen[item.message.id, item.statement.slot] += 1
        await self._db.many(
            """INSERT INTO statements (message_id, chat_id, speaker_id, time, subject_id, subject, subject_key, kind,
                                       slot, value, negated, chosen, replaces, text, due, origin, proposal_id,
                                       ordinal, stands_for, own_slot)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            [
                (
                    *_origin_of(item.message),
                    item.subject_id,
                    item.subject,
                    normalise(item.subject) if item.subject_id is None else person_key(item.subject_id),
                    *(said.kind, said.slot, said.value, int(said.negated)),
                    normalise(said.value) if said.kind == "decision" else None,
                    *(said.replaces, said.text, seconds(said.due), origin, proposal_id),
                    *(ordinal, item.stands_for, item.own_slot),
                )
                for item, ordinal in zip(found, ordinals, strict=True)
                for said in (item.statement,)
            ],
        )

    async def release_slots(self) -> None:
        """A correction gives up the slot that it borrowed once no statement is left that has those words of its own."""
        await self._db.run(
            """UPDATE statements SET slot = own_slot, own_slot = NULL WHERE own_slot IS NOT NULL AND NOT EXISTS (
                   SELECT 1 FROM statements o
                   WHERE o.subject_key = statements.subject_key AND o.slot = statements.slot AND o.own_slot IS NULL)"""
        )

    async def speaking_of(self, names: Collection[str]) -> set[int]:
        """The chats where something was said of a stranger with one of those normalised names."""
        sql = f"SELECT DISTINCT chat_id FROM statements WHERE subject_key IN ({slots(names)})"
        return {chat for (chat,) in await self._db.all(sql, *names)}

    async def identify(self, bearers: Sequence[tuple[int, str, int]]) -> None:
        """For each chat, name and person: what was said there of a person by that name is about them."""
        await self._db.many(
            """UPDATE statements SET subject_id = ?, subject_key = ?
               WHERE subject_key = ? AND chat_id + 0 = ? AND subject_id IS NULL AND kind NOT IN ('fact', 'decision')""",
            [(person, person_key(person), name, chat) for chat, name, person in bearers],
        )

    async def insert_entities(self, found: Sequence[tuple[Message, Extraction]]) -> None:
        await self._db.many(
            "INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            [(*_origin_of(message), e.key, e.name, e.type) for message, items in found for e in items.entities],
        )
        await self._db.many(
            "INSERT INTO relations VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            [(*_origin_of(message), r.source, r.type, r.target) for message, items in found for r in items.relations],
        )

    async def delete_derived(self, message_ids: Iterable[int], *, keep_other_origins: bool = False) -> None:
        ids = numbers(message_ids)
        only = " AND origin = 'pattern'" if keep_other_origins else ""
        await self._db.run(f"DELETE FROM statements WHERE message_id IN ({ids}){only}")
        await self._db.run(f"DELETE FROM mentions WHERE message_id IN ({ids})")
        await self._db.run(f"DELETE FROM relations WHERE message_id IN ({ids})")

    async def delete(self, ids: Iterable[int]) -> None:
        await self._db.run(f"DELETE FROM statements WHERE id IN ({numbers(ids)})")

    async def idle_entities(self, chat: int, since: datetime) -> list[str]:
        """The entities of a chat that Kith has not heard of since then, and nobody has used, pinned or liked."""
        rows = await self._db.all(
            """SELECT e.entity FROM mentions e JOIN messages m ON m.id = e.message_id
               LEFT JOIN marks k ON k.message_id = e.message_id
                AND (k.kind = 'pinned' OR (k.kind = 'feedback' AND k.value > 0) OR (k.kind = 'used' AND k.time >= ?))
               WHERE e.chat_id = ? GROUP BY e.entity
               HAVING MAX(COALESCE(m.learned_at, m.time)) < ? AND COUNT(k.message_id) = 0""",
            *(since.timestamp(), chat, since.timestamp()),
        )
        return [entity for (entity,) in rows]

    async def delete_entities(self, chat: int, entities: Sequence[str]) -> None:
        async with self._db.transaction():
            for table, column in (("mentions", "entity"), ("relations", "source"), ("relations", "target")):
                await self._db.run(
                    f"DELETE FROM {table} WHERE chat_id = ? AND {column} IN ({slots(entities)})", chat, *entities
                )
