import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

import benchmarks.times
from benchmarks.times import by_kith, outcome, rows_of
from kg.language import load_languages, parse_reminder
from kg.language.times.recurrence import times_after
from kg.language.times.requests import read_request
from kg.language.times.tokens import vocabulary

LANGUAGES = load_languages()
EN = LANGUAGES.get("en")
BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY = datetime(2026, 3, 4, 14, 0, tzinfo=BERLIN)
SUNDAY = datetime(2026, 1, 4, 20, 0, tzinfo=ZoneInfo("UTC"))


def parse(text, now=WEDNESDAY, **options):
    return parse_reminder(text, now, LANGUAGES.guess(text) or EN, **options)


@pytest.mark.parametrize(
    ("text", "what", "at"),
    [
        ("remind me on Friday at 9 to renew the certificate", "renew the certificate", "03-06 09:00"),
        ("Can you remind me to call Ana tomorrow at 5pm?", "call Ana", "03-05 17:00"),
        ("remind me to do that tomorrow", "do that", "03-05 09:00"),
        ("remind me of this in 2 hours", "this", "03-04 16:00"),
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
    assert (request.what, f"{request.when.at:%m-%d %H:%M}", request.when.rule) == (what, at, None)
    assert not request.for_chat and not request.when.is_doubtful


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
        ("every 15 minutes", "0,15,30,45 * * * *"),
        ("every 2 hours", "0 0,2,4,6,8,10,12,14,16,18,20,22 * * *"),
    ],
)
def test_a_repeating_reminder_becomes_a_cron_line(when, cron):
    request = parse(f"remind us {when} to stand up")
    assert (request.what, request.when.rule, request.for_chat) == ("stand up", cron, True)


@pytest.mark.parametrize(
    ("when", "cron"),
    [("werktags um 8:30", "30 8 * * 1-5"), ("jeden Sonntag", "0 9 * * 0"), ("jeden Morgen", "0 9 * * *"),
     ("montags und freitags um 10 Uhr", "0 10 * * 1,5"), ("jeden Monat am 15.", "0 9 15 * *")],
)  # fmt: skip
def test_a_german_repeating_reminder_becomes_a_cron_line(when, cron):
    request = parse(f"erinnere uns {when} an den Bericht")
    assert (request.what, request.when.rule, request.for_chat) == ("den Bericht", cron, True)


def first_times(request, now, count=4):
    when = request.when
    times = islice(times_after(when.rule, when.zone or str(now.tzinfo), now), count) if when.rule else [when.at]
    return ", ".join(f"{time.astimezone(now.tzinfo):%m-%d %H:%M}" for time in times)


@pytest.mark.parametrize(
    ("when", "times"),
    [
        ("fri 5pm", "01-09 17:00"),
        ("firday 5pm", "01-09 17:00"),
        ("end of month at 4pm", "01-31 16:00"),
        ("half an hour from now", "01-04 20:30"),
        ("in 2 days 3 hours", "01-06 23:00"),
        ("tomorrow at 9 UTC+2", "01-05 07:00"),
        ("tomorrow at 9 UTC+5:30", "01-05 03:30"),
        ("tomorrow at 9am in New York", "01-05 14:00"),
        ("friday at midnight", "01-10 00:00"),
        ("20 minutes before noon on good friday", "04-03 11:40"),
        ("every day at 9 and 18", "01-05 09:00, 01-05 18:00, 01-06 09:00, 01-06 18:00"),
        ("twice a day at 8:15 and 20:45", "01-04 20:45, 01-05 08:15, 01-05 20:45, 01-06 08:15"),
        ("every Monday at 9 starting March 1", "03-02 09:00, 03-09 09:00, 03-16 09:00, 03-23 09:00"),
        ("every month on the 31st", "01-31 09:00, 02-28 09:00, 03-31 09:00, 04-30 09:00"),
        ("every other Friday", "01-09 09:00, 01-23 09:00, 02-06 09:00, 02-20 09:00"),
        ("every day except tuesdays and wednesdays", "01-05 09:00, 01-08 09:00, 01-09 09:00, 01-10 09:00"),
        ("every weekday except January 6", "01-05 09:00, 01-07 09:00, 01-08 09:00, 01-09 09:00"),
        ("every day until Tuesday", "01-05 09:00, 01-06 09:00"),
        ("daily at 8 for two days", "01-05 08:00, 01-06 08:00"),
        ("every second tuesday of the month", "01-13 09:00, 02-10 09:00, 03-10 09:00, 04-14 09:00"),
        ("every 30 minutes until 9pm", "01-04 20:30, 01-04 21:00"),
        ("every day this week at 10pm", "01-04 22:00"),
        ("every monday 2 times", "01-05 09:00, 01-12 09:00"),
        ("every 2 hours between 9 and 1", "01-05 09:00, 01-05 11:00, 01-05 13:00, 01-06 09:00"),
        ("every day at 9 Tokyo time", "01-05 00:00, 01-06 00:00, 01-07 00:00, 01-08 00:00"),
        ("monday and friday at 5", "01-05 17:00, 01-09 17:00"),
    ],
)
def test_all_of_a_time_counts(when, times):
    request = parse_reminder(f"remind me {when} to send the deck", SUNDAY, EN)
    assert (request.what, first_times(request, SUNDAY)) == ("send the deck", times)


def test_the_last_day_of_the_calendar_is_not_taken_for_today():
    when = parse_reminder("remind me on 9999-12-31 at 23:59 to pay", SUNDAY, EN).when
    assert when is None or when.at.year == 9999


@pytest.mark.parametrize(
    "when",
    ["", "yesterday", "at 25:00", "today at 9am", "every 7 minutes", "on 31 February at 9", "at 9 Europe/Berln",
     "every hour 3 times", "at 9 IST", "at 9 on payday", "twice a day", "monday at 9 and friday at 5", "in a few days",
     "on Monday 3 June", "tomorrow or friday", "sometime next week", "at 9 the day after the launch", "at 9am tonight",
     "every day except holidays", "thusday at 9", "in 3 business days", "friday week",
     "on the second to last day of the month", "every day at 9 UTC+5:30"],
)  # fmt: skip
def test_a_time_that_is_not_read_whole_is_not_guessed(when):
    assert parse(f"remind me {when} to pay").when is None


@pytest.mark.parametrize(
    "text",
    ["remind me to book a table for friday", "remind me at 5pm to call Ana tomorrow",
     "remind me tomorrow to stretch after class", "remind me tomorrow that the match starts at 8",
     "remind me to call Ana on her birthday at 9", "remind me every day to water it until it flowers"],
)  # fmt: skip
def test_a_subject_that_may_hold_part_of_the_time_stops_it(text):
    assert parse(text).when is None


@pytest.mark.parametrize("when", ["next friday", "on 4/5", "every day at 7 and 9pm", "every day until June"])
def test_what_people_mean_differently_is_only_offered(when):
    assert parse(f"remind me {when} to pay").when.is_doubtful


@pytest.mark.parametrize(
    ("now", "text", "at", "is_offered"),
    [
        ("00:40", "remind me tomorrow at 9 to pay", "04 09:00", True),
        ("00:40", "напомни завтра вечером оплатить", "04 18:00", True),
        ("00:40", "remind me the day after tomorrow to pay", "05 09:00", True),
        ("00:40", "remind me tomorrow at 1am to pay", "05 01:00", False),
        ("00:40", "remind me in 1 day at 9 to pay", "05 09:00", False),
        ("04:00", "remind me tomorrow at 9 to pay", "05 09:00", False),
        ("00:40", "remind me at 2 to pay", "04 02:00", True),
        ("00:40", "erinnere mich um 2 an den Ofen", "04 02:00", True),
        ("00:40", "remind me at 2pm to pay", "04 14:00", False),
        ("21:15", "remind me at 6:30 to pay", "05 06:30", True),
        ("21:15", "remind me at 3 to pay", "05 15:00", False),
        ("14:00", "remind me at 6 to pay", "04 18:00", False),
        ("14:00", "remind me to wake up at 6 tomorrow", "05 06:00", True),
        ("14:00", "recuérdame mañana a las 5 levantarme", "05 05:00", True),
        ("14:00", "明天6点提醒我起床", "05 06:00", True),
        ("14:00", "remind me tomorrow at 6pm to wake Ben", "05 18:00", False),
        ("14:00", "remind me on friday at 7 to lock up tonight", "06 07:00", True),
    ],
)
def test_the_hour_of_asking_and_the_subject_can_put_the_usual_reading_in_doubt(now, text, at, is_offered):
    when = read_request(text, datetime.fromisoformat(f"2026-03-04 {now}").replace(tzinfo=BERLIN), LANGUAGES.all).when
    assert (f"{when.at:%d %H:%M}", when.is_doubtful) == (at, is_offered)


@pytest.mark.parametrize(
    "text",
    ["remind me at 3, no wait 4, to pay", "remind me at 3 to call Ana, actually make it 4",
     "remind me on friday at 9 to pay, sorry, saturday", "remind me in an hour to pay, no, in two",
     "erinnere mich um 3 an den Ofen, nein, lieber um 4", "recuérdame a las 3 pagar el gas, mejor a las 4",
     "напомни в 15:00 оплатить газ, нет, в 16:00", "下午3点提醒我开会，不对，4点"],
)  # fmt: skip
def test_a_time_that_is_taken_back_is_not_set(text):
    assert read_request(text, WEDNESDAY, LANGUAGES.all).when is None


@pytest.mark.parametrize(
    ("text", "at"),
    [("remind me in 10 to stir", "03-04 14:10"), ("remind me at 3 to say sorry to Ana", "03-04 15:00"),
     ("don't let me forget to stir at 4", "03-04 16:00"), ("напомни минут через 20 помешать", "03-04 14:20"),
     ("rappelle-moi dans 1/4 d'heure de remuer", "03-04 14:15"), ("recuérdame el 4/5 pagar el gas", "05-04 09:00"),
     ("晚上九点提醒我喝一点水", "03-04 21:00"), ("remind me in 5 to 10 minutes to stir", None),
     ("remind me to put in 20 of them", None), ("remind me after 5 to stir", None)],
)  # fmt: skip
def test_clipped_speech_is_read_where_it_has_one_meaning(text, at):
    when = read_request(text, WEDNESDAY, LANGUAGES.all).when
    assert (when and f"{when.at:%m-%d %H:%M}") == at


@pytest.mark.parametrize(
    ("text", "what", "times"),
    [
        ("remind me at 5:30a gym", "gym", "03-05 05:30"),
        ("remind me tomorrow 5a run", "run", "03-05 05:00"),
        ("remind me tomorrow at 5 a cake for Ben", "a cake for Ben", "03-05 17:00"),
        ("remind me tomorrow to visit flat 4a", "visit flat 4a", "03-05 09:00"),
        ("remind me at 5 tmrrw pay Ben", "pay Ben", "03-05 17:00"),
        ("remind me 2day at 5 to pay", "pay", "03-04 17:00"),
        ("remind me in 2day to pay", "pay", "03-06 14:00"),
        ("remind me tomorrow to plan 2 day trips", "plan 2 day trips", "03-05 09:00"),
        ("remind me 10 min b4 5pm to pay", "pay", "03-04 16:50"),
        ("remind me tomorrow aft get milk", "get milk", "03-05 15:00"),
        ("remind me fri pm to pay", "pay", "03-06 15:00"),
        ("remind me tomorrow late morning to pay", "pay", "03-05 11:00"),
        ("remind me sat 10.15 parkrun", "parkrun", "03-07 10:15"),
        ("remind me every tues thurs at 6pm to run", "run", "03-05 18:00, 03-10 18:00, 03-12 18:00, 03-17 18:00"),
        ("remind me mon wed fri at 6am to run", "run", "03-06 06:00, 03-09 06:00, 03-11 06:00"),
        ("remind me a week on tuesday to pay", "pay", "03-17 09:00"),
        ("remind me 2 weeks tomorrow to pay", "pay", "03-19 09:00"),
        ("remind me between 7 and 9pm to pay", "pay", "03-04 19:00"),
        ("remind me tomorrow between 6 and 7am to pay", "pay", "03-05 06:00"),
        ("remind me tomorrow between 11 and 1pm to pay", "pay", "03-05 11:00"),
        ("remind me tonight between 8 and 9 to pay", "pay", "03-04 20:00"),
        ("remind me tomorrow between 9 and 9pm to pay", "pay", "03-05 09:00"),
        ("remind me tomorrow afternon to pay", "pay", "03-05 15:00"),
        ("remind me tomorrow to stop moaning", "stop moaning", "03-05 09:00"),
        ("remind me friday noonish call Ben", "call Ben", "03-06 12:00"),
        ("dentist friday, remind me the day before", "dentist friday", "03-05 09:00"),
        ("the talk is at 3, remind me 10 min before to print it", "print it (the talk is at 3)", "03-04 14:50"),
        ("I have to pay the rent. Can you remind me tomorrow?", "I have to pay the rent", "03-05 09:00"),
        ("reminder: bins out tonite 8", "bins out", "03-04 20:00"),
        ("give me a nudge at 5 to pay", "pay", "03-04 17:00"),
        ("rappel vendredi 9h15 kiné", "kiné", "03-06 09:15"),
        ("me lembra às 9 amn de sair", "sair", "03-05 09:00"),
        ("напомни завтра вечерком оплатить", "оплатить", "03-05 18:00"),
        ("напомни плз часов в 7 вечера оплатить", "оплатить", "03-04 19:00"),
    ],
)
@pytest.mark.parametrize("bare", [False, True])
def test_sloppy_wordings_are_read_whole(text, what, times, bare):
    request = read_request(text, WEDNESDAY, LANGUAGES.all, bare=bare)
    assert (request.what, first_times(request, WEDNESDAY), request.when.is_doubtful) == (what, times, False)


@pytest.mark.parametrize(
    "text",
    ["tomorrow's meeting is at 3, remind me 10 min before", "the monday call is at 3, remind me 10 min before",
     "the talk is at 3, remind me 10 min before it ends", "the talk is not at 3, remind me 10 min before",
     "remind me to extend the rental 2 weeks tomorrow", "remind me tomorrow to block my calendar from 3 to 4",
     "remind me an hour after lunch to pay", "remind me tomorrow pm Ben the link", "remind me tomorrow 10.49 refund",
     "remind me at 8 tomorrow evenig call Ben", "remind me tomorrow at 9 tonigt call Ben",
     "tomorrow's busy, remind me at 9", "напомни завтра вечром оплатить",
     "if it rains, remind me tomorrow to pay", "at the conference, remind me at 9 to pay",
     "remind me at 3, no wait um 4, to pay", "recuérdame el viernes por la misma tarde pagar"],
)  # fmt: skip
def test_what_only_resembles_a_sloppy_wording_is_not_set(text):
    request = read_request(text, WEDNESDAY, LANGUAGES.all)
    assert request is None or request.when is None


@pytest.mark.parametrize(
    ("text", "at"),
    [("remind me tomorrow to stretch after lunch", "05 14:00"), ("remind me b4 bed to pay", "04 22:00"),
     ("remind me tomorrow at 6 before work to run", "05 06:00"), ("we are away, remind me at 5 to pay", "04 17:00"),
     ("remind me tomorrow teatime call Ben", "05 18:00"), ("remind me between 1 and 5 to pay", "05 13:00")],
)  # fmt: skip
def test_a_time_that_depends_on_the_askers_day_or_on_an_unread_remark_is_offered(text, at):
    when = parse(text).when
    assert (f"{when.at:%d %H:%M}", when.is_doubtful) == (at, True)


@pytest.mark.parametrize(
    "text",
    ["remind me at what time we leave on friday", "напомни, куда мы едем в августе?", "напомни, во сколько врач завтра",
     "recuérdame a qué hora salimos mañana", "recuerdame donde cenamos el viernes", "me lembra que horas é amanhã",
     "rappelle-moi à quelle heure on part demain", "erinnere mich, um wie viel Uhr wir morgen fahren"],
)  # fmt: skip
def test_a_question_about_a_time_to_come_is_no_request(text):
    assert read_request(text, WEDNESDAY, LANGUAGES.all) is None


@pytest.mark.parametrize(
    ("text", "other", "what"),
    [("remind Ben tomorrow to pay", "Ben", "pay"), ("remind @ben_k to pay tomorrow", "@ben_k", "pay"),
     ("remind tomorrow to pay Ben", None, "pay Ben"), ("recuérdale a Ana mañana pagar", "Ana", "pagar")],
)  # fmt: skip
def test_somebody_else_can_be_named(text, other, what):
    request = read_request(text, WEDNESDAY, LANGUAGES.all)
    assert (request.other, request.what, request.when.at.day) == (other, what, 5)


@pytest.mark.parametrize("text", ["Freitag 17:00 Tee", "viernes 17:00 té", "в пятницу 17:00 чай", "周五17:00喝茶"])
def test_the_command_is_read_in_the_language_that_leaves_no_time_word_over(text):
    assert f"{read_request(text, WEDNESDAY, LANGUAGES.all, bare=True).when.at:%a %H}" == "Fri 17"


WORDINGS = rows_of(Path(benchmarks.times.__file__).with_name("times_development.jsonl"))


def test_no_development_wording_is_set_for_a_wrong_time_and_most_are_set():
    outcomes = Counter(outcome(row, by_kith)[0] for row in WORDINGS if row["due"])
    assert outcomes["wrong"] == 0 and outcomes["right"] >= 0.9 * outcomes.total()
    assert [row for row in WORDINGS if not row["due"] and outcome(row, by_kith)[0] == "wrong"] == []


@pytest.mark.parametrize("code", [language.code for language in LANGUAGES.all])
def test_an_unknown_word_anywhere_in_a_request_leaves_the_right_time_or_none(code):
    wrong = []
    for row in (row for row in WORDINGS if row["language"] == code and row["due"]):
        text = row["message"]
        if code == "zh":  # between two words, as the reader parts them
            places, word = {token.start for token in vocabulary(LANGUAGES.get(code)).tokens(text)}, "咕噜"
        else:
            places, word = {gap.end() for gap in re.finditer("^| ", text)}, "blorp "
        for changed in (text[:place] + word + text[place:] for place in places):
            if outcome(row | {"message": changed}, by_kith)[0] == "wrong":
                wrong.append(changed)
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    "text", ["you remind me of my aunt", "remind me where the key is", "don't remind me tomorrow", "see you at 9"]
)
def test_other_talk_is_no_request(text):
    assert parse(text) is None


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("remind me every day to water the fern until Friday", 2),
        ("erinnere mich jeden Tag bis Freitag an den Farn", 2),
        ("erinnere mich täglich zwei Wochen lang an den Farn", 14),
        ("remind me every day to run for 20 minutes", 99),
        ("erinnere mich jeden Montag bis Freitag an den Farn", 99),
    ],
)
def test_a_repeat_ends_if_it_is_given_an_end(text, count):
    assert len(first_times(parse(text), WEDNESDAY, 99).split(", ")) == count


def test_the_command_needs_no_opening():
    tea, sync = parse("in 5m tea", bare=True), parse("us daily at 10 to sync", bare=True)
    assert (tea.what, tea.when.at, tea.for_chat) == ("tea", WEDNESDAY + timedelta(minutes=5), False)
    assert (sync.what, sync.when.rule, sync.for_chat) == ("sync", "0 10 * * *", True)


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
    at = parse(f"remind me {when} to go", datetime.fromisoformat(now).replace(tzinfo=BERLIN)).when.at
    assert f"{at.astimezone(UTC):%m-%d %H:%M}" == utc


WORDS = "in at every on um jeden 0 9 24 99 9999 1.5 8:30 pm half an hour days years friday tonight the 31st to utc"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=8), st.sampled_from(LANGUAGES.all))
def test_any_text_gives_a_time_to_come_or_none(words, language):
    request = parse_reminder(" ".join(words), WEDNESDAY, language, bare=True)
    assert request is None or request.when is None or request.when.at > WEDNESDAY
