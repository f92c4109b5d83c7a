"""Forgetting: at once from every result and prompt, and soon after from every byte of the database."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from dataclasses import astuple, dataclass
from datetime import datetime

from kg.clock import Clock
from kg.memory.recall import Recall
from kg.memory.supersession import superseded_by
from kg.store.documents.documents import EVERYTHING
from kg.store.messages.copies import author_key, document_key, files_key, post_key
from kg.store.record.entries import EntryFilter
from kg.store.store import Store
from kg.types.audience import OPERATOR, Audience
from kg.types.files import MessageFile
from kg.types.messages import Chat, Claim, Message

SCRUB_OWED = "scrub owed"
# Keeps each transaction short enough for a running bot not to notice.
BATCH = 500
QUOTED_LINE = re.compile(r"\n?^>.*", re.MULTILINE)

Edit = Callable[[Chat, str, str], Awaitable[object]]
"""Gives the message of that chat and id a new text."""


@dataclass(frozen=True, slots=True)
class Forgotten:
    """How much of each kind went."""

    messages: int = 0
    statements: int = 0
    writings: int = 0
    documents: int = 0
    schedules: int = 0

    def __add__(self, other: "Forgotten") -> "Forgotten":
        return Forgotten(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True, slots=True)
class ForgetSelection:
    """What has been picked out to be forgotten."""

    messages: Sequence[Message] = ()
    writings: Sequence[int] = ()
    documents: Sequence[int] = ()
    schedules: Sequence[int] = ()

    def __bool__(self) -> bool:
        return bool(self.messages or self.writings or self.documents or self.schedules)


class Forgetting:
    """Takes things out of memory, with all that was made from them."""

    def __init__(self, store: Store, recall: Recall, clock: Clock, edit: Edit) -> None:
        self._store = store
        self._recall = recall
        self._clock = clock
        self._edit = edit

    async def messages(self, ids: Iterable[int], *, tombstones: bool = True) -> Forgotten:
        """Takes the messages, all that was derived from them, and all that Kith wrote from them."""
        ids, total = sorted(set(ids)), Forgotten()
        # For all of them at once, since each batch would otherwise go through all the rivals of its statements again.
        closed = await self._keep_closed(await self._claims_of(ids)) if len(ids) > BATCH else set()
        for start in range(0, len(ids), BATCH):
            async with self._store.transaction():
                found = await self._store.messages.by_id(OPERATOR, ids[start : start + BATCH])
                total += await self._erase(list(found.values()), tombstones, closed)
        return total

    async def retracted(self, ids: Iterable[int]) -> Forgotten:
        """As if those messages had never been written: what they replaced holds again."""
        async with self._store.transaction():
            found = await self._store.messages.by_id(OPERATOR, ids)
            return await self._erase(list(found.values()), True, {c.id for c in await self._claims_of(list(found))})

    async def deleted(self, chat: Chat, outside_ids: Sequence[str], thread: str | None = None) -> Forgotten:
        """What the platform says is gone, whether people's messages or Kith's own."""
        async with self._store.transaction():
            found = await self._store.messages.find(OPERATOR, chat.id, outside_ids)
            total = await self.messages(message.id for message in found)
            # A deletion can overtake its message, which a backfill may be about to store.
            await self._store.messages.add_tombstones((chat.id, outside_id, None, None) for outside_id in outside_ids)
            total += await self.copies_of(key(chat.id, one) for one in outside_ids for key in (post_key, files_key))
            shown = [await self._store.writings.shown_as(OPERATOR, chat.id, outside_id) for outside_id in outside_ids]
            total += await self.writings([writing.id for writing in shown if writing])
        if thread is not None:
            total += await self._all(self._store.messages.pages(_only(chat), thread=thread))
        return total

    async def made_from(self, messages: Sequence[Message]) -> Forgotten:
        """Everything that was made from those messages' words, directly or in steps. They themselves stay."""
        async with self._store.transaction():
            await self.owe_scrub()
            writings = await self._store.writings.delete_made_from("message", [message.id for message in messages])
            return Forgotten(writings=writings) + await self.copies_of(
                post_key(m.chat_id, m.outside_id) for m in messages
            )

    async def files(self, message: Message, files: Sequence[MessageFile]) -> Forgotten:
        """Files that were taken out of a message which stays. What was learned from it on request goes too."""
        if not files:
            return Forgotten()
        async with self._store.transaction():
            staying = {file.document_id for file in await self._store.files.of(OPERATOR, [message.id])}
            staying -= {file.document_id for file in files}
            await self._store.files.delete(files)
            key = files_key(message.chat_id, message.outside_id)
            copies = await self._store.copies.take([key])
            for document in copies.document & staying:
                await self._store.copies.add("document", document, [key])
            await self._store.documents.requests.delete_of(ids=copies.request)
            return await self.made_from([message]) + await self.documents(copies.document - staying)

    async def copies_of(self, originals: Iterable[str]) -> Forgotten:
        """Takes the forwards, notes, reminders and documents that were made from those originals."""
        async with self._store.transaction():
            copies = await self._store.copies.take(originals)
            if copies.request and await self._store.documents.requests.delete_of(ids=copies.request):
                await self.owe_scrub()
            total = await self.schedules(sorted(copies.schedule)) + await self.documents(copies.document)
            return total + await self.copied_words(copies.message) if copies.message else total

    async def copied_words(self, ids: Iterable[int]) -> Forgotten:
        """Where someone quoted the original beside words of their own, only the quotation goes."""
        copies = (await self._store.messages.by_id(OPERATOR, ids)).values()
        own = {m: words for m in copies if m.kind == "said" and (words := QUOTED_LINE.sub("", m.text).strip())}
        chats = await self._store.chats.by_id(message.chat_id for message in own)
        for message, words in own.items():
            await self._edit(chats[message.chat_id], message.outside_id, words)
        return await self.messages(message.id for message in copies if message not in own)

    async def writings(self, ids: Sequence[int]) -> Forgotten:
        if not ids:
            return Forgotten()
        async with self._store.transaction():
            await self.owe_scrub()
            return Forgotten(writings=await self._store.writings.delete(ids))

    async def documents(self, ids: Iterable[int]) -> Forgotten:
        ids, total = list(ids), Forgotten()
        for start in range(0, len(ids), BATCH):
            async with self._store.transaction():
                writings = await self._store.writings.delete_made_from("document", ids[start : start + BATCH])
                total += await self.copies_of(map(document_key, ids[start : start + BATCH]))
                total += Forgotten(
                    writings=writings, documents=await self._store.documents.delete(ids[start : start + BATCH])
                )
                await self.owe_scrub()
        return total

    async def holding(self, audience: Audience, text: str) -> ForgetSelection:
        """The messages, Kith's writings and the schedules in which that text occurs, in any case."""
        wanted = text.casefold()
        pages = self._store.messages.pages(audience)
        messages = [message async for page in pages for message in page if wanted in message.text.casefold()]
        writings, schedules = self._store.writings, self._store.schedules
        return ForgetSelection(
            messages, await writings.holding(audience, text), (), await schedules.holding(audience, text)
        )

    async def all_of(self, found: ForgetSelection) -> Forgotten:
        went = await self.messages(message.id for message in found.messages)
        went += await self.writings(found.writings) + await self.documents(found.documents)
        return went + await self.schedules(found.schedules)

    async def schedules(self, ids: Sequence[int]) -> Forgotten:
        if not ids:
            return Forgotten()
        async with self._store.transaction():
            await self.owe_scrub()
            return Forgotten(schedules=await self._store.schedules.forget(ids))

    async def people(self, ids: Sequence[int]) -> Forgotten:
        """All that they said, and the facts that others stated about them. No older message of theirs gets in again."""
        await self._store.people.set_forgotten_until(ids, self._clock())
        total = await self._all(self._store.messages.pages(OPERATOR, speakers=ids))
        total += await self.copies_of(author_key(p.address) for p in (await self._store.people.by_id(ids)).values())
        hearsay = await self._store.statements.about(OPERATOR, ids) + await self._store.statements.standing_for(ids)
        total += await self.messages(claim.message_id for claim in hearsay)
        total += await self._entries_about(ids)
        await self._store.people.forget_languages(ids)
        return total + await self._added(speakers=ids)

    async def said_since(self, people: Sequence[int], time: datetime) -> Forgotten:
        return await self._all(self._store.messages.pages(OPERATOR, speakers=people, after=time))

    async def older_than(self, chat: Chat, time: datetime) -> Forgotten:
        """Leaves no tombstones, since the same period would take those messages again."""
        total = await self._all(self._store.messages.pages(_only(chat), before=time), tombstones=False)
        async with self._store.transaction():
            if writings := await self._store.writings.delete_in_chat(chat.id, time):
                await self.owe_scrub()
        return total + Forgotten(writings=writings)

    async def chat(self, chat: Chat) -> Forgotten:
        """The chat itself goes, but for its tombstones, which must outlast it."""
        total = await self._all(self._store.messages.pages(_only(chat)), tombstones=False)
        total += await self._added(chats=[chat.id])
        async with self._store.transaction():
            total += Forgotten(writings=await self._store.writings.delete_in_chat(chat.id))
            await self._store.chats.empty(chat)
            await self.owe_scrub()
        return total

    async def owe_scrub(self) -> None:
        """Belongs in the transaction that deletes, so that the debt survives a crash."""
        await self._store.meta.set(SCRUB_OWED, secrets.token_hex(8))

    async def scrub(self) -> bool:
        """Clears the database's files, if anything was forgotten. False if a reader was in the way."""
        debt = await self._store.meta.get(SCRUB_OWED)
        if debt is None:
            return True
        if not await self._store.database.scrub():
            return False
        await self._store.meta.remove(SCRUB_OWED, debt)
        return True

    async def _added(self, chats: Sequence[int] = (), speakers: Sequence[int] = ()) -> Forgotten:
        """What was added in those chats or by those people, besides messages."""
        async with self._store.transaction():
            if await self._store.documents.requests.delete_of(chats=chats, speakers=speakers):
                await self.owe_scrub()
            if await self._store.schedules.delete_of(chats=chats, people=speakers):
                await self.owe_scrub()
        documents = await self._store.documents.all(EVERYTHING)
        return await self.documents(d.id for d in documents if d.chat_id in chats or d.speaker_id in speakers)

    async def _entries_about(self, people: Sequence[int]) -> Forgotten:
        """The messages behind the record's personal facts about them."""
        total, wanted = Forgotten(), EntryFilter(kinds=("personal",), people=people)
        while entries := await self._store.entries.latest(OPERATOR, wanted, BATCH):
            total += await self.messages(message.id for entry in entries for message in entry.sources)
        return total

    async def _all(self, pages: AsyncIterator[list[Message]], *, tombstones: bool = True) -> Forgotten:
        return await self.messages([message.id async for page in pages for message in page], tombstones=tombstones)

    async def _claims_of(self, ids: Sequence[int]) -> list[Claim]:
        batches = (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))
        return [claim for batch in batches for claim in await self._store.statements.of_messages(OPERATOR, batch)]

    async def _keep_closed(self, going: Sequence[Claim]) -> set[int]:
        """What those claims replaced stays replaced, even if only some of them get to go. Returns their ids."""
        if going:
            marks = await asyncio.to_thread(superseded_by, going, await self._store.statements.rivals(OPERATOR, going))
            for start in range(0, len(marks), BATCH):
                await self._store.marks.put(marks[start : start + BATCH])
        return {claim.id for claim in going}

    async def _erase(self, messages: Sequence[Message], tombstones: bool, closed: set[int]) -> Forgotten:
        if not messages:
            return Forgotten()
        ids = {message.id for message in messages}
        claims = await self._store.statements.of_messages(OPERATOR, ids)
        await self._keep_closed([claim for claim in claims if claim.id not in closed])
        if tombstones:
            await self._store.messages.add_tombstones((m.chat_id, m.outside_id, m.speaker_id, m.time) for m in messages)
        await self._store.readings.forget(ids, self._clock())
        await self._recall.remove(messages)
        await self._store.messages.delete(ids)
        await self._store.statements.release_slots()
        went = await self.made_from(messages) + await self.copies_of(
            files_key(m.chat_id, m.outside_id) for m in messages
        )
        return Forgotten(len(messages), len(claims)) + went


def _only(chat: Chat) -> Audience:
    return Audience(whole=frozenset({chat.id}))
