"""What stands now, worked out on reading from the entries, links and amendments that one audience hears."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, time, timedelta
from typing import Literal

from kg.types.record import CLOSURES, Amendment, Closure, Entry, EntryLink

Status = Closure | Literal["current", "lapsed"]

# What was to be done by the next day was an errand. Nobody reports those, so they soon count as over.
ERRAND, ERRAND_LIFE = timedelta(days=1), timedelta(days=7)
# A task that still matters gets mentioned, and is then written again. Nothing does that for a promise found by pattern.
TASK_LIFE, PROMISE_LIFE = timedelta(days=14), timedelta(days=120)
QUESTION_LIFE = timedelta(days=60)


@dataclass(frozen=True, slots=True)
class Standing:
    """An entry, and what has become of it."""

    entry: Entry
    status: Status = "current"
    closed_by: int | None = None
    """The entry that closed it, unless a person did or that entry has been forgotten."""
    closed_at: datetime | None = None
    awaits_consent: bool = False
    """A task that somebody entered for another, who has not accepted it."""

    @property
    def is_current(self) -> bool:
        return self.status == "current"


@dataclass(frozen=True, slots=True)
class Topic:
    """A set of linked entries."""

    history: tuple[Standing, ...]
    """Oldest first, and never empty."""
    partial: bool = False
    """It goes on beyond what was read."""
    focus: Mapping[int, float] = field(default_factory=dict, compare=False)
    """For a topic that a search found, how much each of its current entries bears on the query."""

    @property
    def id(self) -> int:
        """That of its first entry. Any of its entries leads to it."""
        return self.history[0].entry.id

    @property
    def named_by(self) -> Entry:
        """The first entry with the subject that most of them have."""
        subjects = Counter(standing.entry.subject for standing in self.history if standing.entry.subject)
        return max((standing.entry for standing in self.history), key=lambda entry: subjects[entry.subject])

    @property
    def title(self) -> str:
        return self.named_by.subject or self.named_by.text

    @property
    def current(self) -> list[Standing]:
        return [standing for standing in self.history if standing.is_current]

    @property
    def updated(self) -> datetime:
        return self.history[-1].entry.said

    def standing(self, entry: int) -> Standing | None:
        return next((standing for standing in self.history if standing.entry.id == entry), None)

    def focused_on(self, matches: Mapping[int, float]) -> "Topic":
        """What has taken a matching entry's place inherits its score, since a change seldom names its subject."""
        focus = {s.entry.id: matches[s.entry.id] for s in self.current if s.entry.id in matches}
        for entry, score in matches.items():
            if (now := self.outcome_of(entry)) and now != entry:
                focus[now] = max(focus.get(now, 0), score + matches.get(now, 0))
        return replace(self, focus=focus)

    def outcome_of(self, entry: int) -> int | None:
        """The current entry that it has led to, or itself while it stands."""
        standing = self.standing(entry)
        for _ in self.history:
            if standing is None or standing.is_current:
                break
            standing = self.standing(standing.closed_by or 0)
        return standing.entry.id if standing and standing.is_current else None

    def leading(self, count: int) -> list[Standing]:
        """Of what stands, what bears most on the query, and then the latest."""
        return sorted(self.current, key=lambda s: (self.focus.get(s.entry.id, 0), s.entry.order), reverse=True)[:count]

    def leading_up_to(self, shown: Sequence[Standing], count: int) -> list[Standing]:
        """Of what no longer stands, above all what the first of those took the place of. Oldest first."""
        places: dict[int | None, int] = {standing.entry.id: place for place, standing in enumerate(shown)}
        closed = [standing for standing in reversed(self.history) if not standing.is_current]
        closed.sort(key=lambda standing: places.get(self.outcome_of(standing.entry.id), len(shown)))
        return sorted(closed[:count], key=lambda standing: standing.entry.order)

    def replaced_by(self, entry: int) -> list[Standing]:
        """What that entry took the place of, or called off."""
        return [s for s in self.history if s.closed_by == entry and s.status in ("replaced", "dropped")]


def fold_topics(
    entries: Mapping[int, Entry], links: Sequence[EntryLink], amendments: Sequence[Amendment], now: datetime
) -> list[Topic]:
    """Amendments come oldest first. A link may lead to an entry that is not among those given."""
    ordered = sorted(entries.values(), key=lambda entry: entry.order)
    links = _unsplit(ordered, links, amendments)
    joins = [(link.later, link.earlier) for link in links] + _joins_by_hand(amendments)
    closing, amended = defaultdict(list), defaultdict(list)
    for link in links:
        if link.relation in CLOSURES:
            closing[link.earlier].append(link)
    for amendment in amendments:
        amended[amendment.entry].append(amendment)
    topics = []
    for members in _components((entry.id for entry in ordered), joins):
        known = sorted((entries[member] for member in members if member in entries), key=lambda entry: entry.order)
        history = (_standing(entry, closing[entry.id], amended[entry.id], entries, now) for entry in known)
        topics.append(Topic(tuple(history), partial=len(known) < len(members)))
    return topics


def _unsplit(ordered: Sequence[Entry], links: Sequence[EntryLink], amendments: Sequence[Amendment]) -> list[EntryLink]:
    """The links that people have left. An entry that is split off takes along those that followed from it."""
    if not (split := {amendment.entry for amendment in amendments if amendment.action == "split"}):
        return list(links)
    position = {entry.id: at for at, entry in enumerate(ordered)}
    follows = {link.later: link.earlier for link in sorted(links, key=lambda link: position.get(link.earlier, -1))}
    side: dict[int | None, int] = defaultdict(int)
    for entry in ordered:
        side[entry.id] = entry.id if entry.id in split else side[follows.get(entry.id)]
    return [link for link in links if side[link.later] == side[link.earlier]]


def _joins_by_hand(amendments: Sequence[Amendment]) -> list[tuple[int, int]]:
    joins: list[tuple[int, int]] = []
    for amendment in amendments:
        if amendment.action == "split":
            joins = [join for join in joins if amendment.entry not in join]
        elif amendment.other:
            joins.append((amendment.entry, amendment.other))
    return joins


def _components(ids: Iterable[int], joins: Iterable[tuple[int, int]]) -> list[set[int]]:
    neighbours = defaultdict(set)
    for one, other in joins:
        neighbours[one].add(other)
        neighbours[other].add(one)
    components, seen = [], set[int]()
    for start in ids:
        if start not in seen:
            members, edge = {start}, {start}
            while edge := {near for member in edge for near in neighbours[member]} - members:
                members |= edge
            components.append(members)
            seen |= members
    return components


def _standing(
    entry: Entry,
    closing: Sequence[EntryLink],
    amendments: Sequence[Amendment],
    entries: Mapping[int, Entry],
    now: datetime,
) -> Standing:
    """People overrule the model: once they have reopened an entry, only what is said after that can close it."""
    by_hand: Standing | None = None
    forgotten: Standing | None = None
    reopened: datetime | None = None
    for amendment in amendments:
        match amendment.action:
            case "reopened":
                by_hand, forgotten, reopened = None, None, amendment.time
            case "accepted" | "split" | "merged":
                pass
            case closure if amendment.by_hand:
                by_hand = Standing(entry, closure, amendment.other, amendment.time)
            case closure:
                forgotten = Standing(entry, closure)
    if by_hand:
        return by_hand
    closers = [(entries[link.later].said if link.later in entries else now, link) for link in closing]
    for said, link in sorted(closers, key=lambda closer: closer[0]):
        if reopened is None or said > reopened:
            return Standing(entry, CLOSURES[link.relation], link.later, said)
    willing = {*entry.speakers, *(each.person_id for each in amendments if each.action == "accepted")}
    asked = entry.by_hand and entry.kind == "task" and not entry.person_ids <= willing
    return forgotten or Standing(
        entry, "lapsed" if _has_lapsed(entry, reopened, now) else "current", awaits_consent=asked
    )


def _has_lapsed(entry: Entry, reopened: datetime | None, now: datetime) -> bool:
    """What people entered themselves stays until they close it."""
    if entry.by_hand or reopened or entry.kind not in ("task", "item", "question"):
        return False
    if entry.kind == "question":
        return now - entry.said > QUESTION_LIFE
    due = datetime.combine(entry.day, time(), UTC) if entry.day else None
    return task_has_lapsed(entry.said, due, now, TASK_LIFE if entry.kind == "task" else PROMISE_LIFE)


def task_has_lapsed(said: datetime, due: datetime | None, now: datetime, life: timedelta = PROMISE_LIFE) -> bool:
    is_errand = due is not None and due - said < ERRAND
    return now - max(said, due or said) > (ERRAND_LIFE if is_errand else life)
