"""What the record is made of: entries, the links between them, and people's amendments."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from kg.types.messages import Message, Source

EntryKind = Literal["decision", "state", "task", "item", "question", "answer", "event", "personal"]
LinkRelation = Literal["replaces", "completes", "answers", "declines", "same"]
Closure = Literal["replaced", "done", "answered", "dropped"]
AmendmentAction = Closure | Literal["reopened", "accepted", "split", "merged"]

CLOSURES: Mapping[LinkRelation, Closure] = {
    "replaces": "replaced",
    "completes": "done",
    "answers": "answered",
    "declines": "dropped",
}
"""What each relation makes of the earlier entry."""


@dataclass(frozen=True, slots=True)
class Party:
    """Someone whom an entry is about: who owes the task, decided, answered, or is described."""

    name: str
    person_id: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class NewEntry:
    """An entry that is yet to be stored."""

    kind: EntryKind
    text: str
    sources: tuple[Message, ...]
    """The messages that it rests on, oldest first. Never empty."""
    subject: str = ""
    """For an item, the name of its list."""
    people: tuple[Party, ...] = ()
    day: date | None = None
    """When it is due or happens."""
    search_words: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One sentence of the record. It points at messages, and may be wrong about them."""

    id: int
    kind: EntryKind
    text: str
    sources: tuple[Message, ...]
    subject: str
    people: tuple[Party, ...]
    day: date | None
    by_hand: bool
    read: tuple[int, ...]
    """Every message that its writer saw. Whatever shows the entry is a copy of all of them."""

    @property
    def source(self) -> Message:
        """The message that settled it, which is where a citation leads."""
        return self.sources[-1]

    @property
    def copied_from(self) -> tuple[Source, ...]:
        return tuple(Source("message", message) for message in self.read)

    @property
    def said(self) -> datetime:
        return self.source.time

    @property
    def chat_id(self) -> int:
        return self.source.chat_id

    @property
    def order(self) -> tuple[datetime, int, int]:
        """Sorts entries as they were said, whichever was written first."""
        return self.said, self.source.id, self.id

    @property
    def speakers(self) -> dict[int, str]:
        return {message.speaker_id: message.speaker for message in self.sources}

    @property
    def person_ids(self) -> frozenset[int]:
        return frozenset(party.person_id for party in self.people if party.person_id)


@dataclass(frozen=True, slots=True)
class EntryLink:
    """What the model found one entry to do to an earlier one."""

    later: int
    earlier: int
    relation: LinkRelation


@dataclass(frozen=True, slots=True, kw_only=True)
class Amendment:
    """A change to how an entry stands. It holds no words, and is heard only in the chat where it was made."""

    action: AmendmentAction
    entry: int
    chat_id: int
    time: datetime
    person_id: int | None = None
    other: int | None = None
    """The entry that replaces it, or whose topic it joins."""
    by_hand: bool = True
    """False for what is left of a link whose later entry was forgotten."""
