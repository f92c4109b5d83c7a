"""Keeping track of the language that each chat and each person writes in."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kg.language import Languages
from kg.memory.extraction.own_words import without_blocks
from kg.search.identification import WINDOW, after, identify
from kg.store.store import Store
from kg.types.audience import OPERATOR, Audience
from kg.types.messages import Chat, Message, NewMessage, Person

SAMPLED = 2_000
LOOKED_BACK = 3 * WINDOW
"""Many messages are too short to tell."""


@dataclass(frozen=True, slots=True)
class WrittenLanguages:
    """Only the codes of languages are kept, and a person's go when they are forgotten."""

    store: Store
    languages: Languages

    async def of_texts(self, texts: Sequence[str]) -> list[str | None]:
        return await asyncio.to_thread(lambda: [identify(without_blocks(text), self.languages) for text in texts])

    async def of_messages(self, messages: Sequence[Message | NewMessage]) -> list[str | None]:
        """What a bot wrote or somebody forwarded tells nothing."""
        return await self.of_texts([message.text if message.kind == "said" else "" for message in messages])

    async def note(self, said: Sequence[tuple[int, int, str | None]]) -> None:
        """Takes the chat, the speaker and the language of each message. Joins the caller's transaction."""
        in_chats, by_people = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
        for chat_id, person_id, code in said:
            if code:
                in_chats[chat_id].append(code)
                by_people[person_id].append(code)
        if not in_chats:
            return
        for chat in (await self.store.chats.by_id(in_chats)).values():
            if (now := after(chat.language, in_chats[chat.id])) != chat.language:
                await self.store.chats.set_language(chat.id, now)
        for person in (await self.store.people.by_id(by_people)).values():
            if (now := after(person.language, by_people[person.id])) != person.language:
                await self.store.people.set_language(person.id, now)

    async def hear(self, chat: Chat, person: Person, code: str | None) -> tuple[Chat, Person]:
        """Both as they are after one message, or command, in that language."""
        chat = await self.with_language(chat)
        if not person.language.recent and (codes := await self._latest(OPERATOR, speaker=person.id)):
            person = replace(person, language=after(person.language, codes))
            await self.store.people.set_language(person.id, person.language)
        if code is None:
            return chat, person
        if not person.opted_out:
            await self.note([(chat.id, person.id, code)])
        return (
            replace(chat, language=after(chat.language, [code])),
            replace(person, language=after(person.language, [code])),
        )

    async def with_language(self, chat: Chat) -> Chat:
        """Where nothing has been noted, as after an import or an upgrade, the stored messages tell."""
        if chat.language.recent or not (codes := await self._latest(OPERATOR.within(frozenset({chat.id})))):
            return chat
        chat = replace(chat, language=after(chat.language, codes))
        await self.store.chats.set_language(chat.id, chat.language)
        return chat

    async def shares(self) -> dict[str, float]:
        """Of the latest messages in all chats that tell their language, the largest share first."""
        told = Counter(filter(None, await self.of_messages(await self.store.messages.newest(OPERATOR, SAMPLED))))
        return {code: count / told.total() for code, count in told.most_common()}

    async def _latest(self, audience: Audience, speaker: int | None = None) -> list[str]:
        messages = await self.store.messages.newest(audience, LOOKED_BACK, speaker=speaker)
        return [code for code in await self.of_messages(messages) if code]
