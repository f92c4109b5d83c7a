"""`kith doctor`: is everything in order, and if not, what is the cure?"""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated

import typer

from adapters.cli import wiring
from adapters.cli.output import AsJson, print_json, print_text
from adapters.cli.platforms import platforms_of
from bot.config.loading import Instance
from bot.logs import reporting_instead
from bot.providers import Models
from bot.runtime.doctor import Finding, check_files, check_models, check_parts, check_platform, no_model
from kg.errors import KithError
from kg.types.identity import Place

TestCall = Annotated[
    bool | None,
    typer.Option("--call/--no-call", help="Put one tiny, paid question to each model. By default a terminal is asked."),
]


def doctor(ctx: typer.Context, as_json: AsJson = False, call: TestCall = None) -> None:
    """Check tokens, rights, models and the database. Exits with 1 if anything failed."""
    instance = wiring.load(ctx)
    if call is None:
        call = not as_json and Models(instance.config.models, instance.secrets).available and agrees_to_call()

    async def examine() -> list[Finding]:
        findings = []
        async for finding in _findings(instance, call=call):
            findings.append(finding)
            if not as_json:
                print_text(finding)
        return findings

    with reporting_instead():
        findings = asyncio.run(examine())
    healthy = all(finding.status != "failed" for finding in findings)
    if as_json:
        print_json({"ok": healthy, "checks": findings})
    raise typer.Exit(0 if healthy else 1)


async def _allowed_groups(instance: Instance) -> list[Place]:
    """Empty if the database cannot be opened, which is a finding of its own."""
    with suppress(KithError):
        async with wiring.open_kith(instance, vectors=False) as kith:
            return await kith.access.allowed_groups()
    return []


def agrees_to_call() -> bool:
    """A script is never asked, and so never pays."""
    question = "Put one tiny question to each model, to see that it answers? That costs a fraction of a cent."
    return sys.stdin.isatty() and typer.confirm(question, default=True)


async def _findings(instance: Instance, *, call: bool) -> AsyncIterator[Finding]:
    for finding in await asyncio.to_thread(check_files, instance):
        yield finding
    platforms = platforms_of(instance)
    if not platforms:
        yield Finding("platforms", "warning", "none is set up; `kith init` connects one")
    groups = await _allowed_groups(instance) if platforms else []
    for platform in platforms:
        for finding in await check_platform(platform, groups):
            yield finding
    for finding in await check_models(instance, call=call) or [no_model(instance)]:
        yield finding
    try:
        async with wiring.open_kith(instance, platforms) as kith:
            for finding in await check_parts(kith):
                yield finding
    except KithError as error:
        yield Finding("database", "failed", str(error))
