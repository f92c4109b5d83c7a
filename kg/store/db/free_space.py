"""Zeroing the unused bytes inside the pages of a SQLite file, while others go on reading and writing it.

    python free_space.py FILE

`secure_delete` zeroes a deleted row, but not the copies of it that an earlier rebalancing left in a page's unused
middle. VACUUM removes those, and holds the writer while it copies the whole file. This holds it for milliseconds at a
time, and changes no byte that SQLite reads (https://sqlite.org/fileformat.html#b_tree_pages), so a crash does no harm.

It is a process of its own, because closing a descriptor of the file drops all of a process's locks on it.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from struct import unpack_from

HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}
"""By the first byte of a b-tree page. Any other page starts with a page number, or is empty."""
MOST_PAGES = 2 << 24
"""From here on, the first byte of a page number could pass for the type of a b-tree page."""
PAGES_AT_ONCE = 1_000
# SQLite's writers look for the lock this often at the least.
PAUSE_SECONDS = 0.11
TRIES = 30
READER_IN_THE_WAY = 75


def stale_spans(page: bytes) -> Iterator[tuple[int, int]]:
    """The unused stretches of a page that are not all zeros."""
    if (header := HEADER_BYTES.get(page[0])) is None:
        return
    block, cells, content = unpack_from(">HHH", page, 1)
    spans = [(header + 2 * cells, content or 65_536)]
    while spans[-1][1] <= block <= len(page) - 4:
        following, size = unpack_from(">HH", page, block)
        spans.append((block + 4, block + max(size, 4)))
        block = following
    yield from ((start, end) for start, end in spans if end <= len(page) and page.count(0, start, end) < end - start)


def clear(path: str) -> bool:
    """For a file whose log has been checkpointed since the deletions. False if a reader was in the way."""
    file = os.open(path, os.O_RDWR)
    writer, other = (sqlite3.connect(path, timeout=60, isolation_level=None) for _ in range(2))
    (size,), (pages,) = (writer.execute(f"PRAGMA {name}").fetchone() for name in ("page_size", "page_count"))
    # Without the lock. What was deleted only ever leaves a page, so one that is clean now stays clean of it.
    # The first page holds the schema alone.
    stale = [at for at in range(size, pages * size, size) if any(stale_spans(os.pread(file, size, at) or b"\0"))]
    for start in range(0, len(stale), PAGES_AT_ONCE):
        if not _lock_with_the_file_current(writer, other):
            return False
        for at in stale[start : start + PAGES_AT_ONCE]:
            for first, end in stale_spans(os.pread(file, size, at) or b"\0"):
                os.pwrite(file, bytes(end - first), at + first)
        # A commit makes every other connection drop its cached pages, which it would otherwise write back.
        writer.execute(f"PRAGMA user_version = {writer.execute('PRAGMA user_version').fetchone()[0]}")
        writer.execute("COMMIT")
        os.fsync(file)
        time.sleep(PAUSE_SECONDS)
    return True


def _lock_with_the_file_current(writer: sqlite3.Connection, other: sqlite3.Connection) -> bool:
    """With the writer's lock held and nothing left to checkpoint, nobody else writes to the file."""
    for _ in range(TRIES):
        other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        writer.execute("BEGIN IMMEDIATE")
        [(busy, logged, copied)] = other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        if not busy and logged == copied:
            return True
        writer.execute("ROLLBACK")
        time.sleep(PAUSE_SECONDS)
    return False


if __name__ == "__main__":
    sys.exit(0 if clear(sys.argv[1]) else READER_IN_THE_WAY)
