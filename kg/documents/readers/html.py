"""Web pages: finding the main text among the menus, and the links that a crawl may follow."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from urllib.parse import urldefrag, urljoin

import lxml.html
from lxml.etree import ParserError
from lxml.html import HtmlElement

from kg.documents.chunking import TABLE
from kg.documents.readers.appearance import show_as_seen
from kg.documents.readers.markdown import sections_of
from kg.documents.readers.parsed import ParsedDocument, decoded
from kg.types.documents import RawSource

CHARSET = re.compile(rb"<(?:meta[^>]{0,200}charset|\?xml[^>]{0,100}encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
MAIN = ("//main", "//*[@role='main']", "//article")
ONLY_LINKS = "//ul[.//a][not(.//text()[normalize-space()][not(ancestor::a)])]"
# A page with scripts and less text than this, if it also asks for JavaScript or has no text at all, is an empty shell.
SHELL_CHARACTERS = 200
ASKS_FOR_SCRIPTS = re.compile(r"javascript|^\W*loading\W*$", re.IGNORECASE)
NEEDS_JAVASCRIPT = "the page needs JavaScript to show its text"
# Boilerplate removal that leaves less than this share of a page has more likely missed its text.
LEAST_KEPT = 0.1
WORD = re.compile(r"[^\W\d_]+")
SENTENCE_WORDS = 6


def read_html(raw: RawSource) -> ParsedDocument:
    declared = CHARSET.search(raw.content[:4096])
    text = decoded(raw.content, raw.charset or (declared[1].decode() if declared else None))
    page = _page(text)
    robots = " ".join(page.xpath("//meta[translate(@name, 'ROBTS', 'robts')='robots']/@content")).lower()
    links = _links(page, raw.url) if raw.url and not re.search("nofollow|none", robots) else []
    title = page.findtext("head/title") or ""
    language = (page.get("lang") or "").partition("-")[0].lower()[:3] or None
    has_scripts = page.find(".//script") is not None
    warning = " ".join(page.xpath("//noscript//text()"))
    show_as_seen(page)
    sections = _joined(_main_text(page))
    shown = " ".join(text for _, text in sections).strip()
    is_short = len(shown) < SHELL_CHARACTERS
    if has_scripts and is_short and (not shown or ASKS_FOR_SCRIPTS.search(f"{shown}{warning}")):
        return ParsedDocument((), links=links, if_empty=NEEDS_JAVASCRIPT)
    return ParsedDocument(sections, title, language, links, not re.search("noindex|none", robots))


def whole_text(html: str) -> list[tuple[str, str]]:
    """Of HTML that has no menus, as a letter's."""
    show_as_seen(page := _page(html))
    return _joined(section for body in page.findall("body") for section in sections_of(body))


def _page(html: str) -> HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        return lxml.html.document_fromstring(html.encode(errors="replace"), parser)
    except ParserError:
        return lxml.html.Element("html")


def _joined(sections: Iterable[tuple[str, list[str]]]) -> list[tuple[str, str]]:
    return [(anchor, "\n\n".join(blocks)) for anchor, blocks in sections if blocks]


def _main_text(page: HtmlElement) -> list[tuple[str, list[str]]]:
    """Where a page marks its main part, all of that is kept, with its anchors. Otherwise trafilatura judges."""
    for path in MAIN:
        if len(marked := page.xpath(path)) == 1 and (sections := sections_of(marked[0])):
            return sections
    body = page.find("body")
    whole = [] if body is None else sections_of(body)
    if not page.xpath("//a[@href] | //footer | //aside"):
        return whole

    import trafilatura

    # On a short page trafilatura keeps the menus too.
    for menu in page.xpath(ONLY_LINKS):
        menu.drop_tree()
    plain = sections_of(body)
    kept = trafilatura.extract(page, fast=True) or ""
    if len(kept) < LEAST_KEPT * sum(len(block) for _, blocks in whole for block in blocks):
        return whole
    return _within(plain, kept)


def _within(sections: list[tuple[str, list[str]]], kept: str) -> list[tuple[str, list[str]]]:
    """trafilatura's own text has lost spans and numbers, so it only tells where the main part begins and ends."""
    words = WORD.findall(kept)
    known = {*words, *pairwise(words)}
    blocks = [(at, block) for at, (_, blocks) in enumerate(sections) for block in blocks]
    found, sure = set(), []
    for place, (_, block) in enumerate(blocks):
        words = WORD.findall(block)
        signs: list[object] = [*pairwise(words)] or [*words]
        if signs and (2 * sum(sign in known for sign in signs) >= len(signs) or TABLE.search(block)):
            found.add(place)
            sure += [place] * (len(words) >= SENTENCE_WORDS)
    found |= set(range(sure[0], sure[-1])) if sure else set()
    found |= {place - 1 for place in found if place and blocks[place - 1][1].startswith("#")}
    main: list[tuple[str, list[str]]] = [(anchor, []) for anchor, _ in sections]
    for at, block in (blocks[place] for place in sorted(found)):
        main[at][1].append(block)
    return main


def _links(page: HtmlElement, url: str) -> list[str]:
    links = []
    base = next(iter(page.xpath("//base/@href")), "")
    for target in page.xpath("//a[not(contains(@rel, 'nofollow'))]/@href"):
        with suppress(ValueError):
            links.append(urldefrag(urljoin(urljoin(url, base) if base else url, target.strip())).url)
    return list(dict.fromkeys(links))
