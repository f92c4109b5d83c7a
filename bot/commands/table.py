"""Every command, and what happens when each kind of proposal is confirmed."""

from difflib import get_close_matches

from bot.access.rules import Rank
from bot.app import Kith
from bot.commands import (
    access,
    digests,
    forget,
    graphs,
    learn,
    link,
    memories,
    privacy,
    reminders,
    settings,
    share,
    status,
    todo,
)
from bot.commands.command import Command, CommandCall, Confirmation, RefusalError, by_name
from bot.events import Invoked, Reply
from bot.locales.notices import Notices
from bot.markdown import Markdown, escaped
from bot.platform import CommandInfo
from kg.errors import KithError
from kg.language import Languages
from kg.memory.derivation import meet
from kg.store.db.database import StoreError
from kg.store.turns.proposals import Proposal

CONFIRMATIONS: dict[str, Confirmation] = (
    forget.CONFIRMATIONS | link.CONFIRMATIONS | memories.CONFIRMATIONS | reminders.CONFIRMATIONS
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
    todo.COMMANDS,
    digests.COMMANDS,
    reminders.COMMANDS,
    learn.COMMANDS,
    graphs.COMMANDS,
    privacy.COMMANDS,
    link.COMMANDS,
    settings.COMMANDS,
    access.COMMANDS,
    share.COMMANDS,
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
    rank = min(await kith.access.rank(chat.place, person.account), highest_rank)
    call = CommandCall(kith, event, command, chat, person, rank)
    try:
        call.need(command.rank)
        return await command.run(call)
    except RefusalError as refusal:
        return Reply(str(refusal))
    except StoreError:
        raise
    except KithError as error:
        return Reply(escaped(error))
