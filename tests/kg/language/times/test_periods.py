from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import InputError
from kg.language import find_periods, load_languages, parse_duration

LANGUAGES = load_languages()
EN = LANGUAGES.get("en")
WEDNESDAY = datetime(2026, 3, 4, 0, 30, tzinfo=ZoneInfo("Europe/Berlin"))


def read(text, code="en", **options):
    periods = find_periods(text, WEDNESDAY, LANGUAGES.get(code), **options)
    return [(f"{period.start:%Y-%m-%d}", (period.end - period.start).days) for period in periods]


@pytest.mark.parametrize(
    "text",
    ["3 June 2023", "June 3, 2023", "3rd of June, 2023", "jun 3rd 2023", "03.06.2023", "2023-06-03", "6/3/2023",
     "6/3/23", "3-Jun-2023", "Saturday, 3 June 2023", "2023-06-03T10:00:00Z", "(on 3 June 2023).",
     "June 3,2023", "on 3.6.23"],
)  # fmt: skip
def test_every_spelling_of_a_date_gives_that_day(text):
    assert read(text) == [("2023-06-03", 1)]


@pytest.mark.parametrize(
    ("code", "text", "first", "days"),
    [
        ("en", "yesterday", "2026-03-03", 1),
        ("en", "the day before yesterday", "2026-03-02", 1),
        ("en", "last week", "2026-02-23", 7),
        ("en", "two weeks ago", "2026-02-16", 7),
        ("en", "last month", "2026-02-01", 28),
        ("en", "in May", "2025-05-01", 31),
        ("en", "in March", "2026-03-01", 31),
        ("en", "last March", "2025-03-01", 31),
        ("en", "in May 2023", "2023-05-01", 31),
        ("en", "in 2019", "2019-01-01", 365),
        ("en", "on Friday", "2026-02-27", 1),
        ("en", "last Wednesday", "2026-02-25", 1),
        ("en", "Monday last week", "2026-02-23", 1),
        ("en", "last weekend", "2026-02-28", 2),
        ("en", "two weekends ago", "2026-02-21", 2),
        ("en", "last summer", "2025-06-01", 92),
        ("en", "in the last 3 days", "2026-03-01", 4),
        ("en", "25/12/2025", "2025-12-25", 1),
        ("en", "29 February", "2024-02-29", 1),
        ("en", "between 3 and 7 January", "2026-01-03", 5),
        ("en", "between January 3rd and 7th, 2024", "2024-01-03", 5),
        ("en", "2-6 March", "2026-03-02", 5),
        ("en", "between 28 and 3 January", "2026-01-03", 1),
        ("de", "zwischen dem 3. und 7. Januar", "2026-01-03", 5),
        ("de", "vom 3. bis 7. Januar 2024", "2024-01-03", 5),
        ("de", "am 5.1.24", "2024-01-05", 1),
        ("de", "am 3. Juni 2023", "2023-06-03", 1),
        ("de", "03.06.23", "2023-06-03", 1),
        ("de", "3/6/2023", "2023-06-03", 1),
        ("de", "vorgestern", "2026-03-02", 1),
        ("de", "vor zwei Wochen", "2026-02-16", 7),
        ("de", "im Mai", "2025-05-01", 31),
        ("es", "qué decidimos la semana pasada", "2026-02-23", 7),
        ("es", "hace tres días", "2026-03-01", 1),
        ("es", "el 3 de junio de 2023", "2023-06-03", 1),
        ("fr", "qu'a-t-on dit vendredi dernier", "2026-02-27", 1),
        ("fr", "il y a deux semaines", "2026-02-16", 7),
        ("pt", "no mês passado", "2026-02-01", 28),
        ("pt", "em maio", "2025-05-01", 31),
        ("ru", "что было на прошлой неделе", "2026-02-23", 7),
        ("ru", "3 июня 2023 года", "2023-06-03", 1),
        ("zh", "我们上周五决定了什么", "2026-02-27", 1),
        ("zh", "2023年6月3日", "2023-06-03", 1),
        ("zh", "三天前", "2026-03-01", 1),
        ("de", "heute Morgen", "2026-03-04", 1),
    ],
)
def test_a_period_is_read_from_today(code, text, first, days):
    assert read(text, code) == [(first, days)]


@pytest.mark.parametrize(
    ("text", "first"),
    [("on Friday", "2026-03-06"), ("next Wednesday", "2026-03-11"), ("in May", "2026-05-01"), ("1 March", "2027-03-01"),
     ("on the 31st", "2026-03-31"), ("Friday next week", "2026-03-13"), ("in 3 days", "2026-03-07"),
     ("between 2 and 6 March", "2026-03-02")],
)  # fmt: skip
def test_an_open_date_can_be_read_forwards(text, first):
    assert read(text, prefer="future")[0][0] == first


@pytest.mark.parametrize(
    "text",
    [
        "it may fail",
        "step 3 may fail",
        "we sat in the sun",
        "kernel 2.6.39",
        "kernel 5.1.24",
        "runs on 2.6.39",
        "10.0.1.2020",
        "31.02.2023",
        "1/2",
    ],
)
def test_what_only_looks_like_a_date_is_none(text):
    assert read(text) == []


def test_a_period_lies_in_the_chats_zone_and_points_at_its_words():
    (period,) = find_periods("İ saw it yesterday", WEDNESDAY, EN)
    assert (period.start, period.span, period.grain) == (datetime(2026, 3, 2, 23, tzinfo=UTC), (9, 18), "day")


TIME_WORDS = "last next in ago vor am 0 1 31 9999 2023 may feb week years friday weekend summer 3. 12/13/14 the of"


@given(st.lists(st.sampled_from(TIME_WORDS.split()) | st.text(max_size=3), max_size=8), st.sampled_from(LANGUAGES.all))
def test_any_text_gives_ordered_periods_that_do_not_overlap(words, language):
    periods = find_periods(" ".join(words), WEDNESDAY, language)
    assert all(period.start < period.end for period in periods)
    edges = [edge for period in periods for edge in period.span]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("text", "hours"), [("3d", 72), ("90d", 2160), ("2 weeks", 336), ("1h30m", 1.5), (" 1.5 H ", 1.5), ("2 Tage", 48)]
)
def test_a_duration_is_read(text, hours):
    assert parse_duration(text) == timedelta(hours=hours)


@pytest.mark.parametrize("text", ["", "3", "soon", "-3d", "0d", "3 parsecs", "999999999y", "3d please"])
def test_a_bad_duration_is_refused_with_a_cure(text):
    with pytest.raises(InputError, match="length of time"):
        parse_duration(text)
