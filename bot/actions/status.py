"""How Kith is doing, for an owner, the console and a monitor alike."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.access.connections import ELSEWHERE, Connections
from bot.actions.actor import Actor
from bot.actions.usage import spent_by
from bot.outside.calls import OutsideTools
from bot.providers.metering import Meter
from kg.documents.library import Library
from kg.errors import InputError, NotFoundError
from kg.memory.memory import Memory
from kg.store.messages.pages import Pages
from kg.store.queue import Queue
from kg.store.schedules.runs import Run
from kg.store.schedules.schedules import Schedule
from kg.store.turns.usage import Grouping, Spent
from kg.types.audience import OPERATOR
from kg.types.documents import State
from kg.types.messages import Chat

FAILURES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class PlatformStatus:
    """A platform's connection, as this process sees it."""

    name: str
    cause: str | None

    @property
    def standby(self) -> bool:
        """Another process holds it, and this one would take over."""
        return self.cause == ELSEWHERE

    @property
    def connected(self) -> bool:
        """A standby is sound, and counts."""
        return self.cause is None or self.standby


@dataclass(frozen=True, slots=True)
class JobFailure:
    """A job that was given up."""

    platform: str
    time: datetime
    cause: str | None


@dataclass(frozen=True, slots=True)
class QueueStatus:
    """How the inbox or the outbox stands."""

    waiting: int
    failed: int
    failures: list[JobFailure]


@dataclass(frozen=True, slots=True)
class Totals:
    """What every process has done, counted in the database."""

    messages: int
    turns: int
    documents: Counter[State]
    by_model: list[tuple[str, Spent]]


@dataclass(frozen=True, slots=True)
class StatusActions:
    """Readings that hold nobody's words. The ways in show them only to owners and the operator."""

    memory: Memory
    library: Library
    meter: Meter
    connections: Connections
    outside: OutsideTools

    def platforms(self) -> list[PlatformStatus]:
        return [PlatformStatus(platform.label, cause) for platform, cause in self.connections.trouble.items()]

    def models(self) -> list[str]:
        return list(self.meter.models.describe())

    def embedder(self) -> str | None:
        return self.memory.recall.embedder.name if self.memory.recall.embedder else None

    def tool_servers(self) -> list[dict[str, str | None]]:
        return [{"name": s.name, "state": s.state, "cause": s.trouble} for s in self.outside.servers.values()]

    async def why_not_ready(self) -> str | None:
        try:
            await self.memory.store.meta.get("ready")
        except Exception:
            return "The database does not answer."
        platforms = self.platforms()
        return "No platform is connected." if platforms and not any(one.connected for one in platforms) else None

    async def queues(self) -> dict[str, QueueStatus]:
        return {"inbox": await _queue(self.memory.store.inbox), "outbox": await _queue(self.memory.store.outbox)}

    async def messages(self) -> int:
        return await self.memory.store.messages.count(OPERATOR)

    async def totals(self) -> Totals:
        store = self.memory.store
        states = Counter(document.state for document in await self.library.documents(OPERATOR))
        turns = await Pages(store.database).turn_count(OPERATOR)
        return Totals(await self.messages(), turns, states, await spent_by(store, "model", date.min))

    async def usage(self, by: Grouping, days: int) -> tuple[date, list[tuple[str, Spent]]]:
        """From the first of those last days on. By day, a day without calls is listed too."""
        since = self.meter.today() - timedelta(days=days - 1)
        blank = {str(since + timedelta(days=n)): Spent() for n in range(days)}
        rows = await spent_by(self.memory.store, by, since)
        return since, list((blank | dict(rows)).items()) if by == "day" else rows

    async def schedules(self, actor: Actor) -> list[tuple[Schedule, Chat, Run | None]]:
        """The soonest first, each with its last run."""
        store, audience = self.memory.store, actor.audience
        coming = [one for kind in ("digest", "reminder", "routine") for one in await store.schedules.coming(kind)]
        coming.sort(key=lambda schedule: schedule.next_at.timestamp() if schedule.next_at else 0)
        chats, last = await store.chats.by_id(one.chat_id for one in coming), await store.schedules.runs.last()
        return [
            (s, chats[s.chat_id], last.get(s.id)) for s in coming if audience.everything or s.chat_id in audience.whole
        ]

    async def retry_schedule(self, actor: Actor, schedule_id: int) -> None:
        """Gives it a run that is due now, which the process that holds its platform takes up."""
        actor.need_operator()
        schedules = self.memory.store.schedules
        async with self.memory.store.transaction():
            if (schedule := await schedules.get(schedule_id)) is None:
                raise NotFoundError("There is no such schedule.")
            if not can_retry(schedule, (await schedules.runs.last()).get(schedule_id)):
                raise InputError("Only a digest or a routine whose last run failed or was missed can be tried again.")
            await schedules.runs.add(
                schedule_id, [(self.memory.clock().astimezone(ZoneInfo(schedule.zone)), "writing")]
            )


def can_retry(schedule: Schedule, last: Run | None) -> bool:
    """A reminder is of no use at another time."""
    return schedule.kind in ("digest", "routine") and last is not None and last.state in ("failed", "missed")


async def _queue(queue: Queue) -> QueueStatus:
    counts, failures = await queue.counts(), await queue.failures(FAILURES_SHOWN)
    return QueueStatus(counts["waiting"], counts["failed"], [JobFailure(j.route, j.created, j.error) for j in failures])
