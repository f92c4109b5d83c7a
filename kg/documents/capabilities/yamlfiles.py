"""Reading a YAML file into checked values, with the line of whatever is wrong."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import TypeAdapter, ValidationError

from kg.errors import InputError
from kg.textfiles import fault, read_text

Value = TypeVar("Value")

# The largest real registry has a fiftieth of this.
MOST_BYTES = 5 << 20


def read_yaml(path: Path, shape: TypeAdapter[Value], empty: Value) -> Value:
    if path.is_file() and path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path}: larger than {MOST_BYTES >> 20} MB")
    text = read_text(path)
    try:
        values = yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise fault(str(path), mark.line + 1 if mark else 1, f"not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML ({type(error).__name__})") from None
    try:
        return empty if values is None else shape.validate_python(values)
    except ValidationError as errors:
        first = errors.errors()[0]
        key = next((f"`{step}`: " for step in reversed(first["loc"]) if isinstance(step, str)), "")
        cause = first["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list")
        line = _line_of(yaml.compose(text, yaml.SafeLoader), first["loc"])
        raise fault(str(path), line, f"{key}{cause[0].lower()}{cause[1:]}") from None


def _line_of(node: yaml.Node | None, key: Sequence[str | int]) -> int:
    """Of the key, or of as much of it as the file has."""
    for step in key:
        if isinstance(node, yaml.MappingNode):
            node = next((value for name, value in node.value if name.value == str(step)), node)
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
    return int(node.start_mark.line) + 1 if node else 1
