"""The `tools` section of the config: MCP servers whose tools the model may call."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from bot.config.fields import Section, VariableName
from bot.config.models import checked_url


def _server_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,23}", name):
        raise ValueError("a server's name is a letter, and then up to 23 letters, digits, - or _")
    return name


ServerName = Annotated[str, AfterValidator(_server_name)]
# YAML reads the `true` of `DEBUG: true` as no text.
Word = Annotated[str, BeforeValidator(lambda value: str(value).lower() if isinstance(value, bool) else value)]


class ToolServerSettings(Section):
    """One MCP server: a program to start, or an address to call."""

    command: str | None = None
    args: tuple[Word, ...] = ()
    env: dict[str, Word] = Field(default_factory=dict)
    pass_env: tuple[VariableName, ...] = ()
    url: Annotated[str, AfterValidator(checked_url)] | None = None
    token_env: VariableName | None = None
    only: tuple[str, ...] | None = None
    safe: tuple[str, ...] = ()
    rank: Literal["member", "moderator", "owner"] = "member"
    timeout_seconds: float = Field(30, gt=0, le=600)

    @model_validator(mode="after")
    def _is_local_or_remote(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("needs either `command` or `url`")
        if self.url and (self.args or self.env or self.pass_env):
            raise ValueError("`args`, `env` and `pass_env` are for a `command`; a `url` takes `token_env`")
        if self.command and self.token_env:
            raise ValueError("`token_env` is for a `url`; give a `command` its secrets with `pass_env`")
        return self

    @property
    def secret_names(self) -> tuple[str, ...]:
        return (self.token_env,) if self.token_env else self.pass_env


class ToolSettings(Section):
    """The outside tools, and how many of them a turn may use."""

    servers: dict[ServerName, ToolServerSettings] = Field(default_factory=dict)
    per_prompt: int = Field(8, ge=1, le=64)
    calls_per_question: int = Field(12, ge=1, le=100)
