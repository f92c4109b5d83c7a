"""Talking, the record of it, documents, and how Kith is doing."""

import asyncio
import json
import os
import signal
import sys
from dataclasses import replace

import httpx
from prometheus_client.parser import text_string_to_metric_families

from adapters.cli import wiring
from adapters.cli.commands.web import console
from adapters.cli.platforms import platforms_of
from adapters.web import server
from bot.access.connections import ELSEWHERE
from bot.config.web import WebSettings
from bot.runtime import supervisor
from bot.runtime.backend import backend_of
from tests.adapters.web.site import refusal, write_config
from tests.kg.documents.samples import page, serving
from tests.scenarios.scene import Scene
from tests.standins.claude import ClaudeStandIn
from tests.standins.telegram import TelegramStandIn
from tests.waiting import eventually

QUESTION = {"text": "What did we decide about Postgres?", "chat": "engineering", "as": "Bram"}
PAGE = page("Slipway rules", "<p>The slipway closes at dusk, and the warden keeps the winch key in the boathouse.</p>")


async def events(response):
    async for line in response.aiter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line:
            yield name, json.loads(line.removeprefix("data: "))


async def test_an_answer_has_its_sources_and_its_turn_says_how_it_came_about(site, api):
    site.model.call("search_memory", query="PostGIS").say("Postgres it is [1].")
    answer = (await api.post("/chat", json=QUESTION)).json()
    [cited] = [source for source in answer["sources"] if source["cited"]]
    assert answer["text"] == f"Postgres it is ({cited['label']})." and cited["number"] == 1
    assert "We decided to use Postgres instead of MongoDB." in [source["text"] for source in answer["sources"]]

    await api.post("/chat", json={"text": "Who am I?"})
    assert (await api.get("/turns")).json()["total"] == 2
    [listed] = (await api.get("/turns?direct=false")).json()["turns"]
    turn = (await api.get(f"/turns/{listed['id']}")).json()
    assert (turn["person"], turn["question"], turn["intent"]) == ("Bram", QUESTION["text"], answer["intent"])
    assert turn["tools"] == ["search_memory"] and turn["budget"]["memories"] > 0 and turn["cost"] > 0
    assert [source["text"] for source in turn["sources"] if source["cited"]] == [cited["text"]]
    assert refusal(await api.get("/turns/999")) == (404, "not_found")

    for fact in (await api.get("/memory/facts?query=Postgres&kind=decision")).json()["facts"]:
        await api.delete(f"/memory/facts/{fact['id']}")
    turn = (await api.get(f"/turns/{listed['id']}")).json()
    assert (turn["reply"], turn["sources"]) == (None, [])


async def test_a_stream_shows_the_answer_while_it_is_written_and_hanging_up_ends_the_turn(site, api):
    site.model.stall("Postgres, because", times=2)
    seen = []
    async with api.stream("POST", "/chat", json=QUESTION | {"stream": True}) as response:
        async for name, data in events(response):
            seen.append((name, data))
            if name == "text":
                site.model.release()
    (first, _), *_, (last, answer) = seen
    assert (first, last, answer["text"]) == ("text", "done", "Postgres, because") and answer["sources"]

    async with api.stream("POST", "/chat", json=QUESTION, headers={"Accept": "text/event-stream"}):
        await eventually(lambda: site.model.stalled)
    await eventually(lambda: not site.model.stalled)

    async with api.stream("POST", "/chat", json={"text": " ", "stream": True}) as response:
        [(name, data)] = [event async for event in events(response)]
    assert (name, data["error"]["code"]) == ("error", "bad_request")


async def test_a_page_is_stored_for_its_chat_found_at_once_and_removed(start, tmp_path):
    async with serving({"/rules": PAGE}) as harbour, serving({"/rules": PAGE}) as unlisted:
        site = await start(documents={"allow_hosts": [harbour.host]})
        api, bram, other = await site.api(), await site.api("harbour", "Bram"), await site.api("offsite", "Ana")
        wanted = {"url": f"{harbour.url}/rules"}
        taken = await bram.post("/crawl/store", json=wanted)
        assert (taken.status_code, taken.json()["outcome"]) == (202, "added")
        assert (await bram.post("/crawl/store", json=wanted)).json()["outcome"] == "unchanged"
        assert refusal(await bram.post("/crawl/store", json=wanted | {"tags": ["all"]})) == (403, "forbidden")
        for url in (f"{harbour.url}/missing", f"{unlisted.url}/rules"):
            assert refusal(await api.post("/crawl/store", json={"url": url})) == (400, "bad_request")
        assert not unlisted.asked
    for url in (str(tmp_path / "said.jsonl"), (tmp_path / "said.jsonl").as_uri()):
        assert refusal(await api.post("/crawl/store", json={"url": url})) == (422, "invalid")

    path = f"/documents/{taken.json()['document']['id']}"
    assert (await bram.get(path)).json()["title"] == "Slipway rules"
    assert refusal(await other.get(path)) == (404, "not_found")
    for client, count in ((bram, 1), (other, 0)):
        assert (await client.get("/crawl/status")).json()["pending"] == count
        assert (await client.get("/documents?state=pending")).json()["total"] == count
        found = await client.post("/memory/search", json={"query": "winch key", "kind": "passage"})
        assert len(found.json()["results"]) == count
    assert refusal(await bram.delete(path)) == (403, "forbidden")
    assert (await api.delete(path)).json() == {"forgotten": {"documents": 1}}
    assert (await api.get("/documents")).json()["total"] == 0


async def test_a_page_that_could_not_be_read_is_fetched_again_and_a_file_is_not(start, kith, tmp_path):
    pages, broken = {}, tmp_path / "broken.pdf"
    broken.write_bytes(b"%PDF-1.4 and nothing else")
    async with serving(pages) as harbour:
        site = await start(documents={"allow_hosts": [harbour.host]})
        await asyncio.to_thread(kith, "ingest", f"{harbour.url}/rules", broken, "--chat", "harbour")
        api, bram = await site.api(), await site.api("harbour", "Bram")
        file, address = sorted((await api.get("/documents")).json()["documents"], key=lambda one: one["source"])
        assert [(one["state"], one["can_retry"]) for one in (file, address)] == [("failed", False), ("failed", True)]
        assert refusal(await api.post(f"/documents/{file['id']}/retry")) == (400, "bad_request")
        assert refusal(await bram.post(f"/documents/{address['id']}/retry")) == (403, "forbidden")
        pages["/rules"] = PAGE
        read = (await api.post(f"/documents/{address['id']}/retry")).json()
    assert (read["title"], read["chat"], (await api.get("/documents")).json()["total"]) == (
        "Slipway rules",
        "harbour",
        2,
    )


async def test_a_conversation_is_read_back_only_by_its_asker_and_without_what_was_forgotten(site, api):
    bram, emil = await site.api("engineering", "Bram"), await site.api("engineering", "Emil")
    site.model.say("Postgres.")
    await bram.post("/chat", json={"text": QUESTION["text"], "session": "one"})

    async def answers(client, session="one"):
        exchanges = (await client.get("/chat", params={"session": session})).json()["exchanges"]
        return [one["answer"] and one["answer"]["tree"] for one in exchanges]

    assert await answers(bram) == [[["p", {}, ["Postgres."]]]]
    assert await answers(emil) == await answers(bram, "two") == []
    for fact in (await api.get("/memory/facts?query=Postgres&kind=decision")).json()["facts"]:
        await api.delete(f"/memory/facts/{fact['id']}")
    assert await answers(bram) == [None]


async def test_status_usage_schedules_and_metrics_agree_and_no_metric_names_anyone(site, api, kith):
    await api.post("/chat", json=QUESTION)
    assert (await asyncio.to_thread(kith, "digest", "add", "--chat", "harbour", "daily", "08:30")).status == 0
    [digest] = (await api.get("/schedules")).json()["schedules"]
    assert (digest["kind"], digest["chat"], digest["next"][11:16]) == ("digest", "harbour", "08:30")
    assert not (await api.get("/schedules?chat=offsite")).json()["schedules"]

    assert [day["calls"] for day in (await api.get("/usage?days=3")).json()["usage"]] == [0, 0, 1]
    [spent] = (await api.get("/usage?by=chat")).json()["usage"]
    status = (await api.get("/status")).json()
    assert spent["name"] == "engineering" and status["queues"]["inbox"]["waiting"] == 0

    text = (await api.get(f"{site.url}/metrics")).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {sample.name: sample.value for sample in samples}
    assert values["kith_messages"] == status["messages"] == (await api.get("/messages")).json()["total"]
    assert values["kith_model_output_tokens_total"] == spent["output_tokens"] > 0
    assert ("kith_http_requests_total", {"route": "chat", "status": "200"}, 1) in [sample[:3] for sample in samples]
    assert "engineering" not in text and "Bram" not in text


async def test_it_is_ready_only_while_a_platform_is_connected(tmp_path):
    async with TelegramStandIn() as telegram, ClaudeStandIn() as model:
        scene = Scene([telegram], model, tmp_path / "home")
        async with (
            wiring.open_kith(scene.instance, platforms_of(scene.instance)) as kith,
            server.serving(backend_of(kith)) as url,
            httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as probe,
        ):
            assert refusal(await probe.get("/readyz")) == (503, "unavailable")
            assert (await probe.get("/healthz")).status_code == 200
            stop = asyncio.Event()
            bot = asyncio.create_task(supervisor.run(kith, stop))
            await eventually(kith.connections.routes)
            ready = await probe.get("/readyz")
            stop.set()
            await bot
            kith.connections.trouble.update(dict.fromkeys(kith.connections.platforms, ELSEWHERE))
            standing_by = await probe.get("/readyz")
            assert [platform.connected for platform in kith.actions.status.platforms()] == [True]
    assert (ready.status_code, standing_by.status_code) == (200, 200)


async def test_kith_run_goes_on_without_a_console_whose_port_is_taken(start, caplog):
    first = await start(empty=True)
    config = first.kith.config.model_copy(update={"web": WebSettings(port=httpx.URL(first.url).port)})
    async with console(replace(first.kith, config=config)):
        assert "the port is in use or reserved. Set `web.port`. Kith runs without it." in caplog.text


async def test_kith_web_prints_a_link_that_works_and_stops_on_a_signal(tmp_path, kith):
    write_config(tmp_path / "home", web={"port": 8765})
    command = (sys.executable, "-m", "adapters.cli", "web", "--port", "0")
    process = await asyncio.create_subprocess_exec(*command, env=os.environ, stdout=asyncio.subprocess.PIPE)
    try:
        await process.stdout.readline()
        link = httpx.URL((await process.stdout.readline()).decode().strip())
        async with httpx.AsyncClient(follow_redirects=True, trust_env=False, timeout=60) as browser:
            assert "<title>Kith</title>" in (await browser.get(link)).raise_for_status().text
        assert httpx.URL((await asyncio.to_thread(kith, "token", "link")).out.strip()).port == link.port
    finally:
        process.send_signal(signal.SIGTERM)
        assert await process.wait() == 0
    assert httpx.URL((await asyncio.to_thread(kith, "token", "link")).out.strip()).port == 8765
