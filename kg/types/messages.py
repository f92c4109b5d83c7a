"""The things that memory is made of."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from kg.types.identity import Account, Place
from kg.types.language import WrittenLanguage

MessageKind = Literal["said", "note", "forward", "bot"]
"""Facts come only from what people `said` and from a `note`, which someone asked Kith to remember."""

MarkKind = Literal["pinned", "used", "feedback", "done", "superseded", "corrected", "reaction"]
CLOSINGS: tuple[MarkKind, ...] = ("done", "superseded", "corrected")
POINT_MARKS: tuple[MarkKind, ...] = ("pinned", *CLOSINGS)
"""These can be on one of a message's statements."""
WritingKind = Literal["reply", "summary", "digest", "reminder", "tool", "output", "help"]
SourceKind = Literal["message", "writing", "document", "node"]


@dataclass(frozen=True, slots=True)
class Person:
    """An account as Kith has stored it."""

    id: int
    account: Account
    opted_out: bool = False
    zone: str | None = None
    circle: int | None = None
    """Accounts that their holder has linked share this number."""
    forgotten_until: datetime | None = None
    language: WrittenLanguage = field(default=WrittenLanguage(), compare=False)

    @property
    def name(self) -> str:
        return self.account.shown_name

    def called(self, nickname: str | None) -> "Person":
        return replace(self, account=replace(self.account, nickname=nickname))

    @property
    def address(self) -> str:
        return f"{self.account.platform}:{self.account.id}"


@dataclass(frozen=True, slots=True)
class Chat:
    """A place as Kith has stored it, with its settings."""

    id: int
    place: Place
    settings: Mapping[str, Any] = field(default_factory=dict)
    """What was set by commands in the chat."""
    removed_at: datetime | None = None
    language: WrittenLanguage = field(default=WrittenLanguage(), compare=False)

    @property
    def name(self) -> str:
        return self.place.name or self.address

    @property
    def address(self) -> str:
        return f"{self.place.platform}:{self.place.id}"


@dataclass(frozen=True, slots=True, kw_only=True)
class NewMessage:
    """A message that is yet to be stored."""

    chat: Chat
    speaker: Person
    outside_id: str
    """An id that is not the live platform's own starts with a prefix and a slash, such as `export/17`. Between two
    prefixes, ids say nothing: there, the same speaker, time and text make a duplicate."""
    time: datetime
    text: str
    thread: str | None = None
    reply_to: str | None = None
    link: str | None = None
    kind: MessageKind = "said"
    to_kith: bool = False

    def stored_as(self, message_id: int) -> "Message":
        return Message(
            id=message_id,
            chat_id=self.chat.id,
            chat=self.chat.name,
            speaker_id=self.speaker.id,
            speaker=self.speaker.name,
            outside_id=self.outside_id,
            time=self.time,
            text=self.text,
            thread=self.thread,
            reply_to=self.reply_to,
            link=self.link,
            kind=self.kind,
            to_kith=self.to_kith,
        )


@dataclass(frozen=True, slots=True)
class Message:
    """A stored message."""

    id: int
    chat_id: int
    chat: str
    speaker_id: int
    speaker: str
    outside_id: str
    time: datetime
    text: str
    thread: str | None
    reply_to: str | None
    link: str | None
    kind: MessageKind
    to_kith: bool


@dataclass(frozen=True, slots=True)
class Claim:
    """One statement as it is stored: a row of its source message's chat, which nothing said later changes."""

    id: int
    message_id: int
    outside_id: str
    chat_id: int
    speaker_id: int
    speaker: str
    time: datetime
    subject_id: int | None
    subject: str
    subject_key: str
    kind: str
    slot: str
    value: str
    negated: bool
    replaces: str | None
    text: str
    due: datetime | None
    proposal_id: int | None
    """Kith's reply whose proposal the speaker accepted."""
    by_moderator: bool
    chat: str
    learned_at: datetime | None = None
    """When Kith stored its message, if that is known."""
    ordinal: int = 0
    """How many statements of its message have the same slot, and come before it."""
    stands_for: int | None = None
    """For a correction, the person whose word it takes the place of."""

    @property
    def voice_id(self) -> int:
        """Whose word it counts as."""
        return self.stands_for or self.speaker_id

    @property
    def point(self) -> str:
        """Names it among its message's statements, for a mark. It holds no words, and a rebuild gives the same."""
        # The slot of a correction can change.
        name = f"{self.kind} {self.subject} {self.value}" if self.stands_for else self.slot
        return digest_of(f"{name} {self.ordinal}" if self.ordinal and not self.stands_for else name)


def digest_of(text: str) -> str:
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()


@dataclass(frozen=True, slots=True)
class Mark:
    """Something that happened to a message. It belongs to the chat where it happened, and is heard only there."""

    kind: MarkKind
    message_id: int
    chat_id: int
    speaker_id: int | None
    time: datetime
    about: str = ""
    """The `point` that is closed or pinned, the reply that got the feedback, or a reaction's emoji."""
    value: int = 1
    """Of feedback, 1 or -1. Of `corrected`, the id of the note that holds the correction."""


@dataclass(frozen=True, slots=True)
class Source:
    """Something that was in the prompt of a writing."""

    kind: SourceKind
    id: int | None = None
    label: str = ""
    """Names a node, which has no id in Kith's database."""
    number: int | None = None
    """Its number in the prompt, if it was recalled rather than part of the conversation."""
    cited: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Writing:
    """A reply, summary or digest by Kith."""

    chat_id: int
    thread: str | None
    kind: WritingKind
    time: datetime
    text: str
    markdown: str
    """As it is shown, with links to its sources."""
    asker_id: int | None = None
    question_id: int | None = None
    id: int = 0
    """Given when it is stored."""
