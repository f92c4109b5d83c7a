"""Closing commitments: by saying "done", by a reaction, or by a command."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.events import Address, Reacted, Reply
from bot.outbound.outbox import Outbox, Outgoing
from kg.clock import Clock
from kg.language import is_done
from kg.memory.folding import Fact
from kg.memory.memory import Memory
from kg.record.record import Record
from kg.record.tasks import OpenTask, open_tasks
from kg.types.audience import Audience
from kg.types.messages import Chat, Mark, Message, Person
from kg.types.record import Amendment, Entry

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
        """A "done" that replies to a task closes it. Said to Kith, it closes the speaker's only open one."""
        if len(message.text) > LONGEST_DONE or not (message.reply_to or message.to_kith):
            return False
        if not any(is_done(message.text, language) for language in self.memory.languages.all):
            return False
        theirs = await self._open_for(chat, message.speaker_id)
        tasks = [task for task in theirs if task.rests_on(message.reply_to)]
        if not tasks and message.to_kith:
            owed = [task for task in theirs if task.is_owed_by({message.speaker_id})]
            tasks = owed if len(owed) == 1 else []
        if tasks:
            await self._finish(tasks, chat, message.speaker_id)
            to = Address(chat.place, message.thread, message.outside_id)
            await self.outbox.post(f"done {message.id}", Outgoing(to, Reply(reaction=NOTED)))
        return bool(tasks)

    async def close_by_reaction(self, chat: Chat, person: Person, reaction: Reacted) -> None:
        if reaction.added and reaction.emoji in DONE_EMOJI:
            tasks = [task for task in await self._open_for(chat, person.id) if task.rests_on(reaction.message_id)]
            # A tick from someone who has only been asked may as well mean "will do".
            await self._finish([task for task in tasks if not task.awaits_consent], chat, person.id)

    async def _open_for(self, chat: Chat, person: int) -> list[OpenTask]:
        memory = self.memory
        record = Record.of(memory)
        tasks = await open_tasks(memory, record, _here(chat), memory.policy_of(chat).zone)
        return [task for task in tasks if task.concerns({person})]

    async def _finish(self, tasks: Sequence[OpenTask], chat: Chat, person: int) -> None:
        await self.close([task.origin for task in tasks if isinstance(task.origin, Fact)], chat, person)
        for entry in (task.origin for task in tasks if isinstance(task.origin, Entry)):
            await self.memory.store.amendments.add(
                Amendment(action="done", entry=entry.id, chat_id=chat.id, person_id=person, time=self.clock())
            )


def is_theirs(fact: Fact, people: frozenset[int]) -> bool:
    """A commitment is closed by whoever owes it, or by whoever said that they do."""
    return fact.latest.subject_id in people or fact.latest.speaker_id in people


def _here(chat: Chat) -> Audience:
    return Audience(chat.id, whole=frozenset({chat.id}))
