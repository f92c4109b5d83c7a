"""Remembering what is in the files that people share, in the chats where a moderator has switched that on."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any

from bot.access.connections import Connections
from bot.config.schema import SHARED_FILES, Config
from bot.documents import Pipeline, default_filing
from bot.files.pictures import described, is_picture
from bot.jobs import MessageJob, job
from bot.platform import UnavailableError
from bot.providers import ModelError
from bot.providers.generator import Generator
from bot.providers.metering import Meter
from kg.documents.errors import UnreadableError
from kg.documents.library import Library
from kg.documents.readers.formats import FOREIGN, SUFFIXES
from kg.errors import KithError
from kg.store.db.database import StoreError
from kg.store.messages.copies import files_key
from kg.store.queue import NewJob
from kg.store.store import Store
from kg.types.audience import OPERATOR
from kg.types.documents import SHARED, SHARED_BY, RawSource
from kg.types.files import Attachment, MessageFile
from kg.types.messages import Chat, Message

log = logging.getLogger(__name__)

# The rest of each cap is left for answers.
SHARE_OF_CAPS = 0.5
# These would meet any other picture too, and pass.
OUTAGES = ("key", "quota", "busy")


async def queue_shared(store: Store, chat: Chat, message: Message) -> bool:
    """Has the message's documents and pictures wait to be read, if the chat had agreed to that when it was sent."""
    since = chat.settings.get(SHARED_FILES)
    if not since or message.time < datetime.fromisoformat(since):
        return False
    files = [file.number for file in await store.files.of(OPERATOR, [message.id]) if _is_wanted(file.attachment)]
    await store.files.queue(message.id, files)
    return bool(files)


def reading_job(key: str, chat: Chat, message_id: int) -> NewJob:
    return job(key, chat.place.platform, f"files {chat.id}", MessageJob("files", message_id))


def _is_wanted(file: Attachment) -> bool:
    """Films, archives and programs are no documents. An old office format is one, and counts as unread."""
    return is_picture(file) or PurePosixPath(file.name).suffix.lower() in (*SUFFIXES, *FOREIGN)


@dataclass(slots=True)
class _Eyes:
    """The model for one file. It notes when a file should wait rather than fail."""

    meter: Meter
    message: Message
    must_wait: bool = False
    has_begun: bool = False

    @property
    def _model(self) -> Generator:
        return Generator(self.meter.charging("documents", self.message.chat_id, self.message.speaker_id))

    async def has_room(self) -> bool:
        spending = await self.meter.spending()
        return max(spending.of_daily_cap, spending.of_monthly_cap) < SHARE_OF_CAPS

    async def generate(self, instructions: str, text: str, schema: Mapping[str, Any] | None = None) -> str:
        return await self._model.generate(instructions, text, schema)

    async def look(self, instructions: str, jpeg: bytes) -> str:
        try:
            # A scan that was begun is finished, since it would be paid for twice.
            if not (self.has_begun or await self.has_room()):
                raise ModelError("shared files have had their share of a spending cap", "quota")
            self.has_begun = True
            return await self._model.look(instructions, jpeg)
        except ModelError as error:
            self.must_wait = error.cause in OUTAGES
            raise


@dataclass(frozen=True, slots=True)
class SharedFiles:
    """Reads the files that wait. Nobody asked for one, so nobody is told of it; `files` gives the counts."""

    config: Config
    store: Store
    library: Library
    pipeline: Pipeline
    connections: Connections
    meter: Meter

    async def read_waiting(self, chat: Chat, first: int) -> None:
        """From that message on. What has to wait for a cap or an outage holds up no other file."""
        model_is_away = False
        for file in await self.store.files.waiting(chat.id, first):
            found = await self.store.messages.by_id(OPERATOR, [file.message_id])
            if (message := found.get(file.message_id)) and not (model_is_away and is_picture(file.attachment)):
                eyes = _Eyes(self.meter, message)
                await self._read(chat, message, file, eyes)
                model_is_away |= eyes.must_wait
        await self.library.remove((await self.store.files.documents(chat.id))[self.config.documents.max_shared :])

    async def retry(self, now: datetime) -> None:
        """Looks again at what waits, once an hour."""
        waiting = await self.store.files.first_waiting()
        chats = (await self.store.chats.by_id(waiting)).values() if waiting else ()
        jobs = [reading_job(f"files {c.id} {now:%F %H}", c, waiting[c.id]) for c in chats]
        await self.store.inbox.add(jobs, now)

    async def _read(self, chat: Chat, message: Message, file: MessageFile, eyes: _Eyes) -> None:
        files, picture = self.store.files, is_picture(file.attachment)
        if not await self._is_agreed(message) or (picture and not self.meter.models.available):
            await files.set_state(file, None)
        elif file.attempts >= self.config.documents.attempts:
            await files.set_state(file, "failed")
        elif picture and not await eyes.has_room():
            eyes.must_wait = True
        # The attempt is counted first, in case the file ends the process.
        elif self.connections.serving(chat.place) and await files.set_state(file, "waiting", file.attempts + 1):
            try:
                await self._learn(chat, message, file, eyes)
            except UnavailableError as error:
                log.warning("A shared file will be fetched again: %s", error)
            except StoreError:
                raise
            except KithError:
                await files.set_state(file, "waiting" if eyes.must_wait else "failed", file.attempts)

    async def _is_agreed(self, message: Message) -> bool:
        chat = await self.store.chats.get(message.chat_id)
        speaker = (await self.store.people.by_id([message.speaker_id]))[message.speaker_id]
        return bool(chat and chat.settings.get(SHARED_FILES)) and not speaker.opted_out

    async def _learn(self, chat: Chat, message: Message, file: MessageFile, eyes: _Eyes) -> None:
        reader, attachment = self.pipeline.reader, file.attachment
        if (platform := self.connections.serving(chat.place)) is None:
            raise UnavailableError(f"{chat.place.platform} is not connected")
        data = await platform.download(attachment, reader.most_bytes)
        if is_picture(attachment):
            raw = await described(eyes, attachment.name, data, self.config.of(chat).language)
        else:
            raw = RawSource(data, attachment.name, named=True)
        source = f"{SHARED}{message.id}/{file.number}"
        read = await reader.raw(source, raw, message.link, eyes if self.meter.models.available else None)
        if isinstance(read.content, UnreadableError):
            raise read.content
        if eyes.must_wait:
            raise UnreadableError("the model did not get to all its scans")
        filing = replace(
            default_filing(self.config),
            chat_id=chat.id,
            speaker_id=message.speaker_id,
            time=message.time,
            metadata={SHARED_BY: message.speaker},
        )
        embedded = await self.library.prepare(read, filing)
        async with self.store.transaction():
            # Its message may have been forgotten meanwhile.
            if await self.store.files.set_state(file, "waiting"):
                document = (await self.library.commit(read, filing, embedded)).document_id
                await self.store.files.set_state(file, "read", document_id=document)
                await self.store.copies.add("document", document or 0, [files_key(chat.id, message.outside_id)])
