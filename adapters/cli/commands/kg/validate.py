"""`kith kg validate`, for people, programs and GitHub Actions."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import typer

from adapters.cli.commands.kg.common import AsPerson, InChat, Source, Viewer, open_index
from adapters.cli.commands.kg.queries import given, takes_parameters_of
from adapters.cli.output import AsJson, print_json, print_table, print_text
from kg.graphs.operations import OPERATIONS
from kg.graphs.results import GraphResult
from kg.graphs.validation import RULES
from kg.text import one_line

GITHUB_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
# A workflow command ends at a line break, and its properties at a comma or colon.
MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
PROPERTY_ESCAPES = MESSAGE_ESCAPES | {":": "%3A", ",": "%2C"}

app = typer.Typer()


@app.command()
@takes_parameters_of(OPERATIONS["validate"])
def validate(
    ctx: typer.Context,
    graph: Source,
    format: Annotated[Literal["text", "json", "github"], typer.Option(help="How to print.")] = "text",
    chat: InChat = None,
    person: AsPerson = None,
    as_json: AsJson = False,
    **arguments: Any,
) -> None:
    result = OPERATIONS["validate"].run(open_index(ctx, graph, Viewer(chat, person)), given(arguments))
    if as_json or format == "json":
        print_json(result.to_json())
    else:
        for severity, rule, message in _findings(result):
            print_text(
                _annotation(severity, rule, message, graph)
                if format == "github"
                else f"{severity:8}{rule}  {one_line(message)}"
            )
        print_text(f"Graph {one_line(result.summary)}")
    raise typer.Exit(0 if result.data["passed"] else 1)


def _findings(result: GraphResult) -> Iterator[tuple[str, str, str]]:
    for violation in result.data["violations"]:
        more = violation["count"] - len(violation["findings"])
        for message in violation["findings"] + [f"and {more:,} more"] * bool(more):
            yield violation["severity"], violation["rule"], message


def _annotation(severity: str, rule: str, message: str, source: str) -> str:
    file, text = source.translate(str.maketrans(PROPERTY_ESCAPES)), message.translate(str.maketrans(MESSAGE_ESCAPES))
    return f"::{GITHUB_LEVELS[severity]} file={file},title={rule}::{text}"


@app.command()
def rules(as_json: AsJson = False) -> None:
    """List the validation rules."""
    columns = ("id", "category", "severity", "description")
    rows = [[getattr(rule, column) for column in columns] for rule in RULES]
    if as_json:
        print_json({"rules": [dict(zip(columns, row, strict=True)) for row in rows]})
    else:
        print_table(columns, rows)
