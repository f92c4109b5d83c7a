"""DiscordChatExporter's JSON and CSV: one channel or thread a file."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from urllib.parse import unquote

from kg.csvfiles import read_table
from kg.exports.discord_text import FORWARD_ORIGIN, plain_text
from kg.exports.files import ExportFile
from kg.exports.jsonstream import chats
from kg.exports.records import (
    ExportedMessage,
    ExportItem,
    Fields,
    ImportOptions,
    MadeIds,
    choose,
    each,
    named_place,
    needed,
    part,
    parts,
    personal_place,
    phrases,
    string,
)
from kg.exports.times import Times
from kg.textfiles import fault
from kg.types.identity import Account, Place

PLATFORM = "discord"
# The exporter writes a kind's name where it knows one; other tools write Discord's number.
PERSONAL_CHATS = frozenset({"DirectTextChat", "DirectGroupTextChat", "1", "3"})
OPEN_THREADS = frozenset({"GuildNewsThread", "GuildPublicThread", "10", "11"})
PRIVATE_THREADS = frozenset({"GuildPrivateThread", "12"})
REPLIES = frozenset({"Reply", "19"})
# The other kinds are Discord's own notices, such as "pinned a message".
SPOKEN_KINDS = REPLIES | {"Default", "ChatInputCommand", "ContextMenuCommand", "0", "20", "23"}
KIND = re.compile(r"\d+|(?:[A-Z][a-z]+)+\d?")
CSV_COLUMNS = ("AuthorID", "Author", "Date", "Content")
# "Server - Category - channel [id]", perhaps with dates or a part's number after it.
CSV_NAME = re.compile(r"(?P<path>.*) \[(?P<id>\d{15,20})\].*")
UNNAMED = {"user": "@someone", "role": "@role", "channel": "#channel"}


def read_discord(file: ExportFile, options: ImportOptions) -> Iterator[ExportItem]:
    for line, head, rows in chats(file, needs=("guild", "channel")):
        try:
            channel = part(head, "channel")
            place, thread = _place(part(head, "guild"), channel)
            names = (string(channel, "name"), needed(channel, "id"), place.name, place.id)
        except ValueError as error:
            yield fault(file.name, line, f"the server's or channel's {error}")
            continue
        taken, notes = choose(options, *names, personal=place.platform != PLATFORM)
        yield from notes
        if taken:
            yield from each(file.name, rows, partial(_read, place, thread, names[0], Times(options.zone, None)))


def read_discord_table(file: ExportFile, options: ImportOptions) -> Iterator[ExportItem]:
    """Its rows have no ids, and only the file's name tells the channel."""
    stem = PurePath(file.name).stem
    place = named_place(stem)
    if named := CSV_NAME.fullmatch(stem):
        server, name = named["path"].partition(" - ")[0], named["path"].rpartition(" - ")[2]
        personal = server == "Direct Messages"
        place = personal_place(PLATFORM, named["id"], name) if personal else Place(PLATFORM, named["id"], name=name)
    taken, notes = choose(options, place.name, named["id"] if named else stem, personal=bool(named and personal))
    yield from notes
    times, ids = Times(options.zone, options.date_order, lambda: _dates(file)), MadeIds()

    def read(row: Fields) -> ExportedMessage | None:
        if not (author := needed(row, "AuthorID")).isdecimal():
            raise ValueError(f"the id {author[:30]!r} was changed by a spreadsheet; use the exporter's own file")
        if (content := string(row, "Content")) in phrases("discord", "notices"):
            return None
        name, time = re.sub(r"#\d{4}$", "", needed(row, "Author")), needed(row, "Date")
        links = re.split(r",(?=https?://|[^,]*_Files[/\\])", string(row, "Attachments"))
        return ExportedMessage(
            place=place,
            sender=Account(PLATFORM, author, name, name),
            id=f"csv/{ids.next(f'{times.as_written(time):%Y%m%dT%H%M%S%f}', author)}",
            time=times.read(time),
            text=plain_text(content, lambda of, _: UNNAMED[of]).strip(),
            files=tuple(unquote(re.split(r"[/\\]", link.partition("?")[0])[-1]) for link in links if link),
        )

    with file.open() as stream:
        yield from each(
            file.name, read_table(stream, {"Attachments": ()}, CSV_COLUMNS, file.name).rows if taken else (), read
        )


def _dates(file: ExportFile) -> Iterator[str]:
    with file.open(ahead=True) as stream:
        yield from (row["Date"] for _, row in read_table(stream, None, CSV_COLUMNS, file.name).rows)


def _place(guild: Fields, channel: Fields) -> tuple[Place, str | None]:
    id, kind, name = needed(channel, "id"), needed(channel, "type"), string(channel, "name")
    if kind in PERSONAL_CHATS:
        return personal_place(PLATFORM, id, name), None
    in_server = partial(Place, PLATFORM, space=needed(guild, "id"), space_name=string(guild, "name"))
    # For a thread, the exporter's `category` is the channel that it hangs from.
    if kind in OPEN_THREADS:
        return in_server(needed(channel, "categoryId"), name=string(channel, "category")), id
    parent = needed(channel, "categoryId") if kind in PRIVATE_THREADS else None
    return in_server(id, name=name, parent=parent), None


def _read(place: Place, thread: str | None, title: str, times: Times, row: Fields) -> ExportedMessage | None:
    if (kind := needed(row, "type")) not in SPOKEN_KINDS:
        if not KIND.fullmatch(kind):
            raise ValueError(f"'type' is {kind[:40]!r}, which is no kind of message")
        return None
    if "content" not in row:
        raise ValueError("'content' is missing")
    id, sender, channel = needed(row, "id"), _account(part(row, "author")), thread or place.id
    forward = part(row, "forwardedMessage")
    body = forward or row
    # A forum post's first message has the thread's id. People's embeds are previews of links; a bot's are its words.
    lines = [title if id == thread else "", string(body, "content")]
    lines += [line for embed in parts(body, "embeds") if sender.is_bot or forward for line in _embed_lines(embed)]
    names = {account.id: f"@{account.name}" for account in map(_account, parts(row, "mentions"))}
    names[place.id] = f"#{place.name}"
    answered = string(part(row, "reference"), "messageId") if kind in REPLIES else ""
    return ExportedMessage(
        place=place,
        sender=sender,
        id=id,
        time=times.read(needed(row, "timestamp")),
        text=plain_text("\n".join(filter(None, lines)), lambda of, id: names.get(id, UNNAMED[of])).strip(),
        thread=thread,
        reply_to=answered or None,
        link=f"https://discord.com/channels/{place.space}/{channel}/{id}" if place.space else None,
        forwarded_from=FORWARD_ORIGIN if forward else None,
        files=tuple(filter(None, (string(attachment, "fileName") for attachment in parts(body, "attachments")))),
    )


def _account(user: Fields) -> Account:
    if not (id := string(user, "id")):
        raise ValueError("a person has no 'id'")
    handle = string(user, "name")
    return Account(PLATFORM, id, string(user, "nickname") or handle or id, handle or None, user.get("isBot") is True)


def _embed_lines(embed: Fields) -> list[str]:
    title, url = string(embed, "title"), string(embed, "url")
    return [
        string(part(embed, "author"), "name"),
        f"{title} ({url})" if title and url else title,
        string(embed, "description"),
        *(f"{string(field, 'name')}: {string(field, 'value')}" for field in parts(embed, "fields")),
        string(part(embed, "footer"), "text"),
    ]
