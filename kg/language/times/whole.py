"""Reads a text that is a time and nothing else: a digest's schedule, or where a reminder is moved to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime

from kg.language.languages import Language, load_languages
from kg.language.times.grammar import MARKERS, pieces_of
from kg.language.times.moments import When, resolve
from kg.language.times.reading import Reading, sort_pieces
from kg.language.times.recurrence import FIELDS, ScheduleError, load, values_of
from kg.language.times.tokens import vocabulary

NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
}
EXAMPLES = "Write it like daily 08:30, weekdays 9:00, weekly fri 16:00, or as a cron line such as 30 8 * * 1-5."
LONGEST = 200
EPOCH = datetime(2024, 1, 1, tzinfo=UTC)
"""A schedule in the config is read at every start, and has to mean the same each time. It counts from this Monday."""


def _read(text: str, language: Language) -> Reading:
    tokens = vocabulary(language).tokens(text.strip(" .!?。"), thorough=True)
    pieces = list(pieces_of(tokens))
    if sum(piece.after - piece.first for piece in pieces) < len(tokens) or not pieces:
        raise ValueError("words are left over")
    if pieces[-1].role in MARKERS and pieces[-1].role != "filler":
        raise ValueError("it breaks off")
    return sort_pieces(pieces, terse=True)


def read_time(text: str, now: datetime, languages: Sequence[Language], *, usual_day: date | None = None) -> When | None:
    """In the first language that can read all of it. A bare length, such as `10m`, counts from now."""
    for language in languages if len(text) <= LONGEST else ():
        words = vocabulary(language)
        for written in (text, *(f"{ahead} {text}" for ahead in list(words.words.get("ahead", ()))[:1])):
            with suppress(ValueError, OverflowError):
                reading = _read(written, language)
                if reading.single.keys() == {"span"} and not (reading.dates or reading.times or reading.repeats):
                    reading.single = {"delay": reading.single["span"]}
                if usual_day and usual_day > now.date() and not (reading.dates or reading.repeats or reading.single):
                    reading.dates = [{"year": usual_day.year, "month": usual_day.month, "day": usual_day.day}]
                return resolve(reading, now, words.habits)
    return None


def read_schedule(when: str, now: datetime | None = None) -> tuple[str, str | None]:
    """The rule of `daily 08:30`, `every other Friday at 4pm` or a cron line, and the zone if the words name one."""
    written = " ".join(when.casefold().strip("\"'` ").removeprefix("cron ").strip("\"'` ").split())
    written = NICKNAMES.get(written, written)
    if written.startswith("{"):  # it has been read before
        with suppress(ValueError, TypeError, LookupError, ArithmeticError, AttributeError):
            if next(load(written).wall_times(EPOCH.replace(tzinfo=None)), None):
                return written, None
    if len(written) > LONGEST:
        raise ScheduleError(f"That schedule is too long. {EXAMPLES}", "too_long", limit=LONGEST)
    is_cron = len(written.split()) == len(FIELDS) and re.match(r"[\d*][^\s:]* [\d*]", written)
    if is_cron:
        load(written)
        return written, None
    # A time alone means every day, but a bare number is more likely that of a digest.
    for language in () if written.isdecimal() else load_languages().all:
        with suppress(ValueError, OverflowError):
            reading = _read(written, language)
            if now or _is_timeless(reading):
                found = resolve(reading, now or EPOCH, {}, for_digest=True)
                return str(found.rule), found.zone
    if clock := re.search(r"(\d+):(\d+)", written):
        values_of(clock[1], FIELDS[1])
        values_of(clock[2], FIELDS[0])
    raise ScheduleError(f"{when[:60]!r} is not a schedule. {EXAMPLES}", "schedule_unreadable", text=when[:60])


def _is_timeless(reading: Reading) -> bool:
    dates = [parts for (_, role), found in reading.bounds.items() if role == "date" for parts in found]
    dates += [parts for parts in reading.exceptions if not parts.keys() <= {"weekday", "weekdays", "weekend", "month"}]
    return all("year" in parts for parts in dates) and reading.single.keys().isdisjoint(("span", "count"))
