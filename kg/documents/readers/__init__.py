"""From a source's bytes to cleaned, masked and chunked Markdown. All of this runs in an isolated process."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePosixPath

from kg.documents.chunking import cut, headings_of
from kg.documents.errors import NoContentError, UnreadableError
from kg.documents.readers.parsed import ParsedDocument, check_length
from kg.documents.terms import packed_terms
from kg.language import Languages
from kg.memory.masking import mask_secrets
from kg.text import one_line, storable
from kg.types.documents import Chunk, Content, RawSource

LONGEST_TITLE = 200
LANGUAGE_SAMPLES = 7
HTML_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.IGNORECASE)
# Servers say these of any file that they know nothing about, so the name tells more.
VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "application/json")


@dataclass(frozen=True, slots=True)
class DocumentFormat:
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
}
SUFFIXES = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes}
MEDIA_TYPES = {media_type: name for name, format in FORMATS.items() for media_type in format.media_types}


@dataclass(frozen=True, slots=True)
class Cleaned:
    content: Content | UnreadableError
    links: Sequence[str] = ()
    """A page with no text of its own may still lead to others."""
    indexable: bool = True


def clean(languages: Languages, raw: RawSource) -> Cleaned:
    format = _format_of(raw)
    module, function = FORMATS[format].reader.split(":")
    reading: ParsedDocument = getattr(import_module(f"{__name__}.{module}"), function)(raw)
    text, anchors = _joined(reading.sections)
    if not re.search(r"[^\W_]", text):
        return Cleaned(NoContentError(reading.if_empty), reading.links)
    chunks = cut(text, anchors)
    heading = next((found[2].rstrip("# ").replace("`", "") for found in headings_of(text) if found[1] == "#"), "")
    title = one_line(reading.title) or heading or PurePosixPath(raw.name).name or raw.url or "Untitled"
    title = one_line(mask_secrets(storable(title)), LONGEST_TITLE)
    code = _language_of(chunks, languages) or reading.language
    language = next((known for known in languages.all if known.code == code), None)
    terms = tuple(packed_terms(chunk, title, language) for chunk in chunks)
    content = Content(title, format, code, hashlib.sha256(text.encode()).hexdigest(), tuple(chunks), terms)
    return Cleaned(content, reading.links, reading.indexable)


def _format_of(raw: RawSource) -> str:
    if raw.content.startswith(b"%PDF-"):
        return "pdf"
    if raw.media_type in MEDIA_TYPES:
        return MEDIA_TYPES[raw.media_type]
    if raw.media_type not in VAGUE_TYPES and not raw.media_type.startswith("text/"):
        raise NoContentError(f"it is {one_line(raw.media_type, 80)}, not HTML, Markdown, text, a PDF or a notebook")
    by_name = SUFFIXES.get(PurePosixPath(raw.name).suffix.lower())
    return by_name or ("html" if HTML_OPENING.match(raw.content) else "text")


def _joined(sections: Sequence[tuple[str, str]]) -> tuple[str, list[tuple[int, str]]]:
    check_length(sum(len(text) for _, text in sections))
    parts, anchors, length = [], [], 0
    for anchor, text in sections:
        lines = "\n".join(line.rstrip() for line in unicodedata.normalize("NFC", storable(text)).splitlines())
        if tidy := mask_secrets(re.sub(r"\n{3,}", "\n\n", lines).strip("\n")):
            anchors.append((length, anchor))
            parts.append(tidy)
            length += len(tidy) + 2
    return "\n\n".join(parts), anchors


def _language_of(chunks: Sequence[Chunk], languages: Languages) -> str | None:
    """By a vote of several places, since any one may be code or a list of names."""
    samples = chunks[:: len(chunks) // LANGUAGE_SAMPLES + 1]
    guesses = (languages.guess(max(chunk.text.split("\n\n"), key=len)) for chunk in samples)
    return Counter(guess.code if guess else None for guess in guesses).most_common(1)[0][0]
