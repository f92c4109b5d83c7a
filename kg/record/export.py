"""The record as JSON. These fields are offered to programs."""

from typing import Any

from kg.memory.export import message_json
from kg.record.record import Listed
from kg.record.tasks import OpenTask
from kg.record.topics import Topic
from kg.types.record import Entry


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
        "awaits_consent": standing.awaits_consent,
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


def task_json(task: OpenTask) -> dict[str, Any]:
    is_entry = isinstance(task.origin, Entry)
    return {
        "entry": task.origin.id if is_entry else None,
        "fact": None if is_entry else task.origin.id,
        "text": task.text,
        "owners": [owner.name for owner in task.owners],
        "due": task.due and task.due.isoformat(),
        "awaits_consent": task.awaits_consent,
        "source": message_json(task.source),
    }
