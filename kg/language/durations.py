"""Lengths of time as commands and settings give them: `3d`, `1h30m`, `2 weeks`."""

import re
from datetime import timedelta

from kg.errors import InputError
from kg.text import by_word

LONGEST = timedelta(days=36_500)
"""A hundred years, so that adding a duration to a date or taking it away cannot leave the calendar."""
UNITS = by_word(
    {
        timedelta(seconds=1): "s sec secs second seconds sekunde sekunden",
        timedelta(minutes=1): "m min mins minute minutes minuten",
        timedelta(hours=1): "h hr hrs hour hours std stunde stunden",
        timedelta(days=1): "d day days tag tage tagen",
        timedelta(weeks=1): "w wk wks week weeks woche wochen",
        timedelta(days=30): "mo month months monat monate monaten",
        timedelta(days=365): "y yr yrs year years jahr jahre jahren",
    }
)
PART = re.compile(r"(\d{1,9}(?:\.\d{1,3})?) ?([a-z]+),? ?")


def parse_duration(text: str) -> timedelta:
    written = " ".join(text.lower().split())
    parts = PART.findall(written)
    if not parts or PART.sub("", written) or any(unit not in UNITS for _, unit in parts):
        raise InputError(f"{text[:40]!r} is not a length of time. Write it like 30m, 12h, 3d or 2 weeks.")
    seconds = sum(float(count) * UNITS[unit].total_seconds() for count, unit in parts)
    if not 0 < seconds <= LONGEST.total_seconds():
        raise InputError(f"{text[:40]!r} is out of range. Give a length of time above zero and up to 100 years.")
    return timedelta(seconds=seconds)


def parse_days(text: str) -> timedelta:
    """The same, where a bare number is one of days."""
    return parse_duration(f"{text}d" if text.isdecimal() else text)
