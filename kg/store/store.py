"""Kith's own database, behind methods named for what the caller wants."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from kg.store.chats import Chats
from kg.store.database import Database
from kg.store.marks import Marks
from kg.store.members import Members
from kg.store.messages import Messages
from kg.store.meta import Meta
from kg.store.people import People
from kg.store.queue import Queue
from kg.store.sqlite import Sqlite
from kg.store.statements import Statements
from kg.store.writings import Writings


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.meta = Meta(database)
        self.people = People(database)
        self.chats = Chats(database)
        self.members = Members(database)
        self.messages = Messages(database)
        self.statements = Statements(database)
        self.marks = Marks(database)
        self.writings = Writings(database)
        self.inbox = Queue(database, "inbox")
        self.outbox = Queue(database, "outbox")

    def transaction(self) -> AbstractAsyncContextManager[None]:
        return self.database.transaction()


@asynccontextmanager
async def open_store(location: Path | str) -> AsyncIterator[Store]:
    database = await Sqlite.open(Path(location))
    try:
        yield Store(database)
    finally:
        await database.close()
