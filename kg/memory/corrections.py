"""Correcting a fact: a note in each chat that was told it, whose statements take the fact's place there."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from kg.errors import InputError
from kg.language.text import normalise
from kg.memory.derivation import CORRECTION, attribute
from kg.memory.folding import Fact
from kg.memory.memory import Memory, Prepared
from kg.memory.rewording import reword
from kg.store.facts.statements import Attributed
from kg.types.audience import Audience
from kg.types.messages import Chat, Claim, Mark, NewMessage, Person

# The old fact closes just before its correction, which would otherwise close with it if it said the same.
A_MOMENT = timedelta(milliseconds=1)


@dataclass(frozen=True, slots=True)
class Correction:
    """What correcting a fact would do in one chat. Nothing of it is stored yet."""

    chat: Chat
    closes: Sequence[Claim]
    note: Prepared
    statements: Sequence[Attributed]


@dataclass(frozen=True, slots=True)
class Corrections:
    """Drafts, stores and undoes corrections. Their statements are source data, which a rebuild leaves alone."""

    memory: Memory

    async def draft(
        self, chat: Chat, closes: Sequence[Claim], by: Person, text: str, *, as_subject: bool
    ) -> Correction:
        """With `as_subject`, "I" in the text is not its writer, but whom the fact is about, or whoever decided."""
        memory, old = self.memory, Fact(tuple(closes), None, ()).latest
        about_another = old.subject_id not in (None, by.id) and old.kind != "note"
        voiced = as_subject and about_another
        voice = by.called(old.subject) if voiced else by
        if as_subject and old.kind == "decision":
            decider = (await memory.store.people.by_id([old.voice_id]))[old.voice_id]
            voice = by.called(decider.name if old.stands_for else old.speaker)
        note = NewMessage(
            chat=chat,
            speaker=voice,
            outside_id=f"{CORRECTION}{uuid.uuid4().hex}",
            time=memory.clock(),
            text=text.strip(),
            kind="note",
        )
        if not (read := await memory.prepare([note])).messages:
            raise InputError(f"{by.name} has opted out, so nothing that they say is stored.")
        text = read.messages[0].text
        parts = reword(old, text, read.extractions[0].statements)
        kept = [one.same_subject or (voiced and one.statement.subject is None) for one in parts]
        # The note is recalled as a message too, where it must not read as its writer's news.
        if about_another and any(kept) and normalise(old.subject) not in normalise(text):
            text = f"{old.subject}: {text}"
            parts = [replace(p, statement=replace(p.statement, text=text)) if p.same_subject else p for p in parts]
        note = replace(note, speaker=by, text=text)
        named = await attribute(memory.store, [(note.stored_as(0), one.statement) for one in parts])
        statements = []
        for found, part, same in zip(named, parts, kept, strict=True):
            one = replace(found, subject_id=old.subject_id, subject=old.subject) if same else found
            # It has the standing of the old word only on the same subject, or anyone could speak for its speaker.
            alike = one.subject_id == old.subject_id and (one.subject_id or one.subject == old.subject)
            statements.append(replace(one, stands_for=old.voice_id if alike else by.id, own_slot=part.own_slot))
        return Correction(chat, closes, await memory.prepare([note]), statements)

    async def store(self, audience: Audience, fact: Fact, drafts: Sequence[Correction]) -> list[int]:
        """Gives the ids of the notes. A pin passes to them."""
        memory, store, notes = self.memory, self.memory.store, []
        async with store.transaction():
            if [one.claims for one in await memory.facts.by_id(audience, [fact.id]) if one.current] != [fact.claims]:
                raise InputError("That fact has just been changed. Look at it again.")
            for draft in drafts:
                if not (stored := await memory.commit(draft.note)):
                    raise InputError("The correction was not stored, since its writer has opted out.")
                note = stored[0]
                await store.statements.insert([replace(one, message=note) for one in draft.statements], "correction")
                closing = note.time - A_MOMENT
                await store.marks.put(
                    Mark("corrected", claim.message_id, note.chat_id, note.speaker_id, closing, claim.point, note.id)
                    for claim in draft.closes
                )
                closed = {claim.message_id for claim in draft.closes}
                pins = (mark for mark in fact.marks if mark.kind == "pinned" and mark.message_id in closed)
                await store.marks.put(replace(pin, message_id=note.id, about="") for pin in pins)
                notes.append(note.id)
        return notes

    async def closings(self, audience: Audience, fact: Fact) -> list[Mark]:
        """Those that were made when this fact was put in another's place."""
        return await self.memory.store.marks.made_by_corrections(audience, fact.message_ids)

    async def replaced(self, audience: Audience, closings: Sequence[Mark]) -> list[Fact]:
        points = {(mark.message_id, mark.about) for mark in closings}
        claims = await self.memory.store.statements.of_messages(audience, {message for message, _ in points})
        return await self.memory.facts.by_id(audience, [c.id for c in claims if (c.message_id, c.point) in points])

    async def undo(self, closings: Sequence[Mark]) -> None:
        async with self.memory.store.transaction():
            await self.memory.forgetting.retracted([mark.value for mark in closings])
            await self.memory.store.marks.take_back(closings)

    async def history(self, audience: Audience, fact: Fact) -> list[Fact]:
        """Oldest first: all that was said on the same point, and the corrections that lead to it or from it."""
        facts = self.memory.facts
        found, unread = {fact.id: fact}, [fact]
        while unread:
            linked = [one for one in await facts.history(audience, unread.pop()) if one.id not in found]
            found |= {one.id: one for one in linked}
            notes = {mark.value for one in found.values() for mark in one.marks if mark.kind == "corrected"}
            said = {message for one in found.values() for message in one.message_ids}
            earlier = await self.replaced(audience, await self.memory.store.marks.made_by_corrections(audience, said))
            new = {one.id: one for one in (*earlier, *await facts.of_messages(audience, notes)) if one.id not in found}
            found |= new
            unread += new.values()
        return sorted(found.values(), key=lambda one: (one.valid_from, one.id))
