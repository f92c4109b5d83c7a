"""What a period came to, worked out with no model: its news, decisions, tasks, open questions, topics and links."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from bot.digests.news import news_in
from bot.digests.points import DigestPoint, KnownPoints
from bot.digests.strands import (
    LOOK_BACK,
    READ_CHARACTERS,
    WITHIN_CALL,
    DigestMessage,
    Strand,
    is_calm,
    read,
    strands_of,
)
from kg.language import Language, Languages, is_done, is_refusal, is_thanks
from kg.memory.extraction.own_words import without_blocks
from kg.types.messages import Message

KEYWORDS = 3
# Of a sentence's words, more than this share are stop words. Of pasted output, fewer.
PROSE_SHARE = 0.2
# More words than this make a message no better a gist.
TELLING_WORDS = 6
# "Who has the cellar key?" has this many words of substance, and stands alone where few are speaking.
QUESTION_WORDS = 2
# Five messages of substance among four people weigh this much.
LONG_TALK = 10
URL = re.compile(r"https?://[^\s<>\"`|]{1,500}")


@dataclass(frozen=True, slots=True)
class DigestTopic:
    """One conversation, told by one of its messages."""

    gist: DigestMessage
    keywords: Sequence[str]
    speakers: Sequence[str]
    """Whoever said the most comes first."""
    size: int


@dataclass(frozen=True, slots=True)
class SharedLink:
    """An address, and the first message that gave it."""

    url: str
    said: DigestMessage


@dataclass(frozen=True, slots=True)
class Outline:
    """A digest's content. Each list has the most important first."""

    points: Mapping[str, Sequence[DigestPoint]]
    """By section."""
    topics: Sequence[DigestTopic]
    links: Sequence[SharedLink]

    def __bool__(self) -> bool:
        """False for a quiet period: one of greetings and thanks, or of nothing. What is overdue is no news of it."""
        return bool(self.topics or self.links or any(self.points[name] for name in self.points if name != "overdue"))


def outline_of(messages: Sequence[Message], known: KnownPoints, languages: Languages, usual: Language) -> Outline:
    """The messages come oldest first. Where the record has read them it has the say, and elsewhere Kith guesses."""
    lines = read(messages, languages, usual)
    strands = strands_of(lines)
    points = defaultdict(list, {name: list(section) for name, section in known.sections.items()})
    for said in _unanswered(lines, strands):
        if said.message.id not in known.recorded:
            points["questions"].append(DigestPoint(said.message.text if said.names else said.text, said.message))
    told = {point.message.id for section in points.values() for point in section}
    news = news_in(lines, told.union(known.recorded, known.remarks))
    points["news"] += [DigestPoint(said.text, said.message) for said in news]
    told.update(said.message.id for said in news)
    if news or known.recorded:
        # Beside news, a conversation is worth a line only if it was a long one and nothing of it has been told.
        untold = (strand for strand in strands if all(said.message.id not in told for said in strand.lines))
        topics = _topics([strand for strand in untold if _weight(strand) >= LONG_TALK], told)
    else:
        topics = _topics(strands, told)
    return Outline(points, topics, _links(strands))


def unanswered_in(messages: Sequence[Message], languages: Languages, usual: Language) -> list[Message]:
    lines = read(messages, languages, usual)
    return [said.message for said in _unanswered(lines, strands_of(lines))]


def _topics(strands: Sequence[Strand], told: set[int]) -> list[DigestTopic]:
    spread = Counter(term for strand in strands for term in {t for said in strand.lines for t in said.terms})
    rarity = {term: math.log(1 + len(strands) / count) for term, count in spread.items()}
    ranked = sorted(strands, key=_weight, reverse=True)
    return [topic for strand in ranked if (topic := _topic(strand, rarity, told))]


def _weight(strand: Strand) -> float:
    return sum(said.has_substance for said in strand.lines) * math.sqrt(len(strand.speakers))


def _topic(strand: Strand, rarity: Mapping[str, float], told: set[int]) -> DigestTopic | None:
    """Its gist is the message that has the most of the words which set this conversation apart from the others."""
    candidates = [said for said in strand.lines if said.has_substance and said.message.id not in told]
    if not candidates:
        return None
    uses = Counter(term for said in strand.lines for term in said.terms)
    users = Counter(term for term, _ in {(term, said.speaker) for said in strand.lines for term in said.terms})
    weight = {term: math.log(0.2 + count) * math.sqrt(users[term]) * rarity[term] ** 2 for term, count in uses.items()}

    def telling(at: int) -> float:
        """A conversation is best told by the words that began it: early, put to everyone, and not pasted."""
        said = candidates[at]
        score = sum(sorted((weight[term] for term in said.terms), reverse=True)[:TELLING_WORDS])
        score *= (0.5 if said.names else 1) * (1 if _is_prose(said) else 0.2) * (1.5 if said.asks else 1)
        return score * (1 if said.speaker == strand.lines[0].speaker else 0.5) / math.sqrt(1 + at)

    gist = candidates[max(range(len(candidates)), key=telling)]
    near = {term for said in strand.lines if not said.terms.keys().isdisjoint(gist.terms) for term in said.terms}
    repeated = sorted(term for term in near if uses[term] > 2 and (users[term] > 1 or term in gist.terms))
    repeated.sort(key=lambda term: -weight[term] * (2 if term in gist.terms else 1))
    spelled = {term: word for said in (*reversed(strand.lines), gist) for term, word in said.terms.items()}
    speakers = Counter(said.speaker for said in strand.lines)
    names = [strand.speakers[speaker] for speaker, _ in speakers.most_common()]
    return DigestTopic(gist, [spelled[term] for term in repeated[:KEYWORDS]], names, len(strand.lines))


def _is_prose(said: DigestMessage) -> bool:
    written = said.text.lower().split()
    return sum(word in said.language.stop_words for word in written) >= PROSE_SHARE * len(written)


def _unanswered(lines: Sequence[DigestMessage], strands: Sequence[Strand]) -> list[DigestMessage]:
    """In doubt a question counts as answered. One for each asker, and those put to everyone come first."""
    strand_of = {said.message.id: strand for strand in strands for said in strand.lines}
    last_named = {(said.message.chat_id, person): said.message.time for said in lines for person in said.names}
    replied_to = {(said.message.chat_id, said.message.reply_to) for said in lines}
    streams: dict[tuple[int, str | None], list[DigestMessage]] = defaultdict(list)
    for said in lines:
        streams[said.message.chat_id, said.message.thread].append(said)
    found: dict[int, DigestMessage] = {}
    for stream in streams.values():
        for at, said in enumerate(stream):
            message = said.message
            if not (said.asks and len(said.terms) >= QUESTION_WORDS and message.kind == "said") or message.to_kith:
                continue
            if (message.chat_id, message.outside_id) in replied_to:
                continue
            if (named := last_named.get((message.chat_id, said.speaker))) and named >= message.time:
                continue
            before, after = stream[max(at - LOOK_BACK, 0) : at], stream[at + 1 : at + 1 + LOOK_BACK]
            follows_on = not said.has_substance or (named and message.time - named < WITHIN_CALL)
            if follows_on and not is_calm([*before, *after], said):
                continue  # In a crowd, it leans on what was said before, or on help that they were getting.
            if not _taken_up(said, strand_of[message.id], before, after):
                found[said.speaker] = max(found.get(said.speaker, said), said, key=lambda one: len(one.terms))
    return sorted(found.values(), key=lambda said: (bool(said.names), -said.message.time.timestamp()))


def _taken_up(
    question: DigestMessage, strand: Strand, before: Sequence[DigestMessage], after: Sequence[DigestMessage]
) -> bool:
    position = (question.message.time, question.message.id)
    for said in reversed(strand.lines):
        if (said.message.time, said.message.id) <= position:
            break
        if said.speaker != question.speaker or _settles(said):
            return True
    others = [said for said in after if said.speaker != question.speaker]
    if any(said.speaker in question.names or len(said.terms.keys() & question.terms.keys()) > 1 for said in others):
        return True
    if is_calm([*before, *after], question):
        return any(not said.asks and not said.names and not said.has_substance for said in others[:1])
    # In a crowd, a question from the middle of a conversation makes no sense to those who were not in it.
    opens = next(said for said in strand.lines if said.has_substance) is question
    return len(strand.speakers) > 1 or bool(question.names) or not opens


def _settles(said: DigestMessage) -> bool:
    """Whether the asker says that they need no answer any more."""
    parts = re.split(r"[.,!]", said.text)
    return any(says(part, said.language) for part in parts for says in (is_thanks, is_done, is_refusal))


def _links(strands: Sequence[Strand]) -> list[SharedLink]:
    """Those whose address tells what they are come first, then those that more people shared, then the later."""
    found: dict[str, SharedLink] = {}
    sharers: dict[str, set[int]] = defaultdict(set)
    for said in (said for strand in strands for said in strand.lines):
        for url in _urls(said.message.text):
            found.setdefault(url, SharedLink(url, said))
            sharers[url].add(said.speaker)

    def rank(shared: SharedLink) -> tuple[bool, int, float]:
        worded = len(re.findall(r"[A-Za-z][a-z]{3,}", urlsplit(shared.url).path)) > 1
        return worded, len(sharers[shared.url]), shared.said.message.time.timestamp()

    return sorted(found.values(), key=rank, reverse=True)


def _urls(text: str) -> Iterator[str]:
    for found in URL.finditer(without_blocks(text[: READ_CHARACTERS * 4])):
        url = found[0].rstrip(".,;:!?'*_]")
        url = url.rstrip(").,") if url.count(")") > url.count("(") else url
        try:
            if urlsplit(url).hostname:
                yield url
        except ValueError:
            continue
