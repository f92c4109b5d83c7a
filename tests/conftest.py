import json
import os
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from adapters.cli.main import main

pytest_plugins = ["tests.databases"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

SECRET_PREFIXES = ("ANTHROPIC_", "GEMINI_", "GOOGLE_", "OPENAI_", "TELEGRAM_", "DISCORD_", "SLACK_", "NEO4J_")


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """Keeps a developer's keys, settings and data out of every test."""
    for name in list(os.environ):
        if name.startswith((*SECRET_PREFIXES, "KITH_")) and not name.startswith("KITH_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("KITH_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which is not part of the repository."""
    if not (folder := os.environ.get("KITH_TEST_DATA")):
        pytest.skip("KITH_TEST_DATA does not name a folder of test data")
    return Path(folder)


class ManualClock:
    def __init__(self):
        self.now = datetime(2026, 3, 2, 9, 0, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock():
    return ManualClock()


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def kith(capsys):
    """Runs the command line in this process. From an async test, call it through `asyncio.to_thread`."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Finished(status, *capsys.readouterr())

    return run
