"""Who can read what. Where Discord leaves a doubt, the answer is the guarded one."""

import asyncio

import discord

from adapters.discord.errors import platform_errors
from adapters.discord.places import ServerChannel, find_channel, server, snowflake
from bot.platform import RefusedError, Standing
from kg.types.identity import Openness, Place

_READING = discord.Permissions(view_channel=True, read_message_history=True)
_HISTORY = discord.Permissions(read_message_history=True)
_CONNECTING = discord.Permissions(connect=True)


class Rights:
    """Roles and overwrites come from the gateway. A member is always asked for, as it may not tell who left."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._lookups: dict[tuple[int, str], asyncio.Task[discord.Member | None]] = {}

    async def can_read(self, place: Place, account_id: str) -> bool:
        try:
            member = await self._member(place, account_id)
            channel = await find_channel(self._client, place.space, place.id)
            if member is None or not may_read(channel, member):
                return False
            if isinstance(channel, discord.Thread) and channel.is_private():
                await _confirm_in_thread(channel, member)
        except RefusedError:
            return False
        return True

    async def openness(self, place: Place) -> Openness:
        try:
            channel = await find_channel(self._client, place.space, place.id)
        except RefusedError:
            return Openness()
        if (ruling := _ruling(channel)) is None:
            return Openness()
        # A server has no guests: whoever is in one of its channels can read those that are open to all.
        return Openness(public=is_public(channel), outsiders=False, history_visible=_nobody_lacks(ruling, _HISTORY))

    async def standing(self, place: Place, account_id: str) -> Standing:
        try:
            member = await self._member(place, account_id)
        except RefusedError:
            member = None
        if member is None or member.pending:
            return Standing()
        # An administrator, and the owner, hold every permission.
        return Standing(admin=member.guild_permissions.manage_guild, full_member=True)

    async def _member(self, place: Place, account_id: str) -> discord.Member | None:
        """One question in a direct chat asks after many channels at once. They share a call, and nothing is kept."""
        guild = server(self._client, place.space)
        key = (guild.id, account_id)
        if key not in self._lookups or self._lookups[key].done():
            self._lookups[key] = asyncio.create_task(_fetch_member(guild, account_id))
        lookup = self._lookups[key]
        try:
            return await asyncio.shield(lookup)
        finally:
            if lookup.done() and self._lookups.get(key) is lookup:
                del self._lookups[key]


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


async def _fetch_member(guild: discord.Guild, account_id: str) -> discord.Member | None:
    async with platform_errors():
        try:
            return await guild.fetch_member(snowflake(account_id))
        except discord.NotFound:
            return None


async def _confirm_in_thread(thread: discord.Thread, member: discord.Member) -> None:
    """Discord refuses the call for someone who was not added. Those who manage threads need not be."""
    if not thread.permissions_for(member).manage_threads:
        async with platform_errors():
            await thread.fetch_member(member.id)
