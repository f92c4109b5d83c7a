"""The platforms that this process is connected to, and what they say about chats and people."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from bot.platform import Platform, PlatformError, Standing
from kg.clock import Clock
from kg.types.identity import Openness, Place

log = logging.getLogger(__name__)

T = TypeVar("T")
Key = tuple[str, Place, str]
"""What is asked, of which chat, and about whom."""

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
        self._answers: dict[Key, tuple[datetime, asyncio.Task[Any]]] = {}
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

    async def public(self, places: Iterable[Place]) -> set[Place]:
        """Those that everyone in their space can read. A workspace has hundreds, and most answers are at hand."""
        now = self._clock()
        answers = {place: self._at_hand(("open", place, ""), now) for place in places}
        wanted = [place for place, answer in answers.items() if answer is None]
        answers.update(zip(wanted, await asyncio.gather(*map(self.openness, wanted)), strict=True))
        return {place for place, answer in answers.items() if answer and answer.public}

    async def standing(self, place: Place, account_id: str) -> Standing | None:
        return await self._ask("stand", place, account_id, lambda platform: platform.standing(place, account_id))

    def doubt(self, place: Place) -> None:
        """Drops what is known of that chat and of its whole space."""
        self._answers = {key: answer for key, answer in self._answers.items() if not _near(key[1], place)}

    def drop_stale(self) -> None:
        now = self._clock()
        self._answers = {key: answer for key, answer in self._answers.items() if now - answer[0] < TRUSTED_FOR}

    def _trusted(self, key: Key, now: datetime) -> asyncio.Task[Any] | None:
        known = self._answers.get(key)
        return known[1] if known and timedelta() <= now - known[0] < TRUSTED_FOR else None

    def _at_hand(self, key: Key, now: datetime) -> Any:
        task = self._trusted(key, now)
        return task.result() if task and task.done() and not task.cancelled() and self.serving(key[1]) else None

    async def _ask(self, what: str, place: Place, who: str, question: Callable[[Platform], Awaitable[T]]) -> T | None:
        if (platform := self.serving(place)) is None:
            return await self.elsewhere(what, place, who) if self.elsewhere else None
        key, now = (what, place, who), self._clock()
        if (task := self._trusted(key, now)) is None:
            task = asyncio.create_task(self._put(platform, question))
            self._answers[key] = now, task
        answer: T | None = await asyncio.shield(task)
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
