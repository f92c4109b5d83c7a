"""Graphs in JSON: lists of nodes and relationships, node-link, vis.js, graphology, APOC, and JSON Lines."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from kg.errors import InputError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import (
    DIRECTED,
    Contents,
    as_number,
    as_vector,
    bare,
    edge_from,
    edge_record,
    either_from,
    node_from,
    node_layout,
    node_record,
    parse_json,
    to_json,
)
from kg.graphs.formats.labelled import apoc_ends, is_labelled, labelled_items
from kg.jsontext import HollowJsonError
from kg.textfiles import fault, read_text

NODE_LISTS = ("nodes", "entities", "vertices")
EDGE_LISTS = ("edges", "links", "relationships", "relations", "rels", "triples")
# What a record may hold and still be no more than the vector or the scores of a node that another file describes.
VECTOR_RECORD = {"id", "nodeid", "dimensions", "embedding", "vector"}
# Told apart by people who do not see red and green apart, too.
COLOURS = ("#4477aa", "#ee6677", "#228833", "#ccbb44", "#66ccee", "#aa3377", "#ee7733", "#009988", "#bbbbbb")


def read_json(path: Path) -> Contents:
    text = read_text(path).strip("\ufeff")
    try:
        document = parse_json(text)
    except json.JSONDecodeError as error:
        one_a_line = error.msg == "Extra data" and "\n" not in text[: error.pos].strip()
        if one_a_line or path.suffix.lower() in (".jsonl", ".ndjson"):
            return _from_lines(text, path)
        raise fault(str(path), error.lineno, f"not valid JSON: {error.msg}") from None
    except HollowJsonError as error:
        raise InputError(f"{path}: {error}") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    if isinstance(document, list):
        return _from_records(Contents("json"), ((f"item {at}", item) for at, item in enumerate(document, 1)), path)
    if isinstance(document, dict) and (contents := _from_lists(document) or _from_vectors(document)):
        return contents
    one_record = is_labelled(document) or (isinstance(document, dict) and "entityType" in document)
    if one_record or path.suffix.lower() in (".jsonl", ".ndjson"):
        return _from_lines(text, path)
    raise InputError(f"{path}: this JSON has no list called {', '.join(NODE_LISTS + EDGE_LISTS)}")


def _from_lines(text: str, path: Path) -> Contents:
    contents = Contents("mcp")

    def records() -> Iterator[tuple[str, Any]]:
        for number, line in enumerate(text.split("\n"), 1):
            if line := line.strip().lstrip("\ufeff"):
                try:
                    yield f"line {number}", parse_json(line)
                except ValueError:
                    contents.skip(f"line {number} is not valid JSON")

    return _from_records(contents, records(), path)


def _from_records(contents: Contents, records: Iterable[tuple[str, Any]], path: Path) -> Contents:
    for where, record in records:
        if is_labelled(record):
            _take_labelled(contents, record, where)
        else:
            contents.take(either_from(_untagged(record)), where)
    if contents.notes and not contents.nodes and not contents.edges:
        raise InputError(f"{path}: it holds no node or edge ({contents.notes[0].removesuffix('; skipped')})")
    return contents


def _take_labelled(contents: Contents, record: dict[str, Any], where: str) -> None:
    contents.format = "apoc" if "type" in record else "graphson"
    for item in labelled_items(record):
        contents.take(item, where)
    contents.implied += apoc_ends(record)


def _untagged(record: Any) -> Any:
    """MCP's `type` says whether a record is an entity or a relation. The real type has another key."""
    if isinstance(record, dict) and record.keys() & {"entityType", "relationType"}:
        return {key: value for key, value in record.items() if key != "type"}
    return record


def _from_lists(document: dict[str, Any]) -> Contents | None:
    if isinstance(inner := document.get("graph"), dict) and "nodes" in inner and "nodes" not in document:
        document = inner
    lists = {bare(key): value for key, value in document.items() if isinstance(value, list | dict)}
    if not lists.keys() & {*NODE_LISTS, *EDGE_LISTS}:
        return None
    contents = Contents("node-link" if "links" in lists or "multigraph" in document else "json")
    options = document.get("options")
    graphology = options.get("type") if isinstance(options, dict) else None
    contents.directed = document.get("directed") is not False and graphology != "undirected"
    nodes = [record for key in NODE_LISTS for record in _node_records(lists.get(key, []))]
    for at, record in enumerate(nodes, 1):
        if is_labelled(record):
            _take_labelled(contents, record, f"node {at}")
            continue
        node = node_from(_flattened(record) if graphology else record) if isinstance(record, dict) else None
        if (
            node
            and 1 < len(record) == len(VECTOR_RECORD.intersection(map(bare, record)))
            and not lists.keys() & EDGE_LISTS
        ):
            _take_vector(contents, node)
        else:
            contents.take(node, f"node {at}")
    # In d3's first form, nodes have no ids and links give their positions.
    by_position = bool(nodes) and not any(isinstance(r, dict) and "id" in node_layout(tuple(r)) for r in nodes)
    ids = {str(at): node.id for at, node in enumerate(contents.nodes)} if by_position else {}
    edges = (record for key in EDGE_LISTS for record in _edge_records(lists.get(key, [])))
    for at, record in enumerate(edges, 1):
        if is_labelled(record):
            _take_labelled(contents, record, f"edge {at}")
            continue
        edge = None
        if isinstance(record, dict):
            edge = edge_from(_flattened(record) if graphology else record, directed=contents.directed)
        if edge and ids and isinstance(record.get("source"), int):
            edge = replace(edge, source=ids.get(edge.source, edge.source), target=ids.get(edge.target, edge.target))
        contents.take(edge, f"edge {at}")
    return contents


def _flattened(record: dict[str, Any]) -> dict[str, Any]:
    """graphology, whose JSON Gephi writes, has names and weights among `attributes`."""
    inner = found if isinstance(found := record.get("attributes"), dict) else {}
    own = {"id" if key == "key" else key: value for key, value in record.items() if key != "attributes"}
    direction = {DIRECTED: False} if own.pop("undirected", False) else {}
    return inner | own | direction


def _node_records(found: list[Any] | dict[str, Any]) -> list[Any]:
    if isinstance(found, dict):
        return [{"id": key, **record} if isinstance(record, dict) else None for key, record in found.items()]
    return [{"id": record} if isinstance(record, str | int) else _untagged(record) for record in found]


def _edge_records(found: list[Any] | dict[str, Any]) -> Iterator[Any]:
    for record in found.values() if isinstance(found, dict) else found:
        if isinstance(record, list) and len(record) == 2:
            yield {"source": record[0], "target": record[1]}
        elif isinstance(record, list) and len(record) == 3 and all(isinstance(part, str) for part in record):
            yield dict(zip(("source", "type", "target"), record, strict=True))
        else:
            yield _untagged(record)


def _take_vector(contents: Contents, node: Node) -> None:
    contents.format = "vectors"
    given = node.properties.get("dimensions")
    if isinstance(given, dict):
        scores = {name: score for name, value in given.items() if (score := as_number(value)) is not None}
        # The first record fixes the order of the dimensions; a node that lacks some has scores but no vector.
        order = next(iter(contents.scores.values()), scores)
        contents.scores[node.id] = scores
        if scores.keys() == order.keys():
            contents.vectors[node.id] = tuple(scores[name] for name in order)
    if vector := node.vector or as_vector(given):
        contents.vectors[node.id] = vector


def _from_vectors(document: dict[str, Any]) -> Contents | None:
    found = document.get("embeddings", document.get("vectors", document))
    vectors = {key: as_vector(value) for key, value in found.items()} if isinstance(found, dict) else {}
    return Contents("vectors", vectors=vectors) if vectors and all(vectors.values()) else None


def write_json(graph: Graph) -> Iterator[str]:
    edges = map(edge_record, graph.edges())
    return _document({"directed": graph.directed}, nodes=map(node_record, graph.nodes), edges=edges)


def write_node_link(graph: Graph) -> Iterator[str]:
    head = {"directed": graph.directed, "multigraph": True, "graph": {"name": graph.name}}
    edges = map(edge_record, graph.edges(dangling=False))
    return _document(head, nodes=map(node_record, graph.nodes), edges=edges)


def write_vis(graph: Graph) -> Iterator[str]:
    """No `title` is written, since older versions of vis.js show it as HTML."""
    ranked = Counter(node.type for node in graph.nodes).most_common()
    colours = {kind: COLOURS[min(at, len(COLOURS) - 1)] for at, (kind, _) in enumerate(ranked)}
    nodes = (
        {"id": node.id, "label": node.name, "group": node.type, "color": colours[node.type], "value": degree}
        for node, degree in zip(graph.nodes, graph.degrees.tolist(), strict=True)
    )
    edges = (
        {"from": e.source, "to": e.target, "label": e.type} | ({"arrows": "to"} if e.directed else {DIRECTED: False})
        for e in graph.edges(dangling=False)
    )
    return _document({"directed": graph.directed}, nodes=nodes, edges=edges)


def write_mcp(graph: Graph) -> Iterator[str]:
    """The format knows a node by its name, and of its properties only a list of observations."""
    counts = Counter(node.name for node in graph.nodes)
    names = {node.id: node.name if counts[node.name] == 1 else f"{node.name} ({node.id})" for node in graph.nodes}
    for node in graph.nodes:
        entity = {"name": names[node.id], "entityType": node.type, "observations": list(_observations(node))}
        yield to_json({"type": "entity", **entity}) + "\n"
    for edge in graph.edges():
        yield to_json(_relation(edge, names)) + "\n"


def _observations(node: Node) -> Iterator[str]:
    for key, value in node.properties.items():
        text = value if isinstance(value, str) else to_json(value)
        if key == "observations" and isinstance(value, list):
            yield from map(str, value)
        elif text:
            yield text if key == "description" else f"{key}: {text}"


def _relation(edge: Edge, names: dict[str, str]) -> dict[str, object]:
    source, target = names.get(edge.source, edge.source), names.get(edge.target, edge.target)
    relation = {"type": "relation", "from": source, "to": target, "relationType": edge.type}
    return {**relation} if edge.directed else {**relation, DIRECTED: False}


def _document(head: dict[str, Any], **lists: Iterable[object]) -> Iterator[str]:
    """One record a line, so that the file streams and its diffs can be read."""
    yield to_json(head).removesuffix("}")
    for name, records in lists.items():
        yield f',\n"{name}": ['
        for at, record in enumerate(records):
            yield (",\n" if at else "\n") + to_json(record)
        yield "\n]"
    yield "}\n"
