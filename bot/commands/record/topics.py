"""Reading the record in a chat, amending it, and switching it on."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from bot.access.rules import Access, Rank
from bot.actions.actor import Actor
from bot.actions.introduction import Introduction
from bot.commands.command import A_FEW_WORDS, LONGEST_TIME, Command, CommandCall
from bot.commands.entries import (
    AN_ENTRY,
    LISTED,
    due_in,
    entry_meant,
    lines_for,
    listing,
    own_business,
    utterance_of,
)
from bot.commands.memories import fact_lines, message_line
from bot.digests.outline import unanswered_in
from bot.events import Reply
from bot.locales.words import means, words
from bot.markdown import Markdown, bullets, escaped
from bot.providers import Models
from kg.errors import InputError
from kg.language import find_periods, is_question, parse_duration
from kg.memory.facts import matching
from kg.memory.folding import Fact
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.record.record import Listed, Record
from kg.record.topics import Topic
from kg.store.record.entries import EntryFilter
from kg.types.audience import Audience
from kg.types.messages import Message

# More than are listed, so that the reply can say that there are more.
READ = 4 * LISTED
NEAR_TOPICS = 3
HELPERS, EXAMPLES = 4, 2
# Without the record, questions are looked for among this much of the latest talk.
GUESSED_SPAN, GUESSED_MESSAGES = timedelta(days=14), 2_000
SPACE = re.compile(rf"\s*\b{words('space')}\b\s*", re.IGNORECASE)
LEAD_IN = re.compile(rf"^{words('about')}\s+", re.IGNORECASE)


async def decisions(call: CommandCall, memory: Memory, record: Record) -> Reply:
    audience, (query, since, until) = await call.audience(), _words_and_period(call)
    wanted = EntryFilter(kinds=("decision",), since=since, until=until)
    # For a period, what was decided in it counts even if it has been changed since.
    listed = await record.find(audience, query, wanted, READ, current=since is None)
    facts = await _unrecorded(call, await memory.facts.all(audience, kinds=["decision"]))
    facts = [
        f for f in reversed(facts) if (since or f.latest.time) <= f.latest.time and (not until or f.latest.time < until)
    ]
    lines = await fact_lines(call, audience, (matching(facts, query) if query else facts)[:READ])
    recorded = list(map(lines_for(call).decision, listed))
    if not (lines := [*recorded, *lines] if query else [*lines, *recorded]):
        return await _nothing(call, "no_decisions")
    return Reply(listing(call, call.text("decisions"), lines))


async def topic(call: CommandCall, memory: Memory, record: Record) -> Reply:
    audience, lines, matter = await call.audience(), lines_for(call), LEAD_IN.sub("", call.arguments)
    if not matter:
        latest = await record.latest_topics(audience, EntryFilter(kinds=("decision", "state")), LISTED // 2)
        shown = [_summary(call, each) for each in latest]
        return Reply(listing(call, call.text("topics"), shown)) if shown else await _nothing(call, "no_topic")
    if topics := await call.actions.record.lookup.topics(audience, matter, call.zone, NEAR_TOPICS):
        near = [call.text("topic_near"), bullets(_summary(call, each) for each in topics[1:])] if topics[1:] else []
        return Reply(Markdown("\n\n".join([lines.topic(topics[0]), *near])))
    facts = matching(await memory.facts.all(audience), matter)
    if not facts:
        call.unless_talk()
        return await _nothing(call, "no_topic")
    return Reply(listing(call, call.text("topic_from_facts"), await fact_lines(call, audience, facts[:HELPERS])))


async def questions(call: CommandCall, memory: Memory, record: Record) -> Reply:
    audience, now = await own_business(call), call.clock()
    listed = await record.latest(audience, EntryFilter(kinds=("question",)), READ, current=True)
    talk = await memory.store.messages.between(audience, now - GUESSED_SPAN, now, GUESSED_MESSAGES)
    talk = [message for message in talk if message.chat_id not in audience.own or message.chat_id in audience.since]
    guessed = await asyncio.to_thread(
        unanswered_in, talk, memory.languages, memory.languages.get(call.settings.language)
    )
    recorded = await memory.store.readings.covered(message.id for message in guessed)
    lines = [message_line(call, message) for message in guessed if message.id not in recorded]
    lines += [lines_for(call).entry(each.standing) for each in listed]
    return Reply(listing(call, call.text("questions"), lines)) if lines else call.say("no_questions")


async def who(call: CommandCall, memory: Memory) -> Reply:
    if not (matter := LEAD_IN.sub("", call.arguments)):
        raise call.misuse()
    audience, lines = await call.audience(), lines_for(call)
    examples = {
        helper.name: [lines.entry(standing) for standing in helper.entries[:EXAMPLES]]
        for helper in await call.actions.record.lookup.helpers(audience, matter, call.zone)
    }
    heading = call.text("who_answered" if examples else "who_wrote")
    for name, messages in ({} if examples else await _writers(call, audience, matter, memory)).items():
        examples[name] = [message_line(call, message) for message in messages]
    if not examples:
        call.unless_talk()
        return await _nothing(call, "no_helper")
    blocks = [f"**{escaped(name)}**\n{bullets(some[:EXAMPLES])}" for name, some in list(examples.items())[:HELPERS]]
    return Reply(Markdown("\n\n".join([heading, *blocks])))


async def correct(call: CommandCall) -> Reply:
    number, _, text = call.arguments.partition(" ")
    entry, actor = entry_meant(call, number.rstrip(":")), await call.actor()
    listed = await call.actions.record.correct(actor, entry, text, due_in(call, text), utterance_of(call))
    return call.say("entry_corrected", item=lines_for(call).entry(listed.standing))


async def close(call: CommandCall) -> Reply:
    return await _amend(call, call.actions.record.close)


async def reopen(call: CommandCall) -> Reply:
    return await _amend(call, call.actions.record.reopen)


async def split(call: CommandCall) -> Reply:
    listed = await call.actions.record.split(await call.actor(), entry_meant(call, call.arguments))
    return call.say("topic_now", topic=lines_for(call).topic(listed.topic))


async def merge(call: CommandCall) -> Reply:
    if len(named := call.arguments.split()) not in (2, 3):
        raise call.misuse()
    one, other = entry_meant(call, named[0]), entry_meant(call, named[-1])
    listed = await call.actions.record.merge(await call.actor(), one, other)
    return call.say("topic_now", topic=lines_for(call).topic(listed.topic))


async def record(call: CommandCall, access: Access, introduction: Introduction, models: Models) -> Reply:
    (choice, in_space) = SPACE.subn("", call.arguments)
    if not call.arguments:
        count = sum((await call.store.entries.count(await own_business(call))).values())
        return call.say("record_is_on" if call.config.keeps_record(call.chat) else "record_is_off", count=count)
    if not (means("on", choice) or means("off", choice)) or (in_space and call.chat.place.direct):
        raise call.misuse()
    call.need(Rank.OWNER)
    if means("on", choice) and not models.available:
        raise call.refusal("record_needs_model")
    place, rulebook = call.chat.place, await access.rulebook()
    channels = await call.store.chats.groups(place.platform, place.space) if in_space and place.space else []
    chats = [chat for chat in channels if rulebook.allows_group(chat.place)]
    changed = await introduction.switch_record(chats or [call.chat], means("on", choice), in_space=bool(chats))
    return call.say("record_switched_on" if means("on", choice) else "record_switched_off", count=changed)


async def _amend(call: CommandCall, change: Callable[[Actor, int], Awaitable[Listed]]) -> Reply:
    listed = await change(await call.actor(), entry_meant(call, call.arguments))
    return call.say("entry_now", item=lines_for(call).entry(listed.standing))


def _summary(call: CommandCall, topic: Topic) -> Markdown:
    return lines_for(call).entry((topic.leading(1) or topic.history)[-1])


async def _nothing(call: CommandCall, notice: str) -> Reply:
    hint = "" if call.config.keeps_record(call.chat) else call.text("record_would_help")
    return Reply(Markdown(f"{call.text(notice)} {hint}".strip()))


async def _unrecorded(call: CommandCall, facts: list[Fact]) -> list[Fact]:
    """Where the record has read a message, it has the say."""
    recorded = await call.store.readings.covered(fact.latest.message_id for fact in facts)
    return [fact for fact in facts if fact.latest.message_id not in recorded]


async def _writers(call: CommandCall, audience: Audience, matter: str, memory: Memory) -> dict[str, list[Message]]:
    """Those who wrote on it without asking, whoever wrote the most first."""
    memory, writers = memory, defaultdict(list)
    for hit in await memory.recall.search(audience, Query(matter, zone=call.zone), LISTED):
        language = memory.languages.guess(hit.message.text) or memory.languages.get(None)
        if hit.relevant and not hit.message.to_kith and not is_question(hit.message.text, language):
            writers[hit.message.speaker].append(hit.message)
    return dict(sorted(writers.items(), key=lambda writer: -len(writer[1])))


def _words_and_period(call: CommandCall) -> tuple[str, datetime | None, datetime | None]:
    """`billing`, `2w`, `last week`, `since May`, or words with one of the last two."""
    written, now = call.arguments, call.clock().astimezone(call.zone)
    with suppress(InputError):
        return "", now.astimezone(UTC) - parse_duration(written), None
    for language in call.languages.all:
        for period in find_periods(written[:LONGEST_TIME], now, language):
            if period.start < now:
                rest, open_ended = re.subn(
                    rf"\b{words('from_then')}\b", "", written[: period.span[0]] + written[period.span[1] :], flags=re.I
                )
                open_ended += bool(re.match(words("from_then"), written[period.span[0] :], re.IGNORECASE))
                query = " ".join(word for word in rest.split() if word.casefold() not in language.stop_words)
                return query, period.start, None if open_ended else period.end
    return LEAD_IN.sub("", written), None, None


COMMANDS = (
    Command("decisions", decisions, "[words or period]", spoken=rf"(?!{words('not_to_look_up')}\b){A_FEW_WORDS}"),
    Command("topic", topic, "[words]", spoken=A_FEW_WORDS, may_be_talk=True),
    Command("questions", questions),
    # Any other sentence that begins with "who" is a question for the model.
    Command(
        "who",
        who,
        "WORDS",
        spoken=rf"(?!{words('not_a_matter')}$)[^\s?]+|{words('about')} [^?]{{1,80}}",
        may_be_talk=True,
    ),
    Command("correct", correct, "ENTRY TEXT", spoken=rf"{AN_ENTRY}:? .+"),
    Command("close", close, "ENTRY", spoken=AN_ENTRY),
    Command("reopen", reopen, "ENTRY", spoken=AN_ENTRY),
    Command("split", split, "ENTRY", spoken=AN_ENTRY),
    Command("merge", merge, "ENTRY ENTRY", spoken=rf"{AN_ENTRY} (?:\w+ )?{AN_ENTRY}"),
    Command(
        "record",
        record,
        "[on | off] [space]",
        spoken=rf"(?:(?:{words('space')} )?(?:{words('on')}|{words('off')})(?: {words('space')})?)?",
    ),
)
