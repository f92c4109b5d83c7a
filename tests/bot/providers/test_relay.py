import asyncio
import json

import httpx

from tests.standins.relay import Relay
from tests.waiting import eventually


async def ask(relay, text):
    body = {"model": "local-chat", "messages": [{"role": "user", "content": text}]}
    async with httpx.AsyncClient(trust_env=False) as client:
        response = await client.post(f"{relay.url}/chat/completions", json=body)
    return response.json()["choices"][0]["message"]["content"]


async def test_a_request_waits_for_the_reply_file_of_its_name(tmp_path):
    async with Relay(tmp_path, key="") as relay:
        asking = asyncio.create_task(ask(relay, "¿Cuándo?"))
        await eventually(lambda: list(tmp_path.glob("requests/*")))
        [request] = tmp_path.glob("requests/*")
        assert json.loads(request.read_text())["turns"] == [["user", "¿Cuándo?"]]
        assert not asking.done()
        (tmp_path / "replies" / f"{request.stem}.txt").write_text("El lunes.")
        assert await asking == "El lunes."


async def test_a_round_is_collected_in_one_run_and_answered_in_the_next(tmp_path):
    async with Relay(tmp_path, meanwhile=lambda request: "Later.", key="") as relay:
        assert [await ask(relay, "one"), await ask(relay, "two")] == ["Later.", "Later."]
    (tmp_path / "replies" / f"{relay.unanswered[1]}.txt").write_text("Two.")
    async with Relay(tmp_path, meanwhile=lambda request: "Later.", key="") as again:
        assert [await ask(again, "two"), await ask(again, "one")] == ["Two.", "Later."]
    assert again.unanswered == relay.unanswered[:1]
