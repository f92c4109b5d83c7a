"""The plainest periods, in the languages for which Kith has no patterns: a month, days of one, "last week"."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from kg.search.languages import SearchLanguage
from kg.search.ranking import TimeSpan

# "del 1 al 11 de diciembre" has its first day this many words before the month.
WORDS_BEFORE_MONTH = 4
DAY, WEEK, MONTH = relativedelta(days=1), relativedelta(weeks=1), relativedelta(months=1)


@dataclass(frozen=True, slots=True)
class PlainPeriod:
    """A period, and the words that name it."""

    span: TimeSpan
    words: frozenset[str]


def plain_period(found: Sequence[str], now: datetime, language: SearchLanguage) -> PlainPeriod | None:
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    months = [(at, month) for at, word in enumerate(found) if (month := language.month(word))]
    if months:
        try:
            return _between(found, months[0], months[-1], today)
        except ValueError:  # 31 February
            return None
    starts = (today, DAY), (today - timedelta(days=today.weekday()), WEEK), (today.replace(day=1), MONTH)
    spans = [_span(start - step * back, start + step * (1 - back)) for start, step in starts for back in (0, 1)]
    said = language.said("periods", found)
    named = (PlainPeriod(s, frozenset(p.split())) for p, s in zip(language.phrases("periods"), spans) if p in said)  # noqa: B905
    return next(named, None)


def _between(found: Sequence[str], first: tuple[int, int], last: tuple[int, int], today: datetime) -> PlainPeriod:
    """From the first month that is named to the last, each given as its place among the words and its number."""
    naming = found[max(first[0] - WORDS_BEFORE_MONTH, 0) : last[0] + 3]
    numbers = [word for word in naming if word.isdecimal()]
    days = [int(word) for word in numbers if len(word) <= 2]
    year = next((int(word) for word in numbers if len(word) == 4), today.year - (last[1] > today.month))
    start = today.replace(year=year - (first[1] > last[1]), month=first[1], day=days[0] if days else 1)
    end = today.replace(year=year, month=last[1], day=days[-1] if days else 1) + (DAY if days else MONTH)
    if end <= start:
        raise ValueError("the days are no range")
    return PlainPeriod(_span(start, end), frozenset({*numbers, found[first[0]], found[last[0]]}))


def _span(start: datetime, end: datetime) -> TimeSpan:
    return TimeSpan(start.timestamp(), end.timestamp())
