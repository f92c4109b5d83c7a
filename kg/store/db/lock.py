"""Who may use a SQLite file. A lock lies on a file beside it, and is gone with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from kg.errors import KithError
from kg.store.db.database import BEING_REPLACED, STILL_IN_USE, StoreError


def only_process(database: Path | str) -> AbstractContextManager[None]:
    """Keeps a file to one running Kith."""
    refusal = f"Another `kith run` is using {database}. Stop it first, or use PostgreSQL."
    return _locked(database, "lock", refusal, alone=True) if isinstance(database, Path) else nullcontext()


def in_use(database: Path, *, alone: bool) -> AbstractContextManager[None]:
    """Every process that opens the database holds this, and one that replaces it holds it `alone`."""
    return _locked(database, "open", (STILL_IN_USE if alone else BEING_REPLACED).format(database), alone=alone)


@contextmanager
def _locked(database: Path, suffix: str, refusal: str, *, alone: bool) -> Iterator[None]:
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = f"{database.resolve()}.{suffix}"
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(ReadWriteLock(path, blocking=False, is_singleton=False)))
            stack.enter_context(lock.write_lock() if alone else lock.read_lock())
        except Timeout:
            raise KithError(refusal) from None
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"{path}: {error}") from error
        yield
