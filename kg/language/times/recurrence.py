"""When something repeats, as it is stored, and the times that it comes due."""

import calendar
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from itertools import islice, pairwise, product
from zoneinfo import ZoneInfo

from kg.errors import InputError

DAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Each field of a cron line: its name, its lowest and highest value, and the names of its values from the lowest on.
FIELDS = (
    ("minute", 0, 59, ()),
    ("hour", 0, 23, ()),
    ("day", 1, 31, ()),
    ("month", 1, 12, MONTHS),
    ("weekday", 0, 7, DAYS),
)
PART = re.compile(r"(?:\*|(?P<first>\w{1,3})(?:-(?P<last>\w{1,3}))?)(?:/(?P<step>[1-9][0-9]?))?", re.ASCII)
LAST = -1
LEAP_YEAR = 2000
# The calendar repeats after 28 years, so a day that has not come by then never does.
HORIZON = 28 * 366
# No clock change is larger.
CLOCK_CHANGE = timedelta(hours=2)
# Enough of a rule's times to hold its shortest gap, after those of its first day.
SAMPLED = 14


class ScheduleError(InputError):
    """A schedule that cannot be kept. `notice` and `values` give the same cause in a chat's language."""

    def __init__(self, cause: str, notice: str, **values: object) -> None:
        super().__init__(cause)
        self.notice, self.values = notice, values


@dataclass(frozen=True, kw_only=True)
class Recurrence:
    """Times of day, on the days that meet every condition. An empty condition holds for all days."""

    times: tuple[time, ...]
    weekdays: tuple[int, ...] = ()
    """Monday is 0."""
    nth: tuple[int, ...] = ()
    """Which of a month's such weekdays, from 1, or `LAST`."""
    days: tuple[int, ...] = ()
    """Of the month. In a month that is too short for one, its last day stands in."""
    months: tuple[int, ...] = ()
    interval: int = 1
    unit: str = "day"
    """Only every `interval`th of these counts, from the one that holds `start`."""
    start: date | None = None
    end: date | None = None
    """The last day that counts."""
    dates: tuple[date, ...] = ()
    skipped: tuple[date, ...] = ()
    skips_short_months: bool = False
    """As cron does."""
    either_day: bool = False
    """As in cron where both are given: a day counts if it is among `days` or among `weekdays`."""

    def falls_on(self, day: date) -> bool:
        if (self.months and day.month not in self.months) or day in self.skipped:
            return False
        length = calendar.monthrange(day.year, day.month)[1]
        is_last = day.day == length and not self.skips_short_months
        by_day = not self.days or day.day in self.days or (is_last and max(self.days) > length)
        places = {(day.day - 1) // 7 + 1, LAST if day.day + 7 > length else 0}
        by_weekday = not self.weekdays or (day.weekday() in self.weekdays and (not self.nth or places & {*self.nth}))
        return (
            bool((by_day or by_weekday) if self.either_day else (by_day and by_weekday))
            and (not self.dates or day in self.dates)
            and (self._number(day) - self._number(self.start or day)) % self.interval == 0
        )

    def _number(self, day: date) -> int:
        # The first day of the calendar is a Monday.
        days, months = day.toordinal() - 1, day.year * 12 + day.month
        return {"day": days, "week": days // 7, "month": months, "year": day.year}[self.unit]

    def wall_times(self, after: datetime) -> Iterator[datetime]:
        """As a clock on the wall shows them, with no zone."""
        day, barren = max(after.date(), self.start or date.min), 0
        while barren < HORIZON and day <= (self.end or max(self.dates, default=date(9000, 1, 1))):
            barren += 1
            if self.falls_on(day):
                barren = 0
                yield from (wall for at in self.times if (wall := datetime.combine(day, at)) > after)
            day += timedelta(days=1)

    def dump(self) -> str:
        """A cron line if one can say it, and otherwise JSON."""
        own = {one.name: value for one in fields(self) if (value := getattr(self, one.name)) != one.default}
        minutes, hours = (sorted({getattr(at, name) for at in self.times}) for name in ("minute", "hour"))
        shortest = min(calendar.monthrange(LEAP_YEAR + 1, month)[1] for month in self.months or range(1, 13))
        if (
            own.keys() - {"times", "weekdays", "days", "months"}
            or len(minutes) * len(hours) != len(self.times)
            or (self.days and (self.weekdays or max(self.days) > shortest))
        ):
            return json.dumps(own, default=str, separators=(",", ":"))
        weekdays = sorted((day + 1) % 7 for day in self.weekdays)
        line = (minutes, hours if len(hours) < 24 else (), self.days, self.months, weekdays)
        listed = [",".join(map(str, values)) or "*" for values in line]
        return " ".join([*listed[:4], listed[4].replace("1,2,3,4,5", "1-5") if len(weekdays) == 5 else listed[4]])


@lru_cache(maxsize=1024)
def load(rule: str) -> Recurrence:
    """What `Recurrence.dump` wrote, or any cron line."""
    if rule.startswith("{"):
        saved = json.loads(rule)
        for name, value in saved.items():
            read = time.fromisoformat if name == "times" else date.fromisoformat
            if isinstance(value, list):
                saved[name] = tuple(read(one) if isinstance(one, str) else one for one in value)
            elif name in ("start", "end"):
                saved[name] = read(value)
        return Recurrence(**saved)
    written = rule.split()
    minutes, hours, days, months, weekdays = (values_of(*field) for field in zip(written, FIELDS, strict=True))
    weekdays = sorted({(day - 1) % 7 for day in weekdays})
    either = not any(text.startswith("*") for text in written[2::2])
    if not either and all(days[0] > calendar.monthrange(LEAP_YEAR, month)[1] for month in months):
        raise ScheduleError(f"{rule!r} names a date that never comes.", "schedule_never")
    always = either and (len(days) == 31 or len(weekdays) == 7)
    return Recurrence(
        times=tuple(time(hour, minute) for hour, minute in product(hours, minutes)),
        weekdays=() if always or len(weekdays) == 7 else tuple(weekdays),
        days=() if always or len(days) == 31 else tuple(days),
        months=() if len(months) == 12 else tuple(months),
        skips_short_months=True,
        either_day=either and not always,
    )


def values_of(text: str, field: tuple[str, int, int, tuple[str, ...]]) -> list[int]:
    name, lowest, highest, names = field
    cause = f"{text!r} is no {name} of a schedule: it takes {lowest} to {highest}."
    wrong = ScheduleError(cause, "schedule_out_of_range", text=text, lowest=lowest, highest=highest)

    def number(word: str) -> int:
        value = lowest + names.index(word) if word in names else int(word) if word.isdecimal() else -1
        if not lowest <= value <= highest:
            raise wrong
        return value

    values: set[int] = set()
    for part in text.split(","):
        if not (found := PART.fullmatch(part)):
            raise wrong
        first = number(found["first"]) if found["first"] else lowest
        last = number(found["last"]) if found["last"] else first if found["first"] and not found["step"] else highest
        if names is DAYS and last == 0 < first:  # fri-sun
            last = highest
        if last < first:
            raise wrong
        values.update(range(first, last + 1, int(found["step"] or 1)))
    return sorted(values)


def times_after(rule: str, zone: str, after: datetime) -> Iterator[datetime]:
    """In UTC. A time that the clocks skip comes an hour late, and one that they repeat comes the first time."""
    there = ZoneInfo(zone)
    for wall in load(rule).wall_times(after.astimezone(there).replace(tzinfo=None) - CLOCK_CHANGE):
        if (due := wall.replace(tzinfo=there).astimezone(UTC)) > after:
            yield (after := due)


def next_after(rule: str, zone: str, after: datetime) -> datetime | None:
    """None once it has ended."""
    return next(times_after(rule, zone, after), None)


def shortest_interval(rule: str) -> timedelta:
    recurrence = load(rule)
    start = datetime.combine(min(recurrence.dates, default=date(LEAP_YEAR, 1, 1)), time()) - timedelta(seconds=1)
    times = islice(recurrence.wall_times(start), len(recurrence.times) + SAMPLED)
    return min((later - earlier for earlier, later in pairwise(times)), default=timedelta(days=1))
