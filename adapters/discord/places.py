"""Discord's channels and users as places and accounts."""

from dataclasses import dataclass

import discord

from adapters.discord.errors import platform_errors
from bot.platform import RefusedError, UnavailableError
from kg.types.identity import Account, Place

PLATFORM = "discord"

ServerChannel = discord.abc.GuildChannel | discord.Thread


@dataclass(frozen=True, slots=True)
class ChannelLocation:
    """What one of Discord's channels is to Kith: a place, or an open thread of one."""

    place: Place
    thread: str | None = None


def account_of(user: discord.User | discord.Member) -> Account:
    nickname = user.nick or "" if isinstance(user, discord.Member) else None
    return Account(PLATFORM, str(user.id), user.global_name or user.name, user.name, user.bot, nickname)


def space_of(guild: discord.Guild) -> Place:
    return Place(PLATFORM, "", space=str(guild.id), space_name=guild.name)


def direct_place_of(channel_id: int | str) -> Place:
    return Place(PLATFORM, str(channel_id), direct=True)


def spot_of(channel: ServerChannel) -> ChannelLocation:
    guild = channel.guild

    def place(channel_id: int, name: str, parent: str | None = None) -> Place:
        return Place(PLATFORM, str(channel_id), name=name, space=str(guild.id), space_name=guild.name, parent=parent)

    if not isinstance(channel, discord.Thread):
        return ChannelLocation(place(channel.id, channel.name))
    if channel.is_private():
        return ChannelLocation(place(channel.id, channel.name, parent=str(channel.parent_id)))
    return ChannelLocation(place(channel.parent_id, channel.parent.name if channel.parent else ""), str(channel.id))


def server(client: discord.Client, space: str | int | None) -> discord.Guild:
    guild = client.get_guild(snowflake(space))
    if guild is None:
        raise RefusedError("Kith is not in that Discord server")
    if guild.unavailable:
        raise UnavailableError("That Discord server is having an outage")
    return guild


async def find_channel(client: discord.Client, space: str | int | None, channel_id: str | int) -> ServerChannel:
    """The gateway keeps all channels and active threads current. An archived thread has to be asked for."""
    guild = server(client, space)
    if channel := guild.get_channel_or_thread(snowflake(channel_id)):
        return channel
    async with platform_errors():
        return await guild.fetch_channel(snowflake(channel_id))


def snowflake(text: str | int | None) -> int:
    try:
        return int(text or "")
    except ValueError:
        raise RefusedError(f"{text!r} is not a Discord id") from None
