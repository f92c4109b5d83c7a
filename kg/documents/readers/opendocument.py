"""OpenDocument texts, sheets and decks, as LibreOffice saves them. A cell holds its value as it is shown."""

import re
import zipfile
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, product

from lxml import etree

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
from kg.documents.readers.notation import in_font
from kg.documents.readers.packages import LOCKED, Element, open_package, parse_xml, title_of
from kg.documents.readers.parsed import ParsedDocument
from kg.documents.readers.sheets import sheet_section
from kg.documents.readers.tables import Cell, flat_table, sheet, table
from kg.text import one_line
from kg.types.documents import RawSource

UNSEEN = frozenset({"tracked-changes", "title", "desc", "number", "forms", "page-number", "binary-data", "ruby-text"})
SHAPES = ("frame", "custom-shape", "g", "rect", "ellipse", "circle", "polygon", "path", "line", "connector", "caption")
CENTIMETRES = {"cm": 1, "mm": 0.1, "in": 2.54, "pt": 0.035}


def read_opendocument(raw: RawSource) -> ParsedDocument:
    with open_package(raw.content) as package:
        names = set(package.namelist())
        if "META-INF/manifest.xml" in names and b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise UnreadableError(LOCKED)
        content = parse_xml(package.read("content.xml"))
        styles = parse_xml(package.read("styles.xml") if "styles.xml" in names else b"<none/>")
        title = title_of(package)
        embeds = _take_in_objects(content, package)
    reader, body = _Reader(styles, content), content.find("{*}body/*")
    sections, left_out = [], ["its embedded files"] * embeds
    if _name(body) == "text":
        margins = dict.fromkeys(reader.blocks(styles.iterfind(".//{*}master-page/*")))
        sections = [("", "\n\n".join([*reader.blocks(body), *reader.notes, *margins]))]
    for one in body.iterfind("{*}table") if _name(body) == "spreadsheet" else ():
        if reader.style(one, "display") == "false":
            left_out.append(f"the hidden sheet {_get(one, 'name')}")
        else:
            # A chart or a text box lies over the sheet, and only hangs from a cell.
            shapes = [
                shape for cell in one.iter("{*}table-cell", "{*}shapes") for shape in cell if _name(shape) in SHAPES
            ]
            for shape in shapes:
                shape.getparent().remove(shape)
            text = "\n\n".join(filter(None, [sheet(reader.cells(one)), *reader.blocks(shapes)]))
            sections.append(sheet_section(_get(one, "name"), text))
    for number, slide in enumerate(body.iterfind("{*}page"), 1):
        if reader.style(slide, "visibility") == "hidden":
            left_out.append(f"the hidden slide {number}")
        else:
            sections.append((f"slide={number}", "\n\n".join(reader.blocks(_in_order(slide)))))
    return ParsedDocument(sections, title, left_out=left_out)


def _take_in_objects(content: Element, package: zipfile.ZipFile) -> bool:
    """Puts charts and formulas where they are shown. Tells whether there are other objects, which are not read."""
    names = set(package.namelist())
    embeds = content.find(".//{*}object-ole") is not None
    # A chart is a document within the document, with its figures in a table. So is a formula, with its source.
    for chart in content.iter("{*}object"):
        if (name := f"{_get(chart, 'href').removeprefix('./').rstrip('/')}/content.xml") in names:
            inner = parse_xml(package.read(name))
            drawn = inner.findall("{*}body/{*}chart/{*}chart")
            if written := inner.findtext("{*}semantics/{*}annotation"):
                etree.SubElement(chart, "p").text = written
            elif not drawn:
                embeds = True
            chart.extend(title for one in drawn for title in one.findall("{*}title/{*}p"))
            # In a workbook, those figures are in the cells already.
            if content.find("{*}body/{*}spreadsheet") is None:
                chart.extend(figures for one in drawn for figures in one.findall("{*}table"))
            names.remove(name)
    return embeds


def _name(element: Element) -> str:
    return str(etree.QName(element).localname)


def _get(element: Element, name: str) -> str:
    """An attribute, in whichever of the format's many namespaces."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _position(shape: Element) -> tuple[bool, bool, float, float]:
    if _name(shape) == "g":
        corners = [_position(one)[2:] for one in shape if _name(one) not in UNSEEN] or [(0, 0)]
        return True, False, min(top for top, _ in corners), min(left for _, left in corners)
    moved = re.search(r"translate ?\((-?[\d.]+\w*)[ ,]+(-?[\d.]+\w*)\)", _get(shape, "transform"))
    sides = (
        (moved[2], moved[1])
        if moved
        else (_get(shape, "y") or _get(shape, "y1"), _get(shape, "x") or _get(shape, "x1"))
    )
    top, left = (float(at[:-2]) * CENTIMETRES[at[-2:]] if at[-2:] in CENTIMETRES else 0 for at in sides)
    return _get(shape, "class") != "title", _name(shape) == "notes", top, left


def _in_order(slide: Element) -> list[Element]:
    shapes = sorted(slide, key=lambda shape: _position(shape)[:2])
    body = [shape for shape in shapes if _position(shape)[:2] == (True, False)]
    ordered = iter(in_reading_order(body, lambda shape: _position(shape)[2:]))
    return [next(ordered) if shape in body else shape for shape in shapes]


def _levels(style: Element) -> dict[int, ListLevel]:
    levels = {}
    for level in style:
        depth, kind = min(whole_number(_get(level, "level"), 1), 10), _get(level, "num-format")
        shown = range(max(depth - whole_number(_get(level, "display-levels"), 1), 0) + 1, depth + 1)
        pattern = _get(level, "num-prefix") + ".".join(f"%{at}" for at in shown) + _get(level, "num-suffix")
        pattern = pattern if kind else "-" * _name(level).endswith(("bullet", "image"))
        # An alphabet other than the Latin is named by its first letters.
        levels[depth - 1] = ListLevel(pattern, kind.partition(",")[0], whole_number(_get(level, "start-value"), 1))
    return levels


class _Reader:
    """Turns one document's elements into Markdown, and keeps count of its lists and footnotes."""

    def __init__(self, *parts: Element) -> None:
        self.notes: list[str] = []
        self._styles = {_get(style, "name"): style for part in parts for style in part.iter("{*}style")}
        self._levels = {_get(one, "name"): _levels(one) for part in parts for one in part.iter("{*}list-style")}
        self._outline = next((_levels(one) for part in parts for one in part.iter("{*}outline-style")), {})
        self._fields = {_get(one, "id"): one for part in parts for one in part.iterfind(".//{*}form/*")}
        self._headings = ListCounter()
        self._lists: dict[str, ListCounter] = {}
        """By a list's id, and by a style's name for the last list that had it."""

    def style(self, element: Element, name: str) -> str:
        return self._setting(_get(element, "style-name"), name)

    def _setting(self, wanted: str, name: str) -> str:
        for _ in range(10):
            if not wanted or (style := self._styles.get(wanted)) is None:
                break
            if value := next(filter(None, (_get(properties, name) for properties in style)), ""):
                return value
            wanted = _get(style, "parent-style-name")
        return ""

    def _is_struck(self, style: str) -> bool:
        """Either setting may stand alone."""
        line = {self._setting(style, f"text-line-through-{part}") for part in ("style", "type")} - {""}
        return bool(line) and "none" not in line

    def blocks(self, elements: Iterable[Element]) -> Iterator[str]:
        return filter(str.strip, (block for element in elements for block in self._block(element)))

    def _block(self, element: Element, label: str | None = None) -> Iterable[str]:
        name, kind = _name(element), _get(element, "class")
        if name in UNSEEN or _get(element, "display") == "none":
            return ()
        if name == "h" or (name == "p" and _get(element, "style-name") == "Title"):
            depth = min(whole_number(_get(element, "outline-level"), 1), 6)
            if label is None and name == "h" and _get(element, "is-list-header") != "true":
                label = self._headings.label(self._outline, depth - 1) if self._outline else ""
            return [one_line(f"{'#' * depth} {label or ''} {text}")] if (text := self._inline(element)) else ()
        if name == "p":
            text = f"{label} {text}" if (text := self._inline(element).strip()) and label else text
            return [text if _name(element.getparent()) == "table-cell" else no_heading(text)]
        if name == "g":
            return self.blocks(_in_order(element))
        if name == "table":
            return [table(self.cells(element), len(element.findall("{*}table-header-rows/{*}table-row")))]
        if name == "list":
            return self._list(element)
        if kind == "title":
            return [f"## {text}"] if (text := one_line(" ".join(self.blocks(element)))) else ()
        return (f"> {block}" if name == "notes" else block for block in self.blocks(element))

    def _list(self, listing: Element) -> Iterator[str]:
        style = _get(listing, "style-name")
        earlier = _get(listing, "continue-list") or (style if _get(listing, "continue-numbering") == "true" else None)
        counter = self._lists.get(earlier, ListCounter()) if earlier else ListCounter()
        self._lists[style] = self._lists[_get(listing, "id")] = counter
        return self._items(listing, self._levels.get(style, {}), counter, 0)

    def _items(self, listing: Element, levels: dict[int, ListLevel], counter: ListCounter, depth: int) -> Iterator[str]:
        for item in listing:
            for at, child in enumerate(item):
                if _name(child) == "list":
                    yield from self._items(child, levels, counter, depth + 1)
                elif _name(item) == "list-item" and all(_name(one) == "soft-page-break" for one in item[:at]):
                    start = int(given) if (given := _get(item, "start-value")).isdecimal() else None
                    if _name(child) != "soft-page-break":
                        yield from self._block(child, counter.label(levels, depth, start))
                else:
                    yield from self._block(child, "")

    def cells(self, grid: Element) -> Iterator[Cell]:
        number = 0
        # A cell without a style has that of its row, or else of its column.
        columns_own = list(_lines(grid, "column"))
        ends = list(accumulate(whole_number(_get(one, "number-columns-repeated"), 1) for one in columns_own))
        defaults = [*(_get(one, "default-cell-style-name") for one in columns_own), ""]
        for row in _lines(grid, "row"):
            height, column = whole_number(_get(row, "number-rows-repeated"), 1), 0
            for cell in row:
                width = whole_number(_get(cell, "number-columns-repeated"), 1)
                text = self._cell_text(cell) if len(cell) and _name(cell) == "table-cell" else ""
                rows, columns = (whole_number(_get(cell, f"number-{of}-spanned"), 1) for of in ("rows", "columns"))
                own = text and (_get(cell, "style-name") or _get(row, "default-cell-style-name"))
                for down, across in product(range(height), range(width)) if text else ():
                    style = own or defaults[bisect_right(ends, column + across)]
                    shown = struck(text) if self._is_struck(style) and "~~" not in text else text
                    yield Cell(shown, number + down, column + across, rows, columns)
                column += width
            number += height

    def _cell_text(self, cell: Element) -> str:
        """A date such as 02/01/26 is written year first."""
        parts = (child for child in cell if _name(child) != "annotation")
        text = " ".join(
            flat_table(self.cells(one)) if _name(one) == "table" else " ".join(self._block(one)) for one in parts
        )
        if _get(cell, "value-type") == "float" and text == "NaN":
            return ""
        if (date := _get(cell, "date-value")[:10]) and (shown := re.match(r"\d+([/.-])\d+\1\d+", text)):
            text = date + text[shown.end() :]
        return (text + "".join(map(self._inline, cell.iterfind("{*}annotation")))).strip()

    def _inline(self, element: Element) -> str:
        name = _name(element)
        if name in UNSEEN or self.style(element, "display") == "none":
            return ""
        if name in ("s", "tab", "line-break"):
            return "\n" if name == "line-break" else " "
        if name == "control" and (field := self._fields.get(_get(element, "control"))) is not None:
            if _name(field) in ("checkbox", "radio"):
                is_on = _get(field, "current-state") == "checked" or _get(field, "current-selected") == "true"
                return f"{'[x]' if is_on else '[ ]'} {_get(field, 'label')}"
            return f" {_get(field, 'current-value')} "
        if name == "note":
            mark = f"[{element.findtext('{*}note-citation')}]"
            self.notes.append(f"{mark} {' '.join(self.blocks(element.iterfind('{*}note-body')))}")
            return mark
        if name in (*SHAPES, "annotation"):
            text = " ".join(self.blocks(element))
            return text and (f" [{text}] " if name == "annotation" else f" {text} ")
        font = (self.style(element, "font-name") or self.style(element, "font-family")).strip("'")
        # A font that is declared twice has a number added to its name.
        font = re.sub(r"(?<=[a-z])\d+$", "", font)
        text = in_font(element.text or "", font)
        for child in element:
            is_lowered = self.style(child, "text-position").startswith(("sub", "-"))
            text += lowered(self._inline(child), text) if is_lowered else self._inline(child)
            text += in_font(child.tail or "", font)
        position = self.style(element, "text-position").partition(" ")[0]
        text = raised(text) if position == "super" or whole_number(position.rstrip("%"), 0) > 0 else text
        return struck(text) if self._is_struck(_get(element, "style-name")) else text


def _lines(holder: Element, kind: str) -> Iterator[Element]:
    """A table's rows or its columns, which may be in groups."""
    for child in holder:
        if (name := _name(child)) == f"table-{kind}":
            yield child
        elif name in (f"table-header-{kind}s", f"table-{kind}s", f"table-{kind}-group"):
            yield from _lines(child, kind)
