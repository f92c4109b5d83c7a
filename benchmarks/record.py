"""What the record is worth, with a model's replies taken from the relay's files.

    KITH_TEST_DATA=path/to/data python -m benchmarks.record FOLDER

Each run builds the record of each group afresh. While replies are missing, it leaves their requests in FOLDER and
stops: first for the write round, then for the link round. Whoever answers them must see nothing but the requests.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from adapters.cli.output import print_note, print_text
from adapters.cli.wiring import open_kith
from bot.app import Kith
from bot.config.loading import load_instance
from tests.standins.relay import Relay

GROUPS = ("studio", "choir")
# It only fills the home, so that no prompt can hold much of it. The record is off there.
FILLER = "linux-help"


def nothing(request) -> str:
    return '{"entries": []}' if "entries" in request.schema["properties"] else "{}"


async def build(kith: Kith, relay: Relay) -> bool:
    """False if a round lacks replies."""
    chats = [chat for chat in await kith.store.chats.all() if chat.name != FILLER]
    recorder = kith.recording.recorder()
    for name, steps in (("write", recorder.write(chats)), ("link", recorder.link(chats))):
        async for _ in steps:
            pass
        if relay.unanswered:
            print_text(f"{relay.folder.name}: {len(set(relay.unanswered))} requests of the {name} round lack a reply")
            return False
    return True


async def measure(group: str, settings: Mapping[str, str], folder: Path) -> None:
    async with Relay(folder / group, meanwhile=nothing, key="") as relay:
        instance = load_instance(None, {**settings, "KITH_MODELS__PROVIDERS": json.dumps([relay.provider])})
        async with open_kith(instance, vectors=False) as kith:
            if await build(kith, relay):
                print_text(f"{group}: complete")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the relay's requests and replies")
    parser.add_argument("--groups", nargs="+", default=GROUPS)
    arguments = parser.parse_args()
    if not (data := os.environ.get("KITH_TEST_DATA")):
        print_note("Skipped: KITH_TEST_DATA does not name a folder with teams.")
        return
    for group in arguments.groups:
        with tempfile.TemporaryDirectory() as home:
            settings = {"KITH_HOME": home, "KITH_EMBEDDINGS__MODELS": "[]"}
            command = [sys.executable, "-m", "adapters.cli", "import", f"{data}/teams/{group}/messages.jsonl"]
            subprocess.run(command, env={**os.environ, **settings}, check=True, capture_output=True)
            asyncio.run(measure(group, settings, arguments.folder))


if __name__ == "__main__":
    main()
