"""Keeping the interpreter's own pauses short and its memory level, in a process that does nothing but run Kith."""

import asyncio
import ctypes
import gc
import sys

from bot.app import Kith

# The database's threads need Python's lock for a moment at each row, and by default wait 5 ms for it.
SWITCH_SECONDS = 0.001
# A full collection holds the event loop for a tenth of a second. By default a busy Kith has one every two seconds.
YOUNG_COLLECTIONS_TO_A_FULL_ONE = 2_000
COLLECT_SECONDS = 30


def shorten_pauses() -> None:
    """For when the modules are loaded, which no collection then looks at again."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], YOUNG_COLLECTIONS_TO_A_FULL_ONE)


async def keep_memory_level(kith: Kith) -> None:
    """HTTP clients leave cycles behind, and glibc keeps what is freed unless it is asked to give it back."""
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
    while True:
        await asyncio.sleep(COLLECT_SECONDS)
        gc.collect()
        if trim:
            await asyncio.to_thread(trim, 0)
