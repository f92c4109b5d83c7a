"""The changes that an operator can make to a graph that Kith created, each in one transaction."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from kg.errors import InputError, NotFoundError
from kg.graphs.catalog import GraphCatalog
from kg.graphs.core.model import DEFAULT_EDGE_TYPE, DEFAULT_NODE_TYPE, Edge, Node, folded, type_key
from kg.graphs.core.names import find_node
from kg.graphs.core.records import edge_id
from kg.graphs.queries.contents import edge_json
from kg.graphs.results import GraphResult, counted
from kg.graphs.writable import Editor, editing, is_writable


@dataclass(frozen=True, slots=True, kw_only=True)
class NewNode:
    """A node as someone gives it. Without an id, it gets one made from its name."""

    name: str
    type: str = DEFAULT_NODE_TYPE
    id: str = ""
    properties: Mapping[str, Any] = field(default_factory=dict)

    def node(self) -> Node:
        return Node(self.id or type_key(self.name) or self.name.strip(), self.name, self.type, _set(self.properties))


@dataclass(frozen=True, slots=True, kw_only=True)
class NewEdge:
    """An edge as someone gives it, with an id, a name or an alias at each end."""

    source: str
    target: str
    type: str = DEFAULT_EDGE_TYPE
    weight: float = 1.0
    properties: Mapping[str, Any] = field(default_factory=dict)
    directed: bool | None = None
    """None leaves it to the graph."""

    def edge(self, ids: Mapping[str, str], in_directed_graph: bool) -> Edge:
        directed = in_directed_graph if self.directed is None else self.directed
        return Edge(ids[self.source], ids[self.target], self.type, _set(self.properties), self.weight, "", directed)


@dataclass(frozen=True, slots=True)
class GraphChanges:
    """One graph, open to changes. Its methods block."""

    catalog: GraphCatalog
    path: Path

    def add_node(self, new: NewNode) -> GraphResult:
        with editing(self.path) as editor:
            if editor.node((node := new.node()).id):
                raise InputError(f"a node has the id {node.id!r} already; give another id, or update that node")
            editor.put_nodes([node])
        return _node_result("Added", node)

    def update_node(self, node: str, *, name: str, type: str, properties: Mapping[str, Any]) -> GraphResult:
        with editing(self.path) as editor:
            changed = editor.update_node(self._id_of(editor, node), name, type, properties)
        return _node_result("Changed", changed)

    def remove_nodes(self, nodes: Sequence[str]) -> GraphResult:
        with editing(self.path) as editor:
            ids = [self._id_of(editor, node) for node in nodes]
            edges = len({edge.id for node in ids for edge in editor.edges_of(node)})
            count = editor.delete_nodes(ids)
        self.catalog.drop_indexes(self.path)
        summary = f"Removed {counted(count, 'node')} and {counted(edges, 'edge')}."
        return GraphResult(summary, {"nodes": count, "edges": edges}, said=("nodes", "edges"))

    def add_edge(self, new: NewEdge) -> GraphResult:
        with editing(self.path) as editor:
            edge = new.edge({end: self._id_of(editor, end) for end in (new.source, new.target)}, editor.directed)
            earlier = editor.edge(edge_id(edge))
            edge = replace(edge, id=editor.put_edges([edge])[0])
        return _edge_result("Replaced" if earlier else "Added", edge)

    def update_edge(self, edge: str, *, type: str, weight: float | None, properties: Mapping[str, Any]) -> GraphResult:
        with editing(self.path) as editor:
            changed = editor.update_edge(edge, type, weight, properties)
        return _edge_result("Changed", changed)

    def remove_edge(self, edge: str) -> GraphResult:
        with editing(self.path) as editor:
            if (found := editor.edge(edge)) is None:
                raise NotFoundError(f"no edge has the id {edge!r}; `kith kg edges` lists them")
            editor.delete_edges([edge])
        return _edge_result("Removed", found)

    def write(self, nodes: Sequence[NewNode], edges: Sequence[NewEdge]) -> GraphResult:
        """Adds them, or replaces those with their ids. An edge may name the nodes that come with it."""
        made = [new.node() for new in nodes]
        if twice := [key for key, count in Counter(node.id for node in made).items() if count > 1]:
            raise InputError(f"two of the nodes have the id {twice[0]!r}; give each its own")
        with editing(self.path) as editor:
            # Names are looked up before anything is written, since a large write locks the file against readers.
            ids = self._ends(editor, made, edges)
            editor.put_nodes(made)
            directed = editor.directed
            written = editor.put_edges([new.edge(ids, directed) for new in edges])
        summary = f"Wrote {counted(len(made), 'node')} and {counted(len(written), 'edge')}."
        return GraphResult(summary, {"nodes": [node.id for node in made], "edges": written})

    def delete(self) -> None:
        """The file and its indexes."""
        if not is_writable(self.path):
            raise InputError(f"{self.path}: Kith deletes only graphs that it created")
        self.catalog.drop_indexes(self.path)
        self.path.unlink()

    def _ends(self, editor: Editor, made: Sequence[Node], edges: Sequence[NewEdge]) -> dict[str, str]:
        own, named = {node.id for node in made}, dict[str, set[str]]()
        for node in made:
            for name in (node.name, *node.aliases):
                named.setdefault(folded(name), set()).add(node.id)
        ids = {}
        for end in dict.fromkeys(end for edge in edges for end in (edge.source, edge.target)):
            fitting = {end} if end in own or editor.node(end) else named.get(folded(end)) or {self._id_of(editor, end)}
            if len(fitting) > 1:
                raise InputError(f"several of the nodes are called {end!r}; name the end by its id")
            [ids[end]] = fitting
        return ids

    def _id_of(self, editor: Editor, name: str) -> str:
        """A change is never made to a node that a name only resembles."""
        node = editor.node(name) or (graph := self.catalog.open(self.path).graph).nodes[find_node(graph, name)]
        if folded(name) not in map(folded, (node.id, node.name, *node.aliases)):
            raise NotFoundError(f"no node is called {name!r}; did you mean {node.name!r}?")
        return node.id


def _set(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in properties.items() if value is not None}


def _node_result(verb: str, node: Node) -> GraphResult:
    fields = {"id": node.id, "name": node.name, "type": node.type, "properties": dict(node.properties)}
    return GraphResult(f"{verb} {node.name} ({node.type}), id {node.id}.", {"node": fields})


def _edge_result(verb: str, edge: Edge) -> GraphResult:
    summary = f"{verb} {edge.source} {edge.type} {edge.target}, id {edge.id}."
    return GraphResult(summary, {"edge": edge_json(edge)}, said=("edge",))
