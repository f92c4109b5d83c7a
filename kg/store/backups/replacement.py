"""Replacing a whole database, with every other process kept out."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Protocol

from kg.errors import InputError, KithError
from kg.store.backups.backup import back_up, draft_in, open_draft, put_in_place
from kg.store.db.copy import copy
from kg.store.db.database import Database, StoreError
from kg.store.db.locations import is_url, open_server
from kg.store.db.lock import in_use
from kg.store.db.migrate import NewerFormatError, due_migrations, format_of, migrate
from kg.store.db.sqlite import APPLICATION_ID, Sqlite

SQLITE_MAGIC = b"SQLite format 3\0"
APPLICATION_ID_AT = slice(68, 72)
# A database with no row in these has never been used.
SIGNS_OF_USE = ("people", "chats", "documents", "rules")


class ExclusiveDatabase(Protocol):
    """A database that no other process has open."""

    @property
    def label(self) -> str: ...

    @property
    def database(self) -> Database | None:
        """None if there is none, or none that can be opened. It may be damaged, and of an older format."""

    def draft_folder(self, otherwise: Path) -> Path: ...

    async def replace(self, draft: Path, keep_as: Path) -> bool:
        """All or nothing. Says whether there was something to keep, as a backup or, if it is damaged, as it is."""


class _File:
    def __init__(self, path: Path, database: Sqlite | None) -> None:
        self._path = path
        self.label = str(path)
        self.database = database

    def draft_folder(self, otherwise: Path) -> Path:
        return self._path.parent

    async def replace(self, draft: Path, keep_as: Path) -> bool:
        sound = False
        if self.database:
            with suppress(StoreError):
                sound = not await self.database.problems()
            if sound:
                await back_up(self.database, keep_as)
            await self.database.close()
        return await asyncio.to_thread(self._swap, draft, None if sound else keep_as) or sound

    def _swap(self, draft: Path, keep_as: Path | None) -> bool:
        kept = False
        for suffix in ("", "-wal"):
            if keep_as and (file := Path(f"{self._path}{suffix}")).exists():
                with draft_in(keep_as.parent) as damaged:
                    put_in_place(Path(shutil.copyfile(file, damaged)), Path(f"{keep_as}{suffix}"))
                kept = True
        # SQLite would apply the old log to the new file.
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{self._path}{suffix}").unlink(missing_ok=True)
        put_in_place(draft, self._path)
        return kept


class _Server:
    def __init__(self, database: Database, version: int) -> None:
        self._server = database
        self.label = database.label
        self.database = database if version else None

    def draft_folder(self, otherwise: Path) -> Path:
        return otherwise

    async def replace(self, draft: Path, keep_as: Path) -> bool:
        if self.database:
            await back_up(self.database, keep_as)
        async with open_draft(draft) as source, source.snapshot(), self._server.transaction():
            await migrate(self._server)
            await copy(source, self._server)
        return self.database is not None


@asynccontextmanager
async def hold(location: Path | str) -> AsyncIterator[ExclusiveDatabase]:
    async with AsyncExitStack() as stack:
        if is_url(location):
            server = await open_server(str(location), alone=True)
            stack.push_async_callback(server.close)
            due_migrations(version := await format_of(server), server.label)
            yield _Server(server, version)
            return
        path, database = await asyncio.to_thread(Path(location).resolve), None
        stack.enter_context(in_use(path, alone=True))
        if path.exists():
            with suppress(StoreError, NewerFormatError):
                database = await Sqlite.open(path, draft=True)
                stack.push_async_callback(database.close)
        yield _File(path, database)


@asynccontextmanager
async def open_backup(backup: Path, draft: Path) -> AsyncIterator[Sqlite]:
    """A copy of it, checked and in today's format. The backup itself is only read."""
    await asyncio.to_thread(_copy_backup, backup, draft)
    async with AsyncExitStack() as stack:
        try:
            database = await stack.enter_async_context(open_draft(draft))
            problems = await database.problems() if await format_of(database) else ["it is empty"]
        except NewerFormatError:
            raise InputError(f"{backup} was made by a newer Kith. Upgrade Kith, or choose an older backup.") from None
        except StoreError as error:
            problems = [str(error.__cause__)]
        if problems:
            raise InputError(f"{backup} is damaged ({' '.join(problems[0].split())}). Choose another backup.")
        await migrate(database)
        yield database


def _copy_backup(backup: Path, draft: Path) -> None:
    if not backup.is_file():
        raise InputError(f"There is no file {backup}.")
    with backup.open("rb") as file:
        header = file.read(APPLICATION_ID_AT.stop)
    if not header.startswith(SQLITE_MAGIC) or int.from_bytes(header[APPLICATION_ID_AT]) != APPLICATION_ID:
        raise InputError(f"{backup} is not a backup of Kith. If it is compressed, unpack it first.")
    shutil.copyfile(backup, draft)
    # Someone who copied a database by hand has its last changes in this file.
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{backup}-wal", f"{draft}-wal")


async def move(source: Path | str, target: Path | str) -> tuple[str, dict[str, int]]:
    """Copies an installation into a database that was never used. Gives that one's label, and each table's rows."""
    async with hold(source) as held, AsyncExitStack() as stack:
        if (old := held.database) is None or not (version := await format_of(old)):
            raise KithError(f"{held.label} holds no database that this Kith can read. See `kith db check`.")
        if problems := await old.problems():
            raise KithError(f"{held.label} is damaged ({' '.join(problems[0].split())}). Restore a backup first.")
        new: Database = await (open_server(str(target), alone=True) if is_url(target) else Sqlite.open(Path(target)))
        stack.push_async_callback(new.close)
        async with old.snapshot(), new.transaction():
            if await format_of(new):
                for table in SIGNS_OF_USE:
                    if await new.one(f"SELECT 1 FROM {table} LIMIT 1"):
                        raise InputError(f"{new.label} already holds {table}. Copy into an empty database.")
            await migrate(new, up_to=version)
            return new.label, await copy(old, new)
