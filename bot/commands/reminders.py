"""Setting, listing and cancelling reminders."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.access.rules import Rank
from bot.commands.command import POINTING, Command, CommandCall, Confirmation
from bot.events import Reply
from bot.locales.words import words
from bot.markdown import Markdown, bullets, escaped
from bot.schedule.planning import LimitError, add_reminder, remove
from bot.schedule.wording import moment_text, when_text
from kg.language import Languages, ReminderRequest, parse_reminder
from kg.store.schedules.schedules import Schedule
from kg.store.turns.proposals import Proposal
from kg.types.messages import Chat

# Whether words name a time does not depend on the day, so any early one will do for telling.
SOME_MORNING = datetime(2001, 1, 1, tzinfo=UTC)
LONGEST_REQUEST = 2_000
LISTED_LENGTH = 100
CANCELLING = rf"{words('remove')} (#?\d{{1,9}}(?:,? #?\d{{1,9}})*|{words('all')})"


def asks_for_a_reminder(text: str, languages: Languages) -> bool:
    """Without a time, "remind me of the password" is a question, and so is left to the model."""
    requests = (parse_reminder(text[:LONGEST_REQUEST], SOME_MORNING, language) for language in languages.all)
    return any(request and (request.at or request.cron) for request in requests)


def _read(call: CommandCall, zone: str) -> ReminderRequest | None:
    """In the language that makes the most of it, which need not be the chat's."""
    languages, now = call.kith.memory.languages, call.kith.clock().astimezone(ZoneInfo(zone))
    text = call.arguments[:LONGEST_REQUEST]
    in_turn = dict.fromkeys((languages.guess(text) or languages.get(call.settings.language), *languages.all))
    requests = [request for one in in_turn if (request := parse_reminder(text, now, one, bare=True))]
    return min(requests, key=lambda request: (not (request.at or request.cron), len(request.what)), default=None)


async def remind(call: CommandCall) -> Reply:
    """Someone's own reminder keeps their time, and the chat's keeps the chat's."""
    if not call.arguments:
        raise call.misuse()
    if re.fullmatch(f"list|{CANCELLING}", call.arguments, re.IGNORECASE):
        # The list is private, and this command's output is not.
        raise call.refusal("usage_of", form=Markdown(LISTING.form))
    zone = call.person.zone or call.settings.timezone
    request = _read(call, zone)
    for_chat = bool(request and request.for_chat and not call.chat.place.direct)
    if for_chat:
        request = _read(call, zone := call.settings.timezone)
    if request is None or not (request.at or request.cron):
        raise call.refusal("remind_when")
    if not (what := await _message_meant(call) if POINTING.fullmatch(request.what) else request.what):
        raise call.refusal("remind_of_what")
    reminder = Schedule(
        origin=f"{call.chat.id} {call.event.id}",
        kind="reminder",
        chat_id=call.chat.id,
        thread=call.event.thread,
        person_id=call.person.id,
        for_chat=for_chat,
        cron=request.cron,
        zone=zone,
        next_at=request.at,
        text=what,
    )
    return await _set(call, call.chat, reminder)


async def _message_meant(call: CommandCall) -> str:
    """For "remind me of this" as a reply. It points to the message, whose words may yet be forgotten."""
    found = await call.kith.store.messages.find(await call.audience(), call.chat.id, [call.event.reply_to or ""])
    if not found:
        return ""
    time = moment_text(call.kith, call.chat, found[0].time, str(call.zone))
    return found[0].link or call.text("message_of", time=time)


async def confirm_reminder(call: CommandCall, proposal: Proposal) -> Reply:
    details, chat = proposal.details, await call.kith.store.chats.get(proposal.chat_id) or call.chat
    reminder = Schedule(
        origin=f"{call.chat.id} {call.event.id}",
        kind="reminder",
        chat_id=chat.id,
        thread=details["thread"],
        person_id=call.person.id,
        for_chat=False,
        cron=details["cron"],
        zone=details["zone"],
        next_at=datetime.fromtimestamp(details["at"], UTC),
        text=details["text"],
    )
    return await _set(call, chat, reminder)


async def _set(call: CommandCall, chat: Chat, reminder: Schedule) -> Reply:
    if call.person.opted_out:
        raise call.refusal("you_opted_out")
    try:
        reminder = await add_reminder(call.kith, chat, reminder)
    except LimitError as error:
        return Reply(str(error))
    notice = "reminder_set_for_chat" if reminder.for_chat else "reminder_set"
    return call.say(notice, text=reminder.text, when=when_text(call.kith, call.chat, reminder), number=reminder.id)


async def reminders(call: CommandCall) -> Reply:
    """In a group, the caller's and the chat's, or for a moderator all. In a direct chat, their own from everywhere."""
    kith, direct = call.kith, call.chat.place.direct
    if direct:
        found = await kith.store.schedules.coming("reminder", person=call.person.id)
    else:
        found = await kith.store.schedules.coming("reminder", chat=call.chat.id)
        if call.rank < Rank.MODERATOR:
            found = [one for one in found if one.for_chat or one.person_id == call.person.id]
    if cancelling := re.fullmatch(CANCELLING, call.arguments, re.IGNORECASE):
        return await _cancel(call, found, cancelling[1])
    if call.arguments.casefold() not in ("", "list"):
        raise call.misuse()
    if not found:
        return call.say("no_reminders")
    chats = await kith.store.chats.by_id(one.chat_id for one in found)
    lines = []
    for one in found:
        where = "" if one.chat_id == call.chat.id else f", {escaped(chats[one.chat_id].name)}"
        when = when_text(kith, call.chat, one)
        lines.append(Markdown(f"`{one.id}` {escaped(one.text, LISTED_LENGTH)}: {when}{where}"))
    return call.say("reminders", items=bullets(lines))


async def _cancel(call: CommandCall, found: list[Schedule], which: str) -> Reply:
    """`all` means one's own, also for a moderator."""
    if numbers := {int(number) for number in re.findall(r"\d+", which)}:
        going = [one for one in found if one.id in numbers]
    else:
        going = [one for one in found if one.person_id == call.person.id]
    if not going:
        raise call.refusal("no_such_reminder")
    if any(one.person_id != call.person.id for one in going):
        call.need(Rank.MODERATOR)
    await remove(call.kith, *going)
    return call.say("reminders_cancelled", numbers=", ".join(map(str, sorted(one.id for one in going))))


LISTING = Command("reminders", reminders, "[cancel NUMBER]", private=True, spoken=f"(?:list|{CANCELLING})?")
COMMANDS = (
    Command("remind", remind, "[us] WHEN WHAT", spoken=r"(?:(?:me|us) to\b.*)?", recognise=asks_for_a_reminder),
    LISTING,
)
CONFIRMATIONS: dict[str, Confirmation] = {"reminder": confirm_reminder}
