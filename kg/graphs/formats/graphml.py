"""GraphML, with the habits of yEd and LightRAG."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from xml.parsers import expat

from kg.errors import InputError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Node
from kg.graphs.core.records import (
    Contents,
    Record,
    as_number,
    as_text,
    edge_from,
    edge_record,
    node_from,
    node_record,
    to_json,
)
from kg.textfiles import fault, open_utf8

PARSERS: dict[str, Callable[[str], object]] = {
    "int": int,
    "long": int,
    "float": as_number,
    "double": as_number,
    "boolean": lambda text: text.strip().lower() in ("true", "1"),
}
XML_TYPES = {bool: "boolean", int: "long", float: "double", str: "string"}
# XML 1.0 has no way to write these.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#9;"}
)
STRUCTURAL = {"node": ("id",), "edge": ("id", "source", "target", "directed")}
LIGHTRAG_SEPARATOR = "<SEP>"


@dataclass
class _Key:
    name: str
    type: str
    scope: str
    default: str | None = None


@dataclass
class _Reader:
    path: Path
    contents: Contents = field(default_factory=lambda: Contents("graphml"))
    keys: dict[str, _Key] = field(default_factory=dict)
    open_records: list[tuple[dict[str, str], dict[str, Any]]] = field(default_factory=list)
    key: _Key | None = None
    text: list[str] = field(default_factory=list)
    rooted: bool = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if not self.rooted and tag != "graphml":
            raise InputError(f"{self.path}: this XML is <{tag}>, not GraphML")
        self.rooted = True
        if tag == "key":
            name = attributes.get("attr.name", "")
            self.key = _Key(name, attributes.get("attr.type", "string"), attributes.get("for", "all"))
            self.keys[attributes.get("id", name)] = self.key
        elif tag == "data":
            name = attributes.get("key", "")
            self.key = self.keys.get(name) or _Key(name, "string", "all")
        elif tag == "graph" and not self.open_records:
            self.contents.directed = attributes.get("edgedefault") != "undirected"
        elif tag in STRUCTURAL:
            self.open_records.append((attributes, {}))
        if tag in ("data", "default", "NodeLabel", "EdgeLabel"):
            self.text.clear()

    def end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "default" and self.key:
            self.key.default = "".join(self.text)
        elif tag == "data" and self.key and self.key.name and self.open_records:
            self.open_records[-1][1][self.key.name] = _typed("".join(self.text), self.key)
        elif tag in ("NodeLabel", "EdgeLabel") and self.open_records:
            self.open_records[-1][1].setdefault("label", "".join(self.text).strip())
        elif tag in STRUCTURAL:
            attributes, data = self.open_records.pop()
            for key in self.keys.values():
                if key.name and key.default is not None and key.scope in (tag, "all"):
                    data.setdefault(key.name, _typed(key.default, key))
            record = data | {name: attributes[name] for name in STRUCTURAL[tag] if name in attributes}
            where = f"{tag} {len(self.contents.nodes if tag == 'node' else self.contents.edges) + 1}"
            self.contents.take(
                node_from(record) if tag == "node" else edge_from(record, directed=self.contents.directed), where
            )

    def refuse_entities(self, *_: object) -> None:
        raise InputError(f"{self.path}: it declares XML entities, which GraphML does not need; remove its DOCTYPE")


def read_graphml(path: Path) -> Contents:
    reader = _Reader(path)
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler = reader.text.append
    parser.EntityDeclHandler = parser.SkippedEntityHandler = reader.refuse_entities
    try:
        with open_utf8(path) as stream:
            # In one piece, since expat scans a token that is still incomplete again with each piece.
            parser.Parse(stream.read().lstrip(), True)
    except expat.ExpatError as error:
        raise fault(str(path), error.lineno, f"not well-formed XML: {expat.ErrorString(error.code)}") from None
    contents = reader.contents
    if {"entity_type", "source_id"} <= {key.name for key in reader.keys.values()}:
        contents.nodes = list(map(_tidied, contents.nodes))
        contents.edges = [replace(edge, properties=_unquoted_all(edge.properties)) for edge in contents.edges]
    return contents


def _typed(text: str, key: _Key) -> object:
    with suppress(ValueError):
        if (value := PARSERS.get(key.type, str)(text)) is not None:
            return value
    return text


def _tidied(node: Node) -> Node:
    """LightRAG wraps names and texts in quotation marks, and joins repeated mentions. Ids stay as they are."""
    return replace(
        node, name=_unquoted(node.name), type=_unquoted(node.type), properties=_unquoted_all(node.properties)
    )


def _unquoted_all(properties: Record) -> Record:
    return {key: _unquoted(value) if isinstance(value, str) else value for key, value in properties.items()}


def _unquoted(text: str) -> str:
    parts = (
        part[1:-1] if len(part) > 2 and part[0] == part[-1] == '"' else part for part in text.split(LIGHTRAG_SEPARATOR)
    )
    return "; ".join(dict.fromkeys(parts))


def write_graphml(graph: Graph) -> Iterator[str]:
    records: dict[str, Callable[[], Iterable[Record]]] = {
        "node": lambda: map(node_record, graph.nodes),
        "edge": lambda: map(edge_record, graph.edges(dangling=False)),
    }
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    keys: dict[str, dict[str, str]] = {}
    for tag, every in records.items():
        types = _key_types(every(), STRUCTURAL[tag])
        keys[tag] = {name: f"{tag[0]}{at}" for at, name in enumerate(types)}
        for name, kind in types.items():
            yield f'  <key id="{keys[tag][name]}" for="{tag}" attr.name="{_escaped(name)}" attr.type="{kind}"/>\n'
    yield f'  <graph edgedefault="{"directed" if graph.directed else "undirected"}">\n'
    for tag, every in records.items():
        for record in every():
            yield _element(tag, record, keys[tag])
    yield "  </graph>\n</graphml>\n"


def _key_types(records: Iterable[Record], structural: tuple[str, ...]) -> dict[str, str]:
    """A key for each property that is always of one plain type. The others go into `properties`, as JSON."""
    seen: dict[str, set[str | None]] = {}
    for record in records:
        for name, value in record.items():
            seen.setdefault(name, set()).add(XML_TYPES.get(type(value)))
    for name in (*structural, "embedding", ""):
        seen.pop(name, None)
    plain = {name: kind for name, kinds in seen.items() if len(kinds) == 1 and (kind := kinds.pop())}
    return plain | {"properties": "string", "embedding": "string"}


def _element(tag: str, record: Record, keys: dict[str, str]) -> str:
    data = dict(record)
    attributes = "".join(f' {name}="{_escaped(as_text(data.pop(name)))}"' for name in STRUCTURAL[tag] if name in data)
    if nested := data.pop("properties", {}) | {name: data.pop(name) for name in list(data) if name not in keys}:
        data["properties"] = nested
    cells = "".join(
        f'<data key="{keys[name]}">{_escaped(value if isinstance(value, str) else to_json(value))}</data>'
        for name, value in data.items()
    )
    return f"    <{tag}{attributes}>{cells}</{tag}>\n"


def _escaped(text: str) -> str:
    return UNWRITABLE.sub("\ufffd", text).translate(ESCAPES)
