"""Lays Markdown's blocks out as one row of spans."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from markdown_it.token import Token

from adapters.markup.dialect import MarkupDialect, write
from adapters.markup.inline import LINE_BREAK, inline_spans
from adapters.markup.spans import LAYOUT, Span, Style
from adapters.markup.syntax import tokenize
from adapters.markup.tables import aligned, cell_count, markdown_table

_LANGUAGE = re.compile(r"[\w+#.-]{1,32}", re.ASCII)


def parse(markdown: str, dialect: MarkupDialect) -> list[Span]:
    tokens, lines = tokenize(markdown)
    return _Layout(tokens, lines, dialect).run()


class _Layout:
    def __init__(self, tokens: list[Token], lines: list[str], dialect: MarkupDialect) -> None:
        self._tokens = iter(tokens)
        self._lines = lines
        self._dialect = dialect
        self._spans: list[Span] = []
        self._quotes = 0
        self._quote: tuple[Style, ...] = ()
        self._items = 0
        self._marker = ""
        """The marker of a list item whose text has not begun."""
        self._numbers: list[tuple[int, int]] = []
        """For each open numbered list, the number that it starts with and the one that comes next."""

    def run(self) -> list[Span]:
        for token in self._tokens:
            if token.type.startswith("blockquote"):
                self._quoting(token)
            elif "list" in token.type:
                self._listing(token)
            elif token.nesting != -1:
                self._block(token)
        return self._spans

    def _quoting(self, token: Token) -> None:
        self._flush_marker(token)
        self._quotes += token.nesting
        if not self._quotes:
            self._quote = ()
        elif not self._quote:
            # Its line tells this quote from one that follows it directly.
            self._quote = (Style("quote", str(token.map)),)

    def _listing(self, token: Token) -> None:
        self._flush_marker(token)
        match token.type:
            case "ordered_list_open":
                first = int(token.attrs.get("start", 1))
                self._numbers.append((first, first))
            case "ordered_list_close":
                self._numbers.pop()
            case "list_item_open":
                marker = f"{self._number(int(token.info))}{token.markup} " if token.info else self._dialect.bullet
                self._marker = self._dialect.indent * self._items + marker
                self._items += 1
            case "list_item_close":
                self._items -= 1

    def _number(self, typed: int) -> int:
        """Numbers stay as they were typed, unless they only repeat the first, as in `1.`, `1.`, `1.`."""
        first, following = self._numbers[-1]
        number = following if typed == first else typed
        self._numbers[-1] = first, number + 1
        return number

    def _block(self, token: Token) -> None:
        match token.type:
            case "paragraph_open":
                self._text(token, self._inline(next(self._tokens)))
            case "heading_open":
                self._text(token, self._inline(next(self._tokens), Style("heading", token.tag[1])))
            case "fence" | "code_block":
                self._fence(token)
            case "hr":
                self._text(token, [Span(self._dialect.rule, (*self._quote, LAYOUT))])
            case "table_open":
                self._table(token)

    def _inline(self, token: Token, *styles: Style) -> list[Span]:
        return list(inline_spans(token, (*self._quote, *styles), self._dialect))

    def _text(self, token: Token, spans: Iterable[Span]) -> None:
        self._separate(token)
        indent = self._dialect.indent * self._items
        self._layout(self._marker or indent)
        self._marker = ""
        for span in spans:
            if span is LINE_BREAK:
                self._spans.append(Span("\n", self._quote))
                self._layout(indent)
            else:
                self._spans.append(span)

    def _fence(self, token: Token) -> None:
        """People often begin their code right after the backticks, where only a language belongs."""
        info = token.info.strip()
        if _LANGUAGE.fullmatch(info) and token.content.strip():
            self._code(token, token.content, info)
        else:
            self._code(token, f"{info}\n{token.content}")

    def _code(self, token: Token, text: str, language: str = "") -> None:
        if text.strip():
            self._flush_marker(token)
            self._separate(token)
            self._spans.append(Span(text.strip("\n"), (*self._quote, Style("code_block", language))))

    def _table(self, table: Token) -> None:
        rows: list[list[list[Span]]] = []
        to_the_right = []
        for token in takewhile(lambda token: token.type != "table_close", self._tokens):
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "th_open":
                to_the_right.append(token.attrs.get("style") == "text-align:right")
            elif token.type == "inline":
                rows[-1].append(self._inline(token))

        source = self._lines[slice(*table.map or ())]
        first = len(self._spans) + bool(self._spans)
        if any(cell_count(line) > len(to_the_right) for line in source[2:]):
            # The parser drops the cells that have no heading.
            self._code(table, "\n".join(line.lstrip(" \t>") for line in source))
            return
        if any(span.has("link") for row in rows for cell in row for span in cell):
            # Links do not work in monospace text, and a cited source matters more than straight columns.
            self._text(table, self._unaligned(rows))
        else:
            cells = [["".join(span.text for span in cell) for cell in row] for row in rows]
            self._code(table, aligned(cells, to_the_right))
        if (rich := self._dialect.rich) and not (self._quote or self._items):
            markdown = markdown_table([[write(cell, rich) for cell in row] for row in rows], to_the_right)
            whole = Style("table", markdown, len("".join(span.text for span in self._spans[first:]).rstrip()))
            self._spans[first:] = [replace(span, styles=(whole, *span.styles)) for span in self._spans[first:]]

    def _unaligned(self, rows: list[list[list[Span]]]) -> Iterator[Span]:
        for number, row in enumerate(rows):
            if number:
                yield LINE_BREAK
            for column, cell in enumerate(row):
                if column:
                    yield Span(" | ", self._quote)
                yield from cell

    def _flush_marker(self, token: Token) -> None:
        """An item that is empty, or opens with something other than text, has its marker on a line of its own."""
        if self._marker:
            self._text(token, [])

    def _layout(self, text: str) -> None:
        if text:
            self._spans.append(Span(text, (*self._quote, LAYOUT)))

    def _separate(self, token: Token) -> None:
        """Blocks stand as far apart as they were typed, which text that comes later cannot change."""
        if not self._spans:
            return
        last = self._spans[-1]
        spaced = token.map is not None and not self._lines[token.map[0] - 1].strip(" \t>")
        within = self._quote if last.styles[:1] == self._quote else ()
        self._spans.append(Span("\n\n" if spaced else "\n", within, ends_block=not last.has("heading")))
