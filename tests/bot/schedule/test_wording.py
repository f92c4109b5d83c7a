import pytest

from bot.config.schema import Config
from bot.locales.notices import Notices
from bot.schedule.wording import TimeWording
from kg.language.times.recurrence import load
from kg.language.times.whole import read_schedule

NOTICES = Notices(Config())


@pytest.mark.parametrize(
    ("language", "schedule", "words"),
    [
        ("en", "0 9 8 3 *", "every year on March 8 at 09:00"),
        ("de", "0 9 8 3 *", "jedes Jahr am 8. März um 09:00"),
        ("en", "*/30 8-17 * * 1-5", "on weekdays every 30 minutes from 08:00 to 17:30"),
        ("en", "0 9 4 * 5", "on day 4 of the month and every Friday at 09:00"),
        ("en", "0 9,18 1 1,7 *", "on day 1 of the month at 09:00 and 18:00, in January and July"),
        ("en", "last friday of every month 16:00", "on the last Friday of the month at 16:00"),
        ("en", "every other monday", "every Monday at 09:00, every 2 weeks, from Mon, Jan 1, 2024"),
        ("en", "daily except 2030-12-25", "daily at 09:00, except Dec 25, 2030"),
    ],
)
def test_a_schedule_is_told_in_words(language, schedule, words):
    assert TimeWording(NOTICES, language).rhythm(load(read_schedule(schedule)[0])) == words
