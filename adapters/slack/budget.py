"""Slack's rate limits, which hold for each method in the whole workspace."""

import asyncio
from collections import defaultdict, deque
from datetime import datetime, timedelta

from kg.clock import Clock

EDITED_REPLY = "a reply that grows by edits"
PER_MINUTE = {
    "assistant.threads.setStatus": 600,
    "chat.appendStream": 100,
    "chat.startStream": 20,
    "chat.update": 50,
    "conversations.history": 50,
    "conversations.info": 50,
    "conversations.list": 20,
    "conversations.members": 100,
    "users.conversations": 20,
    "users.info": 100,
    "users.list": 20,
    # These two are Kith's own. Each sign of work needs a `reactions.remove`, and each such reply a last `chat.update`.
    "reactions.add": 20,
    EDITED_REPLY: 12,
}
# Shares of a limit that calls which could wait may take: at once, over a longer time, and in any one minute.
AT_ONCE, STEADILY, AT_MOST = 0.4, 0.6, 0.8
MINUTE = timedelta(minutes=1)
WAIT_SECONDS = 0.25


class Budget:
    """Counts calls, so that those which could wait or be left out leave room for those which cannot."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._calls: defaultdict[str, deque[datetime]] = defaultdict(deque)
        self._held_until: dict[str, float] = {}

    def spend(self, method: str) -> None:
        if method in PER_MINUTE:
            self._recent(method).append(self._clock())

    def hold(self, method: str, seconds: float) -> None:
        self._held_until[method] = asyncio.get_running_loop().time() + seconds

    def held_for(self, method: str) -> float:
        """What is left of a wait that Slack asked for."""
        return max(self._held_until.get(method, 0) - asyncio.get_running_loop().time(), 0)

    def has_room(self, method: str) -> bool:
        calls, limit = self._recent(method), PER_MINUTE[method]
        if self.held_for(method) or len(calls) >= AT_MOST * limit:
            return False
        return len(calls) < AT_ONCE * limit or self._clock() - calls[-1] >= MINUTE / (STEADILY * limit)

    async def room_for(self, method: str) -> None:
        while not self.has_room(method):  # noqa: ASYNC110 (room comes with time, not with an event)
            await asyncio.sleep(WAIT_SECONDS)

    def _recent(self, method: str) -> deque[datetime]:
        calls, now = self._calls[method], self._clock()
        while calls and not timedelta() <= now - calls[0] < MINUTE:
            calls.popleft()
        return calls
