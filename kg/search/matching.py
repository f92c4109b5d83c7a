"""Which messages hold a question's words, and how much that says."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from kg.search.arrays import Array, Rows
from kg.search.bm25 import rarity
from kg.search.scope import Scope

WAYS = ("keyword", "vector", "graph")


@dataclass(frozen=True, slots=True)
class Term:
    """A word of the question, as the ids of the words that may stand for it, each with its strength from 0 to 1."""

    weight: float
    forms: Mapping[int, float]
    respellings: Mapping[int, float] = field(default_factory=dict)
    """These count only if none of its own forms was heard."""
    related: Mapping[int, float] = field(default_factory=dict)
    """By the embedder."""
    linked: Mapping[int, float] = field(default_factory=dict)
    """By the graph."""


@dataclass(frozen=True, slots=True)
class Matches:
    """Every use of a word that stands for one term."""

    rows: Rows
    values: Array
    ways: Array
    """Each use's place in `WAYS`."""
    full: float
    """What the term's own word is worth."""


def match(term: Term, scope: Scope) -> Matches:
    """A use is worth its strength times BM25's rarity: the term's, or its own word's if that is more common."""
    groups = term.forms, term.respellings, term.related, term.linked
    which, rows = scope.find([word for group in groups for word in group])
    group = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    strengths = np.array([strength for group in groups for strength in group.values()], np.float32)
    holders = np.bincount(which, minlength=len(group))
    own = min(int(holders[(group == 0) & (strengths == 1)].sum()), scope.count)
    if own:
        strengths[group == 1] = 0
    full = rarity(max(own, 1), max(scope.count, 1))
    rarities = np.array([min(rarity(count, scope.count), full) for count in holders.tolist()], np.float32)
    values = (term.weight * strengths * rarities)[which]
    counted = values > 0
    return Matches(rows[counted], values[counted], np.maximum(group - 1, 0)[which[counted]], term.weight * full)
