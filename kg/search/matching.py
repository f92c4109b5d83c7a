"""Which messages hold a question's words, and how much that says."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from kg.search.arrays import Array, Rows
from kg.search.bm25 import rarity
from kg.search.scope import Scope
from kg.search.wording import UNKNOWN, Wording

WAYS = ("keyword", "vector", "graph")
# A word that both messages of a new chat hold is not a common word. So rarity is counted as if among this many more.
UNSEEN_MESSAGES = 50


@dataclass(frozen=True, slots=True)
class Term:
    """A word of the question, as the ids of the words that may stand for it, each with its strength from 0 to 1."""

    weight: float
    forms: Mapping[int, float]
    respellings: Callable[[], Mapping[int, float]] = dict
    """Asked for only if none of its own forms was heard."""
    related: Mapping[int, float] = field(default_factory=dict)
    """By the embedder."""
    linked: Mapping[int, float] = field(default_factory=dict)
    """By the graph."""
    kinds: Collection[int] = ()
    """Those of the linked that stand for a kind of statement."""
    only_in: Mapping[int, int] = field(default_factory=dict)
    """The forms that it has only in other languages than the question's, each with a mask of those languages."""


@dataclass(frozen=True, slots=True)
class Matches:
    """Every use of a word that stands for one term."""

    rows: Rows
    values: Array
    ways: Array
    """Each use's place in `WAYS`."""
    full: float
    """What the term's own word is worth."""
    stating: Rows
    """The messages that make one of the term's kinds of statement."""
    said: bool
    """Whether the term's own word was heard, in any form."""


def match(term: Term, scope: Scope, wording: Wording) -> Matches:
    """A use is worth its strength times BM25's rarity: the term's, or its own word's if that is more common."""
    found = _match(term, scope, wording)
    if not found.said and (respellings := term.respellings()):
        return _match(replace(term, forms={**respellings, **term.forms}), scope, wording)
    return found


def _match(term: Term, scope: Scope, wording: Wording) -> Matches:
    groups = term.forms, term.related, term.linked
    words = [word for group in groups for word in group]
    which, rows = scope.find(words)
    if term.only_in:
        masks = np.array([term.only_in.get(word, 0) for word in term.forms] + [0] * (len(words) - len(term.forms)))
        foreign = np.flatnonzero(masks[which])
        own_language = wording.languages(rows[foreign])
        unfit = foreign[(own_language != UNKNOWN) & (masks[which[foreign]] >> np.maximum(own_language, 0) & 1 == 0)]
        which, rows = np.delete(which, unfit), np.delete(rows, unfit)
    stating = rows[np.array([word in term.kinds for word in words])[which]] if term.kinds else rows[:0]
    ways = np.repeat(np.arange(len(WAYS), dtype=np.int8), [len(group) for group in groups])
    strengths = np.array([strength for group in groups for strength in group.values()])
    holders = np.bincount(which, minlength=len(ways))
    own = min(int(holders[(ways == 0) & (strengths == 1)].sum()), scope.count)
    messages = scope.count + UNSEEN_MESSAGES
    full = float(rarity(max(own, 1), messages))
    values = term.weight * strengths * np.minimum(rarity(holders, messages), full)
    return Matches(rows, values.astype(np.float32)[which], ways[which], term.weight * full, stating, own > 0)
