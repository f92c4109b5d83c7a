"""Pulling a chat's messages apart into the conversations that ran side by side in it.

An episode is too coarse for a digest: a busy channel is one episode all day. So each message joins the strand of the
message that it replies to, of the person whom it names, of its speaker's last words, or of the words that it shares.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from kg.language import Language, Languages, is_question
from kg.memory.episodes import episodes_of
from kg.memory.extraction.own_words import LINK, without_blocks
from kg.search.text import fold, stems, stop_words, words
from kg.types.messages import Message

READ_CHARACTERS = 1_000
NAME = re.compile(r"[\w\[\]^`|{}-]+")
ATTACHED = re.compile(r"\[(?:file:|forwarded from) ")
# How long someone is taken to stay with a conversation, and how long after their last words they can be spoken to.
ATTENTION = timedelta(minutes=10)
WITHIN_CALL = timedelta(hours=1)
LOOK_BACK = 12
TAIL = 6
# With more people than this speaking at once, the next message is no longer likely to answer the last.
CALM_SPEAKERS = 4
# A message with fewer words of substance cannot be understood alone.
SELF_CONTAINED = 3


@dataclass(frozen=True, slots=True)
class DigestMessage:
    """A message, with what a digest needs to know of its words."""

    message: Message
    text: str
    """Without links, code, quotations and the name that it opens with."""
    terms: Mapping[str, str]
    """Its words of substance, by their stems."""
    names: frozenset[int]
    """The other speakers whom it names."""
    asks: bool
    language: Language

    @property
    def speaker(self) -> int:
        return self.message.speaker_id

    @property
    def has_substance(self) -> bool:
        return len(self.terms) >= SELF_CONTAINED


@dataclass(eq=False, slots=True)
class Strand:
    """One conversation among those that ran side by side."""

    lines: list[DigestMessage] = field(default_factory=list)
    speakers: dict[int, str] = field(default_factory=dict)

    def add(self, said: DigestMessage) -> None:
        self.lines.append(said)
        self.speakers[said.speaker] = said.message.speaker

    def shares(self, said: DigestMessage) -> int:
        """The words in common with its first message and its last few. A long strand has used nearly every word."""
        return len({term for line in (self.lines[0], *self.lines[-TAIL:]) for term in line.terms} & said.terms.keys())


def read(messages: Sequence[Message], languages: Languages, usual: Language) -> list[DigestMessage]:
    plain = {language: stop_words(language) | set(map(fold, language.common_words)) for language in languages.all}
    plain_stems = {language: set(stems(list(found), language.stemmer)) for language, found in plain.items()}
    called: dict[str, set[int]] = defaultdict(set)
    for speaker, name in {message.speaker_id: message.speaker for message in messages}.items():
        for token in NAME.findall(name)[:1]:
            called[_bare_name(token)].add(speaker)
    name_words = {word for name in {m.speaker for m in messages} for word in words(name)[:1]}
    found = []
    for message in messages:
        whole = LINK.sub(" ", without_blocks(message.text[:READ_CHARACTERS])).strip()
        language = languages.guess(whole) or usual
        names, text = _addressed(whole, called, plain[language])
        bare = NAME.sub(lambda token: " " if _bare_name(token[0]) in called else token[0], ATTACHED.sub(" ", text))
        kept = [w for w in words(bare) if w not in plain[language] and w not in name_words and _could_mean(w)]
        stemmed = zip(stems(kept, language.stemmer), kept, strict=True)
        terms = {stem: word for stem, word in stemmed if stem not in plain_stems[language]}
        found.append(
            DigestMessage(message, text, terms, names - {message.speaker_id}, is_question(text, language), language)
        )
    return found


def _bare_name(token: str) -> str:
    """People leave out the ornaments of a nickname."""
    return fold(token.strip("[]^`|{}-_") or token)


def _could_mean(word: str) -> bool:
    return len(word) > (2 if word.isascii() else 1) and not word.isdecimal() and "'" not in word


def _addressed(text: str, called: Mapping[str, set[int]], plain: frozenset[str]) -> tuple[frozenset[int], str]:
    """Whom it names, and the text after an opening "Ana:". A name that is also a word needs such a mark."""
    names: set[int] = set()
    start = 0
    for token in NAME.finditer(text):
        opens = token.start() <= 1 and text[token.end() : token.end() + 1] in (":", ",")
        name = _bare_name(token[0])
        if name in called and (opens or text[token.start() - 1 : token.start()] == "@" or name not in plain):
            names |= called[name]
            start = token.end() + 1 if opens else start
    return frozenset(names), text[start:].strip()


def strands_of(lines: Sequence[DigestMessage]) -> list[Strand]:
    """The lines come oldest first. A thread is one strand, with the message that it hangs from."""
    by_id = {said.message.id: said for said in lines}
    roots = {(said.message.chat_id, said.message.thread) for said in lines}
    of_message: dict[tuple[int, str | None], Strand] = {}
    for episode in episodes_of(said.message for said in lines):
        room = _Room()
        for message in episode.messages:
            said, key = by_id[message.id], (message.chat_id, message.outside_id)
            if message.thread is not None:
                strand = of_message.setdefault((message.chat_id, message.thread), Strand())
            elif key in roots:
                strand = of_message.get(key) or Strand()
            else:
                strand = of_message.get((message.chat_id, message.reply_to)) or room.strand_for(said) or Strand()
            strand.add(said)
            of_message[key] = strand
            room.note(said, strand)
    strands = list(dict.fromkeys(of_message.values()))
    for strand in strands:
        strand.lines.sort(key=lambda said: (said.message.time, said.message.id))
    return strands


def is_calm(nearby: Sequence[DigestMessage], said: DigestMessage) -> bool:
    close = (other for other in nearby if abs(said.message.time - other.message.time) <= ATTENTION)
    return len({other.speaker for other in close}) <= CALM_SPEAKERS


class _Room:
    """Who was last in which strand."""

    def __init__(self) -> None:
        self._recent: list[tuple[DigestMessage, Strand]] = []
        self._last: dict[int, tuple[DigestMessage, Strand]] = {}
        self._opened: dict[int, Strand] = {}

    def note(self, said: DigestMessage, strand: Strand) -> None:
        self._recent = [*self._recent[1 - LOOK_BACK :], (said, strand)]
        self._last[said.speaker] = said, strand
        if strand.lines[0] is said:
            self._opened[said.speaker] = strand

    def strand_for(self, said: DigestMessage) -> Strand | None:
        """None if it begins a new one."""
        own = self._strand_of(said.speaker, said, WITHIN_CALL)
        for person in sorted(said.names):
            if theirs := self._strand_of(person, said, WITHIN_CALL):
                # Those who help move between strands, and those who asked stay in theirs.
                asked_here = own is self._opened.get(said.speaker) and own is self._strand_of(said.speaker, said)
                stays = own and (person in own.speakers or asked_here) and theirs is not self._opened.get(person)
                return own if stays else theirs
        if is_calm([other for other, _ in self._recent], said):
            return self._in_turn(said)
        if own and own is self._strand_of(said.speaker, said):
            asks_anew = (
                said.asks and len(said.terms) > SELF_CONTAINED and not own.shares(said) and len(own.speakers) > 1
            )
            if own is self._opened.get(said.speaker) and not asks_anew:
                return own
            if own.shares(said) or not said.has_substance:
                return self._echoed(said, 2) or own
        elif own and own.shares(said) > 1:
            return own
        return None if said.asks and said.has_substance else self._echoed(said, 2)

    def _in_turn(self, said: DigestMessage) -> Strand | None:
        """Where few are speaking, a message follows on from the last unless its words say otherwise."""
        if not self._recent:
            return None
        before, strand = self._recent[-1]
        answers = before.asks and before.speaker != said.speaker and not said.asks
        if echoed := self._echoed(said, 2 if answers or said.asks else 1):
            return echoed
        return strand if answers or not said.has_substance or strand.shares(said) else None

    def _strand_of(self, person: int, now: DigestMessage, within: timedelta = ATTENTION) -> Strand | None:
        if person not in self._last:
            return None
        said, strand = self._last[person]
        return strand if now.message.time - said.message.time <= within else None

    def _echoed(self, said: DigestMessage, least: int) -> Strand | None:
        """The strand of the recent message with which it shares the most words."""
        shared = [(len(other.terms.keys() & said.terms.keys()), strand) for other, strand in reversed(self._recent)]
        count, strand = max(shared, key=lambda pair: pair[0], default=(0, None))
        return strand if count >= least else None
