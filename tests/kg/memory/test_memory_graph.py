from datetime import UTC, datetime, timedelta

import pytest

from kg.memory.decay import decay
from kg.memory.episodes import episodes_of
from kg.memory_graph import Filter, MemoryGraph
from kg.memory_graph.drawing import main_keys
from kg.store.facts.entities import Link
from kg.types.audience import OPERATOR, Audience
from kg.types.messages import Mark, NewMessage


def view(talk, audience=OPERATOR):
    return MemoryGraph(talk.memory, audience)


def named(graph, kind):
    return {node.name: node for node in graph.nodes if node.type == kind}


def sentences(graph):
    names = {node.id: "episode" if node.type == "episode" else node.name for node in graph.nodes}
    return {(names[edge.source], edge.type, names[edge.target]) for edge in graph.edges()}


async def add_document(talk, chat, title, entities):
    database = talk.store.database
    async with database.transaction():
        [(document,)] = await database.all(
            """INSERT INTO documents (chat_id, time, key, source, graph, title, format, characters, chunks, metadata,
                                      model, revision) VALUES (?, ?, ?, '', '', ?, 'text', 0, 0, '{}', '', 1)
               RETURNING id""",
            *((await talk.chat(chat)).id, talk.memory.clock().timestamp(), title, title),
        )
        rows = [(document, name.lower(), name) for name in entities]
        await database.many("INSERT INTO document_entities VALUES (?, ?, ?, 'name', 1)", rows)


async def test_memory_is_people_episodes_facts_decisions_entities_and_documents(talk):
    porto, ghent, _, uses = await talk.hear(
        "Ana: I live in Porto.", "Ana: I moved to Ghent.", "Ben: We decided to use Postgres.", "Ben: Grafana uses Redis"
    )
    await add_document(talk, "team", "Runbook", ["Redis"])
    graph = await view(talk).whole()
    [decision] = named(graph, "decision")
    assert sentences(graph) >= {
        ("Ana", "participated_in", "episode"),
        ("episode", "established", "Ana lives in Ghent"),
        ("Ana", "knows", "Ana lives in Ghent"),
        ("Ana lives in Ghent", "supersedes", "Ana lives in Porto"),
        ("Ana lives in Ghent", "mentions", "Ghent"),
        (decision, "mentions", "Postgres"),
        ("Grafana", "uses", "Redis"),
        ("Runbook", "mentions", "Redis"),
    }
    old = named(graph, "fact")["Ana lives in Porto"].properties
    assert (old["messages"], old["time"], old["current"]) == ([porto.id], porto.time.isoformat(), False)
    assert old["valid_to"] == ghent.time.isoformat()
    assert named(graph, "entity")["Redis"].properties["messages"] == [uses.id]
    assert named(graph, "entity")["Redis"].properties["documents"] == [1]
    assert all(edge.properties["messages"] or edge.properties["documents"] for edge in graph.edges())
    assert not graph.notes
    assert "Ana lives in Porto" not in named(await view(talk).whole(Filter(history=False)), "fact")


async def test_episodes_are_those_of_the_messages_whatever_the_sample(talk, clock):
    said = await talk.hear(*["Ana: hm"] * 5, apart=timedelta(minutes=100))
    said += await talk.hear("Ben: hm", "Cy: hm", thread="t")
    clock.advance(hours=3)
    said += await talk.hear("Ben: hm", "Ana: hm")
    expected = {f"episode:{e.messages[0].id}": len(e.messages) for e in episodes_of(said)}
    graph = await view(talk).whole()
    assert {node.id: node.properties["size"] for node in named(graph, "episode").values()} == expected
    middle = await view(talk).around(f"episode:{said[2].id}")
    assert (middle.nodes[0].id, middle.nodes[0].properties["size"]) == (f"episode:{said[0].id}", 5)


async def test_a_chat_that_never_falls_silent_has_an_episode_a_week(talk):
    await talk.hear(*["Ana: hm"] * 24 * 14, apart=timedelta(hours=1))
    sizes = [node.properties["size"] for node in (await view(talk).whole(Filter(["episode"]))).nodes]
    assert sizes == [25, 24 * 7, 24 * 6 - 1]


async def test_an_alias_is_folded_in_only_for_those_who_heard_it(talk):
    await talk.hear("Ana: We run Kubernetes (k8s) here", chat="ops")
    await talk.hear("Ben: k8s is down again")
    graph = await view(talk).around("entity:k8s")
    assert (graph.nodes[0].name, graph.nodes[0].aliases, len(named(graph, "episode"))) == ("Kubernetes", ["k8s"], 2)
    team = Audience(whole=frozenset({(await talk.chat()).id}))
    assert [(n.name, n.aliases) for n in (await view(talk, team).whole(Filter(["entity"]))).nodes] == [("k8s", [])]


def test_aliases_in_a_chain_or_a_circle_have_one_main_name():
    assert main_keys(Link(1, source, "alias", target) for source, target in ("bc", "ab", "ca")) == {"b": "a", "c": "a"}


async def test_no_view_shows_or_counts_what_the_audience_could_not_hear(talk, clock):
    await talk.hear("Zora: I live in Zurich.", "Zora: Grafana uses Zookeeper", chat="secret")
    await talk.hear("Zeno: I live in Zagreb.", chat="hidden")
    joined = clock.now + timedelta(seconds=1)
    await talk.hear("Ben: Grafana is slow", chat="hidden")
    await talk.hear("Zack: I work at Zalando.", "Ana: I live in Porto.", chat="left")
    await add_document(talk, "secret", "Zoning plan", ["Grafana", "Zed"])
    audience = Audience(
        people=frozenset({(await talk.person("Ana")).id}),
        since={(await talk.chat("hidden")).id: joined},
        own=frozenset({(await talk.chat("left")).id}),
    )
    mine, everything = view(talk, audience), await view(talk).whole()
    graph = await mine.whole()
    assert [node.properties["size"] for node in named(graph, "episode").values()] == [1]
    assert ("Ana", "mentions", "Porto") in sentences(graph)
    shown = [*graph.nodes, *await mine.search("z"), *await mine.search("Grafana")]
    for node in everything.nodes:
        shown += near.nodes if (near := await mine.around(node.id)) else []
    assert {node.id for node in shown} == {node.id for node in graph.nodes}
    assert "Z" not in repr(shown)
    assert len(await view(talk).search("z")) >= 6
    assert not (await view(talk, Audience()).whole()).nodes


async def test_a_document_with_many_entities_is_drawn_with_those_that_it_relates(talk):
    await add_document(talk, "team", "History", [*(f"Name{number}" for number in range(30)), "Tessel", "Zorn"])
    await talk.store.database.run("INSERT INTO document_relations VALUES (1, 'tessel', 'uses', 'zorn', 1, '', 0, 0, 0)")
    assert ("Tessel", "uses", "Zorn") in sentences(await view(talk).whole())


async def test_what_has_faded_is_left_out_unless_the_audience_kept_it(talk, clock):
    await talk.hear("Ana: Ben lives in Porto.", "Ana: I love jazz.")
    [redis] = await talk.hear("Ana: redis is slow")
    await talk.store.marks.put([Mark("pinned", redis.id, (await talk.chat("other")).id, None, clock.now)])
    clock.advance(days=31)
    graph = await view(talk).whole()
    assert (set(named(graph, "fact")), set(named(graph, "entity"))) == ({"Ana likes jazz"}, {"redis"})
    assert await view(talk).around("entity:porto") is None
    assert not named(await view(talk, Audience(whole=frozenset({redis.chat_id}))).whole(), "entity")


async def test_an_import_of_old_messages_fades_from_the_day_of_the_import_and_a_rebuild_revives_nothing(talk, clock):
    chat, ana = await talk.chat("team"), await talk.person("Ana")
    said = {"time": datetime(2023, 4, 13, tzinfo=UTC), "text": "Ben lives in Porto. Grafana uses Redis."}
    await talk.memory.add([NewMessage(chat=chat, speaker=ana, outside_id="old", **said)])

    async def after(days):
        clock.advance(days=days)
        went = await decay(talk.memory, delete_after=timedelta(days=90), purge_after=timedelta(days=30))
        graph = await view(talk).whole()
        return {*named(graph, "entity"), *named(graph, "fact")}, went.entities + len(went.facts)

    everything = {"Ben", "Porto", "Grafana", "Redis", "Ben lives in Porto"}
    assert await after(days=0) == await after(days=29) == (everything, 0)
    await talk.memory.rebuild(chat)
    assert await after(days=2) == (set(), 0)
    assert await after(days=60) == (set(), len(everything))


async def test_search_finds_names_by_their_start_and_facts_by_their_words(talk):
    await talk.hear("Ana Lima: I am allergic to peanuts.", "Émile: postgres is down", "Ben: the kettle broke")
    await add_document(talk, "team", "Kettle manual", [])

    async def found(text, *types):
        return [node.name for node in await view(talk).search(text, Filter(types) if types else Filter())]

    assert (await found("lim"))[0] == "Ana Lima"
    assert await found("émile", "person") == ["Émile"]
    assert await found("postg", "entity") == ["postgres"]
    assert await found("peanut", "fact") == ["Ana Lima is allergic to peanuts"]
    assert await found("kettle") == ["Kettle manual", "team, 2026-03-02 09:01 UTC"]
    assert await found("%") == await found("") == []


async def test_a_neighbourhood_keeps_to_its_types_times_and_limit(talk, clock):
    [early] = await talk.hear("Ana: I love jazz.")
    clock.advance(days=2)
    [late, _] = await talk.hear("Ana: I love opera.", "Ben: I love golf.")

    async def near(limit=100, **wanted):
        graph = await view(talk).around(f"person:{early.speaker_id}", Filter(["fact"], **wanted), limit)
        return [node.name for node in graph.nodes]

    assert await near() == ["Ana", "Ana likes opera", "Ana likes jazz"]
    assert await near(start=late.time) == await near(1) == ["Ana", "Ana likes opera"]
    assert await near(end=late.time) == ["Ana", "Ana likes jazz"]


async def test_a_full_view_takes_the_newest_of_all_chats_and_says_that_there_is_more(talk):
    for at in range(12):
        await talk.hear(f"Ana: We decided to use plan{at}.", chat=f"chat {at % 3}")
    graph = await view(talk).whole(Filter(["decision"]), 4)
    assert [node.name.split()[-1] for node in graph.nodes] == ["plan11", "plan10", "plan9", "plan8"]
    assert graph.notes


async def test_a_view_that_is_cut_short_leaves_nobody_standing_alone(talk):
    await talk.hear("Ana: I live in Porto.", "Ben: I like jazz.", *(f"Guest{at}: hello" for at in range(20)))
    graph = await view(talk).whole(limit=8)
    assert {("Ana", "knows", "Ana lives in Porto"), ("Ben", "knows", "Ben likes jazz")} <= sentences(graph)
    assert set(named(graph, "person")) <= {source for source, _, _ in sentences(graph)}


@pytest.mark.parametrize("node", ["", "fact:1", "person:" + "9" * 30, "episode:x", "entity:\0", "document:1"])
async def test_an_id_that_names_nothing_has_no_neighbourhood(talk, node):
    assert await view(talk).around(node) is None
