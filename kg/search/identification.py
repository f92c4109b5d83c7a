"""Telling which language a message is in, of all that people commonly write, and which one a chat or person uses."""

import re
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from kg.language.languages import DEFAULT_CODE, GUESS_CHARACTERS, Languages
from kg.language.text import words_of
from kg.search.languages import search_languages
from kg.types.language import WrittenLanguage

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

# The model knows 140. Those left out are seldom written in chats, and draw short messages away from their neighbours.
CODES = """
    af am ar az be bg bn ca cs cy da de el en es et eu fa fi fr ga gu he hi hr hu hy id is it ja ka kk km kn ko lo lt lv
    mk ml mn mr my ne nl no pa pl pt ro ru si sk sl sq sr sv sw ta te th tl tr uk ur uz vi zh
"""
NO_PROSE = re.compile(r"`[^`]*`|\[file: .*|[\"“«„][^\"“”«»]{0,200}[\"”»“]|(?<!\S)[!-~]*[@#/\\_=<>|\d][!-~]*")
FEWEST_WORDS = 3
FEWEST_BYTES = 12
"""Four Chinese characters, which stand without spaces."""
FEWEST_ENGLISH = 2
"""One common word tells nothing, since most are words of several languages."""
LEAST_PROBABILITY = 0.5
PLAUSIBLE = 0.2
WINDOW = 20
"""The latest messages that count."""
LEAD = 1.5
"""How much more of them another language needs to take over, so that a bilingual chat does not swing to and fro."""

_loading = threading.Lock()


def identify(text: str, languages: Languages) -> str | None:
    """The language's code, or None where the text is too short or too mixed to tell. The first use takes a moment."""
    prose = NO_PROSE.sub(" ", text[:GUESS_CHARACTERS])
    words = words_of(prose)
    letters = "".join(words)
    if len(letters.encode()) < FEWEST_BYTES or (len(words) < FEWEST_WORDS and letters.isascii()):
        return None
    guessed, english = languages.guess(prose), languages.get(DEFAULT_CODE)
    own = sum(word in english.common_words for word in words)
    foreign = _foreign([word for word in words if word not in english.common_words], languages)
    # The model takes 65 MB, so it is loaded only for words that show some sign of another language.
    if foreign <= own / 2 or (own >= len(words) / 2 and guessed is english):
        return DEFAULT_CODE if own >= FEWEST_ENGLISH else None
    with _loading:
        model = _model()
    probabilities: dict[str, float] = dict(model.rank(" ".join(words)))
    code, probability = next(iter(probabilities.items()))
    # The model wavers between neighbours on a few words. Kith's word lists settle that, unless they default.
    if guessed and guessed is not english and probabilities.get(guessed.code, 0) >= max(PLAUSIBLE, probability / 2):
        return guessed.code
    return code if probability >= LEAST_PROBABILITY else None


def _foreign(words: Sequence[str], languages: Languages) -> int:
    """How many of them have letters beyond English ones, or are common words of some other language."""
    stopped_in, known = search_languages(languages).stopped_in, [one.common_words for one in languages.all]
    return sum(
        not word.isascii() or (len(word) > 1 and (stopped_in(word) > 0 or any(word in common for common in known)))
        for word in words
    )


def after(known: WrittenLanguage, codes: Iterable[str]) -> WrittenLanguage:
    """What is known once messages in these languages have followed."""
    code, recent = known.code, known.recent
    for latest in codes:
        recent = (*recent, latest)[-WINDOW:]
        counts = Counter(recent)
        if counts[latest] > LEAD * counts[code or ""]:
            code = latest
    return WrittenLanguage(code, recent)


@cache
def _model() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    whole = LanguageIdentifier.from_model_file(MODEL_FILE)
    whole.set_languages(CODES.split())
    # Made anew, since that one would keep the weights of all the other languages in memory.
    tables = (whole.nb_ptc, whole.nb_pc, whole.nb_classes, whole.tk_nextmove, whole.tk_output)
    return LanguageIdentifier(*tables, norm_probs=True, tk_row=whole.tk_row)
