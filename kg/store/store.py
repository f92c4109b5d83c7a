"""Kith's own database, behind methods named for what the caller wants."""

import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from kg.clock import system_clock
from kg.store.access.rules import Rules
from kg.store.access.tokens import Tokens
from kg.store.backups.backup import back_up, new_path
from kg.store.backups.journal import Journal
from kg.store.backups.retractions import Retractions
from kg.store.chats.chats import Chats
from kg.store.chats.cursors import Cursors
from kg.store.chats.members import Members
from kg.store.chats.people import People
from kg.store.db.database import Database, StoreError
from kg.store.db.locations import is_url, open_database
from kg.store.db.meta import Meta
from kg.store.db.migrate import due_migrations, format_of, migrate
from kg.store.documents.documents import Documents
from kg.store.facts.statements import Statements
from kg.store.messages.copies import Copies
from kg.store.messages.files import MessageFiles
from kg.store.messages.marks import Marks
from kg.store.messages.messages import Messages
from kg.store.messages.writings import Writings
from kg.store.queue import Queue
from kg.store.record.amendments import Amendments
from kg.store.record.entries import Entries
from kg.store.record.links import EntryLinks
from kg.store.record.readings import Readings
from kg.store.record.unread import Unread
from kg.store.schedules.schedules import Schedules
from kg.store.turns.proposals import Proposals
from kg.store.turns.tool_calls import ToolCalls
from kg.store.turns.turns import Turns
from kg.store.turns.usage import Ledger

log = logging.getLogger(__name__)


class Store:
    """All of Kith's stored data, with an attribute for each subject."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.meta = Meta(database)
        self.people = People(database)
        self.chats = Chats(database)
        self.members = Members(database)
        self.messages = Messages(database)
        self.files = MessageFiles(database)
        self.statements = Statements(database)
        self.marks = Marks(database)
        self.writings = Writings(database)
        self.copies = Copies(database)
        self.unread = Unread(database)
        self.readings = Readings(database)
        self.entries = Entries(database)
        self.entry_links = EntryLinks(database)
        self.amendments = Amendments(database)
        self.rules = Rules(database)
        self.turns = Turns(database)
        self.proposals = Proposals(database)
        self.tool_calls = ToolCalls(database)
        self.usage = Ledger(database)
        self.cursors = Cursors(database)
        self.documents = Documents(database)
        self.retractions = Retractions(database)
        self.tokens = Tokens(database)
        self.schedules = Schedules(database)
        self.inbox = Queue(database, "inbox")
        self.outbox = Queue(database, "outbox")

    def transaction(self) -> AbstractAsyncContextManager[None]:
        return self.database.transaction()


@asynccontextmanager
async def open_store(location: Path | str, backups: Path | None = None) -> AsyncIterator[Store]:
    """A file or a URL. `backups` gets the journal, and a backup before the format changes. Without it, a folder beside
    the file gets that backup."""
    async with open_database(location) as database:
        version = await format_of(database)
        if due_migrations(version, database.label):
            if version:
                folder = backups or (Path() if is_url(location) else Path(location).parent) / "backups"
                await back_up(database, new_path(folder, system_clock(), f"format-{version}"))
            await migrate(database)
        store = Store(database)
        try:
            yield store
        finally:
            if backups:
                await _write_journal(store, backups)


async def _write_journal(store: Store, folder: Path) -> None:
    """The work is done by now, and the next process that can will add what is lacking."""
    try:
        await Journal(folder).follow(store.retractions)
    except (OSError, StoreError) as error:
        log.warning("The journal in %s is not up to date: %s", folder, error)
