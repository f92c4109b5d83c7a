"""Telegram Desktop's `result.json`, of one chat or of a whole account."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime

from kg.exports.files import ExportFile
from kg.exports.jsonstream import chats
from kg.exports.records import (
    ExportedMessage,
    ExportItem,
    Fields,
    ImportOptions,
    choose,
    each,
    needed,
    personal_place,
    string,
)
from kg.exports.telegram_parts import file_names, is_command, message_text
from kg.exports.times import Times, from_unix
from kg.textfiles import fault
from kg.types.identity import Account, Place

PLATFORM = "telegram"
# The Bot API tells kinds of chat apart by range; an export gives the bare number.
CHANNEL_IDS = 10**12
BASIC_GROUP = "private_group"
CHANNEL_KINDS = frozenset({"private_supergroup", "public_supergroup", "private_channel", "public_channel"})
PEER = re.compile(r"(user|chat|channel)(\d{1,18})")
MESSAGE_ID = re.compile(r"-?\d{1,18}")


def read_telegram(file: ExportFile, options: ImportOptions) -> Iterator[ExportItem]:
    for line, head, rows in chats(file, needs=("type", "id", "name")):
        try:
            kind, number, name = needed(head, "type"), _number(head, "id"), string(head, "name")
        except ValueError as error:
            yield fault(file.name, line, f"a chat's {error}")
            continue
        personal = kind != BASIC_GROUP and kind not in CHANNEL_KINDS
        if personal:
            place = personal_place(PLATFORM, str(number), name)
        else:
            place = Place(PLATFORM, str(-number if kind == BASIC_GROUP else -CHANNEL_IDS - number), name=name)
        taken, notes = choose(options, name, str(number), place.id, personal=personal)
        yield from notes
        if taken:
            yield from each(file.name, rows, _Chat(place, kind, number, options).read)


class _Earlier:
    """A number for each message id seen so far, in 16 bytes each. Exports list ids in rising order."""

    def __init__(self) -> None:
        self._ids, self._values = array("q"), array("q")

    def put(self, id: int, value: int) -> None:
        at = bisect_left(self._ids, id)
        self._ids.insert(at, id)
        self._values.insert(at, value)

    def get(self, id: int) -> int | None:
        at = bisect_left(self._ids, id)
        return self._values[at] if at < len(self._ids) and self._ids[at] == id else None


class _Chat:
    def __init__(self, place: Place, kind: str, number: int, options: ImportOptions) -> None:
        self._place = place
        self._kind = kind
        self._number = number
        self._times = Times(options.zone, None)
        self._topics = _Earlier()
        self._seconds = _Earlier()
        self._bots = {str(number)} if kind == "bot_chat" else set()

    def read(self, row: Fields) -> ExportedMessage | None:
        id = _number(row, "id")
        if string(row, "action") == "topic_created":
            self._topics.put(id, id)
        if (kind := needed(row, "type")) in ("service", "unsupported") or is_command(row):
            return None
        if kind != "message":
            raise ValueError(f"'type' is {kind[:40]!r}, which is none of message, service and unsupported")
        time = self._time(row)
        if self._is_foreign(id):
            self._seconds.put(id, int(time.timestamp()))
        # A message in a topic is written as a reply: to the topic's opening, or to another message in it.
        answered = _number(row, "reply_to_message_id") if self._replies_here(row) else None
        topic = None if answered is None else self._topics.get(answered)
        if topic is not None:
            self._topics.put(id, topic)
        return ExportedMessage(
            place=self._place,
            sender=self._sender(row),
            id=self._id(id),
            time=time,
            text=message_text(row),
            thread=None if topic is None else str(topic),
            reply_to=None if answered is None or answered == topic else self._id(answered),
            link=None if self._is_foreign(id) else self._link(id, topic),
            forwarded_from=(string(row, "forwarded_from") or "someone") if "forwarded_from" in row else None,
            files=file_names(row),
        )

    def _is_foreign(self, id: int) -> bool:
        """Outside supergroups each account counts messages for itself. Those from before an upgrade are negative."""
        return self._kind not in CHANNEL_KINDS or id < 0

    def _id(self, id: int) -> str:
        """Each foreign id gets a prefix of its own, so that only sender, time and text can make it a duplicate."""
        return f"export-{id}/{self._seconds.get(id) or 0}" if self._is_foreign(id) else str(id)

    def _link(self, id: int, topic: int | None) -> str:
        return "/".join(str(step) for step in ("https://t.me/c", self._number, topic, id) if step is not None)

    def _time(self, row: Fields) -> datetime:
        seconds = string(row, "date_unixtime")
        return from_unix(seconds) if seconds else self._times.read(needed(row, "date"))

    def _replies_here(self, row: Fields) -> bool:
        peer = string(row, "reply_to_peer_id")
        return row.get("reply_to_message_id") is not None and (not peer or _account_id(peer) == self._place.id)

    def _sender(self, row: Fields) -> Account:
        id = _account_id(needed(row, "from_id"))
        # An export does not mark bots, but only a bot can put buttons under a message of its own.
        if row.get("inline_bot_buttons") and not row.keys() & {"via_bot", "forwarded_from"}:
            self._bots.add(id)
        is_bot = id in self._bots and not id.startswith("-")
        return Account(PLATFORM, id, string(row, "from") or "Deleted Account", is_bot=is_bot)


def _number(record: Fields, key: str) -> int:
    if not MESSAGE_ID.fullmatch(value := needed(record, key)):
        raise ValueError(f"{key!r} must be a whole number")
    return int(value)


def _account_id(peer: str) -> str:
    if not (found := PEER.fullmatch(peer)):
        raise ValueError(f"{peer[:40]!r} is not an id such as user123; export again with a current Telegram Desktop")
    kind, number = found[1], int(found[2])
    return str({"user": number, "chat": -number, "channel": -CHANNEL_IDS - number}[kind])
