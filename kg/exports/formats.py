"""Finds the exports in what a person names, and the format of each, by their content."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from kg.csvfiles import MissingColumnError
from kg.errors import InputError
from kg.exports.discord import read_discord
from kg.exports.files import ByteCounter, ExportFile, Tree, disk_file, folder_tree, is_zip, zip_tree
from kg.exports.jsonstream import JsonStream, open_json
from kg.exports.records import ExportItem, ImportOptions, SkippedPart
from kg.exports.slack import CHAT_LISTS, DAY_FILE, OTHER_LISTS, PEOPLE_LISTS, SlackExport, read_slack
from kg.exports.telegram import read_telegram
from kg.exports.transcripts import REQUIRED, line_rows, named_fields, read_transcript, table_rows, value_rows

Reader = Callable[[ExportFile, ImportOptions], Iterator[ExportItem]]

READERS: dict[str, Reader] = {
    "telegram": read_telegram,
    "discord": read_discord,
    "jsonl": partial(read_transcript, line_rows),
    "json": partial(read_transcript, value_rows),
    "csv": partial(read_transcript, table_rows),
}
# The top-level names that give a platform's JSON away, in whatever order they come.
SIGNS = {
    frozenset({"guild", "channel", "messages"}): "discord",
    frozenset({"type", "id", "messages"}): "telegram",
    frozenset({"chats"}): "telegram",
    frozenset({"left_chats"}): "telegram",
}
EXPECTED = "Kith reads transcripts (JSON Lines, JSON, CSV) and the JSON exports of Telegram, Slack and Discord"


class NotHistoryError(InputError):
    """The file may be sound, but it is something else."""


@dataclass(frozen=True, slots=True)
class Export:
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
            return [_export(file, _format(file))]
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


def _export(file: ExportFile, format: str) -> Export:
    return Export(file.name, file.size, partial(READERS[format], file))


def _in_tree(tree: Tree, name: str, stack: ExitStack) -> Iterator[Export | SkippedPart]:
    files = [(path, file) for path, file in sorted(tree.items()) if not _is_upload(path, tree)]
    listed = {path.parent for path, _ in files if path.name in CHAT_LISTS}
    lists: dict[PurePosixPath, dict[str, ExportFile]] = defaultdict(dict)
    days: dict[PurePosixPath, dict[str, list[ExportFile]]] = defaultdict(lambda: defaultdict(list))
    for path, file in files:
        if path.parent.name and path.parent.parent in listed and DAY_FILE.fullmatch(path.name):
            days[path.parent.parent][path.parent.name].append(file)
    slack_chats = {workspace / chat for workspace, chats in days.items() for chat in chats}
    for path, file in files:
        if path.parent in days and path.name in CHAT_LISTS + PEOPLE_LISTS:
            lists[path.parent][path.name] = file
        elif slack_chats.isdisjoint(path.parents) and not (path.parent in days and path.name in OTHER_LISTS):
            yield from _in_folder(file, stack)
    for folder, chats in days.items():
        size = sum(file.size for group in (lists[folder].values(), *chats.values()) for file in group)
        read = partial(read_slack, SlackExport(lists[folder], chats))
        yield Export(str(name / folder), size, read)


def _is_upload(path: PurePosixPath, tree: Tree) -> bool:
    """What members sent lies beside an export. It could pose as history, with any speaker in any chat."""
    return any(
        folder.name.endswith(("_Files", "__uploads"))
        or (folder.name in ("files", "chats") and folder.parent / "result.json" in tree)
        for folder in path.parents
    )


def _in_folder(file: ExportFile, stack: ExitStack) -> Iterator[Export | SkippedPart]:
    """A folder may hold other things, which are passed over by name."""
    try:
        if is_zip(file) and file.name.lower().endswith(".zip"):
            yield from _in_tree(zip_tree(file, stack), file.name, stack)
        else:
            yield _export(file, _format(file, sure=True))
    except NotHistoryError as error:
        yield SkippedPart(file.name, str(error).removeprefix(file.name).lstrip(":, "))
    except InputError as error:
        faults = [error]
        yield Export(file.name, file.size, lambda _: iter(faults))


def _format(file: ExportFile, *, sure: bool = False) -> str:
    """A file that a person named is taken for a transcript if it is nothing else, and so gets a precise error."""
    with open_json(file, ahead=True) as stream:
        match stream.peek():
            case "":
                raise NotHistoryError(f"{file.name}: the file is empty")
            case "<":
                raise NotHistoryError(f"{file.name}: this is HTML or XML; export the chat again as JSON")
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
    if sure and len(known) < len(REQUIRED) - 1 and not isinstance(row, InputError):
        raise NotHistoryError(f"{file.name}: not chat history")
