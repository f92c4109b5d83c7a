"""What goes to a model and what comes back, in no provider's dialect."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from kg.errors import KithError

Cause = Literal["key", "quota", "busy", "refused", "empty", "overflow", "media", "other"]


@dataclass(frozen=True)
class Media:
    media_type: str
    data: bytes = field(repr=False)
    name: str = ""


@dataclass(frozen=True)
class PromptTurn:
    role: Literal["user", "assistant"]
    text: str
    media: tuple[Media, ...] = ()


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: Mapping[str, Any]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: Mapping[str, Any]

    def __post_init__(self) -> None:
        if not (isinstance(self.id, str) and isinstance(self.name, str) and isinstance(self.arguments, Mapping)):
            raise TypeError("a tool call has an id, a name and an object of arguments")


@dataclass(frozen=True)
class Request:
    """`system` is marked for the prompt cache: the most stable block first, and nothing that changes by the turn."""

    system: tuple[str, ...]
    turns: tuple[PromptTurn, ...]
    max_tokens: int
    tools: tuple[ToolSpec, ...] = ()
    schema: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Usage:
    """`input_tokens` is the whole prompt, of which the cache figures are parts. `output_tokens` includes thinking."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            self.cache_read_tokens + other.cache_read_tokens,
            self.cache_write_tokens + other.cache_write_tokens,
        )


@dataclass(frozen=True)
class Budget:
    input_tokens: int
    output_tokens: int


class ModelError(KithError):
    """No answer came. `usage` is what the tries cost, and `failures` has each provider's own error."""

    def __init__(self, message: str, cause: Cause = "other", *, retry: bool = False, status: int | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.retry = retry
        self.status = status
        self.wait: float | None = None
        self.usage = Usage()
        self.model = ""
        self.failures: tuple[Failure, ...] = ()


class Failure(NamedTuple):
    provider: str
    error: ModelError


@dataclass(frozen=True)
class Completion:
    """`usage` covers every round and try, those in `failures` too. `tool_calls` are the calls that were run."""

    text: str
    provider: str
    model: str
    usage: Usage
    truncated: bool = False
    tool_calls: tuple[ToolCall, ...] = ()
    failures: tuple[Failure, ...] = ()


@dataclass(frozen=True)
class ProviderCheck:
    name: str
    ok: bool
    detail: str
