"""The console in Chromium. Any script error, breach of the content security policy or dialog fails the test."""

import shutil
from contextlib import asynccontextmanager
from dataclasses import dataclass

import pytest
from playwright.async_api import Page, async_playwright, expect

from tests.adapters.web.site import Site

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"width": 360, "height": 740}
SCRIPT = "<script>alert(2)</script>"
BUSY = "[aria-busy=true], canvas[data-settled=false]"
# The browser logs these itself, for requests that the page has dealt with.
EXPECTED = ("status of 4", "ERR_INTERNET_DISCONNECTED")

needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
expect.set_options(timeout=30_000)


@dataclass
class Console:
    site: Site
    page: Page

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    async def go(self, title):
        await self.page.get_by_role("navigation").get_by_role("link", name=title).click()
        await expect(self.page.locator("h1")).to_have_text(title)
        await self.settled()

    async def choose(self, fact):
        await self.page.locator(".row", has_text=fact).click()
        await expect(self.page.locator(".panel h2")).to_contain_text(fact)

    async def settled(self):
        """Nothing that people wrote has become an element, and nothing sticks out at the side."""
        await expect(self.page.locator(BUSY)).to_have_count(0)
        await expect(self.page.locator("main img, main script, a[href^=javascript], .problem")).to_have_count(0)
        assert await self.page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")


@asynccontextmanager
async def open_page():
    faults = []

    def logged(note):
        if note.type == "error" and not any(text in note.text for text in EXPECTED):
            faults.append(note)

    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        page = await browser.new_page(reduced_motion="reduce", locale="en-GB")
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", logged)
        page.on("request", lambda request: request.url.endswith(("/pixel", "/x")) and faults.append(request))
        yield page
    assert not faults


async def signed_in(site, page, title="Graph", token=None):
    """On that page, as the operator unless a token is given."""
    if token:
        await page.request.post(f"{site.url}/api/v1/session", data={"token": token})
    await page.goto(f"{site.url if token else await site.link()}#/{title.lower()}")
    await expect(page.locator("h1")).to_have_text(title)
    console = Console(site, page)
    await console.settled()
    return console
