"""A copy of the documents' graphs in Neo4j, written through its official driver, one transaction for each."""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from neo4j import AsyncDriver, AsyncGraphDatabase, AsyncTransaction
from neo4j.exceptions import AuthError, ConfigurationError, Neo4jError

from kg.documents.mirrors import MirrorRefusedError
from kg.documents.nodes import document_node_id, edges, entity_node, own_nodes, rank, relation_edge_id
from kg.errors import KithError
from kg.graphs.core.model import Node
from kg.graphs.formats.cypher import CONSTRAINT, LABEL, CypherStatement, edge_statements, node_statements
from kg.types.documents import DocumentEntity, DocumentGraph

# The driver also takes http, but only as a preview.
SCHEMES = ("bolt", "neo4j")
CONNECT_SECONDS = 10
# For all that one document takes, so that a server that stalls cannot hold up the other mirrors for ever.
WRITE_SECONDS = 120

DOCUMENT = f"MATCH (d:{LABEL} {{id: $document}})"
ENTITIES = f"UNWIND $entities AS id MATCH (e:{LABEL} {{id: id}})"
NAMED = f"{DOCUMENT}-[:CONTAINS]->()<-[:APPEARS_IN]-(e) RETURN DISTINCT e.id"
DELETE_RELATIONS = f"{ENTITIES}-[r]->() WHERE r.id STARTS WITH $relations DELETE r"
DELETE_CHUNKS = f"{DOCUMENT}-[:CONTAINS]->(c) DETACH DELETE c"
DELETE_DOCUMENT = f"{DOCUMENT} DETACH DELETE d"
DELETE_ENTITIES = f"{ENTITIES} DETACH DELETE e"
VIEWS = f"{ENTITIES}-[a:APPEARS_IN]->() RETURN DISTINCT e.normalized, a.entity"
DESCRIPTIONS = f"{ENTITIES} RETURN e.normalized, e.name, e.type_full, e.confidence"


@dataclass(frozen=True, slots=True)
class Neo4jServer:
    """A Neo4j server's address and credentials."""

    uri: str = field(repr=False)
    user: str
    password: str = field(repr=False)
    database: str | None

    @classmethod
    def of(cls, variables: Mapping[str, str]) -> "Neo4jServer":
        # The file of credentials that Neo4j's own hosting hands out says NEO4J_USERNAME.
        user = variables.get("NEO4J_USER") or variables.get("NEO4J_USERNAME") or "neo4j"
        return cls(variables["NEO4J_URI"], user, variables.get("NEO4J_PASSWORD", ""), variables.get("NEO4J_DATABASE"))

    @property
    def address(self) -> str:
        """Without a password, if somebody put one into the URI."""
        return self.uri.rpartition("@")[2].rpartition("://")[2].partition("?")[0].rstrip("/")


class Neo4jMirror:
    """A `Mirror`. Another server or database has another name, and so gets every document anew."""

    graph = None

    def __init__(self, server: Neo4jServer) -> None:
        self.name = f"neo4j:{server.address}/{server.database or ''}"
        self._server = server
        self._driver: AsyncDriver | None = None
        self._prepared = False
        # The driver logs each failed connection, and each label that a new database lacks. Kith reports an outage once.
        logging.getLogger("neo4j").setLevel(logging.CRITICAL)

    async def put(self, graph: DocumentGraph) -> Mapping[str, str]:
        return await self._replace(graph.document.key, graph)

    async def remove(self, key: str) -> None:
        await self._replace(key, None)

    async def aclose(self) -> None:
        if self._driver:
            await self._driver.close()

    async def _replace(self, key: str, graph: DocumentGraph | None) -> dict[str, str]:
        where, driver = f"Neo4j at {self._server.address}", self._connected()
        try:
            async with asyncio.timeout(WRITE_SECONDS), driver.session(database=self._server.database) as session:
                # Neo4j takes no change of its schema in a transaction that writes data.
                if not self._prepared:
                    await (await session.run(CONSTRAINT)).consume()
                    self._prepared = True
                async with await session.begin_transaction() as transaction:
                    await _remove(transaction, key)
                    return await _put(transaction, graph) if graph else {}
        except AuthError:
            raise KithError(f"{where} refuses the login; check NEO4J_USER and NEO4J_PASSWORD") from None
        except Neo4jError as error:
            # Its message may quote the statement, and with that a document.
            kind = MirrorRefusedError if self._prepared else KithError
            raise kind(f"{where} refused a write: {error.code}") from None
        except Exception as error:  # The driver's errors of protocol are of no public type.
            self._prepared = False
            raise KithError(f"{where} cannot be reached ({type(error).__name__})") from None

    def _connected(self) -> AsyncDriver:
        server = self._server
        if self._driver is None and server.uri.startswith(SCHEMES):
            with suppress(ConfigurationError, ValueError):
                self._driver = AsyncGraphDatabase.driver(
                    server.uri,
                    auth=(server.user, server.password) if server.password else None,
                    connection_timeout=CONNECT_SECONDS,
                    # A connection that has been idle may not have outlived an outage.
                    liveness_check_timeout=CONNECT_SECONDS,
                    telemetry_disabled=True,
                )
        if self._driver is None:
            raise KithError("NEO4J_URI must be like bolt://host:7687 or neo4j+s://host, with no password")
        return self._driver


async def _rows(transaction: AsyncTransaction, query: str, **parameters: Any) -> list[list[Any]]:
    return await (await transaction.run(query, parameters)).values()


async def _write(transaction: AsyncTransaction, statements: Iterable[CypherStatement]) -> dict[str, str]:
    """Gives Neo4j's id for each of Kith's."""
    ids: dict[str, str] = {}
    for statement in statements:
        query = f"UNWIND $rows AS row {statement.action} RETURN x.id, elementId(x)"
        ids |= {row[0]: row[1] for row in await _rows(transaction, query, rows=statement.rows)}
    return ids


async def _remove(transaction: AsyncTransaction, key: str) -> None:
    """An entity that other documents name stays, and is described as the surest of those describes it."""
    document = document_node_id(key)
    named = [row[0] for row in await _rows(transaction, NAMED, document=document)]
    await _rows(transaction, DELETE_CHUNKS, document=document)
    await _rows(transaction, DELETE_DOCUMENT, document=document)
    if named:
        await _rows(transaction, DELETE_RELATIONS, entities=named, relations=relation_edge_id(key, 0).removesuffix("0"))
        views = await _rows(transaction, VIEWS, entities=named)
        remaining = _surest(DocumentEntity(normalized, *json.loads(view)) for normalized, view in views)
        await _rows(transaction, DELETE_ENTITIES, entities=sorted(set(named) - {node.id for node in remaining}))
        await _write(transaction, node_statements(remaining))


async def _put(transaction: AsyncTransaction, graph: DocumentGraph) -> dict[str, str]:
    entities = graph.extracted.entities
    known = await _rows(transaction, DESCRIPTIONS, entities=[entity_node(entity).id for entity in entities])

    def statements() -> list[CypherStatement]:
        nodes = [*own_nodes(graph), *_surest([*entities, *(DocumentEntity(*row) for row in known if None not in row)])]
        chunks = {node.id for node in nodes if node.type == "chunk"}
        return [*node_statements(nodes), *edge_statements(edges(graph), chunks)]

    return await _write(transaction, await asyncio.to_thread(statements))


def _surest(views: Iterable[DocumentEntity]) -> list[Node]:
    nodes = defaultdict(list)
    for view in views:
        nodes[view.key].append(entity_node(view))
    return [max(rivals, key=rank) for rivals in nodes.values()]
