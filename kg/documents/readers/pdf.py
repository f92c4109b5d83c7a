"""A PDF, page by page: its text layer, its ruled tables and what was filled in."""

import io
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, pairwise
from typing import Any

from pypdf import PageObject, PdfReader
from pypdf.errors import DependencyError, PyPdfError

from kg.documents.errors import UnreadableError
from kg.documents.readers.marks import lowered, no_heading, raised
from kg.documents.readers.notation import in_font
from kg.documents.readers.parsed import ParsedDocument, check_length
from kg.documents.readers.tables import Cell, table
from kg.language import Languages
from kg.text import one_line
from kg.types.documents import RawSource

LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
BROKEN_WORD = re.compile(r"(?<=[a-z]{2})[-\xad]\n(?=[a-z]{2})")
HEBREW_OR_ARABIC = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{HEBREW_OR_ARABIC}](?:[{HEBREW_OR_ARABIC} ]*[{HEBREW_OR_ARABIC}])?")
LEFT_TO_RIGHT = re.compile(rf"[^\W{HEBREW_OR_ARABIC}]+(?:[ .,:/-][^\W{HEBREW_OR_ARABIC}]+)*")
SYMBOL_FONT = re.compile(r"\b(Symbol|Wingdings|Webdings)([23])?")
# Finding tables is many times slower than reading text. It is tried on so many pages, if they draw so many lines.
MOST_TABLE_PAGES, TABLE_LINES = 100, range(4, 3000)
# A page with a large picture and less text than this is a scan, perhaps with a stamp or a page number.
STAMP_CHARACTERS = 80
SCAN_SHARE = 0.5
# Models see no more detail than this.
PICTURE_SIDE = 1568
NO_TEXT = "the PDF has no text, only pictures; it takes a model that reads pictures, or OCR"


@dataclass(frozen=True, slots=True)
class _Piece:
    """Some text in one font, and where it begins."""

    text: str
    x: float
    y: float
    size: float

    def is_raised_after(self, other: "_Piece") -> bool:
        return self.size < 0.9 * other.size and 0.15 * other.size < self.y - other.y < 0.7 * other.size

    def is_lowered_after(self, other: "_Piece") -> bool:
        return self.size < 0.9 * other.size and 0.05 * other.size < other.y - self.y < 0.5 * other.size

    def is_crossed_at(self, y: float) -> bool:
        """An underline lies below the baseline, and a rule above the letters."""
        return 0.15 * self.size < y - self.y < 0.5 * self.size


class _Page:
    """What one pass over a page's drawing commands shows."""

    def __init__(self, page: PageObject) -> None:
        self.pieces: list[_Piece] = []
        self.lines = 0
        self._drawn_area = 0.0
        self._points: set[tuple[float, float]] = set()
        self._slants: Counter[int] = Counter()
        page.extract_text(visitor_text=self._note_text, visitor_operand_before=self._note_command)
        self.slant = max(self._slants, key=self._slants.__getitem__, default=0)
        """By how many degrees most of its text is turned to the left. Its pieces are placed as if it stood upright."""
        for at, piece in enumerate(self.pieces if self.slant else ()):
            x, y = self.upright(piece.x, piece.y)
            self.pieces[at] = replace(piece, x=x, y=y)
        self.text = "".join(_with_marks(self.pieces))
        covered = self._drawn_area > SCAN_SHARE * abs(page.cropbox.width * page.cropbox.height)
        # Text that was turned into outlines is as little legible as a scan.
        drawn = self._drawn_area > 0 or self.lines >= TABLE_LINES.stop
        self.is_scan = len(self.text.strip()) < STAMP_CHARACTERS if covered else drawn and not self.text.strip()

    @property
    def may_be_struck(self) -> bool:
        few = self.lines < TABLE_LINES.start
        heights = {self.upright(x, y)[1] for x, y in self._points}
        return few and any(piece.is_crossed_at(y) for y in heights for piece in self.pieces)

    def upright(self, x: float, y: float) -> tuple[float, float]:
        return {0: (x, y), 90: (y, -x), 180: (-x, -y), 270: (-y, x)}[self.slant]

    def _note_text(self, text: str, cm: Sequence[float], tm: Sequence[float], font: Any, size: float) -> None:
        text = _unveiled(text, font.get("/BaseFont") if font else "")
        x, y = tm[4] * cm[0] + tm[5] * cm[2] + cm[4], tm[4] * cm[1] + tm[5] * cm[3] + cm[5]
        angle = math.atan2(tm[0] * cm[1] + tm[1] * cm[3], tm[0] * cm[0] + tm[1] * cm[2])
        self._slants[round(math.degrees(angle) / 90) % 4 * 90] += len(text.strip())
        self.pieces.append(_Piece(text, x, y, size * math.hypot(*tm[2:4]) * math.hypot(*cm[2:4])))

    def _note_command(self, command: bytes, operands: Any, cm: Sequence[float], _tm: Any) -> None:
        self.lines += {b"l": 1, b"c": 1, b"re": 2}.get(command, 0)
        if command in (b"l", b"re") and self.lines < TABLE_LINES.start and len(operands) > 1:
            with suppress(TypeError, ValueError):
                x, y = float(operands[0]), float(operands[1])
                self._points.add((x * cm[0] + y * cm[2] + cm[4], x * cm[1] + y * cm[3] + cm[5]))
        if command in (b"Do", b"INLINE IMAGE"):
            self._drawn_area += abs(cm[0] * cm[3] - cm[1] * cm[2])


def read_pdf(raw: RawSource) -> ParsedDocument:
    sections, scans, length, searched = [], [], 0, 0
    try:
        reader = PdfReader(io.BytesIO(raw.content))
        # A file that only forbids printing or copying has the empty password.
        if reader.is_encrypted and not reader.decrypt(""):
            raise UnreadableError("the PDF is locked with a password; save a copy without one")
        with ExitStack() as stack:
            layouts = cache(lambda: _layouts(raw.content, stack))
            for number, page in enumerate(reader.pages, 1):
                seen = _Page(page)
                text = raw.transcripts.get(number, no_heading(seen.text))
                is_ruled = seen.lines in TABLE_LINES or seen.may_be_struck
                if seen.is_scan and number not in raw.transcripts:
                    scans.append(number)
                elif not seen.is_scan and is_ruled and (searched := searched + 1) <= MOST_TABLE_PAGES:
                    text = no_heading(_with_lines(_turned(layouts()[number - 1], seen.slant))) or text
                text = "\n\n".join([BROKEN_WORD.sub("", text.translate(LIGATURES)), *_filled_in(page, seen)])
                check_length(length := length + len(text))
                sections.append((f"page={number}", text))
        title = str((reader.metadata and reader.metadata.title) or "")
    except (PyPdfError, DependencyError) as error:
        raise UnreadableError(f"the PDF is damaged: {one_line(str(error), 100)}") from None
    left_out = [f"the scanned page{'s' * (len(scans) > 1)} {_ranges(scans)}"] if scans else []
    return ParsedDocument(sections, title, if_empty=NO_TEXT, left_out=left_out, scans=scans)


def page_picture(_: Languages, content: bytes, number: int) -> bytes:
    """One page as a JPEG. It is run in the isolated process."""
    from pypdfium2 import PdfDocument

    with PdfDocument(content) as document:
        page, picture = document[number - 1], io.BytesIO()
        page.render(scale=PICTURE_SIDE / max(page.get_size())).to_pil().convert("RGB").save(picture, "JPEG", quality=85)
    return picture.getvalue()


def _unveiled(text: str, font: object) -> str:
    """Word and LibreOffice give a symbol font's characters private codes."""
    named = None if text.isascii() else SYMBOL_FONT.search(str(font))
    return in_font(text, " ".join(filter(None, named.groups())), private_only=True) if named else text


def _ranges(numbers: Sequence[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _with_marks(pieces: Sequence[_Piece]) -> Iterator[str]:
    """A footnote's mark is smaller than the text before it, and stands higher."""
    base, mark = None, ""
    for piece in pieces:
        if piece.text.strip() and base and piece.is_raised_after(base) and len(piece.text.strip()) < 12:
            mark += piece.text
            continue
        # The note itself opens with the same mark.
        gap = " " if base and piece.text.strip() and base.is_raised_after(piece) and base.text[-1:].isdigit() else ""
        sunk = base and piece.is_lowered_after(base)
        yield raised(mark) + gap + (lowered(piece.text, base.text) if base and sunk else piece.text)
        base, mark = piece if piece.text.strip() else base, ""
    yield raised(mark)


def _layouts(content: bytes, stack: ExitStack) -> Sequence[Any]:
    import pdfplumber

    return stack.enter_context(pdfplumber.open(io.BytesIO(content))).pages


def _turned(page: Any, degrees: int) -> Any:
    """pdfplumber reads a page as a viewer turns it, and takes each letter of sideways text for a line."""
    if page.rotation == degrees:
        return page
    page.page_obj.rotate = page.page_obj.attrs["Rotate"] = degrees
    return type(page)(page.pdf, page.page_obj, page.page_number)


def _with_lines(page: Any) -> str:
    """Nothing if the page has neither a ruled table nor struck text."""
    from pdfplumber.utils.text import chars_to_textmap

    def written(characters: Sequence[dict[str, Any]]) -> str:
        if not characters:
            return ""
        # In the order in which it is drawn, which keeps columns apart.
        marked = _with_strikes(_marked(characters), strikes)
        text = str(chars_to_textmap(marked, use_text_flow=True, presorted=True, x_tolerance_ratio=0.15).as_string)
        pairs = ((a, b) for a, b in pairwise(characters) if RIGHT_TO_LEFT.fullmatch(a["text"] + b["text"]))
        is_reversed = sum(1 if a["x0"] < b["x0"] else -1 for a, b in pairs) > 0
        return "\n".join(map(_in_reading_order, text.split("\n"))) if is_reversed else text

    def within(character: dict[str, Any], box: Sequence[float]) -> bool:
        x, y = (character["x0"] + character["x1"]) / 2, (character["top"] + character["bottom"]) / 2
        return bool(box[0] <= x < box[2] and box[1] <= y < box[3])

    def cells(boxes: Sequence[Sequence[float]], characters: Sequence[dict[str, Any]]) -> Iterator[Cell]:
        lefts, tops = (sorted({box[side] for box in boxes}) for side in (0, 1))
        for box in boxes:
            rows, columns = sum(box[1] <= top < box[3] for top in tops), sum(box[0] <= at < box[2] for at in lefts)
            text = written([character for character in characters if within(character, box)])
            yield Cell(text, tops.index(box[1]), lefts.index(box[0]), rows, columns)

    # pdfplumber takes a line for vertical unless its ends are exactly level, which a rounding undoes.
    for line in page.lines:
        if line["height"] < 0.1 < line["width"]:
            line["bottom"] = line["top"]
    strikes = _struck(page)
    grids = {one.bbox: one.cells for one in page.find_tables() if len(one.rows) > 1 and len(one.columns) > 1}
    blocks: list[str] = []
    done = set()
    for box, run in groupby(
        page.chars if grids or strikes else (), lambda c: next((b for b in grids if within(c, b)), None)
    ):
        if box is None:
            blocks.append(written(list(run)))
        elif box not in done:
            done.add(box)
            blocks.append(table(cells(grids[box], [c for c in page.chars if within(c, box)])))
    page.close()
    return "\n\n".join(blocks)


def _in_reading_order(line: str) -> str:
    """Of a line whose Hebrew or Arabic was drawn from left to right."""
    if 2 * sum(map(len, RIGHT_TO_LEFT.findall(line))) > len(line):
        return LEFT_TO_RIGHT.sub(lambda run: run[0][::-1], line[::-1])
    return RIGHT_TO_LEFT.sub(lambda run: run[0][::-1], line)


def _struck(page: Any) -> set[tuple[float, float]]:
    """Where the struck characters are. Unlike a line of a drawing, a strike begins and ends with the text."""
    rows: dict[_Piece, list[dict[str, Any]]] = {}
    for character in page.chars:
        rows.setdefault(_Piece("", 0, character["matrix"][5], character["size"]), []).append(character)
    found = set()
    for line in (one for one in (*page.lines, *page.rects) if one["height"] < 2 < one["width"]):
        for row in (row for row in rows if row.is_crossed_at((line["y0"] + line["y1"]) / 2)):
            under = [c for c in rows[row] if line["x0"] < (c["x0"] + c["x1"]) / 2 < line["x1"]]
            if under and max(abs(under[0]["x0"] - line["x0"]), abs(under[-1]["x1"] - line["x1"])) < row.size / 2:
                found |= {(character["x0"], character["y0"]) for character in under}
    return found


def _with_strikes(characters: list[dict[str, Any]], strikes: set[tuple[float, float]]) -> list[dict[str, Any]]:
    for is_struck, run in groupby(
        range(len(characters)), lambda at: (characters[at]["x0"], characters[at]["y0"]) in strikes
    ):
        if is_struck and (shown := [at for at in run if characters[at]["text"].strip()]):
            characters[shown[0]] = characters[shown[0]] | {"text": f"~~{characters[shown[0]]['text']}"}
            characters[shown[-1]] = characters[shown[-1]] | {"text": f"{characters[shown[-1]]['text']}~~"}
    return characters


def _marked(characters: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Raised and lowered characters get their sign, and are put on the line."""
    marked: list[dict[str, Any]] = []
    base: tuple[_Piece, dict[str, Any]] | None = None
    was_raised = False
    for drawn in characters:
        character: dict[str, Any] = drawn | {"text": _unveiled(drawn["text"], drawn["fontname"])}
        piece = _Piece(character["text"], character["x0"], character["matrix"][5], character["size"])
        is_raised = bool(base and piece.is_raised_after(base[0]))
        if base and (is_raised or piece.is_lowered_after(base[0])):
            if is_raised:
                text = "^" * (not was_raised and piece.text.isdigit()) + piece.text
            else:
                text = lowered(piece.text, base[0].text) if marked[-1] is base[1] else piece.text
            marked.append(character | {side: base[1][side] for side in ("top", "bottom", "doctop")} | {"text": text})
        else:
            if base and base[0].text.isdigit() and base[0].is_raised_after(piece):
                marked[-1] = marked[-1] | {"text": f"{base[0].text} "}
            marked.append(character)
            base = piece, character
        was_raised = is_raised
    return marked


def _filled_in(page: PageObject, seen: _Page) -> Iterator[str]:
    """The values of a form's fields, and notes that were typed onto the page."""
    for note in (reference.get_object() for reference in page.annotations or ()):
        if not isinstance(note, dict) or int(_inherited(note, "/F") or 0) & 2:
            continue
        if note.get("/Subtype") in ("/FreeText", "/Text") and "/Contents" in note:
            yield str(note["/Contents"])
        elif note.get("/Subtype") == "/Widget" and (value := _field_value(note)):
            yield f"{_field_name(note, seen).rstrip(' :_.')}: {value}"


def _inherited(field: Any, key: str) -> Any:
    for _ in range(10):
        if key in field or "/Parent" not in field:
            break
        field = field["/Parent"]
    return field[key] if key in field else None  # noqa: SIM401  `get` does not follow a reference.


def _field_value(field: Any) -> str:
    kind, value, flags = _inherited(field, "/FT"), _inherited(field, "/V"), int(_inherited(field, "/Ff") or 0)
    is_password, is_button = flags & 1 << 13, flags & 1 << 16
    if kind == "/Btn" and not is_button:
        state = str(field.get("/AS", value or "/Off")).removeprefix("/")
        return "[ ]" if state == "Off" else "[x]" if state in ("Yes", "On") or state.isdigit() else f"[x] {state}"
    if kind not in ("/Tx", "/Ch") or is_password or value is None:
        return ""
    # A list may keep a code for each choice that it shows.
    options = (option.get_object() for option in _inherited(field, "/Opt") or ())
    shown = {str(option[0]): str(option[-1]) for option in options if isinstance(option, list) and option}
    return ", ".join(shown.get(str(one), str(one)) for one in (value if isinstance(value, list) else [value]))


def _field_name(field: Any, seen: _Page) -> str:
    """A field's own name is often `Text12`, so its tooltip or the words beside it come first."""
    x0, y0, x1, y1 = map(float, _inherited(field, "/Rect") or (0, 0, 0, 0))
    (left, _), (bottom, top) = map(sorted, zip(seen.upright(x0, y0), seen.upright(x1, y1), strict=True))
    line = [piece for piece in seen.pieces if bottom - 4 <= piece.y <= top and re.search(r"[^\W_]", piece.text)]
    before = max((piece for piece in line if piece.x < left), key=lambda piece: piece.x, default=None)
    after = min((piece for piece in line if piece.x >= left), key=lambda piece: piece.x, default=None)
    beside = (after or before) if _inherited(field, "/FT") == "/Btn" else before
    return one_line(str(_inherited(field, "/TU") or (beside and beside.text) or _inherited(field, "/T") or ""), 200)
