"""What Kith needs of a chat platform."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from pydantic import BaseModel

from bot.events import Address, Button, Event, File, Posted
from kg.clock import Clock
from kg.errors import KithError
from kg.types.files import Attachment
from kg.types.identity import Account, Openness, Place


class PlatformError(KithError):
    """A call to a platform failed. Its text names the cause and never holds a token."""


class MisconfiguredError(PlatformError):
    """A bad token or a missing right. Only the operator can mend it, so the connection is not tried again."""


class RefusedError(PlatformError):
    """The platform will never accept this call: the chat is gone, Kith is blocked, the file is too large."""


class UnavailableError(PlatformError):
    """Worth trying again, after `retry_after` seconds where the platform named a wait."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Part:
    """One message's worth of a reply."""

    markup: str
    plain: str
    rich: str = ""
    """The same in a second markup, for a platform that has one."""
    buttons: tuple[Button, ...] = ()
    growing: bool = False
    """More is coming. The platform may show it in a way of its own, or leave it out by raising `UnavailableError`."""


@dataclass(frozen=True, slots=True)
class CommandInfo:
    """What a platform needs to offer a command in its own menu."""

    name: str
    summary: str
    arguments: str = ""
    private: bool = False
    translations: Mapping[str, str] = field(default_factory=dict)
    """The summary in each language that has one, for a menu that follows the language of a person's app."""


@dataclass(frozen=True, slots=True)
class Standing:
    """What a person is in a group or its space."""

    admin: bool = False
    """An admin of the space or, on Telegram, of the group."""
    full_member: bool = False
    """Belongs to the space, and not as a guest."""
    zone: str | None = field(default=None, compare=False)
    """The time zone in their profile, where the platform has one."""


@dataclass(frozen=True, slots=True)
class Checkup:
    """What the platform says of Kith's token and rights."""

    identity: str
    invite: str | None = None
    warnings: tuple[str, ...] = ()
    """Each names a right that is lacking, the feature that is lost without it, and the cure."""
    faults: tuple[str, ...] = ()
    """The same for what Kith cannot run without."""
    notes: tuple[str, ...] = ()
    """What could not be checked."""


@dataclass(frozen=True, slots=True)
class Phrases:
    """The few things that a connection says by itself."""

    working: str = "…"
    """Follows the bot's name while it writes."""
    not_your_button: str = "🚫"


class Inbox(Protocol):
    """Where a platform reports what happens."""

    async def accept(self, events: Sequence[Event]) -> None:
        """Returns once the events are on disk. If it raises, the platform must not acknowledge them."""

    async def connected(self, own: Account) -> None:
        """Given Kith's own account, each time that the connection is ready and may have missed something before."""


class Platform(Protocol):
    """One connection: a Telegram bot, a Discord bot or a Slack workspace.

    Every method raises only `PlatformError`s. Only `run` and `check` connect; the others need `run` to be under way.
    """

    @property
    def name(self) -> str:
        """The `platform` of its places and accounts."""

    @property
    def label(self) -> str:
        """Tells this connection from others of the same platform, in logs and in the status."""

    async def check(self, groups: Sequence[Place] = ()) -> Checkup:
        """Looks at Kith's rights in those groups too."""

    async def run(self, inbox: Inbox) -> None:
        """Connects and reports events until it is cancelled. It may be called again after it has raised."""

    def serves(self, place: Place) -> bool:
        """Whether this connection is up and reaches that place."""

    def render(self, markdown: str) -> list[Part]:
        """Markdown in the platform's own markup, in parts that each fit one message and ping nobody.

        Each leaves room for a mention before it, or for two characters after it.
        """

    def pace(self, place: Place | None) -> float:
        """The seconds to leave between two sends or edits in that place or, for None, anywhere."""

    def answer_address(self, message: Posted) -> Address:
        """Where the answer to a message belongs, by the platform's custom: in its thread, or as a reply to it."""

    async def send(self, to: Address, part: Part, key: str) -> str:
        """Returns the new message's id. `key` stays the same when a send is repeated."""

    async def send_file(self, to: Address, file: File) -> None: ...

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        """After a `RefusedError` the part is sent anew, which is also how a preview gives way to its message."""

    async def delete(self, to: Address, message_id: str) -> None: ...

    async def react(self, to: Address, message_id: str, emoji: str) -> None:
        """👍, 👀 and 👌 work everywhere."""

    async def show_working(self, to: Address, working: bool) -> None:
        """Called every few seconds while a reply is being written, and once with False when it is done."""

    async def direct_place(self, account_id: str) -> Place:
        """The direct chat between Kith and that person."""

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        """Refuses a file of more than `limit` bytes without reading all of it."""

    async def can_read(self, place: Place, account_id: str) -> bool:
        """Whether that person can read the group now.

        This and `openness` are asked of every group for one question. So a platform keeps its answers for as long as
        its events keep them current, checks them again in the background, and drops them after a gap.
        """

    async def openness(self, place: Place) -> Openness: ...

    async def has_outsiders(self, place: Place) -> bool:
        """Whether a guest or someone of another organisation is in it, who may be unable to read public channels."""

    async def standing(self, place: Place, account_id: str) -> Standing: ...

    async def thread(self, place: Place, thread: str) -> Sequence[Posted]:
        """The message that a thread hangs from and its latest ones, oldest first. Empty where bots get no history."""

    def history(self, place: Place, after: datetime, threads: Sequence[str] = ()) -> AsyncIterator[Sequence[Posted]]:
        """Pages of what was said since then, open threads included, within the rate limits.

        Messages outside threads come oldest first, and a thread's come no later than the page that follows its root, so
        the newest unthreaded message seen is a point to resume from. Where bots never get history, the call itself
        raises `RefusedError`. `threads` were lively before, and are looked into even if they are no longer listed.
        """


@dataclass(frozen=True, slots=True)
class Startup:
    """What a connection is made with, beside its platform's settings."""

    secrets: Mapping[str, str] = field(repr=False)
    menu: Sequence[CommandInfo]
    phrases: Phrases
    clock: Clock


@dataclass(frozen=True, slots=True, kw_only=True)
class PlatformSpec:
    """All that the rest of Kith knows of a platform. Every command loads it, so it imports no platform's library."""

    name: str
    """Its section of the config, and the `platform` of its places and accounts."""
    settings: type[BaseModel]
    secrets: Callable[[Any], tuple[str, ...]]
    """Given its settings, the variables that hold its tokens. `kith init` asks for them, and no log shows them."""
    directions: Callable[[str], str]
    """Given the bot's name, what `kith init` says about getting the tokens."""
    connections: Callable[[Any, Startup], Iterable[Platform]]
    """Given its settings, a connection for each set of tokens that is there."""
    group_prefixes: tuple[str, ...] = ()
    """What the ids of its groups start with, by which `allow platform:id` tells them from people."""
    space_prefixes: tuple[str, ...] = ()
    among_strangers: bool = False
    """Its groups are mostly open to anyone, so `personal_facts` is off in them unless it is set."""
