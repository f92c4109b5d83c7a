"""Finds the exports in what a person names, and the format of each, by their content."""

import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from kg.csvfiles import MissingColumnError
from kg.errors import InputError
from kg.exports.discord import read_discord, read_discord_table
from kg.exports.files import ByteCounter, ExportFile, Tree, disk_file, folder_tree, is_zip, zip_tree
from kg.exports.jsonstream import JsonStream, open_json
from kg.exports.records import ExportItem, ImportOptions, SkippedPart
from kg.exports.slack import CHAT_LISTS, DAY_FILE, OTHER_LISTS, PEOPLE_LISTS, SlackExport, read_dump, read_slack
from kg.exports.telegram import read_telegram
from kg.exports.telegram_html import PAGE, is_telegram_page, read_telegram_page
from kg.exports.transcripts import REQUIRED, line_rows, named_fields, read_transcript, table_rows, value_rows
from kg.exports.whatsapp import IPHONE_FILE, attached_files, is_whatsapp, read_whatsapp
from kg.textfiles import open_text

Reader = Callable[[ExportFile, ImportOptions], Iterator[ExportItem]]

READERS: dict[str, Reader] = {
    "telegram": read_telegram,
    "discord": read_discord,
    "discord csv": read_discord_table,
    "telegram html": read_telegram_page,
    "whatsapp": read_whatsapp,
    "jsonl": partial(read_transcript, line_rows),
    "json": partial(read_transcript, value_rows),
    "csv": partial(read_transcript, table_rows),
}
# The top-level names that give a platform's JSON away, in whatever order they come.
SIGNS = {
    frozenset({"guild", "channel", "messages"}): "discord",
    frozenset({"type", "id", "messages"}): "telegram",
    frozenset({"channel_id", "messages"}): "slackdump",
    frozenset({"chats"}): "telegram",
    frozenset({"left_chats"}): "telegram",
}
EXPECTED = "Kith reads transcripts (JSON Lines, JSON, CSV) and the exports of Telegram, Slack, Discord and WhatsApp"
TRANSCRIBE = "Kith has no reader for it; write its messages as a transcript"
# What Kith cannot read, by how it begins or by its name.
FOREIGN = {
    rb"\ASQLite format 3": "a database; if it is slackdump's archive, run `slackdump convert -f export` on it",
    rb"\.crypt\d+\Z": "WhatsApp's encrypted backup; use *Export chat* on the phone",
    rb"(?s)\A\W{0,9}<.*chatlog": "DiscordChatExporter's HTML; export the channel again with --format Json",
    rb"\A\W{0,3}={20,}\s+Guild: ": "DiscordChatExporter's plain text; export the channel again with --format Json",
    rb'\A\W{0,3}\{\s*"participants"': f"an export of Messenger or Instagram. {TRANSCRIBE}",
    rb'\A\W{0,3}\{\s*"messages":\s*\[\s*\{\s*"creator"': f"an export of Google Chat. {TRANSCRIBE}",
    rb"\AFrom \S+ +\w{3} \w{3} ": "a mailbox; save its messages as .eml, and take them in with `kith ingest`",
}
START_BYTES = 1 << 14
DISCORD_HEADER = re.compile(r"^(?=.*\bAuthor ?ID\b)(?=.*\bAttachments\b)(?!.*\b(?:chat|channel)\b)", re.I | re.M)
SLACK_ID = re.compile(r"[CDG][A-Z0-9]{6,}(?:-[\d.]+)?")


class NotHistoryError(InputError):
    """The file may be sound, but it is something else."""


@dataclass(frozen=True, slots=True)
class Export:
    """One file or workspace, ready to be read."""

    name: str
    size: int
    read: Callable[[ImportOptions], Iterator[ExportItem]]


def find_exports(source: Path | IO[bytes], meter: ByteCounter, stack: ExitStack) -> list[Export | SkippedPart]:
    """The exports stay readable for as long as `stack` is open."""
    if isinstance(source, Path) and source.is_dir():
        name, found = str(source), list(_in_tree(folder_tree(source, meter), str(source), stack))
    else:
        file = _rereadable(source, meter, stack)
        if not is_zip(file):
            format = _format(file)
            first_page = format == "telegram html" and isinstance(source, Path) and source.name == "messages.html"
            pages = sorted(Path(file.name).parent.glob("messages[0-9]*.html"), key=_in_order) if first_page else []
            return [_export(page, format) for page in (file, *(disk_file(page, meter) for page in pages))]
        name, found = file.name, list(_in_tree(zip_tree(file, stack), file.name, stack))
    if not any(isinstance(export, Export) for export in found):
        first = next((f" ({export.reason})" for export in found if isinstance(export, SkippedPart)), "")
        raise InputError(f"{name}: holds no chat history{first}; {EXPECTED}")
    return found


def _rereadable(source: Path | IO[bytes], meter: ByteCounter, stack: ExitStack) -> ExportFile:
    """A pipe can be read only once, but finding a format and settling dates both look ahead."""
    if isinstance(source, Path) and not (source.is_fifo() or source.is_char_device()):
        return disk_file(source, meter)
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kith-")), "input")
    with copy.open("wb") as target:
        shutil.copyfileobj(stack.enter_context(source.open("rb")) if isinstance(source, Path) else source, target)
    return disk_file(copy, meter, str(source) if isinstance(source, Path) else "standard input")


def _export(file: ExportFile, format: str, lists: Mapping[str, ExportFile] = {}) -> Export:
    """`lists` are the files beside it."""
    return Export(
        file.name, file.size, partial(partial(read_dump, lists) if format == "slackdump" else READERS[format], file)
    )


def _in_order(path: PurePath) -> tuple[str, ...]:
    """The tenth page comes after the second."""
    return (
        *path.parent.parts,
        path.name.replace("messages", f"messages{len(path.name):03}") if PAGE.fullmatch(path.name) else path.name,
    )


def _in_tree(tree: Tree, name: str, stack: ExitStack) -> Iterator[Export | SkippedPart]:
    sent = set(_sent_in_whatsapp(tree, name))
    yield from (SkippedPart(tree[path].name, "a file that was sent in the chat") for path in sorted(sent))
    files = [(path, tree[path]) for path in sorted(tree.keys() - sent, key=_in_order) if not _is_upload(path, tree)]
    listed = {path.parent for path, _ in files if path.name in CHAT_LISTS}
    lists: dict[PurePosixPath, dict[str, ExportFile]] = defaultdict(dict)
    days: dict[PurePosixPath, dict[str, list[ExportFile]]] = defaultdict(lambda: defaultdict(list))
    for path, file in files:
        if path.parent.name and path.parent.parent in listed and DAY_FILE.fullmatch(path.name):
            days[path.parent.parent][path.parent.name].append(file)
    slack_chats = {workspace / chat for workspace, chats in days.items() for chat in chats}
    dumped = {path.parent for path, _ in files if SLACK_ID.fullmatch(path.stem)}
    # The lists come first, as a dump needs those beside it.
    for path, file in sorted(files, key=lambda entry: entry[0].name not in PEOPLE_LISTS):
        if (path.parent in days or path.parent in dumped) and path.name in CHAT_LISTS + PEOPLE_LISTS:
            lists[path.parent][path.name] = file
        elif slack_chats.isdisjoint(path.parents) and not (path.parent in days and path.name in OTHER_LISTS):
            yield from _in_folder(file, lists[path.parent], stack)
    for folder, chats in days.items():
        size = sum(file.size for group in (lists[folder].values(), *chats.values()) for file in group)
        read = partial(read_slack, SlackExport(lists[folder], chats))
        yield Export(str(name / folder), size, read)


def _is_upload(path: PurePosixPath, tree: Tree) -> bool:
    """What members sent lies beside an export. It could pose as history, with any speaker in any chat."""
    return any(
        folder.name.endswith(("_Files", "__uploads"))
        or (folder.name in ("files", "chats") and folder.parent / "result.json" in tree)
        or (folder.name == "files" and folder.parent / "messages.html" in tree)
        or (SLACK_ID.fullmatch(folder.name) and folder.parent / f"{folder.name}.json" in tree)
        for folder in path.parents
    )


def _sent_in_whatsapp(tree: Tree, name: str) -> Iterator[PurePosixPath]:
    """WhatsApp puts them right beside the chat, in a zip that it names after the chat's file or after the chat."""
    folders = defaultdict(list)
    for path in tree:
        folders[path.parent].append(path)
    for folder, paths in folders.items():
        own = (IPHONE_FILE, f"{(folder.name or PurePath(name).name).removesuffix('.zip')}.txt")
        chats = [path for path in paths if path.suffix == ".txt" and len(paths) > 1 and _is_whatsapp_file(tree[path])]
        if main := next((path for path in chats if path.name in own), None):
            yield from (path for path in paths if path != main)
            continue
        for chat in chats:
            with suppress(InputError):
                attached = attached_files(tree[chat])
                yield from (path for path in paths if path.name in attached and path != chat)


def _is_whatsapp_file(file: ExportFile) -> bool:
    with suppress(InputError):
        return is_whatsapp(_start(file))
    return False


def _start(file: ExportFile) -> str:
    with file.open(ahead=True) as stream, open_text(stream, file.name) as text:
        return text.read(START_BYTES)


def _in_folder(file: ExportFile, lists: Mapping[str, ExportFile], stack: ExitStack) -> Iterator[Export | SkippedPart]:
    """A folder may hold other things, which are passed over by name."""
    try:
        if is_zip(file) and file.name.lower().endswith(".zip"):
            yield from _in_tree(zip_tree(file, stack), file.name, stack)
        else:
            yield _export(file, _format(file, sure=True), lists)
    except InputError as error:
        faults = [error]
        if isinstance(error, NotHistoryError) or file.name.lower().endswith((".txt", ".html")):
            yield SkippedPart(file.name, str(error).removeprefix(file.name).lstrip(":, "))
        else:
            yield Export(file.name, file.size, lambda _: iter(faults))


def _format(file: ExportFile, *, sure: bool = False) -> str:
    """A file that a person named is taken for a transcript if it is nothing else, and so gets a precise error."""
    with file.open(ahead=True) as raw:
        signs = (raw.read(START_BYTES), file.name.encode(errors="replace"))
    if foreign := next((what for sign, what in FOREIGN.items() if any(re.search(sign, one) for one in signs)), None):
        raise NotHistoryError(f"{file.name}: this is {foreign}")
    start = _start(file)
    if is_whatsapp(start):
        return "whatsapp"
    if start.lstrip().startswith("<") and is_telegram_page(start):
        return "telegram html"
    is_table = not start.lstrip().startswith(("{", "["))
    return "discord csv" if is_table and DISCORD_HEADER.search(start[:500]) else _data_format(file, sure=sure)


def _data_format(file: ExportFile, *, sure: bool) -> str:
    with open_json(file, ahead=True) as stream:
        match stream.peek():
            case "":
                raise NotHistoryError(f"{file.name}: the file is empty")
            case "<":
                raise NotHistoryError(
                    f"{file.name}: this is HTML or XML, but no page of Telegram's; export the chat again as JSON"
                )
            case "[":
                format = "json"
            case "{":
                format = _object_format(stream, file.name)
            case _:
                format = "jsonl" if file.name.lower().endswith((".json", ".jsonl", ".ndjson")) else "csv"
    if format in ("json", "jsonl", "csv"):
        _check_transcript(file, format, sure=sure)
    return format


def _object_format(stream: JsonStream, name: str) -> str:
    seen: set[str] = set()
    first = stream.line
    try:
        for key in stream.names():
            seen.add(key)
            if format := next((format for signs, format in SIGNS.items() if signs <= seen), None):
                return format
            stream.skip()
    except InputError:
        # A first line that is cut short runs on into the second.
        if name.lower().endswith(".json") and stream.line > first + 1:
            raise
        return "jsonl"
    if "messages" in seen:
        raise NotHistoryError(f"{name}: has 'messages', but not the fields that say of which chat; {EXPECTED}")
    return "jsonl" if stream.line == first else "json"


def _check_transcript(file: ExportFile, format: str, *, sure: bool) -> None:
    rows = {"json": value_rows, "jsonl": line_rows, "csv": table_rows}[format](file, ahead=True)
    try:
        with closing(rows):
            _, row = next(rows, (0, None))
    except MissingColumnError as error:
        raise NotHistoryError(error) from None
    known = named_fields(row).keys() & set(REQUIRED) if isinstance(row, dict) else set()
    if isinstance(row, dict) and "ts" in row and "chat" not in known:
        raise NotHistoryError(f"{file.name}: this is one day of a Slack export; name the export's folder or zip")
    if (
        sure
        and len(known) < len(REQUIRED) - (isinstance(row, dict) and "id" in named_fields(row))
        and not isinstance(row, InputError)
    ):
        raise NotHistoryError(f"{file.name}: not chat history")
