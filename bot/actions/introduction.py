"""Telling a chat what Kith remembers there, and who sees it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.config.schema import HELP_DESK, SHARED_FILES, WEB_SEARCH, Config
from bot.events import Address, Reply
from bot.locales.notices import Notices
from bot.markdown import Markdown
from bot.outbound.outbox import Outbox, Outgoing
from bot.providers import Models
from kg.clock import Clock
from kg.search.embedders import is_remote
from kg.store.access.rules import Rule
from kg.store.store import Store
from kg.types.messages import Chat


@dataclass(frozen=True, slots=True)
class Introduction:
    """What Kith says about itself to a chat."""

    config: Config
    store: Store
    models: Models
    notices: Notices
    outbox: Outbox
    clock: Clock

    def who_sees(self, chat: Chat) -> Markdown:
        providers = self.models.describe()
        told = [
            self.notices.say(chat, "seen_by", providers=", ".join(providers))
            if providers
            else self.notices.say(chat, "seen_by_nobody")
        ]
        if any(map(is_remote, self.config.embeddings.models)):
            told.append(self.notices.say(chat, "seen_by_embedder"))
        if providers and self.config.keeps_record(chat):
            told.append(self.notices.say(chat, "seen_by_extraction"))
        if providers and chat.settings.get(SHARED_FILES):
            told.append(self.notices.say(chat, "seen_by_files"))
        if chat.settings.get(HELP_DESK):
            told.append(self.notices.say(chat, "helpdesk_is_on", minutes=chat.settings[HELP_DESK]["minutes"]))
        if chat.settings.get(WEB_SEARCH):
            told.append(self.notices.say(chat, "websearch_is_on"))
        return Markdown(" ".join(told))

    def what_is_kept(self, chat: Chat) -> Markdown:
        notices = ["keeps_direct" if chat.place.direct else f"keeps_{self.config.of(chat).listen}"]
        notices += ["files_on"] * bool(chat.settings.get(SHARED_FILES))
        return Markdown(" ".join(self.notices.say(chat, notice) for notice in notices))

    async def introduce(self, chat: Chat, to: Address) -> None:
        """Once for each chat."""
        async with self.store.transaction():
            if await self.store.rules.add(Rule("told", chat.place.platform, chat.place.id)):
                if chat.place.space and not chat.place.direct and await self.store.meta.get(_space_key(chat)):
                    chat = await self.store.chats.change_settings(chat, record=chat.settings.get("record", True))
                text = self.notices.say(
                    chat, "introduction", keeps=self.what_is_kept(chat), seen_by=self.who_sees(chat)
                )
                await self.outbox.post(f"introduction {chat.id} {self.clock().timestamp()}", Outgoing(to, Reply(text)))

    async def switch_record(self, chats: Sequence[Chat], on: bool, *, in_space: bool = False) -> int:
        """Tells each chat where that changes something, and gives their number.

        `in_space` holds for the space's later channels too, whose introductions then say so.
        """
        notice, told = "record_announced" if on else "record_ended", 0
        async with self.store.transaction():
            if in_space:
                await self.store.meta.set(_space_key(chats[0]), "on" * on)
            for chat in chats:
                await self.store.chats.change_settings(chat, record=on)
                if self.config.keeps_record(chat) != on:
                    told += 1
                    text = self.notices.say(chat, notice, providers=", ".join(self.models.describe()))
                    if chat.place.live:
                        key = f"record {chat.id} {self.clock().timestamp()}"
                        await self.outbox.post(key, Outgoing(Address(chat.place), Reply(text)))
        return told


def _space_key(chat: Chat) -> str:
    return f"record in {chat.place.platform}:{chat.place.space}"
