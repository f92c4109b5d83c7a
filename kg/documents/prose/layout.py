"""Separating a document's prose from its code and markup. Every character keeps its offset."""

import re
from collections.abc import Iterator

from kg.documents.chunking import code_blocks
from kg.documents.prose.lexicon import Lexicon

WRAP = "\x1f"
"""Stands for the indentation of a wrapped line, so that a name can be read across it."""
LONGEST_SENTENCE = 1000
# A shorter line was ended by its writer, as in an address or a list, unless its words plainly go on.
FULL_LINE = 45

LINE_BREAK = re.compile(r"[ \t]{0,4}\r?\n[ \t>]{0,24}+(?=[^\W\d]|[`(\"“\[]|\d++(?![.)] )|\*+\w)")
LABEL = re.compile(r"[A-Z][\w-]{1,20}: ")
GOES_ON = re.compile(r"(?:\b[a-z]+|,|(?: [a-z]+){2} \w+)$")
UNDERLINED = re.compile(r"^[^\n]{1,120}\n[=~^*-]{3,}[ \t]*$", re.MULTILINE)
NO_PROSE = re.compile(
    r"^[ \t]*+(?:>>>|\.\.\.|\$|\.\.) [^\n]*"  # A session at a prompt, or a directive of reStructuredText.
    r"|!\[[^\]\n]{0,200}\]|\]\([^()\s]{0,500}(?: \"[^\"\n]{0,200}\")?\)|\[\^?\d{1,3}\]|\]\[[^\]\n]{0,60}\]"
    r"|</?[a-zA-Z][^<>\n]{0,300}>|(?:https?://|ftp://|www\.)[^\s<>()]*[^\s<>().,;]"
    r"|(?<![\w.+-])[\w.+-]{1,64}+@[\w-]{1,64}(?:\.[\w-]{1,64}){1,5}|~~[^~\n]{1,200}~~"
    r"|\*++|[\[\]®™]|(?<!\w)_(?=[^\W_])(?=[^_\n]{1,80}_(?!\w))",
    re.MULTILINE,
)
CLOSING_EMPHASIS = re.compile(r"(?<=[^\W_])_(?![\w`])")
SENTENCE_END = re.compile(r"[.!?…][\"'”’)]{0,3}(?:\s++(?![a-z])|$)|\n|\|")
NEXT_WORD = re.compile(r"[^\W\d]++(?!\.)")
LAST_WORD = re.compile(r"[\w.]+$")


def prose_of(text: str) -> str:
    """Each paragraph on one line, without code blocks, addresses and markup. Headings keep their `#`."""
    parts, done = [], 0
    for start, stop in code_blocks(text):
        parts += [text[done:start], "\n" * (stop - start)]
        done = stop
    plain = UNDERLINED.sub(lambda heading: "\n" * len(heading[0]), "".join(parts) + text[done:])
    plain = LINE_BREAK.sub(_unwrapped, plain.replace("\xa0", " "))
    return CLOSING_EMPHASIS.sub(" ", NO_PROSE.sub(lambda markup: " " * len(markup[0]), plain))


def _unwrapped(line_break: re.Match[str]) -> str:
    text, (start, stop) = line_break.string, line_break.span()
    earliest = max(start - LONGEST_SENTENCE, 0)
    line = text[max(text.rfind("\n", earliest, start) + 1, earliest) : start].strip()
    if not line or line[0] in "#|" or text.startswith(">>>", start + 1) or LABEL.match(text, stop):
        return line_break[0]
    is_wrapped = len(line) >= FULL_LINE or text[stop].islower() or GOES_ON.search(line)
    return " ".ljust(stop - start, WRAP) if is_wrapped else line_break[0]


def sentences(prose: str, lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    """Where each starts and stops. A heading, an item of a list and a table's cell each count as one."""
    start = 0
    for end in SENTENCE_END.finditer(prose):
        if end[0][0] == "." and "\n" not in end[0] and _is_abbreviated(prose, end, lexicon):
            continue
        yield from _trimmed(prose, start, end.start() if end[0] == "|" else end.end())
        start = end.end()
    yield from _trimmed(prose, start, len(prose))


def _is_abbreviated(prose: str, stop: re.Match[str], lexicon: Lexicon) -> bool:
    word = LAST_WORD.search(prose, max(stop.start() - 12, 0), stop.start())
    if word is None:
        return False
    is_initial = word[0][-1].isupper() and word[0][-2:-1] in ("", ".")
    # "… written in C. It runs" and "… by Acme Inc. The firm" do end there.
    following = NEXT_WORD.match(prose, stop.end())
    first = following[0].lower() if following else ""
    opens = lexicon.is_ordinary(first) and first not in lexicon.words["surnames"] | lexicon.given_names
    if following and word[0].lower() in lexicon.words["legal_forms"]:
        opens = first not in lexicon.words["legal_forms"] | lexicon.words["titles"]
    return (is_initial or word[0].lower() in lexicon.words["abbreviations"]) and not opens


def _trimmed(prose: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    if words := (text := prose[start:stop]).strip():
        first = start + len(text) - len(text.lstrip())
        yield first, first + len(words)
