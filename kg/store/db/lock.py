"""Who may use a SQLite file. A lock is SQLite's own, on an empty file: portable, and gone with the process."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from kg.errors import KithError
from kg.store.db.database import BEING_REPLACED, STILL_IN_USE, StoreError

ALONE = "BEGIN EXCLUSIVE"
SHARED = "BEGIN; SELECT COUNT(*) FROM sqlite_master"


def only_process(database: Path | str) -> AbstractContextManager[None]:
    """Keeps a file to one running Kith."""
    if not isinstance(database, Path):
        return nullcontext()
    return _locked(
        database, "lock", ALONE, f"Another `kith run` is using {database}. Stop it first, or use PostgreSQL."
    )


def in_use(database: Path, *, alone: bool) -> AbstractContextManager[None]:
    """Every process that opens the database holds this, and one that replaces it holds it `alone`."""
    if alone:
        return _locked(database, "open", ALONE, STILL_IN_USE.format(database))
    return _locked(database, "open", SHARED, BEING_REPLACED.format(database))


@contextmanager
def _locked(database: Path, suffix: str, statements: str, refusal: str) -> Iterator[None]:
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = Path(f"{database.resolve()}.{suffix}")
    # Closing a file drops all of this process's locks on it, so one that exists is not touched.
    if not path.exists():
        path.touch(mode=0o600)
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=0, isolation_level=None)))
            lock.executescript(f"PRAGMA journal_mode = OFF; {statements}")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise KithError(refusal) from None
            raise StoreError(f"{path}: {error}") from error
        yield
