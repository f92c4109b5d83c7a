"""From a row or object, under whatever names its maker chose, to a node or an edge, and back."""

import hashlib
import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np

from kg.graphs.core.model import DEFAULT_EDGE_TYPE, DEFAULT_NODE_TYPE, UNPARSED, Edge, Node
from kg.jsontext import refuse_hollow

Record = Mapping[str, Any]
Layout = Mapping[str, str]
"""For each role, the column or key that plays it."""

# Names are compared without case or punctuation. The first that is present takes the role; the others stay properties.
NODE_ROLES = {
    "id": ("id", "nodeid", "entityid", "key", "uid", "uuid", "idid"),
    "name": ("name", "nodename", "entityname", "title", "label"),
    "type": ("type", "nodetype", "entitytype", "kind", "category", "filetype", "group", "labels"),
    "vector": ("embedding", "vector"),
}
_END_SUFFIXES = ("", "nodeid", "node", "entityid", "entity", "id", "name", "key")
END_PAIRS = (
    tuple(
        (first + suffix, second + suffix)
        for first, second in (
            ("source", "target"),
            ("from", "to"),
            ("src", "dst"),
            ("src", "tgt"),
            ("src", "dest"),
            ("source", "destination"),
            ("subject", "object"),
            ("head", "tail"),
            ("parent", "child"),
            ("node1", "node2"),
            ("entity1", "entity2"),
        )
        for suffix in _END_SUFFIXES
    )
    + tuple(("start" + suffix, "end" + suffix) for suffix in _END_SUFFIXES[1:])
    + (("s", "o"),)
)
EDGE_ROLES = {
    "type": (
        *("type", "edgetype", "relationtype", "relationshiptype", "relation", "relationship"),
        *("predicate", "reltype", "rel", "label", "edgelabel", "kind", "p"),
    ),
    "id": ("id", "edgeid"),
    "weight": ("weight",),
}
NESTED = ("properties", "metadata", "attributes", "props", "attrs")
DIRECTED = "directed"
TRUTHS = {"true": True, "1": True, "false": False, "0": False}
ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# A file is given up once it has more records than this that cannot be read, and fewer that can.
MOST_SKIPPED = 10_000


class NoGraphError(Exception):
    """Most of a file is something else."""


@dataclass
class Contents:
    """What one file holds, which may be only a part of a graph."""

    format: str
    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    vectors: dict[str, tuple[float, ...]] = field(default_factory=dict)
    scores: dict[str, dict[str, float]] = field(default_factory=dict)
    directed: bool = True
    """What holds for an edge that does not say so itself."""
    notes: list[str] = field(default_factory=list)
    implied: list[Node] = field(default_factory=list)
    """Nodes that its edges bring with them, unless they are described elsewhere."""

    def take(self, found: Node | Edge | None, where: str) -> None:
        if isinstance(found, Node):
            self.nodes.append(found)
        elif found:
            self.edges.append(_oriented(found))
            if found.weight == 1 and isinstance(text := found.properties.get("weight"), str):
                self.notes.append(f"{where}: the weight {text[:40]!r} is no number; taken as 1")
        else:
            self.skip(f"{where} is neither a node with an id or name nor an edge with two ends")

    def skip(self, cause: str) -> None:
        self.notes.append(f"{cause}; skipped")
        if len(self.notes) > max(MOST_SKIPPED, 2 * (len(self.nodes) + len(self.edges))):
            raise NoGraphError(f"more than {MOST_SKIPPED:,} of its records are neither a node nor an edge")


def _oriented(edge: Edge) -> Edge:
    """graphify keeps its links in an undirected graph, which turns some round, and notes their true ends on each."""
    ends = as_text(edge.properties.get("_src")), as_text(edge.properties.get("_tgt"))
    if not all(ends) or set(ends) != {edge.source, edge.target}:
        return edge
    properties = {key: value for key, value in edge.properties.items() if key not in ("_src", "_tgt")}
    return replace(edge, source=ends[0], target=ends[1], properties=properties, directed=True)


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _cast(keys: tuple[str, ...], roles: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    present = {bare(key): key for key in reversed(keys)}
    chosen = {role: next((name for name in names if name in present), None) for role, names in roles.items()}
    # The usual spelling goes first, so that a property `Name` or `_id` cannot displace the field.
    return {role: name if name in keys else present[name] for role, name in chosen.items() if name}


@lru_cache(maxsize=256)
def node_layout(keys: tuple[str, ...]) -> Layout:
    return _cast(keys, NODE_ROLES)


@lru_cache(maxsize=256)
def edge_layout(keys: tuple[str, ...]) -> Layout:
    present = set(map(bare, keys))
    source, target = next((pair for pair in END_PAIRS if present.issuperset(pair)), ("source", "target"))
    return _cast(keys, {"source": (source,), "target": (target,), **EDGE_ROLES})


def has_ends(layout: Layout) -> bool:
    return "source" in layout and "target" in layout


def node_from(record: Record, layout: Layout | None = None) -> Node | None:
    fields, properties = _split(record, layout or node_layout(tuple(record)))
    identity, name = as_text(fields.get("id")), as_text(fields.get("name"))
    if not identity and not name:
        return None
    vector = as_vector(fields.get("vector"))
    if not vector and isinstance(fields.get("vector"), str) and fields["vector"]:
        properties["vector"] = fields["vector"]
    kind = fields.get("type")
    kind = as_text(kind[0] if isinstance(kind, list) and kind else kind)
    return Node(identity or name, name or identity, kind or DEFAULT_NODE_TYPE, properties, vector)


def edge_from(record: Record, layout: Layout | None = None, *, directed: bool = True) -> Edge | None:
    layout = layout or edge_layout(tuple(record))
    if not has_ends(layout):
        return None
    fields, properties = _split(record, layout)
    weight = as_number(given := fields.get("weight"))
    if weight is None and given not in (None, ""):
        properties["weight"] = as_text(given)
    source, target = (end.get("id") if isinstance(end, dict) else end for end in (fields["source"], fields["target"]))
    kind = as_text(fields.get("type")) or DEFAULT_EDGE_TYPE
    weight = 1.0 if weight is None else weight
    if DIRECTED in properties and (said := TRUTHS.get(as_text(properties[DIRECTED]).lower())) is not None:
        directed = said
        del properties[DIRECTED]
    return Edge(as_text(source), as_text(target), kind, properties, weight, as_text(fields.get("id")), directed)


def either_from(record: object) -> Node | Edge | None:
    if not isinstance(record, dict):
        return None
    edge = edge_from(record)
    return edge if edge and edge.source and edge.target else node_from(record)


def _split(record: Record, layout: Layout) -> tuple[dict[str, Any], dict[str, Any]]:
    rest = dict(record)
    fields = {role: rest.pop(key, None) for role, key in layout.items()}
    properties: dict[str, Any] = {}
    nested: dict[str, Any] = {}
    for key, value in rest.items():
        if bare(key) in NESTED and not isinstance(value, list):
            nested.update(_unpacked(value))
        elif value is not None and not isinstance(value, bytes) and value not in (math.inf, -math.inf):
            properties[key] = value
    return fields, properties | nested


def _unpacked(value: object) -> Mapping[str, Any]:
    if isinstance(value, dict):
        return value
    text = as_text(value)
    if text.strip() in ("", "{}", "[]", "null"):
        return {}
    try:
        parsed = parse_json(text)
    except ValueError:
        parsed = None
    return parsed if isinstance(parsed, dict) else {UNPARSED: text}


def node_record(node: Node) -> dict[str, Any]:
    record = {"id": node.id, "name": node.name, "type": node.type, **_spread(node.properties, NODE_RESERVED)}
    return record | ({"embedding": list(node.vector)} if node.vector else {})


def edge_record(edge: Edge) -> dict[str, Any]:
    record = {"source": edge.source, "target": edge.target, "type": edge.type, "weight": edge.weight}
    record |= {} if edge.directed else {DIRECTED: False}
    return ({"id": edge.id} if edge.id else {}) | record | _spread(edge.properties, EDGE_RESERVED)


def stored_properties(edge: Edge) -> dict[str, Any]:
    """For formats that have no other way to say that an edge has no direction."""
    return dict(edge.properties) if edge.directed else {DIRECTED: False, **edge.properties}


NODE_RESERVED = frozenset(("id", "name", "type", "entitytype", "relationtype", *NODE_ROLES["vector"], *NESTED))
EDGE_RESERVED = frozenset(
    ("source", "target", "type", "weight", "entitytype", "relationtype", DIRECTED, *EDGE_ROLES["id"], *NESTED)
)


def _spread(properties: Record, reserved: frozenset[str]) -> dict[str, Any]:
    """Properties go beside the fields, but for those that a reader would take for a field or would drop."""
    inner = {key: value for key, value in properties.items() if bare(key) in reserved or value is None}
    outer = {key: value for key, value in properties.items() if key not in inner}
    return outer | ({"properties": inner} if inner else {})


def parse_json(text: str) -> Any:
    """JSON that can be stored and printed again: no NaN, infinity or half characters. Raises ValueError."""
    try:
        value = _DECODER.decode(refuse_hollow(text))
        if ESCAPED_SURROGATE.search(text):
            value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return value


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def edge_id(edge: Edge) -> str:
    """Its own id, or else one that follows from its ends and type, so that writing it again changes nothing."""
    return edge.id or hashlib.sha256(to_json([edge.source, edge.type, edge.target]).encode()).hexdigest()[:16]


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bytes):
        return value.hex()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else to_json(value)


def as_number(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def as_vector(value: object) -> tuple[float, ...]:
    """From a list, its JSON text, or packed 32-bit floats. Anything else is no vector."""
    try:
        if isinstance(value, str):
            value = parse_json(value)
        if isinstance(value, bytes):
            value = np.frombuffer(value, "<f4")
        if not isinstance(value, list | np.ndarray):
            return ()
        numbers = np.asarray(value, dtype=np.float64)
    except (ValueError, TypeError, OverflowError):
        return ()
    return tuple(numbers.tolist()) if numbers.ndim == 1 and np.isfinite(numbers).all() else ()


def implied_nodes(ends: Iterable[str]) -> list[Node]:
    """The nodes of a list of bare triples."""
    return [Node(end, end) for end in dict.fromkeys(ends) if end]


_DECODER = json.JSONDecoder(parse_constant=lambda _: None, parse_float=as_number, strict=False)
