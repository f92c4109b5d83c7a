"""Where the record is kept, and having the cheap model write it within the caps."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.access.audiences import Audiences
from bot.config.schema import Config
from bot.providers import ModelError, Usage
from bot.providers.generator import Generator
from bot.providers.metering import Meter
from kg.memory.memory import Memory
from kg.record.recorder import Recorder, RecordEstimate
from kg.types.messages import Chat

PURPOSE = "extraction"
# The rest of each cap is left for answers.
SHARE_OF_CAPS = 0.5
# These are about the text that was sent. Any other failure would meet the next call too.
OF_THE_TEXT = ("refused", "empty", "overflow")


class RecordPausedError(ModelError):
    """The record has had its share of a spending cap."""

    def __init__(self) -> None:
        super().__init__(
            "the record has stopped at half of a spending cap, and goes on from there once the cap allows", "quota"
        )


@dataclass(frozen=True, slots=True)
class _RecordModel:
    """Turns a failure that is one call's own into an unusable reply, so that one episode cannot block the rest."""

    meter: Meter
    chat: Chat

    async def generate(self, instructions: str, text: str, schema: Mapping[str, Any] | None = None) -> str:
        spending = await self.meter.spending()
        if max(spending.of_daily_cap, spending.of_monthly_cap) >= SHARE_OF_CAPS:
            raise RecordPausedError
        try:
            return await Generator(self.meter.charging(PURPOSE, self.chat.id)).generate(instructions, text, schema)
        except ModelError as error:
            if error.cause in OF_THE_TEXT:
                return ""
            raise


@dataclass(frozen=True, slots=True)
class Recording:
    """The model's work on the record."""

    config: Config
    memory: Memory
    meter: Meter
    audiences: Audiences

    def recorder(self, at_once: int = 1) -> Recorder:
        return Recorder(
            self.memory,
            lambda chat: _RecordModel(self.meter, chat),
            lambda chat: self.audiences.of(chat, None),
            at_once,
        )

    async def chats(self, *, unless_off: bool = False) -> list[Chat]:
        """Those where it is on. When the operator asks for a build, all count in which nobody has switched it off."""
        chats = [chat for chat in await self.memory.store.chats.all() if chat.removed_at is None]
        if unless_off:
            return [chat for chat in chats if self.config.of(chat).record is not False]
        return list(filter(self.config.keeps_record, chats))

    def cost(self, estimate: RecordEstimate) -> float | None:
        """None if there is no model, or its price is not known."""
        model = self.meter.models.cheap_model
        return self.meter.cost(model, Usage(estimate.input_tokens, estimate.output_tokens)) if model else None
