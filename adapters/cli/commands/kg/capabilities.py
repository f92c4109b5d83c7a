"""`kith kg capabilities`: graphs of what model providers can do."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adapters.cli.commands.kg.common import catalog_of, new_path, refuse_as_output, show
from adapters.cli.output import AsJson, print_json, print_note, print_text
from bot.config.home import data_folder
from kg.errors import InputError
from kg.graphs.catalog import GraphCatalog
from kg.graphs.core.graph import Graph
from kg.graphs.loader import open_graph
from kg.graphs.results import GraphResult, counted
from kg.graphs.writable import create_graph, is_writable

if TYPE_CHECKING:
    from kg.documents.capabilities.building import Cookbook
    from kg.documents.capabilities.catalogue import CatalogueProvider

ENDING = "-capabilities.db"
Force = Annotated[bool, typer.Option("--force", help="Overwrite a graph that is no capability graph.")]

capabilities = typer.Typer(
    help="Build graphs of what model providers can do, from their cookbooks.", no_args_is_help=True
)
app = typer.Typer()
app.add_typer(capabilities, name="capabilities")


@capabilities.command()
def build(
    ctx: typer.Context,
    folders: Annotated[list[Path], typer.Argument(help="Cookbooks' checkouts, or a folder of them.")],
    provider: Annotated[str, typer.Option(help="Whose cookbook it is. [default: by the folder's name]")] = "",
    models: Annotated[Path | None, typer.Option(help="The file of models and prices. [default: Kith's own]")] = None,
    api: Annotated[Path | None, typer.Option(help="The API reference. [default: the checkout's api.md]")] = None,
    extract: Annotated[int, typer.Option(min=0, help="Have the model read so many more notebooks, a call each.")] = 0,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A folder. [default: the data folder]")] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Build one graph for each provider, as PROVIDER-capabilities."""
    import asyncio

    from kg.documents.capabilities.catalogue import SHIPPED, read_catalogue

    books = _cookbooks(folders, read_catalogue(models or SHIPPED), provider, api)
    built = asyncio.run(_build(ctx, books, output or catalog_of(ctx).folder, extract, force))
    show(GraphResult(f"Built {counted(len(built), 'graph')}.", {"graphs": built}), as_json)


def _cookbooks(
    folders: Sequence[Path], catalogue: "Mapping[str, CatalogueProvider]", provider: str, api: Path | None
) -> "list[Cookbook]":
    from kg.documents.capabilities.building import Cookbook
    from kg.documents.capabilities.catalogue import PROVIDER_KEY, CatalogueProvider, provider_named_in
    from kg.documents.capabilities.reference import reference_of

    if provider and not re.fullmatch(PROVIDER_KEY, provider.lower()):
        raise InputError("--provider takes one word, such as claude")
    found: list[tuple[str, Path]] = []
    for folder in folders:
        if not folder.is_dir():
            raise InputError(f"{folder}: no such folder; name a cookbook's checkout")
        if key := provider_named_in(provider or folder.resolve().name, catalogue) or provider.lower():
            found.append((key, folder))
        elif within := [
            (k, sub)
            for sub in sorted(folder.iterdir())
            if sub.is_dir() and (k := provider_named_in(sub.name, catalogue))
        ]:
            found += within
        else:
            raise InputError(
                f"{folder}: its name does not tell whose cookbook it is; add --provider, such as {', '.join(catalogue)}"
            )
    if twice := [key for key, count in Counter(key for key, _ in found).items() if count > 1]:
        raise InputError(f"two of these folders are of {twice[0]}; build from one, or name each with --provider")
    if api and len(found) > 1:
        raise InputError("--api is one provider's reference; build that provider's graph alone")
    return [
        Cookbook(key, catalogue.get(key) or CatalogueProvider(name=provider), folder, api or reference_of(folder))
        for key, folder in found
    ]


async def _build(
    ctx: typer.Context, books: "Sequence[Cookbook]", folder: Path, extract: int, force: bool
) -> list[dict[str, Any]]:
    from adapters.cli import wiring
    from kg.documents.capabilities.building import build
    from kg.documents.capabilities.notebooks import NotebookReader

    catalog, built, reader = catalog_of(ctx), [], None
    async with AsyncExitStack() as stack:
        if extract:
            model = await stack.enter_async_context(wiring.language_model(wiring.load(ctx)))
            reader = NotebookReader(model, data_folder(os.environ) / "notebook-notes", extract)
        for book in books:
            path = folder / f"{book.key}{ENDING}"
            report = await build(book, partial(_publish, catalog, path, force), reader)
            for note in report.notes:
                print_note(f"kith: {note}")
            details = {"phases": report.phases, "unknown_tags": sorted(report.unknown_tags)}
            built.append({"name": book.key, **_counts(catalog.open(path).graph, path), **details})
    if reader and reader.unread:
        print_note(f"kith: the model has not read {counted(reader.unread, 'notebook')}; build again to go on")
    return built


def _publish(catalog: GraphCatalog, path: Path, force: bool, graph: Graph) -> None:
    """An earlier build is replaced without asking. Any other graph of that name is somebody's work."""
    from kg.documents.capabilities.uniting import providers_in

    create_graph(path, graph, overwrite=force or (is_writable(path) and bool(providers_in(open_graph(path)))))
    # The first search builds the index.
    catalog.open(path).match(graph.name)


def _counts(graph: Graph, path: Path) -> dict[str, Any]:
    types = dict(sorted(Counter(node.type for node in graph.nodes).items()))
    return {"path": str(path), "nodes": len(graph), "edges": graph.edge_count, "node_types": types}


@capabilities.command()
def unite(
    ctx: typer.Context,
    graphs: Annotated[
        list[str] | None, typer.Argument(help="Graphs, or a folder. [default: all that were built]")
    ] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", help="A file, or a name in the data folder.")
    ] = "capabilities",
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Merge the providers' graphs, and add the edges between them."""
    from kg.documents.capabilities import uniting

    catalog = catalog_of(ctx)
    named = [catalog.locate(graph) for graph in graphs] if graphs else [catalog.folder] * catalog.folder.is_dir()
    target = new_path(catalog, output)
    paths = [file for path in named for file in (sorted(path.glob(f"*{ENDING}")) if path.is_dir() else [path])]
    paths = [path for path in paths if path in named or path.resolve() != target.resolve()]
    refuse_as_output(target, paths)
    united = uniting.unite([open_graph(path) for path in paths])
    _publish(catalog, target, force, united)
    kinds = Counter(edge.type for edge in united.edges())
    data = _counts(united, target) | {"bridges": {kind: kinds[kind] for kind in uniting.BRIDGES}}
    show(GraphResult(f"United {', '.join(uniting.providers_in(united))}.", data), as_json)


@capabilities.command("models")
def print_models(as_json: AsJson = False) -> None:
    """Print Kith's own file of models and prices, to edit a copy."""
    from kg.documents.capabilities.catalogue import SHIPPED, read_catalogue

    if as_json:
        print_json({"providers": {key: one.model_dump(mode="json") for key, one in read_catalogue(SHIPPED).items()}})
    else:
        print_text(SHIPPED.read_text("utf-8").rstrip())
