from dataclasses import replace

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st

from adapters.markup import render
from adapters.slack.markup import MRKDWN
from bot.events import Address, File
from bot.platform import MisconfiguredError, Part, RefusedError, UnavailableError
from kg.types.files import Attachment
from kg.types.identity import Account, Place
from tests.standins.server import serve
from tests.standins.slack_markup import display, display_markdown

HELLO = Part("hello", "hello")


@pytest.fixture
def to(room):
    return Address(Place("slack", room.id))


@given(st.lists(st.sampled_from([*"<>|`*[]()\\\n &", "!channel", "@U1", "https://a.example/", "```", "&lt;", "> "])))
def test_no_markdown_pings_anyone(pieces):
    for part in render("".join(pieces), MRKDWN):
        assert display(part.markup, {})["pinged"] == display_markdown(part.rich)["pinged"] == []


def test_the_stand_in_sees_a_ping():
    assert display("<!here> `<@U1>` <!subteam^S1|ops>", {})["pinged"] == ["everyone", "U1", "S1"]


@pytest.mark.parametrize(
    ("markdown", "mrkdwn"),
    [
        ("# Plan\n*a* ~~b~~ `c < d`", "*Plan*\n_a_ ~b~ `c &lt; d`"),
        ("[a > b](https://example.org/?a=1&b=2)", "<https://example.org/?a=1&amp;b=2|a &gt; b>"),
        ("````python\n```\n````", "```\n``\u200b`\n```"),
        ("> a\n> ```\n> b\n> c\n> ```", "> a\n> ```\nb\nc\n```"),
    ],
)
def test_markdown_becomes_mrkdwn(markdown, mrkdwn):
    assert [part.markup for part in render(markdown, MRKDWN)] == [mrkdwn]


@pytest.mark.parametrize("text", ["🦊" * 3000, "& " * 3000, "@channel " * 900])
async def test_each_part_fits_an_edit_and_pings_only_the_one_to_notify(world, slack, to, ana, text):
    to = replace(to, notify=Account("slack", ana.id, "Ana"))
    for part in slack.platform.render(text):
        await slack.platform.edit(to, await slack.platform.send(to, HELLO, "key"), part)
    assert len(world.shown) > 1
    assert all(shown.pinged == [ana.id] for shown in world.shown)


async def test_a_post_whose_answer_is_lost_is_not_repeated(world, slack, to):
    world.stall(None)
    with pytest.raises(UnavailableError):
        await slack.platform.send(to, HELLO, "key")
    assert len(world.shown) == 1


async def test_a_missing_scope_is_named(world, slack, to):
    world.scopes.remove("chat:write")
    with pytest.raises(MisconfiguredError, match="chat:write"):
        await slack.platform.send(to, HELLO, "key")


async def test_an_answer_goes_to_a_thread_except_in_a_direct_chat(world, slack, room, ana):
    direct = await world.direct(ana)
    in_room, in_direct = await world.say(room, ana, "one"), await world.say(direct, ana, "two")
    await world.say(direct, ana, "three", thread=in_direct)
    assert [slack.platform.answer_address(e).thread for e in await slack.heard(3)] == [in_room, None, in_direct]


async def test_long_private_output_is_seen_even_where_no_thread_exists_yet(world, slack, room, ana):
    await world.say(room, ana, "memories")
    to = replace(slack.platform.answer_address((await slack.heard(1))[0]), only_for=ana.id)
    ids = [await slack.platform.send(to, part, "key") for part in slack.platform.render("word " * 6000)]
    assert [shown.only_for for shown in world.shown] == [ana.id] * 8
    with pytest.raises(RefusedError, match="only one person"):
        await slack.platform.edit(to, ids[0], HELLO)


async def test_private_output_that_the_channel_cannot_show_goes_directly(world, slack, to):
    bo = await world.user("Bo")
    to = replace(to, only_for=bo.id)
    await slack.platform.edit(to, await slack.platform.send(to, HELLO, "key"), Part("again", "again"))
    await slack.platform.send_file(to, File("export.json", "{}"))
    direct = await world.direct(bo)
    assert [(s.room, s.text, s.files) for s in world.shown] == [
        (direct.id, "again", {}),
        (direct.id, "", {"export.json": b"{}"}),
    ]


async def test_private_output_that_cannot_be_delivered_is_shown_to_nobody(world, slack, to):
    to = replace(to, only_for=(await world.user("Bo", accepts_direct=False)).id)
    with pytest.raises(RefusedError):
        await slack.platform.send(to, HELLO, "key")
    with pytest.raises(RefusedError):
        await slack.platform.send_file(to, File("export.json", "{}"))
    assert world.shown == []


async def test_the_sign_of_work_is_added_once_and_taken_away(world, slack, to, room, ana):
    to = replace(to, reply_to=await world.say(room, ana, "hello"))
    for _ in range(3):
        await slack.platform.show_working(to, True)
    assert world.reactions == [(to.reply_to, "👀")]
    await slack.platform.show_working(to, False)
    assert world.reactions == []
    assert [m for m, _ in world.api.calls if m.startswith("reactions")] == ["reactions.add", "reactions.remove"]


async def test_a_file_named_only_by_its_id_is_fetched_within_the_limit(world, slack, room, ana):
    file = world.api.keep_file("notes.txt", "text/plain", b"x" * 100)
    files = [
        {"id": file["id"], "file_access": "check_file_info"},
        {"id": "F2", "mode": "tombstone"},
        {"id": "F3", "is_external": True, "url_private": "https://docs.example.org/d"},
    ]
    await world.post(room, {"user": ana.id, "subtype": "file_share", "files": files})
    (attachment,) = (await slack.heard(1))[0].attachments
    assert await slack.platform.download(attachment, 100) == b"x" * 100
    with pytest.raises(RefusedError, match="larger than 99"):
        await slack.platform.download(attachment, 99)


async def test_the_sign_in_page_is_not_taken_for_the_file(world, slack):
    file = world.api.keep_file("a.png", "image/png", b"png")
    world.scopes.remove("files:read")
    with pytest.raises(MisconfiguredError, match="files:read"):
        await slack.platform.download(Attachment("a.png", "image/png", file["url_private"]), 100)


async def test_the_token_goes_only_to_slacks_files(world, slack):
    visits = []

    async def record(request):
        visits.append(request.path)
        return web.Response()

    app = web.Application()
    app.router.add_get("/{path:.*}", record)
    async with serve(app) as elsewhere:
        moved = world.api.keep_file("a.png", "image/png", b"png")
        moved["moved_to"] = f"{elsewhere}/files-pri/T/F"
        for ref in (moved["moved_to"], moved["url_private"], f"{world.url}/files-pri/../api/auth.test", "http://["):
            with pytest.raises(RefusedError, match="does not hold"):
                await slack.platform.download(Attachment("a.png", "image/png", ref), 1000)
    assert visits == []
