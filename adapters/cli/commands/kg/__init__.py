"""`kith kg`: one module for each group of commands."""

import typer

from adapters.cli.commands.kg import ask, capabilities, edit, files, merge, queries, score, validate

GROUPS = (ask, queries, validate, merge, score, files, edit, capabilities)

app = typer.Typer(
    help="Open, query, analyse and convert knowledge graphs. Try `kith kg ask example 'what depends on Postgres?'`.",
    rich_markup_mode=None,
)
for group in GROUPS:
    app.add_typer(group.app)
    for command in group.app.registered_commands:
        # Left to itself, the list of commands cuts each description off at the end of the line.
        command.short_help = command.callback.__doc__


@app.callback(invoke_without_command=True)
def kg(ctx: typer.Context) -> None:
    if ctx.invoked_subcommand is None:
        typer.echo(ctx.get_help())
