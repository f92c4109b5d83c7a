import asyncio
from contextlib import asynccontextmanager

import pytest

from kg.documents.extractors.protocol import ExtractorContext
from kg.documents.isolation import Isolation
from kg.documents.library import Library
from kg.documents.readers import clean
from kg.documents.sources import SourceContent
from kg.documents.workers import Workers
from kg.language import load_languages
from kg.memory.memory import Memory
from kg.memory.recall import Recall
from kg.store.store import open_store
from kg.types.audience import OPERATOR
from kg.types.documents import Filing, RawSource
from kg.types.identity import Account, Place
from tests.waiting import eventually


@pytest.fixture(scope="session")
def languages():
    return load_languages()


@pytest.fixture
async def isolation():
    isolation = Isolation(2, 60, 1024)
    yield isolation
    await isolation.rest()


class Desk:
    """A library on a real database, with short ways of filling it."""

    def __init__(self, store, languages, clock, isolation):
        self.store, self.languages, self.clock, self.isolation = store, languages, clock, isolation
        self.library = self.open()

    def open(self, embedder=None, tags=None):
        self.memory = Memory(
            self.store, Recall(self.store, self.languages, embedder, self.clock), self.languages, self.clock
        )
        self.library = Library(self.memory, tags or {})
        return self.library

    async def chat(self, name):
        return (await self.store.chats.ensure(Place("transcript", name, name=name))).id

    async def person(self, name):
        return (await self.store.people.ensure(Account("transcript", name, name))).id

    async def add(self, text, source="notes.md", **filing):
        content = clean(self.languages, RawSource(text.encode(), source)).content
        return await self.library.take(SourceContent(source, content), Filing(**filing))

    async def document(self, taken):
        return (await self.library.by_id(OPERATOR, [taken.document_id]))[taken.document_id]

    async def reaches(self, taken, state):
        async def reached():
            document = await self.document(taken)
            return document.state == state and document

        return await eventually(reached)

    @asynccontextmanager
    async def working(self, model=None, **options):
        workers = Workers(self.library, ExtractorContext(self.isolation, model), **options)
        running = asyncio.create_task(workers.run())
        try:
            yield workers
        finally:
            running.cancel()
            await asyncio.wait([running])
        assert running.cancelled()


@pytest.fixture
async def desk(database, languages, clock, isolation):
    async with open_store(database) as store:
        yield Desk(store, languages, clock, isolation)
