import pytest

from bot.events import Edited, Invoked, Membership, Posted, Reacted, RightsChanged
from tests.standins.telegram.state import BOT


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("🦊 <b>run</b> <code>make 🦊</code> now", "🦊 run `make 🦊` now"),
        ("<code>a`b</code>", "`` a`b ``"),
        ("see<pre>I live in Rome\n```</pre>ok", "see\n````\nI live in Rome\n```\n````\nok"),
        ("<blockquote>I quit\n<code>x</code></blockquote>\nhe said", "> I quit\n> `x`\nhe said"),
        ('<a href="https://example.org/a">the notes</a>!', "the notes (https://example.org/a)!"),
        ("ask @ben_user", "ask @ben_user"),
    ],
)
async def test_styled_text_keeps_what_tells_own_words_from_others(chat, written, expected):
    message = await chat.hear(written, html=True)
    assert (message.text, message.mentions_kith) == (expected, False)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("@Kith_Bot, 🦊 well?", "🦊 well?"),
        ("🦊 well?, @kith_bot", "🦊 well?"),
        ("ask @kith_bot about it", "ask @Kith about it"),
        ("@kith_bot's answer", "@Kith's answer"),
        ("@kith_bot", ""),
        (f'<a href="tg://user?id={BOT["id"]}">bot</a> hi', "hi"),
    ],
)
async def test_a_mention_of_kith_is_dropped_only_at_either_end(chat, written, expected):
    message = await chat.hear(written, html=True)
    assert (message.text, message.mentions_kith) == (expected, True)


async def test_a_mention_without_a_username_names_the_account(chat, world):
    ben = await world.user("Ben")
    message = await chat.hear(f'ask <a href="tg://user?id={ben.id}">him</a>', html=True)
    assert (message.text, [account.id for account in message.mentions]) == ("ask @Ben", [ben.id])


async def test_a_reply_chain_is_no_thread_and_a_topics_opening_is_not_replied_to(chat, world):
    first = await chat.hear()
    reply = await chat.hear(reply_to=first.id)
    assert (reply.thread, reply.reply_to) == (None, first.id)
    topic = await world.thread(chat.team, chat.ana)
    inside = await chat.hear(thread=topic)
    assert (inside.thread, inside.reply_to) == (topic, None)
    assert inside.link == f"https://t.me/c/{int(chat.team.id[4:])}/{topic}/{inside.id}"


async def test_only_supergroups_have_links(chat, world):
    rooms = [
        await world.group("open", [chat.ana], username="open_team"),
        await world.group("small", [chat.ana], basic=True),
        await world.direct(chat.ana),
    ]
    for room in rooms:
        await world.say(room, chat.ana, "here")
    await chat.inbox.until(lambda: len(chat.inbox.all(Posted)) == len(rooms))
    links = [message.link for message in chat.inbox.all(Posted)]
    assert links == ["https://t.me/open_team/1", None, None]


async def test_anonymous_admins_and_channels_are_accounts_of_their_own(chat, world, platform):
    admin = await chat.inbox.posted(await world.say_as(chat.team, chat.ana, "rules"))
    channel = await chat.inbox.posted(await world.say_as(chat.team, chat.ana, "news", channel="Daily"))
    assert (admin.sender.id, admin.sender.name, admin.sender.is_bot) == (chat.team.id, "team", False)
    assert (channel.sender.name, channel.sender.is_bot) == ("Daily", False)
    assert (await platform.standing(admin.place, admin.sender.id)).admin
    assert not (await platform.standing(channel.place, channel.sender.id)).admin


@pytest.mark.parametrize(
    ("origin", "name"),
    [
        ({"type": "user", "sender_user": {"id": 7, "is_bot": False, "first_name": "Ben"}}, "Ben"),
        ({"type": "hidden_user", "sender_user_name": "Cy"}, "Cy"),
        ({"type": "channel", "chat": {"id": -1, "type": "channel", "title": "Daily"}, "message_id": 1}, "Daily"),
        ({"type": "chat", "sender_chat": {"id": -1, "type": "supergroup", "title": "Ops"}}, "Ops"),
        ({"type": "new_kind"}, "someone"),
    ],
)
async def test_a_forward_names_its_origin_and_neither_commands_nor_addresses_kith(chat, origin, name):
    message = await chat.hear("/remember this, @kith_bot ok", forward_origin=origin | {"date": 1})
    assert (message.forwarded_from, message.mentions_kith) == (name, False)
    assert not chat.inbox.all(Invoked)


@pytest.mark.parametrize(
    ("direct", "text", "expected"),
    [
        (False, "/HELP", [("help", "")]),
        (False, "/remember@KITH_bot 🦊 one\ntwo", [("remember", "🦊 one\ntwo")]),
        (False, "/help@other_bot", []),
        (False, "/roll 2d6", []),
        (True, "/roll 2d6", [("roll", "2d6")]),
        (True, "/help@other_bot", []),
        (True, "/start A1B2-C3D4", [("start", "A1B2-C3D4")]),
    ],
)
async def test_commands_are_invoked_or_dropped_but_never_posted(chat, world, direct, text, expected):
    await world.say(await world.direct(chat.ana) if direct else chat.team, chat.ana, text)
    await world.say(chat.team, chat.ana, "/usr/bin is full")
    await chat.inbox.first(Posted, text="/usr/bin is full")
    assert [(event.command, event.arguments) for event in chat.inbox.all(Invoked)] == expected
    assert len(chat.inbox.all(Posted)) == 1


async def test_a_command_may_be_a_caption_and_an_edit_of_it_is_an_edit(chat, world):
    message_id = await world.say(chat.team, chat.ana, "/remember a", file=("a.txt", "text/plain", b"a"))
    await world.edit(chat.team, message_id, "/remember b")
    await chat.hear()
    [invoked] = chat.inbox.all(Invoked)
    assert (invoked.arguments, invoked.attachments[0].name) == ("a", "a.txt")
    assert [edit.command.id for edit in chat.inbox.all(Edited)] == [command.id for command in chat.inbox.all(Invoked)]


async def test_a_photo_is_taken_in_its_largest_size(chat, platform):
    [photo] = (await chat.hear("", file=("a.jpg", "image/jpeg", b"x" * 5000))).attachments
    assert (photo.media_type, await platform.download(photo, 10_000)) == ("image/jpeg", b"x" * 5000)


async def test_messages_without_text_give_their_words(chat):
    place = {"location": {"latitude": 1, "longitude": 2}, "title": "Luigi's", "address": "Main St 1"}
    assert (await chat.hear("", venue=place)).text == "Luigi's, Main St 1"
    blocks = [
        {"type": "paragraph", "text": ["We chose ", {"type": "bold", "text": "Postgres"}]},
        {"type": "blockquote", "blocks": [{"type": "paragraph", "text": "I quit"}]},
    ]
    assert (await chat.hear("", rich_message={"blocks": blocks})).text == "We chose Postgres\n> I quit"


async def test_a_changed_reaction_takes_back_the_old_one(chat, world):
    message = await chat.hear()
    for emoji in "👍👎":
        await world.react(chat.team, chat.ana, message.id, emoji)
    await chat.hear()
    seen = [(event.emoji, event.added) for event in chat.inbox.all(Reacted)]
    assert seen == [("👍", True), ("👍", False), ("👎", True)]


@pytest.mark.parametrize(("status", "present"), [("restricted", True), ("restricted_gone", False), ("kicked", False)])
async def test_a_restricted_person_reads_only_while_a_member(chat, world, platform, status, present):
    place = (await chat.hear()).place
    await world.set_status(chat.team, chat.ana, status)
    await (chat.inbox.first(RightsChanged) if present else chat.inbox.first(Membership, present=False))
    assert await platform.can_read(place, chat.ana.id) == present
    assert not await platform.can_read(place, "424242")


async def test_joins_are_seen_without_admin_rights(chat, world):
    room, ben = await world.group("plain", [chat.ana], kith_admin=False), await world.user("Ben")
    await world.join(room, ben)
    await world.leave(room, ben)
    await chat.inbox.first(Membership, present=False)
    assert [event.present for event in chat.inbox.all(Membership) if event.account] == [True, False]


async def test_an_update_that_cannot_be_read_does_not_block_the_rest(chat, world, caplog):
    world.updates.push("message", {"message_id": 1, "text": "a secret"})
    await chat.hear()
    assert "Skipped Telegram update" in caplog.text
    assert "a secret" not in caplog.text
