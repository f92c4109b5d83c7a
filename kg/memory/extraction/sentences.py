"""Cuts a message down to the sentences in which its sender asserts something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from kg.language import Language
from kg.language.files import any_of, entries
from kg.language.text import fold
from kg.memory.extraction.own_words import hide_quotations

LONGEST_SENTENCE = 1000
"""Characters. What runs on for longer without a stop is a paste, and only its opening is read."""
AFTERTHOUGHT = 40
"""The characters after a sentence in which a "just kidding" is looked for."""

# A full stop ends no sentence inside a word, after a title, or after the day in some languages' dates.
END = re.compile(
    rf"(?![^.!?…\n。！？؟।])(?:{''.join(f'(?<!{before})' for before in entries('no_sentence_end'))}"
    r"(?<![.!?…])[.!?…]++(?=[\s\"')\]*_]|I\b|$)"
    r"|\.{2,}+|[。！？؟।]++|\n|$)"
)
QUESTION_MARKS = frozenset("?？؟")
# Emphasis, struck-out text, notes in square brackets, a list's bullet, and a mention of whoever is addressed.
MARKUP = re.compile(
    r"(?=[\W_])(?:\*+|~~[^~]{1,200}~~|(?<!\w)_|_(?!\w)|\[[^\[\]]{0,300}\]|^\W{0,3}[-•] "
    rf"|^@\S{{1,40}}[,:]? (?=(?i:{any_of('first_person')})\b))"
)
BACKTICK_APOSTROPHE = re.compile(r"(?<=\w)`(?=\w)")
TOKEN = re.compile(r"(?<![\w'’/-])[^\W\d_]+(?:['’][^\W\d_]+)?(?![\w/-])")
LETTERS = re.compile(r"[^\W\d_]+")
COMMA = re.compile(rf"[,;:–—] ?| - | (?={any_of('conjunction')} )")


@dataclass(frozen=True)
class Sentence:
    """One sentence of a message."""

    text: str
    """With contractions written out, and without any part that asks, supposes or reports."""
    whole: str
    """In lower case, with those parts."""


def split(text: str) -> Iterator[tuple[int, int, bool]]:
    """Each sentence's start and end, and whether a question mark closes it."""
    start = 0
    for end in END.finditer(text):
        if end.start() > start:
            yield start, end.start(), not QUESTION_MARKS.isdisjoint(end[0])
        start = end.end()


def assertions(text: str, language: Language) -> Iterator[Sentence]:
    if "\n" in text and (reported := language.cue("reported_block").search(fold(text))):
        text = text[: reported.start()]
    text = hide_quotations(text)
    for start, end, is_asked in split(text):
        written = text[start:end][:LONGEST_SENTENCE]
        if (is_asked and not COMMA.search(written)) or not _may_state(written, language):
            continue
        if language.cue("taken_back").match(fold(text[end : end + AFTERTHOUGHT])):
            continue
        sentence = spell_out(written, language)
        folded = fold(sentence)
        if asserted := sentence[: asserted_length(folded, is_asked, language)].rstrip(" ,"):
            for pattern, replacement in _rewrites(language):
                if pattern.search(asserted):  # far quicker than a substitution that finds nothing
                    asserted = pattern.sub(replacement, asserted)
            yield Sentence(asserted, folded)


@cache
def _rewrites(language: Language) -> list[tuple[re.Pattern[str], str]]:
    return [(language.compile(source, re.IGNORECASE), replacement) for source, replacement in language.data["rewrites"]]


def _may_state(sentence: str, language: Language) -> bool:
    return not language.statement_words.isdisjoint(LETTERS.findall(fold(sentence)))


def asserted_length(folded: str, is_asked: bool, language: Language) -> int:
    """How much of a sentence comes before any part that asks, supposes or reports."""
    if language.cue("retraction").search(folded):
        return 0
    length = _before_question(folded, is_asked, language)
    hedge = language.cue("hedge").search(folded, 0, length)
    return hedge.start() if hedge else length


def spell_out(sentence: str, language: Language) -> str:
    """The sentence without markup, and with its contractions written out."""
    spellings = language.data["spellings"]
    plain = " ".join(MARKUP.sub("", sentence.strip()).split())
    plain = BACKTICK_APOSTROPHE.sub("'", plain) if "`" in plain else plain
    if spellings.keys().isdisjoint(fold(plain).replace(",", " ").split()):
        return plain
    return TOKEN.sub(lambda word: spellings.get(fold(word[0]), word[0]), plain)


def _before_question(folded: str, is_asked: bool, language: Language) -> int:
    """How much of the sentence comes before its question: in "I prefer tea, do you?" some, in "I prefer tea?" none."""
    question = language.cue("question")
    if question.match(folded):
        return 0
    if not is_asked:
        return len(folded)
    clauses = (comma for comma in COMMA.finditer(folded) if question.match(folded, comma.end()))
    return next((comma.start() for comma in clauses), 0)
