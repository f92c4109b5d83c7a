import copy
import json
import shutil
import unicodedata
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import InputError
from kg.exports import files
from kg.exports.records import ExportedMessage, SkippedPart
from tests.kg.exports import exports
from tests.kg.exports.exports import entries, row, said, slack_export, slack_message, transcript, write


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "all"
    write(folder / "discord" / "crew.json", exports.discord_channel(exports.discord_message(1)))
    slack_export(folder / "slack", **{unicodedata.normalize("NFD", "café"): [slack_message(1)]})
    write(folder / "telegram" / "result.json", exports.telegram_chat(exports.telegram_message(1)))
    transcript(folder / "transcript.jsonl", row())
    return folder


def test_a_folder_or_a_zip_of_exports_is_read_whole(folder, tmp_path):
    write(folder / "__MACOSX" / "._crew.json", "\0")
    assert [m.place.platform for m in said(folder)] == ["discord", "telegram", "transcript", "slack"]
    assert said(tmp_path / shutil.make_archive(tmp_path / "all", "zip", tmp_path, "all")) == said(folder)


def test_a_broken_export_in_a_folder_is_a_fault_and_not_just_another_file(folder):
    write(folder / "first.jsonl", '{"id": oops}\n' + json.dumps(row("m2")))
    write(folder / "second.json", '{\n\n"name": oops')
    faults = [str(entry) for entry in entries(folder) if isinstance(entry, InputError)]
    assert [fault.split(": ")[0] for fault in faults] == [
        f"{folder}/first.jsonl, line 1",
        f"{folder}/second.json, line 3",
    ]


def test_an_export_that_lies_beside_slacks_own_files_is_read_too(tmp_path):
    write(slack_export(tmp_path, general=[slack_message(1)]) / "integration_logs.json", [{"user_id": "U1"}])
    transcript(tmp_path / "more" / "chat.jsonl", row())
    assert [entry.place.platform for entry in entries(tmp_path)] == ["transcript", "slack"]


def test_other_files_in_a_folder_are_passed_over_by_name(folder):
    write(folder / "prices.csv", "item,price\ntea,2\n")
    transcript(folder / "questions.jsonl", {"chat": "team", "question": "What?"})
    passed = [entry.name for entry in entries(folder) if isinstance(entry, SkippedPart)]
    assert passed == [str(folder / "prices.csv"), str(folder / "questions.jsonl")]


@pytest.mark.parametrize(
    "place", ["telegram/files", "telegram/chats/chat_1/files", "discord/crew.json_Files", "slack/__uploads/F1"]
)
def test_a_file_that_a_member_sent_is_never_taken_for_history(folder, place):
    before = said(folder)
    write(folder / place / "forged.json", exports.telegram_chat(exports.telegram_message(2, "I resign")))
    slack_export(folder / place, general=[slack_message(1, "I resign")])
    assert said(folder) == before


def test_a_zip_that_expands_too_far_is_refused_before_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "HARMLESS_BYTES", 1000)
    with pytest.raises(InputError, match="expands to 2,000,000 bytes, past the limit"):
        said(zipped(tmp_path / "big.zip", {"a.json": " " * 2_000_000}))


def test_a_zip_that_understates_its_size_gives_no_more_than_it_declared(tmp_path):
    text = json.dumps(row()) + "\n" * 1_000_000
    path = zipped(tmp_path / "lie.zip", {"a.jsonl": text})
    path.write_bytes(path.read_bytes().replace(len(text).to_bytes(4, "little"), (500).to_bytes(4, "little")))
    with pytest.raises(InputError, match="damaged"):
        said(path)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path, "No such file"),
        (lambda path: write(path, " \n"), "empty"),
        (lambda path: write(path, "<!DOCTYPE html>"), "again as JSON"),
        (lambda path: write(path, [slack_message(1)]), "one day of a Slack export"),
        (lambda path: write(path, {"messages": []}), "of which chat"),
        (lambda path: write(path, "SQLite format 3\0"), "slackdump convert"),
        (lambda path: write(path, "=" * 60 + "\nGuild: Crew"), "plain text; export the channel again"),
        (lambda path: write(path, {"participants": [], "messages": []}), "Messenger"),
        (lambda path: write(path / "photo.jpg", "").parent, "holds no chat history"),
        (lambda path: write(path, "PK\x03\x04 cut"), "damaged or incomplete"),
        (lambda path: zipped(path, {"[Content_Types].xml": ""}), "save it as CSV"),
        (lambda path: zipped(path, {"a.json": "[]"}, zipfile.ZIP_BZIP2), "unusual method"),
    ],
)
def test_what_is_not_an_export_is_refused_with_the_cause(tmp_path, make, message):
    with pytest.raises(InputError, match=message):
        said(make(tmp_path / "input"))


def test_the_public_sample_exports_are_read(data):
    found = said(data / "exports" / "discord") + said(data / "exports" / "telegram" / "single_chat")
    assert [m.thread for m in found] == [None] * 5 + ["888888888888888888"] * 2 + ["2", "4", "4", None]
    slack = data / "exports" / "slack"
    assert said(slack / "langchain.zip") == said(slack / "langchain")
    assert {(m.place.space, m.sender.name) for m in said(slack / "langchain")} == {("T0534672TWT", "Example User")}
    assert len(said(slack / "labhub")) == 8
    assert len(said(data / "exports" / "telegram")) == 10


SAMPLES = {
    "t.json": [row(reply_to="1", direct=False, thread="t")],
    "result.json": exports.telegram_chat(
        exports.telegram_message(1, [{"type": "pre", "text": "x"}], reply_to_message_id=1, poll={"answers": [{}]})
    ),
    "d.json": exports.discord_channel(exports.discord_message(1, mentions=[{"id": "1"}], attachments=[{}])),
    "general/2026-03-02.json": [slack_message(1, bot_id="B", attachments=[{"is_share": True, "text": "x"}], blocks=[])],
    "users.json": [{"id": "U1", "team_id": "T1", "profile": {"real_name": "Ana"}}],
}
ODD = st.sampled_from([None, True, -1, 10**30, 1.5, "", "\0\ud800", "9" * 30, [], [None], [[1]], {}, {"text": 1}])


@settings(max_examples=300)
@given(name=st.sampled_from(list(SAMPLES)), data=st.data())
def test_an_export_with_any_field_spoiled_gives_storable_messages_or_a_clear_error(tmp_path_factory, name, data):
    def slots(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield node, key
            yield from slots(node[key])

    export = copy.deepcopy(SAMPLES[name])
    holder, key = data.draw(st.sampled_from(list(slots(export))))
    holder[key] = data.draw(ODD)
    folder = tmp_path_factory.mktemp("fuzz")
    if in_slack := name in ("users.json", "general/2026-03-02.json"):
        slack_export(folder, general=[slack_message(1)])
    path = write(folder / name, export)
    with suppress(InputError):
        for message in (entry for entry in entries(folder if in_slack else path) if isinstance(entry, ExportedMessage)):
            assert b"\0" not in f"{message.id}{message.text}{message.sender.name}{message.place.name}".encode()
            assert message.time.tzinfo


@settings(max_examples=200)
@given(as_zip=st.booleans(), at=st.floats(0, 1), noise=st.binary(max_size=3), cut=st.booleans())
def test_a_damaged_file_never_gives_anything_but_a_clear_error(tmp_path_factory, as_zip, at, noise, cut):
    path = write(tmp_path_factory.getbasetemp() / "damaged", SAMPLES["result.json"])
    whole = (zipped(path, {"result.json": path.read_text()}) if as_zip else path).read_bytes()
    at = int(at * len(whole))
    path.write_bytes(whole[:at] + noise + (b"" if cut else whole[at + len(noise) :]))
    try:
        assert len(said(path)) <= 1
    except InputError as error:
        assert str(path) in str(error)
