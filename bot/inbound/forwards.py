"""A forwarded or shared message is a copy of someone else's words, and goes when they take those back."""

from bot.events import Original, Posted
from kg.memory.memory import Memory
from kg.store.messages.copies import author_key, post_key
from kg.store.store import Store
from kg.types.messages import Message


async def tie_to_originals(memory: Memory, event: Posted, message: Message) -> None:
    """Belongs in the transaction that stores it. Words that were taken back before it came go again at once."""
    for original in event.originals:
        keys, withdrawn = await _trace(memory.store, event.place.platform, original)
        await memory.store.copies.add("message", message.id, keys)
        if withdrawn:
            await memory.forgetting.copied_words([message.id])
            return


async def _trace(store: Store, platform: str, original: Original) -> tuple[list[str], bool]:
    keys = [author_key(f"{platform}:{original.author}")] if original.author else []
    author = await store.people.find(platform, original.author) if original.author else None
    posts = await store.messages.traces_of(
        platform, original.channel, original.id, author.id if author else None, original.time
    )
    keys += [post_key(chat, outside_id) for chat, outside_id, _ in posts]
    forgotten = author and author.forgotten_until and (original.time is None or original.time <= author.forgotten_until)
    return keys, bool(forgotten or (author and author.opted_out)) or any(gone for _, _, gone in posts)
