"""Discord on a loopback port: its REST API, its gateway and its file server."""

from tests.standins.discord.world import DiscordStandIn

__all__ = ["DiscordStandIn"]
