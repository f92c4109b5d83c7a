"""The links between entries, and the entries that wait to be linked."""

from collections.abc import Collection, Iterable, Sequence

from kg.store.db.database import Database, heard, numbers
from kg.types.audience import Audience
from kg.types.record import EntryLink


class EntryLinks:
    """The stored links. One counts only where both its ends are heard."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def reach(self, audience: Audience, ids: Collection[int], limit: int) -> set[int]:
        """Those entries and the nearest that links lead to, never through one that is not heard."""
        rows = await self._db.all(
            f"""WITH RECURSIVE reached (id) AS (
                    SELECT e.id FROM entries e WHERE e.id IN ({numbers(ids)}) AND {heard(audience, "e")}
                    UNION SELECT e.id FROM reached r
                    JOIN entry_links l ON l.later_id = r.id OR l.earlier_id = r.id
                    JOIN entries e ON e.id = l.later_id + l.earlier_id - r.id WHERE {heard(audience, "e")}
                ) SELECT id FROM reached LIMIT {int(limit)}"""
        )
        return {entry for (entry,) in rows}

    async def touching(self, audience: Audience, ids: Collection[int]) -> list[EntryLink]:
        rows = await self._db.all(
            " UNION ".join(
                f"""SELECT l.later_id, l.earlier_id, l.relation FROM entry_links l
                    JOIN entries a ON a.id = l.later_id JOIN entries z ON z.id = l.earlier_id
                    WHERE l.{end} IN ({numbers(ids)}) AND {heard(audience, "a")} AND {heard(audience, "z")}"""
                for end in ("later_id", "earlier_id")
            )
        )
        return [EntryLink(*row) for row in sorted(rows)]

    async def waiting(self) -> dict[int, int]:
        """By chat, how many entries wait to be linked."""
        sql = "SELECT chat_id, COUNT(*) FROM entries WHERE linked_through IS NULL GROUP BY chat_id"
        return dict(await self._db.all(sql))

    async def failures(self, ids: Iterable[int]) -> dict[int, int]:
        return dict(await self._db.all(f"SELECT id, link_failures FROM entries WHERE id IN ({numbers(ids)})"))

    async def newest_entry(self) -> int:
        return int((await self._db.all("SELECT COALESCE(MAX(id), 0) FROM entries"))[0][0])

    async def linked_before(self, entry: int, ids: Iterable[int]) -> set[int]:
        """Those that were linked before that entry was written, and so were never shown beside it."""
        rows = await self._db.all(f"SELECT id FROM entries WHERE id IN ({numbers(ids)}) AND linked_through < ?", entry)
        return {found for (found,) in rows}

    async def save(self, linked: Iterable[int], links: Sequence[EntryLink], through: int) -> None:
        """A link to an entry that has been forgotten meanwhile is dropped."""
        async with self._db.transaction():
            await self._db.many(
                """INSERT INTO entry_links SELECT a.id, z.id, ? FROM entries a, entries z WHERE a.id = ? AND z.id = ?
                   ON CONFLICT DO NOTHING""",
                [(link.relation, link.later, link.earlier) for link in links],
            )
            await self._db.run(f"UPDATE entries SET linked_through = ? WHERE id IN ({numbers(linked)})", through)

    async def fail(self, ids: Iterable[int], most: int, through: int) -> int:
        """Counts a failure, and gives the number of entries that stay unlinked for having had `most`."""
        listed = f"id IN ({numbers(ids)})"
        async with self._db.transaction():
            await self._db.run(f"UPDATE entries SET link_failures = link_failures + 1 WHERE {listed}")
            return await self._db.run(
                f"UPDATE entries SET linked_through = ?, link_failures = 0 WHERE {listed} AND link_failures >= ?",
                *(through, most),
            )
