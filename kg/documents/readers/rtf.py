"""Rich Text. striprtf keeps the words alone, so what else a reader sees is first put among them as signs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from striprtf.striprtf import rtf_to_text

from kg.documents.readers.marks import lowered, no_heading, raised, struck
from kg.documents.readers.notation import PRIVATE_CODES, SYMBOL_FONTS, in_font
from kg.documents.readers.parsed import ParsedDocument, decoded
from kg.documents.readers.tables import Cell, flat_table, table
from kg.text import one_line
from kg.types.documents import RawSource

# Unicode keeps these characters for a program's own use. From FIRST_STYLE on, one stands for each mix of styles.
CELL, ROW, IN_TABLE, DEFINITION, EDGE, MERGED, END, FIRST_STYLE = map(chr, range(0xFDD0, 0xFDD8))
INNER_CELL, INNER_ROW, PADDING = map(chr, range(0xFDE7, 0xFDEA))
RAISED, STRUCK, UNSEEN, LOWERED = 1, 2, 4, 8
SIGNS = {"cell": CELL, "row": ROW, "intbl": IN_TABLE, "trowd": DEFINITION, "clvmrg": MERGED, "nestcell": INNER_CELL}
# striprtf passes over a list's numbers, and takes text after a link for part of it.
SIGNS |= {
    "listtext": "",
    "pntext": "",
    "fldinst": "\\fldtype ",
    "nestrow": INNER_ROW,
    "sect": "\\par ",
    "page": "\\par ",
}
# It passes over text boxes, headers and footers too.
SIGNS |= dict.fromkeys(("shp", "shpinst", *(part + page for part in ("header", "footer") for page in ("", *"flr"))), "")
STYLES = {"super": RAISED, "up": RAISED, "strike": STRUCK, "striked": STRUCK, "v": UNSEEN, "deleted": UNSEEN}
STYLES |= {"sub": LOWERED, "dn": LOWERED}
# Their text is put in brackets where they stand.
ASIDES = ("footnote", "annotation", "shptxt")
TOKEN = re.compile(
    r"(?:\\\*(?=\\(?:footnote|annotation|shpinst)))?\\([a-z]+)(-?\d+)? ?|\\'[0-9a-fA-F]{2}|\\.|[{}]|[^\\{}\r\n]+",
    re.DOTALL,
)
PICTURE = re.compile(
    r"\{(?:\\\*)?\\(?:pict|themedata|datastore|objdata)\b(?:[^{}]|\{[^{}]*+(?:\{[^{}]*+\}[^{}]*+)*+\})*+\}"
)
LAYOUT = re.compile(f"{EDGE}-?\\d+{END}|[{CELL}-{END}{INNER_CELL}-{PADDING}]")
INNER_ROW_END = re.compile(r"\{\\\*\\nesttableprops[^{}]*\}(?:\s*\{\\nonesttables[^{}]*\})?")
# LibreOffice does not close a cell that ends with a table, and fills the row up with bare cells.
BARE_CELLS = re.compile(r"(?<=\\cell)(?:\\cell){1,64}(?=\\row)")
AFTER_INNER_TABLE = re.compile(f"{INNER_ROW}(?![^{CELL}{INNER_ROW}]*{INNER_CELL})")
FONT = re.compile(rf"\\f(\d+)(?:\\\w+ ?|\{{[^{{}}]*\}}){{1,12}}({'|'.join(SYMBOL_FONTS)})(?:\{{[^{{}}]*\}})?;")
# Fields that have no result: one character of a font, and a word with a reading aid over it.
SYMBOL_FIELD = re.compile(r'\{\\\*\\fldinst[ {]*SYMBOL (\d{1,5}) \\\\f "([\w ]+)"[^{}]*(?:\}(?=\}))?\}')
RUBY_FIELD = re.compile(r"\{\\\*\\fldinst[ {]*EQ [^(){}]*\(\\\\s\\\\up ?\d+\([^(){}]*\)[,;]([^(){}]*)\)(?:\}(?=\}))?\}")
# The bullets of lists, which are written as dashes.
BULLETS = "\uf0a7\uf0b7"
STYLED = re.compile("([\ufdd7-\ufde6])([^\ufdd7-\ufde6]*)")


def read_rtf(raw: RawSource) -> ParsedDocument:
    # Most programs escape what is not ASCII, but some write it as it is.
    page = re.search(rb"\\ansicpg(\d{3,5})", raw.content[:1024])
    source = PICTURE.sub("", decoded(raw.content.replace(b"\0", b""), f"cp{int(page[1]) if page else 1252}"))
    source = INNER_ROW_END.sub(r"\\nestrow ", RUBY_FIELD.sub(r"{\1}", source))
    source = BARE_CELLS.sub(lambda cells: cells[0].replace("\\cell", f" {PADDING}\\cell"), source)
    source = SYMBOL_FIELD.sub(lambda field: f"{{{in_font(chr(int(field[1])), field[2])}}}", source)
    text = rtf_to_text("".join(_signed(_with_symbols(source))), errors="replace")  # type: ignore[no-untyped-call]
    # A character past U+FFFF comes as its two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    runs = groupby((found for found in STYLED.findall(FIRST_STYLE + text) if found[1]), key=itemgetter(0))
    pieces = [""]
    for sign, run in runs:
        style, piece = ord(sign) - ord(FIRST_STYLE), "".join(text for _, text in run)
        pieces.append(_styled(lowered(piece, pieces[-1]) if style & LOWERED else piece, style))
    text = "".join(pieces)
    run_together = any(_unclosed(row) > len(AFTER_INNER_TABLE.findall(row)) for row in text.split(ROW))
    left_out = ["the borders between tables in neighbouring cells"] * run_together
    return ParsedDocument([("", "\n\n".join(_blocks(re.sub(f"[{BULLETS}]", "-", text))))], left_out=left_out)


def _with_symbols(source: str) -> str:
    """With the characters of symbol fonts as they are shown."""
    declared = list(FONT.finditer(source))
    fonts, start = {one[1]: one[2] for one in declared}, declared[-1].end() if declared else len(source)
    font: str | None = None
    outer: list[str | None] = []
    follows_code = False

    def shown(token: re.Match[str]) -> str:
        nonlocal font, follows_code
        word, number, written, is_substitute = token[1], token[2], token[0], follows_code
        follows_code = word == "u"
        if written == "{":
            outer.append(font)
        elif written == "}":
            font = outer.pop() if outer else None
        elif word in ("f", "plain"):
            font = fonts.get(number)
        elif font and word == "u" and number and (character := chr(int(number) % 0x10000)) not in BULLETS:
            return f"\\u{ord(in_font(character, font))} "
        elif font and written.startswith("\\'") and written[2:] and not is_substitute:
            character = chr(PRIVATE_CODES + int(written[2:], 16))
            return character if character in BULLETS else in_font(character, font)
        elif font and not written.startswith("\\"):
            return written[:is_substitute] + re.sub(r"[\\{}]", r"\\\g<0>", in_font(written[is_substitute:], font))
        return written

    return source[:start] + TOKEN.sub(shown, source[start:])


def _signed(source: str) -> Iterator[str]:
    """With a sign at each change of style, and each footnote, comment and text box in brackets."""
    style = 0
    groups: list[tuple[int, str]] = []
    for token in TOKEN.finditer(source):
        word, number, written, before = token[1], token[2], token[0], style
        if written == "{":
            groups.append((style, ""))
        elif written == "}" and groups:
            style, closing = groups.pop()
            written = closing + written
        elif word in ASIDES and groups:
            groups[-1], style, written = (groups[-1][0], f"{FIRST_STYLE}]"), 0, f"{FIRST_STYLE} ["
        elif word == "par" and any(closing for _, closing in groups):
            written = " "
        elif word in STYLES:
            style = style & ~STYLES[word] if number == "0" else style | STYLES[word]
        elif word in ("plain", "nosupersub"):
            style = 0 if word == "plain" else style & ~(RAISED | LOWERED)
        elif word in SIGNS or word == "cellx":
            written = SIGNS.get(word, f"{EDGE}{number}{END}")
        # What follows a control word may be a letter now.
        written += " " * bool(word and written == token[0] and not written.endswith(" "))
        yield written + chr(ord(FIRST_STYLE) + style) * (style != before or token[0] == "}")


def _styled(text: str, style: int) -> str:
    pieces = re.split(f"(\n|{LAYOUT.pattern})", text)
    for at in range(0, len(pieces), 2):
        piece = raised(pieces[at]) if style & RAISED else pieces[at]
        pieces[at] = "" if style & UNSEEN else struck(piece) if style & STRUCK else piece
    return "".join(pieces)


def _blocks(text: str) -> Iterator[str]:
    rows: list[str] = []
    for piece in text.split(ROW):
        opening = re.search(f"[{DEFINITION}{IN_TABLE}{CELL}]", piece)
        start = piece.rfind("\n", 0, opening.start()) + 1 if opening else len(piece)
        if start or not opening:
            yield table(_cells(rows))
            yield from (no_heading(one_line(line)) for line in LAYOUT.sub("", piece[:start]).split("\n"))
            rows = []
        rows.append(piece[start:])
    yield table(_cells(rows))


def _unclosed(row: str) -> int:
    edges = row.rpartition(DEFINITION)[2].count(EDGE)
    return max(edges - row.count(CELL) + row.count(PADDING), 0) if PADDING in row and INNER_ROW in row else 0


def _closed(row: str) -> str:
    """With an end for each cell that lacks one. It goes first to those inner tables that have text after them."""
    ends = [found.end() for found in AFTER_INNER_TABLE.finditer(row)]
    ends.sort(key=lambda end: not LAYOUT.sub("", row[end:].partition(CELL)[0]).strip())
    for end in sorted(ends[: _unclosed(row)], reverse=True):
        row = row[:end] + CELL + row[end:]
    return row


def _cell_text(cell: str) -> str:
    *rows, rest = cell.split(INNER_ROW)
    inner = (
        Cell(LAYOUT.sub("", text).strip(), row, column)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts.split(INNER_CELL))
    )
    return f"{flat_table(inner)} {LAYOUT.sub('', rest)}".strip()


def _cells(rows: Sequence[str]) -> Iterator[Cell]:
    """Each row names its cells' right edges, and a cell covers the columns up to its own."""
    edges = [re.findall(f"({MERGED}?){EDGE}(-?\\d+)", row.rpartition(DEFINITION)[2]) for row in rows]
    # Edges that differ by a rounding are one.
    grid = sorted({round(int(edge), -1) for row in edges for _, edge in row})
    columns = {edge: at for at, edge in enumerate(grid, 1)}
    above: dict[int, str] = {}
    for number, (row, own) in enumerate(zip(rows, edges, strict=True)):
        column = 0
        for at, cell in enumerate(_closed(row).split(CELL)[:-1]):
            merged, edge = own[at] if at < len(own) else ("", None)
            stop = max(columns[round(int(edge), -1)] if edge else 0, column + 1)
            above[column] = above.get(column, "") if merged else _cell_text(cell)
            yield Cell(above[column], number, column, 1, stop - column)
            column = stop
