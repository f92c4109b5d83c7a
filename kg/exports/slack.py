"""Slack's workspace export: lists of people and chats, and for each chat a folder with a file a day.

slackdump writes the same messages, with one file for each chat or thread.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from kg.errors import InputError
from kg.exports.files import ExportFile
from kg.exports.jsonstream import Rows, chats, list_rows
from kg.exports.records import (
    ExportedMessage,
    ExportItem,
    Fields,
    ImportOptions,
    SkippedPart,
    choose,
    each,
    fields,
    needed,
    part,
    parts,
    personal_place,
    string,
)
from kg.exports.slack_text import message_mrkdwn, person_name, plain_text, spoken
from kg.exports.times import from_unix
from kg.text import storable
from kg.textfiles import fault
from kg.types.identity import Account, Place

PLATFORM = "slack"
CHAT_LISTS = ("channels.json", "groups.json", "mpims.json", "dms.json")
PEOPLE_LISTS = ("org_users.json", "users.json")
OTHER_LISTS = ("integration_logs.json", "canvases.json", "file_conversations.json", "lists.json")
DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.json")

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class SlackExport:
    """The files of one workspace."""

    lists: Mapping[str, ExportFile]
    """By file name."""
    days: Mapping[str, Sequence[ExportFile]]
    """By the name of their folder, oldest first."""


@dataclass(frozen=True, slots=True)
class _Chat:
    id: str
    folder: str
    listed_in: str
    private: bool


def read_slack(export: SlackExport, options: ImportOptions) -> Iterator[ExportItem]:
    people, space = _people(export)
    listed = {chat.folder: chat for kind in CHAT_LISTS for chat in _listed(export, kind, partial(_chat, kind))}
    # Slack shows a private channel's name only to its members.
    names = {chat.id: chat.folder for chat in listed.values() if not chat.private}
    names |= {id: account.name for id, account in people.items()}
    for folder, days in export.days.items():
        if folder not in listed:
            yield SkippedPart(
                folder, f"no chat of that name is in {', '.join(export.lists)}; it may hold a canvas's comments"
            )
            continue
        kind, id = listed[folder].listed_in, listed[folder].id
        taken, notes = choose(options, folder, id, personal=kind in ("mpims.json", "dms.json"))
        yield from notes
        if kind == "dms.json":
            place = personal_place(PLATFORM, id, folder)
        else:
            place = Place(PLATFORM, id, name=folder, space=space)
        for day in days if taken else ():
            try:
                yield from each(day.name, list_rows(day), partial(_read, place, people, names))
            except InputError as error:
                yield error


def read_dump(lists: Mapping[str, ExportFile], file: ExportFile, options: ImportOptions) -> Iterator[ExportItem]:
    """`lists` are those that lie beside it. Without them, most people are known by their id alone."""
    people, space = _people(SlackExport(lists, {}))
    names = {id: account.name for id, account in people.items()}
    for line, head, rows in chats(file, needs=("channel_id", "name")):
        try:
            id, name = needed(head, "channel_id"), string(head, "name")
        except ValueError as error:
            raise fault(file.name, line, str(error)) from None
        direct = id.startswith("D")
        taken, notes = choose(options, name, id, personal=direct or name.startswith("mpdm-"))
        yield from notes
        place = personal_place(PLATFORM, id, name) if direct else Place(PLATFORM, id, name=name or id, space=space)
        if taken:
            yield from each(file.name, _with_replies(rows), partial(_read, place, people, names))


def _with_replies(rows: Rows) -> Rows:
    for line, row in rows:
        yield line, row
        replies = row.get("slackdump_thread_replies") if isinstance(row, dict) else None
        yield from ((line, reply) for reply in (replies if isinstance(replies, list) else ()))


def _people(export: SlackExport) -> tuple[dict[str, Account], str | None]:
    """By id, and the id of their workspace."""
    users = [user for name in PEOPLE_LISTS for user in _listed(export, name, _user)]
    # People of other organisations are listed too, and an Enterprise organisation's id is no workspace's.
    teams = Counter(team for _, team in users if team.startswith("T"))
    return {account.id: account for account, _ in users}, max(teams, key=teams.__getitem__, default=None)


def _listed(export: SlackExport, name: str, read: Callable[[Fields], T]) -> Iterator[T]:
    for line, row in list_rows(export.lists[name]) if name in export.lists else ():
        try:
            yield read(fields(row, "each entry"))
        except ValueError as error:
            raise fault(export.lists[name].name, line, str(error)) from None


def _user(user: Fields) -> tuple[Account, str]:
    id = needed(user, "id")
    name = storable(person_name({**user, "profile": part(user, "profile")}))
    is_bot = user.get("is_bot") is True or id == "USLACKBOT"
    return Account(PLATFORM, id, name, string(user, "name") or None, is_bot), string(user, "team_id")


def _chat(listed_in: str, chat: Fields) -> _Chat:
    id, private = needed(chat, "id"), listed_in != "channels.json" or bool(chat.get("is_private"))
    return _Chat(id, unicodedata.normalize("NFC", string(chat, "name")) or id, listed_in, private)


def _read(place: Place, people: dict[str, Account], names: dict[str, str], row: Fields) -> ExportedMessage | None:
    if (kind := string(row, "type")) not in ("", "message"):
        raise ValueError(f"'type' is {kind[:40]!r}, not message")
    if (message := spoken({**row, "subtype": string(row, "subtype")})) is None:
        return None
    row = dict(message)
    ts, root = needed(row, "ts"), string(row, "thread_ts")
    if not isinstance(row["ts"], str):
        raise ValueError("'ts' must be text; as a number it has lost digits")
    thread = root if root not in ("", ts) else None
    sender = _sender(row, people)
    names.setdefault(sender.id, sender.name)
    try:
        mrkdwn, forwarded_from = message_mrkdwn({**row, "text": string(row, "text")})
        text = plain_text(storable(mrkdwn), names).strip()
    except (AttributeError, KeyError, TypeError):
        raise ValueError("its 'blocks' or 'attachments' are not as Slack writes them") from None
    link = f"https://slack.com/archives/{place.id}/p{ts.replace('.', '')}"
    return ExportedMessage(
        place=place,
        sender=sender,
        id=ts,
        time=from_unix(ts),
        text=text,
        thread=thread,
        reply_to=thread,
        link=link + (f"?thread_ts={thread}&cid={place.id}" if thread else "") if place.platform == PLATFORM else None,
        forwarded_from=forwarded_from and storable(forwarded_from),
        files=tuple(filter(None, (string(file, "name") for file in parts(row, "files")))),
    )


def _sender(row: Fields, people: dict[str, Account]) -> Account:
    user, bot = string(row, "user"), string(row, "bot_id")
    known = people.get(user)
    # What an app posts under a person's id is not that person's own words.
    if bot and not (known and known.is_bot):
        name = string(row, "username") or string(part(row, "bot_profile"), "name") or bot
        return Account(PLATFORM, bot, name, is_bot=True)
    if known:
        return known
    # Guests from other organisations are described only in their messages.
    profile = part(row, "user_profile")
    account, _ = _user({"id": needed(row, "user"), "name": profile.get("name"), "profile": profile})
    if profile:
        people[user] = account
    return account
