"""One SQLite file in WAL mode, with one writer and several readers."""

import asyncio
import re
import secrets
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path

import aiosqlite

from kg.errors import KithError
from kg.store.db import sqlite_scrub
from kg.store.db.database import ROWS_A_PAGE, DatabaseTable, Row, SqlDialect, StoreError, slots
from kg.store.db.lock import in_use
from kg.store.db.migrate import due_migrations
from kg.store.db.write_lock import WriteLock
from kg.types.messages import digest_of

APPLICATION_ID = 0x4B495448  # "KITH", in the header of the database and of its backups
READERS = 3
# Another process holds the writer for one batch at a time, so a wait this long means that it hangs.
LOCK_WAIT_SECONDS = 60
# Left to itself the planner takes a chat to hold ten rows, and reads a million to find thirty by their ids. Fixed
# statistics give a new database the same plans as an old one, which those of a real ANALYZE would not.
LARGE_CHATS = """
    INSERT INTO sqlite_stat1
    SELECT t.name, i.name, '100000000 ' || (
               SELECT group_concat(CASE name WHEN 'chat_id' THEN 100000 WHEN 'kind' THEN 10000 ELSE 5 END, ' ')
               FROM pragma_index_info(i.name)
           ) || ' noskipscan'
    FROM sqlite_master t, pragma_index_list(t.name) i
    WHERE t.type = 'table' AND (SELECT name FROM pragma_index_info(i.name) WHERE seqno = 0) = 'chat_id'"""
DIALECT = SqlDialect(
    name="sqlite",
    words={
        # AUTOINCREMENT, so that the id of a forgotten message never comes to mean another one.
        "ID": "INTEGER PRIMARY KEY AUTOINCREMENT",
        "NOW": "((julianday('now') - 2440587.5) * 86400)",
    },
    trigger=("CREATE TRIGGER {name} {event} BEGIN {action}; END",),
    # Analysing the schema's own table makes the table of statistics, and has it read again.
    after=("ANALYZE sqlite_master", "DELETE FROM sqlite_stat1", LARGE_CHATS, "ANALYZE sqlite_master"),
)
# The values of an INSERT, if no parameter comes after them.
ONE_ROW = re.compile(r"(?<=VALUES )\([^()]*\)(?=[^?]*$)")
MOST_PARAMETERS = 32_766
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


class SqliteLeaseHolder:
    """A file serves one running Kith, which holds every lease."""

    def __init__(self) -> None:
        self.holder = secrets.token_hex(8)

    async def held_by_another(self, lease: str) -> bool:
        return False

    async def take(self, lease: str) -> bool:
        return True

    async def give_up(self, lease: str) -> None:
        return

    async def tell(self, news: str) -> None:
        return

    async def listen(self, hear: Callable[[str], None]) -> None:
        await asyncio.Event().wait()


class Sqlite:
    """A `Database` in a SQLite file."""

    skip_locked = ""
    string_agg = "group_concat"
    dialect = DIALECT

    def __init__(self, path: Path) -> None:
        self.path = path
        self.label = str(path)
        self._connections: list[aiosqlite.Connection] = []
        self._readers: asyncio.LifoQueue[aiosqlite.Connection] = asyncio.LifoQueue()
        self._snapshots: dict[asyncio.Task[object] | None, aiosqlite.Connection] = {}
        self._write_lock = WriteLock()
        self._locks = ExitStack()

    @classmethod
    async def open(cls, path: Path, *, draft: bool = False) -> "Sqlite":
        """Creates the file if need be, and leaves its format as it is. No other process knows of a `draft`."""
        database = cls(path)
        try:
            with database._explained():
                if not draft:
                    database._locks.enter_context(in_use(path, alone=False))
                await asyncio.to_thread(_prepare_file, path)
                await database._connect("synchronous = FULL", "secure_delete = ON", "foreign_keys = ON")
                for _ in range(READERS):
                    database._readers.put_nowait(await database._connect("query_only = ON"))
        except BaseException:
            await database.close()
            raise
        return database

    async def _connect(self, *pragmas: str) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        self._connections.append(connection)
        # PostgreSQL has this built in, and a migration needs it.
        await connection.create_function("md5", 1, digest_of, deterministic=True)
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
        if self._write_lock.is_mine:
            yield
            return
        async with self._write_lock.take():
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

    def after_commit(self, action: Callable[[], None]) -> None:
        self._write_lock.after_commit(action)

    @asynccontextmanager
    async def _one_statement(self) -> AsyncIterator[None]:
        """By itself it is its own transaction, which saves two trips to the writer's thread."""
        if self._write_lock.is_mine:
            yield
            return
        async with self._write_lock.lock:
            with self._explained():
                yield

    @property
    def _own(self) -> aiosqlite.Connection | None:
        """The connection of the current task's transaction or snapshot."""
        return self._writer if self._write_lock.is_mine else self._snapshots.get(asyncio.current_task())

    async def all(self, sql: str, *parameters: object) -> list[Row]:
        own = self._own
        connection = own or await self._readers.get()
        try:
            with self._explained():
                return list(await connection.execute_fetchall(sql, parameters))  # type: ignore[arg-type]
        finally:
            if not own:
                self._readers.put_nowait(connection)

    async def one(self, sql: str, *parameters: object) -> Row | None:
        return next(iter(await self.all(sql, *parameters)), None)

    async def run(self, sql: str, *parameters: object) -> int:
        async with self._one_statement():
            return (await self._writer.execute(sql, parameters)).rowcount

    async def many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if not rows:
            return
        if not (row := ONE_ROW.search(sql)):
            async with self.transaction():
                await self._writer.executemany(sql, rows)
            return
        # `executemany` waits for Python's lock after each row, and for long if another thread is busy.
        step = MOST_PARAMETERS // len(rows[0])
        async with self.transaction() if len(rows) > step else nullcontext():
            for some in (rows[at : at + step] for at in range(0, len(rows), step)):
                together = f"{sql[: row.start()]}{','.join([row[0]] * len(some))}{sql[row.end() :]}"
                await self.run(together, *chain.from_iterable(some))

    async def scrub(self) -> bool:
        with self._explained():
            return await asyncio.to_thread(sqlite_scrub.scrub, self.path, LOCK_WAIT_SECONDS)

    async def problems(self) -> list[str]:
        found = [row[0] for row in await self.all("PRAGMA integrity_check") if row[0] != "ok"]
        return found + [f"a row of {row[0]} lacks its {row[2]}" for row in await self.all("PRAGMA foreign_key_check")]

    @asynccontextmanager
    async def lease_holder(self) -> AsyncIterator[SqliteLeaseHolder]:
        yield SqliteLeaseHolder()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[None]:
        connection = self._snapshots[asyncio.current_task()] = await self._readers.get()
        try:
            with self._explained():
                await connection.execute_fetchall("BEGIN")
                await connection.execute_fetchall("SELECT COUNT(*) FROM sqlite_master")
                yield
        finally:
            del self._snapshots[asyncio.current_task()]
            try:
                await asyncio.shield(connection.rollback())
            finally:
                self._readers.put_nowait(connection)

    async def tables(self) -> list[DatabaseTable]:
        defined = dict[str, str](
            await self.all("SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name")
        )
        last_ids = (
            dict[str, int](await self.all("SELECT name, seq FROM sqlite_sequence"))
            if "sqlite_sequence" in defined
            else {}
        )
        found = []
        for name in (name for name in defined if not name.startswith("sqlite_")):
            columns = dict[str, str](await self.all("SELECT name, type FROM pragma_table_info(?) ORDER BY cid", name))
            parents = await self.all('SELECT "table" FROM pragma_foreign_key_list(?)', name)
            last_id = last_ids.get(name, 0) if "AUTOINCREMENT" in defined[name] else None
            found.append(DatabaseTable(name, tuple(columns), frozenset(parent for (parent,) in parents), last_id))
        return found

    async def pages(self, table: DatabaseTable) -> AsyncIterator[list[Row]]:
        assert self._own, "a whole table is read inside a snapshot or a transaction"
        async with self._own.execute(f"SELECT {', '.join(table.columns)} FROM {table.name}") as cursor:
            while page := await cursor.fetchmany(ROWS_A_PAGE):
                yield page  # type: ignore[misc]

    async def empty(self, tables: Sequence[DatabaseTable]) -> None:
        for table in reversed(tables):
            await self.run(f"DELETE FROM {table.name}")

    async def fill(self, table: DatabaseTable, rows: Sequence[Row]) -> None:
        await self.many(f"INSERT INTO {table.name} ({', '.join(table.columns)}) VALUES ({slots(table.columns)})", rows)

    async def skip_ids(self, table: str, last_id: int) -> None:
        async with self.transaction():
            if not await self.run("UPDATE sqlite_sequence SET seq = MAX(seq, ?) WHERE name = ?", last_id, table):
                await self.run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, last_id)

    async def close(self) -> None:
        with self._locks:
            while self._connections:
                await self._connections.pop().close()


def _prepare_file(path: Path) -> None:
    """A file that is not for this Kith is left untouched."""
    if not path.exists():
        path.touch(mode=0o600)
    with closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        elif connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise KithError(f"{path} is a database, but not Kith's. Set `database` to another file.")
        if "format" in tables:
            due_migrations(connection.execute("SELECT COALESCE(MAX(version), 0) FROM format").fetchone()[0], str(path))
        connection.execute("PRAGMA journal_mode = WAL")
