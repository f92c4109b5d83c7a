"""HTML as Markdown: headings, paragraphs, lists, code and tables. Links keep their words and lose their targets."""

import re
from itertools import takewhile
from urllib.parse import quote

from lxml.html import HtmlElement

from kg.documents.readers.marks import no_heading, whole_number
from kg.documents.readers.tables import placed, table
from kg.text import fenced, one_line

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
    header hgroup hr li main ol p pre section summary table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
) | set(HEADINGS)
CODE = ("code", "tt", "kbd", "samp")
# A term with an anchor, such as a function in a reference, opens a section of its own. Its own terms go one deeper.
TERM_LEVEL = 5
# Deeper than any page that people write. What lies below is kept as plain text.
DEEPEST = 100
# As in browsers.
WIDEST_CELL = 1000
LONGEST_HEADING = 40
CODE_LANGUAGE = re.compile(r"\b(?:language|lang)-([\w+#-]+)")


def sections_of(root: HtmlElement) -> list[tuple[str, list[str]]]:
    """The blocks under each anchor."""
    writer = _Writer()
    writer.block(root, 0)
    return [(anchor, blocks) for anchor, blocks in writer.sections if blocks]


class _Writer:
    def __init__(self) -> None:
        self.sections: list[tuple[str, list[str]]] = [("", [])]
        self._words: list[str] = []
        self._marker = ""
        """What opens the next paragraph, in a list or a quotation."""

    def block(self, element: HtmlElement, depth: int) -> None:
        tag = element.tag
        self._end_paragraph()
        if tag in HEADINGS:
            self._open_section(element, HEADINGS[tag])
        elif tag == "dt" and element.get("id"):
            self._open_section(element, TERM_LEVEL + (next(element.iterancestors("dd"), None) is not None))
        elif tag == "pre":
            self._add(_code_block(element))
        elif tag == "table" and _holds_data(element):
            self._add(_table(element))
        else:
            self._marker = {"li": f"{element.get('label', '-')} ", "blockquote": "> "}.get(tag, self._marker)
            self._children(element, depth)
            self._end_paragraph()
            if tag in ("li", "blockquote"):
                self._marker = ""

    def _children(self, element: HtmlElement, depth: int) -> None:
        self._words.append(element.text or "")
        for child in element:
            if depth > DEEPEST:
                self._words.append(" ".join(child.itertext()))
            elif child.tag in BLOCKS:
                self.block(child, depth + 1)
            elif child.tag in CODE or child.tag == "br":
                self._words.append(_inline(child))
            else:
                self._children(child, depth + 1)
            self._words.append(child.tail or "")

    def _open_section(self, element: HtmlElement, level: int) -> None:
        if text := one_line(_inline(element)):
            self.sections.append((_anchor(element) or self.sections[-1][0], [f"{'#' * level} {text}"]))

    def _end_paragraph(self) -> None:
        text, self._words = one_line("".join(self._words)), []
        if text:
            self._add(self._marker + no_heading(text))
            self._marker = ""

    def _add(self, block: str) -> None:
        if block:
            self.sections[-1][1].append(block)


def _inline(element: HtmlElement, depth: int = 0) -> str:
    if element.tag in CODE:
        code = one_line(element.text_content())
        return f"`{code}`" if code and "`" not in code else code
    if depth > DEEPEST:
        return " ".join(element.itertext())
    if element.tag == "table" and (rows := element.xpath("tr | */tr")):
        cells = ([one_line(_inline(cell, depth + 1)) for cell in row.xpath("td | th")] for row in rows)
        return f" {element.findtext('caption') or ''} {'; '.join(', '.join(filter(None, row)) for row in cells)} "
    inner = (element.text or "") + "".join(_inline(child, depth + 1) + (child.tail or "") for child in element)
    inner = f"{element.get('label')} {inner}" if element.tag == "li" and element.get("label") else inner
    return f" {inner} " if element.tag in BLOCKS or element.tag == "br" else inner


def _code_block(element: HtmlElement) -> str:
    for line_break in element.iter("br"):
        line_break.tail = "\n" + (line_break.tail or "")
    language = CODE_LANGUAGE.search(" ".join(element.xpath("@class | code/@class")))
    code = element.text_content()
    return fenced(code, language[1] if language else "") if code.strip() else ""


def _holds_data(element: HtmlElement) -> bool:
    """Other tables lay a page out."""
    if element.get("role") == "presentation":
        return False
    if element.xpath("thead | tr/th | */tr/th"):
        return True
    if element.xpath(".//pre | .//h1 | .//h2 | .//h3"):
        return False
    if element.find(".//table") is None:
        return True
    # With another table inside, it takes a regular grid under short headings.
    rows = [row.findall("td") for row in element.xpath("tr | */tr")]
    if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    return all(
        cell.find(".//table") is None and 0 < len(one_line(cell.text_content())) < LONGEST_HEADING for cell in rows[0]
    )


def _table(element: HtmlElement) -> str:
    rows = element.xpath("thead/tr") + element.xpath("tr | tbody/tr | form/tr") + element.xpath("tfoot/tr")
    header = takewhile(lambda row: row.xpath("parent::thead") or not row.xpath("td[normalize-space()]"), rows)
    cells = [
        [
            (
                _inline(cell),
                max(whole_number(cell.get("rowspan"), 1), 0),
                min(max(whole_number(cell.get("colspan"), 1), 1), WIDEST_CELL),
            )
            for cell in row.xpath("td | th")
        ]
        for row in rows
    ]
    depth = sum(bool(row.text_content().strip()) for row in header)
    captions = [one_line(_inline(caption)) for caption in element.findall("caption")]
    return "\n\n".join(filter(None, [*captions, table(placed(cells), depth if depth < len(rows) else 1)]))


def _anchor(heading: HtmlElement) -> str:
    """Its own id, that of something in it, or that of the section which it opens."""
    found = heading.xpath("@id") or heading.xpath(".//@id | .//a/@name")
    if not found and not any(before.text_content().strip() for before in heading.itersiblings(preceding=True)):
        found = heading.xpath("../@id")
    return quote(found[0][:200], safe=":.") if found else ""
