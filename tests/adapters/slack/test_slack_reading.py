from datetime import UTC, datetime, timedelta

import pytest

from bot.events import Address
from bot.platform import Part, RefusedError, Standing, UnavailableError
from kg.types.identity import Openness, Place

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def place(room):
    return Place("slack", room.id)


@pytest.mark.parametrize(
    ("fields", "standing"),
    [
        ({}, Standing(admin=False, full_member=True)),
        ({"is_owner": True}, Standing(admin=True, full_member=True)),
        ({"is_restricted": True}, Standing()),
        ({"is_ultra_restricted": True}, Standing()),
        ({"is_stranger": True}, Standing()),
        ({"deleted": True, "is_admin": True}, Standing()),
        ({"team_id": "TOUTSIDE", "is_admin": True}, Standing()),
        ({"team_id": "THOME", "enterprise_user": {"teams": ["THOME", "T1000"]}}, Standing(full_member=True)),
    ],
)
async def test_only_a_full_member_reads_a_public_channel_from_outside(world, slack, room, fields, standing):
    bo = await world.user("Bo")
    world.users[bo.id].update(fields)
    assert await slack.platform.standing(place(room), bo.id) == standing
    assert await slack.platform.can_read(place(room), bo.id) == standing.full_member


@pytest.mark.parametrize("kind", [{"private": True}, {"mpim": True}])
async def test_a_private_group_is_read_by_its_members_on_any_page(world, slack, ana, kind):
    world.api.page_size = 1
    guest, admin = await world.user("Gus", guest=True), await world.user("Ada", admin=True)
    room = await world.group("plans", [ana, guest], **kind)
    readers = [await slack.platform.can_read(place(room), user) for user in (ana.id, guest.id, admin.id, "U404")]
    assert readers == [True, True, False, False]
    await world.remove_kith(room)
    assert not await slack.platform.can_read(place(room), ana.id)
    assert await slack.platform.openness(place(room)) == Openness()


async def test_rights_do_not_wait_for_an_event(world, slack, room):
    bo = await world.user("Bo")
    assert await slack.platform.can_read(place(room), bo.id)
    world.conversations[room.id].kind = "private_channel"
    assert not await slack.platform.can_read(place(room), bo.id)
    assert not (await slack.platform.openness(place(room))).public


async def test_a_failed_look_up_confirms_nothing(world, slack, room, ana):
    assert await slack.platform.can_read(place(room), ana.id)
    world.fail(500, method="users.info")
    with pytest.raises(UnavailableError):
        await slack.platform.can_read(place(room), ana.id)


@pytest.mark.parametrize(("kind", "outsiders"), [("bot", False), ("guest", True), ("outsider", True)])
async def test_guests_and_other_organisations_are_outsiders(world, slack, ana, kind, outsiders):
    room = await world.group("general", [ana, await world.user("Bo", **{kind: True})])
    assert await slack.platform.openness(place(room)) == Openness(True, outsiders, history_visible=True)


async def test_a_large_channel_is_judged_from_one_listing_that_events_keep_current(world, slack):
    people = [await world.user(f"P{number}") for number in range(50)]
    room = await world.group("general", people)
    assert not (await slack.platform.openness(place(room))).outsiders
    await world.change_user(people[30], is_restricted=True)
    await slack.heard(1)
    assert (await slack.platform.openness(place(room))).outsiders
    assert [method for method, _ in world.api.calls if method in ("users.list", "users.info")] == ["users.list"]


async def test_history_has_threads_comes_oldest_first_and_waits_out_rate_limits(world, start, room, ana):
    async def say(text, hours, **more):
        return await world.say(room, ana, text, time=NOON + timedelta(hours=hours), **more)

    world.socket.keeps_events, world.api.page_size = False, 2
    old = await say("old root", -48)
    await say("old reply", -47, thread=old)
    await say("on the dot", 0)
    root = await say("root", 1)
    await say("second", 2)
    await say("late reply to old", 3, thread=old)
    for number in range(3):
        await say(f"reply {number}", 4 + number, thread=root)
    broadcast = {"user": ana.id, "text": "also in the channel", "subtype": "thread_broadcast"}
    await world.post(room, broadcast, thread=root, time=NOON + timedelta(hours=8))
    slack = await start()
    own = await slack.platform.send(Address(place(room)), Part("Digest", "Digest"), "key")
    await world.say(room, ana, "under the digest", thread=own)
    for method in ("conversations.history", "conversations.replies"):
        world.fail(429, times=2, retry_after=0, method=method)

    said = [posted.text async for page in slack.platform.history(place(room), NOON) for posted in page]
    replies = ["reply 0", "reply 1", "reply 2", "also in the channel"]
    assert said == ["late reply to old", "root", *replies, "second", "under the digest"]


async def test_history_of_a_channel_without_kith_is_refused(world, slack, ana):
    room = await world.group("other", [ana], with_kith=False)
    with pytest.raises(RefusedError, match="not_in_channel"):
        await anext(slack.platform.history(place(room), datetime.min.replace(tzinfo=UTC)))
