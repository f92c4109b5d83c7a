"""Slack's mrkdwn. Only text between angle brackets can ping, so escaping those is what keeps a reply quiet."""

import re

from adapters.markup import MarkupDialect

# chat.update refuses more than 4,000, and whether of characters or of bytes is not documented. The rest is room for
# the one mention that a reminder opens with.
MESSAGE_BYTES = 3_950

_FENCE = "```"
_ZERO_WIDTH_SPACE = "\u200b"


def _escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _text(text: str) -> str:
    """Slack has no backslash escapes. Three backticks in a row would open or close a code block."""
    return re.sub(r"``(?=`)", f"``{_ZERO_WIDTH_SPACE}", _escape(text))


def _target(url: str) -> str:
    return _escape(url).replace("|", "%7C")


def _quote(text: str) -> str:
    """A quotation sign inside a code block would be shown as code."""
    pieces = text.split(_FENCE)
    pieces[0::2] = [prose.replace("\n", "\n> ") for prose in pieces[0::2]]
    return "> " + _FENCE.join(pieces)


MRKDWN = MarkupDialect(
    limit=MESSAGE_BYTES,
    measure=lambda part: len(part.markup.encode()),
    escape=_text,
    url=lambda url: f"<{_target(url)}>",
    bold=lambda text: f"*{text}*",
    italic=lambda text: f"_{text}_",
    strike=lambda text: f"~{text}~",
    code=lambda text: _text(text) if "`" in text else f"`{_escape(text)}`",
    code_block=lambda text, language: f"{_FENCE}\n{_text(text)}\n{_FENCE}",
    link=lambda label, target: f"<{_target(target)}|{label}>",
    heading=lambda text, level: f"*{text}*",
    quote=_quote,
)
