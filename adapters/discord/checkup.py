"""What the bot's permissions in each server and channel cost Kith."""

from collections.abc import AsyncIterator, Iterator, Sequence

import discord

from adapters.discord.application import PURPOSES
from adapters.discord.errors import platform_errors
from kg.types.identity import Place

# Each takes three calls.
MOST_SERVERS = 10
NAMED_CHANNELS = 5


async def lacking_permissions(token: str, groups: Sequence[Place]) -> list[str]:
    """Through the REST API alone, since Discord counts each connection to its gateway."""
    async with platform_errors(), discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        return [warning async for warning in _in_servers(client, groups)]


async def _in_servers(client: discord.Client, groups: Sequence[Place]) -> AsyncIterator[str]:
    assert client.user, "it has logged in"
    wanted = {group.parent or group.id for group in groups}
    servers = [listed async for listed in client.fetch_guilds(limit=MOST_SERVERS + 1, with_counts=False)]
    if len(servers) > MOST_SERVERS:
        yield f"Permissions were checked in only {MOST_SERVERS} servers."
    for listed in servers[:MOST_SERVERS]:
        server = await client.fetch_guild(listed.id, with_counts=False)
        kith = await server.fetch_member(client.user.id)
        channels = [channel for channel in await server.fetch_channels() if str(channel.id) in wanted]
        for warning in _in_server(kith, channels):
            yield warning


def _in_server(kith: discord.Member, channels: Sequence[discord.abc.GuildChannel]) -> Iterator[str]:
    server = kith.guild.name
    if kith.guild_permissions.administrator:
        yield f"Kith is an Administrator of {server}, so no private channel is closed to it: take that role away."
    for permission, purpose in PURPOSES.items():
        # Whoever cannot see a channel lacks everything else there too, which is not worth saying.
        lacking = [
            f"#{channel.name}"
            for channel in channels
            if not getattr(held := channel.permissions_for(kith), permission)
            and (held.view_channel or permission == "view_channel")
        ]
        title = permission.replace("_", " ").title().replace(" In ", " in ")
        if lacking:
            where = ", ".join(lacking[:NAMED_CHANNELS]) + " and others" * (len(lacking) > NAMED_CHANNELS)
            yield f"Without {title} in {where} of {server}, Kith cannot {purpose}: allow it for the bot there."
        elif not channels and not getattr(kith.guild_permissions, permission):
            yield f"Without {title} in {server}, Kith cannot {purpose}: give it to the bot's role."
