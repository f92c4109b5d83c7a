import asyncio
import json
import os
import sys

from tests.waiting import eventually


async def test_the_bot_an_import_a_digest_and_decay_share_one_file(stage, tmp_path):
    scene = await stage("telegram")
    await scene.cast()
    await scene.start()
    await scene.say(scene.team, scene.ana, "We decided to use Postgres.")
    lines = [
        {"id": n, "chat": "old", "speaker": "Cy", "time": "2026-03-02T09:00:00Z", "text": f"note {n}"}
        for n in range(200)
    ]
    (tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))

    async def kith(*arguments):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "adapters.cli", *arguments), env=os.environ | scene.env, stdout=-1, stderr=-1
        )
        _, errors = await process.communicate()
        return process.returncode, "locked" in errors.decode()

    commands = [
        ("import", tmp_path / "old.jsonl"),
        ("memory", "decay"),
        ("digest", "preview", "--chat", "team", "--since", "1d"),
    ]
    others = asyncio.gather(*(kith(*command) for command in commands))
    sent = 0
    while sent < 200 or not others.done():
        await scene.world.say(scene.team, scene.ben, f"note live {(sent := sent + 1)}")
        await asyncio.sleep(0.02)
    assert await others == [(0, False)] * 3
    await eventually(lambda: scene.stored(f"note live {sent}"))
    assert len(await scene.stored("note")) == 200 + sent
