"""Talking to Kith from the terminal, the console or a program: the same turn, with a caller who waits for it."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

from bot.access.clearance import SourcesLostError
from bot.access.rules import Rank
from bot.actions.actor import Actor, ForbiddenError
from bot.app import Kith
from bot.commands import as_command, as_confirmation, invocation
from bot.commands.command import TalkError
from bot.events import OFF_PLATFORM, Address, Invoked, Posted, Reply
from bot.router import answer
from bot.runtime.commands import is_talk, run_command
from bot.turn.context import Answer, Question
from bot.turn.saving import describe, save_turn
from bot.turn.summaries import needs_summary, summarise
from kg.errors import InputError, KithError
from kg.memory.masking import mask_secrets
from kg.text import storable
from kg.types.audience import OPERATOR
from kg.types.messages import Chat, Message, NewMessage, Person

ATTEMPTS = 3
# Any other command needs a rank, reaches beyond the chat, or prints what is meant for its caller's eyes alone.
OPEN_COMMANDS = (
    "remember",
    "memories",
    "why",
    "new",
    "confirm",
    "cancel",
    "decisions",
    "topic",
    "questions",
    "who",
    "todo",
    "done",
    "list",
)


@dataclass(frozen=True, slots=True)
class SessionReply:
    """What came of a line."""

    reply: Reply
    answer: Answer | None = None
    """None for the output of a command."""
    writing_id: int | None = None


@dataclass(frozen=True, slots=True)
class Session:
    """One person's conversation with Kith in one chat, outside any platform."""

    kith: Kith
    chat: Chat
    person: Person
    thread: str | None
    highest_rank: Rank = Rank.OWNER
    """The most that this way in may use, whatever the person's rank is in the chat. Below an owner's, it is a token."""

    async def refreshed(self) -> "Session":
        """A command may have changed the chat's settings."""
        return replace(self, chat=await self.kith.store.chats.get(self.chat.id) or self.chat)

    async def say(self, text: str, on_text: Callable[[str], None] | None = None) -> SessionReply:
        return await self.respond(await self.read(text), on_text)

    async def read(self, text: str) -> Posted | Invoked:
        """The question or the command that the text is, if it may be said here. It is parsed this once."""
        kith, languages = self.kith, self.kith.memory.languages
        message = Posted(
            place=self.chat.place,
            sender=self.person.account,
            id=f"{OFF_PLATFORM}{uuid.uuid4().hex}",
            time=kith.clock(),
            text=mask_secrets(storable(text)),
            thread=self.thread,
            mentions_kith=True,
        )
        command, waiting = (
            as_command(message, languages),
            (await kith.store.proposals.open(kith.clock())).get(self.person.id),
        )
        if command and await is_talk(kith, command, self.highest_rank):
            command = None
        if command is None and waiting:
            if confirmation := as_confirmation(message.text, languages):
                command = invocation(message, confirmation, "")
            else:
                await kith.store.proposals.drop(self.person.id)
        if command and self.highest_rank < Rank.OWNER:
            if command.command not in OPEN_COMMANDS:
                raise ForbiddenError(
                    f"That is a command for the chat itself. Here there are only: {', '.join(OPEN_COMMANDS)}."
                )
            if (
                command.command == "confirm"
                and waiting
                and not (waiting.writing_id and waiting.chat_id == self.chat.id)
            ):
                raise ForbiddenError("Only what Kith offered in an answer in this chat can be confirmed here.")
        return command or message

    async def respond(
        self, said: Posted | Invoked, on_text: Callable[[str], None] | None = None, *, retry: bool = False
    ) -> SessionReply:
        """`on_text` gets the whole Markdown so far. With `retry`, a question that was the last is not stored twice."""
        store = self.kith.store
        if isinstance(said, Posted):
            same = await self._asked_last(said.text) if retry else []
            return await self._answer(same or await self._store(said), on_text)
        try:
            reply = await run_command(self.kith, said, self.highest_rank)
        except TalkError:
            if said.talk is None:
                raise
            await store.proposals.drop(self.person.id)
            return await self.respond(said.talk, on_text, retry=retry)
        # A call to an outside tool that was just confirmed goes on with its question.
        calls = await store.tool_calls.approved_by(self.person.id, self.chat.id) if said.command == "confirm" else []
        asked = await store.messages.by_id(OPERATOR, [call.question_id or 0 for call in calls[-1:]])
        return await self._answer(list(asked.values()), on_text) if asked else SessionReply(reply)

    async def exchanges(self) -> list[dict[str, Any]]:
        audience = await self.kith.audiences.of(self.chat, self.person)
        return await self.kith.actions.turns.exchanges(audience, self.chat.id, self.person.id, self.thread)

    def to_json(self, said: SessionReply) -> dict[str, object]:
        how = describe(said.answer) if said.answer else {"intent": "command"}
        sources = [entry.to_json() for entry in said.answer.recalled] if said.answer else []
        return {
            "text": said.reply.text or said.reply.reaction or "",
            "answer_id": said.writing_id,
            "intent": how["intent"],
            "sources": sources,
            "playbooks": how.get("playbooks", []),
            **{key: how.get(key) for key in ("provider", "model", "usage", "failure")},
        }

    async def _asked_last(self, text: str) -> list[Message]:
        last = await self.kith.store.messages.latest(OPERATOR, self.chat.id, self.thread, 1)
        theirs = (one for one in last if one.speaker_id == self.person.id and one.outside_id.startswith(OFF_PLATFORM))
        return [one for one in theirs if one.text == text]

    async def _store(self, posted: Posted) -> list[Message]:
        if not posted.text.strip():
            raise InputError("There is nothing to answer. Write a question.")
        written = self.kith.memory.written_languages
        chat = await written.with_language(await self.kith.store.chats.get(self.chat.id) or self.chat)
        new = NewMessage(
            chat=chat,
            speaker=self.person,
            outside_id=posted.id,
            time=posted.time,
            text=posted.text,
            thread=self.thread,
            to_kith=True,
        )
        if not (stored := await self.kith.memory.add([new])):
            raise KithError(f"{self.person.name} has opted out, so nothing that they say is stored or answered.")
        await written.note([(chat.id, self.person.id, code) for code in await written.of_messages(stored)])
        return stored

    async def _answer(self, messages: Sequence[Message], on_text: Callable[[str], None] | None) -> SessionReply:
        kith, to = self.kith, Address(self.chat.place, self.thread)
        chat = await kith.store.chats.get(self.chat.id) or self.chat
        question = Question(chat, self.person, messages, to, highest_rank=self.highest_rank)
        for _ in range(ATTEMPTS):
            started = perf_counter()
            try:
                result = await answer(kith, question, lambda draft: on_text(draft.markdown()) if on_text else None)
                writing = await save_turn(kith.memory, kith.clock(), question, result, perf_counter() - started)
            except SourcesLostError:
                continue
            if result.completion and await needs_summary(kith.store, question):
                await summarise(
                    kith.store, kith.audiences, kith.meter, self.chat, kith.config.of(self.chat).zone, question.last
                )
            return SessionReply(
                Reply(result.markdown, reaction=result.reaction), result, writing.id if writing else None
            )
        raise KithError("What the answer drew on was forgotten while it was being written. Ask again.")


async def open_session(kith: Kith, actor: Actor, thread: str | None = None) -> Session:
    """The operator can still give the commands of someone who has opted out, `optin` among them."""
    actors = kith.actions.actors
    return Session(kith, *await (actors.author if actor.operator else actors.writer)(actor), thread, actor.highest_rank)
