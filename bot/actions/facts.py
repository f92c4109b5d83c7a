"""Reading facts, adding notes, and pinning, correcting and forgetting."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.actions.actor import Actor, Actors, ForbiddenError
from kg.errors import InputError, NotFoundError
from kg.memory.catalogue import FactListing
from kg.memory.corrections import Correction, Corrections
from kg.memory.folding import Fact
from kg.memory.forgetting import Forgotten
from kg.memory.memory import Memory
from kg.types.audience import OPERATOR
from kg.types.messages import Chat, Mark, Message, NewMessage

NEIGHBOURS = 2
NOT_THEIRS = "Only whoever said it, the person it is about, or a moderator can change that."


@dataclass(frozen=True, slots=True)
class Consequences:
    """What forgetting a fact would do besides."""

    also: list[Fact]
    """The other facts that only its messages state."""
    stays_in: list[Chat]
    """The chats outside the operator's present view that were told the same. Nobody else learns of any."""


@dataclass(frozen=True, slots=True)
class FactActions:
    """What can be done with facts and the messages that state them."""

    memory: Memory
    actors: Actors

    async def find(self, actor: Actor, fact_id: int) -> Fact:
        if not (found := await self.memory.facts.by_id(actor.audience, [fact_id])):
            raise NotFoundError("There is no such fact. It may have been forgotten.")
        return found[0]

    async def page(self, actor: Actor, query: str, kind: str, rows: slice, *, history: bool) -> FactListing:
        """The newest first, or with a query the best first."""
        return await self.memory.catalogues.page(actor.audience, query, kind, history, rows)

    async def newest(self, actor: Actor, count: int, kind: str, *, history: bool) -> list[Fact]:
        """The start of the same list, without the work of counting the rest."""
        return await self.memory.facts.newest(actor.audience, count, kind=kind, history=history)

    async def sources(self, actor: Actor, message_ids: Iterable[int]) -> list[Message]:
        """Oldest first."""
        found = await self.memory.store.messages.by_id(actor.audience, message_ids)
        return sorted(found.values(), key=lambda message: (message.time, message.id))

    async def context(self, actor: Actor, message: Message) -> list[Message]:
        if message.chat_id in actor.audience.own:
            return [message]
        return await self.memory.store.messages.around(actor.audience, message, NEIGHBOURS)

    async def history(self, actor: Actor, fact: Fact) -> list[Fact]:
        return await Corrections(self.memory).history(actor.audience, fact)

    async def allowed(self, actor: Actor, fact: Fact) -> list[str]:
        """Which of `pin`, `correct`, `undo` and `forget` they can do to it."""
        if not (actor.operator or actor.viewpoint.person):
            return []
        messages, writer = await self.sources(actor, fact.message_ids), (await self.actors.author(actor))[1]
        can = {
            "pin": await self._may_pin(actor),
            "correct": fact.current and not writer.opted_out and await self._is_theirs(actor, fact),
            "undo": bool(await self._undoable(actor, fact)),
            "forget": len(await self.forgettable(actor, messages)) == len(messages),
        }
        return [action for action, may in can.items() if may]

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
        if not await self._may_pin(actor):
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

    async def draft_correction(self, actor: Actor, fact: Fact, text: str) -> list[Correction]:
        """The operator's goes to every chat that was told the fact, and anyone else's to their own."""
        writer, here = (await self.actors.writer(actor))[1], await self._own_chat(actor)
        if not await self._is_theirs(actor, fact):
            raise ForbiddenError(NOT_THEIRS)
        if not text.strip():
            raise InputError("A correction needs some text. To remove the fact, forget it.")
        if not fact.current:
            raise InputError("That fact no longer holds. Correct the one that took its place.")
        chats = [here] if here else (await self.memory.store.chats.by_id(c.chat_id for c in fact.claims)).values()
        return [
            await Corrections(self.memory).draft(
                chat,
                [claim for claim in fact.claims if here or claim.chat_id == chat.id],
                writer,
                text,
                as_subject=actor.viewpoint.person is None,
            )
            for chat in chats
        ]

    async def correct(self, actor: Actor, fact: Fact, text: str) -> list[Fact]:
        """What was said stays as it was said. Gives the facts that take this one's place."""
        drafts = await self.draft_correction(actor, fact, text)
        notes = await Corrections(self.memory).store(actor.audience, fact, drafts)
        return await self.memory.facts.of_messages(actor.audience, notes)

    async def undo_correction(self, actor: Actor, fact: Fact) -> list[Fact]:
        """Removes the correction that made this fact. Gives the facts that it had replaced."""
        await self.actors.author(actor)
        if not (closings := await self._undoable(actor, fact)):
            raise InputError("Only a correction that still holds can be undone, by its writer or a moderator.")
        await Corrections(self.memory).undo(closings)
        return await Corrections(self.memory).replaced(actor.audience, closings)

    async def consequences(self, actor: Actor, fact: Fact) -> Consequences:
        facts, going = self.memory.facts, set(fact.message_ids)
        claims = await self.memory.store.statements.of_messages(actor.audience, going)
        others = await facts.by_id(actor.audience, [claim.id for claim in claims])
        whole = await facts.by_id(OPERATOR, [claim.id for claim in fact.claims]) if actor.operator else []
        heard = {claim.id for claim in await self.memory.store.statements.rivals(actor.audience, fact.claims)}
        hidden = {claim.chat_id for one in whole for claim in one.claims if claim.id not in heard}
        return Consequences(
            also=[one for one in others if one.id != fact.id and going.issuperset(one.message_ids)],
            stays_in=list((await self.memory.store.chats.by_id(hidden)).values()),
        )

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

    async def _is_theirs(self, actor: Actor, fact: Fact) -> bool:
        people = actor.audience.people
        others = {c.chat_id for c in fact.claims if people.isdisjoint((c.speaker_id, c.voice_id, c.subject_id))}
        return not others - await self.actors.moderated(actor, others)

    async def _may_pin(self, actor: Actor) -> bool:
        here = await self._own_chat(actor)
        return here is None or bool(await self.actors.moderated(actor, [here.id]))

    async def _undoable(self, actor: Actor, fact: Fact) -> list[Mark]:
        closings = await Corrections(self.memory).closings(actor.audience, fact) if fact.current else []
        others = {mark.chat_id for mark in closings if mark.speaker_id not in actor.audience.people}
        return [] if others - await self.actors.moderated(actor, others) else closings

    async def _note(self, actor: Actor, outside_id: str, text: str) -> NewMessage:
        chat, person = await self.actors.writer(actor)
        return NewMessage(
            chat=chat, speaker=person, outside_id=outside_id, time=self.memory.clock(), text=text, kind="note"
        )

    async def _own_chat(self, actor: Actor) -> Chat | None:
        return None if actor.operator else (await self.actors.author(actor))[0]
