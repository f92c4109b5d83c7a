"""How Telegram's code and quotations are marked in plain text, for exports and live messages alike."""

from kg.text import backticks


def code(text: str) -> str:
    ticks = backticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.strip("\n").split("\n"))
