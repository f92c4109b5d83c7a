"""`kith kg ask`: one question, or one after another."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

import typer

from adapters.cli.commands.kg.common import (
    AsPerson,
    InChat,
    Viewer,
    catalog_of,
    command_line,
    find_index,
    is_file,
    warn_of_skips,
)
from adapters.cli.output import AsJson, print_json, print_note, print_text
from kg.errors import InputError
from kg.graphs.catalog import GraphCatalog
from kg.graphs.core.model import MEMORY
from kg.graphs.index import GraphIndex
from kg.graphs.loader import EXAMPLE, graph_files
from kg.graphs.questions import GraphAnswer, ask, take_step
from kg.graphs.results import NextStep

Asking = Callable[[GraphIndex, str], GraphAnswer]

LEAVING = ("quit", "exit", "q")

app = typer.Typer()


@app.command("ask")
def ask_graph(
    ctx: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GRAPH] [QUESTION]", help="By default your own graphs, and one question after another."
        ),
    ] = None,
    chat: InChat = None,
    person: AsPerson = None,
    with_model: Annotated[
        bool, typer.Option("--model", help="Let your model choose the operation for a question that is not understood.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Ask a question in plain English."""
    catalog, viewer = catalog_of(ctx), Viewer(chat, person)
    graph, question = _graph_and_question(ctx, catalog, words or [], viewer)
    index = find_index(ctx, catalog, graph, viewer, " ".join(question))
    warn_of_skips(index.graph)
    asking: Asking = partial(_ask_with_model, ctx) if with_model else ask
    if question:
        answer = asking(index, " ".join(question))
        _show(answer, answer.to_text(command_line(graph, viewer)), as_json)
        return
    steps: tuple[NextStep, ...] = ()
    for line in _questions():
        try:
            answer = _answer(find_index(ctx, catalog, graph, viewer, line), line, steps, asking)
        except InputError as error:
            print_note(f"kith: {error}")
            continue
        steps = answer.result.next_steps
        _show(answer, _numbered(answer), as_json)


def _graph_and_question(
    ctx: typer.Context, catalog: GraphCatalog, words: list[str], viewer: Viewer
) -> tuple[str, list[str]]:
    # A mistyped graph is not taken for the start of the question.
    if words and (len(words) > 1 or " " not in words[0] or is_file(catalog, words[0])):
        return words[0], words[1:]
    if viewer.flags:
        return MEMORY, words
    if any(graph_files(catalog.folder)):
        return str(catalog.folder), words
    print_note(f"kith: you have no graphs of your own, so this asks `{EXAMPLE}`")
    return EXAMPLE, words


def _questions() -> Iterator[str]:
    typed = sys.stdin.isatty()
    if typed:
        print_note("Ask a question, or give the number of a next step. `quit` leaves.")
    while True:
        if typed:
            print("? ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line or line.strip().lower() in LEAVING:
            return
        if line.strip():
            yield line.strip()


def _answer(index: GraphIndex, line: str, steps: tuple[NextStep, ...], asking: Asking) -> GraphAnswer:
    numbered = {str(number): step for number, step in enumerate(steps, 1)}
    return take_step(index, numbered[line]) if line in numbered else asking(index, line)


def _ask_with_model(ctx: typer.Context, index: GraphIndex, question: str) -> GraphAnswer:
    import asyncio

    from adapters.cli import wiring
    from kg.graphs.choice import ask_with_model

    async def asked() -> GraphAnswer:
        async with wiring.language_model(wiring.load(ctx)) as model:
            return await ask_with_model(index, question, model)

    return asyncio.run(asked())


def _numbered(answer: GraphAnswer) -> str:
    return answer.to_text(lambda step: f"{answer.result.next_steps.index(step) + 1}. {step}") + "\n"


def _show(answer: GraphAnswer, text: str, as_json: bool) -> None:
    if as_json:
        print_json(answer.to_json())
    else:
        print_text(text)
