import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from kg.errors import InputError
from kg.exports.records import ExportedMessage
from kg.types.identity import Account, Place
from tests.kg.exports.exports import entries, row, said, transcript, write

ROWS = [row("1", "Zoë, hello"), row("2", "two\nlines", reply_to="1", thread="t", direct=False)]
FIRST = ExportedMessage(
    place=Place("transcript", "team", name="team"),
    sender=Account("transcript", "Ana", "Ana"),
    id="1",
    may_clash=True,
    time=datetime(2026, 3, 2, 12, tzinfo=UTC),
    text="Zoë, hello",
)
CSV = 'id,chat,speaker,time,text\n1,team,Ana,{},"Zoë, hello"\n2,team,Ana,{},later\n'


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(map(json.dumps, ROWS)),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        "\n".join(json.dumps({key.title(): value for key, value in row.items()}) for row in ROWS),
        "Team chat\n\nMessage ID;Channel;Author;Date;Time;Message;Thread;Reply To;Direct\n"
        '1;team;Ana;02.03.2026;12:00;Zoë, hello;NULL;;FALSCH\n2;team;Ana;02.03.2026;12:00;"two\nlines";t;1.0;\n',
    ],
    ids=["lines", "list", "indented", "spread", "capitals", "spreadsheet"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_every_form_of_a_transcript_gives_the_same_messages(tmp_path, text, encoding):
    (path := tmp_path / "chat.txt").write_text(text, encoding=encoding, newline="\r\n")
    first, second = said(path)
    assert first == FIRST
    assert (second.id, second.text, second.reply_to, second.thread) == ("2", "two\nlines", "1", "t")


def test_a_later_row_settles_an_ambiguous_date_and_the_zone_is_applied(tmp_path):
    path = write(tmp_path / "chat.csv", CSV.format("02/03/2026 13:00", "25/03/2026 09:00"))
    assert said(path, zone=ZoneInfo("Europe/Berlin"))[0] == FIRST


def test_a_date_that_nothing_settles_is_refused_with_line_value_and_fix(tmp_path):
    path = write(tmp_path / "chat.csv", CSV.format("02/03/2026 12:00", "04/03/2026 09:00"))
    with pytest.raises(InputError, match=r"chat.csv, line 2: '02/03/2026' .*--date-order dmy"):
        said(path)
    assert said(path, date_order="dmy")[0] == FIRST


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": "m2", ', "not valid JSON"),
        ("[1]", "a message must be an object"),
        (json.dumps(row(speaker=" ")), "'speaker' is missing"),
        (json.dumps({"id": "m2", "chat": "team", "speaker": "Ana", "time": "2026-03-02"}), "'text' is missing"),
        (json.dumps(row(text={"a": 1})), "'text' must be text"),
        (json.dumps(row(time="yesterday")), "'yesterday' is not a time"),
        (json.dumps(row(direct="maybe")), "'direct' must be true or false"),
        (json.dumps(row(direct=True)), "'direct' differs"),
        (json.dumps(row("1.23457E+17")), "the id '1.23457E+17' was rounded"),
    ],
)
def test_a_bad_line_is_named_and_spoils_no_other(tmp_path, line, cause):
    path = write(tmp_path / "chat.jsonl", f"{json.dumps(row())}\n\n{line}\n{json.dumps(row('m3'))}")
    before, bad, after = entries(path)
    assert str(bad).startswith(f"{path}, line 3: {cause}")
    assert (before.id, after.id) == ("m1", "m3")


def test_direct_holds_for_the_whole_chat_and_chats_can_be_picked(tmp_path):
    path = transcript(tmp_path / "c.jsonl", row(chat="dm", direct="true"), row(2, chat="dm"), row(3))
    assert [(m.id, m.place.direct) for m in said(path, chats=("DM",))] == [("m1", True), ("2", True)]


def test_characters_that_no_database_stores_are_replaced(tmp_path):
    assert said(transcript(tmp_path / "c.jsonl", row(text="a\0b\ud83d")))[0].text == "a\ufffdb\ufffd"


def test_a_line_of_countless_empty_lists_is_skipped_unparsed(tmp_path):
    hollow = json.dumps(row("3", "x") | {"text": [[]] * 300_000})
    (path := tmp_path / "chat.jsonl").write_text("\n".join([*map(json.dumps, ROWS), hollow]))
    assert sum(isinstance(entry, ExportedMessage) for entry in entries(path)) == 2
    assert "line 3: it holds more than 200,000 lists" in str(entries(path)[-1])
