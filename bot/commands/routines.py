"""Routines, which put a question on a schedule, and watches, which tell one person when some words come up."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from bot.access.connections import Connections
from bot.access.rules import Access, Rank
from bot.commands.command import Command, CommandCall, Handler
from bot.events import Reply
from bot.locales.words import means, words
from bot.markdown import Markdown, bullets, escaped
from bot.platform import PlatformError
from bot.providers import Models
from bot.schedule.planning import Planner
from bot.schedule.routines import Routines, routine_details
from bot.schedule.watches import wanted_terms
from bot.schedule.wording import run_text, when_text
from kg.language import Language, Languages
from kg.language.times.moments import When
from kg.language.times.whole import read_time
from kg.store.messages.copies import post_key
from kg.store.schedules.schedules import Schedule
from kg.store.turns.proposals import Proposal
from kg.types.messages import Chat

REMOVING = f"(?:{words('remove')}|{words('off')}|{words('unwatch')})(?: +(.+))?"
LISTING = f"|{words('list')}|{REMOVING}"
ADDING = re.compile(f"^{words('add')} ", re.IGNORECASE)
# "Watch out, the build is broken" and "watch the film with us?" are talk.
A_SUBJECT = rf"(?!{words('not_to_watch')}\b)[^\s,?]+(?: [^\s,?]+){{0,3}}"
BREAK = re.compile(r"[,;，：]\s*|:\s+|\s[-–—]\s")
LONGEST_TIME = 120
LISTED_LENGTH = 120


def when_and_what(text: str, now: datetime, languages: Sequence[Language]) -> tuple[When, str] | None:
    """A time that repeats, a comma or colon, and the rest. The longest opening that is a time counts."""
    for found in reversed(list(BREAK.finditer(text, 0, LONGEST_TIME))):
        if (when := read_time(text[: found.start()], now, languages)) and when.rule and (what := text[found.end() :]):
            return when, what
    return None


def asks_for_a_routine(text: str, languages: Languages) -> bool:
    language = languages.guess(text) or languages.all[0]
    if (
        text.rstrip().endswith("?")
        or language.cue("remind").search(text.casefold())
        or not BREAK.search(text, 0, LONGEST_TIME)
    ):
        return False
    return when_and_what(text, datetime.now(UTC), languages.all) is not None


async def names_a_routine(call: CommandCall) -> bool:
    listing = re.fullmatch(LISTING, call.arguments, re.IGNORECASE)
    return bool(listing or when_and_what(ADDING.sub("", call.arguments), call.clock(), call.languages.all))


async def routine(call: CommandCall, models: Models, planner: Planner, routines: Routines) -> Reply:
    if re.fullmatch(LISTING, call.arguments, re.IGNORECASE):
        return await _list_or_remove(
            call, await call.store.schedules.coming("routine", chat=call.chat.id), "routines", planner
        )
    call.need(Rank.MODERATOR)
    call.need_own_name()
    if not models.available:
        raise call.refusal("routine_needs_model")
    zone, languages = str(call.zone), call.languages
    now = call.clock().astimezone(ZoneInfo(zone))
    wish = ADDING.sub("", call.arguments)
    if not (read := when_and_what(wish, now, (languages.get(call.settings.language), *languages.all))):
        raise call.refusal("routine_how")
    wanted = _routine(
        call,
        call.chat,
        {"text": read[1], "cron": read[0].rule, "zone": read[0].zone or zone, "thread": call.event.thread},
    )
    # "Every Monday, we meet at nine" reads like one too, so it is always confirmed.
    draft = routines.checked(call.chat, wanted)
    await call.propose("routine", routine_details(draft) | {"originals": [post_key(call.chat.id, call.event.id)]})
    return call.say("offer_routine", text=draft.text, when=when_text(call.notices, call.worded_for, draft))


async def confirm_routine(call: CommandCall, proposal: Proposal, routines: Routines) -> Reply:
    call.need_own_name()
    chat = await call.store.chats.get(proposal.chat_id) or call.chat
    if not await call.actions.actors.moderated(await call.actor(), [chat.id]):
        raise call.refusal("needs_moderator")
    await call.actions.actors.writer(await call.actor())
    added = await routines.add(chat, _routine(call, chat, proposal.details), proposal.details["originals"])
    return call.say("routine_set", number=added.id, when=when_text(call.notices, call.worded_for, added))


def _routine(call: CommandCall, chat: Chat, details: Mapping[str, Any]) -> Schedule:
    return Schedule(
        origin=f"{call.chat.id} {call.event.id}",
        kind="routine",
        chat_id=chat.id,
        thread=details["thread"],
        person_id=call.person.id,
        cron=details["cron"],
        zone=details["zone"],
        next_at=None,
        text=details["text"],
    )


async def watch(
    call: CommandCall, access: Access, connections: Connections, planner: Planner, routines: Routines
) -> Reply:
    store, person = call.store, call.person
    if re.fullmatch(LISTING, call.arguments, re.IGNORECASE):
        return await _list_or_remove(call, await store.schedules.coming("watch", person=person.id), "watches", planner)
    await call.actions.actors.writer(await call.actor())
    if not wanted_terms(
        phrase := re.sub(f"^(?:{words('watch_for')}|{words('add')}) ", "", call.arguments, flags=re.IGNORECASE).strip(
            "\"“”„'"
        ),
        call.languages,
    ):
        raise call.misuse()
    call.need_own_name()
    chat = await _direct_chat(call, access, connections)
    wanted = Schedule(
        origin=f"{call.chat.id} {call.event.id}",
        kind="watch",
        chat_id=chat.id,
        person_id=person.id,
        for_chat=False,
        cron=None,
        zone="UTC",
        next_at=None,
        text=phrase,
    )
    added = await routines.add(chat, wanted, [post_key(call.chat.id, call.event.id)])
    return call.say("watch_set", number=added.id, text=added.text)


async def _direct_chat(call: CommandCall, access: Access, connections: Connections) -> Chat:
    if call.chat.place.direct or not (platform := connections.serving(call.chat.place)):
        return call.chat
    try:
        place = await platform.direct_place(call.person.account.id)
    except PlatformError:
        raise call.refusal("watch_needs_direct") from None
    if not await access.admits(await access.rulebook(), place, call.person.account):
        raise call.refusal("watch_needs_direct")
    chat = await call.store.chats.ensure(place, rename=False)
    await call.store.chats.set_partner(chat, call.person)
    return chat


async def _list_or_remove(call: CommandCall, found: Sequence[Schedule], notice: str, planner: Planner) -> Reply:
    removing = re.fullmatch(REMOVING, call.arguments, re.IGNORECASE)
    if removing and (meant := _named(call, found, removing[1] or "")):
        if any(one.person_id != call.person.id for one in meant):
            call.need(Rank.MODERATOR)
        await planner.remove(*meant)
        return Reply("\n".join(call.text(f"{notice}_removed", number=one.id) for one in meant))
    if not found:
        if removing and removing[1]:
            call.unless_talk()
        return call.say(f"no_{notice}")
    last, lines = await call.store.schedules.runs.last(), []
    for one in found:
        line = f"`{one.id}` {escaped(one.text, LISTED_LENGTH)}"
        if one.kind == "routine":
            ran = run_text(call.notices, call.worded_for, last.get(one.id), one.zone)
            line += f": {when_text(call.notices, call.worded_for, one)}; {ran}"
        lines.append(Markdown(line))
    listed = call.text(notice, items=bullets(lines))
    return Reply(f"{call.text('which_to_remove', name=call.command.name)}\n\n{listed}" if removing else listed)


def _named(call: CommandCall, found: Sequence[Schedule], name: str) -> Sequence[Schedule]:
    """By its number, or by words that only one of them holds, or all."""
    if means("all", name):
        return found
    if number := re.fullmatch(r"#?(\d{1,9})", name):
        if not (numbered := [one for one in found if one.id == int(number[1])]):
            raise call.refusal("no_such_number")
        return numbered
    wanted = wanted_terms(name, call.languages)
    held = [(one, wanted_terms(one.text, call.languages)) for one in found] if wanted else []
    fitting = [one for one, terms in held if terms == wanted] or [one for one, terms in held if terms > wanted]
    return fitting if len(fitting) == 1 else []


COMMANDS = (
    Command(
        "routine",
        routine,
        "[WHEN, WHAT | remove NUMBER]",
        spoken=rf"{LISTING}|.{{1,{LONGEST_TIME}}}?(?:{BREAK.pattern}).+",
        meant=names_a_routine,
        recognise=asks_for_a_routine,
    ),
    Command(
        "watch",
        watch,
        "[words | remove NUMBER]",
        private=True,
        spoken=f"{LISTING}|{words('watch_for')} .+|{A_SUBJECT}",
        may_be_talk=True,
    ),
)
CONFIRMATIONS: dict[str, Handler] = {"routine": confirm_routine}
