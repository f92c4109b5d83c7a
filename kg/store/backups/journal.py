"""A copy of the retractions beside the backups, for the day when the database itself is lost. It is only added to."""

import asyncio
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kg.store.backups.retractions import Retraction, Retractions, values_of

FILE = "retractions.jsonl"
# More than any one line.
TAIL_BYTES = 16_384
NUMBER, TEXT, NOTHING = (int, float), (str,), (type(None),)
# A line holds the row's id and then its fields.
TYPES: tuple[tuple[type, ...], ...] = (
    NUMBER,
    NUMBER,
    NUMBER,
    TEXT,
    TEXT + NOTHING,
    NUMBER + NOTHING,
    TEXT + NOTHING,
    TEXT + NOTHING,
    NUMBER + NOTHING,
)


def _parse(line: bytes) -> tuple[int, Retraction] | None:
    with suppress(ValueError, TypeError):
        values = json.loads(line)
        if all(isinstance(value, allowed) for value, allowed in zip(values, TYPES, strict=True)):
            return values[0], Retraction(*values[1:])
    return None


class Journal:
    """A file outside the database that repeats its retractions, so that a restore can apply them again."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE

    def read(self) -> Iterator[Retraction | None]:
        """None stands for a line that is damaged."""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            for line in filter(bytes.strip, file):
                yield entry[1] if (entry := _parse(line)) else None

    async def follow(self, retractions: Retractions) -> None:
        """Adds what it lacks. Two processes that do so at once may add a line twice, which does no harm."""
        after, known = 0, set[tuple[float, float]]()
        last = await asyncio.to_thread(self._last)
        if last and await retractions.get(last[0]) == last[1]:
            after = last[0]
        else:
            # After a restore, the same rows have other ids.
            known = await asyncio.to_thread(lambda: {entry.name for entry in self.read() if entry})
        async for page in retractions.pages(after):
            # A page's last row is written in any case, to say how far the file has come.
            end = max(page)
            new = {number: row for number, row in page.items() if row.name not in known or number == end}
            await asyncio.to_thread(self._add, new)

    def _last(self) -> tuple[int, Retraction] | None:
        lines = self._tail().splitlines()
        return _parse(lines[-1]) if lines else None

    def _tail(self) -> bytes:
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - TAIL_BYTES))
            return file.read()
        return b""

    def _add(self, rows: dict[int, Retraction]) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.touch(mode=0o600)
        lines = "".join(json.dumps([number, *values_of(row)]) + "\n" for number, row in rows.items())
        cut_off = self._tail()[-1:] not in (b"", b"\n")
        with self.path.open("ab") as file:
            file.write(b"\n" * cut_off + lines.encode())
            file.flush()
            os.fsync(file.fileno())
