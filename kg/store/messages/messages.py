from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from kg.store.chats.chats import CHAT_NAME
from kg.store.db.database import Database, Row, heard, in_thread, moment, numbers, slots
from kg.types.audience import Audience
from kg.types.messages import Message, NewMessage

SELECT = f"""
    SELECT m.id, m.chat_id, {CHAT_NAME}, m.speaker_id,
           COALESCE(n.nickname, p.name), m.outside_id, m.time, m.text, m.thread, m.reply_to, m.link, m.kind, m.to_kith
    FROM messages m JOIN chats c ON c.id = m.chat_id JOIN people p ON p.id = m.speaker_id
    LEFT JOIN members n ON n.chat_id = m.chat_id AND n.person_id = m.speaker_id"""
PAGE = 2_000


@dataclass(frozen=True, slots=True)
class ConversationSummary:
    """A chat or thread, with how many messages it has and when."""

    chat_id: int
    thread: str | None
    messages: int
    started: datetime
    last: datetime


def _message(row: Row) -> Message:
    return Message(*row[:6], moment(row[6]), *row[7:12], bool(row[12]))  # type: ignore[call-arg]


def _numbering(outside_id: str) -> str:
    return outside_id.rpartition("/")[0]


class Messages:
    """The stored messages, and the tombstones of those that were forgotten."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def _where(self, audience: Audience, rest: str, *parameters: object) -> list[Message]:
        rows = await self._db.all(f"{SELECT} WHERE {heard(audience, 'm')} AND {rest}", *parameters)
        return [_message(row) for row in rows]

    async def by_id(self, audience: Audience, ids: Iterable[int]) -> dict[int, Message]:
        return {message.id: message for message in await self._where(audience, f"m.id IN ({numbers(ids)})")}

    async def find(self, audience: Audience, chat: int, outside_ids: Sequence[str]) -> list[Message]:
        return await self._where(
            audience, f"m.chat_id = ? AND m.outside_id IN ({slots(outside_ids)})", chat, *outside_ids
        )

    async def called(self, audience: Audience, outside_id: str) -> list[Message]:
        """In any chat. Naming the chats lets the index that starts with the chat serve."""
        return await self._where(audience, "m.chat_id IN (SELECT id FROM chats) AND m.outside_id = ?", outside_id)

    async def latest(
        self, audience: Audience, chat: int, thread: str | None, count: int, *, until: datetime | None = None
    ) -> list[Message]:
        """The end of a conversation, oldest first. A thread begins with the message that it hangs from."""
        same_thread, parameters = in_thread("m", thread)
        found = await self._where(
            audience,
            f"m.chat_id = ? AND {same_thread} AND m.time <= ? ORDER BY m.time DESC, m.id DESC LIMIT ?",
            *(chat, *parameters, until.timestamp() if until else float("inf"), count),
        )
        if thread is not None and len(found) < count:
            found += [root for root in await self.find(audience, chat, [thread]) if root.thread is None]
        return found[::-1]

    async def newest(self, audience: Audience, count: int, *, speaker: int | None = None) -> list[Message]:
        """Of every chat and thread, oldest first."""
        whose = "1 = 1" if speaker is None else f"m.speaker_id = {int(speaker)}"
        return (await self._where(audience, f"{whose} ORDER BY m.time DESC, m.id DESC LIMIT ?", count))[::-1]

    async def around(self, audience: Audience, message: Message, count: int) -> list[Message]:
        """The message with up to `count` of its conversation on either side."""
        same_thread, parameters = in_thread("m", message.thread)
        position = (message.chat_id, *parameters, message.time.timestamp(), message.id, count)
        near = f"m.chat_id = ? AND {same_thread} AND (m.time, m.id)"
        before = await self._where(audience, f"{near} < (?, ?) ORDER BY m.time DESC, m.id DESC LIMIT ?", *position)
        after = await self._where(audience, f"{near} > (?, ?) ORDER BY m.time, m.id LIMIT ?", *position)
        return [*reversed(before), message, *after]

    async def between(self, audience: Audience, start: datetime, end: datetime, limit: int) -> list[Message]:
        """The last `limit` messages after `start` and up to `end`, oldest first."""
        found = await self._where(
            audience,
            "m.time > ? AND m.time <= ? ORDER BY m.time DESC, m.id DESC LIMIT ?",
            *(start.timestamp(), end.timestamp(), limit),
        )
        return found[::-1]

    async def pages(
        self,
        audience: Audience,
        *,
        speakers: Iterable[int] | None = None,
        thread: str | None = None,
        before: datetime | None = None,
        after: datetime | None = None,
    ) -> AsyncIterator[list[Message]]:
        """Every message that fits, in the order stored, without holding them all or keeping a read open."""
        conditions, parameters = ["m.id > ?"], list[object]()
        if speakers is not None:
            conditions.append(f"m.speaker_id IN ({numbers(speakers)})")
        for condition, value in (("m.thread = ?", thread), ("m.time < ?", before), ("m.time > ?", after)):
            if value is not None:
                conditions.append(condition)
                parameters.append(value.timestamp() if isinstance(value, datetime) else value)
        last = 0
        while page := await self._where(
            audience, f"{' AND '.join(conditions)} ORDER BY m.id LIMIT {PAGE}", last, *parameters
        ):
            yield page
            last = page[-1].id

    async def count(self, audience: Audience) -> int:
        rows = await self._db.all(f"SELECT COUNT(*) FROM messages m WHERE {heard(audience, 'm')}")
        return int(rows[0][0])

    async def conversations(self, audience: Audience, limit: int) -> list[ConversationSummary]:
        rows = await self._db.all(
            f"""SELECT m.chat_id, m.thread, COUNT(*), MIN(m.time), MAX(m.time) FROM messages m
                WHERE {heard(audience, "m")} GROUP BY m.chat_id, m.thread ORDER BY MAX(m.time) DESC LIMIT ?""",
            limit,
        )
        return [
            ConversationSummary(chat, thread, count, moment(first), moment(last))
            for chat, thread, count, first, last in rows
        ]

    async def unknown(self, messages: Sequence[NewMessage]) -> list[NewMessage]:
        """Those that are neither stored nor forgotten, each once, in their order."""
        ids: set[tuple[int, str]] = set()
        alike: dict[tuple[int, int, float], list[tuple[str, str | None]]] = defaultdict(list)
        for chat, outside_id, speaker, time, text in await self._traces(messages) if messages else ():
            ids.add((chat, outside_id))
            alike[chat, speaker, time].append((_numbering(outside_id), text))
        fresh = []
        for message in messages:
            twins = alike.get((message.chat.id, message.speaker.id, message.time.timestamp()), ())
            numbering = _numbering(message.outside_id)
            if (message.chat.id, message.outside_id) not in ids and not any(
                other != numbering and text in (None, message.text) for other, text in twins
            ):
                ids.add((message.chat.id, message.outside_id))
                fresh.append(message)
        return fresh

    async def holders(
        self, messages: Sequence[NewMessage]
    ) -> dict[tuple[int, str], tuple[int | None, datetime | None, str | None]]:
        """By chat and id, the speaker, time and text of those that may have their ids. A tombstone has no text."""
        found = {}
        for start in range(0, len(messages), PAGE):
            for chat, outside_id, speaker, time, text in await self._traces(messages[start : start + PAGE]):
                found[chat, outside_id] = speaker, None if time is None else moment(time), text
        return found

    async def _traces(self, batch: Sequence[NewMessage]) -> list[Row]:
        """Stored messages and tombstones that share an id with one of the batch, or its speaker and time."""
        queries = [
            f"""SELECT t.chat_id, t.outside_id, t.speaker_id, t.time, {text}
                FROM batch b CROSS JOIN {table} t WHERE t.chat_id = b.chat_id AND {alike}"""
            for table, text in (("messages", "t.text"), ("tombstones", "NULL"))
            for alike in ("t.outside_id = b.outside_id", "t.time = b.time AND t.speaker_id + 0 = b.speaker_id")
        ]
        return await self._db.all(
            f"""WITH batch (chat_id, outside_id, speaker_id, time) AS (VALUES {",".join(["(?,?,?,?)"] * len(batch))})
                {" UNION ALL ".join(queries)}""",
            *(value for m in batch for value in (m.chat.id, m.outside_id, m.speaker.id, m.time.timestamp())),
        )

    async def traces_of(
        self, platform: str, channel: str | None, outside_id: str | None, speaker: int | None, time: datetime | None
    ) -> list[tuple[int, str, bool]]:
        """The chat and id of the message that a forward names, and whether it was forgotten.

        A platform names it by its id and its channel or thread, or else by its speaker and time.
        """
        parameters: tuple[object, ...]
        if channel and outside_id:
            chats = await self._db.all("SELECT id FROM chats WHERE platform = ? AND outside_id = ?", platform, channel)
            among = numbers(chat for (chat,) in chats) if chats else "SELECT id FROM chats WHERE platform = ?"
            condition = f"chat_id IN ({among}) AND outside_id = ?"
            parameters = (outside_id,) if chats else (platform, outside_id)
        elif speaker and time:
            chats = []
            condition = (
                "chat_id IN (SELECT chat_id FROM members WHERE person_id = ?) AND time = ? AND speaker_id + 0 = ?"
            )
            parameters = speaker, time.timestamp(), speaker
        else:
            return []
        found = [
            (chat, its_id, table == "tombstones")
            for table in ("messages", "tombstones")
            for chat, its_id in await self._db.all(
                f"SELECT chat_id, outside_id FROM {table} WHERE {condition}", *parameters
            )
        ]
        return found or [(chat, outside_id or "", False) for (chat,) in chats]

    async def insert(self, messages: Sequence[NewMessage], now: datetime) -> list[Message]:
        """They must be `unknown`, as found in the same transaction."""
        if not messages:
            return []
        values = [
            value
            for m in messages
            for value in (
                *(m.chat.id, m.speaker.id, m.time.timestamp(), m.outside_id, m.thread, m.reply_to),
                *(m.kind, int(m.to_kith), m.link, m.text, max(now, m.time).timestamp()),
            )
        ]
        rows = await self._db.all(
            f"""INSERT INTO messages
                    (chat_id, speaker_id, time, outside_id, thread, reply_to, kind, to_kith, link, text, learned_at)
                VALUES {",".join(["(?,?,?,?,?,?,?,?,?,?,?)"] * len(messages))} RETURNING chat_id, outside_id, id""",
            *values,
        )
        ids = {(chat, outside_id): message_id for chat, outside_id, message_id in rows}
        return [message.stored_as(ids[message.chat.id, message.outside_id]) for message in messages]

    async def set_text(self, message: Message, text: str) -> bool:
        return bool(await self._db.run("UPDATE messages SET text = ? WHERE id = ?", text, message.id))

    async def delete(self, ids: Iterable[int]) -> int:
        return await self._db.run(f"DELETE FROM messages WHERE id IN ({numbers(ids)})")

    async def add_tombstones(self, graves: Iterable[tuple[int, str, int | None, datetime | None]]) -> None:
        """Leaves a tombstone for each chat, outside id, speaker and time. The last two may be unknown."""
        await self._db.many(
            "INSERT INTO tombstones VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
            [(chat, outside_id, speaker, time and time.timestamp()) for chat, outside_id, speaker, time in graves],
        )
