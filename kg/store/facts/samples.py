"""Bounded samples of memory, from which the graph view is drawn. Each follows an index, and stops at its limit."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf

from kg.store.chats.chats import CHAT_NAME
from kg.store.db.database import Database, heard, in_thread, moment, numbers, slots
from kg.store.documents.documents import Readership
from kg.store.facts.entities import chats_of
from kg.store.facts.statements import person_key
from kg.types.audience import Audience
from kg.types.messages import Message

# Seconds. A chat that never falls silent would be one endless episode, so none runs past the end of a week.
WEEK = 7 * 86_400
# The first Sunday of 1970 at 09:00 UTC, when few people anywhere are talking.
FIRST_WEEK = 3 * 86_400 + 9 * 3_600
ENTITIES_A_DOCUMENT = 20


@dataclass(frozen=True, slots=True)
class Window:
    """Which rows a sample takes: the newest between two times."""

    limit: int
    start: datetime | None = None
    end: datetime | None = None

    @property
    def bounds(self) -> tuple[float, float]:
        return self.start.timestamp() if self.start else -inf, self.end.timestamp() if self.end else inf


@dataclass(frozen=True, slots=True)
class EpisodeSample:
    """An episode, without its messages."""

    id: int
    """That of its first stored message."""
    start: datetime
    end: datetime
    speakers: Sequence[tuple[int, str, int]]
    """Each one's id, name and number of messages."""


@dataclass(frozen=True, slots=True)
class DocumentSample:
    """A document, with the key, name and type of its surest entities and the relations between those."""

    id: int
    title: str
    link: str | None
    chat: str | None
    time: datetime
    entities: Sequence[tuple[str, str, str]]
    relations: Sequence[tuple[str, str, str]]


class Samples:
    """The queries that pick a part of memory to draw.

    Unless a method says otherwise it gives the ids of messages, newest first.
    """

    def __init__(self, database: Database, audience: Audience) -> None:
        self._db = database
        self._audience = audience

    async def said(self, window: Window, speaker: int | None = None) -> list[int]:
        return await self._newest("messages", window, "1 = 1" if speaker is None else f"x.speaker_id = {int(speaker)}")

    async def within(self, window: Window, message: Message) -> list[int]:
        """From that message's conversation."""
        same_thread, thread = in_thread("x", message.thread)
        return await self._newest("messages", window, f"x.chat_id = {int(message.chat_id)} AND {same_thread}", *thread)

    async def stating(self, window: Window, *, decisions: bool) -> list[int]:
        return await self._newest("statements", window, f"x.kind {'=' if decisions else '<>'} 'decision'")

    async def recorded(self, window: Window, *, decisions: bool) -> list[int]:
        return await self._newest("entries", window, f"x.kind {'=' if decisions else '<>'} 'decision'")

    async def stating_of(self, window: Window, person: int) -> list[int]:
        """What the person has stated, or others of them."""
        condition = f"(x.subject_key = ? OR x.speaker_id = {int(person)})"
        return await self._newest("statements", window, condition, person_key(person))

    async def mentioning(self, window: Window, key: str) -> list[int]:
        return await self._newest("mentions", window, "x.entity = ?", key)

    async def _newest(self, table: str, window: Window, condition: str, *parameters: object) -> list[int]:
        """Chat by chat, the most recently active first, since every index starts with the chat."""
        column = "id" if table == "messages" else "message_id"
        where = f"{heard(self._audience, 'x')} AND {condition} AND x.time >= ? AND x.time < ? ORDER BY x.time DESC"
        start, end = window.bounds
        lasts = await self._db.all(
            f"""SELECT (SELECT x.time FROM {table} x WHERE x.chat_id = c.id AND {where} LIMIT 1), c.id
                FROM chats c WHERE c.id IN ({chats_of(self._audience)})""",
            *(*parameters, start, end),
        )
        found: list[tuple[float, int]] = []
        for last, chat in sorted((row for row in lasts if row[0] is not None), reverse=True):
            if len(found) == window.limit and (start := found[-1][0]) >= last:
                break
            found += await self._db.all(
                f"SELECT x.time, x.{column} FROM {table} x WHERE x.chat_id = ? AND {where} LIMIT ?",
                *(chat, *parameters, start, end, window.limit),
            )
            found = sorted(found, reverse=True)[: window.limit]
        return list(dict.fromkeys(message for _, message in found))

    async def episode(self, message: Message, silence: float) -> EpisodeSample | None:
        """The message's episode. Its ends are found in leaps of up to one silence, each a step in an index."""
        same_thread, thread = in_thread("m", message.thread)
        here = f"m.chat_id = {int(message.chat_id)} AND {same_thread} AND {heard(self._audience, 'm')}"
        time = message.time.timestamp()
        week = time - (time - FIRST_WEEK) % WEEK
        rows = await self._db.all(
            f"""WITH RECURSIVE
                back (t) AS (SELECT CAST(? AS DOUBLE PRECISION) UNION ALL SELECT (
                    SELECT m.time FROM messages m WHERE {here} AND m.time >= t - ? AND m.time < t
                    ORDER BY m.time LIMIT 1) FROM back WHERE t >= ?),
                forth (t) AS (SELECT CAST(? AS DOUBLE PRECISION) UNION ALL SELECT (
                    SELECT m.time FROM messages m WHERE {here} AND m.time > t AND m.time <= t + ?
                    ORDER BY m.time DESC LIMIT 1) FROM forth WHERE t < ?)
                SELECT MIN(m.id), MIN(m.time), MAX(m.time), m.speaker_id,
                       (SELECT name FROM people WHERE id = m.speaker_id), COUNT(*)
                FROM messages m
                WHERE {here} AND m.time >= (SELECT CASE WHEN MIN(t) < ? THEN ? ELSE MIN(t) END FROM back)
                  AND m.time <= (SELECT MAX(t) FROM forth) AND m.time + 0 < ?
                GROUP BY m.speaker_id ORDER BY 2""",
            *(time, *thread, silence, week, time, *thread, silence, week + WEEK, *thread, week, week, week + WEEK),
        )
        if not rows:
            return None
        first, last = min(row[0] for row in rows), max(row[2] for row in rows)
        return EpisodeSample(first, moment(rows[0][1]), moment(last), [row[3:] for row in rows])

    async def people_named(self, start: str, limit: int) -> list[int]:
        """The ids of the people who have been heard to speak, and of whose name a word starts so."""
        pattern = start.replace("!", "!!").replace("%", "!%").replace("_", "!_")
        rows = await self._db.all(
            f"""SELECT p.id FROM people p
                WHERE (LOWER(' ' || p.name) LIKE ? ESCAPE '!' OR ' ' || p.name LIKE ? ESCAPE '!')
                  AND EXISTS (SELECT 1 FROM messages m WHERE m.speaker_id = p.id AND {heard(self._audience, "m")})
                ORDER BY LENGTH(p.name), p.id LIMIT ?""",
            *(f"% {pattern.lower()}%", f"% {pattern.title()}%", limit),
        )
        return [person for (person,) in rows]

    async def documents(
        self,
        readers: Readership,
        window: Window,
        *,
        ids: Iterable[int] | None = None,
        naming: Collection[str] | None = None,
        titled: str | None = None,
    ) -> list[DocumentSample]:
        """The newest documents that fit."""
        condition, parameters = readers.condition()
        keys = list(naming or ())
        if ids is not None:
            condition += f" AND d.id IN ({numbers(ids)})"
        if naming is not None:
            condition += f" AND d.id IN (SELECT document_id FROM document_entities WHERE key IN ({slots(keys)}))"
            parameters += keys
        if titled is not None:
            condition += " AND REPLACE(LOWER(d.title), LOWER(?), '') <> LOWER(d.title)"
            parameters.append(titled)
        rows = await self._db.all(
            f"""SELECT d.id, d.title, d.link, {CHAT_NAME}, d.time FROM documents d LEFT JOIN chats c ON c.id = d.chat_id
                WHERE {condition} AND d.time >= ? AND d.time < ? ORDER BY d.id DESC LIMIT ?""",
            *(*parameters, *window.bounds, window.limit),
        )
        return [DocumentSample(*row[:4], moment(row[4]), *await self._contents(row[0], keys)) for row in rows]  # type: ignore[call-arg]

    async def _contents(
        self, document: int, first: Sequence[str]
    ) -> tuple[list[tuple[str, str, str]], list[tuple[str, str, str]]]:
        """Only a few of a document's entities are drawn, so those that it relates come before the others."""
        entities = await self._db.all(
            f"""SELECT key, name, type FROM document_entities WHERE document_id = ?
                ORDER BY CASE WHEN key IN ({slots(first)}) THEN 0
                              WHEN key IN (SELECT source FROM document_relations WHERE document_id = ?
                                           UNION SELECT target FROM document_relations WHERE document_id = ?) THEN 1
                              ELSE 2 END, confidence DESC, key LIMIT ?""",
            *(document, *first, document, document, ENTITIES_A_DOCUMENT),
        )
        keys = [key for key, _, _ in entities]
        relations = await self._db.all(
            f"""SELECT DISTINCT source, type, target FROM document_relations
                WHERE document_id = ? AND source IN ({slots(keys)}) AND target IN ({slots(keys)})""",
            *(document, *keys, *keys),
        )
        return entities, relations
