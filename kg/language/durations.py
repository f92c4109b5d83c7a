"""Lengths of time as commands and settings give them: `3d`, `1h30m`, `2 weeks`."""

import re
from datetime import timedelta
from functools import cache

from kg.errors import InputError
from kg.language.languages import load_languages
from kg.language.times.grammar import SECONDS
from kg.language.times.tokens import spellings

LONGEST = timedelta(days=36_500)
"""A hundred years, so that adding a duration to a date or taking it away cannot leave the calendar."""
UNIT_SECONDS = SECONDS | {"month": 30 * SECONDS["day"], "quarter": 91 * SECONDS["day"], "year": 365 * SECONDS["day"]}
PART = re.compile(r"(\d{1,9}(?:\.\d{1,3})?) ?([^\W\d]+),? ?")


@cache
def _units() -> dict[str, int]:
    """The seconds in each, by its words in every language. Where two share a word, English has it."""
    return {
        word: UNIT_SECONDS[unit]
        for language in reversed(load_languages().all)
        for unit, words in language.data.get("time_words", {}).get("unit", {}).items()
        for word in spellings(words)
    }


def parse_duration(text: str) -> timedelta:
    written = " ".join(text.lower().split())
    parts = PART.findall(written)
    if not parts or PART.sub("", written) or any(unit not in _units() for _, unit in parts):
        raise InputError(f"{text[:40]!r} is not a length of time. Write it like 30m, 12h, 3d or 2 weeks.")
    seconds = sum(float(count) * _units()[unit] for count, unit in parts)
    if not 0 < seconds <= LONGEST.total_seconds():
        raise InputError(f"{text[:40]!r} is out of range. Give a length of time above zero and up to 100 years.")
    return timedelta(seconds=seconds)


def parse_days(text: str) -> timedelta:
    """The same, where a bare number is one of days."""
    return parse_duration(f"{text}d" if text.isdecimal() else text)
