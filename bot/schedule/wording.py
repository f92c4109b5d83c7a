"""Times and schedules, in a chat's language."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.app import Kith
from bot.markdown import Markdown
from kg.language.cron import fields_of
from kg.store.schedules.runs import Run
from kg.store.schedules.schedules import Schedule
from kg.types.messages import Chat

WORKING_DAYS = [1, 2, 3, 4, 5]


def _day_names(kith: Kith, chat: Chat) -> list[str]:
    return kith.notices.say(chat, "day_names").split()


def moment_text(kith: Kith, chat: Chat, time: datetime, zone: str) -> str:
    local = time.astimezone(ZoneInfo(zone))
    return f"{_day_names(kith, chat)[local.isoweekday() % 7]} {local:%Y-%m-%d %H:%M}"


def rhythm_text(kith: Kith, chat: Chat, cron: str) -> Markdown:
    """In words where it has one time of day, and otherwise as its cron line."""
    minutes, hours, days, _, weekdays = fields_of(cron)
    day, month, weekday = cron.split()[2:]
    time = f"{hours[0]:02}:{minutes[0]:02}"
    if len(minutes) == len(hours) == 1 and month == "*":
        if day == "*" and len(weekdays) == 7:
            return kith.notices.say(chat, "rhythm_daily", time=time)
        if day == "*" and weekdays == WORKING_DAYS:
            return kith.notices.say(chat, "rhythm_weekdays", time=time)
        if day == "*":
            names = _day_names(kith, chat)
            return kith.notices.say(
                chat, "rhythm_weekly", time=time, days=", ".join(names[number] for number in weekdays)
            )
        if weekday == "*" and len(days) == 1:
            return kith.notices.say(chat, "rhythm_monthly", time=time, day=days[0])
    return kith.notices.say(chat, "rhythm_cron", line=Markdown(f"`{cron}`"))


def when_text(kith: Kith, chat: Chat, schedule: Schedule) -> Markdown:
    """Always with the zone, and with the date that it next comes."""
    time = moment_text(kith, chat, schedule.next_at, schedule.zone) if schedule.next_at else "–"
    if schedule.cron is None:
        return kith.notices.say(chat, "when_once", time=time, zone=schedule.zone)
    return kith.notices.say(
        chat, "when_repeating", rhythm=rhythm_text(kith, chat, schedule.cron), time=time, zone=schedule.zone
    )


def run_text(kith: Kith, chat: Chat, run: Run | None, zone: str) -> Markdown:
    if run is None:
        return kith.notices.say(chat, "run_none")
    outcome = kith.notices.say(chat, f"run_{run.state}", cause=run.cause)
    return kith.notices.say(chat, "run_last", time=moment_text(kith, chat, run.due, zone), outcome=outcome)
