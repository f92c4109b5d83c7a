"""Which playbooks a message calls for, and which of those fit the budget."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.playbooks.files import Playbook
from kg.search.text import stems, terms, words
from kg.tokens import BYTES_PER_TOKEN, count_tokens, cut_to_tokens

TOPIC, KEYWORD, TITLE_WORD, SUMMARY_WORD = 2.0, 1.0, 0.5, 0.3
SHORTEST_WORD = 4
# Parts a phrase whose halves may stand anywhere in the message: "claude + gemini".
BOTH = " + "
# A topic, or a keyword with some support, loads the whole text. A keyword alone earns the summary.
FULL_SCORE = 1.5
MOST_FULL, MOST_SUMMARIES = 3, 8
FULL_TOKENS = 15_000 // BYTES_PER_TOKEN
# Less of a playbook than this is worth no more than its summary.
SMALLEST_EXCERPT = 500
# What the prompt puts around each playbook.
FRAME_TOKENS = 12
# The question is at one end of a long paste, and the middle would match everything.
END_CHARACTERS = 1500
FILLER = frozenset(
    words(
        "a about after all also an and any are as at be been before but by can could do does each for from get has "
        "have help how i if in into is it its just like make may me more most my need new no not of on one only or "
        "other our should so some such than that the their them then there these they this those to up use used "
        "user using very want was we were what when whenever where which while who why will with would you your"
    )
)


@dataclass(frozen=True)
class Scored:
    """`matched` holds the topics and keywords that were found. With none, loose words alone made the score."""

    playbook: Playbook
    score: float
    matched: tuple[str, ...]


@dataclass(frozen=True)
class Selection:
    """The playbooks that a prompt gets, in full or as summaries."""

    full: tuple[Playbook, ...] = ()
    summaries: tuple[Playbook, ...] = ()


@dataclass(frozen=True)
class Cues:
    """What leads to one playbook. A phrase is keyed by its parts, each as its stems with a space around each."""

    playbook: Playbook
    phrases: dict[tuple[str, ...], tuple[str, float]]
    title: frozenset[str]
    summary: frozenset[str]


def cues_of(playbook: Playbook, topics: Sequence[str] | None) -> Cues:
    """A playbook that the topic map leaves out has its name as its topic, and pairs of words from its summary."""
    keywords = list(playbook.keywords)
    if topics is None:
        topics = [playbook.name, playbook.title]
        keywords += [" ".join(pair) for pair in pairwise(words(playbook.summary)) if FILLER.isdisjoint(pair)]
    weighted = [(phrase, KEYWORD) for phrase in keywords] + [(phrase, TOPIC) for phrase in topics]
    phrases = {
        tuple(map(_spaced, phrase.split(BOTH))): (phrase, weight) for phrase, weight in weighted if words(phrase)
    }
    return Cues(playbook, phrases, _long_words(playbook.title), _long_words(playbook.summary))


def score(text: str, library: Iterable[Cues]) -> list[Scored]:
    """Every playbook that scores at all, best first."""
    if len(text) > 2 * END_CHARACTERS:
        text = f"{text[:END_CHARACTERS]}\n{text[-END_CHARACTERS:]}"
    spaced, loose = _spaced(text), _long_words(text)
    scored = []
    for cues in library:
        matched = dict(found for key, found in cues.phrases.items() if all(part in spaced for part in key))
        total = sum(matched.values()) + TITLE_WORD * len(loose & cues.title) + SUMMARY_WORD * len(loose & cues.summary)
        if total:
            scored.append(Scored(cues.playbook, round(total, 1), tuple(matched)))
    return sorted(scored, key=lambda one: (-one.score, one.playbook.name))


def choose(scored: Sequence[Scored], pinned: Sequence[Playbook], default: Playbook | None, tokens: int) -> Selection:
    matches = [one for one in scored if one.matched]
    strong = [one.playbook for one in matches if one.score >= FULL_SCORE] or ([default] if default else [])
    wanted = list(dict.fromkeys([*pinned, *strong]))
    full: list[Playbook] = []
    for playbook in wanted[:MOST_FULL]:
        room = min(FULL_TOKENS, tokens - _cost(playbook, ""))
        # Only the first choice is worth having in part.
        if min(count_tokens(playbook.body), FULL_TOKENS) <= room or (not full and room >= SMALLEST_EXCERPT):
            full.append(replace(playbook, body=cut_to_tokens(playbook.body, room)))
            tokens -= _cost(playbook, full[-1].body)
    loaded = {playbook.name for playbook in full}
    summaries: list[Playbook] = []
    for playbook in dict.fromkeys([*wanted, *(one.playbook for one in matches)]):
        cost = _cost(playbook, playbook.summary)
        if playbook.name not in loaded and cost <= tokens and len(summaries) < MOST_SUMMARIES:
            summaries.append(playbook)
            tokens -= cost
    return Selection(tuple(full), tuple(summaries))


def _cost(playbook: Playbook, text: str) -> int:
    return FRAME_TOKENS + count_tokens(playbook.name + playbook.title) + count_tokens(text)


def _spaced(text: str) -> str:
    return f" {' '.join(terms(text))} "


def _long_words(text: str) -> frozenset[str]:
    return frozenset(
        stems([word for word in words(text) if len(word) >= SHORTEST_WORD and word not in FILLER], "english")
    )
