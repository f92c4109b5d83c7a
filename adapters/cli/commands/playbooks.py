"""`kith playbooks`: what is there, and what a message would load."""

import sys
from typing import Annotated

import typer

from adapters.cli.output import AsJson, print_json, print_note, print_table
from adapters.cli.wiring import load
from bot.playbooks import Playbooks

app = typer.Typer(help="List playbooks and their scores.", rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def playbooks(ctx: typer.Context, as_json: AsJson = False) -> None:
    if ctx.invoked_subcommand is None:
        list_playbooks(ctx, as_json)


@app.command("list")
def list_playbooks(ctx: typer.Context, as_json: AsJson = False) -> None:
    """List the shipped playbooks and your own."""
    library = _library(ctx)
    if as_json:
        fields = ("name", "title", "category", "summary", "path")
        rows = [{field: getattr(playbook, field) for field in fields} for playbook in library.all()]
        print_json({"playbooks": rows, "problems": library.problems})
    else:
        print_table(("name", "category", "summary"), ((one.name, one.category, one.summary) for one in library.all()))


@app.command()
def relevant(
    ctx: typer.Context, text: Annotated[list[str], typer.Argument(help="A message.")], as_json: AsJson = False
) -> None:
    """Score the playbooks for a message, and show which it would load if there were room."""
    library, message = _library(ctx), " ".join(text)
    selection = library.select(message, default=None, tokens=sys.maxsize)
    loads = {one.name: "full" for one in selection.full} | {one.name: "summary" for one in selection.summaries}
    rows = [
        (one.playbook.name, one.score, loads.get(one.playbook.name), one.matched) for one in library.relevant(message)
    ]
    if as_json:
        print_json({"playbooks": [dict(zip(("name", "score", "loads", "matched"), row, strict=True)) for row in rows]})
    elif rows:
        cells = ((name, score, how or "no", ", ".join(matched)) for name, score, how, matched in rows)
        print_table(("name", "score", "loads", "matched"), cells)
    else:
        print_note("No playbook matches.")


def _library(ctx: typer.Context) -> Playbooks:
    instance = load(ctx)
    if instance.config.playbooks.folder and not instance.playbook_folder.exists():
        print_note(f"playbooks.folder names {instance.playbook_folder}, which does not exist.")
    return Playbooks(instance.playbook_folder)
