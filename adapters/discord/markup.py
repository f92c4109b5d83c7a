"""Discord's own Markdown."""

import re

from adapters.markup import MarkupDialect

MESSAGE_LIMIT = 2000
MENTION_ROOM = len("<@18446744073709551615> ")
"""Any part may be sent with a mention before it."""

_BREAK = "\N{ZERO WIDTH SPACE}"
_SPECIAL = re.compile(r"[\\*_~|`\[\]]|<(?=\S|\Z)")
_OPENS_BLOCK = re.compile(r"^( *)([#>-])|^( *\d+)(\.)(?= |$)", re.MULTILINE)
_DEEPEST_HEADING = 3


def _escape(text: str) -> str:
    escaped = _SPECIAL.sub(r"\\\g<0>", text)
    return _OPENS_BLOCK.sub(r"\1\3\\\2\4", escaped)


def _url(address: str) -> str:
    """The brackets keep Discord from reading what follows as part of the address."""
    return f"<{address}>"


def _link(label: str, target: str) -> str:
    if label == _escape(target.removeprefix("mailto:")):
        return label if target.startswith("mailto:") else _url(target)
    if not target.lower().startswith("http"):
        return f"{label} ({_escape(target)})"
    # Against phishing, Discord will not hide one address behind another.
    return f"{label} ({_url(target)})" if "://" in label else f"[{label}]({_url(target)})"


def _apart(code: str, run: int) -> str:
    """Code knows no escapes, so a run of backticks that would end it is broken up."""
    return re.sub(f"`{{{run},}}", lambda ticks: _BREAK.join(ticks[0]), code)


def _code(text: str) -> str:
    return f"`` {_apart(text, 2)} ``" if "`" in text else f"`{text}`"


DISCORD = MarkupDialect(
    limit=MESSAGE_LIMIT - MENTION_ROOM,
    escape=_escape,
    url=_url,
    bold=lambda text: f"**{text}**",
    italic=lambda text: f"*{text}*",
    strike=lambda text: f"~~{text}~~",
    code=_code,
    code_block=lambda text, language: f"```{language}\n{_apart(text, 3)}\n```",
    link=_link,
    heading=lambda text, level: f"{'#' * level} {text}" if level <= _DEEPEST_HEADING else f"**{text}**",
)
