"""Taking messages in. They are the memory; facts, entities and the search index are derived from them."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import compress

from kg.clock import Clock
from kg.language import Languages
from kg.memory.analysis import Analyst, analyse
from kg.memory.catalogue import Catalogues
from kg.memory.derivation import IMPERSONAL_KINDS, attribute, is_correction, meet, permitted
from kg.memory.facts import Facts
from kg.memory.folding import FADE_AFTER
from kg.memory.forgetting import Forgetting
from kg.memory.masking import mask_secrets
from kg.memory.policy import Policy, PolicyOf
from kg.memory.recall import IndexEntry, Recall
from kg.memory.stored_text import file_line
from kg.memory.written_languages import WrittenLanguages
from kg.store.facts.statements import Origin
from kg.store.store import Store
from kg.text import storable
from kg.types.audience import OPERATOR
from kg.types.extraction import Extraction, Statement
from kg.types.identity import TRANSCRIPT, Account, Place
from kg.types.messages import Chat, Mark, Message, NewMessage, Person

# Ten parameters a message, and SQLite takes 32,766 in one statement.
BATCH = 2_000


@dataclass(frozen=True, slots=True)
class Prepared:
    """Messages with all the work done on them that needs no transaction."""

    messages: Sequence[NewMessage]
    extractions: Sequence[Extraction]
    entries: Sequence[IndexEntry]


class Memory:
    """Stores people's messages, and keeps all that is derived from them in step."""

    def __init__(
        self,
        store: Store,
        recall: Recall,
        languages: Languages,
        clock: Clock,
        policy_of: PolicyOf = lambda _: Policy(),
        fade_after: timedelta = FADE_AFTER,
    ) -> None:
        self.store = store
        self.recall = recall
        self.languages = languages
        self.clock = clock
        self.policy_of = policy_of
        self.fade_after = fade_after
        self.facts = Facts(store, clock, fade_after)
        self.catalogues = Catalogues(store, self.facts, clock, fade_after)
        self.written_languages = WrittenLanguages(store, languages)
        self.forgetting = Forgetting(store, recall, clock, self.edit)

    async def add(self, messages: Sequence[NewMessage]) -> list[Message]:
        """Returns what was stored: nothing that is known or was forgotten, and nothing of those who opted out."""
        stored = []
        for start in range(0, len(messages), BATCH):
            stored += await self.commit(await self.prepare(messages[start : start + BATCH]))
        return stored

    async def warm_up(self) -> None:
        """The first analysis in a process takes a hundred times as long as the next. This one stores nothing."""
        chat, speaker = Chat(0, Place(TRANSCRIPT, "")), Person(0, Account(TRANSCRIPT, "", ""))
        text = "We decided to meet on Friday."
        await self._analyse([NewMessage(chat=chat, speaker=speaker, outside_id="", time=self.clock(), text=text)])

    async def add_many(self, batches: Sequence[Sequence[NewMessage]], analyst: Analyst) -> list[Message]:
        """The same, with each batch stored in a transaction of its own while the analyst is at the next."""
        preparing = [asyncio.create_task(self.prepare(batch, analyst)) for batch in batches]
        try:
            return [message for task in preparing for message in await self.commit(await task)]
        finally:
            for task in preparing:
                task.cancel()
            await asyncio.gather(*preparing, return_exceptions=True)

    async def prepare(self, messages: Sequence[NewMessage], analyst: Analyst | None = None) -> Prepared:
        """The first half of `add`, for up to BATCH messages."""
        masked = await asyncio.to_thread(lambda: [_masked(message) for message in messages])
        return await self._analyse(await self._wanted(masked), analyst)

    async def commit(self, prepared: Prepared) -> list[Message]:
        """The second half of `add`. It joins the caller's transaction, if there is one."""
        if not prepared.messages:
            return []
        async with self.store.transaction():
            # Someone else may have stored or forgotten some of them since they were prepared.
            wanted = {id(message) for message in await self._wanted(prepared.messages)}
            keep = [id(message) in wanted for message in prepared.messages]
            stored = await self.store.messages.insert(list(compress(prepared.messages, keep)), self.clock())
            await meet(self.store, _first_sightings(stored))
            await self.store.members.set_nicknames(_nicknames(compress(prepared.messages, keep)))
            await self._store_derived(stored, list(compress(prepared.extractions, keep)))
            await self.recall.add(stored, list(compress(prepared.entries, keep)))
            await self.store.marks.put(
                Mark("pinned", m.id, m.chat_id, m.speaker_id, m.time)
                for m in stored
                if m.kind == "note" and not is_correction(m)
            )
        return stored

    async def edit(self, chat: Chat, outside_id: str, text: str) -> Message | None:
        """Replaces a message's text and its facts. Words that were taken back are forgotten."""
        text = mask_secrets(storable(text))
        old = next(iter(await self.store.messages.find(OPERATOR, chat.id, [outside_id])), None)
        if old is None or old.text == text:
            return old
        new = replace(old, text=text)
        prepared = await self._prepare_again(chat, [new])
        async with self.store.transaction():
            if not await self.store.messages.by_id(OPERATOR, [old.id]):
                return None
            await self.recall.remove([old])
            await self.store.readings.forget([old.id], self.clock())
            await self.store.messages.set_text(old, text)
            await self.store.statements.delete_derived([old.id])
            await self._store_derived([new], prepared.extractions)
            await self.recall.add([new], prepared.entries)
            if old.text not in text:
                stated = await self.store.statements.of_messages(OPERATOR, [old.id])
                await self.store.marks.drop_other_points(old.id, [claim.point for claim in stated])
                await self.store.statements.release_slots()
                await self.forgetting.made_from([old])
                files = await self.store.files.of(OPERATOR, [old.id])
                await self.forgetting.files(old, [f for f in files if file_line(f.attachment.name) not in text])
        return new

    async def rebuild(self, chat: Chat) -> int:
        """Derives a chat's facts, entities and search index afresh, under its present settings."""
        count = 0
        async for page in self.store.messages.pages(OPERATOR.within(frozenset({chat.id}))):
            prepared = await self._prepare_again(chat, page)
            async with self.store.transaction():
                now = await self.store.messages.by_id(OPERATOR, [message.id for message in page])
                keep = [message.id in now and now[message.id].text == message.text for message in page]
                unchanged = list(compress(page, keep))
                await self.recall.remove(unchanged)
                await self.store.statements.delete_derived([m.id for m in unchanged], keep_other_origins=True)
                await self._drop_forbidden(chat, unchanged)
                await self._store_derived(unchanged, list(compress(prepared.extractions, keep)))
                await self.recall.add(unchanged, list(compress(prepared.entries, keep)))
            count += len(unchanged)
        return count

    async def state(
        self, chat: Chat, found: Sequence[tuple[Message, Statement]], origin: Origin, proposal_id: int | None = None
    ) -> None:
        """Adds statements that no pattern found, unless their message has changed or gone since it was read."""
        async with self.store.transaction():
            now = await self.store.messages.by_id(OPERATOR, [message.id for message, _ in found])
            valid = [
                (message, statement)
                for message, statement in found
                if message.id in now and now[message.id].text == message.text
                if permitted([statement], self.policy_of(chat))
            ]
            await self.store.statements.insert(await attribute(self.store, valid), origin, proposal_id)

    async def _drop_forbidden(self, chat: Chat, messages: Sequence[Message]) -> None:
        """What the model found cannot be derived again, so a rebuild keeps it, unless the chat no longer allows it."""
        if not self.policy_of(chat).personal_facts:
            claims = await self.store.statements.of_messages(OPERATOR, [m.id for m in messages if m.kind != "note"])
            await self.store.statements.delete(claim.id for claim in claims if claim.kind not in IMPERSONAL_KINDS)
            await self.store.readings.drop_personal(message.id for message in messages)

    async def _wanted(self, messages: Sequence[NewMessage]) -> list[NewMessage]:
        withdrawn = await self.store.people.withdrawn({message.speaker.id for message in messages})
        allowed = [m for m in messages if m.speaker.id not in withdrawn or _may_keep(withdrawn[m.speaker.id], m.time)]
        return await self.store.messages.unknown(allowed)

    async def _prepare_again(self, chat: Chat, stored: Sequence[Message]) -> Prepared:
        people = await self.store.people.by_id({message.speaker_id for message in stored})
        return await self._analyse([_as_new(m, chat, people[m.speaker_id].called(m.speaker)) for m in stored])

    async def _analyse(self, messages: Sequence[NewMessage], analyst: Analyst | None = None) -> Prepared:
        policies = {chat.id: self.policy_of(chat) for chat in {m.chat.id: m.chat for m in messages}.values()}
        done = await analyst.analyse(messages, policies) if analyst and messages else None

        def the_rest() -> Prepared:
            extractions, entries = done or analyse(messages, policies, self.languages)
            return Prepared(messages, extractions, self.recall.embed(messages, entries))

        return await asyncio.to_thread(the_rest)

    async def _store_derived(self, messages: Sequence[Message], extractions: Sequence[Extraction]) -> None:
        found = list(zip(messages, extractions, strict=True))
        statements = [(m, statement) for m, items in found for statement in items.statements if not is_correction(m)]
        await self.store.statements.insert(await attribute(self.store, statements), "pattern")
        await self.store.statements.insert_entities(found)


def _masked(message: NewMessage) -> NewMessage:
    text = mask_secrets(storable(message.text))
    return message if text == message.text else replace(message, text=text)


def _may_keep(speaker: Person, time: datetime) -> bool:
    return not speaker.opted_out and (speaker.forgotten_until is None or time > speaker.forgotten_until)


def _nicknames(messages: Iterable[NewMessage]) -> dict[tuple[int, int], str]:
    accounts = {(m.chat.id, m.speaker.id): m.speaker.account for m in messages}
    return {who: storable(account.nickname) for who, account in accounts.items() if account.nickname is not None}


def _first_sightings(messages: Sequence[Message]) -> dict[tuple[int, int], datetime]:
    return {(m.chat_id, m.speaker_id): m.time for m in sorted(messages, key=lambda m: m.time, reverse=True)}


def _as_new(message: Message, chat: Chat, speaker: Person) -> NewMessage:
    return NewMessage(
        chat=chat,
        speaker=speaker,
        outside_id=message.outside_id,
        time=message.time,
        text=message.text,
        thread=message.thread,
        reply_to=message.reply_to,
        link=message.link,
        kind=message.kind,
        to_kith=message.to_kith,
    )
