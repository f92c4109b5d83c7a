"""Setting, listing, moving, snoozing and cancelling reminders."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.access.connections import Connections
from bot.access.rules import Rank
from bot.commands.command import POINTING, Command, CommandCall, Handler
from bot.events import Reply
from bot.locales.words import means, without_closing, words
from bot.markdown import Markdown, bullets, escaped
from bot.schedule.planning import SNOOZABLE_FOR, LimitError, Planner, proposed
from bot.schedule.wording import moment_text, when_text
from kg.language import Language, Languages, ReminderRequest
from kg.language.times.moments import When
from kg.language.times.requests import read_request
from kg.language.times.whole import read_time
from kg.store.messages.copies import post_key
from kg.store.schedules.schedules import Schedule
from kg.store.turns.proposals import Proposal
from kg.types.messages import Chat, Person

# Whether words are a request for a reminder does not depend on the day, so any will do for telling.
SOME_MORNING = datetime(2001, 1, 1, tzinfo=UTC)
LONGEST_REQUEST = 2_000
LISTED_LENGTH = 100
USUAL_SNOOZE = timedelta(minutes=15)
MENTIONED = "@mentioned"
"""Stands in for a mention while the request is read."""
CANCELLING = rf"{words('remove')} (#?\d{{1,9}}(?:,? #?\d{{1,9}})*|{words('all')})"
MOVING = rf"{words('move')} #?(?P<number>\d{{1,9}}),? (?:{words('to')} )?(?P<when>.+)"
SNOOZING = rf"(?:{words('this')}(?: |$))?(?:#(?P<number>\d{{1,9}}) ?)?(?:{words('to')} )?(?P<when>.*)"


def asks_for_a_reminder(text: str, languages: Languages) -> bool:
    """Without a time, "remind me of the password" is a question."""
    request = read_request(text[:LONGEST_REQUEST], SOME_MORNING, languages.all)
    return request is not None and request.names_a_time


def has_an_unread_time(text: str, languages: Languages, now: datetime) -> bool:
    request = read_request(text[:LONGEST_REQUEST], now, languages.all)
    return request is not None and request.names_a_time and request.when is None


def asks_to_snooze(text: str, languages: Languages) -> bool:
    """Only a time may follow the word, so "snooze the alerts" is talk."""
    found = re.fullmatch(rf"{words('snooze')}\b ?{SNOOZING}", without_closing(text), re.IGNORECASE)
    return found is not None and (not found["when"] or bool(read_time(found["when"], SOME_MORNING, languages.all)))


def _languages(call: CommandCall) -> tuple[Language, ...]:
    """The chat's first, though a time need not be in it."""
    languages = call.languages
    return (languages.get(call.settings.language), *languages.all)


def _now(call: CommandCall, zone: str) -> datetime:
    return call.clock().astimezone(ZoneInfo(zone))


def _read(call: CommandCall, zone: str) -> ReminderRequest | None:
    text = call.arguments[:LONGEST_REQUEST]
    for account in call.event.mentions[:1]:  # a name may be several words
        text = re.sub(rf"^((?:\S+ ){{0,2}})@?{re.escape(account.name)}\b", rf"\1{MENTIONED}", text, count=1)
    request = read_request(text, _now(call, zone), _languages(call), bare=True)
    if request and request.other != MENTIONED:
        return read_request(call.arguments[:LONGEST_REQUEST], _now(call, zone), _languages(call), bare=True)
    return request


def _timed(reminder: Schedule, when: When) -> Schedule:
    return replace(reminder, cron=when.rule, next_at=when.at, zone=when.zone or reminder.zone)


async def remind(call: CommandCall, connections: Connections, planner: Planner) -> Reply:
    """A reminder keeps the time of whoever sets it, but the chat's keeps the chat's."""
    if not call.arguments:
        raise call.misuse()
    if re.fullmatch(f"{words('list')}|{CANCELLING}", call.arguments, re.IGNORECASE):
        # The list is private, and this command's output is not.
        raise call.refusal("usage_of", form=Markdown(LISTING.form))
    zone = call.person.zone or call.settings.timezone
    request = _read(call, zone)
    for_chat = bool(request and request.for_chat and not call.chat.place.direct)
    if for_chat:
        request = _read(call, zone := call.settings.timezone)
    if request is None or request.when is None:
        raise call.refusal("remind_when")
    if not (what := await _message_meant(call) if POINTING.fullmatch(request.what) else request.what):
        raise call.refusal("remind_of_what")
    recipient = await _recipient(call, request.other, connections) if request.other else None
    reminder = Schedule(
        origin=_origin(call),
        kind="reminder",
        chat_id=call.chat.id,
        thread=call.event.thread,
        person_id=call.person.id,
        recipient_id=recipient.id if recipient and recipient.id != call.person.id else None,
        for_chat=for_chat,
        cron=None,
        zone=zone,
        next_at=None,
        text=what,
    )
    return await _set(call, call.chat, _timed(reminder, request.when), planner, ask=request.when.is_doubtful)


def _origin(call: CommandCall) -> str:
    return f"{call.chat.id} {call.event.id}"


async def _recipient(call: CommandCall, name: str, connections: Connections) -> Person:
    if call.chat.place.direct:
        raise call.refusal("remind_other_in_group")
    # Somebody who is mentioned in the reminder's text is not the one to be reminded.
    mentions = call.event.mentions if name.startswith("@") else ()
    person = await replace(call, event=replace(call.event, mentions=mentions)).person_meant(name.lstrip("@"))
    if person.opted_out or await connections.can_read(call.chat.place, person.account.id) is False:
        raise call.refusal("remind_other_closed", other=person.name)
    return person


async def _message_meant(call: CommandCall) -> str:
    """For "remind me of this" as a reply. It points to the message, whose words may yet be forgotten."""
    found = await call.store.messages.find(await call.audience(), call.chat.id, [call.event.reply_to or ""])
    if not found:
        return ""
    time = moment_text(call.notices, call.worded_for, found[0].time, str(call.zone))
    return found[0].link or call.text("message_of", time=time)


async def confirm_reminder(call: CommandCall, proposal: Proposal, planner: Planner) -> Reply:
    details, store = proposal.details, call.store
    times = {"cron": details["cron"], "zone": details["zone"], "next_at": datetime.fromtimestamp(details["at"], UTC)}
    if number := details.get("moves"):
        reminder = replace(_changeable(call, await _listed(call), {number})[0], **times)
    else:
        reminder = Schedule(
            origin=_origin(call),
            kind="reminder",
            chat_id=proposal.chat_id,
            thread=details["thread"],
            person_id=call.person.id,
            recipient_id=details.get("recipient"),
            for_chat=details.get("for_chat", False),
            text=details["text"],
            **times,
        )
    chat = await store.chats.get(reminder.chat_id) or call.chat
    return await _set(call, chat, reminder, planner, originals=details.get("originals", ()))


async def _set(
    call: CommandCall,
    chat: Chat,
    reminder: Schedule,
    planner: Planner,
    *,
    ask: bool = False,
    originals: Sequence[str] = (),
) -> Reply:
    """Stores a new reminder, or the new time of one that has an id. With `ask`, it only offers to."""
    originals = [*originals, post_key(call.chat.id, call.event.id)]
    call.need_own_name()
    if call.person.opted_out:
        raise call.refusal("you_opted_out")
    try:
        if ask:
            await call.propose(
                "reminder",
                proposed(reminder := planner.checked_reminder(chat, reminder)) | {"originals": originals},
            )
        elif reminder.id:
            await call.store.schedules.move(reminder := planner.checked_reminder(chat, reminder))
        else:
            reminder = await planner.add_reminder(chat, reminder, originals)
    except LimitError as error:
        return Reply(str(error))
    whom, other = "_for_chat" if reminder.for_chat else "", ""
    if (reminded := reminder.reminded_id) and reminded != call.person.id:
        whom, other = "_for_other", (await call.store.people.by_id([reminded]))[reminded].name
    notice = f"offer_reminder{whom}" if ask else f"reminder_set{whom}"
    return call.say(
        notice,
        text=reminder.text,
        when=when_text(call.notices, call.worded_for, reminder),
        number=reminder.id,
        other=other,
    )


def _is_theirs(reminder: Schedule, person: Person) -> bool:
    return person.id in (reminder.person_id, reminder.recipient_id)


async def _listed(call: CommandCall) -> list[Schedule]:
    """In a group, the caller's and the chat's, or for a moderator all. In a direct chat, their own from everywhere."""
    if call.chat.place.direct:
        return await call.store.schedules.coming("reminder", person=call.person.id)
    found = await call.store.schedules.coming("reminder", chat=call.chat.id)
    return [one for one in found if call.rank >= Rank.MODERATOR or one.for_chat or _is_theirs(one, call.person)]


def _changeable(call: CommandCall, found: list[Schedule], numbers: set[int]) -> list[Schedule]:
    """Those with these numbers, or with none the caller's own, also for a moderator."""
    meant = [one for one in found if (one.id in numbers if numbers else _is_theirs(one, call.person))]
    if not meant:
        raise call.refusal("no_such_reminder")
    if not all(_is_theirs(one, call.person) for one in meant):
        call.need(Rank.MODERATOR)
    return meant


async def reminders(call: CommandCall, planner: Planner) -> Reply:
    found = await _listed(call)
    if cancelling := re.fullmatch(CANCELLING, call.arguments, re.IGNORECASE):
        going = _changeable(call, found, {int(number) for number in re.findall(r"\d+", cancelling[1])})
        await planner.remove(*going)
        return call.say("reminders_cancelled", numbers=", ".join(map(str, sorted(one.id for one in going))))
    if moving := re.fullmatch(MOVING, call.arguments, re.IGNORECASE):
        return await _move(call, _changeable(call, found, {int(moving["number"])})[0], moving["when"], planner)
    if call.arguments and not means("list", call.arguments):
        raise call.misuse()
    if not found:
        return call.say("no_reminders")
    chats = await call.store.chats.by_id(one.chat_id for one in found)
    people = await call.store.people.by_id(one.recipient_id for one in found if one.recipient_id)
    lines = []
    for one in found:
        where = "" if one.chat_id == call.chat.id else f", {escaped(chats[one.chat_id].name)}"
        whom = f" → {escaped(people[one.recipient_id].name)}" if one.recipient_id else ""
        when = when_text(call.notices, call.worded_for, one)
        lines.append(Markdown(f"`{one.id}` {escaped(one.text, LISTED_LENGTH)}{whom}: {when}{where}"))
    return call.say("reminders", items=bullets(lines))


async def _move(call: CommandCall, reminder: Schedule, written: str, planner: Planner) -> Reply:
    """A time of day alone keeps the reminder's day."""
    day = reminder.next_at.astimezone(ZoneInfo(reminder.zone)).date() if reminder.next_at else None
    if not (when := read_time(written, _now(call, reminder.zone), _languages(call), usual_day=day)):
        raise call.refusal("move_when", text=written[:LISTED_LENGTH])
    if reminder.cron and not when.rule:
        raise call.refusal("move_repeating", number=reminder.id)
    chat = await call.store.chats.get(reminder.chat_id) or call.chat
    return await _set(call, chat, _timed(reminder, when), planner, ask=when.is_doubtful)


async def snooze(call: CommandCall, planner: Planner) -> Reply:
    """Sets a single reminder like the last that came, so that one which repeats keeps its own times."""
    asked = re.fullmatch(rf"(?:{words('snooze')}\b ?)?{SNOOZING}", call.arguments.rstrip(".!"), re.IGNORECASE)
    if asked is None:
        raise call.misuse()
    come = await call.store.schedules.delivered(call.chat.id, since=call.clock() - SNOOZABLE_FOR)
    come = [one for one in come if one.for_chat or one.reminded_id == call.person.id]
    if not (last := next((one for one in come if int(asked["number"] or one.id) == one.id), None)):
        raise call.refusal("nothing_to_snooze", hours=SNOOZABLE_FOR // timedelta(hours=1))
    zone = last.zone if last.for_chat else call.person.zone or call.settings.timezone
    written = f"{asked['when']}m" if asked["when"].isdecimal() else asked["when"]
    now = _now(call, zone)
    when = read_time(written, now, _languages(call)) if written else When(now.astimezone(UTC) + USUAL_SNOOZE)
    if when is None:
        raise call.refusal("move_when", text=written[:LISTED_LENGTH])
    # Its words stay their author's, and go when that person is forgotten.
    again = replace(last, id=0, origin=_origin(call), zone=zone)
    return await _set(call, call.chat, _timed(again, when), planner, ask=when.is_doubtful)


LISTING = Command(
    "reminders",
    reminders,
    "[cancel NUMBER | move NUMBER WHEN]",
    private=True,
    spoken=f"(?:{words('list')}|{CANCELLING}|{MOVING})?",
)
COMMANDS = (
    # "Remind me again in an hour" is a snooze, so that comes first.
    Command("snooze", snooze, "[#NUMBER] [WHEN]", recognise=asks_to_snooze),
    Command(
        "remind",
        remind,
        "[us|PERSON] WHEN WHAT",
        spoken=rf"(?:{words('whom_to')}\b.*)?",
        recognise=asks_for_a_reminder,
        needs_model=has_an_unread_time,
    ),
    LISTING,
)
CONFIRMATIONS: dict[str, Handler] = {"reminder": confirm_reminder}
