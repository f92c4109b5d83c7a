"""What the graph commands share: finding graphs, and printing results."""

import os
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from adapters.cli.output import print_json, print_note, print_text
from bot.home import data_folder
from kg.errors import InputError
from kg.graphs.graph import Graph
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS
from kg.graphs.parameters import Parameter
from kg.graphs.results import Result, Step, counted
from kg.graphs.shelf import Shelf

if TYPE_CHECKING:
    from kg.search.embedders import Embedder

Source = Annotated[str, typer.Argument(metavar="GRAPH", help="A file, a folder, a graph's name, or `example`.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")]


def embedder_of(ctx: typer.Context) -> "Callable[[], Embedder | None]":
    """The config and the model are loaded only if a command comes to need vectors."""

    def load() -> "Embedder | None":
        from adapters.cli import wiring

        return wiring.embedder(wiring.load(ctx))

    return load


def shelf_of(ctx: typer.Context) -> Shelf:
    return Shelf(data_folder(os.environ), embedder_of(ctx))


def open_index(ctx: typer.Context, source: str) -> GraphIndex:
    index = shelf_of(ctx).open(source)
    warn_of_skips(index.graph)
    return index


def warn_of_skips(graph: Graph) -> None:
    if graph.notes:
        more = f" (and {counted(len(graph.notes) - 1, 'more note')}: see `kith kg stats`)" if graph.notes[1:] else ""
        print_note(f"kith: {graph.notes[0]}{more}")


def new_path(shelf: Shelf, target: str) -> Path:
    """A bare name stands for a graph in the data folder."""
    path = Path(target)
    return shelf.folder / f"{target}.db" if path.name == target and target and not path.suffix else path


def refuse_as_output(output: Path, inputs: Sequence[Path]) -> None:
    if output.exists() and any(output.samefile(path) for path in inputs):
        raise InputError(f"{output}: this file is being read; write to another")


def flag(parameter: Parameter) -> str:
    return f"--{parameter.name.replace('_', '-')}"


def command_line(source: str) -> Callable[[Step], str]:
    def spell(step: Step) -> str:
        given = [(p, step.arguments[p.name]) for p in OPERATIONS[step.operation].parameters if p.name in step.arguments]
        values = [str(value) for parameter, value in given if parameter.required]
        options = [flag(p) + ("" if p.kind is bool else f"={value}") for p, value in given if not p.required]
        guard = ["--"] if any(value.startswith("-") for value in values) else []
        return shlex.join(["kith", "kg", step.operation.replace("_", "-"), source, *options, *guard, *values])

    return spell


def show(result: Result, as_json: bool, source: str = "") -> None:
    if as_json:
        print_json(result.to_json())
    else:
        print_text(result.to_text(command_line(source)))
