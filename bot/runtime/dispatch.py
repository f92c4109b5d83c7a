"""Giving each job in the inbox to whatever does it."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.access.rules import Rank
from bot.app import Kith
from bot.commands import COMMANDS
from bot.commands.command import TalkError
from bot.commands.learn import learns_by_pointing
from bot.commands.table import CONFIRMATIONS
from bot.events import Address, File, Invoked, Reply
from bot.files.downloads import AttachmentError
from bot.inbound.changes import Changes
from bot.inbound.intake import Intake
from bot.jobs import CommandJob, EventJob, MessageJob, QuestionJob, job, reply_key, work_of
from bot.outbound.buttons import buttons_for
from bot.outbound.outbox import OUTPUT_LANE, PATIENCE, Outgoing
from bot.retries import FAILED_AGAIN, HOPELESS_AFTER, NotNowError
from bot.runtime.answers import answer_job, give_up_answer
from bot.runtime.commands import is_talk, run_command, worded_for
from bot.runtime.pointed_at import before_learning
from bot.turn.summaries import summarise
from bot.turn.voice import transcribe
from kg.store.queue import Job, intake_lane
from kg.types.audience import OPERATOR

log = logging.getLogger(__name__)


async def work(kith: Kith, row: Job) -> None:
    try:
        await _work(kith, row)
    except NotNowError as error:
        # Its platform is up, but no connection reaches its chat: a Slack workspace may have left the config.
        if kith.clock() - row.created < PATIENCE:
            raise
        await _set_aside(kith, row, str(error))


async def _work(kith: Kith, row: Job) -> None:
    match work_of(row):
        case EventJob() as arrival:
            await _intake(kith).take_in(row, arrival)
        case QuestionJob() as asked:
            await answer_job(kith, row, asked)
        case CommandJob(event=event):
            if kith.connections.serving(event.place) is None:
                raise NotNowError(f"{event.place.platform} is not connected")
            if learns_by_pointing(event):
                await before_learning(kith, event)
            await _run_or_hand_back(kith, row, event)
        case MessageJob() as chore:
            await _do_chore(kith, chore)
            await kith.store.inbox.finish([row], kith.clock())


def _intake(kith: Kith) -> Intake:
    changes = Changes(kith.memory, kith.access, kith.commitments, kith.outbox, kith.clock)
    return Intake(
        kith.config,
        kith.store,
        kith.memory,
        kith.access,
        kith.connections,
        kith.models,
        kith.commitments,
        kith.introduction,
        changes,
        kith.clock,
    )


async def give_up(kith: Kith, row: Job) -> None:
    await _set_aside(kith, row, FAILED_AGAIN)


async def _set_aside(kith: Kith, row: Job, cause: str) -> None:
    """So that it blocks nobody. Whoever is waiting for it gets a notice, unless that keeps failing too."""
    log.error("%s is set aside: %s.", row.key, cause)
    match work_of(row) if row.attempts <= HOPELESS_AFTER else None:
        case QuestionJob() as asked:
            await give_up_answer(kith, row, asked, cause)
        case CommandJob(event=event):
            chat = await kith.store.chats.ensure(event.place)
            await _reply_to_command(kith, row, event, Reply(kith.notices.say(chat, "failed")), cause)
        case _:
            async with kith.store.transaction():
                # A reply that was begun holds its conversation's lane.
                if begun := await kith.store.outbox.find(reply_key(row)):
                    await kith.store.outbox.finish([begun], kith.clock(), cause)
                await kith.store.inbox.finish([row], kith.clock(), cause)


async def _run_or_hand_back(kith: Kith, row: Job, event: Invoked) -> None:
    """What proves to be talk goes back to intake, as the message that it was."""
    with suppress(TalkError):
        if not await is_talk(kith, event):
            await _reply_to_command(kith, row, event, await _run_with_buttons(kith, event))
            return
    talk = [job(f"{row.key}/talk", row.route, intake_lane(row.route), EventJob(event.talk))] if event.talk else []
    async with kith.store.transaction():
        await kith.store.inbox.add(talk, kith.clock())
        await kith.store.inbox.finish([row], kith.clock())


async def _run_with_buttons(kith: Kith, event: Invoked) -> Reply:
    """Whichever command makes a proposal, its reply gets the buttons."""
    store = kith.store
    before = await store.proposals.open(kith.clock())
    reply = await run_command(kith, event)
    person = await store.people.find(event.sender.platform, event.sender.id)
    proposal = person and (await store.proposals.open(kith.clock())).get(person.id)
    if not (person and proposal) or proposal == before.get(person.id) or proposal.kind not in CONFIRMATIONS:
        return reply
    chat = await store.chats.ensure(event.place)
    if event.command in COMMANDS and COMMANDS[event.command].private:
        chat = await worded_for(kith, chat, person)
    return replace(
        reply, buttons=buttons_for(kith.notices, chat, person, proposal) if proposal.chat_id == chat.id else ()
    )


async def _reply_to_command(kith: Kith, row: Job, event: Invoked, reply: Reply, error: str | None = None) -> None:
    command = COMMANDS.get(event.command)
    private = command is not None and command.private and not event.place.direct
    to = Address(event.place, event.thread, event.id, event.sender.id if private else None, event.ticket)
    say = partial(kith.notices.say, await kith.store.chats.ensure(event.place))
    outgoing = Outgoing(to, reply, fallback=say("not_delivered") if private else "")
    if reply.writing_id:
        in_its_place = Reply(say("withdrawn"), reply.file and File(reply.file.name, ""), buttons=reply.buttons)
        outgoing = replace(outgoing, reply=in_its_place, writing_id=reply.writing_id, again=(row.anew(),))
    async with kith.store.transaction():
        await kith.outbox.post(reply_key(row), outgoing, OUTPUT_LANE)
        await kith.store.inbox.finish([row], kith.clock(), error)


async def _do_chore(kith: Kith, chore: MessageJob) -> None:
    message = (await kith.store.messages.by_id(OPERATOR, [chore.message_id])).get(chore.message_id)
    if message is None or (chat := await kith.store.chats.get(message.chat_id)) is None:
        return
    if chore.kind == "summary":
        await summarise(kith.store, kith.audiences, kith.meter, chat, kith.config.of(chat).zone, message)
    elif chore.kind == "rank":
        # A moderator's decision replaces other people's.
        speaker = (await kith.store.people.by_id([message.speaker_id]))[message.speaker_id]
        rank = await kith.access.rank(chat.place, speaker.account)
        await kith.store.members.set_moderator(chat.id, speaker.id, rank >= Rank.MODERATOR)
    elif chore.kind == "files":
        await kith.shared_files.read_waiting(chat, message.id)
    elif chore.attachment:
        # Nobody asked Kith to listen, so nobody is told if it cannot.
        with suppress(AttachmentError):
            await transcribe(kith.memory, kith.meter, kith.connections, chat, message, chore.attachment)
