"""The operator's own graphs over HTTP."""

import asyncio
from urllib.parse import quote

import pytest

from tests.adapters.web.site import refusal

TEAM = "/kg/databases/team"
CONTENTS = {
    "nodes": [{"name": "Billing API", "properties": {"aliases": ["billing"]}}, {"name": "Gateway", "id": "a/b"}],
    "edges": [{"source": "billing", "target": "Gateway", "type": "calls"}],
}


@pytest.fixture
async def api(start):
    """With the graph `team`."""
    api = await (await start(empty=True)).api()
    assert (await api.post("/kg/databases", json={"name": "team"})).status_code == 201
    assert (await api.post(f"{TEAM}/bulk", json=CONTENTS)).json()["nodes"] == ["billing_api", "a/b"]
    return api


async def edges(api, graph=TEAM):
    listed = (await api.get(f"{graph}/edges")).json()["edges"]
    return [(edge["source"], edge["type"], edge["target"], edge.get("directed", True)) for edge in listed]


async def names(api):
    return [one["name"] for one in (await api.get("/kg/databases")).json()["databases"]]


async def test_a_graph_is_created_changed_read_at_once_and_deleted(api, kith, tmp_path):
    added = await api.post(f"{TEAM}/nodes", json={"name": "Ledger", "type": "database", "properties": {"size": 3}})
    assert (added.status_code, added.json()["node"]["id"]) == (201, "ledger")
    assert refusal(await api.post(f"{TEAM}/nodes", json={"name": "ledger"})) == (400, "bad_request")
    await api.patch(f"{TEAM}/nodes/Ledger", json={"properties": {"size": None, "owner": "Ana"}})
    assert (await api.get(f"{TEAM}/nodes/ledger")).json()["properties"] == {"owner": "Ana"}
    assert refusal(await api.delete(f"{TEAM}/nodes/Ledg")) == (404, "not_found")

    new = {"source": "billing", "target": "Ledger", "directed": False}
    edge = f"{TEAM}/edges/{(await api.post(f'{TEAM}/edges', json=new)).json()['edge']['id']}"
    assert (await api.patch(edge, json={"type": "shares", "weight": 2})).json()["edge"]["weight"] == 2
    assert await edges(api) == [("billing_api", "calls", "a/b", True), ("billing_api", "shares", "ledger", False)]
    assert (await api.delete(edge)).status_code == 200
    assert refusal(await api.delete(edge)) == (404, "not_found")
    assert (await api.delete(f"{TEAM}/nodes/a/b")).json()["edges"] == 1
    assert (await asyncio.to_thread(kith, "kg", "stats", "team", "--json")).json["nodes"] == 2

    assert await names(api) == ["memory", "fleet", "team"]
    assert (await api.delete(TEAM)).status_code == 200
    assert await names(api) == ["memory", "fleet"] and not list((tmp_path / "home" / "graphs").iterdir())
    assert refusal(await api.get(TEAM)) == refusal(await api.delete(TEAM)) == (404, "not_found")


async def test_an_edge_that_takes_the_place_of_another_says_so(api):
    new = {"source": "billing", "target": "Gateway", "type": "uses"}
    told = [(await api.post(f"{TEAM}/edges", json=new)).json()["summary"].split()[0] for _ in range(2)]
    assert told == ["Added", "Replaced"]


async def test_a_bulk_is_written_whole_or_not_at_all_and_twice_changes_nothing(api):
    assert (await api.post(f"{TEAM}/bulk", json=CONTENTS)).status_code == 200
    for bulk, status in (
        ({"nodes": [{"name": "Queue"}], "edges": [{"source": "Queue", "target": "Nowhere"}]}, 404),
        ({"nodes": [{"name": "Queue"}, {"name": "queue"}]}, 400),
        ({"nodes": [{"name": "Q", "id": key} for key in "12"], "edges": [{"source": "Q", "target": "billing"}]}, 400),
        ({"nodes": [{"name": "Queue"}, {"name": " "}]}, 400),
        ({"nodes": [{"name": "Queue", "colour": "red"}]}, 422),
    ):
        assert refusal(await api.post(f"{TEAM}/bulk", json=bulk))[0] == status
    stats = (await api.get(TEAM)).json()
    assert (stats["nodes"], stats["edges"]) == (2, 1)


async def test_properties_that_json_cannot_give_back_are_mended_or_refused(api):
    async def add(properties):
        body = '{"name": "Odd", "properties": ' + properties + "}"
        return await api.post(f"{TEAM}/nodes", content=body, headers={"Content-Type": "application/json"})

    assert refusal(await add('{"a":' + "[" * 300 + "]" * 300 + "}")) == (422, "invalid")
    assert (await add('{"a": [NaN], "b": "\\ud800"}')).json()["node"]["properties"] == {"a": [None], "b": "?"}


async def test_two_graphs_are_compared_and_merged(api):
    pair = {"first": "team", "second": "fleet"}
    assert (await api.post("/kg/compare", json=pair)).json()["shared_nodes"] == 1
    assert [node["name"] for node in (await api.post("/kg/diff", json=pair)).json()["removed_nodes"]] == ["Billing API"]
    assert (await api.post("/kg/merge", json=pair)).json()["nodes"] == 4
    assert await names(api) == ["memory", "fleet", "team"]
    assert (await api.post("/kg/merge", json=pair | {"into": "both"})).json()["name"] == "both"
    assert ("team:a/b", "depends_on", "fleet:tides/v2", True) in await edges(api, "/kg/databases/both")
    for change in ({"into": "both"}, {"into": "fleet"}, {"second": "memory", "into": "kept"}):
        assert refusal(await api.post("/kg/merge", json=pair | change)) == (400, "bad_request")


async def test_a_graph_goes_by_name_and_other_peoples_files_are_left_alone(api, tmp_path):
    fleet = tmp_path / "home" / "fleet.json"
    before = fleet.read_bytes()
    for name in ("../out", str(tmp_path / "out"), "out.db", "", "Memory", "fleet", "TEAM"):
        assert refusal(await api.post("/kg/databases", json={"name": name})) == (400, "bad_request")
    for name in ("team.db", str(tmp_path / "home" / "graphs" / "team.db"), "../graphs/team", str(fleet)):
        assert refusal(await api.post("/kg/compare", json={"first": "team", "second": name})) == (404, "not_found")
        assert refusal(await api.delete(f"/kg/databases/{quote(name, safe='')}")) == (404, "not_found")
    for name in ("fleet", "memory"):
        assert refusal(await api.post(f"/kg/databases/{name}/nodes", json={"name": "x"})) == (400, "bad_request")
        assert refusal(await api.delete(f"/kg/databases/{name}")) == (400, "bad_request")
    assert fleet.read_bytes() == before


async def test_only_the_operator_changes_a_graph_and_a_chat_reads_only_those_attached_to_it(start):
    site = await start(graphs={"team": "team"}, chats={"transcript:engineering": {"graphs": ["team"]}})
    api, bram = await site.api(), await site.api("engineering", "Bram")
    for name in ("team", "payroll"):
        assert (await api.post("/kg/databases", json={"name": name})).status_code == 201
    await api.post(f"{TEAM}/bulk", json=CONTENTS)
    assert (await names(bram), len(await edges(bram))) == (["memory", "team"], 1)
    assert refusal(await bram.get("/kg/databases/payroll")) == (404, "not_found")
    assert refusal(await api.get("/kg/databases/payroll?chat=engineering")) == (404, "not_found")
    assert "config names" in (await api.delete(TEAM)).text

    paths = (await api.get("/openapi.json")).json()["paths"]
    writing = [
        (method, path.removeprefix("/api/v1").format(name="team", node="billing", edge="1"))
        for path, methods in paths.items()
        for method in methods
        if "/kg/" in path and method != "get" and "/query" not in path
    ]
    assert len(writing) == 12
    for method, path in writing:
        assert refusal(await bram.request(method, path, json={})) == (403, "forbidden"), path
