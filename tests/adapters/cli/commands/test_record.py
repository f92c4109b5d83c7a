import asyncio

import pytest

from tests.kg.record.secretary import Secretary
from tests.standins.claude import ClaudeStandIn


@pytest.fixture
async def model(imported, monkeypatch):
    secretary = Secretary().writes("work at", "personal", subject="job", who=["Ana"]).writes("frozen", "state")
    async with ClaudeStandIn(secretary.links("Fernway", "replaces", "Tallow")) as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        yield model


@pytest.fixture
def record(kith):
    return lambda *arguments: asyncio.to_thread(kith, "record", *arguments)


async def test_an_estimate_sends_nothing_and_a_build_stops_at_half_a_cap_and_resumes(record, model, monkeypatch):
    estimate = (await record("build", "--estimate", "--json")).json
    assert (estimate["messages"], estimate["calls"], model.requests) == (7, 6, [])
    assert 0 < estimate["cost"] < 0.01
    assert (await record("build", "--estimate", "--since", "2026-03-06", "--json")).json["messages"] == 2

    monkeypatch.setenv("KITH_USAGE__DAILY_COST", "0.0001")
    stopped = await record("build")
    assert (stopped.status, "half of a spending cap" in stopped.err) == (1, True)
    monkeypatch.delenv("KITH_USAGE__DAILY_COST")
    left = (await record("build", "--estimate", "--json")).json["messages"]
    resumed = (await record("build", "--json")).json
    assert 0 < resumed["messages"] == left < 7
    assert (resumed["links"], resumed["skipped"]) == (1, 0)
    assert len({request.text for request in model.requests}) == len(model.requests)
    assert (await record("build", "--again", "--chat", "leads", "--json")).json["entries"] == 1


async def test_list_show_and_export_keep_to_the_viewpoint(record, model, tmp_path):
    assert "kith record build" in (await record("list")).err
    await record("build")
    listed = (await record("list", "--json")).json["entries"]
    assert [entry["text"] for entry in listed] == [
        "I work at Fernway Labs now",
        "The budget is frozen until Walpurgis.",
    ]
    assert len((await record("list", "--as", "Ana", "--history", "--json")).json["entries"]) == 2
    assert (await record("list", "--kind", "gossip")).status == 2
    topic = (await record("show", "job", "--chat", "team", "--json")).json
    assert [entry["status"] for entry in topic["entries"]] == ["replaced", "current"]
    assert "Ben: The budget is frozen" in (await record("show", listed[1]["id"])).out
    assert (await record("show", listed[1]["id"], "--chat", "team")).status == 2
    await record("export", "--chat", "team", "-o", tmp_path / "record.md")
    written = (tmp_path / "record.md").read_text()
    assert "## job" in written and "**personal, replaced**: I work at Tallow Press" in written
    assert "budget" not in written


async def test_a_chat_where_it_is_switched_off_is_not_read(record, model, monkeypatch):
    monkeypatch.setenv("KITH_CHATS", '{"leads": {"record": false}}')
    assert "switched off" in (await record("build", "--chat", "leads")).err
    await record("build")
    assert model.requests and not any("Walpurgis" in request.text for request in model.requests)
