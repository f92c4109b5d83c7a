"""One bad message, one loud chat or one lost connection holds up nobody else."""

import re

import pytest

from bot.outbound.outbox import PATIENCE
from bot.retries import MAX_ATTEMPTS
from bot.runtime import answers, lanes
from bot.runtime.lanes import LANES_OF_A_CHAT
from kg.memory.memory import Memory
from tests.waiting import eventually


def echo(request):
    return "Answer to " + " ".join(re.findall(r"question \d+", request.turns[-1][1].rpartition("to answer:")[2]))


def texts_in(scene, room):
    return [message.text for message in scene.since(0) if message.room == room.id]


@pytest.fixture
def crashing_turns(monkeypatch):
    """No known input crashes a turn, so one is made to. Holds the question of each turn that crashed."""
    answer, crashed = answers.answer, []

    async def crash_or_answer(kith, question, show):
        if "poison" in question.text:
            crashed.append(question.text)
            raise ZeroDivisionError(question.text)
        return await answer(kith, question, show)

    monkeypatch.setattr(answers, "answer", crash_or_answer)
    monkeypatch.setattr(lanes, "RETRY_SECONDS", 0.01)
    return crashed


async def test_a_message_that_crashes_its_turn_gets_a_notice_and_blocks_nobody(scene, crashing_turns, caplog):
    room, scene.model.responder = scene.direct[scene.ana], echo
    assert (await scene.ask(room, scene.ana, "what is poison?")).text == scene.kith.notices.in_language("en", "failed")
    assert len(crashing_turns) == MAX_ATTEMPTS
    assert (await scene.ask(room, scene.ana, "and question 1?")).text == "Answer to question 1"
    assert "inbox: 0 waiting, 1 failed" in (await scene.command(scene.team, scene.olga, "status")).text
    assert "ZeroDivisionError" in caplog.text and "what is poison" not in caplog.text


async def test_a_burst_is_taken_apart_so_that_only_its_bad_message_goes_unanswered(stage, crashing_turns):
    scene = await stage("telegram")
    await scene.cast()
    room, scene.model.responder = scene.direct[scene.ana], echo
    for text in ("question 1?", "poison?", "question 2?"):
        last = await scene.world.say(room, scene.ana, text)
    await scene.start()
    await scene.arrived(room, last)
    failed = scene.kith.notices.in_language("en", "failed")
    assert texts_in(scene, room) == ["Answer to question 1", failed, "Answer to question 2"]
    assert crashing_turns == ["question 1?\npoison?\nquestion 2?"] * 2 + ["poison?\nquestion 2?"] * 2 + ["poison?"] * 3


async def test_a_message_that_cannot_be_stored_takes_none_of_its_batch_along(stage, monkeypatch):
    prepare = Memory.prepare

    async def crash_or_prepare(memory, messages):
        if any("poison" in message.text for message in messages):
            raise ZeroDivisionError
        return await prepare(memory, messages)

    monkeypatch.setattr(Memory, "prepare", crash_or_prepare)
    monkeypatch.setattr(lanes, "RETRY_SECONDS", 0.01)
    scene = await stage("telegram")
    await scene.cast()
    texts = [f"Remark {number}." for number in range(10)]
    for text in (*texts[:5], "poison", *texts[5:]):
        last = await scene.world.say(scene.team, scene.ana, text)
    await scene.start()
    await scene.arrived(scene.team, last)
    assert [message.text for message in await scene.stored()] == texts
    assert await scene.store.inbox.counts() == {"waiting": 0, "failed": 1}


async def test_a_flooding_chat_does_not_starve_the_others(stage):
    scene = await stage("slack")
    await scene.cast()
    scene.configure(usage={"answers_per_hour": 0})
    await scene.start()
    flood = 2 * LANES_OF_A_CHAT
    scene.model.stall("Yes.", times=LANES_OF_A_CHAT)
    for number in range(flood):
        await scene.world.say(scene.team, scene.ben, f"question {number}?", mention=True)
        for _ in range(5):
            await scene.world.say(scene.team, scene.ben, "more and more")
    await eventually(lambda: scene.model.stalled == LANES_OF_A_CHAT)

    quiet = scene.direct[scene.ana]
    await scene.world.say(quiet, scene.ana, "are you there?")
    await eventually(lambda: texts_in(scene, quiet))
    assert len(scene.model.requests) == LANES_OF_A_CHAT + 1
    scene.model.release()
    await scene.settled()
    assert len(scene.model.requests) == flood + 1


@pytest.fixture
async def cut_off(slack):
    """A question and a command wait in the inbox, for a chat that no connection reaches any more."""
    (platform,) = slack.kith.connections.platforms
    platform.serves = lambda place: False
    await slack.world.say(slack.team, slack.ana, "are you there?", mention=True)
    await slack.world.command(slack.team, slack.ana, "usage")

    async def both_wait():
        rows = await slack.store.database.all("SELECT lane FROM inbox WHERE finished_at IS NULL")
        return {"answer", "command"} <= {lane.split()[0] for (lane,) in rows}

    await eventually(both_wait)
    return slack


async def waiting(scene, count):
    return (await scene.store.inbox.counts())["waiting"] == count


async def test_a_purged_chats_question_leaves_the_inbox(cut_off):
    await cut_off.kith.memory.forgetting.chat(await cut_off.store.chats.find("slack", cut_off.team.id))
    await eventually(lambda: waiting(cut_off, 1))
    assert not cut_off.model.requests


async def test_no_job_waits_for_ever_for_a_chat_that_is_out_of_reach(cut_off):
    cut_off.clock.advance(seconds=PATIENCE.total_seconds())
    await eventually(lambda: waiting(cut_off, 0))
    assert [job.error for job in await cut_off.store.inbox.failures(5)] == ["slack is not connected"] * 2
