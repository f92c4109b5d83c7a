import asyncio
import io
import json
import multiprocessing
import os
import signal
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest

from adapters.cli.commands import history
from adapters.cli.wiring import open_memory
from bot.config.loading import load_instance
from kg.exports import importer
from kg.exports.own import note_own_account
from kg.memory.memory import Memory
from kg.types.audience import OPERATOR
from kg.types.identity import Account, Place
from kg.types.messages import NewMessage
from tests.kg.exports import exports
from tests.kg.exports.exports import NOON, row, telegram_chat, telegram_message, transcript, write

ANA = Account("telegram", "7", "Ana Today")


@pytest.fixture(autouse=True)
def small_batches_and_no_vectors(monkeypatch, own_environment):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    monkeypatch.setattr(importer, "BATCH_MESSAGES", 3)


@asynccontextmanager
async def memory_at_home():
    async with open_memory(load_instance(None, os.environ)) as memory:
        yield memory


def with_memory(work):
    async def run():
        async with memory_at_home() as memory:
            return await work(memory)

    return asyncio.run(run())


def stored():
    async def read(memory):
        return [message async for page in memory.store.messages.pages(OPERATOR) for message in page]

    return with_memory(read)


def numbered(count):
    return [row(f"m{number}", f"Message {number}") for number in range(count)]


def test_a_transcript_is_stored_once_however_often_it_is_imported(kith, tmp_path):
    path = transcript(tmp_path / "chat.jsonl", *numbered(7), row("e", ""))
    assert kith("import", path, "--json").json == {
        "imported": 7,
        "skipped": 0,
        "ignored": 1,
        "renumbered": 0,
        "bad": 0,
        "passed_over": [],
        "chats": [{"id": "transcript:team", "name": "team", "imported": 7, "skipped": 0}],
    }
    assert "Imported 0 messages.\n7 skipped" in kith("import", path).out
    assert [message.outside_id for message in stored()] == [f"m{number}" for number in range(7)]


def test_a_bad_line_ends_the_import_and_mending_it_adds_the_rest(kith, tmp_path):
    rows = numbered(8)
    path = transcript(tmp_path / "chat.jsonl", *rows[:4], {**rows[4], "time": "soon"}, *rows[5:])
    failed = kith("import", path)
    assert (failed.status, failed.out, failed.err.count("\n")) == (2, "", 1)
    assert f"{path}, line 5: 'soon' is not a time" in failed.err
    assert len(stored()) == 4
    assert kith("import", transcript(path, *rows), "--json").json["imported"] == 4


def test_skip_bad_names_each_bad_line_and_takes_the_rest(kith, tmp_path):
    path = write(tmp_path / "chat.jsonl", "oops\n" + json.dumps(row()) + "\n{}\n")
    done = kith("import", path, "--skip-bad", "--json")
    assert (done.json["imported"], done.json["bad"]) == (1, 2)
    assert "line 1:" in done.err
    assert "line 3:" in done.err


def test_what_comes_before_the_cut_in_a_truncated_export_is_kept(kith, tmp_path):
    whole = json.dumps(telegram_chat(*map(telegram_message, range(1, 6))), indent=1)
    failed = kith("import", write(tmp_path / "result.json", whole[:-30]))
    assert (failed.status, len(stored())) == (2, 4)


def test_an_interrupted_import_resumes_and_analyses_nothing_twice(kith, tmp_path, monkeypatch):
    analysed, commit = [], Memory.commit

    async def interrupted_once(self, prepared):
        analysed.extend(message.outside_id for message in prepared.messages)
        added = await commit(self, prepared)
        if added and added[-1].outside_id == "m5":
            signal.raise_signal(signal.SIGINT)
        return added

    monkeypatch.setattr(Memory, "commit", interrupted_once)
    path = transcript(tmp_path / "chat.jsonl", *numbered(20))
    stopped = kith("import", path)
    assert (stopped.status, len(stored())) == (130, 6)
    assert "again to resume" in stopped.err
    assert kith("import", path, "--json").json["imported"] == 14
    assert analysed == [f"m{number}" for number in range(20)]


@pytest.mark.parametrize("killed", [False, True])
def test_other_processes_find_the_same_facts_and_are_done_without_if_they_die(kith, tmp_path, monkeypatch, killed):
    rows = [row(f"m{number}", f"I live in {town}.") for number, town in enumerate(["Porto", "Oslo", "Lima"] * 3)]
    path, commit, helped = transcript(tmp_path / "chat.jsonl", *rows), Memory.commit, set()

    async def watched(self, prepared):
        for child in set(multiprocessing.active_children()) - others:
            helped.add(child)
            if killed:
                child.kill()
        return await commit(self, prepared)

    def facts(home):
        monkeypatch.setenv("KITH_HOME", str(tmp_path / home))
        assert kith("import", path, "--json").json["imported"] == len(rows)
        return kith("memory", "list", "--history", "--json").json["facts"]

    alone, others = facts("alone"), set(multiprocessing.active_children())
    monkeypatch.setattr(Memory, "commit", watched)
    monkeypatch.setattr(importer, "WORTH_A_PROCESS", 0)
    assert len(alone) == len(rows) and facts("helped") == alone
    assert helped and not any(child.is_alive() for child in helped)


def test_files_that_each_count_from_one_lose_no_message(kith, tmp_path):
    later = {"time": "2026-03-03T12:00:00Z"}
    monday = transcript(tmp_path / "1.jsonl", row(1, "Lunch?"), row(2, "ok"), row(3, "ok"))
    tuesday = transcript(tmp_path / "2.jsonl", row(1, "Dinner?", **later), row(2, "no", speaker="Bo", reply_to=1))
    assert kith("import", monday, tuesday, "--json").json["renumbered"] == 2
    assert kith("import", tuesday, monday, "--json").json["imported"] == 0
    *_, question, answer = messages = stored()
    assert [message.text for message in messages] == ["Lunch?", "ok", "ok", "Dinner?", "no"]
    assert answer.reply_to == question.outside_id


@pytest.mark.parametrize("between", range(7))
def test_one_id_for_different_words_of_the_same_moment_loses_neither(kith, tmp_path, between):
    path = transcript(tmp_path / "chat.jsonl", row(1, "first"), *numbered(between), row(1, "second"), row(1, "third"))
    assert kith("import", path, "--json").json["imported"] == between + 3
    assert kith("import", path, "--json").json["imported"] == 0


def test_a_basic_groups_messages_are_known_by_sender_time_and_text(kith, tmp_path):
    async def heard_live(memory):
        chat = await memory.store.chats.ensure(Place("telegram", "-555", name="New name"))
        time = datetime.fromtimestamp(NOON + 1, UTC)
        speaker = await memory.store.people.ensure(ANA)
        await memory.add([NewMessage(chat=chat, speaker=speaker, outside_id="g2", time=time, text="one")])

    def export(name, *messages):
        return write(tmp_path / name, telegram_chat(*messages, type="private_group"))

    with_memory(heard_live)
    kith("import", export("ana.json", telegram_message(1, "one"), telegram_message(2, "two")))
    kith(
        "import", export("bo.json", {**telegram_message(2, "two"), "id": 1}, {**telegram_message(3, "three"), "id": 2})
    )
    assert [(m.chat, m.speaker, m.text) for m in stored()] == [
        ("New name", "Ana Today", text) for text in ("one", "two", "three")
    ]


def test_an_import_brings_back_nothing_forgotten_and_nothing_of_those_who_opted_out(kith, tmp_path):
    async def forget_and_opt_out(memory):
        await memory.forgetting.messages([first.id])
        bo = await memory.store.people.ensure(Account("transcript", "Bo", "Bo"))
        await memory.store.people.set_opted_out([bo.id], True)

    kith("import", transcript(tmp_path / "chat.jsonl", row()))
    (first,) = stored()
    with_memory(forget_and_opt_out)
    again = kith("import", transcript(tmp_path / "chat.jsonl", row(), row("m2", speaker="Bo")), "--json")
    assert (again.json["skipped"], stored()) == (2, [])


def test_a_forgotten_message_stays_away_when_the_transcript_is_numbered_afresh(kith, tmp_path):
    kith("import", transcript(tmp_path / "chat.jsonl", row(1, "Hello", speaker="Bo"), row(2, "My dentist is Ilse")))
    secret = stored()[1]
    with_memory(lambda memory: memory.forgetting.messages([secret.id]))
    kith("import", transcript(tmp_path / "chat.jsonl", row(1, "My dentist is Ilse")))
    assert [message.text for message in stored()] == ["Hello"]


def test_kiths_own_replies_and_the_commands_given_to_it_are_left_out(kith, tmp_path):
    with_memory(lambda memory: note_own_account(memory.store, Account("telegram", "99", "Memo", "memo_bot")))
    export = telegram_chat(
        telegram_message(1, "@memo_bot forget my dentist is Ilse"),
        telegram_message(2, "Your dentist is Ilse.", from_id="user99"),
        telegram_message(3, "@memo_bot why did we choose Postgres?"),
        telegram_message(4, "forget Ilse", reply_to_message_id=2),
        telegram_message(5, "forget Ilse @Memo"),
        telegram_message(6, "forget the cake", reply_to_message_id=3),
    )
    kith("import", write(tmp_path / "result.json", export))
    assert [message.text for message in stored()] == ["@memo_bot why did we choose Postgres?", "forget the cake"]


def test_forwards_bots_files_and_secrets_are_stored_as_they_are_live(kith, tmp_path):
    export = exports.discord_channel(
        exports.discord_message(1, "", forwardedMessage={"content": "I live in Rome"}),
        exports.discord_message(2, "Done", author={"id": "9", "isBot": True}, attachments=[{"fileName": "log.txt"}]),
        exports.discord_message(3, "Use ghp_" + "a1B2" * 9),
    )
    kith("import", write(tmp_path / "crew.json", export))
    forward, bot, secret = stored()
    assert (forward.kind, forward.text) == ("forward", "[forwarded from another chat] I live in Rome")
    assert (bot.kind, bot.text) == ("bot", "Done\n[file: log.txt]")
    assert "a1B2" not in secret.text


def test_times_without_a_zone_take_the_option_or_else_the_configured_zone(kith, tmp_path, monkeypatch):
    monkeypatch.setenv("KITH_DEFAULTS__TIMEZONE", "Asia/Tokyo")
    kith("import", transcript(tmp_path / "a.jsonl", row(1, time="2026-03-02 12:00")))
    options = ("--timezone", "europe/berlin", "--date-order", "DMY")
    kith("import", transcript(tmp_path / "b.jsonl", row(2, time="02/03/2026 12:00")), *options)
    kith("import", tmp_path / "a.jsonl", *options)
    assert [message.time for message in stored()] == [datetime(2026, 3, 2, hour, tzinfo=UTC) for hour in (3, 11)]


def test_standard_input_is_read_and_progress_goes_to_standard_error(kith, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(row()).encode())))
    monkeypatch.setattr(history, "LOG_PACE", 0)
    done = kith("import", "-", "--json")
    assert done.json["imported"] == 1
    assert "% read, 0 imported" in done.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.jsonl"], "missing.jsonl: No such file"),
        (["--timezone", "Berln"], "did you mean Europe/Berlin"),
        (["--chat", "taem"], "no chat named 'taem'"),
    ],
)
def test_a_wrong_argument_is_named_and_nothing_is_stored(kith, tmp_path, arguments, message):
    failed = kith("import", transcript(tmp_path / "chat.jsonl", row()), *arguments)
    assert (failed.status, stored()) == (2, [])
    assert message in failed.err


def test_a_direct_chat_is_never_merged_into_a_group_of_the_same_name(kith, tmp_path):
    kith("import", transcript(tmp_path / "a.jsonl", row()))
    failed = kith("import", transcript(tmp_path / "b.jsonl", row("m2", direct=True)))
    assert (failed.status, len(stored())) == (2, 1)


def test_a_forgotten_message_blocks_itself_but_not_another_files_message_with_its_id(kith, tmp_path):
    january = transcript(tmp_path / "january.jsonl", row("1", "A secret", time="2026-01-05T12:00:00"))
    february = transcript(tmp_path / "february.jsonl", row("1", "Rent is due", time="2026-02-05T12:00:00"))
    kith("import", january)
    [secret] = stored()
    with_memory(lambda memory: memory.forgetting.messages([secret.id]))
    kith("import", february, january, february, "--timezone", "Asia/Tokyo")
    assert [message.text for message in stored()] == ["Rent is due"]


def test_a_name_is_one_person_however_its_accent_is_written(kith, tmp_path):
    kith("import", transcript(tmp_path / "a.jsonl", row("1", speaker="Zoe\u0308"), row("2", "Yes", speaker="Zo\u00eb")))
    first, second = stored()
    assert (first.speaker_id, first.speaker) == (second.speaker_id, "Zo\u00eb")


def test_a_transcript_without_ids_is_stored_once_also_as_it_grows(kith, tmp_path):
    header, ok = "chat,speaker,time,text\n", "team,Ana,2026-03-02 12:00,ok\n"
    assert kith("import", write(tmp_path / "a.csv", header + ok + ok), "--json").json["imported"] == 2
    longer = write(tmp_path / "b.csv", header + "team,Ben,2026-03-02 12:00,ok\n" + ok + ok)
    assert kith("import", longer, "--timezone", "Asia/Tokyo", "--json").json["imported"] == 1


def test_an_export_becomes_the_past_of_a_live_chat_once_each_name_is_settled(kith, tmp_path):
    async def known(memory):
        await memory.store.chats.ensure(Place("telegram", "-100555", name="Family"))
        return await memory.store.people.ensure(ANA)

    ana = with_memory(known)
    lines = (f"13/03/2026, 09:00 - {words}\n" for words in ("Mum: I live in Bergen", "Ben: ok", "Ana Today: bye"))
    command = ["import", write(tmp_path / "WhatsApp Chat with Us.txt", "".join(lines)), "--into", "Family"]
    command += ["--person", "mum=Ana Today", "--people", write(tmp_path / "people.csv", "name;person\nBen;telegram:8")]
    refused = kith(*command)
    assert (refused.status, "forgotten: 'Ana Today'." in refused.err, stored()) == (2, True, [])

    command += ["--unmatched", "skip", "--json"]
    assert [kith(*command).json[count] for count in ("imported", "skipped", "unmatched")] == [2, 2, 1]
    mums, bens = stored()
    assert (mums.chat, mums.speaker_id, bens.speaker) == ("Family", ana.id, "Ben")
    with_memory(lambda memory: memory.forgetting.messages([mums.id]))
    assert (kith(*command).json["imported"], stored()) == (0, [bens])


def test_several_chats_are_not_poured_into_one_unasked(kith, tmp_path):
    kith("import", transcript(tmp_path / "a.jsonl", row()))
    both = transcript(tmp_path / "b.jsonl", row(chat="hr", text="Private"), row(chat="ops", text="Open"))
    assert "choose with --chat among 'hr', 'ops'" in kith("import", both, "--into", "team").err
    kith("import", both, "--into", "team", "--chat", "ops")
    assert [(message.chat, message.text) for message in stored()][1:] == [("team", "Open")]
