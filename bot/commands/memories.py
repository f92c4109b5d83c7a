"""Adding to memory and looking into it."""

import re
from collections.abc import Sequence

from bot.access.rules import Rank
from bot.commands.command import A_FEW_WORDS, POINTING, Command, CommandCall, Handler, RefusalError
from bot.commands.entries import lines_for
from bot.events import Reply
from bot.locales.words import means, words
from bot.markdown import Markdown, bullets, escaped, origin
from bot.outside.calls import OutsideTools
from bot.turn.context import RepliesUnderWay
from bot.turn.conversation import start_afresh
from bot.turn.excerpts import excerpts_for_people
from kg.memory.evidence import quote
from kg.memory.facts import matching
from kg.memory.folding import Fact
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.record.record import Record
from kg.store.record.entries import EntryFilter
from kg.store.turns.proposals import Proposal
from kg.types.audience import Audience
from kg.types.messages import Chat, Message, Source
from kg.types.record import EntryKind

LISTED = 25
EXPLAINED = 12
LINE_LENGTH = 200
LASTING: tuple[EntryKind, ...] = ("decision", "state", "personal", "task")
# "Remember when we went to Rome?" is a question.
A_STATEMENT = rf"(?!{words('not_a_statement')}\b)[^?]+"
THAT = re.compile(rf"^{words('that')}\s+", re.IGNORECASE)


async def remember(call: CommandCall) -> Reply:
    if POINTING.fullmatch(call.arguments):
        raise call.misuse()
    return await _keep(call, call.chat, THAT.sub("", call.arguments))


async def confirm_note(call: CommandCall, proposal: Proposal) -> Reply:
    chat = await call.store.chats.get(proposal.chat_id) or call.chat
    return await _keep(call, chat, proposal.details["text"], proposal.details.get("originals", ()))


async def _keep(call: CommandCall, chat: Chat, text: str, originals: Sequence[str] = ()) -> Reply:
    event = call.event
    if call.person.opted_out:
        raise call.refusal("you_opted_out")
    thread = event.thread if chat == call.chat else None
    outside_id = event.id if chat == call.chat else f"confirmed/{call.chat.id}-{event.id}"
    await call.actions.facts.remember(
        await call.actor(chat), text, outside_id=outside_id, thread=thread, originals=originals
    )
    return call.say("remembered")


async def memories(call: CommandCall, memory: Memory, record: Record) -> Reply:
    audience = await call.audience()
    facts = await memory.facts.all(audience)
    if means("myself", call.arguments):
        facts = [fact for fact in reversed(facts) if fact.latest.subject_id in audience.people]
    elif call.arguments:
        facts = matching(facts, call.arguments)
    else:
        facts.sort(key=lambda f: (f.latest.subject_id in audience.people, f.pinned, f.claims[-1].time), reverse=True)
    mine = means("myself", call.arguments)
    wanted = EntryFilter(kinds=LASTING, people=audience.people if mine else None)
    entries = await record.find(audience, "" if mine else call.arguments, wanted, 4 * LISTED, current=True)
    told = {message.id for listed in entries for message in listed.entry.sources}
    facts = [fact for fact in facts if fact.pinned or fact.latest.message_id not in told]
    if not (facts or entries):
        return call.say("no_memories")
    lines = await fact_lines(call, audience, facts[: max(LISTED // 2, LISTED - len(entries))])
    lines += [lines_for(call).entry(listed.standing) for listed in entries[: LISTED - len(lines)]]
    left = len(facts) + len(entries) - len(lines)
    more = call.text("more_memories", count=left) if left else Markdown()
    return call.say("memories", items=bullets(lines), more=more)


async def fact_lines(call: CommandCall, audience: Audience, facts: Sequence[Fact]) -> list[Markdown]:
    sources = await call.store.messages.by_id(audience, [fact.latest.message_id for fact in facts])
    return [
        Markdown(f"{'📌 ' * fact.pinned}{escaped(fact.text, LINE_LENGTH)} ({source_of(call, message)})")
        for fact in facts
        if (message := sources.get(fact.latest.message_id))
    ]


def source_of(call: CommandCall, message: Message) -> Markdown:
    call.shows(message)
    where = "" if message.chat_id == call.chat.id else f", {escaped(message.chat)}"
    return Markdown(origin(message.speaker, message.time, call.zone, message.link) + where)


def message_line(call: CommandCall, message: Message) -> Markdown:
    return Markdown(f"{escaped(message.text, LINE_LENGTH)} ({source_of(call, message)})")


async def why(call: CommandCall, memory: Memory, outside: OutsideTools) -> Reply:
    store, audience = call.store, await call.audience()
    reply = await store.writings.shown_as(audience, call.chat.id, call.event.reply_to or "")
    if (reply := reply or await store.writings.last_reply(audience, call.chat.id, call.person.id)) is None:
        return call.say("no_answer_yet")
    recalled = [source for source in await store.writings.sources(reply) if source.number]
    recalled.sort(key=lambda source: not source.cited)
    # A message may have been shown twice, as itself and as a fact.
    said = list(dict.fromkeys(source.id or 0 for source in recalled if source.kind == "message"))
    cited = {source.id or 0 for source in recalled if source.kind == "message" and source.cited}
    talk = await quote(memory, audience, said[: max(len(cited), EXPLAINED)], call.zone)
    others = [source for source in recalled if source.kind != "message"][:LISTED]
    lines = {source.label: Markdown("✔ " * source.cited + escaped(source.label)) for source in others}
    turn = await store.turns.of_writing(reply.id)
    details = turn.details if turn else {}
    call.shows(Source("writing", reply.id))
    for report in await outside.reports(details, audience):
        state, arguments = call.text(f"call_{report.call.state}"), escaped(report.arguments, LINE_LENGTH)
        lines[str(report.call.id)] = call.text(
            "why_call", tool=report.call.tool, server=report.call.server, state=state, arguments=arguments
        )
    parts = [excerpts_for_people(talk, LINE_LENGTH, call.text, cited), bullets(lines.values())]
    parts += [call.text("more_recalled", count=left)] if (left := len(said) - len(talk.quotations)) else []
    return call.say(
        "why",
        items=Markdown("\n\n".join(filter(None, parts))) or call.text("nothing_recalled"),
        model=details.get("model") or "–",
        playbooks=", ".join(details.get("playbooks", ())) or "–",
    )


async def pin(call: CommandCall, memory: Memory) -> Reply:
    message = await _message_meant(call, memory)
    await call.actions.facts.set_pinned(await call.actor(), message, True)
    return call.say("pinned", item=message_line(call, message))


async def unpin(call: CommandCall, memory: Memory) -> Reply:
    message = await _message_meant(call, memory)
    await call.actions.facts.set_pinned(await call.actor(), message, False)
    return call.say("unpinned", item=message_line(call, message))


async def names_a_message(call: CommandCall, memory: Memory) -> bool:
    try:
        return bool(POINTING.fullmatch(call.arguments) or await _message_meant(call, memory))
    except RefusalError:
        return False


async def _message_meant(call: CommandCall, memory: Memory) -> Message:
    audience = await call.audience()
    if not POINTING.fullmatch(call.arguments):
        hits = await memory.recall.search(audience, Query(call.arguments, zone=call.zone), 1)
        found = [hit.message for hit in hits if hit.relevant]
    elif call.event.reply_to:
        found = await memory.store.messages.find(audience, call.chat.id, [call.event.reply_to])
    else:
        raise call.misuse()
    if not found:
        raise call.refusal("found_nothing")
    return found[0]


async def new(call: CommandCall) -> Reply:
    await start_afresh(call.store, call.chat, call.event.thread)
    return call.say("fresh_start")


async def stop(call: CommandCall, writing: RepliesUnderWay) -> Reply:
    """A moderator stops anyone's reply in the chat. With no reply under way, it withdraws what waits for a yes."""
    stopping = [
        event
        for event, (chat, asker) in writing.items()
        if chat == call.chat.id and (asker == call.person.id or call.rank >= Rank.MODERATOR)
    ]
    for event in stopping:
        event.set()
    if stopping:
        return Reply(reaction="👌")
    return call.say("cancelled" if await call.store.proposals.drop(call.person.id) else "nothing_to_stop")


COMMANDS = (
    Command("remember", remember, "TEXT", spoken=A_STATEMENT),
    Command("memories", memories, "[words]", private=True, spoken=rf"(?!{words('not_to_look_up')}\b){A_FEW_WORDS}"),
    Command("why", why, private=True),
    Command("new", new),
    Command("stop", stop),
    Command("pin", pin, "[words]", Rank.MODERATOR, spoken=A_FEW_WORDS, meant=names_a_message),
    Command("unpin", unpin, "[words]", Rank.MODERATOR, spoken=A_FEW_WORDS, meant=names_a_message),
)
CONFIRMATIONS: dict[str, Handler] = {"note": confirm_note}
