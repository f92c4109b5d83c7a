"""Which of a chat's messages ask something, and which of those got a reply."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from kg.language import Languages, is_question
from kg.memory.extraction.own_words import without_blocks
from kg.search.text import terms
from kg.types.messages import Message

FEWEST_TERMS = 2
LONGEST_QUESTION = 2_000
# In a chat without threads, a message that opens with the asker's name replies to them for this long.
REPLY_WITHIN = timedelta(minutes=30)
ADDRESSED = re.compile(r"@([^\s:,]+)|([^\s:,]+)[:,]\s")


@dataclass(frozen=True, slots=True)
class Inquiry:
    """A question to the whole chat, or to Kith."""

    message: Message
    terms: frozenset[str]
    replies: Sequence[Message]
    """By other people, and not questions themselves."""
    met_with_silence: bool
    """Nobody else said anything in its conversation soon after."""


def inquiries(messages: Sequence[Message], languages: Languages) -> list[Inquiry]:
    """For one chat's messages in order of time. A question to one person, or within their exchange, is theirs."""
    names = {_first_name(message) for message in messages}
    found: dict[str, tuple[Message, frozenset[str]]] = {}
    replies, heard = defaultdict[str, list[Message]](list), set[str]()
    last_of: dict[str, Message] = {}
    waiting: defaultdict[str | None, list[Message]] = defaultdict(list)
    for message in messages:
        language = languages.guess(message.text) or languages.all[0]
        own = without_blocks(message.text) if len(message.text) <= LONGEST_QUESTION else ""
        asks, addressee = message.kind == "said" and is_question(own, language), _addressee(message, names)
        named = last_of.get(addressee or "")
        named = named if named and message.time - named.time <= REPLY_WITHIN else None
        for key in {message.reply_to, message.thread, named and named.outside_id}:
            if key in found and found[key][0].speaker_id != message.speaker_id:
                heard.add(key)
                replies[key] += [] if asks else [message]
        others = [one for one in waiting[message.thread] if one.speaker_id != message.speaker_id]
        heard |= {one.outside_id for one in others if message.time - one.time <= REPLY_WITHIN}
        waiting[message.thread] = [one for one in waiting[message.thread] if one.speaker_id == message.speaker_id]
        in_an_exchange = addressee or message.reply_to not in (None, message.thread)
        if asks and not in_an_exchange and len(words := frozenset(terms(own, language))) >= FEWEST_TERMS:
            found[message.outside_id] = message, words
            last_of[_first_name(message)] = message
            waiting[message.thread].append(message)
    return [Inquiry(message, words, replies[key], key not in heard) for key, (message, words) in found.items()]


def _first_name(message: Message) -> str:
    return message.speaker.casefold().partition(" ")[0]


def _addressee(message: Message, names: set[str]) -> str | None:
    opening = ADDRESSED.match(message.text.casefold())
    return name if opening and (name := opening[1] or opening[2]) in names else None
