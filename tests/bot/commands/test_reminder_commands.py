from datetime import UTC, datetime

import pytest

from bot.commands import as_command
from bot.events import Posted
from kg.language import load_languages
from kg.types.messages import Account, Place


def command_in(text, *, has_model):
    place, time = Place("slack", "D1", direct=True), datetime(2026, 3, 4, tzinfo=UTC)
    message = Posted(place=place, sender=Account("slack", "U1", "Ana"), id="1", time=time, text=text)
    return getattr(as_command(message, load_languages(), has_model=has_model), "command", None)


@pytest.mark.parametrize(
    ("text", "with_a_model", "without"),
    [
        ("remind me fri 5pm to send the deck", "remind", "remind"),
        ("明天八点提醒我倒垃圾", "remind", "remind"),
        ("remind me at 9 on payday to save", None, "remind"),
        ("remind me of the decision from last week", None, None),
        ("remind me again in 10 minutes", "snooze", "snooze"),
        ("snooze the alerts", None, None),
        ("move reminder 3 to friday", "reminders", "reminders"),
    ],
)
def test_a_time_that_is_not_read_whole_goes_to_the_model_if_there_is_one(text, with_a_model, without):
    assert (command_in(text, has_model=True), command_in(text, has_model=False)) == (with_a_model, without)
