"""What extraction finds."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Statement:
    """One thing that a message states.

    Statements with the same subject and slot compete: the later replaces the earlier, unless it repeats it.
    """

    kind: str
    subject: str | None
    """The person or thing that it is about, or who made the commitment. None is the speaker."""
    slot: str
    value: str
    """As the speaker wrote it. Compare values through `normalise`."""
    text: str
    """A short sentence in the message's language."""
    negated: bool = False
    due: datetime | None = None
    """The start of the last day on which a plan or commitment is on time."""
    replaces: str | None = None
    """The normalised value of the decision that this one says it replaces."""


@dataclass(frozen=True)
class Entity:
    """Something that a message names, and where."""

    key: str
    name: str
    type: str
    """From general to special, such as `organization/company`."""
    start: int
    end: int
    confidence: float


@dataclass(frozen=True)
class Relation:
    """An edge between two entities' keys. One of type `alias` leads from the main name to the other name."""

    source: str
    type: str
    target: str
    confidence: float
    start: int
    end: int


@dataclass(frozen=True)
class Extraction:
    """What was found in one message."""

    statements: tuple[Statement, ...] = ()
    entities: tuple[Entity, ...] = ()
    relations: tuple[Relation, ...] = ()
