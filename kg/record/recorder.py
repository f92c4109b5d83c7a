"""Keeping the record: a round of calls that write, then a round that link. Each call's result commits by itself."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Sequence
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from itertools import groupby, islice
from typing import Any

from kg.memory.memory import Memory
from kg.model import LanguageModel
from kg.record import linking, writing
from kg.record.batches import BATCH_SIZES, Batch, batches_of
from kg.record.grounding import Grounding
from kg.record.linking import LINK_BATCH_SIZES, Lineup, Pairs, candidates
from kg.record.replies import parsed
from kg.record.terms import index_terms
from kg.record.writing import Drafts, Transcript
from kg.tokens import count_tokens
from kg.types.audience import OPERATOR, Audience
from kg.types.messages import Chat, Message
from kg.types.record import Entry, EntryKind, NewEntry

EVER = datetime.fromtimestamp(0, UTC)
PAGE = 1_000
LINK_PAGE = 10 * LINK_BATCH_SIZES[0]
MOST_ENTRIES_A_MESSAGE = 10
# What the rest of the work comes to, for each token of the transcripts. docs/record.md has the measurement.
WRITTEN, SHOWN_FOR_LINKS, LINKED = 1.0, 1.2, 0.1


@dataclass(frozen=True, slots=True)
class RecordProgress:
    """What some calls have done."""

    messages: int = 0
    entries: int = 0
    linked: int = 0
    """Entries that have been through the second step."""
    links: int = 0
    given_up: int = 0
    """Messages for which the model gave no usable answer."""

    def __add__(self, other: "RecordProgress") -> "RecordProgress":
        return RecordProgress(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True, slots=True)
class RecordEstimate:
    """What reading the unread messages would take."""

    messages: int
    calls: int
    input_tokens: int
    output_tokens: int


@dataclass(frozen=True)
class Recorder:
    """Has a model write and link entries. Whatever stops it, the next run goes on from there."""

    memory: Memory
    model_for: Callable[[Chat], LanguageModel]
    audience_of: Callable[[Chat], Awaitable[Audience]]
    at_once: int = 1
    """Calls under way at a time."""

    async def unread(self, chats: Sequence[Chat], since: datetime = EVER) -> int:
        await self.memory.store.unread.catch_up()
        return await self.memory.store.unread.count((chat.id for chat in chats), since)

    async def unlinked(self, chats: Sequence[Chat]) -> int:
        waiting = await self.memory.store.entry_links.waiting()
        return sum(waiting.get(chat.id, 0) for chat in chats)

    async def run(self, chats: Sequence[Chat], since: datetime = EVER) -> AsyncIterator[RecordProgress]:
        """Yields after each call."""
        async for step in self.write(chats, since):
            yield step
        async for step in self.link(chats):
            yield step

    async def write(self, chats: Sequence[Chat], since: datetime = EVER) -> AsyncIterator[RecordProgress]:
        await self.memory.store.unread.catch_up()
        waiting = await self.memory.store.unread.chats(since)
        for chat in (chat for chat in chats if chat.id in waiting):
            while batches := await self._batches(chat, since):
                async for step in self._side_by_side(self._write(chat, batch) for batch in batches):
                    yield step

    async def link(self, chats: Sequence[Chat]) -> AsyncIterator[RecordProgress]:
        store = self.memory.store
        waiting = await store.entry_links.waiting()
        for chat in (chat for chat in chats if chat.id in waiting):
            while entries := await store.entries.unlinked(OPERATOR, chat.id, LINK_PAGE):
                batches = _link_batches(entries, await store.entry_links.failures(entry.id for entry in entries))
                async for step in self._side_by_side(self._link(chat, batch) for batch in batches):
                    yield step

    async def estimate(self, chats: Sequence[Chat], since: datetime = EVER) -> RecordEstimate:
        """Sends nothing."""
        await self.memory.store.unread.catch_up()
        messages = calls = fixed = transcripts = 0
        for chat in chats:
            kinds, skip = self._kinds(chat), 0
            each = count_tokens(writing.instructions(kinds) + json.dumps(writing.schema(kinds), separators=(",", ":")))
            while batches := await self._batches(chat, since, skip):
                skip += sum(map(len, batches))
                for batch in batches:
                    if transcript := await self._transcript(chat, batch):
                        calls, fixed, transcripts = calls + 1, fixed + each, transcripts + count_tokens(transcript.text)
            messages += skip
        shown, written = fixed + transcripts * (1 + SHOWN_FOR_LINKS), transcripts * (WRITTEN + LINKED)
        return RecordEstimate(messages, calls, round(shown), round(written))

    async def discard(self, chats: Sequence[Chat], since: datetime = EVER) -> None:
        """Takes out what the model wrote, so that it is written afresh. What people entered and amended stays."""
        for chat in chats:
            while await self.memory.store.readings.discard(chat.id, since, PAGE // 10):
                pass

    async def _side_by_side(
        self, calls: Iterable[Coroutine[Any, Any, RecordProgress]]
    ) -> AsyncIterator[RecordProgress]:
        """No call runs on while the caller has a result in hand, so it can stop there and lose nothing it paid for."""
        remaining = iter(calls)
        while group := list(islice(remaining, self.at_once)):
            results = await asyncio.gather(*group, return_exceptions=True)
            for result in sorted(results, key=lambda result: isinstance(result, BaseException)):
                if isinstance(result, BaseException):
                    raise result
                yield result

    def _kinds(self, chat: Chat) -> list[EntryKind]:
        return [kind for kind in writing.KINDS if kind != "personal" or self.memory.policy_of(chat).personal_facts]

    async def _batches(self, chat: Chat, since: datetime, skip: int = 0) -> list[Batch]:
        failures = await self.memory.store.unread.oldest(chat.id, since, PAGE, skip)
        messages = await self.memory.store.messages.by_id(OPERATOR, failures)
        batches = batches_of(messages.values(), failures, self.memory.policy_of(chat).zone, self.memory.clock())
        # The end of a full page may be the middle of an episode.
        return (batches[:-1] or batches) if len(failures) == PAGE else batches

    async def _transcript(self, chat: Chat, batch: Batch) -> Transcript | None:
        """None if there is nothing worth a call. It is read only now, so that nothing forgotten meanwhile is sent."""
        store = self.memory.store
        ids = {message.id for message in batch} - await store.readings.covered(message.id for message in batch)
        messages = list((await store.messages.by_id(OPERATOR, ids)).values())
        parents = {parent for message in messages for parent in (message.reply_to, message.thread) if parent}
        context = [m for m in await store.messages.find(OPERATOR, chat.id, sorted(parents)) if m.id not in ids]
        people = await store.people.by_id({message.speaker_id for message in (*messages, *context)})

        def readable(found: Sequence[Message]) -> list[Message]:
            spoken = (m for m in found if m.kind in ("said", "note") and not people[m.speaker_id].opted_out)
            return [message for message in spoken if writing.own_words(message)]

        if not (messages := readable(messages)):
            return None
        marks = await store.marks.on(_only(chat), ids)
        transcript = Transcript(messages, readable(context), marks, self.memory.policy_of(chat).zone)
        return None if await asyncio.to_thread(transcript.is_small_talk, self.memory.languages) else transcript

    async def _write(self, chat: Chat, batch: Batch) -> RecordProgress:
        store, ids = self.memory.store, {message.id for message in batch}
        if (transcript := await self._transcript(chat, batch)) is None:
            await store.unread.take(ids)
            return RecordProgress(messages=len(ids))
        if (entries := await self._entries(chat, transcript)) is None:
            return RecordProgress(given_up=await store.unread.fail(ids, len(BATCH_SIZES)))
        indexed = [(entry, index_terms(entry)) for entry in entries]
        async with store.transaction():
            # A message may have changed or gone while the model read, or another process may have done the work.
            now = await store.messages.by_id(OPERATOR, (message.id for message in transcript.lines))
            unchanged = all(m.id in now and now[m.id].text == m.text for m in transcript.lines)
            if not unchanged or await store.unread.among(ids) != ids:
                return RecordProgress()
            await store.unread.take(ids)
            await store.readings.add(transcript.messages, indexed, context=transcript.context)
        return RecordProgress(messages=len(ids), entries=len(entries))

    async def _entries(self, chat: Chat, transcript: Transcript) -> list[NewEntry] | None:
        """None if the reply is of no use: broken, refused, or with nothing in it that the episode supports."""
        kinds, model = self._kinds(chat), self.model_for(chat)
        drafts = parsed(
            Drafts, await model.generate(writing.instructions(kinds), transcript.text, writing.schema(kinds))
        )
        if drafts is None:
            return None
        members = await self.memory.store.members.of_chats([chat.id])
        names = {person: [name, handle or name] for _, person, name, handle in members}
        return await asyncio.to_thread(
            lambda: Grounding(transcript, names, self.memory.languages).entries(
                drafts.entries[: MOST_ENTRIES_A_MESSAGE * len(transcript.messages)], kinds
            )
        )

    async def _link(self, chat: Chat, batch: Sequence[Entry]) -> RecordProgress:
        store, ids, audience = self.memory.store, [entry.id for entry in batch], await self.audience_of(chat)
        through = await store.entry_links.newest_entry()
        new = sorted((await store.entries.by_id(audience, ids)).values(), key=lambda entry: entry.order)
        lineup = Lineup(new, await candidates(store, audience, new) if new else (), self.memory.policy_of(chat).zone)
        pairs: Pairs | None = Pairs()
        if len(lineup.entries) > 1:
            pairs = parsed(
                Pairs, await self.model_for(chat).generate(linking.INSTRUCTIONS, lineup.text, linking.SCHEMA)
            )
        if pairs is None or (links := lineup.links(pairs)) is None:
            return RecordProgress(linked=await store.entry_links.fail(ids, len(LINK_BATCH_SIZES), through))
        await store.entry_links.save(ids, links, through)
        return RecordProgress(linked=len(ids), links=len(links))


def _link_batches(entries: Sequence[Entry], failures: dict[int, int]) -> list[Sequence[Entry]]:
    batches: list[Sequence[Entry]] = []
    for failed, alike in groupby(entries, lambda entry: failures.get(entry.id, 0)):
        run, size = list(alike), LINK_BATCH_SIZES[failed]
        batches += [run[start : start + size] for start in range(0, len(run), size)]
    return batches


def _only(chat: Chat) -> Audience:
    return Audience(chat.id, whole=frozenset({chat.id}))
