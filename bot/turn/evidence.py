"""Gathering what may help with a question, from every kind of thing that Kith knows."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, zip_longest

from bot.access.connections import Connections
from bot.config.schema import RecallSettings
from bot.record.lookup import Lookup
from bot.turn.citations import Evidence, of_message
from bot.turn.context import TurnContext
from bot.turn.conversation import Conversation
from bot.turn.entries import find_entries
from kg.memory.evidence import Gathered, Lead, gather
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.record.record import Record
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Message

Finder = Callable[[TurnContext], Awaitable[Sequence[Evidence]]]
"""Searches something besides people's messages, and gives only what is relevant, best first."""
Guide = Callable[[Audience, Query], Awaitable[Sequence[Lead]]]
"""Points to messages that search may not find."""

# A follow-up leans on no more than this many of the turns before it.
EARLIER_TURNS = 3
STANDING_FACTS = 40
NAMED_CHATS, NAMED_PEOPLE = 25, 20
# More than any find can gain, so that it is never cut.
REPLIED_TO_GAIN = 100.0


@dataclass(frozen=True, slots=True)
class Recollection:
    """All that was recalled for a question."""

    talk: Gathered = field(default_factory=Gathered)
    items: Sequence[Evidence] = ()
    """Passages and nodes, best first. The kinds take turns, since their scores cannot be compared."""
    replied_to: Sequence[Message] = ()
    """What the question is a reply to, so that the model can tell what "is this true?" is about."""


@dataclass(frozen=True, slots=True)
class Company:
    """The names of the chats and people that an audience knows, which the model needs in order to search by them."""

    chats: Sequence[str] = ()
    people: Sequence[str] = ()
    moderators: Sequence[str] = ()
    asker_zone: str | None = None


@dataclass(frozen=True, slots=True)
class Gatherer:
    """Gathers excerpts in the one way that turns, the command line, the API and MCP share."""

    memory: Memory
    settings: RecallSettings
    guides: Sequence[Guide]

    async def gather(self, audience: Audience, query: Query, leads: Sequence[Lead] = ()) -> Gathered:
        guided = await asyncio.gather(*(guide(audience, query) for guide in self.guides if query.text))
        settings, leads = self.settings, [*leads, *chain.from_iterable(guided)]
        return await gather(self.memory, audience, query, settings.tokens, leads, settings.most_messages)


def gatherer_of(memory: Memory, settings: RecallSettings) -> Gatherer:
    lookup = Lookup(memory, Record.of(memory))
    return Gatherer(memory, settings, [partial(find_entries, lookup)])


async def recollect(
    gatherer: Gatherer,
    finders: Sequence[Finder],
    turn: TurnContext,
    conversation: Conversation,
    parents: Sequence[Message],
) -> Recollection:
    question = turn.question
    replied_to = [m for m in parents if m.outside_id != question.last.thread or m not in conversation.messages]
    query = Query(
        "" if turn.intent.name == "smalltalk" else question.text,
        earlier=tuple(line.text for line in conversation.lines[-EARLIER_TURNS:]),
        zone=turn.zone,
        emphasis=turn.intent.weights,
        exclude=frozenset(message.id for message in question.messages),
    )
    leads = [Lead(message.id, REPLIED_TO_GAIN) for message in replied_to]
    gathered, found = await asyncio.gather(
        gatherer.gather(turn.audience, query, leads), asyncio.gather(*(find(turn) for find in finders))
    )
    return Recollection(gathered, [item for item in chain.from_iterable(zip_longest(*found)) if item], replied_to)


async def known_company(store: Store, connections: Connections, turn: TurnContext) -> Company:
    audience, asker, place = turn.audience, turn.question.asker, turn.question.chat.place
    standing = None if asker.zone or not place.live else await connections.standing(place, asker.account.id)
    chats, people = await asyncio.gather(
        store.chats.group_names(audience), store.members.best_known(audience.whole, audience.chat, NAMED_PEOPLE + 1)
    )
    return Company(
        chats=list(chats.values()),
        people=[name for name, _ in people],
        moderators=[name for name, moderates in people if moderates],
        asker_zone=asker.zone or (standing.zone if standing else None),
    )


async def standing_facts(memory: Memory, turn: TurnContext) -> list[Evidence]:
    """What the asker has said about themselves, as far as this audience may hear it."""
    asked = {message.id for message in turn.question.messages}
    facts = [fact for fact in await memory.facts.standing(turn.audience) if fact.latest.message_id not in asked]
    facts = facts[:STANDING_FACTS]
    messages = await memory.store.messages.by_id(turn.audience, [fact.latest.message_id for fact in facts])
    return [
        replace(of_message(message, turn.zone, turn.audience.chat), text=fact.text)
        for fact in facts
        if (message := messages.get(fact.latest.message_id))
    ]
