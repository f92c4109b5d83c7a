"""The text under which a message is stored. Live and imported messages must agree on it, to be seen as duplicates."""

from collections.abc import Iterable

from kg.text import one_line


def stored_text(text: str, files: Iterable[str] = (), forwarded_from: str | None = None) -> str:
    body = "\n".join(filter(None, [text, *(f"[file: {one_line(name)}]" for name in files)]))
    return f"[forwarded from {one_line(forwarded_from)}] {body}" if forwarded_from and body else body
