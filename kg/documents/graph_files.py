"""Writing documents into a graph that Kith created, one transaction for each."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from kg.documents.nodes import chunk_node_id, document_node_id, edges, entity_node, own_nodes, rank, relation_edge_id
from kg.errors import KithError
from kg.graphs.core.model import Node
from kg.graphs.writable import Editor, editing
from kg.types.documents import DocumentEntity, DocumentGraph

PREFIX = "graph:"


class GraphFile:
    """A `Mirror`. `after_removal` clears whatever else was made from the file."""

    def __init__(self, graph: str, after_removal: Callable[[Path], None]) -> None:
        self.name, self.graph = f"{PREFIX}{graph}", graph
        self._path, self._after_removal = Path(graph), after_removal

    async def put(self, graph: DocumentGraph) -> Mapping[str, str]:
        if not await asyncio.to_thread(self._path.exists):
            raise KithError(f"the graph {self._path} is gone; put it back, or remove its documents")
        await asyncio.to_thread(self._replace, graph.document.key, graph)
        return {}

    async def remove(self, key: str) -> None:
        if await asyncio.to_thread(self._path.exists):
            await asyncio.to_thread(self._replace, key, None)

    def _replace(self, key: str, graph: DocumentGraph | None) -> None:
        with editing(self._path) as editor:
            removed = _remove(editor, key)
            if graph:
                editor.put_nodes(own_nodes(graph))
                entities = map(entity_node, graph.extracted.entities)
                editor.put_nodes(node for node in entities if _outranks(node, editor.node(node.id)))
                editor.put_edges(edges(graph))
        if removed:
            self._after_removal(self._path)


def lacking(graph: Path, keys: Iterable[str]) -> list[str]:
    """The documents that the file does not hold, as after it was made anew. It blocks."""
    with editing(graph) as editor:
        return [key for key in keys if editor.node(document_node_id(key)) is None]


def _is_extracted(node: Node) -> bool:
    """A node that somebody else made under an entity's id is linked to, and never changed."""
    return {"normalized", "type_full", "confidence"} <= node.properties.keys()


def _outranks(node: Node, known: Node | None) -> bool:
    return known is None or (_is_extracted(known) and rank(node) > rank(known))


def _remove(editor: Editor, key: str) -> bool:
    if (document := editor.node(document_node_id(key))) is None:
        return False
    chunks = [chunk_node_id(key, number) for number in range(document.properties.get("chunks", 0))]
    named = {edge.source for chunk in chunks for edge in editor.edges_of(chunk) if edge.type == "appears_in"}
    editor.delete_edges(relation_edge_id(key, number) for number in range(document.properties.get("relations", 0)))
    editor.delete_nodes([document.id, *chunks])
    for entity in filter(None, map(editor.node, named)):
        if _is_extracted(entity):
            views = {tuple(e.properties["entity"]) for e in editor.edges_of(entity.id) if e.id.startswith("mention:")}
            if remaining := [entity_node(DocumentEntity(entity.properties["normalized"], *view)) for view in views]:
                editor.put_nodes([max(remaining, key=rank)])
            else:
                editor.delete_nodes([entity.id])
    return True
