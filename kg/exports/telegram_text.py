"""Telegram's code, quotations, polls, places and contacts as plain text, for exports and live messages alike."""

from collections.abc import Iterable

from kg.text import backticks, one_line


def code(text: str) -> str:
    ticks = backticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.strip("\n").split("\n"))


def choices_text(question: str, answers: Iterable[str]) -> str:
    """A poll or a checklist."""
    return "\n".join(filter(None, (question, *(f"- {answer}" for answer in answers))))


def location_text(latitude: float, longitude: float) -> str:
    return f"[location: {latitude:.5f}, {longitude:.5f}]"


def contact_text(first_name: str, last_name: str, phone: str) -> str:
    """An export spaces a number out, and may begin it with 00."""
    digits = "".join(filter(str.isdecimal, phone)).removeprefix("00")
    number = "+" * phone.lstrip().startswith(("+", "00")) + digits
    return f"[contact: {', '.join(filter(None, (one_line(f'{first_name} {last_name}'), number)))}]"
