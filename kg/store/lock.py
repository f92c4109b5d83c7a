"""Keeping a SQLite file to one running Kith."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kg.errors import KithError


@contextmanager
def only_process(database: Path | str) -> Iterator[None]:
    """The lock is SQLite's own, on an empty file beside the database: it is portable, and dies with the process."""
    if not isinstance(database, Path):
        yield
        return
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(f"{database.resolve()}.lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise KithError(f"Another `kith run` is using {database}. Stop it first, or use PostgreSQL.") from None
        yield
