"""GraphML, with the habits of yEd, LightRAG, TinkerPop and APOC."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import (
    Contents,
    Record,
    as_text,
    edge_from,
    edge_record,
    node_from,
    node_record,
    to_json,
)
from kg.graphs.formats.labelled import labelled_edge, labelled_node, typed
from kg.graphs.formats.xmlfiles import escaped, parse_xml

XML_TYPES = {bool: "boolean", int: "long", float: "double", str: "string"}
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
    contents: Contents = field(default_factory=lambda: Contents("graphml"))
    keys: dict[str, _Key] = field(default_factory=dict)
    open_records: list[tuple[dict[str, str], dict[str, Any]]] = field(default_factory=list)
    key: _Key | None = None
    text: list[str] = field(default_factory=list)
    defaults: list[bool] = field(default_factory=list)
    """For each graph that is open, whether its edges have a direction."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "key":
            name = attributes.get("attr.name", "")
            self.key = _Key(name, attributes.get("attr.type", "string"), attributes.get("for", "all"))
            self.keys[attributes.get("id", name)] = self.key
        elif tag == "data":
            name = attributes.get("key", "")
            self.key = self.keys.get(name) or _Key(name, "string", "all")
        elif tag == "graph":
            self.defaults.append(attributes.get("edgedefault", "").lower() != "undirected")
            self.contents.directed = self.defaults[0]
        elif tag == "hyperedge":
            self.contents.notes.append("a hyperedge joins more than two nodes, which no edge can; skipped")
        elif tag in STRUCTURAL:
            self.open_records.append((attributes, {}))
        if tag in ("data", "default", "NodeLabel", "EdgeLabel"):
            self.text.clear()

    def end(self, tag: str) -> None:
        if tag == "graph":
            self.defaults.pop()
        elif tag == "default" and self.key:
            self.key.default = "".join(self.text)
        elif tag == "data" and self.key and self.key.name and self.open_records:
            self.open_records[-1][1][self.key.name] = typed("".join(self.text), self.key.type)
        elif tag in ("NodeLabel", "EdgeLabel") and self.open_records:
            self.open_records[-1][1].setdefault("label", "".join(self.text).strip())
        elif tag in STRUCTURAL:
            attributes, data = self.open_records.pop()
            for key in self.keys.values():
                if key.name and key.default is not None and key.scope in (tag, "all"):
                    data.setdefault(key.name, typed(key.default, key.type))
            where = f"{tag} {len(self.contents.nodes if tag == 'node' else self.contents.edges) + 1}"
            directed = self.defaults[-1] if self.defaults else True
            self.contents.take(_node(attributes, data) if tag == "node" else _edge(attributes, data, directed), where)


def _node(attributes: dict[str, str], data: dict[str, Any]) -> Node | None:
    identity = attributes.get("id", "")
    if "labelV" in data:
        return labelled_node(identity, as_text(data.pop("labelV")).split("::"), data)
    if (labels := attributes.get("labels") or as_text(data.get("labels"))).startswith(":"):
        return labelled_node(identity, labels.split(":"), {key: data[key] for key in data if key != "labels"})
    return node_from(data | ({"id": identity} if "id" in attributes else {}))


def _edge(attributes: dict[str, str], data: dict[str, Any], directed: bool) -> Edge | None:
    own = {name: attributes[name] for name in STRUCTURAL["edge"] if name in attributes}
    if label := as_text(data.pop("labelE", "")) or attributes.get("label", ""):
        rest = {key: value for key, value in data.items() if (key, value) != ("label", label)}
        rest["directed"] = own.get("directed", data.get("directed", directed))
        return labelled_edge(own.get("source", ""), own.get("target", ""), label, rest, own.get("id", ""))
    return edge_from(data | own, directed=directed)


def read_graphml(path: Path) -> Contents:
    parse_xml(path, "graphml", reader := _Reader())
    contents = reader.contents
    if {"entity_type", "source_id"} <= {key.name for key in reader.keys.values()}:
        contents.nodes = list(map(_tidied, contents.nodes))
        contents.edges = [replace(edge, properties=_unquoted_all(edge.properties)) for edge in contents.edges]
    return contents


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
        types = attribute_types(every(), STRUCTURAL[tag])
        keys[tag] = {name: f"{tag[0]}{at}" for at, name in enumerate(types)}
        for name, kind in types.items():
            yield f'  <key id="{keys[tag][name]}" for="{tag}" attr.name="{escaped(name)}" attr.type="{kind}"/>\n'
    yield f'  <graph edgedefault="{"directed" if graph.directed else "undirected"}">\n'
    for tag, every in records.items():
        for record in every():
            yield _element(tag, record, keys[tag])
    yield "  </graph>\n</graphml>\n"


def attribute_types(records: Iterable[Record], structural: tuple[str, ...]) -> dict[str, str]:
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
    attributes = "".join(f' {name}="{escaped(as_text(data.pop(name)))}"' for name in STRUCTURAL[tag] if name in data)
    data = with_rest_nested(data, keys)
    cells = "".join(
        f'<data key="{keys[name]}">{escaped(value if isinstance(value, str) else to_json(value))}</data>'
        for name, value in data.items()
    )
    return f"    <{tag}{attributes}>{cells}</{tag}>\n"


def with_rest_nested(record: Record, keys: Collection[str]) -> dict[str, Any]:
    """What has no key of its own goes into `properties`."""
    nested = record.get("properties", {}) | {name: value for name, value in record.items() if name not in keys}
    plain = {name: value for name, value in record.items() if name in keys}
    return plain | ({"properties": nested} if nested else {})
