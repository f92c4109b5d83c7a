"""The messages that a question points to by its shape alone: a chat, a period, a person, or what was promised."""

from dataclasses import dataclass

import numpy as np

from kg.memory.evidence.shape import Shape
from kg.memory.recall.question import COMMON_WORD
from kg.search.arrays import Array, Mask, Rows
from kg.search.blocks import Trait
from kg.search.languages import Cue
from kg.search.ranking import DAY, FULL_LENGTH, Ranker, TimeSpan

# Someone who asks what they missed has come back within this time.
JUST_BACK = 2 * DAY
# "What's new?" reaches back this far from the last message.
LATELY = 7 * DAY
# Promises are looked for among this many of a person's latest messages.
MOST_SEARCHED = 4_000
MOST_PROMISES = 40
# Two people talk to each other if they write within this many messages and seconds of each other.
EXCHANGE_REACH, EXCHANGE_TIME = 3, 3600


@dataclass(frozen=True, slots=True)
class MessageRange:
    """Messages to be read through."""

    rows: Rows
    alone: bool
    """Whether the question is about nothing else."""
    span: TimeSpan | None


def has_subject(ranker: Ranker) -> bool:
    """Whether the question has a telling word besides its names, its dates and those that shape it."""
    return any(term.weight > COMMON_WORD for term in ranker.question.terms)


def find_range(ranker: Ranker, shape: Shape) -> MessageRange | None:
    scope, question = ranker.scope, ranker.question
    chats = shape.chats or shape.likely_chats
    open_ended = not has_subject(ranker) or bool(shape.likely_chats)
    if not (open_ended or (shape.overview and (chats or question.spans))):
        return None
    inside = ranker.wanted & (scope.column("traits") & Trait.ASKS_KITH.value == 0)
    if not question.terms:  # The query's filters are all that it asks.
        return MessageRange(np.flatnonzero(inside), True, None)
    if chats:
        inside &= scope.said_in(chats)
    span = _span(ranker, shape, inside)
    people = [name for name in question.names if not name.is_asker] if open_ended else []
    if not (chats or span or people):
        if not (shape.overview and inside.any()):
            return None
        span = TimeSpan(scope.column("time")[inside].max() - LATELY, question.now)
    if span:
        inside &= _during(ranker, span)
    if people:
        inside &= _exchanges(ranker) if len(question.names) > 1 else ranker.speaking[0]
    alone = not has_subject(ranker) and not people and (shape.overview or bool(chats)) and bool(chats or question.spans)
    return MessageRange(np.flatnonzero(inside), alone or shape.away, span)


def salience(ranker: Ranker, rows: Rows) -> Array:
    """From 0 to 1, for where a range is too long to show whole: later, fuller and more definite messages stay."""
    traits, times = ranker.scope.column("traits")[rows], ranker.scope.column("time")[rows]
    telling = sum(traits & trait.value != 0 for trait in (Trait.SPECIFIC, Trait.TELLS_TIME, Trait.STATES_FACT))
    fullness = np.minimum(ranker.scope.column("length")[rows] / FULL_LENGTH, 1)
    lateness = (times - times.min()) / max(np.ptp(times), 1)
    return np.asarray((0.1 + fullness**2) * (1 + telling / 2) * (1 + lateness) / 5.5)


def promises(ranker: Ranker, shape: Shape) -> Rows:
    """What the first person named said that they would do. With a second one named, what they told that one."""
    if not (shape.owed and ranker.speaking):
        return np.zeros(0, np.intp)
    theirs = ranker.speaking[0] & ranker.wanted
    if len(ranker.speaking) > 1 and (between := theirs & _exchanges(ranker)).any():
        theirs = between
    rows = np.flatnonzero(theirs)
    rows = rows[np.argsort(ranker.scope.column("time")[rows], kind="stable")[-MOST_SEARCHED:]]
    places, words = ranker.scope.words_of(rows)
    promising = ranker.wording.lexicon.described(words)["cues"] & Cue.PROMISE.value != 0
    return np.asarray(rows[np.unique(places[promising])[-MOST_PROMISES:]])


def _span(ranker: Ranker, shape: Shape, inside: Mask) -> TimeSpan | None:
    if spans := ranker.question.spans:
        named = [span for span in spans if span.weight == 1]
        whole = TimeSpan(min(span.start for span in named), max(span.end for span in named))
        if shape.since and len(named) == 1:
            return TimeSpan(whole.start, ranker.question.now)
        # "In May" is the latest May in which anything was said.
        return next((span for span in (whole, *spans) if (inside & _during(ranker, span)).any()), whole)
    return _absence(ranker, shape) if shape.away else None


def _absence(ranker: Ranker, shape: Shape) -> TimeSpan | None:
    """The asker's longest silence among those that have just ended."""
    scope, now = ranker.scope, ranker.question.now
    own = scope.said_by(shape.asker) & (scope.column("traits") & Trait.ASKS_KITH.value == 0)
    times = np.append(np.sort(scope.column("time")[own]), now)
    if len(times) == 1:
        return None
    at = int(np.argmax(np.diff(times) * (times[1:] >= now - JUST_BACK)))
    return TimeSpan(float(times[at]), float(times[at + 1]))


def _during(ranker: Ranker, span: TimeSpan) -> Mask:
    times = ranker.scope.column("time")
    return np.asarray((times >= span.start) & (times < span.end))


def _exchanges(ranker: Ranker) -> Mask:
    """The messages in which the first two people named talk with or of each other."""
    scope, (one, other, *_) = ranker.scope, ranker.speaking
    rows = np.flatnonzero(one | other)
    places = scope.positions(rows)
    rows, places = rows[np.argsort(places)], np.sort(places)
    times, conversations, first = scope.column("time")[rows], scope.conversations(rows), one[rows]
    found = np.zeros(len(scope), np.bool_)
    for step in range(1, EXCHANGE_REACH + 1):
        near = (places[step:] - places[:-step] <= EXCHANGE_REACH) & (times[step:] - times[:-step] <= EXCHANGE_TIME)
        near &= (conversations[step:] == conversations[:-step]) & (first[step:] != first[:-step])
        found[rows[step:][near]] = found[rows[:-step][near]] = True
    parents = scope.parents(rows)
    replies = np.flatnonzero((parents >= 0) & (first != first[parents]))
    found[rows[replies]] = found[rows[parents[replies]]] = True
    for name, speaker in zip(ranker.question.names, (other, one), strict=False):
        naming = scope.find(name.words)[1]
        found[naming[speaker[naming]]] = True
    return found
