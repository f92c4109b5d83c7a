"""Telling news from chatter with no model: by words of change and announcement, dates, figures and names."""

import re
from collections.abc import Collection, Sequence

from bot.digests.strands import LOOK_BACK, DigestMessage, is_calm
from kg.language import has_time_word, speaks_of_self
from kg.search.text import fold

# A word of change alone is not enough, and nor is a figure. It takes two such signs.
LEAST_NEWS = 2.25
FULL_STATEMENT = 7
FIGURE = re.compile(r"\d[\d.,:]*")
PROPER_NAME = re.compile(r"(?<=[^\W\d_] )[A-ZÀ-ÞА-Я][a-zß-ÿа-я]{2,}")


def news_in(lines: Sequence[DigestMessage], told: Collection[int]) -> list[DigestMessage]:
    """The weightiest first. Those in `told` have a place in the digest already."""
    weights = {}
    for at, said in enumerate(lines):
        if said.message.id not in told and (weight := newsworthiness(said)) >= LEAST_NEWS:
            nearby = [o for o in lines[max(at - LOOK_BACK, 0) : at + LOOK_BACK] if _same_stream(o, said)]
            # In a crowd, most figures and changes are those of one person's problem.
            if weight >= 2 * LEAST_NEWS or not _is_crowd(nearby, said):
                weights[at] = weight
    return [lines[at] for at in sorted(weights, key=lambda at: (-weights[at], -at))]


def newsworthiness(said: DigestMessage) -> float:
    """How much it reads like something that the whole group should know."""
    if said.asks or said.message.to_kith or len(said.terms) < 2:
        return 0
    text, language = said.text, said.language
    folded = fold(text)
    weight = 1.5 * min(len(language.cue("news").findall(folded)), 2)
    weight += 1.5 * min(len(said.terms), FULL_STATEMENT) / FULL_STATEMENT
    weight += 0.75 * bool(language.cue("settling").search(folded)) + 0.5 * bool(language.cue("group").search(folded))
    weight += (0, 1, 1.5)[min(len(FIGURE.findall(text)), 2)] + 0.75 * has_time_word(text, language)
    weight += 0.75 * bool(not language.data.get("capitalises_nouns") and PROPER_NAME.search(text))
    weight -= 0.5 * bool(speaks_of_self(text, language) and not language.cue("group").search(folded))
    return weight - bool(language.cue("banter").search(folded)) - 0.5 * bool(said.names)


def _same_stream(one: DigestMessage, other: DigestMessage) -> bool:
    return (one.message.chat_id, one.message.thread) == (other.message.chat_id, other.message.thread)


def _is_crowd(nearby: Sequence[DigestMessage], said: DigestMessage) -> bool:
    """Many speak at once, and have to name whom they mean."""
    return not is_calm(nearby, said) and 5 * sum(bool(other.names) for other in nearby) > len(nearby)
