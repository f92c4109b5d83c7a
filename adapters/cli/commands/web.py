"""`kith web`, and the console that `kith run` starts."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from typing import Annotated

import typer

from adapters.cli import wiring
from adapters.cli.output import print_text
from bot.app import Kith
from bot.config.loading import Instance
from bot.logs import start_logging
from bot.runtime.backend import backend_of
from bot.runtime.maintenance import keep_embedded, keep_scrubbed
from bot.runtime.supervisor import in_background
from kg.errors import KithError

log = logging.getLogger(__name__)

Port = Annotated[int | None, typer.Option(min=0, max=65_535, help="0 takes any free one. [default: web.port]")]


def web(
    ctx: typer.Context,
    port: Port = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on. [default: web.host]")] = None,
) -> None:
    """Start the console and the HTTP API alone. No platform is connected."""
    instance = wiring.load(ctx)
    start_logging(instance, timestamps=True)
    given = {key: value for key, value in (("port", port), ("host", host or None)) if value is not None}
    config = instance.config.model_copy(update={"web": instance.config.web.model_copy(update=given)})
    with suppress(KeyboardInterrupt):
        asyncio.run(_alone(replace(instance, config=config)))


@asynccontextmanager
async def console(kith: Kith) -> AsyncIterator[None]:
    """For as long as the bot runs, which it does without a console if that cannot listen."""
    async with AsyncExitStack() as stack:
        if kith.config.web.enabled:
            try:
                await stack.enter_async_context(_announced(kith))
            except KithError as error:
                log.warning("%s Kith runs without it.", error)
        yield


@asynccontextmanager
async def _announced(kith: Kith) -> AsyncIterator[None]:
    from adapters.web.server import serving

    async with serving(backend_of(kith)) as address, kith.actions.tokens.console_at(address):
        print_text(f"The console is at {address}. This link signs you in, once:")
        print_text(await kith.actions.tokens.sign_in_link(address))
        yield


async def _alone(instance: Instance) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with wiring.open_kith(instance) as kith:
        async with _announced(kith), in_background(kith, keep_scrubbed, keep_embedded, _extract_documents):
            await stop.wait()
        await wiring.scrub(kith.memory)


async def _extract_documents(kith: Kith) -> None:
    await kith.pipeline.workers.run()
