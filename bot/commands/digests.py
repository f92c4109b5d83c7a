"""Digests: on a schedule, now for someone who was away, or of one thread."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from bot.access.rules import OPERATOR_ACCOUNT, Rank
from bot.commands.command import A_TIME, Command, CommandCall, succeeds
from bot.config.digests import EVERY_CHAT, INSTRUCTION_LENGTH, DigestSettings, cron_and_zone
from bot.config.fields import NoSuchZoneError
from bot.digests.digest import ATTEMPTS, Digester, DigestRequest, Reading
from bot.events import Reply
from bot.locales.words import means, words
from bot.markdown import Markdown, bullets, escaped
from bot.providers.metering import Meter
from bot.schedule.planning import LimitError, Planner, is_configured
from bot.schedule.wording import moment_text, run_text, when_text
from kg.language.times.recurrence import ScheduleError
from kg.memory.episodes import episodes_of
from kg.store.schedules.schedules import Schedule
from kg.types.audience import Audience
from kg.types.messages import Message

USUAL_ABSENCE = timedelta(days=1)
# Someone who says "morning" and then asks what they missed does not mean since "morning".
JUST_NOW = timedelta(minutes=10)
# Past this many in an hour, a person's digests are made without a model.
WRITTEN_AN_HOUR = 10
LISTED_LENGTH = 100
REMOVING = rf"(?:{words('remove')}|{words('none')})(?: #?(\d{{1,9}}))?"
SETTING = re.compile(
    rf"(?:{words('add')} )?(?P<when>.+?)(?: in (?P<covers>.+?))?(?: playbook (?P<playbook>\S+))?",
    re.IGNORECASE,
)
LONGEST_SETTING = 500
A_CHANNEL = r"#[^\s?,]+"
WHERE = f"(?:{words('about')}|{words('in_chat')})"
CHANNELS = rf"(?:{WHERE} )?{A_CHANNEL}(?:,? (?:{words('and')} )?{A_CHANNEL})*"
CHATS = rf"(?:{CHANNELS}|{WHERE} [^\W\d][^\s?]*(?=$| {words('since')}$))"
SOME_CHATS = re.compile(rf"(?<!\S){CHATS}", re.IGNORECASE)
AN_ABSENCE = rf"{A_TIME}(?: {CHATS})?|{CHATS}(?: {A_TIME})?"
SPOKEN = rf"(?:{words('list')}|{REMOVING}|(?:{words('add')} )?(?:{words('schedule')}|\d\d?:\d\d|[\d*]\S* [\d*])[^?]*)?"


async def digest(call: CommandCall, digester: Digester, planner: Planner) -> Reply:
    digests = await call.store.schedules.coming("digest", chat=call.chat.id)
    if not call.arguments or means("list", call.arguments):
        return await _list(call, digests, digester)
    call.need(Rank.MODERATOR)
    if removing := re.fullmatch(REMOVING, call.arguments, re.IGNORECASE):
        return await _remove(call, [one for one in digests if not removing[1] or one.id == int(removing[1])], planner)
    if not call.chat.place.live:
        raise call.refusal("no_platform_here")
    if call.chat.place.direct:
        call.need_own_name()
    new = planner.digest_from(
        await _settings(call, digester), call.chat, call.person, f"{call.chat.id} {call.event.id}"
    )
    try:
        added = await planner.add_digest(call.chat, new)
    except LimitError as error:
        return Reply(str(error))
    return call.say("digest_set", number=added.id, what=await _described(call, added, digester))


async def _settings(call: CommandCall, digester: Digester) -> DigestSettings:
    head, instruction = [*re.split(r":\s", call.arguments, maxsplit=1), ""][:2]
    if len(head) > LONGEST_SETTING or not (found := SETTING.fullmatch(" ".join(head.split()))):
        raise call.refusal("digest_how")
    if len(instruction) > INSTRUCTION_LENGTH:
        raise call.refusal("too_long", limit=INSTRUCTION_LENGTH)
    if instruction and call.person.opted_out:
        raise call.refusal("you_opted_out")
    try:
        cron, zone = cron_and_zone(found["when"], call.clock().astimezone(call.zone))
    except NoSuchZoneError as error:
        raise call.no_such_zone(error) from None
    except ScheduleError as error:
        cause = call.text(error.notice, **error.values)
        raise call.refusal("digest_not_set", cause=cause, how=call.text("digest_how")) from None
    return DigestSettings(
        chat=call.chat.address,
        when=cron,
        timezone=zone,
        thread=call.here.thread,
        covers=await _covers(call, found["covers"], digester) if found["covers"] else (),
        instruction=instruction.strip(),
        playbook=found["playbook"],
    )


async def _covers(call: CommandCall, written: str, digester: Digester) -> tuple[str, ...]:
    """A chat that does not exist and one that cannot be heard here get the same answer."""
    if means("all", written):
        return (EVERY_CHAT,)
    heard = (await digester.narrowed(call.chat, await call.audience(), [EVERY_CHAT])).chats
    addresses = []
    for name in filter(None, map(str.strip, re.split(r",| (?=#)", written))):
        if not (chats := [chat for chat in await call.store.chats.named(name) if chat.id in heard]):
            raise call.refusal("digest_cannot_hear", name=name)
        addresses += [chat.address for chat in chats]
    return tuple(dict.fromkeys(addresses))


async def _described(call: CommandCall, schedule: Schedule, digester: Digester) -> Markdown:
    parts = [when_text(call.notices, call.worded_for, schedule)]
    if schedule.covers:
        heard = await digester.narrowed(call.chat, await call.audience(), schedule.covers)
        names = [chat.name for chat in (await call.store.chats.by_id(heard.chats)).values()]
        parts.append(call.text("digest_covers", chats=", ".join(names) or "–"))
    if schedule.playbook:
        parts.append(call.text("digest_playbook", name=schedule.playbook))
    if schedule.text:
        parts.append(Markdown(f"“{escaped(schedule.text, LISTED_LENGTH)}”"))
    return Markdown("; ".join(parts))


async def _list(call: CommandCall, digests: Sequence[Schedule], digester: Digester) -> Reply:
    if not digests:
        return Reply(f"{call.text('no_digests')} {call.text('digest_how')}")
    last = await call.store.schedules.runs.last()
    lines = [
        Markdown(
            f"`{one.id}` {await _described(call, one, digester)}; "
            + run_text(call.notices, call.worded_for, last.get(one.id), one.zone)
        )
        for one in digests
    ]
    return call.say("digests", items=bullets(lines))


async def _remove(call: CommandCall, digests: Sequence[Schedule], planner: Planner) -> Reply:
    if len(digests) != 1:
        raise call.refusal("which_digest")
    if is_configured(digests[0]):
        raise call.refusal("digest_is_configured")
    await planner.remove(digests[0])
    return call.say("digest_removed", number=digests[0].id)


async def catchup(call: CommandCall, digester: Digester, meter: Meter) -> Reply:
    """It goes to the caller alone, who may have joined later than the group's history begins."""
    now = call.clock()
    heard = await _heard_by_caller(call)
    names, written = _chats_and_time(call)
    audience = await digester.narrowed(call.chat, heard, names)
    for name in names:
        # A chat that does not exist and one that they cannot hear get the same answer.
        if not (await digester.narrowed(call.chat, heard, [name])).chats:
            raise call.refusal("digest_cannot_hear", name=name)
    if not audience.chats:
        raise call.refusal("catchup_nowhere")
    since = call.since(written) if written else await _last_spoke(call, audience)
    zone = call.person.zone or call.settings.timezone
    order = DigestRequest(chat=call.worded_for, audience=audience, zone=ZoneInfo(zone), title="catchup_title")
    # A platform's clock may be ahead of this one.
    read = partial(call.store.messages.between, audience, since, now + JUST_NOW)
    return await _now(call, order, read, digester, meter) or call.say(
        "catchup_quiet", time=moment_text(call.notices, call.worded_for, since, zone)
    )


def _chats_and_time(call: CommandCall) -> tuple[list[str], str]:
    """`on #product since Monday`, in either order. `on Monday` is a time."""
    if not (found := SOME_CHATS.search(call.arguments)) or (
        "#" not in found[0] and succeeds(lambda: call.since(found[0]))
    ):
        return [], call.arguments
    names = re.findall(A_CHANNEL, found[0]) or [found[0].split()[-1]]
    return names, f"{call.arguments[: found.start()]} {call.arguments[found.end() :]}".strip()


async def _heard_by_caller(call: CommandCall) -> Audience:
    if call.chat.place.direct or call.person.account == OPERATOR_ACCOUNT:
        return await call.audience()
    return replace(await call.audiences.of_person(call.person), chat=call.chat.id)


async def names_an_absence(call: CommandCall, digester: Digester) -> bool:
    names, written = _chats_and_time(call)
    bare = [name for name in names if not name.startswith("#")]
    if bare and not (await digester.narrowed(call.chat, await _heard_by_caller(call), bare)).chats:
        return False
    return not written or succeeds(lambda: call.since(written))


async def names_a_schedule(call: CommandCall) -> bool:
    """With a figure in it, a time was meant, though it may not be readable."""
    written = call.arguments[:LONGEST_SETTING]
    if means("list", written) or re.fullmatch(REMOVING, written, re.IGNORECASE) or re.search(r"\d", written):
        return True
    found = SETTING.fullmatch(" ".join(written.partition(": ")[0].split()))
    try:
        return bool(found and cron_and_zone(found["when"], call.clock().astimezone(call.zone)))
    except NoSuchZoneError:
        return True
    except ScheduleError:
        return len(written.split()) == 1


async def _last_spoke(call: CommandCall, audience: Audience) -> datetime:
    now = call.clock()
    spoke = await call.store.schedules.last_spoke(audience, before=now - JUST_NOW)
    return spoke or now - USUAL_ABSENCE


async def summary(call: CommandCall, digester: Digester, meter: Meter) -> Reply:
    """Of the thread that it is asked in. Outside one, of the conversation that is replied to, or else the last."""
    audience = (await call.audience()).within(frozenset({call.chat.id}))
    order = DigestRequest(chat=call.chat, audience=audience, zone=call.zone, title="summary_title")
    return await _now(call, order, partial(_conversation, call, audience), digester, meter) or call.say("summary_quiet")


async def _conversation(call: CommandCall, audience: Audience, limit: int) -> Sequence[Message]:
    messages, event = call.store.messages, call.event
    if event.thread:
        return await messages.latest(audience, call.chat.id, event.thread, limit)
    if event.reply_to and len(thread := await messages.latest(audience, call.chat.id, event.reply_to, limit)) > 1:
        return thread
    episodes = episodes_of(await messages.latest(audience, call.chat.id, None, limit))
    meant = [one for one in episodes if any(message.outside_id == event.reply_to for message in one.messages)]
    return (meant or episodes)[-1].messages if episodes else ()


async def _now(
    call: CommandCall, order: DigestRequest, read: Reading, digester: Digester, meter: Meter
) -> Reply | None:
    """The share of the caps that is kept for schedules is not spent on these."""
    asked = await call.store.schedules.digests_asked_for(call.person.id, call.clock() - timedelta(hours=1))
    use_model = asked < WRITTEN_AN_HOUR and await meter.within_caps("reply")
    order = replace(order, thread=call.event.thread, asker=call.person, use_model=use_model)
    for _ in range(ATTEMPTS):
        if (made := await digester.make(order, read)) is None:
            return None
        if writing := await digester.keep(made):
            return Reply(writing.markdown, writing_id=writing.id)
    raise call.refusal("failed")


COMMANDS = (
    Command("catchup", catchup, "[#chat] [3d]", private=True, spoken=AN_ABSENCE, meant=names_an_absence, slow=True),
    Command("summary", summary, slow=True),
    Command("digest", digest, "[daily 08:30 [zone] | remove NUMBER]", spoken=SPOKEN, meant=names_a_schedule),
)
