"""Reading facts, adding notes, and pinning, correcting and forgetting."""

import asyncio
import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.actions.actor import Actor, Actors, ForbiddenError
from kg.errors import InputError, NotFoundError
from kg.memory.facts import matching
from kg.memory.folding import Fact
from kg.memory.forgetting import Forgotten
from kg.memory.memory import Memory
from kg.types.messages import Chat, Mark, Message, NewMessage

# A correction is a note whose id names the fact that it replaces.
CORRECTION = "correction/"
# The old fact closes just before its correction, which would otherwise close with it if it said the same.
A_MOMENT = timedelta(milliseconds=1)
NEIGHBOURS = 2
NOT_THEIRS = "Only whoever said it, the person it is about, or a moderator can change that."


@dataclass(frozen=True, slots=True)
class FactActions:
    """What can be done with facts and the messages that state them."""

    memory: Memory
    actors: Actors

    async def find(self, actor: Actor, fact_id: int) -> Fact:
        if not (found := await self.memory.facts.by_id(actor.audience, [fact_id])):
            raise NotFoundError("There is no such fact. It may have been forgotten.")
        return found[0]

    async def search(self, actor: Actor, query: str = "", *, history: bool = False) -> list[Fact]:
        """The newest first, or with a query the best first."""
        facts = await self.memory.facts.all(actor.audience, history=history)
        return await asyncio.to_thread(matching, facts, query) if query.strip() else facts[::-1]

    async def sources(self, actor: Actor, message_ids: Iterable[int]) -> list[Message]:
        """Oldest first."""
        found = await self.memory.store.messages.by_id(actor.audience, message_ids)
        return sorted(found.values(), key=lambda message: (message.time, message.id))

    async def context(self, actor: Actor, message: Message) -> list[Message]:
        if message.chat_id in actor.audience.own:
            return [message]
        return await self.memory.store.messages.around(actor.audience, message, NEIGHBOURS)

    async def history(self, actor: Actor, fact: Fact) -> list[Fact]:
        """Oldest first: all that was said on the same point, and the corrections that lead to it or from it."""
        found = {one.id: one for one in await self.memory.facts.history(actor.audience, fact)} | {fact.id: fact}
        unread = list(found.values())
        while unread:
            linked = [one for one in await self._linked_by_correction(actor, unread.pop()) if one.id not in found]
            found |= {one.id: one for one in linked}
            unread += linked
        return sorted(found.values(), key=lambda one: (one.valid_from, one.id))

    async def remember(
        self, actor: Actor, text: str, *, outside_id: str = "", thread: str | None = None, originals: Sequence[str] = ()
    ) -> list[Fact]:
        """Gives the facts that the note states. It goes when one of its `originals` does."""
        if not text.strip():
            raise InputError("There is nothing to remember. Write what Kith should keep.")
        note = await self._note(actor, outside_id or f"direct/{uuid.uuid4().hex}", text)
        prepared = await self.memory.prepare([replace(note, thread=thread)])
        async with self.memory.store.transaction():
            for message in (stored := await self.memory.commit(prepared)):
                await self.memory.store.copies.add("message", message.id, originals)
        # Their chat may have just been made, and then their audience does not know it yet.
        audience = replace(actor.audience, whole=actor.audience.whole | {note.chat.id})
        return await self.memory.facts.of_messages(audience, [message.id for message in stored])

    async def set_pinned(self, actor: Actor, what: Fact | Message, pinned: bool) -> None:
        """The operator's pin holds wherever it was said, and a moderator's in their own chat."""
        here, marks = await self._own_chat(actor), self.memory.store.marks
        if here and not await self.actors.moderated(actor, [here.id]):
            raise ForbiddenError("Only a moderator of the chat can pin and unpin.")
        ids = what.message_ids if isinstance(what, Fact) else [what.id]
        claims = await self.memory.store.statements.of_messages(actor.audience, ids)
        meant = {claim.id for claim in (what.claims if isinstance(what, Fact) else claims)}
        by, now = min(actor.audience.people, default=None) if here else None, self.memory.clock()
        async with self.memory.store.transaction():
            if not pinned:
                # A pin on a whole message stays on its other facts.
                others = [f for f in await self.memory.facts.of_messages(actor.audience, ids) if f.pinned]
                claims = [c for f in others for c in f.claims if c.id not in meant and c.message_id in ids]
                await marks.clear("pinned", ids, here.id if here else None)
            elif isinstance(what, Fact):
                claims = list(what.claims)
            else:
                return await marks.put([Mark("pinned", what.id, here.id if here else what.chat_id, by, now)])
            return await marks.put(
                Mark("pinned", c.message_id, here.id if here else c.chat_id, by, now, c.point) for c in claims
            )

    async def correct(self, actor: Actor, fact: Fact, text: str) -> list[Fact]:
        """Stores a note and closes the fact. What was said stays as it was said. Gives the note's facts."""
        note, here, memory = await self._note(actor, _note_id(fact), text), await self._own_chat(actor), self.memory
        await self._check_theirs(actor, fact)
        if not text.strip():
            raise InputError("A correction needs some text. To remove the fact, forget it.")
        if not fact.current:
            raise InputError("That fact no longer holds. Correct the one that took its place.")
        chat = here or (await memory.store.chats.by_id([fact.latest.chat_id]))[fact.latest.chat_id]
        prepared = await memory.prepare([replace(note, chat=chat)])
        async with memory.store.transaction():
            if not (stored := await memory.commit(prepared)):
                raise InputError("That fact has been corrected already.")
            await memory.store.marks.put(
                Mark(
                    "superseded",
                    c.message_id,
                    here.id if here else c.chat_id,
                    note.speaker.id,
                    note.time - A_MOMENT,
                    c.point,
                )
                for c in fact.claims
            )
        return await memory.facts.of_messages(actor.audience, [stored[0].id])

    async def forgettable(self, actor: Actor, messages: Sequence[Message]) -> list[Message]:
        """People remove their own words and what states a fact about them; moderators, anyone's where they moderate."""
        people = actor.audience.people
        claims = await self.memory.store.statements.of_messages(actor.audience, [message.id for message in messages])
        about_them = {claim.message_id for claim in claims if claim.subject_id in people}
        others = [message for message in messages if message.speaker_id not in people and message.id not in about_them]
        moderated = await self.actors.moderated(actor, {message.chat_id for message in others})
        barred = {message.id for message in others if message.chat_id not in moderated}
        return [message for message in messages if message.id not in barred]

    async def forget(self, actor: Actor, message_ids: Iterable[int]) -> Forgotten:
        """All of those that the actor hears, or none."""
        messages = await self.sources(actor, message_ids)
        if len(await self.forgettable(actor, messages)) < len(messages):
            raise ForbiddenError(NOT_THEIRS)
        return await self.memory.forgetting.messages(message.id for message in messages)

    async def _check_theirs(self, actor: Actor, fact: Fact) -> None:
        people = actor.audience.people
        others = {c.chat_id for c in fact.claims if c.speaker_id not in people and c.subject_id not in people}
        if others - await self.actors.moderated(actor, others):
            raise ForbiddenError(NOT_THEIRS)

    async def _note(self, actor: Actor, outside_id: str, text: str) -> NewMessage:
        chat, person = await self.actors.writer(actor)
        return NewMessage(
            chat=chat, speaker=person, outside_id=outside_id, time=self.memory.clock(), text=text, kind="note"
        )

    async def _own_chat(self, actor: Actor) -> Chat | None:
        return None if actor.operator else (await self.actors.author(actor))[0]

    async def _linked_by_correction(self, actor: Actor, fact: Fact) -> list[Fact]:
        memory, audience = self.memory, actor.audience
        named = (c.outside_id.removeprefix(CORRECTION) for c in fact.claims if c.outside_id.startswith(CORRECTION))
        earlier = [int(number) for number in named if number.isdecimal() and len(number) < 18]
        chats = () if fact.current else {mark.chat_id for mark in fact.marks if mark.kind == "superseded"}
        notes = [note for chat in chats for note in await memory.store.messages.find(audience, chat, [_note_id(fact)])]
        later = await memory.facts.of_messages(audience, [note.id for note in notes])
        return [*await memory.facts.by_id(audience, earlier), *later]


def _note_id(fact: Fact) -> str:
    return f"{CORRECTION}{fact.id}"
