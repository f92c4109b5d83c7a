"""The model's tools for memory."""

from datetime import date, datetime, time, timedelta

from pydantic import Field

from bot.config.fields import Section
from bot.turn.context import Offer
from bot.turn.evidence import as_recalled
from bot.turn.toolbox import Tool, ToolContext, typed_tool
from kg.errors import NotFoundError
from kg.language.text import normalise
from kg.memory.masking import mask_secrets
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.text import one_line

RESULTS = 10
NEIGHBOURS = 5
NOTE_LENGTH = 300


class MemorySearch(Section):
    """Search what people said, when the recalled items are not enough."""

    query: str = Field(max_length=1_000)
    person: str | None = Field(None, description="Only what this person said.")
    since: date | None = Field(None, description="YYYY-MM-DD")
    until: date | None = Field(None, description="YYYY-MM-DD, inclusive")


class Around(Section):
    """Read the messages before and after a recalled one."""

    number: int = Field(description="The number of a recalled message.")


class NoteArguments(Section):
    """Offer to save a lasting note, if the asker wants one kept."""

    text: str = Field(min_length=1, max_length=NOTE_LENGTH, description="One sentence, in the asker's voice.")


def memory_tools(memory: Memory) -> list[Tool]:
    return [
        typed_tool(search_memory, MemorySearch, memory),
        typed_tool(read_around, Around, memory),
        typed_tool(propose_memory, NoteArguments, memory),
    ]


async def search_memory(memory: Memory, context: ToolContext, search: MemorySearch) -> str:
    turn = context.turn
    start, end = (datetime.combine(day, time(), turn.zone) if day else None for day in (search.since, search.until))
    query = Query(
        search.query,
        zone=turn.zone,
        exclude=frozenset(message.id for message in turn.question.messages),
        speakers=await _people_called(memory, context, search.person) if search.person else None,
        start=start,
        end=end + timedelta(days=1) if end and end.date() < date.max else None,
    )
    hits = await memory.recall.search(turn.audience, query, RESULTS)
    narrowed = bool(search.person or start or end)
    found = [hit.message for hit in hits if hit.relevant or narrowed]
    return context.show(await as_recalled(memory, turn.audience, found, turn.zone))


async def read_around(memory: Memory, context: ToolContext, around: Around) -> str:
    turn, messages = context.turn, memory.store.messages
    shown = next(
        (entry.item.message for entry in context.citations.numbered(set()) if entry.number == around.number), None
    )
    # It is read again, since it may have been forgotten or edited while the model was thinking.
    message = shown and (await messages.by_id(turn.audience, [shown.id])).get(shown.id)
    if message is None:
        raise NotFoundError("no recalled message has that number")
    alone = message.chat_id in turn.audience.own and message.chat_id not in turn.audience.since
    found = [message] if alone else await messages.around(turn.audience, message, NEIGHBOURS)
    return context.show(await as_recalled(memory, turn.audience, found, turn.zone))


async def propose_memory(memory: Memory, context: ToolContext, note: NoteArguments) -> str:
    text = mask_secrets(one_line(note.text))
    wording = context.turn.say("offer_note", text=text)
    return context.propose(Offer("note", {"text": text}, wording))


async def _people_called(memory: Memory, context: ToolContext, name: str) -> frozenset[int]:
    """An unknown name and one that this audience cannot hear give the same result: nothing."""
    audience, wanted = context.turn.audience, normalise(name)
    if wanted in ("me", "i"):
        return audience.people
    members = await memory.store.members.of_chats(audience.chats)
    return frozenset(
        person for _, person, full, handle in members if wanted in map(normalise, (full, *full.split(), handle or full))
    )
