"""What a provider's module has to supply. It only translates: retries, budgets and the tool loop are shared."""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from bot.providers.quirks import Quirk
from bot.providers.values import Cause, Media, ModelError, PromptTurn, Request, ToolCall, Usage, WebLink

Json = dict[str, Any]
MB = 1_000_000
IMAGE_TYPES = ("image/jpeg", "image/png", "image/gif", "image/webp")
# More than any model takes or writes in one call.
MOST_TOKENS = 100_000_000
# What reading JSON of an unexpected shape raises.
MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)

# No service gives these a status of their own, so the wording is all there is to go by.
OVERFLOW = re.compile(
    r"prompt is too long|context[ _](length|size|window|limit)|input token count|too many (input )?tokens", re.I
)
NO_CREDIT = re.compile(r"credit balance|usage limit|spend[ _]limit|insufficient_quota|billing_(error|hard)", re.I)
ABOUT_MEDIA = re.compile(r"image|pdf|document|audio|media|mime|multimodal|vision|\bfile\b|inline_?data", re.I)


@dataclass
class ModelResponse:
    """One response, filled in as its events arrive. A stream that was cut is never `finished`."""

    text: str = ""
    usage: Usage = field(default_factory=Usage)
    finished: bool = False
    truncated: bool = False
    paused: bool = False
    """The service broke off a long search, and goes on when it is sent what it has so far."""
    thought_apart: bool = False
    """The server sent thoughts in a field of their own, so the text has none."""
    parts: dict[int, Json] = field(default_factory=dict)
    links: list[WebLink] = field(default_factory=list)
    queries: list[str] = field(default_factory=list)

    def cite(self, url: object, title: object) -> None:
        if isinstance(url, str) and re.fullmatch(r"https?://[^\s<>]+", url):
            self.links.append(WebLink(url, " ".join(str(title or url).split())))


@dataclass(frozen=True)
class CallOptions:
    """What a request's body depends on besides the request."""

    model: str
    effort: str | None
    own_server: bool
    quirks: frozenset[Quirk]


class ProviderDialect(Protocol):
    """One kind of provider's wire format. A module meets it."""

    MODEL_LIST: str
    MEDIA_BYTES: Mapping[str, int]
    TOTAL_MEDIA_BYTES: int
    SEARCH_TOOL: str
    """The name of the service's own web search, if it has one."""

    def headers(self, key: str) -> dict[str, str]: ...

    def path(self, model: str) -> str: ...

    def message(self, turn: PromptTurn) -> Json: ...

    def body(self, call: CallOptions, request: Request, messages: Sequence[Json]) -> Json: ...

    def read(self, event: Json, reply: ModelResponse) -> None:
        """Adds one event of the stream to the reply, or raises the ModelError that it stands for."""

    def tool_calls(self, reply: ModelResponse) -> list[ToolCall]: ...

    def tool_messages(self, reply: ModelResponse, results: Sequence[tuple[ToolCall, str]]) -> list[Json]:
        """The model's turn exactly as it came, then the results, if there are any."""

    def error(self, status: int, error: Json) -> ModelError: ...

    def model_ids(self, listing: Json) -> list[str]: ...


def encoded(media: Media) -> str:
    return base64.b64encode(media.data).decode()


def token_count(usage: Json, name: str) -> int:
    """A count that makes no sense is as good as missing, and must not reach the spending caps."""
    count = usage.get(name)
    return int(count) if isinstance(count, int | float) and 0 <= count <= MOST_TOKENS else 0


def parsed_arguments(text: str) -> Json:
    try:
        arguments = json.loads(text or "{}")
        # Some servers encode as JSON what the model had already written as JSON.
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    except ValueError:
        arguments = None
    if not isinstance(arguments, dict):
        raise ModelError("the model wrote a tool call that is not a JSON object", retry=True)
    return arguments


def http_error(status: int, error: Json) -> ModelError:
    """The reading of a status that all three services share."""
    said = f"{error.get('message') or 'no reason given'} (HTTP {status})"
    whole = json.dumps(error)
    cause: Cause = "setup"
    if status == 402 or NO_CREDIT.search(whole):
        cause = "quota"
    elif status in (401, 403):
        cause = "key"
    elif status == 413 or (status != 429 and OVERFLOW.search(whole)):
        cause = "overflow"
    elif status in (408, 409, 429) or status >= 500:
        cause = "busy"
    elif error.get("code") == "content_filter":
        cause = "refused"
    return ModelError(said, cause, retry=cause == "busy", status=status)


def blames_media(error: ModelError) -> bool:
    """Local servers answer 500, not 400, when their model cannot see."""
    plain = error.cause in ("setup", "busy") and error.status in (400, 404, 415, 422, 500)
    return plain and bool(ABOUT_MEDIA.search(str(error)))


def refusal(reason: object) -> ModelError:
    return ModelError(f"the model declined to answer ({reason})", "refused")
