"""The platforms that this process is connected to, and what they say about chats and people."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from bot.platform import Platform, PlatformError, Standing
from kg.clock import Clock
from kg.identity import Openness, Place

log = logging.getLogger(__name__)

T = TypeVar("T")

# Not every platform tells when someone loses a right, so no answer is trusted for longer than this.
TRUSTED_FOR = timedelta(minutes=1)
ANSWER_SECONDS = 5
QUESTIONS_AT_ONCE = 16
NOT_YET = "not connected yet"
ELSEWHERE = "held by another process"


class Connections:
    """Each question gives None where the platform cannot be asked or does not answer in time."""

    def __init__(self, platforms: Sequence[Platform], clock: Clock) -> None:
        self.platforms = platforms
        self.trouble: dict[Platform, str | None] = dict.fromkeys(platforms, NOT_YET)
        """Why this process is not connected to each, or None. `ELSEWHERE` is no fault."""
        self.elsewhere: Callable[[str, Place, str], Awaitable[Any]] | None = None
        """Asks the other processes about a platform that this one does not hold."""
        self._clock = clock
        self._answers: dict[tuple[str, Place, str], tuple[datetime, asyncio.Task[Any]]] = {}
        self._room = asyncio.Semaphore(QUESTIONS_AT_ONCE)

    def routes(self) -> list[str]:
        """The platforms whose jobs can be worked on."""
        return sorted({platform.name for platform, cause in self.trouble.items() if cause is None})

    def named(self, name: str) -> list[Platform]:
        return [platform for platform in self.platforms if platform.name == name]

    def take_up(self, name: str) -> None:
        """What it said before is dropped, as this process did not hear of changes meanwhile."""
        self.trouble.update(dict.fromkeys(self.named(name), NOT_YET))
        self._answers = {key: answer for key, answer in self._answers.items() if key[1].platform != name}

    def serving(self, place: Place) -> Platform | None:
        return next((p for p in self.platforms if p.name == place.platform and p.serves(place)), None)

    async def can_read(self, place: Place, account_id: str) -> bool | None:
        return await self._ask("read", place, account_id, lambda platform: platform.can_read(place, account_id))

    async def openness(self, place: Place) -> Openness | None:
        return await self._ask("open", place, "", lambda platform: platform.openness(place))

    async def standing(self, place: Place, account_id: str) -> Standing | None:
        return await self._ask("stand", place, account_id, lambda platform: platform.standing(place, account_id))

    def doubt(self, place: Place) -> None:
        """Drops what is known of that chat and of its whole space."""
        self._answers = {key: answer for key, answer in self._answers.items() if not _near(key[1], place)}

    def drop_stale(self) -> None:
        now = self._clock()
        self._answers = {key: answer for key, answer in self._answers.items() if now - answer[0] < TRUSTED_FOR}

    async def _ask(self, what: str, place: Place, who: str, question: Callable[[Platform], Awaitable[T]]) -> T | None:
        if (platform := self.serving(place)) is None:
            return await self.elsewhere(what, place, who) if self.elsewhere else None
        key, now = (what, place, who), self._clock()
        known = self._answers.get(key)
        if known is None or not timedelta() <= now - known[0] < TRUSTED_FOR:
            known = self._answers[key] = now, asyncio.create_task(self._put(platform, question))
        answer: T | None = await asyncio.shield(known[1])
        if answer is None:
            self._answers.pop(key, None)
        return answer

    async def _put(self, platform: Platform, question: Callable[[Platform], Awaitable[T]]) -> T | None:
        try:
            async with asyncio.timeout(ANSWER_SECONDS), self._room:
                return await question(platform)
        except (PlatformError, TimeoutError) as error:
            log.debug("%s did not say who may read a chat: %s", platform.label, error)
            return None


def _near(one: Place, other: Place) -> bool:
    return one.platform == other.platform and (
        one.id == other.id or (one.space is not None and one.space == other.space)
    )
