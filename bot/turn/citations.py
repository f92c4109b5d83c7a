"""Recalled items: how they are numbered, quoted to the model, and cited to people."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

from bot.markdown import Markdown, escaped, link
from kg.text import one_line
from kg.types.messages import Message, Source

NAME_LENGTH = 80
# Code is passed over, since `items[1]` cites nothing.
CITATION = re.compile(
    r"(?P<code>```.*?(?:```|\Z)|`[^`\n]*`)|(?P<space>[ \t]?)\[\^?(?P<numbers>\d{1,4}(?:, ?\d{1,4}){0,19})\](?![(:]\S)",
    re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Evidence:
    """One item that the model is shown and may cite: a message, a passage, a node or a tool's result."""

    source: Source
    heading: str
    """Tells the model what it is: who said it, where and when, or a document's title."""
    text: str
    label: str
    """Tells people the same, in short."""
    link: str | None = None
    also_from: tuple[Source, ...] = ()
    """Further sources that its heading draws on."""
    message: Message | None = None


@dataclass(frozen=True, slots=True)
class Citation:
    """An item with the number that it has in a turn."""

    number: int
    item: Evidence
    cited: bool = False
    shown_as: int | None = None
    """The number that the reply gives it: the first that it cites is 1."""

    def to_json(self) -> dict[str, object]:
        item, message = self.item, self.item.message
        return {
            "number": self.number,
            "cited": self.cited,
            "shown_as": self.shown_as,
            "kind": "passage" if item.source.kind == "document" else item.source.kind,
            "id": message.outside_id if message else str(item.source.id or item.source.label),
            "chat": message and message.chat,
            "speaker": message and message.speaker,
            "time": message and message.time.isoformat(),
            "text": item.text,
            "label": item.label,
            "link": item.link,
        }


def stamp(time: datetime, zone: tzinfo) -> str:
    return f"{time.astimezone(zone):%a %Y-%m-%d %H:%M}"


def quoted(text: str) -> str:
    """Every line is marked, so that no text can pass for a heading, a speaker or an instruction."""
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines() or [""])


def speaker_of(message: Message) -> str:
    return one_line(message.speaker, NAME_LENGTH) + (" (a bot)" if message.kind == "bot" else "")


def label_of(message: Message, zone: tzinfo) -> str:
    return f"{message.speaker}, {message.time.astimezone(zone).date()}"


def of_message(message: Message, zone: tzinfo, here: int | None) -> Evidence:
    where = "" if message.chat_id == here else f" in {one_line(message.chat, NAME_LENGTH)}"
    return Evidence(
        Source("message", message.id),
        f"{speaker_of(message)}{where}, {stamp(message.time, zone)}",
        message.text,
        label_of(message, zone),
        message.link,
        message=message,
    )


class Citations:
    """All that one turn has shown the model. An item keeps its number, however often it is shown."""

    def __init__(self) -> None:
        self._numbered: dict[tuple[Source, str], Citation] = {}
        self._unnumbered: dict[Source, None] = {}

    def __len__(self) -> int:
        return len(self._numbered)

    def show(self, item: Evidence, text: str | None = None) -> str:
        """The item as it stands in a prompt, with `text` in place of its own if that had to be cut."""
        return entry_text(self.number(item), item, text)

    def number(self, item: Evidence) -> int:
        """Counts the item as shown."""
        self.note(item.also_from)
        return self._numbered.setdefault((item.source, item.text), Citation(len(self._numbered) + 1, item)).number

    def note(self, sources: Iterable[Source]) -> None:
        self._unnumbered |= dict.fromkeys(sources)

    def cite(self, reply: str) -> tuple[str, Markdown, Collection[int]]:
        """The reply without its citations, the reply with them as links, and the numbers in the order cited."""
        items = {entry.number: entry.item for entry in self._numbered.values()}
        shown_as: dict[int, int] = {}

        def numbers_in(found: re.Match[str]) -> list[int]:
            numbers = [int(number) for number in (found["numbers"] or "").split(",") if number]
            return numbers if all(number in items for number in numbers) else []

        def linked(found: re.Match[str]) -> str:
            marks = [_mark(items[n], shown_as.setdefault(n, len(shown_as) + 1)) for n in numbers_in(found)]
            return f" {' '.join(dict.fromkeys(marks))}" if marks else found[0]

        plain = CITATION.sub(lambda found: "" if numbers_in(found) else found[0], reply)
        return plain, Markdown(CITATION.sub(linked, reply)), shown_as.keys()

    def numbered(self, cited: Collection[int]) -> list[Citation]:
        shown_as = {number: place for place, number in enumerate(cited, 1)}
        return [
            replace(entry, cited=True, shown_as=shown_as[entry.number]) if entry.number in shown_as else entry
            for entry in self._numbered.values()
        ]

    def sources(self, cited: Collection[int]) -> list[Source]:
        shown = [(entry.item.source, entry.number) for entry in self._numbered.values()]
        numbered = [Source(source.kind, source.id, source.label, number, number in cited) for source, number in shown]
        recalled = {source for source, _ in shown}
        return numbered + [source for source in self._unnumbered if source not in recalled]


def entry_text(number: int, item: Evidence, text: str | None = None) -> str:
    return f"[{number}] {one_line(item.heading)}:\n{quoted(item.text if text is None else text)}"


def listing(items: Sequence[Evidence], length: int) -> Markdown:
    """Items for people to read, each with its source."""
    return Markdown("\n".join(f"- {escaped(item.text, length)} ({link(item.label, item.link)})" for item in items))


def _mark(item: Evidence, number: int) -> str:
    if item.link and item.source.kind == "message":
        return link(f"[{number}]", item.link)
    return f"({link(one_line(item.label, NAME_LENGTH), item.link)})"
