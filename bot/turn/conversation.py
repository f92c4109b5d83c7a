"""The last messages of a conversation, with Kith's own replies among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Chat, Message, Source, Writing

WINDOW = 20

Line = Message | Writing


@dataclass(frozen=True, slots=True)
class Conversation:
    """The end of a chat or thread, oldest line first."""

    lines: Sequence[Line]
    summary: Writing | None = None
    """Of what came before."""

    @property
    def messages(self) -> list[Message]:
        return [line for line in self.lines if isinstance(line, Message)]


def source_of(line: Line) -> Source:
    return Source("message" if isinstance(line, Message) else "writing", line.id)


async def start_afresh(store: Store, chat: Chat, thread: str | None) -> None:
    """What was said stays in memory, but is no longer the conversation so far."""
    last = await store.messages.latest(Audience(whole=frozenset({chat.id})), chat.id, thread, 1)
    if last:
        await store.meta.set(_start_key(chat, thread), f"{last[-1].time.timestamp()} {last[-1].id}")


async def read_conversation(
    store: Store,
    audience: Audience,
    chat: Chat,
    thread: str | None,
    *,
    length: int = WINDOW,
    asked: Sequence[Message] = (),
) -> Conversation:
    """Without the messages that are being answered, or later ones to Kith, which get their own turn."""
    start = await _start(store, chat, thread)
    now_asked = {message.id for message in asked}
    messages = [
        message
        for message in await store.messages.latest(audience, chat.id, thread, length + len(asked))
        if message.id not in now_asked and (message.time, message.id) > start
        if not (asked and message.to_kith and message.id > asked[-1].id)
    ]
    # A platform's clock and Kith's differ, so a reply is placed by its question, not by its time.
    places = {message.id: (message.time, message.id) for message in messages}
    placed: list[tuple[tuple[datetime, int], int, Line]] = [(places[m.id], 0, m) for m in messages]
    for writing in await store.writings.latest(audience, chat.id, thread, length, ("reply", "digest", "help")):
        if writing.question_id in places:
            placed.append((places[writing.question_id], writing.id, writing))
        elif writing.question_id is None and writing.time > start[0]:
            placed.append(((writing.time, 0), writing.id, writing))
    summaries = await store.writings.latest(audience, chat.id, thread, 1, ("summary",))
    return Conversation(
        [line for *_, line in sorted(placed, key=lambda entry: entry[:2])][-length:],
        next((summary for summary in summaries if (summary.time, summary.question_id or 0) > start), None),
    )


async def _start(store: Store, chat: Chat, thread: str | None) -> tuple[datetime, int]:
    if mark := await store.meta.get(_start_key(chat, thread)):
        time, message = mark.split()
        return datetime.fromtimestamp(float(time), UTC), int(message)
    return datetime.min.replace(tzinfo=UTC), 0


def _start_key(chat: Chat, thread: str | None) -> str:
    return f"conversation start {chat.id} {thread or ''}"
