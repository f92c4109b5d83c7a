"""Takes what the readers yield into memory, a short batch at a time.

Memory skips what it already has before any costly work, so resuming an import is the same as running it again.
"""

import asyncio
from binascii import crc_hqx
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from unicodedata import normalize

from kg.errors import InputError
from kg.exports.destination import Destination
from kg.exports.formats import Export
from kg.exports.own import OwnTraffic
from kg.exports.records import ChatFound, ExportedMessage, ExportItem, ImportOptions, SkippedMessage, SkippedPart
from kg.memory.analysis import Analyst
from kg.memory.masking import mask_secrets
from kg.memory.memory import Memory
from kg.memory.stored_text import stored_text
from kg.types.identity import TRANSCRIPT, Account, Place
from kg.types.messages import Chat, Message, MessageKind, NewMessage, Person

BATCH_MESSAGES = 6_000
BATCH_CHARACTERS = 2_000_000
# A batch is stored in this many transactions, for each of which a running bot has to wait.
PARTS = 12
# Fewer messages are analysed before another process would have started.
WORTH_A_PROCESS = 5_000
WIDEST_ZONE, ZONE_STEP = timedelta(hours=14), timedelta(minutes=15)


@dataclass(slots=True)
class ChatCount:
    """What an import did in one chat."""

    id: str
    name: str
    imported: int = 0
    skipped: int = 0


@dataclass(slots=True)
class Counts:
    """What an import did."""

    imported: int = 0
    skipped: int = 0
    """Already stored, forgotten, or by someone who opted out."""
    ignored: int = 0
    renumbered: int = 0
    bad: int = 0
    unmatched: int = 0
    """Left out because their name was given to nobody."""
    chats: list[ChatCount] = field(default_factory=list)
    passed_over: list[SkippedPart] = field(default_factory=list)


class Importer:
    """Stores exports and counts what it did.

    `on_bad` hears of each bad message or file, once all before it is stored. It raises to end the import there.
    """

    def __init__(
        self,
        memory: Memory,
        own: OwnTraffic,
        options: ImportOptions,
        on_bad: Callable[[InputError], None],
        destination: Destination | None = None,
    ) -> None:
        self.counts = Counts()
        self.names_unmet = list(options.chats)
        self._store = memory.store
        self._memory = memory
        self._own = own
        self._options = options
        self._on_bad = on_bad
        self._destination = destination
        self._chats: dict[Place, Chat] = {}
        self._people: dict[Account, Person] = {}
        self._by_chat: dict[int, ChatCount] = {}
        self._new_ids: dict[tuple[int, str | None], str] = {}
        self._analyst: Analyst | None = None

    def close(self) -> None:
        if self._analyst:
            self._analyst.close()

    async def take(self, export: Export | SkippedPart) -> None:
        if isinstance(export, SkippedPart):
            self.counts.passed_over.append(export)
            return
        self._new_ids.clear()
        async with aclosing(_batches(export.read(self._options))) as batches:
            async for batch in batches:
                wanted = [said for entry in batch if (said := self._wanted(entry))]
                messages = [await self._message(said, export) for said in wanted]
                await self._add(messages, any(said.may_clash for said in wanted))
                if isinstance(batch[-1], InputError):
                    self._on_bad(batch[-1])

    def _wanted(self, entry: ExportItem) -> ExportedMessage | None:
        """The message as it is to be stored. Anything else is counted."""
        if isinstance(entry, ExportedMessage) and not self._own.includes(entry):
            said = self._destination.move(entry) if self._destination else entry
            self.counts.unmatched += said is None
            # A name may have been given to Kith's own account.
            if said is None or said is entry or not self._own.includes(said):
                return said
        self._note(entry)
        return None

    def _note(self, entry: ExportItem) -> None:
        match entry:
            case ExportedMessage() | SkippedMessage():
                self.counts.ignored += 1
            case ChatFound():
                self.names_unmet = [name for name in self.names_unmet if name != entry.name]
            case SkippedPart():
                self.counts.passed_over.append(entry)
            case InputError():
                self.counts.bad += 1

    async def _message(self, said: ExportedMessage, export: Export) -> NewMessage:
        if (chat := self._chats.get(said.place)) is None:
            chat = self._chats[said.place] = await self._chat(said.place, export)
        if (speaker := self._people.get(said.sender)) is None:
            speaker = self._people[said.sender] = await self._person(said.sender)
        by_bot = said.sender.is_bot or speaker.account.is_bot
        kind: MessageKind = "bot" if by_bot else "forward" if said.forwarded_from else "said"
        return NewMessage(
            chat=chat,
            speaker=speaker,
            outside_id=said.id,
            time=said.time,
            text=stored_text(said.text, said.files, said.forwarded_from),
            thread=said.thread,
            reply_to=said.reply_to,
            link=said.link,
            kind=kind,
        )

    async def _person(self, account: Account) -> Person:
        if account.platform == TRANSCRIPT:
            for spelling in _spellings(account.id):
                if person := await self._store.people.find(TRANSCRIPT, spelling):
                    return person
            account = replace(account, id=normalize("NFC", account.id), name=normalize("NFC", account.name))
        return await self._store.people.ensure(account, rename=False)

    async def _chat(self, place: Place, export: Export) -> Chat:
        if place.platform == TRANSCRIPT:
            known = [name for name in _spellings(place.id) if await self._store.chats.find(TRANSCRIPT, name)]
            name = known[0] if known else normalize("NFC", place.id)
            place = replace(place, id=name, name=normalize("NFC", place.name))
        chat = await self._store.chats.ensure(place, rename=False)
        if chat.place.direct != place.direct:
            stored = "a direct chat" if chat.place.direct else "a group"
            raise InputError(f"{export.name}: {chat.name!r} is already stored as {stored}; give this one another name")
        if chat.id not in self._by_chat:
            self._by_chat[chat.id] = ChatCount(chat.address, chat.name)
            self.counts.chats.append(self._by_chat[chat.id])
        return chat

    async def _add(self, messages: list[NewMessage], may_clash: bool) -> None:
        if not messages:
            return
        renumbered: set[tuple[int, str]] = set()
        if may_clash:
            messages, renumbered = await self._without_clashes(messages)
        stored = await self._store_in_parts(messages)
        for message in messages:
            self._by_chat[message.chat.id].skipped += 1
        for added in stored:
            self._by_chat[added.chat_id].skipped -= 1
            self._by_chat[added.chat_id].imported += 1
            self.counts.renumbered += (added.chat_id, added.outside_id) in renumbered
        self.counts.imported += len(stored)
        self.counts.skipped += len(messages) - len(stored)

    async def _store_in_parts(self, messages: Sequence[NewMessage]) -> list[Message]:
        size = -(-len(messages) // PARTS)
        parts = [messages[at : at + size] for at in range(0, len(messages), size)]
        if self._analyst is None and self.counts.imported + len(messages) >= WORTH_A_PROCESS:
            self._analyst = Analyst()
        if self._analyst:
            return await self._memory.add_many(parts, self._analyst)
        return [message for part in parts for message in await self._memory.add(part)]

    async def _without_clashes(self, messages: Sequence[NewMessage]) -> tuple[list[NewMessage], set[tuple[int, str]]]:
        """A platform never gives two messages one id, but transcripts often count from 1 in each file."""
        holders = {key: _Holder(*held) for key, held in (await self._store.messages.holders(messages)).items()}
        settled, renumbered = [], set()
        for message in messages:
            chat, id = key = message.chat.id, message.outside_id
            this = _Holder(message.speaker.id, message.time, message.text)
            if holders.setdefault(key, this).is_same(message):
                self._new_ids.pop(key, None)
            else:
                id = self._new_ids[key] = _new_id(message)
                renumbered.add((chat, id))
            if self._new_ids:
                reply_to = self._new_ids.get((chat, message.reply_to), message.reply_to)
                message = replace(message, outside_id=id, reply_to=reply_to)
            settled.append(message)
        return settled, renumbered


@dataclass(frozen=True, slots=True)
class _Holder:
    """The message that has an id. Of a forgotten one the text is gone, and speaker and time may be unknown."""

    speaker: int | None
    time: datetime | None
    text: str | None

    def is_same(self, other: NewMessage) -> bool:
        """A file that is read again in another time zone still holds the same messages."""
        if self.time is None:
            return True
        shift = abs(self.time - other.time)
        same_time = shift <= WIDEST_ZONE and not shift % ZONE_STEP
        if self.text is None:
            # What was forgotten must not come back under a new spelling of its speaker, or with day and month swapped.
            swapped = (self.time.month, self.time.day) == (other.time.day, other.time.month)
            return same_time or (swapped and self.speaker == other.speaker.id and self.time.time() == other.time.time())
        same_text = self.text == other.text or mask_secrets(self.text) == mask_secrets(other.text)
        return self.speaker == other.speaker.id and same_time and same_text


def _spellings(name: str) -> list[str]:
    """An accent may be a character of its own. The spelling as given comes first, for a store that holds both."""
    return list(dict.fromkeys((name, normalize("NFC", name), normalize("NFD", name))))


def _new_id(message: NewMessage) -> str:
    """The same in every run, and with a prefix, so that sender and time still tell what is known or was forgotten.

    The checksum is too short to give a text away, as an id outlives forgetting.
    """
    checksum = crc_hqx(f"{message.speaker.account.id}\n{mask_secrets(message.text)}".encode(), 0)
    return f"{message.time:%Y%m%dT%H%M%S}-{checksum:04x}/{message.outside_id}"


async def _batches(entries: Iterator[ExportItem]) -> AsyncGenerator[list[ExportItem], None]:
    """Reads the next batch in a thread while the caller stores the last."""
    loop = asyncio.get_running_loop()
    reading = loop.run_in_executor(None, _next_batch, entries)
    try:
        while batch := await asyncio.shield(reading):
            reading = loop.run_in_executor(None, _next_batch, entries)
            yield batch
    finally:
        # The thread cannot be stopped, and the files must not be closed under it.
        await asyncio.wait([reading])


def _next_batch(entries: Iterator[ExportItem]) -> list[ExportItem]:
    """An error ends its batch."""
    batch: list[ExportItem] = []
    characters = 0
    try:
        for entry in entries:
            batch.append(entry)
            characters += len(entry.text) if isinstance(entry, ExportedMessage) else 0
            if isinstance(entry, InputError) or len(batch) >= BATCH_MESSAGES or characters >= BATCH_CHARACTERS:
                break
    except InputError as error:
        batch.append(InputError(f"{error}; the rest of the file cannot be read"))
    return batch
