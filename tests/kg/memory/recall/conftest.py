from contextlib import AsyncExitStack
from datetime import timedelta
from itertools import count

import pytest

from kg.identity import Account, Place
from kg.language import load_languages
from kg.memory.audience import OPERATOR
from kg.memory.memory import Memory
from kg.memory.recall import Query, Recall
from kg.memory.records import NewMessage
from kg.store.store import open_store

LANGUAGES = load_languages()
THINGS = ["printer", "kettle", "window", "bicycle", "invoice", "curtain", "ladder", "radio", "carpet", "bucket"]
STATES = ["broke", "arrived", "vanished", "leaks", "rattles"]


class Mind:
    """One process's memory. Lines are written as "Ana: text"."""

    def __init__(self, memory, clock, ids):
        self.memory, self.store, self.recall = memory, memory.store, memory.recall
        self._clock, self._ids = clock, ids

    async def chat(self, name="team"):
        return await self.store.chats.ensure(Place("test", name, name=name))

    async def person(self, name):
        return await self.store.people.ensure(Account("test", name, name))

    async def hear(self, *lines, chat="team", apart=timedelta(seconds=30), **fields):
        """One episode, which ends a day before the next begins."""
        messages, place = [], await self.chat(chat)
        for line in lines:
            speaker, _, text = line.partition(": ")
            self._clock.now += apart
            said = {"outside_id": f"m{next(self._ids)}", "time": self._clock.now, "text": text, **fields}
            messages.append(NewMessage(chat=place, speaker=await self.person(speaker), **said))
        self._clock.advance(days=1)
        return await self.memory.add(messages)

    async def chatter(self, count=50, **options):
        lines = (f"Zed: The {THINGS[at % 10]} {STATES[at // 10 % 5]} on floor {at}" for at in range(count))
        return await self.hear(*lines, **options)

    async def hits(self, text, audience=OPERATOR, k=10, **query):
        return await self.recall.search(audience, Query(text, **query), k)

    async def texts(self, text, audience=OPERATOR, k=10, **query):
        return [hit.message.text for hit in await self.hits(text, audience, k, **query)]

    async def first(self, text, audience=OPERATOR, **query):
        return (await self.texts(text, audience, **query))[0]


@pytest.fixture
async def start(tmp_path, clock):
    """Opens the same database again with each call, as another process or a restart would."""
    ids = count()
    async with AsyncExitStack() as stack:

        async def open_mind(embedder=None, file="kith.db", **options):
            store = await stack.enter_async_context(open_store(tmp_path / file))
            recall = Recall(store, LANGUAGES, embedder, clock, **options)
            return Mind(Memory(store, recall, LANGUAGES, clock), clock, ids)

        yield open_mind


@pytest.fixture
async def mind(start):
    return await start()
