"""What GraphML and GEXF share: a parser that expands no entities, and escaping."""

import re
from pathlib import Path
from typing import Protocol
from xml.parsers import expat

from kg.errors import InputError
from kg.textfiles import fault, open_utf8

# XML 1.0 has no way to write these.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#9;"}
)


class ElementReader(Protocol):
    """What is told of each element, by its name without a prefix. Character data is appended to `text`."""

    text: list[str]

    def start(self, tag: str, attributes: dict[str, str]) -> None: ...

    def end(self, tag: str) -> None: ...


def parse_xml(path: Path, root: str, reader: ElementReader) -> None:
    def first(tag: str, _: dict[str, str]) -> None:
        if (tag := tag.rpartition(":")[2]) != root:
            raise InputError(f"{path}: this XML is <{tag}>, not GraphML or GEXF")
        parser.StartElementHandler = lambda tag, attributes: reader.start(tag.rpartition(":")[2], attributes)

    def refuse_entities(*_: object) -> None:
        raise InputError(f"{path}: it declares XML entities, which a graph does not need; remove its DOCTYPE")

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler = first
    parser.EndElementHandler = lambda tag: reader.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = reader.text.append
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entities
    try:
        with open_utf8(path) as stream:
            # In one piece, since expat scans a token that is still incomplete again with each piece.
            parser.Parse(stream.read().lstrip(), True)
    except expat.ExpatError as error:
        raise fault(str(path), error.lineno, f"not well-formed XML: {expat.ErrorString(error.code)}") from None


def escaped(text: str) -> str:
    return UNWRITABLE.sub("\ufffd", text).translate(ESCAPES)
