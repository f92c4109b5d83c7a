"""`kith`, with a timer in its event loop that prints how late it fires. Whatever holds the loop makes it late."""

import asyncio
import sys

from adapters.cli.main import main

TICK_SECONDS = 0.005
WORTH_TELLING_SECONDS = 0.01


def tick(loop: asyncio.AbstractEventLoop, due: float | None = None) -> None:
    if due and (late := loop.time() - due) > WORTH_TELLING_SECONDS:
        sys.stderr.write(f"late {late}\n")
    loop.call_later(TICK_SECONDS, tick, loop, loop.time() + TICK_SECONDS)


class Watching(asyncio.DefaultEventLoopPolicy):
    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        loop = super().new_event_loop()
        loop.call_soon(tick, loop)
        return loop


if __name__ == "__main__":
    asyncio.set_event_loop_policy(Watching())
    sys.exit(main())
