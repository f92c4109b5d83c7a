"""The files that come with messages. Kith keeps how to download one, and never the file."""

from dataclasses import dataclass
from typing import Literal

FileState = Literal["waiting", "read", "failed"]


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file that came with a message, not yet downloaded."""

    name: str
    media_type: str
    ref: str
    """Whatever the platform needs to download it. Never holds a token."""
    size: int | None = None
    voice: bool = False


@dataclass(frozen=True, slots=True)
class MessageFile:
    """An attachment of a stored message."""

    message_id: int
    number: int
    attachment: Attachment
    album: str | None = None
    attempts: int = 0
    document_id: int | None = None
    """What it was learned as, where shared files are remembered."""
