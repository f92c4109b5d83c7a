from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, timedelta, tzinfo

from kg.types.messages import Chat


@dataclass(frozen=True, slots=True)
class Policy:
    """What a chat's settings mean for its memory."""

    zone: tzinfo = UTC
    personal_facts: bool = True
    retention: timedelta | None = None


PolicyOf = Callable[[Chat], Policy]
