"""Opening the database that a path or a URL names, in whatever format it has."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import InputError, extra
from kg.store.db.database import Database
from kg.store.db.sqlite import Sqlite

if TYPE_CHECKING:
    from kg.store.db.postgres import Postgres


def is_url(location: Path | str) -> bool:
    return isinstance(location, str) and "://" in location


async def open_server(url: str, *, alone: bool = False) -> "Postgres":
    if not url.startswith(("postgresql://", "postgres://")):
        raise InputError("`database` must be a file, or a URL such as postgresql://kith@localhost/kith.")
    try:
        from kg.store.db.postgres import Postgres
    except ImportError:
        raise InputError(f"PostgreSQL needs {extra('postgres')}.") from None
    return await Postgres.open(url, alone=alone)


@asynccontextmanager
async def open_database(location: Path | str) -> AsyncIterator[Database]:
    database: Database = await (open_server(str(location)) if is_url(location) else Sqlite.open(Path(location)))
    try:
        yield database
    finally:
        await database.close()
