"""Telling a chat what Kith remembers there, and who sees it."""

from bot.app import Kith
from bot.events import Address, Reply
from bot.markdown import Markdown
from bot.outbound.outbox import Outgoing
from kg.search.embedders import is_remote
from kg.store.access.rules import Rule
from kg.types.messages import Chat


def who_sees(kith: Kith, chat: Chat) -> Markdown:
    providers = kith.models.describe()
    told = [
        kith.notices.say(chat, "seen_by", providers=", ".join(providers))
        if providers
        else kith.notices.say(chat, "seen_by_nobody")
    ]
    if any(map(is_remote, kith.config.embeddings.models)):
        told.append(kith.notices.say(chat, "seen_by_embedder"))
    if providers and kith.config.memory.model_extraction:
        told.append(kith.notices.say(chat, "seen_by_extraction"))
    return Markdown(" ".join(told))


def what_is_kept(kith: Kith, chat: Chat) -> Markdown:
    return kith.notices.say(chat, "keeps_direct" if chat.place.direct else f"keeps_{kith.config.of(chat).listen}")


async def introduce(kith: Kith, chat: Chat, to: Address) -> None:
    """Once for each chat."""
    async with kith.store.transaction():
        if await kith.store.rules.add(Rule("told", chat.place.platform, chat.place.id)):
            text = kith.notices.say(chat, "introduction", keeps=what_is_kept(kith, chat), seen_by=who_sees(kith, chat))
            await kith.outbox.post(f"introduction {chat.id} {kith.clock().timestamp()}", Outgoing(to, Reply(text)))
