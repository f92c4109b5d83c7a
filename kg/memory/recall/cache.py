"""The index in memory. It loads a chat when first asked about, and follows what any process writes."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from kg.search.blocks import Block
from kg.search.chat_index import ChatIndex
from kg.search.languages import SearchLanguages
from kg.search.lexicon import Lexicon, Thesaurus
from kg.store.messages.index import SearchIndex
from kg.types.audience import Audience

Result = TypeVar("Result")

# About two million messages. Past it, the chats that were asked about longest ago are dropped.
CACHE_BYTES = 320 << 20
# In a busy workspace most chats are a few messages behind at each question, and are read together.
FEW_VERSIONS = 50


class Cache:
    """The chats' indexes, the lexicon and the thesaurus, and the one thread that works on them."""

    def __init__(self, search: SearchIndex, languages: SearchLanguages, limit: int = CACHE_BYTES) -> None:
        self._search = search
        self._limit = limit
        self._chats: dict[int, ChatIndex] = {}
        self._following = asyncio.Lock()
        # One thread does all the work on these arrays, so none is read while it changes, even after a cancellation.
        self._thread = ThreadPoolExecutor(1, "recall")
        self._thesaurus: Thesaurus | None = None
        self.lexicon = Lexicon(languages)

    async def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    async def chats(self, audience: Audience) -> dict[int, ChatIndex]:
        """The chats of which the audience hears anything, as the database has them now."""
        versions = await self._search.versions(audience)
        found = {chat: index for chat in versions if (index := self._chats.get(chat))}
        if any(chat not in found or found[chat].version < version for chat, version in versions.items()):
            async with self._following:
                found = await self._follow(versions)
        for chat, index in found.items():
            self._chats.pop(chat, None)
            self._chats[chat] = index
        return found

    async def thesaurus(self, model: str, width: int) -> Thesaurus:
        if self._thesaurus is None or self._thesaurus.model != model:
            self._thesaurus = Thesaurus(model, width)
        thesaurus = self._thesaurus
        while page := await self._search.word_vectors(model, thesaurus.last_id):
            await self.run(thesaurus.take, page)
        return thesaurus

    async def _follow(self, versions: Mapping[int, int]) -> dict[int, ChatIndex]:
        found = {chat: self._chats.get(chat) or ChatIndex() for chat in versions}
        behind = {chat: index for chat, index in found.items() if index.version < versions[chat]}
        close = {c: i.version for c, i in behind.items() if i.version and versions[c] - i.version <= FEW_VERSIONS}
        if close:
            await self.run(_take, found, await self._search.few_changes(close))
        for chat in behind.keys() - close:
            async for blocks in self._search.changes(chat, found[chat].version):
                await self.run(found[chat].take, blocks)
        while behind and (page := await self._search.words(self.lexicon.last_id)):
            await self.run(self.lexicon.take, page)
        for chat, index in behind.items():
            index.version = versions[chat]
        self._make_room(found)
        return found

    def _make_room(self, needed: Mapping[int, ChatIndex]) -> None:
        others = {chat: index for chat, index in self._chats.items() if chat not in needed}
        used = sum(index.bytes for index in (*others.values(), *needed.values()))
        while used > self._limit and others:
            used -= others.pop(next(iter(others))).bytes
        self._chats = {**others, **needed}


def _take(indexes: Mapping[int, ChatIndex], changes: Mapping[int, Sequence[Block]]) -> None:
    for chat, blocks in changes.items():
        indexes[chat].take(blocks)
