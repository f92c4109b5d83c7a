"""The text of one paragraph, heading or table cell, as spans."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from markdown_it.token import Token

from adapters.markup.dialect import PLAIN, MarkupDialect, write
from adapters.markup.spans import Kind, Span, Style
from adapters.markup.syntax import bare_urls
from bot.platform import Part

LINE_BREAK = Span("\n")
"""Carries no inline style, since Slack's styles end with the line."""

_EMPHASIS: dict[str, Kind] = {"strong": "bold", "em": "italic", "s": "strike"}


def inline_spans(token: Token, styles: tuple[Style, ...], dialect: MarkupDialect) -> Iterator[Span]:
    for own, group in groupby(_walk(token.children or [], styles, dialect), lambda span: span.styles):
        for is_break, run in groupby(group, lambda span: span is LINE_BREAK):
            if is_break:
                yield from run
            else:
                yield from _mark_urls(Span("".join(span.text for span in run), own), dialect)


def _walk(tokens: Sequence[Token], styles: tuple[Style, ...], dialect: MarkupDialect) -> Iterator[Span]:
    outer = []
    label_start = 0
    for index, token in enumerate(tokens):
        if token.type == "link_open":
            label_start = index + 1
        elif token.type == "link_close":
            yield from _link(tokens[label_start:index], str(tokens[label_start - 1].attrs["href"]), styles, dialect)
            label_start = 0
        elif label_start:
            continue
        elif token.nesting == 1:
            outer.append(styles)
            styles = _with(styles, Style(_EMPHASIS[token.tag]))
        elif token.nesting == -1:
            styles = outer.pop() if outer else styles
        else:
            yield from _leaf(token, styles, dialect)


def _leaf(token: Token, styles: tuple[Style, ...], dialect: MarkupDialect) -> Iterator[Span]:
    if token.type in ("softbreak", "hardbreak"):
        yield LINE_BREAK
    elif token.type == "image":
        yield from _link(token.children or [], str(token.attrs["src"]), styles, dialect)
    elif token.content:
        # A character reference such as `&#10;` can smuggle a line break into a style.
        text = token.content.replace("\n", " ").replace("\r", " ")
        yield Span(text, _with(styles, Style("code")) if token.type == "code_inline" else styles)


def _with(styles: tuple[Style, ...], style: Style) -> tuple[Style, ...]:
    """Leaves out what no platform can show: a style within itself, bold in a heading, and code in a link."""
    covered_by = {"bold": "heading", "code": "link"}.get(style.kind)
    return styles if any(held.kind in (style.kind, covered_by) for held in styles) else (*styles, style)


def _link(label: Sequence[Token], target: str, styles: tuple[Style, ...], dialect: MarkupDialect) -> Iterator[Span]:
    link = Style("link", target)
    usable = bool(target) and _leaves_room(Span("x", (link,)), dialect)
    inner = _with(styles, link) if usable else styles
    spans = list(_walk(label, inner, dialect))
    if not any(span.text.strip() for span in spans):
        yield Span(target, inner)
        return
    yield from spans
    if target and not usable:
        yield Span(f" ({target})", styles)


def _leaves_room(span: Span, dialect: MarkupDialect) -> bool:
    """An address cannot be cut, so one that takes more than half a message is treated as ordinary text."""
    return dialect.measure(Part(write([span], dialect), write([span], PLAIN))) <= dialect.limit // 2


def _mark_urls(span: Span, dialect: MarkupDialect) -> Iterator[Span]:
    done = 0
    if not span.has("code") and not span.has("link"):
        for start, end in bare_urls(span.text):
            url = Span(span.text[start:end], (*span.styles, Style("url")))
            if _leaves_room(url, dialect):
                if start > done:
                    yield Span(span.text[done:start], span.styles)
                yield url
                done = end
    if done < len(span.text):
        yield Span(span.text[done:], span.styles)
