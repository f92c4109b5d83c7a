"""`kith mcp`."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec

import typer

from adapters.cli import wiring
from adapters.cli.wiring import AsPerson, InChat
from bot.config.loading import Instance
from bot.runtime.backend import backend_of
from kg.errors import InputError, KithError, extra


def mcp(ctx: typer.Context, chat: InChat = None, person: AsPerson = None) -> None:
    """Serve one person's view of the memory over MCP, on standard input and output."""
    if chat is None and person is None:
        raise InputError("An agent gets one person's view, never the operator's. Give --chat and --as.")
    if find_spec("mcp") is None:
        raise KithError(f"This needs {extra('mcp')}.")
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(wiring.load(ctx), chat, person))


async def _serve(instance: Instance, chat: str | None, person: str | None) -> None:
    from adapters.mcp.server import build_server
    from bot.runtime.maintenance import keep_embedded
    from bot.runtime.supervisor import in_background

    async with wiring.open_kith(instance) as kith:
        server = build_server(backend_of(kith), (await kith.actions.actors.operator(chat, person)).viewpoint)
        async with in_background(kith, keep_embedded):
            await server.run_stdio_async()
