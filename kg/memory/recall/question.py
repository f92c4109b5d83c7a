"""Reading a question: its words, the people and days that it names, and what kind of answer it wants."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from dateutil.relativedelta import relativedelta

from kg.language import Language, Languages, Period, asks_when, find_periods, is_follow_up, speaks_of_self
from kg.language.text import normalise
from kg.language.times.tokens import vocabulary
from kg.memory.recall.periods import plain_period
from kg.memory.recall.query import Query
from kg.search.languages import SearchLanguage, search_languages
from kg.search.ranking import TimeSpan
from kg.search.text import fold, stems, words

# A longer text is a paste with a question at one end.
LONGEST_QUESTION = 1_000
MOST_TERMS = 32
EARLIER_TURNS = 2
EARLIER_WORDS = 10
SHORT_TURN = 4
LONGEST_ENTITY = 3
# "In May" may be any year's. The latest is likeliest.
EARLIER_YEARS = 10
YEAR = re.compile(r"\d{4}")

# How much a word of the question counts where it is not a plain keyword.
EARLIER_WORD = 0.7
COMMON_WORD = 0.6
NAME_OR_DATE_WORD = 0.2
EARLIER_YEAR = 0.8


@dataclass(frozen=True, slots=True)
class RecallQuestion:
    """A question as read from its text alone."""

    now: float
    text: str
    """With the turns that it leans on."""
    language: Language
    """Whose patterns read it."""
    searched_in: SearchLanguage
    """Whose stemmer and stop words apply to it."""
    words: Mapping[str, float]
    """Those worth searching for, with their weights."""
    kinds: Mapping[str, Sequence[str]]
    """For each of them, the kinds of statement that it may ask for."""
    earlier: Sequence[frozenset[str]]
    """Those of them that come from each earlier turn."""
    capitals: frozenset[str]
    spans: Sequence[TimeSpan]
    of_self: bool
    when: bool
    of_past: bool
    """Whether it asks how things were before."""

    @property
    def possible_names(self) -> list[str]:
        """In the order asked. "Will" and "May" are names only when written so."""
        said = dict.fromkeys(map(_bare, words(self.text)))
        return [word for word in said if word in self.words or word in self.capitals]

    @property
    def entities(self) -> list[str]:
        """Every run of words that could be an entity's key."""
        found = [word.strip('.,;:!?()"“”') for word in self.text.split()]
        runs = (found[at : at + size] for size in range(1, LONGEST_ENTITY + 1) for at in range(len(found) - size + 1))
        keys = {normalise(" ".join(run)) for run in runs if fold(run[-1]) not in self.searched_in.stop_words}
        return sorted(key for key in keys if key and key.isprintable())


def read_query(query: Query, languages: Languages, now: datetime) -> RecallQuestion:
    text = _shortened(query.text)
    guessed = languages.guess(text)
    language = guessed or languages.get(None)
    searched_in = search_languages(languages).guess(words(text), guessed.code if guessed else "")
    periods = find_periods(text, now.astimezone(query.zone), language)
    weights = {word: COMMON_WORD if word in language.common_words else 1.0 for word in _keywords(text, searched_in)}
    for period in periods:
        weights |= {word: NAME_OR_DATE_WORD for word in words(text[slice(*period.span)]) if word in weights}
    spans = [span for period in periods for span in _spans(period, text, language)]
    if not spans and (plain := plain_period(words(text), now.astimezone(query.zone), searched_in)):
        spans = [plain.span]
        weights |= dict.fromkeys(weights.keys() & plain.words, NAME_OR_DATE_WORD)
    whole, turns = text, []
    if query.earlier and is_follow_up(text, language):
        earlier = [_shortened(turn) for turn in query.earlier[-EARLIER_TURNS:]]
        for turn in earlier:
            theirs = [word for word in dict.fromkeys(_keywords(turn, searched_in)) if word not in weights]
            theirs = theirs[:EARLIER_WORDS]
            # A long reply as a whole counts for no more than a short question.
            weights |= dict.fromkeys(theirs, EARLIER_WORD * min(SHORT_TURN / max(len(theirs), 1), 1))
            turns.append(frozenset(theirs))
        whole = " ".join([*earlier, text])
    kept = list(weights.items()) or [(word, 1.0) for word in words(text)]
    if len(kept) > MOST_TERMS:
        kept = kept[: MOST_TERMS // 2] + kept[-MOST_TERMS // 2 :]
    return RecallQuestion(
        now=now.timestamp(),
        text=whole,
        language=language,
        searched_in=searched_in,
        words=dict(kept),
        kinds={word: _kinds_asked_by(language).get(stems([word], language.stemmer)[0], ()) for word, _ in kept},
        earlier=turns,
        capitals=_capitals(whole),
        spans=spans,
        of_self=speaks_of_self(whole, language),
        when=asks_when(text, language),
        of_past=bool(language.cue("asks_past").search(text.lower())),
    )


def _shortened(text: str) -> str:
    half = LONGEST_QUESTION // 2
    return text if len(text) <= LONGEST_QUESTION else f"{text[:half]} {text[-half:]}"


def _bare(word: str) -> str:
    return word.removesuffix("'s")


def _keywords(text: str, language: SearchLanguage) -> list[str]:
    return [_bare(word) for word in words(text) if language.stop_words.isdisjoint((word, _bare(word)))]


def _capitals(text: str) -> frozenset[str]:
    """The words that are written as names. A capital at the start of the text tells nothing."""
    written = [word for word in text.split()[1:] if word[0].isupper()] + re.findall(r"@\w+", text)
    return frozenset(map(_bare, words(" ".join(written))))


def _spans(period: Period, text: str, language: Language) -> Iterator[TimeSpan]:
    yield TimeSpan(period.start.timestamp(), period.end.timestamp())
    wording = text[slice(*period.span)].lower()
    if not YEAR.search(wording) and any(
        word in vocabulary(language).words.get("month", ()) for word in re.findall(r"\w+", wording)
    ):
        for years in range(1, EARLIER_YEARS + 1):
            back = relativedelta(years=years)
            yield TimeSpan((period.start - back).timestamp(), (period.end - back).timestamp(), EARLIER_YEAR)


@cache
def _kinds_asked_by(language: Language) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for kind, topic in language.data.get("topics", {}).items():
        for stem in dict.fromkeys(stems(words(topic), language.stemmer)):
            kinds.setdefault(stem, []).append(kind)
    return kinds
