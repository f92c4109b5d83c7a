"""The models, as `kg` asks for them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from bot.providers import Budget, Completion, PromptTurn, Request
from kg.tokens import count_tokens, cut_to_tokens


class Completes(Protocol):
    """Something that gets a model's answer, metered or not."""

    async def complete(self, build: Callable[[Budget], Request], *, cheap: bool = False) -> Completion: ...


@dataclass(frozen=True, slots=True)
class Generator:
    """A `LanguageModel` for work in the background, which goes to the cheap model."""

    models: Completes

    async def generate(self, instructions: str, text: str, schema: Mapping[str, Any] | None = None) -> str:
        def build(budget: Budget) -> Request:
            fitted = cut_to_tokens(text, budget.input_tokens - count_tokens(f"{instructions}{schema or ''}"))
            return Request((instructions,), (PromptTurn("user", fitted),), budget.output_tokens, schema=schema)

        return (await self.models.complete(build, cheap=True)).text
