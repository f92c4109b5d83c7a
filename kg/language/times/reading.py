"""Sorts the pieces of a time into what they tell: its days, its times of day, its rhythm and its bounds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from kg.language.times.days import UnreadableTimeError, can_join
from kg.language.times.grammar import MARKERS, Length, Piece

Parts = dict[str, Any]
USUAL_HOUR = 9
"""For a day with no time."""
FIRST_WAKING_HOUR = 7
"""A bare "at 3" means the afternoon; from this hour on, the morning."""
NOON, NIGHT, SMALL_HOURS = 12, 21, 5
SINGLE = ("delay", "offset", "span", "count", "frequency", "zone")


@dataclass
class Reading:
    """What some pieces say, before any calendar is consulted."""

    dates: list[Parts] = field(default_factory=list)
    times: list[Parts] = field(default_factory=list)
    exceptions: list[Parts] = field(default_factory=list)
    bounds: dict[tuple[str, str], list[Parts]] = field(default_factory=dict)
    """By `from` or `until`, and `date` or `time`."""
    single: dict[str, Any] = field(default_factory=dict)
    """The pieces of which a time has one at most, by their role."""
    repeats: bool = False
    interval: Length | None = None
    is_doubtful: bool = False
    """People mean different things by it: "next Friday", "3/4"."""

    def bound(self, side: str, role: str) -> Parts | None:
        found = self.bounds.get((side, role), [])
        if len(found) > 1:
            raise UnreadableTimeError
        return found[0] if found else None


def sort_pieces(pieces: Iterable[Piece], *, terse: bool = False) -> Reading:
    """Raises UnreadableTimeError where two disagree. `terse` lets a list do without commas: `mon thu 10:00`."""
    sorter = _Sorter(terse)
    for piece in pieces:
        sorter.take(piece)
    reading = sorter.reading
    # "Monday at 9 and Friday at 5" is not both times on both days.
    if "dtd" in sorter.order or ("tdt" in sorter.order and len(reading.dates) > 1):
        raise UnreadableTimeError
    _share_parts(reading.dates)
    _share_parts(reading.exceptions)
    return reading


@dataclass
class _Sorter:
    """A reading that is under way."""

    terse: bool
    reading: Reading = field(default_factory=Reading)
    side: str = ""
    """`from`, `until` or `except`, while the pieces belong to that word."""
    last: str = ""
    """The role of the last date or time on that side."""
    joints: dict[str, str] = field(default_factory=dict)
    """The "and" or the comma since the last date, and since the last time."""
    order: str = ""
    """A `d` for each date and a `t` for each time."""

    def take(self, piece: Piece) -> None:
        role, reading = piece.role, self.reading
        if role in MARKERS:
            self._turn(role)
        elif role in ("date", "time"):
            self._place(piece)
        elif role == "every" and (not piece.value or reading.interval in (None, piece.value)):
            reading.repeats, reading.interval = True, piece.value or reading.interval
            if not (self.side == "except" and (self.joints or not self.last)):  # "except Saturdays and Sundays"
                self.side = ""
        elif role == "delay" and self.side in ("from", "until"):  # "starting in two weeks"
            reading.bounds.setdefault((self.side, "date"), []).append({"delay": piece.value})
            self.side = ""
        elif (name := role.replace("city", "zone")) in SINGLE and name not in reading.single:
            reading.single[name] = piece.value
        else:
            raise UnreadableTimeError

    def _turn(self, marker: str) -> None:
        if self.side == "from" and (marker == "through" or (marker, self.last) == ("and", "time")):
            marker = "until"  # "from 9 to 5", "between 9 and 5"
        if marker in ("from", "until", "except"):
            self.side, self.last, self.joints = marker, "", {}
        elif marker in ("and", "comma"):
            self.joints = {role: "and" if self.joints.get(role) == "and" else marker for role in ("date", "time")}

    def _place(self, piece: Piece) -> None:
        role, reading = piece.role, self.reading
        if self.last not in ("", role):  # "until Friday at 9" gives the repeat's time, and not the end's
            self.side = ""
        if self.side == "except" and role == "time":
            raise UnreadableTimeError
        into = reading.dates if role == "date" else reading.times
        if self.side:
            into = reading.exceptions if self.side == "except" else reading.bounds.setdefault((self.side, role), [])
        if _add(into, piece, self.joints.get(role, ""), self.terse or reading.repeats) and not self.side:
            self.order += role[0]
        self.joints = {other: joint for other, joint in self.joints.items() if other != role and not self.side}
        self.last = role


def _add(groups: list[Parts], piece: Piece, joint: str, terse: bool) -> bool:
    """Whether the piece began a new date or time, and did not add to the last."""
    if groups and joint != "and":
        is_date = piece.role == "date"
        if can_join(groups[-1], piece.value) if is_date else groups[-1].keys().isdisjoint(piece.value):
            groups[-1] |= piece.value
            return False
        if groups[-1].keys() == piece.value.keys() == {"weekday"}:
            joint = "comma" if terse or piece.is_weak or len(groups) > 1 else joint
        if not joint:
            raise UnreadableTimeError
    groups.append(dict(piece.value))
    return True


def _share_parts(dates: Sequence[Parts]) -> None:
    """What a list names once holds for all of it: "Monday and Friday next week", "the 3rd and 5th of May"."""
    for own, shared in (("weekday", ("unit", "units")), ("day", ("month", "year", "unit", "units"))):
        alike = [date for date in dates if own in date]
        fuller = [date for date in alike if date.keys() & {*shared}]
        if len(fuller) == 1:
            for date in alike:
                date |= {name: fuller[0][name] for name in shared if name in fuller[0]}


def is_bare(parts: Parts) -> bool:
    """Whether it is a time on the clock with nothing to tell which half of the day is meant."""
    return "clock" in parts and parts.keys().isdisjoint(("meridiem", "part", "exact"))


def time_of_day(parts: Parts, *, literal: bool = False) -> list[timedelta]:
    """From midnight, the likelier first: a bare "at 8" can be either. `literal` takes a bare hour as it stands."""
    part = parts.get("part")
    if "clock" not in parts:
        return [timedelta(hours=USUAL_HOUR if part is None else part)]
    hour, minute, offset = parts["clock"]
    meridiem = parts.get("meridiem")
    if hour > 24 or minute > 59 or (hour == 24 and minute) or (hour > NOON and meridiem == "am"):
        raise UnreadableTimeError
    hours = [hour]
    if part is not None:
        hours = [_hour_in(part, hour)]
        if meridiem and (hours[0] % 24 >= NOON) != (meridiem == "pm"):
            raise UnreadableTimeError
    elif meridiem and hour <= NOON:
        hours = [hour % NOON + (NOON if meridiem == "pm" else 0)]
    elif 0 < hour < NOON and not (literal or "exact" in parts):
        hours = [hour + NOON] if hour < FIRST_WAKING_HOUR else [hour, hour + NOON]
    return [timedelta(hours=each, minutes=minute + offset) for each in hours]


def _hour_in(part: int, hour: int) -> int:
    """The hour on a day's 24, or past them for the night that follows it."""
    if hour > NOON:
        if SMALL_HOURS < part < NOON:
            raise UnreadableTimeError
        return hour
    if part >= 18 and (hour % NOON == 0 or (part >= NIGHT and hour < SMALL_HOURS)):
        return 24 + hour % NOON
    if part < SMALL_HOURS:
        return hour + NOON if USUAL_HOUR <= hour < NOON else hour % NOON
    if part < NOON or (part == NOON and hour >= USUAL_HOUR):
        return hour
    return hour % NOON + NOON
