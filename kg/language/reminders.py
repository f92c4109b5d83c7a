"""Reads a request for a reminder: what, when, how often and for whom."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from kg.language.languages import Language
from kg.language.periods import STEPS, Parts, find_periods, parts_of
from kg.language.text import WORD, fold

USUAL_HOUR = 9
"""For a reminder that names a day and no time."""
FIRST_WAKING_HOUR = 7
"""A bare "at 3" means the afternoon; from this hour on, the morning."""
SHORT_UNITS = {"second": timedelta(seconds=1), "minute": timedelta(minutes=1), "hour": timedelta(hours=1)}
ZONE = re.compile(r"\b(?:utc|gmt|(?:africa|america|asia|atlantic|australia|europe|indian|pacific)/[a-z_/-]{2,30})\b")
EDGE = " \t\n,.:;!?-–—"


@dataclass(frozen=True)
class ReminderRequest:
    """With neither `at` nor `cron`, the request named no time that could be read, or one that has passed."""

    what: str
    at: datetime | None
    """When a single reminder is due."""
    cron: str | None
    """When a repeating one is due, in the zone of the request. Weekdays count as in Unix: 0 is Sunday."""
    for_chat: bool


@dataclass(frozen=True)
class _Piece:
    """Some words that tell part of the time."""

    kind: str
    start: int
    end: int
    parts: Parts


def parse_reminder(text: str, now: datetime, language: Language, *, bare: bool = False) -> ReminderRequest | None:
    """None if the text asks for no reminder. With `bare`, the opening "remind me" may be missing."""
    text = " ".join(text.split())
    for_chat = False
    if opening := language.cue("remind").match(fold(text)):
        for_chat = opening["chat"] is not None
        # "Tomorrow at 9, remind me to…" is read as if the time came after the opening.
        before = text[: opening.start("request")].strip(EDGE)
        if language.cue("remind_glue").sub("", fold(_without(before, _pieces(before, now, language)))).strip(EDGE):
            return None
        text = f"{before} {text[opening.end() :]}".strip()
        if not bare and language.cue("remind_of_past").match(fold(text)):
            return None
    elif not bare:
        return None
    elif whom := language.cue("remind_whom").match(fold(text)):
        for_chat, text = whom["chat"] is not None, text[whom.end() :]

    pieces = _choose(_pieces(text, now, language), fold(text), language)
    what = _without(text, pieces).strip(EDGE)
    if link := language.cue("remind_link").match(fold(what)):
        what = what[link.end() :]
    if closing := language.cue("remind_closing").search(fold(what)):
        what = what[: closing.start()]
    when = {piece.kind: piece.parts for piece in pieces}
    if "repeat" in when and language.cue("remind_limit").search(fold(text)):
        when["unreadable"] = {}
    try:
        at, cron = _schedule(when, now, language)
    except (ValueError, OverflowError):  # 25 o'clock, an unknown zone, or a year off the calendar
        at, cron = None, None
    return ReminderRequest(what.strip(EDGE), at, cron, for_chat)


def _pieces(text: str, now: datetime, language: Language) -> list[_Piece]:
    folded = fold(text)
    found = [
        _Piece(kind, *match.span(), parts_of(match, language))
        for kind, sources in language.data.get("reminders", {}).items()
        for source in sources
        for match in language.compile(rf"(?<![\w:.])(?:{source})(?!\w|[:./]\d)").finditer(folded)
    ]
    found += [_Piece("zone", *zone.span(), {"name": zone[0]}) for zone in ZONE.finditer(folded)]
    for period in find_periods(text, now, language, prefer="future"):
        weekly = not language.calendar.tables["weekday"].keys().isdisjoint(folded[slice(*period.span)].split()[-1:])
        parts = {"day": period.start.date(), "end": period.end.date(), "weekly": weekly}
        found.append(_Piece("day", *period.span, parts))
    pieces: list[_Piece] = []
    for piece in sorted(found, key=lambda piece: (piece.start, -piece.end, piece.kind == "unreadable")):
        # "Tonight" and "this evening" tell both the day and the part of it.
        if not pieces or piece.start >= pieces[-1].end or {piece.kind, pieces[-1].kind} == {"day", "day_part"}:
            pieces.append(piece)
    return pieces


def _choose(pieces: list[_Piece], folded: str, language: Language) -> list[_Piece]:
    """The pieces that time the reminder, and not its subject: "tomorrow to prepare the Monday meeting"."""
    glue = language.cue("remind_glue")

    def only_glue(start: int, end: int) -> bool:
        return not glue.sub("", folded[start:end]).strip(EDGE)

    runs: list[list[_Piece]] = []
    for piece in pieces:
        if runs and only_glue(runs[-1][-1].end, piece.start):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    if not runs:
        return []
    first, last = runs[0], runs[-1]
    if not only_glue(0, first[0].start):
        chosen = [last]
    elif only_glue(last[-1].end, len(folded)) and _completes(last, first):
        chosen = [first, last]
    else:
        chosen = [first]
    return [_widen(piece, folded, language) for run in chosen for piece in run]


def _completes(last: list[_Piece], first: list[_Piece]) -> bool:
    """In "tomorrow to call Ana at 5" it does. In "in an hour about the call at 5" it does not."""
    known, more = {piece.kind for piece in first}, {piece.kind for piece in last}
    return known.isdisjoint(more) and "delay" not in known | more


def _widen(piece: _Piece, folded: str, language: Language) -> _Piece:
    """Takes in the preposition before a piece, so that none is left in the reminder's text."""
    lead = language.cue("remind_preposition").search(folded, max(0, piece.start - 20), piece.start)
    return _Piece(piece.kind, lead.start(), piece.end, piece.parts) if lead else piece


def _without(text: str, pieces: list[_Piece]) -> str:
    kept, position = [], 0
    for piece in pieces:
        kept.append(text[position : piece.start])
        position = max(position, piece.end)
    return " ".join(" ".join([*kept, text[position:]]).split())


def _schedule(when: dict[str, Parts], now: datetime, language: Language) -> tuple[datetime | None, str | None]:
    if "unreadable" in when:
        return None, None
    there = now.astimezone(_zone(when.pop("zone")["name"])) if "zone" in when else now
    if "repeat" in when:  # a cron line holds no zone, so it cannot keep another than the chat's
        return None, _cron(when, now, language) if str(there.tzinfo) == str(now.tzinfo) else None
    at = _moment(when, there)
    return at and at.astimezone(now.tzinfo), None


def _zone(name: str) -> ZoneInfo:
    if key := next((key for key in available_timezones() if key.lower() == name), None):
        return ZoneInfo(key)
    raise ValueError("unknown zone")


def _time_of_day(when: dict[str, Parts]) -> tuple[time, bool]:
    """The time, and whether it could as well be twelve hours later."""
    part = next((parts["day_part"] for parts in when.values() if "day_part" in parts), None)
    if (clock := when.get("clock")) is None:
        return time(USUAL_HOUR if part is None else part), False
    hour, is_open = clock.get("hour_word") or clock["hour"], False
    if hour > 12 or hour == 0 or "exact" in clock:
        pass
    elif "am" in clock or "pm" in clock:
        hour = hour % 12 + (12 if "pm" in clock else 0)
    elif part is not None:
        small_hours = part > 20 and (hour == 12 or hour < 5)  # "at 2 at night"
        hour = hour % 12 + (12 if part >= 12 and not small_hours else 0)
    elif hour < FIRST_WAKING_HOUR:
        hour += 12
    else:
        is_open = hour < 12
    moment = datetime.combine(date(2000, 1, 2), time(hour, clock.get("minute", 0)))
    return (moment + timedelta(minutes=clock.get("offset", 0))).time(), is_open


def _moment(when: dict[str, Parts], now: datetime) -> datetime | None:
    if not when:
        return None
    clock, is_open = _time_of_day(when)
    today = now.date()
    if delay := when.get("delay"):
        if delay["unit"] in SHORT_UNITS:
            length = SHORT_UNITS[delay["unit"]] * _amount(delay) + timedelta(minutes=delay.get("minute", 0))
            # Hours pass on no wall clock: in UTC, a clock change adds and takes none.
            return (now.astimezone(UTC) + length).astimezone(now.tzinfo) if length else None
        days = [today + STEPS[delay["unit"]] * _amount(delay)]
        clock = clock if len(when) > 1 else now.time()
    elif day := when.get("day"):
        days = [max(day["day"], today)] if day["end"] > today else []
        if day["day"] <= today < day["end"] - timedelta(days=1):  # "this week"
            days.append(today + timedelta(days=1))
        elif day["weekly"]:  # "on Friday at 9", said on a Friday afternoon
            days, is_open = [*days, day["day"] + timedelta(weeks=1)], False
    else:
        days = [today, today + timedelta(days=1)]
    clocks = [clock, clock.replace(hour=(clock.hour + 12) % 24)] if is_open else [clock]
    # Going through UTC moves a time that a clock change skips to one that exists.
    moments = (datetime.combine(each, at, now.tzinfo).astimezone(UTC) for each in days for at in clocks)
    return next((moment.astimezone(now.tzinfo) for moment in moments if moment > now), None)


def _amount(delay: Parts) -> float:
    count = float(delay["decimal"].replace(",", ".")) if "decimal" in delay else delay.get("count", 0)
    return float(count + delay.get("fraction", 0))


def _cron(when: dict[str, Parts], now: datetime, language: Language) -> str | None:
    """None for a rhythm that cron cannot keep, such as every second week."""
    repeat = when["repeat"]
    clock, _ = _time_of_day(when)
    unit, count = repeat.get("unit") or repeat.get("rhythm", "day"), repeat.get("count", 1)
    if unit == "minute":
        return f"*/{count} * * * *" if 0 < count < 60 and 60 % count == 0 else None
    if unit == "hour":
        hours = "*" if count == 1 else f"*/{count}"
        return f"{clock.minute} {hours} * * *" if 0 < count < 24 and 24 % count == 0 else None
    if count != 1 or unit == "second" or "uneven" in repeat:
        return None
    day = when["day"]["day"] if "day" in when else now.date()
    weekdays = _weekdays(repeat, language)
    if weekdays or unit == "week":
        dates = f"* * {weekdays or day.isoweekday() % 7}"
    elif unit == "month" or "day" in repeat:
        dates = f"{date(2000, 1, repeat.get('day', day.day)).day} * *"
    else:
        dates = f"{day.day} {day.month} *" if unit == "year" else "* * *"
    return f"{clock.minute} {clock.hour} {dates}"


def _weekdays(repeat: Parts, language: Language) -> str:
    if "workdays" in repeat:
        return "1-5"
    if "weekend" in repeat:
        return "0,6"
    table = language.calendar.tables["weekday"]
    words = (word if word in table else word.removesuffix("s") for word in WORD.findall(repeat.get("weekdays", "")))
    days = [table[word] for word in words if word in table]
    if "through" in repeat:
        days = [(days[0] + step) % 7 for step in range((days[-1] - days[0]) % 7 + 1)]
    return ",".join(str(day) for day in sorted({(day + 1) % 7 for day in days}))
