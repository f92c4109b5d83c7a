"""The record: topics, decisions, tasks and lists, and people's changes to them."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from adapters.web import schemas
from adapters.web.dependencies import (
    LARGEST_ID,
    Acting,
    Body,
    Calling,
    FromViewpoint,
    Id,
    Looking,
    Name,
    Page,
    Paging,
    Time,
    Words,
)
from bot.actions.record import Change
from kg.errors import InputError
from kg.record.export import entry_json, task_json, topic_json
from kg.store.record.entries import EntryFilter
from kg.types.record import EntryKind

# These lists are worked out as they are read, so they have no total, and paging through them has an end.
DEEPEST = 5_000

router = APIRouter(prefix="/record", tags=["record"])


class NewRecordEntry(FromViewpoint):
    """A task of one's own, or with `list` an item."""

    text: Words
    list: Name = ""
    due: date | None = None


class EntryChange(Body):
    """What to do to an entry."""

    action: Change
    text: Words = Field("", description="For `correct`: what is true instead.")
    other: int | None = Field(None, ge=0, le=LARGEST_ID, description="For `merge`: an entry of the other topic.")


@router.get("/topics", response_model=schemas.TopicPage)
async def list_topics(actions: Acting, actor: Looking, page: Paging, query: Words = "") -> object:
    """The latest first, or with a query the best first."""
    topics = await actions.record.topics(actor, query, _depth(page))
    return {"topics": list(map(topic_json, page.of(topics))), **_next(page, topics)}


@router.get("/topics/{id}", response_model=schemas.Topic)
async def read_topic(actions: Acting, actor: Looking, id: Id) -> object:
    """The topic of the entry with that id."""
    return topic_json((await actions.record.find(actor, id)).topic)


@router.get("/entries", response_model=schemas.EntryPage)
async def list_entries(
    actions: Acting,
    actor: Looking,
    page: Paging,
    query: Words = "",
    kind: EntryKind | None = None,
    since: Time | None = None,
    history: Annotated[bool, Query(description="Add what has been replaced, done or dropped.")] = False,
) -> object:
    """The newest first, or with a query those of the best topics."""
    wanted = EntryFilter(kinds=[kind] if kind else (), since=since)
    entries = await actions.record.entries(actor, query, wanted, _depth(page), history=history)
    return {"entries": list(map(entry_json, page.of(entries))), **_next(page, entries)}


@router.get("/tasks", response_model=schemas.TaskPage)
async def list_tasks(actions: Acting, actor: Looking, page: Paging) -> object:
    """What `todo` lists: the record's open tasks and the promises that patterns found, the most urgent first."""
    tasks = await actions.record.tasks(actor)
    return {"tasks": list(map(task_json, page.of(tasks))), **page.among(len(tasks))}


@router.get("/export.md", response_class=Response, responses={200: {"content": {"text/markdown": {}}}})
async def export_record(actions: Acting, actor: Looking) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="record.md"'}
    return Response(await actions.record.document(actor), media_type="text/markdown", headers=headers)


@router.post("/entries", response_model=schemas.RecordEntry, status_code=201)
async def add_entry(actions: Acting, actor: Calling, body: NewRecordEntry) -> object:
    """Add a task, or an item to a named list."""
    actor = await actions.actors.looking(actor, body.chat, body.person)
    if body.list:
        return entry_json((await actions.record.add_items(actor, body.list, [body.text]))[0])
    return entry_json(await actions.record.add_task(actor, body.text, due=body.due))


@router.post("/entries/{id}/changes", response_model=schemas.RecordEntry)
async def change_entry(actions: Acting, actor: Looking, id: Id, body: EntryChange) -> object:
    """Answers with the entry as it then stands, or after `correct` with the one that took its place."""
    return entry_json(await actions.record.change(actor, id, body.action, body.text, body.other))


def _depth(page: Page) -> int:
    if page.offset > DEEPEST:
        raise InputError(f"`offset` can be {DEEPEST} at most. Narrow the list, or use /record/export.md.")
    return page.offset + page.limit + 1


def _next(page: Page, read: Sequence[object]) -> dict[str, Any]:
    return {"next_offset": page.among(len(read))["next_offset"]}
