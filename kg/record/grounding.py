"""Holding the model's entries to the episode: what it does not support is dropped."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta

from kg.language import Languages
from kg.language.times.tokens import vocabulary
from kg.record.terms import stems_of
from kg.record.writing import KINDS, Draft, Transcript
from kg.search.text import fold, words
from kg.text import one_line, storable
from kg.types.messages import Message
from kg.types.record import EntryKind, NewEntry, Party

LONGEST_TEXT = 400
LONGEST_SUBJECT = 60
LONGEST_SEARCH_WORDS = 160
MOST_PEOPLE = 8
MOST_SOURCES = 12
# A day this near can be named without its number: "tomorrow", "in three weeks".
NEAR_DAYS = 35
FURTHEST_DAYS = 3_650
# A message that alone holds this many of an entry's words is one of its sources, whatever the model says.
BORROWED_WORDS = 3
# Names are inflected, and shortened: "Miguel" and "Migue", "Миша" and "Мише".
NAME_LETTERS = 3
NUMBER = re.compile(r"\d+")
THOUSANDS = re.compile(r"(?<=\d)[.,' \u00a0\u202f](?=\d{3}(?!\d))")
ISO_DAY = re.compile(r"\b\d{4}-\d\d-\d\d\b")
CAPITALISED = re.compile(r"(?<=[^\W\d_] )[A-ZÀ-ÞА-Я][^\W\d_]{2,}")
# Kith answers these itself, and does what they ask through its tools.
NOT_FROM_REQUESTS = ("question", "task", "item")


class Grounding:
    """The checks for the entries of one call. `members` are the chat's people, each with the names that they go by."""

    def __init__(self, transcript: Transcript, members: Mapping[int, Sequence[str]], languages: Languages) -> None:
        self._transcript = transcript
        self._languages = languages
        own, lines = transcript.own_words, transcript.lines
        self._stems = {message: stems_of(text) for message, text in own.items()}
        self._numbers = {message: _numbers(text) for message, text in own.items()}
        self._days = sorted({message.time.astimezone(transcript.zone).date() for message in lines})
        shown = " ".join([lines[0].chat, *(message.speaker for message in lines), *own.values()])
        self._shown_numbers = _numbers(shown)
        self._openings = {word[:NAME_LETTERS] for word in words(shown)}
        self._speakers = _by_name({message.speaker_id: [message.speaker] for message in lines})
        self._members = _by_name(members)

    def entries(self, drafts: Sequence[Draft], kinds: Collection[EntryKind]) -> list[NewEntry] | None:
        """Those to keep, each once. None if the model wrote some, and the episode supports none of them."""
        supported = [entry for draft in drafts if (entry := self.entry(draft))]
        if drafts and not supported:
            return None
        return list({entry.text: entry for entry in supported if entry.kind in kinds and self._is_new(entry)}.values())

    def _is_new(self, entry: NewEntry) -> bool:
        if entry.kind in NOT_FROM_REQUESTS and all(message.to_kith for message in entry.sources):
            return False
        return not all(message in self._transcript.context for message in entry.sources)

    def entry(self, draft: Draft) -> NewEntry | None:
        """None if it names a line, number, date or name that the episode does not have."""
        lines, text = self._transcript.lines, one_line(storable(draft.text))
        kind = next((kind for kind in KINDS if kind == draft.kind), None)
        if kind is None or not 0 < len(text) <= LONGEST_TEXT:
            return None
        if not draft.lines or not all(1 <= number <= len(lines) for number in draft.lines):
            return None
        subject = one_line(storable(draft.subject), LONGEST_SUBJECT)
        names = list(dict.fromkeys(filter(None, (one_line(storable(name), LONGEST_SUBJECT) for name in draft.who))))
        try:
            day = date.fromisoformat(draft.date) if draft.date else None
            days = [*filter(None, [day]), *map(date.fromisoformat, ISO_DAY.findall(text))]
        except ValueError:
            return None
        if not all(map(self._has_day, days)) or not self._has_numbers(f"{text} {subject}", days):
            return None
        if not all(map(self._has_name, [*names, *self._names_in(text)])):
            return None
        return NewEntry(
            kind=kind,
            text=text,
            sources=self._sources({lines[number - 1].id for number in draft.lines}, text),
            subject=subject,
            people=tuple(map(self._party, names[:MOST_PEOPLE])),
            day=day,
            search_words=one_line(storable(draft.words), LONGEST_SEARCH_WORDS),
        )

    def _has_day(self, day: date) -> bool:
        distance = min(abs((day - said).days) for said in self._days)
        is_edge = 1 in (day.day, (day + timedelta(days=1)).day) if distance < FURTHEST_DAYS else False
        return distance <= NEAR_DAYS or is_edge or (distance < FURTHEST_DAYS and str(day.day) in self._shown_numbers)

    def _has_numbers(self, text: str, days: Iterable[date]) -> bool:
        dated = {str(part) for day in (*self._days, *days) for part in (day.year, day.month, day.day)}
        known = self._shown_numbers | dated
        return all(_bare(number) in known for number in NUMBER.findall(THOUSANDS.sub("", text)))

    def _has_name(self, name: str) -> bool:
        return any(word[:NAME_LETTERS] in self._openings for word in words(name))

    def _names_in(self, text: str) -> list[str]:
        """The words that have a capital in mid-sentence. Where nouns or weekdays have one too, those are left out."""
        language = self._languages.guess(text)
        capitalised = CAPITALISED.findall(text)
        if language and language.data.get("capitalises_nouns"):
            return [word for word in capitalised if fold(word) in self._members]
        return [w for w in capitalised if not vocabulary(language or self._languages.get(None)).is_calendar_word(w)]

    def _sources(self, named: set[int], text: str) -> tuple[Message, ...]:
        """Whoever supplied the words is shown as a source, so nobody can have theirs put into another's mouth."""
        stems, numbers = {stem for stem in stems_of(text) if len(stem) > NAME_LETTERS}, _numbers(text)
        for message in named:
            stems, numbers = stems - self._stems[message], numbers - self._numbers[message]
        suppliers = set()
        for message in sorted(self._stems, key=lambda message: -len(stems & self._stems[message])):
            if len(stems & self._stems[message]) >= BORROWED_WORDS or numbers & self._numbers[message]:
                suppliers.add(message)
                stems, numbers = stems - self._stems[message], numbers - self._numbers[message]
        kept = suppliers | set(sorted(named)[-MOST_SOURCES:])
        return tuple(message for message in self._transcript.lines if message.id in kept)

    def _party(self, name: str) -> Party:
        """A name means a speaker of the episode, or else a member of the chat, if it fits just one."""
        key = fold(name).removeprefix("@")
        bearers = self._speakers.get(key) or self._members.get(key, set())
        return Party(name, next(iter(bearers)) if len(bearers) == 1 else None)


def _by_name(people: Mapping[int, Sequence[str]]) -> dict[str, set[int]]:
    bearers = defaultdict(set)
    for person, names in people.items():
        for name in names:
            for alias in (name, *name.split()[:1]):
                bearers[fold(alias)].add(person)
    return dict(bearers)


def _numbers(text: str) -> set[str]:
    """`1,500` gives 1, 500 and 1500, since only the language tells which is meant."""
    return set(map(_bare, NUMBER.findall(text) + NUMBER.findall(THOUSANDS.sub("", text))))


def _bare(number: str) -> str:
    return number.lstrip("0") or "0"
