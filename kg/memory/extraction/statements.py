"""Applies a language's statement rules to the sentences of a message."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from kg.language import Language, find_periods, has_time_word
from kg.language.languages import spans_of
from kg.language.text import fold, normalise
from kg.memory.extraction.known import USUAL_TOPICS, cities, countries, technology
from kg.memory.extraction.sentences import Sentence, assertions
from kg.memory.extraction.values import is_written_as_name, read_value, unquote
from kg.types.extraction import Statement

Rule = Mapping[str, Any]

# Unless a rule names its own. One with no value in it holds one thing at a time.
SLOTS = {
    "name": "name",
    "role": "role",
    "employer": "employer",
    "home": "home",
    "like": "taste:{value}",
    "dislike": "taste:{value}",
    "health": "health:{value}",
    "belonging": "belonging:{topic}",
    "plan": "plan:{value}",
    "commitment": "commitment:{value}",
    "activity": "activity:{value}",
    "decision": "decision:{value}",
    "fact": "fact:{value}",
}
INTENTIONS = ("plan", "commitment", "decision")
"""These do not hold when their sentence has a condition."""
DATED = ("plan", "commitment")
OTHER, PERHAPS_OTHER = "a name", "a name without its capital"
CONCRETE = re.compile(r"\d|\w[./@_]\w|(?<!\w)[A-ZÀ-ÖØ-Þ][a-zß-öø-ÿ]")


@dataclass(frozen=True)
class Found:
    """A statement that a pattern found."""

    statement: Statement
    name_type: str | None
    """The type of entity that its value names, if it is a name."""


def find_statements(text: str, speaker: str, time: datetime, language: Language) -> Iterator[Found]:
    for sentence in assertions(text, language):
        yield from _Reader(sentence, fold(sentence.text), speaker, time, language).read()


def split_decision(statement: Statement, phrase: str, language: Language) -> Statement:
    """Takes "use Postgres instead of MySQL for billing" apart, so that a later decision on billing replaces it."""
    folded = fold(phrase)
    match = next(filter(None, (language.compile(each).fullmatch(folded) for each in language.data["choices"])), None)
    parts = _groups(match, phrase) if match else {}
    value = parts.get("value", statement.value)
    usual = USUAL_TOPICS.get(normalise(value), value)
    if statement.negated:  # ruling one thing out leaves the topic's other decisions standing
        return replace(statement, value=value, slot=f"decision:{normalise(usual)}", replaces=normalise(value))
    topic = parts.get("topic") or parts.get("purpose") or usual
    replaces = normalise(parts["replaces"]) if "replaces" in parts else None
    return replace(statement, value=value, slot=f"decision:{normalise(topic)}", replaces=replaces)


def due_date(text: str, near: int, time: datetime, language: Language) -> datetime | None:
    """The last day of the coming period that is named nearest to that place in the text."""
    coming = [period for period in find_periods(text, time, language, prefer="future") if period.end > time]
    nearest = min(coming, key=lambda period: abs(period.span[0] - near), default=None)
    return nearest.end - timedelta(days=1) if nearest else None


@cache
def _openings(language: Language) -> list[re.Pattern[str]]:
    return [language.compile(group["opening"]) for group in language.data["statements"]]


@cache
def _rules(language: Language, group: int, about: str) -> list[tuple[re.Pattern[str], Rule]]:
    """The rules of a group that may speak of that subject, which is the speaker's pronoun or a kind of other."""

    def fits(rule: Rule) -> bool:
        if about == PERHAPS_OTHER:
            return rule.get("others") == "anyhow"
        return "others" in rule if about == OTHER else rule.get("of", about) == about

    return [(language.compile(r["match"]), r) for r in language.data["statements"][group]["rules"] if fits(r)]


def _groups(match: re.Match[str], original: str) -> dict[str, str]:
    return {name: unquote(original[span]) for name, span in spans_of(match).items()}


@dataclass(frozen=True)
class _Reader:
    sentence: Sentence
    folded: str
    speaker: str
    time: datetime
    language: Language

    def read(self) -> Iterator[Found]:
        reached = 0
        for start in (0, *(clause.end() for clause in self.language.cue("clause").finditer(self.folded))):
            for group, pattern in enumerate(_openings(self.language)):
                if start >= reached and (opening := pattern.match(self.folded, start)):
                    for found, end in self._after(opening, group):
                        reached = max(reached, end)
                        yield found

    def _after(self, opening: re.Match[str], group: int) -> Iterator[tuple[Found, int]]:
        """What is said of the opening's subject, which may serve several verbs: "I live in Porto and work at Acme"."""
        who = _groups(opening, self.sentence.text) if opening.lastindex else {}
        subject = who.get("other")
        about = OTHER if subject or "kin" in who else who.get("who", "").lower()
        if subject and "mention" not in who and not self._is_person(subject):
            if not self._may_be_person(subject):
                return
            about = PERHAPS_OTHER
        if "kin" in who:
            subject = self.language.data["someones"].format(subject=self.speaker, kin=who["kin"])
        position: int | None = opening.end()
        while position is not None:
            end = position
            for pattern, rule in _rules(self.language, group, about):
                if match := pattern.match(self.folded, position):
                    results = list(self._apply(rule, match, subject))
                    yield from results
                    end = results[-1][1] if results else end
                    if results and "also" not in rule:
                        break
            more = self.language.cue("next_verb").match(self.folded, end) if who else None
            position = more.end() if more else None

    def _is_person(self, name: str) -> bool:
        return all(is_written_as_name(word, self.language) for word in name.split()) and not (
            technology(name) or self.language.cue("inflected").search(name.split()[0][3:])
        )

    def _may_be_person(self, name: str) -> bool:
        return name.isalpha() and name.islower() and self._is_person(name.title())

    def _apply(self, rule: Rule, match: re.Match[str], subject: str | None) -> Iterator[tuple[Found, int]]:
        parts = _groups(match, self.sentence.text)
        if ("denies" if "not" in parts else "says") not in rule:
            return
        if rule["kind"] in INTENTIONS and self.language.cue("condition").search(self.sentence.whole):
            return
        if "needs" in rule and not self.language.compile(rule["needs"]).search(self.sentence.whole):
            return
        if "named" in parts and not self._is_named(parts["named"]):
            return
        shape = self.language.data["shapes"][rule["shape"]]
        captured = spans_of(match)["value"]
        start = captured.start
        while read := read_value(self.sentence.text[start : captured.stop], shape, self.language):
            value, end = read[0], start + read[1]
            if not self._fits(rule, value, is_others_name=subject is not None and "name" in shape):
                return
            yield Found(self._statement(rule, parts | {"value": value}, subject, end), shape.get("name")), end
            if "<list>" not in rule["match"] or not (item := self.language.cue("next_item").match(self.folded, end)):
                return
            # After a comma, a capitalised word is more often the person addressed: "I love jazz, Ana".
            if item[0] == ", " and self.sentence.text[item.end()].isupper() and not value[0].isupper():
                return
            following = self.folded[item.end() :].partition(" ")[0]
            if self.language.cue("phrase").search(fold(value)) and not self.language.cue("inflected").search(following):
                return
            start = item.end()

    def _is_named(self, name: str) -> bool:
        """At the start of a sentence one capital proves nothing: "Life is a journey"."""
        words = name.split()
        if any(fold(word) in self.language.common_words for word in words):
            return False
        return bool(technology(name)) or (name != name.lower() and not words[-1][len(words) == 1 :].islower())

    def _fits(self, rule: Rule, value: str, *, is_others_name: bool) -> bool:
        if ("capital" in rule or is_others_name) and not is_written_as_name(value, self.language):
            return rule["shape"] == "place" and (value in cities() or value in countries())
        if "technology" in rule:
            return bool(technology(value.split()[0]))
        if rule["shape"] == "company" and "capital" in rule:  # "I left London"
            return fold(value) not in cities() and fold(value) not in countries()
        if rule["kind"] == "belonging" and "capital" in rule and technology(value):
            return False
        return "concrete" not in rule or bool(CONCRETE.search(value)) or has_time_word(value, self.language)

    def _statement(self, rule: Rule, parts: dict[str, str], subject: str | None, end: int) -> Statement:
        kind, value = rule["kind"], parts["value"]
        subject = parts.get("thing") or parts.get("named") or subject
        keys = {"topic": normalise(value)} | {name: normalise(part) for name, part in parts.items()}
        wording = parts | {part: self._in_third_person(parts.get(part, "")) for part in ("article", "value")}
        wording["subject"] = subject or self.speaker
        wording["verb"] = parts.get("verb", "").lower()
        statement = Statement(
            kind,
            subject,
            rule.get("slot", SLOTS[kind]).format_map(keys),
            value,
            " ".join(rule["denies" if "not" in parts else "says"].format_map(wording).split()),
            # A dislike is a like denied: were it not, it would count as a repeat of the like in its slot.
            negated="not" in parts or kind == "dislike",
            due=self._due(end) if kind in DATED else None,
        )
        if kind == "decision":
            return split_decision(statement, rule.get("choice", "{value}").format(value=value), self.language)
        return statement

    def _due(self, end: int) -> datetime | None:
        turns = [turn.start() for turn in self.language.cue("next_matter").finditer(self.folded)]
        start = max((turn for turn in turns if turn < end), default=0)
        stop = min((turn for turn in turns if turn >= end), default=None)
        return due_date(self.sentence.text[start:stop], end - start, self.time, self.language)

    def _in_third_person(self, value: str) -> str:
        pronouns = self.language.data["pronouns"]
        return " ".join(
            pronouns[word].format(subject=self.speaker) if word in pronouns else word for word in value.split(" ")
        )
