"""Setting routines and watches up, within the limits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.locales.notices import Notices
from bot.schedule.planning import LimitError
from kg.clock import Clock
from kg.language.times.recurrence import next_after, shortest_interval
from kg.memory.masking import mask_secrets
from kg.store.schedules.schedules import Progress, Schedule
from kg.store.store import Store
from kg.text import one_line
from kg.types.messages import Chat

MOST = {"routine": 5, "watch": 20}
"""In one chat. A watch belongs to its owner's direct chat."""
LONGEST = {"routine": 1_000, "watch": 100}
SHORTEST_ROUTINE_INTERVAL = timedelta(hours=1)
WATCH_RHYTHM = "*/5 * * * *"


@dataclass(frozen=True, slots=True)
class Routines:
    """The schedules that ask a question, and those that look out for words."""

    store: Store
    notices: Notices
    clock: Clock

    def checked(self, chat: Chat, wanted: Schedule) -> Schedule:
        """With its words masked and its first time worked out."""
        text, now, rule = mask_secrets(one_line(wanted.text)), self.clock(), wanted.cron or WATCH_RHYTHM
        if not chat.place.live:
            raise LimitError(self.notices.say(chat, "no_platform_here"))
        if len(text) > LONGEST[wanted.kind]:
            raise LimitError(self.notices.say(chat, "too_long", limit=LONGEST[wanted.kind]))
        if wanted.kind == "routine" and shortest_interval(rule) < SHORTEST_ROUTINE_INTERVAL:
            raise LimitError(self.notices.say(chat, "routine_too_often"))
        if (first := next_after(rule, wanted.zone, now)) is None:
            raise LimitError(self.notices.say(chat, "schedule_never"))
        progress = Progress(now, now) if wanted.kind == "watch" else None
        return replace(wanted, text=text, cron=rule, next_at=first, progress=progress)

    async def add(self, chat: Chat, wanted: Schedule, originals: Sequence[str]) -> Schedule:
        """Asking twice for the same gives one. It goes when one of its `originals` does."""
        new = self.checked(chat, wanted)
        async with self.store.transaction():
            others = await self.store.schedules.coming(new.kind, chat=chat.id)
            if same := [one for one in others if (one.text.casefold(), one.cron) == (new.text.casefold(), new.cron)]:
                return same[0]
            if len(others) >= MOST[new.kind]:
                raise LimitError(self.notices.say(chat, f"too_many_{new.kind}", limit=MOST[new.kind]))
            stored = await self.store.schedules.put(new)
            await self.store.copies.add("schedule", stored.id, originals)
            return stored


def routine_details(routine: Schedule) -> dict[str, object]:
    """For its proposal."""
    return {"text": routine.text, "cron": routine.cron, "zone": routine.zone, "thread": routine.thread}
