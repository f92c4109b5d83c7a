"""A document's graph as nodes and edges, with ids that are the same in every run."""

from collections.abc import Iterator

from kg.graphs.core.model import Edge, Node
from kg.types.documents import DocumentEntity, DocumentGraph


def document_node_id(key: str) -> str:
    return f"document:{key}"


def chunk_node_id(key: str, number: int) -> str:
    return f"chunk:{key}:{number}"


def relation_edge_id(key: str, number: int) -> str:
    return f"relation:{key}:{number}"


def entity_node(entity: DocumentEntity) -> Node:
    """Documents that name the same thing share its node."""
    properties = {"normalized": entity.key, "type_full": entity.type, "confidence": entity.confidence}
    return Node(f"entity:{entity.key}", entity.name, "entity", properties)


def rank(entity: Node) -> tuple[float, str, str]:
    """The surest document describes an entity, so that the order in which they arrive makes no difference."""
    return entity.properties["confidence"], entity.properties["type_full"], entity.name


def own_nodes(graph: DocumentGraph) -> Iterator[Node]:
    """The document and its chunks."""
    document = graph.document
    properties = {
        "source": document.source,
        "url": document.link,
        "language": document.language,
        "sha256": document.sha256,
        "tags": list(document.tags),
        "metadata": dict(document.metadata),
        "chunks": len(graph.chunks),
        "relations": len(graph.extracted.relations),
    }
    yield Node(document_node_id(document.key), document.title, "document", properties)
    for chunk in graph.chunks:
        place = {"chunk_index": chunk.number, "char_start": chunk.start, "char_end": chunk.stop}
        name = f"{chunk.heading or document.title} ({chunk.number + 1})"
        yield Node(chunk_node_id(document.key, chunk.number), name, "chunk", {"text": chunk.text, **place})


def edges(graph: DocumentGraph) -> Iterator[Edge]:
    key, entities = graph.document.key, {entity.key: entity_node(entity) for entity in graph.extracted.entities}
    for chunk in graph.chunks:
        yield Edge(
            document_node_id(key), chunk_node_id(key, chunk.number), "contains", id=f"contains:{key}:{chunk.number}"
        )
    for number, mention in enumerate(graph.extracted.mentions):
        entity, stop = entities[mention.entity], mention.start + len(mention.text)
        for chunk in graph.chunks[mention.first_chunk : mention.last_chunk + 1]:
            properties = {
                "char_start": mention.start,
                "char_end": stop,
                "offset_start": max(mention.start, chunk.start) - chunk.start,
                "offset_end": min(stop, chunk.stop) - chunk.start,
                "spans_chunks": mention.first_chunk != mention.last_chunk,
                "confidence": mention.confidence,
                # What this document makes of the entity, for when the others that name it are gone.
                "entity": [entity.name, entity.properties["type_full"], entity.properties["confidence"]],
            }
            edge_id = f"mention:{key}:{number}:{chunk.number}"
            yield Edge(entity.id, chunk_node_id(key, chunk.number), "appears_in", properties, id=edge_id)
    for number, relation in enumerate(graph.extracted.relations):
        chunks = [chunk_node_id(key, at) for at in range(relation.first_chunk, relation.last_chunk + 1)]
        stated = {"confidence": relation.confidence, "sentence": relation.sentence, "chunks": chunks}
        source, target = entities[relation.source].id, entities[relation.target].id
        yield Edge(source, target, relation.type, stated, relation.confidence, relation_edge_id(key, number))
