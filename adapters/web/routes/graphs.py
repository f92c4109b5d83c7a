"""Memory as a graph, and the graphs that the config attaches. A graph goes by its name, never by a path."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from adapters.web import drawings, schemas
from adapters.web.dependencies import Acting, Body, Calling, Looking, Name, Paging, Time, Words
from bot.actions.search import operations_json
from kg.errors import InputError, NotFoundError
from kg.graphs.core.model import MEMORY
from kg.graphs.export import export_text
from kg.memory.export import message_json
from kg.memory_graph import MOST_NODES, NODE_TYPES, Filter
from kg.memory_graph.drawing import MOST_SOURCES

Format = Literal["json", "graphml", "csv", "html"]
MEDIA_TYPES = {"json": "application/json", "graphml": "application/xml", "csv": "text/csv", "html": "text/html"}
VIEWPOINT = ("chat", "as", "direct")

router = APIRouter(tags=["graphs"])

Search = Annotated[Words, Query(description="Show the best matches with their neighbours.")]
Centre = Annotated[Words, Query(description="Show the node of this id with its neighbours.")]
Types = Annotated[list[Name], Query(alias="type", default_factory=list, description="Only nodes of these types.")]
Size = Annotated[int, Query(ge=1, le=MOST_NODES)]


class Question(Body):
    """A plain question to a graph."""

    query: Annotated[Words, Field(min_length=1, description="A question in plain words.")]


@router.get("/memory/graph", response_model=schemas.Drawing)
async def memory_graph(
    actions: Acting,
    actor: Looking,
    types: Types,
    query: Search = "",
    node: Centre = "",
    since: Time | None = None,
    until: Time | None = None,
    history: bool = True,
    limit: Size = 150,
) -> object:
    """People, episodes, facts, decisions, entities and documents. With no query or node, the newest of each."""
    if unknown := set(types) - set(NODE_TYPES):
        raise InputError(f"Memory has no nodes of the type {min(unknown)!r}. There are: {', '.join(NODE_TYPES)}.")
    wanted = Filter(types or NODE_TYPES, since, until, history)
    return await drawings.of_memory(await actions.search.memory_graph(actor), wanted, query, node, limit)


@router.get("/memory/graph/sources", response_model=schemas.Messages)
async def node_sources(actions: Acting, actor: Looking, node: Words, query: Words = "") -> object:
    """The newest of the messages that a node of memory comes from, oldest first.

    With a query that finds the node, those through which it was found.
    """
    view = await actions.search.memory_graph(actor)
    if (near := await view.around(node, limit=MOST_SOURCES)) is None:
        raise NotFoundError("There is no such node. It may have been forgotten.")
    meant = next((one for one in await view.search(query) if one.id == node), near.nodes[0])
    return {"messages": [message_json(one) for one in await actions.facts.sources(actor, meant.properties["messages"])]}


@router.get("/kg/operations", response_model=schemas.Operations)
async def list_operations(_: Calling) -> object:
    """What a graph can be asked."""
    return {"operations": operations_json()}


@router.get("/kg/databases", response_model=schemas.Databases)
async def list_databases(actions: Acting, actor: Looking, page: Paging) -> object:
    """`memory` is always among them."""
    names = await actions.search.graph_names(actor)
    return {"databases": [{"name": name} for name in page.of(names)], **page.among(len(names))}


@router.get("/kg/databases/{name}", response_model=schemas.Finding)
async def read_database(actions: Acting, actor: Looking, name: Name) -> object:
    """Its counts and its format."""
    return await actions.search.query_graph(actor, name, "stats", {})


@router.get("/kg/databases/{name}/nodes", response_model=schemas.Nodes)
async def list_nodes(
    actions: Acting, actor: Looking, page: Paging, name: Name, type: Name = "", query: Words = ""
) -> object:
    arguments = {"type": type, "containing": query, "limit": page.limit, "offset": page.offset}
    found = await actions.search.query_graph(actor, name, "nodes", arguments)
    return {"nodes": found["nodes"], **page.among(found["total"])}


@router.get("/kg/databases/{name}/nodes/{node:path}", response_model=schemas.Finding)
async def read_node(actions: Acting, actor: Looking, name: Name, node: Words) -> object:
    """One node, by its id or name, with its properties and edges."""
    return await actions.search.query_graph(actor, name, "node", {"node": node})


@router.get("/kg/databases/{name}/edges", response_model=schemas.Edges)
async def list_edges(
    actions: Acting, actor: Looking, page: Paging, name: Name, type: Name = "", node: Words = ""
) -> object:
    """Counting them would mean reading them all, so `total` is null until the last page."""
    arguments = {"type": type, "node": node, "limit": page.limit, "offset": page.offset}
    found = await actions.search.query_graph(actor, name, "edges", arguments)
    end, last = page.offset + len(found["edges"]), not found["more"] and (found["edges"] or not page.offset)
    return {"edges": found["edges"], "total": end if last else None, "next_offset": end if found["more"] else None}


@router.get("/kg/databases/{name}/graph", response_model=schemas.Drawing)
async def database_graph(
    actions: Acting, actor: Looking, name: Name, types: Types, query: Search = "", node: Centre = "", limit: Size = 150
) -> object:
    """A part to draw. With no query or node, the busiest nodes and their neighbours."""
    if name == MEMORY:
        return await memory_graph(actions, actor, types, query, node, limit=limit)
    return await actions.search.read_graph(
        actor, name, lambda index: drawings.of_attached(index, types, query, node, limit)
    )


@router.post("/kg/databases/{name}/query")
async def ask_database(actions: Acting, actor: Looking, name: Name, body: Question) -> dict[str, Any]:
    """Read a question as one of the operations, and run that."""
    return await actions.search.ask_graph(actor, name, body.query)


@router.post("/kg/databases/{name}/query/{operation}", response_model=schemas.Finding)
async def run_operation(
    actions: Acting, actor: Looking, name: Name, operation: Name, arguments: dict[str, Any]
) -> object:
    """Run one of `/kg/operations`. The body holds its arguments."""
    return await actions.search.query_graph(actor, name, operation, arguments)


@router.get("/kg/databases/{name}/analytics", response_model=schemas.Finding)
async def summarise_database(actions: Acting, actor: Looking, name: Name) -> object:
    """Density, components, degree and clustering."""
    return await actions.search.query_graph(actor, name, "summary", {})


@router.get("/kg/databases/{name}/analytics/{operation}", response_model=schemas.Finding)
async def analyse_database(actions: Acting, request: Request, actor: Looking, name: Name, operation: Name) -> object:
    """Such as `centrality` or `communities`, with its arguments in the query string."""
    arguments = {key: value for key, value in request.query_params.items() if key not in VIEWPOINT}
    return await actions.search.query_graph(actor, name, operation, arguments)


@router.get(
    "/kg/databases/{name}/export",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}},
)
async def export_database(actions: Acting, actor: Looking, name: Name, format: Format = "json") -> Response:
    """As a file to download. Of `memory`, it holds the newest part."""
    content = await actions.search.read_graph(
        actor, name, lambda index: "".join(export_text(index.graph, format)).encode(errors="replace")
    )
    headers = {"Content-Disposition": f'attachment; filename="graph.{format}"'}
    return Response(content, media_type=MEDIA_TYPES[format], headers=headers)
