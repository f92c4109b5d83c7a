import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta

from kg.documents.extractors import EXTRACTORS
from kg.errors import KithError
from kg.graphs.core.model import Node
from kg.graphs.writable import create_graph, editing
from kg.types.audience import OPERATOR
from kg.types.documents import Extracted
from tests.kg.documents.samples import HANDBOOK
from tests.waiting import eventually


class Model:
    def __init__(self, failing=False):
        self.failing, self.texts, self.may_answer = failing, [], asyncio.Event()
        self.may_answer.set()

    async def generate(self, instructions, text, schema=None):
        self.texts.append(text)
        await self.may_answer.wait()
        if self.failing:
            raise KithError("the model is busy")
        return '{"entities": [{"name": "Ledger", "type": "service", "confidence": 1}]}'


async def test_higher_priorities_go_first_and_then_the_older(desk):
    model = Model()
    taken = [await desk.add(t, t, priority=p, extractor="model") for t, p in [("a", 1), ("b", 5), ("c", 1), ("d", 0)]]
    async with desk.working(model, count=1):
        await desk.reaches(taken[-1], "completed")
    assert model.texts == ["b", "a", "c", "d"]


async def test_retries_wait_and_are_bounded(desk):
    model, taken = Model(failing=True), await desk.add(HANDBOOK, extractor="model")
    async with desk.working(model, attempts=2):
        await eventually(lambda: model.texts)
        assert (await desk.reaches(taken, "pending")).reason == "the model is busy"
        desk.clock.advance(seconds=2)
        assert (await desk.reaches(taken, "failed")).attempts == len(model.texts) == 2
    assert await desk.library.graph(OPERATOR, taken.document_id) is None


async def test_work_skipped_for_a_missing_extractor_resumes_by_itself(desk):
    taken = await desk.add(HANDBOOK, extractor="model")
    async with desk.working():
        assert "needs a model" in (await desk.reaches(taken, "skipped")).reason
    async with desk.working(Model()):
        document = await desk.reaches(taken, "completed")
    assert (document.entities, document.attempts, document.reason) == (1, 1, None)


async def test_an_extractor_that_failed_to_load_is_tried_again_after_a_minute(desk, monkeypatch):
    taken = await desk.add(HANDBOOK, extractor="late")
    async with desk.working() as workers:
        await desk.reaches(taken, "skipped")
        monkeypatch.setitem(EXTRACTORS, "late", EXTRACTORS["none"])
        await workers.upkeep()
        assert (await desk.document(taken)).state == "skipped"
        desk.clock.advance(minutes=1)
        await workers.upkeep()
        await desk.reaches(taken, "completed")


async def test_stale_work_is_recovered_and_its_first_worker_can_no_longer_finish_it(desk):
    jobs, taken = desk.store.documents.jobs, await desk.add(HANDBOOK, extractor="model")
    stale = await jobs.claim("elsewhere:1:1", desk.clock(), desk.clock() + timedelta(minutes=1))
    async with desk.working(Model()) as workers:
        await workers.upkeep()
        assert (await desk.document(taken)).worker == "elsewhere:1:1"
        desk.clock.advance(minutes=1)
        await workers.upkeep()
        assert (await desk.reaches(taken, "completed")).attempts == 2
    assert not await jobs.complete(stale, Extracted(), desk.clock())


async def test_a_document_that_keeps_stopping_its_worker_fails(desk):
    taken = await desk.add(HANDBOOK)
    await desk.store.documents.jobs.claim("elsewhere:1:1", desk.clock(), desk.clock())
    async with desk.working(attempts=1):
        assert (await desk.reaches(taken, "failed")).reason == "its worker stopped"


async def test_stopping_the_workers_hands_work_back_at_no_cost(desk):
    model, taken = Model(), await desk.add(HANDBOOK, extractor="model")
    model.may_answer.clear()
    async with desk.working(model):
        await eventually(lambda: model.texts)
    document = await desk.document(taken)
    assert (document.state, document.attempts) == ("pending", 0)


async def test_a_document_removed_during_extraction_leaves_nothing(desk):
    model, taken = Model(), await desk.add(HANDBOOK, extractor="model")
    model.may_answer.clear()
    async with desk.working(model, count=1):
        await eventually(lambda: model.texts)
        await desk.library.remove([taken.document_id])
        model.may_answer.set()
        await desk.reaches(await desk.add("Later.", extractor="none"), "completed")
    assert await desk.store.database.all("SELECT * FROM document_entities") == []


async def test_a_graph_that_cannot_be_written_whole_is_not_written_at_all(desk):
    await desk.store.database.run("ALTER TABLE document_relations ADD refused INTEGER CHECK (confidence > 1)")
    taken = await desk.add(HANDBOOK)
    async with desk.working(attempts=1):
        assert (await desk.reaches(taken, "failed")).entities == 0
    assert await desk.store.database.all("SELECT * FROM document_entities") == []


class Remote:
    name, graph = "remote", None

    def __init__(self):
        self.held, self.away = {}, False

    async def put(self, graph):
        self.held[graph.document.key] = graph.chunks[0].text
        if self.away:
            raise KithError("the answer was lost")
        return {"document": "4:17"}

    async def remove(self, key):
        if self.away:
            raise KithError("the answer was lost")
        self.held.pop(key, None)


async def test_a_mirror_catches_up_after_an_outage_even_on_a_write_whose_answer_was_lost(desk):
    remote = Remote()
    remote.away = True
    async with desk.working(mirrors=[remote]) as workers:
        first = await desk.add("First.", "a.md", extractor="none")
        await desk.reaches(first, "completed")
        assert await workers.update_mirrors() == ["the answer was lost"]
        await desk.library.remove([first.document_id])
        second = await desk.reaches(await desk.add("Second.", "b.md", extractor="none"), "completed")
        remote.away = False
        assert await workers.update_mirrors() == []
    assert list(remote.held.values()) == ["Second."]
    assert await desk.store.documents.copies.of(second) == {"remote": {"document": "4:17"}}


def contents(graph):
    with closing(sqlite3.connect(graph)) as db:
        nodes = db.execute("SELECT id, name, type, properties FROM nodes ORDER BY id").fetchall()
        return nodes, db.execute("SELECT id, source, target, type, properties FROM edges ORDER BY id").fetchall()


async def test_removing_a_document_leaves_a_graph_file_as_if_it_had_never_been_added(desk, tmp_path):
    graph = tmp_path / "graph.db"
    create_graph(graph)
    with editing(graph) as editor:
        editor.put_nodes([Node("entity:ledger", "Our ledger", "service")])

    async def add(text, source):
        taken = await desk.add(text, source, graph=str(graph))
        await desk.reaches(taken, "completed")
        assert await workers.update_mirrors() == []
        return taken

    async with desk.working() as workers:
        await add("We also keep it in postgres.", "a.md")
        before = contents(graph)
        await add("An early draft about Kafka.", "b.md")
        taken = await add(HANDBOOK, "b.md")
        nodes, edges = contents(graph)
        assert {"Handbook", "Postgres", "Our ledger"} <= {node[1] for node in nodes} - {"Kafka"}
        assert "entity:kafka" not in [node[0] for node in nodes]
        assert ("entity:ledger", "entity:postgres", "uses") in [edge[1:4] for edge in edges]
        await desk.library.remove([taken.document_id])
        await workers.update_mirrors()
    assert contents(graph) == before
