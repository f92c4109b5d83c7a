"""The platforms that this process is connected to, and what they say about chats and people."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, TypeVar

from bot.platform import Platform, PlatformError, Standing
from kg.types.identity import Openness, Place

log = logging.getLogger(__name__)

T = TypeVar("T")

ANSWER_SECONDS = 5
# For all the chats of one question together.
ALL_ANSWERS_SECONDS = 20
QUESTIONS_AT_ONCE = 16
NOT_YET = "not connected yet"
ELSEWHERE = "held by another process"


class Connections:
    """The way to ask the platforms. Each question gives None where its platform cannot answer, or not in time.

    Nothing is kept here. A platform keeps its own answers, since only it knows what its events tell.
    """

    def __init__(self, platforms: Sequence[Platform]) -> None:
        self.platforms = platforms
        self.trouble: dict[Platform, str | None] = dict.fromkeys(platforms, NOT_YET)
        """Why this process is not connected to each, or None. `ELSEWHERE` is no fault."""
        self.elsewhere: Callable[[str, Place, str], Awaitable[Any]] | None = None
        """Asks the other processes about a platform that this one does not hold."""

    def routes(self) -> list[str]:
        """The platforms whose jobs can be worked on."""
        return sorted({platform.name for platform, cause in self.trouble.items() if cause is None})

    def named(self, name: str) -> list[Platform]:
        return [platform for platform in self.platforms if platform.name == name]

    def take_up(self, name: str) -> None:
        self.trouble.update(dict.fromkeys(self.named(name), NOT_YET))

    def serving(self, place: Place) -> Platform | None:
        return next((p for p in self.platforms if p.name == place.platform and p.serves(place)), None)

    async def can_read(self, place: Place, account_id: str) -> bool | None:
        return (await self.can_read_each([place], account_id)).get(place)

    async def can_read_each(self, places: Iterable[Place], account_id: str) -> dict[Place, bool]:
        """Places without an answer are left out."""
        return await self._ask("read", places, account_id, lambda platform, place: platform.can_read(place, account_id))

    async def openness(self, place: Place) -> Openness | None:
        return (await self.openness_of_each([place])).get(place)

    async def openness_of_each(self, places: Iterable[Place]) -> dict[Place, Openness]:
        return await self._ask("open", places, "", lambda platform, place: platform.openness(place))

    async def has_outsiders(self, place: Place) -> bool | None:
        return (await self._ask("outsiders", [place], "", lambda platform, _: platform.has_outsiders(place))).get(place)

    async def standing(self, place: Place, account_id: str) -> Standing | None:
        answers = await self._ask(
            "stand", [place], account_id, lambda platform, _: platform.standing(place, account_id)
        )
        return answers.get(place)

    async def _ask(
        self, what: str, places: Iterable[Place], who: str, question: Callable[[Platform, Place], Awaitable[T]]
    ) -> dict[Place, T]:
        now, wanted, answers = asyncio.get_running_loop().time, list(places), dict[Place, T]()
        waiting, end = iter(wanted), now() + ALL_ANSWERS_SECONDS

        async def ask_in_turn(seconds: float) -> None:
            for place in waiting:
                try:
                    async with asyncio.timeout_at(min(now() + seconds, end)):
                        if platform := self.serving(place):
                            answers[place] = await question(platform, place)
                        elif (
                            seconds and self.elsewhere and (told := await self.elsewhere(what, place, who)) is not None
                        ):
                            answers[place] = told
                except PlatformError as error:
                    log.debug("%s did not say who may read a chat: %s", place.platform, error)
                except TimeoutError:
                    if seconds:
                        return

        await asyncio.gather(*(ask_in_turn(ANSWER_SECONDS) for _ in wanted[:QUESTIONS_AT_ONCE]))
        # If all of those ran out of time, whatever is at hand still counts.
        await ask_in_turn(0)
        return answers
