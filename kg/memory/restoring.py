"""Going back to a backup, without bringing back anything that people have taken back since."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import cast

from kg.clock import Clock
from kg.errors import KithError
from kg.identity import Account, Place
from kg.memory.audience import OPERATOR
from kg.memory.forgetting import BATCH
from kg.memory.memory import Memory
from kg.memory.records import Chat, Message, Person
from kg.store.backup import draft_in, new_path
from kg.store.database import Database, StoreError, moment
from kg.store.journal import Journal
from kg.store.migrate import due_migrations, format_of
from kg.store.replacing import hold, open_backup
from kg.store.retractions import Retraction
from kg.store.rules import Rule, RuleKind
from kg.store.store import Store


@dataclass(frozen=True, slots=True)
class Restored:
    messages: int
    applied: dict[str, int]
    """The retractions since the backup, by kind."""
    warnings: list[str]
    previous: Path | None
    """Where the database that was replaced is kept."""


async def restore(
    backup: Path, location: Path | str, folder: Path, memory_of: Callable[[Store], Memory], clock: Clock
) -> Restored:
    """All work is done on a copy of the backup, which takes the database's place only at the end."""
    journal = Journal(folder)
    async with hold(location) as held:
        with draft_in(held.draft_folder(folder)) as draft:
            async with open_backup(backup, draft) as database:
                store, present = Store(database), await _readable(held.database)
                known, warnings = await _known(present, {journal.path, Journal(backup.parent).path})
                applied = await _apply(known, Replay(memory_of(store), present))
                if present:
                    with suppress(StoreError):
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


async def _apply(known: Sequence[Retraction], replay: "Replay") -> Counter[str]:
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


def _parts(address: str | None) -> tuple[str, str]:
    platform, _, outside_id = (address or "").partition(":")
    return platform, outside_id


class Replay:
    """Each step is given retractions of one kind and one place."""

    def __init__(self, memory: Memory, present: Store | None) -> None:
        self._memory = memory
        self._present = present
        self.store = memory.store

    async def _chat(self, address: str | None) -> Chat | None:
        return await self.store.chats.find(*_parts(address))

    async def _person(self, address: str | None) -> Person:
        """Someone who came after the backup is added without a name."""
        return await self.store.people.ensure(Account(*_parts(address), ""), rename=False)

    async def _messages(self, store: Store, entries: Sequence[Retraction]) -> list[Message]:
        chat = await store.chats.find(*_parts(entries[0].place))
        return await store.messages.find(OPERATOR, chat.id, [entry.item or "" for entry in entries]) if chat else []

    async def bury(self, entries: Sequence[Retraction]) -> None:
        """A message that came after the backup needs its tombstone too, as the platform's history still has it."""
        chat = await self.store.chats.ensure(Place(*_parts(entries[0].place), bool(entries[0].direct)), rename=False)
        await self._memory.forgetting.messages(message.id for message in await self._messages(self.store, entries))
        speakers = {address: (await self._person(address)).id for address in {e.account for e in entries} if address}
        await self.store.messages.bury(
            (chat.id, entry.item or "", speakers.get(entry.account or ""), moment(entry.item_time)) for entry in entries
        )

    async def purge(self, entries: Sequence[Retraction]) -> None:
        found = await self._messages(self.store, entries)
        await self._memory.forgetting.messages((message.id for message in found), tombstones=False)

    async def edit(self, entries: Sequence[Retraction]) -> None:
        """Only the present database knows the new words. Without them the message goes, and a backfill may bring it."""
        texts = {}
        if self._present:
            with suppress(StoreError):
                texts = {message.outside_id: message.text for message in await self._messages(self._present, entries)}
        chat = await self._chat(entries[0].place)
        for message in await self._messages(self.store, entries):
            if chat and message.outside_id in texts:
                await self._memory.edit(chat, message.outside_id, texts[message.outside_id])
            else:
                await self._memory.forgetting.messages([message.id], tombstones=False)

    async def _rows(self, entries: Sequence[Retraction]) -> list[int]:
        return [row for entry in entries for row in await self.store.retractions.row_meant(entry)]

    async def delete_writings(self, entries: Sequence[Retraction]) -> None:
        await self._memory.forgetting.writings(await self._rows(entries))

    async def delete_documents(self, entries: Sequence[Retraction]) -> None:
        await self._memory.forgetting.documents(await self._rows(entries))

    async def opt(self, entry: Retraction) -> None:
        await self.store.people.set_opted_out([(await self._person(entry.account)).id], entry.kind == "opted out")

    async def forget_person(self, entry: Retraction) -> None:
        await self.store.people.set_forgotten_until(
            [(await self._person(entry.account)).id], moment(entry.item_time or 0)
        )

    async def unlink(self, entry: Retraction) -> None:
        await self.store.people.unlink(await self._person(entry.account))

    async def leave(self, entry: Retraction) -> None:
        if (chat := await self._chat(entry.place)) and (person := await self.store.people.find(*_parts(entry.account))):
            await self.store.members.left([chat.id], person.id, moment(entry.item_time or 0))

    async def unshare(self, entry: Retraction) -> None:
        if (chat := await self._chat(entry.place)) and (other := await self._chat(entry.item)):
            await self.store.chats.unshare(chat, other)

    async def move(self, entry: Retraction) -> None:
        chat = await self._chat(entry.place)
        if chat and entry.item and not await self.store.chats.find(chat.place.platform, entry.item):
            await self.store.chats.move(chat, entry.item)

    async def remove_kith(self, entry: Retraction) -> None:
        if chat := await self._chat(entry.place):
            await self.store.chats.set_removed([chat.id], moment(entry.item_time))

    async def empty(self, entry: Retraction) -> None:
        if chat := await self._chat(entry.place):
            await self._memory.forgetting.chat(chat)

    async def change_rule(self, entry: Retraction) -> None:
        rule = Rule(cast(RuleKind, entry.item), *_parts(entry.account), entry.place or "")
        await (self.store.rules.add if entry.kind == "rule added" else self.store.rules.remove)(rule)

    async def use_code(self, entry: Retraction) -> None:
        if entry.item and (code := await self.store.meta.get(entry.item)):
            await self.store.meta.remove(entry.item, code)


Step = Callable[[Replay, Sequence[Retraction]], Awaitable[None]]


def _each(step: Callable[[Replay, Retraction], Awaitable[None]]) -> Step:
    async def one_by_one(replay: Replay, entries: Sequence[Retraction]) -> None:
        for entry in entries:
            await step(replay, entry)

    return one_by_one


STEPS: dict[str, Step] = {
    "tombstone": Replay.bury,
    "purged": Replay.purge,
    "edited": Replay.edit,
    "writing": Replay.delete_writings,
    "document": Replay.delete_documents,
    "opted out": _each(Replay.opt),
    "opted in": _each(Replay.opt),
    "forgotten": _each(Replay.forget_person),
    "unlinked": _each(Replay.unlink),
    "left": _each(Replay.leave),
    "unshared": _each(Replay.unshare),
    "moved": _each(Replay.move),
    "removed": _each(Replay.remove_kith),
    "emptied": _each(Replay.empty),
    "rule added": _each(Replay.change_rule),
    "rule removed": _each(Replay.change_rule),
    "code used": _each(Replay.use_code),
}
