"""Messages in and out, the chats and people that they belong to, and talking to Kith."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import AliasChoices, Field, model_validator

from adapters.web import schemas
from adapters.web.dependencies import Acting, Body, Calling, FromViewpoint, Looking, Name, Paging, Text, Time
from adapters.web.errors import error_json
from adapters.web.prose import tree_of
from bot.actions.messages import SentMessage
from bot.events import Invoked, Posted
from bot.runtime.session import Session
from kg.memory.export import message_json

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
    """Messages to store."""

    messages: list[Line] = Field(min_length=1, max_length=MOST_MESSAGES)

    @model_validator(mode="before")
    @classmethod
    def _one_alone(cls, given: Any) -> Any:
        return {"messages": [given]} if isinstance(given, dict) and "text" in given else given


class Saying(FromViewpoint):
    """Something said to Kith, to be answered."""

    text: Annotated[Text, Field(validation_alias=AliasChoices("text", "message"))]
    session: Name | None = Field(None, description="The conversation to go on with, or to start.")
    stream: bool = False
    retry: bool = Field(False, description="If the session's last question has this text, answer that again.")
    tree: bool = Field(False, description="Add the Markdown as a tree of texts and `[tag, attributes, tree]`.")


@router.post("/messages", response_model=schemas.Stored, status_code=201)
async def add_messages(actions: Acting, actor: Calling, body: Lines) -> object:
    """Store messages, or one given alone. Nothing is answered, and nothing is posted to a platform."""
    stored = await actions.messages.add(actor, [SentMessage(**line.model_dump()) for line in body.messages])
    return {"stored": stored, "skipped": len(body.messages) - stored}


@router.get("/messages", response_model=schemas.MessagePage)
async def list_messages(actions: Acting, actor: Looking, page: Paging) -> object:
    """The newest first."""
    messages, total = await actions.messages.page(actor, page.limit, page.offset)
    return {"messages": [message_json(message) for message in messages], **page.among(total)}


@router.get("/chats", response_model=schemas.Chats)
async def list_chats(actions: Acting, actor: Looking, page: Paging) -> object:
    """Those that are heard, in whole or in part."""
    chats = await actions.messages.chats(actor)
    rows = [{"id": chat.address, "name": chat.name, "direct": chat.place.direct} for chat in page.of(chats)]
    return {"chats": rows, **page.among(len(chats))}


@router.get("/people", response_model=schemas.People)
async def list_people(actions: Acting, actor: Looking, page: Paging) -> object:
    """Those who are heard to speak."""
    people, total = await actions.messages.people(actor, page.limit, page.offset)
    return {"people": [{"id": person.address, "name": person.name} for person in people], **page.among(total)}


@router.post("/chat", response_model=schemas.Answer, responses={200: {"content": {EVENTS: {}}}})
async def chat(actions: Acting, request: Request, actor: Calling, body: Saying) -> object:
    """Say something to Kith. It is remembered in that chat, and nothing is posted to a platform.

    With `stream`, the answer comes as events: `text` with the whole Markdown so far, then `done` or `error`.
    """
    actor = await actions.actors.looking(actor, body.chat, body.person)
    await actions.actors.writer(actor)
    session: Session = await request.app.state.open_session(actor, body.session or None)
    said = await session.read(body.text)
    if body.stream or request.headers.get("accept") == EVENTS:
        return StreamingResponse(_events(session, said, body), media_type=EVENTS, headers={"X-Accel-Buffering": "no"})
    return await _answer(session, said, body, [])


@router.get("/chat", response_model=schemas.Exchanges)
async def read_chat(request: Request, actor: Looking, session: Name = "") -> object:
    """The caller's latest questions in that conversation, oldest first, each with its answer if there is one."""
    opened: Session = await request.app.state.open_session(actor, session or None)
    exchanges = await opened.exchanges()
    for answer in filter(None, (one["answer"] for one in exchanges)):
        answer["tree"] = await asyncio.to_thread(tree_of, answer["text"])
    return {"exchanges": exchanges}


async def _answer(session: Session, said: Posted | Invoked, body: Saying, drafts: list[str]) -> dict[str, object]:
    def keep(draft: str) -> None:
        drafts[:] = [draft]

    done = await session.respond(said, keep, retry=body.retry)
    answer = session.to_json(done) | ({"file": done.reply.file.text} if done.reply.file else {})
    return answer | await _text(str(answer["text"]), body)


async def _text(markdown: str, body: Saying) -> dict[str, object]:
    return {"text": markdown} | ({"tree": await asyncio.to_thread(tree_of, markdown)} if body.tree else {})


async def _events(session: Session, said: Posted | Invoked, body: Saying) -> AsyncIterator[str]:
    """A caller who hangs up ends the turn."""
    drafts: list[str] = []
    turn = asyncio.create_task(_answer(session, said, body, drafts))
    try:
        while not turn.done():
            await asyncio.wait([turn], timeout=EVENT_SECONDS)
            if drafts:
                yield _event("text", await _text(drafts.pop(), body))
        error = turn.exception()
        yield _event("error", error_json(error)[1]) if error else _event("done", turn.result())
    finally:
        turn.cancel()


def _event(name: str, data: object) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
