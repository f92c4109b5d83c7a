"""`kith tools`: the MCP servers of the config, their tools, and the calls that were made to them."""

import asyncio
import json
from typing import Annotated

import typer

from adapters.cli import wiring
from adapters.cli.output import AsJson, print_json, print_note, print_table, print_text
from bot.actions.tools import ServerSurvey
from bot.logs import reporting_instead
from kg.errors import InputError
from kg.text import one_line

SHOWN = 70
EXAMPLE = """'{"timezone": "Europe/Oslo"}'"""

app = typer.Typer(help="List and try the tools of MCP servers.", rich_markup_mode=None)


@app.command("list")
def list_tools(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Start each server, and list its tools and the chats that it is granted to. Exits with 1 if one fails."""

    async def read() -> list[ServerSurvey]:
        async with wiring.open_kith(wiring.load(ctx), vectors=False) as kith:
            with reporting_instead():
                return await kith.actions.tools.survey()

    surveys = asyncio.run(read())
    if as_json:
        print_json({"servers": [survey.to_json() for survey in surveys]})
    else:
        for survey in surveys:
            print_text(f"\n{survey.name}: {survey.summary}")
            rows = [
                (t.name, "at once" if t.safe else "if confirmed", one_line(t.description, SHOWN)) for t in survey.tools
            ]
            if rows:
                print_table(("tool", "runs", "description"), rows)
            for warning in survey.warnings:
                print_note(warning)
        if not surveys:
            print_note("No servers. Add one under `tools.servers` in the config.")
    raise typer.Exit(1 if any(survey.problem for survey in surveys) else 0)


@app.command()
def call(
    ctx: typer.Context,
    server: str,
    tool: str,
    arguments: Annotated[str, typer.Argument(help=f"A JSON object, such as {EXAMPLE}.")] = "{}",
    as_json: AsJson = False,
) -> None:
    """Call one tool now, with no confirmation. Exits with 1 unless it succeeded."""
    try:
        given = json.loads(arguments)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The arguments are not JSON: {error}. Write them as in {EXAMPLE}, with the quotes.") from None
    if not isinstance(given, dict):
        raise InputError('The arguments must be a JSON object, such as {"query": "printer"}.')

    async def run() -> tuple[str, str]:
        async with wiring.open_kith(wiring.load(ctx), vectors=False) as kith:
            result = await kith.actions.tools.call(server, tool, given)
            return result.state, result.text

    state, text = asyncio.run(run())
    if as_json:
        print_json({"state": state, "result": text})
    elif state == "done":
        print_text(text)
    else:
        print_note(f"{state}: {text}")
    raise typer.Exit(0 if state == "done" else 1)


@app.command()
def calls(
    ctx: typer.Context, limit: Annotated[int, typer.Option(min=1, max=10_000)] = 20, as_json: AsJson = False
) -> None:
    """List the latest calls that turns have made, with their arguments and outcomes."""

    async def read() -> list[dict[str, object]]:
        async with wiring.open_kith(wiring.load(ctx), vectors=False) as kith:
            return [report.to_json() for report in await kith.actions.tools.latest(limit)]

    found = asyncio.run(read())
    if as_json:
        print_json({"calls": found})
    elif found:
        columns = ("time", "server", "tool", "state", "arguments")
        print_table(columns, ([one_line(str(one[column]), SHOWN) for column in columns] for one in found))
    else:
        print_note("No calls yet.")
