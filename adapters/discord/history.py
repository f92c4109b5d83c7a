"""What was said in a channel while Kith was not listening."""

from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from datetime import datetime

import discord

from adapters.discord.errors import platform_errors
from adapters.discord.places import ChannelLocation, ServerChannel, direct_place_of, spot_of
from adapters.discord.rights import may_read
from adapters.discord.text import is_spoken, posted
from bot.events import Posted
from bot.platform import RefusedError

Source = ServerChannel | discord.PartialMessageable
"""The latter is a direct chat, of which only the id is known."""

PAGE = 100
"""The most that Discord gives in one call."""

LATEST_IN_THREAD = 20

LISTING_SECONDS = 300
"""A busy forum has many pages of archived threads."""


async def pages(channel: Source, after: datetime, kith: discord.ClientUser) -> AsyncIterator[Sequence[Posted]]:
    """A thread comes whole before the page that holds its root, so resuming from that page loses none of it."""
    # Discord would answer with an empty list, as if nothing had been said.
    if isinstance(channel, ServerChannel) and not may_read(channel, channel.guild.me):
        raise RefusedError(f"Kith needs View Channel and Read Message History in #{channel.name}")
    since = max(discord.utils.time_snowflake(after) - 1, 0)
    threads = deque(await _open_threads(channel, after, since))

    async def threads_up_to(last_id: float) -> AsyncIterator[list[discord.Message]]:
        while threads and threads[0].id <= last_id:
            try:
                async for page in _raw_pages(threads.popleft(), since):
                    yield page
            except RefusedError:
                continue  # Deleted since it was listed.

    async def in_order() -> AsyncIterator[list[discord.Message]]:
        async for page in _raw_pages(channel, since):
            async for thread_page in threads_up_to(page[-1].id):
                yield thread_page
            yield page
        async for thread_page in threads_up_to(float("inf")):
            yield thread_page

    async for page in in_order():
        source = page[0].channel
        spot = spot_of(source) if isinstance(source, ServerChannel) else ChannelLocation(direct_place_of(source.id))
        messages = (posted(message, spot, kith) for message in page if is_spoken(message, kith))
        if said := [message for message in messages if message.text or message.attachments]:
            yield said


async def read_thread(thread: ServerChannel, kith: discord.ClientUser) -> list[Posted]:
    """A thread has the id of its first message, which is in the channel above it unless that is a forum."""
    if not isinstance(thread, discord.Thread):
        return []
    home = thread.parent if isinstance(thread.parent, discord.TextChannel) else thread
    async with platform_errors():
        found = {message.id: message async for message in thread.history(limit=LATEST_IN_THREAD)}
        # A thread may have been opened without a message.
        with suppress(discord.NotFound):
            found[thread.id] = await home.fetch_message(thread.id)
    return [
        posted(message, spot_of(home if number == thread.id else thread), kith)
        for number, message in sorted(found.items())
        if is_spoken(message, kith)
    ]


async def _raw_pages(channel: Source, since: int) -> AsyncIterator[list[discord.Message]]:
    if not isinstance(channel, discord.abc.Messageable):
        return  # A forum holds nothing but threads.
    while True:
        async with platform_errors():
            page = [each async for each in channel.history(limit=PAGE, after=discord.Object(since), oldest_first=True)]
        if page:
            yield page
        if len(page) < PAGE:
            return
        since = page[-1].id


async def _open_threads(channel: Source, after: datetime, since: int) -> list[discord.Thread]:
    """Those with something new in them, oldest first."""
    if not isinstance(channel, discord.TextChannel | discord.ForumChannel):
        return []
    threads = {}
    async with platform_errors(LISTING_SECONDS):
        # The most recently archived come first, and nothing is said in a thread once it is archived.
        async for thread in channel.archived_threads(limit=None):
            if thread.archive_timestamp < after:
                break
            threads[thread.id] = thread
    threads |= {thread.id: thread for thread in channel.threads if not thread.is_private()}
    return [thread for _, thread in sorted(threads.items()) if (thread.last_message_id or 0) > since]
