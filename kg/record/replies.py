"""The JSON in which the model answers both steps."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

Shape = TypeVar("Shape", bound=BaseModel)

CODE_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")
STRING, INTEGER = {"type": "string"}, {"type": "integer"}


def array_of(items: object) -> dict[str, Any]:
    return {"type": "array", "items": items}


def object_of(properties: dict[str, Any]) -> dict[str, Any]:
    """In the strict form that every provider takes."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def parsed(shape: type[Shape], reply: str) -> Shape | None:
    """None if the reply does not fit, as when it was cut off."""
    try:
        return shape.model_validate_json(CODE_FENCE.sub("", reply))
    except ValidationError:
        return None
