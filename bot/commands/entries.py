"""What the commands of the record share: how lines look, and how entries are named."""

from collections.abc import Sequence
from datetime import date

from bot.actions.record import Utterance
from bot.commands.command import CommandCall
from bot.markdown import Markdown, bullets
from bot.record.lines import EntryLines
from kg.memory.extraction.statements import due_date
from kg.record.record import entry_number
from kg.types.audience import Audience

LISTED = 25
AN_ENTRY = r"r\d{1,15}"


def utterance_of(call: CommandCall) -> Utterance:
    return Utterance(outside_id=call.event.id, thread=call.event.thread, text=f"{call.command.name} {call.arguments}")


def lines_for(call: CommandCall) -> EntryLines:
    return EntryLines(call.text, call.shows, call.zone, call.chat.id, call.clock().astimezone(call.zone).date())


async def own_business(call: CommandCall) -> Audience:
    """In a group, that group's. In a direct chat, all that the person may hear."""
    audience = await call.audience()
    return audience if call.chat.place.direct else audience.within(frozenset({call.chat.id}))


def listing(call: CommandCall, heading: Markdown, lines: Sequence[Markdown], footer: str = "") -> Markdown:
    more = call.text("more_to_do", count=len(lines) - LISTED) if len(lines) > LISTED else ""
    return Markdown("\n\n".join(filter(None, (heading, bullets(lines[:LISTED]), f"{more} {footer}".strip()))))


def entry_meant(call: CommandCall, written: str) -> int:
    if (number := entry_number(written)) is None:
        raise call.misuse()
    return number


def due_in(call: CommandCall, text: str) -> date | None:
    """The last day that the text names, read in the chat's language first."""
    languages, now = call.languages, call.clock().astimezone(call.zone)
    for language in dict.fromkeys(filter(None, (languages.guess(text), languages.get(call.settings.language)))):
        if due := due_date(text, len(text), now, language):
            return due.date()
    return None
