"""Slack's mrkdwn, and the Markdown of its streams and blocks.

Only text between angle brackets can ping, so escaping those is what keeps a reply quiet.
"""

import re

from adapters.markup import MarkupDialect

# chat.update refuses more than 4,000, and whether of characters or of bytes is not documented. The rest is room for
# the one mention that a reminder opens with.
MESSAGE_BYTES = 3_950

_FENCE = "```"
_MARKDOWN_SIGN = re.compile(r"[\\*~|`\[\]]|(?<![^\W_])_|_(?![^\W_])")
_OPENS_BLOCK = re.compile(r"^( *)([#+=-])|^( *\d+)([.)])(?= |$)", re.MULTILINE)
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


def _markdown_text(text: str) -> str:
    text = _OPENS_BLOCK.sub(r"\1\3\\\2\4", _MARKDOWN_SIGN.sub(r"\\\g<0>", text))
    return re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")


def _markdown_code(text: str, fewest_ticks: int) -> tuple[str, str]:
    """Its fence, and the code. Code knows no escapes, so what could be a mention is broken up."""
    ticks = max([fewest_ticks, *(len(run) + 1 for run in re.findall("`+", text))])
    return "`" * ticks, re.sub(r"<(?=[!@#][^<>\n]*>)", f"<{_ZERO_WIDTH_SPACE}", text)


def _inline_code(text: str) -> str:
    fence, code = _markdown_code(text, 1)
    return f"{fence} {code} {fence}" if len(fence) > 1 else f"`{code}`"


def _code_block(text: str, language: str) -> str:
    fence, code = _markdown_code(text, 3)
    return f"{fence}{language}\n{code}\n{fence}"


MARKDOWN = MarkupDialect(
    limit=12_000,
    escape=_markdown_text,
    bold=lambda text: f"**{text}**",
    italic=lambda text: f"*{text}*",
    strike=lambda text: f"~~{text}~~",
    code=_inline_code,
    code_block=_code_block,
    # Slack leaves `&amp;` in an address as it is.
    link=lambda label, target: f"[{label}]({target.replace('(', '%28').replace(')', '%29')})",
    heading=lambda text, level: f"{'#' * level} {text}",
    layout=lambda text: text.replace("• ", "- "),
    draws_tables=True,
)

MRKDWN = MarkupDialect(
    rich=MARKDOWN,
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
