import asyncio
import logging
import traceback
from pathlib import Path

import pytest
import yaml

from adapters.slack.manifest import SCOPES, manifest
from adapters.slack.platform import SlackPlatform
from bot.platform import MisconfiguredError
from kg.types.identity import Place
from tests.waiting import eventually

GUIDE = Path(__file__).parents[3] / "docs" / "slack.md"


async def test_an_event_that_was_not_stored_comes_again(world, slack, room, ana):
    world.socket.ack_seconds, slack.failures = 0.5, 1
    ts = await world.say(room, ana, "hello")
    await eventually(lambda: (room.id, ts) in world.acknowledged)
    assert world.socket.deliveries[0].attempt >= 1
    assert slack.events[0].id == ts


async def test_a_refresh_opens_the_next_connection_and_closes_the_last_with_no_gap(world, slack, room, ana):
    (first,) = world.socket.connections
    await world.socket.announce_end("refresh_requested")
    await world.say(room, ana, "between")
    await eventually(lambda: first not in world.socket.connections and len(world.socket.connections) == 1)
    await world.say(room, ana, "after")
    await eventually(lambda: {event.text for event in slack.events} == {"between", "after"})
    assert slack.connections == 1


async def test_a_lost_connection_is_reported_as_a_gap(world, slack):
    await world.drop()
    await eventually(lambda: slack.connections == 2)


@pytest.mark.parametrize(
    ("tokens", "cause"),
    [
        (("xoxb-wrong-FAKE-canary", "{app}"), "bot token"),
        (("{bot}", "xapp-wrong-FAKE-canary"), "app token"),
        (("{app}", "{bot}"), "bot token"),
        (("{bot}", ""), "app token"),
        (("{bot}\nmore", "{app}"), "bot token"),
    ],
)
async def test_a_bad_token_is_named_and_never_shown(world, clock, tokens, cause):
    tokens = [token.format(bot=world.bot_token, app=world.app_token) for token in tokens]
    platform = SlackPlatform(*tokens, world.config["api_url"], [], clock)
    for attempt in (platform.check, lambda: platform.run(None)):
        with pytest.raises(MisconfiguredError, match=cause) as raised:
            await attempt()
        assert "FAKE-canary" not in "".join(traceback.format_exception(raised.value))


async def test_an_uninstalled_app_stops_trying(world, slack):
    await world.uninstall()
    with pytest.raises(MisconfiguredError, match="token_revoked"):
        await slack.task
    assert not slack.platform.serves(Place("slack", "C1", space=world.team))


async def test_socket_mode_that_is_switched_off_is_named(world, start):
    world.socket.enabled = False
    with pytest.raises(MisconfiguredError, match="Socket Mode is switched off"):
        await (await start()).task


async def test_a_second_copy_is_warned_of(slack, start, caplog):
    await start()
    assert "another connection" in caplog.text


async def test_stopping_leaves_no_task_behind(world, start, room):
    slack = await start()
    world.stall(600, method="users.info")
    await world.say(room, await world.user("Bo"), "hello")
    await eventually(lambda: not world.api.faults)
    slack.task.cancel()
    own = ("Lookups", "keep_rechecking", "Intake", "Translator", "SocketModeClient", "Connection", "SlackPlatform")
    await eventually(lambda: not any(name in t.get_coro().__qualname__ for t in asyncio.all_tasks() for name in own))
    assert not world.acknowledged


async def test_debug_logs_hold_no_secret_and_nobodys_words(world, start, room, ana, caplog, settled):
    caplog.set_level(logging.DEBUG)
    await start()
    await world.command(room, ana, "remember", "the vault is in Oslo")
    await settled()
    assert "FAKE-canary" not in caplog.text
    assert "Oslo" not in caplog.text


async def test_each_workspace_serves_its_own_places(world, start, room, ana):
    other = world.second_workspace()
    bo = await other.user("Bo")
    theirs = await other.group("general", [bo])
    first, second = await start(), await start(other)
    await other.say(theirs, bo, "hello")
    (posted,) = await second.heard(1)
    for place in (posted.place, Place("slack", theirs.id)):
        assert (first.platform.serves(place), second.platform.serves(place)) == (False, True)
    assert first.platform.serves(Place("slack", room.id))
    assert not first.platform.serves(Place("discord", room.id, space=world.team))
    assert first.events == []


async def test_an_event_for_another_workspace_is_left_for_it(world, slack, room, ana, caplog):
    await world.emit({"type": "channel_left", "channel": "C9"}, team="T9")
    await world.say(room, ana, "hello")
    await eventually(lambda: world.acknowledged)
    assert ([event.kind for event in slack.events], world.socket.deliveries[0].answer) == (["posted"], None)
    assert "an app of its own" in caplog.text


async def test_the_check_names_each_missing_scope(world, clock):
    platform = world.platform_for([], clock)
    checkup = await platform.check()
    assert (checkup.identity, checkup.warnings) == ("@kith in Acme", ())
    world.scopes -= {"files:read", "users:read"}
    files, users = (await platform.check()).warnings
    assert "files:read" in files
    assert "users:read" in users


def test_the_guide_holds_the_manifest_and_a_reason_for_each_scope():
    guide = GUIDE.read_text(encoding="utf-8")
    assert f"```yaml\n{manifest('Kith')}```" in guide
    for scope, purpose in SCOPES.items():
        assert f"| `{scope}` | {purpose} |" in guide


def test_any_name_gives_a_manifest_that_slack_accepts():
    app = yaml.safe_load(manifest("Jürgen's: #1 " + "x" * 40))
    assert app["display_information"]["name"] == "Jürgen's: #1 " + "x" * 22
    assert app["features"]["bot_user"]["display_name"] == "J-rgen-s-1-" + "x" * 22


async def test_the_check_names_the_channels_that_kith_is_not_in_and_what_it_cannot_check(world, clock, room, ana):
    rooms = [room, await world.group("random", [ana], with_kith=False), old := await world.group("old", [ana])]
    await world.change_room(old, "archive")
    groups = [Place("slack", each.id, name=each.name, space=world.team) for each in rooms]
    checkup = await world.platform_for([], clock).check(groups)
    assert checkup.warnings == ("Kith is not in #random, so it hears nothing new there: type `/invite @kith`.",)
    assert "Interactivity" in checkup.notes[0]
