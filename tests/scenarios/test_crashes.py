"""The real process, killed. benchmarks/crashes.py does the same 200 times."""

import os
import signal
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from bot.retries import MAX_ATTEMPTS
from kg.memory.memory import Memory
from kg.store.store import open_store
from tests.waiting import eventually

if sys.platform != "linux":
    pytest.skip("the harness needs Linux", allow_module_level=True)

from benchmarks.crashes import damage_of, try_out
from benchmarks.crashes_checks import Record, Said, answer_to, failures, tally
from benchmarks.crashes_process import Process

CHAT = ("slack", "C1", None)
SOUND = Record(
    said=[Said(0, "ana", CHAT), Said(1, "ana", CHAT, CHAT), Said(2, "ben", CHAT, CHAT), Said(3, "ana", CHAT, CHAT)],
    stored=[0, 1, 2, 3],
    shown=[(CHAT, answer_to(["1"], "")), (CHAT, "Sorry."), (CHAT, answer_to(["3"], ""))],
    notices=frozenset({"Sorry."}),
    acknowledged={"0"},
    on_disk_at_the_kill={"0"},
)
FIRST, NOTICE, LAST = SOUND.shown


async def test_nothing_is_lost_in_a_few_kills_among_faults(tmp_path):
    trial = await try_out(tmp_path, kills=3, seed=1)
    assert failures(trial.record) == {}
    assert trial.faults and trial.record.acknowledged and trial.record.shown


def die_over_poison():
    prepare = Memory.prepare

    async def die_or_prepare(memory, messages):
        if any("poison" in message.text for message in messages):
            os.kill(os.getpid(), signal.SIGKILL)
        return await prepare(memory, messages)

    Memory.prepare = die_or_prepare


async def test_a_message_that_kills_the_process_is_set_aside_and_its_batch_is_stored(stage):
    scene = await stage("telegram")
    await scene.cast()
    texts = [f"Remark {number}." for number in range(20)]
    for text in (*texts[:-1], "poison", texts[-1]):
        await scene.world.say(scene.team, scene.ana, text)

    async def outlives_it(process):
        async def ended():
            return not process.is_alive or await scene.stored(texts[-1])

        try:
            await eventually(ended, 60)
            return process.is_alive
        finally:
            await process.kill()

    async with open_store(scene.instance.database) as scene.store:
        deaths = 0
        while not await outlives_it(Process(scene.env | {"KITH_HOME": str(scene.home)}, die_over_poison)):
            deaths += 1
            # Once in its batch, and then alone.
            assert deaths <= 1 + MAX_ATTEMPTS
        assert [message.text for message in await scene.stored()] == texts
        assert (await scene.store.inbox.counts())["failed"] == 1


@pytest.mark.parametrize(
    ("fault", "checks"),
    [
        ({}, []),
        ({"on_disk_at_the_kill": set()}, ["on disk before it is acknowledged"]),
        ({"stored": [0, 1, 3]}, ["stored once"]),
        ({"stored": [0, 1, 2, 3, 3]}, ["stored once"]),
        ({"stored": [1, 0, 2, 3]}, ["in order"]),
        ({"shown": [FIRST, LAST]}, ["an answer or a notice"]),
        ({"shown": [FIRST, NOTICE]}, ["an answer or a notice"]),
        ({"shown": [(CHAT, "Answer to 1. …"), NOTICE, LAST]}, ["an answer or a notice"]),
        ({"shown": [LAST, FIRST, (CHAT, answer_to(["2"], ""))]}, ["in order"]),
    ],
)
def test_the_harness_notices_each_kind_of_fault(fault, checks):
    assert list(failures(replace(SOUND, **fault))) == checks


def test_the_harness_counts_repeats_and_drafts():
    counts = tally(replace(SOUND, shown=[(CHAT, "Answer to 1. …"), FIRST, NOTICE, LAST, LAST]), "slack")
    assert [counts[row] for row in ("replies", "notices", "repeated replies", "stray drafts")] == [2, 1, 1, 1]


def test_the_harness_notices_a_damaged_file(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "kith.db")) as connection:
        connection.executescript("CREATE TABLE t (x UNIQUE); INSERT INTO t VALUES ('sound')")
    assert damage_of(path) == []
    path.write_bytes(path.read_bytes().replace(b"sound", b"wound", 1))
    assert damage_of(path)
