"""The text under which a message is stored. Live and imported messages must agree on it, to be seen as duplicates."""

from collections.abc import Iterable

from kg.text import one_line

FILE_MARK = "[file: "


def file_line(name: str) -> str:
    return f"{FILE_MARK}{one_line(name)}]"


def stored_text(text: str, files: Iterable[str] = (), forwarded_from: str | None = None) -> str:
    body = "\n".join(filter(None, [text, *map(file_line, files)]))
    return f"[forwarded from {one_line(forwarded_from)}] {body}" if forwarded_from and body else body
