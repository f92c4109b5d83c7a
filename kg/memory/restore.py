"""Going back to a backup, without bringing back anything that people have taken back since."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from kg.clock import Clock
from kg.errors import KithError
from kg.memory.forgetting import BATCH
from kg.memory.memory import Memory
from kg.memory.replay import STEPS, Replay
from kg.store.backups.backup import draft_in, new_path
from kg.store.backups.journal import Journal
from kg.store.backups.replacement import hold, open_backup
from kg.store.backups.retractions import Retraction
from kg.store.db.database import Database, StoreError
from kg.store.db.migrate import due_migrations, format_of
from kg.store.queue import Job
from kg.store.store import Store
from kg.types.audience import OPERATOR


@dataclass(frozen=True, slots=True)
class Restored:
    """What a restore brought back, and what it forgot again."""

    messages: int
    applied: dict[str, int]
    """The retractions since the backup, by kind."""
    warnings: list[str]
    previous: Path | None
    """Where the database that was replaced is kept."""


async def restore_backup(
    backup: Path,
    location: Path | str,
    folder: Path,
    memory_of: Callable[[Store], Memory],
    take_back: Callable[[Memory, Sequence[Job]], Awaitable[None]],
    clock: Clock,
) -> Restored:
    """All work is done on a copy of the backup, which takes the database's place only at the end.

    `take_back` applies the edits and deletions among the jobs that wait in an inbox.
    """
    journal = Journal(folder)
    async with hold(location) as held:
        with draft_in(held.draft_folder(folder)) as draft:
            async with open_backup(backup, draft) as database:
                store, present = Store(database), await _readable(held.database)
                known, warnings = await _known(present, {journal.path, Journal(backup.parent).path})
                memory = memory_of(store)
                await take_back(memory, await store.inbox.unfinished())
                applied = await _apply(known, Replay(memory, present))
                if present:
                    with suppress(StoreError):
                        await take_back(memory, await present.inbox.unfinished())
                        await _carry_over(present, store)
                await store.retractions.drop_unfinished(clock())
                await database.scrub()
                await journal.follow(store.retractions)
                messages = await store.messages.count(OPERATOR)
            if unknown := sorted(applied.keys() - STEPS.keys()):
                warnings.append(f"A newer Kith recorded changes that this one cannot apply: {', '.join(unknown)}.")
            previous = new_path(folder, clock(), "replaced")
            kept = await held.replace(draft, previous)
    return Restored(messages, {k: n for k, n in applied.items() if k in STEPS}, warnings, previous if kept else None)


async def _readable(database: Database | None) -> Store | None:
    with suppress(KithError):
        if database and not due_migrations(await format_of(database), database.label):
            return Store(database)
    return None


async def _known(present: Store | None, journals: set[Path]) -> tuple[list[Retraction], list[str]]:
    """Every retraction that the present database or a journal knows of, in order, and warnings about gaps."""
    found: list[Retraction | None] = []
    whole, warnings = False, []
    if present:
        with suppress(StoreError):
            async for page in present.retractions.pages():
                found += page.values()
            whole = True
    for path in sorted(journals):
        found += await asyncio.to_thread(list, Journal(path.parent).read())
    if not whole and not any(found):
        warnings.append(
            "Neither the database nor a retractions.jsonl tells what was forgotten after this backup. "
            "If anything was, it is back."
        )
    if not whole and None in found:
        warnings.append(f"{found.count(None)} lines of retractions.jsonl are damaged. What they took back may be back.")
    return sorted({entry.name: entry for entry in found if entry}.values(), key=attrgetter("time")), warnings


async def _apply(known: Sequence[Retraction], replay: Replay) -> Counter[str]:
    retractions = replay.store.retractions
    begun, last_id = await retractions.span()
    had = {entry.name async for page in retractions.pages() for entry in page.values()}
    later = [entry for entry in known if entry.time >= begun and entry.name not in had]
    async with replay.store.transaction():
        for (kind, _), alike in groupby(later, attrgetter("kind", "place")):
            entries = list(alike)
            for start in range(0, len(entries) if kind in STEPS else 0, BATCH):
                await STEPS[kind](replay, entries[start : start + BATCH])
        # The triggers have recorded all this anew. It keeps its first names, so that no later restore applies it twice.
        await retractions.replace_after(last_id, later)
    return Counter(entry.kind for entry in later)


async def _carry_over(present: Store, store: Store) -> None:
    """A chat's settings may hold text, so only the database knows them. No id that it gave out is used again."""
    for chat in await present.chats.all():
        if (old := await store.chats.find(chat.place.platform, chat.place.id)) and old.settings != chat.settings:
            await store.chats.change_settings(old, **{**dict.fromkeys(old.settings), **chat.settings})
    for table in await present.database.tables():
        if table.last_id:
            await store.database.skip_ids(table.name, table.last_id)
