"""Backups. Each is one SQLite file, whichever database it was made from, and can be restored into either."""

import asyncio
import os
import re
import shutil
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from kg.errors import KithError
from kg.store.db.copy import copy
from kg.store.db.database import Database, StoreError
from kg.store.db.migrate import format_of, migrate
from kg.store.db.sqlite import LOCK_WAIT_SECONDS, Sqlite

STAMP = "%Y%m%dT%H%M%SZ"
NAME = re.compile(r"kith-(\d{8}T\d{6}Z)(-[\w-]+)?\.db")
DRAFT_PREFIX = ".kith-draft-"
# Nothing takes this long, so such a draft was left by a crash.
DRAFT_LIFE = timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class Backup:
    """A backup's file, and when it was made."""

    path: Path
    time: datetime
    bytes: int


def new_path(folder: Path, now: datetime, occasion: str = "") -> Path:
    stem = f"kith-{now.astimezone(UTC):{STAMP}}{'-' if occasion else ''}{occasion}"
    path, number = folder / f"{stem}.db", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.db"
    return path


def backups_in(folder: Path) -> list[Backup]:
    """Oldest first. Files that were given another name are the operator's own."""
    found = []
    for path in folder.glob("kith-*.db"):
        with suppress(ValueError, FileNotFoundError):
            if name := NAME.fullmatch(path.name):
                found.append(Backup(path, datetime.fromisoformat(name[1]), path.stat().st_size))
    return sorted(found, key=lambda backup: (backup.time, backup.path.stem))


def expire(folder: Path, before: datetime) -> list[Backup]:
    """The newest goes too, since people have been told for how long a backup may keep what they took back."""
    old = [backup for backup in backups_in(folder) if backup.time < before]
    for backup in old:
        # A damaged database that a restore set aside may have its log with it.
        for suffix in ("-wal", ""):
            Path(f"{backup.path}{suffix}").unlink(missing_ok=True)
    remove_old_drafts(folder)
    return old


def remove_old_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        if time.time() - draft.stat().st_mtime > DRAFT_LIFE.total_seconds():
            shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A file that only its owner can read, and that is gone afterwards unless it was moved."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder) as private:
        draft = Path(private, "draft.db")
        draft.touch(mode=0o600)
        yield draft


@asynccontextmanager
async def open_draft(path: Path) -> AsyncIterator[Sqlite]:
    database = await Sqlite.open(path, draft=True)
    try:
        yield database
    finally:
        await database.close()


def put_in_place(draft: Path, path: Path) -> None:
    """After a power cut, the path names the whole of the one file or of the other."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


async def back_up(database: Database, path: Path) -> None:
    """Of one moment, while others go on writing. It holds nothing that was deleted before that moment."""
    with draft_in(path.parent) as draft:
        try:
            if isinstance(database, Sqlite):
                await asyncio.to_thread(_vacuum_into, database.path, draft)
            else:
                async with open_draft(draft) as target, database.snapshot():
                    await migrate(target, up_to=await format_of(database))
                    await copy(database, target)
            await asyncio.to_thread(_seal, draft, database.label)
        except sqlite3.DatabaseError as error:
            raise StoreError(f"{database.label} could not be backed up to {path.parent}: {error}") from error
        await asyncio.to_thread(put_in_place, draft, path)


def _vacuum_into(source: Path, draft: Path) -> None:
    with closing(sqlite3.connect(source, timeout=LOCK_WAIT_SECONDS, isolation_level=None)) as connection:
        connection.execute("VACUUM INTO ?", [str(draft)])


def _seal(draft: Path, source: str) -> None:
    """Without a write-ahead log, it can be read from a medium that cannot be written to."""
    with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise KithError(f"The backup of {source} is not sound ({verdict}). See `kith db check`.")
