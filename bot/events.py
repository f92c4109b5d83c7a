"""What happens in a chat, in words that are the same for every platform."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from kg.types.files import Attachment
from kg.types.identity import Account, Place

OFF_PLATFORM = "direct/"
"""Starts the id of what is said in the terminal, the console or a program, where no thread is a platform's."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Original:
    """A message that another one forwards or shares, as far as the platform names it."""

    channel: str | None = None
    """The id of its chat or thread."""
    id: str | None = None
    author: str | None = None
    time: datetime | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Posted:
    """A message. Kith's own are never reported.

    `text` is what the person wrote, or the caption, with the platform's escapes undone, mentions as `@Name`, code in
    backticks, quoted lines after `> `, and a link's target after its label. A mention of Kith that opens or closes the
    text is left out.
    """

    place: Place
    sender: Account
    id: str
    time: datetime
    text: str
    thread: str | None = None
    reply_to: str | None = None
    link: str | None = None
    mentions_kith: bool = False
    replies_to_kith: bool = False
    mentions: tuple[Account, ...] = ()
    """The other people that it mentions, as far as the platform tells their accounts."""
    forwarded_from: str | None = None
    originals: tuple[Original, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    shared_attachments: tuple[Attachment, ...] = ()
    """The files of a message that it shares, which `text` already names."""
    album: str | None = None
    """What it has in common with the other messages of its album."""
    parent: "Posted | None" = None
    """The message that it replies to, where the platform sends that along and it is not Kith's."""
    quote: str = ""
    """The part of that message which the sender selected."""
    kind: Literal["posted"] = "posted"


@dataclass(frozen=True, slots=True, kw_only=True)
class Invoked:
    """A command in the platform's own form. `@Kith forget …` arrives as an ordinary message."""

    place: Place
    sender: Account
    id: str
    time: datetime
    command: str
    arguments: str = ""
    thread: str | None = None
    reply_to: str | None = None
    mentions: tuple[Account, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    album: str | None = None
    parent: Posted | None = None
    ticket: str | None = field(default=None, repr=False)
    """What the platform needs to answer this very command, such as Discord's interaction token."""
    proposal: str | None = None
    """Set when a button was pressed: the token of the proposal that it stood under."""
    language: str | None = None
    """That of the words which gave the command, where they tell it."""
    talk: Posted | None = None
    """The message, if it had no slash and may yet turn out to be ordinary talk."""
    kind: Literal["invoked"] = "invoked"


@dataclass(frozen=True, slots=True, kw_only=True)
class Edited:
    """A message has new words."""

    message: Posted
    """The message as it now reads, with the time it was first sent."""
    time: datetime
    command: Invoked | None = None
    """Set if it now reads as a command."""
    kind: Literal["edited"] = "edited"

    @property
    def place(self) -> Place:
        return self.message.place


@dataclass(frozen=True, slots=True, kw_only=True)
class Deleted:
    """Messages were deleted."""

    place: Place
    ids: tuple[str, ...] = ()
    thread: str | None = None
    """Set when a whole thread was deleted, with all that was in it."""
    kind: Literal["deleted"] = "deleted"


@dataclass(frozen=True, slots=True, kw_only=True)
class Reacted:
    """Someone added a reaction, or took it back."""

    place: Place
    sender: Account
    message_id: str
    emoji: str
    """The character itself, without a skin tone."""
    time: datetime
    added: bool = True
    kind: Literal["reacted"] = "reacted"


@dataclass(frozen=True, slots=True, kw_only=True)
class Moved:
    """A chat has a new id, as when a Telegram group becomes a supergroup."""

    place: Place
    old_id: str
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True, slots=True, kw_only=True)
class Membership:
    """Someone came or went. With an empty `place.id`, it is the whole space that they joined or left."""

    place: Place
    account: Account | None
    """None stands for Kith itself, which also leaves a chat when the chat is deleted."""
    present: bool
    time: datetime
    kind: Literal["membership"] = "membership"


@dataclass(frozen=True, slots=True, kw_only=True)
class RightsChanged:
    """Who can read this chat, or any chat of its space, may have changed."""

    place: Place
    kind: Literal["rights"] = "rights"


Event = Posted | Edited | Deleted | Reacted | Invoked | Moved | Membership | RightsChanged


@dataclass(frozen=True, slots=True)
class File:
    """A text file that Kith sends."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Address:
    """Where something that Kith says should appear."""

    place: Place
    thread: str | None = None
    reply_to: str | None = None
    only_for: str | None = None
    """An account id. The message is shown to that person alone, or sent to them directly, or not at all."""
    ticket: str | None = field(default=None, repr=False)
    notify: Account | None = None
    """The one person whom the first part mentions on purpose, as a reminder does."""
    asker: str | None = None
    """The account id of whoever is being answered, where the platform needs it."""


@dataclass(frozen=True, slots=True)
class Button:
    """A command about one proposal, which one person can give with a press."""

    label: str
    command: str
    proposal: str
    only_for: str
    """An account id."""

    @property
    def data(self) -> str:
        """What the platform hands back at a press. It stays within 64 bytes."""
        return f"{self.command} {self.proposal} {self.only_for}"

    @classmethod
    def of(cls, data: str) -> "Button | None":
        """None for what no button of Kith's holds."""
        match data.split(" "):
            case ["confirm" | "cancel" as command, proposal, only_for] if proposal:
                return cls("", command, proposal, only_for)
        return None


@dataclass(frozen=True, slots=True)
class Reply:
    """What Kith says: Markdown, a file, or just a reaction to the message that it answers."""

    text: str = ""
    file: File | None = None
    reaction: str | None = None
    writing_id: int | None = None
    """The writing that the text is. It is read again when it is sent."""
    buttons: tuple[Button, ...] = ()
