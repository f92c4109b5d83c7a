"""A rule gives the same result through the API as through a chat command."""

import pytest

from bot.runtime.session import open_session
from tests.adapters.web.site import refusal
from tests.kg.documents.samples import page, serving


async def said(site, command):
    session = await open_session(site.kith, await site.kith.actions.actors.operator("harbour", "Bram"))
    return (await session.say(command)).reply.text


async def test_the_quota_of_documents_counts_what_came_by_either_way(start):
    pages = {f"/{name}": page(name, f"<p>The {name} slipway is closed on Mondays.</p>") for name in ("north", "south")}
    async with serving(pages) as harbour:
        site = await start(documents={"allow_hosts": [harbour.host], "max_per_chat": 1})
        bram = await site.api("harbour", "Bram")
        assert (await bram.post("/crawl/store", json={"url": f"{harbour.url}/north"})).status_code == 202
        refused = await bram.post("/crawl/store", json={"url": f"{harbour.url}/south"})
        assert refusal(refused) == (400, "bad_request")
        assert await said(site, f"/learn {harbour.url}/south") == refused.json()["error"]["message"]
    assert (await bram.get("/documents")).json()["total"] == 1


@pytest.mark.parametrize("command", ["/pin {id}", "/forget launch in Bergen"])
async def test_what_the_api_refuses_a_member_a_command_refuses_too(site, api, command):
    bram = await site.api("harbour", "Bram")
    [before] = (await api.get("/memory/facts", params={"query": "Bergen launch", "limit": 1})).json()["facts"]
    path = f"/memory/facts/{before['id']}"
    assert refusal(await (bram.put(f"{path}/pin") if "pin" in command else bram.delete(path))) == (403, "forbidden")
    assert "moderator" in await said(site, command.format(**before))
    await said(site, "/confirm")
    assert (await api.get(path)).json()["pinned"] is False
