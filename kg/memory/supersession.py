"""Keeping a statement closed once the statement that replaced it is forgotten."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from kg.language.text import normalise
from kg.memory.folding import fold
from kg.types.messages import Claim, Mark


def superseded_by(gone: Sequence[Claim], staying: Iterable[Claim]) -> list[Mark]:
    """Marks that keep each staying claim closed wherever a claim that is about to go was heard to replace it."""
    alike: defaultdict[tuple[str, str], defaultdict[object, _Series]] = defaultdict(lambda: defaultdict(_Series))
    for new in sorted(gone, key=_place):
        manner = new.chat_id, new.speaker_id, new.voice_id, new.subject_key, new.slot, new.kind, new.negated
        alike[new.subject_key, new.slot][manner].add(new)
        if new.replaces:
            alike["", new.replaces][manner].add(new)
    marks = []
    for old in staying:
        points = [(old.subject_key, old.slot), *([("", normalise(old.value))] if old.kind == "decision" else [])]
        later = [new for point in points for series in alike[point].values() for new in series.candidates(old)]
        # Latest first, so that the mark which stays for a chat and speaker is that of the first replacement.
        firsts = {
            (new.chat_id, new.speaker_id): new
            for new in sorted(later, key=_place, reverse=True)
            if not fold([old, new], ())[0].current
        }
        marks += [
            Mark("superseded", old.message_id, n.chat_id, n.speaker_id, n.time, old.point) for n in firsts.values()
        ]
    return marks


def _place(claim: Claim) -> tuple[datetime, int]:
    return claim.time, claim.id


class _Series:
    """Claims in order of time that differ in nothing but their value."""

    def __init__(self) -> None:
        self._of_value: defaultdict[str, list[Claim]] = defaultdict(list)
        self._runs: list[list[Claim]] = []
        """Each has the claims that follow one another with one value."""

    def add(self, claim: Claim) -> None:
        same = self._of_value[normalise(claim.value)]
        if not (same and same[-1] is self._runs[-1][-1]):
            self._runs.append([])
        same.append(claim)
        self._runs[-1].append(claim)

    def candidates(self, old: Claim) -> Iterator[Claim]:
        """Among these are the first after it with its value, and the first with another. Later ones decide nothing."""
        run = bisect_right(self._runs, _place(old), key=lambda run: _place(run[-1]))
        for claims in (*self._runs[run : run + 2], self._of_value.get(normalise(old.value), [])):
            at = bisect_right(claims, _place(old), key=_place)
            yield from claims[at : at + 1]
