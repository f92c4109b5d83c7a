"""When something repeats: the ways to write it, and the times that it comes due."""

import calendar
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any
from zoneinfo import ZoneInfo

from kg.errors import InputError
from kg.text import by_word

DAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
DAY_NAMES = (
    *("sunday sonntag so", "monday montag mo", "tuesday dienstag di", "wednesday mittwoch mi"),
    *("thursday donnerstag do", "friday freitag fr", "saturday samstag sa"),
)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# Each field of a cron line: its name, its lowest and highest value, and the names of its values from the lowest on.
FIELDS = (
    ("minute", 0, 59, ()),
    ("hour", 0, 23, ()),
    ("day", 1, 31, ()),
    ("month", 1, 12, MONTHS),
    ("weekday", 0, 7, DAYS),
)
NICKNAMES = {
    "hourly": "0 * * * *",
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
}
# As the last three fields of a cron line.
RHYTHMS = by_word(
    {
        "* * *": "daily day täglich tag",
        "* * 1-5": "weekdays weekday workdays workday mon-fri werktags werktag mo-fr",
        "* * 1": "weekly week wöchentlich woche",
        "1 * *": "monthly month monatlich monat",
    }
)
TIMES_OF_DAY = by_word({9: "morning morgens", 12: "noon mittags", 18: "evening abends", 0: "midnight"})
FILLERS = ("at", "on", "every", "each", "and", "um", "am", "jeden", "jede", "und", "uhr")
USUAL_TIME = (9, 0)
CLOCK = re.compile(r"(?<!\S)(\d\d?)(?:[:.](\d\d))? ?(am|pm)?(?!\S)")
PART = re.compile(r"(?:\*|(?P<first>\w{1,3})(?:-(?P<last>\w{1,3}))?)(?:/(?P<step>[1-9][0-9]?))?", re.ASCII)
EXAMPLES = "Write it like daily 08:30, weekdays 9:00, weekly fri 16:00, or as a cron line such as 30 8 * * 1-5."
LONGEST_LINE = 200
LEAP_YEAR = 2000
# No clock change is larger.
CLOCK_CHANGE = timedelta(hours=2)
# More than a day's worth, at the shortest interval that is allowed.
SAMPLED = 100


class ScheduleError(InputError):
    """`notice` and `values` give the same cause in a chat's language."""

    def __init__(self, cause: str, notice: str, **values: object) -> None:
        super().__init__(cause)
        self.notice, self.values = notice, values


def cron_of(when: str) -> str:
    """`daily 08:30`, `weekdays 9am`, `weekly fri 16:00`, `mon thu 10:00` or a cron line, as a cron line."""
    written = " ".join(when.casefold().strip("\"'` ").removeprefix("cron ").strip("\"'` ").split())
    written = NICKNAMES.get(written, written)
    if len(written) > LONGEST_LINE:
        raise ScheduleError(f"That schedule is too long. {EXAMPLES}", "too_long", limit=LONGEST_LINE)
    is_cron = len(written.split()) == len(FIELDS) and re.match(r"[\d*][^\s:]* [\d*]", written)
    if not (line := written if is_cron else _from_words(written)):
        raise ScheduleError(f"{when[:60]!r} is not a schedule. {EXAMPLES}", "schedule_unreadable", text=when[:60])
    _trigger(line)
    return line


def _from_words(written: str) -> str | None:
    hour, minute = USUAL_TIME
    if clock := CLOCK.search(written):
        hour, minute = int(clock[1]), int(clock[2] or 0)
        if clock[3] and hour <= 12:
            hour = hour % 12 + 12 * (clock[3] == "pm")
    words = [word for word in CLOCK.sub("", written, 1).replace(",", " ").split() if word not in FILLERS]
    if part := next((word for word in words if word in TIMES_OF_DAY), None):
        words.remove(part)
        hour = TIMES_OF_DAY[part] if not clock else hour + 12 * (hour < 12 <= TIMES_OF_DAY[part])
    # A time alone means every day, but a bare number is more likely that of a digest.
    if not words and (part or (clock and not written.isdecimal())):
        words = ["daily"]
    rhythm = RHYTHMS[words.pop(0)] if words and words[0] in RHYTHMS else None
    days = [_day_called(word) for word in words]
    if None in days or not (days or rhythm) or (days and rhythm not in (None, RHYTHMS["weekly"])):
        return None
    return f"{minute} {hour} * * {','.join(sorted(set(map(str, days))))}" if days else f"{minute} {hour} {rhythm}"


def _day_called(word: str) -> int | None:
    for number, names in enumerate(DAY_NAMES):
        if word == DAYS[number] or word.removesuffix("s") in names.split():
            return number
    return None


def _values(text: str, name: str, lowest: int, highest: int, names: tuple[str, ...]) -> set[int]:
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
    return values


def fields_of(cron: str) -> list[list[int]]:
    """The minutes, hours, days, months and weekdays. Sunday is 0."""
    *others, weekdays = (_values(text, *field) for text, field in zip(cron.split(), FIELDS, strict=True))
    return [sorted(values) for values in (*others, {day % 7 for day in weekdays})]


@lru_cache(maxsize=1024)
def _trigger(cron: str) -> Any:
    """UTC stands for a wall clock here. In a real zone, it would fire twice on the day that the clocks go back."""
    from apscheduler.triggers.combining import OrTrigger
    from apscheduler.triggers.cron import CronTrigger

    fields = fields_of(cron)
    minute, hour, day, month = (",".join(map(str, values)) for values in fields[:4])
    # By name, since APScheduler counts from Monday.
    weekday = ",".join(DAYS[number] for number in fields[4])
    shared = {"minute": minute, "hour": hour, "month": month, "timezone": UTC}
    occurs = any(fields[2][0] <= calendar.monthrange(LEAP_YEAR, number)[1] for number in fields[3])
    if not any(text.startswith("*") for text in cron.split()[2::2]):
        # Where both are given, Unix takes either the day of the month or the weekday.
        ways = [CronTrigger(day_of_week=weekday, **shared), *([CronTrigger(day=day, **shared)] if occurs else [])]
        return OrTrigger(ways)
    if not occurs:
        raise ScheduleError(f"{cron!r} names a date that never comes.", "schedule_never")
    return CronTrigger(day=day, day_of_week=weekday, **shared)


def _wall_times(cron: str, wall: datetime) -> Iterator[datetime]:
    trigger = _trigger(cron)
    while wall := trigger.get_next_fire_time(None, wall.replace(tzinfo=UTC) + timedelta(seconds=1)):
        yield wall


def times_after(cron: str, zone: str, after: datetime) -> Iterator[datetime]:
    """In UTC. A time that the clocks skip comes an hour late, and one that they repeat comes the first time."""
    there = ZoneInfo(zone)
    for wall in _wall_times(cron, after.astimezone(there) - CLOCK_CHANGE):
        if (due := wall.replace(tzinfo=there).astimezone(UTC)) > after:
            yield (after := due)


def next_after(cron: str, zone: str, after: datetime) -> datetime:
    return next(times_after(cron, zone, after))


def shortest_interval(cron: str) -> timedelta:
    times = islice(_wall_times(cron, datetime(LEAP_YEAR, 1, 1, tzinfo=UTC)), SAMPLED)
    return min(later - earlier for earlier, later in pairwise(times))
