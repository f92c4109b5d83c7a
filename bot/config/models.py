"""The `models` section of the config."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    model_validator,
)

from bot.config.fields import VariableName

Kind = Literal["claude", "gemini", "openai"]
HeaderName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$", to_lower=True)]
HeaderValue = Annotated[str, StringConstraints(pattern=r"^[ -~]+$")]

WORKSPACE_ENV = "ANTHROPIC_WORKSPACE_ID"
# Kith's own name, since OPENAI_MODEL may be set for another program, and would then send chats where nobody meant to.
MODEL_ENV = "KITH_OPENAI_MODEL"
SECRET_HEADER = re.compile(r"authorization|api.?key|secret|token$|password|cookie")
# Kith could not read the reply, or keep its rules, if these were changed.
OWN_FIELDS = ("model", "messages", "contents", "system", "systemInstruction", "tools", "stream")


@dataclass(frozen=True)
class Service:
    """What holds for a kind of provider unless its entry says otherwise."""

    maker: str
    url: str
    url_env: str
    key_env: str
    context_window: int
    model: str = ""
    cheap_model: str = ""
    search_price: float = 0
    """In US dollars for one search, by the list price."""


SERVICES: dict[Kind, Service] = {
    "claude": Service(
        "Anthropic",
        "https://api.anthropic.com",
        "ANTHROPIC_BASE_URL",
        "ANTHROPIC_API_KEY",
        context_window=200_000,
        model="claude-sonnet-5-6",
        cheap_model="claude-haiku-5-5",
        search_price=0.01,
    ),
    "gemini": Service(
        "Google",
        "https://generativelanguage.googleapis.com",
        "GOOGLE_GEMINI_BASE_URL",
        "GEMINI_API_KEY",
        context_window=1_000_000,
        model="gemini-3.8-flash",
        cheap_model="gemini-3.5-flash-lite",
        search_price=0.014,
    ),
    "openai": Service("OpenAI", "https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY", 128_000),
}


def checked_url(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("must be an address that starts with http:// or https://")
    if parts.username or parts.password or parts.query:
        raise ValueError("must hold no password or query, since addresses are logged; put the key in the environment")
    return parts.geturl().rstrip("/")


def _known_kind(kind: object) -> object:
    if kind not in tuple(SERVICES):
        raise ValueError("must be claude, gemini or openai; Ollama and other such servers are openai with a `base_url`")
    return kind


def _without_secrets(headers: dict[str, str]) -> dict[str, str]:
    if name := next(filter(SECRET_HEADER.search, headers), None):
        raise ValueError(f"{name} is a secret; put it in the environment, and name the variable in `headers_env`")
    return headers


def _without_own_fields(body: dict[str, JsonValue]) -> dict[str, JsonValue]:
    if name := next((name for name in OWN_FIELDS if name in body), None):
        raise ValueError(f"cannot hold `{name}`, which Kith writes itself")
    return body


class ProviderSettings(BaseModel):
    """One entry of `models.providers`."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, hide_input_in_errors=True)

    kind: Annotated[Kind, BeforeValidator(_known_kind)]
    name: str = ""
    model: str = ""
    cheap_model: str = ""
    transcription_model: str = ""
    base_url: Annotated[str, AfterValidator(checked_url)] | None = None
    api_key_env: VariableName | None = None
    workspace_id: HeaderValue | None = None
    headers: Annotated[dict[HeaderName, HeaderValue], AfterValidator(_without_secrets)] = Field(default_factory=dict)
    headers_env: dict[HeaderName, VariableName] = Field(default_factory=dict)
    extra_body: Annotated[dict[str, JsonValue], AfterValidator(_without_own_fields)] = Field(default_factory=dict)
    search_price: float = Field(0, ge=0)
    context_window: int | None = Field(None, ge=1024)
    effort: Literal["low", "medium", "high", "xhigh"] | None = None
    connect_seconds: float = Field(10, gt=0)
    silence_seconds: float = Field(120, gt=0)
    timeout_seconds: float = Field(300, gt=0)

    @model_validator(mode="before")
    @classmethod
    def _with_defaults(cls, entry: Any) -> Any:
        if not isinstance(entry, dict) or entry.get("kind") not in tuple(SERVICES):
            return entry
        service = SERVICES[entry["kind"]]
        model = entry.get("model") or service.model
        if not model:
            raise ValueError(f"a provider of kind {entry['kind']} needs `model`")
        if entry.get("workspace_id") and entry["kind"] != "claude":
            raise ValueError("only a provider of kind claude has a `workspace_id`")
        return entry | {
            "search_price": entry.get("search_price", service.search_price),
            "name": entry.get("name") or entry["kind"],
            "model": model,
            "cheap_model": entry.get("cheap_model") or service.cheap_model or model,
        }


class ModelSettings(BaseModel):
    """Which models answer, and the limits of one answer."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    providers: tuple[ProviderSettings, ...] | None = None
    input_tokens: int = Field(16_000, ge=512)
    output_tokens: int = Field(8_192, ge=64)
    retries: int = Field(2, ge=0, le=10)
    retry_seconds: float = Field(0.5, ge=0)
    max_wait_seconds: float = Field(20, ge=0)
    tool_rounds: int = Field(4, ge=0, le=20)
    tool_result_tokens: int = Field(3_000, ge=64)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [provider.name.casefold() for provider in self.providers or ()]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"two providers are called {twice}; give each its own `name`")
        return self
