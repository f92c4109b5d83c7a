"""Every command, and what happens when each kind of proposal is confirmed."""

from dataclasses import replace
from difflib import get_close_matches

from bot.access.rules import Rank
from bot.access.unconfirmed import noting_unconfirmed
from bot.app import Kith
from bot.commands import (
    access,
    changes,
    digests,
    forget,
    graphs,
    helpdesk,
    learn,
    link,
    lists,
    memories,
    privacy,
    record,
    reminders,
    routines,
    settings,
    share,
    status,
    todo,
    tools,
)
from bot.commands.command import Command, CommandCall, Confirmation, RefusalError, by_name
from bot.events import Invoked, Reply
from bot.locales.notices import Notices
from bot.markdown import Markdown, escaped
from bot.platform import CommandInfo
from bot.retries import NotNowError
from kg.errors import KithError
from kg.language import Languages
from kg.memory.derivation import meet
from kg.store.db.database import StoreError
from kg.store.turns.proposals import Proposal
from kg.types.messages import Writing

CONFIRMATIONS: dict[str, Confirmation] = (
    changes.CONFIRMATIONS
    | forget.CONFIRMATIONS
    | link.CONFIRMATIONS
    | memories.CONFIRMATIONS
    | reminders.CONFIRMATIONS
    | tools.CONFIRMATIONS
    | routines.CONFIRMATIONS
)


async def show_help(call: CommandCall) -> Reply:
    if asked := COMMANDS.get(call.arguments.casefold().removeprefix("help ").lstrip("/")):
        return Reply(_help_line(call, COMMANDS["help"] if asked.hidden else asked))
    sections = [call.text("help")]
    for rank in Rank:
        offered = [command for command in COMMANDS.values() if command.rank == rank <= call.rank and not command.hidden]
        if offered:
            lines = "\n".join(f"- {_help_line(call, command)}" for command in offered)
            sections.append(Markdown(f"**{call.text(f'for_{rank.name.lower()}')}**\n{lines}"))
    return Reply("\n\n".join(sections))


def _help_line(call: CommandCall, command: Command) -> Markdown:
    return Markdown(f"{command.form} {call.text(f'about_{command.name}')}")


def asks_for_help(text: str, languages: Languages) -> bool:
    first, _, name = text.casefold().partition(" ")
    return first == "help" and name.lstrip("/") in COMMANDS


async def _proposal_meant(call: CommandCall) -> Proposal | None:
    """A typed command means the person's latest proposal, and a button the one that it stood under."""
    proposal = (await call.kith.store.proposals.open(call.kith.clock())).get(call.person.id)
    if call.event.proposal and not (proposal and proposal.token == call.event.proposal):
        raise call.refusal("button_expired")
    return proposal


async def confirm(call: CommandCall) -> Reply:
    proposal = await _proposal_meant(call)
    # A private preview may have come as a direct message, so it can be confirmed there too.
    if (
        not proposal
        or proposal.kind not in CONFIRMATIONS
        or not (call.chat.place.direct or proposal.chat_id == call.chat.id)
    ):
        raise call.refusal("nothing_to_confirm")
    reply = await CONFIRMATIONS[proposal.kind](call, proposal)
    await call.kith.store.proposals.drop(call.person.id, proposal.kind)
    return reply


async def cancel(call: CommandCall) -> Reply:
    await _proposal_meant(call)
    return call.say("cancelled" if await call.kith.store.proposals.drop(call.person.id) else "nothing_to_confirm")


COMMANDS = by_name(
    memories.COMMANDS,
    forget.COMMANDS,
    record.COMMANDS,
    todo.COMMANDS,
    lists.COMMANDS,
    digests.COMMANDS,
    reminders.COMMANDS,
    learn.COMMANDS,
    graphs.COMMANDS,
    privacy.COMMANDS,
    link.COMMANDS,
    settings.COMMANDS,
    access.COMMANDS,
    share.COMMANDS,
    tools.COMMANDS,
    routines.COMMANDS,
    helpdesk.COMMANDS,
    status.COMMANDS,
    (
        Command("confirm", confirm, "[numbers]", private=True, spoken=r"[\d ,]*", always_open=True),
        Command("cancel", cancel, private=True, always_open=True),
        Command("help", show_help, "[command]", private=True, recognise=asks_for_help),
        Command("start", show_help, private=True, spoken="(?!)", hidden=True),
    ),
)


def command_menu(notices: Notices, language: str) -> list[CommandInfo]:
    return [
        CommandInfo(
            command.name, notices.in_language(language, f"about_{command.name}"), command.arguments, command.private
        )
        for command in COMMANDS.values()
        if not command.hidden
    ]


async def _kept_with_sources(call: CommandCall, reply: Reply) -> Reply:
    """Output that quotes people waits for its platform as a writing, which goes when one of its sources does."""
    if not call.sources or reply.writing_id or call.event.id.startswith("direct/"):
        return reply
    output = Writing(
        chat_id=call.chat.id,
        thread=call.event.thread,
        kind="output",
        time=call.kith.clock(),
        text=reply.file.text if reply.file else "",
        markdown=reply.text,
        asker_id=call.person.id,
    )
    if (writing := await call.kith.store.writings.add(output, list(call.sources), call.quoted)) is None:
        raise NotNowError("a source was forgotten")
    return replace(reply, writing_id=writing.id)


async def run_command(kith: Kith, event: Invoked, highest_rank: Rank = Rank.OWNER) -> Reply:
    chat, person = await kith.store.chats.ensure(event.place), await kith.store.people.ensure(event.sender)
    if (command := COMMANDS.get(event.command)) is None:
        near = get_close_matches(event.command, COMMANDS, 1, cutoff=0.7)
        cure = (
            kith.notices.say(chat, "did_you_mean", name=near[0]) if near else kith.notices.say(chat, "help_lists_them")
        )
        return Reply(kith.notices.say(chat, "unknown_command", name=event.command, cure=cure))
    if chat.place.direct and chat.place.platform == person.account.platform:
        await kith.store.chats.set_partner(chat, person)
    elif (await kith.access.rulebook()).allows_group(chat.place):
        await meet(kith.store, {(chat.id, person.id): event.time})
    rank = await kith.access.rank(chat.place, person.account, highest_rank)
    call = CommandCall(kith, event, command, chat, person, rank, highest_rank)
    try:
        call.need(command.rank)
        reply = await command.run(call)
        text = noting_unconfirmed(reply.text, call.unconfirmed, call.text)
        return await _kept_with_sources(call, replace(reply, text=text))
    except RefusalError as refusal:
        return Reply(str(refusal))
    except StoreError:
        raise
    except KithError as error:
        return Reply(escaped(error.args[0] if error.args else error))
