"""Facts and messages as JSON. These fields are offered to programs."""

from collections.abc import AsyncIterator
from typing import Any

from kg.memory.folding import Fact
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Chat, Message


def fact_json(fact: Fact) -> dict[str, Any]:
    latest = fact.latest
    return {
        "id": fact.id,
        "kind": fact.kind,
        "subject": latest.subject or latest.speaker,
        "text": fact.text,
        "chat": latest.chat,
        "speaker": latest.speaker,
        "source": latest.outside_id,
        "sources": list(dict.fromkeys(claim.outside_id for claim in fact.claims)),
        "valid_from": fact.valid_from.isoformat(),
        "valid_to": fact.valid_to and fact.valid_to.isoformat(),
        "due": latest.due and latest.due.isoformat(),
        "pinned": fact.pinned,
    }


def message_json(message: Message) -> dict[str, Any]:
    """A line of a transcript, which `kith import` reads."""
    optional = {"thread": message.thread, "reply_to": message.reply_to, "link": message.link}
    return {
        "id": message.outside_id,
        "chat": message.chat,
        "speaker": message.speaker,
        "time": message.time.isoformat(),
        "text": message.text,
    } | {key: value for key, value in optional.items() if value}


async def transcript(store: Store, audience: Audience) -> AsyncIterator[dict[str, Any]]:
    """Every message that the audience hears, with the ids by which an import knows its chat and speaker again."""
    chats: dict[int, Chat] = {}
    async for page in store.messages.pages(audience):
        people = await store.people.by_id({message.speaker_id for message in page})
        chats |= await store.chats.by_id({message.chat_id for message in page} - chats.keys())
        for message in page:
            chat, speaker = chats[message.chat_id], people[message.speaker_id]
            yield message_json(message) | {
                "direct": chat.place.direct,
                "kith_chat": chat.address,
                "kith_speaker": speaker.address,
            }
