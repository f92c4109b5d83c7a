from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config.digests import cron_and_zone
from bot.config.fields import NoSuchZoneError, zone_name
from kg.errors import InputError
from kg.language.times.recurrence import next_after, times_after
from kg.language.times.whole import read_schedule

MONDAY = datetime(2026, 3, 2, tzinfo=UTC)


def cron_of(written):
    return read_schedule(written)[0]


def days(cron, count=4):
    return [f"{time:%a %d}" for time in islice(times_after(cron_of(cron), "UTC", MONDAY), count)]


@pytest.mark.parametrize(
    ("written", "cron"),
    [
        ("daily 08:30", "30 8 * * *"),
        ("Daily at 8.30 pm", "30 20 * * *"),
        ("daily 12am", "0 0 * * *"),
        ("weekdays 9am", "0 9 * * 1-5"),
        ("weekly", "0 9 * * 1"),
        ("weekly fri 16:00", "0 16 * * 5"),
        ("every Monday and Thursday at 10", "0 10 * * 1,4"),
        ("werktags um 7:15 Uhr", "15 7 * * 1-5"),
        ('cron "30 8 * * MON-FRI"', "30 8 * * mon-fri"),
        ("@weekly", "0 0 * * 0"),
        ("every day at 9", "0 9 * * *"),
        ("jeden Freitag 16 Uhr", "0 16 * * 5"),
        ("mon-fri at noon", "0 12 * * 1-5"),
        ("every evening at 7", "0 19 * * *"),
        ("08:30", "30 8 * * *"),
        ("monthly", "0 9 1 * *"),
        ("hourly", "0 * * * *"),
        ("daily 5", "0 5 * * *"),
        ("mon thu 6:30", "30 6 * * 1,4"),
        ("week fri", "0 9 * * 5"),
        ("weekday morning", "0 9 * * 1-5"),
        ("day midnight", "0 0 * * *"),
        ("sa so 10:00", "0 10 * * 0,6"),
        ("fridays midnight", "0 0 * * 5"),
        ("daily 9 and 18", "0 9,18 * * *"),
        ("todos los lunes a las 8", "0 8 * * 1"),
    ],
)
def test_a_schedule_is_read_as_people_write_it(written, cron):
    assert cron_of(written) == cron


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("sometimes", "is not a schedule"),
        ("3", "is not a schedule"),
        ("daily 25:00", "no hour"),
        ("0 9 * * 8", "no weekday"),
        ("0 9 30 2 *", "never comes"),
        ("daily until June", "is not a schedule"),
        ("daily fri 9:00", "is not a schedule"),
    ],
)
def test_a_wrong_one_is_refused_with_the_cause(written, cause):
    with pytest.raises(InputError, match=cause):
        cron_of(written)


def test_weekdays_mean_what_they_mean_in_unix():
    assert days("0 9 * * 0", 1) == days("0 9 * * 7", 1) == days("0 9 * * sun", 1) == ["Sun 08"]
    assert days("0 9 * * 1", 2) == ["Mon 02", "Mon 09"]
    assert days("0 9 * * fri-sun") == ["Fri 06", "Sat 07", "Sun 08", "Fri 13"]
    assert days("0 9 * * */3") == ["Wed 04", "Sat 07", "Sun 08", "Wed 11"]


def test_a_day_of_the_month_and_a_weekday_both_count():
    assert days("0 9 4 * 5", 3) == ["Wed 04", "Fri 06", "Fri 13"]


@given(
    st.sampled_from(["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Kolkata"]),
    st.integers(0, 22),
    st.integers(0, 365),
)
def test_a_daily_time_comes_once_on_each_date_wherever_the_search_starts(zone, hour, day):
    cron, start = f"30 {hour} * * *", MONDAY + timedelta(days=day)
    times = list(islice(times_after(cron, zone, start), 40))
    dates = [time.astimezone(ZoneInfo(zone)).date() for time in times]
    assert dates == [dates[0] + timedelta(days=number) for number in range(40)]
    assert next_after(cron, zone, times[20]) == times[21]


@pytest.mark.parametrize(
    ("written", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        ("Berlin", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("EST", "America/New_York"),
        ("utc", "UTC"),
        ("", None),
    ],
)
def test_a_zone_follows_the_time_by_its_name_city_or_abbreviation(written, zone):
    assert cron_and_zone(f"daily 8:30 {written}") == ("30 8 * * *", zone)


@pytest.mark.parametrize(("written", "near"), [("Berln", "Europe/Berlin"), ("GMT+2", None), ("IST", None)])
def test_only_a_zone_that_may_be_meant_is_suggested(written, near):
    """Etc/GMT+2 is four hours from what GMT+2 means."""
    with pytest.raises(NoSuchZoneError) as refused:
        zone_name(written)
    assert refused.value.near == near
