"""Switching the help desk on and off, and listing what a chat keeps asking."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from datetime import timedelta

from bot.access.rules import Rank
from bot.commands.command import Command, CommandCall
from bot.commands.memories import LINE_LENGTH, message_line
from bot.config.schema import HELP_DESK
from bot.events import Reply
from bot.helpdesk.faq import same_questions
from bot.helpdesk.questions import Inquiry, inquiries
from bot.locales.words import means, words
from bot.markdown import Markdown, bullets, escaped
from bot.outbound.outbox import Outbox, Outgoing
from bot.providers import Models
from kg.types.messages import Source, Writing

ON = rf"{words('on')}(?: (\d{{1,3}})(?: ?m\w*)?)?"
USUAL_MINUTES = 10
LOOKS_BACK = timedelta(days=90)
MOST_MESSAGES = 20_000
LISTED = 8


async def helpdesk(call: CommandCall, models: Models, outbox: Outbox) -> Reply:
    store, setting = call.store, call.chat.settings.get(HELP_DESK)
    if not call.arguments:
        return call.say("helpdesk_is_on", minutes=setting["minutes"]) if setting else call.say("helpdesk_is_off")
    call.need(Rank.MODERATOR)
    if means("off", call.arguments):
        await store.chats.change_settings(call.chat, **{HELP_DESK: None})
        return call.say("helpdesk_is_off")
    if not (wanted := re.fullmatch(ON, call.arguments, re.IGNORECASE)):
        raise call.misuse()
    if call.chat.place.direct or not call.chat.place.live:
        raise call.refusal("helpdesk_needs_group")
    if not models.available or call.settings.listen != "all":
        raise call.refusal("helpdesk_needs_more")
    minutes = max(int(wanted[1] or USUAL_MINUTES), 1)
    told = call.announcement("helpdesk_announced", minutes=minutes, providers=", ".join(models.describe()))
    async with store.transaction():
        await store.chats.change_settings(
            call.chat, **{HELP_DESK: {"minutes": minutes, "since": call.clock().isoformat()}}
        )
        await outbox.post(f"help desk {call.chat.id} {call.event.id}", Outgoing(call.here, told))
    return call.say("helpdesk_is_on", minutes=minutes)


async def faq(call: CommandCall) -> Reply:
    store, now, audience = call.store, call.clock(), await call.audience()
    talk = await store.messages.between(
        audience.within(frozenset({call.chat.id})), now - LOOKS_BACK, now, MOST_MESSAGES
    )
    groups = await asyncio.to_thread(lambda: same_questions(inquiries(talk, call.languages)))
    own = await store.writings.answers(audience, [inquiry.message.id for group in groups for inquiry in group])
    often, silent = list[Markdown](), list[Markdown]()
    for group in groups:
        if len(group) > 1 and len(often) < LISTED and (answer := _answer(call, group, own)):
            often.append(
                call.text("faq_line", count=len(group), question=message_line(call, group[-1].message), answer=answer)
            )
        elif len(silent) < LISTED and _is_unanswered(group, own):
            silent.append(call.text("faq_open_line", count=len(group), question=message_line(call, group[-1].message)))
    parts = [
        call.text(notice, items=bullets(lines))
        for notice, lines in (("faq_often", often), ("faq_open", silent))
        if lines
    ]
    return Reply("\n\n".join(parts)) if parts else call.say("faq_none", days=LOOKS_BACK.days)


def _answer(call: CommandCall, group: Sequence[Inquiry], own: Mapping[int, Writing]) -> Markdown | None:
    """The latest one, and a person's before Kith's."""
    for inquiry in reversed(group):
        if inquiry.replies:
            return message_line(call, max(inquiry.replies[:3], key=lambda reply: len(reply.text)))
        if writing := own.get(inquiry.message.id):
            call.shows(Source("writing", writing.id))
            return Markdown(f"{escaped(writing.text, LINE_LENGTH)} ({escaped(call.config.name)})")
    return None


def _is_unanswered(group: Sequence[Inquiry], own: Mapping[int, Writing]) -> bool:
    """Where others spoke right after it, one of them may have answered, unless it had to be asked again."""
    if any(inquiry.replies or inquiry.message.id in own for inquiry in group):
        return False
    return len(group) > 1 or (group[0].met_with_silence and not group[0].message.to_kith)


COMMANDS = (
    Command("helpdesk", helpdesk, "[on [minutes] | off]", private=True, spoken=f"(?:{ON}|{words('off')})?"),
    Command("faq", faq, private=True, slow=True),
)
