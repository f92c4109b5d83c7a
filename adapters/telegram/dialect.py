"""Telegram's HTML."""

import re
from html import escape, unescape

from adapters.markup import MarkupDialect, utf16_length
from bot.platform import Part

# Telegram takes 4,096 characters. The rest is kept for the name that a reminder puts in front.
LIMIT = 4000
MAX_NAME = 40
# Telegram silently drops the styles and links that come after about the hundredth.
MAX_STYLES = 90

_WORD_JOINER = "\u2060"
# A name may begin in the next run of text, as in `@**ana**`.
_AT_SIGN = re.compile(r"(?<!\w)@(?=\w|\Z)")
_URL_OR_AT_SIGN = re.compile(rf"(\bhttps?://[\w-]++(?:\.[\w-]++)*\.[a-z]{{2,}}/[^\s<>\"«»]*)|{_AT_SIGN.pattern}")
# Telegram drops, without an error, a link that is not to a web host with a dot in its name.
_ACCEPTED_TARGET = re.compile(r"https?://[^/?#.]+\.[^/?#]", re.IGNORECASE)


def without_pings(text: str) -> str:
    """Telegram notifies whoever is named after an @, and no setting stops it. An invisible character between does."""
    return _URL_OR_AT_SIGN.sub(lambda found: found[1] or f"@{_WORD_JOINER}", text)


def _literal(text: str) -> str:
    return escape(text, quote=False)


def _text(text: str) -> str:
    return _literal(_AT_SIGN.sub(f"@{_WORD_JOINER}", text))


def _link(label: str, target: str) -> str:
    if _ACCEPTED_TARGET.match(target):
        return f'<a href="{escape(target)}">{label}</a>'
    address = target.removeprefix("mailto:")
    return label if unescape(label) in (address, target) else f"{label} ({_text(address)})"


def _code_block(text: str, language: str) -> str:
    if language:
        return f'<pre><code class="language-{language}">{_literal(text)}</code></pre>'
    return f"<pre>{_literal(text)}</pre>"


def _measure(part: Part) -> int:
    """The plain form spells links out, so it is never the shorter, and it must fit too."""
    length = utf16_length(part.plain) + part.plain.count("@")
    return max(length, part.markup.count("</") * LIMIT // MAX_STYLES)


HTML = MarkupDialect(
    limit=LIMIT,
    measure=_measure,
    escape=_text,
    url=lambda url: _literal(without_pings(url)),
    bold="<b>{}</b>".format,
    italic="<i>{}</i>".format,
    strike="<s>{}</s>".format,
    code=lambda text: f"<code>{_literal(text)}</code>",
    code_block=_code_block,
    link=_link,
    heading=lambda text, level: f"<b>{text}</b>",
    quote="<blockquote>{}</blockquote>".format,
)
