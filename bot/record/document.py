"""The record as one Markdown document."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import tzinfo

from bot.markdown import escaped, origin
from kg.record.topics import Standing, Topic


def as_markdown(topics: Sequence[Topic], zones: Mapping[int, tzinfo]) -> str:
    """`zones` gives each chat's, for the days."""
    return "\n\n".join(["# Record", *(block for topic in topics for block in _blocks(topic, zones))]) + "\n"


def _blocks(topic: Topic, zones: Mapping[int, tzinfo]) -> Iterator[str]:
    yield f"## {escaped(topic.title)}"
    if topic.current:
        yield "\n".join(_line(standing, zones) for standing in reversed(topic.current))
    if earlier := [standing for standing in topic.history if not standing.is_current]:
        yield "Earlier:"
        yield "\n".join(_line(standing, zones) for standing in reversed(earlier))


def _line(standing: Standing, zones: Mapping[int, tzinfo]) -> str:
    entry = standing.entry
    label = [entry.kind, *([] if standing.is_current else [standing.status]), *([str(entry.day)] if entry.day else [])]
    sources = dict.fromkeys(origin(m.speaker, m.time, zones[m.chat_id], m.link) for m in entry.sources)
    where = f"{escaped(entry.source.chat)}: {'; '.join(sources)}"
    return f"- **{', '.join(label)}**: {escaped(entry.text)} ({where}; entry {entry.id})"
