"""What Kith wrote, and what each piece was made from."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from kg.store.db.database import Database, Row, heard, in_thread, moment, numbers, slots
from kg.text import storable
from kg.types.audience import OPERATOR, Audience
from kg.types.messages import Message, Source, SourceKind, Writing, WritingKind

COLUMNS = "w.id, w.chat_id, w.thread, w.kind, w.time, w.text, w.markdown, w.asker_id, w.question_id"
# Where each kind of source is kept. All of these but writings have the columns chat_id, speaker_id and time.
SOURCE_TABLES: dict[SourceKind, str] = {"message": "messages", "writing": "writings", "document": "documents"}


def _writing(row: Row) -> Writing:
    return Writing(
        id=row[0],
        chat_id=row[1],
        thread=row[2],
        kind=row[3],
        time=moment(row[4]),
        text=row[5],
        markdown=row[6],
        asker_id=row[7],
        question_id=row[8],
    )


def _by_kind(sources: Sequence[Source]) -> dict[SourceKind, set[int]]:
    ids = {kind: {source.id for source in sources if source.kind == kind and source.id} for kind in SOURCE_TABLES}
    return {kind: found for kind, found in ids.items() if found}


def _heard_source(audience: Audience, kind: SourceKind) -> str:
    if kind == "writing":
        return f"NOT EXISTS (SELECT 1 FROM writing_reach r WHERE r.writing_id = s.id AND NOT {heard(audience, 'r')})"
    # A document of no chat belongs to those that the config names.
    return f"(s.chat_id IS NULL OR {heard(audience, 's')})"


def _usable(audience: Audience) -> str:
    """A writing is used again only in its own chat, and only while that audience may hear all its sources."""
    if audience.everything:
        return "1 = 1"
    return f"""w.chat_id = {int(audience.chat or -1)} AND NOT EXISTS (
        SELECT 1 FROM writing_reach r WHERE r.writing_id = w.id AND NOT {heard(audience, "r")})"""


class Writings:
    """The stored texts that Kith wrote, each with its sources."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def _where(self, audience: Audience, rest: str, *parameters: object) -> list[Writing]:
        rows = await self._db.all(f"SELECT {COLUMNS} FROM writings w WHERE {_usable(audience)} AND {rest}", *parameters)
        return [_writing(row) for row in rows]

    async def get(self, audience: Audience, writing_id: int) -> Writing | None:
        return next(iter(await self._where(audience, "w.id = ?", writing_id)), None)

    async def shown_as(self, audience: Audience, chat: int, outside_id: str) -> Writing | None:
        """The writing that this message on the platform shows."""
        rest = "w.id = (SELECT writing_id FROM writing_posts WHERE chat_id = ? AND outside_id = ?)"
        return next(iter(await self._where(audience, rest, chat, outside_id)), None)

    async def latest(
        self, audience: Audience, chat: int, thread: str | None, count: int, kinds: Sequence[WritingKind] = ("reply",)
    ) -> list[Writing]:
        """Oldest first."""
        same_thread, parameters = in_thread("w", thread)
        found = await self._where(
            audience,
            f"w.chat_id = ? AND {same_thread} AND w.kind IN ({slots(kinds)}) ORDER BY w.time DESC, w.id DESC LIMIT ?",
            *(chat, *parameters, *kinds, count),
        )
        return found[::-1]

    async def last_reply(self, audience: Audience, chat: int, asker: int | None = None) -> Writing | None:
        """In any thread of the chat, to that person or else to anyone."""
        order = "CASE WHEN w.asker_id = ? THEN 0 ELSE 1 END, w.id DESC"
        rest = f"w.chat_id = ? AND w.kind IN ('reply', 'help') ORDER BY {order} LIMIT 1"
        return next(iter(await self._where(audience, rest, chat, asker or -1)), None)

    async def answers(self, audience: Audience, questions: Iterable[int]) -> dict[int, Writing]:
        """By question, those that cite something."""
        rest = f"""w.kind IN ('reply', 'help') AND w.question_id IN ({numbers(questions)})
                   AND EXISTS (SELECT 1 FROM writing_sources s WHERE s.writing_id = w.id AND s.cited = 1)"""
        return {writing.question_id or 0: writing for writing in await self._where(audience, rest)}

    async def count_since(self, chat: int, kind: WritingKind, since: datetime) -> int:
        sql = "SELECT COUNT(*) FROM writings WHERE chat_id = ? AND kind = ? AND time > ?"
        return int((await self._db.all(sql, chat, kind, since.timestamp()))[0][0])

    async def sources(self, writing: Writing) -> list[Source]:
        rows = await self._db.all(
            """SELECT kind, source_id, label, number, cited FROM writing_sources WHERE writing_id = ?
               ORDER BY COALESCE(number, 0), source_id""",
            writing.id,
        )
        return [Source(kind, source, label, number, bool(cited)) for kind, source, label, number, cited in rows]

    async def sources_of(self, writings: Iterable[int]) -> list[Source]:
        sql = f"SELECT DISTINCT kind, source_id FROM writing_sources WHERE writing_id IN ({numbers(writings)})"
        return [Source(kind, source) for kind, source in await self._db.all(sql)]

    async def intact(self, audience: Audience, sources: Sequence[Source], read: Sequence[Message] = ()) -> bool:
        """Whether every source is still there for the audience to hear, and no words were edited out since `read`."""
        wanted = _by_kind(sources)
        counts = [
            f"""(SELECT COUNT(*) FROM {SOURCE_TABLES[kind]} s
                 WHERE s.id IN ({numbers(ids)}) AND {_heard_source(audience, kind)})"""
            for kind, ids in wanted.items()
        ]
        if counts and await self._db.one(f"SELECT {', '.join(counts)}") != tuple(map(len, wanted.values())):
            return False
        texts = {message.id: message.text for message in read}
        now = await self._db.all(f"SELECT id, text FROM messages WHERE id IN ({numbers(texts)})") if texts else []
        return all(texts[message_id] in text for message_id, text in now)

    async def add(self, writing: Writing, sources: Sequence[Source], read: Sequence[Message]) -> Writing | None:
        """Stores nothing and returns None if a source has been forgotten, or a message edited, since it was `read`."""
        async with self._db.transaction():
            if not await self.intact(OPERATOR, sources, read):
                return None
            sources = [*sources, *await self._proposals_behind(sources)]
            rows = await self._db.all(
                """INSERT INTO writings (chat_id, thread, kind, time, text, markdown, asker_id, question_id)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                *(writing.chat_id, writing.thread, writing.kind, writing.time.timestamp()),
                *(storable(writing.text), storable(writing.markdown), writing.asker_id, writing.question_id),
            )
            writing = replace(writing, id=rows[0][0])
            await self._db.many(
                "INSERT INTO writing_sources VALUES (?, ?, ?, ?, ?, ?)",
                [(writing.id, s.kind, s.id, s.label, s.number, int(s.cited)) for s in sources],
            )
            await self._record_reach(writing, {kind: numbers(ids) for kind, ids in _by_kind(sources).items()})
        return writing

    async def _proposals_behind(self, sources: Sequence[Source]) -> list[Source]:
        """A "yes" to Kith's proposal states a decision in that proposal's words, which whoever quotes it draws on."""
        ids = _by_kind(sources)
        rows = await self._db.all(
            f"""SELECT DISTINCT proposal_id FROM statements
                WHERE proposal_id IS NOT NULL AND message_id IN ({numbers(ids.get("message", ()))})"""
        )
        return [Source("writing", writing) for (writing,) in rows if writing not in ids.get("writing", ())]

    async def _record_reach(self, writing: Writing, sources: dict[SourceKind, str]) -> None:
        drawn_on = [
            f"SELECT chat_id, speaker_id, time FROM writing_reach WHERE writing_id IN ({listed})"
            if kind == "writing"
            else f"SELECT chat_id, speaker_id, time FROM {SOURCE_TABLES[kind]} WHERE id IN ({listed})"
            for kind, listed in sources.items()
        ]
        if drawn_on:
            await self._db.run(
                f"""INSERT INTO writing_reach SELECT {int(writing.id)}, chat_id, COALESCE(speaker_id, 0), MIN(time)
                    FROM ({" UNION ALL ".join(drawn_on)}) AS drawn WHERE chat_id IS NOT NULL GROUP BY 2, 3"""
            )

    async def record_posts(self, writing_id: int, outside_ids: Sequence[str]) -> None:
        await self._db.many(
            "INSERT INTO writing_posts SELECT chat_id, ?, id FROM writings WHERE id = ? ON CONFLICT DO NOTHING",
            [(outside_id, writing_id) for outside_id in outside_ids],
        )

    async def posts(self, writing_id: int) -> list[str]:
        """The platform's messages that show it. There are none until it has been delivered whole."""
        rows = await self._db.all("SELECT outside_id FROM writing_posts WHERE writing_id = ?", writing_id)
        return [outside_id for (outside_id,) in rows]

    async def delete_made_from(self, kind: SourceKind, ids: Iterable[int]) -> int:
        """Deletes every writing that drew on these, directly or in steps."""
        return await self._delete_with_descendants(
            f"SELECT writing_id FROM writing_sources WHERE kind = ? AND source_id IN ({numbers(ids)})", kind
        )

    async def delete(self, ids: Iterable[int]) -> int:
        return await self._delete_with_descendants(f"SELECT id FROM writings WHERE id IN ({numbers(ids)})")

    async def delete_outputs(self, before: datetime, delivered: int = 0) -> None:
        """A command's output is kept only while it waits to be sent."""
        sql = "DELETE FROM writings WHERE kind = 'output' AND (time < ? OR id + 0 = ?)"
        await self._db.run(sql, before.timestamp(), delivered)

    async def delete_in_chat(self, chat: int, before: datetime | None = None) -> int:
        return await self._delete_with_descendants(
            "SELECT id FROM writings WHERE chat_id = ? AND time < ?", chat, before.timestamp() if before else math.inf
        )

    async def holding(self, audience: Audience, text: str) -> list[int]:
        """The writings in which that text occurs, in any case."""
        found, last, wanted = [], 0, text.casefold()
        while page := await self._where(audience, "w.id > ? ORDER BY w.id LIMIT 1000", last):
            found += [w.id for w in page if wanted in w.text.casefold() or wanted in w.markdown.casefold()]
            last = page[-1].id
        return found

    async def _delete_with_descendants(self, first: str, *parameters: object) -> int:
        return await self._db.run(
            f"""DELETE FROM writings WHERE id IN (
                    WITH RECURSIVE gone (id) AS (
                        {first}
                        UNION SELECT s.writing_id FROM writing_sources s
                        JOIN gone ON s.kind = 'writing' AND s.source_id = gone.id
                    ) SELECT id FROM gone)""",
            *parameters,
        )
