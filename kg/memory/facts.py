"""Reading facts, always for an audience."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import timedelta

from kg.clock import Clock
from kg.language.text import normalise
from kg.memory.folding import Fact, fold
from kg.search.bm25 import BM25
from kg.search.text import terms
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Claim

# What the model should know of the asker whatever they ask, the most needed first.
STANDING_KINDS = ("health", "name", "note", "home", "employer", "role", "dislike", "like", "belonging")
# These fold in a few milliseconds. More would hold up the event loop.
FEW_CLAIMS = 300


class Facts:
    """Reads claims from the store and folds them into the facts that an audience may hear."""

    def __init__(self, store: Store, clock: Clock, fade_after: timedelta) -> None:
        self._store = store
        self._clock = clock
        self._fade_after = fade_after

    async def all(self, audience: Audience, *, kinds: Sequence[str] | None = None, history: bool = False) -> list[Fact]:
        """The current facts, oldest first; with `history`, those that were replaced or done as well."""
        return await self._fold(audience, await self._store.statements.all(audience, kinds), history)

    async def newest(self, audience: Audience, count: int, *, kind: str = "", history: bool = False) -> list[Fact]:
        """That many, the newest first. It reads no further back than it must."""
        found: list[Fact] = []
        claims: list[Claim] = []
        limit = 2 * count
        while len(found) < count and (
            claims := await self._store.statements.newest(audience, kind, limit, claims[-1] if claims else None)
        ):
            ids, limit = {claim.id for claim in claims}, 2 * limit
            facts = reversed(await self._containing(audience, claims))
            found += [fact for fact in facts if fact.id in ids and (history or fact.current)]
        return found[:count]

    async def about(self, audience: Audience, people: Iterable[int], *, history: bool = False) -> list[Fact]:
        return await self._fold(audience, await self._store.statements.about(audience, people), history)

    async def standing(self, audience: Audience) -> list[Fact]:
        """What the asker has said about themselves that still holds."""
        claims = await self._store.statements.about(audience, audience.people, STANDING_KINDS)
        facts = [fact for fact in await self._fold(audience, claims, False) if fact.own]
        now = self._clock()
        return sorted(facts, key=lambda f: (STANDING_KINDS.index(f.kind), -f.strength(now), -f.touched.timestamp()))

    async def of_messages(self, audience: Audience, message_ids: Iterable[int]) -> list[Fact]:
        """The facts that those messages state, whether current or not."""
        return await self._containing(audience, await self._store.statements.of_messages(audience, message_ids))

    async def by_id(self, audience: Audience, ids: Iterable[int]) -> list[Fact]:
        """Faded ones too, since they can still be forgotten or pinned."""
        return await self._containing(audience, await self._store.statements.by_id(audience, ids), faded=True)

    async def history(self, audience: Audience, fact: Fact) -> list[Fact]:
        """The fact with all that came before and after it on the same point."""
        rivals = await self._store.statements.rivals(audience, fact.claims)
        return await self._fold(audience, [c for c in rivals if _same_point(c, fact.latest, audience)], True)

    async def successors(self, audience: Audience, message_ids: Iterable[int]) -> set[tuple[int, int]]:
        """Pairs of a message whose statement no longer holds, and one that says what does on the same point."""
        claims = await self._store.statements.of_messages(audience, message_ids)
        facts = await self._fold(audience, await self._store.statements.rivals(audience, claims), True)
        ended = {claim.id for fact in facts if not fact.current for claim in fact.claims}
        current = [fact.latest for fact in facts if fact.current]
        return {
            (old.message_id, new.message_id)
            for old in claims
            if old.id in ended
            for new in current
            if new.time > old.time and _same_point(old, new, audience)
        }

    async def _containing(self, audience: Audience, claims: Sequence[Claim], *, faded: bool = False) -> list[Fact]:
        wanted = {claim.id for claim in claims}
        facts = await self._fold(audience, await self._store.statements.rivals(audience, claims), True, faded=faded)
        return [fact for fact in facts if any(claim.id in wanted for claim in fact.claims)]

    async def _fold(
        self, audience: Audience, claims: Sequence[Claim], history: bool, *, faded: bool = False
    ) -> list[Fact]:
        if not claims:
            return []
        marks = await self._store.marks.on(audience, {claim.message_id for claim in claims})
        now = self._clock()

        def wanted() -> list[Fact]:
            return [
                fact
                for fact in fold(claims, marks, audience.people)
                if (history or fact.current) and (faded or not fact.idle(now, self._fade_after))
            ]

        return await asyncio.to_thread(wanted) if len(claims) > FEW_CLAIMS else wanted()


def matching(facts: Sequence[Fact], words: str) -> list[Fact]:
    """The facts that share a word with the query, best first."""
    scores = BM25([terms(f"{fact.text} {fact.kind}") for fact in facts]).scores(terms(words))
    return [facts[at] for at in sorted(range(len(facts)), key=lambda at: -scores[at]) if scores[at] > 0]


def _same_point(one: Claim, other: Claim, audience: Audience) -> bool:
    same_subject = one.subject_key == other.subject_key or {one.subject_id, other.subject_id} <= audience.people
    replaced = one.replaces == normalise(other.value) or other.replaces == normalise(one.value)
    return (same_subject and one.slot == other.slot) or replaced
