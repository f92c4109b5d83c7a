from datetime import UTC, datetime

import pytest

from bot.events import Address, Deleted, Membership, Moved, RightsChanged
from kg.types.identity import Account, Place
from tests.waiting import eventually


@pytest.mark.parametrize("events", [("message", "app_mention"), ("app_mention", "message")])
async def test_both_events_of_a_mention_read_the_same(world, slack, room, ana, events):
    time = datetime(2026, 3, 2, 9, 15, 0, 999_999, tzinfo=UTC)
    await world.say(room, ana, "is 2 < 3?", mention=True, events=events, time=time, file=("a.txt", "text/plain", b"a"))
    first, second = await slack.heard(2)
    assert first == second
    assert (first.text, first.mentions_kith, first.time, first.thread) == ("is 2 < 3?", True, time, None)
    assert first.place == Place("slack", room.id, False, "general", world.team, "Acme")
    assert first.link == f"https://acme.slack.com/archives/{room.id}/p1772442900999999"


@pytest.mark.parametrize("how", [{"events": ["app_mention"]}, {"events": ["message"], "attempt": 2}])
async def test_a_mention_is_heard_from_one_event_or_from_a_retry_alone(world, slack, room, ana, how):
    ts = await world.say(room, ana, "hello", mention=True, **how)
    assert [(event.id, event.mentions_kith) for event in await slack.heard(1)] == [(ts, True)]


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("@Kith: hello", "hello"),
        ("@Kith :x: no", "❌ no"),
        ("who is @Ana, @Kith?", "who is @Ana?"),
        ("ask @Kith about it", "ask @Kith about it"),
        ("@Kith", ""),
    ],
)
async def test_a_mention_that_opens_or_closes_the_text_is_left_out(world, slack, room, ana, typed, text):
    await world.say(room, ana, typed)
    assert (await slack.heard(1))[0].text == text


async def test_only_a_public_channel_is_named(world, slack, room, ana):
    secret = await world.group("layoffs", [ana], private=True)
    await world.post(room, {"user": ana.id, "text": f"<#{room.id}|> or <#{secret.id}|>"})
    assert (await slack.heard(1))[0].text == f"#general or #{secret.id}"


async def test_only_the_first_message_under_a_post_of_kiths_replies_to_it(world, slack, room, ana):
    digest = await slack.platform.send(Address(Place("slack", room.id)), *slack.platform.render("Digest"), "key")
    question = await world.say(room, ana, "Lunch?")
    await slack.platform.send(Address(Place("slack", room.id), question), *slack.platform.render("Yes"), "key2")
    await world.say(room, ana, "why?", thread=digest)
    await world.say(room, await world.user("Bo"), "because I said so", thread=digest)
    await world.say(room, ana, "where?", thread=question)
    _, *replies = await slack.heard(4)
    assert [(e.thread, e.replies_to_kith) for e in replies] == [(digest, True), (digest, False), (question, False)]
    assert replies[0].link.endswith(f"?thread_ts={digest}&cid={room.id}")


async def test_previews_and_notices_are_acknowledged_and_not_reported(world, slack, room, ana, settled):
    ts = await world.say(room, ana, "see https://example.org")
    await world.edit(room, ts, "see https://example.org/b")
    await world.change(room, ts, attachments=[{"from_url": "https://example.org/b", "text": "A page"}])
    await world.change(room, ts, reply_count=1)
    await world.post(room, {"subtype": "channel_join", "user": ana.id, "text": "Ana has joined the channel"})
    await world.emit({"type": "pin_added"}, subscription="app_mention")
    await settled()
    assert [event.kind for event in slack.events] == ["posted", "edited"]


async def test_an_unreadable_event_holds_up_no_other(world, slack, room, ana, settled):
    await world.emit({"type": "reaction_added"})
    await world.say(room, ana, "hello")
    await settled()
    assert [event.text for event in slack.events] == ["hello"]


async def test_a_deleted_root_takes_no_replies_with_it(world, slack, room, ana):
    root = await world.thread(room, ana)
    await world.say(room, ana, "a reply", thread=root)
    await world.delete(room, root)
    posted, _, deleted = await slack.heard(3)
    assert deleted == Deleted(place=posted.place, ids=(root,))


async def test_a_webhook_and_an_app_under_a_persons_id_are_bots(world, slack, room, ana):
    card = {"title": "Disk full", "text": "on db1"}
    await world.post(room, {"subtype": "bot_message", "bot_id": "B7", "username": "Alerts", "attachments": [card]})
    await world.post(room, {"user": ana.id, "bot_id": "B8", "bot_profile": {"name": "Standup"}, "text": "I am away"})
    assert [(event.sender, event.text) for event in await slack.heard(2)] == [
        (Account("slack", "B7", "Alerts", is_bot=True), "Disk full\non db1"),
        (Account("slack", "B8", "Standup", is_bot=True), "I am away"),
    ]


async def test_a_shared_message_is_a_forward_that_calls_nobody(world, slack, room, ana):
    share = {"is_share": True, "author_name": "Bo", "text": f"<@{world.kith}> I live in Rome"}
    await world.post(room, {"user": ana.id, "text": "", "attachments": [share]})
    (posted,) = await slack.heard(1)
    assert (posted.forwarded_from, posted.text, posted.mentions_kith) == ("Bo", "@Kith I live in Rome", False)


@pytest.mark.parametrize("private", [False, True])
async def test_changes_to_a_channel_are_reported(world, slack, ana, private):
    room = await world.group("plans", [ana], private=private)
    for how in ("shared", "private", "archive"):
        await world.change_room(room, how)
    assert [(type(e), e.place.id) for e in await slack.heard(3)] == [(RightsChanged, room.id)] * 3
    moved = await world.change_room(room, "id")
    assert (await slack.heard(5))[3] == Moved(place=slack.events[4].place, old_id=room.id)
    await world.change_room(moved, "deleted")
    gone = (await slack.heard(6))[5]
    assert (gone.place.id, gone.account, gone.present) == (moved.id, None, False)


async def test_changes_to_a_person_matter_only_when_they_change_rights(world, slack, room, ana, settled):
    await world.change_user(ana, profile={"display_name": "Ana L"})
    await world.change_user(ana, is_restricted=True)
    await world.change_user(ana, deleted=True)
    await settled()
    guest, gone = slack.events
    assert guest == RightsChanged(place=Place("slack", "", space=world.team, space_name="Acme"))
    assert (type(gone), gone.place, gone.account.name, gone.present) == (Membership, guest.place, "Ana L", False)


async def test_a_guest_who_joins_changes_the_channels_rights(world, slack, room):
    await world.join(room, await world.user("Gus", guest=True))
    assert [event.kind for event in await slack.heard(2)] == ["membership", "rights"]


async def test_names_are_looked_up_once_and_follow_a_rename(world, slack, room, ana, settled):
    for _ in range(3):
        await world.say(room, ana, "hello")
    await settled()
    await world.emit({"type": "channel_rename", "channel": {"id": room.id, "name": "town-hall"}})
    await world.say(room, ana, "hello")
    assert (await slack.heard(4))[3].place.name == "town-hall"
    assert [method for method, _ in world.api.calls if method.endswith(".info")] == ["users.info", "conversations.info"]


async def test_a_look_up_that_hangs_neither_blocks_nor_reorders_events(world, slack, room, ana):
    await world.say(room, ana, "first")
    await slack.heard(1)
    world.stall(600, method="users.info")
    bo = await world.user("Bo")
    await world.say(room, bo, "second")
    await world.say(room, ana, "third")
    said = [(event.sender.name, event.text) for event in await slack.heard(3)]
    assert said == [("Ana", "first"), (bo.id, "second"), ("Ana", "third")]


async def test_a_command_has_its_name_arguments_and_mentions(world, slack, room, ana):
    bo = await world.user("Bo")
    await world.command(room, ana, "Allow", "@Bo & co")
    await world.command(room, ana, "")
    allow, bare = await slack.heard(2)
    assert (allow.command, allow.arguments, [m.id for m in allow.mentions]) == ("allow", "@Bo & co", [bo.id])
    assert (bare.command, bare.arguments) == ("help", "")


@pytest.mark.parametrize("private", [False, True])
async def test_a_command_where_kith_is_not_invited_is_told_so(world, slack, ana, private):
    delivery = await world.command(await world.group("other", [ana], private=private, with_kith=False), ana, "help")
    assert "/invite" in (await eventually(lambda: delivery.answer))["payload"]["text"]
    assert slack.events == []


async def test_a_command_between_two_people_belongs_to_the_senders_own_direct_chat(world, slack, ana):
    theirs = world.direct_conversation(ana.id, (await world.user("Bo")).id)
    delivery = await world.command(theirs, ana, "memories")
    (invoked,) = await slack.heard(1)
    assert (invoked.place.id, invoked.place.direct) == ((await world.direct(ana)).id, True)
    assert "direct chat" in (await eventually(lambda: delivery.answer))["payload"]["text"]


async def test_a_command_whose_place_cannot_be_told_is_asked_for_again(world, slack, room, ana):
    world.fail(500, method="conversations.info")
    delivery = await world.command(room, ana, "help")
    assert "try that again" in (await eventually(lambda: delivery.answer))["payload"]["text"]
    assert slack.events == []


async def test_a_burst_is_stored_in_order(world, slack, room):
    people = [await world.user(f"P{number}") for number in range(20)]
    sent = [await world.say(room, people[number % 20], "hello") for number in range(300)]
    assert [event.id for event in await slack.heard(300)] == sent
