"""How Kith is doing and what it costs, for the operator."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.encoders import jsonable_encoder

from adapters.web import schemas
from adapters.web.dependencies import Acting, Id, Looking, Operator, Paging
from bot.actions.status import can_retry
from bot.actions.usage import spent_json
from kg.store.turns.usage import Grouping

router = APIRouter(tags=["operations"])


@router.get("/status", response_model=schemas.Status)
async def status(actions: Acting, _: Operator) -> object:
    """The platforms of this process, the models, and the queues of messages in and out."""
    readings = actions.status
    return {
        "platforms": [
            {"name": one.name, "connected": one.connected, "cause": one.cause} for one in readings.platforms()
        ],
        "models": readings.models(),
        "embedder": readings.embedder(),
        "messages": await readings.messages(),
        "queues": jsonable_encoder(await readings.queues()),
        "tools": readings.tool_servers(),
    }


@router.get("/usage", response_model=schemas.Usage)
async def usage(
    actions: Acting, _: Operator, page: Paging, by: Grouping = "day", days: Annotated[int, Query(ge=1, le=3660)] = 30
) -> object:
    """Tokens and cost of the last days. By day, a day without calls is listed too."""
    since, rows = await actions.status.usage(by, days)
    listed = [{"name": name, **spent_json(spent)} for name, spent in page.of(rows)]
    return {"since": since.isoformat(), "usage": listed, **page.among(len(rows))}


@router.get("/schedules", response_model=schemas.Schedules)
async def list_schedules(actions: Acting, request: Request, _: Operator, actor: Looking, page: Paging) -> object:
    """Digests and reminders, the soonest first. What a reminder says is left out."""
    coming = await actions.status.schedules(actor)
    rows = [
        {
            "id": one.id,
            "kind": one.kind,
            "chat": chat.name,
            "when": request.app.state.rhythm_text(chat, one.cron) if one.cron else "",
            "cron": one.cron,
            "timezone": one.zone,
            "next": one.next_at and one.next_at.isoformat(),
            "outcome": last and last.state,
            "last": last and last.due.isoformat(),
            "cause": last and last.cause,
            "can_retry": can_retry(one, last),
        }
        for one, chat, last in page.of(coming)
    ]
    return {"schedules": rows, **page.among(len(coming))}


@router.post("/schedules/{id}/retry", status_code=204)
async def retry_schedule(actions: Acting, actor: Operator, id: Id) -> None:
    """Run a digest or a routine now, after its last run failed or was missed."""
    await actions.status.retry_schedule(actor, id)
