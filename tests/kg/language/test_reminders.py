from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.language import ReminderRequest, load_languages, parse_reminder

LANGUAGES = load_languages()
EN = LANGUAGES.get("en")
BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY = datetime(2026, 3, 4, 14, 0, tzinfo=BERLIN)


def parse(text, now=WEDNESDAY, **options):
    return parse_reminder(text, now, LANGUAGES.guess(text) or EN, **options)


@pytest.mark.parametrize(
    ("text", "what", "at"),
    [
        ("remind me on Friday at 9 to renew the certificate", "renew the certificate", "03-06 09:00"),
        ("Can you remind me to call Ana tomorrow at 5pm?", "call Ana", "03-05 17:00"),
        ("remind me in 20 minutes to stretch", "stretch", "03-04 14:20"),
        ("remind me in half an hour about the oven", "the oven", "03-04 14:30"),
        ("remind me in an hour and a half to leave", "leave", "03-04 15:30"),
        ("remind me in 1h30m to leave", "leave", "03-04 15:30"),
        ("remind me in 2 days to pay", "pay", "03-06 14:00"),
        ("remind me in 2 days at 8am to pay", "pay", "03-06 08:00"),
        ("remind me tomorrow to prepare the Monday meeting", "prepare the Monday meeting", "03-05 09:00"),
        ("remind me to prepare the Monday meeting tomorrow", "prepare the Monday meeting", "03-05 09:00"),
        ("remind me in an hour about the call at 5", "the call at 5", "03-04 15:00"),
        ("remind me tomorrow to call Ana at 5", "call Ana", "03-05 17:00"),
        ("Tomorrow morning, remind me to buy milk please", "buy milk", "03-05 09:00"),
        ("remind me tonight at 8 to cook", "cook", "03-04 20:00"),
        ("remind me this evening to cook", "cook", "03-04 18:00"),
        ("remind me at 8 to cook", "cook", "03-04 20:00"),
        ("remind me at 08:00 to cook", "cook", "03-05 08:00"),
        ("remind me in 1h30 to stir", "stir", "03-04 15:30"),
        ("remind me at 12am to sleep", "sleep", "03-05 00:00"),
        ("remind me at half past six to run", "run", "03-04 18:30"),
        ("remind me on Wednesday at 9 to vote", "vote", "03-11 09:00"),
        ("remind me on 3 June at noon that Ana leaves", "Ana leaves", "06-03 12:00"),
        ("remind me next week to ask", "ask", "03-09 09:00"),
        ("remind me at 16:00 UTC to join", "join", "03-04 17:00"),
        ("remind me tomorrow at 9am America/New_York to join", "join", "03-05 15:00"),
        ("Erinnere mich am Freitag um 9 Uhr an das Zertifikat", "das Zertifikat", "03-06 09:00"),
        ("erinnere mich morgen früh daran, Ana anzurufen", "Ana anzurufen", "03-05 09:00"),
        ("erinnere mich in einer halben Stunde an den Ofen", "den Ofen", "03-04 14:30"),
        ("Kannst du mich heute Abend um halb acht an den Müll erinnern?", "den Müll", "03-04 19:30"),
        ("erinnere mich am 3.6. um 14:30 an Ana", "Ana", "06-03 14:30"),
    ],
)
def test_a_single_reminder_is_read(text, what, at):
    request = parse(text)
    assert (request.what, f"{request.at:%m-%d %H:%M}", request.cron, request.for_chat) == (what, at, None, False)


@pytest.mark.parametrize(
    ("when", "cron"),
    [
        ("every weekday at 8:30", "30 8 * * 1-5"),
        ("every day at 6pm", "0 18 * * *"),
        ("every evening", "0 18 * * *"),
        ("every Sunday", "0 9 * * 0"),
        ("on Mondays and Thursdays at 10", "0 10 * * 1,4"),
        ("every mon-wed at 10", "0 10 * * 1,2,3"),
        ("every weekend", "0 9 * * 0,6"),
        ("weekly", "0 9 * * 3"),
        ("on the 1st of every month", "0 9 1 * *"),
        ("every year on 3 June", "0 9 3 6 *"),
        ("every 15 minutes", "*/15 * * * *"),
        ("every 2 hours", "0 */2 * * *"),
    ],
)
def test_a_repeating_reminder_becomes_a_cron_line(when, cron):
    assert parse(f"remind us {when} to stand up") == ReminderRequest("stand up", None, cron, True)


@pytest.mark.parametrize(
    ("when", "cron"),
    [("werktags um 8:30", "30 8 * * 1-5"), ("jeden Sonntag", "0 9 * * 0"), ("jeden Morgen", "0 9 * * *"),
     ("montags und freitags um 10 Uhr", "0 10 * * 1,5"), ("jeden Monat am 15.", "0 9 15 * *")],
)  # fmt: skip
def test_a_german_repeating_reminder_becomes_a_cron_line(when, cron):
    assert parse(f"erinnere uns {when} an den Bericht") == ReminderRequest("den Bericht", None, cron, True)


@pytest.mark.parametrize(
    "when",
    ["", "yesterday", "at 25:00", "today at 9am", "every 2 weeks", "every other Friday", "every 7 minutes",
     "on 31 February at 9", "every day at 9 UTC", "at 9 Europe/Berln", "every day until Friday",
     "daily at 8 for two weeks", "every hour 3 times", "every Monday till 3 June"],
)  # fmt: skip
def test_a_time_that_cannot_be_kept_is_not_guessed(when):
    request = parse(f"remind me {when} to pay")
    assert (request.at, request.cron) == (None, None)


@pytest.mark.parametrize(
    "text", ["you remind me of my aunt", "remind me where the key is", "don't remind me tomorrow", "see you at 9"]
)
def test_other_talk_is_no_request(text):
    assert parse(text) is None


@pytest.mark.parametrize(
    ("text", "cron"),
    [
        ("remind me every day to water the fern until Friday", None),
        ("erinnere mich jeden Tag bis Freitag an den Farn", None),
        ("erinnere mich täglich zwei Wochen lang an den Farn", None),
        ("remind me every day to run for 20 minutes", "0 9 * * *"),
        ("remind me every day to stay until 5", "0 9 * * *"),
        ("erinnere mich jeden Montag bis Freitag an den Farn", "0 9 * * 1,2,3,4,5"),
    ],
)
def test_a_repeat_with_an_end_is_not_made_endless(text, cron):
    request = parse(text)
    assert (request.at, request.cron) == (None, cron)


def test_the_command_needs_no_opening():
    assert parse("in 5m tea", bare=True) == ReminderRequest("tea", WEDNESDAY + timedelta(minutes=5), None, False)
    assert parse("us daily at 10 to sync", bare=True) == ReminderRequest("sync", None, "0 10 * * *", True)


@pytest.mark.parametrize(
    ("now", "when", "utc"),
    [
        ("2027-03-28 01:30", "in 2 hours", "03-28 02:30"),
        ("2027-03-27 12:00", "tomorrow at 9", "03-28 07:00"),
        ("2027-03-27 12:00", "in 1 day", "03-28 10:00"),
        ("2027-03-27 12:00", "tomorrow at 2:30am", "03-28 01:30"),
        ("2027-10-31 02:30", "in 45 minutes", "10-31 01:15"),
        ("2027-10-30 12:00", "tomorrow at 2:30am", "10-31 00:30"),
    ],
)
def test_a_clock_change_moves_no_reminder(now, when, utc):
    at = parse(f"remind me {when} to go", datetime.fromisoformat(now).replace(tzinfo=BERLIN)).at
    assert f"{at.astimezone(UTC):%m-%d %H:%M}" == utc


WORDS = "in at every on um jeden 0 9 24 99 9999 1.5 8:30 pm half an hour days years friday tonight the 31st to utc"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=8), st.sampled_from(LANGUAGES.all))
def test_any_text_gives_a_time_to_come_or_none(words, language):
    request = parse_reminder(" ".join(words), WEDNESDAY, language, bare=True)
    assert request.at is None or (request.at > WEDNESDAY and request.cron is None)
