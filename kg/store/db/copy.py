"""Copying every table from one database to another of the same format, and proving that it arrived."""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter

from kg.errors import KithError
from kg.store.db.database import Database, DatabaseTable, Row

# Triggers write to it while other tables are filled, so it is emptied and filled after them all.
WRITTEN_BY_TRIGGERS = "retractions"


@dataclass(frozen=True, slots=True)
class Tally:
    """What a table holds, in whatever order."""

    rows: int = 0
    checksum: int = 0

    def with_rows(self, rows: Sequence[Row]) -> "Tally":
        digests = (hashlib.blake2b(repr(row).encode(), digest_size=16).digest() for row in rows)
        return Tally(self.rows + len(rows), self.checksum + sum(map(int.from_bytes, digests)))


def parents_first(tables: Sequence[DatabaseTable]) -> list[DatabaseTable]:
    by_name = {table.name: table for table in tables}
    names = TopologicalSorter({table.name: table.parents - {table.name} for table in tables}).static_order()
    return [by_name[name] for name in sorted(names, key=lambda name: name == WRITTEN_BY_TRIGGERS)]


async def row_counts(database: Database) -> dict[str, int]:
    async with database.snapshot():
        names = [table.name for table in await database.tables()]
        return {name: (await database.all(f"SELECT COUNT(*) FROM {name}"))[0][0] for name in names}


async def tally(database: Database, table: DatabaseTable) -> Tally:
    found = Tally()
    async for page in database.pages(table):
        found = await asyncio.to_thread(found.with_rows, page)
    return found


async def copy(source: Database, target: Database) -> dict[str, int]:
    """Replaces all that the target holds, or nothing, and counts the rows. Belongs inside the source's snapshot."""
    tables, counts = parents_first(await source.tables()), {}
    async with target.transaction():
        if _shape(await target.tables()) != _shape(tables):
            raise KithError(f"{source.label} and {target.label} do not have the same tables.")
        await target.empty(tables)
        for table in tables:
            if table.name == WRITTEN_BY_TRIGGERS:
                await target.empty([table])
            sent = Tally()
            async for page in source.pages(table):
                sent = await asyncio.to_thread(sent.with_rows, page)
                await target.fill(table, page)
            if await tally(target, table) != sent:
                raise KithError(
                    f"The copy of {table.name} differs from its source, so {target.label} is left as it was."
                )
            if table.last_id:
                await target.skip_ids(table.name, table.last_id)
            counts[table.name] = sent.rows
    return counts


def _shape(tables: Sequence[DatabaseTable]) -> dict[str, set[str]]:
    return {table.name: set(table.columns) for table in tables}
