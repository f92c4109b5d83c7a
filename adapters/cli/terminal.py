"""The terminal as a place to talk: reading lines without blocking, and showing a reply as it grows."""

import asyncio
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.live import Live
from rich.markdown import Markdown

from adapters.cli.output import print_text, printable
from adapters.markup import MarkupDialect, render

UNLIMITED = 10_000_000


def plain(markdown: str) -> str:
    return "\n".join(part.plain for part in render(markdown, MarkupDialect(limit=UNLIMITED)))


async def read_line(prompt: str) -> str | None:
    """None at the end of the input. The thread is a daemon, since nothing can interrupt it."""
    loop, line = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read() -> None:
        try:
            text = input(prompt if sys.stdin.isatty() else "")
        except (EOFError, OSError, UnicodeDecodeError):
            text = None
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(line.put_nowait, text)

    threading.Thread(target=read, daemon=True).start()
    return await line.get()


@contextmanager
def showing() -> Iterator[Callable[[str], None]]:
    """A terminal shows each version of the Markdown. A pipe gets the last one, as plain text."""
    if sys.stdout.isatty():
        with Live(console=Console(), refresh_per_second=8) as live:
            yield lambda markdown: live.update(Markdown(printable(markdown)))
        return
    last = [""]
    yield lambda markdown: last.__setitem__(0, markdown)
    print_text(plain(last[0]))
