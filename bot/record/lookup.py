"""The questions that people put to the record, whichever way they come in."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo

from bot.locales.words import words
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.record.record import Listed, Record, TopicHit, entry_number
from kg.record.terms import stems_of
from kg.record.topics import Standing, Topic
from kg.store.record.entries import EntryFilter
from kg.types.audience import Audience
from kg.types.record import Entry

FOUND_MESSAGES = 20
HELP_TOPICS = 12
# A topic that matches less well than this share of the best is on something else.
NEARLY = 0.55
MOST_ITEMS = 1_000
LIST_WORD = re.compile(rf"(?<=\w)[ -]?{words('list_noun')}$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Helper:
    """Someone who has answered on a matter."""

    name: str
    entries: Sequence[Standing]
    """The best match first."""


@dataclass(frozen=True, slots=True)
class Lookup:
    """Searches the record together with the messages, whose search knows more of meaning."""

    memory: Memory
    record: Record

    async def hits(self, audience: Audience, query: Query, limit: int) -> list[TopicHit]:
        if not await self.record.has_any(audience):
            return []
        found = await self.memory.recall.search(audience, query, FOUND_MESSAGES)
        return await self.record.search(audience, query.text, limit, [hit.message.id for hit in found if hit.relevant])

    async def topics(self, audience: Audience, words_or_number: str, zone: tzinfo, limit: int) -> list[Topic]:
        """The topic of the entry with that number, or else the best for the words, with those that come close."""
        if number := entry_number(words_or_number):
            if listed := await self.record.get(audience, number):
                return [listed.topic]
            if not words_or_number.isdecimal():
                return []
        hits = await self.hits(audience, Query(words_or_number, zone=zone), limit)
        return [hit.topic for hit in hits if hit.score >= NEARLY * hits[0].score]

    async def helpers(self, audience: Audience, matter: str, zone: tzinfo) -> list[Helper]:
        """Those who have answered on it, and after them those who have settled or reported something on it."""
        weights: dict[str, float] = defaultdict(float)
        entries = defaultdict(list)
        hits = await self.hits(audience, Query(matter, zone=zone), HELP_TOPICS)
        for hit in (hit for hit in hits if hit.score >= NEARLY * hits[0].score):
            closers = {standing.closed_by for standing in hit.topic.history if standing.status == "answered"}
            for standing in reversed(hit.topic.history):
                entry = standing.entry
                answers = entry.kind == "answer" or entry.id in closers
                if answers or (entry.id in hit.matches and entry.kind not in ("question", "item")):
                    for name in _answerers(entry):
                        weights[name] += hit.matches.get(entry.id, hit.score) * (1 if answers else 0.3)
                        entries[name].append(standing)
        return [Helper(name, entries[name]) for name in sorted(weights, key=lambda name: -weights[name])]

    async def lists(self, audience: Audience) -> dict[str, list[Listed]]:
        """By name, what is on each, oldest first. "Shopping" and "the shopping list" are one."""
        items = await self.record.latest(audience, EntryFilter(kinds=("item",)), MOST_ITEMS, current=True)
        lists: dict[str, list[Listed]] = {}
        for item in reversed(items):
            name = list_name(item.entry.subject)
            lists.setdefault(list_called(list(lists), name) or name, []).append(item)
        return lists


def list_name(written: str) -> str:
    return LIST_WORD.sub("", written.strip()).casefold()


def list_called(names: Sequence[str], written: str) -> str | None:
    wanted = stems_of(list_name(written))
    return next((name for name in names if stems_of(name) == wanted), None)


def _answerers(entry: Entry) -> list[str]:
    """Only someone who spoke can have answered, whomever the model names."""
    return [name for person, name in entry.speakers.items() if person in entry.person_ids] or [entry.source.speaker]
