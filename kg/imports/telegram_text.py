"""How Telegram's code and quotations are marked in plain text, for exports and live messages alike."""

import re


def code(text: str) -> str:
    ticks = _backticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def fenced(text: str, language: str = "") -> str:
    fence = _backticks(text, 3)
    return "\n".join((fence + language, text.strip("\n"), fence))


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.strip("\n").split("\n"))


def _backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
