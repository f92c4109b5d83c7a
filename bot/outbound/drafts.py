"""Showing a reply while it is being written."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from bot.access.clearance import SourcesLostError
from bot.events import Address
from bot.logs import where_raised
from bot.outbound.outbox import Outbox
from bot.outbound.posts import Posts
from bot.platform import Platform, PlatformError, UnavailableError
from kg.store.db.database import StoreError

log = logging.getLogger(__name__)

REPLY_LANE = "reply"
# Telegram's sign of typing lasts five seconds.
WORKING_SECONDS = 4.0
# A reply that is ready sooner than this is simply sent.
GLANCE_SECONDS = 0.7
# How long a turn that is cancelled, as at a shutdown, waits for a send.
PARTING_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class DraftText:
    """A reply as far as it has been written."""

    markdown: Callable[[], str]
    """Most versions are never shown, and need not be made."""
    check: Callable[[], Awaitable[None]]
    """Raises SourcesLostError if it must not be shown."""


Show = Callable[[DraftText], None]


class Draft:
    """A reply as the chat sees it while it is being written."""

    def __init__(self, outbox: Outbox, platform: Platform, to: Address, key: str) -> None:
        self._outbox = outbox
        self._platform = platform
        self._to = to
        self._key = key
        self._latest: DraftText | None = None
        self._posts: Posts | None = None
        self.done = asyncio.Event()

    def show(self, text: DraftText) -> None:
        self._latest = text

    async def take_down(self) -> None:
        with suppress(PlatformError):
            if self._posts:
                await self._posts.show(self._platform, "")

    async def keep_up(self) -> None:
        try:
            await self._keep_up()
        except Exception as error:
            log.error("A reply is not shown while it is being written: %s", where_raised(error))

    async def _keep_up(self) -> None:
        now, signalled = asyncio.get_running_loop().time, float("-inf")
        while not self.done.is_set():
            # Nothing is lost by a failure here: the outbox delivers the finished reply.
            with suppress(PlatformError, StoreError):
                if self._looks_idle and now() - signalled > WORKING_SECONDS:
                    signalled = now()
                    await self._platform.show_working(self._to, True)
                elif self._latest and self._outbox.pacer.admits_draft(self._to.place):
                    await self._update(self._latest)
            with suppress(TimeoutError):
                async with asyncio.timeout(GLANCE_SECONDS):
                    await self.done.wait()
        with suppress(PlatformError):
            await self._platform.show_working(self._to, False)

    @property
    def _looks_idle(self) -> bool:
        """Text that grows is sign enough of work."""
        return self._posts is None or not self._posts.ids or self._latest is None

    async def _update(self, text: DraftText) -> None:
        if self._posts is None:
            self._posts = await self._outbox.begin(self._key, self._to, REPLY_LANE)
            if self._posts is None:
                return
        self._latest, self._posts.check = None, text.check
        if markdown := text.markdown().strip():
            try:
                await self._posts.show(self._platform, markdown, growing=True)
            except SourcesLostError:
                await self.take_down()
            except UnavailableError:
                self._latest = self._latest or text
                raise


@asynccontextmanager
async def drafting(outbox: Outbox, platform: Platform, to: Address, key: str) -> AsyncIterator[Show]:
    draft = Draft(outbox, platform, to, key)
    task = asyncio.create_task(draft.keep_up())
    try:
        yield draft.show
    except SourcesLostError:
        draft.done.set()
        await task
        await draft.take_down()
        raise
    finally:
        # A send that is under way is waited for, or its message would be left unfinished with its id unknown.
        draft.done.set()
        turn = asyncio.current_task()
        with suppress(TimeoutError):
            await asyncio.wait_for(task, PARTING_SECONDS if turn and turn.cancelling() else None)
