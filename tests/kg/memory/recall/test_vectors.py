import shutil
import threading
from pathlib import Path

import pytest

from kg.memory.recall import choose_embedder
from kg.search.embedders import load_embedder
from tests.embedding_models import word_model

MEANINGS = ["pets puppy kitten", "printer", "kettle", "window", "floor", "broke", "zk7731 bicycle"]


@pytest.fixture
def model(tmp_path):
    return lambda name="model", width=256: load_embedder([word_model(tmp_path / name, MEANINGS, width)])


class Service:
    """A remote embedder that can be made to fail or stall."""

    name = "gemini-test"

    def __init__(self, inner):
        self.inner, self.calls, self.fails_after, self.open = inner, 0, float("inf"), threading.Event()
        self.open.set()

    def embed(self, texts):
        self.calls += 1
        self.open.wait()
        if self.calls > self.fails_after:
            raise ConnectionError("the service is away")
        return self.inner.embed(texts)


async def test_a_class_finds_its_instances(start, model):
    mind = await start(model())
    await mind.hear("Ana: The puppy chewed the printer")
    await mind.chatter()
    await mind.recall.catch_up()
    best, *rest = await mind.hits("Any pets?")
    assert best.message.text == "The puppy chewed the printer"
    assert best.signals["related_words"] > 0 < best.signals["meaning"]
    assert best.relevant
    assert not any(hit.relevant for hit in rest)


async def test_a_keyword_match_comes_first_where_the_embedder_sees_no_likeness(start, tmp_path):
    mind = await start(load_embedder([word_model(tmp_path / "model", ["spare key locker", *MEANINGS[1:6]])]))
    await mind.chatter()
    await mind.hear("Ana: The spare key is in locker ZK7731")
    await mind.recall.catch_up()
    assert await mind.first("ZK7731") == "The spare key is in locker ZK7731"


async def test_a_change_of_model_is_noticed_by_name_and_by_width(start, model):
    first = await start(model("one", 384))
    await first.hear("Ana: A puppy")
    await first.chatter(9)
    for name, width in (("one", 768), ("two", 768), ("three", 100)):
        mind = await start(model(name, width))
        assert await mind.first("puppy") == "A puppy"
        assert not any(hit.groups["vector"] for hit in await mind.hits("puppy"))
        assert [await mind.recall.catch_up(), await mind.recall.catch_up()] == [10, 0]
        assert await mind.first("kitten") == "A puppy"


async def test_a_failing_local_model_loses_no_message(start, model):
    broken = Service(model())
    broken.name, broken.fails_after = "local", 0
    mind = await start(broken)
    await mind.hear("Ana: A puppy")
    assert (await mind.texts("puppy"), await mind.recall.catch_up()) == (["A puppy"], 0)


async def test_intake_never_calls_a_service_and_catching_up_resumes(start, model, monkeypatch):
    monkeypatch.setattr("kg.memory.recall.vectors.STEP", 40)
    service = Service(model())
    mind = await start(service)
    await mind.hear(*["Ana: A puppy"] * 100)
    assert service.calls == 0
    service.fails_after = 3
    assert await mind.recall.catch_up() == 40
    assert await (await start(Service(model()))).recall.catch_up() == 60


async def test_a_stalled_service_leaves_an_answer_by_keyword(start, model, monkeypatch):
    monkeypatch.setattr("kg.memory.recall.recall.EMBEDDING_WAIT", 0.01)
    service = Service(model())
    mind = await start(service)
    await mind.hear("Ana: A puppy")
    service.open.clear()
    try:
        assert await mind.texts("puppy") == ["A puppy"]
    finally:
        service.open.set()


async def test_the_chosen_model_is_kept_until_the_list_changes(mind, tmp_path):
    preferred, fallback = str(tmp_path / "preferred"), word_model(tmp_path / "fallback", MEANINGS)
    assert (await choose_embedder(mind.store, [preferred, fallback])).name == fallback
    word_model(Path(preferred), MEANINGS)
    assert (await choose_embedder(mind.store, [preferred, fallback])).name == fallback
    shutil.rmtree(fallback)
    assert await choose_embedder(mind.store, [preferred, fallback]) is None
    assert (await choose_embedder(mind.store, [preferred])).name == preferred
    assert await choose_embedder(mind.store, []) is None
