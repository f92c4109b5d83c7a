import asyncio
import json
import os

import pytest

from kg.documents.neo4j import Neo4jMirror, Neo4jServer
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.export import export_text
from tests.kg.documents.samples import HANDBOOK, prose, serving
from tests.standins.bolt import BoltStandIn, Engine

NOTHING = ([], [])


@pytest.fixture
def socket():
    if not (socket := os.environ.get("KITH_TEST_FALKORDB")):
        pytest.skip("KITH_TEST_FALKORDB does not name FalkorDB's socket; `.ci/falkordb make test` starts one")
    return socket


@pytest.fixture
async def engine(socket):
    async with Engine(socket) as engine:
        yield engine


@pytest.fixture
async def server(engine, monkeypatch):
    async with BoltStandIn(engine) as server:
        for name, value in {**server.env, "KITH_EMBEDDINGS__MODELS": "[]"}.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def run(kith, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "handbook.md").write_text(HANDBOOK)
    (tmp_path / "manual.md").write_text(prose(1) + "\n\nWe also keep it in postgres.")
    return lambda *arguments: asyncio.to_thread(kith, *arguments)


async def titles(engine):
    return [title for [title] in await engine.rows("MATCH (d:Document) RETURN d.name ORDER BY d.name")]


async def waiting(run):
    return [mirror["waiting"] for mirror in (await run("ingest", "status", "--json")).json["mirrors"]]


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
async def test_a_document_is_mirrored_with_its_labels_and_the_ids_are_stored(server, engine, run, monkeypatch, scheme):
    monkeypatch.setenv("NEO4J_URI", f"{scheme}://{server.address}")
    assert (await run("ingest", "handbook.md")).status == 0
    [[text, start, stop, *kind]] = await engine.rows(
        """MATCH (:Document {name: 'Handbook'})-[:CONTAINS]->(c:Chunk)<-[a:APPEARS_IN]-(e:Entity {text: 'Postgres'})
           RETURN c.text, a.offset_start, a.offset_end, e.type_primary, e.type_sub1"""
    )
    assert (text[start:stop], kind) == ("Postgres", ["technology", "database"])
    assert await engine.rows("MATCH (a:Entity)-[:uses]->(b:Entity) RETURN a.text, b.text") == [["Ledger", "Postgres"]]
    held = await engine.rows("MATCH (x) RETURN x.id, elementId(x)")
    held += await engine.rows("MATCH ()-[x]->() RETURN x.id, elementId(x)")
    shown = (await run("ingest", "show", "handbook.md", "--json")).json
    assert shown["mirrors"] == {f"neo4j:{server.address}/": dict(held)}


async def test_replacing_and_removing_leave_it_as_if_the_document_had_never_been_added(server, engine, run, tmp_path):
    await engine.run("CREATE (:Entity {id: 'entity:ledger', note: 'not Kith’s'})")
    theirs = await engine.contents()
    await run("ingest", "manual.md")
    before = await engine.contents()
    (tmp_path / "draft.md").write_text("At first Ledger uses MongoDB.")
    await run("ingest", "draft.md")
    assert "MongoDB" in str(await engine.contents())
    (tmp_path / "draft.md").write_text(HANDBOOK)
    await run("ingest", "draft.md")
    assert (await titles(engine), "MongoDB" in str(await engine.contents())) == (["Handbook", "Manual 1"], False)
    assert (await run("ingest", "remove", "draft.md")).status == 0
    assert await engine.contents() == before
    await run("ingest", "remove", "manual.md")
    assert await engine.contents() == theirs


async def test_what_was_added_and_removed_during_an_outage_is_caught_up_on(server, engine, run):
    await run("ingest", "manual.md")
    server.down = True
    added, removed = await run("ingest", "handbook.md"), await run("ingest", "remove", "manual.md")
    assert (added.status, removed.status, added.out[:7]) == (1, 1, "1 added")
    assert f"Neo4j at {server.address} cannot be reached" in added.err
    assert (await titles(engine), await waiting(run)) == (["Manual 1"], [2])
    server.down = False
    assert (await run("ingest", "retry")).status == 0
    assert (await titles(engine), await waiting(run)) == (["Handbook"], [0])


async def test_running_workers_resume_after_a_connection_broke_in_the_middle_of_a_document(server, engine, desk):
    mirror = Neo4jMirror(Neo4jServer.of(server.env))
    async with desk.working(mirrors=[mirror]) as workers:
        await workers.update_mirrors()
        server.drop_at = "MERGE (a)-[x:`uses`"
        taken = await desk.add(HANDBOOK)
        await desk.reaches(taken, "completed")
        await workers.update_mirrors()
        assert (server.drop_at, await workers.update_mirrors()) == (None, [])
    await mirror.aclose()
    assert await engine.rows("MATCH (:Entity)-[r]->(:Entity) RETURN type(r) ORDER BY r.id") == [["uses"], ["works_at"]]


async def test_a_document_that_is_refused_leaves_nothing_and_holds_up_no_other(server, engine, run):
    server.too_large = "relation:"
    await run("ingest", "handbook.md")
    done = await run("ingest", "manual.md", "--extractor", "none")
    assert done.status == 1
    assert done.err.endswith("refused a write: Neo.ClientError.General.TransactionOutOfMemoryError (document 1)\n")
    assert (await titles(engine), await engine.rows("MATCH (e:Entity) RETURN e.id")) == (["Manual 1"], [])


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("NEO4J_PASSWORD", "hunter2", "refuses the login"),
        ("NEO4J_URI", "bolt://neo4j:hunter2@{}", "NEO4J_URI must be like"),
        ("NEO4J_URI", "http://{}", "NEO4J_URI must be like"),
    ],
)
async def test_a_wrong_setting_is_named_and_no_password_is_shown(server, engine, run, monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value.format(server.address))
    done, status = await run("ingest", "handbook.md"), await run("ingest", "status")
    assert (done.status, cause in done.err, await engine.contents()) == (1, True, NOTHING)
    assert "1 waiting" in status.out
    assert "hunter2" not in done.err + status.out


async def test_a_port_that_speaks_no_bolt_counts_as_an_outage(run, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    async with serving({}) as site:
        monkeypatch.setenv("NEO4J_URI", f"bolt://{site.host}")
        done = await run("ingest", "handbook.md", "--extractor", "none")
    assert (done.status, done.out[:7], "cannot be reached" in done.err) == (1, "1 added", True)


async def test_the_script_writes_the_same_as_the_mirror_however_often_it_runs(server, engine, socket, run):
    await run("ingest", "handbook.md", "manual.md", "--graph", "notes")
    script = (await run("kg", "export", "notes", "--format", "cypher")).out
    async with Engine(socket) as scripted:
        for _ in range(2):
            await scripted.script(script)
            assert await scripted.contents() == await engine.contents() != NOTHING


async def test_any_text_stays_text_in_the_script_and_parallel_edges_stay_apart(engine):
    text = "a\"}]; \\ \\u0022 ' ` // \n\t$x 北京 🙂"
    properties = {"text": text, text: 1e300, "id": 7, "map": {"a": [1]}, "mixed": [1, "a"], "flags": [True], "no": None}
    nodes = [Node(text, text, "`) DETACH DELETE x //", properties), Node("b", "B", "")]
    edges = [Edge(text, "b", "x`]->() //", weight=-2.5), Edge(text, "b", "x`]->() //"), Edge("b", "absent", "uses")]
    script = "".join(export_text(Graph.of("odd", nodes, edges), "cypher"))
    await engine.script(script * 2)
    [[labels, stored], _], held = await engine.contents()
    assert (labels, stored["id"], stored["text"], stored["_id"]) == (["DETACHDELETEX", "Kith"], text, text, 7)
    assert (json.loads(stored["map"]), json.loads(stored["mixed"]), stored["flags"]) == ({"a": [1]}, [1, "a"], [True])
    assert (1e300 in stored.values(), "no" in stored, await engine.unstorable()) == (True, False, False)
    assert [(kind, values["weight"]) for _, kind, _, values in held] == [("x_]->() //", -2.5), ("x_]->() //", 1)]
