"""How often and how much a client may send."""

import asyncio
import math
from collections.abc import Hashable

from starlette.requests import Request

from adapters.web.errors import HttpError
from kg.clock import Clock

MINUTE = 60
# Whoever was heard from longest ago is dropped first, and starts again with a full allowance.
MOST_CLIENTS = 10_000
BODY_SECONDS = 30


class Rate:
    """Each client may spend a minute's allowance at once, and earns it back evenly."""

    def __init__(self, per_minute: int, clock: Clock) -> None:
        self._per_minute, self._clock = per_minute, clock
        self._left: dict[Hashable, tuple[float, float]] = {}

    def spend(self, client: Hashable) -> None:
        now, most = self._clock().timestamp(), self._per_minute
        left, then = self._left.pop(client, (most, now))
        left = min(most, left + max(now - then, 0) * most / MINUTE)
        self._left[client] = (left - 1 if left >= 1 else left, now)
        if len(self._left) > MOST_CLIENTS:
            del self._left[next(iter(self._left))]
        if left < 1:
            wait = math.ceil((1 - left) * MINUTE / most)
            raise HttpError(429, f"Too many requests. Try again in {wait} s.", {"Retry-After": str(wait)})


async def read_body(request: Request, most_bytes: int) -> bytes:
    """Counts what arrives, since a chunked body declares no length."""
    too_large = HttpError(413, f"The body is larger than {most_bytes // 1024:,} kB. Send less at a time.")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise too_large
    except TimeoutError:
        raise HttpError(408, f"The body did not arrive within {BODY_SECONDS} s.") from None
    return bytes(body)
