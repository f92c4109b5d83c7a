"""Gathering what may help with a question, from every kind of thing that Kith knows."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace
from datetime import tzinfo
from itertools import chain, zip_longest

from bot.turn.citations import Evidence, of_message
from bot.turn.context import TurnContext
from bot.turn.conversation import Conversation
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.types.audience import Audience
from kg.types.messages import Message, Source

Finder = Callable[[TurnContext], Awaitable[Sequence[Evidence]]]
"""Searches something besides people's messages, and gives only what is relevant, best first."""

# A follow-up leans on no more than this many of the turns before it.
EARLIER_TURNS = 3
STANDING_FACTS = 40
REPLIED_TO = "(the message to answer is a reply to this one)"


async def recollect(
    memory: Memory, results: int, finders: Sequence[Finder], turn: TurnContext, conversation: Conversation
) -> list[Evidence]:
    """Best first, the kinds taking turns, since their scores cannot be compared."""
    found = await asyncio.gather(_messages(memory, results, turn, conversation), *(find(turn) for find in finders))
    return [item for item in chain.from_iterable(zip_longest(*found)) if item]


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


async def as_recalled(
    memory: Memory, audience: Audience, messages: Sequence[Message], zone: tzinfo, known_current: Collection[int] = ()
) -> list[Evidence]:
    """A message whose statement no longer holds is marked as past, so that the model does not take it for current."""
    doubtful = [message.id for message in messages if message.id not in known_current]
    facts = await memory.facts.of_messages(audience, doubtful) if doubtful else []
    items = []
    for message in messages:
        item = of_message(message, zone, audience.chat)
        if ended := [fact for fact in facts if fact.valid_to and message.id in fact.message_ids]:
            past = "; ".join(f"“{f.text}” held only until {f.valid_to:%Y-%m-%d}" for f in ended)
            drawn_on = tuple(Source("message", fact.latest.message_id) for fact in ended)
            item = replace(item, heading=f"{item.heading} (PAST: {past})", also_from=drawn_on, past=True)
        items.append(item)
    return items


async def _messages(memory: Memory, results: int, turn: TurnContext, conversation: Conversation) -> list[Evidence]:
    question = turn.question
    query = Query(
        question.text,
        earlier=tuple(line.text for line in conversation.lines[-EARLIER_TURNS:]),
        zone=turn.zone,
        emphasis=turn.intent.weights,
        exclude=frozenset(message.id for message in question.messages),
    )
    hits = await memory.recall.search(turn.audience, query, results)
    replied_to = [m.reply_to for m in question.messages if m.reply_to and m.reply_to != m.thread]
    messages = await memory.store.messages.find(turn.audience, question.chat.id, replied_to) if replied_to else []
    found = [hit.message for hit in hits if hit.relevant and hit.message not in messages]
    current = {hit.message.id for hit in hits if not hit.past}
    items = await as_recalled(memory, turn.audience, [*messages, *found], turn.zone, current)
    # So that the model can tell what "is this true?" is about.
    return [
        replace(item, heading=f"{item.heading} {REPLIED_TO}") if item.message in messages else item for item in items
    ]
