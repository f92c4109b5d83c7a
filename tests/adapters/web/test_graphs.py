"""Memory as a graph, and attached graphs."""

from datetime import timedelta
from urllib.parse import quote

from tests.adapters.web.site import HOSTILE_NAME, PRIVATE, refusal

FLEET = "/kg/databases/fleet"


async def drawn(api, path="/memory/graph", **query):
    part = (await api.get(path, params=query)).json()
    ids = {node["id"] for node in part["nodes"]}
    assert {end for edge in part["edges"] for end in (edge["source"], edge["target"])} <= ids
    return part | {"names": {node["name"]: node for node in part["nodes"]}}


async def test_memory_is_filtered_by_type_and_time_and_leads_from_a_fact_to_its_message(site, api):
    whole = await drawn(api)
    assert {node["type"] for node in whole["nodes"]} == {"person", "episode", "fact", "decision", "entity"}
    assert PRIVATE in str(whole) and PRIVATE not in str(await drawn(api, direct=False)) and not whole["truncated"]
    few = await drawn(api, limit=9)
    assert len(few["nodes"]) == 9 and few["truncated"]
    assert {node["type"] for node in (await drawn(api, type=["person", "fact"]))["nodes"]} == {"person", "fact"}

    split = (site.kith.clock() - timedelta(days=15)).isoformat()
    early, late = await drawn(api, until=split), await drawn(api, since=split)
    assert "Emil likes sailing" in early["names"].keys() - late["names"].keys()
    assert "Chidi likes cycling" in late["names"].keys() - early["names"].keys()

    fact = whole["names"]["Dora lives in Porto"]["id"]
    assert {"Dora", "Porto", "Dora lives in Lisbon"} <= (await drawn(api, node=fact))["names"].keys()
    [source] = (await api.get("/memory/graph/sources", params={"node": fact})).json()["messages"]
    assert source["text"] == "News: I moved to Porto."
    for path in ("/memory/graph", "/memory/graph/sources"):
        assert refusal(await api.get(path, params={"node": fact, "chat": "harbour"})) == (404, "not_found")


async def test_a_search_finds_names_and_else_the_episode_in_which_the_words_were_said(api):
    named = await drawn(api, query="Hetzner")
    assert named["matches"][0] == named["names"]["Hetzner"]["id"] and "Tidewatch" in named["names"]

    said = await drawn(api, query="quay")
    episode = said["nodes"][0]
    assert (episode["id"], episode["type"]) == (said["matches"][0], "episode") and "quay" in episode["description"]
    sources = (await api.get("/memory/graph/sources", params={"node": episode["id"], "query": "quay"})).json()
    assert episode["description"] in [message["text"] for message in sources["messages"]]
    assert not (await drawn(api, query="zeppelin"))["nodes"]


async def test_an_attached_graph_is_read_queried_analysed_drawn_and_exported(api):
    assert (await api.get(FLEET)).json()["nodes"] == 3
    assert (await api.get(f"{FLEET}/nodes?type=service")).json()["total"] == 2
    assert (await api.get(f"{FLEET}/nodes/tides/v2")).json()["node"]["name"] == "Tide tables"
    assert [edge["source"] for edge in (await api.get(f"{FLEET}/edges?type=depends_on")).json()["edges"]] == ["gate"]

    asked = (await api.post(f"{FLEET}/query", json={"query": "what depends on Tide tables?"})).json()
    run = (await api.post(f"{FLEET}/query/{asked['operation']}", json=asked["arguments"])).json()
    assert run == asked["result"] and run["layers"][0]["nodes"][0]["id"] == "gate"
    assert asked["operation"] in [one["name"] for one in (await api.get("/kg/operations")).json()["operations"]]
    assert refusal(await api.post(f"{FLEET}/query/impact_analysis", json={})) == (400, "bad_request")
    assert (await api.get(f"{FLEET}/analytics")).json()["components"] == 1
    central = (await api.get(f"{FLEET}/analytics/centrality?metric=degree&limit=1&chat=engineering")).json()
    assert [node["id"] for node in central["results"]] == ["gate"]

    assert (await drawn(api, f"{FLEET}/graph"))["names"].keys() == {"Gateway", "Tide tables", HOSTILE_NAME}
    assert (await drawn(api, f"{FLEET}/graph", node="bad"))["names"].keys() == {"Gateway", HOSTILE_NAME}
    assert (await drawn(api, f"{FLEET}/graph", query="tide"))["matches"][0] == "tides/v2"
    assert (await drawn(api, f"{FLEET}/graph", type="service", limit=1))["truncated"]

    exports = {one: await api.get(f"{FLEET}/export?format={one}") for one in ("json", "graphml", "csv", "html")}
    assert all("Gateway" in one.text and "attachment" in one.headers["content-disposition"] for one in exports.values())
    assert f'"\'{HOSTILE_NAME}"' in exports["csv"].text and "<script>alert" not in exports["html"].text


async def test_a_graph_goes_by_its_name_in_its_own_chats_and_never_by_a_path(site, api, tmp_path):
    inside, outside = await site.api("engineering", "Bram"), await site.api("harbour", "Bram")
    assert (await inside.get("/kg/databases")).json()["databases"] == [{"name": "memory"}, {"name": "fleet"}]
    assert (await outside.get("/kg/databases")).json()["databases"] == [{"name": "memory"}]
    for part in ("", "/nodes", "/graph", "/export"):
        assert refusal(await outside.get(FLEET + part)) == (404, "not_found")
        for path in ("fleet.json", str(tmp_path / "home" / "fleet.json")):
            assert refusal(await api.get(f"/kg/databases/{quote(path, safe='')}{part}")) == (404, "not_found")
