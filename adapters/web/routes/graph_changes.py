"""Creating, changing, comparing and merging graphs, for the operator. A graph goes by its name, never by a path."""

import json
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import AfterValidator, Field

from adapters.web import schemas
from adapters.web.dependencies import Acting, Body, Name, Operator, Words
from kg.graphs.changes import NewEdge, NewNode
from kg.graphs.core.model import DEFAULT_EDGE_TYPE, DEFAULT_NODE_TYPE
from kg.graphs.core.records import parse_json
from kg.graphs.merge import CASELESS, Strategy

MOST_AT_ONCE = 10_000
DEEPEST = 32

router = APIRouter(prefix="/kg", tags=["graphs"])


def _plain(properties: dict[str, Any]) -> Any:
    """As they will be read back: without NaN or half characters."""
    level: list[Any] = [properties]
    for _ in range(DEEPEST):
        inner = (one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list))
        if not (level := [value for values in inner for value in values]):
            return parse_json(json.dumps(properties))
    raise ValueError(f"must not be nested more than {DEEPEST} deep")


Properties = Annotated[dict[str, Any], AfterValidator(_plain)]
Filled = Annotated[Words, Field(min_length=1)]
Weight = Annotated[float, Field(allow_inf_nan=False)]
End = Annotated[Filled, Field(description="A node's id, name or alias.")]
CHANGES = "Those to set. One that is null is removed."


class Named(Body):
    """The name of a new graph."""

    name: Name = Field(description="One word of letters, digits, - and _.")


class GivenNode(Body):
    """A node to write."""

    name: Filled
    type: Filled = DEFAULT_NODE_TYPE
    id: Words = Field("", description="By default it is made from the name.")
    properties: Properties = Field(default_factory=dict)


class GivenEdge(Body):
    """An edge to write."""

    source: End
    target: End
    type: Filled = DEFAULT_EDGE_TYPE
    weight: Weight = 1.0
    properties: Properties = Field(default_factory=dict)
    directed: bool | None = Field(None, description="By default it has a direction, unless the graph has none.")


class NodeChange(Body):
    """What to change of a node."""

    name: Words = ""
    type: Words = ""
    properties: Properties = Field({}, description=CHANGES)


class EdgeChange(Body):
    """What to change of an edge."""

    type: Words = ""
    weight: Weight | None = None
    properties: Properties = Field({}, description=CHANGES)


class Bulk(Body):
    """Nodes and edges to write together."""

    nodes: list[GivenNode] = Field([], max_length=MOST_AT_ONCE)
    edges: list[GivenEdge] = Field([], max_length=MOST_AT_ONCE)


class Pair(Body):
    """Two graphs, by name."""

    first: Name
    second: Name


class Diff(Pair):
    """A request for the differences between two graphs."""

    limit: int = Field(50, ge=1, le=MOST_AT_ONCE, description="How many of each change to list.")


class Merge(Pair):
    """A request to merge two graphs into a third."""

    into: Name | None = Field(None, description="The name of the new graph. Without it, nothing is written.")
    strategy: Strategy = "union"
    threshold: Weight = Field(CASELESS, ge=0, description="Equal names (1), but for case (0.9), in one another (0.7).")
    cross_references: bool = Field(True, description="Link nodes whose vectors are close.")


@router.post("/databases", response_model=schemas.Database, status_code=201)
async def create_database(actions: Acting, actor: Operator, body: Named) -> object:
    """An empty graph, which no chat has until the config attaches it."""
    await actions.graphs.create(actor, body.name)
    return {"name": body.name}


@router.delete("/databases/{name}", response_model=schemas.Database)
async def delete_database(actions: Acting, actor: Operator, name: Name) -> object:
    """One that Kith created and that the config does not name, with its indexes."""
    await actions.graphs.delete(actor, name)
    return {"name": name}


@router.post("/databases/{name}/nodes", response_model=schemas.Finding, status_code=201)
async def add_node(actions: Acting, actor: Operator, name: Name, body: GivenNode) -> object:
    """An id that is taken is refused."""
    return await actions.graphs.change(actor, name, lambda graph: graph.add_node(NewNode(**dict(body))))


@router.patch("/databases/{name}/nodes/{node:path}", response_model=schemas.Finding)
async def update_node(actions: Acting, actor: Operator, name: Name, node: Words, body: NodeChange) -> object:
    """Change what is given."""
    return await actions.graphs.change(actor, name, lambda graph: graph.update_node(node, **dict(body)))


@router.delete("/databases/{name}/nodes/{node:path}", response_model=schemas.Finding)
async def remove_node(actions: Acting, actor: Operator, name: Name, node: Words) -> object:
    """With its edges."""
    return await actions.graphs.change(actor, name, lambda graph: graph.remove_nodes([node]))


@router.post("/databases/{name}/edges", response_model=schemas.Finding, status_code=201)
async def add_edge(actions: Acting, actor: Operator, name: Name, body: GivenEdge) -> object:
    """It replaces the one with the same ends and type."""
    return await actions.graphs.change(actor, name, lambda graph: graph.add_edge(NewEdge(**dict(body))))


@router.patch("/databases/{name}/edges/{edge:path}", response_model=schemas.Finding)
async def update_edge(actions: Acting, actor: Operator, name: Name, edge: Words, body: EdgeChange) -> object:
    """Change what is given."""
    return await actions.graphs.change(actor, name, lambda graph: graph.update_edge(edge, **dict(body)))


@router.delete("/databases/{name}/edges/{edge:path}", response_model=schemas.Finding)
async def remove_edge(actions: Acting, actor: Operator, name: Name, edge: Words) -> object:
    return await actions.graphs.change(actor, name, lambda graph: graph.remove_edge(edge))


@router.post("/databases/{name}/bulk", response_model=schemas.Finding)
async def write_bulk(actions: Acting, actor: Operator, name: Name, body: Bulk) -> object:
    """Add nodes and edges, or replace those with their ids: all of them, or none. Answers with the ids, in order."""
    nodes, edges = [NewNode(**dict(one)) for one in body.nodes], [NewEdge(**dict(one)) for one in body.edges]
    return await actions.graphs.change(actor, name, lambda graph: graph.write(nodes, edges))


@router.post("/compare", response_model=schemas.Finding)
async def compare_databases(actions: Acting, actor: Operator, body: Pair) -> object:
    """How far two graphs overlap."""
    return await actions.graphs.compare(actor, body.first, body.second)


@router.post("/diff", response_model=schemas.Finding)
async def diff_databases(actions: Acting, actor: Operator, body: Diff) -> object:
    """What was added, removed and changed from the first to the second."""
    return await actions.graphs.diff(actor, body.first, body.second, body.limit)


@router.post("/merge", response_model=schemas.Finding)
async def merge_databases(actions: Acting, actor: Operator, body: Merge) -> object:
    """Into a new graph. Where both have a node, the first one's is kept."""
    return await actions.graphs.merge(actor, **dict(body))
