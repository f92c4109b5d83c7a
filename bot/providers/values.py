"""What goes to a model and what comes back, in no provider's dialect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from kg.errors import KithError

Cause = Literal["key", "quota", "busy", "refused", "empty", "overflow", "media", "setup", "other"]
Omission = Literal["tools", "web_search", "end_of_file", "scans"]

# These stay until the operator does something.
LASTING = ("key", "quota", "setup")
PDF = "application/pdf"


@dataclass(frozen=True)
class Media:
    """A file for a model to read, see or hear."""

    media_type: str
    data: bytes = field(repr=False)
    name: str = ""


@dataclass(frozen=True)
class PromptTurn:
    """One side's message in a prompt."""

    role: Literal["user", "assistant"]
    text: str
    media: tuple[Media, ...] = ()


@dataclass(frozen=True)
class ToolSpec:
    """A tool that a model may call. Any name and any JSON schema will do."""

    name: str
    description: str
    parameters: Mapping[str, Any]


@dataclass(frozen=True)
class ToolCall:
    """A model's call of a tool."""

    id: str
    name: str
    arguments: Mapping[str, Any]

    def __post_init__(self) -> None:
        if not (isinstance(self.id, str) and isinstance(self.name, str) and isinstance(self.arguments, Mapping)):
            raise TypeError("a tool call has an id, a name and an object of arguments")


@dataclass(frozen=True)
class Request:
    """What a model is asked.

    `system` is marked for the prompt cache: the most stable block first, and nothing that changes by the turn.
    """

    system: tuple[str, ...]
    turns: tuple[PromptTurn, ...]
    max_tokens: int
    tools: tuple[ToolSpec, ...] = ()
    schema: Mapping[str, Any] | None = None
    web_search: bool = False

    @property
    def media(self) -> list[Media]:
        return [media for turn in self.turns for media in turn.media]

    @property
    def pdfs(self) -> list[Media]:
        return [media for media in self.media if media.media_type == PDF]


@dataclass(frozen=True)
class Usage:
    """What a provider charges for.

    `input_tokens` is the whole prompt, of which the cache figures are parts. `output_tokens` includes thinking.
    """

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    searches: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cache_read_tokens + other.cache_read_tokens,
            self.cache_write_tokens + other.cache_write_tokens,
            self.searches + other.searches,
        )


@dataclass(frozen=True)
class Budget:
    """The room for one prompt and its reply."""

    input_tokens: int
    output_tokens: int


@dataclass(frozen=True)
class WebLink:
    """A page that a model found by searching, and cited."""

    url: str
    title: str


@dataclass(frozen=True)
class AttemptReport:
    """One try at an answer from one model, with the tool rounds that led up to its end."""

    provider: str
    model: str
    cause: Cause | Literal["adapted", "stopped"] | None
    """None if it answered. `adapted`: the server said what it wants, and got it next. `stopped`: Kith ended it."""
    detail: str
    usage: Usage
    cost: float | None = None
    """In dollars, if the call was metered and the model has a price."""


def usage_of(attempts: Sequence[AttemptReport]) -> Usage:
    return sum((attempt.usage for attempt in attempts), Usage())


def cost_of_all(attempts: Sequence[AttemptReport]) -> float | None:
    """None if something was used that has no price."""
    costs = [attempt.cost for attempt in attempts if attempt.usage != Usage()]
    return None if None in costs else sum(cost or 0 for cost in costs)


class ModelError(KithError):
    """No answer came. `attempts` has every try, with its own cause."""

    def __init__(self, message: str, cause: Cause = "other", *, retry: bool = False, status: int | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.retry = retry
        self.status = status
        self.wait: float | None = None
        self.attempts: tuple[AttemptReport, ...] = ()

    @property
    def lasting(self) -> bool:
        return self.cause in LASTING

    @property
    def usage(self) -> Usage:
        return usage_of(self.attempts)

    @property
    def cost(self) -> float | None:
        return cost_of_all(self.attempts)


@dataclass(frozen=True)
class Completion:
    """A model's answer, and every try that it took. The last of `attempts` is the one that answered."""

    text: str
    provider: str
    model: str
    truncated: bool = False
    tool_calls: tuple[ToolCall, ...] = ()
    """Those that were run."""
    links: tuple[WebLink, ...] = ()
    queries: tuple[str, ...] = ()
    """What it searched the web for."""
    left_out: frozenset[Omission] = frozenset()
    """What the request had and this model could not take."""
    attempts: tuple[AttemptReport, ...] = ()

    @property
    def usage(self) -> Usage:
        return usage_of(self.attempts)

    @property
    def cost(self) -> float | None:
        return cost_of_all(self.attempts)


@dataclass(frozen=True)
class ProviderCheck:
    """Whether a provider works, and what it will work without."""

    name: str
    ok: bool
    detail: str
    warnings: tuple[str, ...] = ()
