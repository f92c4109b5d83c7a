"""`kith digest`: scheduling digests, and looking at one without sending it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

from adapters.cli import wiring
from adapters.cli.output import AsJson, print_json, print_note, print_records, print_text
from adapters.cli.terminal import showing
from bot.config.digests import DigestSettings, cron_and_zone
from bot.config.fields import NoSuchZoneError, zone_name
from bot.digests.digest import Digest
from bot.runtime.digests import YEARS, OperatorDigests, ScheduledDigest
from bot.schedule import planning
from kg.errors import InputError
from kg.language import parse_duration

app = typer.Typer(help="Schedule, preview and send digests.")

LARGEST_ID = 2**62

InChat = Annotated[str, typer.Option("--chat", help="The chat that it is for: its name, or platform:id.")]
Covers = Annotated[list[str] | None, typer.Option("--cover", help="A chat to cover, or `all`. May be repeated.")]
Instruction = Annotated[str, typer.Option(help="What the model should mind, or the form to give it.")]
PlaybookName = Annotated[str | None, typer.Option("--playbook", help="A playbook for the model to follow.")]
Number = Annotated[int, typer.Argument(metavar="ID", min=0, max=LARGEST_ID, help="As `list` shows it.")]


@app.command()
def add(
    ctx: typer.Context,
    when: Annotated[list[str], typer.Argument(help="daily 08:30, weekdays 9:00, weekly fri 16:00, or a cron line.")],
    chat: InChat,
    timezone: Annotated[str | None, typer.Option(help="[default: the chat's]")] = None,
    thread: Annotated[str | None, typer.Option(help="The id of a thread or topic to post in.")] = None,
    covers: Covers = None,
    instruction: Instruction = "",
    playbook: PlaybookName = None,
    as_json: AsJson = False,
) -> None:
    """Schedule a digest. A running Kith picks it up at once."""
    try:
        cron, zone = cron_and_zone(" ".join(when), wiring.load(ctx).clock())
        zone = zone or (zone_name(timezone) if timezone else None)
    except NoSuchZoneError as error:
        raise InputError(str(error)) from None

    async def schedule() -> ScheduledDigest:
        async with _opened(ctx) as digests:
            digests.check_guidance(instruction, playbook)
            settings = DigestSettings(
                chat=chat,
                when=cron,
                timezone=zone,
                thread=thread,
                covers=tuple(covers or ()),
                instruction=instruction,
                playbook=playbook,
            )
            return await digests.add(settings)

    record = _described(added := asyncio.run(schedule()))
    if not added.chat.place.live:
        print_note(
            f"{added.chat.name} is on no platform, so nothing is sent. `kith digest run {record['id']}` prints it."
        )
    if as_json:
        print_json(record)
    else:
        print_text(f"Digest {record['id']} is next due {record['next']:%a %Y-%m-%d %H:%M} ({record['timezone']}).")


@app.command("list")
def list_digests(
    ctx: typer.Context,
    chat: Annotated[str | None, typer.Option("--chat", help="Only this chat's.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the digests, each with its next run and what became of its last."""

    async def read() -> list[dict[str, object]]:
        async with _opened(ctx) as digests:
            for name in await digests.waiting_for_a_chat():
                print_note(f"The config's digest for {name} waits until Kith has seen a chat with that platform:id.")
            return [_described(digest) for digest in await digests.all(chat)]

    records = asyncio.run(read())
    if not as_json:
        shown = ("id", "chat", "cron", "timezone", "next", "last", "outcome", "cause")
        records = [{key: record[key] for key in shown} for record in records]
    print_records("digests", records, as_json, "No digests. `kith digest add` schedules one.")


@app.command()
def remove(ctx: typer.Context, number: Number, as_json: AsJson = False) -> None:
    """Remove a digest."""

    async def delete() -> None:
        async with wiring.open_kith(wiring.load(ctx), vectors=False) as kith:
            await OperatorDigests(kith).remove(number)
            await wiring.scrub(kith.memory)

    asyncio.run(delete())
    if as_json:
        print_json({"removed": number})
    else:
        print_text(f"Digest {number} is removed.")


@app.command()
def preview(
    ctx: typer.Context,
    chat: InChat,
    since: Annotated[str, typer.Option(help="A span back from --until, such as 3d, or a date or time.")] = "1d",
    until: Annotated[
        str | None, typer.Option(help="A span back from now, a date (to its end) or a time. [default: now]")
    ] = None,
    person: wiring.AsPerson = None,
    covers: Covers = None,
    instruction: Instruction = "",
    playbook: PlaybookName = None,
    no_model: Annotated[bool, typer.Option("--no-model", help="Build it from facts and episodes alone.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print a digest. Nothing is sent or stored, and no schedule moves on."""

    async def make() -> tuple[Digest | None, dict[str, object]]:
        async with _opened(ctx) as digests:
            digests.check_guidance(instruction, playbook)
            request = await digests.request(chat, person, covers or ())
            where, zone, now = request.chat, request.zone, wiring.load(ctx).clock()
            end = _moment("--until", until, now, zone, time.max) if until else now
            if (start := _moment("--since", since, end, zone, time.min)) > end:
                raise InputError("--since is later than the period's end. Give an earlier one, or a later --until.")
            if where.place.live and (covers or where.place.direct):
                print_note("No platform is asked here, so chats that one would have to confirm are left out.")
            request = replace(request, instruction=instruction, playbook=playbook, use_model=not no_model)
            if (digest := await digests.preview(request, start, end)) is None:
                note = "Nothing of note was said in that period, so nothing would be sent."
                if (last := await digests.last_talk(request, end)) and last < start:
                    note += f" For the last day with messages, add --until {last.astimezone(zone):%Y-%m-%d}."
                print_note(note)
            return digest, {"chat": where.name, "since": start, "until": end}

    digest, period = asyncio.run(make())
    _print(digest, period, as_json)


@app.command()
def run(ctx: typer.Context, number: Number, as_json: AsJson = False) -> None:
    """Run a digest now, out of turn. `kith run` sends it; for a chat that is on no platform, it is printed here."""

    async def start() -> None:
        async with _opened(ctx) as digests:
            due = await digests.start(number)
            about = {"id": number, "chat": due.chat.name, "queued": due.chat.place.live}
            if due.chat.place.live:
                print_note("Queued. `kith run` writes and sends it, and `kith digest list` shows what became of it.")
                if as_json:
                    print_json(about)
                return
            async with digests.delivering(due) as digest:
                _print(digest, about, as_json)
                print_note(
                    f"{due.chat.name} is on no platform, so printing counts as delivery."
                    if digest
                    else "Nothing of note has been said since the last one."
                )

    asyncio.run(start())


@asynccontextmanager
async def _opened(ctx: typer.Context) -> AsyncIterator[OperatorDigests]:
    async with wiring.open_kith(wiring.load(ctx), vectors=False) as kith:
        yield OperatorDigests(kith)


def _moment(option: str, written: str, base: datetime, zone: tzinfo, of_day: time) -> datetime:
    """A bare date stands for `of_day` on it."""
    found = None
    with suppress(ValueError):
        found = datetime.fromisoformat(written)
        found = datetime.combine(date.fromisoformat(written), of_day)
    if found and found.year in YEARS:
        return (found if found.tzinfo else found.replace(tzinfo=zone)).astimezone(UTC)
    try:
        return base - parse_duration(written)
    except InputError:
        raise InputError(
            f"{option} takes a span such as 3d, or a date such as 2026-03-02 or 2026-03-02T09:00."
        ) from None


def _print(digest: Digest | None, about: dict[str, object], as_json: bool) -> None:
    if as_json:
        messages = digest.messages if digest else ()
        sources = [
            {"id": m.outside_id, "chat": m.chat, "speaker": m.speaker, "time": m.time, "link": m.link}
            for m in (*messages, *(digest.behind if digest else ()))
            if digest and m.id in digest.cited
        ]
        text, model = (digest.markdown, digest.model) if digest else ("", None)
        print_json(about | {"text": text, "messages": len(messages), "model": model, "sources": sources})
    elif digest:
        with showing() as show:
            show(digest.markdown)


def _described(scheduled: ScheduledDigest) -> dict[str, object]:
    digest, last, zone = scheduled.schedule, scheduled.last, ZoneInfo(scheduled.schedule.zone)
    return {
        "id": digest.id,
        "chat": scheduled.chat.name,
        "thread": digest.thread,
        "cron": digest.cron,
        "timezone": digest.zone,
        "covers": digest.covers,
        "instruction": digest.text,
        "playbook": digest.playbook,
        "configured": planning.is_configured(digest),
        "next": digest.next_at and digest.next_at.astimezone(zone),
        "last": last and last.due.astimezone(zone),
        "outcome": last and last.state,
        "cause": last and last.cause,
    }
