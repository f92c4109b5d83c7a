from datetime import UTC, datetime

import pytest

from kg.exports.records import ExportedMessage
from kg.types.identity import Account, Place
from tests.kg.exports.exports import discord_channel as channel
from tests.kg.exports.exports import discord_message as message
from tests.kg.exports.exports import said, write

IN_GUILD = {"space": "1", "space_name": "Guild"}


@pytest.fixture
def read(tmp_path):
    return lambda export, **options: said(write(tmp_path / "crew.json", export), **options)


def test_a_channel_has_the_live_ids_and_no_notices(read):
    reply = message(5, type="Reply", reference={"messageId": "4"}, attachments=[{"fileName": "plan.pdf"}])
    assert read(channel(message(3, "Pinned a message.", type="ChannelPinnedMessage"), reply)) == [
        ExportedMessage(
            place=Place("discord", "20", name="crew", **IN_GUILD),
            sender=Account("discord", "7", "Ana", "ana"),
            id="5",
            time=datetime(2026, 3, 2, 12, 0, 0, 250000, tzinfo=UTC),
            text="hello",
            reply_to="4",
            link="https://discord.com/channels/1/20/5",
            files=("plan.pdf",),
        )
    ]


@pytest.mark.parametrize("kind", ["GuildPublicThread", "GuildNewsThread", 11])
def test_an_open_thread_belongs_to_its_channel_and_a_forum_post_keeps_its_title(read, kind):
    (post,) = read(channel(message(20), type=kind))
    assert (post.place, post.thread) == (Place("discord", "10", name="ops", **IN_GUILD), "20")
    assert post.text == "crew\nhello"


@pytest.mark.parametrize("kind", ["GuildPrivateThread", 12])
def test_a_private_thread_is_a_chat_of_its_own(read, kind):
    (secret,) = read(channel(message(5), type=kind))
    assert (secret.place, secret.thread) == (Place("discord", "20", name="crew", parent="10", **IN_GUILD), None)


def test_a_direct_chat_is_taken_only_by_name_and_not_as_a_live_one(read):
    export = channel(message(5), type="DirectTextChat")
    assert read(export) == []
    assert read(export, chats=("20",))[0].place == Place("export", "discord:20", name="crew")


def test_markup_forwards_and_embeds_read_as_they_do_live(read):
    embeds = [{"title": "Build", "fields": [{"name": "State", "value": "green"}]}]
    marked, forward, bot = read(
        channel(
            message(1, "<@!8> <:ok:5>\n>>> I live\nin Rome", mentions=[{"id": "8", "name": "bo"}], embeds=embeds),
            message(2, "", forwardedMessage={"content": "I am vegan"}, reference={"messageId": "9"}),
            message(3, "", author={"id": "9", "name": "ci", "isBot": True}, embeds=embeds),
        )
    )
    assert marked.text == "@bo :ok:\n> I live\n> in Rome"
    assert (forward.text, forward.forwarded_from, forward.reply_to) == ("I am vegan", "another chat", None)
    assert (bot.text, bot.sender.is_bot) == ("Build\nState: green", True)


def test_a_csv_export_takes_its_channel_from_its_name_and_keeps_the_accounts(tmp_path):
    table = (
        "AuthorID,Author,Date,Content,Attachments,Reactions\n"
        '"7","ana#0001","2026-03-02T13:00:00.2500000+01:00","We chose\n""Postgres""",'
        '"https://cdn.example.org/1/a%20b.pdf?ex=1,https://cdn.example.org/2/c.png","👍 (2)"\n'
        '"7","ana#0001","2026-03-02T13:01:00.0000000+01:00","Pinned a message.","",""\n'
    )
    [message] = said(write(tmp_path / "Guild - ops - crew [123456789012345678].csv", table))
    assert (message.place.platform, message.place.id, message.place.name) == ("discord", "123456789012345678", "crew")
    assert (message.sender.id, message.sender.name, message.time.timestamp()) == ("7", "ana", 1772452800.25)
    assert (message.text, message.files) == ('We chose\n"Postgres"', ("a b.pdf", "c.png"))
    assert said(write(tmp_path / "Direct Messages - Private - ben [123456789012345679].csv", table)) == []
