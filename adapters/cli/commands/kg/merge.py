"""Commands on two graphs."""

from typing import Annotated

import typer

from adapters.cli.commands.kg.common import Force, catalog_of, embedder_of, new_path, open_index, refuse_as_output, show
from adapters.cli.output import AsJson
from kg.errors import InputError
from kg.graphs import comparison
from kg.graphs.catalog import names_of
from kg.graphs.export import choose_format, export_file
from kg.graphs.merge import CASELESS, Strategy, merge
from kg.graphs.results import GraphResult

First = Annotated[str, typer.Argument(help="A graph: a file, a folder or a name.")]
Second = Annotated[str, typer.Argument(help="Another.")]

app = typer.Typer()


@app.command()
def compare(ctx: typer.Context, first: First, second: Second, as_json: AsJson = False) -> None:
    """Measure how far two graphs overlap."""
    show(comparison.compare(open_index(ctx, first).graph, open_index(ctx, second).graph), as_json)


@app.command()
def diff(
    ctx: typer.Context,
    first: First,
    second: Second,
    limit: Annotated[int, typer.Option("--limit", "-k", min=1, help="How many of each change to list.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List what was added, removed and changed from one graph to another."""
    show(comparison.diff(open_index(ctx, first).graph, open_index(ctx, second).graph, limit), as_json)


@app.command("merge")
def merge_graphs(
    ctx: typer.Context,
    first: Annotated[str, typer.Argument(help="The graph whose nodes are kept where both have one.")],
    second: Second,
    output: Annotated[str, typer.Option("--output", "-o", help="The new file, or a name.")] = "",
    strategy: Annotated[Strategy, typer.Option(help="All of both, or what both have.")] = "union",
    namespaces: Annotated[str, typer.Option(help="Two prefixes for ids, as a,b. [default: the graphs' names]")] = "",
    threshold: Annotated[
        float, typer.Option(min=0, help="Merge names that are equal (1), but for case (0.9), or in one another (0.7).")
    ] = CASELESS,
    cross_references: Annotated[bool, typer.Option(help="Link nodes whose vectors are close.")] = True,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and write nothing.")] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Merge two graphs into a new file."""
    catalog = catalog_of(ctx)
    paths = [catalog.locate(first), catalog.locate(second)]
    if not output and not dry_run:
        raise InputError("give --output for the new graph, or --dry-run")
    spaces = [space.strip() for space in namespaces.split(",")] if namespaces else names_of(paths)
    if len(spaces) != 2:
        raise InputError("--namespaces takes two names with a comma between them")
    merged, result = merge(
        open_index(ctx, first).graph,
        open_index(ctx, second).graph,
        namespaces=(spaces[0], spaces[1]),
        strategy=strategy,
        threshold=threshold,
        cross_references=cross_references,
        embedder=embedder_of(ctx),
    )
    written = None if dry_run else new_path(catalog, output)
    if written:
        refuse_as_output(written, paths)
        export_file(merged, written, choose_format("", written), overwrite=force)
    summary = f"{result.summary} " + (f"Written to {written}." if written else "Nothing was written.")
    show(GraphResult(summary, {**result.data, "path": written and str(written)}, said=(*result.said, "path")), as_json)
