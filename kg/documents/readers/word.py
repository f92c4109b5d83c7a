"""Word documents. mammoth reads them, once what it would pass over is written out: numbers, formulas and headers."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

import mammoth
from lxml import etree

from kg.documents.readers.html import whole_text
from kg.documents.readers.marks import ListCounter, ListLevel, whole_number
from kg.documents.readers.notation import formula, in_font
from kg.documents.readers.packages import Element, open_package, parse_xml, title_of
from kg.documents.readers.parsed import ParsedDocument
from kg.text import one_line
from kg.types.documents import RawSource

NUMBER_STYLES = {"decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
NUMBER_STYLES |= {"russianLower": "\u0430", "russianUpper": "\u0410"}
STYLE_MAP = "p[style-name='Title'] => h1:fresh\ncomment-reference => sup\nr[style-name='footnote reference'] => sup"
TEXT_PART = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
MARGIN_PART = re.compile(r"word/(?:header|footer)\d*\.xml")
BACK_LINK = re.compile(r' <a href="#\w+-ref-\w+">↑</a>')
COMMENT_MARK = re.compile(r'(id="comment-ref-\w+">|<dt id="comment-\w+">)(?:Comment )?\[(\d+)\]')
NOTE = re.compile(r'<li id="(?:foot|end)note-[^"]*">')
UNREAD = {
    "word/charts/": "its charts",
    "word/diagrams/": "its SmartArt",
    "word/embeddings/": "its embedded files",
    "word/activeX/": "its ActiveX fields",
}
DEEPEST_STYLE = 20
OFF = (None, "0", "false", "off")
# mammoth passes over these, with any text in them. It reads their likes.
LIKES = {"cr": "br", "ptab": "tab", "oval": "rect"}


def read_word(raw: RawSource) -> ParsedDocument:
    plain = io.BytesIO()
    with open_package(raw.content) as package, zipfile.ZipFile(plain, "w") as copy:
        styles = _Styles(package)
        numbering = _Numbering(package, styles)
        for name in package.namelist():
            if TEXT_PART.fullmatch(name):
                copy.writestr(name, etree.tostring(_written_out(parse_xml(package.read(name)), styles, numbering)))
            elif name.endswith((".xml", ".rels")) and name != "word/numbering.xml":
                copy.writestr(name, package.read(name))
        margins = dict.fromkeys(line for name in package.namelist() for line in _margin_lines(package, name))
        title = title_of(package)
        left_out = [what for folder, what in UNREAD.items() if any(n.startswith(folder) for n in package.namelist())]
        links = (package.read(name) for name in package.namelist() if name.startswith("word/_rels/"))
        left_out += ["the documents inserted into it"] * any(b"/aFChunk" in listed for listed in links)
    html = mammoth.convert_to_html(
        plain, style_map=STYLE_MAP, include_embedded_style_map=False, convert_image=lambda _: []
    ).value
    # mammoth marks the first comment as it does the first note, if its writer has no initials.
    html = COMMENT_MARK.sub(r"\1[comment \2]", html)
    marks = count(1)
    html = NOTE.sub(lambda _: f'<li label="[{next(marks)}]">', BACK_LINK.sub("", html))
    sections = [("", text) for _, text in whole_text(html)]
    return ParsedDocument([*sections, ("", "\n\n".join(margins))], title, left_out=left_out)


def _value(element: Element | None, path: str) -> str | None:
    found = None if element is None else element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    return None if found is None else _attribute(found, "val") or ""


def _attribute(element: Element, name: str) -> str | None:
    value: str | None = element.get(f"{{{etree.QName(element).namespace}}}{name}")
    return value


def _part(package: zipfile.ZipFile, name: str) -> Element:
    return parse_xml(package.read(name) if name in package.NameToInfo else b"<none/>")


class _Styles:
    """A document's named styles."""

    def __init__(self, package: zipfile.ZipFile) -> None:
        self._by_id = {_attribute(one, "styleId"): one for one in _part(package, "word/styles.xml").iter("{*}style")}
        self._chains: dict[str | None, list[Element]] = {None: []}

    def chain(self, id: str | None) -> list[Element]:
        """The style, then those that it is based on."""
        if id not in self._chains:
            chain = self._chains[id] = []
            style = self._by_id.get(id)
            while style is not None and len(chain) < DEEPEST_STYLE:
                chain.append(style)
                style = self._by_id.get(_value(style, "basedOn") or "")
        return self._chains[id]


class _Numbering:
    """The numbers that Word shows before clauses and items. The file holds only the rules for them."""

    def __init__(self, package: zipfile.ZipFile, styles: _Styles) -> None:
        rules = _part(package, "word/numbering.xml")
        self._styles = styles
        self._counters: dict[str | None, ListCounter] = defaultdict(ListCounter)
        self._lists: dict[str | None, tuple[str | None, dict[int, ListLevel]]] = {}
        self._restarts: dict[tuple[str | None, int], int] = {}
        kinds = {_attribute(kind, "abstractNumId"): kind for kind in rules.iterfind("{*}abstractNum")}
        linked = {link: id for id, kind in kinds.items() if (link := _value(kind, "styleLink"))}
        for listing in rules.iterfind("{*}num"):
            id, kind = _attribute(listing, "numId"), _value(listing, "abstractNumId")
            kind = linked.get(_value(kinds.get(kind), "numStyleLink") or "", kind)
            levels = {}
            for level in (*(kinds[kind].iter("{*}lvl") if kind in kinds else ()), *listing.iter("{*}lvl")):
                levels[whole_number(_attribute(level, "ilvl"), 0)] = _level(level)
            for override in listing.iterfind("{*}lvlOverride"):
                if start := _value(override, "startOverride"):
                    depth = whole_number(_attribute(override, "ilvl"), 0)
                    self._restarts[id, depth] = whole_number(start, 1)
                    levels[depth] = replace(levels.get(depth, ListLevel()), start=whole_number(start, 1))
            self._lists[id] = kind, levels

    def label(self, paragraph: Element) -> str:
        if (id := self._inherited(paragraph, "numId")) not in self._lists:
            return ""
        (kind, levels), depth = self._lists[id], whole_number(self._inherited(paragraph, "ilvl"), 0)
        return self._counters[kind].label(levels, depth, self._restarts.pop((id, depth), None))

    def _inherited(self, paragraph: Element, name: str) -> str | None:
        holders = (paragraph, *self._styles.chain(_value(paragraph, "pPr/pStyle")))
        return next((value for one in holders if (value := _value(one, f"pPr/numPr/{name}")) is not None), None)


def _level(level: Element) -> ListLevel:
    style = _value(level, "numFmt") or ""
    pattern = "-" if style == "bullet" else _value(level, "lvlText") or ""
    pattern = re.sub(r"%\d", "", pattern) if style == "none" else pattern
    return ListLevel(pattern, NUMBER_STYLES.get(style, "1"), whole_number(_value(level, "start"), 0))


def _written_out(part: Element, styles: _Styles, numbering: _Numbering) -> Element:
    w = f"{{{etree.QName(part).namespace}}}"

    def run(text: str) -> Element:
        made = etree.Element(f"{w}r")
        etree.SubElement(made, f"{w}t").text = text
        return made

    # A reading aid stands over its word, and is no part of the sentence.
    etree.strip_elements(part, f"{w}rt", f"{w}rubyPr")
    etree.strip_tags(part, *(w + name for name in ("fldSimple", "ruby", "rubyBase", "dir", "bdo")))
    for element in part.iter(*(f"{{*}}{name}" for name in LIKES)):
        name = etree.QName(element)
        element.tag = etree.QName(name.namespace, LIKES[name.localname]).text
    for drawing in list(part.iter(f"{w}drawing")):
        if next(drawing.iterancestors("{*}Choice"), None) is None and (boxes := drawing.findall(f".//{w}txbxContent")):
            drawing.tag, drawing[:] = f"{w}pict", boxes
    for one in list(part.iter(f"{w}r")):
        _show_run(one, styles)
    for one in list(part.iter("{*}oMath")):
        one.getparent().replace(one, run(formula(one)))
    etree.strip_tags(part, "{*}oMathPara")
    for row in part.iter(f"{w}tr"):
        for _ in range(min(whole_number(_value(row, "trPr/gridBefore"), 0), 64)):
            row.insert(0, etree.Element(f"{w}tc"))
    for paragraph in list(part.iter(f"{w}p")):
        # A text box is there twice, for new and for old programs, and mammoth reads the latter.
        counts = next(paragraph.iterancestors("{*}Choice"), None) is None and _value(paragraph, "pPr/rPr/del") is None
        if counts and (label := numbering.label(paragraph)) and paragraph.find(f".//{w}t") is not None:
            paragraph.insert(0, run(f"{label} "))
    return part


def _show_run(run: Element, styles: _Styles) -> None:
    """mammoth heeds only what is set on the run itself, and of that neither a font nor a double strike."""
    w = f"{{{etree.QName(run).namespace}}}"
    holders = [run, *styles.chain(_value(run, "rPr/rStyle"))]
    for paragraph in islice(run.iterancestors(f"{w}p"), 1):
        holders += styles.chain(_value(paragraph, "pPr/pStyle"))
    settings = (setting for holder in reversed(holders) for setting in holder.iterfind(f"{w}rPr/*"))
    given, font = {}, None
    for setting in settings:
        given[setting.tag.removeprefix(w)] = _attribute(setting, "val") or ""
        font = (setting.tag == f"{w}rFonts" and _attribute(setting, "ascii")) or font
    if given.get("vanish") not in OFF:
        run[:] = run.findall(f"{w}fldChar")
    if not given or not (texts := run.findall(f"{w}t")):
        return
    for text in texts:
        text.text = in_font(text.text or "", font)
    if (own := run.find(f"{w}rPr")) is None:
        run.insert(0, own := etree.Element(f"{w}rPr"))
    shown = {"strike": "true"} if any(given.get(name) not in OFF for name in ("strike", "dstrike")) else {}
    if height := "superscript" if whole_number(given.get("position"), 0) > 0 else given.get("vertAlign"):
        shown["vertAlign"] = height
    own[:0] = [etree.Element(w + name, {f"{w}val": value}) for name, value in shown.items()]


def _margin_lines(package: zipfile.ZipFile, name: str) -> Iterator[str]:
    for paragraph in parse_xml(package.read(name)).iter("{*}p") if MARGIN_PART.fullmatch(name) else ():
        line = one_line("".join(piece.text or " " for piece in paragraph.iter("{*}t", "{*}tab", "{*}br")))
        if line and not line.isdigit():
            yield line
