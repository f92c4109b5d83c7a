"""The time of day, as something that is passed in."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

Clock = Callable[[], datetime]
"""Gives the present moment, with its zone. Waits and time-outs use the event loop's own time."""

LEAP = timedelta(days=1)
DOUBT_SECONDS = 60


def system_clock() -> datetime:
    return datetime.now(UTC)


class SteadyClock:
    """The system's clock, but for a leap of more than a day ahead, which is believed once it has lasted a minute.

    Reminders that have gone out and messages that have expired do not come back when such a leap is corrected.
    """

    def __init__(self, system: Clock = system_clock, steady: Callable[[], float] = time.monotonic) -> None:
        self._system, self._steady = system, steady
        self._believed = system(), steady()
        self._doubted_since: float | None = None

    def __call__(self) -> datetime:
        now, seconds, (then, seconds_then) = self._system(), self._steady(), self._believed
        expected = then + timedelta(seconds=seconds - seconds_then)
        if now - expected > LEAP:
            since = self._doubted_since = seconds if self._doubted_since is None else self._doubted_since
            if seconds - since < DOUBT_SECONDS:
                return expected
        self._believed, self._doubted_since = (now, seconds), None
        return now
