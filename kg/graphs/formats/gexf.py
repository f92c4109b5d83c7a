"""GEXF, Gephi's own format, in versions 1.1 to 1.3."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.core.records import Contents, Record, as_text, edge_from, edge_record, node_record, to_json
from kg.graphs.formats.graphml import attribute_types, with_rest_nested
from kg.graphs.formats.labelled import labelled_node, typed
from kg.graphs.formats.xmlfiles import escaped, parse_xml

# Whether an edge of that type has a direction. A mutual one runs both ways.
DIRECTIONS = {"directed": True, "undirected": False, "mutual": False}
TIMES = ("start", "end", "startopen", "endopen", "timestamp", "timestamps", "intervals")
LIST_ITEM = re.compile(r"""\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^,]+))""")
STRUCTURAL = {"node": ("id", "name"), "edge": ("id", "source", "target", "type", "weight", "directed")}


@dataclass
class _Attribute:
    title: str
    type: str = "string"
    default: str | None = None

    def value(self, text: str) -> object:
        if not self.type.startswith("list"):
            return typed(text, self.type)
        if text.startswith("[") and text.endswith("]"):
            items = ["".join(parts).strip() for parts in LIST_ITEM.findall(text[1:-1])]
        else:
            items = [item.strip() for item in re.split(r"\|" if "|" in text else "[,;]", text)]
        return [typed(item, self.type.removeprefix("list")) for item in items if item]


@dataclass
class _Element:
    tag: str
    own: dict[str, str]
    values: dict[str, Any]


@dataclass
class _Reader:
    contents: Contents = field(default_factory=lambda: Contents("gexf", directed=False))
    declared: dict[str, dict[str, _Attribute]] = field(default_factory=lambda: {"node": {}, "edge": {}})
    scope: str = "node"
    attribute: _Attribute | None = None
    open_elements: list[_Element] = field(default_factory=list)
    text: list[str] = field(default_factory=list)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.text.clear()
        times = {name: attributes[name] for name in TIMES if name in attributes}
        inner = self.open_elements[-1] if self.open_elements else None
        if tag == "graph":
            self.contents.directed = attributes.get("defaultedgetype", "").lower() == "directed"
        elif tag == "attributes":
            self.scope = attributes.get("class", "node")
        elif tag == "attribute":
            key = attributes.get("id", "")
            self.attribute = _Attribute(attributes.get("title") or key, attributes.get("type", "string").lower())
            self.declared.setdefault(self.scope, {})[key] = self.attribute
        elif tag in STRUCTURAL:
            parent = attributes.get("pid") or (inner and inner.own.get("id")) if tag == "node" else None
            self.open_elements.append(_Element(tag, attributes, {**times, **({"parents": [parent]} if parent else {})}))
        elif inner and tag == "attvalue":
            self._set(inner, attributes, times)
        elif inner and tag == "parent":
            _append(inner.values, "parents", attributes.get("for", ""))
        elif inner and tag in ("spell", "slice"):
            _append(inner.values, "spells", times)

    def _set(self, element: _Element, attributes: dict[str, str], times: dict[str, str]) -> None:
        key = attributes.get("for") or attributes.get("id", "")
        attribute = self.declared[element.tag].get(key) or _Attribute(key)
        value = attribute.value(attributes.get("value", ""))
        if times:
            _append(element.values, f"{attribute.title} over time", {"value": value, **times})
        elif attribute.title:
            element.values[attribute.title] = value

    def end(self, tag: str) -> None:
        if tag == "default" and self.attribute:
            self.attribute.default = "".join(self.text).strip()
        elif tag in STRUCTURAL:
            element = self.open_elements.pop()
            for attribute in self.declared[tag].values():
                if attribute.title and attribute.default is not None:
                    element.values.setdefault(attribute.title, attribute.value(attribute.default))
            found = _node(element) if tag == "node" else _edge(element, self.contents.directed)
            self.contents.take(found, f"{tag} {len(self.contents.nodes if tag == 'node' else self.contents.edges) + 1}")


def _append(values: dict[str, Any], key: str, item: object) -> None:
    if not isinstance(values.get(key), list):
        values[key] = []
    values[key].append(item)


def _node(element: _Element) -> Node | None:
    identity, label = element.own.get("id", ""), element.own.get("label", "")
    if not label or (label == identity and "name" in element.values):
        return labelled_node(identity, (), element.values)
    # The label is its name, so a property that could pass for one stays a property.
    node = labelled_node(identity or label, (), {**element.values, "name": label})
    named = {"name": element.values["name"]} if element.values.get("name", label) != label else {}
    return node and replace(node, properties={**node.properties, **named})


def _edge(element: _Element, default: bool) -> Edge | None:
    own = element.own
    # NetworkX writes an edge's own `type` where its direction belongs.
    direction = DIRECTIONS.get(own.get("type", "").lower())
    kind = own.get("kind") or (own.get("type") if direction is None else None)
    given = {key: own[key] for key in ("id", "source", "target", "weight", "label") if own.get(key)}
    if kind and given.get("label") == kind:
        del given["label"]
    record = element.values | given | ({"type": kind} if kind else {})
    return edge_from(record, directed=default if direction is None else direction)


def read_gexf(path: Path) -> Contents:
    parse_xml(path, "gexf", reader := _Reader())
    contents = reader.contents
    if timed := sum(any(key.lower() == "weight over time" for key in edge.properties) for edge in contents.edges):
        contents.notes.append(f"weights that change over time are kept as a property, and weigh nothing ({timed:,})")
    return contents


def write_gexf(graph: Graph) -> Iterator[str]:
    """In version 1.2, which NetworkX reads too."""
    types = {
        "node": attribute_types(map(node_record, graph.nodes), STRUCTURAL["node"]),
        "edge": attribute_types(map(edge_record, graph.edges(dangling=False)), STRUCTURAL["edge"]),
    }
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield f'  <graph defaultedgetype="{"directed" if graph.directed else "undirected"}">\n'
    keys = {tag: {name: str(at) for at, name in enumerate(names)} for tag, names in types.items()}
    for tag, named in types.items():
        yield f'    <attributes class="{tag}">\n'
        for name, kind in named.items():
            yield f'      <attribute id="{keys[tag][name]}" title="{escaped(name)}" type="{kind}"/>\n'
        yield "    </attributes>\n"
    yield "    <nodes>\n"
    for node in graph.nodes:
        yield _element("node", {"id": node.id, "label": node.name}, node_record(node), keys["node"])
    yield "    </nodes>\n    <edges>\n"
    for edge in graph.edges(dangling=False):
        own = {"id": edge.id, "source": edge.source, "target": edge.target, "label": edge.type, "kind": edge.type}
        own |= {"weight": as_text(edge.weight), "type": "" if edge.directed else "undirected"}
        yield _element("edge", own, edge_record(edge), keys["edge"])
    yield "    </edges>\n  </graph>\n</gexf>\n"


def _element(tag: str, own: dict[str, str], record: Record, keys: dict[str, str]) -> str:
    data = with_rest_nested({name: value for name, value in record.items() if name not in STRUCTURAL[tag]}, keys)
    attributes = "".join(f' {name}="{escaped(value)}"' for name, value in own.items() if value)
    values = "".join(
        f'<attvalue for="{keys[name]}" value="{escaped(value if isinstance(value, str) else to_json(value))}"/>'
        for name, value in data.items()
    )
    return f"      <{tag}{attributes}><attvalues>{values}</attvalues></{tag}>\n"
