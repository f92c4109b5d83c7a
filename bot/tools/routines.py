"""The model's tool for routines."""

from zoneinfo import ZoneInfo

from pydantic import Field

from bot.config.fields import Section
from bot.markdown import Markdown, escaped
from bot.schedule.routines import LONGEST, Routines, routine_details
from bot.schedule.wording import TimeWording
from bot.turn.context import Offer, TurnContext
from bot.turn.toolbox import Tool, ToolContext, typed_tool
from kg.language import Languages
from kg.language.times.recurrence import load
from kg.language.times.requests import read_request
from kg.language.times.whole import read_schedule
from kg.language.times.zones import shown_zone
from kg.store.schedules.schedules import Schedule

LONGEST_REQUEST = 500


class RoutineArguments(Section):
    """Offer a routine: at its times you get the prompt, with your tools, and your answer is posted here."""

    prompt: str = Field(min_length=1, max_length=LONGEST["routine"])
    when: str = Field(description="A cron line, or words like `every Monday at 9:00`.")


def routine_tools(routines: Routines, languages: Languages, turn: TurnContext) -> list[Tool]:
    """Only where the question speaks of a time."""
    question = turn.question
    if not (question.may_schedule and question.attended):
        return []
    request = read_request(
        question.text[:LONGEST_REQUEST], turn.now, [languages.guess(question.text) or languages.all[0]], bare=True
    )
    repeats = request and (request.when.rule if request.when else request.names_a_time)
    return [typed_tool(propose_routine, RoutineArguments, routines)] if repeats else []


async def propose_routine(routines: Routines, context: ToolContext, wanted: RoutineArguments) -> str:
    turn, chat = context.turn, context.turn.question.chat
    rule, named_zone = read_schedule(wanted.when, turn.now.astimezone(ZoneInfo(str(turn.zone))))
    zone, thread = named_zone or str(turn.zone), turn.question.platform_thread
    asked = Schedule(
        origin="",
        kind="routine",
        chat_id=chat.id,
        thread=thread,
        cron=rule,
        zone=zone,
        next_at=None,
        text=wanted.prompt,
    )
    routine = routines.checked(chat, asked)
    when = Markdown(
        f"{TimeWording(routines.notices, turn.settings.language).rhythm(load(rule))} ({escaped(shown_zone(zone))})"
    )
    return context.propose(
        Offer("routine", routine_details(routine), turn.say("offer_routine", text=routine.text, when=when))
    )
