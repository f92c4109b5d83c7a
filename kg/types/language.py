"""The language that is written in a chat, or by a person."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class WrittenLanguage:
    """A language's two letters, or None while no message has told it."""

    code: str | None = None
    recent: tuple[str, ...] = ()
    """Those of the latest messages that told theirs, oldest first."""
