"""`kith import`."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

from adapters.cli.output import AsJson, print_json, print_note, print_table, print_text
from adapters.cli.wiring import load, open_memory
from bot.actions.directory import Directory
from bot.commands import as_command
from bot.config.fields import zone_name
from bot.config.loading import Instance
from bot.events import Posted
from kg.csvfiles import read_table
from kg.errors import InputError, NotFoundError
from kg.exports.destination import Unmatched
from kg.exports.files import ByteCounter
from kg.exports.formats import Export, find_exports
from kg.exports.importer import Counts, Importer
from kg.exports.own import OwnTraffic
from kg.exports.records import ExportedMessage, ImportOptions, SkippedPart
from kg.exports.times import DateOrder
from kg.language import Languages

# Seconds between lines of progress: a terminal shows one line that changes, a log keeps them all.
TERMINAL_PACE, LOG_PACE = 0.5, 5.0
ERASE_LINE = "\r\x1b[K"


@dataclass(frozen=True, slots=True)
class _Move:
    """What `--into` and its options ask for."""

    chat: str
    people: Sequence[tuple[str, str]]
    unmatched: Unmatched


def import_history(
    ctx: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH", help="Files, zips or folders; - for standard input.")],
    chat: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Take only this chat, by name or id; repeat for more. A personal chat is taken only so.",
        ),
    ] = None,
    timezone: Annotated[
        str | None,
        typer.Option(metavar="ZONE", help="The zone of times that name none. [default: the configured zone]"),
    ] = None,
    date_order: Annotated[
        DateOrder | None, typer.Option(case_sensitive=False, help="How to read a date such as 01/02/2024.")
    ] = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="Name each bad line and go on, in place of stopping.")
    ] = False,
    into: Annotated[
        str | None, typer.Option(metavar="CHAT", help="Make it the past of this group, by name or platform:id.")
    ] = None,
    person: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=PERSON", help="With --into: who a name in the export is; repeat for more."),
    ] = None,
    people: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The same, as a CSV file with the columns name and person.")
    ] = None,
    unmatched: Annotated[
        Unmatched, typer.Option(help="With --into: what to do with the messages of all other names.")
    ] = Unmatched.REFUSE,
    as_json: AsJson = False,
) -> None:
    """Take in chat history: the exports of Telegram, Slack, Discord and WhatsApp, and transcripts (JSON, CSV).

    Running it again adds only what is missing, so an interrupted import resumes.
    """
    instance = load(ctx)
    options = ImportOptions(_zone(timezone or instance.config.defaults.timezone), date_order, tuple(chat or ()))
    if into is None and (person or people or unmatched != Unmatched.REFUSE):
        raise InputError("--person, --people and --unmatched need --into.")
    move = None if into is None else _Move(into, _pairs(person or (), people), unmatched)
    meter = ByteCounter()
    with ExitStack() as stack:
        sources = [sys.stdin.buffer if str(path) == "-" else path for path in paths]
        exports = [export for source in sources for export in find_exports(source, meter, stack)]
        try:
            counts = asyncio.run(_import(instance, exports, options, meter, skip_bad, move))
        except KeyboardInterrupt:
            print_note("Interrupted. Run the same command again to resume.")
            raise typer.Exit(130) from None
    if as_json:
        print_json({name: count for name, count in asdict(counts).items() if move or name != "unmatched"})
    else:
        _print(counts)


def _pairs(given: Sequence[str], file: Path | None) -> list[tuple[str, str]]:
    if bad := [pair for pair in given if not all(side.strip() for side in pair.rpartition("=")[::2])]:
        raise InputError(f'--person: write {bad[0]!r} as NAME=PERSON, such as "Ana Lind=telegram:1234".')
    rows = read_table(file, {"person": ("account", "id")}, ("name", "person")).rows if file else ()
    pairs = [(row["name"], row["person"]) for _, row in rows if row["person"]]
    return pairs + [pair.rpartition("=")[::2] for pair in given]


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(zone_name(name))
    except ValueError as error:
        raise InputError(f"--timezone: {error}") from None


async def _import(
    instance: Instance,
    exports: Sequence[Export | SkippedPart],
    options: ImportOptions,
    meter: ByteCounter,
    skip_bad: bool,
    move: _Move | None,
) -> Counts:
    def on_bad(error: InputError) -> None:
        if not skip_bad:
            kept = importer.counts.imported + importer.counts.skipped
            raise (
                InputError(f"{error}. The {kept:,} messages before it are kept; mend it and run again.")
                if kept
                else error
            )
        _erase_progress()
        print_note(f"Left out: {error}")

    def progress() -> str:
        share = min(meter.bytes / max(size, 1), 1)
        return f"{share:4.0%} read, {importer.counts.imported:,} imported, {importer.counts.skipped:,} skipped"

    size = sum(export.size for export in exports if isinstance(export, Export))
    async with open_memory(instance) as memory:
        own = OwnTraffic(await Directory(memory).own_accounts(), partial(_is_command, memory.languages))
        destination = None
        if move:
            destination = await Directory(memory).destination(move.chat, move.people, move.unmatched)
            await asyncio.to_thread(destination.check, [one for one in exports if isinstance(one, Export)], options)
            meter.bytes = 0
        importer = Importer(memory, own, options, on_bad, destination)
        async with _showing(progress):
            with closing(importer):
                for export in exports:
                    await importer.take(export)
            await memory.recall.catch_up()
    if importer.names_unmet:
        cure = f"{importer.counts.imported:,} messages were imported"
        raise NotFoundError(f"--chat: the input has no chat named {', '.join(map(repr, importer.names_unmet))}; {cure}")
    return importer.counts


def _is_command(languages: Languages, said: ExportedMessage) -> bool:
    posted = Posted(
        place=said.place, sender=said.sender, id=said.id, time=said.time, text=said.text, mentions_kith=True
    )
    return as_command(posted, languages) is not None


@asynccontextmanager
async def _showing(progress: Callable[[], str]) -> AsyncIterator[None]:
    async def show() -> None:
        live = sys.stderr.isatty()
        while True:
            await asyncio.sleep(TERMINAL_PACE if live else LOG_PACE)
            _erase_progress()
            print(progress(), end="" if live else "\n", file=sys.stderr, flush=True)

    showing = asyncio.create_task(show())
    try:
        yield
    finally:
        showing.cancel()
        _erase_progress()


def _erase_progress() -> None:
    if sys.stderr.isatty():
        print(ERASE_LINE, end="", file=sys.stderr, flush=True)


def _print(counts: Counts) -> None:
    for passed in counts.passed_over:
        print_note(f"Passed over {passed.name}: {passed.reason}")
    if counts.chats:
        print_table(
            ("chat", "id", "imported", "skipped"), ((c.name, c.id, c.imported, c.skipped) for c in counts.chats)
        )
    print_text(f"Imported {counts.imported:,} message{'s' * (counts.imported != 1)}.")
    for count, meaning in (
        (counts.skipped, "skipped: already stored, forgotten, or by people who opted out"),
        (counts.ignored, "ignored: notices, commands, Kith's own replies and messages without words"),
        (counts.renumbered, "given a new id, as a different message has theirs"),
        (counts.unmatched, "left out, as their names were given to nobody"),
        (counts.bad, "bad, and left out"),
    ):
        if count:
            print_text(f"{count:,} {meaning}.")
