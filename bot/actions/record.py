"""Reading the record, and changing it by hand. The rights to change it are checked here alone."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from bot.actions.actor import Actor, Actors, ForbiddenError
from bot.actions.directory import Directory
from bot.locales.notices import FALLBACK, Notices
from bot.record.document import as_markdown
from bot.record.lookup import Lookup
from kg.errors import InputError, NotFoundError
from kg.memory.masking import mask_secrets
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.record.record import Listed, entry_label
from kg.record.tasks import OpenTask, open_tasks
from kg.record.topics import Topic
from kg.store.record.entries import EntryFilter
from kg.text import one_line, storable
from kg.types.audience import Audience
from kg.types.messages import Chat, NewMessage, Person
from kg.types.record import Amendment, AmendmentAction, Entry, NewEntry, Party

LONGEST_ENTRY = 300
LONGEST_LIST_NAME = 60
MOST_ITEMS = 30
MOST_OPEN = 500
ALL = 1_000_000

Change = Literal["close", "reopen", "correct", "split", "merge", "accept"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Utterance:
    """The message that someone's words for the record become, so that they are forgotten like any other."""

    outside_id: str = field(default_factory=lambda: f"direct/{uuid.uuid4().hex}")
    thread: str | None = None
    text: str = ""
    """The whole command, if there was one."""
    originals: Sequence[str] | None = None
    """Where a model worded the change, what it drew on. The entry goes when one of those is forgotten."""


@dataclass(frozen=True, slots=True)
class RecordActions:
    """What can be done with topics, tasks and lists."""

    memory: Memory
    lookup: Lookup
    actors: Actors
    notices: Notices

    async def find(self, actor: Actor, number: int) -> Listed:
        if (listed := await self.lookup.record.get(actor.audience, number)) is None:
            raise NotFoundError(self._say(actor, "record_no_entry", entry=entry_label(number)))
        return listed

    async def topics(self, actor: Actor, query: str, limit: int) -> list[Topic]:
        """The latest, or with a query the best."""
        if not query.strip():
            return await self.lookup.record.latest_topics(actor.audience, EntryFilter(), limit)
        return [hit.topic for hit in await self.lookup.hits(actor.audience, Query(query, zone=actor.zone), limit)]

    async def entries(
        self, actor: Actor, query: str, wanted: EntryFilter, limit: int, *, history: bool = False
    ) -> list[Listed]:
        return await self.lookup.record.find(actor.audience, query, wanted, limit, current=not history)

    async def tasks(self, actor: Actor) -> list[OpenTask]:
        return await open_tasks(self.memory, self.lookup.record, actor.audience, actor.zone)

    async def document(self, actor: Actor) -> str:
        return as_markdown(await self.topics(actor, "", ALL), await Directory(self.memory).zones())

    async def add_task(
        self,
        actor: Actor,
        text: str,
        owner: Person | None = None,
        due: date | None = None,
        said: Utterance | None = None,
    ) -> Listed:
        """One for somebody else is only asked of them, until they `accept` it."""
        owner, text = owner or (await self.actors.writer(actor))[1], self._checked(actor, text)
        if owner.opted_out:
            raise InputError(self._say(actor, "record_opted_out"))
        task = NewEntry(kind="task", text=text, sources=(), people=(Party(owner.name, owner.id),), day=due)
        return (await self._enter(actor, said, text, [task]))[0]

    async def add_items(
        self, actor: Actor, list_name: str, items: Sequence[str], said: Utterance | None = None
    ) -> list[Listed]:
        name, texts = self._checked(actor, list_name, LONGEST_LIST_NAME), [self._checked(actor, i) for i in items]
        if not 0 < len(texts) <= MOST_ITEMS:
            raise InputError(self._say(actor, "record_too_many", limit=MOST_ITEMS))
        entries = [NewEntry(kind="item", text=text, sources=(), subject=name) for text in dict.fromkeys(texts)]
        return await self._enter(actor, said, f"{name}: {', '.join(texts)}", entries)

    async def correct(
        self, actor: Actor, number: int, text: str, due: date | None = None, said: Utterance | None = None
    ) -> Listed:
        """Puts the actor's words in an entry's place. No word of the old one is kept, so it can go without them."""
        old = await self._changeable(actor, number)
        if not old.standing.is_current or old.entry.kind == "item":
            raise InputError(self._say(actor, "record_not_correctable", entry=entry_label(number)))
        people = await self.memory.store.people.by_id(old.entry.person_ids)
        text, parties = self._checked(actor, text), tuple(Party(person.name, person.id) for person in people.values())
        day = (due or old.entry.day) if old.entry.kind == "task" else due
        new = NewEntry(kind=old.entry.kind, text=text, sources=(), people=parties, day=day)
        return (await self._enter(actor, said, text, [new], replacing=old.entry))[0]

    async def close(self, actor: Actor, number: int, how: Literal["done", "dropped"] | None = None) -> Listed:
        """By default a task or item is done, a question is answered, and anything else is dropped."""
        entry = (await self._changeable(actor, number)).entry
        usual: AmendmentAction = "done" if entry.kind in ("task", "item") else "dropped"
        return await self._amend(actor, entry, how or ("answered" if entry.kind == "question" else usual))

    async def reopen(self, actor: Actor, number: int) -> Listed:
        return await self._amend(actor, (await self._changeable(actor, number)).entry, "reopened")

    async def split(self, actor: Actor, number: int) -> Listed:
        """Makes a topic of the entry and of what followed from it."""
        return await self._amend(actor, (await self._changeable(actor, number)).entry, "split")

    async def merge(self, actor: Actor, number: int, other: int) -> Listed:
        entry = (await self._changeable(actor, number)).entry
        return await self._amend(actor, entry, "merged", (await self.find(actor, other)).entry.id)

    async def accept(self, actor: Actor, number: int) -> Listed:
        entry, (_, person) = (await self.find(actor, number)).entry, await self.actors.writer(actor)
        if entry.kind != "task" or person.id not in entry.person_ids:
            raise ForbiddenError(self._say(actor, "record_not_asked", entry=entry_label(number)))
        return await self._amend(actor, entry, "accepted")

    async def change(self, actor: Actor, number: int, how: Change, text: str = "", other: int | None = None) -> Listed:
        """Any of the above, for the ways in that name it in a field."""
        match how:
            case "correct":
                return await self.correct(actor, number, text)
            case "merge" if other is None:
                raise InputError("`merge` needs `other`, an entry of the topic to join.")
            case "merge":
                return await self.merge(actor, number, other or 0)
            case "close":
                return await self.close(actor, number)
        return await {"reopen": self.reopen, "split": self.split, "accept": self.accept}[how](actor, number)

    async def _changeable(self, actor: Actor, number: int) -> Listed:
        """By whoever it is about, whoever said it, and its chat's moderators. A list belongs to all who hear it."""
        listed = await self.find(actor, number)
        entry = listed.entry
        theirs = not actor.audience.people.isdisjoint({*entry.person_ids, entry.source.speaker_id})
        if theirs or entry.kind == "item" or await self.actors.moderated(actor, [entry.chat_id]):
            return listed
        raise ForbiddenError(self._say(actor, "record_not_yours", entry=entry_label(number)))

    async def _author(self, actor: Actor, about: Entry | None) -> tuple[Chat, Person]:
        """The operator's amendment holds where the entry was said, and anyone else's where they make it."""
        chat, person = await self.actors.writer(actor)
        if about and actor.operator and actor.viewpoint.chat is None:
            return await self.memory.store.chats.get(about.chat_id) or chat, person
        return chat, person

    async def _amend(self, actor: Actor, entry: Entry, action: AmendmentAction, other: int | None = None) -> Listed:
        chat, person = await self._author(actor, entry)
        await self.memory.store.amendments.add(
            Amendment(
                action=action,
                entry=entry.id,
                other=other,
                chat_id=chat.id,
                person_id=person.id,
                time=self.memory.clock(),
            )
        )
        return await self.find(_also_hearing(actor, chat), entry.id)

    async def _enter(
        self,
        actor: Actor,
        said: Utterance | None,
        words: str,
        entries: Sequence[NewEntry],
        replacing: Entry | None = None,
    ) -> list[Listed]:
        store, said, (chat, person) = self.memory.store, said or Utterance(), await self._author(actor, replacing)
        here, by_hand = Audience(chat.id, whole=frozenset({chat.id})), EntryFilter(kinds=("task", "item"), by_hand=True)
        if not replacing and await store.entries.count_open(here, by_hand) + len(entries) > MOST_OPEN:
            raise InputError(self._say(actor, "record_full", limit=MOST_OPEN))
        new = NewMessage(
            chat=chat,
            speaker=person,
            outside_id=said.outside_id,
            time=self.memory.clock(),
            # A model's wording is kept as a quotation, since it is not the person's own.
            text=(said.text or words) if said.originals is None else f"> {words}",
            thread=said.thread,
            to_kith=True,
        )
        prepared = await self.memory.prepare([new])
        async with store.transaction():
            # A command that is run again after a crash finds its message stored, and adds nothing.
            for message in await self.memory.commit(prepared):
                await store.copies.add("message", message.id, said.originals or ())
                made = await self.lookup.record.enter(message, [replace(each, sources=(message,)) for each in entries])
                if replacing:
                    await self._amend(actor, replacing, "replaced", made[0])
        stored = await store.messages.find(here, chat.id, [said.outside_id])
        if not (entered := await store.entries.resting_on(here, [message.id for message in stored])):
            raise NotFoundError(self._say(actor, "record_taken_back"))
        return await self.lookup.record.listed(_also_hearing(actor, chat).audience, [entry.id for entry in entered])

    def _checked(self, actor: Actor, text: str, limit: int = LONGEST_ENTRY) -> str:
        if not 0 < len(text := mask_secrets(one_line(storable(text)))) <= limit:
            raise InputError(self._say(actor, "record_length", limit=limit))
        return text

    def _say(self, actor: Actor, notice: str, **values: object) -> str:
        chat = actor.viewpoint.chat
        return (
            self.notices.say(chat, notice, **values) if chat else self.notices.in_language(FALLBACK, notice, **values)
        )


def _also_hearing(actor: Actor, own_chat: Chat) -> Actor:
    """Their chat may have just been made, and then their audience does not know it yet."""
    return replace(actor, audience=replace(actor.audience, whole=actor.audience.whole | {own_chat.id}))
