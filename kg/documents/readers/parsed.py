"""What the readers share."""

import codecs
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from kg.documents.errors import UnreadableError
from kg.errors import InputError
from kg.textfiles import encoding_of, read_text

# About a thousand printed pages. A document is stored in one transaction, which must stay short.
MOST_CHARACTERS = 3_000_000
# As in browsers: pages that declare these are in truth written in Windows-1252.
WESTERN = ("ascii", "iso8859-1")


@dataclass(frozen=True, slots=True)
class ParsedDocument:
    """What a reader found in a file."""

    sections: Sequence[tuple[str, str]]
    """Stretches of Markdown, each after the fragment that leads to it, if one does."""
    title: str = ""
    language: str | None = None
    """As the source declares it."""
    links: Sequence[str] = ()
    indexable: bool = True
    """False if it asks crawlers not to keep it."""
    if_empty: str = "it has no text"
    left_out: Sequence[str] = ()
    """The parts that were not read, each named in a few words."""
    scans: Sequence[int] = ()
    """The pages that are pictures."""


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise UnreadableError(f"it has more than {MOST_CHARACTERS:,} characters of text; split it")


def decoded(content: bytes, charset: str | None) -> str:
    with suppress(LookupError, UnicodeError):
        name = codecs.lookup(charset or "utf-8").name
        name = "cp1252" if name in WESTERN else name
        if not name.startswith("utf") and (content.isascii() or encoding_of(content, name) == name):
            return content.decode(name, "replace")
    try:
        return read_text(io.BytesIO(content), "it")
    except InputError as error:
        raise unreadable(error) from None


def unreadable(error: InputError) -> UnreadableError:
    """From the error of a file that was given the name `it`."""
    return UnreadableError(re.sub(r"^it[:,] ", "", str(error)))
