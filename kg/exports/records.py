"""What every reader is given and what it yields."""

from binascii import crc_hqx
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Any
from unicodedata import normalize

from kg.errors import InputError
from kg.exports.times import DateOrder
from kg.language.files import read_yaml
from kg.memory.masking import mask_secrets
from kg.text import storable
from kg.textfiles import fault
from kg.types.identity import TRANSCRIPT, Account, Place

Fields = dict[str, Any]

# Messages of one time stand close together, so the same words said twice are met within so many.
REMEMBERED_IDS = 20_000


@dataclass(frozen=True, slots=True)
class ImportOptions:
    """What the operator says about the input."""

    zone: tzinfo = UTC
    """For times that name no zone."""
    date_order: DateOrder | None = None
    chats: tuple[str, ...] = ()
    """The names or ids of the only chats to take. Without any, all are taken but the personal ones."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ExportedMessage:
    """A message as an export has it."""

    place: Place
    sender: Account
    id: str
    """As `NewMessage.outside_id` wants it."""
    time: datetime
    text: str
    thread: str | None = None
    reply_to: str | None = None
    link: str | None = None
    forwarded_from: str | None = None
    files: tuple[str, ...] = ()
    may_clash: bool = False
    """Another file may give its id to a different message of the same chat."""


class MadeIds:
    """Ids for an export that has none, which are the same in every export that holds the message.

    The checksum is too short to give a text away, as an id outlives forgetting.
    """

    def __init__(self) -> None:
        self._uses: OrderedDict[str, int] = OrderedDict()

    def next(self, time: str, *words: str) -> str:
        key = f"{time}-{crc_hqx(mask_secrets(normalize('NFC', ' '.join(words))).encode(errors='replace'), 0):04x}"
        self._uses[key] = uses = self._uses.get(key, 0) + 1
        if len(self._uses) > REMEMBERED_IDS:
            self._uses.popitem(last=False)
        return f"{key}-{uses}"


@dataclass(frozen=True, slots=True)
class SkippedMessage:
    """An entry in which nobody says anything: a notice of the platform's, a command, a sticker."""


@dataclass(frozen=True, slots=True)
class ChatFound:
    """A chat was met that `ImportOptions.chats` asks for."""

    name: str


@dataclass(frozen=True, slots=True)
class SkippedPart:
    """A whole chat or file that was left out, and why."""

    name: str
    reason: str


ExportItem = ExportedMessage | SkippedMessage | ChatFound | SkippedPart | InputError
"""An error that is yielded, not raised, spoils one message only."""


def choose(options: ImportOptions, *names: str, personal: bool = False) -> tuple[bool, list[ExportItem]]:
    """Whether to take the chat with these names and ids, and what there is to report of that."""
    known = {name.casefold() for name in names if name}
    if named := [name for name in options.chats if {name.casefold(), name.casefold().removeprefix("#")} & known]:
        return True, [ChatFound(name) for name in named]
    if personal and not options.chats:
        return False, [SkippedPart(names[0] or names[1], f"a personal chat; to import it, pass --chat {names[1]}")]
    return not options.chats, []


def personal_place(platform: str, chat: str, name: str) -> Place:
    """Live, a direct chat is one with Kith. A chat between two people must never be taken for it."""
    return Place("export", f"{platform}:{chat}", name=name or chat)


def named_place(name: str) -> Place:
    """A chat that is known by its name alone is a transcript's."""
    return Place(TRANSCRIPT, name, name=name)


def named_account(name: str) -> Account:
    return Account(TRANSCRIPT, name, name)


def phrases(exporter: str, kind: str) -> list[str]:
    found: list[str] = read_yaml(Path(__file__).with_name("phrases.yaml"))[exporter][kind]
    return found


def each(
    name: str, rows: Iterable[tuple[int, object]], read: Callable[[Fields], ExportedMessage | None]
) -> Iterator[ExportItem]:
    """Reads each numbered row. `read` gives None for a row to ignore, and raises ValueError for a bad one."""
    for line, row in rows:
        if isinstance(row, InputError):
            yield row
            continue
        try:
            said = read(fields(row, "a message"))
        except (ValueError, RecursionError) as error:
            yield fault(name, line, str(error))
        else:
            yield said if said and (said.text or said.files) else SkippedMessage()


def fields(value: object, what: str) -> Fields:
    if not isinstance(value, dict):
        raise ValueError(f"{what} must be an object, not {shown(value)}")
    return value


def part(record: Fields, key: str) -> Fields:
    return fields(record.get(key) or {}, repr(key))


def parts(record: Fields, key: str) -> list[Fields]:
    if not isinstance(values := record.get(key) or [], list):
        raise ValueError(f"{key!r} must be a list, not {shown(values)}")
    return [fields(value, f"each of {key!r}") for value in values]


def string(record: Fields, key: str) -> str:
    """The field as text, and empty where it is absent. Numbers count, since ids are written both ways."""
    value = record.get(key)
    if isinstance(value, str):
        return storable(value)
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"{key!r} must be text, not {shown(value)}")
    return str(value)


def needed(record: Fields, key: str) -> str:
    if not (value := string(record, key).strip()):
        raise ValueError(f"{key!r} is missing or empty")
    return value


def shown(value: object) -> str:
    """Names a value by its kind alone, as it may hold a secret."""
    kinds = {dict: "an object", list: "a list", str: "text", bool: "true or false", type(None): "null"}
    return kinds.get(type(value), "a number")
