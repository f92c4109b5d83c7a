"""Markdown, parsed once and written in each platform's own markup."""

from adapters.markup.dialect import Dialect, utf16_length
from adapters.markup.parts import render

__all__ = ["Dialect", "render", "utf16_length"]
