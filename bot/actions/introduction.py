"""Telling a chat what Kith remembers there, and who sees it."""

from dataclasses import dataclass

from bot.config.schema import Config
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
        return Markdown(" ".join(told))

    def what_is_kept(self, chat: Chat) -> Markdown:
        return self.notices.say(chat, "keeps_direct" if chat.place.direct else f"keeps_{self.config.of(chat).listen}")

    async def introduce(self, chat: Chat, to: Address) -> None:
        """Once for each chat."""
        async with self.store.transaction():
            if await self.store.rules.add(Rule("told", chat.place.platform, chat.place.id)):
                text = self.notices.say(
                    chat, "introduction", keeps=self.what_is_kept(chat), seen_by=self.who_sees(chat)
                )
                await self.outbox.post(f"introduction {chat.id} {self.clock().timestamp()}", Outgoing(to, Reply(text)))
