"""Clearing what was deleted out of a SQLite file and its write-ahead log. Everything here blocks."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from kg.store.db import free_space
from kg.store.db.database import StoreError

# A file up to this size is simply written afresh, which holds the writer for less than half a second.
SMALL_FILE_BYTES = 16_000_000
# Kith's own reads take milliseconds. Behind a longer one, the scrub is left for the next try.
READER_WAIT_SECONDS = 3.0
# Waiting for readers holds the writer, so it is done in short spells.
SPELL_MS = 100


def scrub(path: Path, lock_wait_seconds: float) -> bool:
    """False if a reader was in the way."""
    with closing(sqlite3.connect(path, timeout=lock_wait_seconds, isolation_level=None)) as connection:
        (size,), (pages,) = (connection.execute(f"PRAGMA {name}").fetchone() for name in ("page_size", "page_count"))
        # First, or each try behind the same reader would add a copy of the database to the log.
        if not _cut_log(path):
            return False
        if size * pages <= SMALL_FILE_BYTES or pages >= free_space.MOST_PAGES // 2:
            connection.execute("VACUUM")
        elif not _clear_free_space(path):
            return False
        return _cut_log(path)


def _cut_log(path: Path) -> bool:
    deadline = time.monotonic() + READER_WAIT_SECONDS
    with closing(sqlite3.connect(path, timeout=SPELL_MS / 1000, isolation_level=None)) as connection:
        while True:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            [(busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            if not busy or time.monotonic() > deadline:
                return not busy
            time.sleep(free_space.PAUSE_SECONDS)


def _clear_free_space(path: Path) -> bool:
    done = subprocess.run([sys.executable, "-I", free_space.__file__, path.absolute()], capture_output=True, text=True)
    if done.returncode not in (0, free_space.READER_IN_THE_WAY):
        cause = done.stderr.strip().rpartition("\n")[2] or f"it ended with status {done.returncode}"
        raise StoreError(f"{path} could not be cleared of what was forgotten: {cause}")
    return done.returncode == 0
