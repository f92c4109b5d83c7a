import asyncio
import json

import pytest

from tests.databases import stored_bytes
from tests.standins.claude import ClaudeStandIn


def listed(kith, *options):
    return {fact["text"]: fact for fact in kith("memory", "list", "--json", *options).json["facts"]}


def test_list_gives_the_current_facts_and_with_history_the_closed_ones(kith, imported):
    now, ever = listed(kith), listed(kith, "--history")
    assert set(ever) - set(now) == {"Ana works at Tallow Press"}
    old = ever["Ana works at Tallow Press"]
    assert (old["subject"], old["speaker"], old["source"]) == ("Ana", "Ana", "m1")
    assert (old["valid_from"], old["valid_to"]) == ("2026-03-01T09:00:00+00:00", "2026-03-07T09:00:00+00:00")
    assert "Fernway" in kith("memory", "list", "works").out


@pytest.mark.parametrize(
    ("viewpoint", "heard"),
    [
        ((), {"team", "leads", "ana"}),
        (("--chat", "team"), {"team"}),
        (("--chat", "team", "--as", "Ana"), {"team"}),
        (("--chat", "ana"), {"team", "ana"}),
        (("--as", "transcript:Ana"), {"team", "ana"}),
        (("--as", "ben"), {"team", "leads"}),
    ],
)
def test_chat_and_as_see_just_what_that_person_would(kith, imported, viewpoint, heard):
    assert {message["chat"] for message in kith("memory", "export", "--json", *viewpoint).json["messages"]} == heard


@pytest.mark.parametrize(
    ("viewpoint", "cause"),
    [
        (("--chat", "ana", "--as", "Ben"), "not been seen in"),
        (("--chat", "nope"), "no chat"),
        (("--as", "Zed"), "no person"),
    ],
)
def test_a_viewpoint_that_nobody_has_is_refused(kith, imported, viewpoint, cause):
    finished = kith("memory", "list", *viewpoint)
    assert (finished.status, finished.out, cause in finished.err) == (2, "", True)


@pytest.mark.parametrize("by", ["id", "text"])
def test_forgetting_leaves_no_byte_and_a_second_import_brings_nothing_back(kith, database, imported, by):
    assert "Varga" in kith("ask", "--chat", "team", "who is the dentist?").out
    fact = next(fact for text, fact in listed(kith).items() if "Varga" in text)
    what = (fact["id"],) if by == "id" else ("--matching", "VARGA")
    assert "Add --yes" in kith("memory", "forget", *what).err
    assert kith("memory", "forget", *what, "--yes", "--json").json["forgotten"]["messages"] == 1
    assert b"varga" not in asyncio.run(stored_bytes(database)).lower()
    kith("import", imported)
    kith("memory", "rebuild")
    assert "Varga" not in kith("memory", "export", "--json").out + kith("recall", "dentist Varga").out


def test_forgetting_reaches_no_further_than_the_viewpoint(kith, imported):
    ghent = listed(kith)["Ana lives in Ghent"]["id"]
    assert kith("memory", "forget", ghent, "--chat", "team", "--yes").status == 2
    kith("memory", "forget", "--matching", "Ghent", "--as", "Ben", "--yes")
    assert "Ana lives in Ghent" in listed(kith)
    assert kith("memory", "forget", "--matching", " ", "--yes").status == kith("memory", "forget").status == 2


def test_an_export_can_be_imported_elsewhere(kith, imported, tmp_path, monkeypatch):
    before = kith("memory", "export").out
    (tmp_path / "export.jsonl").write_text(before)
    monkeypatch.setenv("KITH_HOME", str(tmp_path / "elsewhere"))
    kith("import", tmp_path / "export.jsonl")
    assert kith("memory", "export").out == before


def test_decay_prints_what_goes(kith, imported, monkeypatch):
    monkeypatch.setenv("KITH_CHATS", '{"leads": {"retention_days": 1}}')
    assert "Would delete 2 messages of leads" in kith("memory", "decay", "--dry-run").out
    assert kith("memory", "decay", "--json").json["messages"] == {"leads": 2}
    assert kith("memory", "decay", "--json").json["messages"] == {}


def test_a_due_date_is_shown_as_the_day_in_its_chat(kith, tmp_path, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    monkeypatch.setenv("KITH_CHATS", '{"team": {"timezone": "Asia/Tokyo"}}')
    said = {"id": "1", "chat": "team", "speaker": "Ben", "time": "2026-03-02T09:00:00Z"}
    (tmp_path / "said.jsonl").write_text(json.dumps(said | {"text": "I'll send the deck by Friday"}))
    kith("import", tmp_path / "said.jsonl")
    assert "2026-03-06" in kith("memory", "list").out


async def test_extract_has_the_model_read_each_message_once_and_a_rebuild_keeps_what_it_found(
    kith, imported, monkeypatch
):
    async def run(*arguments):
        return await asyncio.to_thread(kith, "memory", *arguments)

    assert (await run("extract")).status == 2
    found = {"from": [1], "kind": "state", "text": "No more may be spent."}
    async with ClaudeStandIn(lambda _: json.dumps({"entries": [found]})) as model:
        for name, value in (
            model.env | {"KITH_MEMORY__FADE_DAYS": "36000", "KITH_MEMORY__DELETE_DAYS": "36000"}
        ).items():
            monkeypatch.setenv(name, value)
        assert (await run("extract", "--since", "1s", "--json")).json["messages"] == 0
        assert (await run("extract", "--chat", "leads", "--json")).json == {"messages": 2, "facts": 1, "skipped": 0}
        assert not any("Ghent" in request.text for request in model.requests)
        assert "read 5 messages" in (await run("extract")).out
        assert "read 0 messages" in (await run("extract")).out
    await run("rebuild")
    assert "No more may be spent." in (await run("list")).out


async def test_a_rebuild_without_personal_facts_takes_those_of_the_model_too(kith, imported, monkeypatch):
    found = {"from": [1], "kind": "personal", "text": "Ben keeps the budget."}
    async with ClaudeStandIn(lambda _: json.dumps({"entries": [found]})) as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        await asyncio.to_thread(kith, "memory", "extract", "--chat", "leads")
    assert (await asyncio.to_thread(kith, "memory", "list", "--json")).json["entries"]
    monkeypatch.setenv("KITH_CHATS", '{"leads": {"personal_facts": false}}')
    await asyncio.to_thread(kith, "memory", "rebuild")
    assert not (await asyncio.to_thread(kith, "memory", "list", "--json")).json["entries"]
