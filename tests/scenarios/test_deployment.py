"""The unit, the image and the compose file do what the manual says, as far as can be told without their engines."""

import asyncio
import configparser
import json
import re
import signal
import tomllib
from pathlib import Path

import yaml

from adapters.cli import faults
from kg.errors import KithError
from tests.standins.discord import model
from tests.standins.discord.gateway import MEMBERS
from tests.waiting import eventually

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
IMAGE_COMMAND = json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.MULTILINE)[1])


async def test_with_its_only_token_refused_it_exits_with_the_status_that_the_unit_does_not_restart(stage):
    scene = await stage("telegram")
    scene.env["TELEGRAM_BOT_TOKEN"] = "1000001:wrong-FAKE-canary"
    await scene.spawn(wait=False)
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(ROOT / "kith.service")
    assert await scene.process.wait() == int(unit["Service"]["RestartPreventExitStatus"])
    await scene.stop()
    assert "Telegram rejected TELEGRAM_BOT_TOKEN" in scene.output and "No platform is left running" in scene.output
    assert "FAKE-canary" not in scene.output
    # Any other fault uses up the starts long before they are counted afresh.
    starts, pause = int(unit["Unit"]["StartLimitBurst"]), int(unit["Service"]["RestartSec"])
    assert 2 * starts * pause < int(unit["Unit"]["StartLimitIntervalSec"])


async def test_in_the_image_it_waits_and_says_why_when_discord_withholds_what_people_write(stage):
    scene = await stage("discord")
    scene.world.gateway.privileged = MEMBERS
    await scene.spawn(wait=False, command=IMAGE_COMMAND)
    await eventually(lambda: "waits until it is restarted" in scene.output, 60)
    assert "switch on Message Content Intent" in scene.output and scene.process.returncode is None
    assert scene.world.api.calls.count(("GET", "/users/@me")) == 1
    await scene.stop()
    assert scene.process.returncode in (0, -signal.SIGTERM)


def test_a_fault_that_may_pass_is_tried_again_and_logged_once(monkeypatch, caplog):
    monkeypatch.setattr(faults, "RETRY_SECONDS", 0)
    causes = ["The database is away."] * 3

    def start():
        if causes:
            raise KithError(causes.pop())

    faults.wait_on_fault(start)
    assert (causes, caplog.text.count("The database is away.")) == ([], 1)


def test_compose_mounts_the_config_and_reaches_the_host_and_the_image_has_the_fallback_embedder():
    service = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["kith"]
    home = re.search(r"KITH_HOME=(\S+)", DOCKERFILE)[1]
    assert f"./config.yaml:{home}/config.yaml:ro" in service["volumes"]
    assert "host.docker.internal:host-gateway" in service["extra_hosts"] and "command" not in service
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    installed = [name for extra in re.search(r"ARG EXTRAS=(\S+)", DOCKERFILE)[1].split(",") for name in extras[extra]]
    assert any(name.startswith("onnxruntime") for name in installed)


async def test_the_doctor_fails_on_what_kith_cannot_run_without_and_names_what_an_allowed_channel_lacks(
    stage, kith, monkeypatch
):
    scene = await stage("discord")
    await scene.cast()
    world = scene.world
    world.gateway.privileged = MEMBERS
    await world.overwrite(scene.team, world.server.kith, deny=model.SEND)
    for name, value in (world.env | {"KITH_HOME": str(scene.instance.home)}).items():
        monkeypatch.setenv(name, value)
    done = await asyncio.to_thread(kith, "doctor")
    assert done.status == 1 and "failed  discord: Discord withholds what people write" in done.out
    assert "warning discord: Without Send Messages in #team of Acme, Kith cannot answer" in done.out
