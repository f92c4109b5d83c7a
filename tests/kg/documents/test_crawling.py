import pytest

from kg.documents.crawling import Crawler
from kg.documents.fetching import Fetcher
from kg.documents.sources import SourceReader
from tests.kg.documents.samples import answering, page, serving


def linking(*targets, head=""):
    return page("T", "<p>Text. " + "".join(f"<a href='{target}'>{target}</a> " for target in targets), head)


@pytest.fixture
def crawl(isolation):
    async def crawl(site, path, depth, pages=100):
        fetcher = Fetcher([site.host], 1 << 20, 30)
        reads = [
            read
            async for read in Crawler(SourceReader(fetcher, isolation, 1 << 20), depth, pages).from_page(
                site.url + path
            )
        ]
        await fetcher.close()
        return {
            r.source.removeprefix(site.url): str(r.content) if isinstance(r.content, Exception) else "" for r in reads
        }

    return crawl


async def test_a_site_is_followed_below_its_first_page_to_the_depth_and_page_count(crawl):
    pages = {
        "/docs": answering(301, Location="/docs/"),
        "/docs/": linking("a", "a#part", "b", "/blog/", "logo.png", "mailto:a@example.org", "./"),
        "/docs/a": linking("c", "b"),
        "/docs/b": linking(),
        "/docs/c": linking("d"),
    }
    async with serving(pages) as site:
        assert list(await crawl(site, "/docs", depth=2)) == ["/docs", "/docs/a", "/docs/b", "/docs/c"]
        assert sorted(site.asked) == ["/docs", "/docs/", "/docs/a", "/docs/b", "/docs/c", "/robots.txt"]
        assert list(await crawl(site, "/docs/", depth=9, pages=2)) == ["/docs/", "/docs/a"]


async def test_robots_txt_and_robots_tags_are_obeyed_even_behind_a_redirect(crawl):
    pages = {
        "/robots.txt": answering(body=b"User-agent: *\nDisallow: /private\nDisallow: /*-draft$\nAllow: /private/open"),
        "/": linking("private/a", "private/open", "plan-draft", "sneak", "shy"),
        "/private/open": linking(),
        "/sneak": answering(302, Location="/private/b"),
        "/shy": linking("behind", head="<meta name=ROBOTS content='noindex, nofollow'>"),
    }
    async with serving(pages) as site:
        assert await crawl(site, "/", depth=3) == {
            "/": "",
            "/private/open": "",
            "/sneak": "robots.txt forbids crawling it",
            "/shy": "the page asks not to be indexed",
        }
        assert set(site.asked) == set(pages)
        assert await crawl(site, "/private/a", depth=1) == {"/private/a": "robots.txt forbids crawling it"}


async def test_nothing_is_crawled_while_robots_txt_is_out_of_order(crawl):
    async with serving({"/robots.txt": answering(503), "/": linking()}) as site:
        assert "robots.txt cannot be read" in (await crawl(site, "/", depth=1))["/"]
        assert site.asked == ["/robots.txt"]
