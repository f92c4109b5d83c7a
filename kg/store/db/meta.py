from kg.store.db.database import Database


class Meta:
    """Single values that belong to the installation as a whole."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def get(self, key: str) -> str | None:
        row = await self._db.one("SELECT value FROM meta WHERE key = ?", key)
        return None if row is None else str(row[0])

    async def set(self, key: str, value: str) -> None:
        await self._db.run(
            "INSERT INTO meta VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value", key, value
        )

    async def remove(self, key: str, value: str) -> bool:
        """Only if it still has that value."""
        return bool(await self._db.run("DELETE FROM meta WHERE key = ? AND value = ?", key, value))
