"""Chats and people as the outside world names them. Adapters and importers must agree on these ids."""

from dataclasses import dataclass, field

TRANSCRIPT = "transcript"
TERMINAL = "terminal"


@dataclass(frozen=True, slots=True)
class Account:
    """A person is an account, never a display name."""

    platform: str
    id: str
    name: str
    handle: str | None = None
    is_bot: bool = False
    nickname: str | None = field(default=None, compare=False)
    """Their name in the space where they were met, which other spaces must not learn. Empty if they have none there,
    and None where that is not known."""

    @property
    def shown_name(self) -> str:
        return self.nickname or self.name


@dataclass(frozen=True, slots=True)
class Place:
    """A chat. An open thread or forum topic belongs to its chat; a private thread is a chat of its own."""

    platform: str
    id: str
    direct: bool = False
    name: str = ""
    space: str | None = None
    """The Discord server or Slack workspace. A Slack direct chat has one too."""
    space_name: str = ""
    parent: str | None = None
    """The channel that a private thread hangs from."""

    @property
    def live(self) -> bool:
        """It is on a chat platform, and is neither a transcript nor the terminal."""
        return self.platform not in (TRANSCRIPT, TERMINAL)


@dataclass(frozen=True, slots=True)
class Openness:
    """Who can read a group. The defaults are the most guarded answer."""

    public: bool = False
    """Everyone in its space can read it, history included."""
    history_visible: bool = False
    """A newcomer sees what was said before they came."""
