"""Setting digests and reminders up, within the limits, and taking them down."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.config.digests import DigestSettings
from bot.config.schema import Config, config_names
from bot.locales.notices import Notices
from bot.playbooks import Playbooks
from kg.clock import Clock
from kg.errors import InputError
from kg.language.times.recurrence import next_after, shortest_interval
from kg.memory.forgetting import Forgetting
from kg.memory.masking import mask_secrets
from kg.store.schedules.schedules import Progress, Schedule
from kg.store.store import Store
from kg.text import one_line
from kg.types.messages import Chat, Person

DIGESTS_A_CHAT = 5
REMINDERS_A_PERSON = 50
REMINDERS_A_CHAT = 200
REMINDER_LENGTH = 500
SHORTEST_REMINDER_INTERVAL = timedelta(minutes=15)
FURTHEST_REMINDER = timedelta(days=3653)
SHORTEST_FIRST_PERIOD = timedelta(days=1)
SNOOZABLE_FOR = timedelta(hours=12)
"""A reminder's words are kept this long after it last came."""
FROM_CONFIG = "config "


class LimitError(InputError):
    """Its text is a notice in the chat's language."""


def is_configured(schedule: Schedule) -> bool:
    return schedule.origin.startswith(FROM_CONFIG)


@dataclass(frozen=True, slots=True)
class Planner:
    """Keeps the digests and reminders of all chats."""

    config: Config
    store: Store
    forgetting: Forgetting
    playbooks: Playbooks
    notices: Notices
    clock: Clock

    def digest_from(self, settings: DigestSettings, chat: Chat, person: Person | None, origin: str) -> Schedule:
        """The first digest goes back one interval, and at least a day."""
        own_zone = person.zone if person and chat.place.direct else None
        zone, now = settings.timezone or own_zone or self.config.of(chat).timezone, self.clock()
        first = next_after(settings.when, zone, now)
        start = min(now - SHORTEST_FIRST_PERIOD, (first or now) - shortest_interval(settings.when))
        return Schedule(
            origin=origin,
            kind="digest",
            chat_id=chat.id,
            thread=settings.thread,
            person_id=person.id if person else None,
            cron=settings.when,
            zone=zone,
            next_at=first,
            text=mask_secrets(settings.instruction),
            playbook=settings.playbook,
            covers=settings.covers,
            progress=Progress(start, start),
        )

    async def add_digest(self, chat: Chat, digest: Schedule) -> Schedule:
        """Asking twice for the same digest gives one."""
        if digest.playbook and self.playbooks.get(digest.playbook) is None:
            raise LimitError(self.notices.say(chat, "no_such_playbook", name=digest.playbook))
        async with self.store.transaction():
            others = await self.store.schedules.coming("digest", chat=chat.id)
            if same := next((other for other in others if _substance(other) == _substance(digest)), None):
                return same
            if len(others) >= DIGESTS_A_CHAT:
                raise LimitError(self.notices.say(chat, "too_many_digests", limit=DIGESTS_A_CHAT))
            return await self.store.schedules.put(digest)

    def checked_reminder(self, chat: Chat, reminder: Schedule) -> Schedule:
        """With its words masked and its first time worked out."""
        text, now = mask_secrets(one_line(reminder.text)), self.clock()
        due: datetime | None = next_after(reminder.cron, reminder.zone, now) if reminder.cron else reminder.next_at
        if not chat.place.live:
            raise LimitError(self.notices.say(chat, "no_platform_here"))
        if len(text) > REMINDER_LENGTH:
            raise LimitError(self.notices.say(chat, "too_long", limit=REMINDER_LENGTH))
        if reminder.cron and shortest_interval(reminder.cron) < SHORTEST_REMINDER_INTERVAL:
            raise LimitError(
                self.notices.say(chat, "reminder_too_often", minutes=SHORTEST_REMINDER_INTERVAL.seconds // 60)
            )
        if due is None:
            raise LimitError(self.notices.say(chat, "schedule_never"))
        if due - now > FURTHEST_REMINDER:
            raise LimitError(self.notices.say(chat, "reminder_too_far", years=FURTHEST_REMINDER.days // 365))
        return replace(reminder, text=text, next_at=due)

    async def add_reminder(self, chat: Chat, reminder: Schedule, originals: Sequence[str]) -> Schedule:
        """It goes when one of its `originals` does."""
        reminder, schedules = self.checked_reminder(chat, reminder), self.store.schedules
        async with self.store.transaction():
            if known := await schedules.made_by(reminder.origin):
                return known
            if len(await schedules.coming("reminder", person=reminder.person_id)) >= REMINDERS_A_PERSON:
                raise LimitError(self.notices.say(chat, "too_many_reminders", limit=REMINDERS_A_PERSON))
            if len(await schedules.coming("reminder", chat=chat.id)) >= REMINDERS_A_CHAT:
                raise LimitError(self.notices.say(chat, "too_many_reminders", limit=REMINDERS_A_CHAT))
            stored = await schedules.put(reminder)
            await self.store.copies.add("schedule", stored.id, originals)
            return stored

    async def remove(self, *schedules: Schedule) -> None:
        async with self.store.transaction():
            await self.store.schedules.remove(schedule.id for schedule in schedules)
            if any(schedule.text for schedule in schedules):
                await self.forgetting.owe_scrub()

    async def tidy(self, runs_kept_for: timedelta) -> None:
        """Takes away the words of reminders that are over, and later their rows."""
        now = self.clock()
        async with self.store.transaction():
            if await self.store.schedules.clear_finished(now - SNOOZABLE_FOR):
                await self.forgetting.owe_scrub()
            await self.store.schedules.prune(now - runs_kept_for)

    async def follow_config(self, *, prune: bool = True) -> list[str]:
        """Makes the stored digests of the config match it. Returns the chats that it names and Kith has not met yet.

        An entry is known by its chat and its place among that chat's, so that changing its time keeps its progress.
        Without `prune` nothing is removed, for a command that may have been given another config than the running bot.
        """
        store, unknown, counts, origins = self.store, [], Counter[int](), set()
        async with store.transaction():
            for settings in self.config.digests:
                named = await store.chats.named(settings.chat)
                # By its id alone where it is live, since anyone can give a chat a name.
                chats = [
                    chat for chat in named if settings.chat in config_names(chat) or _goes_by_id(chat, settings.chat)
                ]
                if len(chats) != 1:
                    unknown.append(settings.chat)
                    continue
                counts[chats[0].id] += 1
                origins.add(origin := f"{FROM_CONFIG}{chats[0].id} {counts[chats[0].id]}")
                await store.schedules.put(self.digest_from(settings, chats[0], await self.reader_of(chats[0]), origin))
            stored = await store.schedules.coming("digest") if prune else []
            await self.remove(*(digest for digest in stored if is_configured(digest) and digest.origin not in origins))
        return unknown

    async def reader_of(self, chat: Chat) -> Person | None:
        """Whose direct chat it is."""
        if not chat.place.direct:
            return None
        members = [person for _, person, _, _ in await self.store.members.of_chats([chat.id])]
        partner = await self.store.schedules.partner_of(chat.id) or (members[0] if len(members) == 1 else None)
        return (await self.store.people.by_id([partner]))[partner] if partner else None


def _substance(digest: Schedule) -> tuple[object, ...]:
    return digest.cron, digest.zone, digest.thread, digest.text, digest.playbook, digest.covers


def proposed(reminder: Schedule) -> dict[str, object]:
    """The details of the proposal to set a reminder, or to move it if it has an id."""
    return {
        "text": "" if reminder.id else reminder.text,
        "at": reminder.next_at and reminder.next_at.timestamp(),
        "cron": reminder.cron,
        "zone": reminder.zone,
        "thread": reminder.thread,
        "for_chat": reminder.for_chat,
        "recipient": reminder.recipient_id,
        "moves": reminder.id,
    }


def _goes_by_id(chat: Chat, name: str) -> bool:
    """Also by an id that it used to have."""
    return name.startswith(f"{chat.place.platform}:") and name.casefold() != chat.name.casefold()
