"""Having the model read finished episodes for facts: in the background, or when the operator asks."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from bot.app import Kith
from bot.providers import ModelError
from bot.providers.generator import Generator
from kg.memory.model_pass import ExtractionProgress, read_unread
from kg.types.messages import Chat

log = logging.getLogger(__name__)

PURPOSE = "extraction"
LOOK_SECONDS = 60
REST_AFTER_FAILURE_SECONDS = 900
# Switching it on, or an import, must not run up a bill for years of history. That is for the operator to ask for.
BACKGROUND_REACH = timedelta(days=7)
# The rest of each cap is left for answers.
BACKGROUND_SHARE = 0.5
# These are about the text that was sent. Any other failure would meet the next batch too.
OF_THE_BATCH = ("refused", "empty", "overflow")


@dataclass(frozen=True, slots=True)
class _Patient:
    """Turns a failure that is the batch's own into an unusable answer, so that one batch cannot block the rest."""

    model: Generator

    async def generate(self, instructions: str, text: str, schema: Mapping[str, Any] | None = None) -> str:
        try:
            return await self.model.generate(instructions, text, schema)
        except ModelError as error:
            if error.cause in OF_THE_BATCH:
                return ""
            raise


async def extract_with_model(
    kith: Kith, *, since: datetime | None = None, chats: Collection[int] | None = None
) -> AsyncIterator[ExtractionProgress]:
    """Yields the running total after each batch. Raises `KithError` when no model answers, or at a cap."""
    kith.models.require()

    def model_for(chat: Chat) -> _Patient:
        return _Patient(Generator(kith.meter.charging(PURPOSE, chat.id)))

    total = ExtractionProgress()
    async for step in read_unread(kith.memory, model_for, since=since, chats=chats):
        total += step
        yield total


async def keep_extracting(kith: Kith) -> None:
    while kith.config.memory.model_extraction and kith.models.available:
        try:
            await extract_recent(kith)
        except ModelError as error:
            log.warning("The model's search for facts is put off: %s", error)
            await asyncio.sleep(REST_AFTER_FAILURE_SECONDS)
        await asyncio.sleep(LOOK_SECONDS)


async def extract_recent(kith: Kith) -> None:
    steps = extract_with_model(kith, since=kith.clock() - BACKGROUND_REACH)
    while await _affordable(kith) and await anext(steps, None) is not None:
        pass


async def _affordable(kith: Kith) -> bool:
    spending = await kith.meter.spending()
    return max(spending.of_daily_cap, spending.of_monthly_cap) < BACKGROUND_SHARE
