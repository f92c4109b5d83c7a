"""Who is listening. Every read of memory takes an `Audience`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Audience:
    """What the people who will see an answer could have heard themselves. The default hears nothing."""

    chat: int | None = None
    """Where the answer appears."""
    people: frozenset[int] = frozenset()
    """The asker's accounts. This tells who "I" is, and opens nothing by itself."""
    whole: frozenset[int] = frozenset()
    """Chats that are heard in full."""
    since: Mapping[int, datetime] = field(default_factory=dict)
    """Groups that hide their history, and from when each is heard."""
    own: frozenset[int] = frozenset()
    """Groups where the asker's own messages are heard, with no neighbour or episode."""
    everything: bool = False
    unconfirmed: Mapping[int, str] = field(default_factory=dict, compare=False)
    """Groups that are left out because their platform did not answer, each with its name if this audience knows it."""

    @property
    def chats(self) -> frozenset[int]:
        """The chats of which anything is heard. Says nothing about an audience that hears everything."""
        return self.whole | self.own | frozenset(self.since)

    def within(self, chats: frozenset[int]) -> "Audience":
        """The same audience, hearing nothing outside those chats."""
        return Audience(
            chat=self.chat,
            people=self.people,
            whole=chats if self.everything else self.whole & chats,
            since={chat: start for chat, start in self.since.items() if chat in chats},
            own=self.own & chats,
            unconfirmed={chat: name for chat, name in self.unconfirmed.items() if chat in chats},
        )

    def shared_with(self, person: "Audience") -> "Audience":
        """What a group hears and one person in it may hear too."""
        since = {chat: start for chat, start in person.since.items() if chat in self.whole}
        unconfirmed = {**self.unconfirmed, **dict.fromkeys(self.whole & person.unconfirmed.keys(), "")}
        whole, own = self.whole & person.whole, self.whole & person.own
        return Audience(self.chat, self.people, whole, since, own, unconfirmed=unconfirmed)


OPERATOR = Audience(everything=True)
"""Whoever runs Kith holds its database, and may see all of it."""
