"""What Kith keeps about someone: being told, taking a copy, and opting out."""

import json

from bot.actions.introduction import Introduction
from bot.commands.command import Command, CommandCall
from bot.events import File, Reply
from bot.markdown import Markdown
from kg.memory.export import fact_json, message_json
from kg.memory.memory import Memory
from kg.record.export import entry_json
from kg.record.record import Record
from kg.store.record.entries import EntryFilter
from kg.types.messages import Source

# Discord takes files of 10 MiB.
EXPORT_CHARACTERS = 2_400_000
EXPORT_ENTRIES = 2_000


async def privacy(call: CommandCall, introduction: Introduction) -> Reply:
    chat, settings = call.chat, call.settings
    extras = [] if call.config.policy_of(chat).personal_facts else [call.text("no_personal_facts")]
    if settings.retention_days:
        extras.append(call.text("retention_is", days=settings.retention_days))
    if hearers := await call.store.chats.shared_by(chat):
        extras.append(call.text("shared_with", chats=", ".join(other.name for other in hearers)))
    if call.person.opted_out:
        extras.append(call.text("you_opted_out"))
    return call.say(
        "privacy",
        keeps=introduction.what_is_kept(call.worded_for),
        seen_by=introduction.who_sees(call.worded_for),
        extras=Markdown(" ".join(extras)),
    )


async def export(call: CommandCall, memory: Memory, record: Record) -> Reply:
    """It goes to the caller alone, so it holds what they could hear in a direct chat, wherever it was asked for."""
    audience = await call.audiences.of_person(call.person)
    about = await memory.facts.about(audience, audience.people, history=True)
    call.shows(*(Source("message", fact.latest.message_id) for fact in about))
    facts = [fact_json(fact) for fact in about]
    recorded = await record.latest(audience, EntryFilter(people=audience.people), EXPORT_ENTRIES)
    call.shows(*(source for listed in recorded for source in listed.entry.copied_from))
    entries = [entry_json(listed) for listed in recorded]
    messages, room = [], EXPORT_CHARACTERS - len(json.dumps([facts, entries], ensure_ascii=False))
    async for page in call.store.messages.pages(audience, speakers=audience.people):
        for message in page:
            if (room := room - len(json.dumps(message_json(message), ensure_ascii=False))) >= 0:
                messages.append(message_json(message))
                call.shows(message)
    whole = room >= 0 and len(entries) < EXPORT_ENTRIES
    content = {
        "person": call.person.address,
        "complete": whole,
        "facts": facts,
        "entries": entries,
        "messages": messages,
    }
    text = call.text("exported" if whole else "exported_in_part", messages=len(messages), facts=len(facts))
    return Reply(text, File("kith-export.json", json.dumps(content, ensure_ascii=False, indent=1)))


async def optout(call: CommandCall, memory: Memory) -> Reply:
    store = call.store
    accounts = [account.id for account in await store.people.circle(call.person)]
    await store.people.set_opted_out(accounts, True)
    # Messages that followed the command may have been stored before it ran.
    await memory.forgetting.said_since(accounts, call.event.time)
    return call.say("opted_out")


async def optin(call: CommandCall) -> Reply:
    store = call.store
    if out := [account.id for account in await store.people.circle(call.person) if account.opted_out]:
        async with store.transaction():
            # Or a later backfill would fetch what they said while they were opted out.
            await store.people.set_forgotten_until(out, call.event.time)
            await store.people.set_opted_out(out, False)
    return call.say("opted_in")


COMMANDS = (
    Command("privacy", privacy, private=True, always_open=True),
    Command("export", export, private=True, slow=True, always_open=True),
    Command("optout", optout, private=True, always_open=True),
    Command("optin", optin, private=True, always_open=True),
)
