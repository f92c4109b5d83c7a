"""Gathering evidence: the index says which messages, and the store has the last word on each."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo

import numpy as np

from kg.memory.evidence.excerpts import (
    ATTENTION,
    DEAREST,
    LINE_TOKENS,
    Gathered,
    Lead,
    PastPart,
    Quotation,
    ReadThrough,
    best_first,
)
from kg.memory.evidence.gains import find_gains
from kg.memory.evidence.shape import read_shape
from kg.memory.folding import FEEDBACK_FACTOR, FEEDBACK_LIMIT
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.search.arrays import Array, Rows, smallest
from kg.search.blocks import Trait
from kg.search.fusion import Weights
from kg.search.ranking import Ranker
from kg.search.scope import Scope
from kg.tokens import BYTES_PER_TOKEN
from kg.types.audience import Audience
from kg.types.messages import Mark

# Below this gain for each token, a message is not worth showing even where there is room.
LEAST_GAIN = 1e-6
# The index knows a message's size only roughly, so this much more is read than fits.
SURPLUS = 1.1
NAME_TOKENS = 2
PINNED_FACTOR = 3.0
# A match in a listing holds this share of the words searched for.
LISTED_COVERAGE = 0.6


@dataclass(frozen=True, slots=True)
class _Found:
    gains: Mapping[int, float]
    positions: Mapping[int, int | None]
    bearing: float = 1.0
    read_through: ReadThrough | None = None


@dataclass(frozen=True, slots=True)
class Listing:
    """One page of all the messages that fit a query."""

    page: Gathered
    total: int


async def gather(
    memory: Memory,
    audience: Audience,
    query: Query,
    tokens: int,
    leads: Sequence[Lead] = (),
    most: int | None = None,
) -> Gathered:
    """At most so many tokens and messages, and fewer the less there is that bears on the question."""
    read, names = await asyncio.gather(memory.recall.read(query), memory.store.chats.group_names(audience))
    shape, asked = read_shape(read, names, audience)

    def choose(ranker: Ranker, weights: Weights) -> _Found:
        gains, scope = find_gains(ranker, weights, shape, memory.recall.network), ranker.scope
        rows = _affordable(ranker, gains.values, tokens * gains.bearing * SURPLUS)
        ids, read_through = scope.column("id"), None
        if to_read := gains.to_read:
            span = [_moment(time) for time in (to_read.span.start, to_read.span.end)] if to_read.span else []
            shown = frozenset(ids[rows[np.isin(rows, to_read.rows)]].tolist())
            read_through = ReadThrough(len(to_read.rows), shown, *span)
        positions = _positions(scope, np.append(rows, scope.rows_of([lead.message_id for lead in leads])))
        chosen = dict(zip(ids[rows].tolist(), gains.values[rows].tolist(), strict=True))
        return _Found(chosen, positions, gains.bearing, read_through)

    found = (
        await memory.recall.examine(audience, query, asked, choose) if asked.words or query.filtered else None
    ) or _Found({}, {})
    gains = dict(found.gains)
    for lead in leads:
        gains[lead.message_id] = max(gains.get(lead.message_id, 0), lead.gain)
    quotations = await _quotations(memory, audience, gains, found.positions, leads)
    if not query.filtered:
        quotations = await _with_successors(memory, audience, quotations, query.exclude)
    return Gathered(quotations, query.zone, found.read_through).within(tokens, most)


async def list_messages(memory: Memory, audience: Audience, query: Query, offset: int, count: int) -> Listing:
    """Every message that has the query's words, or with no words every one that passes its filters. Latest first."""
    asked = await memory.recall.read(query)

    def choose(ranker: Ranker, _: Weights) -> tuple[_Found, int]:
        scope, held = ranker.scope, np.zeros(len(ranker.scope), np.float32)
        for found in ranker.matches:
            held[np.unique(found.rows[found.ways == 0])] += found.full
        whole = sum(found.full for found in ranker.matches)
        asks_kith = scope.column("traits") & Trait.ASKS_KITH.value != 0
        rows = np.flatnonzero(ranker.wanted & (held >= LISTED_COVERAGE * whole) & ~asks_kith)
        ids = scope.column("id")
        page = rows[np.lexsort((ids[rows], scope.column("time")[rows]))[::-1][offset : offset + count]]
        return _Found(dict.fromkeys(ids[page].tolist(), 1.0), _positions(scope, page)), len(rows)

    found, total = await memory.recall.examine(audience, query, asked, choose) or (_Found({}, {}), 0)
    return Listing(Gathered(await _quotations(memory, audience, found.gains, found.positions), query.zone), total)


async def quote(memory: Memory, audience: Audience, ids: Sequence[int], zone: tzinfo) -> Gathered:
    """Those messages, given best first, as far as the audience hears them now."""
    positions = await memory.recall.in_scope(audience, lambda scope: _positions(scope, scope.rows_of(ids)))
    gains = {message_id: 1 / rank for rank, message_id in enumerate(dict.fromkeys(ids), 1)}
    return Gathered(await _quotations(memory, audience, gains, positions or {}, weighed=False), zone)


def _moment(time: float) -> datetime:
    return datetime.fromtimestamp(time, UTC)


def _affordable(ranker: Ranker, gains: Array, tokens: float) -> Rows:
    rows = np.flatnonzero(gains > LEAST_GAIN * LINE_TOKENS)
    rows = rows[smallest(-gains[rows], int(tokens / LINE_TOKENS / 2) + 1)]
    places, words = ranker.scope.words_of(rows)
    letters = np.bincount(places, ranker.wording.lexicon.described(words)["size"] + 1.0, len(rows))
    prices = np.minimum(letters / BYTES_PER_TOKEN + LINE_TOKENS + NAME_TOKENS, DEAREST)
    worth = gains[rows] / (prices + ATTENTION)
    order = np.lexsort((ranker.scope.column("time")[rows], worth))[::-1]
    return np.asarray(rows[order[(np.cumsum(prices[order]) - prices[order] < tokens) & (worth[order] > LEAST_GAIN)]])


def _positions(scope: Scope, rows: Rows) -> dict[int, int | None]:
    found = zip(scope.positions(rows).tolist(), scope.in_context[rows].tolist(), strict=True)
    return {i: at if heard else None for i, (at, heard) in zip(scope.column("id")[rows].tolist(), found, strict=True)}


async def _quotations(
    memory: Memory,
    audience: Audience,
    gains: Mapping[int, float],
    positions: Mapping[int, int | None],
    leads: Sequence[Lead] = (),
    *,
    weighed: bool = True,
) -> list[Quotation]:
    """`weighed` lets pins and feedback move the gains."""
    if not gains:
        return []
    messages, marks, facts = await asyncio.gather(
        memory.store.messages.by_id(audience, gains),
        memory.store.marks.on(audience, gains),
        memory.facts.of_messages(audience, gains),
    )
    past, notes, marks_on = defaultdict(list), defaultdict(list), defaultdict(list)
    for fact in facts:
        if (until := fact.valid_to) is None:
            continue
        for message_id in fact.message_ids:
            past[message_id].append(PastPart(fact.text, until, fact.latest.message_id))
    for lead in leads:
        if lead.note:
            notes[lead.message_id].append(lead)
    for mark in marks:
        marks_on[mark.message_id].append(mark)
    reactions = await _reactions(memory, [mark for mark in marks if mark.kind == "reaction"])
    return best_first(
        Quotation(
            message=message,
            text=message.text,
            gain=gains[i] * (_regard(marks_on[i]) if weighed and i in marks_on else 1),
            position=positions.get(i),
            past=past.get(i, ()),
            reactions=reactions.get(i, {}),
            leads=notes.get(i, ()),
        )
        for i, message in messages.items()
    )


def _regard(marks: Sequence[Mark]) -> float:
    feedback = sum(mark.value for mark in marks if mark.kind == "feedback")
    pinned = any(mark.kind == "pinned" for mark in marks)
    return float(FEEDBACK_FACTOR ** max(-FEEDBACK_LIMIT, min(feedback, FEEDBACK_LIMIT)) * PINNED_FACTOR**pinned)


async def _reactions(memory: Memory, marks: Sequence[Mark]) -> dict[int, dict[str, list[str]]]:
    people = await memory.store.people.by_id({mark.speaker_id or 0 for mark in marks}) if marks else {}
    found: dict[int, dict[str, list[str]]] = defaultdict(dict)
    for mark in sorted(marks, key=lambda mark: mark.time):
        person = people.get(mark.speaker_id or 0)
        if person and not person.opted_out and mark.time > (person.forgotten_until or _moment(0)):
            found[mark.message_id].setdefault(mark.about, []).append(person.name)
    return found


async def _with_successors(
    memory: Memory, audience: Audience, quotations: Sequence[Quotation], excluded: Collection[int]
) -> list[Quotation]:
    """Where a statement is known to have been replaced, what holds now gains more than it."""
    outdated = {quotation.message.id: quotation.gain for quotation in quotations if quotation.past}
    if not outdated:
        return list(quotations)
    gains: dict[int, float] = defaultdict(float)
    for old, new in await memory.facts.successors(audience, outdated):
        if new not in excluded:
            gains[new] = max(gains[new], 2 * outdated[old])
    known = [replace(q, gain=max(q.gain, gains.pop(q.message.id))) if q.message.id in gains else q for q in quotations]
    return [*known, *await _quotations(memory, audience, gains, {})]
