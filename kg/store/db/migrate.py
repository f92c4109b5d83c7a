"""Bringing a database up to this release's format, one numbered file after another."""

import re
from dataclasses import dataclass
from importlib.resources import files

from kg.errors import KithError
from kg.store.db.database import Database, SqlDialect

# The two databases share no way to write a trigger's body, so a migration gives its one statement after DO.
TRIGGER = re.compile(r"CREATE TRIGGER (?P<name>\w+)\s(?P<event>.*?)\sDO\s(?P<action>.*)", re.DOTALL)


class NewerFormatError(KithError):
    """A later release has written to the database."""


@dataclass(frozen=True, slots=True)
class Migration:
    """One numbered change of format."""

    number: int
    script: str
    only_for: str = ""
    """The dialect in which it is one statement. For any other it does nothing."""

    def statements(self, dialect: SqlDialect) -> list[str]:
        if self.only_for:
            return [self.script] if self.only_for == dialect.name else []
        script = re.sub(r"--.*", "", self.script)
        script = re.sub(rf"\b({'|'.join(dialect.words)})\b", lambda found: dialect.words[found[1]], script)
        statements = []
        for statement in filter(None, map(str.strip, script.split(";"))):
            trigger = TRIGGER.fullmatch(statement)
            statements += [part.format_map(trigger.groupdict()) for part in dialect.trigger] if trigger else [statement]
        return statements


def migrations() -> list[Migration]:
    scripts = (file for file in files("kg.store.db").joinpath("migrations").iterdir() if file.name.endswith(".sql"))
    return [
        Migration(int(file.name[:3]), file.read_text("utf-8"), file.name.removesuffix(".sql").partition(".")[2])
        for file in sorted(scripts, key=lambda file: file.name)
    ]


def due_migrations(version: int, where: str) -> list[Migration]:
    known = migrations()
    if version > known[-1].number:
        raise NewerFormatError(
            f"{where} was written by a newer Kith (format {version}; this one reads up to {known[-1].number}). "
            "Upgrade Kith, or restore a backup."
        )
    return [migration for migration in known if migration.number > version]


async def format_of(database: Database) -> int:
    """0 for an empty database."""
    if not (tables := {table.name for table in await database.tables()}):
        return 0
    if "format" not in tables:
        raise KithError(f"{database.label} holds tables that are not Kith's. Give Kith an empty database of its own.")
    return int((await database.all("SELECT COALESCE(MAX(version), 0) FROM format"))[0][0])


async def migrate(database: Database, up_to: int | None = None) -> None:
    """All or nothing, and safe when two processes start at once."""
    dialect = database.dialect
    async with database.transaction():
        due = due_migrations(await format_of(database), database.label)
        await database.run("CREATE TABLE IF NOT EXISTS format (version INTEGER NOT NULL)")
        for migration in due:
            if up_to is None or migration.number <= up_to:
                for statement in migration.statements(dialect):
                    await database.run(statement)
                await database.run("INSERT INTO format VALUES (?)", migration.number)
        for statement in dialect.after:
            await database.run(statement)
