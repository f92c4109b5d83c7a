"""What memory knows of a digest's period: from the record where it has read, and from patterns elsewhere."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta, tzinfo

from kg.memory.memory import Memory
from kg.record.record import Listed, Record
from kg.record.tasks import open_tasks
from kg.store.record.entries import EntryFilter
from kg.types.audience import Audience
from kg.types.messages import Message
from kg.types.record import Entry, EntryKind

MOST_ENTRIES = 500
# What has been overdue for longer is left to `todo`, so that a daily digest does not nag for months.
NAGGING = timedelta(days=14)
SECTION_OF: Mapping[EntryKind, str] = {
    "decision": "decisions",
    "state": "news",
    "event": "news",
    "task": "commitments",
    "question": "questions",
}


Willing = Callable[[Sequence[Message]], Awaitable[Sequence[Message]]]
"""Leaves out the words of those who have opted out or been blocked."""


@dataclass(frozen=True, slots=True)
class DigestPoint:
    """One line of a digest."""

    text: str
    message: Message
    """Where the line leads."""
    due: date | None = None
    was: str = ""
    """What it took the place of."""
    read: tuple[int, ...] = ()
    """The other messages of which its words are a copy."""
    about: frozenset[int | None] = frozenset()


@dataclass(frozen=True, slots=True)
class KnownPoints:
    """By section, with the most important first."""

    sections: dict[str, list[DigestPoint]] = field(default_factory=lambda: defaultdict(list))
    recorded: Collection[int] = ()
    """The messages that the record has read. No guess is made about these."""
    remarks: dict[int, str] = field(default_factory=dict)
    """What a model should know of a message that its words do not tell."""
    behind: Sequence[Message] = ()
    """The messages from outside the period of which the points are copies."""


async def known_points(
    memory: Memory, audience: Audience, messages: Sequence[Message], zone: tzinfo, willing: Willing
) -> KnownPoints:
    """The messages come oldest first. Nothing is kept that is about, or read from, someone who has opted out."""
    if not messages:
        return KnownPoints()
    by_id, record = {message.id: message for message in messages}, Record.of(memory)
    known = KnownPoints(recorded=await memory.store.readings.covered(by_id))
    period = EntryFilter(kinds=list(SECTION_OF), since=messages[0].time, until=messages[-1].time + timedelta(seconds=1))
    for listed in await record.latest(audience, period, MOST_ENTRIES):
        if listed.entry.source.id in by_id:
            _add_entry(known, listed)
    await _add_facts(known, memory, audience, {at: m for at, m in by_id.items() if at not in known.recorded}, zone)
    today = memory.clock().astimezone(zone).date()
    for task in await open_tasks(memory, record, audience, zone):
        if task.due and today - NAGGING <= task.due < today and not task.awaits_consent:
            read = task.origin.read if isinstance(task.origin, Entry) else ()
            owners = frozenset(owner.person_id for owner in task.owners)
            known.sections["overdue"].append(DigestPoint(task.text, task.source, task.due, read=read, about=owners))
    overdue = {point.text for point in known.sections["overdue"]}
    coming = [point for point in known.sections["commitments"] if point.text not in overdue]
    known.sections["commitments"] = sorted(coming, key=lambda point: point.due or date.max)
    return await _with_sources(known, memory, audience, by_id, willing)


def _add_entry(known: KnownPoints, listed: Listed) -> None:
    entry = listed.entry
    if not listed.standing.is_current:
        known.remarks.setdefault(entry.source.id, "answered" if entry.kind == "question" else "PAST")
        return
    replaced = [standing.entry for standing in listed.topic.replaced_by(entry.id)][-1:] if entry.kind != "task" else []
    due = entry.day if entry.kind == "task" else None
    known.remarks[entry.source.id] = "changes what held before" if replaced else _remark(entry.kind, due)
    was, read = "".join(earlier.text for earlier in replaced), sum((each.read for each in replaced), entry.read)
    point = DigestPoint(entry.text, entry.source, due, was, read, entry.person_ids)
    known.sections["changes" if replaced else SECTION_OF[entry.kind]].append(point)


async def _add_facts(
    known: KnownPoints, memory: Memory, audience: Audience, messages: Mapping[int, Message], zone: tzinfo
) -> None:
    for fact in reversed(await memory.facts.of_messages(audience, messages)):
        if fact.kind not in ("decision", "commitment"):
            continue
        claim = next(claim for claim in reversed(fact.claims) if claim.message_id in messages)
        if fact.current:
            due = claim.due.astimezone(zone).date() if claim.due else None
            point = DigestPoint(claim.text, messages[claim.message_id], due, about=frozenset({claim.subject_id}))
            known.sections[f"{fact.kind}s"].append(point)
            known.remarks[claim.message_id] = _remark(fact.kind, due)
        else:
            known.remarks.setdefault(claim.message_id, "PAST")


def _remark(kind: str, due: date | None) -> str:
    named = {"question": "an unanswered question", "state": "news", "event": "news"}.get(kind, f"a {kind}")
    return f"{named} due {due}" if due else named


async def _with_sources(
    known: KnownPoints, memory: Memory, audience: Audience, period: Mapping[int, Message], willing: Willing
) -> KnownPoints:
    points = [point for section in known.sections.values() for point in section]
    read = {point: {point.message.id, *point.read} for point in points}
    sources = await memory.store.messages.by_id(audience, set[int]().union(*read.values()))
    allowed = {message.id for message in await willing(list(sources.values()))}
    people = await memory.store.people.by_id({person for point in points for person in point.about if person})
    opted_out = {person.id for person in people.values() if person.opted_out}
    kept = {
        name: [point for point in section if read[point] <= allowed and point.about.isdisjoint(opted_out)]
        for name, section in known.sections.items()
    }
    used = {message for section in kept.values() for point in section for message in read[point]}
    return KnownPoints(kept, known.recorded, known.remarks, [sources[each] for each in sorted(used - period.keys())])
