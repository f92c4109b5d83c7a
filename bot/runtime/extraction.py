"""Keeping the record in the background, in the chats where it is on."""

import asyncio
import logging
from datetime import timedelta

from bot.actions.recording import RecordPausedError
from bot.app import Kith
from bot.providers import ModelError

log = logging.getLogger(__name__)

LOOK_SECONDS = 60
REST_AFTER_FAILURE_SECONDS = 900
# Switching it on, or an import, must not run up a bill for years of history. That is for the operator to ask for.
BACKGROUND_REACH = timedelta(days=7)


async def keep_extracting(kith: Kith) -> None:
    while kith.models.available:
        try:
            await record_recent(kith)
        except ModelError as error:
            log.log(
                logging.INFO if isinstance(error, RecordPausedError) else logging.WARNING, "The record waits: %s", error
            )
            await asyncio.sleep(REST_AFTER_FAILURE_SECONDS)
        await asyncio.sleep(LOOK_SECONDS)


async def record_recent(kith: Kith) -> None:
    if chats := await kith.recording.chats():
        async for _ in kith.recording.recorder().run(chats, kith.clock() - BACKGROUND_REACH):
            if chats != await kith.recording.chats():
                # It may have been switched off somewhere, and from then on nothing of that chat may be sent.
                return
