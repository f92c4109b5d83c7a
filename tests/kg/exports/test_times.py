from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.exports.times import YEARS, DateOrder, Times

BERLIN = ZoneInfo("Europe/Berlin")
MOMENT = datetime(2024, 2, 1, 13, 30, tzinfo=UTC)


def read(value, *others, order=None):
    return Times(BERLIN, order, lambda: [value, *others]).read(value)


@pytest.mark.parametrize(
    "value",
    [
        *("2024-02-01T13:30:00Z", "2024-02-01T08:30:00-05:00", "2024-02-01 14:30", "2024/02/01 14:30:00"),
        *("2024-02-01 13:30:00 UTC", "2024-02-01 14:30 CET", "2024-2-1 2:30 PM", "20240201143000", "01.02.2024 14:30"),
        *("1.2.24, 14:30", "1706794200", "1706794200.0", "1706794200000", "1706794200000000", "45323.604166667"),
        *("Feb 1, 2024 at 2:30 PM", "1 February 2024 14:30", "01-Feb-24 14:30", "Thu, 01 Feb 2024 13:30:00 +0000"),
        "Thu Feb 01 2024 15:30:00 GMT+0200 (Eastern European Standard Time)",
    ],
)
def test_each_usual_spelling_gives_the_same_moment(value):
    assert read(value) == MOMENT


def test_an_ambiguous_date_is_settled_by_the_other_dates_or_the_option():
    assert read("01/02/2024 14:30", "25/02/2024 09:00") == MOMENT
    assert read("2/1/24 2:30 PM", "2/25/24 9:00 AM") == MOMENT
    assert read("02.01.2024 14:30", "02.25.2024") == MOMENT
    assert read("02/01/2024 14:30", order=DateOrder.MDY) == MOMENT
    assert read("24/02/01 14:30", order=DateOrder.YMD) == MOMENT
    assert read("01/02/2024 14:30", "25/02/2024", "02/25/2024", order=DateOrder.DMY) == MOMENT
    assert read("02/02/2024").day == 1  # Midnight in Berlin, whichever number is the month.


@pytest.mark.parametrize(
    ("values", "order", "message"),
    [
        (["01/02/2024"], None, r"'01/02/2024' could be .* --date-order dmy \(2024-02-01\) or --date-order mdy"),
        (["24/02/01"], None, "--date-order ymd"),
        (["25/02/2024", "02/25/2024"], None, "different orders"),
        (["02/25/2024"], DateOrder.DMY, "not a date in the order dmy"),
        (["01/02/2024", "01/25/2024"], DateOrder.DMY, "could be misread; import it with --date-order mdy"),
        (["31/31/2024"], None, "calendar"),
        (["2024-02-01 14:30 CST"], None, "--timezone"),
        *(([value], None, "is not a time") for value in ("14:30", "Feb 1", "May 2024", "soon", "17", "0001-01-01")),
        (["2024-13-02"], None, "is not a time"),
        (["9" * 40 + "m2024-02-01"], None, "is not a time"),
        (["2024/13/02 10:00"], None, "is not a time"),
    ],
)
def test_a_time_that_is_unclear_is_refused(values, order, message):
    with pytest.raises(ValueError, match=message):
        read(*values, order=order)


@given(st.text() | st.lists(st.sampled_from([*"0129/.-:+ TZ,", "2024", "Feb", "PM", "UTC", "99"])).map("".join))
def test_any_text_is_a_sane_time_or_is_refused(value):
    try:
        moment = read(value)
    except ValueError:
        return
    assert moment.tzinfo is UTC
    assert YEARS.start - 1 <= moment.year <= YEARS.stop
