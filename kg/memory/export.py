"""Facts and messages as JSON. These fields are offered to programs."""

from typing import Any

from kg.memory.folding import Fact
from kg.types.messages import Message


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
