"""PowerPoint decks: each slide's text from top to bottom, its tables, its charts' figures and its notes."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Any

from pptx import Presentation
from pptx.shapes.group import GroupShape

from kg.documents.errors import UnreadableError
from kg.documents.readers.marks import (
    ListCounter,
    ListLevel,
    in_reading_order,
    lowered,
    no_heading,
    raised,
    struck,
    whole_number,
)
from kg.documents.readers.notation import formula, in_font
from kg.documents.readers.packages import Element, open_package, parse_xml, title_of
from kg.documents.readers.parsed import ParsedDocument
from kg.documents.readers.sheets import shown_value
from kg.documents.readers.tables import Cell, table
from kg.text import one_line
from kg.types.documents import RawSource

NUMBER_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
CENTIMETRE = 360_000
UNSEEN = "./*/p:cNvPr[@hidden='1'] | ./*/p:nvPr/p:ph[@type='sldNum']"
UNREAD = {
    ".//a:graphicData[contains(@uri, '/ole')]": "the embedded file",
    ".//a:graphicData[contains(@uri, '/chartex')]": "the chart",
}
# What programs call a deck that nobody named.
DEFAULT_TITLE = re.compile(r"PowerPoint\b|.*\bPowerPoint$")


def read_slides(raw: RawSource) -> ParsedDocument:
    sections, left_out = [], []
    with open_package(raw.content) as package:
        if b"purl.oclc.org/ooxml" in package.read("_rels/.rels"):
            raise UnreadableError("it is a Strict Open XML deck; save it as an ordinary PowerPoint Presentation")
        for number, slide in enumerate(Presentation(io.BytesIO(raw.content)).slides, 1):
            if slide.element.get("show") in ("0", "false"):
                left_out.append(f"the hidden slide {number}")
            else:
                _unwrap(slide.element)
                left_out += [f"{what} on slide {number}" for path, what in UNREAD.items() if slide.element.xpath(path)]
                sections.append((f"slide={number}", "\n\n".join(filter(None, _slide(slide)))))
        title = title_of(package)
    return ParsedDocument(sections, "" if DEFAULT_TITLE.match(title) else title, left_out=left_out)


def _unwrap(slide: Element) -> None:
    """A shape with a formula is there twice: as it is, and as a picture for old programs. python-pptx sees neither."""
    for both in slide.xpath(".//*[self::p:spTree or self::p:grpSp]/*[local-name()='AlternateContent']"):
        for shape in both.xpath("*[1]/*"):
            both.addprevious(shape)
        both.getparent().remove(both)


def _slide(slide: Any) -> Iterator[str]:
    title = slide.shapes.title
    if title is not None and (heading := one_line(_text(title.element))):
        yield f"## {heading}"
    yield from _shapes(shape for shape in slide.shapes if shape != title)
    # SmartArt keeps its words in a part of its own.
    for link in slide.part.rels.values():
        if link.reltype.endswith("/diagramData"):
            yield _text(parse_xml(link.target_part.blob))
    if slide.has_notes_slide:
        yield from (f"> {line}" for line in _notes(slide.notes_slide).splitlines())


def _notes(page: Any) -> str:
    return "" if page.notes_placeholder is None else _text(page.notes_placeholder.element)


def _shapes(shapes: Iterable[Any]) -> Iterator[str]:
    shown = (shape for shape in shapes if not shape.element.xpath(UNSEEN))
    for shape in in_reading_order(shown, lambda shape: ((shape.top or 0) / CENTIMETRE, (shape.left or 0) / CENTIMETRE)):
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield table(_cells(shape.element))
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart)
        else:
            yield no_heading(_text(shape.element))


def _cells(frame: Element) -> Iterator[Cell]:
    for row, cells in enumerate(frame.iter("{*}tr")):
        for column, cell in enumerate(cells.iterfind("{*}tc")):
            if not {cell.get("hMerge"), cell.get("vMerge")} & {"1", "true"}:
                rows, columns = (whole_number(cell.get(span), 1) for span in ("rowSpan", "gridSpan"))
                yield Cell(_text(cell), row, column, rows, columns)


def _chart(chart: Any) -> Iterator[str]:
    yield from map(_text, chart.element.iter("{*}title"))
    cells = {}
    for column, series in enumerate(chart.element.iter("{*}ser"), 1):
        cells[0, column] = series.findtext("{*}tx//{*}v") or ""
        for at, names in ((0, ("{*}cat", "{*}xVal")), (column, ("{*}val", "{*}yVal"))):
            for values in series.iterchildren(*names):
                # Of categories on several levels, the innermost comes first.
                for point in reversed(list(values.iter("{*}pt"))):
                    cells[whole_number(point.get("idx"), 0) + 1, at] = _point(
                        point, values.findtext(".//{*}formatCode")
                    )
    yield table((Cell(text, row, column) for (row, column), text in cells.items()), header_rows=1)


def _point(point: Element, format: str | None) -> str:
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import from_excel

    text: str = point.findtext("{*}v") or ""
    if format is None or not re.fullmatch(r"-?[\d.]+(?:[Ee][+-]?\d\d?)?", text):
        return text
    return shown_value(from_excel(float(text)) if is_date_format(format) else float(text), format)


def _text(holder: Element) -> str:
    lines, counter = [], ListCounter()
    for paragraph in holder.iter("{*}p"):
        if not (text := reduce(_with_run, paragraph, "").strip()):
            continue
        style, scheme = paragraph.find("{*}pPr"), paragraph.find("{*}pPr/{*}buAutoNum")
        depth = min(whole_number(None if style is None else style.get("lvl"), 0), 8)
        if scheme is not None:
            kind = scheme.get("type", "")
            pattern = "({})" if kind.endswith("ParenBoth") else "{})" if kind.endswith("ParenR") else "{}."
            start = whole_number(scheme.get("startAt"), 1)
            level = ListLevel(pattern.format(f"%{depth + 1}"), NUMBER_STYLES.get(kind[:7], "1"), start)
            text = f"{counter.label({depth: level}, depth)} {text}"
        elif depth == 0:
            counter = ListCounter()
        lines.append("  " * depth + text)
    return "\n".join(lines)


def _with_run(before: str, run: Element) -> str:
    if run.tag.endswith("}m"):
        return before + formula(run)
    text: str = "\n" if run.tag.endswith("}br") else run.findtext("{*}t") or ""
    if (style := run.find("{*}rPr")) is None:
        return before + text
    for font in style.iterchildren("{*}latin", "{*}sym"):
        text = in_font(text, font.get("typeface"), private_only=font.tag.endswith("}sym"))
    height = whole_number(style.get("baseline"), 0)
    text = raised(text) if height > 0 else lowered(text, before) if height < 0 else text
    return before + (text if style.get("strike", "noStrike") == "noStrike" else struck(text))
