"""How a platform spells styled text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from adapters.markup.spans import Span, Style
from bot.platform import Part


def utf16_length(text: str) -> int:
    """Never less than the count of code points, so it is safe whichever of the two a platform counts."""
    return len(text.encode("utf-16-le")) // 2


def _unchanged(text: str) -> str:
    return text


def _label_then_target(label: str, target: str) -> str:
    return label if target in (label, f"mailto:{label}") else f"{label} ({target})"


def _quote_lines(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.split("\n"))


@dataclass(frozen=True, slots=True, kw_only=True)
class MarkupDialect:
    """A platform's markup. The defaults write plain text.

    `escape`, `url`, `code` and `code_block` are given raw text, as is a link's target. The others wrap finished markup.
    What an inline style wraps is one line, is not empty, has no space at either end and holds no style of its own kind.
    """

    limit: int
    measure: Callable[[Part], int] = lambda part: utf16_length(part.markup)
    """A part fits while this is at most `limit`. It must count each visible character at least once."""
    escape: Callable[[str], str] = _unchanged
    url: Callable[[str], str] = _unchanged
    """A bare http(s) address, always whole."""
    bold: Callable[[str], str] = _unchanged
    italic: Callable[[str], str] = _unchanged
    strike: Callable[[str], str] = _unchanged
    code: Callable[[str], str] = _unchanged
    code_block: Callable[[str, str], str] = lambda text, language: text
    """Tables come through here too. The language is empty or holds only letters, digits and `_+#.-`."""
    link: Callable[[str, str], str] = _label_then_target
    """The label, then the target, in which spaces, quotes and `<>|[]` are percent-encoded."""
    heading: Callable[[str, int], str] = lambda text, level: text
    """Holds no bold."""
    quote: Callable[[str], str] = _quote_lines
    """Never nested. May hold several blocks."""
    bullet: str = "• "
    indent: str = "   "
    rule: str = "──────────"
    layout: Callable[[str], str] = _unchanged
    """For a rich dialect, which is given the bullets, indents and rules of the dialect that names it."""
    rich: "MarkupDialect | None" = None
    """A second markup in which each part is written too. It must be Markdown that draws tables."""
    draws_tables: bool = False


PLAIN = MarkupDialect(limit=0)


def write(spans: Sequence[Span], dialect: MarkupDialect, depth: int = 0) -> str:
    written = []
    for style, group in groupby(spans, lambda span: span.styles[depth] if depth < len(span.styles) else None):
        if style is None:
            written.append(dialect.escape("".join(span.text for span in group)))
        else:
            written.append(_styled(style, list(group), dialect, depth + 1))
    return "".join(written)


def _styled(style: Style, spans: list[Span], dialect: MarkupDialect, depth: int) -> str:
    text = "".join(span.text for span in spans)
    match style.kind:
        case "layout":
            return dialect.layout(text)
        case "table":
            return (
                style.argument
                if dialect.draws_tables and len(text.rstrip()) == style.length
                else write(spans, dialect, depth)
            )
        case "url":
            return dialect.url(text)
        case "code_block":
            return dialect.code_block(text, style.argument)
        case "quote":
            return dialect.quote(write(spans, dialect, depth))

    # Discord and Slack show the delimiters themselves when a space stands just inside them.
    inner = text if style.kind == "code" else write(spans, dialect, depth)
    if not (core := inner.strip()):
        return inner
    before, _, after = inner.partition(core)
    return before + _wrapped(style, core, dialect) + after


def _wrapped(style: Style, text: str, dialect: MarkupDialect) -> str:
    if style.kind == "link":
        return dialect.link(text, style.argument)
    if style.kind == "heading":
        return dialect.heading(text, int(style.argument))
    wrappers = {"bold": dialect.bold, "italic": dialect.italic, "strike": dialect.strike, "code": dialect.code}
    return wrappers[style.kind](text)
