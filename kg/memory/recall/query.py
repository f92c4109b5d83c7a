"""What recall is asked, and what it answers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from kg.search.fusion import GROUPS, SIGNALS, Group
from kg.types.messages import Message


@dataclass(frozen=True, slots=True)
class Query:
    """A question to memory."""

    text: str
    earlier: Sequence[str] = ()
    """The turns before it, oldest first. They count only if the text leans on them: "and where was that?"."""
    zone: tzinfo = UTC
    """Where "last week" is read."""
    emphasis: tuple[float, float, float] = (1.0, 1.0, 1.0)
    """Multiplies the keyword, vector and graph signals."""
    exclude: Collection[int] = frozenset()
    """Messages to treat as never said, such as the question itself."""
    speakers: Collection[int] | None = None
    """Only these people's messages. This, `chats`, `start` and `end` filter; a name or date in the text only lifts."""
    chats: Collection[int] | None = None
    start: datetime | None = None
    end: datetime | None = None

    @property
    def filtered(self) -> bool:
        return any(limit is not None for limit in (self.speakers, self.chats, self.start, self.end))


@dataclass(frozen=True, slots=True)
class Hit:
    """A message that a search found, and why."""

    message: Message
    score: float
    signals: Mapping[str, float]
    """Each signal's share of the score. Under rank fusion, each group's."""
    relevant: bool
    """Whether it bears on the question, rather than being the best of what does not."""
    past: bool = False
    """Whether what it states has since been replaced or done: all of it, or the part that was asked about."""
    outdated: tuple[str, ...] = ()
    """Each thing that it states and that no longer holds."""

    @property
    def groups(self) -> dict[Group, float]:
        shares = dict.fromkeys(GROUPS, 0.0)
        for name, share in self.signals.items():
            shares[SIGNALS[name].group if name in SIGNALS else next(g for g in GROUPS if g == name)] += share
        return shares
