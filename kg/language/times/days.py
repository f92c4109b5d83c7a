"""Works out which days the parts of a date stand for: `{"weekday": 4, "unit": "week", "units": 1}`."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple

from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter
from dateutil.relativedelta import relativedelta

Grain = Literal["day", "week", "month", "year"]
Prefer = Literal["past", "future"]
Parts = Mapping[str, Any]

DAY = timedelta(days=1)
STEPS: dict[str, relativedelta] = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}
FRIDAY, SATURDAY = 4, 5
MID_MONTH = 15
LEAP_YEAR_GAP = 8
"""The most years that can pass between one 29 February and the next."""
WHOLE_DAYS = {"near_day", "holiday", "weekdays", "season"}
NOTES = {"doubt", "misspelt"}
"""These say how a date was written, and nothing of which it is."""


class UnreadableTimeError(ValueError):
    """The words name no time, or several that disagree."""


class Days(NamedTuple):
    """Days in a row."""

    first: date
    after: date
    grain: Grain


def around(day: date, unit: str) -> Days:
    """The day, week, month, quarter or year that holds a day."""
    if unit not in STEPS:
        raise UnreadableTimeError
    first = {
        "day": day,
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "quarter": day.replace(month=day.month - (day.month - 1) % 3, day=1),
        "year": day.replace(month=1, day=1),
    }[unit]
    grains: dict[str, Grain] = {"day": "day", "week": "week", "year": "year"}
    return Days(first, first + STEPS[unit], grains.get(unit, "month"))


def can_join(one: Parts, other: Parts) -> bool:
    """Whether two pieces can be parts of one date, as "Friday" and "next week" can."""
    names = (one.keys() | other.keys()) - NOTES
    if (one.keys() & other.keys()) - NOTES:
        return False
    if names & WHOLE_DAYS:
        return names <= {"near_day", "weekday", "day", "month"} or names <= {"holiday", "year", "unit", "units"}
    return True


def holiday_parts(holiday: str) -> dict[str, Any]:
    """`12-25`, or `11-4-3` for November's fourth Thursday. Feasts that follow Easter have none."""
    if not holiday[0].isdecimal():
        raise UnreadableTimeError
    numbers = [int(number) for number in holiday.split("-")]
    return dict(zip(("month", "day") if len(numbers) == 2 else ("month", "nth", "weekday"), numbers, strict=True))


def days_of(parts: Parts, today: date, prefer: Prefer) -> Days:
    """`prefer` settles those that could lie on either side of today. Raises ValueError if there is no such date."""
    if "weekdays" in parts:
        raise UnreadableTimeError
    if "near_day" in parts:
        days = around(today + parts["near_day"] * DAY, "day")
        if (parts.get("day", days.first.day), parts.get("month", days.first.month)) != (days[0].day, days[0].month):
            raise UnreadableTimeError
        return days
    cycle = _cycle(parts)
    if "year" in parts:
        year = parts["year"]
        year += 0 if year >= 100 else 2000 if year <= today.year % 100 + 20 else 1900
        if cycle != "year":
            raise UnreadableTimeError
        return _within(parts, date(year, 1, 1))
    if "unit" in parts and (parts["unit"] != cycle or cycle not in STEPS):
        raise UnreadableTimeError
    if "units" in parts:
        return _within(parts, today + STEPS[cycle] * parts["units"])
    shift = parts.get("shift")
    if shift == 0 and "season" in parts:
        winter = _within(parts, today - STEPS[cycle])
        return winter if today < winter.after else _within(parts, today)
    if shift == 0 and prefer == "past":
        return _within(parts, today)
    return _nearest(lambda steps: _within(parts, today + STEPS[cycle] * steps), shift, today, prefer)


def _cycle(parts: Parts) -> str:
    """The unit of which each has one such date."""
    if parts.keys() & {"month", "season", "holiday"}:
        return "year"
    if parts.keys() & {"day", "nth"}:
        return "month"
    if parts.keys() & {"weekday", "weekend"}:
        return "week"
    if "unit" not in parts and "year" not in parts:
        raise UnreadableTimeError
    return str(parts.get("unit", "year"))


def _within(parts: Parts, anchor: date) -> Days:
    """The date in the week, month or year that holds `anchor`."""
    if holiday := parts.get("holiday"):
        church, plus, offset = holiday.partition(" ")
        if not plus:
            return _within(holiday_parts(holiday), anchor)
        sunday = easter(anchor.year, EASTER_ORTHODOX if church == "orthodox" else EASTER_WESTERN)
        return around(sunday + int(offset) * DAY, "day")
    if "season" in parts:
        first = date(anchor.year, parts["season"], 1)
        return Days(first, first + STEPS["quarter"], "month")
    month = date(anchor.year, parts.get("month", anchor.month), 1)
    if "day" in parts:
        last = month.replace(day=parts["day"])
        first = last.replace(day=min(parts.get("first_day", last.day), last.day))
        return Days(first, last + DAY, "day")
    if "nth" in parts:
        every = [month + n * DAY for n in range(((month + STEPS["month"]) - month).days)]
        fitting = [day for day in every if day.weekday() == parts["weekday"]]
        if parts["nth"] > len(fitting):
            raise UnreadableTimeError
        return around(fitting[parts["nth"] - (parts["nth"] > 0)], "day")
    if parts.keys() & {"weekday", "weekend"}:
        if "month" in parts:  # "a Friday in May"
            raise UnreadableTimeError
        first = around(anchor, "week").first + parts.get("weekday", SATURDAY) * DAY
        return Days(first, first + (1 if "weekday" in parts else 2) * DAY, "day")
    days = around(month, "month") if "month" in parts else around(anchor, _cycle(parts))
    return _edge(days, parts["edge"]) if "edge" in parts else days


def _edge(days: Days, edge: str) -> Days:
    """A week is the working week here."""
    if edge == "start":
        return around(days.first, "day")
    last = days.first + FRIDAY * DAY if days.grain == "week" else days.after - DAY
    if edge == "end":
        return around(last, "day")
    is_month = days.first.month == last.month and days.grain == "month"
    return around(last.replace(day=MID_MONTH) if is_month else days.first + (last - days.first) / 2, "day")


def _nearest(occurrence: Callable[[int], Days], shift: int | None, today: date, prefer: Prefer) -> Days:
    """Of something that recurs, the occurrence that is meant. `occurrence(0)` is this week's, month's or year's."""
    sign = 1 if (shift > 0 if shift else prefer == "future") else -1
    for step in range(-1, LEAP_YEAR_GAP + 1):
        try:
            days = occurrence(step * sign)
        except ValueError:
            continue
        # "Last Friday" and "next May" never mean the one that is going on.
        if (days.first > today if sign > 0 else days.after <= today) or (
            not shift and days.first <= today < days.after
        ):
            return occurrence((step + abs(shift) - 1) * sign) if shift else days
    raise UnreadableTimeError
