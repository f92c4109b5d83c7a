"""Counting, searching and paging all the facts of an audience, without folding them all for each page.

A catalogue is a cache. It gives ids, and the facts themselves are read from the store again.
"""

import asyncio
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from kg.clock import Clock
from kg.memory.facts import Facts
from kg.memory.folding import Fact, fold
from kg.search.bm25 import rarity
from kg.search.text import stems, words
from kg.store.facts.statements import StatementStamp
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Mark

AUDIENCES_KEPT = 4
# Past this many changed statements, folding everything is as quick as folding their rivals.
MOST_CHANGES = 500
PREFIX_SHARE = 0.5


@dataclass(slots=True)
class _Entry:
    id: int
    since: datetime
    kind: str
    current: bool
    fades_at: datetime | None
    text: str
    terms: str | None = None
    """Its words and their stems, each between spaces. Made when first searched."""


@dataclass(frozen=True, slots=True)
class _Catalogue:
    stamp: StatementStamp
    marks: frozenset[Mark]
    entries: list[_Entry]
    """The newest first."""


@dataclass(frozen=True, slots=True)
class FactListing:
    """One page of facts, and how many there are of each kind on all pages."""

    facts: list[Fact]
    kinds: Counter[str]


class Catalogues:
    """The catalogues of the audiences that were last asked for. Each use checks them against the store."""

    def __init__(self, store: Store, facts: Facts, clock: Clock, fade_after: timedelta) -> None:
        self._store = store
        self._facts = facts
        self._clock = clock
        self._fade_after = fade_after
        self._kept: dict[Hashable, _Catalogue] = {}
        self._updating = asyncio.Lock()

    async def page(self, audience: Audience, query: str, kind: str, history: bool, rows: slice) -> FactListing:
        """The newest first, or with a query the best first."""
        async with self._updating:
            entries = await self._entries(audience)
        now = self._clock()

        def choose() -> tuple[list[int], Counter[str]]:
            listed = [e for e in entries if (history or e.current) and (e.fades_at is None or now <= e.fades_at)]
            listed = _ranked(listed, query) if query.strip() else listed
            return [e.id for e in listed if kind in ("", e.kind)][rows], Counter(e.kind for e in listed)

        ids, kinds = await asyncio.to_thread(choose)
        found = {fact.id: fact for fact in await self._facts.by_id(audience, ids)}
        return FactListing([found[one] for one in ids if one in found], kinds)

    async def _entries(self, audience: Audience) -> list[_Entry]:
        key = audience.everything, audience.whole, audience.own, audience.people, frozenset(audience.since.items())
        old = self._kept.pop(key, None)
        # Whatever changes after these two are read is found again at the next use.
        stamp, marks = await self._store.statements.stamp(audience), await self._store.marks.on_statements(audience)
        entries = old and await self._updated(audience, old, stamp, marks)
        if not entries:
            claims = await self._store.statements.all(audience)
            entries = await asyncio.to_thread(lambda: self._sorted([], fold(claims, marks, audience.people)))
            if len(claims) != stamp.count:
                return entries
        self._kept[key] = _Catalogue(stamp, marks, entries)
        if len(self._kept) > AUDIENCES_KEPT:
            del self._kept[next(iter(self._kept))]
        return entries

    async def _updated(
        self, audience: Audience, old: _Catalogue, stamp: StatementStamp, marks: frozenset[Mark]
    ) -> list[_Entry] | None:
        """None unless statements were only added, and not many."""
        statements = self._store.statements
        if (stamp, marks) == (old.stamp, old.marks):
            return old.entries
        marked = {mark.message_id for mark in marks ^ old.marks}
        if stamp.count - old.stamp.count + len(marked) > MOST_CHANGES:
            return None
        changed = [*await statements.after(audience, old.stamp.last), *await statements.of_messages(audience, marked)]
        rivals = await statements.rivals(audience, changed)
        facts = await self._facts.by_id(audience, [claim.id for claim in rivals])
        if await statements.stamp(audience, old.stamp.last) != old.stamp or await statements.stamp(audience) != stamp:
            return None
        stale = {claim.id for fact in facts for claim in fact.claims}
        return await asyncio.to_thread(lambda: self._sorted([e for e in old.entries if e.id not in stale], facts))

    def _sorted(self, entries: list[_Entry], facts: Sequence[Fact]) -> list[_Entry]:
        entries += (_Entry(f.id, f.valid_from, f.kind, f.current, f.fades_at(self._fade_after), f.text) for f in facts)
        return sorted(entries, key=lambda entry: (entry.since, entry.id), reverse=True)


def _ranked(entries: Sequence[_Entry], query: str) -> list[_Entry]:
    """Those that have one of its words, or a word that starts as its last does, which may be half typed."""
    for entry in entries:
        if entry.terms is None:
            said = words(f"{entry.text} {entry.kind}")
            entry.terms = f" {' '.join({*said, *stems(said, 'english')})} "
    asked, scores = words(query), Counter[int]()
    needles = {f" {stem} ": 1.0 for stem in stems(asked, "english")} | {f" {word}": PREFIX_SHARE for word in asked[-1:]}
    for needle, share in needles.items():
        holders = [at for at, entry in enumerate(entries) if needle in (entry.terms or "")]
        scores.update(dict.fromkeys(holders, share * float(rarity(len(holders), len(entries)))))
    return [entries[at] for at in sorted(scores, key=lambda at: (-scores[at], at))]
