"""What goes into a turn and what comes out of it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from bot.access.rules import Rank
from bot.config.schema import ChatSettings
from bot.events import OFF_PLATFORM, Address
from bot.markdown import Markdown
from bot.providers import AttemptReport, Completion
from bot.turn.citations import Citation
from bot.turn.intent import Intent
from kg.memory.stored_text import FILE_MARK
from kg.types.audience import Audience
from kg.types.files import Attachment
from kg.types.messages import Chat, Message, Person, Source

SILENCE = "NOTHING_TO_REPORT"
"""The whole reply of a model that has nothing to say to a routine."""
RepliesUnderWay = dict[asyncio.Event, tuple[int, int]]
"""The event that stops each reply that is being written, with its chat and asker."""


@dataclass(frozen=True, slots=True)
class Question:
    """One message to Kith, or several that one person sent in quick succession."""

    chat: Chat
    asker: Person
    messages: Sequence[Message]
    to: Address
    attachments: Sequence[tuple[int, Attachment]] = ()
    """Each with the id of its message."""
    highest_rank: Rank = Rank.OWNER
    """The most that the way in allows, whoever the asker is."""
    attended: bool = True
    """False where nobody is there to confirm anything, as in a routine."""
    selections: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For a message that it replies to, by its outside id, where the words that the asker selected start and stop."""
    replies_to_kith: bool = False
    root_unseen: bool = False
    """Its thread hangs from a message that could not be had."""

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages)

    @property
    def has_words(self) -> bool:
        """Whether it is more than files."""
        return any(line.strip() and not line.startswith(FILE_MARK) for line in self.text.splitlines())

    @property
    def last(self) -> Message:
        return self.messages[-1]

    @property
    def on_platform(self) -> bool:
        return not self.last.outside_id.startswith(OFF_PLATFORM)

    @property
    def may_schedule(self) -> bool:
        """Whether Kith may post later in the asker's name. Off the platform, the operator speaks as anyone."""
        return self.chat.place.live and (self.on_platform or self.highest_rank < Rank.OWNER)

    @property
    def platform_thread(self) -> str | None:
        return self.last.thread if self.on_platform else None


@dataclass(frozen=True, slots=True)
class TurnContext:
    """A question with all that is settled about it before anything is looked up."""

    question: Question
    intent: Intent
    audience: Audience
    settings: ChatSettings
    now: datetime
    say: Callable[..., Markdown]
    """Gives a notice in the chat's language."""
    check: Callable[[Sequence[Source], Sequence[Message]], Awaitable[None]]
    """Raises SourcesLostError unless those sources may still be heard here, and those messages read as they did."""

    @property
    def zone(self) -> tzinfo:
        return zone_of(self.question.chat, self.question.asker, self.settings)


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that the model proposes, and that happens only if the asker confirms it."""

    kind: str
    details: dict[str, Any]
    wording: str
    """Kith's own description of it, so that the model cannot describe one thing and propose another."""


@dataclass(frozen=True, slots=True)
class Answer:
    """What a turn came to: a reply with its sources, a reaction, or a notice."""

    intent: Intent
    text: str = ""
    """What later prompts show of it. Empty for a mere notice or reaction, which is not kept."""
    markdown: str = ""
    reaction: str | None = None
    sources: Sequence[Source] = ()
    recalled: Sequence[Citation] = ()
    conversation: Sequence[Message] = ()
    playbooks: Sequence[str] = ()
    completion: Completion | None = None
    failed_attempts: Sequence[AttemptReport] = ()
    """What was tried, where no completion came of it."""
    offer: Offer | None = None
    failure: str | None = None
    details: dict[str, Any] = field(default_factory=dict)


def zone_of(chat: Chat, person: Person, settings: ChatSettings) -> tzinfo:
    """A group keeps its own time. A direct chat keeps its person's."""
    return ZoneInfo(person.zone) if chat.place.direct and person.zone else settings.zone
