"""What the inbox holds. Only an event, and a command made from one, carries anybody's words."""

from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from bot.events import Address, Event, Invoked
from kg.store.queue import Job, NewJob
from kg.text import storable
from kg.types.files import Attachment


@dataclass(frozen=True, slots=True)
class EventJob:
    """An event that has passed the gate."""

    event: Annotated[Event, Field(discriminator="kind")]
    stale: bool = False
    """It was read from history long after it was sent, and is stored but not answered."""
    pointed_at: bool = False
    """It comes as the message that a question replies to, and may be stored already."""
    kind: Literal["arrival"] = "arrival"


@dataclass(frozen=True, slots=True)
class CommandJob:
    """A command to run."""

    event: Invoked
    kind: Literal["order"] = "order"


@dataclass(frozen=True, slots=True)
class QuestionJob:
    """A stored message to answer."""

    message_id: int
    speaker_id: int
    to: Address
    attachments: tuple[Attachment, ...] = ()
    selection: tuple[int, int] | None = None
    """Where the words that the asker selected start and stop, in the message that they reply to."""
    replies_to_kith: bool = False
    kind: Literal["asked"] = "asked"


@dataclass(frozen=True, slots=True)
class MessageJob:
    """Something to do about a stored message that takes a call to a platform or a model."""

    kind: Literal["rank", "voice", "summary", "files"]
    message_id: int
    attachment: Attachment | None = None


Work = EventJob | CommandJob | QuestionJob | MessageJob
WORK: TypeAdapter[Work] = TypeAdapter(Annotated[Work, Field(discriminator="kind")])


def job(key: str, platform: str, lane: str, work: Work) -> NewJob:
    """Names and file names can hold what no database takes, just as texts can."""
    with suppress(ValueError):
        if b"\\u0000" not in (payload := WORK.dump_json(work)):
            return NewJob(key, platform, lane, payload.decode())
    return NewJob(key, platform, lane, WORK.dump_json(_storable(work)).decode())


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, tuple):
        return tuple(map(_storable, value))
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{field.name: _storable(getattr(value, field.name)) for field in fields(value)})
    return value


def work_of(row: Job) -> Work:
    return WORK.validate_json(row.payload)


def reply_key(row: Job) -> str:
    """The key of its reply in the outbox."""
    return f"{row.key}/reply"
