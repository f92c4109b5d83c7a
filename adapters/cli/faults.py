"""Sitting a fault out, for a container, whose engine would otherwise start the program again for ever."""

import logging
import signal
import threading
from collections.abc import Callable

from kg.errors import InputError, KithError

log = logging.getLogger(__name__)

RETRY_SECONDS = 30


def wait_on_fault(start: Callable[[], None]) -> None:
    """Runs `start` until it ends without a fault, or a signal comes. Each cause is logged once."""
    said = ""
    while True:
        try:
            return start()
        except InputError as error:
            log.error("%s Kith waits until it is restarted.", error)
            seconds = None
        except KithError as error:
            # Such as a database that is not up yet. No platform has been connected to.
            if said != (said := str(error)):
                log.error("%s Kith tries again every %d s.", error, RETRY_SECONDS)
            seconds = RETRY_SECONDS
        if _signalled_within(seconds):
            return None


def _signalled_within(seconds: float | None) -> bool:
    signalled = threading.Event()
    numbers = (signal.SIGTERM, signal.SIGINT)
    earlier = {number: signal.signal(number, lambda *_: signalled.set()) for number in numbers}
    try:
        return signalled.wait(seconds)
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
