"""Feedback on an answer, a fact or a message."""

from kg.types.audience import OPERATOR
from tests.adapters.web.site import OFFSITE, PRIVATE, refusal


async def share(api, query, text, **view):
    """What feedback adds to the score of the message with that text."""
    results = (await api.post("/memory/search", json={"query": query, **view})).json()["results"]
    return next(result for result in results if text in result["text"])["signals"].get("feedback", 0)


async def test_a_verdict_on_an_answer_moves_what_it_cited_and_can_be_changed_and_taken_back(site, api):
    bram = await site.api("engineering", "Bram")
    site.model.say("For the maps [1].")
    answer = (await bram.post("/chat", json={"text": "Why PostGIS?"})).json()
    [cited] = [source["text"] for source in answer["sources"] if source["cited"]]
    assert (await api.get("/turns")).json()["turns"][0]["answer_id"] == answer["answer_id"]
    shares = []
    for useful in (True, True, False, None):
        given = await bram.post("/feedback", json={"answer": answer["answer_id"], "useful": useful})
        assert given.json() == {"messages": 1}
        shares.append(await share(bram, cited, cited))
    assert shares[0] == shares[1] == -shares[2] > shares[3] == 0

    verdict = {"answer": answer["answer_id"], "useful": True}
    assert refusal(await (await site.api("harbour", "Bram")).post("/feedback", json=verdict)) == (404, "not_found")
    assert refusal(await (await site.api("engineering")).post("/feedback", json=verdict)) == (403, "forbidden")
    assert (await api.post("/feedback", json=verdict)).status_code == 200
    assert await share(bram, cited, cited) > 0


async def test_a_verdict_in_a_direct_chat_counts_there_alone(site):
    alone, group = await site.api(person="Bram"), await site.api("engineering", "Bram")
    await alone.post("/memory/facts", json={"text": "The winch key is under the buoy."})
    site.model.say("Under the buoy [1].")
    answer = (await alone.post("/chat", json={"text": "Where is the winch key?"})).json()
    assert (await alone.post("/feedback", json={"answer": answer["answer_id"], "useful": True})).json()["messages"] == 1

    best = (await alone.post("/memory/search", json={"query": "PostGIS"})).json()["results"][0]
    assert (await alone.post("/feedback", json={"message": best["id"], "useful": False})).status_code == 200
    assert await share(alone, "PostGIS", best["text"]) < 0 == await share(group, "PostGIS", best["text"])


async def test_a_fact_that_was_said_often_gets_one_verdict_and_then_does_not_fade(site, api):
    line = {"chat": "harbour", "speaker": "Ana", "text": "The slipway is closed on Mondays."}
    await api.post("/messages", json={"messages": [line, line]})
    [fact] = (await api.get("/memory/facts?query=slipway")).json()["facts"]
    for _ in range(2):
        assert (await api.post("/feedback", json={"fact": fact["id"], "useful": True})).json() == {"messages": 1}
        await api.post("/messages", json=line)
    [judged] = await site.kith.memory.facts.by_id(OPERATOR, [fact["id"]])
    assert (len(judged.claims), judged.feedback, judged.lasting) == (4, 1, True)


async def test_only_what_the_audience_hears_can_be_judged(site, api):
    bram = await site.api("engineering", "Bram")
    for query in (PRIVATE, OFFSITE):
        for kind in ("fact", "message"):
            [unheard] = (await api.post("/memory/search", json={"query": query, "kind": kind, "k": 1})).json()[
                "results"
            ]
            assert refusal(await bram.post("/feedback", json={kind: unheard["id"], "useful": True}))[0] == 404
    lines = [{"id": "twin", "chat": chat, "speaker": "Ana", "text": "Ahoy"} for chat in ("harbour", "offsite")]
    await api.post("/messages", json={"messages": lines})
    verdict = {"message": "twin", "useful": True}
    assert "said_in" in (await api.post("/feedback", json=verdict)).text
    assert (await api.post("/feedback", json=verdict | {"said_in": "harbour"})).json() == {"messages": 1}
    assert refusal(await api.post("/feedback", json=verdict | {"fact": 1})) == (400, "bad_request")
