"""Making the changes to the record that the model proposed, once the asker has confirmed them."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from bot.actions.actor import Actor
from bot.actions.commitments import Commitments, is_theirs
from bot.actions.record import Utterance
from bot.commands.command import CommandCall, Handler
from bot.commands.entries import lines_for
from bot.events import Reply
from bot.markdown import Markdown, bullets
from bot.tools.record import KIND
from kg.errors import InputError
from kg.record.record import Listed, entry_label
from kg.store.turns.proposals import Proposal
from kg.types.messages import Source


async def confirm_changes(call: CommandCall, proposal: Proposal, commitments: Commitments) -> Reply:
    """`confirm 1 3` makes only those. Each line tells how its change went, so one refusal does not hide the rest."""
    chat = await call.store.chats.get(proposal.chat_id) or call.chat
    changes, chosen = proposal.details["changes"], set(call.arguments.replace(",", " ").split())
    if not chosen <= {str(number) for number in range(1, len(changes) + 1)}:
        raise call.misuse()
    actor, thread = await call.actor(chat), call.event.thread if chat.id == call.chat.id else None
    lines = []
    for number, change in enumerate(changes, 1):
        if not chosen or str(number) in chosen:
            outside_id = f"confirmed/{call.chat.id}-{call.event.id}-{number}"
            said = Utterance(outside_id=outside_id, thread=thread, originals=proposal.details["originals"])
            try:
                lines.append(await _make(call, actor, change, said, commitments))
            except InputError as error:
                lines.append(call.text("change_refused", cause=error))
    return call.say("changes_made", items=bullets(lines))


async def _make(
    call: CommandCall, actor: Actor, change: Mapping[str, Any], said: Utterance, commitments: Commitments
) -> Markdown:
    if "fact" in change:
        fact, (chat, person) = (
            await call.actions.facts.find(actor, change["fact"]),
            await call.actions.actors.writer(actor),
        )
        if not (
            is_theirs(fact, actor.audience.people) or await call.actions.actors.moderated(actor, [fact.latest.chat_id])
        ):
            raise InputError(call.text("record_not_yours", entry=fact.id))
        await commitments.close([fact], chat, person.id)
        call.shows(Source("message", fact.latest.message_id))
        return call.text("closed", item=fact.text)
    listed = await _edit(call, actor, change, said)
    line = lines_for(call).entry(listed.standing)
    if listed.standing.awaits_consent and change["action"] == "add_task":
        return call.text("task_proposed", name=change["name"], item=line, entry=entry_label(listed.entry.id))
    return line


async def _edit(call: CommandCall, actor: Actor, change: Mapping[str, Any], said: Utterance) -> Listed:
    record, due = call.actions.record, date.fromisoformat(change["due"]) if change["due"] else None
    match change["action"]:
        case "add_task":
            owner = (await call.store.people.by_id([change["owner"]]))[change["owner"]]
            return await record.add_task(actor, change["text"], owner, due, said)
        case "add_item":
            return (await record.add_items(actor, change["list"], [change["text"]], said))[0]
        case "correct":
            return await record.correct(actor, change["entry"], change["text"], due, said)
        case "close":
            return await record.close(actor, change["entry"])
    return await record.reopen(actor, change["entry"])


CONFIRMATIONS: dict[str, Handler] = {KIND: confirm_changes}
