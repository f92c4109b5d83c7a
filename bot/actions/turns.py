"""Why Kith said what it said. A turn tells of prompts and money, so it is the operator's to see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from typing import Any

from bot.actions.actor import Actor
from bot.outside.calls import OutsideTools
from kg.documents.library import Library
from kg.errors import NotFoundError
from kg.memory.evidence import quote
from kg.memory.export import message_json
from kg.memory.memory import Memory
from kg.store.messages.pages import Pages
from kg.store.store import Store
from kg.store.turns.turns import TurnRecord
from kg.types.audience import OPERATOR, Audience
from kg.types.messages import Writing

EXCHANGES = 30


@dataclass(frozen=True, slots=True)
class TurnActions:
    """Reading the turns that are on record."""

    store: Store
    memory: Memory
    library: Library
    outside: OutsideTools

    async def page(self, actor: Actor, limit: int, offset: int) -> tuple[list[dict[str, Any]], int]:
        """The newest first, and the total."""
        actor.need_operator()
        pages, here = Pages(self.store.database), actor.viewpoint.chat
        audience = actor.audience.within(frozenset({here.id})) if here else actor.audience
        chats = [chat.id for chat in await self.store.chats.all() if audience.everything or chat.id in audience.whole]
        ids = await pages.turn_ids(audience, limit, offset)
        turns = await self.store.turns.latest(chats, len(ids), before=ids[0] + 1) if ids else []
        return await self._described(turns), await pages.turn_count(audience)

    async def one(self, actor: Actor, turn_id: int) -> dict[str, Any]:
        """With the memories that were in its prompt, and its calls to outside tools."""
        actor.need_operator()
        turns = await self.store.turns.latest([chat.id for chat in await self.store.chats.all()], 1, before=turn_id + 1)
        if not turns or turns[0].id != turn_id:
            raise NotFoundError("There is no such turn.")
        reply, calls = await self._reply(turns[0]), await self.outside.reports(turns[0].details, OPERATOR)
        more = {
            "sources": await self._sources(reply, turns[0]) if reply else [],
            "outside_calls": [c.to_json() for c in calls],
        }
        return (await self._described(turns))[0] | more | {"excerpts": await self._excerpts(reply) if reply else []}

    async def exchanges(self, audience: Audience, chat: int, person: int, thread: str | None) -> list[dict[str, Any]]:
        """That person's latest questions in a conversation, oldest first, with the replies that may still be heard."""
        asked = await self.store.messages.latest(audience, chat, thread, EXCHANGES)
        replies = {one.question_id: one for one in await self.store.writings.latest(audience, chat, thread, EXCHANGES)}
        exchanges = []
        for question in (one for one in asked if one.to_kith and one.speaker_id == person):
            reply = replies.get(question.id)
            turn = await self.store.turns.of_writing(reply.id) if reply else None
            answer = reply and {
                "text": reply.markdown,
                "sources": await self._sources(reply, turn),
                "failure": turn and turn.details.get("failure"),
            }
            exchanges.append({"question": question.text, "time": question.time.isoformat(), "answer": answer})
        return exchanges

    async def _excerpts(self, reply: Writing) -> list[dict[str, Any]]:
        shown = [s for s in await self.store.writings.sources(reply) if s.number and s.kind == "message"]
        talk = await quote(self.memory, OPERATOR, [source.id or 0 for source in shown], UTC)
        return list(talk.to_json({source.id or 0 for source in shown if source.cited})["excerpts"])

    async def _reply(self, turn: TurnRecord) -> Writing | None:
        return await self.store.writings.get(OPERATOR, turn.writing_id) if turn.writing_id else None

    async def _described(self, turns: Sequence[TurnRecord]) -> list[dict[str, Any]]:
        store = self.store
        chats = await store.chats.by_id(turn.chat_id for turn in turns)
        people = await store.people.by_id(turn.person_id for turn in turns)
        questions = await store.messages.by_id(OPERATOR, [turn.question_id for turn in turns if turn.question_id])
        described = []
        for turn in turns:
            question, reply = questions.get(turn.question_id or 0), await self._reply(turn)
            described.append(
                {
                    **turn.details,
                    "id": turn.id,
                    "chat": chats[turn.chat_id].name,
                    "person": people[turn.person_id].name,
                    "time": turn.time.isoformat(),
                    "answer_id": reply and reply.id,
                    "question": question and question.text,
                    "reply": reply and reply.markdown,
                }
            )
        return described

    async def _sources(self, reply: Writing, turn: TurnRecord | None) -> list[dict[str, Any]]:
        recalled = [source for source in await self.store.writings.sources(reply) if source.number]
        messages = await self.store.messages.by_id(OPERATOR, [s.id for s in recalled if s.kind == "message" and s.id])
        documents = await self.library.by_id(OPERATOR, [s.id for s in recalled if s.kind == "document" and s.id])
        order = {number: place for place, number in enumerate(turn.details.get("cited", ()) if turn else (), 1)}
        sources = []
        for source in recalled:
            shown: dict[str, Any] = {"kind": source.kind, "label": source.label, "text": "", "link": None}
            if source.kind == "message" and (message := messages.get(source.id or 0)):
                shown |= message_json(message) | {"label": message.speaker}
            elif source.kind == "document" and (document := documents.get(source.id or 0)):
                shown |= {"kind": "passage", "label": source.label or document.title, "link": document.link}
            sources.append(
                shown | {"number": source.number, "cited": source.cited, "shown_as": order.get(source.number)}
            )
        return sources
