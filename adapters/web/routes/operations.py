"""How Kith is doing and what it costs, for the operator."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Query

from adapters.web import schemas
from adapters.web.dependencies import Looking, Operator, Paging
from bot.access.connections import ELSEWHERE
from bot.actions.usage import spent_by, spent_json
from bot.schedule.wording import rhythm_text
from kg.store.queue import Queue
from kg.store.turns.usage import Grouping, Spent
from kg.types.audience import OPERATOR

FAILURES_SHOWN = 5

router = APIRouter(tags=["operations"])


@router.get("/status", response_model=schemas.Status)
async def status(actor: Operator) -> object:
    """The platforms of this process, the models, and the queues of messages in and out."""
    kith, embedder = actor.kith, actor.kith.memory.recall.embedder
    return {
        "platforms": [
            {"name": platform.label, "connected": cause in (None, ELSEWHERE), "cause": cause}
            for platform, cause in kith.connections.trouble.items()
        ],
        "models": list(kith.models.describe()),
        "embedder": embedder and embedder.name,
        "messages": await kith.store.messages.count(OPERATOR),
        "queues": {"inbox": await _queue(kith.store.inbox), "outbox": await _queue(kith.store.outbox)},
    }


async def _queue(queue: Queue) -> dict[str, object]:
    failures = [
        {"platform": job.route, "time": job.created.isoformat(), "cause": job.error}
        for job in await queue.failures(FAILURES_SHOWN)
    ]
    return {**await queue.counts(), "failures": failures}


@router.get("/usage", response_model=schemas.Usage)
async def usage(
    actor: Operator, page: Paging, by: Grouping = "day", days: Annotated[int, Query(ge=1, le=3660)] = 30
) -> object:
    """Tokens and cost of the last days. By day, a day without calls is listed too."""
    since = actor.kith.meter.today() - timedelta(days=days - 1)
    rows = await spent_by(actor.kith.store, by, since)
    if by == "day":
        rows = list(({str(since + timedelta(days=n)): Spent() for n in range(days)} | dict(rows)).items())
    listed = [{"name": name, **spent_json(spent)} for name, spent in page.of(rows)]
    return {"since": since.isoformat(), "usage": listed, **page.among(len(rows))}


@router.get("/schedules", response_model=schemas.Schedules)
async def list_schedules(_: Operator, actor: Looking, page: Paging) -> object:
    """Digests and reminders, the soonest first. What a reminder says is left out."""
    kith, schedules, audience = actor.kith, actor.kith.store.schedules, actor.audience
    coming = [
        (one.next_at, one)
        for one in (*await schedules.coming("digest"), *await schedules.coming("reminder"))
        if one.next_at and (audience.everything or one.chat_id in audience.whole)
    ]
    shown = page.of(sorted(coming, key=lambda pair: pair[0]))
    chats = await kith.store.chats.by_id(one.chat_id for _, one in shown)
    rows = [
        {
            "id": one.id,
            "kind": one.kind,
            "chat": chats[one.chat_id].name,
            "when": rhythm_text(kith, chats[one.chat_id], one.cron).replace("`", "") if one.cron else "",
            "cron": one.cron,
            "timezone": one.zone,
            "next": next_at.isoformat(),
            "outcome": next((run.state for run in reversed(await schedules.runs.of(one.id))), None),
        }
        for next_at, one in shown
    ]
    return {"schedules": rows, **page.among(len(coming))}
