"""Searching the memory, and the care of its facts."""

import asyncio
import csv
import io
import re
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import AliasChoices, Field

from adapters.web import schemas
from adapters.web.dependencies import (
    DIRECT,
    Acting,
    Body,
    Calling,
    FromViewpoint,
    Id,
    Looking,
    Name,
    Paging,
    Text,
    Words,
)
from bot.actions.actor import Actor
from bot.actions.table import Actions
from kg.graphs.formats.tables import NEEDS_APOSTROPHE
from kg.memory.export import fact_json, message_json
from kg.memory.folding import Fact
from kg.memory.results import Kind

MOST_RESULTS = 1_000
CSV_COLUMNS = ("id", "kind", "subject", "text", "chat", "speaker", "source", "valid_from", "valid_to", "pinned")
BLANKS = re.compile(r"^[\s\x00-\x1f\u200b-\u200f\ufeff]+")

router = APIRouter(prefix="/memory", tags=["memory"])

Count = Annotated[bool, Query(description="False is quicker without a `query`, and leaves `total` and `kinds` null.")]
History = Annotated[bool, Query(description="Add the facts that no longer hold.")]


class Inquiry(FromViewpoint):
    """A question, and from where it is asked."""

    query: Annotated[Words, Field(min_length=1)]
    direct: bool = Field(True, description=DIRECT)


class Search(Inquiry):
    """A request to search memory."""

    k: int = Field(10, ge=1, le=MOST_RESULTS, validation_alias=AliasChoices("k", "limit"))
    kind: Kind | None = None


class Note(FromViewpoint):
    """Something to remember."""

    text: Text


class Correction(Body):
    """What is true instead."""

    text: Text


@router.post("/search", response_model=schemas.Results)
async def search(actions: Acting, actor: Calling, body: Search) -> object:
    """What Kith would recall, best first, with each signal's share of the score."""
    actor = await actions.actors.looking(actor, body.chat, body.person, direct=body.direct)
    return await actions.search.recall(actor, body.query, body.k, body.kind, explain=True)


@router.post("/evidence", response_model=schemas.Evidence)
async def gather_evidence(actions: Acting, actor: Calling, body: Inquiry) -> object:
    """The excerpts of conversations that the model would be shown, in order of time. No model is called."""
    actor = await actions.actors.looking(actor, body.chat, body.person, direct=body.direct)
    return await actions.search.evidence(actor, body.query)


@router.get("/facts", response_model=schemas.FactPage)
async def list_facts(
    actions: Acting,
    actor: Looking,
    page: Paging,
    query: Words = "",
    kind: Name = "",
    history: History = False,
    count: Count = True,
) -> object:
    """The newest first, or with a query the best first."""
    end = page.offset + page.limit
    if not count and not query.strip():
        facts = await actions.facts.newest(actor, end + 1, kind, history=history)
        uncounted = {"kinds": None, "total": None, "next_offset": page.among(len(facts))["next_offset"]}
        return {"facts": [fact_json(fact) for fact in page.of(facts)], **uncounted}
    found = await actions.facts.page(actor, query, kind, slice(page.offset, end), history=history)
    total, kinds = found.kinds[kind] if kind else found.kinds.total(), dict(found.kinds.most_common())
    return {"facts": [fact_json(fact) for fact in found.facts], "kinds": kinds, **page.among(total)}


@router.get("/facts.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def export_facts(
    actions: Acting, actor: Looking, query: Words = "", kind: Name = "", history: History = False
) -> Response:
    """The same list, whole, for a spreadsheet. No cell can act as a formula."""
    facts = (await actions.facts.page(actor, query, kind, slice(None), history=history)).facts
    headers = {"Content-Disposition": 'attachment; filename="facts.csv"'}
    return Response(await asyncio.to_thread(_as_csv, facts), media_type="text/csv", headers=headers)


@router.post("/facts", response_model=schemas.Facts, status_code=201)
async def remember(actions: Acting, actor: Calling, body: Note) -> object:
    """Keep a note, as `remember` does in a chat."""
    actor = await actions.actors.looking(actor, body.chat, body.person)
    return {"facts": [fact_json(fact) for fact in await actions.facts.remember(actor, body.text)]}


@router.get("/facts/{id}", response_model=schemas.FactInFull)
async def read_fact(actions: Acting, actor: Looking, id: Id) -> object:
    """One fact with its history and the messages that state it."""
    fact = await actions.facts.find(actor, id)
    sources = await actions.facts.sources(actor, fact.message_ids)
    context = await actions.facts.context(actor, sources[-1]) if sources else []
    return fact_json(fact) | {
        "history": [fact_json(one) for one in await actions.facts.history(actor, fact)],
        "messages": [message_json(message) for message in sources],
        "context": [message_json(message) for message in context],
        "allowed": await actions.facts.allowed(actor, fact),
    }


@router.put("/facts/{id}/pin", response_model=schemas.Fact)
async def pin(actions: Acting, actor: Looking, id: Id) -> object:
    """Keep a fact from fading."""
    await actions.facts.set_pinned(actor, await actions.facts.find(actor, id), True)
    return fact_json(await actions.facts.find(actor, id))


@router.delete("/facts/{id}/pin", response_model=schemas.Fact)
async def unpin(actions: Acting, actor: Looking, id: Id) -> object:
    await actions.facts.set_pinned(actor, await actions.facts.find(actor, id), False)
    return fact_json(await actions.facts.find(actor, id))


@router.post("/facts/{id}/correction", response_model=schemas.Facts, status_code=201)
async def correct(actions: Acting, actor: Looking, id: Id, body: Correction) -> object:
    """Close a fact, and put what the text states in its place. Answers with the new facts."""
    facts = await actions.facts.correct(actor, await actions.facts.find(actor, id), body.text)
    return {"facts": [fact_json(fact) for fact in facts]}


@router.post("/facts/{id}/correction/preview", response_model=schemas.CorrectionPreview)
async def preview_correction(actions: Acting, actor: Looking, id: Id, body: Correction) -> object:
    """What that correction would state, about whom, and in which chats. Nothing is stored."""
    drafts = await actions.facts.draft_correction(actor, await actions.facts.find(actor, id), body.text)
    return {
        "facts": [
            {"kind": one.statement.kind, "subject": one.subject, "text": one.statement.text}
            for one in drafts[0].statements
        ],
        "chats": [draft.chat.name for draft in drafts],
    }


@router.delete("/facts/{id}/correction", response_model=schemas.Facts)
async def undo_correction(actions: Acting, actor: Looking, id: Id) -> object:
    """Remove the correction that made this fact. Answers with the facts that it had replaced."""
    facts = await actions.facts.undo_correction(actor, await actions.facts.find(actor, id))
    return {"facts": [fact_json(fact) for fact in facts]}


@router.get("/facts/{id}/consequences", response_model=schemas.Consequences)
async def preview_forgetting(actions: Acting, actor: Looking, id: Id) -> object:
    """What forgetting this fact would take, and where it would stay."""
    fact = await actions.facts.find(actor, id)
    sources = await actions.facts.sources(actor, fact.message_ids)
    return {"messages": list(map(message_json, sources)), **await _consequences(actions, actor, fact)}


@router.delete("/facts/{id}", response_model=schemas.Forgotten)
async def forget(actions: Acting, actor: Looking, id: Id) -> object:
    """Forget a fact, its source messages, and all that Kith made from them. Backups and platforms keep their copies."""
    fact = await actions.facts.find(actor, id)
    besides = await _consequences(actions, actor, fact)
    went = await actions.facts.forget(actor, fact.message_ids)
    # Kith's own writings may be in chats that only the operator knows of.
    writings = {"writings": went.writings} if actor.operator else {}
    return {"forgotten": {"messages": went.messages, "facts": went.statements, **writings}, **besides}


async def _consequences(actions: Actions, actor: Actor, fact: Fact) -> dict[str, object]:
    found = await actions.facts.consequences(actor, fact)
    return {
        "also": [fact_json(one) for one in found.also],
        "stays_in": [{"id": chat.address, "name": chat.name, "direct": chat.place.direct} for chat in found.stays_in],
    }


def _inert(cell: str) -> str:
    """A spreadsheet passes over blanks before it looks for the sign of a formula."""
    return f"'{cell}" if cell.startswith(("\t", "\r")) or NEEDS_APOSTROPHE.match(BLANKS.sub("", cell)) else cell


def _as_csv(facts: list[Fact]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(CSV_COLUMNS)
    for row in map(fact_json, facts):
        writer.writerow("" if row[column] is None else _inert(str(row[column])) for column in CSV_COLUMNS)
    # Without the byte order mark, Excel reads it in the system's old encoding.
    return text.getvalue().encode("utf-8-sig")
