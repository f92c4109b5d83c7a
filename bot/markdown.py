"""Writing Markdown in which people's text stays text."""

import re
from collections.abc import Iterable
from datetime import datetime, tzinfo
from urllib.parse import quote

from kg.text import one_line

SPECIAL = re.compile(r"[\\`*_\[\]<>~|#&]|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


class Markdown(str):
    """Text that is Markdown already, and so is not escaped again."""

    __slots__ = ()


def escaped(text: object, limit: int | None = None) -> Markdown:
    """On one line."""
    if isinstance(text, Markdown):
        return text
    return Markdown(SPECIAL.sub(r"\\\g<0>", one_line(str(text), limit)))


def link(label: object, url: str | None) -> Markdown:
    """Just the label where there is no address to go to."""
    if not url or not url.startswith(("https://", "http://")):
        return escaped(label)
    return Markdown(f"[{escaped(label)}]({quote(url, safe=':/?=&%#@+,;~')})")


def bullets(lines: Iterable[object]) -> Markdown:
    return Markdown("\n".join(f"- {escaped(line)}" for line in lines))


def origin(speaker: str, time: datetime, zone: tzinfo, url: str | None = None) -> Markdown:
    """Who said it and when, leading to the message where it has a link."""
    return link(f"{speaker}, {time.astimezone(zone):%Y-%m-%d}", url)
