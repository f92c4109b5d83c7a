"""The words and files of a message in a Telegram Desktop export, as they read in a live message."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from kg.exports.records import Fields, fields, needed, part, parts, string
from kg.exports.telegram_text import choices_text, code, contact_text, location_text, quoted
from kg.text import fenced, storable

# Marks the edge of a block, which needs a line break unless the text has one there.
EDGE = "\0"
EDGES = re.compile(r"\n?\0+\n?")
# The fields of a rich message's blocks that hold words, and those that hold more blocks.
WORDS = ("title", "author", "text", "formula")
CHILDREN = ("blocks", "block", "items", "rows")


def is_command(row: Fields) -> bool:
    pieces = row.get("text")
    first = next(filter(None, pieces), None) if isinstance(pieces, list) else None
    return isinstance(first, dict) and first.get("type") == "bot_command"


def message_text(row: Fields) -> str:
    if not row.keys() & {"text", "rich_message"}:
        raise ValueError("'text' is missing")
    lines = [
        _inline(row.get("text")),
        *_block_lines(row.get("rich_message")),
        string(row, "sticker_emoji"),
        _choices(part(row, "poll"), "question"),
        _choices(part(row, "todo_list"), "title"),
        ", ".join(filter(None, (string(row, "place_name"), string(row, "address")))) or _location(row),
        _contact(part(row, "contact_information")),
    ]
    return EDGES.sub("\n", "\n".join(filter(None, lines))).strip()


def file_names(row: Fields) -> tuple[str, ...]:
    """Only the names that people gave. Stickers, voice notes and photos get theirs from Telegram."""
    if string(row, "media_type") in ("sticker", "animation", "voice_message", "video_message"):
        return ()
    # A file that was not downloaded has a notice in brackets in place of its path.
    path = string(row, "file")
    name = string(row, "file_name") or ("" if path.startswith("(") else PurePosixPath(path).name)
    return (name,) if name else ()


def _inline(node: object) -> str:
    if node is None or isinstance(node, str):
        return storable(node or "")
    if isinstance(node, list):
        return "".join(map(_inline, node))
    return _entity(fields(node, "a piece of 'text'"))


def _entity(entity: Fields) -> str:
    text = _inline(entity.get("text")) or string(entity, "source")
    match string(entity, "type"):
        case "code":
            return code(text)
        case "pre":
            return EDGE + fenced(text, string(entity, "language")) + EDGE
        case "blockquote":
            return EDGE + quoted(text) + EDGE
        case "text_link" if (target := string(entity, "href")) not in ("", text):
            return f"{text} ({target})"
        case "mention_name":
            return f"@{text}"
    return text


def _block_lines(node: object) -> Iterator[str]:
    if isinstance(node, list):
        for child in node:
            yield from _block_lines(child)
    elif isinstance(node, dict):
        lines = [
            *(_inline(node.get(key)) for key in WORDS),
            " | ".join(_inline(cell.get("text")) for cell in parts(node, "cells")),
            *_block_lines([node.get(key) for key in CHILDREN]),
            _inline(node.get("caption")),
        ]
        if text := "\n".join(filter(None, lines)):
            yield {"quote": quoted(text), "code": fenced(text)}.get(string(node, "type"), text)


def _choices(survey: Fields, title: str) -> str:
    return choices_text(_inline(survey.get(title)), (_inline(one.get("text")) for one in parts(survey, "answers")))


def _location(row: Fields) -> str:
    place = part(row, "location_information")
    return location_text(float(needed(place, "latitude")), float(needed(place, "longitude"))) if place else ""


def _contact(contact: Fields) -> str:
    return (
        contact_text(*(string(contact, key) for key in ("first_name", "last_name", "phone_number"))) if contact else ""
    )
