"""`kith run` as a real process, from the pairing code to an answer that remembers."""

import asyncio
import re
import signal

from tests.standins.model import Rejection
from tests.waiting import eventually


async def test_pair_allow_state_restart_and_ask(stage, platform):
    scene = await stage(platform)
    world, model = scene.world, scene.model
    scene.configure(log_level="debug")
    olga, ana = await world.user("Olga"), await world.user("Ana")
    team, direct = await world.group("team", [olga, ana], topics=True), await world.direct(olga)
    await scene.spawn()

    await world.say(team, ana, "Said before anyone allowed this group.")
    await world.say(direct, olga, re.search(r"direct chat: (\S+)", scene.output)[1])
    await eventually(lambda: "You are now my owner" in scene.seen_by_all(direct))
    await scene.command(team, olga, "allow")
    assert "Anthropic" in scene.seen_by_all(team)
    await scene.say(team, ana, "The spare key is in locker ZK7731.")

    await scene.stop()
    assert scene.process.returncode == 0
    await scene.spawn()
    assert scene.output.count("has no owner yet") == 1
    thread = await world.thread(team, olga)
    model.say("It is in locker **ZK7731** [1].")
    asked = await scene.ask(team, olga, "where is the spare key?", thread=thread)

    assert "> The spare key is in locker ZK7731." in asked.prompt
    assert "before anyone allowed" not in asked.prompt
    assert [(message.room, message.thread, message.bold) for message in asked.shown] == [(team.id, thread, ["ZK7731"])]
    assert len(asked.shown[0].links) == 1
    assert scene.seen_by_all(team).count("Hello, I'm Kith") == 1
    assert "FAKE-canary" not in scene.output
    assert "Traceback" not in scene.output


async def test_a_turn_cut_short_by_sigterm_or_sigkill_is_finished_in_the_same_message(stage):
    scene = await stage("telegram")
    await scene.cast()
    room = scene.direct[scene.ana]
    scene.model.stall("The first half").stall("Another half").say("The whole answer.")
    await scene.spawn()
    await scene.world.say(room, scene.ana, "tell me a story")
    await eventually(lambda: "The first half" in scene.seen_by_all(room))
    await scene.stop()
    assert scene.process.returncode == 0

    await scene.spawn()
    await eventually(lambda: "Another half" in scene.seen_by_all(room))
    scene.process.send_signal(signal.SIGKILL)
    await scene.process.wait()
    await scene.stop()

    await scene.spawn()
    await scene.settled()
    assert [message.text for message in scene.since(0)] == ["The whole answer."]


async def test_a_bad_token_stops_one_platform_and_no_secret_is_logged(stage, kith):
    scene = await stage("telegram", "discord", "slack")
    await scene.cast()
    scene.env["DISCORD_BOT_TOKEN"] = "wrong-FAKE-canary"
    scene.configure(log_level="debug")
    scene.worlds = [scene.worlds[0], scene.worlds[2]]
    await scene.spawn()
    await eventually(lambda: re.search(r"discord is stopped: .*token", scene.output, re.IGNORECASE))

    await scene.world.drop()
    scene.world.fail(500)
    scene.model.then(Rejection(500, f"The key {scene.model.key} broke us."))
    assert (await scene.ask(scene.team, scene.ana, "are you there?")).text == "Hello from the stand-in."
    assert "discord has stopped" in scene.seen_by_all(scene.direct[scene.olga])
    assert "FAKE-canary" not in scene.output + "".join(message.markup for message in scene.world.shown)

    second = await asyncio.to_thread(kith, "run")
    assert (second.status, "Another `kith run`" in second.err) == (1, True)
