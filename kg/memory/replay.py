"""Doing each kind of retraction again, to a database from before it."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import cast

from kg.memory.memory import Memory
from kg.store.access.rules import Rule, RuleKind
from kg.store.backups.retractions import Retraction
from kg.store.db.database import StoreError, moment
from kg.store.store import Store
from kg.types.audience import OPERATOR
from kg.types.identity import Account, Place
from kg.types.messages import Chat, Message, Person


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

    async def add_tombstones(self, entries: Sequence[Retraction]) -> None:
        """A message that came after the backup needs its tombstone too, as the platform's history still has it."""
        chat = await self.store.chats.ensure(Place(*_parts(entries[0].place), bool(entries[0].direct)), rename=False)
        await self._memory.forgetting.messages(message.id for message in await self._messages(self.store, entries))
        speakers = {address: (await self._person(address)).id for address in {e.account for e in entries} if address}
        await self.store.messages.add_tombstones(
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

    async def revoke_tokens(self, entries: Sequence[Retraction]) -> None:
        for token_id in await self._rows(entries):
            await self.store.tokens.revoke(token_id)

    async def unschedule(self, entry: Retraction) -> None:
        schedules = self.store.schedules
        if schedule := await schedules.made_by(entry.item or ""):
            await (schedules.remove if entry.kind == "schedule" else schedules.clear_text)([schedule.id])

    async def opt(self, entry: Retraction) -> None:
        await self.store.people.set_opted_out([(await self._person(entry.account)).id], entry.kind == "opted out")

    async def forget_person(self, entry: Retraction) -> None:
        person = await self._person(entry.account)
        await self.store.people.set_forgotten_until([person.id], moment(entry.item_time or 0))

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
    "tombstone": Replay.add_tombstones,
    "purged": Replay.purge,
    "edited": Replay.edit,
    "writing": Replay.delete_writings,
    "document": Replay.delete_documents,
    "token": Replay.revoke_tokens,
    "schedule": _each(Replay.unschedule),
    "schedule text": _each(Replay.unschedule),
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
