"""Evidence as it is shown: quotations, packed by gain per token and arranged as excerpts in order of time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from itertools import starmap
from typing import Any

from kg.memory.episodes import SILENCE
from kg.memory.export import message_json
from kg.tokens import count_tokens, cut_to_tokens
from kg.types.messages import Message

# What a quotation's number and marks take, and a heading beside its chat's name.
LINE_TOKENS, HEADING_TOKENS = 4, 10
NAMED_REACTORS = 3
# No one message may crowd out the others.
LONGEST_SHARE = 0.25
SHORTEST_CUT = 24
# A longer message is no worse a buy than one of this length, or a pasted report would never be shown.
DEAREST = 120
# Each quotation costs attention as well as tokens, so an "ok" is no bargain.
ATTENTION = 4


@dataclass(frozen=True, slots=True)
class Lead:
    """A message that something other than search points to."""

    message_id: int
    gain: float
    """The chance that the answer needs it, from 0 to 1."""
    note: str = ""
    """Shown as a quotation below it."""
    sources: Sequence[int] = ()
    """The messages that the note was made from."""


@dataclass(frozen=True, slots=True)
class PastPart:
    """One thing that a message states and that no longer holds. The rest of the message may."""

    text: str
    until: datetime
    source: int
    """The message that this wording is from."""


@dataclass(frozen=True, slots=True)
class Quotation:
    """A message as evidence."""

    message: Message
    text: str
    """Its text, or the start of a long one."""
    gain: float
    position: int | None = None
    """Its place in the order of conversation, which tells neighbours. None where it is heard without them."""
    past: Sequence[PastPart] = ()
    reactions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The names of those who gave each."""
    leads: Sequence[Lead] = ()
    """Those with a note."""

    @property
    def has_remarks(self) -> bool:
        return bool(self.past or self.reactions or self.leads)

    @property
    def tokens(self) -> int:
        own = count_tokens(self.message.speaker + self.text) + self.text.count("\n") + LINE_TOKENS
        if not self.has_remarks:
            return own
        remarks = [part.text for part in self.past] + [lead.note for lead in self.leads]
        remarks += [" ".join(names[:NAMED_REACTORS]) for names in self.reactions.values()]
        return own + sum(count_tokens(remark) + HEADING_TOKENS for remark in remarks)


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Quotations from one chat and one sitting, oldest first. A thread's follow the message that it hangs from."""

    quotations: Sequence[Quotation]

    @property
    def first(self) -> Message:
        return self.quotations[0].message

    def with_gaps(self) -> Iterator[tuple[bool, Quotation]]:
        """Each quotation, and whether messages of its thread are left out between it and the one before."""
        last: dict[str | None, int | None] = {}
        for quotation in self.quotations:
            thread, position = quotation.message.thread, quotation.position
            yield thread in last and (position is None or last[thread] != position - 1), quotation
            last[thread] = position


@dataclass(frozen=True, slots=True)
class ReadThrough:
    """The messages of the chat, period or person that a question names."""

    total: int
    shown: frozenset[int]
    """The ids of those that may be quoted."""
    start: datetime | None = None
    end: datetime | None = None


@dataclass(frozen=True, slots=True)
class Gathered:
    """The evidence for one question."""

    quotations: Sequence[Quotation] = ()
    """The best first."""
    zone: tzinfo = UTC
    read_through: ReadThrough | None = None

    @property
    def excerpts(self) -> list[Excerpt]:
        """In order of time."""
        by_chat = defaultdict(list)
        for quotation in sorted(self.quotations, key=lambda each: (each.message.time, each.message.id)):
            by_chat[quotation.message.chat_id].append(quotation)
        found = [excerpt for quotations in by_chat.values() for excerpt in _arranged(quotations, self.zone)]
        return sorted(found, key=lambda excerpt: (excerpt.first.time, excerpt.first.id))

    @property
    def read(self) -> int:
        """How many of the messages to be read through are quoted."""
        return sum(each.message.id in self.read_through.shown for each in self.quotations) if self.read_through else 0

    def to_json(self, cited: Collection[int] = ()) -> dict[str, Any]:
        """Messages are numbered from the best, as in a prompt."""
        numbers = {each.message.id: number for number, each in enumerate(self.quotations, 1)}

        def line(gap: bool, quotation: Quotation) -> dict[str, Any]:
            return message_json(quotation.message) | {
                "text": quotation.text,
                "number": numbers[quotation.message.id],
                "cited": quotation.message.id in cited,
                "after_gap": gap,
                "past": [{"text": part.text, "until": part.until.isoformat()} for part in quotation.past],
                "reactions": quotation.reactions,
                "notes": [lead.note for lead in quotation.leads],
            }

        excerpts = [
            {
                "chat": each.first.chat,
                "time": each.first.time.isoformat(),
                "messages": list(starmap(line, each.with_gaps())),
            }
            for each in self.excerpts
        ]
        extent = self.read_through and {"shown": self.read, "total": self.read_through.total}
        return {"excerpts": excerpts, "read_through": extent}

    def within(self, tokens: int, most: int | None = None) -> "Gathered":
        """What gains most for so many tokens. Of equals, the later message stays."""
        longest = max(int(tokens * LONGEST_SHARE), SHORTEST_CUT)
        priced = [(each, each.tokens) for each in (_cut(quotation, longest) for quotation in self.quotations)]
        priced.sort(key=lambda pair: (pair[0].gain / (min(pair[1], DEAREST) + ATTENTION), pair[0].message.time))
        taken, headings = list[Quotation](), set[tuple[int, int]]()
        for quotation, price in reversed(priced):
            message = quotation.message
            heading = message.chat_id, message.time.toordinal()
            if heading not in headings:
                price += HEADING_TOKENS + count_tokens(message.chat)
            if price <= tokens:
                taken.append(quotation)
                headings.add(heading)
                tokens -= price
        return replace(self, quotations=best_first(taken)[:most])


def best_first(quotations: Iterable[Quotation]) -> list[Quotation]:
    return sorted(quotations, key=lambda each: (each.gain, each.message.time, each.message.id), reverse=True)


def _cut(quotation: Quotation, tokens: int) -> Quotation:
    if len(quotation.text) <= tokens // 2 or (text := cut_to_tokens(quotation.text, tokens)) == quotation.text:
        return quotation
    return replace(quotation, text=text)


def _arranged(quotations: Sequence[Quotation], zone: tzinfo) -> Iterator[Excerpt]:
    """Of one chat, given oldest first. A branch is a message with the replies in its thread."""
    sittings: list[list[list[Quotation]]] = []
    branches: dict[str, list[Quotation]] = {}
    stream: list[list[Quotation]] = []
    for quotation in quotations:
        message = quotation.message
        if message.thread is None:
            if not (stream and _same_sitting(stream[-1][0].message, message, zone)):
                sittings.append(stream := [])
            branches[message.outside_id] = [quotation]
            stream.append(branches[message.outside_id])
        elif (branch := branches.get(message.thread)) and _same_sitting(branch[-1].message, message, zone):
            branch.append(quotation)
        else:
            branches[message.thread] = [quotation]
            sittings.append([branches[message.thread]])
    return (Excerpt([quotation for branch in sitting for quotation in branch]) for sitting in sittings)


def _same_sitting(earlier: Message, later: Message, zone: tzinfo) -> bool:
    """A heading gives the day, from which "tomorrow" is read."""
    return later.time - earlier.time <= SILENCE and earlier.time.astimezone(zone).day == later.time.astimezone(zone).day
