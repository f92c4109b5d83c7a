"""What a routine or a watch has to say when it comes due."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from time import perf_counter

from bot.app import Kith
from bot.config.digests import EVERY_CHAT
from bot.events import Address
from bot.markdown import Markdown, bullets, escaped, origin
from bot.router import answer
from bot.schedule.watches import mentions
from bot.turn.context import SILENCE, Question, zone_of
from bot.turn.saving import save_turn
from kg.errors import KithError
from kg.store.schedules.schedules import Progress, Schedule
from kg.types.messages import Chat, NewMessage, Person, Source, Writing

# What comes up meanwhile is told together afterwards.
WATCH_REST = timedelta(minutes=30)
LATE_ARRIVALS = timedelta(days=1)
MOST_READ, MOST_TOLD, TOLD_LENGTH = 10_000, 5, 200


class RoutineFailedError(KithError):
    """No model answered a routine. Its text is the cause."""


async def write_routine(kith: Kith, routine: Schedule, chat: Chat, person: Person) -> Writing | None:
    """A turn as if its person had asked just now, with nobody there to confirm anything. None is silence."""
    asked = NewMessage(
        chat=chat,
        speaker=person,
        outside_id="",
        time=kith.clock(),
        text=routine.text,
        thread=routine.thread,
        to_kith=True,
    )
    question = Question(chat, person, [asked.stored_as(0)], Address(chat.place, routine.thread), attended=False)
    started = perf_counter()
    result = await answer(kith, question, lambda draft: None)
    if result.completion is None:
        raise RoutineFailedError(f"no model answered ({result.failure or 'it needs no answer'})")
    heading = kith.notices.say(chat, "routine_heading", text=escaped(routine.text, TOLD_LENGTH))
    silent = result.text.strip(" .*`\n") == SILENCE
    result = replace(result, text="") if silent else replace(result, markdown=f"{heading}\n\n{result.markdown}")
    return await save_turn(kith.memory, kith.clock(), question, result, perf_counter() - started)


async def write_watch(kith: Kith, watch: Schedule, chat: Chat, person: Person) -> tuple[Writing | None, Progress]:
    """With the progress that the watch will have made."""
    store, now = kith.store, kith.clock()
    before = watch.progress or Progress(now, now)
    if any(run.state == "delivered" and now - run.due < WATCH_REST for run in await store.schedules.runs.of(watch.id)):
        return None, before
    audience = await kith.digester.narrowed(chat, await kith.audiences.of(chat, person), [EVERY_CHAT])
    new, highest = await store.schedules.uncovered(
        audience, before, max(before.start, before.until - LATE_ARRIVALS), MOST_READ
    )
    others = [message for message in new if message.speaker_id not in audience.people and message.chat_id != chat.id]
    found = await asyncio.to_thread(mentions, others, watch.text, kith.memory.languages)
    progress = Progress(before.start, now, dict.fromkeys(audience.chats, highest))
    if not (told := found[-MOST_TOLD:]):
        return None, progress
    zone = zone_of(chat, person, kith.config.of(chat))
    lines = (
        Markdown(f"{escaped(m.text, TOLD_LENGTH)} ({origin(m.speaker, m.time, zone, m.link)}, {escaped(m.chat)})")
        for m in told
    )
    text = kith.notices.say(
        chat, "watch_news", text=watch.text, count=len(found), items=bullets(lines), number=watch.id
    )
    writing = Writing(chat_id=chat.id, thread=None, kind="reminder", time=now, text=text, markdown=text)
    stored = await store.writings.add(writing, [Source("message", message.id) for message in told], told)
    return stored, progress if stored else before
