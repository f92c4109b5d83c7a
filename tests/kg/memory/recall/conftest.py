from contextlib import AsyncExitStack
from datetime import timedelta
from itertools import count

import pytest

from kg.language import load_languages
from kg.memory.memory import Memory
from kg.memory.recall import Query, Recall
from kg.store.store import open_store
from kg.types.audience import OPERATOR
from tests.kg.memory.talk import Talk

LANGUAGES = load_languages()
THINGS = ["printer", "kettle", "window", "bicycle", "invoice", "curtain", "ladder", "radio", "carpet", "bucket"]
STATES = ["broke", "arrived", "vanished", "leaks", "rattles"]


class Mind(Talk):
    """One process's memory."""

    def __init__(self, memory, clock, ids):
        super().__init__(memory, clock, ids)
        self.recall = memory.recall

    async def hear(self, *lines, apart=timedelta(seconds=30), **fields):
        """One episode, which ends a day before the next begins."""
        messages = await super().hear(*lines, apart=apart, **fields)
        self._clock.advance(days=1)
        return messages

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
