"""The messages that may be evidence for a question, and what is known of each: the features that its gain rests on."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from kg.memory.evidence.following import Follower, Trail
from kg.memory.evidence.shape import Shape
from kg.memory.recall.question import NAME_OR_DATE_WORD
from kg.search.arrays import Array, Mask, Rows, smallest, strongest
from kg.search.blocks import Trait
from kg.search.fusion import Weights
from kg.search.languages import Cue
from kg.search.ranking import DAY, RankedMessages, Ranker
from kg.search.similarity import Similarity
from kg.search.surroundings import Surroundings

# The first look finds what to follow, and the second weighs all that the two of them found.
FIRST_SEEDS, FIRST_REACH = 40, 6
SEEDS, REACH = 70, 10
ENDS, SECOND_ENDS, ORIGINS = 30, 15, 10
FOLLOWED_WORDS, SECOND_WORDS = 64, 32
LATEST, GOOD_MATCH = 6, 0.6
# Around the best few, a whole discussion may be wanted.
WIDE_SEEDS, WIDE_REACH = 6, 40
# A chat is strange to the asker if their share of its talk is this small beside that in their own chats.
STRANGE_SHARE, LEAST_TURNOUT = 0.02, 50
# What is left of a rough score there, and what a score loses. A good find still wins.
STRANGE_SEEDS, STRANGE_SCORE = 0.7, 1.5
# Scores are the logarithms of odds. Dividing them by this lets the runners-up be followed too.
TEMPERATURE = 1.5
# What the messages beside a find are followed for, since the old value often stands in the next line.
NEIGHBOUR_SHARE = 0.5
WINDOWS = {
    "prior": (-1, -1),
    "next": (1, 1),
    "before": (-4, -2),
    "after": (2, 4),
    "run_up": (-16, -5),
    "aftermath": (5, 16),
    "far": (-40, 40),
}
OWN_SIGNALS = (
    *("words", "related_words", "coverage", "introduces", "answer", "adjacent", "nearby", "episode", "best_nearby"),
    *("meaning", "answer_meaning", "nearby_meaning", "episode_meaning", "commonplace"),
    *("speaker", "other_speaker", "about_self", "present", "period", "after_period", "tells_of_period", "tells_when"),
    *("length", "opening", "asks", "statement"),
)


@dataclass(frozen=True, slots=True)
class Candidates:
    """Messages in the order of conversation, with a value of each feature for each."""

    around: Surroundings
    ranked: RankedMessages
    scores: Array
    familiar: Mask
    features: Mapping[str, Array]
    follower: Follower


def find_candidates(ranker: Ranker, weights: Weights, shape: Shape, more: Rows) -> Candidates | None:
    """`more` are rows that the question's shape points to, whatever their words."""
    scope, wording = ranker.scope, ranker.wording
    familiar = _familiar(ranker, shape)
    rough = np.where(familiar, ranker.rough, ranker.rough * np.float32(STRANGE_SEEDS))
    if not len(seeds := np.concatenate([strongest(rough, FIRST_SEEDS), more])):
        return None
    first = Surroundings(scope, wording, seeds, FIRST_REACH)
    odds = _odds(first, _scores(ranker.read(first), weights, familiar[first.rows]))
    follower = Follower(
        ranker,
        np.array([form for term in ranker.question.terms for form in term.forms], np.uint32),
        np.where(familiar, np.float32(1), np.float32(STRANGE_SEEDS**2)),
    )
    trail = follower.follow(first.rows, np.maximum(odds, NEIGHBOUR_SHARE * first.with_adjacent(odds)), FOLLOWED_WORDS)
    ends = strongest(trail.later, ENDS)
    second = follower.follow(ends, (trail.later[ends] / trail.later.max(initial=1e-9)) ** 2, SECOND_WORDS)
    best = first.rows[np.argsort(-odds, kind="stable")[:WIDE_SEEDS]]
    wide = scope.around(best, WIDE_REACH - REACH, linked=False)[0][::REACH]
    followed = ends, strongest(second.later, SECOND_ENDS), strongest(trail.earlier, ORIGINS)
    seeds = np.concatenate([seeds, strongest(rough, SEEDS), _latest_matches(ranker, rough), *followed, wide])
    around = Surroundings(scope, wording, seeds, REACH)
    ranked = ranker.read(around)
    scores = _scores(ranked, weights, familiar[around.rows])
    features = _features(ranker, shape, around, ranked, scores, trail, second)
    return Candidates(around, ranked, scores, familiar[around.rows], features, follower)


def _familiar(ranker: Ranker, shape: Shape) -> Mask:
    """The chats that the asker takes part in, names or asks in. What they mean by "we" is seldom in the others."""
    chats, heard, own = ranker.scope.turnout(shape.asker)
    shares = own / np.maximum(heard, 1)
    known = chats[shares >= STRANGE_SHARE * shares[heard - own >= LEAST_TURNOUT].max(initial=0)].tolist()
    return ranker.scope.said_in({*known, *shape.chats, *shape.likely_chats, shape.here or 0})


def _latest_matches(ranker: Ranker, rough: Array) -> Rows:
    """Where a subject came up too often for all to be seeds, the last word on it is still among them."""
    rows = np.flatnonzero(rough > GOOD_MATCH * rough.max())
    return rows[smallest(-ranker.scope.column("time")[rows], LATEST)]


def _scores(ranked: RankedMessages, weights: Weights, familiar: Mask) -> Array:
    scores = sum(values * np.float32(weights[name]) for name, values in ranked.signals.items())
    return np.asarray(scores - STRANGE_SCORE * ~familiar, np.float32)


def _odds(around: Surroundings, scores: Array) -> Array:
    """As shares of the best one's. A question put to Kith is no find."""
    return np.asarray(np.exp((scores - scores.max()) / TEMPERATURE) * ~around.has(Trait.ASKS_KITH))


def _features(
    ranker: Ranker,
    shape: Shape,
    around: Surroundings,
    ranked: RankedMessages,
    scores: Array,
    trail: Trail,
    second: Trail,
) -> dict[str, Array]:
    odds, zeros = _odds(around, scores), np.zeros(len(around), np.float32)
    spreading = {
        "odds": np.sqrt(odds),
        "covers": ranked.signals["coverage"],
        "cosine": np.maximum(ranked.cosine, 0),
        "like_finds": _like_finds(ranker, around, odds),
        "later": _levelled(trail.later[around.rows]),
        "earlier": _levelled(trail.earlier[around.rows]),
        "second": _levelled(second.later[around.rows]),
    }
    features = {name: ranked.signals.get(name, zeros) for name in OWN_SIGNALS} | spreading
    features["together"] = ranked.together
    features["behind"] = np.maximum(scores - scores.max(), -15) / 5
    features["rank"] = np.log1p(np.searchsorted(np.sort(-scores), -scores)) / 3
    features |= _spread(around, spreading)
    features |= _company(ranker, around, odds) | _cues(ranker, shape, around)
    return features | {name: zeros + value for name, value in _of_question(ranker, shape, ranked, odds).items()}


def _levelled(values: Array) -> Array:
    return np.asarray(np.log1p(2 * values))


def _like_finds(ranker: Ranker, around: Surroundings, odds: Array) -> Array:
    """How alike each message is to the best finds, which are worded as the chat words things."""
    if (vector := ranker.question.vector) is None:
        return np.zeros(len(around), np.float32)
    return np.maximum(Similarity(ranker.scope, around.rows, ranker.question.model, vector).to_some(odds) / 4, 0)


def _spread(around: Surroundings, values: Mapping[str, Array]) -> dict[str, Array]:
    """Each value's mean over stretches of the message's episode, at its parent, and at the best of its replies."""
    stacked = np.array(list(values.values()), np.float32)
    sums = np.pad(np.cumsum(stacked, axis=1), ((0, 0), (1, 0)))
    episodes, places = around.episodes, np.arange(len(around))
    first, stop = np.searchsorted(episodes, episodes), np.searchsorted(episodes, episodes, "right")
    spread = {}
    for window, (start, end) in WINDOWS.items():
        low, high = np.clip(places + start, first, stop), np.clip(places + end + 1, first, stop)
        spread[window] = (sums.take(high, axis=1) - sums.take(low, axis=1)) / np.maximum(high - low, 1, dtype="f4")
    replies = np.flatnonzero(around.parents >= 0)
    spread["parent"], spread["replies"] = np.zeros((2, *stacked.shape), np.float32)
    spread["parent"][:, replies] = stacked[:, around.parents[replies]]
    for best, own in zip(spread["replies"], stacked, strict=True):
        np.maximum.at(best, around.parents[replies], own[replies])
    return {f"{name}_{way}": row for way, rows in spread.items() for name, row in zip(values, rows, strict=True)}


def _company(ranker: Ranker, around: Surroundings, odds: Array) -> dict[str, Array]:
    """How much of what was found is in the same chat, by the same speaker, and said before."""
    shares, times = odds / max(odds.sum(), 1e-9), around.column("time")

    def share_of(groups: Array) -> Array:
        which = np.unique(groups, return_inverse=True)[1]
        return np.asarray(np.sqrt(np.maximum(np.bincount(which, shares)[which] - shares / 2, 0)))

    order = np.argsort(times, kind="stable")
    sums = np.append(0, np.cumsum(shares[order]))
    earlier, until = (sums[np.searchsorted(times[order], times + shift)] for shift in (-DAY / 4, DAY / 4))
    return {
        "same_chat": share_of(ranker.scope.chats_of(around.rows)),
        "same_speaker": share_of(around.column("speaker")),
        "same_day": np.sqrt(np.maximum(until - earlier, 0)),
        "after_finds": earlier,
    }


def _cues(ranker: Ranker, shape: Shape, around: Surroundings) -> dict[str, Array]:
    places, words = ranker.scope.words_of(around.rows)
    cues = ranker.wording.lexicon.described(words)["cues"]
    change, promise, number = (
        np.bincount(places[cues & cue.value != 0], minlength=len(around)) > 0
        for cue in (Cue.CHANGE, Cue.PROMISE, Cue.NUMBER)
    )
    tells_time = around.has(Trait.TELLS_TIME)
    return {
        "change": change,
        "promise": promise,
        "number": number,
        "tells_time": tells_time,
        "detail": around.has(Trait.SPECIFIC),
        "size": np.log1p(around.lengths, dtype=np.float32) / 2,
        "gives_amount": (number | tells_time) & (shape.amount or ranker.question.asks_when),
        "gives_promise": promise & shape.owed,
    }


def _of_question(ranker: Ranker, shape: Shape, ranked: RankedMessages, odds: Array) -> dict[str, float]:
    terms = [(t.weight, m.said) for t, m in zip(ranker.question.terms, ranker.matches, strict=True)]
    subject = [(weight, said) for weight, said in terms if weight > NAME_OR_DATE_WORD]
    return {
        "overview": shape.overview,
        "every": shape.every,
        "has_vectors": ranker.question.vector is not None,
        "best_coverage": float(ranked.signals["coverage"].max()),
        "best_cosine": float(ranked.cosine.max()),
        "unheard": sum(weight for weight, said in subject if not said) / max(sum(w for w, _ in subject), 1),
        "doubt": float(np.log1p(odds.sum())) / 3,
    }
