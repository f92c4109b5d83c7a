"""From the statements that an audience may hear to the facts that it knows.

Nothing here is stored. Which statement is current is worked out on each reading, so what was said in one chat never
shows, not even as a date, in what another chat is told.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from kg.language.text import normalise
from kg.types.messages import CLOSINGS, POINT_MARKS, Claim, Mark

FADE_AFTER = timedelta(days=30)
# Each net 👍 multiplies a fact's strength by this, and each net 👎 divides it, up to three times.
FEEDBACK_FACTOR = 1.5
FEEDBACK_LIMIT = 3


@dataclass(frozen=True, slots=True)
class Fact:
    """Something that was stated once or several times, and that holds until it is replaced or closed."""

    claims: tuple[Claim, ...]
    """Each time that it was said, oldest first."""
    valid_to: datetime | None
    marks: tuple[Mark, ...]

    @property
    def id(self) -> int:
        return self.claims[0].id

    @property
    def latest(self) -> Claim:
        """The last time that it was said, by its subject if they ever did."""
        return next((claim for claim in reversed(self.claims) if _is_own(claim)), self.claims[-1])

    @property
    def text(self) -> str:
        return self.latest.text

    @property
    def kind(self) -> str:
        return self.latest.kind

    @property
    def valid_from(self) -> datetime:
        return self.claims[0].time

    @property
    def current(self) -> bool:
        return self.valid_to is None

    @property
    def message_ids(self) -> list[int]:
        return list(dict.fromkeys(claim.message_id for claim in self.claims))

    @property
    def own(self) -> bool:
        """Whether its subject said it."""
        return _is_own(self.latest)

    @property
    def pinned(self) -> bool:
        return any(mark.kind == "pinned" for mark in self.marks)

    @property
    def feedback(self) -> int:
        return sum(mark.value for mark in self.marks if mark.kind == "feedback")

    @property
    def lasting(self) -> bool:
        corrected = any(claim.stands_for for claim in self.claims)
        return self.pinned or self.own or self.kind == "decision" or self.feedback > 0 or corrected

    @property
    def touched(self) -> datetime:
        """When it was last said or used."""
        return max([self.claims[-1].time, *(mark.time for mark in self.marks if mark.kind == "used")])

    def fades_at(self, span: timedelta = FADE_AFTER) -> datetime | None:
        """When it will have gone unused for that long since Kith learned it. Each net 👎 halves that time."""
        if self.lasting:
            return None
        since = max([self.touched, *(claim.learned_at for claim in self.claims if claim.learned_at)])
        return since + span / (1 << min(-self.feedback, FEEDBACK_LIMIT))

    def idle(self, now: datetime, span: timedelta = FADE_AFTER) -> bool:
        return (end := self.fades_at(span)) is not None and now > end

    def strength(self, now: datetime) -> float:
        kept = 1.0 if self.lasting else 0.5 ** (max(now - self.touched, timedelta()) / FADE_AFTER)
        liked = FEEDBACK_FACTOR ** max(-FEEDBACK_LIMIT, min(self.feedback, FEEDBACK_LIMIT))
        return float((1 + math.log(len(self.message_ids))) * kept * liked)


@dataclass(eq=False, slots=True)
class _Growing:
    value: str
    claims: list[Claim] = field(default_factory=list)
    speakers: set[int] = field(default_factory=set)
    own: bool = False
    valid_to: datetime | None = None


def fold(claims: Iterable[Claim], marks: Iterable[Mark], asker: frozenset[int] = frozenset()) -> list[Fact]:
    """The facts, oldest first. `asker` holds linked accounts, which count as one person."""
    marks_on = defaultdict(list)
    for mark in marks:
        marks_on[mark.message_id].append(mark)
    claims = list(claims)
    # A closing sorts after the statements of its own moment.
    steps: list[tuple[datetime, bool, int, Claim]] = [(claim.time, False, claim.id, claim) for claim in claims]
    steps += [
        (max(mark.time, claim.time), True, claim.id, claim)
        for claim in claims
        for mark in marks_on.get(claim.message_id, ())
        if mark.kind in CLOSINGS and mark.about == claim.point
    ]
    ledger = _Ledger(asker)
    for time, closing, _, claim in sorted(steps, key=lambda step: step[:3]):
        if closing:
            ledger.close(claim, time)
        else:
            ledger.enter(claim)
    return [
        Fact(
            tuple(f.claims),
            f.valid_to,
            tuple(mark for claim in f.claims for mark in marks_on.get(claim.message_id, ()) if _is_on(mark, claim)),
        )
        for f in ledger.facts
    ]


def _is_on(mark: Mark, claim: Claim) -> bool:
    """A pin that names no point is on the whole message."""
    return mark.kind not in POINT_MARKS or mark.about in ("", claim.point)


def _is_own(claim: Claim) -> bool:
    return claim.subject_id in (claim.speaker_id, claim.voice_id)


class _Ledger:
    def __init__(self, asker: frozenset[int]) -> None:
        self.facts: list[_Growing] = []
        self._same = dict.fromkeys(asker, min(asker, default=0))
        self._of_claim: dict[int, _Growing] = {}
        self._open: dict[tuple[int | str, str], list[_Growing]] = defaultdict(list)
        self._decisions: dict[str, list[_Growing]] = defaultdict(list)

    def close(self, claim: Claim, time: datetime) -> None:
        fact = self._of_claim[claim.id]
        fact.valid_to = fact.valid_to or time

    def enter(self, claim: Claim) -> None:
        value, speaker = normalise(claim.value), self._person(claim.voice_id)
        subject = claim.subject_key if claim.subject_id is None else self._person(claim.subject_id)
        rivals = self._open[subject, claim.slot] = [f for f in self._open[subject, claim.slot] if not f.valid_to]
        fact = next((rival for rival in rivals if _repeats(claim, value, rival)), None)
        contradicted = [rival for rival in rivals if rival is not fact and _contradicts(claim, value, rival)]
        replaced = self._decisions.get(claim.replaces or "", [])
        replaced[:] = [f for f in replaced if not f.valid_to]
        for rival in (*contradicted, *replaced):
            if rival is not fact and not rival.valid_to and _may_replace(claim, speaker, rival):
                rival.valid_to = claim.time
        if fact is None:
            fact = _Growing(value)
            self.facts.append(fact)
            rivals.append(fact)
            if claim.kind == "decision":
                self._decisions[value].append(fact)
        fact.claims.append(claim)
        fact.speakers.add(speaker)
        fact.own = fact.own or _is_own(claim)
        self._of_claim[claim.id] = fact

    def _person(self, person: int) -> int:
        return self._same.get(person, person)


def _repeats(claim: Claim, value: str, fact: _Growing) -> bool:
    first = fact.claims[0]
    return (value, claim.negated, claim.kind) == (fact.value, first.negated, first.kind)


def _contradicts(claim: Claim, value: str, fact: _Growing) -> bool:
    """A denial bears only on what it denies: "I don't live in Paris" leaves Rome standing."""
    return value == fact.value or not (claim.negated or fact.claims[0].negated)


def _may_replace(claim: Claim, speaker: int, fact: _Growing) -> bool:
    if claim.kind == "decision":
        first = fact.claims[0]
        decided_it = claim.voice_id in (first.speaker_id, first.voice_id) or fact.speakers == {speaker}
        return decided_it or (claim.by_moderator and claim.chat_id == first.chat_id)
    return _is_own(claim) or (not fact.own and fact.speakers == {speaker})
