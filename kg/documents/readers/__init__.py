"""From a source's bytes to cleaned, masked and chunked Markdown. All of this runs in an isolated process."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from kg.documents.chunking import cut, headings_of, with_repeated_headers
from kg.documents.errors import NoContentError, UnreadableError
from kg.documents.readers.formats import parse
from kg.documents.readers.parsed import check_length
from kg.documents.terms import packed_terms
from kg.language import Languages
from kg.memory.masking import mask_secrets
from kg.text import one_line, storable
from kg.types.documents import Chunk, Content, RawSource

LONGEST_TITLE = 200
LONGEST_REMARK = 500
LANGUAGE_SAMPLES = 7


@dataclass(frozen=True, slots=True)
class Cleaned:
    """A source as the isolated process hands it back."""

    content: Content | UnreadableError
    links: Sequence[str] = ()
    """A page with no text of its own may still lead to others."""
    indexable: bool = True
    scans: Sequence[int] = ()
    """The pages of a PDF that are pictures."""


def clean(languages: Languages, raw: RawSource) -> Cleaned:
    format, reading = parse(raw)
    text, anchors = _joined(reading.sections)
    if not re.search(r"[^\W_]", text):
        return Cleaned(NoContentError(reading.if_empty), reading.links, scans=reading.scans)
    chunks = cut(text, anchors)
    heading = next((found[2].rstrip("# ").replace("`", "") for found in headings_of(text) if found[1] == "#"), "")
    title = one_line(reading.title) or heading or PurePosixPath(raw.name).name or raw.url or "Untitled"
    if raw.named and title != (name := PurePosixPath(raw.name).name):
        title = f"{name}: {title}"
    title = one_line(mask_secrets(storable(title)), LONGEST_TITLE)
    code = _language_of(chunks, languages) or reading.language
    language = next((known for known in languages.all if known.code == code), None)
    terms = tuple(packed_terms(chunk, title, language) for chunk in chunks)
    # A model never words a scan the same way twice.
    digest = hashlib.sha256(raw.content if raw.transcripts else text.encode()).hexdigest()
    left_out = one_line(mask_secrets(storable(", ".join(reading.left_out))), LONGEST_REMARK)
    content = Content(title, format, code, digest, tuple(chunks), terms, left_out)
    return Cleaned(content, reading.links, reading.indexable, reading.scans)


def _joined(sections: Sequence[tuple[str, str]]) -> tuple[str, list[tuple[int, str]]]:
    check_length(sum(len(text) for _, text in sections))
    parts, anchors, length = [], [], 0
    for anchor, text in sections:
        lines = "\n".join(line.rstrip() for line in unicodedata.normalize("NFC", storable(text)).splitlines())
        if tidy := with_repeated_headers(mask_secrets(re.sub(r"\n{3,}", "\n\n", lines).strip("\n"))):
            anchors.append((length, anchor))
            parts.append(tidy)
            length += len(tidy) + 2
    return "\n\n".join(parts), anchors


def _language_of(chunks: Sequence[Chunk], languages: Languages) -> str | None:
    """By a vote of several places, since any one may be code or a list of names."""
    samples = chunks[:: len(chunks) // LANGUAGE_SAMPLES + 1]
    guesses = (languages.guess(max(chunk.text.split("\n\n"), key=len)) for chunk in samples)
    return Counter(guess.code if guess else None for guess in guesses).most_common(1)[0][0]
