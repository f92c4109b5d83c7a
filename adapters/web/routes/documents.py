"""Taking web pages in, and how the queue of documents stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from adapters.web import schemas
from adapters.web.dependencies import Body, Calling, Id, Looking, Name, Operator, Paging, Words
from bot.actions.actor import Actor, ForbiddenError
from bot.documents import default_filing
from kg.documents.errors import UnreadableError
from kg.errors import InputError, NotFoundError
from kg.types.audience import OPERATOR
from kg.types.documents import STATES, Document, Filing, State

router = APIRouter(tags=["documents"])


class Crawl(Body):
    url: Annotated[Words, Field(pattern=r"^[Hh][Tt][Tt][Pp][Ss]?://")]
    chat: Name | None = Field(None, description="The chat that it belongs to. A bound token's is its own.")
    tags: list[Name] = Field([], max_length=20, description="The config can give a tag's documents to chats.")
    priority: int = Field(1, ge=1, le=10, description="Higher ones are extracted first.")


@router.post("/crawl/store", response_model=schemas.Taken, status_code=202)
async def store_page(actor: Calling, body: Crawl) -> object:
    """Fetch a page and keep it. Its passages can be found at once, and its graph is queued."""
    actor = await actor.looking(body.chat, None)
    kith, filing = actor.kith, await _filing(actor, body)
    read = await kith.pipeline.reader.url(body.url)
    if isinstance(read.content, UnreadableError):
        raise InputError(f"{read.source} cannot be read: {read.content}")
    taken = await kith.library.take(read, filing)
    found = await kith.library.by_id(OPERATOR, [taken.document_id or 0])
    if not found:
        raise InputError("The page was removed while it was being stored.")
    return {"outcome": taken.outcome, "document": (await _described(actor, list(found.values())))[0]}


async def _filing(actor: Actor, body: Crawl) -> Filing:
    filing, chat = default_filing(actor.kith.config), actor.viewpoint.chat
    if actor.operator:
        tags = tuple(dict.fromkeys(filter(None, (tag.strip().lower() for tag in body.tags))))
        return replace(filing, chat_id=chat.id if chat else None, tags=tags, priority=body.priority)
    if body.tags or body.priority != filing.priority:
        raise ForbiddenError("Only the operator can give tags or a priority.")
    session, most = await actor.session(), actor.kith.config.documents.max_per_chat
    documents = await actor.kith.library.documents(actor.audience)
    if sum(one.chat_id == session.chat.id and one.speaker_id is not None for one in documents) >= most:
        raise InputError(f"This chat has its {most} documents. `learn remove` in the chat makes room.")
    return replace(filing, chat_id=session.chat.id, speaker_id=session.person.id)


@router.get("/crawl/status", response_model=schemas.Queue)
async def queue_status(actor: Looking) -> object:
    """How many documents are in each state."""
    counts = Counter(document.state for document in await actor.kith.library.documents(actor.audience))
    return {state: counts[state] for state in STATES}


@router.get("/documents", response_model=schemas.Documents)
async def list_documents(actor: Looking, page: Paging, state: State | None = None) -> object:
    """The newest first."""
    found = [one for one in await actor.kith.library.documents(actor.audience) if state in (None, one.state)]
    found.sort(key=lambda document: -document.id)
    return {"documents": await _described(actor, page.of(found)), **page.among(len(found))}


@router.get("/documents/{id}", response_model=schemas.Document)
async def read_document(actor: Looking, id: Id) -> object:
    return (await _described(actor, [await _find(actor, id)]))[0]


@router.delete("/documents/{id}", response_model=schemas.Forgotten)
async def remove_document(actor: Operator, id: Id) -> object:
    """Remove a document, and all that Kith made from it."""
    return {"forgotten": {"documents": await actor.kith.library.remove([(await _find(actor, id)).id])}}


async def _find(actor: Actor, document_id: int) -> Document:
    if (document := (await actor.kith.library.by_id(actor.audience, [document_id])).get(document_id)) is None:
        raise NotFoundError("There is no such document.")
    return document


async def _described(actor: Actor, documents: Sequence[Document]) -> list[dict[str, Any]]:
    """A source or a failure can name a path on the server, which is for the operator alone."""
    chats = await actor.kith.store.chats.by_id(one.chat_id for one in documents if one.chat_id)
    return [
        {
            "id": one.id,
            "title": one.title if actor.operator or one.sha256 else "",
            "source": one.source if actor.operator else one.link or "",
            "link": one.link,
            "chat": chats[one.chat_id].name if one.chat_id in chats else None,
            "time": one.time.isoformat(),
            "state": one.state,
            "reason": one.reason if actor.operator else None,
            "chunks": one.chunks,
            "entities": one.entities,
        }
        for one in documents
    ]
