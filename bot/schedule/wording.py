"""Times and schedules in words, in a chat's language. The names and forms of dates are CLDR's."""

from calendar import monthrange
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from babel import Locale
from babel.lists import format_list
from babel.units import format_unit

from bot.locales.forms import day_and_time_text, day_text
from bot.locales.notices import Notices
from bot.markdown import Markdown
from kg.language.times.recurrence import LAST, LEAP_YEAR, Recurrence, load
from kg.language.times.zones import shown_zone
from kg.store.schedules.runs import Run
from kg.store.schedules.schedules import Schedule
from kg.types.messages import Chat

WORKING_DAYS = (0, 1, 2, 3, 4)
MOST_LISTED = 6
WITH_WEEKDAY = "yMMMEd"


@dataclass(frozen=True, slots=True)
class TimeWording:
    """Puts moments and rules into one language's words."""

    notices: Notices
    language: str

    @property
    def _locale(self) -> Locale:
        return self.notices.locale(self.language)

    def _say(self, notice: str, **values: object) -> Markdown:
        """No value here is anybody's own text."""
        return self.notices.in_language(self.language, notice, **{key: Markdown(one) for key, one in values.items()})

    def _list(self, items: Iterable[object]) -> str:
        return format_list([str(item) for item in items], locale=self._locale)

    def _day(self, day: date, skeleton: str = WITH_WEEKDAY) -> str:
        return day_text(day, self._locale, skeleton)

    def _length(self, count: int, unit: str) -> str:
        return format_unit(count, f"duration-{unit}", locale=self._locale)

    def moment(self, local: datetime) -> str:
        return day_and_time_text(local, self._locale, WITH_WEEKDAY)

    def rhythm(self, rule: Recurrence) -> Markdown:
        return Markdown(", ".join((f"{self._days(rule)} {self._times(rule)}", *self._limits(rule))))

    def _days(self, rule: Recurrence) -> str:
        weekdays = self._list(self._locale.days["format"]["wide"][day] for day in rule.weekdays)
        if rule.dates:
            return self._say("rhythm_dates", dates=self._list(map(self._day, rule.dates)))
        if _is_yearly(rule):
            day = date(LEAP_YEAR, rule.months[0], rule.days[0])
            return self._say("rhythm_yearly", date=self._day(day, "MMMMd"))
        if rule.nth:
            places = (self._say("place_last" if place == LAST else f"place_{place}") for place in rule.nth)
            return self._say("rhythm_nth", places=self._list(places), days=weekdays)
        weekly = self._say("rhythm_weekdays" if rule.weekdays == WORKING_DAYS else "rhythm_weekly", days=weekdays)
        if not rule.days:
            if rule.interval > 1 and rule.unit == "day":
                every = self._say("rhythm_interval", length=self._length(rule.interval, "day"))
                return f"{every}, {weekly}" if rule.weekdays else every
            return weekly if rule.weekdays else self._say("rhythm_daily")
        is_last = rule.days == (31,) and not rule.skips_short_months
        monthly = self._say("rhythm_last_day" if is_last else "rhythm_monthly", days=self._list(rule.days))
        if not rule.weekdays:
            return monthly
        return self._list((monthly, weekly)) if rule.either_day else self._say("rhythm_if", rule=monthly, days=weekdays)

    def _times(self, rule: Recurrence) -> str:
        written = [f"{at:%H:%M}" for at in rule.times]
        gaps = {later - earlier for earlier, later in pairwise(datetime.combine(date.min, at) for at in rule.times)}
        if len(written) <= MOST_LISTED or len(gaps) > 1:
            return self._say("rhythm_at", times=self._list(written))
        minutes = gaps.pop() // timedelta(minutes=1)
        length = self._length(minutes, "minute") if minutes % 60 else self._length(minutes // 60, "hour")
        return self._say("rhythm_steps", length=length, first=written[0], last=written[-1])

    def _limits(self, rule: Recurrence) -> Iterator[str]:
        if rule.interval > 1 and rule.unit != "day":
            yield self._say("rhythm_interval", length=self._length(rule.interval, rule.unit))
        if rule.months and not _is_yearly(rule):
            names = self._locale.months["stand-alone"]["wide"]
            yield self._say("rhythm_months", months=self._list(names[month] for month in rule.months))
        if rule.start:
            yield self._say("rhythm_from", date=self._day(rule.start))
        if rule.end:
            yield self._say("rhythm_until", date=self._day(rule.end))
        if rule.skipped:
            yield self._say("rhythm_except", dates=self._list(self._spans(sorted(rule.skipped))))

    def _spans(self, days: list[date]) -> Iterator[str]:
        firsts = [day for day in days if day - timedelta(days=1) not in days]
        lasts = [day for day in days if day + timedelta(days=1) not in days]
        for ends in zip(firsts, lasts, strict=True):
            yield " – ".join(self._day(day, "yMMMd") for day in dict.fromkeys(ends))


def _is_yearly(rule: Recurrence) -> bool:
    if len(rule.months) != 1 or len(rule.days) != 1 or rule.weekdays:
        return False
    return rule.days[0] <= monthrange(LEAP_YEAR, rule.months[0])[1]


def _wording(notices: Notices, chat: Chat) -> TimeWording:
    return TimeWording(notices, notices.language_of(chat))


def moment_text(notices: Notices, chat: Chat, moment: datetime, zone: str) -> str:
    return _wording(notices, chat).moment(moment.astimezone(ZoneInfo(zone)))


def rhythm_text(notices: Notices, chat: Chat, rule: str) -> Markdown:
    return _wording(notices, chat).rhythm(load(rule))


def when_text(notices: Notices, chat: Chat, schedule: Schedule) -> Markdown:
    """Always with the zone, and with the date that it next comes."""
    coming = moment_text(notices, chat, schedule.next_at, schedule.zone) if schedule.next_at else "–"
    zone = shown_zone(schedule.zone)
    if schedule.cron is None:
        return notices.say(chat, "when_once", time=coming, zone=zone)
    return notices.say(chat, "when_repeating", rhythm=rhythm_text(notices, chat, schedule.cron), time=coming, zone=zone)


def run_text(notices: Notices, chat: Chat, run: Run | None, zone: str) -> Markdown:
    if run is None:
        return notices.say(chat, "run_none")
    outcome = notices.say(chat, f"run_{run.state}", cause=run.cause)
    return notices.say(chat, "run_last", time=moment_text(notices, chat, run.due, zone), outcome=outcome)
