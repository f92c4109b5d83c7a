"""One SQLite file in WAL mode, with one writer and several readers."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path

import aiosqlite

from kg.errors import KithError
from kg.store.database import Row, StoreError
from kg.store.migrate import due_migrations, migrate

APPLICATION_ID = 0x4B495448  # "KITH", in the header of the database and of its backups
READERS = 3
# Another process holds the writer for one batch at a time, so a wait this long means that it hangs.
LOCK_WAIT_SECONDS = 60
# Kith's own reads take milliseconds. Behind a longer one, the log is cut at the next try.
READER_WAIT_MS = 3_000
# AUTOINCREMENT, so that the id of a forgotten message never comes to mean another one.
TYPES = {"ID": "INTEGER PRIMARY KEY AUTOINCREMENT"}
TROUBLE_WITH_THE_FILE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
}


class Sqlite:
    skip_locked = ""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[aiosqlite.Connection] = []
        self._readers: asyncio.LifoQueue[aiosqlite.Connection] = asyncio.LifoQueue()
        self._write_lock = asyncio.Lock()
        self._writing_task: asyncio.Task[object] | None = None

    @classmethod
    async def open(cls, path: Path) -> "Sqlite":
        database = cls(path)
        try:
            with database._explained():
                version = await asyncio.to_thread(_prepare_file, path)
                await database._connect("synchronous = FULL", "secure_delete = ON", "foreign_keys = ON")
                if due_migrations(version, str(path)):
                    await migrate(database, TYPES, str(path))
                for _ in range(READERS):
                    database._readers.put_nowait(await database._connect("query_only = ON"))
        except BaseException:
            await database.close()
            raise
        return database

    async def _connect(self, *pragmas: str) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        self._connections.append(connection)
        await connection.executescript("".join(f"PRAGMA {pragma};" for pragma in pragmas))
        return connection

    @property
    def _writer(self) -> aiosqlite.Connection:
        return self._connections[0]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in TROUBLE_WITH_THE_FILE:
                raise StoreError(f"{self.path}: {error}") from error
            raise

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        if self._writing_task is asyncio.current_task():
            yield
            return
        async with self._write_lock:
            self._writing_task = asyncio.current_task()
            try:
                with self._explained():
                    # A transaction that starts by reading cannot wait for the writer, whatever the time-out.
                    await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                    yield
                    await self._writer.commit()
            except BaseException:
                # Cancelling a task does not stop its statement, so the rollback is queued behind that.
                with suppress(sqlite3.Error):
                    await asyncio.shield(self._writer.rollback())
                raise
            finally:
                self._writing_task = None

    async def all(self, sql: str, *parameters: object) -> list[Row]:
        writing = self._writing_task is asyncio.current_task()
        connection = self._writer if writing else await self._readers.get()
        try:
            with self._explained():
                return list(await connection.execute_fetchall(sql, parameters))  # type: ignore[arg-type]
        finally:
            if not writing:
                self._readers.put_nowait(connection)

    async def one(self, sql: str, *parameters: object) -> Row | None:
        return next(iter(await self.all(sql, *parameters)), None)

    async def run(self, sql: str, *parameters: object) -> int:
        async with self.transaction():
            return (await self._writer.execute(sql, parameters)).rowcount

    async def many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            async with self.transaction():
                await self._writer.executemany(sql, rows)

    async def scrub(self) -> bool:
        async with self._write_lock:
            with self._explained():
                return await asyncio.to_thread(_rewrite, self.path)

    async def problems(self) -> list[str]:
        found = [row[0] for row in await self.all("PRAGMA integrity_check") if row[0] != "ok"]
        return found + [f"a row of {row[0]} lacks its {row[2]}" for row in await self.all("PRAGMA foreign_key_check")]

    async def close(self) -> None:
        while self._connections:
            await self._connections.pop().close()


def _prepare_file(path: Path) -> int:
    """Creates the file if need be, and returns its format. A file that is not for this Kith is left untouched."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    with closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        elif connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise KithError(f"{path} is a database, but not Kith's. Set `database` to another file.")
        version = connection.execute("SELECT MAX(version) FROM format").fetchone()[0] if "format" in tables else 0
        due_migrations(version, str(path))
        connection.execute("PRAGMA journal_mode = WAL")
        return int(version)


def _rewrite(path: Path) -> bool:
    """Writes the file afresh and cuts the write-ahead log.

    `secure_delete` alone is not enough: when SQLite rebalances a page it leaves copies of rows in the page's unused
    middle, and those outlive the rows.
    """
    with closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)) as connection:
        connection.execute("VACUUM")
        connection.execute(f"PRAGMA busy_timeout = {READER_WAIT_MS}")
        busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy
