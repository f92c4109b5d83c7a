"""From a message to what the index keeps of it."""

from datetime import date

import regex

from kg.language import Language, Languages, find_periods, has_time_word, is_question, speaks_of_self
from kg.search.blocks import MOST_WORDS, IndexEntry, Trait
from kg.search.text import stop_words, words
from kg.types.extraction import Extraction
from kg.types.messages import NewMessage

EPOCH = date(1970, 1, 1)
# A message shows what kind it is in its opening. The rest of a pasted log need not be read by every pattern.
CUE_CHARACTERS = 2_000
MOST_TOLD_DAYS = 366
# A number, or a name within a sentence. After a capital, as in "Hey Sam", a name is seldom what the message is about.
DETAIL = regex.compile(r"\d|\b\p{Ll}++ [\"“„]?\p{Lu}\p{L}")


def kind_word(kind: str) -> str:
    """Indexes a message under a kind of statement. No word of a text starts with a space."""
    return f" {kind}"


def entry_of(message: NewMessage, found: Extraction, languages: Languages) -> IndexEntry:
    """Without its vector."""
    opening = message.text[:CUE_CHARACTERS]
    language = languages.guess(opening) or languages.get(None)
    said = words(message.text)
    asks, tells_time = is_question(opening, language), has_time_word(opening, language)
    traits = (
        (Trait.ASKS, asks),
        (Trait.TELLS_TIME, tells_time),
        (Trait.OF_SELF, speaks_of_self(opening, language)),
        (Trait.SPECIFIC, DETAIL.search(opening)),
        (Trait.STATES_FACT, found.statements),
        (Trait.ASKS_KITH, asks and message.to_kith and not found.statements),
        (Trait.BY_BOT, message.kind == "bot"),
        (Trait.NOTE, message.kind == "note"),
    )
    return IndexEntry(
        words=list(dict.fromkeys([*(kind_word(statement.kind) for statement in found.statements), *said]))[:MOST_WORDS],
        length=len(said) - sum(map(stop_words(language).__contains__, said)),
        traits=sum(trait for trait, holds in traits if holds),
        told=_told_days(message, opening, language) if tells_time else (0, 0),
    )


def _told_days(message: NewMessage, opening: str, language: Language) -> tuple[int, int]:
    for period in find_periods(opening, message.time, language):
        return (period.start.date() - EPOCH).days, min((period.end - period.start).days, MOST_TOLD_DAYS)
    return 0, 0
