"""Connections to PostgreSQL that take the same statements and values as SQLite's, and give the same back."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import numpy as np
import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Format
from psycopg.types.numeric import Int8BinaryDumper, NumericBinaryLoader
from psycopg.types.string import StrDumperUnknown

from kg.errors import InputError
from kg.store.db.database import Row, StoreError
from kg.text import storable

Connection = psycopg.AsyncConnection[Row]

# The first half of each advisory lock's key. Such locks belong to one database, and end with their connection.
WRITER, IN_USE, HOLDER_LOCKS, LEASE = range(0x4B495400, 0x4B495404)
# Without these, a server that has vanished is waited for by the quarter of an hour. The URL may set others.
PATIENCE = {
    "connect_timeout": 10,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
    "application_name": "kith",
}
HALFVEC = "SELECT oid FROM pg_type WHERE typname = 'halfvec'"
QUOTED_OR_PARAMETER = re.compile(r"'[^']*'|\?")


class PostgresServer:
    """A server's address, from which connections are made."""

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.ProgrammingError:
            # The library's own message quotes the URL, password and all.
            raise InputError("The database's URL cannot be read. Write special characters as %40, %2F.") from None
        if "@" in str(given.get("host", "")) + str(given.get("dbname", "")):
            raise InputError("The database's URL cannot be read. In a password, write @ as %40 and / as %2F.")
        self._options: dict[str, Any] = {**PATIENCE, **given, "client_encoding": "UTF8"}
        host = given.get("host") or os.environ.get("PGHOST") or "localhost"
        port = f":{given['port']}" if "port" in given else ""
        self.label = f"postgresql://{host}{port}/{given.get('dbname', '')}"

    async def connect(self, **settings: object) -> Connection:
        with self.explained():
            connection = await Connection.connect(
                autocommit=True, cursor_factory=psycopg.AsyncRawCursor, **self._options
            )
        try:
            connection.adapters.register_dumper(bool, Int8BinaryDumper)
            connection.adapters.register_dumper(str, _TextDumper)
            connection.adapters.register_loader("numeric", _SumLoader)
            with self.explained():
                await connection.execute("; ".join(f"SET {name} = '{value}'" for name, value in settings.items()))
                for (oid,) in await (await connection.execute(HALFVEC)).fetchall():
                    connection.adapters.register_loader(oid, _HalfvecLoader)
        except BaseException:
            await connection.close()
            raise
        return connection

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.errors.ProgramLimitExceeded:
            # That is the fault of one row, which no waiting cures.
            raise
        except (
            psycopg.OperationalError,
            psycopg.InterfaceError,
            psycopg.errors.InsufficientPrivilege,
            psycopg.errors.IdleInTransactionSessionTimeout,
            psycopg.errors.ReadOnlySqlTransaction,
        ) as error:
            # The lines after the first may quote a row.
            cause = (error.diag.message_primary or str(error)).strip().partition("\n")[0]
            raise StoreError(f"{self.label}: {cause}") from error


def numbered(sql: str) -> str:
    numbers = count(1)
    return QUOTED_OR_PARAMETER.sub(lambda found: f"${next(numbers)}" if found[0] == "?" else found[0], sql)


class _TextDumper(StrDumperUnknown):
    """Looking for a text that cannot be stored finds nothing, as in SQLite, and is no error."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(storable(obj) if "\0" in obj else obj)


class _SumLoader(NumericBinaryLoader):
    """Only SUM and AVG give a `numeric`."""

    def load(self, data: Buffer) -> Any:
        value = super().load(data)
        return int(value) if value.as_tuple().exponent == 0 else float(value)


class _HalfvecLoader(Loader):
    """Reads pgvector's type, for the backup of a database of Kith 1.0.0: four bytes of head, then 16-bit floats."""

    format = Format.BINARY

    def load(self, data: Buffer) -> bytes:
        return np.frombuffer(data, ">f2", offset=4).astype(np.int8).tobytes()
