"""Events other than messages: edits, deletions, reactions, and who comes and goes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from pydantic import ValidationError

from bot.access.rules import Access
from bot.actions.commitments import Commitments
from bot.events import Address, Deleted, Edited, Event, Membership, Moved, Posted, Reacted
from bot.files.shared import queue_shared
from bot.inbound.feedback import note_feedback, note_reaction
from bot.inbound.storing import attach, files_of, text_of
from bot.jobs import CommandJob, EventJob, Work, job, work_of
from bot.outbound.outbox import Outbox
from kg.clock import Clock
from kg.memory.derivation import meet
from kg.memory.forgetting import Forgotten
from kg.memory.memory import Memory
from kg.store.messages.copies import post_key
from kg.store.queue import Job
from kg.store.store import Store
from kg.types.audience import OPERATOR
from kg.types.messages import Chat

# Telegram tells times in whole seconds, so what bears the time of someone's joining may have been said before it.
COARSEST_CLOCK = timedelta(seconds=1)
# These keep the words of their message. When that is edited, what they kept goes, and they are given the new words.
RUN_AGAIN = ("remember", "remind", "learn", "todo", "list", "correct")


@dataclass(frozen=True, slots=True)
class Changes:
    """Applies to memory what has happened to messages and members."""

    memory: Memory
    access: Access
    commitments: Commitments
    outbox: Outbox
    clock: Clock

    async def apply(self, event: Event) -> None:
        if isinstance(event, Moved):
            return await self._move(event)
        if isinstance(event, Membership):
            return await self._come_or_go(event)
        if (chat := await self.memory.store.chats.find(event.place.platform, event.place.id)) is None:
            return None
        match event:
            case Edited() | Deleted():
                await take_back(self.memory, chat, event)
            case Reacted():
                person = await self.memory.store.people.ensure(event.sender, rename=False)
                await note_feedback(self.memory.store, chat, person, event)
                await self._take_down_help(chat, event)
                await note_reaction(self.memory.store, chat, person, event)
                await self.commitments.close_by_reaction(chat, person, event)
        return None

    async def _take_down_help(self, chat: Chat, reaction: Reacted) -> None:
        """Nobody asked for the help desk's answer, so anyone's 👎 removes it."""
        writings = self.memory.store.writings
        answer = await writings.shown_as(OPERATOR, chat.id, reaction.message_id)
        if answer and answer.kind == "help" and reaction.added and reaction.emoji == "👎":
            async with self.memory.store.transaction():
                to, posts = Address(chat.place, answer.thread), await writings.posts(answer.id)
                await self.outbox.take_down(f"unhelpful {answer.id}", to, posts)
                await self.memory.forgetting.writings([answer.id])

    async def _move(self, move: Moved) -> None:
        chats = self.memory.store.chats
        old, new = (
            await chats.find(move.place.platform, move.old_id),
            await chats.find(move.place.platform, move.place.id),
        )
        if old and new is None:
            await chats.move(old, move.place.id)
        elif old and new and old.id != new.id:
            # Both halves were imported, each under its own id. They have the same people.
            await chats.share(old, new)
            await chats.change_settings(new, **{**old.settings, **new.settings})

    async def _come_or_go(self, change: Membership) -> None:
        store, ids = self.memory.store, [chat.id for chat in await self._chats_meant(change)]
        if change.account is None:
            await store.chats.set_removed(ids, None if change.present else self.clock())
            if not change.present:
                await store.cursors.drop(ids)
        elif not change.present:
            if person := await store.people.find(change.account.platform, change.account.id):
                await store.members.left(ids, person.id, change.time)
        elif change.place.id and await self.access.admits(await self.access.rulebook(), change.place, change.account):
            person = await store.people.ensure(change.account)
            await meet(store, {(chat, person.id): change.time + COARSEST_CLOCK for chat in ids[:1]})

    async def _chats_meant(self, change: Membership) -> list[Chat]:
        """A channel first and then its private threads, or every channel of a space."""
        place = change.place
        groups = await self.memory.store.chats.groups(place.platform, place.space) if place.space else []
        if not place.id:
            return groups
        chat = await self.memory.store.chats.find(place.platform, place.id)
        return [chat, *(group for group in groups if group.place.parent == place.id)] if chat else []


async def take_back(memory: Memory, chat: Chat, event: Edited | Deleted) -> None:
    if isinstance(event, Deleted):
        await memory.forgetting.deleted(chat, event.ids, event.thread)
        return
    store, posted = memory.store, event.message
    stored = await store.messages.find(OPERATOR, chat.id, [posted.id])
    await _reword_waiting_talk(store, chat, posted)
    if stored and stored[0].kind != "note" and not (event.command and not event.command.talk):
        if message := await memory.edit(chat, posted.id, text_of(posted)):
            async with store.transaction():
                # A picture can be replaced by another of the same name.
                now = {(file.name, file.size) for file in files_of(posted, message)}
                before = await store.files.of(OPERATOR, [message.id])
                gone = [file for file in before if (file.attachment.name, file.attachment.size) not in now]
                await memory.forgetting.files(message, gone)
                await attach(memory, posted, message)
                await queue_shared(store, chat, message)
        return
    # A command is not stored, so whatever is stored under its id was made from words that are gone.
    async with store.transaction():
        went = await memory.forgetting.copies_of([post_key(chat.id, posted.id)])
        went += await memory.forgetting.messages([message.id for message in stored], tombstones=False)
        if (command := event.command) and command.command in RUN_AGAIN and went != Forgotten():
            key, platform = (
                f"{chat.place.platform} {chat.place.id} {posted.id}/{event.time.timestamp()}",
                chat.place.platform,
            )
            await store.inbox.add(
                [job(key, platform, f"command {platform} {chat.place.id} ", CommandJob(command))], memory.clock()
            )


async def _reword_waiting_talk(store: Store, chat: Chat, edited: Posted) -> None:
    """Words that wait to be told from a command are stored nowhere yet, and must not be stored as they were."""
    key = f"{chat.place.platform} {chat.place.id} {edited.id}/command"
    for row in [await store.inbox.find(key), await store.inbox.find(f"{key}/talk")]:
        work: Work | None = work_of(row) if row and row.payload else None
        if isinstance(work, CommandJob) and work.event.talk:
            work = CommandJob(replace(work.event, talk=edited))
        elif isinstance(work, EventJob):
            work = EventJob(edited)
        if row and work:
            await store.inbox.set_payload(row.key, job(row.key, row.route, row.lane, work).payload)


async def take_back_waiting(memory: Memory, waiting: Sequence[Job]) -> None:
    """For a restore: the edits and deletions that were acknowledged, and that were still in an inbox."""
    for row in waiting:
        try:
            work = work_of(row)
        except ValidationError:
            continue  # A damaged row must not stand in the way of the restore that is to mend it.
        if isinstance(work, EventJob) and isinstance(event := work.event, Edited | Deleted):
            await take_back(memory, await memory.store.chats.ensure(event.place, rename=False), event)
