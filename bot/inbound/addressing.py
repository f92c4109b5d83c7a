"""Whether a message is meant for Kith."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.events import Posted
from bot.turn.conversation import WINDOW
from kg.language import Languages, is_thanks
from kg.language.files import any_of
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Chat, Message, Person

# After a pause this long, a message in the same thread or topic is no longer part of the exchange.
FOLLOW_FOR = timedelta(hours=2)
# Only the ends of a message are looked at for the name.
END = 200
# Chinese is written without spaces.
HAN = "[\u4e00-\u9fff]"
GREETING = any_of("greeting")


def without_name(message: Posted, own_name: str, languages: Languages) -> Posted:
    """Calling Kith by name, at the start or the end, is the same as mentioning it."""
    name, text = re.escape(own_name), message.text
    if opening := re.match(
        rf"\s*[¿¡]?(?:{GREETING}(?:[\s,，]+|(?<={HAN})))?@?{name}(?:(?![\w'’-])|(?={HAN})(?<!{HAN}))[\s,:!，：！]*",
        text[:END],
        re.I,
    ):
        return replace(message, text=text[opening.end() :], mentions_kith=True)
    tail = max(len(text) - END, 0)
    if closing := re.compile(rf"([,，]| @| )\s?{name}( ?[?!.。！？]*)\s*$", re.I).search(text, tail):
        rest = text[: closing.start()]
        if closing[1] != " " or any(is_thanks(rest, language) for language in languages.all):
            return replace(message, text=(rest + closing[2]).rstrip(), mentions_kith=True)
    return message


def calls_kith(message: Posted) -> bool:
    return message.place.direct or message.mentions_kith or message.replies_to_kith


class Threads:
    """The recent messages of each thread, for one batch of messages that are not stored yet."""

    def __init__(self, store: Store) -> None:
        self._messages = store.messages
        self._recent: dict[tuple[int, str], list[Message]] = {}

    async def follows(self, chat: Chat, speaker: Person, message: Posted) -> bool:
        """Kith follows a thread unprompted only while one person talks with it."""
        if message.thread is None:
            return False
        earlier = await self._of(chat, message.thread)
        return not message.mentions and _one_to_one(earlier, speaker, message)

    async def _of(self, chat: Chat, thread: str) -> list[Message]:
        if (chat.id, thread) not in self._recent:
            here = Audience(whole=frozenset({chat.id}))
            self._recent[chat.id, thread] = await self._messages.latest(here, chat.id, thread, WINDOW)
        return self._recent[chat.id, thread]

    async def add(self, chat: Chat, message: Message) -> None:
        if message.thread is not None:
            (await self._of(chat, message.thread)).append(message)
        elif message.to_kith:
            self._recent[chat.id, message.outside_id] = [message]


def _one_to_one(earlier: Sequence[Message], speaker: Person, message: Posted) -> bool:
    lately = [m for m in earlier if message.time - m.time < FOLLOW_FOR and (m.thread is not None or m.to_kith)]
    return bool(lately) and lately[-1].to_kith and all(m.speaker_id == speaker.id for m in lately)
