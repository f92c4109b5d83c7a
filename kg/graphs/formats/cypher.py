"""Nodes and edges as Cypher statements that can be run any number of times, from a script or through a driver."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import edge_id, stored_properties, to_json
from kg.text import storable

# Every node has this label beside its own, so that one index finds them all and other people's nodes are left alone.
LABEL = "Kith"
CONSTRAINT = f"CREATE CONSTRAINT kith_id IF NOT EXISTS FOR (n:{LABEL}) REQUIRE n.id IS UNIQUE"
ROWS_A_STATEMENT = 500
TYPE_LEVELS = ("type_primary", "type_sub1", "type_sub2", "type_sub3")
# Engines differ in how they escape these within backticks, and Neo4j reads \u0060 as one.
NOT_IN_A_NAME = re.compile(r"[`\\\x00-\x1f]")
ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})


@dataclass(frozen=True, slots=True)
class CypherStatement:
    """`action` is done for each `row`. It leaves what it wrote in `x`."""

    action: str
    rows: list[dict[str, Any]]


def node_statements(nodes: Iterable[Node]) -> Iterator[CypherStatement]:
    rows = defaultdict(list)
    for node in nodes:
        label = "".join(word[:1].upper() + word[1:] for word in re.findall(r"[^\W_]+", node.type)) or "Entity"
        own = {"id": node.id, "name": node.name, "type": node.type}
        rows[label].append(_properties({**_entity_fields(node), **node.properties}, own))
    for label, some in rows.items():
        yield from _batches(f"MERGE (x:{LABEL} {{id: row.id}}) SET x = row SET x:{_name(label)}", some)


def _entity_fields(node: Node) -> dict[str, str]:
    """A document's entity gets each level of its type as a property, which can be indexed and grouped by."""
    if node.type != "entity" or not isinstance(full := node.properties.get("type_full"), str):
        return {}
    return {"text": node.name, **dict(zip(TYPE_LEVELS, full.split("/"), strict=False))}


def edge_statements(edges: Iterable[Edge], chunks: Collection[str]) -> Iterator[CypherStatement]:
    """Edges to `chunks` give a document its structure and are in capitals, unlike the relations that it states."""
    rows, seen = defaultdict(list), Counter[str]()
    for edge in edges:
        seen[key := edge_id(edge)] += 1
        own = {"id": key if seen[key] == 1 else f"{key}#{seen[key]}", "weight": edge.weight}
        ends = {"source": storable(edge.source), "target": storable(edge.target)}
        kind = edge.type.upper() if edge.target in chunks else edge.type
        rows[kind].append({**ends, "values": _properties(stored_properties(edge), own)})
    for kind, some in rows.items():
        ends_found = f"MATCH (a:{LABEL} {{id: row.source}}) MATCH (b:{LABEL} {{id: row.target}})"
        yield from _batches(
            f"{ends_found} MERGE (a)-[x:{_name(kind)} {{id: row.values.id}}]->(b) SET x = row.values", some
        )


def write_cypher(graph: Graph) -> Iterator[str]:
    """A statement a line."""
    yield f"{CONSTRAINT};\n"
    chunks = {node.id for node in graph.nodes if node.type == "chunk"}
    for statements in (node_statements(graph.nodes), edge_statements(graph.edges(dangling=False), chunks)):
        for statement in statements:
            yield f"UNWIND {_literal(statement.rows)} AS row {statement.action};\n"


def _batches(action: str, rows: list[dict[str, Any]]) -> Iterator[CypherStatement]:
    return (CypherStatement(action, rows[at : at + ROWS_A_STATEMENT]) for at in range(0, len(rows), ROWS_A_STATEMENT))


def _properties(given: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A property whose name is taken gets an underscore before it."""
    properties = {name: _value(value) for name, value in own.items()}
    for key, value in given.items():
        if value is not None:
            name = NOT_IN_A_NAME.sub("_", storable(key)) or "_"
            while name in properties:
                name = f"_{name}"
            properties[name] = _value(value)
    return properties


def _value(value: Any) -> Any:
    """Neo4j stores plain values, and lists of one kind of them. Anything else becomes JSON text."""
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, list) and len(set(map(type, value))) <= 1 and all(map(_is_plain, value)):
        return list(map(_value, value))
    return value if _is_plain(value) else storable(to_json(value))


def _is_plain(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, str) or (isinstance(value, int) and abs(value) < 1 << 63)


def _name(text: str) -> str:
    return f"`{NOT_IN_A_NAME.sub('_', storable(text))}`"


def _literal(value: Any) -> str:
    if isinstance(value, str):
        return f'"{value.translate(ESCAPES)}"'
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_name(key)}: {_literal(item)}' for key, item in value.items())}}}"
    return str(value).lower().replace("e+", "e")
