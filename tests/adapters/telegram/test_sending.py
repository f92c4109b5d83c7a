import asyncio
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.events import Address, File, Moved, Posted
from bot.platform import Part, RefusedError
from kg.types.identity import Account
from tests.standins.listening import COMMANDS
from tests.standins.telegram.markup import MarkupError, parse_html, with_found_entities
from tests.waiting import eventually


async def send(platform, to, markdown):
    return [await platform.send(to, part, "key") for part in platform.render(markdown)]


async def test_rejected_markup_is_sent_again_as_plain_text(chat, world, platform):
    message = await chat.hear()
    world.rejects_markup = True
    to = Address(message.place, notify=Account("telegram", "77", "Ben <b>"))
    [sent] = await send(platform, to, "**Done**, `@ana_user`: [notes](https://example.org/@ana_user)")
    [shown] = world.shown
    assert shown.text == "Ben <b> Done, @\u2060ana_user: notes (https://example.org/@ana_user)"
    assert (shown.pinged, shown.previews) == (["77"], False)
    await platform.edit(to, sent, platform.render("**Again**")[0])
    assert shown.text == "Ben <b> Again"


async def test_no_link_is_lost_to_telegrams_limits(chat, world, platform):
    links = [f"https://t.me/c/1/{number}" for number in range(130)]
    markdown = " ".join(f"[x]({link})" for link in links) + " [mail](mailto:a@example.org) [local](http://wiki/a)"
    await send(platform, Address((await chat.hear()).place), markdown)
    assert [link for shown in world.shown for link in shown.links] == links
    assert world.shown[-1].text.endswith("mail (a@example.org) local (http://wiki/a)")


PIECES = [
    "@",
    "ana_user",
    "**",
    "`",
    "```\n",
    "\n",
    "\n> ",
    " ",
    "<",
    "&",
    "[",
    "](https://a.org)",
    "https://",
    "a.org/",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_telegram_accepts_any_reply_and_finds_no_username_in_it(platform, markdown):
    for part in platform.render(markdown):
        for text, entities in (parse_html(part.markup), (part.plain, [])):
            assert "mention" not in [entity["type"] for entity in with_found_entities(text, entities)]


@pytest.mark.parametrize("markup", ["a<br>b", "<b>a", "<b><i>a</b></i>", "2 < 3", "</b>", "<p>a</p>"])
def test_the_stand_in_refuses_what_telegram_refuses(markup):
    with pytest.raises(MarkupError):
        parse_html(markup)


async def test_an_answer_outlives_its_question_but_not_its_topic(chat, world, platform):
    topic = await world.thread(chat.team, chat.ana)
    asked = await chat.hear(thread=topic)
    await send(platform, platform.answer_address(asked), "one")
    await world.delete(chat.team, asked.id)
    await send(platform, platform.answer_address(asked), "two")
    await world.delete(chat.team, topic)
    with pytest.raises(RefusedError, match="thread not found"):
        await send(platform, platform.answer_address(asked), "three")
    assert [(shown.thread, shown.reply_to) for shown in world.shown] == [(topic, asked.id), (topic, None)]


async def test_private_output_leaves_the_topic_and_is_edited_where_it_went(chat, world, platform):
    asked = await chat.hear(thread=await world.thread(chat.team, chat.ana))
    to = replace(platform.answer_address(asked), only_for=chat.ana.id)
    [sent] = await send(platform, to, "one")
    await platform.edit(to, sent, platform.render("two")[0])
    assert [(shown.room, shown.thread, shown.text) for shown in world.shown] == [(chat.ana.id, None, "two")]
    for _ in range(2):
        await platform.delete(to, sent)
    assert world.shown[0].deleted


async def test_private_output_for_an_anonymous_admin_is_refused(chat, world, platform):
    asked = await chat.inbox.posted(await world.say_as(chat.team, chat.ana, "mine?"))
    to = Address(asked.place, only_for=asked.sender.id)
    for attempt in (send(platform, to, "secret"), platform.send_file(to, File("a.md", "secret"))):
        with pytest.raises(RefusedError):
            await attempt
    assert world.shown == []


async def test_a_group_that_becomes_a_supergroup_moves_and_no_message_id_repeats(chat, world):
    old = await world.group("small", [chat.ana], basic=True)
    for _ in range(3):
        await world.say(old, chat.ana, "before")
    new = await world.migrate(old)
    await world.say(new, chat.ana, "after")
    await chat.inbox.first(Posted, text="after")
    assert {(event.old_id, event.place.id) for event in chat.inbox.all(Moved)} == {(old.id, new.id)}
    assert len({message.id for message in chat.inbox.all(Posted)}) == 4


async def test_a_send_follows_a_group_that_has_moved_unannounced(chat, world, platform):
    old = await world.group("small", [chat.ana], basic=True)
    to = platform.answer_address(await chat.hear(room=old))
    [earlier] = await send(platform, to, "before")
    new = await world.migrate(old, announced=False)
    await send(platform, to, "after")
    assert (world.shown[1].room, world.shown[1].reply_to) == (new.id, None)
    assert [(event.old_id, event.place.id) for event in chat.inbox.all(Moved)] == [(old.id, new.id)]
    with pytest.raises(RefusedError):
        await platform.edit(to, earlier, platform.render("overwritten")[0])
    assert world.shown[1].text == "after"


async def test_a_file_over_telegrams_limit_is_refused_by_name(chat, platform):
    [file] = (await chat.hear("", file=("film.mkv", "video/x-matroska", bytes(30_000_000)))).attachments
    with pytest.raises(RefusedError, match=r"film\.mkv is larger than the 20 MB"):
        await platform.download(file, 100_000_000)
    assert (await chat.hear("are you there?")).text == "are you there?"


async def test_two_hundred_sends_are_under_way_at_once(chat, world, platform):
    to, release = Address((await chat.hear()).place), asyncio.Event()
    world.limits.on_writing = False
    world.faults.extend([release.wait] * 200)
    sends = asyncio.gather(*(send(platform, to, f"reply {number}") for number in range(200)))
    await eventually(lambda: len(world.shown) == 200)
    await chat.hear("still listening")
    release.set()
    assert len({sent for [sent] in await sends}) == 200


async def test_history_is_visible_only_where_telegram_says_so(chat, world, platform):
    hidden = await world.group("hidden", [chat.ana], private=True)
    await world.say(hidden, chat.ana, "hidden")
    places = [(await chat.inbox.first(Posted, text="hidden")).place]
    await world.say(chat.team, chat.ana, "open")
    places.append((await chat.inbox.first(Posted, text="open")).place)
    assert [(await platform.openness(place)).history_visible for place in places] == [False, True]


async def test_the_menu_lists_the_commands(chat, world):
    assert [entry["command"] for entry in world.menus[""]] == [command.name for command in COMMANDS]


async def test_an_unfinished_reply_in_a_direct_chat_is_a_draft_that_can_be_blanked(chat, world, platform):
    to = Address(await platform.direct_place(chat.ana.id))
    draft = await platform.send(to, Part("<b>One</b>", "One", growing=True), "key")
    await platform.edit(to, draft, Part("<b>One</b> two", "One two", growing=True))
    assert [(shown.text, shown.bold, shown.streaming) for shown in world.shown] == [("One two", ["One"], True)]
    with pytest.raises(RefusedError, match="gives way"):
        await platform.edit(to, draft, Part("Done", "Done"))
    await platform.delete(to, draft)
    assert [shown.text for shown in world.shown] == ["…"]


async def test_in_a_group_or_on_a_server_without_drafts_it_is_a_message_that_is_edited(chat, world, platform):
    world.withheld.add("sendMessageDraft")
    direct = Address(await platform.direct_place(chat.ana.id))
    for to in (Address((await chat.hear()).place), direct, direct):
        await platform.edit(to, await platform.send(to, Part("One", "One", growing=True), "key"), Part("Done", "Done"))
    assert [(shown.text, shown.edits) for shown in world.shown] == [("Done", 1)] * 3
    assert world.calls.count("sendMessageDraft") == 1
