"""Markdown and plain text."""

import re

from kg.documents.chunking import code_blocks
from kg.documents.readers.parsed import ParsedDocument, check_length, decoded
from kg.types.documents import RawSource

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?=[\w-]+:)(.{0,10000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
TITLE = re.compile(r"^title:[ \t]*(.+)", re.MULTILINE)
# Markdown's older headings, and those of reStructuredText and of many a plain file.
UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))(?:={3,}\n ?)?([^\s#|>=-][^\n]{0,200})\n([=~^-])\2{2,}[ \t]*(?=\n|\Z)")
LEVELS = {"=": "#", "-": "##", "~": "###", "^": "###"}
# A picture that is written into the text, as notebooks and exports from word processors do.
INLINE_DATA = re.compile(r"data:[\w/+.-]{1,60};base64,[A-Za-z0-9+/=]+")


def read_plain(raw: RawSource) -> ParsedDocument:
    return ParsedDocument([("", tidied(decoded(raw.content, raw.charset)))])


def read_markdown(raw: RawSource) -> ParsedDocument:
    text, title = decoded(raw.content, raw.charset).replace("\r\n", "\n"), ""
    if front := FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = named[1].strip(" '\"") if (named := TITLE.search(front[1])) else ""
    return ParsedDocument([("", tidied(text))], title)


def tidied(text: str) -> str:
    """Without embedded pictures, and with every heading in the one form that chunking knows."""
    text = INLINE_DATA.sub("", text.replace("\r\n", "\n"))
    check_length(len(text))
    parts, done = [], 0
    for start, stop in [*code_blocks(text), (len(text), len(text))]:
        parts += [UNDERLINED.sub(lambda found: f"{LEVELS[found[2]]} {found[1]}", text[done:start]), text[start:stop]]
        done = stop
    return "".join(parts)
