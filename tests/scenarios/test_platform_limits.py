"""Large workspaces and busy moments, under the platforms' own rate limits."""

import asyncio
from contextlib import suppress

import pytest

from bot.events import Address
from bot.platform import UnavailableError
from kg.types.identity import Place
from tests.waiting import eventually


async def known_groups(scene, rooms):
    """As if Kith had been in each for long."""
    places = [
        Place(scene.world.platform, room.id, name=room.name, space=getattr(scene.world, "team", None)) for room in rooms
    ]
    return {chat.id for chat in (await scene.store.chats.ensure_all(places)).values()}


def look_ups(world, since):
    """All calls but those that show the reply or fill the gap before the start, which depend on timing."""
    others = ("chat.", "reactions.", "assistant.", "conversations.history", "conversations.replies")
    return [method for method, _ in world.api.calls[since:] if not method.startswith(others)]


async def heard_by(scene, user):
    platform = scene.world.platform
    chat = await scene.store.chats.find(platform, scene.direct[user].id)
    return await scene.kith.audiences.of(chat, await scene.store.people.find(platform, user.id))


async def test_two_people_who_ask_directly_each_hear_all_thirty_channels_for_a_few_calls(stage):
    scene = await stage("slack")
    await scene.cast()
    rooms = [await scene.world.group(f"room{n}", [scene.ana, scene.ben], private=n % 2 == 0) for n in range(30)]
    await scene.start()
    chats = await known_groups(scene, rooms)
    for user in (scene.ana, scene.ben):
        before = len(scene.world.api.calls)
        await scene.ask(scene.direct[user], user, "what is new?")
        assert chats <= (await heard_by(scene, user)).whole
        assert len(look_ups(scene.world, before)) <= 2
    assert scene.world.limits.refused == []


async def test_with_two_thousand_channels_and_five_thousand_members_a_question_costs_ten_calls_at_most(stage):
    scene = await stage("slack")
    await scene.cast()
    world, ana = scene.world, scene.ana
    crowd = [await world.user(f"P{number}") for number in range(4_996)]
    world.conversations[scene.team.id].members += [user.id for user in crowd]
    public = [await world.group(f"public{n}", crowd[n : n + 3]) for n in range(1_000)]
    hers = [await world.group(f"hers{n}", [ana, crowd[n]], private=True) for n in range(700)]
    closed = [await world.group(f"closed{n}", [crowd[n]], private=True) for n in range(299)]
    world.socket.keeps_events = False
    for room in public[:200]:
        await world.change_room(room, "archive")
    await scene.start(paced=True)
    public, hers, closed = [await known_groups(scene, rooms) for rooms in (public, hers, closed)]
    await eventually(lambda: [method for method, _ in world.api.calls].count("users.list") == 6)

    for room in (scene.direct[ana], scene.team):
        before = len(world.api.calls)
        assert (await scene.ask(room, ana, "what is new?")).text == "Hello from the stand-in."
        assert len(look_ups(world, before)) <= 10
    before = len(world.api.calls)
    privately = await heard_by(scene, ana)
    in_team = await scene.kith.audiences.of(await scene.store.chats.find("slack", scene.team.id), None)
    assert public | hers <= privately.whole and not closed & privately.chats
    assert in_team.whole == public | {in_team.chat}
    assert (look_ups(world, before), world.limits.refused) == ([], [])


@pytest.mark.parametrize("platform", ["slack", "telegram"])
async def test_five_hundred_groups_are_all_searched_though_each_call_takes_a_tenth_of_a_second(stage, platform):
    scene = await stage(platform)
    await scene.cast()
    world = scene.world
    rooms = [await world.group(f"room{n}", [scene.ana], private=platform == "slack") for n in range(500)]
    await scene.start()
    await scene.say(scene.direct[scene.ana], scene.ana, "thanks")
    chats = await known_groups(scene, rooms)
    getattr(world, "api", world).latency = 0.1
    assert chats <= (await heard_by(scene, scene.ana)).whole


async def test_replies_that_are_written_at_once_keep_to_the_workspaces_limits_and_all_finish(stage):
    scene = await stage("slack")
    await scene.cast()
    world = scene.world
    await scene.start()
    world.limits.on_writing = True
    [platform] = scene.kith.connections.platforms
    places = [await platform.direct_place(user.id) for user in (scene.ana, scene.ben)]

    async def write(place):
        """A version for each word, as fast as they are taken."""
        posts = await scene.kith.outbox.begin(place.id, Address(place), "reply")
        for words in range(1, 60):
            with suppress(UnavailableError):
                await posts.show(platform, "word " * words, growing=True)
        await posts.show(platform, "Finished.")

    await asyncio.gather(*map(write, places))
    assert all(shown.edits > 5 for shown in scene.since(0))
    assert ([shown.text for shown in scene.since(0)], world.limits.refused) == (["Finished."] * 2, [])


async def test_archiving_a_channel_never_purges_it(slack):
    room = await slack.group("launch", [slack.olga, slack.ana])
    await slack.say(room, slack.ana, "The launch code word is marmosetto.")
    await slack.world.change_room(room, "archive")
    await slack.flush()
    assert (await slack.store.chats.find("slack", room.id)).removed_at is None
    assert "marmosetto" in (await slack.ask(slack.direct[slack.ben], slack.ben, "what is the launch code word?")).prompt


async def test_chats_that_could_not_be_confirmed_are_left_out_and_named_to_those_who_know_them(slack, caplog):
    plans = await slack.group("plans", [slack.olga, slack.ana], private=True)
    board = await slack.group("board", [slack.olga], private=True)
    await slack.say(board, slack.olga, "The board meets on Friday.")
    await slack.say(plans, slack.ana, "Good morning.")
    await slack.say(plans, slack.olga, "The launch code word is marmosetto.")
    slack.world.fail(500, times=9, method="users.conversations")
    asked = await slack.ask(slack.direct[slack.ana], slack.ana, "what is the launch code word?")
    assert "marmosetto" not in asked.prompt
    assert "whether you may read plans and some other chats" in asked.text and "board" not in asked.text
    assert f"left out: slack:{board.id}, slack:{plans.id}" in caplog.text
    listed = await slack.command(slack.direct[slack.ana], slack.ana, "memories")
    assert "whether you may read plans" in listed.text
