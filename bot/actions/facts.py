"""Looking after single facts from outside the chat: their history, and pinning, correcting and forgetting them."""

from datetime import timedelta

from bot.actions.actor import Actor, ForbiddenError
from kg.errors import InputError, NotFoundError
from kg.memory.folding import Fact
from kg.memory.forgetting import Forgotten
from kg.types.messages import Chat, Mark, NewMessage

# A correction is a note whose id names the fact that it replaces.
CORRECTION = "correction/"
# The old fact closes just before its correction, which would otherwise close with it if it said the same.
A_MOMENT = timedelta(milliseconds=1)


async def find_fact(actor: Actor, fact_id: int) -> Fact:
    if not (found := await actor.kith.memory.facts.by_id(actor.audience, [fact_id])):
        raise NotFoundError("There is no such fact. It may have been forgotten.")
    return found[0]


async def history_of(actor: Actor, fact: Fact) -> list[Fact]:
    """Oldest first: all that was said on the same point, and the corrections that lead to it or from it."""
    facts, audience = actor.kith.memory.facts, actor.audience
    found = {one.id: one for one in await facts.history(audience, fact)} | {fact.id: fact}
    unread = list(found.values())
    while unread:
        linked = [one for one in await _linked_by_correction(actor, unread.pop()) if one.id not in found]
        found |= {one.id: one for one in linked}
        unread += linked
    return sorted(found.values(), key=lambda one: (one.valid_from, one.id))


async def _linked_by_correction(actor: Actor, fact: Fact) -> list[Fact]:
    memory, audience = actor.kith.memory, actor.audience
    named = (
        claim.outside_id.removeprefix(CORRECTION) for claim in fact.claims if claim.outside_id.startswith(CORRECTION)
    )
    earlier = [int(number) for number in named if number.isdecimal() and len(number) < 18]
    chats = () if fact.current else {mark.chat_id for mark in fact.marks if mark.kind == "superseded"}
    notes = [note for chat in chats for note in await memory.store.messages.find(audience, chat, [_note_id(fact)])]
    later = await memory.facts.of_messages(audience, [note.id for note in notes])
    return [*await memory.facts.by_id(audience, earlier), *later]


async def set_pinned(actor: Actor, fact: Fact, pinned: bool) -> None:
    """The operator's pin holds wherever the fact was said, and a moderator's in their own chat."""
    marks, now = actor.kith.store.marks, actor.kith.clock()
    here = await _own_chat(actor)
    if here and not await actor.moderates(here):
        raise ForbiddenError("Only a moderator of the chat can pin and unpin.")
    if not pinned:
        await marks.clear("pinned", fact.message_ids, here.id if here else None)
        return
    by = min(actor.audience.people, default=None) if here else None
    await marks.put(Mark("pinned", c.message_id, here.id if here else c.chat_id, by, now) for c in fact.claims)


async def correct(actor: Actor, fact: Fact, text: str) -> list[Fact]:
    """Stores a note and closes the fact. What was said stays as it was said. Gives the facts that the note states."""
    kith, session = actor.kith, await actor.session()
    await _check_theirs(actor, fact)
    if not text.strip():
        raise InputError("A correction needs some text. To remove the fact, forget it.")
    if not fact.current:
        raise InputError("That fact no longer holds. Correct the one that took its place.")
    here, now = await _own_chat(actor), kith.clock()
    chat = here or (await kith.store.chats.by_id([fact.latest.chat_id]))[fact.latest.chat_id]
    note = NewMessage(chat=chat, speaker=session.person, outside_id=_note_id(fact), time=now, text=text, kind="note")
    prepared = await kith.memory.prepare([note])
    async with kith.store.transaction():
        if not (stored := await kith.memory.commit(prepared)):
            raise InputError("That fact has been corrected already.")
        await kith.store.marks.put(
            Mark("superseded", c.message_id, here.id if here else c.chat_id, session.person.id, now - A_MOMENT, c.point)
            for c in fact.claims
        )
    return await kith.memory.facts.of_messages(actor.audience, [stored[0].id])


async def forget(actor: Actor, fact: Fact) -> Forgotten:
    await _check_theirs(actor, fact)
    return await actor.kith.memory.forgetting.messages(fact.message_ids)


def _note_id(fact: Fact) -> str:
    return f"{CORRECTION}{fact.id}"


async def _own_chat(actor: Actor) -> Chat | None:
    return None if actor.operator else (await actor.session()).chat


async def _check_theirs(actor: Actor, fact: Fact) -> None:
    """As in the chat: their own words, what is about them, and whatever was said where they moderate."""
    people = actor.audience.people
    others = {c.chat_id for c in fact.claims if c.speaker_id not in people and c.subject_id not in people}
    for chat in (await actor.kith.store.chats.by_id(others)).values():
        if not await actor.moderates(chat):
            raise ForbiddenError("Only whoever said it, the person it is about, or a moderator can change that.")
