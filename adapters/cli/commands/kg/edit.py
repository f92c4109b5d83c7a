"""Changing the nodes and edges of a graph that Kith created."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Annotated, Any

import typer

from adapters.cli.commands.kg.common import Source, catalog_of, show
from adapters.cli.output import AsJson
from kg.errors import InputError, NotFoundError
from kg.graphs.core.model import DEFAULT_EDGE_TYPE, DEFAULT_NODE_TYPE, Edge, Node, folded, type_key
from kg.graphs.core.names import find_node
from kg.graphs.core.records import parse_json
from kg.graphs.queries.contents import edge_json
from kg.graphs.results import GraphResult, counted
from kg.graphs.writable import Editor, editing

Name = Annotated[str, typer.Argument(help="A node's id, name or alias.")]
EdgeId = Annotated[str, typer.Argument(help="The edge's id, as `kith kg edges` shows it.")]
Kind = Annotated[str, typer.Option("--type", help="Its type.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A property, as JSON or else as text. `null` removes it."),
]

app = typer.Typer()


def _properties(settings: list[str] | None) -> dict[str, Any]:
    properties: dict[str, Any] = {}
    for setting in settings or ():
        key, equals, text = setting.partition("=")
        if not key or not equals:
            raise InputError(f"--set takes KEY=VALUE, not {setting!r}")
        properties[key] = text
        with suppress(ValueError):
            # A value that JSON would alter, such as the version 1.10 or the word NaN, stays text.
            value = parse_json(text)
            if isinstance(value, list | dict | str | bool) or text in ("null", repr(value)):
                properties[key] = value
    return properties


@contextmanager
def _changing(ctx: typer.Context, graph: str, *names: str) -> Iterator[tuple[Editor, list[str]]]:
    """An editor, and the ids of the named nodes. A change is never made to a node that a name only resembles."""
    catalog = catalog_of(ctx)
    path = catalog.locate(graph)
    with editing(path) as editor:
        ids = []
        for name in names:
            node = editor.node(name) or (found := catalog.open(path).graph).nodes[find_node(found, name)]
            if folded(name) not in map(folded, (node.id, node.name, *node.aliases)):
                raise NotFoundError(f"no node is called {name!r}; did you mean {node.name!r}?")
            ids.append(node.id)
        yield editor, ids


def _node_result(verb: str, node: Node) -> GraphResult:
    fields = {"id": node.id, "name": node.name, "type": node.type, "properties": dict(node.properties)}
    return GraphResult(f"{verb} {node.name} ({node.type}), id {node.id}.", {"node": fields})


def _edge_result(verb: str, edge: Edge) -> GraphResult:
    summary = f"{verb} {edge.source} {edge.type} {edge.target}, id {edge.id}."
    return GraphResult(summary, {"edge": edge_json(edge)}, said=("edge",))


@app.command()
def add_node(
    ctx: typer.Context,
    graph: Source,
    name: Annotated[str, typer.Argument(help="Its name.")],
    type: Kind = DEFAULT_NODE_TYPE,
    id: Annotated[str, typer.Option("--id", help="[default: made from the name]")] = "",
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Add a node."""
    properties = {key: value for key, value in _properties(settings).items() if value is not None}
    node = Node(id or type_key(name) or name.strip(), name, type, properties)
    with _changing(ctx, graph) as (editor, _):
        if editor.node(node.id):
            raise InputError(f"a node has the id {node.id!r} already; give another --id, or use `update-node`")
        editor.put_nodes([node])
    show(_node_result("Added", node), as_json)


@app.command()
def update_node(
    ctx: typer.Context,
    graph: Source,
    node: Name,
    name: Annotated[str, typer.Option(help="Its new name.")] = "",
    type: Kind = "",
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Change a node's name, type or properties."""
    with _changing(ctx, graph, node) as (editor, ids):
        changed = editor.update_node(ids[0], name, type, _properties(settings))
    show(_node_result("Changed", changed), as_json)


@app.command()
def remove_node(
    ctx: typer.Context,
    graph: Source,
    nodes: Annotated[list[str], typer.Argument(help="Ids, names or aliases.")],
    as_json: AsJson = False,
) -> None:
    """Remove nodes with their edges."""
    with _changing(ctx, graph, *nodes) as (editor, ids):
        edges = len({edge.id for node in ids for edge in editor.edges_of(node)})
        count = editor.delete_nodes(ids)
    catalog = catalog_of(ctx)
    catalog.drop_indexes(catalog.locate(graph))
    summary = f"Removed {counted(count, 'node')} and {counted(edges, 'edge')}."
    show(GraphResult(summary, {"nodes": count, "edges": edges}, said=("nodes", "edges")), as_json)


@app.command()
def add_edge(
    ctx: typer.Context,
    graph: Source,
    source: Name,
    target: Name,
    type: Kind = DEFAULT_EDGE_TYPE,
    weight: Annotated[float, typer.Option(help="Its weight.")] = 1.0,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Add an edge, or replace the one with the same ends and type."""
    properties = {key: value for key, value in _properties(settings).items() if value is not None}
    with _changing(ctx, graph, source, target) as (editor, ids):
        edge = Edge(ids[0], ids[1], type, properties, weight)
        edge = replace(edge, id=editor.put_edges([edge])[0])
    show(_edge_result("Added", edge), as_json)


@app.command()
def update_edge(
    ctx: typer.Context,
    graph: Source,
    edge: EdgeId,
    type: Kind = "",
    weight: Annotated[float | None, typer.Option(help="Its new weight.")] = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Change an edge's type, weight or properties."""
    with _changing(ctx, graph) as (editor, _):
        changed = editor.update_edge(edge, type, weight, _properties(settings))
    show(_edge_result("Changed", changed), as_json)


@app.command()
def remove_edge(ctx: typer.Context, graph: Source, edge: EdgeId, as_json: AsJson = False) -> None:
    """Remove an edge."""
    with _changing(ctx, graph) as (editor, _):
        if (found := editor.edge(edge)) is None:
            raise NotFoundError(f"no edge has the id {edge!r}; `kith kg edges` lists them")
        editor.delete_edges([edge])
    show(_edge_result("Removed", found), as_json)
