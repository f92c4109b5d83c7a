"""The time of day, as something that is passed in."""

from collections.abc import Callable
from datetime import UTC, datetime

Clock = Callable[[], datetime]
"""Gives the present moment, with its zone. Waits and time-outs use the event loop's own time."""


def system_clock() -> datetime:
    return datetime.now(UTC)
