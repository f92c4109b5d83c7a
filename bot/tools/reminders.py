"""The model's tool for reminders. It takes no person and no chat: a reminder is the asker's, where they asked."""

from datetime import datetime
from zoneinfo import ZoneInfo

from pydantic import Field

from bot.app import Kith
from bot.config.fields import Section
from bot.schedule.planning import REMINDER_LENGTH, checked_reminder, is_live
from bot.schedule.wording import when_text
from bot.turn.context import Offer, TurnContext
from bot.turn.toolbox import Tool, ToolContext, typed_tool
from kg.errors import InputError
from kg.language.cron import cron_of
from kg.store.schedules.schedules import Schedule


class Reminder(Section):
    """Offer the asker a reminder, if they want one."""

    text: str = Field(min_length=1, max_length=REMINDER_LENGTH)
    at: str | None = Field(None, description="Once: YYYY-MM-DD HH:MM, the asker's local time.")
    cron: str | None = Field(None, description="Or repeating: a Unix cron line.")


def reminder_tools(kith: Kith, turn: TurnContext) -> list[Tool]:
    return [typed_tool(propose_reminder, Reminder, kith)] if is_live(turn.question.chat) else []


async def propose_reminder(kith: Kith, context: ToolContext, wanted: Reminder) -> str:
    question = context.turn.question
    if bool(wanted.at) == bool(wanted.cron):
        raise InputError("give either `at` or `cron`")
    zone = question.asker.zone or context.turn.settings.timezone
    draft = Schedule(
        origin="",
        kind="reminder",
        chat_id=question.chat.id,
        cron=cron_of(wanted.cron) if wanted.cron else None,
        zone=zone,
        next_at=_future(wanted.at, ZoneInfo(zone), kith.clock()) if wanted.at else None,
        text=wanted.text,
    )
    reminder = checked_reminder(kith, question.chat, draft)
    details = {
        "text": reminder.text,
        "at": reminder.next_at and reminder.next_at.timestamp(),
        "cron": reminder.cron,
        "zone": zone,
        "thread": question.last.thread,
    }
    wording = kith.notices.say(
        question.chat, "offer_reminder", text=reminder.text, when=when_text(kith, question.chat, reminder)
    )
    return context.propose(Offer("reminder", details, wording))


def _future(written: str, zone: ZoneInfo, now: datetime) -> datetime:
    try:
        time = datetime.fromisoformat(written)
    except ValueError:
        raise InputError("write `at` as YYYY-MM-DD HH:MM") from None
    if (time := time if time.tzinfo else time.replace(tzinfo=zone)) <= now:
        raise InputError(f"that time has passed; for the asker it is now {now.astimezone(zone):%Y-%m-%d %H:%M}")
    return time
