"""Whole jobs in Chromium, each with what goes wrong on the way."""

import asyncio
import re

from playwright.async_api import expect

from kg.types.audience import OPERATOR
from kg.types.identity import Account, Place
from kg.types.messages import NewMessage
from tests.adapters.web.browser import PHONE, needs_chromium, signed_in
from tests.adapters.web.site import write_transcript
from tests.kg.documents.samples import page as web_page
from tests.kg.documents.samples import serving
from tests.waiting import eventually

pytestmark = needs_chromium


async def say(site, *lines):
    """Each line is a chat, a speaker and a text. The chat `private` is a direct one."""
    messages = [{"chat": chat, "speaker": who, "text": text, "direct": chat == "private"} for chat, who, text in lines]
    (await (await site.api()).post("/messages", json={"messages": messages})).raise_for_status()


async def ask(page, text):
    await page.get_by_label("Message").fill(text)
    await page.keyboard.press("Enter")


async def test_a_fact_is_corrected_after_a_preview_and_forgotten_with_its_consequences_named(site, page):
    await say(site, ("harbour", "Chidi", "I love cycling."), ("private", "Emil", "I live in Bergen."))
    console = await signed_in(site, page, "Memories")
    facts, panel, dialog = page.get_by_label("Facts", exact=True), page.get_by_label("Details"), page.locator("dialog")

    await console.choose("Chidi likes cycling")
    await console.button("Correct").click()
    await dialog.get_by_role("textbox").fill("I love running")
    await expect(dialog.get_by_role("status")).to_contain_text("Chidi likes running")
    await expect(dialog.get_by_role("status")).to_contain_text("About Chidi, in harbour, offsite.")
    await console.button("Save correction").click()
    await expect(panel.locator("h2")).to_have_text("Chidi likes running")
    await console.button("Undo correction").click()
    await expect(panel.locator("h2")).to_have_text("Chidi likes cycling")
    await expect(facts).not_to_contain_text("running")

    await console.choose("Emil likes sailing")
    await panel.get_by_role("button", name="Pin").click()
    await expect(facts.get_by_text("pinned")).to_have_count(1)
    await console.choose("Emil lives in Bergen")
    await console.button("Forget").click()
    await expect(dialog.locator(".facts")).to_contain_text(re.compile("Emil likes sailing.*pinned"))
    await expect(dialog).to_contain_text("It stays in private")
    await dialog.get_by_label("Forget it in every chat").check()
    await expect(dialog).to_contain_text("with 2 messages")
    await console.button("Forget for good").click()
    await expect(page.locator("#toast")).to_have_text("Forgotten, with 1 other fact.")
    assert not [fact for fact in await site.kith.memory.facts.all(OPERATOR) if "Emil lives" in fact.text]


async def test_recall_names_the_part_of_a_message_that_no_longer_holds(site, page):
    api = await site.api()
    [fact] = (await api.get("/memory/facts?query=sailing")).json()["facts"]
    await api.post(f"/memory/facts/{fact['id']}/correction", json={"text": "I love rowing"})
    await signed_in(site, page, "Recall")
    await page.get_by_role("searchbox").fill("Where does Emil live?")
    result = page.locator(".result", has_text="I live in Bergen")
    await expect(result).to_contain_text("No longer holds: Emil likes sailing")
    await expect(result.locator(".tag")).to_have_count(0)


async def test_a_member_is_offered_only_what_works(site, page):
    console = await signed_in(site, page, "Memories", await site.token("harbour", "Bram"))
    offered = page.get_by_label("Details").locator(".actions button")
    await console.choose("dark mode")
    await expect(offered).to_have_text(["Correct", "Forget"])
    await console.choose("Emil likes sailing")
    await expect(offered).to_have_count(0)


async def test_signing_out_without_a_network_says_that_it_failed(start, page):
    console = await signed_in(await start(empty=True), page)
    await page.context.set_offline(True)
    await console.button("Sign out").click()
    await expect(page.locator("#toast")).to_contain_text("You are still signed in")
    await expect(page.locator("h1")).to_have_text("Graph")


async def test_a_model_that_hangs_can_be_stopped_and_asked_again_and_nothing_typed_is_lost(site, page):
    await page.clock.install()
    console, log = await signed_in(site, page, "Chat"), page.get_by_role("log")
    await console.button("engineering").click()
    await expect(log).to_contain_text("Ask about anything")
    site.model.say("In Rotterdam.").stall(times=2).say("Postgres.")
    await ask(page, "Where does Bram live?")
    await expect(log).to_contain_text("In Rotterdam.")

    await ask(page, "Which database do we use?")
    await eventually(lambda: site.model.stalled)
    await page.clock.fast_forward(9_000)
    await expect(log).to_contain_text("The model is taking long")
    await console.button("Stop").click()
    await eventually(lambda: not site.model.stalled)
    await console.button("Retry").click()
    await eventually(lambda: site.model.stalled)

    await page.get_by_label("Message").fill("And why")
    await page.reload()
    await expect(log.locator(".mine")).to_have_text(["Where does Bram live?", "Which database do we use?"])
    await expect(log).to_contain_text("In Rotterdam.")
    await expect(page.get_by_label("Message")).to_have_value("And why")
    await expect(page.get_by_label("Chat", exact=True)).to_have_value("transcript:engineering")
    await console.button("Retry").click()
    await expect(log.locator(".reply").last).to_contain_text("Postgres.")
    assert len((await site.kith.memory.forgetting.holding(OPERATOR, "Which database")).messages) == 1

    await page.context.set_offline(True)
    await ask(page, "Never sent")
    await expect(log).to_contain_text("Kith does not answer")
    await page.context.set_offline(False)
    await page.reload()
    await expect(page.get_by_label("Message")).to_have_value("Never sent")
    await console.button("Sign out").click()
    await expect(page.locator("h1")).to_have_text("Sign in to Kith")
    assert await page.evaluate("sessionStorage.length") == 0


async def test_a_reply_keeps_its_markdown_and_its_numbers_match_its_sources(start, page):
    site = await start(empty=True)
    store = site.kith.store
    dock = await store.chats.ensure(Place("transcript", "dock", name="dock"))
    said = {"chat": dock, "speaker": await store.people.ensure(Account("transcript", "ana", "Ana"))}
    for n in "123":
        fields = {"outside_id": n, "text": f"Ferry {n} is late", "link": f"https://chat.example/{n}"}
        await site.kith.memory.add([NewMessage(time=site.kith.clock(), **said, **fields)])
    console = await signed_in(site, page, "Chat")
    await console.button("dock").click()
    await expect(page.get_by_role("log")).to_contain_text("Ask about anything")
    site.model.say("Late [3][1].\n\n4. a\n   - b\n5. c\n\n---\n\n[Ro-ro](https://wiki.example/Ferry_(ship)) a__b__c")
    await ask(page, "Which ferry is late?")
    await page.get_by_text("2 sources cited").click()
    for title in ("Chat", "Turns"):
        await console.go(title)
        prose = page.locator(".prose")
        await expect(prose.locator("ol[start='4'] > li > ul > li")).to_have_text("b")
        await expect(prose.locator("hr")).to_have_count(1)
        await expect(prose).to_contain_text("Ro-ro a__b__c")
        await expect(prose.get_by_text("Ro-ro")).to_have_attribute("href", "https://wiki.example/Ferry_(ship)")
        for number in ("1", "2"):
            listed = page.locator(".cord li", has=page.locator(".numbered", has_text=number)).locator("a")
            await expect(prose.get_by_text(f"[{number}]")).to_have_attribute("href", await listed.get_attribute("href"))


async def test_a_turn_shows_each_attempt_with_its_cause_and_cost_and_what_was_sent(start, page):
    providers = [{"kind": "claude"}, {"kind": "claude", "name": "spare"}]
    site = await start(models={"providers": providers})
    api, question = await site.api(), {"text": "What did we decide about Postgres?", "chat": "engineering"}
    site.model.cut("Post").fail(401).say("Postgres [1].")
    await api.post("/chat", json=question)
    site.model.cut("Post").fail(401, times=2)
    await api.post("/chat", json=question)
    failed, answered = (await api.get("/turns")).json()["turns"]
    spent = (await api.get("/usage?days=1")).json()["usage"][0]["cost"]
    assert failed["cost"] > 0 and abs(failed["cost"] + answered["cost"] - spent) < 1e-9

    await signed_in(site, page, "Turns")
    panel, attempts = page.get_by_label("Details"), page.get_by_label("Attempts").locator("li")
    await expect(attempts).to_contain_text([f"${failed['cost']:.4f}", "its key was refused"])
    for shown in ("Budget", "What the model was sent", "We decided to use Postgres"):
        await expect(panel).to_contain_text(shown)
    await page.locator(".row").last.click()
    await expect(attempts).to_contain_text([f"${answered['attempts'][0]['cost']:.4f}", "refused", "spare"])
    await expect(attempts.last).to_contain_text("answered")


async def test_groups_that_are_imported_while_chat_is_open_are_offered(start, page, kith, tmp_path):
    await page.clock.install()
    console = await signed_in(await start(empty=True), page, "Chat")
    await page.get_by_label("Message").fill("Half a thought")
    await asyncio.to_thread(kith, "import", write_transcript(tmp_path / "said.jsonl"))
    await page.clock.fast_forward(10_000)
    await console.button("harbour").click()
    await page.get_by_label("Person").select_option(label="Bram")
    await expect(page.get_by_label("Message")).to_have_value("Half a thought")


async def test_the_address_keeps_the_view_and_an_action_keeps_the_place(site, page):
    await say(site, *(("harbour", f"Guest {number}", "I live in Utrecht.") for number in range(130)))
    console, rows, search = await signed_in(site, page, "Memories"), page.locator(".row"), page.get_by_role("searchbox")
    await search.fill("Utr")
    await expect(page.get_by_text("130 facts")).to_be_visible()
    for count in (100, 130):
        await console.button("Show more").click()
        await expect(rows).to_have_count(count)
    row, text = rows.nth(119), await rows.nth(119).locator(".said").inner_text()
    await console.choose(text)
    await page.get_by_label("Details").get_by_role("button", name="Pin").click()
    await expect(row).to_contain_text("pinned")
    await expect(row).to_be_in_viewport()

    await page.get_by_role("link", name="Show in graph").click()
    await expect(console.button("Leave focus")).to_be_visible()
    await page.go_back()
    await expect(search).to_have_value("Utr")
    await expect(row).to_be_in_viewport()
    await expect(page.locator(".panel h2")).to_have_text(text)
    await page.set_viewport_size(PHONE)
    await console.button("Back to the list").click()
    await expect(row).to_be_focused()

    await console.go("Graph")
    await search.fill("lives in Porto")
    await console.button("Dora lives in Porto").click()
    await console.button("Focus").click()
    await expect(page.locator(".size")).to_have_text("5 nodes")
    await page.keyboard.press("Escape")
    await expect(page.get_by_label("Details")).to_contain_text("Best matches")
    await page.go_back()
    await expect(page.locator(".size")).to_have_text("5 nodes")
    await expect(search).to_have_value("lives in Porto")


async def test_failures_come_first_and_can_be_tried_again(start, page, kith):
    pages = {
        f"/{number}": web_page(f"Tide {number}", f"<p>High water is at {number} today.</p>") for number in range(12)
    }
    async with serving(pages) as other:
        site = await start(documents={"allow_hosts": [other.host], "read_links": False})
        api, store, now = await site.api(), site.kith.store, site.kith.clock()
        for path in pages:
            (await api.post("/crawl/store", json={"url": f"{other.url}{path}"})).raise_for_status()
    await store.documents.jobs.close(1, "failed", "the extractor broke", now)
    for chat, time in (("harbour", "daily"), ("offsite", "weekly")):
        await asyncio.to_thread(kith, "digest", "add", "--chat", chat, time, "08:30")
    await store.schedules.runs.add(2, [(now.replace(year=2024, month=3, day=4), "writing")])
    await store.schedules.runs.change((await store.schedules.runs.last())[2], "failed", cause="the chat is gone")

    await signed_in(site, page, "Operations")
    document, digest = (page.get_by_label(card).locator(".lines li").first for card in ("Documents", "Schedules"))
    await expect(document).to_contain_text(re.compile("Tide 0.*the extractor broke"))
    await expect(digest).to_contain_text(re.compile("offsite.*Last run: 4 Mar 2024.*failed the chat is gone.*Next: "))
    for failure in (document, digest):
        await failure.get_by_role("button", name="Retry").click()
    await expect(page.get_by_role("button", name="Retry")).to_have_count(0)
    assert (await api.get("/documents/1")).json()["state"] == "pending"
    assert [run.state for run in await store.schedules.runs.of(2)] == ["failed", "writing"]
