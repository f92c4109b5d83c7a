"""What is still to be done: the record's tasks, and the promises that patterns found in what it has not read."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo

from kg.language import Languages
from kg.language.text import fold
from kg.memory.folding import Fact
from kg.memory.memory import Memory
from kg.record.record import Record, entry_label
from kg.record.terms import stems_of
from kg.record.topics import PROMISE_LIFE, Standing, task_has_lapsed
from kg.store.record.entries import EntryFilter
from kg.types.audience import Audience
from kg.types.messages import Message
from kg.types.record import Entry, Party

MOST_TASKS = 500


@dataclass(frozen=True, slots=True)
class OpenTask:
    """Something that is to be done, wherever Kith knows it from."""

    origin: Entry | Fact
    source: Message
    owners: tuple[Party, ...]
    due: date | None
    awaits_consent: bool = False

    @property
    def label(self) -> str:
        """What people call it in a command."""
        return entry_label(self.origin.id) if isinstance(self.origin, Entry) else str(self.origin.id)

    @property
    def text(self) -> str:
        return self.origin.text

    def rests_on(self, outside_id: str | None) -> bool:
        said = self.origin.sources if isinstance(self.origin, Entry) else self.origin.claims
        return any(each.outside_id == outside_id for each in said)

    def is_owed_by(self, people: Collection[int]) -> bool:
        return any(owner.person_id in people for owner in self.owners)

    def concerns(self, people: Collection[int]) -> bool:
        """A task is closed by whoever owes it, or by whoever said that they do."""
        return self.is_owed_by(people) or self.source.speaker_id in people


async def open_tasks(memory: Memory, record: Record, audience: Audience, zone: tzinfo) -> list[OpenTask]:
    """The most urgent first, and then the newest."""
    listed = await record.latest(audience, EntryFilter(kinds=("task",)), MOST_TASKS, current=True)
    tasks = [OpenTask(t.entry, t.entry.source, t.entry.people, t.entry.day, t.standing.awaits_consent) for t in listed]
    facts = await memory.facts.all(audience, kinds=["commitment"])
    unread = {fact.latest.message_id for fact in facts}
    unread -= await memory.store.readings.covered(unread)
    sources = await memory.store.messages.by_id(audience, unread)
    for fact in facts:
        if (source := sources.get(fact.latest.message_id)) and not _has_lapsed(fact, memory.languages, memory.clock()):
            claim = fact.latest
            due = claim.due.astimezone(zone).date() if claim.due else None
            tasks.append(OpenTask(fact, source, (Party(claim.subject, claim.subject_id),), due))
    tasks.sort(key=lambda task: task.source.time, reverse=True)
    return sorted(tasks, key=lambda task: task.due or date.max)


async def lapsed_tasks(record: Record, audience: Audience) -> list[Standing]:
    """The record's tasks that nobody closed and nobody mentions any more, newest first."""
    wanted = EntryFilter(kinds=("task",), since=record.clock() - PROMISE_LIFE)
    listed = await record.latest(audience, wanted, MOST_TASKS)
    return [task.standing for task in listed if task.standing.status == "lapsed"]


def tasks_matching(tasks: Sequence[OpenTask], words: str) -> list[OpenTask]:
    """Those that fit best. More than one means that the words do not tell them apart."""
    wanted = stems_of(words)
    shared = [len(wanted & stems_of(task.text)) for task in tasks]
    return [
        task for task, count in zip(tasks, shared, strict=True) if count == max(shared) and 2 * count >= len(wanted) > 0
    ]


def _has_lapsed(fact: Fact, languages: Languages, now: datetime) -> bool:
    """A promise with no date that says "later" or "look at it" is an errand of that day."""
    claim = fact.latest
    is_errand = any(language.cue("errand").search(fold(claim.value)) for language in languages.all)
    return not fact.pinned and task_has_lapsed(claim.time, claim.due or (claim.time if is_errand else None), now)
