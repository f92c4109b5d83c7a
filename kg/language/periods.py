"""Finds the days, weeks, months and years that a text names."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, Literal

from dateutil.relativedelta import relativedelta

from kg.language.languages import Language, spans_of
from kg.language.text import WORD, fold

Grain = Literal["day", "week", "month", "year"]
Prefer = Literal["past", "future"]
Days = tuple[date, date, Grain]
Parts = dict[str, Any]
"""What a pattern's named groups mean: `{"day": 3, "month": 6}`."""

DIGITS = re.compile(r"\d(?:[./-]\d|\d{3}|st|nd|rd|th|\.)")
STEPS: dict[Grain, relativedelta] = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
SATURDAY = 5
LEAP_YEAR_GAP = 8
"""The most years that can pass between one 29 February and the next."""


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime
    """The first moment after the period."""
    span: tuple[int, int]
    """Where the text names it."""
    grain: Grain


def find_periods(text: str, now: datetime, language: Language, *, prefer: Prefer = "past") -> list[Period]:
    """The periods in the order that the text names them, in the zone of `now`.

    `prefer` settles those that could lie on either side of today, such as "on Friday" or "in May".
    """
    folded = fold(text)
    words = set(WORD.findall(folded))
    has_digits = bool(DIGITS.search(folded))
    if not has_digits and words.isdisjoint(language.calendar.hints):
        return []
    periods: list[Period] = []
    for reader, match in sorted(_matches(folded, language), key=lambda found: (found[1].start(), -found[1].end())):
        if periods and match.start() < periods[-1].span[1]:
            continue
        try:
            first, after, grain = READERS[reader](parts_of(match, language), now.date(), prefer)
        except (ValueError, OverflowError):  # 31 February, or a year off the calendar
            continue
        start, end = (datetime.combine(day, time(), now.tzinfo) for day in (first, after))
        periods.append(Period(start, end, match.span(), grain))
    return periods


def parts_of(match: re.Match[str], language: Language) -> Parts:
    """A group named after a calendar table gives its word's meaning, any other its number or its text."""
    calendar = language.calendar
    words = {name: match.string[span] for name, span in spans_of(match).items()}
    return {
        name: calendar.meaning(name, word) if name in calendar.tables or word.isdecimal() else word
        for name, word in words.items()
    }


def _matches(folded: str, language: Language) -> Iterator[tuple[str, re.Match[str]]]:
    for reader, sources in language.data.get("periods", {}).items():
        for source in sources:
            for match in language.compile(rf"(?<![\w./:-])(?:{source})(?![\w/]|[.:-]\d)").finditer(folded):
                yield reader, match


def _around(day: date, grain: Grain) -> Days:
    first = {
        "day": day,
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }[grain]
    return first, first + STEPS[grain], grain


def _grain(parts: Parts) -> Grain:
    if (unit := parts["unit"]) not in STEPS:
        raise ValueError("shorter than a day")
    grain: Grain = unit
    return grain


def _nearest(occurrence: Callable[[int], Days], parts: Parts, today: date, prefer: Prefer) -> Days:
    """Of something that recurs, the occurrence that is meant. `occurrence(0)` is this week's, month's or year's."""
    shift = parts.get("shift")
    forward = shift > 0 if shift else prefer == "future"
    for step in range(-1, LEAP_YEAR_GAP + 1):
        try:
            first, after, grain = occurrence(step if forward else -step)
        except ValueError:
            continue
        # "Last Friday" and "next May" never mean the one that is going on.
        if (first > today if forward else after <= today) or (not shift and first <= today < after):
            return first, after, grain
    raise ValueError("no such date")


def _date(parts: Parts, today: date, prefer: Prefer) -> Days:
    day, month, year = parts.get("day"), parts.get("month"), parts.get("year")
    if day and month and month > 12:  # 25/12/2023, where the language puts the month first
        day, month = month, day
    grain: Grain = "day" if day is not None else "month" if month is not None else "year"
    day, month = (1 if part is None else part for part in (day, month))
    if year is not None:
        if year < 100:
            year += 2000 if year <= today.year % 100 + 20 else 1900
        return _around(date(year, month, day), grain)
    if "unit" in parts:  # "in May last year"
        return _around(date(today.year + parts["shift"], month, day), grain)
    if "month" not in parts:  # "on the 15th"
        months = today.replace(day=1)
        return _nearest(lambda n: _around((months + STEPS["month"] * n).replace(day=day), grain), parts, today, prefer)
    return _nearest(lambda n: _around(date(today.year + n, month, day), grain), parts, today, prefer)


def _range(parts: Parts, today: date, prefer: Prefer) -> Days:
    """Days of one month, which is named once: "between 3 and 7 January"."""
    days = {**parts, "day": parts["first_day"]}
    # By the end that is nearer to today, so that a range which is going on is not taken for another year's.
    known, _, grain = _date(parts if prefer == "future" else days, today, prefer)
    first, last = known.replace(day=days["day"]), known.replace(day=parts["day"])
    if first >= last:
        raise ValueError("not within one month")
    return first, last + STEPS[grain], grain


def _near_day(parts: Parts, today: date, prefer: Prefer) -> Days:
    return _around(today + timedelta(days=parts["near_day"]), "day")


def _weekday(parts: Parts, today: date, prefer: Prefer) -> Days:
    """A day of the week, or the weekend."""
    weekday, length = (parts["weekday"], 1) if "weekday" in parts else (SATURDAY, 2)

    def occurrence(weeks: int) -> Days:
        first = today + timedelta(days=weekday - today.weekday(), weeks=weeks)
        return first, first + timedelta(days=length), "day"

    if "unit" in parts:  # "Friday next week"
        return occurrence(parts["shift"])
    if "count" in parts:  # "two weekends ago"
        first, after, grain = _nearest(occurrence, {"shift": -1}, today, prefer)
        earlier = timedelta(weeks=parts["count"] - 1)
        return first - earlier, after - earlier, grain
    if parts.get("shift") == 0 and prefer == "past":
        return occurrence(0)
    return _nearest(occurrence, parts, today, prefer)


def _season(parts: Parts, today: date, prefer: Prefer) -> Days:
    def occurrence(years: int) -> Days:
        first = date(parts.get("year", today.year) + years, parts["season"], 1)
        return first, first + relativedelta(months=3), "month"

    if "year" in parts:
        return occurrence(0)
    if parts.get("shift") == 0:
        return occurrence(-1) if today < occurrence(-1)[1] else occurrence(0)
    return _nearest(occurrence, parts, today, prefer)


def _shifted(parts: Parts, today: date, prefer: Prefer) -> Days:
    return _around(today + STEPS[_grain(parts)] * parts["shift"], _grain(parts))


def _ago(parts: Parts, today: date, prefer: Prefer) -> Days:
    return _around(today - STEPS[_grain(parts)] * parts["count"], _grain(parts))


def _ahead(parts: Parts, today: date, prefer: Prefer) -> Days:
    return _around(today + STEPS[_grain(parts)] * parts["count"], _grain(parts))


def _stretch(parts: Parts, today: date, prefer: Prefer) -> Days:
    """The last or the next so many days, today among them."""
    first, last = sorted((today, today + STEPS[_grain(parts)] * parts.get("count", 1) * parts.get("shift", -1)))
    return first, last + timedelta(days=1), _grain(parts)


READERS: dict[str, Callable[[Parts, date, Prefer], Days]] = {
    "date": _date,
    "range": _range,
    "near_day": _near_day,
    "weekday": _weekday,
    "season": _season,
    "shifted": _shifted,
    "ago": _ago,
    "ahead": _ahead,
    "stretch": _stretch,
}
