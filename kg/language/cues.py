"""Yes-or-no questions about a message."""

import re

from kg.language.languages import NEVER, Language
from kg.language.text import fold, words_of

SHORT_REPLY_CHARACTERS = 100
"""Anything longer says more than "yes", "no" or "thanks"."""
FOLLOW_UP_WORDS = 10
"""A longer question carries enough words of its own to search by."""

QUESTION_MARK = re.compile(r"[?？؟](?![\w=&])")
SENTENCE_START = re.compile(r"^\W*|[.!\n] *(?=\w)")
# What is left of a short reply without its punctuation, mentions and skin tones: words and emoji.
REPLY_TOKEN = re.compile(r"(?<![@\w])\w+(?:'\w+)?|[+-]1|[?\u2600-\u27bf\U0001f300-\U0001f3fa\U0001f400-\U0001faff]")


def is_question(text: str, language: Language) -> bool:
    """Whether any sentence asks something, with or without its question mark."""
    if QUESTION_MARK.search(text):
        return True
    folded, opening = fold(text), language.cue("question")
    return any(opening.match(folded, start.end()) for start in SENTENCE_START.finditer(folded))


def asks_when(text: str, language: Language) -> bool:
    return bool(language.cue("asks_when").search(fold(text)))


def has_time_word(text: str, language: Language) -> bool:
    return bool(language.cue("time_word").search(fold(text)))


def speaks_of_self(text: str, language: Language) -> bool:
    return bool(language.cue("self").search(fold(text)))


def is_follow_up(text: str, language: Language) -> bool:
    """Whether the text leans on the turns before it: "and where was that?"."""
    words = words_of(text)
    return len(words) <= FOLLOW_UP_WORDS and bool(language.cue("follow_up").search(" ".join(words)))


def is_assent(text: str, language: Language) -> bool:
    """Whether the text says yes and nothing else. "Yes, but not today" does not."""
    return says_only("assent", text, language)


def is_refusal(text: str, language: Language) -> bool:
    return says_only("refusal", text, language)


def is_done(text: str, language: Language) -> bool:
    return says_only("done", text, language)


def is_thanks(text: str, language: Language) -> bool:
    """Whether the text thanks or acknowledges, and so needs no answer."""
    return says_only("thanks", text, language)


def says_only(reply: str, text: str, language: Language) -> bool:
    """Whether the text is made of that reply's phrases, with nothing between them but politeness."""
    if len(text) > SHORT_REPLY_CHARACTERS:
        return False
    tokens = " ".join(REPLY_TOKEN.findall(fold(text)))
    phrases = language.data.get("replies", {}).get(reply, NEVER)
    rest, found = language.compile(rf"(?<!\S)(?:{phrases})(?!\S)").subn("", tokens)
    return found > 0 and not language.cue("politeness").sub("", rest).strip()
