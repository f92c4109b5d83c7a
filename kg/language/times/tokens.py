"""Cuts a text into words and numbers, and looks up what each can mean in a time."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import product
from string import ascii_lowercase
from typing import Any

from kg.language.languages import Language
from kg.language.text import fold
from kg.language.times.zones import cities, written_zone

Meanings = Mapping[str, Any]
"""For each kind of thing that a word can be, its value as that: "second" is `{"unit": "second", "ordinal": 2}`."""

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
"""In these scripts each character is looked up on its own, since nothing marks where a word ends."""
ATOM = re.compile(
    r"(?P<zone>(?:utc|gmt) ?[+−-] ?\d\d?(?::?\d\d)?(?!\d)"
    r"|(?:africa|america|asia|atlantic|australia|europe|indian|pacific)/[a-z_/-]{2,30})"
    r"|(?P<iso>\d{4}(?P<mark>[/-])\d\d?(?P=mark)\d\d?(?!\d))(?:t(?=\d))?"
    r"|(?P<clock>\d\d?[:：] ?\d\d(?::00)?(?![\d:]))"
    r"|(?P<dated>\d\d?(?P<dot>[./-])\d\d?(?P=dot)(?:\d{4}|\d\d)(?![\d/]|\.\d)|\d\d?\.\d\d?\.(?!\d)|\d\d?/\d\d?(?![\d/]))"
    r"|(?P<decimal>\d{1,3}(?:\.\d\d?|,5)(?![\d:]|[.,]\d))"
    r"|(?P<code>\d+(?:[./:]\d+)+|\d{5,}|[#$€£@]\w*[^\W\d]\w*|[#$€£]\d+|\w+://\S+)"
    rf"|(?P<number>\d+)|[{UNSPACED}]|[^\W\d_{UNSPACED}]+|\S"
)
CHOICE = re.compile(r"\(([^()]*)\)")
MARKS = {
    "comma": ",，、/",
    "through": "-–—",
    "dash": "-–—",
    "stop": ".:;!?。：；！？¿¡",
    "filler": "()",
    "and": "&",
    "at": "@",
}
HOURS, MINUTES, DAYS, YEARS = range(25), range(60), range(1, 32), range(1900, 2200)
SHORTEST_MISSPELLING = 5
LIKENESS = 0.8


@dataclass(frozen=True, slots=True)
class Token:
    """A word, a phrase, a number or a mark. One that means nothing in a time has no meanings."""

    meanings: Meanings
    start: int
    end: int

    @property
    def is_plain(self) -> bool:
        """Whether it is an ordinary word, as "meeting" and "London" are too."""
        return self.meanings.keys() <= {"occasion", "city", "rising", "correction", "part_noun"}

    def has(self, *kinds: str) -> bool:
        return not self.meanings.keys().isdisjoint(kinds)


@dataclass(slots=True)
class _Phrases:
    """A tree of phrases, word by word. A phrase stands for one token, or for several if it is short for them."""

    tokens: list[dict[str, Any]] = field(default_factory=list)
    longer: dict[str, "_Phrases"] = field(default_factory=dict)
    is_one_word: bool = False
    """It mixes figures and letters, and is something else with a space: "2day" is no "2 day"."""

    def entry(self, phrase: str) -> list[dict[str, Any]]:
        node = self
        for atom in ATOM.finditer(fold(phrase)):
            if atom[0] != "-" or node is self:
                node = node.longer.setdefault(_bare(atom[0]), _Phrases())
        node.tokens = node.tokens or [{}]
        node.is_one_word = bool(re.fullmatch(r"\d[a-z]+|[a-z]+\d", phrase))
        return node.tokens

    def longest(self, words: list[str], atoms: list[re.Match[str]], start: int) -> tuple[int, list[dict[str, Any]]]:
        node, found = self, (start, self.tokens)
        for position in range(start, len(words)):
            if words[position] == "-" and node is not self:
                continue
            if (following := node.longer.get(words[position])) is None:
                break
            node = following
            if node.tokens and not (node.is_one_word and atoms[start].end() < atoms[position].start()):
                found = (position + 1, node.tokens)
        return found


@lru_cache(maxsize=20_000)
def _bare(word: str) -> str:
    """People leave accents out."""
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def spellings(listed: str) -> Iterator[str]:
    """`jede(n|r|), alle` is jeden, jeder, jede and alle."""
    for entry in listed.split(","):
        parts = [part.split("|") for part in CHOICE.split(entry)]
        yield from (" ".join("".join(choice).split()) for choice in product(*parts))


class Vocabulary:
    """A language's words for times: those of its `times.yaml`, and the names of months and weekdays from CLDR."""

    def __init__(self, language: Language) -> None:
        self.code = language.code
        self.habits: Mapping[str, Any] = language.data.get("time_habits", {})
        self.words: dict[str, dict[str, Any]] = {}
        """For each kind, the value of each spelling."""
        self._phrases = _Phrases()
        for kind, value, spelling in _entries(language):
            self.words.setdefault(kind, {})[spelling] = value
            self._phrases.entry(spelling)[0][kind] = value
        short = [(self.tokens(long), listed) for long, listed in language.data.get("time_phrases", {}).items()]
        self._misspellable = [
            (spelling, kind, value)
            for kind in ("weekday", "near_day", "month", "part")
            for spelling, value in self.words.get(kind, {}).items()
            if kind != "part" or spelling.isalpha()
        ]
        for tokens, listed in short:
            for spelling in spellings(listed):
                if (
                    spelling.isalpha()
                    and any(one.has("part", "clock") for one in tokens)
                    and not tokens[0].has("every")
                ):
                    self._misspellable.append((spelling, "vague", True))  # "tonigt" is not read, but it stops a time
                self._phrases.entry(spelling)[:] = [dict(token.meanings) for token in tokens]
        self._telling = frozenset(self._last_words(self._phrases)) - set(ascii_lowercase)

    def _last_words(self, node: _Phrases) -> Iterator[str]:
        for word, following in node.longer.items():
            kinds = {kind for token in following.tokens for kind in token}
            if kinds & {"month", "weekday", "unit", "near_day", "season", "weekend", "holiday"}:
                yield word
            yield from self._last_words(following)

    def is_calendar_word(self, word: str) -> bool:
        return any(
            fold(word) in self.words.get(kind, ()) for kind in ("month", "weekday", "near_day", "season", "unit")
        )

    def may_name_a_day(self, text: str) -> bool:
        """Far quicker than reading the text, and most messages name none."""
        words = re.findall(rf"[{UNSPACED}]|[^\W\d_{UNSPACED}]+", fold(text))
        return not self._telling.isdisjoint(words if text.isascii() else map(_bare, words)) or bool(
            re.search(r"\d", text)
        )

    def tokens(self, text: str, *, thorough: bool = False) -> list[Token]:
        """`thorough` also finds cities and misspelt days, which is too slow and too eager for every message."""
        atoms = list(ATOM.finditer(fold(text)))
        words = [atom[0] if atom[0].isascii() else _bare(atom[0]) for atom in atoms]
        tokens: list[Token] = []
        position = 0
        while position < len(atoms):
            atom = atoms[position]
            after, found = self._phrases.longest(words, atoms, position)
            if thorough and (city := _cities(self.code).longest(words, atoms, position))[0] > after:
                after, found = city
            if not found:
                after, found = position + 1, [self._unlisted(atom, thorough)]
            if words[after : after + 2] == ["'", "s"]:  # "Friday's dinner" is no time
                after, found = after + 2, [{}]
            tokens += (Token(_with_uses(each), atom.start(), atoms[after - 1].end()) for each in found)
            _join_number(tokens)
            _read_meridiem_mark(tokens)
            position = after
        return tokens

    def _unlisted(self, atom: re.Match[str], thorough: bool) -> dict[str, Any]:
        text = atom[0]
        if atom.lastgroup is None:
            return {kind: True for kind, marks in MARKS.items() if len(text) == 1 and text in marks} or (
                self._misspelt(text) if thorough else {}
            )
        if atom["zone"]:
            return {"zone": zone} if (zone := written_zone(text)) else {"vague": True}
        numbers = [int(digits) for digits in re.findall(r"\d{1,4}", text)]
        exact = {"exact": True} if text[0] == "0" else {}
        if atom["number"]:
            return {"number": numbers[0], "digits": len(text), **exact}
        if atom["clock"]:
            return {"clock": numbers[:2], **exact}
        if atom["iso"]:
            return {"date": dict(zip(("year", "month", "day"), numbers, strict=True))}
        if atom["dated"]:
            return self._date(text, numbers)
        if atom["decimal"]:
            dotted = {"dotted": numbers} if re.search(r"\.\d\d", text) else {}
            return {"decimal": float(text.replace(",", ".")), **dotted, **exact}
        return {"code": True} if text[0].isdecimal() else {}

    def _date(self, text: str, numbers: list[int]) -> dict[str, Any]:
        day, month, *year = numbers
        if "." in text and year and year[0] in range(30, 100):  # a version, such as 2.6.39
            return {"code": True}
        either = "/" in text and self.habits.get("month_first", False)
        if (either and day <= 12) or month > 12:
            day, month = month, day
        date = {"day": day, "month": month, **({"year": year[0]} if year else {})}
        if either and day != month and day <= 12:
            date["doubt"] = True
        if text.endswith("."):  # "at 8.30." ends a sentence
            return {"date": date, "dotted": numbers, **({} if self.habits.get("dotted_dates") else {"ambiguous": True})}
        # "1/2" is a half, and "5.1.24" a version.
        padded = self.habits.get("dotted_dates") and len(text) == len("01.01.24")
        is_plain = bool(year) and (year[0] in YEARS or "/" in text or padded)
        return {"date": date} if is_plain else {"date": date, "ambiguous": True}

    def _misspelt(self, word: str) -> dict[str, Any]:
        if len(word) < SHORTEST_MISSPELLING:
            return {}
        alike = sorted(
            (SequenceMatcher(None, word, spelling).ratio(), kind, value)
            for spelling, kind, value in self._misspellable
            if spelling[0] == word[0] and len(spelling) > SHORTEST_MISSPELLING and abs(len(spelling) - len(word)) < 3
        )
        if not alike or alike[-1][0] < LIKENESS:
            return {}
        best, kind, value = alike[-1]
        if any(best - ratio < 0.08 and other != [kind, value] for ratio, *other in alike):  # "thusday"
            return {"vague": True}
        return {kind: value, "ambiguous": True, "misspelt": True}


def _entries(language: Language) -> Iterator[tuple[str, Any, str]]:
    if not (listed := language.data.get("time_words")):
        return
    from babel import Locale, localedata

    if localedata.exists(language.code):
        locale = Locale(language.code)
        for kind, names in (("month", locale.months), ("weekday", locale.days)):
            for context in ("format", "stand-alone"):
                yield from ((kind, value, name.lower()) for value, name in names[context]["wide"].items())
    for kind, table in listed.items():
        for value, words in table.items() if isinstance(table, dict) else [(True, table)]:
            yield from ((kind, value, spelling) for spelling in spellings(words))


@cache
def vocabulary(language: Language) -> Vocabulary:
    return Vocabulary(language)


@cache
def _cities(code: str) -> _Phrases:
    phrases = _Phrases()
    for name, zone in cities(code).items():
        phrases.entry(name)[0]["city"] = zone
    return phrases


def _with_uses(meanings: Meanings) -> Meanings:
    """Adds what a number can be by its size, and what a unit is by its name."""
    if "unit" in meanings:
        meanings = {**meanings, f"{meanings['unit']}_unit": True}
    if meanings.get("ordinal") in DAYS:
        meanings = {**meanings, "day": meanings["ordinal"]}
    if (number := meanings.get("number")) is None:
        return meanings
    uses = {"hour": HOURS, "minute": MINUTES, "day": DAYS, "year": YEARS, "round": range(5, 60, 5)}
    found = {use: number for use, values in uses.items() if number in values}
    if meanings.get("digits", 0) > 2 and number // 100 in HOURS and number % 100 in MINUTES:
        found = {use: number for use in found if use == "year"} | {"military": number}
    return {**meanings, **found, "count": number}


def _read_meridiem_mark(tokens: list[Token]) -> None:
    """The last token is "am" in "7:45a" and "at 7a", but not in "at 7 a cake" or "flat 7a"."""
    if len(tokens) < 2 or not (last := tokens[-1]).has("meridiem_mark") or tokens[-2].end != last.start:
        return
    is_led = len(tokens) == 2 or not tokens[-3].is_plain
    if tokens[-2].has("clock", "dotted") or (is_led and tokens[-2].has("hour", "military")):
        tokens[-1] = replace(last, meanings={"meridiem": last.meanings["meridiem_mark"]})


def _join_number(tokens: list[Token]) -> None:
    """Makes one token of the last few if they are one number: "3rd", "twenty-first", "treinta y cinco"."""
    last = tokens[-1]
    if len(tokens) < 2 or not last.has("ordinal_mark", "number", "ordinal"):
        return
    before = tokens[-2]
    if last.has("ordinal_mark") and before.has("number") and before.end == last.start:
        # A full stop may as well end the sentence.
        kept = before.meanings if last.meanings["ordinal_mark"] == "perhaps" else {}
        meanings = {**kept, "ordinal": before.meanings["number"], "figures": True}
        tokens[-2:] = [Token(_with_uses(meanings), before.start, last.end)]
        return
    first = -3 if before.has("dash", "plus") and len(tokens) > 2 else -2
    tens, kind = tokens[first], "number" if last.has("number") else "ordinal"
    if tens.has("digits") or last.has("digits") or last.meanings.get(kind) not in range(1, 10):
        return
    value = tens.meanings.get("number")
    if value in range(20, 100, 10) or (value == 10 and tens.end == last.start):
        tokens[first:] = [replace(tens, meanings=_with_uses({kind: value + last.meanings[kind]}), end=last.end)]
