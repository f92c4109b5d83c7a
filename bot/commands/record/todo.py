"""Tasks: listing, adding, accepting and closing them."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from bot.access.rules import Rank
from bot.actions.commitments import Commitments
from bot.commands.command import A_FEW_WORDS, ONE_WORD, Command, CommandCall
from bot.commands.entries import LISTED, due_in, entry_meant, lines_for, listing, own_business, utterance_of
from bot.events import Reply
from bot.locales.words import means, words
from bot.markdown import Markdown
from kg.memory.memory import Memory
from kg.record.record import Record, entry_label
from kg.record.tasks import OpenTask, lapsed_tasks, open_tasks, tasks_matching
from kg.record.terms import stems_of
from kg.types.messages import Person
from kg.types.record import Entry

ACTION = re.compile(
    rf"(?:(?P<add>{words('add')})|(?P<take>{words('take')})|(?P<drop>{words('drop')}))\b:?\s*(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
FOR_WHOM = re.compile(rf"(?:{words('for')} )?@(?P<name>[^\s:,]+)", re.IGNORECASE)
A_LABEL = r"#?r?\d{1,15}"
LABELS = rf"{A_LABEL}(?:(?:,? {words('and')} |, ?| ){A_LABEL}){{0,{LISTED}}}"
LEAD_IN = re.compile(rf"^{words('with')} ", re.IGNORECASE)
SPOKEN = (
    rf"{ONE_WORD}|{words('myself')}|{words('all')}|@[^?]{{1,80}}|{words('add')}\b.+"
    rf"|{words('take')} {A_LABEL}|{words('drop')} (?:{LABELS}|{A_FEW_WORDS})"
)


async def todo(call: CommandCall, commitments: Commitments, memory: Memory, record: Record) -> Reply:
    if (asked := ACTION.fullmatch(call.arguments)) is None:
        return await _list(call, memory, record)
    if asked["add"]:
        return await _add(call, asked["rest"])
    written = asked["rest"] or await _asked_of_caller(call, memory, record)
    if asked["drop"]:
        return await _close(call, written, "dropped", commitments, memory, record)
    listed = await call.actions.record.accept(await call.actor(), entry_meant(call, written.removeprefix("#")))
    return call.say("task_accepted", item=lines_for(call).entry(listed.standing))


async def _asked_of_caller(call: CommandCall, memory: Memory, record: Record) -> str:
    """The label of the one task that waits for their yes or no, or else nothing."""
    people = (await call.audience()).people
    asked = [task for task in await _open(call, memory, record) if task.awaits_consent and task.is_owed_by(people)]
    asked = [task for task in asked if task.rests_on(call.event.reply_to)] or asked
    if len(asked) == 1:
        return asked[0].label
    if asked or call.event.talk:
        raise call.refusal("which_commitment")
    return ""


async def done(call: CommandCall, commitments: Commitments, memory: Memory, record: Record) -> Reply:
    return await _close(call, call.arguments, "done", commitments, memory, record)


async def _open(call: CommandCall, memory: Memory, record: Record) -> list[OpenTask]:
    return await open_tasks(memory, record, await own_business(call), call.zone)


async def _list(call: CommandCall, memory: Memory, record: Record) -> Reply:
    """In a group, everyone's. In a direct chat, the person's own from everywhere."""
    owners = await _owners_meant(call)
    tasks, lapsed = await _open(call, memory, record), await lapsed_tasks(record, await own_business(call))
    if owners is not None:
        tasks = [task for task in tasks if task.is_owed_by(owners)]
        lapsed = [task for task in lapsed if not task.entry.person_ids.isdisjoint(owners)]
    lines, left_out = list(map(lines_for(call).task, tasks)), ""
    if means("all", call.arguments):
        lines += map(lines_for(call).entry, lapsed[: max(LISTED - len(lines), 0)])
    elif lapsed:
        left_out = call.text("tasks_lapsed", number=len(lapsed))
    if not lines:
        return Reply(Markdown(f"{call.text('nothing_to_do')} {left_out}".strip()))
    return Reply(listing(call, call.text("tasks"), lines, f"{call.text('tasks_how')} {left_out}".strip()))


async def _owners_meant(call: CommandCall) -> Collection[int] | None:
    if means("myself", call.arguments) or (call.chat.place.direct and not call.arguments):
        return (await call.audience()).people
    if not call.arguments or means("all", call.arguments):
        return None
    if not (call.arguments.startswith("@") or call.event.mentions or await call.people_called(call.arguments)):
        call.unless_talk()
    return {(await call.person_meant(call.arguments.removeprefix("@"))).id}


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
    tasks = every = await _open(call, memory, record)
    if call.chat.place.direct or call.rank < Rank.MODERATOR:
        tasks = [task for task in tasks if task.concerns(people)]
    if re.fullmatch(LABELS, written, re.IGNORECASE):
        labels = _labels(written, every)
        meant = [task for task in tasks if task.label in labels]
        is_clear = len(meant) == len(labels)
    else:
        meant = _meant(call, LEAD_IN.sub("", written), tasks, people)
        is_clear = len(meant) == 1
    if not is_clear:
        raise call.refusal("which_commitment")
    for task in meant:
        if isinstance(origin := task.origin, Entry):
            await call.actions.record.close(await call.actor(), origin.id, how)
        else:
            await commitments.close([origin], call.chat, call.person.id)
        call.shows(task.source, *(origin.copied_from if isinstance(origin, Entry) else ()))
    notice = "closed" if how == "done" else "task_dropped"
    return Reply(Markdown("\n".join(call.text(notice, item=task.text) for task in meant)))


def _labels(written: str, tasks: Sequence[OpenTask]) -> set[str]:
    """People leave out the letter of `r3`, which matters only while another task is listed as `3`."""
    listed = {task.label for task in tasks}
    labels = re.findall(r"r?\d+", written.lower())
    return {label if label in listed else entry_label(int(label.removeprefix("r"))) for label in labels}


def _meant(call: CommandCall, written: str, tasks: Sequence[OpenTask], people: frozenset[int]) -> list[OpenTask]:
    if not written:
        replied_to = [task for task in tasks if task.rests_on(call.event.reply_to)]
        return replied_to[:1] or [task for task in tasks if task.concerns(people)]
    meant = tasks_matching(tasks, written)
    # In plain words all of them must fit: "done nothing about the plumber" closes nothing.
    if call.event.talk or call.command not in COMMANDS:
        meant = [task for task in meant if stems_of(written) <= stems_of(task.text)]
        if not meant or re.search(rf"\b{words('not_done')}\b", written, re.IGNORECASE):
            call.unless_talk()
    return meant


COMMANDS = (
    Command("todo", todo, "[me | @person | add TEXT | take N | drop N]", spoken=SPOKEN, may_be_talk=True),
    Command("done", done, "[number or words]", spoken=rf"{LABELS}|(?=.){A_FEW_WORDS}", may_be_talk=True),
)
