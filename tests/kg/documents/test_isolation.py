import asyncio
import os
import sys

import pytest

from kg.documents.errors import UnreadableError
from kg.documents.isolation import Isolation
from kg.documents.readers import clean
from kg.types.documents import RawSource
from tests.kg.documents import misbehaving
from tests.kg.documents.samples import pdf

ENDLESS = RawSource(pdf(streams=[b"BT /F1 1 Tf " + b"(a) Tj 1 1 Td " * 4_000_000 + b"ET"]), "small.pdf")


async def test_a_file_that_takes_too_long_is_given_up():
    with pytest.raises(UnreadableError, match=r"more than 0\.5 seconds"):
        await Isolation(1, 0.5, 1024).run(clean, ENDLESS)


async def test_a_file_that_is_stuck_holds_up_no_other(isolation):
    stuck = asyncio.create_task(isolation.run(clean, ENDLESS))
    assert (await isolation.run(clean, RawSource(b"Hello.", "a.txt"))).content.chunks[0].text == "Hello."
    assert stuck.cancel()
    await asyncio.wait([stuck])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
async def test_work_that_takes_too_much_memory_or_crashes_fails_alone():
    isolation = Isolation(1, 60, 256)
    with pytest.raises(UnreadableError, match="more than 256 MB"):
        await isolation.run(misbehaving.hoard)
    with pytest.raises(UnreadableError, match="crashed"):
        await isolation.run(misbehaving.crash)
    assert await isolation.run(misbehaving.chatter) == "done"
    await isolation.rest()


async def test_the_process_is_given_no_secrets(isolation, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "canary")
    process, variables = await isolation.run(misbehaving.snoop)
    assert process != os.getpid()
    assert "canary" not in variables.values()


async def test_a_parser_yields_to_the_chats_and_gets_no_signal_from_the_terminal(isolation):
    session, group, niceness = await isolation.run(misbehaving.standing)
    assert (session, niceness) == (os.getsid(0), min(os.nice(0) + 5, 19))
    assert group != os.getpgrp()
