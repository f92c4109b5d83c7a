"""What every platform's adapter must do, through its real library and its stand-in."""

import asyncio
import logging
import traceback
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest

from adapters.markup import utf16_length
from bot.events import Address, Deleted, Edited, File, Invoked, Membership, Posted, Reacted
from bot.platform import Platform, PlatformError, RefusedError, UnavailableError
from kg.clock import system_clock
from kg.types.identity import Place
from tests.standins.listening import COMMANDS, Listener, listening
from tests.standins.world import Room, User, World
from tests.waiting import eventually

EVERYWHERE = ("telegram", "discord", "slack")


def only_on(*platforms):
    return pytest.mark.parametrize("world", platforms, indirect=True)


@pytest.fixture(params=EVERYWHERE)
async def world(request):
    stand_in = getattr(import_module(f"tests.standins.{request.param}"), f"{request.param.title()}StandIn")
    async with stand_in() as world:
        yield world


@dataclass
class Scene:
    """Ana, an admin, and Ben are in `team`. Only Ana is in `leads`. Cy takes no direct messages."""

    world: World
    platform: Platform
    inbox: Listener
    ana: User
    ben: User
    cy: User
    team: Room
    leads: Room

    async def hear(self, text="hello", *, room=None, user=None, **how):
        return await self.inbox.posted(await self.world.say(room or self.team, user or self.ana, text, **how))

    async def address(self, **how):
        return Address((await self.hear(**how)).place)

    async def send(self, to, markdown):
        """What people see of it."""
        before = len(self.world.shown)
        for number, part in enumerate(self.platform.render(markdown)):
            await self.platform.send(to, part, f"reply-{before}-{number}")
        return self.world.shown[before:]


@pytest.fixture
async def scene(world):
    ana, ben = await world.user("Ana", admin=True), await world.user("Ben")
    cy = await world.user("Cy", accepts_direct=False)
    team = await world.group("team", [ana, ben, cy], topics=True)
    leads = await world.group("leads", [ana], private=True)
    platform = world.platform_for(COMMANDS, system_clock)
    async with listening(platform) as inbox:
        await world.connected()
        yield Scene(world, platform, inbox, ana, ben, cy, team, leads)


async def test_check_names_the_bot_without_running(world):
    platform = world.platform_for(COMMANDS, system_clock)
    checkup = await platform.check()
    assert "kith" in checkup.identity.lower()
    assert checkup.warnings == ()
    assert platform.name == world.platform


async def test_a_place_is_served_only_while_running(world):
    ana = await world.user("Ana")
    team = await world.group("team", [ana])
    platform = world.platform_for(COMMANDS, system_clock)
    async with listening(platform) as inbox:
        await world.connected()
        place = (await inbox.posted(await world.say(team, ana, "hello"))).place
        assert platform.serves(place)
        assert not platform.serves(Place("elsewhere", place.id))
    assert not platform.serves(place)
    with pytest.raises(UnavailableError):
        await platform.send(Address(place), platform.render("late")[0], "late")


async def test_a_group_message_arrives_with_its_place_sender_time_and_link(scene):
    time = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=5)
    message = await scene.hear("We chose Postgres: 2 < 3 & 🦊", time=time)
    assert message.text == "We chose Postgres: 2 < 3 & 🦊"
    place, sender = message.place, message.sender
    assert (place.platform, place.id, place.name, place.direct) == (scene.world.platform, scene.team.id, "team", False)
    assert (sender.platform, sender.id, sender.name, sender.is_bot) == (place.platform, scene.ana.id, "Ana", False)
    assert abs(message.time - time) < timedelta(seconds=1)
    assert message.link.startswith("https://")
    assert (message.thread, message.mentions_kith, message.replies_to_kith) == (None, False, False)


async def test_a_direct_message_arrives_in_the_place_that_direct_place_names(scene):
    room = await scene.world.direct(scene.ben)
    message = await scene.hear(room=room, user=scene.ben)
    found = await scene.platform.direct_place(scene.ben.id)
    assert (message.place.id, message.place.direct) == (found.id, found.direct) == (room.id, True)


async def test_an_opening_mention_of_kith_is_noted_and_left_out(scene):
    message = await scene.hear("what did we choose?", mention=True)
    assert (message.mentions_kith, message.text, message.mentions) == (True, "what did we choose?", ())


async def test_an_answer_to_kith_is_noted(scene):
    [shown] = await scene.send(await scene.address(), "Postgres.")
    assert (await scene.hear("why?", reply_to=shown.id)).replies_to_kith


async def test_kith_never_hears_itself(scene):
    to = await scene.address()
    [shown] = await scene.send(to, "Postgres.")
    await scene.platform.edit(to, shown.id, scene.platform.render("SQLite.")[0])
    await scene.hear("and then")
    assert {message.sender.id for message in scene.inbox.all(Posted)} == {scene.ana.id}
    assert not scene.inbox.all(Edited)


async def test_another_bot_is_marked_as_one(scene):
    bot = await scene.world.user("Alerts", bot=True)
    await scene.world.join(scene.team, bot)
    assert (await scene.hear("disk is full", user=bot)).sender.is_bot


async def test_an_edit_keeps_the_id_and_the_first_time(scene):
    message = await scene.hear("We chose MySQL")
    await scene.world.edit(scene.team, message.id, "We chose Postgres")
    edited = (await scene.inbox.first(Edited)).message
    assert (edited.id, edited.text, edited.time) == (message.id, "We chose Postgres", message.time)
    assert edited.sender.id == scene.ana.id


@only_on("discord", "slack")
async def test_a_deletion_is_reported(scene):
    message = await scene.hear()
    await scene.world.delete(scene.team, message.id)
    assert (await scene.inbox.first(Deleted, ids=(message.id,))).place.id == scene.team.id


async def test_a_reaction_is_reported_when_added_and_when_taken_back(scene):
    [shown] = await scene.send(await scene.address(), "Postgres.")
    for added in (True, False):
        await scene.world.react(scene.team, scene.ben, shown.id, "👍", added=added)
        reacted = await scene.inbox.first(Reacted, added=added)
        assert (reacted.place.id, reacted.sender.id) == (scene.team.id, scene.ben.id)
        assert (reacted.message_id, reacted.emoji) == (shown.id, "👍")


async def test_a_native_command_is_invoked_and_can_be_answered(scene):
    await scene.world.command(scene.team, scene.ben, "remember", "the door code changes on Monday")
    invoked = await scene.inbox.first(Invoked)
    assert (invoked.command, invoked.arguments) == ("remember", "the door code changes on Monday")
    assert (invoked.place.id, invoked.sender.id) == (scene.team.id, scene.ben.id)
    await scene.send(Address(invoked.place, ticket=invoked.ticket), "Noted.")
    assert [(shown.room, shown.only_for) for shown in scene.world.shown if shown.text == "Noted."] == [
        (scene.team.id, None)
    ]
    assert not scene.inbox.all(Posted)


async def test_a_leaver_is_reported_and_can_no_longer_read(scene):
    place = (await scene.hear()).place
    assert await scene.platform.can_read(place, scene.ben.id)
    await scene.world.leave(scene.team, scene.ben)
    assert (await scene.inbox.first(Membership, present=False)).account.id == scene.ben.id
    assert not await scene.platform.can_read(place, scene.ben.id)


async def test_only_its_members_can_read_a_private_group(scene):
    place = (await scene.hear(room=scene.leads)).place
    assert await scene.platform.can_read(place, scene.ana.id)
    assert not await scene.platform.can_read(place, scene.ben.id)
    assert not (await scene.platform.openness(place)).public


async def test_admins_are_told_from_members(scene):
    place = (await scene.hear()).place
    assert (await scene.platform.standing(place, scene.ana.id)).admin
    assert not (await scene.platform.standing(place, scene.ben.id)).admin


async def test_after_its_removal_kith_knows_and_is_refused(scene):
    to = await scene.address(room=scene.leads)
    await scene.world.remove_kith(scene.leads)
    await scene.inbox.first(Membership, account=None, present=False)
    with pytest.raises(RefusedError):
        await scene.send(to, "anyone there?")


async def test_bold_and_links_render_and_all_else_arrives_unchanged(scene):
    markdown = "**Done**: see [notes](https://example.org/a_b_c), set max_retry_count, 2 < 3 & a lone *"
    [shown] = await scene.send(await scene.address(), markdown)
    assert shown.text == "Done: see notes, set max_retry_count, 2 < 3 & a lone *"
    assert (shown.bold, shown.links, shown.previews) == (["Done"], ["https://example.org/a_b_c"], False)


async def test_a_citation_is_a_link_and_a_bare_address_is_untouched(scene):
    markdown = r"Postgres [\[1\]](https://example.org/m/1), see https://example.org/__init__.py?a=1&b=2"
    [shown] = await scene.send(await scene.address(), markdown)
    assert shown.text == "Postgres [1], see https://example.org/__init__.py?a=1&b=2"
    assert "https://example.org/m/1" in shown.links


async def test_a_long_run_of_emoji_is_split_and_whole(scene):
    shown = await scene.send(await scene.address(), "🦊" * 4500)
    assert "".join(message.text for message in shown) == "🦊" * 4500
    assert all(utf16_length(message.text) <= 4096 for message in shown)


async def test_long_code_is_split_between_lines_and_stays_code(scene):
    lines = [f"total_{number} = a * b * c < {number}" for number in range(200)]
    shown = await scene.send(await scene.address(), "Try this.\n\n```python\n" + "\n".join(lines) + "\n```")
    assert len(shown) > 1
    assert [line for message in shown for line in message.text.split("\n") if line] == ["Try this.", *lines]


async def test_nobody_is_pinged_by_a_send_or_an_edit(scene):
    noise = f"@everyone @here <@&4455> <!channel> <@{scene.ben.id}> @ben_user [Ben](tg://user?id={scene.ben.id})"
    to = await scene.address()
    [shown] = await scene.send(to, noise)
    assert shown.pinged == []
    await scene.platform.edit(to, shown.id, scene.platform.render(f"{noise} again")[0])
    assert scene.world.shown[-1].pinged == []


async def test_a_reminder_pings_its_one_person_even_in_a_full_message(scene):
    message = await scene.hear(user=scene.ben)
    to = Address(message.place, notify=message.sender)
    await scene.platform.send(to, scene.platform.render("@everyone " + "x" * 9000)[0], "reminder")
    assert [shown.pinged for shown in scene.world.shown] == [[scene.ben.id]]


async def test_every_part_of_an_answer_stays_in_its_thread(scene):
    threads = [await scene.world.thread(scene.team, scene.ana) for _ in range(2)]
    questions = [await scene.hear("well?", thread=thread) for thread in threads]
    assert [(asked.place.id, asked.thread) for asked in questions] == [(scene.team.id, thread) for thread in threads]
    for asked in reversed(questions):
        shown = await scene.send(scene.platform.answer_address(asked), "word " * 1000)
        assert len(shown) > 1
        assert {(message.room, message.thread) for message in shown} == {(scene.team.id, asked.thread)}


async def test_a_message_can_be_edited_twice_alike_and_deleted(scene):
    to = await scene.address()
    message_id = await scene.platform.send(to, scene.platform.render("Post")[0], "streamed")
    for _ in range(2):
        await scene.platform.edit(to, message_id, scene.platform.render("**Postgres** https://example.org")[0])
    [shown] = scene.world.shown
    assert (shown.id, shown.bold, shown.previews) == (message_id, ["Postgres"], False)
    await scene.platform.delete(to, message_id)
    assert scene.world.shown[0].deleted


async def test_private_output_reaches_that_person_alone(scene):
    direct = await scene.world.direct(scene.ben)
    asked = await scene.hear(user=scene.ben)
    [shown] = await scene.send(replace(scene.platform.answer_address(asked), only_for=scene.ben.id), "Your secret.")
    assert shown.room == direct.id or shown.only_for == scene.ben.id


async def test_private_output_is_never_posted_in_the_group(scene):
    to = replace(await scene.address(user=scene.cy), only_for=scene.cy.id)
    await asyncio.gather(
        scene.send(to, "Your secret."), scene.platform.send_file(to, File("you.md", "secret")), return_exceptions=True
    )
    assert not [shown for shown in scene.world.shown if shown.room == scene.team.id and shown.only_for != scene.cy.id]


async def test_a_file_is_sent_whole(scene):
    await scene.platform.send_file(await scene.address(), File("memories.md", "Grüße 🦊"))
    assert [shown.files for shown in scene.world.shown] == [{"memories.md": "Grüße 🦊".encode()}]


async def test_an_attachment_is_downloaded_up_to_the_limit(scene):
    content = b"%PDF" + bytes(range(256)) * 100
    message = await scene.hear("the plan", file=("plan.pdf", "application/pdf", content))
    [attachment] = message.attachments
    assert (message.text, attachment.name, attachment.media_type) == ("the plan", "plan.pdf", "application/pdf")
    assert "FAKE-canary" not in attachment.ref
    assert await scene.platform.download(attachment, len(content)) == content
    for described in (attachment, replace(attachment, size=None)):
        with pytest.raises(RefusedError):
            await scene.platform.download(described, len(content) - 1)


async def test_a_voice_note_is_marked(scene):
    message = await scene.hear("", file=("note.ogg", "audio/ogg", b"OggS"))
    assert [attachment.voice for attachment in message.attachments] == [True]


async def test_kith_reacts_and_shows_that_it_is_working(scene):
    asked = await scene.hear()
    to = scene.platform.answer_address(asked)
    for emoji in "👍👀👌":
        await scene.platform.react(to, asked.id, emoji)
        assert (asked.id, emoji) in scene.world.reactions
    to = scene.platform.answer_address(await scene.hear("and?"))
    await scene.platform.show_working(to, True)
    await scene.platform.show_working(to, False)
    assert scene.team.id in scene.world.working
    assert scene.platform.pace(asked.place) > 0


async def test_a_long_wait_that_the_platform_names_is_passed_on(scene):
    to = await scene.address()
    scene.world.fail(429, retry_after=120)
    with pytest.raises(UnavailableError) as caught:
        await scene.send(to, "hello")
    assert caught.value.retry_after == pytest.approx(120, abs=1)


async def test_a_forbidden_send_is_refused(scene):
    to = await scene.address()
    scene.world.fail(403)
    with pytest.raises(RefusedError):
        await scene.send(to, "hello")


async def test_no_error_shows_a_token(scene, caplog):
    caplog.set_level(logging.INFO)
    to = await scene.address()
    for status in (503, 401):
        scene.world.fail(status)
        with pytest.raises(PlatformError) as caught:
            await scene.send(to, "hello")
        assert "FAKE-canary" not in "".join(traceback.format_exception(caught.value))
    assert "FAKE-canary" not in caplog.text + repr(scene.platform)


async def test_messages_arrive_again_after_a_dropped_connection(scene):
    await scene.hear("before")
    await scene.world.drop()
    await scene.world.connected()
    assert (await scene.hear("after")).text == "after"


async def test_a_repeated_event_keeps_its_identity(scene):
    await scene.hear("once")
    await scene.world.repeat_last()
    await scene.hear("later")
    assert len({(message.place.id, message.id) for message in scene.inbox.all(Posted, text="once")}) == 1


@only_on("telegram", "slack")
async def test_a_message_is_acknowledged_only_once_it_is_stored(scene):
    scene.inbox.broken = True
    message_id = await scene.world.say(scene.team, scene.ana, "keep this")
    await eventually(lambda: any(event.kind == "posted" for event in scene.inbox.refused))
    await scene.platform.check()
    assert (scene.team.id, message_id) not in scene.world.acknowledged
    scene.inbox.broken = False
    await scene.world.repeat_last()
    await scene.inbox.posted(message_id)
    await eventually(lambda: (scene.team.id, message_id) in scene.world.acknowledged)


@only_on("discord", "slack")
async def test_history_comes_oldest_first_with_its_threads(scene):
    said = [await scene.hear(text) for text in ("one", "two", "three")]
    thread = await scene.world.thread(scene.team, scene.ana)
    said.append(await scene.hear("four", thread=thread))
    pages = scene.platform.history(said[0].place, said[0].time - timedelta(minutes=1))
    ids = [message.id for message in said]
    found = [message async for page in pages for message in page if message.id in ids]
    assert [(message.id, message.thread) for message in found] == [(message.id, message.thread) for message in said]


@only_on("telegram")
async def test_history_is_refused_where_bots_get_none(scene):
    message = await scene.hear()
    with pytest.raises(RefusedError):
        await anext(scene.platform.history(message.place, message.time))
