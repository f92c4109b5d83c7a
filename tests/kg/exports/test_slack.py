from datetime import UTC, datetime

import pytest

from kg.exports.records import ExportedMessage, SkippedPart
from kg.types.identity import Account, Place
from tests.kg.exports.exports import NOON, entries, said, slack_export, write
from tests.kg.exports.exports import slack_message as message

ROOT = f"{NOON}.000100"


def test_a_reply_has_the_live_ids_and_a_root_has_no_thread(tmp_path):
    day = [
        message(0, thread_ts=ROOT),
        message(1, subtype="channel_join"),
        message(2, "<@U1> &amp; <#C1> <#G1>", thread_ts=ROOT, files=[{"name": "plan.pdf"}, {"mode": "tombstone"}]),
    ]
    root, reply = said(slack_export(tmp_path, general=day))
    assert (root.id, root.thread, root.reply_to) == (ROOT, None, None)
    assert reply == ExportedMessage(
        place=Place("slack", "C1", name="general", space="T1"),
        sender=Account("slack", "U1", "Ana", "ana"),
        id=f"{NOON + 2}.000100",
        time=datetime(2026, 3, 2, 12, 0, 2, 100, tzinfo=UTC),
        text="@Ana & #general #G1",
        thread=ROOT,
        reply_to=ROOT,
        link=f"https://slack.com/archives/C1/p{NOON + 2}000100?thread_ts={ROOT}&cid=C1",
        files=("plan.pdf",),
    )


def test_bots_apps_and_people_of_other_organisations_are_told_apart(tmp_path):
    day = [
        message(1, user="U2", bot_id="B2"),
        message(2, user=None, subtype="bot_message", bot_id="B3", username="Alerts"),
        message(3, bot_id="B4"),
        message(4, user="U9", user_profile={"real_name": "Cy", "name": "cy"}),
    ]
    senders = [(m.sender.id, m.sender.name, m.sender.is_bot) for m in said(slack_export(tmp_path, general=day))]
    assert senders == [("U2", "deploy", True), ("B3", "Alerts", True), ("B4", "B4", True), ("U9", "Cy", False)]


def test_personal_chats_are_taken_only_by_name(tmp_path):
    slack_export(tmp_path, board=[message(1)], mpdm=[message(2)], D1=[message(3)])
    assert [m.place.id for m in said(tmp_path)] == ["G1"]
    assert [m.place for m in said(tmp_path, chats=("D1", "mpdm"))] == [
        Place("export", "slack:D1", name="D1"),
        Place("slack", "G2", name="mpdm", space="T1"),
    ]


def test_a_broken_day_and_an_unlisted_folder_are_named_and_spoil_no_other(tmp_path):
    slack_export(tmp_path, general=[message(1)], stray=[message(2)])
    write(tmp_path / "general" / "2026-03-01.json", '[\n{"ts": ')
    broken, good, stray = entries(tmp_path)
    assert "2026-03-01.json, line 2: not valid JSON" in str(broken)
    assert good.text == "hello"
    assert (stray.name, "no chat of that name" in stray.reason) == ("stray", True)


def rich(*elements):
    return {"type": "rich_text", "elements": list(elements)}


def section(text):
    return {"type": "rich_text_section", "elements": [{"type": "text", "text": text}]}


TABLE = {
    "type": "table",
    "rows": [[rich(section("Part")), rich(section("Cost"))], [None, {"type": "raw_text", "text": "<3"}]],
}
STEPS = {"type": "rich_text_list", "style": "ordered", "offset": 3, "elements": [section("Oil"), section("Air")]}


@pytest.mark.parametrize(
    ("fields", "seen"),
    [
        ({"text": "Costs", "attachments": [{"blocks": [TABLE]}]}, "Costs\n| Part | Cost |\n|  | <3 |"),
        ({"text": "Costs", "blocks": [rich(section("Costs")), TABLE]}, "Costs\n| Part | Cost |\n|  | <3 |"),
        ({"text": "", "blocks": [rich(STEPS)]}, "4. Oil\n5. Air"),
        ({"text": "Alert", "bot_id": "B1", "blocks": [rich(section("Disk is full"))]}, "Alert\nDisk is full"),
        ({"text": "see", "attachments": [{"from_url": "https://example.org", "text": "An advert"}]}, "see"),
        (
            {"text": "fyi", "attachments": [{"is_share": True, "author_name": "Mo", "files": [{"name": "plan.pdf"}]}]},
            "fyi\n> Mo: [file: plan.pdf]",
        ),
        (
            {"subtype": "file_comment", "user": None, "comment": {"user": "U1", "comment": "Page 2 is old"}},
            "Page 2 is old",
        ),
    ],
)
def test_all_the_words_that_a_person_sees_are_kept(tmp_path, fields, seen):
    assert [one.text for one in said(slack_export(tmp_path, general=[{**message(1), **fields}]))] == [seen]


def test_the_folder_of_a_canvas_is_passed_over_by_name(tmp_path):
    write(slack_export(tmp_path, general=[message(1)]) / "FC:F07:Notes" / "2026-03-02.json", [message(2)])
    assert len(said(tmp_path)) == 1
    assert [entry.name for entry in entries(tmp_path) if isinstance(entry, SkippedPart)] == ["FC:F07:Notes"]


def test_a_dump_gives_its_threads_with_the_names_beside_it_and_none_of_its_uploads(tmp_path):
    root = message(1)
    root["slackdump_thread_replies"] = [message(2, "yes", thread_ts=root["ts"])]
    dump = {"channel_id": "C0123456", "name": "crew", "messages": [root]}
    write(tmp_path / "C0123456.json", dump)
    write(tmp_path / "C0123456" / "F1-forged.json", dump)
    write(tmp_path / "D0123456.json", {**dump, "channel_id": "D0123456", "name": ""})
    write(tmp_path / "users.json", [{"id": "U1", "team_id": "T1", "name": "ana"}])
    assert [(m.place.id, m.place.space, m.sender.name, m.thread) for m in said(tmp_path)] == [
        ("C0123456", "T1", "ana", None),
        ("C0123456", "T1", "ana", root["ts"]),
    ]
