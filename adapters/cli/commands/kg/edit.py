"""Changing the nodes and edges of a graph that Kith created."""

from contextlib import suppress
from typing import Annotated, Any

import typer

from adapters.cli.commands.kg.common import Source, catalog_of, show
from adapters.cli.output import AsJson
from kg.errors import InputError
from kg.graphs.changes import GraphChanges, NewEdge, NewNode
from kg.graphs.core.model import DEFAULT_EDGE_TYPE, DEFAULT_NODE_TYPE
from kg.graphs.core.records import parse_json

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


def _changes(ctx: typer.Context, graph: str) -> GraphChanges:
    catalog = catalog_of(ctx)
    return GraphChanges(catalog, catalog.locate(graph))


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
    node = NewNode(name=name, type=type, id=id, properties=_properties(settings))
    show(_changes(ctx, graph).add_node(node), as_json)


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
    show(_changes(ctx, graph).update_node(node, name=name, type=type, properties=_properties(settings)), as_json)


@app.command()
def remove_node(
    ctx: typer.Context,
    graph: Source,
    nodes: Annotated[list[str], typer.Argument(help="Ids, names or aliases.")],
    as_json: AsJson = False,
) -> None:
    """Remove nodes with their edges."""
    show(_changes(ctx, graph).remove_nodes(nodes), as_json)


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
    edge = NewEdge(source=source, target=target, type=type, weight=weight, properties=_properties(settings))
    show(_changes(ctx, graph).add_edge(edge), as_json)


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
    show(_changes(ctx, graph).update_edge(edge, type=type, weight=weight, properties=_properties(settings)), as_json)


@app.command()
def remove_edge(ctx: typer.Context, graph: Source, edge: EdgeId, as_json: AsJson = False) -> None:
    """Remove an edge."""
    show(_changes(ctx, graph).remove_edge(edge), as_json)
