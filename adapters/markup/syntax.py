"""The Markdown that Kith reads: CommonMark with tables and strikethrough, less whatever would hide or alter text."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.common.utils import isMdAsciiPunct
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# markdown-it drops whatever is nested past its own limit of 20, so deeper quotes and lists are read as text.
MAX_DEPTH = 16

_LINKABLE = re.compile(r"(https?://|mailto:)\S", re.IGNORECASE)
_URL_CHARACTER = r"(?:\\\S|[^\s<>\"`()\[\]\\，。、；！？（）「」])"
_URL = re.compile(
    rf"(?<![a-z0-9])https?://(?:{_URL_CHARACTER}|\({_URL_CHARACTER}*+\)|\[\w*+\](?![\](]))++", re.IGNORECASE
)
_AFTER_URL = "*_~.,:;!?'\\"
_SURROGATE = re.compile("[\ud800-\udfff]")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_LINKABLE.match(url))


def _url_of(match: re.Match[str]) -> str:
    return match[0].rstrip(_AFTER_URL)


def bare_urls(text: str) -> Iterator[tuple[int, int]]:
    """Where each address starts and ends, without the punctuation that follows it."""
    for match in _URL.finditer(text):
        if not (url := _url_of(match)).endswith("://"):
            yield match.start(), match.start() + len(url)


def _keep_bare_url(state: StateInline, silent: bool) -> bool:
    """Takes an address as text, so that the `__`, `*` or `&copy;` in it is not read as markup."""
    if silent or not state.src.startswith("://", state.pos):
        return False
    scheme = len("https" if state.src[state.pos - 1] in "sS" else "http")
    if state.pos < scheme or not (match := _URL.match(state.src, state.pos - scheme, state.posMax)):
        return False
    rest = _url_of(match)[scheme:]
    state.pending += re.sub(r"\\(.)", lambda pair: pair[1] if isMdAsciiPunct(ord(pair[1])) else pair[0], rest)
    state.pos += len(rest)
    return True


def _stop_nesting(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return state.level >= MAX_DEPTH and paragraph(state, start, end, silent)


# Link definitions would vanish from the text, and underlined headings would swallow the first dash of a streamed list.
_PARSER = _Parser("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable(["reference", "lheading"])
_PARSER.inline.ruler.after("text", "bare_url", _keep_bare_url)
_PARSER.block.ruler.before("blockquote", "stop_nesting", _stop_nesting)


def tokenize(markdown: str) -> tuple[list[Token], list[str]]:
    """The tokens, and the lines that their `map`s count."""
    source = re.sub(r"\r\n?", "\n", _SURROGATE.sub("\ufffd", markdown))
    return _PARSER.parse(source), source.split("\n")
