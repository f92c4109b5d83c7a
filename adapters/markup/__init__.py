"""Markdown, parsed once and written in each platform's own markup."""

from adapters.markup.dialect import MarkupDialect, utf16_length
from adapters.markup.parts import render

__all__ = ["MarkupDialect", "render", "utf16_length"]
