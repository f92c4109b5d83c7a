"""Learning what people ask Kith to. A request is on disk until they have been told how it went."""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from bot.access.connections import Connections
from bot.config.schema import Config
from bot.documents import Pipeline, default_filing
from bot.events import Address, Reply
from bot.files.pictures import described, is_picture
from bot.locales.notices import Notices
from bot.markdown import Markdown, link
from bot.outbound.outbox import Outbox, Outgoing
from bot.platform import PlatformError, UnavailableError
from bot.providers.generator import Generator
from bot.providers.metering import Meter
from kg.clock import Clock
from kg.documents.errors import UnreadableError
from kg.documents.library import Library
from kg.errors import KithError
from kg.store.db.database import StoreError
from kg.store.documents.documents import EVERYTHING
from kg.store.documents.requests import DocumentRequest
from kg.store.store import Store
from kg.types.documents import Document, Filing, RawSource
from kg.types.files import Attachment
from kg.types.messages import Chat

if TYPE_CHECKING:
    from kg.documents.sources import SourceContent

# Someone is waiting, so it goes before what `kith ingest` queues unless that is given a higher one.
PRIORITY = 5
AT_ONCE = 2
DOWNLOAD_RETRY = timedelta(seconds=10)
BUSY_SECONDS, IDLE_SECONDS = 0.2, 5.0


@dataclass(frozen=True, slots=True)
class LearnRequest:
    """Something to learn, and where to say that it is done."""

    to: Address
    what: str | Attachment
    """A link or a file."""
    message: str | None = None
    """The id of the message that holds it, if that is not the request's own."""
    link: str | None = None
    """To that message."""

    @property
    def name(self) -> str:
        return self.what if isinstance(self.what, str) else self.what.name


LEARN_REQUEST = TypeAdapter(LearnRequest)


@dataclass(frozen=True, slots=True)
class Learning:
    """Fetches and stores what people asked Kith to learn, and tells them how it went."""

    config: Config
    store: Store
    library: Library
    pipeline: Pipeline
    connections: Connections
    meter: Meter
    outbox: Outbox
    notices: Notices
    clock: Clock

    async def run(self) -> None:
        """The workers, and the requests that wait for them."""
        requests, reading = self.store.documents.requests, dict[int, asyncio.Task[None]]()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.pipeline.workers.run())
            while True:
                requests.added.clear()
                reading = {request: task for request, task in reading.items() if not task.done()}
                for request in (due := await requests.due(self.clock())):
                    learn = LEARN_REQUEST.validate_json(request.payload)
                    if request.document_id is not None:
                        await self._tell_if_done(request, request.document_id, learn)
                    elif (
                        request.id not in reading
                        and len(reading) < AT_ONCE
                        and self.connections.serving(learn.to.place)
                    ):
                        reading[request.id] = tasks.create_task(self._attempt(request, learn))
                with suppress(TimeoutError):
                    async with asyncio.timeout(BUSY_SECONDS if due else IDLE_SECONDS):
                        await requests.added.wait()

    async def learn_now(self, chat: Chat, speaker_id: int, learn: LearnRequest) -> Markdown:
        """For a caller who waits, as in the terminal. Extraction is left to the workers."""
        read = await self._read(chat, speaker_id, learn)
        if isinstance(read.content, UnreadableError):
            return self.notices.say(chat, "learn_failed", name=learn.name, reason=read.content)
        taken = await self.library.take(read, self._filing(chat.id, speaker_id))
        return self._outcome(chat, learn, await self._document(taken.document_id), taken.outcome == "unchanged")

    async def _attempt(self, request: DocumentRequest, learn: LearnRequest) -> None:
        requests, attempts = self.store.documents.requests, self.config.documents.attempts
        if not await requests.attempt(request) or not (chat := await self.store.chats.get(request.chat_id)):
            return
        try:
            if request.attempts >= attempts:
                raise UnreadableError(f"it went wrong {attempts} times")
            read = await self._read(chat, request.speaker_id, learn)
            if isinstance(read.content, UnreadableError):
                raise read.content
        except (UnreadableError, PlatformError) as error:
            if isinstance(error, UnavailableError) and request.attempts + 1 < attempts:
                await requests.postpone(request, self.clock() + DOWNLOAD_RETRY)
            else:
                reason = str(error).rstrip(".")
                await self._tell(request, learn, self.notices.say(chat, "learn_failed", name=learn.name, reason=reason))
            return
        filing = self._filing(chat.id, request.speaker_id)
        embedded = await self.library.prepare(read, filing)
        async with self.store.transaction():
            # Its chat or its sender may have been forgotten meanwhile.
            if await requests.set_document(request, None):
                taken = await self.library.commit(read, filing, embedded)
                await requests.set_document(request, taken.document_id)
                if taken.outcome != "unchanged" and taken.document_id:
                    await self.store.copies.add(
                        "document", taken.document_id, await self.store.copies.originals("request", request.id)
                    )
                if taken.outcome == "unchanged":
                    known = await self._document(taken.document_id)
                    await self._tell(request, learn, self._outcome(chat, learn, known, known_before=True))

    async def _read(self, chat: Chat, speaker_id: int, learn: LearnRequest) -> "SourceContent":
        reader = self.pipeline.reader
        if isinstance(learn.what, str):
            return await reader.url(learn.what)
        if (learn.what.size or 0) > reader.most_bytes:
            raise UnreadableError(f"it is larger than {self.config.documents.max_megabytes} MB")
        if (platform := self.connections.serving(learn.to.place)) is None:
            raise UnavailableError(f"{learn.to.place.platform} is not connected")
        content = await platform.download(learn.what, reader.most_bytes)
        if is_picture(learn.what):
            # Phones give all pictures one name.
            source = f"upload:{speaker_id}/{hashlib.sha256(content).hexdigest()[:12]}/{learn.name}"
            return await reader.raw(source, await self._described(chat, speaker_id, learn.name, content), learn.link)
        media_type, _, _ = learn.what.media_type.partition(";")
        # Two people's notes.txt are two documents.
        return await reader.raw(
            f"upload:{speaker_id}/{learn.name}", RawSource(content, learn.name, media_type=media_type), learn.link
        )

    async def _described(self, chat: Chat, speaker_id: int, name: str, picture: bytes) -> RawSource:
        if not self.meter.models.available:
            raise UnreadableError("it is a picture, and no model is set up to look at it")
        model = Generator(self.meter.charging("documents", chat.id, speaker_id))
        try:
            return await described(model, name, picture, self.config.of(chat).language)
        except (UnreadableError, StoreError):
            raise
        except KithError:
            raise UnreadableError("it is a picture, and the model could not look at it") from None

    def _filing(self, chat_id: int, speaker_id: int) -> Filing:
        return replace(default_filing(self.config), chat_id=chat_id, speaker_id=speaker_id, priority=PRIORITY)

    async def _document(self, document_id: int | None) -> Document | None:
        return next(iter((await self.store.documents.by_id(EVERYTHING, [document_id or 0])).values()), None)

    async def _tell_if_done(self, request: DocumentRequest, document_id: int, learn: LearnRequest) -> None:
        document = await self._document(document_id)
        if document and document.state in ("pending", "processing"):
            return
        if chat := await self.store.chats.get(request.chat_id):
            await self._tell(request, learn, self._outcome(chat, learn, document, known_before=False))

    def _outcome(self, chat: Chat, learn: LearnRequest, document: Document | None, known_before: bool) -> Markdown:
        if document is None:
            return self.notices.say(chat, "learn_overtaken", name=learn.name)
        title = link(document.title, document.link)
        if known_before:
            return self.notices.say(chat, "learn_known", title=title)
        notice = "learned_in_part" if document.state in ("failed", "skipped") else "learned"
        done = self.notices.say(chat, notice, title=title, passages=document.chunks, reason=document.reason)
        if not document.left_out:
            return done
        return Markdown(f"{done} {self.notices.say(chat, 'file_in_part', name=learn.name, parts=document.left_out)}")

    async def _tell(self, request: DocumentRequest, learn: LearnRequest, text: Markdown) -> None:
        async with self.store.transaction():
            if await self.store.documents.requests.delete(request):
                await self.outbox.post(f"learned {request.id}", Outgoing(learn.to, Reply(text)))
