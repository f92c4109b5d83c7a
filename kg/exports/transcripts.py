"""Kith's own format: a message a row, as JSON Lines, a JSON list or CSV."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from kg.csvfiles import column_names, name_columns, read_table
from kg.errors import InputError
from kg.exports.files import ExportFile
from kg.exports.jsonstream import Rows, invalid_json, open_json
from kg.exports.records import ExportedMessage, ExportItem, Fields, ImportOptions, MadeIds, choose, each, needed, string
from kg.exports.times import Times
from kg.jsontext import HollowJsonError, refuse_hollow
from kg.textfiles import fault, read_lines
from kg.types.identity import Account, Place

PLATFORM = "transcript"
REQUIRED = ("chat", "speaker", "time", "text")
SPELLINGS = {
    "id": ("message id", "msg id"),
    "chat": ("channel", "chat name", "conversation", "room", "group"),
    "speaker": ("author", "sender", "from", "user", "username", "name"),
    "time": ("timestamp", "datetime", "sent at", "created at", "date"),
    "text": ("message", "content", "body"),
    "direct": ("is direct",),
    "thread": ("thread id",),
    "reply_to": ("in reply to", "reply to id"),
    "kith_chat": (),
    "kith_speaker": (),
}
FIELD_NAMES = column_names(SPELLINGS)
# Spreadsheets write these in the language of their user.
YES = frozenset({"true", "yes", "y", "t", "1", "1.0", "x", "wahr", "ja", "vrai", "oui", "verdadero"})
NO = frozenset({"false", "no", "n", "f", "0", "0.0", "falsch", "nein", "faux", "non", "falso"})
# What programs write into a CSV cell for a value that is not there.
NOTHING = frozenset({"", "null", "none", "nan", "n/a", "#n/a", "na", "\\n", "-"})
CLOCK_ALONE = re.compile(r"\d\d?:[\d:.]+\s*([ap]\.?m\.?)?\s*(Z|UTC|[+-][\d:]+)?", re.IGNORECASE)
ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)

RowReader = Callable[..., Rows]


def line_rows(file: ExportFile, *, ahead: bool = False) -> Rows:
    """A line that is not JSON comes as its error, so that the lines after it can still be read."""
    with file.open(ahead=ahead) as stream:
        for number, line in read_lines(stream, file.name):
            if line.strip():
                try:
                    yield number, json.loads(refuse_hollow(line))
                except HollowJsonError as error:
                    yield number, fault(file.name, number, str(error))
                except json.JSONDecodeError as error:
                    yield number, fault(file.name, number, invalid_json(error.msg))
                except (RecursionError, ValueError):
                    yield number, fault(file.name, number, invalid_json("nested too deeply or a number is too long"))


def value_rows(file: ExportFile, *, ahead: bool = False) -> Rows:
    """A list of messages, or messages one after another that are spread over several lines each."""
    with open_json(file, ahead=ahead) as stream:
        while first := stream.peek():
            yield from stream.rows() if first == "[" else [(stream.line, stream.value())]


def table_rows(file: ExportFile, *, ahead: bool = False) -> Rows:
    with file.open(ahead=ahead) as stream:
        yield from read_table(stream, SPELLINGS, REQUIRED, file.name).rows


def read_transcript(rows: RowReader, file: ExportFile, options: ImportOptions) -> Iterator[ExportItem]:
    times = Times(options.zone, options.date_order, lambda: _all_times(rows(file, ahead=True)))
    taken: dict[str, bool] = {}
    places: dict[tuple[str, str], Place] = {}
    ids = MadeIds()

    def read(row: Fields) -> ExportedMessage:
        row = named_fields(row)
        if "text" not in row:
            raise ValueError("'text' is missing")
        chat, speaker, direct = needed(row, "chat"), needed(row, "speaker"), _is_direct(row)
        address = _address(row, "kith_chat", chat)
        if (place := places.get(address)) is None:
            place = places[address] = Place(*address, direct=bool(direct), name=chat)
        if direct not in (None, place.direct):
            raise ValueError(f"'direct' differs from the first message of {chat!r}; a chat is direct or it is not")
        text, time = string(row, "text").strip(), _time(row)
        id = needed(row, "id") if "id" in row else ids.next(f"{times.as_written(time):%Y%m%dT%H%M%S}", speaker, text)
        if ROUNDED_NUMBER.fullmatch(id):
            raise ValueError(f"the id {id!r} was rounded by a spreadsheet; export that column as text")
        # A column of numbers with gaps in it comes out of pandas as `12.0`.
        thread, reply_to = (_optional(row, key).removesuffix(".0" * id.isdigit()) for key in ("thread", "reply_to"))
        return ExportedMessage(
            place=place,
            sender=Account(*_address(row, "kith_speaker", speaker), speaker),
            id=id,
            time=times.read(time),
            text=text,
            may_clash=place.platform == PLATFORM,
            thread=thread or None,
            reply_to=reply_to or None,
        )

    for entry in each(file.name, rows(file), read):
        if isinstance(entry, ExportedMessage):
            if (chat := entry.place.name) not in taken:
                taken[chat], notes = choose(options, chat)
                yield from notes
            if not taken[chat]:
                continue
        yield entry


def _address(row: Fields, key: str, name: str) -> tuple[str, str]:
    """Kith's own exports carry ids, so that what was forgotten since stays out, and namesakes stay apart."""
    if not (address := _optional(row, key)):
        return PLATFORM, name
    platform, _, outside_id = address.partition(":")
    if not (platform.isalpha() and outside_id):
        raise ValueError(f"{key!r} must be a platform and an id, such as slack:C0123, not {address[:40]!r}")
    return platform, outside_id


def named_fields(row: Fields) -> Fields:
    return dict(zip(_field_names(tuple(row)), row.values(), strict=True))


@lru_cache(maxsize=64)
def _field_names(keys: tuple[str, ...]) -> list[str]:
    # Beside a column `time`, a column `date` holds the other half.
    names = name_columns(keys, FIELD_NAMES)
    return ["day" if name.strip().casefold() == "date" else name for name in names]


def _time(row: Fields) -> str:
    time = needed(row, "time")
    if CLOCK_ALONE.fullmatch(time) and (day := string(row, "day").strip()):
        return f"{day} {time}"
    return time


def _all_times(rows: Rows) -> Iterator[str]:
    """What is wrong with a row is told when its turn comes."""
    with suppress(InputError):
        for _, row in rows:
            if isinstance(row, dict):
                with suppress(ValueError):
                    yield _time(named_fields(row))


def _optional(row: Fields, key: str) -> str:
    value = string(row, key).strip()
    return "" if value.casefold() in NOTHING else value


def _is_direct(row: Fields) -> bool | None:
    if isinstance(value := row.get("direct"), bool):
        return value
    word = _optional(row, "direct").casefold()
    if word and word not in YES | NO:
        raise ValueError(f"'direct' must be true or false, not {word[:20]!r}")
    return word in YES if word else None
