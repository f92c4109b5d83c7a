"""What must hold after any crash, judged from what people said, what they now see, and what is on disk."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from bot.outbound.posts import UNFINISHED

Conversation = tuple[str, str, str | None]
"""A platform, a room and a thread."""

NUMBER = re.compile(r"\b(?:question|Remark) (\d+)")
OPENING = re.compile(r"Answer to ([\d ]+)\.")
CLOSING = re.compile(r"End of ([\d ]+)\.\Z")


@dataclass(frozen=True)
class Said:
    number: int
    """Counts up through the whole run, and stands in the message's text."""
    speaker: str
    where: Conversation
    answer_in: Conversation | None = None
    """Set for a question."""


@dataclass
class Record:
    said: list[Said] = field(default_factory=list)
    stored: list[int] = field(default_factory=list)
    """The messages' numbers, in the order of their rows."""
    shown: list[tuple[Conversation, str]] = field(default_factory=list)
    """Kith's messages as they now read, in the order in which they first appeared."""
    notices: frozenset[str] = frozenset()
    """The texts that may stand in the place of an answer."""
    acknowledged: set[str] = field(default_factory=set)
    on_disk_at_the_kill: set[str] = field(default_factory=set)
    """Those of the acknowledged that were on disk at the first kill after their acknowledgement."""
    damage: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def answer_to(numbers: Sequence[str], filler: str) -> str:
    return f"Answer to {' '.join(numbers)}. {filler} End of {' '.join(numbers)}."


def _numbers(pattern: re.Pattern[str], text: str) -> list[int]:
    return [int(number) for found in pattern.findall(text) for number in found.split()]


def _grouped(pairs: Iterable[tuple[Conversation | None, object]]) -> dict[Conversation, list]:
    groups = defaultdict(list)
    for conversation, value in pairs:
        if conversation:
            groups[conversation].append(value)
    return groups


def acknowledged_too_early(record: Record) -> Iterator[str]:
    """Looked at apart, since reading the history afterwards would hide it."""
    for key in sorted(record.acknowledged - record.on_disk_at_the_kill):
        yield f"{key} was acknowledged, and was not on disk"


def not_stored_once(record: Record) -> Iterator[str]:
    times = Counter(record.stored)
    for said in record.said:
        if times[said.number] != 1:
            yield f"message {said.number} in {said.where} is stored {times[said.number]} times"


def unanswered(record: Record) -> Iterator[str]:
    """A notice names no question. It stands between the answers around it, for what one person asked in a row."""
    shown = _grouped(record.shown)
    for conversation, questions in _grouped((said.answer_in, said) for said in record.said).items():
        texts = shown[conversation]
        begun = {number for text in texts for number in _numbers(OPENING, text)}
        ends = {number: at for at, text in enumerate(texts) for number in _numbers(CLOSING, text) if number in begun}
        start, waiting = 0, []
        for question in (*questions, None):
            if question and question.number not in ends:
                waiting.append(question)
                continue
            end = ends[question.number] if question else len(texts)
            notices = sum(text in record.notices for text in texts[start:end])
            if notices < len(list(groupby(said.speaker for said in waiting))):
                yield f"{notices} notices and no answer for {[said.number for said in waiting]} in {conversation}"
            start, waiting = end, []


def out_of_order(record: Record) -> Iterator[str]:
    where = {said.number: said.where for said in record.said}
    stored = _grouped((where[number], number) for number in dict.fromkeys(record.stored))
    answered = _grouped((place, number) for place, text in record.shown for number in _numbers(CLOSING, text))
    for done, conversations in (("stored", stored), ("answered", answered)):
        for conversation, numbers in conversations.items():
            for first, second in pairwise(numbers):
                if first > second and (done == "stored" or numbers.index(second) > numbers.index(first)):
                    yield f"{first} was {done} before {second} in {conversation}"


CHECKS = {
    "on disk before it is acknowledged": acknowledged_too_early,
    "stored once": not_stored_once,
    "an answer or a notice": unanswered,
    "in order": out_of_order,
    "integrity": lambda record: record.damage,
    "no unforeseen error or exit": lambda record: record.errors,
}


def failures(record: Record) -> dict[str, list[str]]:
    return {name: found for name, check in CHECKS.items() if (found := list(check(record)))}


def tally(record: Record, platform: str) -> dict[str, int]:
    """A repeat is a whole message that is shown again. A draft is an unfinished one that was left beside its reply."""
    said = [one for one in record.said if one.where[0] == platform]
    texts = [text for where, text in record.shown if where[0] == platform]
    finished = [text for text in texts if not text.endswith(UNFINISHED)]
    parts = Counter((edge, found) for text in finished for edge in (OPENING, CLOSING) for found in edge.findall(text))
    replies = {found for edge, found in parts if edge is CLOSING}
    return {
        "messages": len(said),
        "questions": sum(one.answer_in is not None for one in said),
        "replies": len(replies),
        "notices": sum(text in record.notices for text in texts),
        "repeated replies": sum(max(parts[OPENING, found], parts[CLOSING, found]) > 1 for found in replies),
        "stray drafts": len(texts) - len(finished),
    }
