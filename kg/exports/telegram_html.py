"""Telegram Desktop's default export, `messages.html`. It has names in place of accounts, and no id for the chat."""

import re
from collections.abc import Iterator
from pathlib import PurePath, PurePosixPath
from typing import Any
from urllib.parse import unquote

from kg.errors import InputError
from kg.exports.files import ExportFile
from kg.exports.records import (
    ExportedMessage,
    ExportItem,
    ImportOptions,
    SkippedMessage,
    choose,
    named_account,
    named_place,
)
from kg.exports.telegram_parts import message_text
from kg.exports.telegram_text import choices_text, contact_text, location_text
from kg.exports.times import DateOrder, Times
from kg.text import one_line
from kg.textfiles import fault, read_text
from kg.types.identity import Place

# Telegram starts a new page after 1,000 messages.
MOST_BYTES = 100 * 10**6
PAGE = re.compile(r"messages\d*\.html")
COORDINATES = re.compile(r"q=(-?\d+\.\d+),(-?\d+\.\d+)")


def is_telegram_page(start: str) -> bool:
    return bool(re.search(r"""class=["']?page_body chat_page|class=["']?message (?:default|service)""", start))


def read_telegram_page(file: ExportFile, options: ImportOptions) -> Iterator[ExportItem]:
    import lxml.html

    if file.size > MOST_BYTES:
        raise InputError(f"{file.name}: larger than any page that Telegram writes; export the chat again as JSON")
    with file.open() as stream:
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True)
        page = lxml.html.document_fromstring(read_text(stream, file.name).encode(), parser)
    folder = PurePath(file.name).parent
    place = named_place(_words(_first(page, ".//page_header//text")) or folder.name or "Telegram")
    # The pages of a whole account do not say which chats are groups.
    taken, notes = choose(options, place.name, folder.name, personal=folder.parent.name == "chats")
    yield from notes
    times, speaker = Times(options.zone, DateOrder.DMY), ""
    for message in page.find_class("message") if taken else ():
        if (body := _first(message, "body")) is None or "service" in message.classes:
            yield SkippedMessage()
            continue
        # Of several messages in a row, only the first names its sender.
        speaker = _name(_first(body, "from_name")) or (speaker if "joined" in message.classes else "Deleted Account")
        try:
            yield _read(message, body, place, speaker, times) or SkippedMessage()
        except ValueError as error:
            yield fault(file.name, message.sourceline, str(error))


def _first(element: Any, path: str) -> Any:
    """`path` is an XPath with the names of classes in place of tags."""
    path = re.sub(r"[a-z_]+", lambda name: f"*[contains(concat(' ', @class, ' '), ' {name[0]} ')]", path)
    return None if element is None else next(iter(element.xpath(path)), None)


def _words(element: Any) -> str:
    return "" if element is None else one_line(element.text_content())


def _name(element: Any) -> str:
    """Without the date of a forward, or the bot that it was sent through."""
    return "" if element is None else re.sub(r" via @\w+$", "", one_line(element.text or "") or _words(element))


def _read(message: Any, body: Any, place: Place, speaker: str, times: Times) -> ExportedMessage | None:
    number, date = re.search(r"-?\d+", message.get("id", "")), _first(body, "date")
    if not (number and speaker and date is not None and date.get("title")):
        raise ValueError("a message lacks its id, its sender or its date")
    forward = body.xpath("div[contains(@class, 'forwarded') and contains(@class, 'body')]")
    content = forward[0] if forward else body
    written = _first(content, "text")
    if written is not None and written.xpath("node()[normalize-space()][1][contains(@onclick, 'ShowBotCommand')]"):
        return None
    said = message_text({"text": _pieces(written)}) if written is not None else ""
    text = "\n".join(filter(None, [said, _shared(content)]))
    files = _files(content)
    reply = _first(body, "reply_to")
    answered = re.search(r"go_to_message(-?\d+)", "".join(reply.xpath("a/@href"))) if reply is not None else None
    if not (text or files):
        return None
    return ExportedMessage(
        place=place,
        sender=named_account(speaker),
        id=f"html/{number[0]}",
        may_clash=True,
        time=times.read(date.get("title")),
        text=text,
        reply_to=answered and f"html/{answered[1]}",
        forwarded_from=(_name(_first(content, "from_name")) or "someone") if forward else None,
        files=files,
    )


def _pieces(element: Any) -> list[object]:
    """In the shape that the JSON export has. A line break in the page is only its layout."""
    pieces: list[object] = [re.sub(r"\n *", "", element.text or "")]
    for child in element:
        target, kind = child.get("href", ""), child.tag
        if target.startswith(("http:", "https:")) and not target.endswith(_words(child).lstrip("@")):
            kind = "text_link"
        pieces += ["\n" if child.tag == "br" else {"type": kind, "text": _pieces(child), "href": target}]
        pieces += [re.sub(r"\n *", "", child.tail or "")]
    return pieces


def _shared(content: Any) -> str:
    if (poll := _first(content, ".//media_poll")) is not None:
        answers = (one_line(answer.text or "").removeprefix("- ") for answer in poll.find_class("answer"))
        return choices_text(_words(_first(poll, "question")), answers)
    if (contact := _first(content, ".//media_contact")) is not None:
        return contact_text(_words(_first(contact, ".//title")), "", _words(_first(contact, ".//status")))
    if (venue := _first(content, ".//media_venue")) is not None:
        return ", ".join(filter(None, (_words(_first(venue, f".//{part}")) for part in ("title", "description"))))
    place = _first(content, ".//media_location | .//media_live_location")
    found = COORDINATES.search(place.get("href", "")) if place is not None else None
    return location_text(float(found[1]), float(found[2])) if found else ""


def _files(content: Any) -> tuple[str, ...]:
    names = (
        _words(_first(file, ".//title")) or unquote(PurePosixPath(file.get("href", "")).name)
        for file in content.find_class("media_file")
    )
    return tuple(filter(None, names))
