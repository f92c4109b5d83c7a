"""The models, as `kg` asks for them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from bot.providers import Budget, Completion, Media, PromptTurn, Request
from kg.errors import KithError
from kg.tokens import count_tokens, cut_to_tokens


class Completes(Protocol):
    """Something that gets a model's answer, metered or not."""

    async def complete(self, build: Callable[[Budget], Request], *, cheap: bool = False) -> Completion: ...


@dataclass(frozen=True, slots=True)
class Generator:
    """A `SeeingModel` for background work. Text goes to the cheap model, and pictures to the one that answers."""

    models: Completes

    async def generate(self, instructions: str, text: str, schema: Mapping[str, Any] | None = None) -> str:
        def build(budget: Budget) -> Request:
            fitted = cut_to_tokens(text, budget.input_tokens - count_tokens(f"{instructions}{schema or ''}"))
            return Request((instructions,), (PromptTurn("user", fitted),), budget.output_tokens, schema=schema)

        return (await self.models.complete(build, cheap=True)).text

    async def look(self, instructions: str, jpeg: bytes) -> str:
        turn = PromptTurn("user", instructions, (Media("image/jpeg", jpeg, "page.jpg"),))
        answer = await self.models.complete(lambda budget: Request((instructions,), (turn,), budget.output_tokens))
        if answer.truncated:
            raise KithError("the model's answer was cut off")
        return answer.text
