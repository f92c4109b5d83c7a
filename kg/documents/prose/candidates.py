"""Finding the stretches of a sentence that are written like names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from kg.documents.prose.layout import WRAP
from kg.documents.prose.lexicon import Lexicon
from kg.memory.extraction.entities import CAPITAL

LONGEST_NAME = 120
SPACE = f" {WRAP}*+"
WORD = re.compile(r"[^\s,]+")
OPENING = re.compile(r"(?:^\W*(?:\w{1,3}[.)]\s+)?|[:;•–—]\s*|\s--?\s+|\(\w{1,3}\)\s+)[\"“‘'(]?$")
LOWER_CASE_WORD = re.compile(r"(?<!\S)[a-z]{4,}")
INITIALS = re.compile(rf"(?:{CAPITAL}\.)+")
MODEL = re.compile(r"\W+(?!19\d\d|20\d\d)\d{3,5}")
BRACKETED = re.compile(rf"{SPACE}\(([A-Z]{{3,8}})\)")
SMALL_WORDS = re.compile(r"(?:\s++[a-z]{2,3}){1,2}\s++")
NUMBER = re.compile(rf"(?:{SPACE}|-)\d{{1,5}}(?:[.-]\d{{1,3}})?\b")


@dataclass(frozen=True, slots=True)
class Candidate:
    """Capitalised words that may be a name."""

    start: int
    end: int
    words: tuple[str, ...]
    opens: bool
    """It begins a sentence or a clause, which would explain its first capital."""
    in_title: bool
    """It stands in a heading or among words that all have capitals."""
    titled: bool = False
    """A person's title stands before it."""

    @property
    def name(self) -> str:
        return " ".join(self.words)


def candidates_in(prose: str, start: int, stop: int, lexicon: Lexicon) -> Iterator[Candidate]:
    """Those of the sentence between the offsets, in order."""
    in_title = prose[start] == "#" or not (
        LOWER_CASE_WORD.search(prose, start, stop) or _is_sentence(prose[start:stop], lexicon)
    )
    for first, last in _runs(prose, start, stop, lexicon):
        opens = bool(OPENING.search(prose[start:first] if first - start < 12 else "x" + prose[first - 11 : first]))
        words = list(WORD.finditer(prose, first, last))
        is_whole = prose[start] == "#" or BRACKETED.match(prose, last)
        for part, titled in _between_titles(words, lexicon):
            if kept := _trimmed(part, opens and not is_whole and part[0] is words[0], lexicon):
                texts = tuple(word[0] for word in kept)
                found = Candidate(
                    kept[0].start(), kept[-1].end(), texts, opens and kept[0] is words[0], in_title, titled
                )
                yield _with_number(found, prose, lexicon)


def _is_sentence(text: str, lexicon: Lexicon) -> bool:
    """A short one, such as "Used by Cyc.", has no long word in lower case either, but is no "Grant of Rights."."""
    words = text.rstrip(".").split()
    small = [word for word in words if word.islower()]
    is_title = lexicon.words["small_words"].issuperset(small) and all(lexicon.is_ordinary(w.lower()) for w in words)
    return text.endswith(".") and bool(small) and (not is_title or words[-1] in lexicon.known)


@cache
def _run_pattern(lexicon: Lexicon) -> re.Pattern[str]:
    odd = sorted((name for name in lexicon.known if "/" in name or not name[0].isalpha()), key=len, reverse=True)
    short = "|".join(word.capitalize() for word in lexicon.words["abbreviations"] if "." not in word and word != "no")
    particle = f"(?:{'|'.join(lexicon.words['particles'])}|&){SPACE}"
    word = (
        rf"(?:{'|'.join(map(re.escape, odd))}|(?:{CAPITAL}\.){{1,4}}(?={SPACE}(?:{particle})?{CAPITAL}|(?<=\.\w\.))"
        rf"|(?:{short})\."
        rf"|[a-z]{{0,3}}{CAPITAL}\w{{0,40}}+(?:(?:[-&'’](?={CAPITAL})|-(?=\d)|\.(?=\w))\w{{1,40}}+){{0,4}}+(?:\+\+|#)?)"
    )
    legal = "|".join(form for each in lexicon.words["legal_forms"] for form in (each.capitalize(), each.upper()))
    return re.compile(
        rf"`[^`\n]{{1,200}}`|(?<![\w@.\\#=$%&-])(?<![a-z0-9~.]/)(?<! /)"
        rf"(?P<run>{word}(?:{SPACE}(?:{particle}){{0,2}}{word}){{0,7}}(?:,{SPACE}(?:{legal}|Jr|Sr)\b\.?)?)(?![\w=\\(]|::|/[a-z])"
    )


def _runs(prose: str, start: int, stop: int, lexicon: Lexicon) -> list[tuple[int, int]]:
    """Two are one if the first calls for more: "University" "of" "Oslo"."""
    runs: list[tuple[int, int]] = []
    is_continued = False
    for match in _run_pattern(lexicon).finditer(prose, start, stop):
        if not match["run"]:
            continue
        is_short = runs and match.end() - runs[-1][0] < LONGEST_NAME
        if is_short and len(gap := prose[runs[-1][1] : match.start()].replace(WRAP, "")) <= len(" for the "):
            last, words = prose[slice(*runs[-1])].split()[-1].lower(), match[0].lower().split()
            whole = " ".join(prose[runs[-1][0] : match.end()].split())
            goes_on = last in lexicon.words["continued"] and lexicon.cue("continuation").fullmatch(gap)
            # "Institute of Standards and Technology", but not "University of Oslo and Acme".
            lists = is_continued and lexicon.cue("conjunction").fullmatch(gap)
            if goes_on or (lists and all(map(lexicon.is_ordinary, (last, *words)))) or whole in lexicon.known:
                runs[-1], is_continued = (runs[-1][0], match.end()), True
                continue
        runs.append(match.span())
        is_continued = False
        if acronym := BRACKETED.match(prose, match.end()):
            runs = _spelled_out(runs, acronym[1], prose)
    return runs


def _spelled_out(runs: list[tuple[int, int]], acronym: str, prose: str) -> list[tuple[int, int]]:
    """An acronym shows where the name before it begins: "Software in the Public Interest (SPI)"."""
    for at in range(len(runs) - 2, max(len(runs) - 4, -1), -1):
        if not SMALL_WORDS.fullmatch(prose, runs[at][1], runs[at + 1][0]):
            break
        if abbreviates(acronym, prose[runs[at][0] : runs[-1][1]].removeprefix("The ")):
            return [*runs[:at], (runs[at][0], runs[-1][1])]
    return runs


def _between_titles(words: list[re.Match[str]], lexicon: Lexicon) -> Iterator[tuple[list[re.Match[str]], bool]]:
    """In "Acme CEO Ana Lima" there are two names, and the second is a person's."""
    folded = [word[0].lower().rstrip(".") for word in words]
    at = max((at for at, word in enumerate(folded) if word in lexicon.words["titles"]), default=None)
    is_surname = at == len(words) - 1 and folded[0] in lexicon.given_names  # "Stephen King"
    if at is None or is_surname or folded[-1] in lexicon.heads or folded[-1] in lexicon.weak_heads:
        yield words, False
        return
    before = words[:at]
    while before and (word := before[-1][0].lower().rstrip(".")) not in lexicon.weak_heads | lexicon.heads:
        if not (lexicon.is_ordinary(word) or word in lexicon.words["titles"]) or before[-1][0] in lexicon.known:
            break
        before.pop()
    yield from ((part, titled) for part, titled in ((before, False), (words[at + 1 :], True)) if part)


def _trimmed(words: list[re.Match[str]], opens: bool, lexicon: Lexicon) -> list[re.Match[str]]:
    """Without the words at its ends that have their capitals for another reason."""
    words = list(words)
    while words and " ".join(word[0] for word in words) not in lexicon.known:
        if _is_no_start(words, opens, lexicon):
            words, opens = words[1:], False
        elif _is_no_end(words, lexicon):
            words.pop()
        else:
            break
    return words


def _is_no_start(words: list[re.Match[str]], opens: bool, lexicon: Lexicon) -> bool:
    first, rest = words[0][0].lower(), [word[0] for word in words[1:]]
    if rest and first in lexicon.given_names and not lexicon.is_ordinary(rest[0].lower()):
        return False
    if (
        first in lexicon.function_words
        or first == "&"
        or (first in lexicon.calendar and words[0][0] not in lexicon.known)
    ):
        return True
    if first in lexicon.words["openers"] or (first in lexicon.words["particles"] and words[0][0].islower()):
        return True
    if (
        not rest
        or first in lexicon.words["particles"]
        or (rest[-1].lower().rstrip(".") in lexicon.heads and not first.endswith("ing"))
    ):
        return False
    if first in lexicon.peoples:
        return rest[0].lower() in lexicon.given_names
    if words[0][0].isupper() and len(first) > len("THE") and lexicon.is_ordinary(first) and not rest[0].isupper():
        return words[0][0] not in lexicon.known  # "NOTE Redis is"
    is_plain = lexicon.is_ordinary(first) and words[0][0][1:].islower() and words[0][0] not in lexicon.known
    # "Modern Python has" names Python, but "Blue Harbor is" names no harbour.
    is_before_name = not lexicon.is_ordinary(rest[0].lower()) or rest[0] in lexicon.known
    return is_plain and first not in lexicon.leads and (first.endswith("ing") or (opens and is_before_name))


def _is_no_end(words: list[re.Match[str]], lexicon: Lexicon) -> bool:
    last = words[-1][0].lower()
    if len(words) > 1 and words[-2][0].lower() in lexicon.given_names and not last.isupper() and len(last) > 2:
        return last in lexicon.function_words
    if last in lexicon.heads or last in lexicon.weak_heads:
        return False
    # "SQL Database" and "Rust Async" name nothing but SQL and Rust.
    is_language = len(words) == 2 and lexicon.type_of(words[0][0]) in ("technology/standard", "technology/language")
    if is_language and lexicon.is_ordinary(last) and not lexicon.is_ordinary(words[0][0].lower()):
        return True
    is_generic = words[-1][0][:2].isupper() and lexicon.generic_acronyms & {last, last.removesuffix("s")}
    if is_generic and len(words) == 2 and (lexicon.type_of(words[0][0]) or "").startswith(("place", "organization")):
        return last in lexicon.words["interfaces"]  # "IBM PC"
    is_small = last in lexicon.function_words or words[-1][0] in lexicon.words["particles"] or last == "&"
    return bool(is_generic) or is_small or last in lexicon.calendar


def _with_number(candidate: Candidate, prose: str, lexicon: Lexicon) -> Candidate:
    """ "RFC 2822" and "Intel 8086" are each one name. Elsewhere a number is a version or a year, and is left out."""
    number = NUMBER.match(prose, candidate.end)
    is_model = number and lexicon.known.get(candidate.name) == "organization/company" and MODEL.fullmatch(number[0])
    if number and (is_model or candidate.name.lower() in lexicon.words["numbered"]):
        return replace(candidate, end=number.end(), words=(*candidate.words, number[0].strip(f" -{WRAP}")))
    if len(candidate.words) == 1 and len(candidate.name) == len("C.") and INITIALS.fullmatch(candidate.name):
        return replace(candidate, end=candidate.end - 1, words=(candidate.name[0],))
    return candidate


def abbreviates(short: str, long: str) -> bool:
    """Whether `short` is made of the first letters of the words of `long`, with or without its small words."""
    words = re.findall(r"[^\W_]+", long)
    letters = re.sub(r"\W", "", short).lower()
    capitals = "".join(filter(str.isupper, long)).lower()
    initials = ("".join(word[0] for word in words).lower(), "".join(w[0] for w in words if w[0].isupper()).lower())
    return len(words) > 1 and len(letters) > 1 and letters in (capitals, *initials)
