"""Searching, facts and their care, messages, and paging."""

import csv
import io

from kg.types.identity import Account
from kg.types.messages import NewMessage
from tests.adapters.web.site import HOSTILE_NAME, OFFSITE, PRIVATE, refusal


async def fact_about(api, words, **query):
    facts = (await api.get("/memory/facts", params={"limit": 500, **query})).json()["facts"]
    return next((fact for fact in facts if words in fact["text"]), None)


async def said(site, chat, speaker, text):
    """With the name as a platform gives it, where an import would trim it."""
    [there], person = await site.kith.store.chats.named(chat), Account("transcript", speaker, speaker)
    person = await site.kith.store.people.ensure(person)
    return NewMessage(chat=there, speaker=person, outside_id=speaker, time=site.kith.clock(), text=text)


async def found(api, query, **body):
    results = (await api.post("/memory/search", json={"query": query, **body})).json()["results"]
    return [result for result in results if query in result["text"]]


async def test_search_explains_its_scores_and_keeps_to_the_viewpoint(api):
    [best] = await found(api, OFFSITE)
    assert (best["kind"], best["speaker"], best["chat"], best["relevant"]) == ("message", "Farah", "offsite", True)
    assert set(best["groups"]) == {"keyword", "vector", "graph", "context"}
    assert abs(sum(best["groups"].values()) - best["score"]) < 0.01
    assert [one["text"] for one in await found(api, OFFSITE, kind="fact")] == ["Farah is allergic to shellfish"]

    assert await found(api, PRIVATE) and await found(api, PRIVATE, **{"as": "Ana"})
    assert not await found(api, PRIVATE, direct=False)
    assert not await found(api, PRIVATE, **{"as": "Ana", "chat": "harbour"})
    assert not await found(api, OFFSITE, **{"as": "Bram"})


async def test_the_pages_of_each_list_add_up_to_the_whole(site, api):
    for question in ("Who sails?", "Who cycles?", "Who draws?"):
        await api.post("/chat", json={"text": question, "chat": "harbour"})
    lists = ("memory/facts", "messages", "chats", "people", "turns", "usage", "kg/databases")
    for path in (*lists, "kg/databases/memory/nodes", "kg/databases/fleet/edges"):
        key, whole = path.rpartition("/")[2], (await api.get(path, params={"limit": 500})).json()
        assert whole["total"] == len(whole[key]) > 1 and whole["next_offset"] is None, path
        paged, offset = [], 0
        while offset is not None:
            page = (await api.get(path, params={"limit": whole["total"] // 3 or 1, "offset": offset})).json()
            paged, offset = paged + page[key], page["next_offset"]
        assert paged == whole[key], path
        assert (await api.get(path, params={"offset": 1000})).json()[key] == []


async def test_a_fact_has_its_history_and_its_source_among_the_neighbours(api):
    assert not await fact_about(api, "Lisbon")
    past = await fact_about(api, "Lisbon", history=True)
    fact = (await api.get(f"/memory/facts/{past['id']}")).json()
    assert [one["text"] for one in fact["history"]] == ["Dora lives in Lisbon", "Dora lives in Porto"]
    assert [one["speaker"] for one in fact["messages"]] == ["Dora"]
    assert [one["speaker"] for one in fact["context"][:4]] == ["Bram", "Chidi", "Dora", "Emil"]

    decisions = (await api.get("/memory/facts?kind=decision&query=Bergen")).json()
    assert [one["speaker"] for one in decisions["facts"]] == ["Ana"] and decisions["kinds"]["home"] == 1
    private = await fact_about(api, PRIVATE)
    assert not await fact_about(api, PRIVATE, direct=False)
    assert refusal(await api.get(f"/memory/facts/{private['id']}?direct=false")) == (404, "not_found")


async def test_the_operator_pins_corrects_and_forgets(api):
    path = f"/memory/facts/{(await fact_about(api, 'hold the offsite'))['id']}"
    assert (await api.put(f"{path}/pin")).json()["pinned"]
    assert not (await api.delete(f"{path}/pin")).json()["pinned"]

    [new] = (await api.post(f"{path}/correction", json={"text": "The offsite is in Braga."})).json()["facts"]
    assert new["chat"] == "offsite" and not await fact_about(api, "hold the offsite")
    history = (await api.get(f"/memory/facts/{new['id']}")).json()["history"]
    assert [("Braga" in one["text"], one["valid_to"] is None) for one in history] == [(False, False), (True, True)]
    assert refusal(await api.post(f"{path}/correction", json={"text": "No, in Faro."})) == (400, "bad_request")

    path = f"/memory/facts/{(await fact_about(api, OFFSITE))['id']}"
    assert (await api.delete(path)).json()["forgotten"] == {"messages": 1, "facts": 1, "writings": 0}
    assert refusal(await api.get(path)) == refusal(await api.delete(path)) == (404, "not_found")
    assert not await found(api, OFFSITE)
    for left in ("/messages", "/memory/facts.csv?history=true", "/memory/graph"):
        assert OFFSITE not in (await api.get(left)).text


async def test_a_member_changes_only_what_is_theirs(site, api):
    bram = await site.api("harbour", "Bram")
    for words, expected in (("launch in Bergen", (403, "forbidden")), (OFFSITE, (404, "not_found"))):
        path = f"/memory/facts/{(await fact_about(api, words))['id']}"
        for response in (
            await bram.put(f"{path}/pin"),
            await bram.post(f"{path}/correction", json={"text": "Not so."}),
            await bram.delete(path),
        ):
            assert refusal(response) == expected
        assert await fact_about(api, words)
    assert (await bram.delete(f"/memory/facts/{(await fact_about(bram, 'dark mode'))['id']}")).status_code == 200

    [note] = (await bram.post("/memory/facts", json={"text": "The spare key is in locker 7."})).json()["facts"]
    assert (note["speaker"], note["chat"]) == ("Bram", "harbour")


async def test_no_cell_of_the_export_acts_as_a_formula(site, api):
    notes = ["=1+1", "+31 20 555", "-2 degrees", "@SUM(A1)", "\t=1+2", " =1+3", 'Größe, "quoted"\nand a line']
    for blank in ("\t", " ", "\u00a0", "\u200b"):
        line = {"chat": "harbour", "speaker": f"{blank}=2+{ord(blank)}", "text": "I live in Oslo."}
        await site.kith.memory.add([await said(site, **line)])
    for text in notes:
        await api.post("/memory/facts", json={"text": text, "chat": "harbour"})
    response = await api.get("/memory/facts.csv")
    assert response.content.startswith(b"\xef\xbb\xbf") and "attachment" in response.headers["content-disposition"]
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert len(rows) == (await api.get("/memory/facts")).json()["total"]
    assert f"'{HOSTILE_NAME}" in {row["speaker"] for row in rows} and "'=1+1" in {row["text"] for row in rows}
    cells = [cell.lstrip().lstrip("\u200b") for row in rows for cell in row.values()]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))] and "'\t=2+9" in cells


async def test_messages_come_in_once_with_their_secrets_masked(site, api):
    key = "sk-ant-api03-" + "a1B2" * 12
    line = {"id": "n1", "chat": "galley", "speaker": "Gus", "time": "2026-03-02T10:15:00+01:00"}
    lines = [line | {"text": "I live in Oslo."}, line | {"id": "n2", "text": f"The key is {key}"}]
    assert (await api.post("/messages", json={"messages": lines})).json() == {"stored": 2, "skipped": 0}
    assert (await api.post("/messages", json=lines[0])).json() == {"stored": 0, "skipped": 1}
    stored = await api.get("/messages?chat=galley")
    assert stored.json()["messages"][1] == lines[0] | {"time": "2026-03-02T09:15:00+00:00"} and key not in stored.text
    assert await fact_about(api, "Gus lives in Oslo")
    assert refusal(await api.post("/messages", json={"text": "From nobody."})) == (400, "bad_request")
    assert refusal(await api.post("/messages", json=lines[0] | {"direct": True})) == (400, "bad_request")

    bram = await site.api("harbour", "Bram")
    for claim in ({"speaker": "Ana"}, {"chat": "offsite"}, {"time": line["time"]}):
        assert refusal(await bram.post("/messages", json={"text": "I resign.", **claim})) == (403, "forbidden")
    assert (await bram.post("/messages", json={"id": "m1", "text": "Back at noon."})).json()["stored"] == 1
    assert [(one["speaker"], one["chat"]) for one in await found(api, "Back at noon")] == [("Bram", "harbour")]
    assert not site.model.requests
