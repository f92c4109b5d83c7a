from datetime import UTC, datetime

from kg.exports.records import ExportedMessage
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
    assert "no chat named 'stray'" in str(stray)
