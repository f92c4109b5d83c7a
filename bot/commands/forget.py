"""Forgetting on request. What will go is shown first, privately, and nothing goes until the asker confirms."""

import re

from bot.access.rules import Rank
from bot.commands.command import POINTING, Command, CommandCall, Handler
from bot.commands.memories import message_line
from bot.events import Reply
from bot.locales.words import means, without_closing, words
from bot.markdown import Markdown
from kg.documents.library import Library
from kg.language import Language, is_question, speaks_of_self
from kg.memory.folding import Fact
from kg.memory.forgetting import Forgotten
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.search.text import terms
from kg.store.schedules.schedules import Schedule
from kg.store.turns.proposals import Proposal
from kg.types.audience import Audience
from kg.types.messages import Message

SEARCHED = 200
PREVIEWED = 20
# "…, will you?" asks nothing new.
TAG_WORDS = 2
# "Forget it" and "forget the budget for now" mean "never mind".
SOME_WORDS = rf"(?!{words('not_to_forget')}|{words('this')}\s*[,.;:!–—-]+\s*\w).*"
NEXT_CLAUSE = re.compile(rf"[,.;!–—]\s+|\s-\s|\s{words('and')}\s", re.IGNORECASE)
SAID_ABOUT = re.compile(words("said_about"), re.IGNORECASE)
ANOTHER_REQUEST = re.compile(rf"{words('another_request')}\b", re.IGNORECASE)


async def wants_forgetting(call: CommandCall) -> bool:
    """In doubt it is meant, since talk would be stored, with the very words that were to go."""
    if POINTING.fullmatch(call.arguments):
        return call.event.reply_to is not None
    if len(clauses := NEXT_CLAUSE.split(call.arguments)) == 1:
        return True
    last = clauses[-1]
    asks = len(last.split()) > TAG_WORDS and is_question(last, call.languages.guess(last) or call.languages.all[0])
    return not (ANOTHER_REQUEST.match(last) or (asks and (last.endswith("?") or not _mentions_self(call, last))))


def _mentions_self(call: CommandCall, text: str) -> bool:
    return any(speaks_of_self(text, language) for language in call.languages.all)


async def forget(call: CommandCall, memory: Memory, library: Library) -> Reply:
    if means("all_of_me", call.arguments):
        return await forgetme(call)
    audience = await call.audience()
    schedules: list[Schedule] = []
    if means("my_last_message", without_closing(call.arguments)):
        latest = await call.store.messages.latest(audience, call.chat.id, call.event.thread, SEARCHED)
        found = [message for message in latest if message.speaker_id in audience.people][-1:]
    elif not POINTING.fullmatch(call.arguments):
        found = await _holding_the_words(call, audience, memory, library)
        schedules = await _schedules_holding(call, audience)
    elif not (replied_to := call.event.reply_to):
        raise call.misuse()
    elif reply := await call.store.writings.shown_as(audience, call.chat.id, replied_to):
        if reply.asker_id != call.person.id:
            call.need(Rank.MODERATOR)
        await call.propose("forget", {"writings": [reply.id]})
        return call.say("will_forget_reply")
    else:
        found = await call.store.messages.find(audience, call.chat.id, [replied_to])
    if not (found or schedules):
        raise call.refusal("found_nothing" if POINTING.fullmatch(call.arguments) else "nothing_to_forget")
    if not (allowed := await call.actions.facts.forgettable(await call.actor(), found)) and not schedules:
        raise call.refusal("not_yours")
    shown = allowed[:PREVIEWED]
    await call.propose("forget", {"messages": [m.id for m in shown], "schedules": [one.id for one in schedules]})
    items = [*(message_line(call, m) for m in shown), *(call.text("scheduled_words", text=s.text) for s in schedules)]
    lines = Markdown("\n".join(f"{at}. {item}" for at, item in enumerate(items, 1)))
    more = call.text("more_to_forget", count=len(allowed) - PREVIEWED) if len(allowed) > PREVIEWED else Markdown()
    return call.say("will_forget", items=lines, more=more)


def _subject(call: CommandCall) -> tuple[str, Language]:
    """The words to look for. In "what I said about my dog", "said" is none of them."""
    language = call.languages.guess(call.arguments) or call.languages.get(call.settings.language)
    bare = SAID_ABOUT.sub(" ", call.arguments)
    return bare if terms(bare, language) else call.arguments, language


async def _holding_the_words(call: CommandCall, audience: Audience, memory: Memory, library: Library) -> list[Message]:
    """Messages that hold every word, themselves, in a fact or in a file; and with a fact, each other that states it."""
    written, language = _subject(call)
    if not (wanted := set(terms(written, language))):
        raise call.misuse()
    hits = [hit.message for hit in await memory.recall.search(audience, Query(written, zone=call.zone), SEARCHED)]
    facts = await memory.facts.of_messages(audience, [message.id for message in hits])
    facts += await memory.facts.about(audience, audience.people, history=True)
    ids = [message.id for message in hits if wanted <= {*terms(message.text, language), *terms(message.speaker)}]
    stating = [fact for fact in facts if wanted <= set(terms(f"{fact.text} {fact.kind}", language))]
    passages = await library.search(audience, written, SEARCHED)
    documents = dict.fromkeys(one.document.id for one in passages if wanted <= set(terms(one.chunk.text, language)))
    sharing = [one for document in documents for one in await memory.store.copies.messages_behind("document", document)]
    hits += (await memory.store.messages.by_id(audience, sharing)).values()
    ids += sharing
    if speaks_of_self(call.arguments, language):
        own = {message.id for message in hits if message.speaker_id in audience.people}
        ids, stating = [one for one in ids if one in own], [fact for fact in stating if _concerns(fact, audience)]
    ids = list(dict.fromkeys([*(one for fact in stating for one in fact.message_ids), *ids]))
    found = await memory.store.messages.by_id(audience, ids)
    return [found[one] for one in ids if one in found]


async def _schedules_holding(call: CommandCall, audience: Audience) -> list[Schedule]:
    """Their own reminders, routines and watches, and for a moderator this chat's. In a group, those set there."""
    written, language = _subject(call)
    wanted, here = set(terms(written, language)), call.chat.id
    found = await call.store.schedules.worded(audience.people, here)
    if not call.chat.place.direct:
        # A watch belongs to its owner's direct chat, wherever it was asked for.
        found = [one for one in found if one.chat_id == here or one.origin.startswith(f"{here} ")]
    theirs = [one for one in found if one.person_id in audience.people or call.rank >= Rank.MODERATOR]
    return [one for one in theirs if wanted <= set(terms(one.text, language))][:PREVIEWED]


def _concerns(fact: Fact, audience: Audience) -> bool:
    return fact.latest.subject_id in audience.people or fact.latest.speaker_id in audience.people


async def confirm_forgetting(call: CommandCall, proposal: Proposal, memory: Memory) -> Reply:
    ids = [(kind, one) for kind in ("messages", "schedules") for one in proposal.details.get(kind, [])]
    if chosen := [int(number) for number in re.findall(r"\d{1,9}", call.arguments)]:
        if not all(1 <= number <= len(ids) for number in chosen):
            raise call.refusal("no_such_number")
        ids = [ids[number - 1] for number in chosen]
    elif call.arguments:
        raise call.misuse()
    if writings := proposal.details.get("writings"):
        await memory.forgetting.writings(writings)
        return call.say("forgotten_reply")
    forgetting = memory.forgetting
    went = await forgetting.messages(one for kind, one in ids if kind == "messages")
    schedules = await forgetting.schedules([one for kind, one in ids if kind == "schedules"])
    return call.say("forgotten", count=went.messages + schedules.schedules)


async def forgetme(call: CommandCall) -> Reply:
    await call.propose("forgetme", {})
    return call.say("will_forget_you")


async def confirm_forgetting_them(call: CommandCall, proposal: Proposal, memory: Memory) -> Reply:
    accounts = await call.store.people.circle(call.person)
    return _forgotten(call, await memory.forgetting.people([account.id for account in accounts]))


def _forgotten(call: CommandCall, went: Forgotten) -> Reply:
    """Kith's own writings are not counted, since some may be in chats that the asker knows nothing of."""
    return call.say("forgotten", count=went.messages)


COMMANDS = (
    Command("forget", forget, "[words]", private=True, spoken=SOME_WORDS, meant=wants_forgetting),
    Command("forgetme", forgetme, private=True, always_open=True),
)
CONFIRMATIONS: dict[str, Handler] = {"forget": confirm_forgetting, "forgetme": confirm_forgetting_them}
