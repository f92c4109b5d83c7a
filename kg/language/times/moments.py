"""Turns what was read into the time of something to come: one moment, or a rule by which it repeats."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from kg.language.times.days import DAY, NOTES, UnreadableTimeError, around, days_of, holiday_parts
from kg.language.times.grammar import Length
from kg.language.times.reading import FIRST_WAKING_HOUR, NOON, Parts, Reading, is_bare, time_of_day
from kg.language.times.recurrence import LAST, Recurrence, next_after
from kg.language.times.zones import zone_called

WEEKEND = (5, 6)
EDGE_DAYS = {"start": 1, "middle": 15, "end": 31}
MOST_COUNTED = 1_000
MOST_SKIPPED = 100
EARLY_RISING = (5, 6)
STILL_UP = timedelta(hours=4)
"""For this long after midnight it is still the evening before to many, and this far ahead they plan their night."""


@dataclass(frozen=True)
class When:
    """The time of something to come."""

    at: datetime
    """When it is first due."""
    rule: str | None = None
    """How it repeats, as `Recurrence.dump` writes it."""
    zone: str | None = None
    """The zone of the rule, if the words named one."""
    is_doubtful: bool = False
    """This is the likelier of two meanings, and the asker should be asked."""


def resolve(reading: Reading, now: datetime, habits: Mapping[str, Any], *, for_digest: bool = False) -> When:
    """Raises ValueError unless every piece has its place in a time to come.

    A digest always repeats, takes its hours as they stand, and does not count from the moment when it was set.
    """
    name = reading.single.get("zone")
    if reading.repeats:
        _make_bounds(reading, now)
    there = now.astimezone(zone_called(name)) if name else now
    spanning = any("weekdays" in parts for parts in reading.dates) and "unit" not in reading.dates[0]
    if for_digest or reading.repeats or spanning or "frequency" in reading.single:
        recurrence = _recurrence(reading, there, for_digest)
    else:
        _read_by_night(reading, now, there)
        moments = _moments(reading, now, there.tzinfo)
        if len(moments) == 1:
            at = moments[0].astimezone(now.tzinfo)
            return When(at, is_doubtful=_is_doubtful(reading, now, moments[0], habits))
        days, times = sorted({one.date() for one in moments}), sorted({one.time() for one in moments})
        if len(days) * len(times) != len(moments):
            raise UnreadableTimeError
        recurrence = Recurrence(times=tuple(times), dates=tuple(days))
    rule = recurrence.dump()
    if name and not isinstance(there.tzinfo, ZoneInfo):  # a schedule is stored with its zone's name
        raise UnreadableTimeError
    if (first := next_after(rule, str(there.tzinfo), now)) is None:
        raise UnreadableTimeError
    doubtful = not for_digest and _is_doubtful(reading, now, first.astimezone(there.tzinfo), habits)
    return When(first.astimezone(now.tzinfo), rule, name, doubtful)


def _make_bounds(reading: Reading, now: datetime) -> None:
    """Gives a repeat the start and the end that its other words imply."""
    sides = [("from", "date"), ("until", "date")]
    if ("until", "time") in reading.bounds and len(reading.bounds) == 1 and not reading.dates:
        # "Every 30 minutes until 5" is from now, and for today.
        reading.bounds["from", "time"] = [{"clock": (now.hour, now.minute, 0), "exact": True}]
        reading.dates = [{"near_day": 0}]
    for parts in reading.dates if reading.bounds.keys().isdisjoint(sides) else ():
        if parts.keys() in ({"unit", "units"}, {"near_day"}):  # "every day next week"
            reading.bounds |= {side: [{**parts, "whole": True}] for side in sides}
            reading.dates = [other for other in reading.dates if other is not parts]
            return


def _read_by_night(reading: Reading, now: datetime, there: datetime) -> None:
    """Before one has slept, "tomorrow" is likelier the day that has begun, and "at 6:30" its morning."""
    if "delay" in reading.single or len(reading.times) > 1 or len(reading.dates) > 1:
        return
    if reading.dates:
        parts = reading.dates[0]
        if parts.keys() - NOTES != {"near_day"} or parts["near_day"] < 1 or _since_midnight(now) >= STILL_UP:
            return
        if parts["near_day"] > 1 or _times_of_day(reading)[0][0] > STILL_UP:
            parts["near_day"] -= 1
            reading.is_doubtful = True
    elif reading.times and is_bare(parts := reading.times[0]) and 0 < parts["clock"][0] < FIRST_WAKING_HOUR:
        wait = (time_of_day(parts, literal=True)[0] - _since_midnight(there)) % DAY
        if wait < (DAY / 2 if parts["clock"][0] in EARLY_RISING else STILL_UP):
            parts["exact"] = reading.is_doubtful = True


def _since_midnight(now: datetime) -> timedelta:
    return timedelta(hours=now.hour, minutes=now.minute)


def _is_doubtful(reading: Reading, now: datetime, first: datetime, habits: Mapping[str, Any]) -> bool:
    for parts in (*reading.dates, *(parts for found in reading.bounds.values() for parts in found)):
        # Early in a week, "next Friday" is this week's to some and the next one's to others.
        is_next = parts.get("shift") == 1 and parts.keys() & {"weekday", "weekend"} and "day" not in parts
        if "doubt" in parts or (is_next and days_of(parts, now.date(), "future")[0] < around(now.date(), "week")[1]):
            return True
    bare = [one for one in reading.times if is_bare(one)]
    if habits.get("twenty_four_hours") and len(reading.times) == 1 and bare and not reading.is_doubtful:
        # Where "6:00" is as a rule the morning, it is not moved to the evening unasked.
        hour = bare[0]["clock"][0]
        is_moved = hour < NOON <= first.hour and not bare[0]["clock"][2]
        return is_moved and ("formal" in bare[0] or (hour in EARLY_RISING and bool(reading.dates or reading.repeats)))
    # "At 7 and 9pm"
    last = reading.times[-1] if len(reading.times) > 1 else {}
    late = "clock" in last and last["clock"][0] < NOON and last not in bare and time_of_day(last)[0] > DAY / 2
    return reading.is_doubtful or (late and any(6 < one["clock"][0] < last["clock"][0] for one in bare))


def _times_of_day(reading: Reading, *, literal: bool = False) -> list[list[timedelta]]:
    """For each time that is named, what it can be. In "evenings at 7 and 9", both are in the evening."""
    times: list[list[timedelta]] = []
    part: Parts = {}
    for parts in reading.times or [{}]:
        inherits = "clock" in parts and parts["clock"][0] < NOON and "meridiem" not in parts
        choices = time_of_day((part if inherits else {}) | parts, literal=literal)
        part = {"part": parts["part"]} if parts.get("part", 0) > NOON else {}
        if times and not literal and choices[0] <= times[-1][0]:  # "at 9 and 7"
            choices = choices[-1:]
        times.append(choices)
    return times


def _after(moment: datetime, length: Length) -> datetime:
    if length.months % 1:
        raise UnreadableTimeError
    on_calendar = moment + step if (step := relativedelta(months=int(length.months), days=int(length.days))) else moment
    # Going through UTC also moves a time that a clock change skips to one that exists.
    return (on_calendar.astimezone(UTC) + timedelta(seconds=length.seconds)).astimezone(moment.tzinfo)


def _moments(reading: Reading, now: datetime, zone: tzinfo | None) -> list[datetime]:
    single = reading.single
    if reading.bounds or reading.exceptions or single.keys() & {"span", "count"}:
        raise UnreadableTimeError
    offset, dates = single.get("offset", Length()), reading.dates
    if delay := single.get("delay"):
        later = _after(now, delay)
        if later.timestamp() <= now.timestamp() or "offset" in single or (delay.seconds and (dates or reading.times)):
            raise UnreadableTimeError
        if not (dates or reading.times):
            return [later]
        if dates and (delay.unit != "week" or any(parts.keys() - NOTES != {"weekday"} for parts in dates)):
            raise UnreadableTimeError
        weeks = {"unit": "week", "units": int(delay.days // 7)}  # "in two weeks on Friday"
        dates = [parts | weeks for parts in dates] or [{"near_day": (later.date() - now.date()).days}]
    elif not (dates or reading.times) or (offset.seconds and not reading.times):
        raise UnreadableTimeError
    moments = set()
    for parts in dates or [{}]:
        days = _candidates(parts, now.date(), now.astimezone(zone).date())
        for choices in _times_of_day(reading):
            if not parts:
                choices = [choice % DAY for choice in choices]
            elif len(days) > 1 or days[0] != now.date():
                choices = choices[:1]
            walls = (datetime.combine(day, time(), zone) + choice for day in days for choice in choices)
            coming = [due for wall in walls if (due := _after(wall, offset)).timestamp() > now.timestamp()]
            if not coming:
                raise UnreadableTimeError
            moments.add(coming[0])
    return sorted(moments)


def _candidates(parts: Parts, today: date, today_there: date) -> list[date]:
    """The days that a date can mean, of which the first whose time is still to come counts."""
    if not parts:
        return [today_there, today_there + DAY]
    names = parts.keys() - NOTES
    if names == {"unit"} or names & {"season", "first_day"} or names <= {"year"} or {"edge", "weekday"} <= names:
        raise UnreadableTimeError
    if "unit" in names and not names & {"units", "edge", "nth", "day"}:  # "Friday week"
        raise UnreadableTimeError
    first, after, _ = days_of(parts, today, "future")
    if first.weekday() != parts.get("weekday", first.weekday()) or after <= today:
        raise UnreadableTimeError
    if first <= today < after - DAY:  # "this week"
        return [today, today + DAY]
    is_open = first == today and not names & {"near_day", "year", "units", "shift", "month", "holiday", "edge"}
    return [first, days_of(parts, after, "future").first] if is_open and len(names) == 1 else [first]


def _recurrence(reading: Reading, now: datetime, for_digest: bool) -> Recurrence:
    single, today = reading.single, now.date()
    if single.keys() & {"delay", "offset"}:
        raise UnreadableTimeError
    interval = reading.interval
    if "frequency" in single:  # "twice a day" has to name both times
        count, unit = single["frequency"]
        if interval or (count > 1 and count != len(reading.times if unit == "day" else reading.dates)):
            raise UnreadableTimeError
        interval = Length().plus(1, unit)
    dates = reading.dates
    if for_digest and not interval and dates and dates[0].keys() - {"weekday"} == {"unit"}:  # `week fri`
        interval = Length().plus(1, dates[0].pop("unit"))
        dates = [parts for parts in dates if parts]
    if not (interval or dates or reading.times):
        raise UnreadableTimeError
    start = _bound(reading, "from", today)
    rule = Recurrence(
        times=_daily_times(reading, interval, now, for_digest), start=start if start and start > today else None
    )
    rule = _on_days(rule, dates, interval, date(2024, 1, 1) if for_digest else start or today)
    rule = _without(rule, reading.exceptions, start or today)
    if not for_digest and any(choices[0] >= DAY for choices in _times_of_day(reading)) and (rule.weekdays or rule.days):
        raise UnreadableTimeError  # the midnight after a Friday is on a Saturday
    wall = now.replace(tzinfo=None)
    if (first := next(replace(rule, interval=1).wall_times(wall), None)) is None:
        raise UnreadableTimeError
    if rule.interval > 1:
        rule = replace(rule, start=first.date())
    ends = [end] if (end := _bound(reading, "until", today, start)) else []
    if span := single.get("span"):
        if span.seconds:
            raise UnreadableTimeError
        ends.append(_after(first.replace(tzinfo=UTC), span).date() - DAY)
    if "count" in single:
        ends.append(_last_of(rule, single["count"], wall))
    return replace(rule, end=min(ends, default=None))


def _last_of(rule: Recurrence, count: int, after: datetime) -> date:
    """A rule ends with a whole day, so the count has to as well."""
    times = list(islice(rule.wall_times(after), min(count, MOST_COUNTED) + 1))
    if not 0 < count < len(times) or times[-1].date() == times[-2].date():
        raise UnreadableTimeError
    return times[-2].date()


def _bound(reading: Reading, side: str, today: date, start: date | None = None) -> date | None:
    if (parts := reading.bound(side, "date")) is None:
        return None
    # In "from Monday until Friday" it is the Friday after that Monday, but "tomorrow" stays tomorrow.
    if start and parts.keys().isdisjoint(("near_day", "units", "shift", "delay")):
        today = start
    if "delay" in parts:
        return _after(datetime.combine(today, time(), UTC), parts["delay"]).date()
    first, after, _ = days_of(parts, today, "future")
    if parts.keys() == {"unit"} or first.weekday() != parts.get("weekday", first.weekday()):
        raise UnreadableTimeError
    # "Until June" is until it begins to some, and until it ends to others.
    reading.is_doubtful |= side == "until" and after - first > 2 * DAY and "whole" not in parts
    return first if side == "from" else after - DAY


def _daily_times(reading: Reading, interval: Length | None, now: datetime, for_digest: bool) -> tuple[time, ...]:
    opens, closes = (reading.bound(side, "time") for side in ("from", "until"))
    if interval and interval.seconds:
        step = timedelta(seconds=interval.seconds)
        if reading.times or interval.days or interval.months or interval.seconds % 60:
            raise UnreadableTimeError
        first = timedelta() if for_digest else _since_midnight(now)
        if opens and closes:
            first = time_of_day(opens, literal=for_digest)[0]
            last = next((one for one in time_of_day(closes) if one > first), None)
            if last is None:
                raise UnreadableTimeError
            offsets = [first + step * number for number in range((last - first) // step + 1)]
        elif opens or closes or DAY % step:
            raise UnreadableTimeError
        else:
            offsets = [first + step * number for number in range(DAY // step)]
    elif opens or closes:
        raise UnreadableTimeError
    else:
        offsets = [choices[0] for choices in _times_of_day(reading, literal=for_digest)]
    return tuple(sorted({(datetime.combine(date.min, time()) + offset % DAY).time() for offset in offsets}))


def _on_days(rule: Recurrence, dates: Sequence[Parts], interval: Length | None, usual: date) -> Recurrence:
    """`usual` gives the weekday of "every week" and the day of "every month"."""
    count, unit = 1, ""
    if interval and not interval.seconds:
        if (
            interval.months % 1
            or (interval.months and interval.days)
            or (interval.unit == "week" and interval.days % 7)
        ):
            raise UnreadableTimeError
        unit = "month" if interval.unit == "quarter" else interval.unit
        count = int(
            {"day": interval.days, "week": interval.days / 7, "month": interval.months}.get(unit, interval.months / 12)
        )
    found: dict[str, set[int]] = {"weekdays": set(), "nth": set(), "days": set(), "months": set()}
    for parts in dates:
        for name, value in _conditions(parts, unit):
            found[name].add(value)
    weekdays, nth, days, months = (tuple(sorted(values)) for values in found.values())
    if nth and unit != "month" and not months and not any("unit" in parts for parts in dates) and nth != (LAST,):
        if nth == (2,) and not unit:  # "every second Friday"
            nth, count, unit = (), 2, "week"
        elif nth != (1,):
            raise UnreadableTimeError
    # These would come on more days than were named, or on other ones.
    crossed = (len(months) > 1 and len(days) > 1) or (nth and len(dates) > 1 and not all("nth" in one for one in dates))
    crossed = crossed or (len(nth) > 1 and len(weekdays) > 1) or (weekdays and days)
    misfit = {
        "day": days
        or nth
        or (weekdays and (count > 1 or not any(one.keys() & {"weekdays", "weekend"} for one in dates))),
        "week": days or nth,
        "month": weekdays and not nth,
        "year": (days or weekdays) and not months,
    }.get(unit)
    if crossed or misfit or count < 1:
        raise UnreadableTimeError
    if unit == "week" and not weekdays:
        weekdays = (usual.weekday(),)
    if unit == "year" and not months:
        months, days = (usual.month,), (usual.day,)
    if not (days or weekdays) and (unit in ("month", "year") or (months and not interval)):
        days = (1 if months else usual.day,)
    rule = replace(rule, weekdays=weekdays if len(weekdays) < 7 else (), nth=nth, days=days, months=months)
    return replace(rule, interval=count, unit=unit) if count > 1 else rule


def _conditions(parts: Parts, unit: str) -> Iterator[tuple[str, int]]:
    if "holiday" in parts:
        parts = holiday_parts(parts["holiday"])
    known = {"weekday", "weekdays", "weekend", "nth", "day", "month", "edge", "unit", *NOTES}
    if parts.keys() - known or parts.get("unit", "month") not in ("month", "week") or parts.keys() == {"unit"}:
        raise UnreadableTimeError
    if "edge" in parts and parts.get("unit", unit) == "week":
        yield "weekdays", {"start": 0, "middle": 2, "end": 4}[parts["edge"]]
    elif "edge" in parts:
        if "month" not in parts and parts.get("unit", unit) != "month":
            raise UnreadableTimeError
        yield "days", EDGE_DAYS[parts["edge"]]
    if "day" in parts:
        date(2000, parts.get("month", 1), parts["day"])  # raises for 30 February
    yield from (("weekdays", day) for day in parts.get("weekdays", WEEKEND if "weekend" in parts else ()))
    for name, plural in (("weekday", "weekdays"), ("nth", "nth"), ("day", "days"), ("month", "months")):
        if name in parts:
            yield plural, parts[name]


def _without(rule: Recurrence, exceptions: Sequence[Parts], today: date) -> Recurrence:
    for parts in exceptions:
        names = parts.keys() - NOTES
        if names in ({"weekday"}, {"weekdays"}, {"weekend"}, {"month"}):
            name, every = ("months", range(1, 13)) if "month" in names else ("weekdays", range(7))
            out = {value for _, value in _conditions(parts, "")}
            if not (left := tuple(one for one in getattr(rule, name) or every if one not in out)):
                raise UnreadableTimeError
            rule = replace(rule, months=left) if name == "months" else replace(rule, weekdays=left)
        else:
            first, after, _ = days_of(parts, today, "future")
            if (after - first).days > MOST_SKIPPED or names in ({"unit"}, {"day"}):
                raise UnreadableTimeError
            rule = replace(rule, skipped=(*rule.skipped, *(first + DAY * n for n in range((after - first).days))))
    return rule
