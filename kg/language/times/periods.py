"""Finds the days, weeks, months and years that a text names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from kg.language.languages import Language
from kg.language.times.days import DAY, Days, Grain, Prefer, UnreadableTimeError, around, can_join, days_of
from kg.language.times.grammar import Length, Piece, pieces_of
from kg.language.times.tokens import Token, vocabulary

JOINING = ("comma", "of", "the", "on")


@dataclass(frozen=True)
class Period:
    """Some days that a text names."""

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
    words = vocabulary(language)
    if not words.may_name_a_day(text):
        return []
    tokens = words.tokens(text)
    periods: list[Period] = []
    for piece in _joined(_as_periods(tokens)):
        span = tokens[piece.first].start, tokens[piece.after - 1].end
        if (piece.is_weak and not _is_led_in(piece, tokens)) or (periods and span[0] < periods[-1].span[1]):
            continue
        try:
            first, after, grain = _days(piece, now.date(), prefer)
        except (ValueError, OverflowError):  # 31 February, or a year off the calendar
            continue
        start, end = (datetime.combine(day, time(), now.tzinfo) for day in (first, after))
        periods.append(Period(start, end, span, grain))
    return periods


def _as_periods(tokens: Sequence[Token]) -> Iterator[Piece]:
    """In a story, "after three years" and "in the week before" do not count from today."""
    for piece in pieces_of(tokens):
        own = tokens[piece.first : piece.after]
        direction = next((token.meanings["recent"] for token in own if token.has("recent")), None)
        if piece.role == "span" and direction:  # "for the past few months"
            yield replace(piece, role="stretch", value=(direction, piece.value))
        elif piece.role != "delay" or not (
            own[0].has("after") or any(token.has("before", "after") for token in tokens[piece.after : piece.after + 1])
        ):
            yield piece


def _joined(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The pieces that can be a period, with those of one date made one."""
    held, reached = None, -1
    for piece in pieces:
        if piece.role in JOINING and piece.first == reached:
            reached = piece.after
        elif piece.role in ("date", "delay", "stretch", "weekends_ago"):
            if held and piece.first == reached and _is_one_date(held, piece):
                is_weak = held.is_weak and piece.is_weak and "edge" not in held.value and "day" not in held.value
                held = replace(held, value=held.value | piece.value, after=piece.after, is_weak=is_weak)
            else:
                yield from [held] if held else []
                held = piece
            reached = piece.after
    yield from [held] if held else []


def _is_one_date(one: Piece, other: Piece) -> bool:
    if not (one.role == other.role == "date" and can_join(one.value, other.value)):
        return False
    if {"unit"} in (one.value.keys(), other.value.keys()):  # "the first day", "a day last week"
        return "nth" in one.value
    try:
        days_of(one.value | other.value, date(2000, 1, 1), "future")
    except ValueError:
        return False
    return True


def _is_led_in(piece: Piece, tokens: Sequence[Token]) -> bool:
    """A weak piece needs a preposition: "in May" is a period, and "it may fail" and "in the sun" are none."""
    before = list(tokens[max(piece.first - 2, 0) : piece.first])
    takes_article = piece.value.keys() & {"season", "weekend", "day"} if piece.role == "date" else False
    if before and before[-1].has("dash", *(["the"] if takes_article else [])):
        before.pop()
    if piece.role != "date" or piece.value.keys() == {"unit"}:
        return False
    if piece.value.keys() == {"day"}:  # "on the 3rd floor"
        following = tokens[piece.after : piece.after + 1]
        if following and following[0].is_plain:
            return False
        if piece.after - piece.first > 1:
            return True
        if not tokens[piece.first].has("figures"):
            return False
    if piece.value.keys() == {"year"} and before and before[-1].has("of"):
        return True
    if "day" in piece.value and "month" in piece.value:  # "in 1/2 of the cases"
        return bool(before) and before[-1].has("on", "until") and not before[-1].has("ahead")
    return bool(before) and before[-1].has("on", "from", "until", "lead")


def _days(piece: Piece, today: date, prefer: Prefer) -> Days:
    if piece.role == "date" and piece.value.get("unit") == "day" and "units" not in piece.value:  # "start the day"
        raise UnreadableTimeError
    if piece.role == "date":
        # "At the end of May" is not its last day alone.
        return days_of({name: part for name, part in piece.value.items() if name != "edge"}, today, prefer)
    if piece.role == "weekends_ago":
        return days_of({"weekend": True, "shift": -piece.value}, today, prefer)
    if piece.role == "delay":
        return around(_moved(today, piece.value), piece.value.unit)
    direction, length = piece.value
    if not direction:
        raise UnreadableTimeError
    first, last = sorted((today, _moved(today, length if direction > 0 else -length)))
    return Days(first, last + DAY, around(today, length.unit).grain)


def _moved(day: date, length: Length) -> date:
    if not (length.months or length.days):
        raise UnreadableTimeError
    return day + relativedelta(months=int(length.months // 1)) + timedelta(days=length.days + length.months % 1 * 30)
