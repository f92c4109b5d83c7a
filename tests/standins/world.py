"""What a test can do on a platform, whichever it is. Each platform's stand-in offers this."""

from dataclasses import dataclass, field
from typing import Protocol

from tests.standins.limits import Limits


@dataclass(frozen=True)
class User:
    id: str
    name: str


@dataclass(frozen=True)
class Room:
    """`id` is the id of the Place that Kith's adapter reports for it."""

    id: str
    name: str
    direct: bool = False


@dataclass
class Shown:
    """A message by Kith as people now see it, after the platform has parsed its markup."""

    id: str
    room: str
    thread: str | None
    text: str
    markup: str
    reply_to: str | None = None
    only_for: str | None = None
    bold: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    pinged: list[str] = field(default_factory=list)
    """User ids, role ids and "everyone", as the real platform would have notified them."""
    previews: bool = False
    files: dict[str, bytes] = field(default_factory=dict)
    tables: int = 0
    """How many the platform draws itself."""
    buttons: dict[str, str] = field(default_factory=dict)
    """What each sends, by its label."""
    streaming: bool = False
    """It is an open stream on Slack, or a draft on Telegram."""
    edits: int = 0
    deleted: bool = False


class World(Protocol):
    """Used as `async with XStandIn() as world`, on a free loopback port.

    What people do is queued while Kith is away, exactly as far as the real platform would keep it.
    """

    platform: str
    env: dict[str, str]
    """The tokens, which all hold `FAKE-canary`."""
    config: dict
    """The section of config.yaml, under the platform's name, that points Kith here."""
    shown: list[Shown]
    reactions: list[tuple[str, str]]
    """Kith's reactions, as message id and emoji."""
    working: list[str]
    """The room of each sign that Kith is working."""
    acknowledged: set[tuple[str, str]]
    """The room and id of each message that Kith has acknowledged. Stays empty on Discord."""
    limits: Limits

    async def connected(self) -> None:
        """Waits until a Kith is listening."""

    async def user(self, name, *, admin=False, guest=False, bot=False, accepts_direct=True) -> User: ...
    async def group(self, name, members, *, private=False, topics=False) -> Room:
        """A group or channel that Kith is in."""

    async def direct(self, user) -> Room: ...
    async def thread(self, room, user) -> str:
        """Opens a thread or forum topic. On Telegram the group needs `topics`."""

    async def say(self, room, user, text, *, mention=False, thread=None, reply_to=None, file=None, time=None) -> str:
        """Returns the message's id. `file` is (name, media type, bytes); `audio/ogg` is a voice note."""

    async def command(self, room, user, name, arguments="") -> None:
        """A command in the platform's native form."""

    async def press(self, shown, user, label) -> None:
        """Presses a button under a message of Kith's."""

    async def edit(self, room, message_id, text) -> None: ...
    async def delete(self, room, message_id) -> None: ...
    async def react(self, room, user, message_id, emoji, *, added=True) -> None: ...
    async def join(self, room, user) -> None: ...
    async def leave(self, room, user) -> None:
        """After this the user cannot read the room: from a public channel, they leave the whole space."""

    async def remove_kith(self, room) -> None: ...

    def fail(self, status, *, times=1, retry_after=None) -> None:
        """The next sends and edits are answered with this HTTP status."""

    def stall(self, seconds, *, times=1) -> None:
        """The next sends and edits take effect but are answered late."""

    async def drop(self) -> None:
        """Cuts the socket or the long poll."""

    async def repeat_last(self) -> None:
        """Delivers the latest event once more."""
