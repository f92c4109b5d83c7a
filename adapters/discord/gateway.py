"""The connection to Discord's gateway. discord.py keeps it alive, resumes it, and keeps channels and roles current."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from adapters.discord.backlog import Backlog, FreshSession
from adapters.discord.listener import Listener
from adapters.discord.places import PLATFORM
from adapters.discord.rest import RestClient
from adapters.discord.rights import Rights
from bot.platform import CommandInfo, Phrases, UnavailableError
from kg.clock import Clock
from kg.types.identity import Account

log = logging.getLogger(__name__)

RESUMING_SECONDS = 120
"""Discord keeps a session for a few minutes. After that it is better to report the outage and start afresh."""

LONGEST_RATE_LIMIT_SECONDS = 30
"""A longer wait is handed to the caller. discord.py accepts no lower value."""


def configure_library(api_url: str, gateway_url: str) -> None:
    """discord.py keeps all of this for the whole process, and has no other way to be told."""
    Route.BASE = api_url
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    for name in ("discord.gateway", "discord.http"):
        logging.getLogger(name).addFilter(_above_debug)


def _above_debug(record: logging.LogRecord) -> bool:
    """At debug level it logs whole payloads, with interaction tokens and whatever people wrote."""
    return record.levelno > logging.DEBUG


class Gateway(discord.Client):
    """The library's client, with its events taken in order."""

    def __init__(
        self,
        intents: discord.Intents,
        rest: RestClient,
        backlog: Backlog,
        commands: Sequence[CommandInfo],
        clock: Clock,
        phrases: Phrases,
    ) -> None:
        super().__init__(
            intents=intents,
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT_SECONDS,
        )
        self.current = asyncio.Event()
        """Set while what is known of channels and roles is up to date."""
        self._backlog = backlog
        self._listener = Listener(self, rest, backlog, commands, clock, phrases)
        self.rights = Rights(self, clock)
        self._down_since: float | None = None

    async def own_account(self) -> Account:
        await self.current.wait()
        assert self.user is not None
        return Account(PLATFORM, str(self.user.id), self.user.display_name, self.user.name, is_bot=True)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Takes each event at once. discord.py would start a task for it, and tasks overtake each other."""
        self._follow_connection(event)
        if event == "socket_event_type":
            self.rights.follow(args[0])
        if handler := getattr(self._listener, f"on_{event}", None):
            try:
                handler(*args)
            except Exception:
                log.exception("Discord's %s event could not be read", event)

    def _follow_connection(self, event: str) -> None:
        """What is raised here ends `connect`."""
        if event == "disconnect":
            self._lost()
        elif event == "message" and self._backlog.is_full:
            raise UnavailableError("Too many of Discord's events are waiting to be stored")
        elif event == "connect":
            self._down_since = None
            self._backlog.add(FreshSession())
        # discord.py says "ready" only two seconds after the last server came, in case there is one more.
        all_here = event in ("connect", "guild_available") and not any(guild.unavailable for guild in self.guilds)
        if event in ("ready", "resumed") or (all_here and self._down_since is None):
            self._down_since = None
            self.current.set()

    def _lost(self) -> None:
        self.current.clear()
        now = asyncio.get_running_loop().time()
        self._down_since = self._down_since or now
        # With no socket yet, discord.py would go on to resume a session that it never had, and crash.
        if not self.ws or now - self._down_since > RESUMING_SECONDS:
            raise UnavailableError("Discord's gateway cannot be reached") from None
