"""The entry point. A command's module is imported only when that command runs, which keeps `kith --help` quick."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from kg.errors import InputError, KithError

# Each name leads to a function or a Typer app in `commands/`, and to its line in the help.
COMMANDS = {
    "run": ("run:run", "Start every configured platform, the schedules and the console."),
    "init": ("init:init", "Set Kith up, step by step."),
    "doctor": ("doctor:doctor", "Check tokens, rights, models and the database."),
    "chat": ("chat:chat", "Talk to Kith in the terminal."),
    "ask": ("chat:ask", "Ask one question."),
    "sessions": ("lists:sessions", "List stored conversations."),
    "import": ("history:import_history", "Take in chat history: transcripts and the platforms' exports."),
    "recall": ("recall:recall", "Show what Kith would recall, best first."),
    "memory": ("memory:app", "List, forget, export and decay facts."),
    "record": ("record:app", "Build, read and export the record of decisions, tasks and topics."),
    "playbooks": ("playbooks:app", "List playbooks and their scores."),
    "people": ("lists:people", "List the people that Kith knows."),
    "pair": ("run:pair", "Print a one-time code that makes its sender an owner."),
    "usage": ("usage:usage", "Show tokens and cost by chat, person and day."),
    "ingest": ("ingest:app", "Take in documents, and look after their queue."),
    "kg": ("kg:app", "Open, query, analyse and convert knowledge graphs."),
    "digest": ("digest:app", "Schedule, preview and send digests."),
    "tools": ("tools:app", "List and try the tools of MCP servers."),
    "web": ("web:web", "Start the console and the HTTP API alone."),
    "token": ("token:app", "Create, list and revoke tokens for the API."),
    "mcp": ("mcp:mcp", "Serve one person's view of the memory over MCP."),
    "backup": ("backup:backup", "Write a backup, while Kith runs or not."),
    "restore": ("backup:restore", "Go back to a backup, keeping what was forgotten since forgotten."),
    "db": ("db:app", "Check the database, or move it to PostgreSQL."),
}


class LazyCommands(TyperGroup):
    """Imports a command's module only when it is run."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def get_command(self, ctx: Any, cmd_name: str) -> TyperCommand | TyperGroup | None:
        if cmd_name not in COMMANDS:
            return None
        module, attribute = COMMANDS[cmd_name][0].split(":")
        target = getattr(import_module(f"adapters.cli.commands.{module}"), attribute)
        holder = typer.Typer(rich_markup_mode=None)
        if isinstance(target, typer.Typer):
            holder.add_typer(target, name=cmd_name)
        else:
            holder.command(cmd_name)(target)
        command = typer.main.get_group(holder).commands[cmd_name]
        assert isinstance(command, TyperCommand | TyperGroup)
        return command


app = typer.Typer(cls=LazyCommands, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def kith(
    ctx: typer.Context,
    config: Annotated[Path | None, typer.Option(help="The config file. [default: config.yaml in KITH_HOME]")] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Kith remembers what a group said, who said it and who could hear it."""
    ctx.obj = config
    if version:
        typer.echo(import_module("importlib.metadata").version("kithbot"))
        raise typer.Exit
    if ctx.invoked_subcommand is None:
        typer.echo(ctx.get_help())


def config_first(arguments: Sequence[str]) -> list[str]:
    """People write `--config` after the command as often as before it."""
    for at, argument in enumerate(arguments):
        if argument == "--":
            break
        if argument.partition("=")[0] == "--config":
            end = at + (1 if "=" in argument else 2)
            return [*arguments[at:end], *arguments[:at], *arguments[end:]]
    return list(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # People write characters that the terminal's encoding may lack.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = app(config_first(sys.argv[1:] if arguments is None else arguments), "kith", standalone_mode=False)
    except KithError as error:
        typer.echo(f"kith: {error}", err=True)
        return 2 if isinstance(error, InputError) else 1
    except typer.TyperException as error:
        usage = getattr(error, "ctx", None)
        cure = f" See `{usage.command_path} --help`." if usage else ""
        typer.echo(f"kith: {error.format_message()}{cure}", err=True)
        return error.exit_code
    except typer.Abort:
        return 130
    except OSError as error:
        typer.echo(f"kith: {error.filename or 'system error'}: {error.strerror or error}", err=True)
        return 1
    return status if isinstance(status, int) else 0
