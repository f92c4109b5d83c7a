"""Every command, and what happens when each kind of proposal is confirmed."""

from bot.access.rules import Rank
from bot.commands import (
    access,
    digests,
    files,
    forget,
    graphs,
    helpdesk,
    learn,
    link,
    memories,
    privacy,
    reminders,
    routines,
    settings,
    share,
    status,
    tools,
)
from bot.commands.command import Command, CommandCall, Handler, by_name
from bot.commands.record import changes, lists, todo, topics
from bot.events import Reply
from bot.locales.notices import Notices
from bot.markdown import Markdown
from bot.platform import CommandInfo
from kg.language import Languages
from kg.store.turns.proposals import Proposal

CONFIRMATIONS: dict[str, Handler] = (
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
    proposal = (await call.store.proposals.open(call.clock())).get(call.person.id)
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
    reply = await call.supply(CONFIRMATIONS[proposal.kind])(call, proposal)
    await call.store.proposals.drop(call.person.id, proposal.kind)
    return reply


async def cancel(call: CommandCall) -> Reply:
    await _proposal_meant(call)
    return call.say("cancelled" if await call.store.proposals.drop(call.person.id) else "nothing_to_confirm")


COMMANDS = by_name(
    memories.COMMANDS,
    forget.COMMANDS,
    topics.COMMANDS,
    todo.COMMANDS,
    lists.COMMANDS,
    digests.COMMANDS,
    reminders.COMMANDS,
    learn.COMMANDS,
    files.COMMANDS,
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
            command.name,
            notices.in_language(language, f"about_{command.name}"),
            command.arguments,
            command.private,
            {
                code: notices.in_language(code, f"about_{command.name}")
                for code in notices.languages
                if f"about_{command.name}" in notices.texts(code)
            },
        )
        for command in COMMANDS.values()
        if not command.hidden
    ]
