"""Who can read what. Where Discord leaves a doubt, the answer is the guarded one."""

import asyncio
from functools import partial

import discord

from adapters.discord.errors import platform_errors
from adapters.discord.places import ServerChannel, find_channel, server, snowflake
from adapters.lookups import TRUSTED_FOR, UNFOLLOWED_FOR, Lookups
from bot.platform import RefusedError, Standing
from kg.clock import Clock
from kg.types.identity import Openness, Place

# Discord takes 50 calls a second in all.
CALLS_AT_ONCE = 4
RECHECK_PAUSE_SECONDS = 0.2

_READING = discord.Permissions(view_channel=True, read_message_history=True)
_HISTORY = discord.Permissions(read_message_history=True)
_CONNECTING = discord.Permissions(connect=True)


class Rights:
    """Who can read which channel. Roles and overwrites come from the gateway, and members are asked for and kept."""

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client = client
        self._trust = TRUSTED_FOR if client.intents.members else UNFOLLOWED_FOR
        self._members = Lookups(self._fetch_member, clock, CALLS_AT_ONCE)
        self._in_thread = Lookups(self._fetch_in_thread, clock, CALLS_AT_ONCE)
        self._archived = Lookups(self._fetch_archived, clock, CALLS_AT_ONCE)

    async def can_read(self, place: Place, account_id: str) -> bool:
        try:
            member = await self._member(place, account_id)
            channel = await self._channel(place) if member else None
        except RefusedError:
            return False
        if member is None or channel is None or not may_read(channel, member):
            return False
        # Those who manage threads need not have been added.
        if isinstance(channel, discord.Thread) and channel.is_private():
            manages = channel.permissions_for(member).manage_threads
            return manages or await self._in_thread.get((channel.id, member.id), self._trust)
        return True

    async def openness(self, place: Place) -> Openness:
        try:
            channel = await self._channel(place)
        except RefusedError:
            return Openness()
        if channel is None or (ruling := _ruling(channel)) is None:
            return Openness()
        return Openness(public=is_public(channel), history_visible=_nobody_lacks(ruling, _HISTORY))

    async def standing(self, place: Place, account_id: str) -> Standing:
        try:
            member = await self._member(place, account_id)
        except RefusedError:
            member = None
        if member is None or member.pending:
            return Standing()
        # An administrator, and the owner, hold every permission.
        return Standing(admin=member.guild_permissions.manage_guild, full_member=True)

    def follow(self, gateway_event: str) -> None:
        """Given only the event's name: discord.py passes on nothing more about members that it does not keep."""
        if gateway_event in ("READY", "GUILD_CREATE") or gateway_event.startswith("GUILD_MEMBER_"):
            self._members.doubt_all()
        if gateway_event in ("READY", "GUILD_CREATE", "GUILD_MEMBER_REMOVE", "THREAD_MEMBERS_UPDATE"):
            self._in_thread.doubt_all()
        if gateway_event in ("READY", "THREAD_DELETE"):
            self._archived.doubt_all()

    async def recheck(self) -> None:
        for lookups in (self._members, self._in_thread, self._archived):
            await lookups.recheck(partial(asyncio.sleep, RECHECK_PAUSE_SECONDS))
            lookups.drop_unused()

    def stop(self) -> None:
        for lookups in (self._members, self._in_thread, self._archived):
            lookups.stop()

    async def _member(self, place: Place, account_id: str) -> discord.Member | None:
        return await self._members.get((server(self._client, place.space).id, snowflake(account_id)), self._trust)

    async def _channel(self, place: Place) -> ServerChannel | None:
        guild, channel_id = server(self._client, place.space), snowflake(place.id)
        return guild.get_channel_or_thread(channel_id) or await self._archived.get((guild.id, channel_id))

    async def _fetch_member(self, key: tuple[int, int]) -> discord.Member | None:
        guild = server(self._client, key[0])
        async with platform_errors():
            try:
                return await guild.fetch_member(key[1])
            except discord.NotFound:
                return None

    async def _fetch_in_thread(self, key: tuple[int, int]) -> bool:
        """Discord refuses the call for someone who was not added."""
        try:
            async with platform_errors():
                await self._client.http.get_thread_member(*key)
        except RefusedError:
            return False
        return True

    async def _fetch_archived(self, key: tuple[int, int]) -> ServerChannel | None:
        try:
            return await find_channel(self._client, *key)
        except RefusedError:
            return None


def may_read(channel: ServerChannel, member: discord.Member) -> bool:
    """Of a private thread, this says only that its channel can be read."""
    ruling = _ruling(channel)
    return ruling is not None and ruling.permissions_for(member) >= _needed(ruling)


def is_public(channel: ServerChannel) -> bool:
    if isinstance(channel, discord.Thread):
        return not channel.is_private() and channel.parent is not None and is_public(channel.parent)
    age_restricted = getattr(channel, "nsfw", False)
    return not age_restricted and _nobody_lacks(channel, _needed(channel))


def _nobody_lacks(channel: discord.abc.GuildChannel, needed: discord.Permissions) -> bool:
    everyone = channel.guild.default_role
    granted = (everyone.permissions | channel.overwrites_for(everyone).pair()[0]) >= needed
    return granted and not any(overwrite.pair()[1] & needed for overwrite in channel.overwrites.values())


def _ruling(channel: ServerChannel) -> discord.abc.GuildChannel | None:
    """A thread has no overwrites of its own."""
    return channel.parent if isinstance(channel, discord.Thread) else channel


def _needed(channel: discord.abc.GuildChannel) -> discord.Permissions:
    """The text chat of a voice channel is for those who may also connect."""
    return _READING | _CONNECTING if isinstance(channel, discord.VoiceChannel | discord.StageChannel) else _READING
