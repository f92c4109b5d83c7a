"""Several processes on one PostgreSQL database."""

import asyncio
import copy
import re

import pytest

from bot.access.connections import ELSEWHERE
from tests.waiting import eventually


@pytest.fixture
async def beside():
    """Another process of a scene, on a machine of its own."""
    others = []

    def build(scene):
        others.append(other := copy.copy(scene))
        other.home, other.output, other._running = scene.home.with_name(f"home {len(others)}"), "", None
        return other

    yield build
    for other in others:
        await other.stop()


def held(scene):
    return scene.kith.connections.routes()


def echo(request):
    asked = re.findall(r"question \d+", request.turns[-1][1])
    return f"Answer to {asked[-1]}" if asked else "The wall will be painted [1]."


async def test_one_of_two_real_processes_is_killed_and_nothing_is_lost_or_written_twice(stage, postgres, beside):
    scene = await stage("telegram", database=postgres)
    await scene.cast()
    world, model, second, direct = scene.world, scene.model, beside(scene), scene.direct[scene.ana]
    model.responder = echo
    await scene.spawn()
    await second.spawn(wait=False)
    await scene.command(scene.team, scene.mo, "digest", "daily 09:00")
    await scene.say(scene.team, scene.mo, "We decided to paint the wall.")
    await eventually(lambda: "another process holds it" in second.output, 90)
    schedules, shown = scene.store.schedules, len(world.shown)

    def sent_to(room):
        return [message.text for message in scene.since(shown) if message.room == room.id]

    model.stall(times=2)
    await schedules.move_on((await schedules.coming("digest"))[0], scene.clock())
    await world.say(direct, scene.ana, "What is question 0?")
    await eventually(lambda: model.stalled == 2)
    for number in range(30):
        await world.say(scene.team, scene.people[number % 4], f"Remark {number}.")
        if number == 10:
            await eventually(lambda: scene.stored("Remark 10."))
        if number == 15:
            scene.process.kill()
            assert "connected as" not in second.output
    await eventually(lambda: sent_to(direct))
    # benchmarks/takeover.py waits for the dead process's claim to run out by itself.
    await schedules.runs.hold([run.id for run in await schedules.runs.open() if run.attempts == 1], scene.clock())
    await world.say(direct, scene.ana, "What is question 1?")
    await eventually(lambda: len(sent_to(direct)) >= 2 and sent_to(scene.team))
    await scene.settled()

    assert [message.text for message in await scene.stored("Remark")] == [f"Remark {n}." for n in range(30)]
    assert sent_to(direct) == ["Answer to question 0", "Answer to question 1"]
    assert (
        len(sent_to(scene.team))
        == len(await scene.store.database.all("SELECT 1 FROM writings WHERE kind = 'digest'"))
        == 1
    )
    assert await scene.store.database.problems() == []


async def test_platforms_are_spread_and_rights_stops_and_forgettings_hold_across_processes(stage, postgres, beside):
    scene = await stage("telegram", "slack", database=postgres)
    await scene.cast()
    second = beside(scene)
    await scene.start()
    await scene.say(scene.team, scene.ana, "The door code is marmosetto.")
    starting = asyncio.create_task(second.start())
    await eventually(lambda: second.kith and held(second))
    starting.cancel()
    await eventually(lambda: len(held(scene)) == 1)
    assert sorted(held(scene) + held(second)) == ["slack", "telegram"]
    assert ELSEWHERE in scene.kith.connections.trouble.values()
    holder, other = (scene, second) if held(scene) == ["telegram"] else (second, scene)

    scene.model.stall()
    await scene.world.say(scene.team, scene.ana, "tell me a long story", mention=True)
    await eventually(lambda: scene.model.stalled)
    await scene.command(scene.team, scene.ana, "stop")
    assert scene.since(0)[-1].text == scene.kith.notices.in_language("en", "stopped")

    team = await other.store.chats.find("telegram", scene.team.id)
    asked = other.kith.connections
    assert await asked.can_read(team.place, scene.ben.id) is True
    assert await asked.openness(team.place) == await holder.kith.connections.openness(team.place) is not None
    assert (await asked.standing(team.place, scene.mo.id)).admin
    await scene.world.leave(scene.team, scene.ben)
    await scene.flush()
    assert await asked.can_read(team.place, scene.ben.id) is False

    assert "marmosetto" in (await scene.ask(scene.team, scene.mo, "what is the door code?")).prompt
    await other.kith.memory.forgetting.messages(message.id for message in await scene.stored("marmosetto"))
    assert "marmosetto" not in (await scene.ask(scene.team, scene.mo, "what is the door code?")).prompt

    await holder.stop()
    await eventually(lambda: held(other) == ["slack", "telegram"])
    assert (await other.ask(scene.team, scene.mo, "still there?")).shown


async def test_a_process_rests_while_the_server_is_away_and_then_finishes_its_work(stage, postgres, postgres_server):
    scene = await stage("telegram", database=postgres)
    await scene.cast()
    await scene.start()
    scene.model.responder, direct = echo, scene.direct[scene.ana]
    scene.model.stall()
    await scene.world.say(direct, scene.ana, "What is question 0?")
    await eventually(lambda: scene.model.stalled)
    with postgres_server.away(postgres):
        await eventually(lambda: not held(scene))
        said = await scene.world.say(scene.team, scene.ben, "Said while the database was away.")
    await scene.arrived(scene.team, said)
    assert len(await scene.stored("was away")) == 1
    assert [message.text for message in scene.since(0)] == ["Answer to question 0"]
