import asyncio
import logging
import traceback
from itertools import count

import pytest
from aiohttp import web

from adapters.telegram import polling, transport
from adapters.telegram.platform import TelegramPlatform
from bot.events import Address, Invoked, Posted
from bot.platform import CommandInfo, MisconfiguredError, RefusedError, UnavailableError
from tests.standins.listening import COMMANDS, Listener, listening
from tests.standins.telegram import TelegramStandIn
from tests.standins.telegram.api import Refusal
from tests.standins.telegram.state import TOKEN
from tests.waiting import eventually


def in_full(error):
    """With every cause and context, even those that a traceback would hide."""
    return "".join(traceback.format_exception(error)) + (in_full(error.__context__) if error.__context__ else "")


@pytest.mark.parametrize("token", ["1000001:FAKE-canary-revoked", "FAKE-canary", "1:FAKE-canary/../x", ""])
async def test_a_bad_token_is_named_and_not_shown(world, clock, token):
    platform = TelegramPlatform(token, world.config["api_url"], COMMANDS, clock)
    for attempt in (platform.check(), platform.run(Listener(platform))):
        with pytest.raises(MisconfiguredError, match="TELEGRAM_BOT_TOKEN") as caught:
            await attempt
        assert "FAKE-canary" not in in_full(caught.value)


async def test_a_token_pasted_with_blank_space_works(world, clock):
    checkup = await TelegramPlatform(f" {TOKEN}\n", world.config["api_url"] + "/", COMMANDS, clock).check()
    assert (checkup.identity, checkup.invite) == ("@kith_bot", "https://t.me/kith_bot?startgroup=true")


async def test_a_token_revoked_while_polling_stops_the_connection(world, platform):
    world.poll_faults.append(Refusal(401))
    with pytest.raises(MisconfiguredError):
        await platform.run(Listener(platform))


async def test_an_outage_is_reported_without_the_token(clock, monkeypatch):
    monkeypatch.setattr(polling, "RETRY_SECONDS", (0,))
    async with TelegramStandIn() as world:
        platform = world.platform_for(COMMANDS, clock)
        running = asyncio.create_task(platform.run(Listener(platform)))
        await world.connected()
        world.poll_faults.extend([Refusal(502)] * 2)
    with pytest.raises(UnavailableError, match="Telegram is unavailable") as caught:
        await running
    assert "FAKE-canary" not in in_full(caught.value)


async def test_failed_polls_are_tried_again_and_no_log_holds_the_token(world, platform, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, polling.log.name)
    monkeypatch.setattr(polling, "RETRY_SECONDS", (0,) * 10)
    monkeypatch.setattr(polling, "POLL_SECONDS", 0.2)
    monkeypatch.setattr(polling, "ANSWER_SECONDS", 1.5)
    ana = await world.user("Ana")
    message_id = await world.say(await world.direct(ana), ana, "a file", file=("a.txt", "text/plain", b"a"))
    error_page = web.Response(status=502, text=f"<html>Cannot reach /bot{TOKEN}/getUpdates</html>")
    world.poll_faults.extend([asyncio.Event().wait, Refusal(500, f"/bot{TOKEN}"), error_page])
    async with listening(platform) as inbox:
        await platform.download((await inbox.posted(message_id)).attachments[0], 10)
    assert "Timed out" in caplog.text
    assert "Internal Server Error" in caplog.text
    assert "502" in caplog.text
    assert "FAKE-canary" not in caplog.text


async def test_a_send_that_is_not_answered_in_time_may_be_tried_again(chat, world, platform, monkeypatch):
    to = Address((await chat.hear()).place)
    monkeypatch.setattr(transport, "ANSWER_SECONDS", 0.05)
    world.stall(60)
    with pytest.raises(UnavailableError, match="Timed out"):
        await platform.send(to, platform.render("hello")[0], "key")


async def test_a_request_that_is_too_large_is_not_tried_again(chat, world, platform):
    to = Address((await chat.hear()).place)
    world.faults.append(web.Response(status=413, text="<html>too large</html>"))
    with pytest.raises(RefusedError):
        await platform.send(to, platform.render("hello")[0], "key")


async def test_a_second_program_on_the_same_bot_is_named(world, platform, clock):
    first = asyncio.create_task(platform.run(Listener(platform)))
    await world.connected()
    async with listening(world.platform_for(COMMANDS, clock)):
        with pytest.raises(UnavailableError, match="another program") as caught:
            await first
    assert caught.value.retry_after


async def test_a_webhook_is_removed_and_what_waited_arrives_in_order(world, platform):
    world.webhook = "https://example.org/hook"
    ana = await world.user("Ana")
    room = await world.direct(ana)
    said = [await world.say(room, ana, f"note {number}") for number in range(250)]
    assert "webhook" in (await platform.check()).warnings[0]
    async with listening(platform) as inbox:
        await eventually(lambda: len(world.acknowledged) == len(said))
    assert [message.id for message in inbox.all(Posted)] == said


async def test_update_ids_may_start_again_lower_after_a_quiet_time(chat, world):
    await chat.hear()
    await world.connected()
    quiet = world.updates.poll
    world.updates.wake("quiet")
    await eventually(lambda: world.updates.poll is not quiet)
    world.updates.ids = count(5)
    await world.drop()
    assert (await chat.hear("a week later")).text == "a week later"


async def test_privacy_mode_is_warned_of_and_leaves_only_commands(chat, world, platform):
    world.privacy_mode = True
    assert "/setprivacy" in (await platform.check()).warnings[0]
    room = await world.group("plain", [chat.ana], kith_admin=False)
    await world.say(room, chat.ana, "unheard", mention=True)
    await world.command(room, chat.ana, "help")
    await chat.inbox.first(Invoked)
    assert not chat.inbox.all(Posted)


async def test_a_rejected_menu_does_not_stop_the_bot(world, clock, caplog):
    async with listening(world.platform_for([CommandInfo("Not-Valid", "x")], clock)):
        assert "menu was not updated" in caplog.text
