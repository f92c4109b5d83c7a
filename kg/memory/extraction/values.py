"""Trims what a rule captured to the value itself, and refuses what is no value."""

from collections.abc import Mapping
from typing import Any

from kg.language import Language
from kg.language.text import fold
from kg.memory.extraction.known import technology
from kg.memory.extraction.own_words import HIDDEN, JOINER

EDGE = " ,.:;!-\"'“”„‘’`"


def read_value(captured: str, shape: Mapping[str, Any], language: Language) -> tuple[str, int] | None:
    """The value, and how many of the captured characters it takes up."""
    captured = captured.partition(",")[0]
    folded = fold(captured)
    # A negation that the rule did not take up would turn the statement into its opposite.
    negation = language.cue("negation").search(folded)
    if negation and not language.cue("clause_end").search(folded, 0, negation.end()):
        return None
    length = len(folded)
    if end := language.compile(shape["ends"]).search(folded):
        length = end.start()
    if "name" in shape:
        length = min(length, _name_length(captured))
    if dangling := language.cue("dangling").search(folded, 0, length):
        length = dangling.start()
    written, folded = captured[:length].strip(), folded[:length].strip()
    if HIDDEN in written or len(written.split()) > shape["words"] or language.compile(shape["refuses"]).search(folded):
        return None
    value = unquote(written)
    if not any(map(str.isalnum, value)) or (folded in language.stop_words and "closed" not in shape):
        return None
    # "We moved to Postgres" is no change of address.
    if shape.get("name") in ("place", "person") and technology(value):
        return None
    return value, length


def unquote(written: str) -> str:
    plain = written.replace(JOINER, " ")
    inner = plain.strip(EDGE)
    return plain.strip(" ,.:;!-") if any(mark in inner for mark in '"“”„`') else inner


def is_written_as_name(value: str, language: Language) -> bool:
    first = value.split()[0].lstrip(EDGE) or value
    return first[0].isupper() and not (first.isupper() and len(first) > 3) and fold(first) not in language.common_words


def _name_length(captured: str) -> int:
    """A name that begins with a capital ends with the last capitalised word: "Rio de Janeiro nowadays"."""
    if not captured[:1].isupper():
        return len(captured)
    length = position = 0
    for word in captured.split(" "):
        position += len(word) + 1
        if word[:1].isupper() or word[:1].isdigit():
            length = position - 1
        elif len(word) > 3:
            break
    return length
