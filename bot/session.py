"""Talking to Kith from the terminal, the console or a program: the same turn, with a caller who waits for it."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from bot.access.clearance import SourcesLostError
from bot.access.rules import OPERATOR_ACCOUNT, Rank
from bot.access.viewpoint import Viewpoint
from bot.app import Kith
from bot.commands import as_command, as_confirmation, invocation, run_command
from bot.events import Address, Posted, Reply
from bot.router import answer
from bot.turn.context import Answer, Question
from bot.turn.saving import describe, save_turn
from bot.turn.summaries import needs_summary, summarise
from kg.errors import InputError, KithError
from kg.memory.masking import mask_secrets
from kg.text import storable
from kg.types.identity import Place
from kg.types.messages import Chat, NewMessage, Person

TERMINAL = Place("terminal", "terminal", direct=True, name="terminal")
ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class SessionReply:
    reply: Reply
    answer: Answer | None = None
    """None for the output of a command."""


@dataclass(frozen=True, slots=True)
class Session:
    kith: Kith
    chat: Chat
    person: Person
    thread: str | None
    highest_rank: Rank = Rank.OWNER
    """The most that this way in may use, whatever the person's rank is in the chat."""

    async def say(self, text: str, on_text: Callable[[str], None] | None = None) -> SessionReply:
        """`on_text` gets the whole Markdown so far."""
        if not text.strip():
            raise InputError("There is nothing to answer. Write a question.")
        kith, languages = self.kith, self.kith.memory.languages
        message = Posted(
            place=self.chat.place,
            sender=self.person.account,
            id=f"direct/{uuid.uuid4().hex}",
            time=kith.clock(),
            text=mask_secrets(storable(text)),
            thread=self.thread,
            mentions_kith=True,
        )
        command = as_command(message, languages)
        if command is None and self.person.id in await kith.store.proposals.open(kith.clock()):
            if confirmation := as_confirmation(text, languages):
                command = invocation(message, confirmation, "")
            else:
                await kith.store.proposals.drop(self.person.id)
        return (
            SessionReply(await run_command(kith, command, self.highest_rank))
            if command
            else await self._answer(message, on_text)
        )

    def to_json(self, said: SessionReply) -> dict[str, object]:
        how = describe(said.answer) if said.answer else {"intent": "command"}
        sources = [entry.to_json() for entry in said.answer.recalled] if said.answer else []
        return {
            "text": said.reply.text or said.reply.reaction or "",
            "intent": how["intent"],
            "sources": sources,
            "playbooks": how.get("playbooks", []),
            **{key: how.get(key) for key in ("provider", "model", "usage", "failure")},
        }

    async def _answer(self, posted: Posted, on_text: Callable[[str], None] | None) -> SessionReply:
        kith = self.kith
        new = NewMessage(
            chat=self.chat,
            speaker=self.person,
            outside_id=posted.id,
            time=posted.time,
            text=posted.text,
            thread=self.thread,
            to_kith=True,
        )
        if not (stored := await kith.memory.add([new])):
            raise KithError(f"{self.person.name} has opted out, so nothing that they say is stored or answered.")
        question = Question(self.chat, self.person, stored, Address(self.chat.place, self.thread))
        for _ in range(ATTEMPTS):
            started = perf_counter()
            try:
                result = await answer(kith, question, lambda markdown: on_text(markdown()) if on_text else None)
                await save_turn(kith.memory, kith.clock(), question, result, perf_counter() - started)
            except SourcesLostError:
                continue
            if result.completion and await needs_summary(kith.store, question):
                await summarise(
                    kith.store, kith.audiences, kith.meter, self.chat, kith.config.of(self.chat).zone, question.last
                )
            return SessionReply(Reply(result.markdown, reaction=result.reaction), result)
        raise KithError("What the answer drew on was forgotten while it was being written. Ask again.")


async def open_session(kith: Kith, viewpoint: Viewpoint, thread: str | None = None) -> Session:
    """With no chat, each person has a direct chat of their own, and the operator has the terminal's."""
    person = viewpoint.person or await kith.store.people.ensure(OPERATOR_ACCOUNT)
    chat = viewpoint.chat
    if chat is None:
        own = Place("terminal", person.address, direct=True, name=f"terminal of {person.name}")
        chat = await kith.store.chats.ensure(own if viewpoint.person else TERMINAL)
        await kith.store.chats.set_partner(chat, person)
    return Session(kith, chat, person, thread)
