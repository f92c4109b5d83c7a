"""Taking web pages in, and how the queue of documents stands."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from adapters.web import schemas
from adapters.web.dependencies import Acting, Body, Calling, Id, Looking, Name, Operator, Paging, Words
from kg.types.documents import STATES, State

router = APIRouter(tags=["documents"])


class Crawl(Body):
    """A request to learn a web page."""

    url: Annotated[Words, Field(pattern=r"^[Hh][Tt][Tt][Pp][Ss]?://")]
    chat: Name | None = Field(None, description="The chat that it belongs to. A bound token's is its own.")
    tags: list[Name] = Field([], max_length=20, description="The config can give a tag's documents to chats.")
    priority: int = Field(1, ge=1, le=10, description="Higher ones are extracted first.")


@router.post("/crawl/store", response_model=schemas.Taken, status_code=202)
async def store_page(actions: Acting, actor: Calling, body: Crawl) -> object:
    """Fetch a page and keep it. Its passages can be found at once, and its graph is queued."""
    actor = await actions.actors.looking(actor, body.chat, None)
    outcome, document = await actions.documents.store_page(actor, body.url, body.tags, body.priority)
    return {"outcome": outcome, "document": (await actions.documents.described(actor, [document]))[0]}


@router.get("/crawl/status", response_model=schemas.Queue)
async def queue_status(actions: Acting, actor: Looking) -> object:
    """How many documents are in each state."""
    counts = Counter(document.state for document in await actions.documents.all(actor))
    return {state: counts[state] for state in STATES}


@router.get("/documents", response_model=schemas.Documents)
async def list_documents(
    actions: Acting, actor: Looking, page: Paging, state: State | None = None, failed_first: bool = False
) -> object:
    """The newest first."""
    found = [one for one in await actions.documents.all(actor) if state in (None, one.state)]
    found.sort(key=lambda document: (not (failed_first and document.state == "failed"), -document.id))
    return {"documents": await actions.documents.described(actor, page.of(found)), **page.among(len(found))}


@router.get("/documents/{id}", response_model=schemas.Document)
async def read_document(actions: Acting, actor: Looking, id: Id) -> object:
    return (await actions.documents.described(actor, [await actions.documents.find(actor, id)]))[0]


@router.post("/documents/{id}/retry", response_model=schemas.Document)
async def retry_document(actions: Acting, actor: Operator, id: Id) -> object:
    """Try a failed document again."""
    document = await actions.documents.retry(actor, await actions.documents.find(actor, id))
    return (await actions.documents.described(actor, [document]))[0]


@router.delete("/documents/{id}", response_model=schemas.Forgotten)
async def remove_document(actions: Acting, actor: Operator, id: Id) -> object:
    """Remove a document, and all that Kith made from it."""
    return {
        "forgotten": {"documents": await actions.documents.remove(actor, [await actions.documents.find(actor, id)])}
    }
