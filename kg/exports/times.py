"""Times as people and spreadsheets spell them. What could mean two moments is refused, never guessed."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from enum import StrEnum

from dateutil import parser


class DateOrder(StrEnum):
    """In which order a date gives its day, month and year."""

    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


# No chat is older or younger; a year outside is a misreading.
YEARS = range(1970, 2200)
LONGEST_TIME = 100
NUMERIC_DATE = re.compile(r"(?<![\d./:-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d/:])")
YEAR_FIRST_OR_MONTH_NAME = re.compile(r"\d{4}([./-])\d\d?\1\d|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec", re.I)
NUMBER = re.compile(r"(\d+)(?:[.,](\d+))?")
# JavaScript adds the zone's name in brackets, and dateutil would read `GMT+2` as two hours behind.
ZONE_NOISE = re.compile(r"\([^()]*\)$|(?:GMT|UTC) ?(?=[+-]\d)")
# A spreadsheet counts days from here. Five digits reach from 1927 to 2173.
SPREADSHEET_EPOCH = date(1899, 12, 30)


class Times:
    """Reads one file's times. `all_times` goes through them anew, and is called only if a date needs settling."""

    def __init__(self, zone: tzinfo, order: DateOrder | None, all_times: Callable[[], Iterable[str]] = tuple) -> None:
        self._zone = zone
        self._order = order
        self._orders: set[DateOrder] | None = None
        self._all_times = all_times

    def read(self, value: str) -> datetime:
        try:
            moment = self._read(value) if len(value) <= LONGEST_TIME else None
        except (parser.ParserError, ArithmeticError):
            moment = None
        if moment is None or moment.year not in YEARS:
            raise ValueError(f"{value[:LONGEST_TIME]!r} is not a time; write it as 2026-03-02T09:15:00+00:00")
        return (moment if moment.tzinfo else moment.replace(tzinfo=self._zone)).astimezone(UTC)

    def as_written(self, value: str) -> datetime:
        """The same whichever zone is given for times that name none."""
        moment = self.read(value)
        written = self._read(value)
        return written if written and (written.tzinfo is None or written.tzinfo is self._zone is not UTC) else moment

    def _read(self, value: str) -> datetime | None:
        if number := NUMBER.fullmatch(value):
            return _from_number(number[1], number[2] or "0")
        with suppress(ValueError):
            return datetime.fromisoformat(value)
        if found := NUMERIC_DATE.search(value):
            value = f"{self._settle(found)} {value[: found.start()]} {value[found.end() :]}".strip()
        return self._from_words(value) if YEAR_FIRST_OR_MONTH_NAME.search(value) else None

    def _settle(self, found: re.Match[str]) -> date:
        readings = readings_of(found)
        if not readings:
            raise ValueError(f"{found[0]!r} is not a date in the calendar")
        if self._orders is None:
            self._orders = _orders_that_fit(self._all_times())
            # Dates in mixed orders fit none, and then too the given one decides.
            if self._order and (self._order in self._orders or not self._orders):
                self._orders = {self._order}
        if self._order and self._order not in readings:
            raise ValueError(f"{found[0]!r} is not a date in the order {self._order}")
        if self._order and self._order not in self._orders:
            raise ValueError(
                f"other dates in this file are not in the order {self._order}, so {found[0]!r} could be misread; "
                f"import it with --date-order {min(self._orders)}"
            )
        days = {day for order, day in readings.items() if order in self._orders}
        if len(days) == 1:
            return days.pop()
        # Nobody who writes dots puts the month first.
        if found[2] == "." and DateOrder.DMY in self._orders & readings.keys():
            return readings[DateOrder.DMY]
        if not days and self._orders:
            raise ValueError(f"{found[0]!r} is not a date in the order {' or '.join(sorted(self._orders))}")
        cause = "could be more than one day" if days else "is among dates that are written in different orders"
        choices = " or ".join(f"--date-order {order} ({day})" for order, day in readings.items())
        raise ValueError(f"{found[0]!r} {cause}; pass {choices}")

    def _from_words(self, value: str) -> datetime | None:
        zones: list[tuple[str | None, int | None]] = []

        def note_zone(name: str | None, offset: int | None) -> None:
            zones.append((name, offset))

        # dateutil fills what is missing from a default, so two defaults show whether the date is whole.
        value = ZONE_NOISE.sub(" ", value)
        defaults = (datetime(2000, 1, 1, tzinfo=self._zone), datetime(2004, 3, 3, tzinfo=self._zone))
        moment, other = (parser.parse(value, default=default, tzinfos=note_zone) for default in defaults)
        if moment != other:
            return None
        name, offset = zones[0]
        if offset is not None:
            return moment.replace(tzinfo=timezone(timedelta(seconds=offset)))
        for fold in (0, 1):
            local = moment.replace(tzinfo=self._zone, fold=fold)
            if name in (None, local.tzname()):
                return local
        raise ValueError(f"the zone {name!r} in {value!r} is not unique; name it with --timezone, as in Europe/Berlin")


def from_unix(seconds: str) -> datetime:
    """Keeps every digit of the fraction, which a float would not."""
    if not (number := NUMBER.fullmatch(seconds)) or len(number[1]) > 10:
        raise ValueError(f"{seconds[:LONGEST_TIME]!r} is not a Unix time")
    return datetime.fromtimestamp(int(number[1]), UTC).replace(microsecond=int((number[2] or "").ljust(6, "0")[:6]))


def _from_number(whole: str, fraction: str) -> datetime | None:
    match len(whole):
        case 5:
            seconds = round(float(f"{whole}.{fraction}") * 86400)
            return datetime.combine(SPREADSHEET_EPOCH, datetime.min.time()) + timedelta(seconds=seconds)
        case 8 | 12 | 14:
            with suppress(ValueError):
                return datetime.fromisoformat(f"{whole[:8]}T{whole[8:] or '00'}")
        case 9 | 10:
            return from_unix(f"{whole}.{fraction}")
        case 13 | 16 | 19:
            return from_unix(f"{whole[:10]}.{whole[10:]}")
    return None


def readings_of(found: re.Match[str]) -> dict[DateOrder, date]:
    first, _, second, third = found.groups()
    spellings = {DateOrder.DMY: (third, second, first), DateOrder.MDY: (third, first, second)}
    if len(first) == len(third) == 2:
        spellings[DateOrder.YMD] = (first, second, third)
    readings = {}
    for order, (year, month, day) in spellings.items():
        century = 0 if len(year) == 4 else 1900 if int(year) >= YEARS.start % 100 else 2000
        with suppress(ValueError):
            readings[order] = date(century + int(year), int(month), int(day))
    return readings


def _orders_that_fit(values: Iterable[str]) -> set[DateOrder]:
    orders = set(DateOrder)
    for value in values:
        if (found := NUMERIC_DATE.search(value)) and (readings := readings_of(found)):
            orders &= readings.keys()
    return orders
