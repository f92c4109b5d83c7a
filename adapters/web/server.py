"""Listening for the API and the console, beside whatever else the process does."""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn

from adapters.web.guard import Guard
from bot.config.web import WebSettings
from bot.runtime.backend import Backend
from kg.errors import KithError

LAST_REQUESTS_SECONDS = 1
MOST_CONNECTIONS = 256


class WebServer(uvicorn.Server):
    """Uvicorn, leaving signals to Kith."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are for the command that started it."""
        yield


@asynccontextmanager
async def serving(backend: Backend) -> AsyncIterator[str]:
    """Gives its address. Raises KithError if it cannot listen."""
    settings = backend.config.web
    config = uvicorn.Config(
        Guard(backend),
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        log_level=logging.ERROR,
        # The address of the sign-in link is a secret.
        access_log=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=LAST_REQUESTS_SECONDS,
    )
    with _listen(settings) as listening:
        server, port = WebServer(config), listening.getsockname()[1]
        running = asyncio.create_task(server.serve([listening]))
        try:
            yield address_of(settings, port)
        finally:
            server.should_exit = True
            await running


def address_of(settings: WebSettings, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return settings.url or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _listen(settings: WebSettings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listening = socket.create_server((settings.host, settings.port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        taken = isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES)
        cause = "the port is in use or reserved. Set `web.port`" if taken else "it is no address here. Set `web.host`"
        raise KithError(f"The console cannot listen on {settings.host}:{settings.port}: {cause}.") from None
    # Connections inherit this. Without it, each response waits 40 ms for the client to acknowledge its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
