"""Saying that an answer or a memory was of use, or was not: what 👍 and 👎 on a reply do in a chat."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.actions.actor import Actor, Actors
from kg.errors import InputError, NotFoundError
from kg.memory.memory import Memory
from kg.types.audience import Audience
from kg.types.messages import Mark, Message


@dataclass(frozen=True, slots=True, kw_only=True)
class Feedback:
    """A verdict on just one of an answer, a fact and a message. None takes an earlier one back."""

    useful: bool | None
    answer: int | None = None
    fact: int | None = None
    message: str | None = None
    said_in: str | None = None
    """The name of the message's chat, for where several have its id."""


@dataclass(frozen=True, slots=True)
class FeedbackActions:
    """Each person has one verdict on each thing. It counts in their own chat, and the operator's where it was said."""

    memory: Memory
    actors: Actors

    async def give(self, actor: Actor, feedback: Feedback) -> int:
        """Returns the number of messages that it bears on."""
        if sum(one is not None for one in (feedback.answer, feedback.fact, feedback.message)) != 1:
            raise InputError("Name just one of `answer`, `fact` and `message`.")
        audience, here, by = actor.audience, None, None
        if not actor.operator or actor.viewpoint.chat or actor.viewpoint.person:
            chat, person = await (self.actors.author if feedback.useful is None else self.actors.writer)(actor)
            audience, here, by = replace(audience, chat=chat.id), chat.id, person.id
        about, now = "" if feedback.answer is None else str(feedback.answer), self.memory.clock()
        if feedback.answer is not None:
            here, messages = await self._cited(audience, feedback.answer)
        elif feedback.fact is not None:
            messages = await self._stating(audience, feedback.fact)
        else:
            messages = [await self._message(audience, feedback.message or "", feedback.said_in)]

        def marks(on: Iterable[Message], value: int) -> list[Mark]:
            return [Mark("feedback", one.id, here or one.chat_id, by, now, about, value) for one in on]

        # A fact that was stated many times gets one verdict, on the last time.
        judged = messages if about else list({here or one.chat_id: one for one in messages}.values())
        async with self.memory.store.transaction():
            await self.memory.store.marks.take_back([*marks(messages, 1), *marks(messages, -1)])
            if feedback.useful is not None:
                await self.memory.store.marks.put(marks(judged, 1 if feedback.useful else -1))
        return len(judged)

    async def _cited(self, audience: Audience, answer: int) -> tuple[int, Sequence[Message]]:
        """With the chat where it was given."""
        store = self.memory.store
        if (reply := await store.writings.get(audience, answer)) is None or reply.kind not in ("reply", "help"):
            raise NotFoundError("There is no such answer here. What it drew on may have been forgotten.")
        ids = [one.id for one in await store.writings.sources(reply) if one.kind == "message" and one.cited and one.id]
        return reply.chat_id, list((await store.messages.by_id(audience, ids)).values())

    async def _stating(self, audience: Audience, fact: int) -> Sequence[Message]:
        """Oldest first."""
        if not (found := await self.memory.facts.by_id(audience, [fact])):
            raise NotFoundError("There is no such fact. It may have been forgotten.")
        messages = await self.memory.store.messages.by_id(audience, found[0].message_ids)
        return sorted(messages.values(), key=lambda message: (message.time, message.id))

    async def _message(self, audience: Audience, outside_id: str, chat: str | None) -> Message:
        found = [m for m in await self.memory.store.messages.called(audience, outside_id) if chat in (None, m.chat)]
        if not found:
            raise NotFoundError("There is no such message. It may have been forgotten.")
        if found[1:]:
            raise InputError("Several chats have a message with that id. Name the one that is meant in `said_in`.")
        return found[0]
