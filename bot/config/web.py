"""The `web` section of the config."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from bot.config.fields import Section


def _origin(url: str) -> str:
    """Spelt as a browser spells it in the Origin header."""
    parts = urlsplit(url.lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or "@" in parts.netloc:
        raise ValueError("must be a scheme and a host with no path, such as https://kith.example.org")
    usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"


class WebSettings(Section):
    """The config's `web`."""

    enabled: bool = True
    """Whether `kith run` starts the console."""
    host: str = Field("127.0.0.1", min_length=1)
    port: int = Field(8765, ge=0, le=65_535)
    url: Annotated[str, AfterValidator(_origin)] | None = None
    """Where people reach it, if that is through a proxy."""
    hosts: tuple[Annotated[str, AfterValidator(str.lower)], ...] = ()
    """Further names that it may be reached under, such as a container's."""
    requests_per_minute: int = Field(600, ge=1)
    max_body_kilobytes: int = Field(1024, ge=1, le=102_400)
