"""A command for each operation in the table: required parameters are arguments, and the others options."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import typer

from adapters.cli.commands.kg.common import AsPerson, InChat, Source, Viewer, flag, open_index, show
from adapters.cli.output import AsJson
from kg.graphs.operations import OPERATIONS, Operation
from kg.graphs.parameters import Parameter

# Commands of their own, since they print in more ways or set the exit status.
WRITTEN_OUT = ("validate",)

app = typer.Typer()


def takes_parameters_of(operation: Operation) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Shows Typer the operation's parameters in place of a command's `**arguments`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        signature = inspect.signature(command)
        context, source, *options, _ = signature.parameters.values()
        parameters = [context, source, *map(_declared, operation.parameters), *options]
        command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        command.__doc__ = operation.description
        return command

    return decorate


def _declared(parameter: Parameter) -> inspect.Parameter:
    kind: Any = list[str] if parameter.kind is list else parameter.kind
    default: Any
    if parameter.required:
        marker, default = typer.Argument(help=parameter.description), inspect.Parameter.empty
    else:
        choices = "|".join(parameter.choices) or None
        short = ["-k"] if parameter.name == "limit" else []
        shown = parameter.default not in ("", ())
        marker = typer.Option(flag(parameter), *short, help=parameter.description, metavar=choices, show_default=shown)
        default = [] if parameter.kind is list else parameter.default
    position = inspect.Parameter.POSITIONAL_OR_KEYWORD
    return inspect.Parameter(parameter.name, position, default=default, annotation=Annotated[kind, marker])


def given(arguments: dict[str, Any]) -> dict[str, Any]:
    """Items of a list may be repeated options, or one with commas."""
    return {name: ",".join(value) if isinstance(value, list) else value for name, value in arguments.items()}


def _add(operations: Iterable[Operation]) -> None:
    for operation in operations:
        app.command(operation.name.replace("_", "-"))(_command(operation))


def _command(operation: Operation) -> Callable[..., None]:
    @takes_parameters_of(operation)
    def command(
        ctx: typer.Context,
        graph: Source,
        chat: InChat = None,
        person: AsPerson = None,
        as_json: AsJson = False,
        **arguments: Any,
    ) -> None:
        viewer = Viewer(chat, person)
        about = " ".join(str(arguments[p.name]) for p in operation.parameters if p.required)
        show(operation.run(open_index(ctx, graph, viewer, about), given(arguments)), as_json, graph, viewer)

    return command


_add(operation for name, operation in OPERATIONS.items() if name not in WRITTEN_OUT)
