"""A PostgreSQL database, with one writer among all processes, and several readers in each."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import psycopg
from psycopg.pq import TransactionStatus

from kg.errors import KithError
from kg.store.db import postgres_catalog as catalog
from kg.store.db.database import BEING_REPLACED, ROWS_A_PAGE, STILL_IN_USE, DatabaseTable, Row, StoreError
from kg.store.db.postgres_leases import SILENCE_SECONDS, PostgresLeaseHolder
from kg.store.db.postgres_wire import HOLDER_LOCKS, IN_USE, WRITER, Connection, PostgresServer, numbered
from kg.store.db.write_lock import WriteLock

READERS = 3
# Another process holds the writer for one batch at a time, so a wait this long means that it hangs.
LOCK_WAIT = "60s"
# A connection that has just been closed keeps its locks until the server has noticed.
LEAVING_WAIT = "1s"
BEGIN_WRITING = f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({WRITER}, 0)"
# Compiling a query takes longer than any of Kith's. The planner's default costs are those of spinning disks.
SETTINGS = {"lock_timeout": LOCK_WAIT, "jit": "off", "random_page_cost": 1.1}


@dataclass(slots=True)
class _Slot:
    """Connects when it is first needed, and again after the server has been away."""

    connection: Connection | None = None


class Postgres:
    """A `Database` on a PostgreSQL server."""

    skip_locked = "FOR UPDATE SKIP LOCKED"
    string_agg = "string_agg"
    dialect = catalog.DIALECT

    def __init__(self, url: str, *, alone: bool) -> None:
        self._server = PostgresServer(url)
        self.label = self._server.label
        self._alone = alone
        self._writer = _Slot()
        self._slots = [self._writer, *(_Slot() for _ in range(READERS))]
        self._readers: asyncio.LifoQueue[_Slot] = asyncio.LifoQueue()
        for slot in self._slots[1:]:
            self._readers.put_nowait(slot)
        self._own: dict[asyncio.Task[object] | None, Connection] = {}
        """The connection of each task that is inside a transaction or a snapshot."""
        self._write_lock = WriteLock()
        self._lease_holder: PostgresLeaseHolder | None = None

    @classmethod
    async def open(cls, url: str, *, alone: bool = False) -> "Postgres":
        """Leaves its format as it is. `alone` fails if another process has it open, and keeps all others out."""
        database = cls(url, alone=alone)
        try:
            with database._server.explained():
                connection = await database._connected(database._writer)
                await catalog.prepare_server(connection, database.label)
        except BaseException:
            await database.close()
            raise
        return database

    async def _connected(self, slot: _Slot) -> Connection:
        if slot.connection is None or slot.connection.closed:
            # A writer that falls silent would stop all others. One that is alone may take its time.
            silence = f"{0 if self._alone else SILENCE_SECONDS}s" if slot is self._writer else "0"
            reading = {} if slot is self._writer else {"default_transaction_read_only": "on"}
            connection = await self._server.connect(**SETTINGS, **reading, idle_in_transaction_session_timeout=silence)
            try:
                if slot is self._writer or not self._alone:
                    await self._announce(connection)
            except BaseException:
                await connection.close()
                raise
            slot.connection = connection
        return slot.connection

    async def _announce(self, connection: Connection) -> None:
        lock = "pg_advisory_lock" if self._alone else "pg_advisory_lock_shared"
        try:
            await connection.execute(f"SET LOCAL lock_timeout = '{LEAVING_WAIT}'; SELECT {lock}({IN_USE}, 0)")
        except psycopg.errors.LockNotAvailable:
            if self._alone:
                raise KithError(STILL_IN_USE.format(self.label)) from None
            raise StoreError(BEING_REPLACED.format(self.label)) from None

    async def _first(self, slot: _Slot, sql: str, parameters: Sequence[object] = ()) -> psycopg.AsyncCursor[Row]:
        """A connection that was idle may have been cut, by a restart of the server for one, which shows only now."""
        connection = await self._connected(slot)
        binary = ";" not in sql
        try:
            return await connection.execute(sql, parameters or None, binary=binary)
        except psycopg.OperationalError:
            if not connection.closed:
                raise
        return await (await self._connected(slot)).execute(sql, parameters or None, binary=binary)

    @asynccontextmanager
    async def _inside(self, slot: _Slot, opening: str) -> AsyncIterator[psycopg.AsyncCursor[Row]]:
        task = asyncio.current_task()
        outer = self._own.get(task)
        try:
            with self._server.explained():
                cursor = await self._first(slot, opening)
                self._own[task] = cursor.connection
                yield cursor
                if cursor.connection.info.transaction_status == TransactionStatus.INERROR:
                    raise StoreError(f"{self.label}: a statement failed, and its transaction with it")
                await cursor.connection.execute("COMMIT")
        except BaseException:
            await _roll_back(slot.connection)
            raise
        finally:
            self._own.pop(task, None)
            if outer:
                self._own[task] = outer

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        if self._write_lock.is_mine:
            yield
            return
        async with self._write_lock.take():
            # Only the lock of a lease holder that is lost can be shared.
            leases_lost = (
                f"pg_try_advisory_xact_lock_shared({HOLDER_LOCKS}, {self._lease_holder.key})"
                if self._lease_holder
                else "false"
            )
            async with self._inside(self._writer, f"{BEGIN_WRITING}; SELECT {leases_lost}") as cursor:
                if await (await cursor.set_result(-1)).fetchone() == (True,):
                    raise StoreError(f"{self.label}: this process has lost its leases, and others do its work")
                yield

    def after_commit(self, action: Callable[[], None]) -> None:
        self._write_lock.after_commit(action)

    async def all(self, sql: str, *parameters: object) -> list[Row]:
        with self._server.explained():
            if own := self._own.get(asyncio.current_task()):
                return await (await own.execute(numbered(sql), parameters, binary=True)).fetchall()
            slot = await self._readers.get()
            try:
                return await (await self._first(slot, numbered(sql), parameters)).fetchall()
            except BaseException:
                await _roll_back(slot.connection)
                raise
            finally:
                self._readers.put_nowait(slot)

    async def one(self, sql: str, *parameters: object) -> Row | None:
        return next(iter(await self.all(sql, *parameters)), None)

    @property
    def _current(self) -> Connection:
        return self._own[asyncio.current_task()]

    async def run(self, sql: str, *parameters: object) -> int:
        async with self.transaction():
            return (await self._current.execute(numbered(sql), parameters)).rowcount

    async def many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if len(rows) == 1:
            await self.run(sql, *rows[0])
        elif rows:
            async with self.transaction():
                await self._current.cursor().executemany(numbered(sql), rows)

    async def scrub(self) -> bool:
        with self._server.explained():
            async with await self._server.connect(lock_timeout=f"{catalog.READER_WAIT_SECONDS}s") as connection:
                return await catalog.rewrite_tables(connection)

    async def problems(self) -> list[str]:
        async with self.snapshot():
            return await catalog.problems(self)

    @asynccontextmanager
    async def lease_holder(self) -> AsyncIterator[PostgresLeaseHolder]:
        connection = await self._server.connect(idle_session_timeout=f"{SILENCE_SECONDS}s")
        try:
            lease_holder = PostgresLeaseHolder(self._server, connection)
            with self._server.explained():
                await self._announce(connection)
            await lease_holder.register()
            self._lease_holder = lease_holder
            yield lease_holder
        finally:
            self._lease_holder = None
            await connection.close()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[None]:
        slot = await self._readers.get()
        try:
            async with self._inside(slot, "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1"):
                yield
        finally:
            self._readers.put_nowait(slot)

    async def tables(self) -> list[DatabaseTable]:
        return await catalog.tables(self)

    async def pages(self, table: DatabaseTable) -> AsyncIterator[list[Row]]:
        await self._current.execute(f"DECLARE whole CURSOR FOR SELECT {', '.join(table.columns)} FROM {table.name}")
        fetch = f"FETCH {ROWS_A_PAGE} FROM whole"
        while page := await (await self._current.execute(fetch, binary=True, prepare=False)).fetchall():
            yield page
        await self._current.execute("CLOSE whole")

    async def empty(self, tables: Sequence[DatabaseTable]) -> None:
        await self.run(f"TRUNCATE {', '.join(table.name for table in tables)}")

    async def fill(self, table: DatabaseTable, rows: Sequence[Row]) -> None:
        statement = f"COPY {table.name} ({', '.join(table.columns)}) FROM STDIN"
        async with self.transaction(), self._current.cursor().copy(statement) as copy:
            for row in rows:
                await copy.write_row(row)

    async def skip_ids(self, table: str, last_id: int) -> None:
        await self.run(
            """SELECT setval(ids, GREATEST(?, pg_sequence_last_value(ids)))
               FROM (SELECT CAST(pg_get_serial_sequence(?, 'id') AS regclass) AS ids) AS found WHERE ? > 0""",
            *(last_id, table, last_id),
        )

    async def close(self) -> None:
        for slot in self._slots:
            if slot.connection:
                await slot.connection.close()


async def _roll_back(connection: Connection | None) -> None:
    """Leaves the connection idle or closed, even if the task is cancelled again meanwhile."""
    if connection is None:
        return
    try:
        if connection.info.transaction_status in (TransactionStatus.INTRANS, TransactionStatus.INERROR):
            with suppress(psycopg.Error):
                await connection.rollback()
    finally:
        if connection.info.transaction_status != TransactionStatus.IDLE:
            await connection.close()
