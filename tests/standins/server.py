"""An aiohttp application on a free loopback port."""

from contextlib import asynccontextmanager

from aiohttp import web


@asynccontextmanager
async def serve(app, port=0):
    """Gives the base address, such as `http://127.0.0.1:40123`. A handler is cancelled when its client goes away."""
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
