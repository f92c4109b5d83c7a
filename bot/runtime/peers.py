"""The other processes on the same database: who holds which lease, and asking whoever holds a platform."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.access.connections import ANSWER_SECONDS, ELSEWHERE, Connections
from bot.platform import Standing
from kg.store.db.database import LeaseHolder, StoreError
from kg.types.identity import Openness, Place

log = logging.getLogger(__name__)

TRY_SECONDS = 1.0
# Long enough for the process that asked for a lease to take it.
STAND_BACK_SECONDS = 3 * TRY_SECONDS


@dataclass(frozen=True, slots=True)
class LeaseRequest:
    """Asks whether a platform's lease is still held."""

    platform: str
    holding: int


@dataclass(frozen=True, slots=True)
class PeerQuestion:
    """Asks the process that holds a platform about one of its chats."""

    number: str
    what: str
    place: Place
    who: str


@dataclass(frozen=True, slots=True)
class PeerAnswer:
    """What that process has found."""

    to: str
    read: bool | None = None
    open: Openness | None = None
    stand: Standing | None = None
    outsiders: bool | None = None


NEWS = TypeAdapter[LeaseRequest | PeerQuestion | PeerAnswer](LeaseRequest | PeerQuestion | PeerAnswer)


async def rest(seconds: float, stop: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await stop.wait()


class Peers:
    """The other processes, as seen for as long as this one is a lease holder."""

    def __init__(
        self, lease_holder: LeaseHolder, connections: Connections, start: Callable[[Coroutine[Any, Any, None]], object]
    ) -> None:
        self._lease_holder = lease_holder
        self._connections = connections
        self._start = start
        self._held: dict[str, asyncio.Event] = {}
        """The platforms that this process holds, each with the event that makes it let go."""
        self._waiting: dict[str, asyncio.Future[PeerAnswer]] = {}

    async def wait_for(self, lease: str) -> None:
        while not await self._lease_holder.take(lease):  # noqa: ASYNC110
            await asyncio.sleep(TRY_SECONDS)

    async def take_turns(
        self, platform: str, serve: Callable[[asyncio.Event], Awaitable[None]], stop: asyncio.Event
    ) -> None:
        """Serves the platform whenever no other process does, until `serve` ends without being told to let go."""
        while not stop.is_set():
            if not await self._lease_holder.take(platform):
                self._stand_by(platform)
                await self._tell(LeaseRequest(platform, self._holding))
                await rest(TRY_SECONDS, stop)
                continue
            let_go = self._held[platform] = asyncio.Event()
            try:
                await serve(let_go)
            finally:
                del self._held[platform]
            await self._lease_holder.give_up(platform)
            if not let_go.is_set():
                return
            self._stand_by(platform)
            await rest(STAND_BACK_SECONDS, stop)

    def _stand_by(self, name: str) -> None:
        for platform in self._connections.named(name):
            if self._connections.trouble[platform] != ELSEWHERE:
                log.info("%s: another process holds it, and this one stands by.", platform.label)
                self._connections.trouble[platform] = ELSEWHERE

    @property
    def _holding(self) -> int:
        return sum(not let_go.is_set() for let_go in self._held.values())

    async def ask(self, what: str, place: Place, who: str) -> Any:
        """The answer is not kept here, since only the platform's holder hears when someone loses a right."""
        question = PeerQuestion(secrets.token_hex(8), what, place, who)
        self._waiting[question.number] = answer = asyncio.get_running_loop().create_future()
        try:
            with suppress(TimeoutError, StoreError):
                async with asyncio.timeout(ANSWER_SECONDS + TRY_SECONDS):
                    if await self._lease_holder.held_by_another(place.platform):
                        await self._tell(question)
                        return getattr(await answer, what)
            return None
        finally:
            del self._waiting[question.number]

    def hear(self, text: str) -> None:
        with suppress(ValidationError):
            match NEWS.validate_json(text):
                case LeaseRequest(platform, holding) if platform in self._held and self._holding > holding + 1:
                    self._held[platform].set()
                case PeerQuestion() as question if question.place.platform in self._held:
                    self._start(self._answer(question))
                case PeerAnswer() as answer if answer.to in self._waiting and not self._waiting[answer.to].done():
                    self._waiting[answer.to].set_result(answer)

    async def _answer(self, question: PeerQuestion) -> None:
        connections, place, who = self._connections, question.place, question.who
        if question.what == "read":
            answer = PeerAnswer(question.number, read=await connections.can_read(place, who))
        elif question.what == "open":
            answer = PeerAnswer(question.number, open=await connections.openness(place))
        elif question.what == "outsiders":
            answer = PeerAnswer(question.number, outsiders=await connections.has_outsiders(place))
        else:
            answer = PeerAnswer(question.number, stand=await connections.standing(place, who))
        with suppress(StoreError):
            await self._tell(answer)

    async def _tell(self, news: LeaseRequest | PeerQuestion | PeerAnswer) -> None:
        await self._lease_holder.tell(NEWS.dump_json(news).decode())
