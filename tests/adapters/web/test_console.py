"""Each page in Chromium."""

import asyncio
import html
import re

from playwright.async_api import expect

from tests.adapters.web.browser import PHONE, SCRIPT, Console, needs_chromium, signed_in
from tests.adapters.web.site import HOSTILE_NAME, HOSTILE_TEXT, OFFSITE, PRIVATE
from tests.kg.documents.samples import page as web_page
from tests.kg.documents.samples import serving

PAGES = ("Graph", "Recall", "Memories", "Topics", "Turns", "Chat", "Operations")

pytestmark = needs_chromium


async def use_the_graph(console):
    page, panel = console.page, console.page.get_by_label("Details")
    colours = await page.locator("canvas").evaluate(
        "c => new Set(new Uint32Array(c.getContext('2d').getImageData(0, 0, c.width, c.height).data.buffer)).size"
    )
    assert colours > 100
    await expect(panel).to_contain_text(HOSTILE_NAME)
    await console.button("decision").click()
    await expect(panel).not_to_contain_text("decided")
    await console.button("decision").click()
    await page.get_by_label("Time").select_option("Last 7 days")
    await expect(panel).not_to_contain_text("Postgres")
    await page.get_by_label("Time").select_option("Any time")

    await page.get_by_role("searchbox").fill("lives in Porto")
    await expect(panel).to_contain_text("Best matches")
    await panel.get_by_role("button", name="Dora lives in Porto").click()
    await expect(panel).to_contain_text("News: I moved to Porto.")
    await console.button("Focus").click()
    await expect(page.locator(".size")).to_have_text("5 nodes")
    await panel.get_by_role("button", name="Dora ← knows").click()
    await expect(panel.locator("h2")).to_have_text("Dora")
    await console.button("Expand").click()
    await expect(panel).to_contain_text("Dora is a designer")

    await page.get_by_label("Graph", exact=True).select_option(label="harbour")
    await expect(panel).to_contain_text("Emil likes sailing")
    await expect(panel).not_to_contain_text("Porto")

    await page.get_by_label("Graph", exact=True).select_option("fleet")
    await panel.get_by_role("button", name="<b>kind</b>").click()
    await expect(panel).to_contain_text(SCRIPT)
    await console.settled()


async def use_recall(console):
    page, results = console.page, console.page.get_by_label("Results")
    await page.get_by_role("searchbox").fill("kraken")
    await expect(results.locator("li").first).to_contain_text(HOSTILE_TEXT)
    await expect(results.locator(".key").first.locator("li")).to_contain_text(["keyword", "vector", "graph", "context"])
    await console.settled()
    await page.get_by_role("searchbox").fill("allergic")
    await expect(results).to_contain_text(OFFSITE)
    await expect(results).not_to_contain_text(PRIVATE)
    await page.get_by_label("Kind").select_option(label="As the model gets it")
    await expect(results.locator(".excerpt", has_text=OFFSITE).first).to_be_visible()
    await console.settled()
    await page.get_by_label("Person").select_option(label="Ana")
    await expect(results).to_contain_text(PRIVATE)
    await page.get_by_label("Kind").select_option(label="Everything")
    await page.get_by_label("Chat", exact=True).select_option(label="harbour")
    await expect(results).to_contain_text("Nothing relevant")


async def use_memories(console):
    page = console.page
    facts, panel, dialog = page.get_by_label("Facts", exact=True), page.get_by_label("Details"), page.locator("dialog")
    await expect(panel).to_contain_text(HOSTILE_TEXT)
    await expect(facts).not_to_contain_text(PRIVATE)
    await page.get_by_label("Direct chats").check()
    await expect(facts).to_contain_text(PRIVATE)
    await page.get_by_label("Group").select_option(label="engineering")
    await expect(facts).not_to_contain_text("Dora")
    await page.get_by_label("Group").select_option("")

    await console.button("Dora lives in Porto").click()
    await expect(panel).to_contain_text("Dora lives in Lisbon")
    await panel.get_by_role("button", name="Pin").click()
    await expect(facts).to_contain_text("pinned")
    await console.button("Correct").click()
    await dialog.get_by_role("textbox").fill("Dora lives in Braga.")
    await console.button("Save correction").click()
    await expect(panel.locator("h2")).to_contain_text("Braga")

    await console.button(OFFSITE).click()
    await expect(panel.locator("h2")).to_contain_text(OFFSITE)
    await console.button("Forget").click()
    await dialog.get_by_role("button", name="Forget for good").click()
    await expect(page.locator("body")).not_to_contain_text(OFFSITE)


async def use_chat(console):
    page, log, model = console.page, console.page.get_by_role("log"), console.site.model
    await console.button("harbour").click()
    await expect(log).to_contain_text("Ask about anything")
    model.stall(f"**Mind** the kraken [1]. {HOSTILE_TEXT} ")
    await page.get_by_label("Message").fill("What did we decide for the <b>kraken</b>?")
    await page.keyboard.press("Enter")
    await expect(log.locator("[aria-busy=true] strong")).to_have_text("Mind")
    model.release()
    await log.get_by_text("1 source cited").click()
    await expect(log.locator(".cord li").first).to_contain_text(HOSTILE_NAME)
    await expect(log.locator(".prose")).to_contain_text(SCRIPT)


async def use_turns(console):
    panel = console.page.get_by_label("Details")
    await expect(panel.locator("h2")).to_contain_text("<b>kraken</b>")
    for shown in ("Intent", "Playbooks", "Tools", "Budget", "$0.00", HOSTILE_TEXT):
        await expect(panel).to_contain_text(shown)


async def use_operations(console):
    page = console.page
    await page.get_by_label("Measure").select_option("Calls")
    await expect(page.locator(".chart li").last).to_have_attribute("aria-label", re.compile(": 1$"))
    await expect(page.get_by_label("Queues")).to_contain_text("0 waiting")
    await expect(page.get_by_label("Schedules")).to_contain_text("Digest in harbour")
    await expect(page.get_by_label("Documents")).to_contain_text(HOSTILE_NAME)
    await console.settled()
    await console.button("Remove").click()
    await page.locator("dialog").get_by_role("button", name="Remove").click()
    await expect(page.get_by_label("Documents")).to_contain_text("No documents yet")


async def test_the_operator_uses_every_page_and_what_people_wrote_stays_text(start, page, kith, tmp_path):
    async with serving({"/": web_page(html.escape(HOSTILE_NAME), "<p>High water is at noon today.</p>")}) as other:
        site = await start(documents={"allow_hosts": [other.host], "read_links": False})
        api = await site.api()
        (await api.post("/crawl/store", json={"url": other.url, "chat": "engineering"})).raise_for_status()
    await asyncio.to_thread(kith, "digest", "add", "--chat", "harbour", "daily", "08:30")
    console = await signed_in(site, page)
    uses = {"Graph": use_the_graph, "Recall": use_recall, "Memories": use_memories, "Chat": use_chat}
    for title, use in (uses | {"Turns": use_turns, "Operations": use_operations}).items():
        await console.go(title)
        await use(console)
        await console.settled()

    await page.set_viewport_size(PHONE)
    for title in PAGES:
        await console.go(title)

    exported = tmp_path / "graph.html"
    exported.write_bytes((await api.get("/kg/databases/fleet/export?format=html")).content)
    await page.goto(exported.as_uri())
    await page.locator("#search").fill("kraken")
    await console.button(HOSTILE_NAME).click()
    await expect(page.locator("#details")).to_contain_text(SCRIPT)


async def test_a_member_signs_in_with_a_token_and_gets_around_by_keyboard(site, page):
    console, keys, secret = Console(site, page), page.keyboard, await site.token("harbour", "Bram")
    await page.goto(site.url)
    await expect(page.get_by_label("Or paste a token")).to_be_focused()
    await keys.insert_text(secret)
    await keys.press("Enter")
    await expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["Graph", "Recall", "Memories", "Topics", "Chat"]
    )

    await keys.press("3")
    await expect(page.locator(".row").first).to_be_visible()
    await expect(page.locator("main")).not_to_contain_text(OFFSITE)
    await keys.press("/")
    await keys.type("lives")
    await expect(page.locator(".row")).to_have_count(3)
    for key in ("Tab", "Tab", "Tab", "ArrowDown", "Enter"):
        await keys.press(key)
    second = page.locator(".row").nth(1)
    await expect(page.locator(".panel h2")).to_have_text(await second.locator(".said").inner_text())
    await keys.press("Escape")
    await expect(second).to_be_focused()

    await console.button("Dark theme").press("Enter")
    await page.reload()
    await expect(page.locator("html")).to_have_css("color-scheme", "dark")
    await console.go("Recall")
    await site.kith.store.tokens.revoke((await site.kith.store.tokens.find("bearer", secret, site.kith.clock())).id)
    await page.get_by_role("searchbox").fill("Bergen")
    await expect(page.locator("h1")).to_have_text("Sign in to Kith")


async def test_each_page_of_an_empty_installation_says_what_to_do(start, page):
    console = await signed_in(await start(empty=True), page)
    cures = (
        "kith import",
        "Choose a person",
        "kith import",
        "record on",
        "Mention Kith",
        "Ask about anything",
        "kith init",
    )
    for title, cure in zip(PAGES, cures, strict=True):
        await console.go(title)
        await expect(page.locator("main")).to_contain_text(cure)
    await console.button("Sign out").click()
    await expect(page.locator("h1")).to_have_text("Sign in to Kith")
    await page.reload()
    await expect(page.locator("h1")).to_have_text("Sign in to Kith")
