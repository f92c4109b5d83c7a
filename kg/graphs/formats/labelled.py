"""Nodes and edges as Neo4j and TinkerPop keep them: an id and labels, apart from typed properties of any name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import DIRECTED, Record, as_number, as_text, edge_from, node_from, node_layout

WHOLE_TYPES = frozenset(("int", "integer", "long", "short", "byte", "biginteger"))
FRACTION_TYPES = frozenset(("float", "double", "bigdecimal"))
APOC_KEYS = frozenset(("type", "id", "labels", "properties"))
TRUTH_TYPES = frozenset(("boolean", "bool"))


def typed(text: str, kind: str) -> object:
    """A value of a type that Java's tools name. Any other, and one that does not fit its type, stays text."""
    kind = kind.lower()
    if kind in WHOLE_TYPES:
        with suppress(ValueError):
            return int(text)
    if kind in WHOLE_TYPES | FRACTION_TYPES and (number := as_number(text)) is not None:
        return number if kind in FRACTION_TYPES else int(number) if number.is_integer() else text
    return text.strip().lower() in ("true", "1") if kind in TRUTH_TYPES else text


def labelled_node(identity: str, labels: Sequence[str], properties: Record, name: str = "") -> Node | None:
    """The first label is its type. `name` serves if no property names it."""
    labels = [label for label in labels if label]
    layout = {role: key for role, key in node_layout(tuple(properties)).items() if role != "type" or not labels}
    name = name or as_text(properties.get(layout.get("id", "")))
    named = as_text(properties.get(layout.get("name", "")))
    # No format lets a property go by the empty name.
    if (node := node_from({**properties, "": identity}, layout | {"id": ""})) is None:
        return None
    several = {"labels": labels} if labels[1:] else {}
    kind = labels[0] if labels else node.type
    return replace(node, name=named or name or node.name, type=kind, properties={**node.properties, **several})


def labelled_edge(source: str, target: str, label: str, properties: Record, identity: str = "") -> Edge | None:
    meant = {key: value for key, value in properties.items() if key.lower() in ("weight", DIRECTED)}
    if not label:
        meant = dict(properties)
    edge = edge_from({**meant, "source": source, "target": target} | ({"type": label} if label else {}))
    if edge is None or not source or not target:
        return None
    rest = {key: value for key, value in properties.items() if key not in meant}
    return replace(edge, properties={**rest, **edge.properties}, id=identity)


def is_labelled(record: object) -> bool:
    return isinstance(record, dict) and (_is_apoc(record) or _is_graphson(record))


def labelled_items(record: Record) -> Iterator[Node | Edge | None]:
    """What a record of APOC's JSON or of GraphSON holds."""
    identity = as_text(_untyped(record.get("id")))
    properties = found if isinstance(found := _untyped(record.get("properties")), dict) else {}
    if not _is_apoc(record):
        yield from _vertex(identity, record, properties)
    elif record["type"] == "node":
        added = {key: value for key, value in record.items() if key not in APOC_KEYS}
        yield labelled_node(identity, list(map(as_text, record.get("labels", ()))), added | properties)
    else:
        source, target = (as_text(record[end].get("id")) for end in ("start", "end"))
        yield labelled_edge(source, target, as_text(record.get("label")), properties, identity)


def apoc_ends(record: Record) -> Iterator[Node]:
    """A relationship repeats its two nodes, which an export of relationships alone holds nowhere else."""
    for end in (record["start"], record["end"]) if record.get("type") == "relationship" else ():
        if _is_apoc(node := {**end, "type": "node"}):
            yield from (item for item in labelled_items(node) if isinstance(item, Node))


def _is_apoc(record: Record) -> bool:
    if record.get("type") == "node":
        known = record.keys() <= APOC_KEYS or ("labels" in record and "name" not in record)
        return known and "id" in record and isinstance(record.get("labels", []), list)
    return record.get("type") == "relationship" and all(isinstance(record.get(end), dict) for end in ("start", "end"))


def _is_graphson(record: Record) -> bool:
    if not {"id", "label"} < record.keys() <= {"id", "label", "inE", "outE", "properties"}:
        return False
    properties = record.get("properties", {})
    return (
        isinstance(properties, dict)
        and all(
            isinstance(values, list) and values and all(isinstance(one, dict) and "value" in one for one in values)
            for values in properties.values()
        )
        and bool(properties or record.keys() & {"inE", "outE"})
    )


def _vertex(identity: str, record: Record, properties: Record) -> Iterator[Node | Edge | None]:
    """A vertex lists each of its edges, so those that come in are read where they go out."""
    values = {key: [one["value"] for one in given] for key, given in properties.items()}
    plain = {key: some if some[1:] else some[0] for key, some in values.items()}
    yield labelled_node(identity, as_text(record["label"]).split("::"), plain)
    outgoing = _untyped(record.get("outE"))
    for label, edges in outgoing.items() if isinstance(outgoing, dict) else ():
        for edge in edges if isinstance(edges, list) else [None]:
            if isinstance(edge, dict) and isinstance(own := edge.get("properties", {}), dict):
                yield labelled_edge(identity, as_text(edge.get("inV")), label, own, as_text(edge.get("id")))
            else:
                yield None


def _untyped(value: Any) -> Any:
    """GraphSON wraps a value in an object that names its type."""
    if isinstance(value, dict):
        if value.keys() == {"@type", "@value"}:
            return _untyped(value["@value"])
        return {key: _untyped(inner) for key, inner in value.items()}
    return list(map(_untyped, value)) if isinstance(value, list) else value
