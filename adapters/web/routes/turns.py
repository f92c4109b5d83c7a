"""Why Kith said what it said. A turn tells of prompts and money, so it is the operator's to see."""

from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter

from adapters.web import schemas
from adapters.web.dependencies import Id, Looking, Operator, Paging
from bot.app import Kith
from kg.errors import NotFoundError
from kg.memory.export import message_json
from kg.store.messages.pages import Pages
from kg.store.turns.turns import TurnRecord
from kg.types.audience import OPERATOR
from kg.types.messages import Writing

router = APIRouter(prefix="/turns", tags=["turns"])


@router.get("", response_model=schemas.Turns)
async def list_turns(_: Operator, actor: Looking, page: Paging) -> object:
    """The newest first."""
    kith, browsing = actor.kith, Pages(actor.kith.store.database)
    here = actor.viewpoint.chat
    audience = actor.audience.within(frozenset({here.id})) if here else actor.audience
    chats = [chat.id for chat in await kith.store.chats.all() if audience.everything or chat.id in audience.whole]
    ids = await browsing.turn_ids(audience, page.limit, page.offset)
    turns = await kith.store.turns.latest(chats, len(ids), before=ids[0] + 1) if ids else []
    return {"turns": await _described(kith, turns), **page.among(await browsing.turn_count(audience))}


@router.get("/{id}", response_model=schemas.TurnInFull)
async def read_turn(actor: Operator, id: Id) -> object:
    """One turn with the memories that were in its prompt."""
    kith = actor.kith
    turns = await kith.store.turns.latest([chat.id for chat in await kith.store.chats.all()], 1, before=id + 1)
    if not turns or turns[0].id != id:
        raise NotFoundError("There is no such turn.")
    reply = await _reply(kith, turns[0])
    return (await _described(kith, turns))[0] | {"sources": await _sources(kith, reply) if reply else []}


async def _reply(kith: Kith, turn: TurnRecord) -> Writing | None:
    return await kith.store.writings.get(OPERATOR, turn.writing_id) if turn.writing_id else None


async def _described(kith: Kith, turns: Sequence[TurnRecord]) -> list[dict[str, Any]]:
    store = kith.store
    chats = await store.chats.by_id(turn.chat_id for turn in turns)
    people = await store.people.by_id(turn.person_id for turn in turns)
    questions = await store.messages.by_id(OPERATOR, [turn.question_id for turn in turns if turn.question_id])
    described = []
    for turn in turns:
        question, reply = questions.get(turn.question_id or 0), await _reply(kith, turn)
        described.append(
            {
                **turn.details,
                "id": turn.id,
                "chat": chats[turn.chat_id].name,
                "person": people[turn.person_id].name,
                "time": turn.time.isoformat(),
                "question": question and question.text,
                "reply": reply and reply.markdown,
            }
        )
    return described


async def _sources(kith: Kith, reply: Writing) -> list[dict[str, Any]]:
    recalled = [source for source in await kith.store.writings.sources(reply) if source.number]
    messages = await kith.store.messages.by_id(OPERATOR, [s.id for s in recalled if s.kind == "message" and s.id])
    documents = await kith.library.by_id(OPERATOR, [s.id for s in recalled if s.kind == "document" and s.id])
    sources = []
    for source in recalled:
        shown: dict[str, Any] = {"kind": source.kind, "label": source.label, "text": "", "link": None}
        if source.kind == "message" and (message := messages.get(source.id or 0)):
            shown |= message_json(message) | {"label": message.speaker}
        elif source.kind == "document" and (document := documents.get(source.id or 0)):
            shown |= {"kind": "passage", "label": source.label or document.title, "link": document.link}
        sources.append(shown | {"number": source.number, "cited": source.cited})
    return sources
