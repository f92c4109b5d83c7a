"""`kith db`: checking the database, and moving it."""

import asyncio
import tempfile
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Annotated, Any

import typer

from adapters.cli.output import AsJson, print_json, print_note, print_text
from adapters.cli.wiring import load
from bot.config.loading import Instance
from kg.errors import InputError, KithError
from kg.store.backups.backup import draft_in
from kg.store.backups.replacement import move, open_backup
from kg.store.db.copy import row_counts
from kg.store.db.database import Database
from kg.store.db.locations import is_url, open_database
from kg.store.db.migrate import format_of
from kg.store.store import Store, open_store

app = typer.Typer(help="Check the database, or move it to PostgreSQL.", no_args_is_help=True, rich_markup_mode=None)


def _existing(instance: Instance) -> Path | str:
    """Opening a file would create it, and a wrong KITH_HOME would pass for an empty installation."""
    if not is_url(instance.database) and not Path(instance.database).is_file():
        raise InputError(f"There is no database at {instance.database}. Check KITH_HOME and `database`.")
    return instance.database


def open_existing(instance: Instance) -> AbstractAsyncContextManager[Store]:
    return open_store(_existing(instance), instance.backup_folder)


@app.command()
def check(
    ctx: typer.Context,
    backup: Annotated[Path | None, typer.Argument(help="A backup to check in place of the database.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check the database's integrity, and change nothing. Exits with 1 if it finds a problem."""
    report = asyncio.run(_check_backup(backup) if backup else _check_database(_existing(load(ctx))))
    if as_json:
        print_json(report)
    elif report["problems"]:
        print_text("\n".join(report["problems"]))
    else:
        print_text(f"{report['database']} is sound: format {report['format']}, {_in_words(report['rows'])}.")
    if report["problems"]:
        raise KithError(f"{report['database']} is damaged. `kith restore` goes back to a backup.")


async def _check_database(location: Path | str) -> dict[str, Any]:
    async with open_database(location) as database:
        return await _report(database, database.label, await database.problems())


async def _check_backup(backup: Path) -> dict[str, Any]:
    with draft_in(Path(tempfile.gettempdir())) as draft:
        async with open_backup(backup, draft) as database:
            return await _report(database, str(backup), [])


async def _report(database: Database, label: str, problems: list[str]) -> dict[str, Any]:
    rows = {} if problems else await row_counts(database)
    return {"database": label, "format": await format_of(database), "rows": rows, "problems": problems}


@app.command()
def copy(
    ctx: typer.Context,
    target: Annotated[str, typer.Argument(help="An empty database: a postgresql:// URL, or a new SQLite file.")],
    as_json: AsJson = False,
) -> None:
    """Copy the configured database into another, and verify every row. Kith must be stopped."""
    label, rows = asyncio.run(move(_existing(load(ctx)), target))
    if as_json:
        return print_json({"database": label, "rows": rows})
    print_text(f"Copied {_in_words(rows)} to {label}, and verified them.")
    return print_note(
        "Now set `database` to it. Delete the old one soon: nothing that is forgotten leaves it any more."
    )


def _in_words(rows: dict[str, int]) -> str:
    return f"{sum(rows.values()):,} rows in {len(rows)} tables"
