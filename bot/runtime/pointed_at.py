"""Getting what a question or `learn` points at into the store, before anything looks for it there."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.app import Kith
from bot.events import Invoked
from bot.files.downloads import AttachmentError
from bot.inbound.earlier import EarlierInThread
from bot.jobs import QuestionJob
from bot.turn.context import Question
from bot.turn.pointing import SHARED_THING
from bot.turn.voice import transcribe
from kg.types.audience import OPERATOR

# Telegram sends each item of an album as a message of its own, and never says how many there are.
ALBUM_SECONDS = 1.0


async def wait_for_album(kith: Kith, asked: QuestionJob) -> None:
    if asked.attachments and any(file.album for file in await kith.store.files.of(OPERATOR, [asked.message_id])):
        await asyncio.sleep(ALBUM_SECONDS)


async def with_what_it_points_at(kith: Kith, question: Question) -> Question:
    if thread := question.last.thread:
        asked = [message.outside_id for message in question.messages]
        about_a_file = bool(SHARED_THING.search(question.text) or not question.has_words)
        if thread not in asked and not await _earlier(kith).fetch(
            question.chat, thread, asked, about_a_file=about_a_file
        ):
            question = replace(question, root_unseen=True)
    await _transcribe_parents(kith, question, [message.reply_to for message in question.messages if message.reply_to])
    return question


async def before_learning(kith: Kith, event: Invoked) -> None:
    if event.album:
        await asyncio.sleep(ALBUM_SECONDS)
    if event.thread and not event.attachments:
        chat = await kith.store.chats.ensure(event.place)
        await _earlier(kith).fetch(chat, event.thread, [event.id], about_a_file=True)


def _earlier(kith: Kith) -> EarlierInThread:
    return EarlierInThread(kith.config, kith.memory, kith.access, kith.connections)


async def _transcribe_parents(kith: Kith, question: Question, outside_ids: Sequence[str]) -> None:
    """The turn tells the asker of a voice note that still has no words."""
    store, chat = kith.store, question.chat
    if not (outside_ids and kith.models.can_transcribe):
        return
    for message in await store.messages.find(OPERATOR, chat.id, outside_ids):
        voices = [file.attachment for file in await store.files.of(OPERATOR, [message.id]) if file.attachment.voice]
        if voices and not (await store.people.by_id([message.speaker_id]))[message.speaker_id].opted_out:
            with suppress(AttachmentError):
                await transcribe(kith.memory, kith.meter, kith.connections, chat, message, voices[0])
