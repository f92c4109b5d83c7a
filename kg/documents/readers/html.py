"""Web pages: finding the main text among the menus, and the links that a crawl may follow."""

import re
from contextlib import suppress
from urllib.parse import urldefrag, urljoin

import lxml.html
from lxml.etree import ParserError
from lxml.html import HtmlElement

from kg.documents.readers.markdown import sections_of
from kg.documents.readers.parsed import ParsedDocument, decoded
from kg.types.documents import RawSource

CHARSET = re.compile(rb"<(?:meta[^>]{0,200}charset|\?xml[^>]{0,100}encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
MAIN = ("//main", "//*[@role='main']", "//article")
NEVER_TEXT = """//script | //style | //noscript | //template | //svg | //iframe | //button | //select | //textarea
    | //nav | //dialog | //*[@hidden and @hidden != 'until-found'] | //*[@aria-hidden='true'] | //*[@role='navigation']
    | //*[@role='search'] | //*[contains(translate(@style, ' ', ''), 'display:none')]
    | //a[contains(@class, 'headerlink')] | //*[contains(@class, 'mw-editsection')]"""
ONLY_LINKS = "//ul[.//a][not(.//text()[normalize-space()][not(ancestor::a)])]"
# A page with scripts and less text than this, if it also asks for JavaScript or has no text at all, is an empty shell.
SHELL_CHARACTERS = 200
ASKS_FOR_SCRIPTS = re.compile(r"javascript|^\W*loading\W*$", re.IGNORECASE)
NEEDS_JAVASCRIPT = "the page needs JavaScript to show its text"
# Boilerplate removal that leaves less than this share of a page has more likely missed its text.
LEAST_KEPT = 0.1


def read_html(raw: RawSource) -> ParsedDocument:
    declared = CHARSET.search(raw.content[:4096])
    text = decoded(raw.content, raw.charset or (declared[1].decode() if declared else None))
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
        page = lxml.html.document_fromstring(text.encode(errors="replace"), parser)
    except ParserError:
        return ParsedDocument(())
    robots = " ".join(page.xpath("//meta[translate(@name, 'ROBTS', 'robts')='robots']/@content")).lower()
    links = _links(page, raw.url) if raw.url and not re.search("nofollow|none", robots) else []
    title = page.findtext("head/title") or ""
    language = (page.get("lang") or "").partition("-")[0].lower()[:3] or None
    has_scripts = page.find(".//script") is not None
    warning = " ".join(page.xpath("//noscript//text()"))
    for element in page.xpath(NEVER_TEXT):
        # Some pages hide all of themselves until a script has run.
        if element.tag not in ("html", "body"):
            element.drop_tree()
    sections = _main_text(page)
    shown = " ".join(text for _, text in sections).strip()
    is_short = len(shown) < SHELL_CHARACTERS
    if has_scripts and is_short and (not shown or ASKS_FOR_SCRIPTS.search(f"{shown}{warning}")):
        return ParsedDocument((), links=links, if_empty=NEEDS_JAVASCRIPT)
    return ParsedDocument(sections, title, language, links, not re.search("noindex|none", robots))


def _main_text(page: HtmlElement) -> list[tuple[str, str]]:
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
    kept = trafilatura.extract(page, output_format="markdown", fast=True) or ""
    return [("", kept)] if len(kept) >= LEAST_KEPT * sum(len(text) for _, text in whole) else whole


def _links(page: HtmlElement, url: str) -> list[str]:
    links = []
    base = next(iter(page.xpath("//base/@href")), "")
    for target in page.xpath("//a[not(contains(@rel, 'nofollow'))]/@href"):
        with suppress(ValueError):
            links.append(urldefrag(urljoin(urljoin(url, base) if base else url, target.strip())).url)
    return list(dict.fromkeys(links))
