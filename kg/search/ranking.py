"""Ranking, in two steps: a rough score picks seeds among all messages, and the signals are read around those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kg.search.arrays import Array, Mask, Rows, smallest
from kg.search.blocks import Trait
from kg.search.bm25 import saturation
from kg.search.embedders import Vectors
from kg.search.matching import WAYS, Matches, Term, match
from kg.search.scope import Scope
from kg.search.similarity import Similarity
from kg.search.surroundings import Surroundings
from kg.search.wording import Wording

DAY = 86_400
SEEDS = 50
# The rough score's weights, near what the signals that each stands for add up to.
ROUGH_WORDS, ROUGH_LIKENESS, ROUGH_SPEAKER, ROUGH_PERIOD = 5.0, 0.5, 1.5, 3.0
# The steps by which a value spreads two turns either way, and eight.
NEARBY, EPISODE = (1, 1), (1, 1, 2, 4)
# People tell of a day during the week after it.
TELLING_TIME = 7 * DAY
# A short message is seldom the better match for being short, so length counts for half of what is usual in BM25.
LENGTH_EFFECT = 0.4
USUAL_LENGTH = 12
# With this many words that carry meaning a message says something, and more make it no likelier to be wanted.
FULL_LENGTH = 6
# Likeness is divided by this many standard deviations, which brings a good match near 1 like the other signals.
GOOD_LIKENESS = 4
LEVELLING = 2 / 3
RECENT = 30 * DAY
# What is left of the matches of a question put to Kith. It holds the very words of the next such question.
ECHO = 0.25
# A message is relevant if it and what it answers hold this share of the question, or its vector is this close.
LEAST_COVERAGE = 0.25
LEAST_COSINE = 0.4
# So is one that scores within this much of such a message, or within more if it holds some of the question.
LEEWAY, WIDE_LEEWAY, SOME_COVERAGE = 4.0, 6.0, 0.1
# With fewer words that carry meaning, and none of the question's, a message only happens to stand near an answer.
LEAST_TELLING = 3


@dataclass(frozen=True, slots=True)
class TimeSpan:
    """A period that a question names, in seconds since 1970."""

    start: float
    end: float
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Name:
    """A person whom a question names."""

    people: frozenset[int]
    """Who may be meant."""
    words: frozenset[int] = frozenset()
    is_asker: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchQuestion:
    """A question as the index understands it: in ids of words and people."""

    terms: Sequence[Term]
    readings: Sequence[Sequence[int]]
    """The places of the terms that make a whole question. A follow-up makes one with each turn before it."""
    topic_words: int
    """How many words it has besides names and dates."""
    names: Sequence[Name]
    spans: Sequence[TimeSpan]
    asks_when: bool
    now: float
    model: str = ""
    vector: Vectors | None = None


@dataclass(frozen=True, slots=True)
class RankedMessages:
    """Messages with the signals that they are ranked by."""

    ids: Array
    signals: Mapping[str, Array]
    relevant: Mask
    """Those that bear on the question by themselves."""
    leeway: Array
    """How far below one of those each may score, and count as relevant too."""
    cosine: Array
    """Of each one's vector and the question's, roughly."""
    together: Array
    """The share of the question that is said within two turns of each."""

    def only(self, rows: Rows) -> "RankedMessages":
        signals = {name: values[rows] for name, values in self.signals.items()}
        return RankedMessages(
            self.ids[rows], signals, self.relevant[rows], self.leeway[rows], self.cosine[rows], self.together[rows]
        )


class Ranker:
    """One question, matched against the messages of a scope."""

    def __init__(self, scope: Scope, wording: Wording, question: SearchQuestion, wanted: Mask) -> None:
        self.scope = scope
        self.wording = wording
        self.question = question
        self.wanted = wanted
        self.matches = [match(term, scope, wording) for term in question.terms]
        self.speaking = [scope.said_by(name.people) for name in question.names]
        self.rough = _rough_scores(scope, question, self.matches, self.speaking, wanted)

    def seeds(self, count: int) -> Rows:
        seeds = smallest(-self.rough, count)
        return seeds[self.rough[seeds] > 0]

    def rank(self, count: int) -> RankedMessages | None:
        """The signals of at least `count` of the wanted messages, if so many have anything to do with the question."""
        if not len(seeds := self.seeds(max(count, SEEDS))):
            return None
        around = Surroundings(self.scope, self.wording, seeds)
        return self.read(around).only(np.flatnonzero(self.wanted[around.rows]))

    def read(self, around: Surroundings) -> RankedMessages:
        return _read(self.scope, self.question, self.matches, self.speaking, around)


def _read(
    scope: Scope, question: SearchQuestion, matches: Sequence[Matches], speaking: Sequence[Mask], around: Surroundings
) -> RankedMessages:
    words, covered, together = _word_signals(around, matches)
    wholes = (
        covered[list(at)].sum(axis=0) / max(sum(matches[term].full for term in at), 1e-9) for at in question.readings
    )
    coverage = np.max(list(wholes), axis=0)
    times = _time_signals(around, question)
    people, concerned = _people_signals(around, scope, question.names, speaking)
    signals = words | times | people | _message_signals(around)
    # With a word or two to go by, there are many places to look at, and little reason to stay at the best one.
    signals["broad"] = words["best_nearby"] / max(question.topic_words, 1)
    signals["fact"] = _share_stated(around, question.terms, matches) * concerned

    relevant, cosine = coverage >= LEAST_COVERAGE, np.zeros(len(around), np.float32)
    if question.vector is not None:
        vectors, cosine = _vector_signals(around, Similarity(scope, around.rows, question.model, question.vector))
        signals |= vectors
        relevant |= cosine >= LEAST_COSINE
    if question.spans:
        relevant |= (times["period"] > 0) & ((people["speaker"] > 0) | (not speaking))
    elif not question.topic_words:
        relevant |= people["speaker"] > 0 if speaking else not matches
    telling = (coverage > 0) | (around.lengths >= LEAST_TELLING)
    no_echo = ~around.has(Trait.ASKS_KITH)
    leeway = np.select([~(telling & no_echo), coverage >= SOME_COVERAGE], [-np.inf, WIDE_LEEWAY], LEEWAY)
    return RankedMessages(around.column("id"), signals, relevant & no_echo, leeway, cosine, together)


def _rough_scores(
    scope: Scope, question: SearchQuestion, matches: Sequence[Matches], speaking: Sequence[Mask], wanted: Mask
) -> Array:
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
    earliest = times.min(where=scope.heard, initial=np.inf) if len(question.spans) > 1 else -np.inf
    for span in question.spans:
        if (end := span.end + TELLING_TIME / 2) > earliest:
            scores += np.float32(ROUGH_PERIOD * span.weight) * ((times >= span.start) & (times < end))
    if not question.terms:
        scores += 1
    scores *= wanted
    scores[np.flatnonzero(scope.column("traits") & Trait.ASKS_KITH.value != 0)] *= ECHO
    return np.asarray(scores)


def _word_signals(around: Surroundings, matches: Sequence[Matches]) -> tuple[dict[str, Array], Array, Array]:
    """The signals, each as a share of its best; how much of each term each message and what it answers hold; and how
    much of the question is said near each."""
    by_way = np.zeros((len(WAYS), max(len(matches), 1), len(around)), np.float32)
    for term, found in enumerate(matches):
        inside, places = around.places(found.rows)
        flat = np.ravel_multi_index((found.ways[inside], term, places), by_way.shape)
        np.maximum.at(by_way.reshape(-1), flat, found.values[inside])
    by_way[:, :, around.has(Trait.ASKS_KITH)] *= ECHO
    # Each way gets the credit for what it adds to the ways before it.
    for way in range(1, len(WAYS)):
        np.maximum(by_way[way], by_way[way - 1], out=by_way[way])
    held = by_way[-1]
    own = by_way.sum(axis=1) * saturation(1, around.lengths / USUAL_LENGTH, LENGTH_EFFECT)
    own /= max(own.max(), 1e-9)
    # The root, because holding any of the question is most of the way to holding all of it.
    rooted = np.sqrt(own)
    full = max(sum(found.full for found in matches), 1e-9)

    in_turn = around.by_turn(held)
    nearby = around.widened(in_turn, *NEARBY)
    turn = _share(in_turn.sum(axis=0))
    asked = around.before(around.by_turn(own[-1] * around.has(Trait.ASKS)), 1)[around.turns]
    parent = np.stack([around.of_parent(values) for values in held])
    together = np.maximum(nearby[:, around.turns], parent).sum(axis=0)
    signals = {
        "words": rooted[0],
        "related_words": rooted[1] - rooted[0],
        "linked_words": rooted[2] - rooted[1],
        "coverage": held.sum(axis=0) / full,
        "introduces": _share(np.maximum(held - around.earlier(in_turn)[:, around.turns], 0).sum(axis=0)),
        "best_nearby": around.widened(turn, *EPISODE)[around.turns],
        "answer": np.maximum(asked, around.of_parent(own[-1])),
        "adjacent": _share(around.with_adjacent(held).sum(axis=0)),
        "nearby": _share(together),
        "episode": _share(around.widened(nearby, *EPISODE[len(NEARBY) :]).sum(axis=0))[around.turns],
    }
    answered = around.before(around.by_turn(held * around.has(Trait.ASKS)), 1)[:, around.turns]
    return signals, np.maximum(np.maximum(held, answered), parent), together / full


def _share_stated(around: Surroundings, terms: Sequence[Term], matches: Sequence[Matches]) -> Array:
    """How much of the question is about a kind of fact that the message states, as "live" is about a home."""
    stated = np.zeros(len(around), np.float32)
    for term, found in zip(terms, matches, strict=True):
        stated[around.places(found.stating)[1]] += term.weight
    # Squared, because one such word among many is seldom what the question is after.
    return np.asarray((stated / max(sum(term.weight for term in terms), 1e-9)) ** 2)


def _vector_signals(around: Surroundings, likeness: Similarity) -> tuple[dict[str, Array], Array]:
    deviations, cosine = likeness.to_question()
    alike = deviations / GOOD_LIKENESS * np.where(around.has(Trait.ASKS_KITH), np.float32(ECHO), np.float32(1))
    asked = around.before(around.by_turn(alike * around.has(Trait.ASKS)), 1)[around.turns]
    nearby = around.widened(around.by_turn(alike), *NEARBY)
    return {
        # It levels off, since the most alike of all is often the same question and not its answer.
        "meaning": np.tanh(alike / LEVELLING),
        "answer_meaning": np.maximum(asked, around.of_parent(alike)),
        "nearby_meaning": nearby[around.turns],
        "episode_meaning": around.widened(nearby, *EPISODE[len(NEARBY) :])[around.turns],
        "commonplace": likeness.to_average() / GOOD_LIKENESS,
    }, cosine


def _time_signals(around: Surroundings, question: SearchQuestion) -> dict[str, Array]:
    times, tells_time = around.column("time"), around.has(Trait.TELLS_TIME)
    told_start = around.column("told_day").astype(np.float64) * DAY
    told_length = around.column("told_days").astype(np.float64) * DAY
    within, after, told = np.zeros((3, len(around)))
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


def _people_signals(
    around: Surroundings, scope: Scope, names: Sequence[Name], speaking: Sequence[Mask]
) -> tuple[dict[str, Array], Array]:
    """The first name in a question is usually whom it is about. Any other should have been there, or been spoken of.

    Also tells which messages are by or about one of the named, if anyone but the asker is named.
    """
    spoke, named = np.zeros((2, max(len(names), 1), len(around)), np.float32)
    for at, (name, said) in enumerate(zip(names, speaking, strict=True)):
        spoke[at] = said[around.rows]
        named[at, around.places(scope.find(name.words)[1])[1]] = 1
    named *= ~around.has(Trait.ASKS_KITH)
    there, spoken_of = around.widened(around.by_turn(np.stack([spoke, named])), *EPISODE)[..., around.turns]
    # "How do I reset the router?" is as well answered by what others said while the asker was away.
    others = [at for at, name in enumerate(names) if not name.is_asker]
    concerned = np.maximum(spoke, named).max(axis=0) if others else np.ones(len(around))
    return {
        "speaker": spoke[0],
        "other_speaker": spoke[1:].max(axis=0, initial=0),
        "about_self": spoke[0] * around.has(Trait.OF_SELF),
        "specific": spoke[0] * around.has(Trait.SPECIFIC),
        "present": np.maximum(there, spoken_of)[others].sum(axis=0) / max(len(others), 1),
        "spoken_of": (named * (1 - there)).max(axis=0),
    }, concerned


def _message_signals(around: Surroundings) -> dict[str, Array]:
    return {
        "length": np.minimum(around.lengths / FULL_LENGTH, 1),
        "opening": 1 / (1 + around.depth / 4),
        "asks": around.has(Trait.ASKS),
        "statement": around.has(Trait.STATES_FACT),
        "note": around.has(Trait.NOTE),
        "asks_kith": around.has(Trait.ASKS_KITH),
        "bot": around.has(Trait.BY_BOT),
    }


def _share(values: Array) -> Array:
    return np.asarray(values / max(values.max(), 1e-9))
