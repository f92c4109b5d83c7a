"""An operation's parameters, read from its signature: for JSON schemas, command lines and checking arguments."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args, get_origin

from kg.errors import InputError
from kg.graphs.core.records import as_number

# No name or question is longer, and the patterns that read questions stay quick.
LONGEST_TEXT = 2000
JSON_TYPES: dict[type, str] = {str: "string", int: "integer", float: "number", bool: "boolean", list: "array"}
EXPECTED = {str: "text", int: "a whole number", float: "a number", bool: "true or false", list: "a list of texts"}
TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Between:
    """The bounds of a numeric parameter."""

    least: float
    most: float


NodeName = Annotated[str, "A node's id, name or alias."]
Goal = Annotated[str, "What is to be done, in plain words."]
Limit = Annotated[int, "How many to list at most.", Between(1, 10_000)]
Offset = Annotated[int, "How many to skip.", Between(0, 10**9)]
Depth = Annotated[int, "How many edges away to look.", Between(1, 1_000_000)]


@dataclass(frozen=True)
class Parameter:
    """One parameter of a query."""

    name: str
    description: str
    kind: type
    required: bool
    default: Any
    choices: tuple[str, ...] = ()
    bounds: Between | None = None

    @property
    def schema(self) -> dict[str, Any]:
        schema: dict[str, Any] = {"type": JSON_TYPES[self.kind], "description": self.description}
        if self.kind is list:
            schema["items"] = {"type": "string"}
        if self.choices:
            schema["enum"] = list(self.choices)
        if self.bounds:
            schema |= {"minimum": self.bounds.least, "maximum": self.bounds.most}
        if not self.required:
            schema["default"] = list(self.default) if self.kind is list else self.default
        return schema

    def check(self, given: object) -> Any:
        """The value in its own type. Text is accepted for any, as query strings and chat commands have nothing else."""
        value = _converted(given, self.kind)
        if value is None:
            raise InputError(f"{self.name} must be {EXPECTED[self.kind]}")
        if self.choices and value not in self.choices:
            raise InputError(f"{self.name} must be one of {', '.join(self.choices)}")
        if self.bounds and not self.bounds.least <= value <= self.bounds.most:
            raise InputError(f"{self.name} must be between {self.bounds.least:,} and {self.bounds.most:,}")
        if self.kind in (str, list):
            text = "".join(value)
            if self.required and not text.strip():
                raise InputError(f"{self.name} must not be empty")
            if len(text) > LONGEST_TEXT:
                raise InputError(f"{self.name} must not be longer than {LONGEST_TEXT:,} characters")
        return value


def parameters_of(function: Callable[..., object]) -> tuple[Parameter, ...]:
    """All but the first, which takes the graph. Each is `Annotated[type, description]`, perhaps with `Between`."""
    found = []
    for parameter in list(inspect.signature(function).parameters.values())[1:]:
        annotation, description, *bounds = get_args(parameter.annotation)
        choices = get_args(annotation) if get_origin(annotation) is Literal else ()
        kind = str if choices else list if get_origin(annotation) else annotation
        required = parameter.default is inspect.Parameter.empty
        default = None if required else parameter.default
        found.append(Parameter(parameter.name, description, kind, required, default, choices, *bounds))
    return tuple(found)


def _converted(given: object, kind: type) -> Any:
    if kind is bool:
        return TRUTH.get(str(given).lower())
    if kind is list:
        items = [item for part in given.split(",") if (item := part.strip())] if isinstance(given, str) else given
        return [_converted(item, str) or "" for item in items] if isinstance(items, list | tuple) else None
    if kind is str:
        plain = isinstance(given, str | int) and not isinstance(given, bool)
        return str(given).encode(errors="replace").decode() if plain else None
    number = as_number(given)
    if kind is int and number is not None:
        return int(number) if number.is_integer() else None
    return number
