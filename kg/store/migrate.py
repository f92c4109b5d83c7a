"""Bringing a database up to this release's format, one numbered file after another."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

from kg.errors import KithError
from kg.store.database import Database


@dataclass(frozen=True, slots=True)
class Migration:
    number: int
    script: str

    def statements(self, types: Mapping[str, str]) -> list[str]:
        script = re.sub(r"--.*", "", self.script)
        script = re.sub(rf"\b({'|'.join(types)})\b", lambda found: types[found[1]], script)
        return [statement for statement in map(str.strip, script.split(";")) if statement]


def migrations() -> list[Migration]:
    scripts = (file for file in files("kg.store").joinpath("migrations").iterdir() if file.name.endswith(".sql"))
    return sorted((Migration(int(file.name[:3]), file.read_text("utf-8")) for file in scripts), key=lambda m: m.number)


def due_migrations(version: int, where: str) -> list[Migration]:
    known = migrations()
    if version > known[-1].number:
        raise KithError(
            f"{where} was written by a newer Kith (format {version}; this one reads up to {known[-1].number}). "
            "Upgrade Kith, or restore a backup."
        )
    return [migration for migration in known if migration.number > version]


async def migrate(database: Database, types: Mapping[str, str], where: str) -> None:
    """All or nothing, and safe when two processes start at once."""
    async with database.transaction():
        await database.run("CREATE TABLE IF NOT EXISTS format (version INTEGER NOT NULL)")
        row = await database.one("SELECT COALESCE(MAX(version), 0) FROM format")
        for migration in due_migrations(row[0] if row else 0, where):
            for statement in migration.statements(types):
                await database.run(statement)
            await database.run("INSERT INTO format VALUES (?)", migration.number)
