import asyncio
import logging
import traceback
from urllib.parse import parse_qs, urlsplit

import pytest

from adapters.discord import backlog, gateway
from adapters.discord.platform import DiscordPlatform
from bot.events import Address, Deleted, Posted
from bot.platform import MisconfiguredError, Part, PlatformError, UnavailableError
from tests.standins.discord import model
from tests.waiting import eventually


async def test_the_invite_asks_for_just_the_permissions_that_kith_uses(stage):
    scene = await stage()
    checkup = await scene.platform.check()
    query = parse_qs(urlsplit(checkup.invite).query)
    needed = model.VIEW | model.HISTORY | model.SEND | model.SEND_IN_THREADS | model.ATTACH | model.ADD_REACTIONS
    assert query == {
        "client_id": [scene.world.server.kith],
        "scope": ["bot applications.commands"],
        "permissions": [str(needed)],
    }
    assert (checkup.identity, checkup.warnings, scene.world.gateway.identified) == ("Kith", (), 0)


async def test_a_missing_content_intent_is_named_by_the_check_and_by_the_run(stage):
    scene = await stage(content_intent=False)
    [fault] = (await scene.platform.check()).faults
    assert "Message Content Intent" in fault
    with pytest.raises(MisconfiguredError, match="Message Content Intent"):
        await scene.platform.run(scene.inbox)


async def test_the_check_warns_when_commands_go_to_another_server(stage):
    scene = await stage()
    scene.world.api.portal["interactions_endpoint_url"] = "https://example.org/discord"
    [warning] = (await scene.platform.check()).warnings
    assert "Interactions Endpoint URL" in warning


@pytest.mark.parametrize("token", ["FAKE-canary.wrong", "FAKE-canary\nsecond line", "FAKE-canary…", ""])
async def test_a_bad_token_is_named_but_not_shown(stage, clock, token):
    scene = await stage()
    platform = DiscordPlatform(token, **scene.world.config, commands=(), clock=clock)
    for call in (platform.check, lambda: platform.run(scene.inbox)):
        with pytest.raises(MisconfiguredError, match="DISCORD_BOT_TOKEN") as caught:
            await call()
        assert "canary" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(("code", "cause"), [(4004, "TOKEN"), (4011, "sharded"), (4013, "upgrade"), (4014, "Intent")])
async def test_a_fatal_close_code_ends_the_run_with_its_cause(scene, world, code, cause):
    await world.drop(code)
    with pytest.raises(MisconfiguredError, match=cause):
        await scene.task
    assert not scene.platform.serves(scene.place(scene.general))


async def test_an_event_that_the_library_cannot_read_ends_only_this_connection(scene, world):
    await world.gateway.emit("MESSAGE_CREATE", {"channel_id": scene.general.id})
    with pytest.raises(UnavailableError, match="unreadable"):
        await scene.task


async def test_a_failed_first_connection_can_be_tried_again(stage):
    scene = await stage()
    scene.world.gateway.reachable = False
    with pytest.raises(UnavailableError, match="gateway cannot be reached"):
        await scene.platform.run(scene.inbox)
    scene.world.gateway.reachable = True
    async with scene.running():
        assert scene.platform.serves(scene.place(scene.general))


async def test_a_gateway_that_stays_away_ends_the_run(scene, world, monkeypatch):
    monkeypatch.setattr(gateway, "RESUMING_SECONDS", 0)
    world.gateway.reachable = False
    await world.drop()
    with pytest.raises(UnavailableError):
        await scene.task


async def test_a_resumed_session_brings_what_was_missed_and_is_no_gap(scene, world):
    first = await world.say(scene.general, scene.ana, "one")
    await world.drop()
    await world.delete(scene.general, first)
    await world.say(scene.general, scene.ana, "two")
    assert [type(event) for event in await scene.settled()] == [Posted, Deleted, Posted]
    assert (world.gateway.resumed, world.gateway.identified, scene.inbox.gaps) == (1, 1, [0])


async def test_a_session_that_discord_has_forgotten_is_a_gap_in_which_rights_may_have_changed(scene, world):
    await world.drop()
    world.gateway.session = None
    await world.say(scene.general, scene.ana, "missed")
    await eventually(lambda: len(scene.inbox.gaps) == 2)
    assert [(event.kind, event.place.space) for event in await scene.settled()] == [("rights", world.server.id)]


async def test_a_new_session_is_reported_as_a_gap_before_any_newer_message(stage):
    scene = await stage()
    async with scene.running():
        await scene.heard(await scene.world.say(scene.general, scene.ana, "before"))
    await scene.world.say(scene.general, scene.ana, "missed")

    async def speak_at_once():
        await eventually(lambda: scene.world.gateway.identified == 2)
        return await scene.world.say(scene.general, scene.ana, "after")

    speaking = asyncio.create_task(speak_at_once())
    async with scene.running():
        await scene.heard(await speaking)
    assert ([event.text for event in scene.inbox.events], scene.inbox.gaps) == (["before", "after"], [0, 1])


async def test_events_keep_their_order_through_a_slow_and_failing_inbox(scene, world):
    scene.inbox.open.clear()
    scene.inbox.failures = 2
    archived = await world.thread(scene.general, scene.ana)
    old = await world.say(scene.general, scene.ana, "old", thread=archived)
    await world.archive(archived)
    await world.command(scene.general, scene.ana, "help")
    await eventually(lambda: world.interactions[0].thinking)
    await world.delete(scene.general, old)
    said = [await world.say(scene.general, scene.ana, str(number)) for number in range(300)]
    await world.overwrite(scene.general, scene.ben.id, deny=model.VIEW)

    async def all_have_arrived():
        return not (await scene.platform.openness(scene.place(scene.general))).public

    await eventually(all_have_arrived)
    scene.inbox.open.set()
    events = await scene.settled()
    assert [event.kind for event in events] == ["posted", "invoked", "deleted", *["posted"] * 300, "rights"]
    assert [event.id for event in events[3:-1]] == said
    assert max(scene.inbox.batches) == backlog.BATCH


async def test_a_full_queue_hangs_up_and_is_handed_over_by_the_next_run(stage, monkeypatch):
    monkeypatch.setattr(backlog, "LIMIT", 3)
    monkeypatch.setattr("adapters.discord.platform.PARTING_SECONDS", 0)
    scene = await stage()
    async with scene.running():
        scene.inbox.open.clear()
        for number in range(5):
            await scene.world.say(scene.general, scene.ana, str(number))
        with pytest.raises(UnavailableError, match="waiting to be stored"):
            await scene.task
    scene.inbox.open.set()
    async with scene.running():
        assert ([event.text for event in scene.inbox.events], scene.inbox.gaps) == (["0", "1", "2"], [0, 3])


async def test_no_log_or_error_holds_a_token_or_what_people_wrote(stage, caplog):
    caplog.set_level(logging.DEBUG)
    scene = await stage()
    errors = []
    async with scene.running():
        await scene.invoke("help", expired=True)
        command = await scene.invoke("memories", "my password is swordfish")
        for status in (400, 401, 404, 429, 500):
            scene.world.fail(status)
            with pytest.raises(PlatformError) as caught:
                await scene.platform.send(Address(command.place, ticket=command.ticket), Part("Hi", "Hi"), "key")
            errors += traceback.format_exception(caught.value)
    assert "could not be acknowledged" in caplog.text
    assert not [word for word in ("canary", "swordfish") if word in caplog.text + "".join(errors)]
