"""The record through the API, and the Topics page in Chromium."""

import pytest
from playwright.async_api import expect

from tests.adapters.web.browser import PHONE, SCRIPT, needs_chromium, signed_in
from tests.adapters.web.site import HOSTILE_TEXT, OFFSITE, PRIVATE, refusal
from tests.kg.record.secretary import Secretary

MONGO, POSTGRES = "The timetables go into MongoDB", "Postgres takes the place of MongoDB, which took four seconds"


def secretary():
    return (
        Secretary()
        .writes("use MongoDB", "decision", MONGO, subject="timetables", who=["Emil"])
        .writes("use Postgres", "decision", POSTGRES, who=["Emil"])
        .links("Postgres takes", "replaces", "go into MongoDB")
        .writes("set up Grafana", "task", "Bram sets up Grafana", subject="Grafana", who=["Bram"])
        .writes("Redis expiry", "task", "Farah fixes the Redis expiry", subject="Redis", who=["Farah"])
        .writes("allergic", "personal")
        .writes("kraken", "decision", SCRIPT + HOSTILE_TEXT[:100], subject="kraken")
    )


@pytest.fixture
async def recorded(site):
    site.model.responder = secretary()
    async for _ in site.kith.recording.recorder().run(await site.kith.store.chats.all()):
        pass
    return site


async def test_the_api_gives_topics_entries_and_tasks_within_the_audience(recorded):
    operator, bram = await recorded.api(), await recorded.api("engineering", "Bram")
    [topic] = (await bram.get("/record/topics", params={"query": "timetables", "limit": 1})).json()["topics"]
    old, new = topic["entries"]
    assert (topic["title"], old["status"], old["closed_by"]) == ("timetables", "replaced", new["id"])
    assert new["sources"][-1]["text"] == "We decided to use Postgres instead of MongoDB."
    assert "Farah fixes the Redis expiry" in [
        task["text"] for task in (await bram.get("/record/tasks")).json()["tasks"]
    ]

    first = (await operator.get("/record/entries", params={"kind": "personal", "limit": 1})).json()
    assert (PRIVATE in first["entries"][0]["text"], first["next_offset"]) == (True, 1)
    assert refusal(await bram.get(f"/record/topics/{first['entries'][0]['id']}")) == (404, "not_found")
    whole, his = (await operator.get("/record/export.md")).text, (await bram.get("/record/export.md")).text
    assert OFFSITE in whole and "<script>" not in whole and POSTGRES in his and OFFSITE not in his
    assert POSTGRES in str((await bram.get("/memory/graph")).json())


async def test_a_token_changes_only_what_its_person_may_and_the_operators_change_holds_in_the_chat(recorded):
    operator, bram = await recorded.api(), await recorded.api("engineering", "Bram")
    [decision] = (await bram.get("/record/entries", params={"kind": "decision"})).json()["entries"]
    changes = f"/record/entries/{decision['id']}/changes"
    assert refusal(await bram.post(changes, json={"action": "close"})) == (403, "forbidden")
    assert refusal(await operator.post(changes, json={"action": "merge"})) == (400, "bad_request")
    (await operator.post(changes, json={"action": "correct", "text": "Postgres 17"})).raise_for_status()
    [decision] = (await bram.get("/record/entries", params={"kind": "decision"})).json()["entries"]
    assert (decision["text"], decision["by_hand"]) == ("Postgres 17", True)

    task = (await bram.post("/record/entries", json={"text": "Rotate the keys", "due": "2031-05-01"})).json()
    assert (task["people"], task["date"], task["chat"]) == (["Bram"], "2031-05-01", "engineering")
    reader = await recorded.api("engineering")
    assert refusal(await reader.post("/record/entries", json={"text": "tea", "list": "kitchen"})) == (403, "forbidden")


@needs_chromium
async def test_the_topics_page_shows_and_amends_the_record(recorded, page):
    console = await signed_in(recorded, page)
    await console.go("Topics")
    rows, panel, dialog = page.get_by_label("Record", exact=True), page.get_by_label("Details"), page.locator("dialog")
    await expect(panel).to_contain_text(SCRIPT)
    await expect(rows).not_to_contain_text(PRIVATE)
    await console.button(POSTGRES).click()
    await expect(panel.locator(".standing")).to_have_text(POSTGRES)
    await console.button("Split off").click()
    await expect(rows).to_contain_text(MONGO)
    await console.button("Merge with").click()
    await dialog.get_by_label(MONGO).check()
    await dialog.get_by_role("button", name="Merge").click()
    await expect(panel.locator(".timeline > li")).to_have_count(2)

    await page.get_by_label("Show").select_option("Tasks")
    await page.set_viewport_size(PHONE)
    await console.button("Farah fixes the Redis expiry").click()
    await console.button("Correct").click()
    await dialog.get_by_role("textbox").fill("Farah fixes the cache")
    await console.button("Save correction").click()
    await expect(panel.locator(".standing")).to_have_text("Farah fixes the cache")
    await console.button("Mark done").click()
    await expect(panel).to_contain_text("Nothing of it is open")
    await console.settled()
