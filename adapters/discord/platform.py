"""Discord as a `Platform`."""

import asyncio
import logging
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

import aiohttp

from adapters.discord.application import Application, offer_commands, read_application
from adapters.discord.backlog import Backlog
from adapters.discord.checkup import lacking_permissions
from adapters.discord.errors import platform_errors
from adapters.discord.gateway import Gateway, configure_library
from adapters.discord.history import Source, pages, read_thread
from adapters.discord.markup import DISCORD
from adapters.discord.places import PLATFORM, ChannelLocation, direct_place_of, find_channel, snowflake, spot_of
from adapters.discord.rest import RestClient
from adapters.discord.rights import Rights
from adapters.discord.sender import Sender
from adapters.lookups import keep_rechecking
from adapters.markup import render
from bot.events import Address, File, Posted
from bot.platform import Checkup, CommandInfo, Inbox, Part, Phrases, RefusedError, Standing, UnavailableError
from kg.clock import Clock
from kg.types.files import Attachment
from kg.types.identity import Openness, Place

log = logging.getLogger(__name__)

PACE_SECONDS = 1.0
"""Discord takes about five messages, and five edits, per channel in five seconds."""

OVERALL_PACE_SECONDS = 1 / 40
"""It takes 50 calls a second in all, and reading needs some."""

CATCH_UP_SECONDS = 5
"""How long a question about rights waits for a dropped connection to resume."""

PARTING_SECONDS = 2
"""How long the inbox is given, at the end, for events that Discord will not send again."""


@dataclass(frozen=True, slots=True)
class _Connection:
    gateway: Gateway
    rest: RestClient
    sender: Sender
    rights: Rights


class DiscordPlatform:
    """Kith's connection to one Discord bot."""

    name = label = PLATFORM

    def __init__(
        self,
        token: str,
        api_url: str,
        gateway_url: str,
        commands: Sequence[CommandInfo],
        clock: Clock,
        phrases: Phrases | None = None,
    ) -> None:
        self._phrases = phrases or Phrases()
        self._token = token.strip()
        self._api_url = api_url.rstrip("/")
        self._gateway_url = gateway_url
        self._commands = commands
        self._clock = clock
        self._backlog = Backlog()
        self._connection: _Connection | None = None

    async def check(self, groups: Sequence[Place] = ()) -> Checkup:
        async with aiohttp.ClientSession() as session:
            checkup = (await read_application(RestClient(session, self._api_url, self._token))).checkup
        configure_library(self._api_url, self._gateway_url)
        return replace(checkup, warnings=(*checkup.warnings, *await lacking_permissions(self._token, groups)))

    async def run(self, inbox: Inbox) -> None:
        configure_library(self._api_url, self._gateway_url)
        async with aiohttp.ClientSession() as session:
            rest = RestClient(session, self._api_url, self._token)
            application = await read_application(rest)
            async with Gateway(
                application.intents, rest, self._backlog, self._commands, self._clock, self._phrases
            ) as gateway:
                async with platform_errors():
                    await gateway.login(self._token)
                await self._offer_commands(rest, application)
                sender = Sender(rest, application.id, self._clock)
                self._connection = _Connection(gateway, rest, sender, gateway.rights)
                rechecking = asyncio.create_task(keep_rechecking(gateway.rights.recheck))
                try:
                    await self._listen(gateway, inbox)
                finally:
                    self._connection = None
                    rechecking.cancel()
                    gateway.rights.stop()

    async def _offer_commands(self, rest: RestClient, application: Application) -> None:
        try:
            await offer_commands(rest, application, self._commands)
        except (RefusedError, UnavailableError) as error:
            log.warning("The slash commands stay as they were: %s", error)

    async def _listen(self, gateway: Gateway, inbox: Inbox) -> None:
        handing_over = asyncio.create_task(self._backlog.hand_over(inbox, self._locate, gateway.own_account))
        try:
            await self._backlog.has_room()
            async with platform_errors(seconds=None):
                await gateway.connect()
            raise UnavailableError("Discord closed the connection")
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            log.exception("discord.py could not read what Discord sent")
            raise UnavailableError(f"Discord sent something unreadable ({type(error).__name__})") from None
        finally:
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._backlog.emptied(), PARTING_SECONDS)
            finally:
                handing_over.cancel()
                await asyncio.wait([handing_over])

    async def _locate(self, guild_id: int, channel_id: int) -> ChannelLocation:
        return spot_of(await find_channel((await self._current()).gateway, guild_id, channel_id))

    @property
    def _up(self) -> _Connection:
        if self._connection is None:
            raise UnavailableError("Kith is not connected to Discord")
        return self._connection

    async def _current(self) -> _Connection:
        """While the gateway is away, a channel may have been closed without Kith hearing of it."""
        connection = self._up
        if not connection.gateway.current.is_set():
            async with platform_errors(CATCH_UP_SECONDS):
                await connection.gateway.current.wait()
        return connection

    def serves(self, place: Place) -> bool:
        return place.platform == PLATFORM and self._connection is not None and self._up.gateway.current.is_set()

    def render(self, markdown: str) -> list[Part]:
        return render(markdown, DISCORD)

    def pace(self, place: Place | None) -> float:
        return PACE_SECONDS if place else OVERALL_PACE_SECONDS

    def answer_address(self, message: Posted) -> Address:
        return Address(message.place, message.thread, reply_to=None if message.place.direct else message.id)

    async def send(self, to: Address, part: Part, key: str) -> str:
        return await self._up.sender.send(to, part, key)

    async def send_file(self, to: Address, file: File) -> None:
        await self._up.sender.send(to, Part("", ""), uuid.uuid4().hex, file)

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        await self._up.sender.edit(to, message_id, part)

    async def delete(self, to: Address, message_id: str) -> None:
        await self._up.sender.delete(to, message_id)

    async def react(self, to: Address, message_id: str, emoji: str) -> None:
        await self._up.sender.react(to, message_id, emoji)

    async def show_working(self, to: Address, working: bool) -> None:
        if working:  # "Typing…" ends by itself.
            await self._up.sender.show_typing(to)

    async def direct_place(self, account_id: str) -> Place:
        return direct_place_of(await self._up.sender.direct_channel(account_id))

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        return await self._up.rest.download(attachment, limit)

    async def can_read(self, place: Place, account_id: str) -> bool:
        return await (await self._current()).rights.can_read(place, account_id)

    async def openness(self, place: Place) -> Openness:
        return await (await self._current()).rights.openness(place)

    async def has_outsiders(self, place: Place) -> bool:
        """A server has no guests: whoever is in one of its channels can read those that are open to all."""
        return False

    async def standing(self, place: Place, account_id: str) -> Standing:
        return await (await self._current()).rights.standing(place, account_id)

    async def thread(self, place: Place, thread: str) -> Sequence[Posted]:
        gateway = (await self._current()).gateway
        assert gateway.user, "a connection is logged in"
        return await read_thread(await find_channel(gateway, place.space, thread), gateway.user)

    async def history(
        self, place: Place, after: datetime, threads: Sequence[str] = ()
    ) -> AsyncIterator[Sequence[Posted]]:
        gateway = (await self._current()).gateway
        assert gateway.user, "a connection is logged in"
        if place.direct:
            channel: Source = gateway.get_partial_messageable(snowflake(place.id))
        else:
            channel = await find_channel(gateway, place.space, place.id)
        async for page in pages(channel, after, gateway.user):
            yield page
