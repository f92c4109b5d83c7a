"""Each message's gain: the chance that the answer needs it, as the network sees it and the question's shape says."""

from dataclasses import dataclass

import numpy as np

from kg.memory.evidence.candidates import FOLLOWED_WORDS, Candidates, find_candidates
from kg.memory.evidence.ranges import MessageRange, find_range, has_subject, promises, salience
from kg.memory.evidence.shape import Shape
from kg.search.arrays import Array, strongest
from kg.search.blocks import Trait
from kg.search.fusion import Weights
from kg.search.network import Network
from kg.search.ranking import Ranker

# The most that a message gains by being in a range that is read through, and by being a promise that is asked for.
RANGE_GAIN, PROMISE_GAIN = 0.02, 0.03
# What is left of a gain outside the chat that is named, and outside a range that is all that is asked about.
ELSEWHERE, ASIDE = 0.2, 0.02
# And in a chat that the asker takes no part in.
STRANGE = 0.4
# A find brings what it replies to, without which it cannot be understood.
PARENT_SHARE = 0.3
# Of the finds with this share of the best gain, the latest few count nearly as much as the best.
STRONG_SHARE, LATEST_WORDS, NEARLY = 0.15, 2, 0.99
# Who knows about a thing shows in the answers to those who asked about it.
ANSWER_SHARE, ANSWER_REACH = 0.5, 3
SEEDS_IN_CHAT = 20
# A logistic regression, fitted on questions put to their own group and to another: the log odds that a subject came up.
DISCUSSED = (6.0, 2.2, 0.6, 2.4, -2.6)
STRANGE_WORDS = 0.6
# The share of the budget at each of these odds.
BEARING_ODDS = (-3.0, -1.5, -0.3, 0.9)
BEARING, BEARING_ACROSS_LANGUAGES = (0.05, 0.13, 0.13, 1.0), (0.2, 0.6, 0.6, 1.0)


@dataclass(frozen=True, slots=True)
class Gains:
    """A gain for every row of the scope, and how much of the budget the question deserves, from 0 to 1."""

    values: Array
    bearing: float
    to_read: MessageRange | None


def find_gains(ranker: Ranker, weights: Weights, shape: Shape, network: Network) -> Gains:
    scope = ranker.scope
    gains, bearing = np.zeros(len(scope), np.float32), 0.0
    to_read, promised = find_range(ranker, shape), promises(ranker, shape)
    named = scope.said_in(shape.chats) if shape.chats else None
    more = promised if named is None else np.append(promised, strongest(ranker.rough * named, SEEDS_IN_CHAT))
    if (candidates := find_candidates(ranker, weights, shape, more)) and candidates.ranked.relevant.any():
        chances = network.chances(candidates.features) * ~candidates.around.has(Trait.ASKS_KITH)
        chances[~candidates.familiar] *= STRANGE
        gains[candidates.around.rows] = _with_company(candidates, shape, chances)
        bearing = _bearing(ranker, candidates, shape, chances)
    if named is not None:
        gains[~named] *= ELSEWHERE
    if candidates and len(promised):
        # Whether a promise was kept is told later, in its words.
        kept = candidates.follower.follow(promised, np.ones(len(promised), np.float32), FOLLOWED_WORDS).later
        gains += PROMISE_GAIN / 4 * (kept / kept.max(initial=1e-9)) ** 2
        gains[promised] += PROMISE_GAIN / (3 if has_subject(ranker) else 1)
        bearing = max(bearing, not has_subject(ranker))
    if to_read:
        inside = gains[to_read.rows]
        gains *= ASIDE * bool(len(inside)) if to_read.alone else 1
        if len(inside):
            gains[to_read.rows], bearing = inside + RANGE_GAIN * salience(ranker, to_read.rows), 1.0
    return Gains(gains * ranker.wanted, bearing, to_read)


def _with_company(candidates: Candidates, shape: Shape, chances: Array) -> Array:
    around, gains = candidates.around, chances.copy()
    strong = np.flatnonzero(chances >= STRONG_SHARE * chances.max())
    latest = strong[np.argsort(around.column("time")[strong], kind="stable")[-LATEST_WORDS:]]
    gains[latest] = np.maximum(gains[latest], NEARLY * chances.max())
    replies = np.flatnonzero(around.parents >= 0)
    if shape.expert:
        asked = around.by_turn(chances)
        answering = np.max([around.before(asked, turns) for turns in range(1, ANSWER_REACH + 1)], axis=0)
        answering = np.maximum(answering[around.turns], around.of_parent(chances))
        gains = np.maximum(gains, ANSWER_SHARE * answering * candidates.features["length"])
    np.maximum.at(gains, around.parents[replies], PARENT_SHARE * gains[replies])
    return np.asarray(gains * ~around.has(Trait.ASKS_KITH))


def _bearing(ranker: Ranker, candidates: Candidates, shape: Shape, chances: Array) -> float:
    """What was never discussed shows in that its words are nowhere said together, and no candidate stands out."""
    trust = np.where(candidates.familiar, 1, STRANGE_WORDS)
    together, covered = ((candidates.features[name] * trust).max() for name in ("together", "covers"))
    standing_out = np.log(max(chances.max() * chances.sum(), 1e-9))
    odds = np.dot(DISCUSSED, (together, covered, standing_out, shape.overview, 1))
    languages = {language.code for language in ranker.wording.spoken}
    # Where the talk may be in another language than the question, missing words say little.
    across = len(languages | {shape.language}) > 1
    return float(np.interp(odds, BEARING_ODDS, BEARING_ACROSS_LANGUAGES if across else BEARING))
