"""Tasks: listing, adding, accepting and closing them."""

import re
from collections.abc import Sequence
from typing import Literal

from bot.access.rules import Rank
from bot.actions.commitments import Commitments
from bot.commands.command import Command, CommandCall
from bot.commands.record.entries import AN_ENTRY, due_in, entry_meant, lines_for, listing, own_business, utterance_of
from bot.events import Reply
from bot.locales.words import means, words
from kg.memory.memory import Memory
from kg.record.record import Record, entry_label
from kg.record.tasks import OpenTask, open_tasks, tasks_matching
from kg.types.messages import Person
from kg.types.record import Entry

ACTION = re.compile(
    rf"(?:(?P<add>{words('add')})|(?P<take>{words('take')})|(?P<drop>{words('drop')}))\b:?\s*(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
FOR_WHOM = re.compile(rf"(?:{words('for')} )?@(?P<name>[^\s:,]+)", re.IGNORECASE)
SPOKEN = (
    rf"|{words('myself')}|{words('all')}|@[^?]{{1,80}}|{words('add')}\b.+|(?:{words('take')}|{words('drop')}) r?\d+"
)


async def todo(call: CommandCall, commitments: Commitments, memory: Memory, record: Record) -> Reply:
    if (asked := ACTION.fullmatch(call.arguments)) is None:
        return await _list(call, memory, record)
    if asked["add"]:
        return await _add(call, asked["rest"])
    if asked["drop"]:
        return await _close(call, asked["rest"], "dropped", commitments, memory, record)
    listed = await call.actions.record.accept(await call.actor(), entry_meant(call, asked["rest"]))
    return call.say("task_accepted", item=lines_for(call).entry(listed.standing))


async def done(call: CommandCall, commitments: Commitments, memory: Memory, record: Record) -> Reply:
    return await _close(call, call.arguments, "done", commitments, memory, record)


async def _open(call: CommandCall, memory: Memory, record: Record) -> list[OpenTask]:
    return await open_tasks(memory, record, await own_business(call), call.zone)


async def _list(call: CommandCall, memory: Memory, record: Record) -> Reply:
    """In a group, everyone's. In a direct chat, the person's own from everywhere."""
    tasks = await _open(call, memory, record)
    if means("myself", call.arguments) or (call.chat.place.direct and not call.arguments):
        people = (await call.audience()).people
        tasks = [task for task in tasks if task.is_owed_by(people)]
    elif call.arguments and not means("all", call.arguments):
        person = await call.person_meant(call.arguments.removeprefix("@"))
        tasks = [task for task in tasks if task.is_owed_by({person.id})]
    if not tasks:
        return call.say("nothing_to_do")
    lines = list(map(lines_for(call).task, tasks))
    return Reply(listing(call, call.text("tasks"), lines, call.text("tasks_how")))


async def _add(call: CommandCall, written: str) -> Reply:
    owner, text = await _owner_and_text(call, written)
    if not text:
        raise call.misuse()
    listed = await call.actions.record.add_task(await call.actor(), text, owner, due_in(call, text), utterance_of(call))
    line = lines_for(call).entry(listed.standing)
    if owner and listed.standing.awaits_consent:
        return call.say("task_proposed", name=owner.name, item=line, entry=entry_label(listed.entry.id))
    return call.say("task_added", item=line)


async def _owner_and_text(call: CommandCall, written: str) -> tuple[Person | None, str]:
    """Only a mention at the start names the owner: "call @Ben" is the caller's own task."""
    if (found := FOR_WHOM.match(written)) is None:
        return None, written
    if call.chat.place.direct:
        raise call.refusal("task_for_other_in_group")
    owner, rest = await call.person_meant(found["name"]), written[found.start("name") :]
    name = owner.name if rest.casefold().startswith(owner.name.casefold()) else found["name"]
    return owner, rest[len(name) :].lstrip(" :,")


async def _close(
    call: CommandCall,
    written: str,
    how: Literal["done", "dropped"],
    commitments: Commitments,
    memory: Memory,
    record: Record,
) -> Reply:
    people = (await call.audience()).people
    tasks = await _open(call, memory, record)
    if call.chat.place.direct or call.rank < Rank.MODERATOR:
        tasks = [task for task in tasks if task.concerns(people)]
    if len(meant := _meant(call, written, tasks, people)) != 1:
        raise call.refusal("which_commitment")
    if isinstance(origin := meant[0].origin, Entry):
        await call.actions.record.close(await call.actor(), origin.id, how)
    else:
        await commitments.close([origin], call.chat, call.person.id)
    call.shows(meant[0].source, *(origin.copied_from if isinstance(origin, Entry) else ()))
    return call.say("closed" if how == "done" else "task_dropped", item=origin.text)


def _meant(call: CommandCall, written: str, tasks: Sequence[OpenTask], people: frozenset[int]) -> list[OpenTask]:
    if re.fullmatch(rf"{AN_ENTRY}|\d+", label := written.removeprefix("#").lower()):
        return [task for task in tasks if task.label == label]
    if written:
        return tasks_matching(tasks, written)
    replied_to = [task for task in tasks if task.rests_on(call.event.reply_to)]
    return replied_to[:1] or [task for task in tasks if task.concerns(people)]


COMMANDS = (
    Command("todo", todo, "[me | @person | add TEXT | take N | drop N]", spoken=SPOKEN),
    Command("done", done, "[number or words]", spoken=r"[#r]?\d+"),
)
