"""`kith run`, and the code that makes its first owner."""

import asyncio
import logging
import signal
import sys
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from adapters.cli import faults, wiring
from adapters.cli.commands.chat import converse
from adapters.cli.commands.web import console
from adapters.cli.output import print_note, print_text
from adapters.cli.platforms import platforms_of
from bot.actions.directory import Directory
from bot.app import Kith
from bot.config.loading import Instance
from bot.logs import start_logging
from bot.runtime import supervisor
from bot.runtime.pauses import shorten_pauses
from bot.runtime.session import open_session
from kg.store.db.lock import only_process

log = logging.getLogger(__name__)


WaitOnFault = Annotated[
    bool, typer.Option("--wait-on-fault", help="For a container: on a fault, say why and wait rather than exit.")
]


def run(ctx: typer.Context, wait_on_fault: WaitOnFault = False) -> None:
    """Start every configured platform, the schedules and the console. With no platform, the terminal chat."""
    if wait_on_fault:
        # A container's input ends at once, and the terminal chat with it.
        faults.wait_on_fault(partial(_start, ctx, may_chat=sys.stdin.isatty()))
    else:
        _start(ctx, may_chat=True)


def _start(ctx: typer.Context, *, may_chat: bool) -> None:
    instance = wiring.load(ctx)
    start_logging(instance, timestamps=True)
    with only_process(instance.database):
        asyncio.run(_run(instance, may_chat=may_chat))


async def _run(instance: Instance, *, may_chat: bool) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with wiring.open_kith(instance, platforms_of(instance)) as kith, console(kith):
        shorten_pauses()
        log.info("Data is kept in %s. Models: %s.", instance.home, ", ".join(kith.models.describe()) or "none")
        if kith.connections.platforms:
            await _ask_for_an_owner(kith)
            await supervisor.run(kith, stop)
            return
        if not may_chat:
            log.warning("No platform is set up, so only the console runs. `kith init` connects one.")
            await supervisor.run(kith, stop)
            return
        print_note(
            "No platform is set up, so this is the terminal chat. `kith init` connects Telegram, Discord or Slack."
        )
        chat = asyncio.create_task(_chat(kith, stop))
        try:
            await supervisor.run(kith, stop)
        finally:
            chat.cancel()
        with suppress(asyncio.CancelledError):
            await chat


async def _chat(kith: Kith, stop: asyncio.Event) -> None:
    try:
        await converse(await open_session(kith, await kith.actions.actors.operator()))
    finally:
        stop.set()


async def _ask_for_an_owner(kith: Kith) -> None:
    if not (await kith.access.rulebook()).of_kind("owner"):
        code = await Directory(kith.memory).owner_code()
        print_text(f"Kith has no owner yet. Send it this code in a direct chat: {code}")
    elif unowned := await kith.access.platforms_without_owner():
        log.warning("Kith has no owner on %s. `kith pair` prints a code that makes one.", " or ".join(unowned))


def pair(ctx: typer.Context) -> None:
    """Print a one-time code. Whoever sends it to Kith in a direct chat becomes an owner."""

    async def issue() -> str:
        async with wiring.open_memory(wiring.load(ctx), vectors=False) as memory:
            return await Directory(memory).owner_code()

    print_text(asyncio.run(issue()))
