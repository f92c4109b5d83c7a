"""The model's tools for memory."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta

from pydantic import Field

from bot.config.fields import Section
from bot.turn.citations import of_message
from bot.turn.context import Offer, TurnContext
from bot.turn.toolbox import NOTHING_FOUND, Tool, ToolContext, typed_tool
from kg.errors import InputError, NotFoundError
from kg.language.text import normalise
from kg.memory import evidence
from kg.memory.facts import matching
from kg.memory.masking import mask_secrets
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.text import one_line
from kg.tokens import cut_to_tokens

# A full page stays within the default of `models.tool_result_tokens`.
PAGE, LISTED_TOKENS, PAGE_TOKENS = 25, 80, 2_800
SEARCHED_TOKENS = 4_000
NEIGHBOURS, LONGEST_THREAD = 8, 100
NOTE_LENGTH = 300


class Filters(Section):
    """What the tools for messages narrow by."""

    query: str = Field("", max_length=1_000)
    chat: str | None = None
    person: str | None = Field(None, description="The speaker")
    since: date | None = None
    until: date | None = Field(None, description="Inclusive")
    page: int = 1


class MemorySearch(Filters):
    """Find what was said on a subject, best page first. With no query, catch up on a chat or period."""


class MessageListing(Filters):
    """Count and list every message that has the query's words, latest page first. With no query, read everything."""


class Around(Section):
    """Read the thread of a numbered message, or the talk around it."""

    number: int


class FactListing(Section):
    """List noted decisions, facts about people, or their open tasks. Not all that was said is noted."""

    query: str = Field("", max_length=1_000)
    person: str | None = None
    tasks: bool = False
    page: int = 1


class NoteArguments(Section):
    """Offer to save a lasting note, if the asker wants one kept."""

    text: str = Field(min_length=1, max_length=NOTE_LENGTH, description="One sentence, in the asker's voice.")


def memory_tools(memory: Memory) -> list[Tool]:
    return [
        typed_tool(search_memory, MemorySearch, memory),
        typed_tool(list_messages, MessageListing, memory),
        typed_tool(read_around, Around, memory),
        typed_tool(list_facts, FactListing, memory),
        typed_tool(propose_memory, NoteArguments, memory),
    ]


async def search_memory(memory: Memory, context: ToolContext, search: MemorySearch) -> str:
    query, start = await _query(memory, context.turn, search), _offset(search.page)
    found = await evidence.gather(memory, context.turn.audience, query, SEARCHED_TOKENS)
    if found.read_through and not search.query.strip() and search.page == 1:
        return context.show_talk(found, PAGE_TOKENS)
    page = replace(found, quotations=found.quotations[start : start + PAGE], read_through=None)
    return _paged(context.show_talk(_shortened(page)), "finds", len(found.quotations), search.page)


async def list_messages(memory: Memory, context: ToolContext, listing: MessageListing) -> str:
    query = await _query(memory, context.turn, listing)
    found = await evidence.list_messages(memory, context.turn.audience, query, _offset(listing.page), PAGE)
    return _paged(context.show_talk(_shortened(found.page)), "messages", found.total, listing.page)


async def read_around(memory: Memory, context: ToolContext, around: Around) -> str:
    audience, messages = context.turn.audience, memory.store.messages
    shown = next(
        (entry.item.message for entry in context.citations.numbered(set()) if entry.number == around.number), None
    )
    # It is read again, since it may have been forgotten or edited while the model was thinking.
    message = shown and (await messages.by_id(audience, [shown.id])).get(shown.id)
    if message is None:
        raise NotFoundError("no recalled message has that number")
    found = [message]
    if message.chat_id not in audience.own or message.chat_id in audience.since:
        found += await messages.around(audience, message, NEIGHBOURS)
        thread = await messages.latest(audience, message.chat_id, message.thread or message.outside_id, LONGEST_THREAD)
        found += reversed(thread)
    quoted = await evidence.quote(memory, audience, [each.id for each in found], context.turn.zone)
    return context.show_talk(quoted, PAGE_TOKENS)


async def list_facts(memory: Memory, context: ToolContext, listing: FactListing) -> str:
    turn, start = context.turn, _offset(listing.page)
    if listing.person:
        facts = await memory.facts.about(turn.audience, await _people_called(memory, turn, listing.person))
    else:
        facts = await memory.facts.all(turn.audience, kinds=["commitment"] if listing.tasks else None)
    facts = [fact for fact in reversed(facts) if fact.kind == "commitment" or not listing.tasks]
    facts = matching(facts, listing.query) if listing.query.strip() else facts
    page = facts[start : start + PAGE]
    messages = await memory.store.messages.by_id(turn.audience, [fact.latest.message_id for fact in page])
    items = [
        replace(of_message(message, turn.zone, turn.audience.chat), text=fact.text)
        for fact in page
        if (message := messages.get(fact.latest.message_id))
    ]
    return _paged(context.show(items, LISTED_TOKENS), "facts", len(facts), listing.page)


async def propose_memory(memory: Memory, context: ToolContext, note: NoteArguments) -> str:
    text = mask_secrets(one_line(note.text))
    wording = context.turn.say("offer_note", text=text)
    return context.propose(Offer("note", {"text": text}, wording))


def _offset(page: int) -> int:
    if page < 1:
        raise InputError("the first page is 1")
    return (page - 1) * PAGE


def _paged(shown: str, what: str, total: int, page: int) -> str:
    return f"{total} {what} in all. Page {page} of {-(-total // PAGE)}:\n{shown}" if total else NOTHING_FOUND


def _shortened(page: evidence.Gathered) -> evidence.Gathered:
    return replace(page, quotations=[replace(q, text=cut_to_tokens(q.text, LISTED_TOKENS)) for q in page.quotations])


async def _query(memory: Memory, turn: TurnContext, filters: Filters) -> Query:
    start, end = (datetime.combine(day, time(), turn.zone) if day else None for day in (filters.since, filters.until))
    query = Query(
        filters.query,
        zone=turn.zone,
        exclude=frozenset(message.id for message in turn.question.messages),
        speakers=await _people_called(memory, turn, filters.person) if filters.person else None,
        chats=await _chats_called(memory, turn, filters.chat) if filters.chat else None,
        start=start,
        end=end + timedelta(days=1) if end and end.date() < date.max else None,
    )
    if not (query.text.strip() or query.filtered):
        raise InputError("give a query, a chat, a person or a period")
    return query


async def _chats_called(memory: Memory, turn: TurnContext, name: str) -> frozenset[int]:
    """An unknown name and one that this audience cannot hear give the same result: nothing."""
    if (wanted := normalise(name)) == "here":
        return frozenset({turn.question.chat.id})
    names = await memory.store.chats.group_names(turn.audience)
    return frozenset(chat for chat, called in names.items() if normalise(called) == wanted)


async def _people_called(memory: Memory, turn: TurnContext, name: str) -> frozenset[int]:
    """As with chats, nothing tells that a name is known elsewhere."""
    audience, wanted = turn.audience, normalise(name)
    if wanted in ("me", "i"):
        return audience.people
    members = await memory.store.members.of_chats(audience.chats)
    return frozenset(
        person for _, person, full, handle in members if wanted in map(normalise, (full, *full.split(), handle or full))
    )
