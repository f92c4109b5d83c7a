"""Answering a question that waits in the inbox, and handing the reply to the outbox."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import takewhile
from time import perf_counter

from bot.access.clearance import SourcesLostError
from bot.app import Kith
from bot.events import Reply
from bot.files.downloads import AttachmentError
from bot.jobs import MessageJob, QuestionJob, job, reply_key, work_of
from bot.outbound.buttons import buttons_for
from bot.outbound.drafts import REPLY_LANE, Show, drafting
from bot.outbound.outbox import Outgoing
from bot.retries import NotNowError
from bot.router import answer
from bot.runtime.pointed_at import wait_for_album, with_what_it_points_at
from bot.turn.context import Answer, Question
from bot.turn.saving import save_turn
from bot.turn.summaries import needs_summary
from bot.turn.voice import transcribe
from kg.store.queue import Job
from kg.types.audience import OPERATOR
from kg.types.messages import Chat, Message

LONGEST_BURST = 10
# After these a question is answered alone, since a later one in its burst may be why it fails.
ATTEMPTS_AS_A_BURST = 2
# Two bots would answer each other for ever. Notices count too.
ANSWERS_TO_A_BOT = 3
BOT_WINDOW = timedelta(hours=1)


async def answer_job(kith: Kith, first: Job, asked: QuestionJob) -> None:
    try:
        await _answer_job(kith, first, asked)
    except SourcesLostError:
        raise NotNowError("a source was forgotten, or may no longer be heard") from None


async def _answer_job(kith: Kith, first: Job, asked: QuestionJob) -> None:
    platform = kith.connections.serving(asked.to.place)
    chat = await kith.store.chats.find(asked.to.place.platform, asked.to.place.id)
    if chat is None or not (platform or await kith.store.messages.by_id(OPERATOR, [asked.message_id])):
        # It has been purged or forgotten since, and there is nothing to wait for.
        return await _finish(kith, [first], Outgoing(asked.to))
    if platform is None:
        raise NotNowError(f"{asked.to.place.platform} is not connected")
    stop = asyncio.Event()
    kith.writing[stop] = chat.id, asked.speaker_id
    try:
        await wait_for_album(kith, asked)
        burst = await _burst(kith, first, asked)
        rows = [row for row, _ in burst]
        if (question := await _question(kith, chat, [part for _, part in burst])) is None:
            return await _finish(kith, rows, Outgoing(asked.to))
        async with drafting(kith.outbox, platform, asked.to, reply_key(first)) as show:
            started = perf_counter()
            result = await _unless_stopped(kith, question, show, stop)
    finally:
        del kith.writing[stop]
    if isinstance(result, str):
        return await _finish(kith, rows, Outgoing(asked.to, Reply(result)))
    return await _conclude(kith, rows, *result, perf_counter() - started)


async def give_up_answer(kith: Kith, row: Job, asked: QuestionJob, cause: str) -> None:
    notice = kith.notices.say(await kith.store.chats.ensure(asked.to.place), "failed")
    await _finish(kith, [row], Outgoing(asked.to, Reply(notice)), cause)


async def _burst(kith: Kith, first: Job, asked: QuestionJob) -> list[tuple[Job, QuestionJob]]:
    """The messages that one person sent in quick succession, once they have paused."""
    if first.attempts > ATTEMPTS_AS_A_BURST:
        return [(first, asked)]
    burst: list[tuple[Job, QuestionJob]] = []
    while len(burst) < LONGEST_BURST:
        if first.attempts == 1 and (pause := kith.config.replies.burst_seconds):
            await asyncio.sleep(pause)
        rows = await kith.store.inbox.waiting(first.lane, LONGEST_BURST)
        parts = ((row, work) for row in rows if isinstance(work := work_of(row), QuestionJob))
        longer = list(takewhile(lambda part: part[1].speaker_id == asked.speaker_id, parts))
        grew, burst = len(longer) > max(len(burst), 1), longer
        if not grew:
            break
    return burst or [(first, asked)]


async def _question(kith: Kith, chat: Chat, burst: Sequence[QuestionJob]) -> Question | None:
    """None if there is nothing to answer any more."""
    store = kith.store
    messages = sorted(
        (await store.messages.by_id(OPERATOR, [part.message_id for part in burst])).values(), key=lambda m: m.id
    )
    asker = (await store.people.by_id([burst[0].speaker_id]))[burst[0].speaker_id]
    if asker.account.is_bot and await store.turns.count_since(asker.id, kith.clock() - BOT_WINDOW) >= ANSWERS_TO_A_BOT:
        return None
    if not messages or asker.opted_out:
        return None
    kept = {message.id for message in messages}
    attachments = [(part.message_id, file) for part in burst if part.message_id in kept for file in part.attachments]
    parents = {message.id: message.reply_to or "" for message in messages}
    selections = {
        parents[part.message_id]: part.selection for part in burst if part.selection and part.message_id in kept
    }
    to_kith = any(part.replies_to_kith for part in burst)
    return Question(chat, asker, messages, burst[0].to, attachments, selections=selections, replies_to_kith=to_kith)


async def _unless_stopped(
    kith: Kith, question: Question, show: Show, stop: asyncio.Event
) -> tuple[Question, Answer] | str:
    """The answer, or a notice in its place."""
    turn, stopped = asyncio.create_task(_turn(kith, question, show)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((turn, stopped), return_when=asyncio.FIRST_COMPLETED)
        return kith.notices.say(question.chat, "stopped") if stop.is_set() else turn.result()
    finally:
        stopped.cancel()
        turn.cancel()
        await asyncio.gather(turn, stopped, return_exceptions=True)


async def _turn(kith: Kith, question: Question, show: Show) -> tuple[Question, Answer] | str:
    try:
        messages = [await _heard(kith, question, message) for message in question.messages]
    except AttachmentError as problem:
        return kith.notices.say(question.chat, str(problem), name=question.attachments[0][1].name)
    question = await with_what_it_points_at(kith, replace(question, messages=messages))
    return question, await answer(kith, question, show)


async def _heard(kith: Kith, question: Question, message: Message) -> Message:
    voice = next((file for message_id, file in question.attachments if message_id == message.id and file.voice), None)
    return (
        await transcribe(kith.memory, kith.meter, kith.connections, question.chat, message, voice) if voice else message
    )


async def _conclude(kith: Kith, rows: Sequence[Job], question: Question, result: Answer, seconds: float) -> None:
    summarise = result.completion is not None and await needs_summary(kith.store, question)
    async with kith.store.transaction():
        writing = await save_turn(kith.memory, kith.clock(), question, result, seconds)
        reply = Reply(
            kith.notices.say(question.chat, "withdrawn") if writing else result.markdown, reaction=result.reaction
        )
        if result.offer:
            proposal = (await kith.store.proposals.open(kith.clock())).get(question.asker.id)
            reply = replace(reply, buttons=buttons_for(kith.notices, question.chat, question.asker, proposal))
        fallback = kith.notices.say(question.chat, "failed") if reply.text else ""
        await _finish(
            kith,
            rows,
            Outgoing(question.to, reply, writing.id if writing else None, fallback, tuple(row.anew() for row in rows)),
        )
        if summarise:
            chore = job(
                f"{rows[0].key}/summary",
                rows[0].route,
                f"summary {question.chat.id}",
                MessageJob("summary", question.last.id),
            )
            await kith.store.inbox.add([chore], kith.clock())


async def _finish(kith: Kith, rows: Sequence[Job], outgoing: Outgoing, error: str | None = None) -> None:
    """An empty reply takes away whatever part of it had been shown."""
    async with kith.store.transaction():
        await kith.outbox.post(reply_key(rows[0]), outgoing, REPLY_LANE)
        await kith.store.inbox.finish(rows, kith.clock(), error)
