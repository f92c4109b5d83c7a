"""Reading the record within an audience, and what people enter and amend by hand."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from kg.clock import Clock
from kg.language import Languages
from kg.memory.memory import Memory
from kg.record.search import POSTINGS, TermIndex
from kg.record.terms import index_terms, stem, terms_of
from kg.record.topics import Standing, Topic, fold_topics
from kg.search.text import stop_words, words
from kg.store.record.entries import EntryFilter
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Message
from kg.types.record import Entry, NewEntry

# The entries that are read around those asked for, so that a model which links everything cannot make reading slow.
WALK, WALK_FOR_EACH = 300, 10
PAGE = 200
NUMBER = re.compile(r"[#rR]?([0-9]{1,15})")
MOST_QUERY_WORDS = 40
# Entries that are considered for a search, and the share of the best score that one needs.
CONSIDERED, LEAST_SHARE = 40, 0.25
# What a topic's other matching entries add to its best one, and a found message to the entries that rest on it.
FURTHER_MATCH, FOUND_MESSAGE = 0.1, 0.4


@dataclass(frozen=True, slots=True)
class Listed:
    """An entry as it stands, with its topic."""

    standing: Standing
    topic: Topic

    @property
    def entry(self) -> Entry:
        return self.standing.entry


@dataclass(frozen=True, slots=True)
class TopicHit:
    """A topic that a search found."""

    topic: Topic
    score: float
    matches: Mapping[int, float]
    """The scores of its entries that matched."""


@dataclass(frozen=True, slots=True)
class Record:
    """The record as people and prompts see it."""

    store: Store
    languages: Languages
    clock: Clock

    @classmethod
    def of(cls, memory: Memory) -> "Record":
        return cls(memory.store, memory.languages, memory.clock)

    async def topics(self, audience: Audience, ids: Collection[int]) -> dict[int, Topic]:
        """By entry, for those of them that are heard."""
        if not ids:
            return {}
        store, room = self.store, WALK + WALK_FOR_EACH * len(ids)
        reached, starts = set[int](), set(ids)
        while True:
            reached |= starts | await store.entry_links.reach(audience, starts, max(room - len(reached), 0))
            amendments = await store.amendments.touching(audience, reached)
            starts = {end for each in amendments if each.other for end in (each.entry, each.other)} - reached
            if not starts or len(reached) >= room:
                break
        entries, links = (
            await store.entries.by_id(audience, reached),
            await store.entry_links.touching(audience, reached),
        )
        topics = fold_topics(entries, links, amendments, self.clock())
        return {s.entry.id: topic for topic in topics for s in topic.history if s.entry.id in ids}

    async def latest_topics(self, audience: Audience, wanted: EntryFilter, limit: int) -> list[Topic]:
        """Those with the newest entries that fit."""
        topics: dict[int, Topic] = {}
        before = None
        while len(topics) < limit and (page := await self.latest(audience, wanted, PAGE, before=before)):
            before = page[-1].entry
            for listed in page:
                topics.setdefault(listed.topic.id, listed.topic)
        return list(topics.values())[:limit]

    async def get(self, audience: Audience, entry: int) -> Listed | None:
        return next(iter(await self.listed(audience, [entry])), None)

    async def listed(self, audience: Audience, ids: Sequence[int]) -> list[Listed]:
        """Those of the entries that are heard, in the order given."""
        topics = await self.topics(audience, set(ids))
        return [
            Listed(found, topics[each]) for each in ids if each in topics and (found := topics[each].standing(each))
        ]

    async def latest(
        self, audience: Audience, wanted: EntryFilter, limit: int, *, current: bool = False, before: Entry | None = None
    ) -> list[Listed]:
        """Newest first. `current` leaves out what has been closed or has lapsed."""
        found: list[Listed] = []
        size = PAGE if current else min(limit, PAGE)
        while len(found) < limit:
            page = await self.store.entries.latest(audience, wanted, size, before=before, maybe_open=current)
            listed = await self.listed(audience, [entry.id for entry in page])
            found += [each for each in listed if each.standing.is_current or not current]
            if len(page) < size:
                break
            before = page[-1]
        return found[:limit]

    async def has_any(self, audience: Audience) -> bool:
        return await self.store.entries.any(audience)

    async def find(
        self, audience: Audience, query: str, wanted: EntryFilter, limit: int, *, current: bool = False
    ) -> list[Listed]:
        """The latest, or with a query those of the topics that match it: the best topic first, and its newest first."""
        if not query.strip():
            return await self.latest(audience, wanted, limit, current=current)
        found = [
            Listed(standing, hit.topic)
            for hit in await self.search(audience, query, CONSIDERED)
            for standing in reversed(hit.topic.history)
            if wanted.takes(standing.entry) and (standing.is_current or not current)
        ]
        return found[:limit]

    async def search(
        self, audience: Audience, query: str, limit: int, found_messages: Sequence[int] = ()
    ) -> list[TopicHit]:
        """Best first. `found_messages` are what a search of the messages gave, and lend it their meaning."""
        terms = self._terms(query)
        index = TermIndex(await self.store.entries.postings(audience, terms, POSTINGS))
        scores = defaultdict(float, index.scores(terms))
        ranks = {message: rank for rank, message in enumerate(found_messages)}
        for entry in await self.store.entries.resting_on(audience, ranks) if ranks else ():
            scores[entry.id] += FOUND_MESSAGE / (1 + min(ranks.get(m.id, len(ranks)) for m in entry.sources))
        ranked = sorted(scores, key=lambda entry: (-scores[entry], -entry))[: max(CONSIDERED, 2 * limit)]
        ranked = [entry for entry in ranked if scores[entry] >= LEAST_SHARE * scores[ranked[0]]]
        topics = await self.topics(audience, set(ranked))
        matches: dict[int, dict[int, float]] = defaultdict(dict)
        for each in filter(topics.__contains__, ranked):
            matches[topics[each].id][each] = scores[each]
        hits = []
        for own in matches.values():
            topic = topics[next(iter(own))].focused_on(own)
            hits.append(TopicHit(topic, _topic_score(own, topic.focus), own))
        return sorted(hits, key=lambda hit: (-hit.score, -hit.topic.updated.timestamp()))[:limit]

    def _terms(self, query: str) -> set[int]:
        found = list(dict.fromkeys(words(query)))
        common = stop_words(self.languages.guess(query) or self.languages.get(None))
        return terms_of(map(stem, ([word for word in found if word not in common] or found)[:MOST_QUERY_WORDS]))

    async def enter(self, message: Message, entries: Sequence[NewEntry]) -> list[int]:
        """Gives the ids of what a person entered by hand. Belongs in the transaction that stores the message."""
        return await self.store.readings.add([message], [(new, index_terms(new)) for new in entries], by_hand=True)


def entry_label(entry: int) -> str:
    """What people call it in a chat, where a bare number is a fact's."""
    return f"r{entry}"


def entry_number(text: str) -> int | None:
    return int(found[1]) if (found := NUMBER.fullmatch(text.strip())) else None


def _topic_score(matches: Mapping[int, float], focus: Mapping[int, float]) -> float:
    first, *rest = sorted(matches.values(), reverse=True)
    return max([first, *focus.values()]) + FURTHER_MATCH * sum(rest[:2])
