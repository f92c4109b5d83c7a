"""HTML as Markdown: headings, paragraphs, lists, code and tables. Links keep their words and lose their targets."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from lxml.html import HtmlElement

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
CODE_LANGUAGE = re.compile(r"\b(?:language|lang)-([\w+#-]+)")


def sections_of(root: HtmlElement) -> list[tuple[str, str]]:
    writer = _Writer()
    writer.block(root, 0)
    return [(anchor, "\n\n".join(blocks)) for anchor, blocks in writer.sections if blocks]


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
        elif tag == "table" and not element.xpath(".//table | .//pre | .//h1 | .//h2 | .//h3"):
            self._add("\n".join(_table_lines(element)))
        else:
            self._marker = {"li": "- ", "blockquote": "> "}.get(tag, self._marker)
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
            self._add(self._marker + text)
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
    inner = (element.text or "") + "".join(_inline(child, depth + 1) + (child.tail or "") for child in element)
    return f" {inner} " if element.tag in BLOCKS or element.tag == "br" else inner


def _code_block(element: HtmlElement) -> str:
    for line_break in element.iter("br"):
        line_break.tail = "\n" + (line_break.tail or "")
    language = CODE_LANGUAGE.search(" ".join(element.xpath("@class | code/@class")))
    code = element.text_content()
    return fenced(code, language[1] if language else "") if code.strip() else ""


def _table_lines(table: HtmlElement) -> Iterator[str]:
    if (caption := table.find("caption")) is not None:
        yield one_line(_inline(caption)) + "\n"
    rows = ([one_line(_inline(cell)).replace("|", r"\|") for cell in row.xpath("td | th")] for row in table.iter("tr"))
    for number, cells in enumerate(filter(any, rows)):
        yield f"| {' | '.join(cells)} |"
        if number == 0:
            yield "|" + "---|" * len(cells)


def _anchor(heading: HtmlElement) -> str:
    """Its own id, that of something in it, or that of the section which it opens."""
    found = heading.xpath("@id") or heading.xpath(".//@id | .//a/@name")
    if not found and not any(before.text_content().strip() for before in heading.itersiblings(preceding=True)):
        found = heading.xpath("../@id")
    return quote(found[0][:200], safe=":.") if found else ""
