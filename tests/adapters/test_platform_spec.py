"""A platform is its spec and nothing else."""

import ast
import asyncio
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from adapters.cli import wiring
from adapters.cli.platforms import SPECS, platforms_of
from bot.access.pairing import issue_owner_code
from bot.config.fields import Section
from bot.config.loading import load_instance
from bot.events import Address, Posted
from bot.logs import secrets_of
from bot.platform import Part, PlatformSpec, RefusedError, Standing
from bot.runtime import supervisor
from kg.types.identity import Account, Place

ROOT = Path(__file__).parents[2]


class PigeonSettings(Section):
    loft: str = "roof"


class Pigeon:
    """A platform with direct chats alone, which travel through two queues."""

    name = "pigeon"

    def __init__(self, loft):
        self.label, self.arriving, self.sent = loft, asyncio.Queue(), asyncio.Queue()

    async def run(self, inbox):
        await inbox.connected(Account(self.name, "kith", "Kith", is_bot=True))
        while True:
            await inbox.accept([await self.arriving.get()])

    def serves(self, place):
        return True

    def render(self, markdown):
        return [Part(markdown, markdown)]

    def pace(self, place):
        return 0

    def answer_address(self, message):
        return Address(message.place)

    async def send(self, to, part, key):
        self.sent.put_nowait(part.plain)
        return key

    async def show_working(self, to, working):
        pass

    async def standing(self, place, account_id):
        return Standing()

    async def thread(self, place, thread):
        return ()

    def history(self, place, after, threads=()):
        raise RefusedError("pigeons keep no history")

    async def ask(self, text, expected):
        place, ana = Place(self.name, "ana", direct=True), Account(self.name, "ana", "Ana")
        self.arriving.put_nowait(Posted(place=place, sender=ana, id=text, time=datetime.now(UTC), text=text))
        while expected not in await asyncio.wait_for(self.sent.get(), 30):
            pass


PIGEON = PlatformSpec(
    name="pigeon",
    settings=PigeonSettings,
    secrets=lambda _: ("PIGEON_RING",),
    directions=lambda _: "Read the ring on its leg.",
    connections=lambda settings, startup: [Pigeon(settings.loft)] if "PIGEON_RING" in startup.secrets else [],
)


async def test_a_new_platform_is_configured_pairs_stores_and_answers(tmp_path):
    (tmp_path / "config.yaml").write_text("pigeon: {loft: barn}\nembeddings: {models: []}\nreplies: {burst_seconds: 0}")
    instance = load_instance(None, {"KITH_HOME": str(tmp_path), "PIGEON_RING": "ring-4711"}, [*SPECS, PIGEON])
    [pigeon], stop = platforms_of(instance), asyncio.Event()
    assert pigeon.label == "barn" and "ring-4711" in secrets_of(instance)
    async with wiring.open_kith(instance, [pigeon]) as kith, asyncio.TaskGroup() as tasks:
        tasks.create_task(supervisor.run(kith, stop))
        await pigeon.ask(await issue_owner_code(kith.store), "owner")
        await pigeon.ask("The key to the shed is under the blue pot.", "No model")
        await pigeon.ask("Where is the key to the shed?", "blue pot")
        stop.set()


def test_the_core_names_no_platform_outside_its_comments():
    # Export formats are named after their makers, and masking lists who issues tokens.
    files = {*ROOT.glob("bot/**/*.py"), *ROOT.glob("kg/**/*.py")}
    files -= {*ROOT.glob("kg/exports/**/*.py"), ROOT / "kg/memory/masking.py"}
    name = re.compile("|".join(spec.name for spec in SPECS), re.IGNORECASE)

    def code_of(file):
        tree = ast.parse(file.read_text("utf-8"))
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""
        return ast.unparse(tree)

    assert not [file for file in files if name.search(file.read_text("utf-8")) and name.search(code_of(file))]


def test_help_and_the_config_load_no_platforms_library():
    program = (
        "import os, sys; from adapters.cli import main, wiring; main.main(['--help']);"
        "wiring.load_instance(None, os.environ, wiring.SPECS);"
        "assert not {'telegram', 'discord', 'slack_bolt', 'slack_sdk'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True, capture_output=True)
