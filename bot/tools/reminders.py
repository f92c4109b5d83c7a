"""The model's tool for reminders. It takes no person and no chat: a reminder is the asker's, where they asked."""

from datetime import datetime
from zoneinfo import ZoneInfo

from pydantic import Field

from bot.config.fields import Section
from bot.schedule.planning import REMINDER_LENGTH, Planner, proposed
from bot.schedule.wording import when_text
from bot.turn.context import Offer, TurnContext
from bot.turn.toolbox import Tool, ToolContext, typed_tool
from kg.errors import InputError
from kg.language.times.whole import read_schedule
from kg.store.schedules.schedules import Schedule


class Reminder(Section):
    """Offer the asker a reminder, if they want one. None is set in any other way. If its time is unclear, ask."""

    text: str = Field(min_length=1, max_length=REMINDER_LENGTH)
    at: str | None = Field(None, description="Once: YYYY-MM-DD HH:MM, the asker's local time.")
    cron: str | None = Field(
        None, description="Or repeating: a cron line, or words like `every other Friday at 15:00 until 2030-06-28`."
    )


def reminder_tools(planner: Planner, turn: TurnContext) -> list[Tool]:
    return [typed_tool(propose_reminder, Reminder, planner)] if turn.question.may_schedule else []


async def propose_reminder(planner: Planner, context: ToolContext, wanted: Reminder) -> str:
    question = context.turn.question
    if bool(wanted.at) == bool(wanted.cron):
        raise InputError("give either `at` or `cron`")
    zone = question.asker.zone or context.turn.settings.timezone
    now = planner.clock().astimezone(ZoneInfo(zone))
    rule, named_zone = read_schedule(wanted.cron, now) if wanted.cron else (None, None)
    draft = Schedule(
        origin="",
        kind="reminder",
        chat_id=question.chat.id,
        thread=question.platform_thread,
        for_chat=False,
        cron=rule,
        zone=named_zone or zone,
        next_at=_future(wanted.at, ZoneInfo(zone), planner.clock()) if wanted.at else None,
        text=wanted.text,
    )
    reminder = planner.checked_reminder(question.chat, draft)
    wording = planner.notices.say(
        question.chat, "offer_reminder", text=reminder.text, when=when_text(planner.notices, question.chat, reminder)
    )
    return context.propose(Offer("reminder", proposed(reminder), wording))


def _future(written: str, zone: ZoneInfo, now: datetime) -> datetime:
    try:
        time = datetime.fromisoformat(written)
    except ValueError:
        raise InputError("write `at` as YYYY-MM-DD HH:MM") from None
    if (time := time if time.tzinfo else time.replace(tzinfo=zone)) <= now:
        raise InputError(f"that time has passed; for the asker it is now {now.astimezone(zone):%Y-%m-%d %H:%M}")
    return time
