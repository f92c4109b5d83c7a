"""Recall: writing the index, and searching it for an audience."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

import numpy as np

from kg.clock import Clock
from kg.language import Languages
from kg.memory.folding import FEEDBACK_LIMIT, fold
from kg.memory.recall.cache import Cache
from kg.memory.recall.clues import Clues, Meaning, resolve
from kg.memory.recall.names import Roster
from kg.memory.recall.query import Hit, Query
from kg.memory.recall.question import RecallQuestion, read_query
from kg.memory.recall.vectors import EmbeddingBacklog, model_of, try_embedding
from kg.search.arrays import Array, Mask, smallest
from kg.search.blocks import IndexEntry, signs_of
from kg.search.chat_index import ChatIndex
from kg.search.embedders import Embedder, StaticEmbedder, is_remote
from kg.search.fusion import GROUPS, WEIGHTS, EmbedderKind, Fusion, Weights, by_rank, weigh
from kg.search.languages import search_languages
from kg.search.network import load_network
from kg.search.ranking import RankedMessages, Ranker
from kg.search.scope import Scope
from kg.search.wording import Wording
from kg.store.messages.index import SearchIndex
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Message, NewMessage

Result = TypeVar("Result")

# Pins, feedback and replaced facts are looked up for this many more messages than were asked for.
SPARE = 20
# Seconds. An answer by keyword and graph is better than a wait for a service.
EMBEDDING_WAIT = 3.0
ROSTER_LIFE = timedelta(minutes=1)
MOST_LINKS = 200
MOST_NICKNAMES = 1_000


class Recall:
    """The search index of people's messages."""

    def __init__(
        self,
        store: Store,
        languages: Languages,
        embedder: Embedder | None,
        clock: Clock,
        fusion: Fusion = "weighted",
    ) -> None:
        self.embedder = embedder
        self.network = load_network()
        self._store = store
        self._languages = languages
        self._clock = clock
        self._fusion = fusion
        self._search = SearchIndex(store.database)
        self._cache = Cache(self._search, search_languages(languages))
        self._backlog = embedder and EmbeddingBacklog(self._search, embedder)
        self._roster = Roster(())
        self._roster_time = clock()

    def embed(self, messages: Sequence[NewMessage], entries: Sequence[IndexEntry]) -> Sequence[IndexEntry]:
        """It blocks. Intake never waits for a service, so a remote model's vectors are left to `catch_up`."""
        if not messages or self.embedder is None or is_remote(self.embedder.name):
            return entries
        if (vectors := try_embedding(self.embedder, [message.text for message in messages])) is None:
            return entries
        model = model_of(self.embedder, vectors)
        return [replace(entry, model=model, signs=row) for entry, row in zip(entries, signs_of(vectors), strict=True)]

    async def add(self, messages: Sequence[Message], entries: Sequence[IndexEntry]) -> None:
        await self._search.add(messages, entries)

    async def remove(self, messages: Sequence[Message]) -> None:
        """Must come before the messages themselves are deleted."""
        await self._search.remove(message.id for message in messages)

    async def catch_up(self) -> int:
        """Embeds new words, and the messages that lack this model's vector. Gives the number of those messages."""
        return await self._backlog.work_off() if self._backlog else 0

    async def search(self, audience: Audience, query: Query, k: int = 10) -> list[Hit]:
        """The best messages that the audience may hear, best first."""
        asked = await self.read(query)
        if k < 1 or not (asked.words or query.filtered):
            return []

        def rank(ranker: Ranker, weights: Weights) -> tuple[RankedMessages, Weights] | None:
            reading = ranker.rank(k + SPARE)
            return (self._best(reading, weights, query, k + SPARE), weights) if reading else None

        found = await self.examine(audience, query, asked, rank)
        return (await self._hits(audience, query, asked, *found))[:k] if found else []

    async def read(self, query: Query) -> RecallQuestion:
        return await self._cache.run(read_query, query, self._languages, self._clock())

    async def examine(
        self, audience: Audience, query: Query, asked: RecallQuestion, work: Callable[[Ranker, Weights], Result]
    ) -> Result | None:
        """Runs `work` on the index's own thread, over what the audience may hear. None if that is nothing."""
        chats, meaning, nicknames, links = await asyncio.gather(
            self._cache.chats(audience),
            self._meaning(asked),
            self._search.nicknames(audience, MOST_NICKNAMES),
            self._search.links(audience, asked.entities, MOST_LINKS),
        )
        if not chats:
            return None
        clues = Clues(meaning, await self._current_roster(chats), nicknames, links)

        def run() -> Result | None:
            if not (scope := Scope(chats, audience, query.exclude)).count:
                return None
            wording = Wording(scope, self._cache.lexicon)
            question = resolve(asked, clues, wording, scope, audience.people)
            weights = WEIGHTS[embedder_kind(self.embedder if meaning else None)]
            return work(Ranker(scope, wording, question, _wanted(scope, query)), weights)

        return await self._cache.run(run)

    async def in_scope(self, audience: Audience, work: Callable[[Scope], Result]) -> Result | None:
        """As `examine`, for work that needs no question."""
        chats = await self._cache.chats(audience)
        return await self._cache.run(lambda: work(Scope(chats, audience, ()))) if chats else None

    async def _meaning(self, asked: RecallQuestion) -> Meaning | None:
        vectors = None
        if self.embedder and asked.words:
            with suppress(TimeoutError):
                embedding = asyncio.to_thread(try_embedding, self.embedder, [asked.text, *asked.words])
                vectors = await asyncio.wait_for(embedding, EMBEDDING_WAIT if is_remote(self.embedder.name) else None)
        if self.embedder is None or vectors is None:
            return None
        thesaurus = await self._cache.thesaurus(model_of(self.embedder, vectors), vectors.shape[1])
        return Meaning(thesaurus, vectors[0], vectors[1:])

    async def _current_roster(self, chats: Mapping[int, ChatIndex]) -> Roster:
        now = self._clock()
        strangers = any(not index.speakers <= self._roster.names.keys() for index in chats.values())
        if strangers or now - self._roster_time > ROSTER_LIFE:
            self._roster, self._roster_time = await self._cache.run(Roster, await self._store.people.all()), now
        return self._roster

    def _shares(self, signals: Mapping[str, Array], weights: Weights, query: Query) -> dict[str, Array]:
        emphasis = dict(zip(GROUPS, (*query.emphasis, 1.0), strict=True))
        shares = weigh(signals, weights, emphasis)
        return by_rank(shares, emphasis) if self._fusion == "rrf" else shares

    def _best(self, reading: RankedMessages, weights: Weights, query: Query, count: int) -> RankedMessages:
        rows = smallest(-np.sum(list(self._shares(reading.signals, weights, query).values()), axis=0), count)
        best = reading.only(rows)
        if not best.relevant.any():
            return best
        scores = np.sum([values * weights[name] for name, values in best.signals.items()], axis=0)
        runners_up = scores + best.leeway >= scores[best.relevant].max()
        return replace(best, relevant=best.relevant | runners_up)

    async def _hits(
        self, audience: Audience, query: Query, asked: RecallQuestion, reading: RankedMessages, weights: Weights
    ) -> list[Hit]:
        """The store has the last word on what exists and what the audience may hear."""
        ids = reading.ids.tolist()
        messages, marks, (past, outdated) = await asyncio.gather(
            self._store.messages.by_id(audience, ids),
            self._store.marks.on(audience, ids),
            self._past(audience, ids, asked),
        )
        pinned, feedback = {mark.message_id for mark in marks if mark.kind == "pinned"}, Counter[int]()
        for mark in marks:
            feedback[mark.message_id] += mark.value if mark.kind == "feedback" else 0
        replaced = np.array([past.get(i, 0) for i in ids])
        superseded = replaced * (not (asked.of_past or asked.when or asked.spans))
        signals = {
            **reading.signals,
            "fact": reading.signals["fact"] * (1 - superseded),
            "pinned": np.array([i in pinned for i in ids]) & reading.relevant,
            "feedback": np.clip([feedback[i] / FEEDBACK_LIMIT for i in ids], -1, 1),
            "superseded": superseded,
            "former": replaced * asked.of_past * reading.relevant,
        }
        shares = self._shares(signals, weights, query)
        hits = [
            Hit(
                message=messages[i],
                score=sum(row),
                signals={n: v for n, v in zip(shares, row, strict=True) if v},
                relevant=relevant,
                past=past.get(i) == 1,
                outdated=outdated.get(i, ()),
            )
            for i, row, relevant in zip(
                ids, np.transpose([*shares.values()]).tolist(), reading.relevant.tolist(), strict=True
            )
            if i in messages
        ]
        return sorted(hits, key=lambda hit: (hit.score, hit.message.time, hit.message.id), reverse=True)

    async def _past(
        self, audience: Audience, ids: Sequence[int], asked: RecallQuestion
    ) -> tuple[dict[int, float], dict[int, tuple[str, ...]]]:
        """For each message with a statement that no longer holds, the share of those that do not, and their texts.

        One of the kind that was asked for is all that its message has to offer, whatever else that says.
        """
        if not (claims := await self._store.statements.of_messages(audience, ids)):
            return {}, {}
        rivals = await self._store.statements.rivals(audience, claims)
        marks = await self._store.marks.on(audience, {claim.message_id for claim in rivals})
        closed = {
            claim.id for fact in fold(rivals, marks, audience.people) if not fact.current for claim in fact.claims
        }
        made, past = (
            Counter(claim.message_id for claim in some) for some in (claims, [c for c in claims if c.id in closed])
        )
        kinds = {kind for some in asked.kinds.values() for kind in some}
        outdated = {claim.message_id: 1.0 for claim in claims if claim.id in closed and claim.kind in kinds}
        texts = {i: tuple(c.text for c in claims if c.message_id == i and c.id in closed) for i in past}
        return {message_id: count / made[message_id] for message_id, count in past.items()} | outdated, texts


def embedder_kind(embedder: Embedder | None) -> EmbedderKind:
    return "none" if embedder is None else "static" if isinstance(embedder, StaticEmbedder) else "contextual"


def _wanted(scope: Scope, query: Query) -> Mask:
    wanted = scope.heard if query.speakers is None else scope.said_by(query.speakers)
    if query.chats is not None:
        wanted = wanted & scope.said_in(query.chats)
    if query.start:
        wanted = wanted & (scope.column("time") >= query.start.timestamp())
    if query.end:
        wanted = wanted & (scope.column("time") < query.end.timestamp())
    return wanted
