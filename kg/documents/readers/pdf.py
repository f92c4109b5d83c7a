"""The text layer of a PDF, page by page."""

import io
import re

from pypdf import PdfReader
from pypdf.errors import DependencyError, PyPdfError

from kg.documents.errors import UnreadableError
from kg.documents.readers.parsed import ParsedDocument, check_length
from kg.text import one_line
from kg.types.documents import RawSource

LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
BROKEN_WORD = re.compile(r"(?<=[a-z]{2})[-\xad]\n(?=[a-z]{2})")


def read_pdf(raw: RawSource) -> ParsedDocument:
    sections, length = [], 0
    try:
        reader = PdfReader(io.BytesIO(raw.content))
        # A file that only forbids printing or copying has the empty password.
        if reader.is_encrypted and not reader.decrypt(""):
            raise UnreadableError("the PDF is locked with a password; save a copy without one")
        for number, page in enumerate(reader.pages, 1):
            text = BROKEN_WORD.sub("", page.extract_text().translate(LIGATURES))
            check_length(length := length + len(text))
            sections.append((f"page={number}", text))
        title = str((reader.metadata and reader.metadata.title) or "")
    except (PyPdfError, DependencyError) as error:
        raise UnreadableError(f"the PDF is damaged: {one_line(str(error), 100)}") from None
    return ParsedDocument(sections, title, if_empty="the PDF has no text, only pictures; run it through OCR first")
