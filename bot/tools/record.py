"""The model's tools for the record. The changes that it proposes in one reply are confirmed together."""

from dataclasses import replace
from datetime import date
from typing import Any, Literal

from pydantic import Field

from bot.actions.record import LONGEST_ENTRY, LONGEST_LIST_NAME
from bot.config.fields import Section
from bot.markdown import Markdown, bullets
from bot.record.lookup import Lookup, list_called, list_name
from bot.turn.citations import Evidence, of_message
from bot.turn.context import Offer
from bot.turn.entries import note_on
from bot.turn.toolbox import OFFERED, Tool, ToolContext, typed_tool
from kg.errors import InputError, NotFoundError
from kg.memory.masking import mask_secrets
from kg.record.record import entry_number
from kg.record.tasks import open_tasks
from kg.record.topics import Standing
from kg.store.record.entries import EntryFilter
from kg.text import normalised, one_line
from kg.types.messages import Message, Source
from kg.types.record import Entry

KIND = "record"
SHOWN = 30
TOPICS = 3
MOST_CHANGES = 12


class RecordReading(Section):
    """List the open tasks, the lists, decisions or unanswered questions, or read a topic's history."""

    what: Literal["tasks", "lists", "decisions", "questions", "topic"]
    words: str = Field("", max_length=300, description="The topic, or words to narrow decisions by.")


class RecordChange(Section):
    """Offer a change to tasks, lists or the record, if the asker wants it. Call it once for each change."""

    action: Literal["add_task", "add_item", "close", "reopen", "correct"]
    text: str = Field("", max_length=LONGEST_ENTRY)
    number: str = Field("", max_length=20, description="To close, reopen or correct: as read_record gives it.")
    list_name: str = Field("", max_length=LONGEST_LIST_NAME)
    due: date | None = Field(None, description="YYYY-MM-DD")
    owner: str = Field("", max_length=80, description="If a task is not the asker's own.")


def record_tools(lookup: Lookup) -> list[Tool]:
    return [typed_tool(read_record, RecordReading, lookup), typed_tool(change_record, RecordChange, lookup)]


async def read_record(lookup: Lookup, context: ToolContext, reading: RecordReading) -> str:
    audience, zone, record = context.turn.audience, context.turn.zone, lookup.record
    found: list[tuple[str, Message, Entry | None]] = []
    if reading.what == "tasks":
        for task in await open_tasks(lookup.memory, record, audience, zone):
            about = [task.label, *(owner.name for owner in task.owners), *([f"due {task.due}"] if task.due else [])]
            about += ["not yet accepted"] * task.awaits_consent
            entry = task.origin if isinstance(task.origin, Entry) else None
            found.append((f"Open task ({', '.join(about)}): {task.text}", task.source, entry))
    elif reading.what == "lists":
        for name, items in (await lookup.lists(audience)).items():
            found += [(f"List “{name}”, r{i.entry.id}: {i.entry.text}", i.entry.source, i.entry) for i in items]
    else:
        found = [(note_on(s), s.entry.source, s.entry) for s in await _standings(lookup, context, reading)]
    more = f"\n{len(found) - SHOWN} more are left out." if len(found) > SHOWN else ""
    return context.show([_as_evidence(context, *each) for each in found[:SHOWN]]) + more


async def change_record(lookup: Lookup, context: ToolContext, change: RecordChange) -> str:
    earlier = context.offer.details["changes"] if context.offer and context.offer.kind == KIND else []
    if len(earlier) == MOST_CHANGES:
        raise InputError(f"no more than {MOST_CHANGES} changes can be proposed in a reply")
    details = await _checked(lookup, context, change)
    changes = earlier if details in earlier else [*earlier, details]
    wording = context.turn.say("offer_changes", items=bullets(_wording(context, each) for each in changes))
    offer = Offer(KIND, {"changes": changes}, wording)
    if not earlier:
        return context.propose(offer)
    context.offer = offer
    return OFFERED


async def _standings(lookup: Lookup, context: ToolContext, reading: RecordReading) -> list[Standing]:
    audience = context.turn.audience
    if reading.what == "topic":
        topics = await lookup.topics(audience, reading.words, context.turn.zone, TOPICS)
        return [standing for topic in topics for standing in reversed(topic.history)]
    wanted = EntryFilter(kinds=("decision" if reading.what == "decisions" else "question",))
    listed = await lookup.record.find(audience, reading.words, wanted, 4 * SHOWN, current=True)
    return [each.standing for each in listed]


def _as_evidence(context: ToolContext, note: str, message: Message, entry: Entry | None) -> Evidence:
    """An entry may be wrong, so its message comes with it."""
    shown = of_message(message, context.turn.zone, context.turn.audience.chat)
    return replace(shown, text=f"{note}\nIts message: {message.text}", also_from=entry.copied_from if entry else ())


async def _checked(lookup: Lookup, context: ToolContext, change: RecordChange) -> dict[str, Any]:
    """The change as it is kept until it is confirmed. The asker's rights are checked then."""
    text = mask_secrets(one_line(change.text))
    if not text and change.action in ("add_task", "add_item", "correct"):
        raise InputError("give `text`")
    details: dict[str, Any] = {"action": change.action, "text": text, "due": change.due and change.due.isoformat()}
    if change.action == "add_item":
        if not (name := list_name(mask_secrets(one_line(change.list_name)))):
            raise InputError("give `list_name`")
        return details | {"list": list_called(list(await lookup.lists(context.turn.audience)), name) or name}
    if change.action == "add_task":
        return details | await _owner(lookup, context, change.owner)
    return details | await _target(lookup, context, change)


async def _owner(lookup: Lookup, context: ToolContext, name: str) -> dict[str, Any]:
    question = context.turn.question
    members = await lookup.memory.store.members.of_chats([question.chat.id]) if name else []
    wanted = normalised(name).removeprefix("@")
    named = [
        (p, full) for _, p, full, handle in members if wanted in map(normalised, (full, *full.split(), handle or ""))
    ]
    if name and len(named) != 1:
        raise InputError("`owner` must be the name of exactly one member of this chat")
    owner, full = named[0] if named else (question.asker.id, question.asker.name)
    return {"owner": owner, "name": full}


async def _target(lookup: Lookup, context: ToolContext, change: RecordChange) -> dict[str, Any]:
    audience, number = context.turn.audience, entry_number(change.number)
    if number and change.number.isdecimal() and change.action == "close":
        for fact in await lookup.memory.facts.by_id(audience, [number]):
            if fact.kind == "commitment":
                context.citations.note([Source("message", fact.latest.message_id)])
                return {"fact": fact.id, "was": fact.text}
    elif number and (listed := await lookup.record.get(audience, number)):
        context.citations.note(listed.entry.copied_from)
        return {"entry": number, "was": listed.entry.text}
    raise NotFoundError("nothing has that number; read_record gives them")


def _wording(context: ToolContext, change: dict[str, Any]) -> Markdown:
    say = context.turn.say
    values = {key: change.get(key, "") for key in ("text", "list", "name", "was")}
    due = f" {say('due', day=change['due'])}" if change["due"] else ""
    return Markdown(say(f"change_{change['action']}", **values) + due)
