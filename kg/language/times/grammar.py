"""The ways in which tokens make a piece of a time. They hold for every language, which brings only its words.

A pattern is a regular expression over tokens, in which a name stands for one token of that kind. `a&b` is a token of
both kinds, and `a:x` hands its value on under the name `x`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import Any

from kg.language.times.tokens import Token

Found = dict[str, Any]
SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
MONTHS = {"month": 1, "quarter": 3, "year": 12}
ELEMENT = re.compile(r"([a-z_&]+)(?::([a-z_]+))?")
MARKERS = ("from", "until", "except", "and", "comma", "through", "on", "at", "of", "the", "filler")
"""Words that join pieces, and are no time by themselves."""


@dataclass(frozen=True, slots=True)
class Length:
    """A length of time. Months and days pass on the calendar, and seconds on no wall clock."""

    months: float = 0
    days: float = 0
    seconds: float = 0
    unit: str = "day"
    """The last one that was named."""

    def plus(self, amount: float, unit: str) -> "Length":
        if unit in MONTHS:
            return Length(self.months + amount * MONTHS[unit], self.days, self.seconds, unit)
        days, seconds = divmod(amount * SECONDS[unit], SECONDS["day"])
        if SECONDS[unit] < SECONDS["day"]:
            days, seconds = 0, amount * SECONDS[unit]
        return Length(self.months, self.days + days, self.seconds + seconds, unit)

    def __neg__(self) -> "Length":
        return Length(-self.months, -self.days, -self.seconds, self.unit)


@dataclass(frozen=True, slots=True)
class Piece:
    """Some tokens that tell part of a time."""

    role: str
    value: Any
    first: int
    after: int
    is_weak: bool
    """It is as likely something else, unless it stands with other pieces: "sat", "May", "3"."""


def _length(found: Found) -> Length:
    length, amount = Length(), 1.0
    for name, value in found["all"]:
        if name in ("count", "decimal"):
            amount = value
        elif name == "more":
            amount += value
        elif name == "fraction":
            amount *= value
        elif name == "unit":
            length, amount = length.plus(amount, value), 1.0
        elif name == "rest":
            length = length.plus(value, length.unit)
        elif name == "minute":
            length = length.plus(value, "minute")
    return length


def _clock(found: Found) -> Found:
    hour, minute = found.get("clock") or found.get("dotted") or divmod(found.get("military", 0), 100)
    hour, minute = found.get("hour", hour), found.get("minute", minute) + round(60 * found.get("fraction", 0))
    offset = found.get("offset", 0) + found.get("late", 0) - found.get("early", 0) - round(60 * found.get("short", 0))
    kinds = found["kinds"]
    return {
        "clock": (hour, minute, offset),
        **_only(found, "meridiem"),
        **({"exact": True} if found["opens_with_zero"] or found.get("military", 0) >= 1000 else {}),
        **({"formal": True} if ("digits" in kinds and "oclock" in kinds) or "clock" in kinds else {}),
    }


def _only(found: Found, *names: str) -> Found:
    return {name: found[name] for name in names if name in found}


def _date(found: Found) -> Found:
    names = ("day", "month", "year", "weekday", "near_day", "holiday", "season", "weekend", "shift", "nth", "edge")
    date: Found = found.get("date", {}) | _only(found, *names, "first_day", "unit")
    return date | ({"misspelt": True} if "misspelt" in found["kinds"] else {})


def _weekdays(found: Found) -> Found:
    first, last = found["weekday"], found["last"]
    return {"weekdays": frozenset((first + step) % 7 for step in range((last - first) % 7 + 1))}


AMOUNT = (
    "(count (and one?|measure) fraction:more|count? fraction of? one?|count|decimal) measure? dash? unit"
    " (and one? fraction:rest (?!of? one? unit))?"
)
LENGTH = f"{AMOUNT} (comma? and? {AMOUNT})? (comma? and? {AMOUNT})? ((?<=hour_unit) minute (?!unit))?"
NO_AMOUNT = "(?!measure? unit|oclock|meridiem|times)"
MINUTES = "minute (minute_unit|(?!unit|month|of month|times))"
SPOKEN_CLOCK = (
    "offset (hour|ordinal:hour) (?!minute_unit) oclock?"
    "|minute:late minute_unit? past hour oclock?"
    "|(?<!from) minute&round:early minute_unit? to (the|at)? hour (?!unit) oclock?"
    "|hour oclock? minus the? one? (fraction:short|minute:early minute_unit?)"
    "|hour (oclock? plus one?|oclock) fraction (?!unit)"
    f"|hour oclock? plus minute&round (minute_unit|{NO_AMOUNT})|hour oclock {MINUTES}"
)
BARE_CLOCK = "hour dash? minute&round|hour zero minute|hour|dotted|military"
RHYTHM = f"(?!day_mark day {NO_AMOUNT}|ordinal weekday) measure? (ordinal:count|other:count)? unit"
SHIFTED = "(shift measure? {0}|{0} shift_after:shift (?!unit))"
IN_A_MONTH = "of? the? (every|shift)? (month|month_unit)"

Rule = tuple[str, str, Callable[[Found], Any]]
# Of the rules that match at one place the longest counts, and of those the first. "?" after a role makes it weak.
RULES: tuple[Rule, ...] = (
    ("delay", f"ahead about? {LENGTH} later?|about? {LENGTH} later", _length),
    (
        "delay",
        "ahead&on minute&round (?=link) (?!of|link count)",
        lambda f: Length().plus(f["minute"], "minute"),
    ),
    ("delay", "(?<!count) unit ahead count (?!unit)", lambda found: Length().plus(found["count"], found["unit"])),
    ("delay", f"ago_before about? {LENGTH}|{LENGTH} ago", lambda found: -_length(found)),
    ("offset", f"for? {LENGTH} before|before_length {LENGTH}", lambda found: -_length(found)),
    ("offset", f"{LENGTH} after", _length),
    ("offset?", "count unit&week_unit (on (?=weekday)|(?=near_day))", _length),
    ("weekends_ago", "count every? weekend ago|ago_before count weekend", lambda found: found["count"]),
    ("span", f"for the? (shift|recent)? {LENGTH}|{LENGTH} long", _length),
    ("stretch", "recent count? measure? unit", lambda found: (found["recent"], _length(found))),
    ("stretch", "count recent unit", lambda found: (found["recent"], _length(found))),
    ("stretch", "shift count measure? unit", lambda found: (found["shift"], _length(found))),
    ("every", f"every ({LENGTH}|{RHYTHM})", _length),
    ("every", "every other (?=weekday|weekend)", lambda found: Length(days=14, unit="week")),
    ("every", "every measure?", lambda found: None),
    ("frequency", "count times (one|per|on|every) unit", lambda found: (found["count"], found["unit"])),
    ("count", "for? count times", lambda found: found["count"]),
    ("time", f"at? about? ({SPOKEN_CLOCK}|clock oclock?|({BARE_CLOCK}) (oclock|(?=meridiem))) meridiem?", _clock),
    ("time", f"at about? ({BARE_CLOCK}) (?!unit|month|of month|times)", _clock),
    ("time", f"(?<!count) clock_lead at ({BARE_CLOCK}) (?!unit)", _clock),
    ("time?", "(?<=weekday|near_day) day_half:part", lambda found: _only(found, "part")),
    ("time", "at hour part&unit", lambda found: _clock(found) | _only(found, "part")),
    ("time", "(?<=weekday|near_day|every) part", lambda found: _only(found, "part")),
    ("date", "(from|of)? the? weekday (through|until) (the|every)? weekday:last", _weekdays),
    ("date", "workdays", lambda found: {"weekdays": frozenset(range(5))}),
    ("date", "(between|from) the? day:first_day (and|through|until) the? day of? month", _date),
    ("date", "day:first_day dash day month|between month day:first_day and day", _date),
    ("date", "day_mark? day (of|dash)? month (stop? (comma|of|dash)? year (?!oclock))?", _date),
    ("date", f"month stop? the? day {NO_AMOUNT} (comma? year)?", _date),
    ("date", "(month|season) (comma|of)? year|year year_mark|year_unit year", _date),
    ("date", f"(nth|ordinal:nth) measure? weekday (?={IN_A_MONTH})|(?<=every|month_unit) nth measure? weekday", _date),
    ("date", "ordinal:nth measure? weekday", _date),
    ("date", "week_shift measure? (weekday|weekend)", lambda f: _date(f) | {"unit": "week", "units": f["week_shift"]}),
    ("date", SHIFTED.format("(weekday|weekend|month|season|holiday)"), _date),
    ("date", SHIFTED.format("unit"), lambda found: {"unit": found["unit"], "units": found["shift"]}),
    ("date", "number:month month_mark|date|weekday|near_day|holiday", _date),
    ("date", "edge of? the? unit (?!shift_after)|(?<!every) unit edge", _date),
    ("time", "part", lambda found: _only(found, "part")),
    ("date?", f"day_mark day {NO_AMOUNT} (?!of? month)|day day_suffix", _date),
    ("date?", "month|season|weekend|year|edge|ordinal:day|unit", _date),
    ("zone", "on? (zone_before? zone zone_after?|zone_before of? city:zone|city:zone zone_after)", lambda f: f["zone"]),
    ("city?", "on? city", lambda found: found["city"]),
    ("time?", f"(?<!ahead|for|every) ({BARE_CLOCK})", _clock),
)
KINDS = sorted({kind for _, pattern, _ in RULES for kinds, _ in ELEMENT.findall(pattern) for kind in kinds.split("&")})


@cache
def _code(kinds: frozenset[str]) -> str:
    """A token as text of a fixed width, with a 1 for each of its kinds, so that `re` can do the matching."""
    return "".join("01"[kind in kinds] for kind in KINDS)


@cache
def _compiled(pattern: str) -> tuple[re.Pattern[str], list[tuple[str, str]]]:
    """With the kind and the name of each group."""
    groups: list[tuple[str, str]] = []

    def element(written: re.Match[str]) -> str:
        kinds = written[1].split("&")
        groups.append((kinds[0], written[2] or kinds[0]))
        places = [-1, *sorted(map(KINDS.index, kinds))]
        ones = "".join(f".{{{later - earlier - 1}}}1" for earlier, later in pairwise(places))
        return f"({ones}.{{{len(KINDS) - places[-1] - 1}}})"

    source = ELEMENT.sub(element, re.sub(r"\((?!\?)", "(?:", pattern))
    return re.compile(source, re.VERBOSE | re.DOTALL), groups


def pieces_of(tokens: Sequence[Token]) -> Iterator[Piece]:
    """In the order of the text. Tokens that are part of no piece are passed over."""
    for has_meaning, numbers in groupby(range(len(tokens)), lambda number: bool(tokens[number].meanings)):
        row = list(numbers)
        if not has_meaning:
            continue
        for position, found in _matches("".join(_code(frozenset(tokens[number].meanings)) for number in row)):
            first = row[position]
            if found:
                yield _piece(*found, tokens[row[0] : row[-1] + 1], row[0])
            elif marker := next((kind for kind in MARKERS if kind in tokens[first].meanings), None):
                yield Piece(marker, None, first, first + 1, is_weak=True)


@lru_cache(maxsize=4096)
def _matches(codes: str) -> list[tuple[int, tuple[Rule, re.Match[str]] | None]]:
    """For some tokens in a row, the rule that matches at each place. The same few rows come again and again."""
    matches: list[tuple[int, tuple[Rule, re.Match[str]] | None]] = []
    position = 0
    while position < len(codes):
        found = ((rule, match) for rule in RULES if (match := _compiled(rule[1])[0].match(codes, position)))
        best = max(found, key=lambda pair: pair[1].end(), default=None)
        matches.append((position // len(KINDS), best))
        position = best[1].end() if best else position + len(KINDS)
    return matches


def _piece(rule: Rule, match: re.Match[str], tokens: Sequence[Token], start: int) -> Piece:
    role, pattern, read = rule
    first, after = (edge // len(KINDS) for edge in match.span())
    own = tokens[first:after]
    values = [
        (name, tokens[match.start(group) // len(KINDS)].meanings[kind])
        for group, (kind, name) in enumerate(_compiled(pattern)[1], 1)
        if match.start() <= match.start(group) < match.end()
    ]
    number = next((token for token in own if token.has("digits", "clock", "dotted")), own[0])
    found = dict(values) | {
        "all": values,
        "kinds": {kind for token in own for kind in token.meanings},
        "opens_with_zero": number.has("exact"),
    }
    is_weak = role.endswith("?") or (len(own) == 1 and own[0].has("ambiguous"))
    return Piece(role.rstrip("?"), read(found), start + first, start + after, is_weak)
