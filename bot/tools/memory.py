"""The model's tools for memory."""

from datetime import date, datetime, time, timedelta

from pydantic import Field

from bot.config.fields import Section
from bot.tools.tool import Tool, ToolContext
from bot.turn.context import Offer
from bot.turn.evidence import as_recalled
from kg.errors import NotFoundError
from kg.language.text import normalise
from kg.memory.masking import mask_secrets
from kg.memory.recall import Query
from kg.text import one_line

RESULTS = 10
NEIGHBOURS = 5
NOTE_LENGTH = 300


class MemorySearch(Section):
    query: str = Field(max_length=1_000)
    person: str | None = Field(None, description="Only what this person said.")
    since: date | None = Field(None, description="YYYY-MM-DD")
    until: date | None = Field(None, description="YYYY-MM-DD, inclusive")


class Around(Section):
    number: int = Field(description="The number of a recalled message.")


class NoteArguments(Section):
    text: str = Field(min_length=1, max_length=NOTE_LENGTH, description="One sentence, in the asker's voice.")


async def search_memory(context: ToolContext, search: MemorySearch) -> str:
    asking = context.asking
    start, end = (datetime.combine(day, time(), asking.zone) if day else None for day in (search.since, search.until))
    query = Query(
        search.query,
        zone=asking.zone,
        exclude=frozenset(message.id for message in asking.question.messages),
        speakers=await _people_called(context, search.person) if search.person else None,
        start=start,
        end=end + timedelta(days=1) if end and end.date() < date.max else None,
    )
    hits = await asking.kith.memory.recall.search(asking.audience, query, RESULTS)
    narrowed = bool(search.person or start or end)
    found = [hit.message for hit in hits if hit.relevant or narrowed]
    return context.show(await as_recalled(asking.kith, asking.audience, found, asking.zone))


async def read_around(context: ToolContext, around: Around) -> str:
    asking, messages = context.asking, context.asking.kith.store.messages
    shown = next(
        (entry.item.message for entry in context.citations.numbered(set()) if entry.number == around.number), None
    )
    # It is read again, since it may have been forgotten or edited while the model was thinking.
    message = shown and (await messages.by_id(asking.audience, [shown.id])).get(shown.id)
    if message is None:
        raise NotFoundError("no recalled message has that number")
    alone = message.chat_id in asking.audience.own and message.chat_id not in asking.audience.since
    found = [message] if alone else await messages.around(asking.audience, message, NEIGHBOURS)
    return context.show(await as_recalled(asking.kith, asking.audience, found, asking.zone))


async def propose_memory(context: ToolContext, note: NoteArguments) -> str:
    text = mask_secrets(one_line(note.text))
    wording = context.asking.kith.notices.say(context.asking.question.chat, "offer_note", text=text)
    return context.propose(Offer("note", {"text": text}, wording))


async def _people_called(context: ToolContext, name: str) -> frozenset[int]:
    """An unknown name and one that this audience cannot hear give the same result: nothing."""
    audience, wanted = context.asking.audience, normalise(name)
    if wanted in ("me", "i"):
        return audience.people
    members = await context.asking.kith.store.members.of_chats(audience.chats)
    return frozenset(
        person for _, person, full, handle in members if wanted in map(normalise, (full, *full.split(), handle or full))
    )


MEMORY_TOOLS = (
    Tool(
        "search_memory", "Search what people said, when the recalled items are not enough.", MemorySearch, search_memory
    ),
    Tool("read_around", "Read the messages before and after a recalled one.", Around, read_around),
    Tool("propose_memory", "Offer to save a lasting note, if the asker wants one kept.", NoteArguments, propose_memory),
)
