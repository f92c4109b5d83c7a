"""Listing, creating, importing, exporting and deleting graphs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.commands.kg.common import (
    AsPerson,
    Force,
    InChat,
    Source,
    Viewer,
    catalog_of,
    files_of,
    new_path,
    open_index,
    refuse_as_output,
    show,
    warn_of_skips,
)
from adapters.cli.output import AsJson, print_json, print_note, print_table, printable
from kg.errors import InputError
from kg.graphs.changes import GraphChanges
from kg.graphs.core.graph import Graph
from kg.graphs.core.names import find_node
from kg.graphs.export import FORMATS, choose_format, export_file, export_text, neighbourhood
from kg.graphs.formats.page import MOST_EDGES, MOST_NODES
from kg.graphs.loader import graph_files, open_graph, open_parts
from kg.graphs.results import GraphResult, counted
from kg.graphs.writable import create_graph, editing, is_writable

NewGraph = Annotated[
    str, typer.Argument(metavar="GRAPH", help="A file, or a name to keep it under in the data folder.")
]

app = typer.Typer()


@app.command("list")
def list_graphs(
    ctx: typer.Context,
    folder: Annotated[Path | None, typer.Argument(help="By default, the graphs in the data folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the graphs in a folder."""
    own = catalog_of(ctx).folder
    graphs = []
    if folder or any(graph_files(own)):
        whole = open_graph(folder or own)
        graphs = whole.members or [whole]
        for note in whole.notes:
            print_note(f"kith: {note}")
    columns = ("name", "nodes", "edges", "format")
    rows = [(graph.name, len(graph), graph.edge_count, graph.format) for graph in graphs]
    if as_json:
        print_json({"graphs": [dict(zip(columns, row, strict=True)) for row in rows]})
    elif rows:
        print_table(columns, rows)
    else:
        print_note("No graphs yet. Make one with `kith kg create NAME` or `kith kg import`, or try `example`.")


@app.command()
def create(ctx: typer.Context, graph: NewGraph, force: Force = False, as_json: AsJson = False) -> None:
    """Create an empty graph."""
    path = new_path(catalog_of(ctx), graph)
    create_graph(path, overwrite=force)
    show(GraphResult(f"Created {path}.", {"path": str(path)}, said=("path",)), as_json)


@app.command("import")
def import_graph(
    ctx: typer.Context,
    files: Annotated[list[str], typer.Argument(help="A graph, or the files of its nodes, edges and vectors.")],
    into: Annotated[str, typer.Option("--into", "--output", "-o", help="A graph that Kith created, or a new one.")],
    as_json: AsJson = False,
) -> None:
    """Copy files into a graph that Kith can change, in one transaction."""
    catalog = catalog_of(ctx)
    paths, target = [catalog.locate(file) for file in files], new_path(catalog, into)
    refuse_as_output(target, paths)
    exists = target.exists()
    graph = open_parts(paths, beside=open_graph(target) if is_writable(target) else None)
    warn_of_skips(graph)
    if exists:
        with editing(target) as editor:
            editor.put_graph(graph)
    else:
        create_graph(target, graph)
    show(_written(graph, target, "Imported", dangling_edges=len(graph.dangling)), as_json)


@app.command()
def export(
    ctx: typer.Context,
    graph: Source,
    file: Annotated[Path | None, typer.Argument(help="By default, standard output.")] = None,
    format: Annotated[str, typer.Option(metavar="|".join(FORMATS), help="[default: by the file's suffix]")] = "",
    around: Annotated[str, typer.Option(help="Only this node's surroundings.")] = "",
    depth: Annotated[int, typer.Option(min=1, max=10**6, help="How far those reach.")] = 2,
    chat: InChat = None,
    person: AsPerson = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write a graph in another format."""
    format, found = choose_format(format, file), open_index(ctx, graph, Viewer(chat, person), around).graph
    if around:
        found = neighbourhood(found, find_node(found, around), depth)
    left_out = 0 if FORMATS[format].keeps_dangling else len(found.dangling)
    if format == "html" and (len(found) > MOST_NODES or len(found.sources) > MOST_EDGES):
        print_note(f"kith: the page shows {MOST_NODES:,} nodes and {MOST_EDGES:,} edges at most; --around picks a part")
    if file:
        refuse_as_output(file, files_of(ctx, graph))
        export_file(found, file, format, overwrite=force)
        show(_written(found, file, "Exported", left_out, dangling_left_out=left_out), as_json)
        return
    if left_out:
        print_note(f"kith: {counted(left_out, 'dangling edge')} left out, which {format} cannot hold")
    for text in export_text(found, format):
        safe = printable(text) if sys.stdout.isatty() else text
        sys.stdout.buffer.write(safe.encode(errors="replace"))
    sys.stdout.buffer.flush()


def _written(graph: Graph, path: Path, verb: str, fewer: int = 0, **faults: int) -> GraphResult:
    data = {"path": str(path), "nodes": len(graph), "edges": graph.edge_count - fewer, **faults}
    summary = f"{verb} {counted(len(graph), 'node')} and {counted(graph.edge_count - fewer, 'edge')} to {path}."
    return GraphResult(summary, data, said=tuple(key for key in data if not faults.get(key)))


@app.command()
def delete(
    ctx: typer.Context,
    graph: Source,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Confirm.")] = False,
    as_json: AsJson = False,
) -> None:
    """Delete a graph that Kith created, and its indexes."""
    catalog = catalog_of(ctx)
    path = catalog.locate(graph)
    if not yes and is_writable(path):
        raise InputError(f"this would delete {path} for good; add --yes")
    GraphChanges(catalog, path).delete()
    show(GraphResult(f"Deleted {path}.", {"path": str(path)}, said=("path",)), as_json)
