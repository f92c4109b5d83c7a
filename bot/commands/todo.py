"""Open commitments."""

from bot.access.rules import Rank
from bot.actions.commitments import is_theirs
from bot.commands.command import Command, CommandCall
from bot.commands.memories import LISTED, fact_lines
from bot.events import Reply
from bot.markdown import Markdown, bullets
from kg.memory.facts import matching
from kg.memory.folding import Fact
from kg.types.audience import Audience


async def _open(call: CommandCall, audience: Audience) -> list[Fact]:
    """In a group, that group's. In a direct chat, the person's own from everywhere. The most urgent first."""
    facts = await call.kith.memory.facts.all(audience, kinds=["commitment"])
    if call.chat.place.direct:
        facts = [fact for fact in facts if fact.latest.subject_id in audience.people]
    else:
        facts = [fact for fact in facts if fact.latest.chat_id == call.chat.id]
    facts.sort(key=lambda fact: fact.claims[-1].time, reverse=True)
    return sorted(facts, key=lambda fact: fact.latest.due.timestamp() if fact.latest.due else float("inf"))


async def todo(call: CommandCall) -> Reply:
    audience = await call.audience()
    if not (facts := await _open(call, audience)):
        return call.say("nothing_to_do")
    lines = []
    for fact in facts[:LISTED]:
        due = fact.latest.due and call.text("due", day=f"{fact.latest.due.astimezone(call.zone):%Y-%m-%d}")
        lines += [
            Markdown(f"`{fact.id}` {line} {due or ''}".rstrip()) for line in await fact_lines(call, audience, [fact])
        ]
    more = call.text("more_to_do", count=len(facts) - LISTED) if len(facts) > LISTED else Markdown()
    return call.say("todo", items=bullets(lines), more=more)


async def done(call: CommandCall) -> Reply:
    audience = await call.audience()
    moderates = call.rank >= Rank.MODERATOR
    facts = [fact for fact in await _open(call, audience) if moderates or is_theirs(fact, audience.people)]
    if (number := call.arguments.removeprefix("#")).isdecimal():
        facts = [fact for fact in facts if str(fact.id) == number]
    elif call.arguments:
        facts = matching(facts, call.arguments)[:1]
    elif replied_to := [fact for fact in facts if fact.latest.outside_id == call.event.reply_to]:
        facts = replied_to[:1]
    else:
        facts = [fact for fact in facts if is_theirs(fact, audience.people)]
    if len(facts) != 1:
        raise call.refusal("which_commitment")
    await call.kith.commitments.close(facts, call.chat, call.person.id)
    return call.say("closed", item=facts[0].text)


COMMANDS = (Command("todo", todo), Command("done", done, "[number or words]", spoken=r"#?\d+"))
