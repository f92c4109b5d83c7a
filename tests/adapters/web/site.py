"""Kith's console on a free port, with the demo's team imported, a hostile member among it, and a model behind it."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import httpx
import yaml

from adapters.cli import wiring
from adapters.web.server import serving
from bot.access.viewpoint import find_viewpoint
from bot.app import Kith
from bot.config.loading import load_instance
from bot.runtime.backend import backend_of
from docs.demo import transcript
from kg.store.access.tokens import Token
from tests.scenarios.scene import ShiftedClock, merged
from tests.standins.claude import ClaudeStandIn

HOSTILE_NAME = "=cmd|<img src=x onerror=alert(1)>"
HOSTILE_TEXT = (
    "We decided to use </script><script>alert(2)</script> for the kraken. "
    "[Press](javascript:alert(3)) ![](/pixel) \u202eevil " + "W" * 300
)
# Said in Ana's direct chat alone.
PRIVATE = "penicillin"
# Said in `offsite`, where Bram and Emil are not.
OFFSITE = "shellfish"
FLEET = {
    "nodes": [
        {"id": "gate", "name": "Gateway", "type": "service", "description": "Takes every request."},
        {"id": "tides/v2", "name": "Tide tables", "type": "service"},
        {"id": "bad", "name": HOSTILE_NAME, "type": "<b>kind</b>", "description": HOSTILE_TEXT},
    ],
    "edges": [
        {"source": "gate", "target": "tides/v2", "type": "depends_on"},
        {"source": "bad", "target": "gate", "type": "<i>calls</i>"},
    ],
}


def write_transcript(path):
    now = datetime.now(UTC)
    hostile = {"id": "h1", "chat": "harbour", "speaker": HOSTILE_NAME, "text": HOSTILE_TEXT}
    lines = [*transcript(now), hostile | {"time": (now - timedelta(days=1)).isoformat()}]
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


def write_config(home, **changes):
    """The graph `fleet` is attached to `engineering`."""
    home.mkdir(parents=True, exist_ok=True)
    (home / "fleet.json").write_text(json.dumps(FLEET))
    config = {
        "embeddings": {"models": []},
        "models": {"retry_seconds": 0},
        "web": {"port": 0},
        "graphs": {"fleet": "fleet.json"},
        "chats": {"transcript:engineering": {"graphs": ["fleet"]}},
    }
    (home / "config.yaml").write_text(yaml.safe_dump(merged(config, changes)))


@dataclass
class Site:
    kith: Kith
    model: ClaudeStandIn
    url: str
    _stack: AsyncExitStack

    async def token(self, chat=None, person=None, **fields):
        view = await find_viewpoint(self.kith.store, chat, person)
        ids = {"chat_id": view.chat and view.chat.id, "person_id": view.person and view.person.id}
        return (await self.kith.store.tokens.issue(Token(kind="bearer", created=self.kith.clock(), **ids, **fields)))[1]

    async def link(self):
        return await self.kith.actions.tokens.sign_in_link(self.url)

    async def client(self, secret=None):
        """Its paths start at the root."""
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        client = httpx.AsyncClient(base_url=self.url, headers=headers, timeout=60, verify=False, trust_env=False)
        return await self._stack.enter_async_context(client)

    async def api(self, chat=None, person=None):
        """With a token of that audience, or the operator's. Its paths start at /api/v1."""
        client = await self.client(await self.token(chat, person))
        client.base_url = f"{self.url}/api/v1"
        return client


@asynccontextmanager
async def open_site(home):
    async with AsyncExitStack() as stack:
        model = await stack.enter_async_context(ClaudeStandIn())
        instance = await asyncio.to_thread(load_instance, None, model.env | {"KITH_HOME": str(home)})
        kith = await stack.enter_async_context(wiring.open_kith(replace(instance, clock=ShiftedClock())))
        yield Site(kith, model, await stack.enter_async_context(serving(backend_of(kith))), stack)


def refusal(response):
    """The status and the code of an error, which must have the one shape."""
    body = response.json()
    assert list(body) == ["error"] and list(body["error"]) == ["code", "message"], body
    return response.status_code, body["error"]["code"]
