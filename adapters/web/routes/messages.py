"""Messages in and out, the chats and people that they belong to, and talking to Kith."""

import asyncio
import json
import uuid
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import AliasChoices, Field, model_validator

from adapters.web import schemas
from adapters.web.dependencies import Body, Calling, FromViewpoint, Looking, Name, Paging, Text, Time
from adapters.web.errors import error_json
from bot.access.viewpoint import find_chat, find_viewpoint
from bot.actions.actor import Actor, ForbiddenError
from bot.session import Session
from kg.errors import InputError, NotFoundError
from kg.memory.export import message_json
from kg.store.messages.pages import Pages
from kg.types.identity import TRANSCRIPT, Account, Place
from kg.types.messages import Chat, NewMessage, Person

MOST_MESSAGES = 1_000
EVENTS = "text/event-stream"
# Each event holds the whole text so far, so they are spaced out.
EVENT_SECONDS = 0.04

router = APIRouter(tags=["messages"])


class Line(Body):
    """A line of a transcript. A bound token gives only `text`, and perhaps `id`, `thread` and `reply_to`."""

    text: Text
    id: Name | None = Field(None, description="With an id, sending it again stores nothing twice.")
    chat: Name | None = None
    speaker: Name | None = None
    time: Time | None = None
    direct: bool = False
    thread: Name | None = None
    reply_to: Name | None = None


class Lines(Body):
    messages: list[Line] = Field(min_length=1, max_length=MOST_MESSAGES)

    @model_validator(mode="before")
    @classmethod
    def _one_alone(cls, given: Any) -> Any:
        return {"messages": [given]} if isinstance(given, dict) and "text" in given else given


class Saying(FromViewpoint):
    text: Annotated[Text, Field(validation_alias=AliasChoices("text", "message"))]
    session: Name | None = Field(None, description="The conversation to go on with, or to start.")
    stream: bool = False


@router.post("/messages", response_model=schemas.Stored, status_code=201)
async def add_messages(actor: Calling, body: Lines) -> object:
    """Store messages, or one given alone. Nothing is answered, and nothing is posted to a platform."""
    origins: dict[tuple[str | None, str | None], tuple[Chat, Person]] = {}
    messages = []
    for line in body.messages:
        if line.time and not actor.operator:
            raise ForbiddenError("Only the operator can date a message. Leave `time` out.")
        if (line.chat, line.speaker) not in origins:
            origins[line.chat, line.speaker] = await _origin(actor, line)
        chat, speaker = origins[line.chat, line.speaker]
        # No id may pass for one of the platform's own, or of another member's.
        prefix = "" if actor.operator and chat.place.platform == TRANSCRIPT else "api/"
        prefix += "" if actor.operator else f"{speaker.id}/"
        messages.append(
            NewMessage(
                chat=chat,
                speaker=speaker,
                outside_id=prefix + (line.id or uuid.uuid4().hex),
                time=line.time or actor.kith.clock(),
                text=line.text,
                thread=line.thread or None,
                reply_to=line.reply_to or None,
            )
        )
    stored = await actor.kith.memory.add(messages)
    return {"stored": len(stored), "skipped": len(messages) - len(stored)}


async def _origin(actor: Actor, line: Line) -> tuple[Chat, Person]:
    """A name that the operator gives for the first time starts a transcript's chat or speaker."""
    store = actor.kith.store
    if not actor.operator:
        session = await (await actor.looking(line.chat, line.speaker)).session()
        return session.chat, session.person
    if not (line.chat and line.chat.strip() and line.speaker and line.speaker.strip()):
        raise InputError("Each message needs a `chat` and a `speaker`.")
    try:
        chat = await find_chat(store, line.chat)
    except NotFoundError:
        chat = await store.chats.ensure(Place(TRANSCRIPT, line.chat, line.direct, line.chat))
    if line.direct and not chat.place.direct:
        raise InputError(f"{chat.name} is a group, and the message says that it is direct. Name another chat.")
    if chat.place.platform == TRANSCRIPT:
        return chat, await store.people.ensure(Account(TRANSCRIPT, line.speaker, line.speaker))
    member = (await find_viewpoint(store, chat.address, line.speaker)).person
    assert member
    return chat, member


@router.get("/messages", response_model=schemas.MessagePage)
async def list_messages(actor: Looking, page: Paging) -> object:
    """The newest first."""
    store = actor.kith.store
    ids = await Pages(store.database).message_ids(actor.audience, page.limit, page.offset)
    found = await store.messages.by_id(actor.audience, ids)
    messages = [message_json(found[one]) for one in ids if one in found]
    return {"messages": messages, **page.among(await store.messages.count(actor.audience))}


@router.get("/chats", response_model=schemas.Chats)
async def list_chats(actor: Looking, page: Paging) -> object:
    """Those that are heard, in whole or in part."""
    audience, store = actor.audience, actor.kith.store
    heard = audience.whole | frozenset(audience.since)
    chats = await store.chats.all() if audience.everything else list((await store.chats.by_id(heard)).values())
    rows = [{"id": chat.address, "name": chat.name, "direct": chat.place.direct} for chat in page.of(chats)]
    return {"chats": rows, **page.among(len(chats))}


@router.get("/people", response_model=schemas.People)
async def list_people(actor: Looking, page: Paging) -> object:
    """Those who are heard to speak."""
    store = actor.kith.store
    ids = await Pages(store.database).speaker_ids(actor.audience)
    people = await store.people.by_id(page.of(ids))
    rows = [{"id": people[one].address, "name": people[one].name} for one in page.of(ids)]
    return {"people": rows, **page.among(len(ids))}


@router.post("/chat", response_model=schemas.Answer, responses={200: {"content": {EVENTS: {}}}})
async def chat(request: Request, actor: Calling, body: Saying) -> object:
    """Say something to Kith. It is remembered in that chat, and nothing is posted to a platform.

    With `stream`, the answer comes as events: `text` with the whole Markdown so far, then `done` or `error`.
    """
    actor = await actor.looking(body.chat, body.person)
    session = await actor.session_for(body.text, body.session or None)
    if body.stream or request.headers.get("accept") == EVENTS:
        return StreamingResponse(_events(session, body.text), media_type=EVENTS, headers={"X-Accel-Buffering": "no"})
    return await _answer(session, body.text, [])


async def _answer(session: Session, text: str, drafts: list[str]) -> dict[str, object]:
    def keep(draft: str) -> None:
        drafts[:] = [draft]

    said = await session.say(text, keep)
    return session.to_json(said) | ({"file": said.reply.file.text} if said.reply.file else {})


async def _events(session: Session, text: str) -> AsyncIterator[str]:
    """A caller who hangs up ends the turn."""
    drafts: list[str] = []
    turn = asyncio.create_task(_answer(session, text, drafts))
    try:
        while not turn.done():
            await asyncio.wait([turn], timeout=EVENT_SECONDS)
            if drafts:
                yield _event("text", {"text": drafts.pop()})
        error = turn.exception()
        yield _event("error", error_json(error)[1]) if error else _event("done", turn.result())
    finally:
        turn.cancel()


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
