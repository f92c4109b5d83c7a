"""Rewrites a page so that its text alone says what a browser shows."""

import re

from lxml.html import HtmlElement

from kg.documents.readers.marks import lowered, numeral, raised, struck, whole_number
from kg.text import one_line

NEVER_TEXT = """//script | //style | //noscript | //template | //svg | //iframe | //button | //nav | //dialog | //rp
    | //*[@hidden and @hidden != 'until-found'] | //*[@aria-hidden='true'] | //*[@role='navigation'] | //datalist
    | //*[@role='search'] | //*[contains(translate(@style, ' ', ''), 'display:none')] | //annotation
    | //a[contains(@class, 'headerlink')] | //*[contains(@class, 'mw-editsection')]"""
HIDDEN = "//*[@hidden or @aria-hidden='true' or contains(translate(@style, ' ', ''), 'display:none')]"
TARGETS = ("aria-controls", "data-target", "data-bs-target", "href")
PANEL = re.compile(r"accordion|collaps|tab-?(?:pane|content)|panel|answer|faq|spoiler", re.IGNORECASE)
OVERLAY = re.compile(r"menu|nav|modal|dialog|cookie|dropdown|tooltip|search", re.IGNORECASE)
SILENT_INPUTS = ("hidden", "password", "submit", "button", "reset", "image", "file", "search")


def show_as_seen(page: HtmlElement) -> None:
    _unfold(page)
    for element in page.xpath(NEVER_TEXT):
        # Some pages hide all of themselves until a script has run.
        if element.tag not in ("html", "body"):
            element.drop_tree()
    # trafilatura takes every form for boilerplate.
    for form in page.xpath("//form[.//input[@checked or (@type='text' and @value != '')]]"):
        form.tag = "div"
    for element in page.xpath("//input | //select | //textarea | //td//img[@alt] | //th//img[@alt]"):
        _put(element, f" {_value(element)} ")
    # The innermost first.
    for element in reversed(page.xpath("//sup | //sub | //s | //del | //strike | //q | //mfrac | //msup | //rt")):
        if not element.xpath("ancestor::pre | .//p | .//li | .//td"):
            _put(element, _marked(element))
    for listing in page.iter("ol"):
        _number(listing)


def _unfold(page: HtmlElement) -> None:
    """What a click reveals is part of the page, as is the question or tab that one clicks. No other hidden text is."""
    controls = {
        target.removeprefix("#"): control
        for control in page.xpath(f"//*[{' or '.join(f'@{name}' for name in TARGETS)}]")
        for name in TARGETS
        for target in control.get(name, "").split()
        if name != "href" or target.startswith("#")
    }
    for panel in page.xpath(HIDDEN):
        kind, before = f"{panel.get('role', '')} {panel.get('class', '')}", panel.getprevious()
        toggled = before is not None and before.xpath("descendant-or-self::*[@aria-expanded or self::button]")
        is_block = panel.tag in ("div", "section", "dd", "p", "ul", "ol", "tr", "tbody")
        if is_block and (panel.get("id") in controls or toggled or PANEL.search(kind)) and not OVERLAY.search(kind):
            for name in ("hidden", "aria-hidden", "style", "class"):
                panel.attrib.pop(name, None)
            for button in before.iter("button") if toggled else ():
                button.tag = "div"
    for panel in page.xpath("//*[@id]"):
        if (control := controls.get(panel.get("id"))) is None:
            continue
        if panel.get("role") == "tabpanel" or control.get("role") == "tab":
            panel.text = f"{one_line(control.text_content())}: {panel.text or ''}"
            control.set("hidden", "")
        elif control.tag == "button" and not OVERLAY.search(f"{panel.tag} {panel.get('class')} {panel.get('role')}"):
            control.tag = "div"


def _put(element: HtmlElement, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def _value(field: HtmlElement) -> str:
    kind = field.get("type", "").lower()
    if field.tag == "select":
        return ", ".join(option.text_content() for option in field.xpath(".//option[@selected]"))
    if kind in ("checkbox", "radio"):
        return "[ ]" if field.get("checked") is None else "[x]"
    return "" if kind in SILENT_INPUTS else str(field.get("value") or field.get("alt") or field.text_content())


def _marked(element: HtmlElement) -> str:
    text: str = element.text_content()
    match element.tag:
        case "sup" if element.xpath(".//a[@href] | parent::a[@href]"):
            return f"[{text.strip().strip('[]')}]"
        case "sup" if (element.tail or "").strip() in ("/", "⁄"):
            return f" {text}"
        case "sup":
            return raised(text)
        case "sub":
            return lowered(text, element.xpath("string(preceding-sibling::node()[1])"))
        case "q":
            return f"“{text}”"
        case "rt":
            return f" ({text}) "
        case "mfrac":
            return "/".join(f"({part.text_content()})" for part in element)
        case "msup":
            return "^".join(part.text_content() for part in element)
    return struck(text)


def _number(listing: HtmlElement) -> None:
    items, step = listing.findall("li"), 1 if listing.get("reversed") is None else -1
    number = whole_number(listing.get("start"), 1 if step > 0 else len(items))
    for item in items:
        number = whole_number(item.get("value"), number)
        item.set("label", item.get("label") or f"{numeral(number, item.get('type') or listing.get('type', '1'))}.")
        number += step
