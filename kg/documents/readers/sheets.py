"""Excel workbooks and CSV files, with each value as its cell shows it."""

import io
import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any
from urllib.parse import quote

from kg.csvfiles import read_rows
from kg.documents.readers.marks import raised, struck
from kg.documents.readers.notation import in_font
from kg.documents.readers.packages import open_package, title_of
from kg.documents.readers.parsed import ParsedDocument, decoded, unreadable
from kg.documents.readers.tables import Cell, sheet
from kg.errors import InputError
from kg.text import one_line
from kg.types.documents import RawSource

# Programs that write workbooks without computing them leave a formula with no value.
UNCOMPUTED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
# Quoted and escaped text, a currency, a colour or condition, padding, the digits, and anything else.
FORMAT_PIECE = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([#0?][#0?,.]*|\.[#0?]+)|(.)')


def read_csv(raw: RawSource) -> ParsedDocument:
    text = decoded(raw.content, raw.charset)
    try:
        rows = enumerate(read_rows(io.BytesIO(text.encode()), "it") if text.strip() else ())
        cells = (Cell(text, row, column) for row, texts in rows for column, text in enumerate(texts))
        return ParsedDocument([("", sheet(cells))])
    except InputError as error:
        raise unreadable(error) from None


def read_workbook(raw: RawSource) -> ParsedDocument:
    from openpyxl import load_workbook

    with open_package(raw.content) as package:
        parts = (name for name in package.namelist() if name.startswith("xl/worksheets/"))
        uncomputed = any(UNCOMPUTED.search(package.read(name)) for name in parts)
        book = load_workbook(io.BytesIO(raw.content), data_only=True, keep_links=False, rich_text=True)
        formulas = load_workbook(io.BytesIO(raw.content), keep_links=False) if uncomputed else book
        shown = [one for one in book.worksheets if one.sheet_state == "visible"]
        return ParsedDocument(
            [sheet_section(one.title, sheet(_cells(one, formulas[one.title]))) for one in shown],
            title_of(package),
            left_out=[f"the hidden sheet {one.title}" for one in book.worksheets if one not in shown],
        )


def sheet_section(name: str, text: str) -> tuple[str, str]:
    return f"sheet={quote(name, safe='')}", text and f"## {one_line(name)}\n\n{text}"


def _cells(values: Any, formulas: Any) -> Iterator[Cell]:
    merged = {(area.min_row, area.min_col): area.size for area in values.merged_cells.ranges}
    # The public way makes a cell for every place up to the last one, which may lie a million rows down.
    for (row, column), cell in list(values._cells.items()):
        value = cell.value
        if value is None and cell.data_type == "n" and (formula := formulas._cells.get((row, column))):
            value = getattr(formula.value, "text", formula.value)
        if isinstance(value, list):
            value = "".join(_run(run, cell.font) for run in value)
        elif isinstance(value, str):
            value = in_font(value, cell.font.name)
        text = shown_value(value, cell.number_format) + (f" [{cell.comment.text}]" if cell.comment else "")
        size = merged.get((row, column), {"rows": 1, "columns": 1})
        # Where parts of a cell differ in style, each says for itself whether it is struck.
        is_struck = text and cell.font.strike and not isinstance(cell.value, list)
        yield Cell(struck(text) if is_struck else text, row, column, size["rows"], size["columns"])


def shown_value(value: object, format: str) -> str:
    """Dates are written year first, since the order that Excel shows depends on the reader's country."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case datetime() if re.fullmatch(r"(?:\[[^\]]*\])?d{3,4}(?:;@)?", format, re.IGNORECASE):
            return f"{value:%A} {value.date()}"
        case datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00").removesuffix(":00")
        case time():
            return value.isoformat("seconds").removesuffix(":00")
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case int() | float():
            return _shown_number(Decimal(f"{value:.15g}"), format)
    return str(value)


def _run(run: Any, cell_font: Any) -> str:
    font, name = (cell_font, cell_font.name) if isinstance(run, str) else (run.font, run.font.rFont)
    text = in_font(str(run), name)
    return raised(text) if font.vertAlign == "superscript" else struck(text) if font.strike else text


def _shown_number(number: Decimal, format: str) -> str:
    """Conditions, fractions and exponents are left to the plain number, which means the same."""
    sections = re.findall(r'(?:"[^"]*"|\\.|[^;])+', format) or [""]
    if number == 0 and len(sections) > 2 and (word := re.fullmatch(r'"([^"]*\w[^"]*)"', sections[2])):
        return word[1]
    section = sections[1 if number < 0 and len(sections) > 1 else 0]
    pieces = FORMAT_PIECE.findall(section)
    if "General" in section and not re.search(r"\[[<>=]", format) and number >= 0:
        return "".join(map("".join, pieces)).replace("General", f"{number:f}").strip()
    signs, digits = "".join(piece[4] for piece in pieces), [piece[3] for piece in pieces if piece[3]]
    if not digits or re.search("[/Ee@]", signs) or re.search(r"\[[<>=]", format):
        return f"{number:f}"
    whole, _, fraction = "".join(digits).partition(".")
    scale = len(digits[-1]) - len(digits[-1].rstrip(","))
    size = abs(number).scaleb(2 * signs.count("%") - 3 * scale)
    size = size.quantize(Decimal(1).scaleb(-len(fraction.rstrip(","))), ROUND_HALF_UP, Context(prec=400))
    before, _, after = f"{size:{',' * (',' in whole.rstrip(','))}f}".partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    rest, shown = before.zfill(whole.count("0")) + f".{after}" * bool(after), ""
    # In a telephone number, each group of places takes its digits from the right, and the first takes the rest.
    for piece in reversed(pieces):
        if piece[3]:
            digits.pop()
            cut = max(len(rest) - len(piece[3]), 0) if digits else 0
            rest, shown = rest[:cut], rest[cut:] + shown
        else:
            shown = "".join(piece) + shown
    # A section that marks a loss only by its colour still needs a sign in plain text.
    return "-" * (number < 0 and (len(sections) < 2 or not re.search(r"[-(−]", shown))) + shown.strip()
