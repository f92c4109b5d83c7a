"""Grouping the questions that ask the same."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.helpdesk.questions import Inquiry

SAME_QUESTION = 0.7
# A word that opens more groups than this says nothing about which of them a question belongs to.
COMMON = 200


def same_questions(asked: Sequence[Inquiry]) -> list[list[Inquiry]]:
    """The groups that most people asked come first, and of those the latest. Each is in order of time."""
    counts = Counter(term for inquiry in asked for term in inquiry.terms)
    # Damped, or the very words that are asked about most would count for least.
    weights = {term: math.log(2 + len(asked) / count) for term, count in counts.items()}
    groups: list[list[Inquiry]] = []
    holding: defaultdict[str, list[int]] = defaultdict(list)

    def likeness(one: Inquiry, other: Inquiry) -> float:
        """Halfway between the cosine of their words and how much of the shorter one the longer holds."""
        shared, first, second = (
            sum(weights[term] for term in words) for words in (one.terms & other.terms, one.terms, other.terms)
        )
        return (shared / math.sqrt(first * second) + shared / min(first, second)) / 2

    for inquiry in asked:
        near = {at for term in inquiry.terms if len(holding[term]) <= COMMON for at in holding[term]}
        score, at = max(((likeness(inquiry, groups[at][0]), at) for at in near), default=(0, 0))
        if score >= SAME_QUESTION:
            groups[at].append(inquiry)
            continue
        for term in inquiry.terms:
            holding[term].append(len(groups))
        groups.append([inquiry])
    return sorted(groups, key=_rank, reverse=True)


def _rank(group: Sequence[Inquiry]) -> tuple[int, int, float]:
    return len({inquiry.message.speaker_id for inquiry in group}), len(group), group[-1].message.time.timestamp()
