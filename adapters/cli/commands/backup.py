"""`kith backup` and `kith restore`."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.commands.db import open_existing
from adapters.cli.output import AsJson, print_json, print_note, print_table, print_text
from adapters.cli.wiring import load
from bot.config.loading import Instance
from bot.inbound.changes import take_back_waiting
from bot.runtime.backups import expire_backups, write_backup
from kg.errors import InputError
from kg.language import load_languages
from kg.memory.memory import Memory
from kg.memory.recall import Recall
from kg.memory.restore import restore_backup
from kg.store.backups.backup import backups_in, new_path
from kg.store.store import Store


def backup(
    ctx: typer.Context,
    path: Annotated[Path | None, typer.Argument(help="A new file, or a folder. [default: backups.folder]")] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the backups, and write none.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a backup of one moment, while Kith runs or not, and delete those that have expired."""
    instance = load(ctx)
    if listing:
        return _list(path or instance.backup_folder, as_json)
    if path and path.is_dir():
        path = new_path(path, instance.clock())
    elif path and path.exists():
        raise InputError(f"{path} exists already. Name a new file, or a folder.")
    written, expired = asyncio.run(_back_up(instance, path))
    if as_json:
        return print_json({"path": written, "bytes": written.stat().st_size, "expired": expired})
    for old in expired:
        print_note(f"{old} had expired, and is deleted.")
    return print_text(written)


async def _back_up(instance: Instance, path: Path | None) -> tuple[Path, list[Path]]:
    async with open_existing(instance) as store:
        written = await write_backup(instance, store, path)
    return written, [old.path for old in await expire_backups(instance)]


def _list(folder: Path, as_json: bool) -> None:
    found = backups_in(folder)
    if as_json:
        print_json({"backups": found})
    elif found:
        print_table(
            ("made (UTC)", "bytes", "file"), ((f"{b.time:%Y-%m-%d %H:%M}", f"{b.bytes:,}", b.path) for b in found)
        )
    else:
        print_note(f"There is no backup in {folder}.")


def restore(
    ctx: typer.Context,
    path: Annotated[Path, typer.Argument(help="The backup. `kith backup --list` shows them.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    as_json: AsJson = False,
) -> None:
    """Replace the database with a backup. What was forgotten since stays forgotten, and no old reply is sent."""
    instance, languages = load(ctx), load_languages()
    if not yes:
        if not sys.stdin.isatty():
            raise InputError("This replaces the database with the backup. Add --yes to go ahead.")
        typer.confirm("Replace the database with this backup?", abort=True, err=True)

    def memory_of(store: Store) -> Memory:
        recall = Recall(store, languages, None, instance.clock)
        return Memory(store, recall, languages, instance.clock, instance.config.policy_of)

    done = asyncio.run(
        restore_backup(path, instance.database, instance.backup_folder, memory_of, take_back_waiting, instance.clock)
    )
    for warning in done.warnings:
        print_note(warning)
    if as_json:
        return print_json(done)
    print_text(f"Restored {done.messages:,} messages, and applied {sum(done.applied.values()):,} later changes again.")
    if done.previous:
        print_text(f"The database as it was is in {done.previous}.")
    return None
