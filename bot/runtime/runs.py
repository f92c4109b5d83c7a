"""The life of one run: it comes due, is written, and is settled once the outbox is done with it."""

import logging
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

from bot.app import Kith
from bot.digests.digest import Digest, DigestRequest
from bot.events import Address
from bot.outbound.outbox import Outgoing
from bot.runtime.routines import RoutineFailedError, write_routine, write_watch
from bot.schedule.wording import moment_text
from kg.language.times.recurrence import next_after, times_after
from kg.store.schedules.runs import Run, State
from kg.store.schedules.schedules import Progress, Schedule
from kg.types.messages import Chat, Message, Person, Source, Writing

log = logging.getLogger(__name__)

# After downtime, the last time that was missed is made up for if it is no older than this. A single reminder always is.
GRACE = timedelta(hours=24)
RUNS_KEPT_FOR = timedelta(days=30)
MISSES_RECORDED = 100
# A message that is stored late is still news for this long. What is older came with an import or a backfill.
LATE_ARRIVALS = timedelta(days=7)
NOTICEABLY_LATE = timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class Due:
    """A run with all that it belongs to."""

    run: Run
    schedule: Schedule
    chat: Chat
    person: Person | None
    recipient: Person | None = None

    @property
    def outbox_key(self) -> str:
        return f"schedule {self.schedule.id} {self.run.due.timestamp()} {self.run.attempts}"


async def look_up(kith: Kith, run: Run) -> Due | None:
    store = kith.store
    if not (schedule := await store.schedules.get(run.schedule_id)):
        return None
    chat, person = await store.chats.get(schedule.chat_id), schedule.person_id
    people = await store.people.by_id(filter(None, (person, schedule.recipient_id)))
    return Due(run, schedule, chat, people.get(person or 0), people.get(schedule.recipient_id or 0)) if chat else None


async def open_run(kith: Kith, schedule: Schedule) -> None:
    """Records each time that has come due. Only the last of them runs."""
    now, first, cron, zone = kith.clock(), schedule.next_at, schedule.cron, schedule.zone
    if first is None:
        return
    times = deque([first], MISSES_RECORDED)
    if cron:
        times += takewhile(lambda time: time <= now, times_after(cron, zone, max(first, now - RUNS_KEPT_FOR)))
    states: list[State] = ["missed"] * len(times)
    if not cron or now - times[-1] <= GRACE:
        states[-1] = "writing"
    async with kith.store.transaction():
        if await kith.store.schedules.move_on(schedule, next_after(cron, zone, now) if cron else None):
            local = (time.astimezone(ZoneInfo(zone)) for time in times)
            await kith.store.schedules.runs.add(schedule.id, zip(local, states, strict=True))
            if missed := states.count("missed"):
                log.warning("%s %d missed %d runs while Kith was away.", schedule.kind.title(), schedule.id, missed)


async def obstacle(kith: Kith, due: Due) -> str | None:
    """Why Kith may not write there now. Raises PlatformError if only the platform could tell, and it does not."""
    rulebook, place, person = await kith.access.rulebook(), due.chat.place, due.person
    if not due.chat.place.live:
        return None
    if due.chat.removed_at:
        return "Kith was removed from the chat"
    if not place.direct and not rulebook.allows_group(place):
        return "the chat is not allowed"
    if due.schedule.kind == "routine" and due.person and due.person.opted_out:
        return "its person has opted out"
    if not place.direct and due.schedule.kind == "digest":
        return None  # It is the group's, whoever set it.
    if person is None or not await kith.access.admits(rulebook, place, person.account):
        return "its person is not allowed"
    if not place.direct and await kith.connections.can_read(place, person.account.id) is False:
        return "its person has left the chat"
    if (other := due.recipient) and (
        other.opted_out or await kith.connections.can_read(place, other.account.id) is False
    ):
        return "the person to be reminded has opted out or left"
    return None


async def write_digest(kith: Kith, due: Due) -> tuple[Digest | None, Progress]:
    """With the progress that the schedule will have made once it is delivered."""
    schedule, chat, now = due.schedule, due.chat, kith.clock()
    before = schedule.progress or Progress(now, now)
    heard = await kith.audiences.of(chat, due.person if chat.place.direct else None)
    audience = await kith.digester.narrowed(chat, heard, schedule.covers)
    reached: dict[int, int] = {}

    async def read(limit: int) -> Sequence[Message]:
        not_before = max(before.start, before.until - LATE_ARRIVALS)
        messages, highest = await kith.store.schedules.uncovered(audience, before, not_before, limit)
        reached.update(dict.fromkeys(audience.chats, highest))
        return messages

    order = DigestRequest(
        chat=chat,
        audience=audience,
        zone=ZoneInfo(schedule.zone),
        thread=schedule.thread,
        instruction=schedule.text,
        playbook=schedule.playbook,
    )
    digest = await kith.digester.make(order, read)
    return digest, Progress(before.start, now, {**before.last_ids, **reached})


async def carry_out(kith: Kith, due: Due) -> None:
    """For a run that this process has claimed."""
    if cause := await obstacle(kith, due):
        return await finish(kith, due, "skipped", cause)
    if (due.schedule.cron and kith.clock() - due.run.due > GRACE) or await _before_a_restore(kith, due):
        return await finish(kith, due, "missed")
    runs, digest, writing, progress = kith.store.schedules.runs, None, None, None
    match due.schedule.kind:
        case "digest":
            digest, progress = await write_digest(kith, due)
        case "watch" if due.person:
            writing, progress = await write_watch(kith, due.schedule, due.chat, due.person)
        case "routine" if due.person:
            try:
                writing = await write_routine(kith, due.schedule, due.chat, due.person)
            except RoutineFailedError as error:
                return await finish(kith, due, "failed", str(error))
    if due.schedule.kind != "reminder" and not (digest or writing):
        return await _stay_quiet(kith, due, progress)
    async with kith.store.transaction():
        writing = writing or await (kith.digester.keep(digest) if digest else _keep_reminder(kith, due))
        if writing is None:
            await runs.change(due.run, "writing")
        elif await runs.change(
            due.run, "sending", writing_id=writing.id, progress=progress.dump() if progress else None
        ):
            reminded = due.recipient or due.person
            notify = reminded.account if reminded and not (due.schedule.for_chat or due.chat.place.direct) else None
            to = Address(due.chat.place, due.schedule.thread, notify=notify)
            await kith.outbox.post(due.outbox_key, Outgoing(to, writing_id=writing.id), due.schedule.kind)
        else:
            await kith.memory.forgetting.writings([writing.id])
    return None


async def _stay_quiet(kith: Kith, due: Due, progress: Progress | None) -> None:
    async with kith.store.transaction():
        await finish(kith, due, "quiet")
        if due.schedule.kind == "watch" and progress:
            # It looks every few minutes, and only what it told is worth a row.
            await kith.store.schedules.set_progress(due.schedule.id, progress)
            await kith.store.schedules.runs.drop_quiet(due.schedule.id)


async def _keep_reminder(kith: Kith, due: Due) -> Writing | None:
    """One that the model worded from other people's messages is posted only where those may be heard."""
    behind = await kith.store.copies.messages_behind("schedule", due.schedule.id)
    return await kith.store.writings.add(_reminder(kith, due), [Source("message", one) for one in behind], ())


async def _before_a_restore(kith: Kith, due: Due) -> bool:
    """It may well have gone out already, from the database that the backup replaced."""
    restored = await kith.store.retractions.restored_at()
    return restored is not None and due.run.due <= restored


def _reminder(kith: Kith, due: Due) -> Writing:
    schedule, chat, now = due.schedule, due.chat, kith.clock()
    notice = "reminder_for_chat" if schedule.for_chat else "reminder_for_other" if due.recipient else "reminder"
    name, other = (one.name if one else "" for one in (due.person, due.recipient))
    text: str = kith.notices.say(chat, notice, text=schedule.text, name=name, other=other)
    if now - due.run.due > NOTICEABLY_LATE:
        text += "\n" + kith.notices.say(
            chat, "reminder_late", time=moment_text(kith.notices, chat, due.run.due, schedule.zone)
        )
    return Writing(chat_id=chat.id, thread=schedule.thread, kind="reminder", time=now, text=text, markdown=text)


async def settle(kith: Kith, due: Due) -> None:
    """For a run that is in the outbox. It counts as delivered only once the platform has accepted it."""
    job = await kith.store.outbox.find(due.outbox_key)
    if job is None and await _before_a_restore(kith, due):
        await finish(kith, due, "missed")
    elif job is None:
        await finish(kith, due, "failed", "the outbox lost track of it")
    elif job.state == "failed":
        await finish(kith, due, "failed", job.error)
    elif job.state == "done" and job.progress not in (None, "[]"):
        await finish(kith, due, "delivered")
    elif job.state == "done":
        # It was withdrawn before it went out, and is written again from what is left.
        await kith.store.schedules.runs.change(due.run, "writing")


async def withdraw_if_barred(kith: Kith, due: Due) -> None:
    """A message can wait hours for its platform, and Kith may meanwhile be barred from writing there."""
    if due.run.writing_id and await obstacle(kith, due):
        await kith.memory.forgetting.writings([due.run.writing_id])


async def finish(kith: Kith, due: Due, state: State, cause: str | None = None) -> None:
    store, run, schedule = kith.store, due.run, due.schedule
    async with store.transaction():
        if not await store.schedules.runs.change(run, state, cause=cause):
            return
        if state == "delivered" and run.progress:
            await store.schedules.set_progress(schedule.id, Progress.load(run.progress))
        if schedule.kind in ("reminder", "watch") and run.writing_id:
            await store.writings.delete([run.writing_id])
        if schedule.cron is None and state != "delivered":  # One that was delivered may yet be snoozed.
            await store.schedules.clear_text([schedule.id])
            await kith.memory.forgetting.owe_scrub()
        if state == "failed":
            log.error("%s %d for %s failed: %s", schedule.kind.title(), schedule.id, due.chat.address, cause)
        if state == "failed" and schedule.kind == "digest" and schedule.progress:
            # Once for each spell of failures, and not for each of its runs.
            spell = str(schedule.progress.until.timestamp())
            chat = due.chat.address if due.chat.place.direct else due.chat.name
            await kith.alerts.tell(
                f"digest {schedule.id}", "alert_digest", once_in=spell, number=schedule.id, chat=chat, cause=cause
            )
