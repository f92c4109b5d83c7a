"""How `kg` asks a language model, without knowing any provider."""

from collections.abc import Mapping
from typing import Any, Protocol


class LanguageModel(Protocol):
    """What `kg` needs of a language model."""

    async def generate(self, instructions: str, text: str, schema: Mapping[str, Any] | None = None) -> str:
        """The model's answer, as JSON text if a schema is given. Raises `KithError` when there is none to be had."""


class SeeingModel(LanguageModel, Protocol):
    """A language model that takes pictures too."""

    async def look(self, instructions: str, jpeg: bytes) -> str:
        """Raises a `KithError` unless the answer is whole."""
