"""From the inbox into memory, in order and in batches. Intake never waits for a platform or a model."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile

from bot.access.connections import Connections
from bot.access.rules import Access
from bot.actions.commitments import Commitments
from bot.actions.introduction import Introduction
from bot.commands import COMMANDS, as_confirmation, invocation
from bot.config.schema import Config
from bot.events import Address, Invoked, Posted
from bot.files.shared import queue_shared, reading_job
from bot.inbound.addressing import Threads, calls_kith
from bot.inbound.changes import Changes
from bot.inbound.storing import attach, attach_to_known, has_files, new_message
from bot.jobs import CommandJob, EventJob, MessageJob, QuestionJob, job, work_of
from bot.outbound.outbox import lane_of
from bot.providers import Models
from bot.retries import NotNowError
from kg.clock import Clock
from kg.memory.memory import Memory
from kg.store.queue import Job, NewJob
from kg.store.store import Store
from kg.text import span_of
from kg.types.audience import OPERATOR
from kg.types.messages import Chat, Message, NewMessage

# A busy event loop makes each trip to the database slow, so only a large batch catches up.
BATCH = 1_000
FEW = 50


@dataclass(slots=True)
class InboxItem:
    """A message on its way from the inbox into memory."""

    row: Job
    event: Posted
    stale: bool
    message: NewMessage
    pointed_at: bool


@dataclass(slots=True)
class IntakeBatch:
    """A batch's messages, apart from the commands among them."""

    messages: list[InboxItem] = field(default_factory=list)
    commands: list[NewJob] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Intake:
    """Stores what waits in the inbox, and queues the answers and commands that follow from it."""

    config: Config
    store: Store
    memory: Memory
    access: Access
    connections: Connections
    models: Models
    commitments: Commitments
    introduction: Introduction
    changes: Changes
    clock: Clock

    async def take_in(self, first: Job, arrival: EventJob) -> None:
        if not isinstance(arrival.event, Posted | Invoked):
            await self.changes.apply(arrival.event)
            await self.store.inbox.finish([first], self.clock())
            return
        await self._store([(first, arrival), *await self._following(first)])

    async def _following(self, first: Job) -> list[tuple[Job, EventJob]]:
        if first.apart:
            return []
        rows = await self.store.inbox.waiting(first.lane, BATCH)
        if first.attempts > 1:
            # Its batch failed, or the process died over it. Each is now tried alone, so that a bad one holds up none.
            await self.store.inbox.set_apart(rows)
            return []
        return await asyncio.to_thread(_messages_first, rows[1:]) if len(rows) > FEW else _messages_first(rows[1:])

    async def _store(self, batch: Sequence[tuple[Job, EventJob]]) -> None:
        found = await self._sort(batch)
        prepared = await self.memory.prepare([taken.message for taken in found.messages])
        decided = {
            (m.chat.id, m.outside_id)
            for m, items in zip(prepared.messages, prepared.extractions, strict=True)
            if any(statement.kind == "decision" for statement in items.statements)
        }
        rulebook, written = await self.access.rulebook(), self.memory.written_languages
        for chat in {message.chat.id: message.chat for message in prepared.messages}.values():
            await written.with_language(chat)
        spoken = zip(prepared.messages, await written.of_messages(prepared.messages), strict=True)
        async with self.store.transaction():
            stored = {(message.chat_id, message.outside_id): message for message in await self.memory.commit(prepared)}
            await written.note(
                [(m.chat.id, m.speaker.id, code) for m, code in spoken if (m.chat.id, m.outside_id) in stored]
            )
            jobs, met = list(found.commands), dict[int, datetime]()
            for taken in found.messages:
                chat = taken.message.chat
                if (message := stored.get((chat.id, taken.event.id))) is None:
                    if taken.pointed_at:
                        await attach_to_known(self.memory, chat, taken.event)
                    continue
                await attach(self.memory, taken.event, message)
                if (chat.id, message.outside_id) in decided and not chat.place.direct:
                    jobs.append(_message_job(taken, MessageJob("rank", message.id)))
                if has_files(taken.event) and await queue_shared(self.store, chat, message):
                    jobs.append(reading_job(f"{taken.row.key}/files", chat, message.id))
                if taken.stale:
                    continue
                jobs += await self._follow_up(taken, message)
                if chat.id not in met:
                    met[chat.id] = taken.event.time
                    await self._meet(
                        taken, told=rulebook.has("told", chat.place.platform, chat.place.id, chat.place.parent)
                    )
            await self.store.cursors.start(met)
            await self.store.inbox.add(jobs, self.clock())
            await self.store.inbox.finish([row for row, _ in batch], self.clock())

    async def _sort(self, batch: Sequence[tuple[Job, EventJob]]) -> IntakeBatch:
        store, found, threads = self.store, IntakeBatch(), Threads(self.store)
        proposals = await store.proposals.open(self.clock())
        posted = [arrival.event for _, arrival in batch if isinstance(arrival.event, Posted)]
        chats = await store.chats.ensure_all(event.place for event in posted)
        people = await store.people.ensure_all(event.sender for event in posted)
        commands = [arrival.event for _, arrival in batch if isinstance(arrival.event, Invoked)]
        for_commands = {command.album for command in commands if command.album}
        for row, arrival in batch:
            event = arrival.event
            if isinstance(event, Invoked):
                found.commands.append(_command_job(row, event))
            if not isinstance(event, Posted):
                continue
            chat, person = chats[event.place], people[event.sender]
            to_kith = event.album not in for_commands and (
                calls_kith(event) or await threads.follows(chat, person, event)
            )
            proposal = proposals.get(person.id)
            if to_kith and proposal and not arrival.stale and (chat.place.direct or proposal.chat_id == chat.id):
                if command := as_confirmation(event.text, self.memory.languages):
                    found.commands.append(_command_job(row, invocation(event, command, "")))
                    continue
                # They have moved on, and a later "ok" is not about it.
                await store.proposals.drop(person.id)
            message = new_message(event, chat, person, to_kith)
            if not arrival.pointed_at:
                await threads.add(chat, message.stored_as(0))
            found.messages.append(InboxItem(row, event, arrival.stale, message, arrival.pointed_at))
        return found

    async def _follow_up(self, taken: InboxItem, message: Message) -> list[NewJob]:
        event, chat = taken.event, taken.message.chat
        if await self.commitments.close_if_done(chat, message):
            return []
        answerable = message.kind == "said" or (message.kind == "bot" and self.config.access.answer_bots)
        if message.to_kith and answerable and self.config.of(chat).answer:
            to = self._answer_address(event)
            asked = QuestionJob(
                message.id,
                message.speaker_id,
                to,
                event.attachments,
                await self._selection(chat, event),
                event.replies_to_kith,
            )
            return [job(f"{taken.row.key}/answer", taken.row.route, lane_of(to, "answer"), asked)]
        voice = next((file for file in event.attachments if file.voice), None)
        return (
            [_message_job(taken, MessageJob("voice", message.id, voice))]
            if voice and self.models.can_transcribe
            else []
        )

    async def _selection(self, chat: Chat, event: Posted) -> tuple[int, int] | None:
        parents = await self.store.messages.find(OPERATOR, chat.id, [event.reply_to or ""]) if event.quote else []
        return span_of(event.quote, parents[0].text) if parents else None

    async def _meet(self, taken: InboxItem, *, told: bool) -> None:
        """What the first live message of a batch says about its chat."""
        chat, event = taken.message.chat, taken.event
        if chat.place.direct:
            await self.store.chats.set_partner(chat, taken.message.speaker)
        if chat.removed_at and event.time > chat.removed_at:
            await self.store.chats.set_removed([chat.id], None)
        if not told:
            await self.introduction.introduce(
                await self.store.chats.get(chat.id) or chat, Address(event.place, event.thread)
            )

    def _answer_address(self, event: Posted) -> Address:
        for platform in self.connections.platforms:
            if platform.name == event.place.platform:
                return platform.answer_address(event)
        raise NotNowError(f"{event.place.platform} is not set up")


def _messages_first(rows: Sequence[Job]) -> list[tuple[Job, EventJob]]:
    arrivals = ((row, work) for row in rows if isinstance(work := work_of(row), EventJob))
    return list(takewhile(lambda pair: isinstance(pair[1].event, Posted | Invoked), arrivals))


def _command_job(row: Job, event: Invoked) -> NewJob:
    """A command that may take long gets a lane of its own, so that `stop` is never queued behind it."""
    command = COMMANDS.get(event.command)
    lane = f"command {row.route} {event.place.id} {event.sender.id if command and command.slow else ''}"
    return job(f"{row.key}/command", row.route, lane, CommandJob(event))


def _message_job(taken: InboxItem, work: MessageJob) -> NewJob:
    return job(f"{taken.row.key}/{work.kind}", taken.row.route, f"{work.kind} {taken.message.chat.id}", work)
