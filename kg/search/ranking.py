"""Ranking, in two steps: a rough score picks seeds among all messages, and the signals are read around those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kg.search.arrays import Array, Mask, Rows, smallest
from kg.search.blocks import Trait
from kg.search.bm25 import saturation
from kg.search.embedders import Vectors
from kg.search.excerpt import Excerpt
from kg.search.matching import WAYS, Matches, Term, match
from kg.search.scope import Scope

DAY = 86_400
SEEDS = 100
# The rough score's weights, near what the signals that each stands for add up to.
ROUGH_WORDS, ROUGH_LIKENESS, ROUGH_SPEAKER, ROUGH_PERIOD = 5.0, 0.5, 1.5, 3.0
# People tell of a day during the week after it.
TELLING_TIME = 7 * DAY
# A short message is seldom the better match for being short, so length counts for half of what is usual in BM25.
LENGTH_EFFECT = 0.4
USUAL_LENGTH = 12
# Likeness is divided by this many standard deviations, which brings a good match near 1 like the other signals.
GOOD_LIKENESS = 4
RECENT = 30 * DAY
# What is left of the matches of a question put to Kith. It holds the very words of the next such question.
ECHO = 0.25
# A message is relevant if it and the turns next to it hold this share of the question, or its vector is this close.
LEAST_COVERAGE = 0.25
LEAST_COSINE = 0.4


@dataclass(frozen=True, slots=True)
class Span:
    start: float
    end: float
    weight: float = 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    terms: Sequence[Term]
    people: Sequence[frozenset[int]]
    """For each name in the question, who may be meant."""
    names: Term
    spans: Sequence[Span]
    asks_when: bool
    now: float
    model: str = ""
    vector: Vectors | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    ids: Array
    signals: Mapping[str, Array]
    relevant: Mask


def read(scope: Scope, question: Question, wanted: Mask, count: int) -> Reading | None:
    """The signals of at least `count` of the wanted messages, if so many have anything to do with the question."""
    matches = [match(term, scope) for term in question.terms]
    speaking = [said for people in question.people if (said := scope.said_by(people)).any()]
    seeds = _seeds(scope, question, matches, speaking, wanted, max(count, SEEDS))
    if not len(seeds):
        return None
    excerpt = Excerpt(scope, seeds)
    words, coverage = _word_signals(excerpt, matches)
    vectors, cosine = _vector_signals(excerpt, scope, question)
    times = _time_signals(excerpt, question)
    people = _people_signals(excerpt, speaking, match(question.names, scope))
    signals = words | vectors | times | people | _message_signals(excerpt)

    relevant = (coverage >= LEAST_COVERAGE) | (cosine >= LEAST_COSINE)
    if question.spans:
        relevant |= (times["period"] > 0) & ((people["speaker"] > 0) | (not speaking))
    elif not matches:
        relevant |= people["speaker"] > 0 if speaking else not wanted.all()
    kept = np.flatnonzero(wanted[excerpt.rows])
    relevant &= ~excerpt.has(Trait.ASKS_KITH)
    return Reading(excerpt.column("id")[kept], {name: values[kept] for name, values in signals.items()}, relevant[kept])


def _seeds(
    scope: Scope, question: Question, matches: Sequence[Matches], speaking: Sequence[Mask], wanted: Mask, count: int
) -> Rows:
    scores, best = np.zeros((2, len(scope)), np.float32)
    for found in matches:
        np.maximum.at(best, found.rows, found.values)
        scores[found.rows] += best[found.rows]
        best[found.rows] = 0
    scores *= ROUGH_WORDS / max(scores.max(), 1e-9)
    if question.vector is not None:
        scores += ROUGH_LIKENESS * scope.rough_likeness(question.model, question.vector)
    if speaking:
        scores += np.float32(ROUGH_SPEAKER) * speaking[0]
    times = scope.column("time")
    for span in question.spans:
        scores[(times >= span.start) & (times < span.end + TELLING_TIME / 2)] += ROUGH_PERIOD * span.weight
    if not question.terms:
        scores += np.float32(1e-3)
    scores *= wanted
    scores[np.flatnonzero(scope.column("traits") & Trait.ASKS_KITH.value)] *= ECHO
    seeds = smallest(-scores, count)
    return seeds[scores[seeds] > 0]


def _word_signals(excerpt: Excerpt, matches: Sequence[Matches]) -> tuple[dict[str, Array], Array]:
    """The signals, each as a share of its best, and how much of the question each message's surroundings hold."""
    by_way = np.zeros((len(WAYS), max(len(matches), 1), len(excerpt)), np.float32)
    for term, found in enumerate(matches):
        for way in range(len(WAYS)):
            mine = found.ways == way
            by_way[way, term] = excerpt.best_of(found.rows[mine], found.values[mine])
    by_way[:, :, excerpt.has(Trait.ASKS_KITH)] *= ECHO
    # Each way gets the credit for what it adds to the ways before it.
    for way in range(1, len(WAYS)):
        np.maximum(by_way[way], by_way[way - 1], out=by_way[way])
    held = by_way[-1]
    own = by_way.sum(axis=1) * saturation(1, excerpt.column("length").astype(np.float32) / USUAL_LENGTH, LENGTH_EFFECT)
    own /= max(own.max(), 1e-9)

    in_turn = excerpt.by_turn(held)
    nearby = excerpt.widened(in_turn, 1, 1)
    turn = _share(in_turn.sum(axis=0))
    asked = excerpt.before(excerpt.by_turn(own[-1] * excerpt.has(Trait.ASKS)), 1)[excerpt.turns]
    parent = np.stack([excerpt.of_parent(values) for values in held])
    signals = {
        "words": own[0],
        "related_words": own[1] - own[0],
        "linked_words": own[2] - own[1],
        "turn": turn[excerpt.turns],
        "answer": np.maximum(asked, excerpt.of_parent(own[-1])),
        "follow_on": excerpt.before(turn, 2)[excerpt.turns],
        "nearby": _share(np.maximum(nearby[:, excerpt.turns], parent).sum(axis=0)),
        "episode": _share(excerpt.widened(nearby, 2, 4).sum(axis=0))[excerpt.turns],
    }
    answered = excerpt.before(excerpt.by_turn(held * excerpt.has(Trait.ASKS)), 1)[:, excerpt.turns]
    coverage = np.maximum(np.maximum(held, answered), parent).sum(axis=0) / max(sum(m.full for m in matches), 1e-9)
    return signals, coverage


def _vector_signals(excerpt: Excerpt, scope: Scope, question: Question) -> tuple[dict[str, Array], Array]:
    if question.vector is None:
        return {}, np.zeros(len(excerpt))
    deviations, cosine = scope.likeness(question.model, question.vector, excerpt.rows)
    likeness = deviations / GOOD_LIKENESS * np.where(excerpt.has(Trait.ASKS_KITH), np.float32(ECHO), np.float32(1))
    asked = excerpt.before(excerpt.by_turn(likeness * excerpt.has(Trait.ASKS)), 1)[excerpt.turns]
    return {
        "meaning": likeness,
        "answer_meaning": np.maximum(asked, excerpt.of_parent(likeness)),
        "episode_meaning": excerpt.widened(excerpt.by_turn(likeness), 1, 1, 2, 4)[excerpt.turns],
    }, cosine


def _time_signals(excerpt: Excerpt, question: Question) -> dict[str, Array]:
    times, tells_time = excerpt.column("time"), excerpt.has(Trait.TELLS_TIME)
    told_start = excerpt.column("told_day").astype(np.float64) * DAY
    told_length = excerpt.column("told_days").astype(np.float64) * DAY
    within, after, told = np.zeros((3, len(excerpt)))
    for span in question.spans:
        within = np.maximum(within, span.weight * ((times >= span.start) & (times < span.end)))
        fading = np.exp(-np.abs(times - span.end) / TELLING_TIME)
        after = np.maximum(after, span.weight * (times >= span.end) * fading)
        overlap = np.minimum(told_start + told_length, span.end) - np.maximum(told_start, span.start)
        told = np.maximum(told, span.weight * np.sqrt(np.maximum(overlap, 0) / np.maximum(told_length, DAY)))
    return {
        "period": within,
        "after_period": after,
        "tells_of_period": told,
        "tells_when": tells_time & question.asks_when,
        "recent": RECENT / (RECENT + np.maximum(question.now - times, 0)),
    }


def _people_signals(excerpt: Excerpt, speaking: Sequence[Mask], names: Matches) -> dict[str, Array]:
    """The first name in a question is usually whom it is about. Any other should at least have been there."""
    spoke = np.array([said[excerpt.rows] for said in speaking] or [np.zeros(len(excerpt), np.bool_)], np.float32)
    return {
        "speaker": spoke[0],
        "about_self": spoke[0] * excerpt.has(Trait.OF_SELF),
        "present": excerpt.widened(excerpt.by_turn(spoke), 1, 1, 2, 4).mean(axis=0)[excerpt.turns],
        "mention": excerpt.best_of(names.rows, names.values) > 0,
    }


def _message_signals(excerpt: Excerpt) -> dict[str, Array]:
    return {
        "length": np.log1p(np.minimum(excerpt.column("length"), 4 * USUAL_LENGTH) / USUAL_LENGTH),
        "opening": 1 / (1 + excerpt.depth / 4),
        "asks": excerpt.has(Trait.ASKS),
        "entity": excerpt.has(Trait.NAMES_SOMETHING),
        "statement": excerpt.has(Trait.STATES_FACT),
        "note": excerpt.has(Trait.NOTE),
        "asks_kith": excerpt.has(Trait.ASKS_KITH),
        "bot": excerpt.has(Trait.BY_BOT),
    }


def _share(values: Array) -> Array:
    return np.asarray(values / max(values.max(), 1e-9))
