"""What the graph commands share: finding graphs, and printing results."""

import os
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adapters.cli.output import print_json, print_note, print_text
from bot.config.home import data_folder
from kg.errors import InputError, NotFoundError
from kg.graphs.catalog import GraphCatalog
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import MEMORY
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS
from kg.graphs.parameters import Parameter
from kg.graphs.results import GraphResult, NextStep, counted

if TYPE_CHECKING:
    from kg.search.embedders import Embedder

Source = Annotated[
    str, typer.Argument(metavar="GRAPH", help="A file, a folder, a graph's name, `memory` or `example`.")
]
InChat = Annotated[str | None, typer.Option("--chat", help="See just what this chat may: its name, or platform:id.")]
AsPerson = Annotated[str | None, typer.Option("--as", help="Look as this person: a unique name, or platform:id.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")]


def embedder_of(ctx: typer.Context) -> "Callable[[], Embedder | None]":
    """The config and the model are loaded only if a command comes to need vectors."""

    def load() -> "Embedder | None":
        from adapters.cli import wiring

        return wiring.embedder(wiring.load(ctx))

    return load


def catalog_of(ctx: typer.Context) -> GraphCatalog:
    return GraphCatalog(data_folder(os.environ), embedder_of(ctx))


@dataclass(frozen=True, slots=True)
class Viewer:
    """`--chat` and `--as`. With neither, it is the operator."""

    chat: str | None = None
    person: str | None = None

    @property
    def flags(self) -> list[str]:
        return [f"--{flag}={value}" for flag, value in (("chat", self.chat), ("as", self.person)) if value is not None]


OPERATOR = Viewer()


def open_index(ctx: typer.Context, source: str, viewer: Viewer = OPERATOR, about: str = "") -> GraphIndex:
    index = find_index(ctx, catalog_of(ctx), source, viewer, about)
    warn_of_skips(index.graph)
    return index


def find_index(ctx: typer.Context, catalog: GraphCatalog, source: str, viewer: Viewer, about: str = "") -> GraphIndex:
    """A file needs neither the config nor the database. Memory, the config's graphs and any viewer need both."""
    if source != MEMORY and viewer == OPERATOR and (is_file(catalog, source) or not is_configured(ctx, source)):
        return catalog.open(source)

    import asyncio

    from adapters.cli import wiring
    from bot.graphs.attached import AttachedGraphs

    async def attached() -> GraphIndex:
        instance = wiring.load(ctx)
        async with wiring.open_memory(instance, vectors=False) as memory:
            _, audience = await wiring.look(memory, viewer.chat, viewer.person)
            return await AttachedGraphs(instance, memory, catalog).open(audience, source, about)

    return asyncio.run(attached())


def is_file(catalog: GraphCatalog, source: str) -> bool:
    with suppress(NotFoundError):
        return bool(catalog.locate(source))
    return False


def is_configured(ctx: typer.Context, name: str) -> bool:
    from adapters.cli import wiring

    return name in wiring.load(ctx).config.graphs


def files_of(ctx: typer.Context, source: str) -> list[Path]:
    """Those that reading it may open."""
    from adapters.cli import wiring

    if is_file(catalog := catalog_of(ctx), source):
        return [catalog.locate(source)]
    named = wiring.load(ctx).config.graphs.get(source)
    return [path for path in (named, catalog.folder / f"{named.name}.db") if path.exists()] if named else []


def warn_of_skips(graph: Graph) -> None:
    if graph.notes:
        more = f" (and {counted(len(graph.notes) - 1, 'more note')}: see `kith kg stats`)" if graph.notes[1:] else ""
        print_note(f"kith: {graph.notes[0]}{more}")


def new_path(catalog: GraphCatalog, target: str) -> Path:
    """A bare name stands for a graph in the data folder."""
    if target == MEMORY:
        raise InputError(f"`{MEMORY}` stands for Kith's own memory; choose another name")
    path = Path(target)
    return catalog.folder / f"{target}.db" if path.name == target and target and not path.suffix else path


def refuse_as_output(output: Path, inputs: Sequence[Path]) -> None:
    if output.exists() and any(output.samefile(path) for path in inputs):
        raise InputError(f"{output}: this file is being read; write to another")


def flag(parameter: Parameter) -> str:
    return f"--{parameter.name.replace('_', '-')}"


def command_line(source: str, viewer: Viewer = OPERATOR) -> Callable[[NextStep], str]:
    def spell(step: NextStep) -> str:
        given = [(p, step.arguments[p.name]) for p in OPERATIONS[step.operation].parameters if p.name in step.arguments]
        values = [str(value) for parameter, value in given if parameter.required]
        options = [flag(p) + ("" if p.kind is bool else f"={value}") for p, value in given if not p.required]
        guard = ["--"] if any(value.startswith("-") for value in values) else []
        return shlex.join(
            ["kith", "kg", step.operation.replace("_", "-"), source, *viewer.flags, *options, *guard, *values]
        )

    return spell


def show(result: GraphResult, as_json: bool, source: str = "", viewer: Viewer = OPERATOR) -> None:
    if as_json:
        print_json(result.to_json())
    else:
        print_text(result.to_text(command_line(source, viewer)))
