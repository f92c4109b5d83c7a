"""Reminders, under a clock that is moved by hand."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.schedule import planning
from tests.waiting import eventually

# A Wednesday, and far enough ahead that no stand-in takes it for the past.
WEDNESDAY = datetime(2037, 3, 4, 13, 0, tzinfo=UTC)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("bot.runtime.scheduler.LOOK_SECONDS", 0.03)


async def coming(scene):
    return await scene.store.schedules.coming("reminder")


async def at(scene, time):
    """What Kith shows once the clock has been moved there and every reminder that is due has been dealt with."""
    shown = len(scene.world.shown)
    scene.clock.set(time)

    async def dealt_with():
        return not await scene.store.schedules.due(scene.clock()) and not await scene.store.schedules.runs.open()

    await eventually(dealt_with)
    return scene.since(shown)


async def test_one_is_confirmed_in_the_persons_zone_and_comes_once_where_it_was_set_with_no_model(scene):
    scene.clock.set(WEDNESDAY)
    thread = await scene.world.thread(scene.team, scene.ana)
    await scene.command(scene.direct[scene.ana], scene.ana, "timezone", "Europe/Berlin")
    asked = await scene.ask(scene.team, scene.ana, "remind me on Friday at 9 to renew the certificate", thread=thread)
    assert "Fri, Mar 6, 2037, 09:00 (Europe/Berlin)" in asked.text and "renew the certificate" in asked.text

    due = datetime(2037, 3, 6, 8, 0, tzinfo=UTC)
    assert await at(scene, due - timedelta(minutes=1)) == []
    (reminder,) = await at(scene, due)
    assert "Reminder: renew the certificate" in reminder.text
    assert (reminder.room, reminder.thread, list(reminder.pinged)) == (scene.team.id, thread, [scene.ana.id])
    await scene.restart()
    assert await at(scene, due + timedelta(days=7)) == await coming(scene) == scene.model.requests == []


async def test_the_chats_own_repeats_in_its_zone_and_language_until_it_is_cancelled(scene):
    scene.clock.set(WEDNESDAY)
    await scene.command(scene.team, scene.mo, "timezone", "chat Asia/Kolkata")
    await scene.command(scene.team, scene.mo, "language", "de")
    await scene.ask(scene.team, scene.ben, "erinnere uns jeden Montag um 10 Uhr an @everyone Zeiterfassung")
    for day in (9, 16):
        (reminder,) = await at(scene, datetime(2037, 3, day, 4, 30, tzinfo=UTC))
        assert "Erinnerung von Ben" in reminder.text and "Zeiterfassung" in reminder.text and not reminder.pinged

    (stored,) = await coming(scene)
    assert "Zeiterfassung" in (await scene.command(scene.team, scene.ana, "reminders")).text
    await scene.command(scene.team, scene.ana, "reminders", f"cancel {stored.id}")
    assert await coming(scene)
    await scene.command(scene.team, scene.mo, "reminders", f"cancel {stored.id}")
    assert await at(scene, datetime(2037, 3, 23, 4, 30, tzinfo=UTC)) == []


async def test_one_that_was_due_during_downtime_comes_once_and_says_that_it_is_late(scene):
    room = scene.direct[scene.ana]
    await scene.command(room, scene.ana, "remind", "in 2 hours to water the fig")
    await scene.command(room, scene.ana, "remind", "every day at 8 to stretch")
    await scene.stop()
    scene.clock.advance(days=4)
    shown = len(scene.world.shown)
    await scene.start()
    await at(scene, scene.clock())
    texts = sorted(message.text for message in scene.since(shown))
    assert [re.search(r"Reminder: (.*)", text)[1] for text in texts] == ["stretch", "water the fig"]
    assert "This was due" in texts[1]


async def test_a_private_one_is_listed_and_cancelled_by_nobody_else_and_its_words_go_with_it(slack):
    slack.clock.set(WEDNESDAY)
    room, ana = slack.direct[slack.ana], slack.ana
    await slack.command(room, ana, "remind", "tomorrow to call the zymurgist")
    (stored,) = await coming(slack)
    for where, who in ((slack.team, ana), (slack.team, slack.olga), (slack.direct[slack.olga], slack.olga)):
        assert "zymurgist" not in (await slack.command(where, who, "reminders")).text
        assert "no such reminder" in (await slack.command(where, who, "reminders", f"cancel {stored.id}")).text
    assert "zymurgist" in (await slack.command(room, ana, "reminders")).text
    assert "Cancelled" in (await slack.command(room, ana, "reminders", "cancel all")).text
    await eventually(lambda: slack.lacks(b"zymurgist"))


async def test_the_model_only_proposes_one_and_the_asker_alone_confirms_it(scene):
    scene.clock.set(WEDNESDAY)
    scene.model.call("propose_reminder", text="book the hall", at="2037-03-05 10:30").say("Good idea.")
    asked = await scene.ask(scene.team, scene.ana, "don't let me lose sight of the hall")
    assert "Shall I remind you on Thu, Mar 5, 2037, 10:30 (UTC): “book the hall”?" in asked.text
    await scene.command(scene.team, scene.mo, "confirm")
    assert await coming(scene) == []
    await scene.ask(scene.team, scene.ana, "yes")
    (reminder,) = await at(scene, datetime(2037, 3, 5, 10, 30, tzinfo=UTC))
    assert "book the hall" in reminder.text and list(reminder.pinged) == [scene.ana.id]


async def test_what_cannot_be_set_is_said_and_a_question_is_left_to_the_model(slack, monkeypatch):
    monkeypatch.setattr(planning, "REMINDERS_A_PERSON", 1)
    slack.clock.set(WEDNESDAY)
    room, ana = slack.direct[slack.ana], slack.ana
    for words, cause in (
        ("to feed the cat", "When?"),
        ("tomorrow", "Of what?"),
        ("every 5 minutes to blink", "every 15 minutes at most"),
        (f"tomorrow to {'x' * 600}", "500"),
    ):
        assert cause in (await slack.command(room, ana, "remind", words)).text
    assert await coming(slack) == []
    await slack.command(room, ana, "remind", "tomorrow to feed the cat")
    assert "limit of 1" in (await slack.command(room, ana, "remind", "tomorrow to feed the dog")).text
    assert (await slack.ask(room, ana, "remind me what we said about cats")).request


async def test_none_is_sent_for_someone_who_has_left_the_chat(scene):
    await scene.command(scene.team, scene.ana, "remind", "me in 2 hours to hand in the key")
    await scene.world.leave(scene.team, scene.ana)
    await scene.flush()
    assert await at(scene, scene.clock() + timedelta(hours=3)) == []


async def test_a_time_that_is_read_in_part_is_proposed_by_the_model_or_asked_for(slack):
    slack.clock.set(WEDNESDAY)
    room, ana = slack.direct[slack.ana], slack.ana
    assert "have set nothing" in (await slack.command(room, ana, "remind", "me at 9 on payday to save")).text
    slack.model.call("propose_reminder", text="save", cron="last day of every month at 9").say("Fine.")
    asked = await slack.ask(room, ana, "remind me at 9 on payday to save")
    assert "Shall I remind you on the last day of the month at 09:00" in asked.text and await coming(slack) == []
    await slack.ask(room, ana, "yes")
    assert [one.next_at.day for one in await coming(slack)] == [31]


async def test_a_doubtful_time_waits_for_a_yes_and_a_repeat_stops_at_its_end(slack):
    slack.clock.set(WEDNESDAY)
    asked = await slack.ask(slack.team, slack.ana, "remind us every day at 10 until next friday to vote")
    assert "Shall I remind this chat daily at 10:00, until Fri, Mar 6, 2037" in asked.text
    await slack.ask(slack.team, slack.ana, "yes")
    shown = [len(await at(slack, datetime(2037, 3, day, 10, tzinfo=UTC))) for day in (5, 6, 7)]
    assert (shown, await coming(slack), slack.model.requests) == ([1, 1, 0], [], [])


async def test_one_is_moved_by_its_owner_and_snoozed_until_its_words_are_gone(slack):
    slack.clock.set(WEDNESDAY)
    await slack.ask(slack.team, slack.ana, "remind me on Friday at 9 to call the zymurgist")
    (stored,) = await coming(slack)
    assert "no such" in (await slack.command(slack.team, slack.ben, "reminders", f"move {stored.id} to 5pm")).text
    await slack.command(slack.team, slack.ana, "reminders", f"move {stored.id} to 5pm")
    due = datetime(2037, 3, 6, 17, tzinfo=UTC)
    assert await at(slack, due - timedelta(minutes=1)) == [] and len(await at(slack, due)) == 1

    assert "No reminder" in (await slack.ask(slack.team, slack.ben, "snooze")).text
    await slack.ask(slack.team, slack.ana, "snooze for 2 hours")
    (again,) = await at(slack, due + timedelta(hours=2, minutes=1))
    assert "zymurgist" in again.text
    await at(slack, due + timedelta(hours=15))

    async def has_no_words():
        return not await slack.store.schedules.delivered(stored.chat_id, since=WEDNESDAY)

    await eventually(has_no_words)


async def test_somebody_else_in_the_group_is_reminded_and_can_cancel_it(scene):
    scene.clock.set(WEDNESDAY)
    await scene.say(scene.team, scene.ben, "hello")
    assert "only in a group" in (await scene.ask(scene.direct[scene.ana], scene.ana, "remind Ben at 4 to pay")).text
    asked = await scene.ask(scene.team, scene.ana, "remind Ben every day at 4 to bring the key")
    assert "I'll remind Ben daily at 16:00" in asked.text
    (reminder,) = await at(scene, WEDNESDAY + timedelta(hours=3))
    assert "Reminder for Ben from Ana: bring the key" in reminder.text and list(reminder.pinged) == [scene.ben.id]
    await scene.command(scene.team, scene.ben, "reminders", "cancel all")
    assert await coming(scene) == []
