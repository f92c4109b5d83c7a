import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from kg.errors import InputError
from kg.exports.records import ExportedMessage, SkippedPart
from kg.types.identity import Account, Place
from tests.kg.exports.exports import entries, said, write
from tests.kg.exports.exports import telegram_chat as chat
from tests.kg.exports.exports import telegram_message as message


@pytest.fixture
def read(tmp_path):
    return lambda export, **options: said(write(tmp_path / "result.json", export), **options)


def account():
    kinds = [chat(message(1), type="personal_chat", id=9, name="Bo"), chat(message(2), type="private_group", id=44)]
    return {"contacts": {"list": [{"id": 1}]}, "chats": {"list": kinds}, "left_chats": {"list": [chat(message(3))]}}


def test_a_supergroup_has_the_ids_of_the_bot_api(read):
    assert read(chat(message(5, reply_to_message_id=4))) == [
        ExportedMessage(
            place=Place("telegram", "-1000000000555", name="Crew"),
            sender=Account("telegram", "7", "Ana"),
            id="5",
            time=datetime(2026, 3, 2, 12, 0, 5, tzinfo=UTC),
            text="hello",
            reply_to="4",
            link="https://t.me/c/555/5",
        )
    ]


def test_a_topic_is_a_thread_down_the_chain_of_replies(read):
    opening = {"id": 2, "type": "service", "action": "topic_created"}
    replies = [message(3, reply_to_message_id=2), message(4, reply_to_message_id=3), message(5)]
    elsewhere = message(6, reply_to_message_id=3, reply_to_peer_id="channel1")
    found = read(chat(opening, *replies, elsewhere))
    assert [(m.thread, m.reply_to) for m in found] == [("2", None), ("2", "3"), (None, None), (None, None)]
    assert found[1].link == "https://t.me/c/555/2/4"


@pytest.mark.parametrize(("kind", "first"), [("private_group", 1), ("private_supergroup", -999_999_999)])
def test_ids_that_the_bot_never_saw_cannot_be_taken_for_its_own(read, kind, first):
    one, two = read(chat(message(first), message(first + 1, reply_to_message_id=first), type=kind))
    assert one.id.startswith(f"export-{first}/")
    assert (two.reply_to, two.link) == (one.id, None)


@pytest.mark.parametrize("sort_keys", [False, True])
def test_an_accounts_personal_chats_are_left_out_and_said_to_be(tmp_path, sort_keys):
    passed, group, left = entries(write(tmp_path / "result.json", json.dumps(account(), sort_keys=sort_keys)))
    assert passed == SkippedPart("Bo", "a personal chat; to import it, pass --chat 9")
    assert (group.place.id, left.place.id) == ("-44", "-1000000000555")


@pytest.mark.parametrize("name", ["bo", "9"])
def test_a_personal_chat_that_is_named_never_becomes_a_live_direct_chat(read, name):
    assert [m.place for m in read(account(), chats=(name,))] == [Place("export", "telegram:9", name="Bo")]


def piece(type, text, **fields):
    return {"type": type, "text": text, **fields}


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"text": [piece("bold", "Run "), piece("code", "make"), ""]}, "Run `make`"),
        ({"text": ["See ", piece("text_link", "docs", href="https://example.org")]}, "See docs (https://example.org)"),
        ({"text": [piece("mention_name", "Bo", user_id=9), " ", piece("mention", "@cy")]}, "@Bo @cy"),
        ({"text": [piece("blockquote", "I live\nin Rome"), "\nReally?"]}, "> I live\n> in Rome\nReally?"),
        ({"text": ["Try:", piece("pre", "x = 1", language="py"), "ok"]}, "Try:\n```py\nx = 1\n```\nok"),
        ({"text": "", "poll": {"question": "Lunch?", "answers": [{"text": "Soup"}]}}, "Lunch?\n- Soup"),
        ({"text": "", "place_name": "Mill", "address": "1 Lane"}, "Mill, 1 Lane"),
    ],
)
def test_text_reads_as_it_does_live(read, fields, text):
    assert read(chat(message(1, **fields)))[0].text == text


def test_a_rich_message_keeps_its_words_and_its_quotations(read):
    words = piece("concat", [piece("plain", "Use "), piece("code", piece("plain", "uv"))])
    table = {"type": "table", "rows": [{"cells": [{"text": piece("plain", "a")}, {"text": piece("plain", "b")}]}]}
    blocks = [piece("paragraph", words), {"type": "quote", "blocks": [piece("paragraph", words)]}, table]
    rich = message(1, rich_message={"blocks": blocks})
    del rich["text"]
    assert read(chat(rich))[0].text == "Use `uv`\n> Use `uv`\na | b"


def test_forwards_files_bots_and_anonymous_admins_are_told_apart(read):
    forward, document, bot, again, admin = read(
        chat(
            message(1, forwarded_from=None),
            message(2, "", file="(File not included.)", file_name="plan.pdf"),
            message(3, from_id="user8", inline_bot_buttons=[[{"text": "Go"}]]),
            message(4, from_id="user8"),
            message(5, from_id="channel555"),
            message(6, "", media_type="sticker", file="stickers/s.webp"),
            message(7, [piece("bot_command", "/forget"), " my dentist"]),
            {"id": 8, "type": "unsupported"},
        )
    )
    assert (forward.forwarded_from, document.files) == ("someone", ("plan.pdf",))
    assert [m.sender.is_bot for m in (forward, bot, again)] == [False, True, True]
    assert admin.sender.id == admin.place.id


def test_a_kind_of_entry_that_is_unknown_is_not_dropped_in_silence(read):
    with pytest.raises(InputError, match="'type' is 'Message'"):
        read(chat(message(1, type="Message")))


def test_an_old_export_without_unix_times_is_read_in_the_given_zone(read):
    (old,) = read(chat(message(1, date_unixtime=None, date="2026-03-02T13:00:00")), zone=ZoneInfo("Europe/Berlin"))
    assert old.time == datetime(2026, 3, 2, 12, tzinfo=UTC)


def test_a_place_and_a_contact_are_kept(tmp_path):
    contact = {"first_name": "Mo", "last_name": "Berg", "phone_number": "0047 400 00 000"}
    export = chat(
        message(1, "", location_information={"latitude": 52.52, "longitude": 13.405}),
        message(2, "", contact_information=contact),
    )
    assert [one.text for one in said(write(tmp_path / "result.json", export))] == [
        "[location: 52.52000, 13.40500]",
        "[contact: Mo Berg, +4740000000]",
    ]
