"""Closing commitments: by saying "done", by a reaction, or by a command."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.events import Address, Reacted, Reply
from bot.outbound.outbox import Outbox, Outgoing
from kg.clock import Clock
from kg.language import is_done
from kg.memory.folding import Fact
from kg.memory.memory import Memory
from kg.types.audience import Audience
from kg.types.messages import Chat, Mark, Message, Person

# Telegram offers no tick among its reactions.
DONE_EMOJI = ("✅", "✔️", "✔", "☑️", "👌")
NOTED = "👌"
LONGEST_DONE = 60


@dataclass(frozen=True, slots=True)
class Commitments:
    """What people have promised, and the ways in which a promise is closed."""

    memory: Memory
    outbox: Outbox
    clock: Clock

    async def close(self, facts: Sequence[Fact], chat: Chat, person: int) -> None:
        await self.memory.store.marks.put(
            Mark("done", fact.latest.message_id, chat.id, person, self.clock(), fact.latest.point) for fact in facts
        )

    async def close_if_done(self, chat: Chat, message: Message) -> bool:
        """A "done" that replies to a commitment closes it. Said to Kith, it closes the speaker's only open one."""
        if len(message.text) > LONGEST_DONE or not (message.reply_to or message.to_kith):
            return False
        if not any(is_done(message.text, language) for language in self.memory.languages.all):
            return False
        facts = await self._open_in(chat, message.reply_to or "", message.speaker_id)
        if not facts and message.to_kith:
            own = await self.memory.facts.about(_here(chat), [message.speaker_id])
            owed = [fact for fact in own if fact.kind == "commitment"]
            facts = owed if len(owed) == 1 else []
        if facts:
            await self.close(facts, chat, message.speaker_id)
            to = Address(chat.place, message.thread, message.outside_id)
            await self.outbox.post(f"done {message.id}", Outgoing(to, Reply(reaction=NOTED)))
        return bool(facts)

    async def close_by_reaction(self, chat: Chat, person: Person, reaction: Reacted) -> None:
        if reaction.added and reaction.emoji in DONE_EMOJI:
            await self.close(await self._open_in(chat, reaction.message_id, person.id), chat, person.id)

    async def _open_in(self, chat: Chat, outside_id: str, person: int) -> list[Fact]:
        messages = await self.memory.store.messages.find(_here(chat), chat.id, [outside_id])
        facts = await self.memory.facts.of_messages(_here(chat), [message.id for message in messages])
        return [f for f in facts if f.kind == "commitment" and f.current and is_theirs(f, frozenset({person}))]


def is_theirs(fact: Fact, people: frozenset[int]) -> bool:
    """A commitment is closed by whoever owes it, or by whoever said that they do."""
    return fact.latest.subject_id in people or fact.latest.speaker_id in people


def _here(chat: Chat) -> Audience:
    return Audience(chat.id, whole=frozenset({chat.id}))
