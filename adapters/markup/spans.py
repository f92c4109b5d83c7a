"""A document as a flat row of styled text, so that any slice of it is a well-formed document too."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["quote", "heading", "code_block", "bold", "italic", "strike", "link", "code", "url", "layout", "table"]


@dataclass(frozen=True, slots=True)
class Style:
    """One way in which text is set."""

    kind: Kind
    argument: str = ""
    """A link's target, a code block's language or a heading's level. For a table, all of it in the rich dialect."""
    length: int = 0
    """Of a table's text, which tells whether a message holds all of it."""


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text that is set alike."""

    text: str
    styles: tuple[Style, ...] = ()
    """Outermost first."""
    ends_block: bool = False
    """Set on the line breaks between two blocks, which are the best places to cut."""

    def has(self, kind: Kind) -> bool:
        return any(style.kind == kind for style in self.styles)


LAYOUT = Style("layout")
"""List markers, indents and rules: already in the dialect's own markup, so never escaped."""
