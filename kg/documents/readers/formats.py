"""The formats that Kith reads, and telling which one a file has: by its content, its media type or its name."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePosixPath

from kg.documents.errors import NoContentError, UnreadableError
from kg.documents.readers.parsed import ParsedDocument
from kg.text import one_line
from kg.types.documents import RawSource

HTML_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.IGNORECASE)
# Servers say these of any file that they know nothing about, so the name tells more.
VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "application/json")


@dataclass(frozen=True, slots=True)
class DocumentFormat:
    """A kind of file, and how it is known."""

    reader: str
    """A function in this package, imported when first needed."""
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...] = ()


FORMATS = {
    "html": DocumentFormat("html:read_html", (".html", ".htm", ".xhtml"), ("text/html", "application/xhtml+xml")),
    "markdown": DocumentFormat(
        "text:read_markdown", (".md", ".markdown", ".mdx"), ("text/markdown", "text/x-markdown")
    ),
    "text": DocumentFormat("text:read_plain", (".txt", ".text", ".rst")),
    "pdf": DocumentFormat("pdf:read_pdf", (".pdf",), ("application/pdf",)),
    "notebook": DocumentFormat("notebook:read_notebook", (".ipynb",), ("application/x-ipynb+json",)),
    "docx": DocumentFormat("word:read_word", (".docx", ".docm", ".dotx")),
    "xlsx": DocumentFormat("sheets:read_workbook", (".xlsx", ".xlsm", ".xltx")),
    "pptx": DocumentFormat("slides:read_slides", (".pptx", ".pptm")),
    "odt": DocumentFormat("opendocument:read_opendocument", (".odt", ".ott")),
    "ods": DocumentFormat("opendocument:read_opendocument", (".ods", ".ots")),
    "odp": DocumentFormat("opendocument:read_opendocument", (".odp", ".otp")),
    "rtf": DocumentFormat("rtf:read_rtf", (".rtf",)),
    "csv": DocumentFormat("sheets:read_csv", (".csv", ".tsv"), ("text/csv", "text/tab-separated-values")),
    "mail": DocumentFormat("mail:read_mail", (".eml", ".mht", ".mhtml"), ("message/rfc822",)),
}
SUFFIXES = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes}
MEDIA_TYPES = {media_type: name for name, format in FORMATS.items() for media_type in format.media_types}
OFFICE_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
OFFICE_FOLDERS = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}
OPENDOCUMENT_KINDS = {b"opendocument.text": "odt", b"opendocument.spreadsheet": "ods", b"opendocument.pres": "odp"}
# What Kith cannot read: its name, and the format to save it in.
FOREIGN = {
    ".doc": ("an old Word document", ".docx"),
    ".xls": ("an old Excel workbook", ".xlsx"),
    ".xlsb": ("a binary Excel workbook", ".xlsx"),
    ".ppt": ("an old PowerPoint deck", ".pptx"),
    ".ppsx": ("a PowerPoint show", ".pptx"),
    ".msg": ("an Outlook message", ".eml"),
    ".pages": ("a Pages document", ".docx"),
    ".numbers": ("a Numbers workbook", ".xlsx"),
    ".key": ("a Keynote deck", ".pptx"),
    ".epub": ("an e-book", ".pdf"),
}


def parse(raw: RawSource) -> tuple[str, ParsedDocument]:
    """The name of its format, and what it holds."""
    format = _format_of(raw)
    module, function = FORMATS[format].reader.split(":")
    return format, getattr(import_module(f"{__package__}.{module}"), function)(raw)


def refusal(name: str) -> str:
    """Why a file of that name is not read, with the cure if there is one."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in FOREIGN:
        return "it is {}; save it as {}".format(*FOREIGN[suffix])
    return f"Kith reads no {suffix} files" if suffix else "its name does not tell its format"


def _format_of(raw: RawSource) -> str:
    suffix = PurePosixPath(raw.name).suffix.lower()
    if raw.content[:1024].lstrip().startswith(b"%PDF-"):
        return "pdf"
    if raw.content[:1024].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        return "rtf"
    if raw.content.startswith(OFFICE_OPENINGS):
        return _office_format(raw, suffix)
    if raw.media_type in MEDIA_TYPES:
        return MEDIA_TYPES[raw.media_type]
    if SUFFIXES.get(suffix) in ("csv", "mail"):
        # Windows calls every CSV file a workbook.
        return SUFFIXES[suffix]
    if raw.media_type not in VAGUE_TYPES and not raw.media_type.startswith("text/"):
        raise NoContentError(f"it is {one_line(raw.media_type, 80)}, which Kith does not read as a document")
    return SUFFIXES.get(suffix) or ("html" if HTML_OPENING.match(raw.content) else "text")


def _office_format(raw: RawSource, suffix: str) -> str:
    from kg.documents.readers.packages import LOCKED, open_package

    is_zip = raw.content.startswith(b"PK")
    if not is_zip and "EncryptedPackage".encode("utf-16-le") in raw.content:
        raise UnreadableError(LOCKED)
    if not is_zip and suffix not in FOREIGN:
        raise UnreadableError("it is in an old format of Microsoft Office; save it as .docx, .xlsx or .pptx")
    if is_zip and suffix not in (".xlsb", ".ppsx"):
        with open_package(raw.content) as package:
            names = package.namelist()
            kind = package.read("mimetype") if "mimetype" in names else b""
        folders = {name.partition("/")[0] for name in names} if "[Content_Types].xml" in names else set()
        known = [format for sign, format in OPENDOCUMENT_KINDS.items() if sign in kind]
        if known := known or [format for folder, format in OFFICE_FOLDERS.items() if folder in folders]:
            return known[0]
    if suffix in FOREIGN:
        raise UnreadableError(refusal(raw.name))
    raise NoContentError("it is a zip; unpack it")
