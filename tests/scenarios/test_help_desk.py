import json
import re

import pytest

from tests.waiting import eventually

KNOWN = "The projector cable lives in the top drawer."


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("bot.helpdesk.desk.LOOK_SECONDS", 0.05)


def verdict(request):
    """Answers every question, with a true quote only where there is one."""
    number = re.search(r"\[(\d+)\][^\[]*top drawer", request.text.partition("The talk before")[0])
    quotes = [{"number": int(number[1]) if number else 1, "words": "in the top drawer"}]
    return json.dumps({"verdict": "answer", "quotes": quotes, "answer": "Ben said that it is in the top drawer."})


async def answers(scene, count):
    await eventually(lambda: len(scene.model.requests) >= count)
    await scene.flush()
    return [message for message in scene.world.shown if "Ben said" in message.text and not message.deleted]


async def test_a_question_that_has_waited_is_answered_once_from_the_past_and_a_thumb_down_removes_it(scene):
    team = scene.team
    scene.model.responder = verdict
    await scene.say(team, scene.ben, KNOWN)
    await scene.say(team, scene.ana, "who has the projector cable?")
    assert "moderator" in (await scene.command(team, scene.ana, "helpdesk", "on")).text
    scene.clock.advance(hours=1)
    await scene.command(team, scene.mo, "helpdesk", "on 5")
    assert "A 👎 removes such an answer" in scene.seen_by_all(team)

    scene.clock.advance(minutes=1)
    replied_to = await scene.say(team, scene.mo, "is the projector cable long enough?")
    await scene.say(team, scene.ben, "It is.", reply_to=replied_to)
    await scene.say(team, scene.ana, "where is the projector cable?")
    assert not scene.model.requests
    scene.clock.advance(minutes=6)
    [answer] = await answers(scene, 1)
    await scene.restart()
    assert "top drawer" in (await scene.command(team, scene.ana, "why")).text
    assert len(scene.model.requests) == 1

    await scene.world.react(team, scene.olga, answer.id, "👎")
    await eventually(lambda: answer.deleted)


async def test_it_stays_silent_where_the_past_does_not_hold_the_answer_and_faq_lists_that_question(slack):
    team = slack.team
    slack.model.responder = verdict
    await slack.command(team, slack.mo, "helpdesk", "on")
    slack.clock.advance(minutes=1)
    await slack.say(team, slack.ben, "The boiler was serviced in May.")
    for person in (slack.ana, slack.mo):
        await slack.say(team, person, "Who services the boiler?")
    asked = await slack.say(team, slack.ana, "what is the wifi password?")
    await slack.say(team, slack.ben, "It is on the fridge.", reply_to=asked)
    await slack.say(team, slack.mo, "whats the password for the wifi?")
    slack.clock.advance(minutes=11)
    assert await answers(slack, 2) == []
    often, _, unanswered = (await slack.command(team, slack.ana, "faq")).text.partition("with no answer")
    assert re.search(r"2× whats the password for the wifi.*It is on the fridge", often)
    assert "2× Who services the boiler?" in unanswered
