"""`kith kg ask`: one question, or one after another."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from adapters.cli.kg.common import Source, command_line, shelf_of, warn_of_skips
from adapters.cli.output import AsJson, print_json, print_note, print_text
from kg.errors import InputError
from kg.graphs.asking import Answer, ask, take_step
from kg.graphs.results import Step

if TYPE_CHECKING:
    from kg.graphs.index import GraphIndex

LEAVING = ("quit", "exit", "q")

app = typer.Typer()


@app.command("ask")
def ask_graph(
    ctx: typer.Context,
    graph: Source,
    question: Annotated[list[str] | None, typer.Argument(help="Without one, Kith keeps asking for the next.")] = None,
    as_json: AsJson = False,
) -> None:
    """Ask a question in plain English."""
    shelf = shelf_of(ctx)
    warn_of_skips(shelf.open(graph).graph)
    if question:
        answer = ask(shelf.open(graph), " ".join(question))
        print_json(answer.to_json()) if as_json else print_text(answer.to_text(command_line(graph)))
        return
    steps: tuple[Step, ...] = ()
    for line in _questions():
        try:
            answer = _answer(shelf.open(graph), line, steps)
        except InputError as error:
            print_note(f"kith: {error}")
            continue
        steps = answer.result.next_steps
        print_json(answer.to_json()) if as_json else print_text(_numbered(answer))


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


def _answer(index: "GraphIndex", line: str, steps: tuple[Step, ...]) -> Answer:
    numbered = {str(number): step for number, step in enumerate(steps, 1)}
    return take_step(index, numbered[line]) if line in numbered else ask(index, line)


def _numbered(answer: Answer) -> str:
    return answer.to_text(lambda step: f"{answer.result.next_steps.index(step) + 1}. {step}") + "\n"
