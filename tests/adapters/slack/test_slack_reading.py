from datetime import UTC, datetime, timedelta

import pytest

from bot.events import Address
from bot.platform import Part, RefusedError, Standing, UnavailableError
from kg.types.identity import Openness, Place
from tests.waiting import eventually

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
    await slack.heard(1)
    assert not await slack.platform.can_read(place(room), ana.id)
    assert await slack.platform.openness(place(room)) == Openness()


async def test_a_change_whose_event_was_lost_is_found_in_the_background(world, start, room, ana, clock, monkeypatch):
    monkeypatch.setattr("adapters.lookups.LOOK_SECONDS", 0.01)
    bo, plans = await world.user("Bo"), await world.group("plans", [ana], private=True)
    platform = (await start()).platform

    async def readers():
        return [await platform.can_read(place(room), bo.id), await platform.can_read(place(plans), ana.id)]

    async def nobody_reads():
        return not any(await readers())

    assert await readers() == [True, True]
    world.conversations[room.id].kind = "private_channel"
    world.conversations[plans.id].members.remove(ana.id)
    assert await readers() == [True, True]
    clock.advance(minutes=11)
    await eventually(nobody_reads)


async def test_a_change_during_a_gap_counts_from_the_moment_of_the_cut(world, slack, ana):
    plans = await world.group("plans", [ana], private=True)
    assert await slack.platform.can_read(place(plans), ana.id)
    world.conversations[plans.id].members.remove(ana.id)
    await world.drop()
    await eventually(lambda: slack.connections == 2)
    assert not await slack.platform.can_read(place(plans), ana.id)


async def test_an_old_event_that_comes_again_opens_nothing(world, slack, ana, settled):
    plans, gus = await world.group("plans", [ana], private=True), await world.user("Gus", guest=True)
    general = await world.group("general", [ana])
    assert not await slack.platform.can_read(place(plans), gus.id)
    await world.emit({"type": "member_joined_channel", "user": gus.id, "channel": plans.id})
    await world.emit({"type": "user_change", "user": world.users[gus.id] | {"is_restricted": False}})
    await settled()
    assert [await slack.platform.can_read(place(room), gus.id) for room in (plans, general)] == [False, False]


async def test_a_public_channel_without_kith_is_trusted_for_a_minute_since_no_event_tells_of_it(
    world, slack, ana, clock
):
    imported = await world.group("imported", [ana], with_kith=False)
    assert (await slack.platform.openness(place(imported))).public
    world.conversations[imported.id].kind = "private_channel"
    clock.advance(seconds=61)
    assert await slack.platform.openness(place(imported)) == Openness()


async def test_someone_of_another_organisation_reads_the_shared_channels_that_they_are_in(world, slack, ana):
    oli = await world.user("Oli", outsider=True)
    rooms = [await world.group("shared", [ana, oli], private=True), await world.group("own", [ana])]
    assert [await slack.platform.can_read(place(room), oli.id) for room in rooms] == [True, False]


async def test_a_failed_look_up_confirms_nothing(world, slack, room, ana):
    world.fail(500, method="users.info")
    with pytest.raises(UnavailableError):
        await slack.platform.can_read(place(room), ana.id)


@pytest.mark.parametrize(("kind", "outsiders"), [("bot", False), ("guest", True), ("outsider", True)])
async def test_guests_and_other_organisations_are_outsiders(world, slack, ana, kind, outsiders):
    room = await world.group("general", [ana, await world.user("Bo", **{kind: True})])
    assert await slack.platform.openness(place(room)) == Openness(public=True, history_visible=True)
    assert await slack.platform.has_outsiders(place(room)) == outsiders


async def test_a_large_channel_is_judged_from_one_listing_that_events_keep_current(world, start):
    people = [await world.user(f"P{number}") for number in range(50)]
    room, slack = await world.group("general", people), await start()
    assert not await slack.platform.has_outsiders(place(room))
    await world.change_user(people[30], is_restricted=True)
    await slack.heard(1)
    assert await slack.platform.has_outsiders(place(room))
    assert [method for method, _ in world.api.calls if method in ("users.list", "users.info")] == ["users.list"]


async def test_a_leaving_that_cannot_be_told_from_archiving_is_left_for_slack_to_repeat(world, slack, room):
    world.socket.ack_seconds = 1.2
    world.fail(500, method="conversations.info")
    await world.remove_kith(room)
    [gone] = (await slack.heard(1))[:1]
    assert (gone.account, gone.present) == (None, False) and world.socket.deliveries[0].attempt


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
