"""Following a site's links, breadth first, below the page where it starts and within its robots.txt."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing, suppress
from dataclasses import replace
from pathlib import PurePosixPath

from protego import Protego
from yarl import URL

from kg.documents.errors import NoContentError, UnreadableError
from kg.documents.fetching import ROBOT_NAME, StatusError, web_address
from kg.documents.sources import AT_ONCE, SourceContent, SourceReader, in_order, without_secrets

# RFC 9309 lets a crawler stop reading robots.txt here.
ROBOTS_BYTES = 500 * 1024
LONGEST_DELAY = 60
CLOSED = (401, 403, 404, 410)
NO_DOCUMENTS = frozenset(
    """.7z .avi .bz2 .css .deb .dmg .doc .docx .epub .exe .gif .gz .ico .iso .jpeg .jpg .js .mov .mp3 .mp4 .msi .png
    .pptx .py .rpm .svg .tar .tgz .wav .webm .webp .whl .woff .woff2 .xlsx .xml .xz .zip""".split()  # noqa: SIM905
)


class Crawler:
    """A walk along a site's links, within a depth and a number of pages."""

    def __init__(self, reader: SourceReader, depth: int, pages: int) -> None:
        self._reader = reader
        self._depth, self._pages = depth, pages
        self._robots: dict[URL, Protego] = {}
        self._below = ""

    async def from_page(self, address: str) -> AsyncGenerator[SourceContent, None]:
        try:
            start = web_address(address)
            await self._check_robots(start)
        except UnreadableError as error:
            yield SourceContent(without_secrets(address), error)
            return
        first = await self._reader.url(address, self._check_robots)
        yield _kept_if_wanted(first)
        # The site is where the first page turned out to be: on https, under www, or behind a slash.
        landed = web_address(first.link) if first.link else start.with_user(None)
        self._below = str(landed.with_query(None)).rpartition("/")[0] + "/"
        delay = min((await self._rules(landed)).crawl_delay(ROBOT_NAME) or 0, LONGEST_DELAY)
        seen, links, room = {str(start), str(landed)}, list(first.links), self._pages - 1
        for _ in range(self._depth):
            level = (await self._new(links, seen))[:room]
            links, room = [], room - len(level)
            readings = (self._read(url, delay) for url in level)
            async with aclosing(in_order(readings, 1 if delay else AT_ONCE)) as reads:
                async for read in reads:
                    links += read.links
                    yield _kept_if_wanted(read)

    async def _read(self, url: str, delay: float) -> SourceContent:
        await asyncio.sleep(delay)
        read = await self._reader.url(url, self._check)
        # Every site has dead links, and pages for members. They are no failure of the crawl's.
        if isinstance(read.content, StatusError) and read.content.status in CLOSED:
            return replace(read, content=NoContentError(str(read.content)))
        return read

    async def _new(self, links: Iterable[str], seen: set[str]) -> list[str]:
        found = []
        for link in dict.fromkeys(links):
            with suppress(UnreadableError):
                url = web_address(link)
                if str(url) not in seen and PurePosixPath(url.path).suffix.lower() not in NO_DOCUMENTS:
                    seen.add(str(url))
                    await self._check(url)
                    found.append(str(url))
        return found

    async def _check(self, url: URL) -> None:
        if not str(url).startswith(self._below):
            raise NoContentError("it redirects away from the site")
        await self._check_robots(url)

    async def _check_robots(self, url: URL) -> None:
        if not (await self._rules(url)).can_fetch(str(url), ROBOT_NAME):
            raise NoContentError("robots.txt forbids crawling it")

    async def _rules(self, url: URL) -> Protego:
        """As RFC 9309 has it: a missing file allows everything, and one that cannot be had allows nothing."""
        if (origin := url.origin()) not in self._robots:
            try:
                rules = (await self._reader.fetcher.fetch(str(origin / "robots.txt"))).content[:ROBOTS_BYTES]
            except UnreadableError as error:
                if not (isinstance(error, StatusError) and error.status < 500):
                    raise UnreadableError(f"the site's robots.txt cannot be read: {error}") from None
                rules = b""
            self._robots[origin] = Protego.parse(rules.decode("utf-8-sig", "replace"))
        return self._robots[origin]


def _kept_if_wanted(read: SourceContent) -> SourceContent:
    return read if read.indexable else replace(read, content=NoContentError("the page asks not to be indexed"))
