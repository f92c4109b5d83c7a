"""`kith sessions` and `kith people`."""

import asyncio
from typing import Annotated

import typer

from adapters.cli import wiring
from adapters.cli.output import AsJson, print_records
from adapters.cli.wiring import AsPerson, InChat
from bot.actions.directory import Directory


def sessions(
    ctx: typer.Context,
    chat: InChat = None,
    person: AsPerson = None,
    limit: Annotated[int, typer.Option("--limit", "-k", min=1, max=1_000_000, help="How many to list.")] = 200,
    as_json: AsJson = False,
) -> None:
    """List stored conversations, the latest first. `kith chat --chat CHAT --session SESSION` goes on with one."""

    async def read() -> list[dict[str, object]]:
        async with wiring.open_memory(wiring.load(ctx), vectors=False) as memory:
            _, audience = await wiring.look(memory, chat, person)
            found = await Directory(memory).conversations(audience, limit)
        return [
            {
                "chat": where.name,
                "id": where.address,
                "session": one.thread,
                "messages": one.messages,
                "started": one.started,
                "last": one.last,
            }
            for where, one in found
        ]

    print_records("sessions", asyncio.run(read()), as_json, "Nothing is stored yet. Try `kith import` or `kith chat`.")


def people(ctx: typer.Context, as_json: AsJson = False) -> None:
    """List the people that Kith knows, with the ids that --as and the config take."""

    async def read() -> list[dict[str, object]]:
        async with wiring.open_memory(wiring.load(ctx), vectors=False) as memory:
            everyone = await Directory(memory).people()
        return [{"name": one.name, "id": one.address, "opted_out": one.opted_out} for one in everyone]

    print_records("people", asyncio.run(read()), as_json, "Kith knows nobody yet.")
