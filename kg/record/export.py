"""The record as JSON. These fields are offered to programs."""

from typing import Any

from kg.memory.export import message_json
from kg.record.record import Listed
from kg.record.topics import Topic


def entry_json(listed: Listed) -> dict[str, Any]:
    entry, standing = listed.entry, listed.standing
    return {
        "id": entry.id,
        "kind": entry.kind,
        "text": entry.text,
        "subject": entry.subject,
        "people": [party.name for party in entry.people],
        "date": entry.day and entry.day.isoformat(),
        "status": standing.status,
        "closed_by": standing.closed_by,
        "replaces": [earlier.entry.id for earlier in listed.topic.replaced_by(entry.id)],
        "topic": listed.topic.id,
        "chat": entry.source.chat,
        "time": entry.said.isoformat(),
        "by_hand": entry.by_hand,
        "sources": [message_json(message) for message in entry.sources],
    }


def topic_json(topic: Topic) -> dict[str, Any]:
    return {
        "id": topic.id,
        "title": topic.title,
        "updated": topic.updated.isoformat(),
        "partial": topic.partial,
        "entries": [entry_json(Listed(standing, topic)) for standing in topic.history],
    }
