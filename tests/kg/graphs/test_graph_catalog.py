import json

import pytest

from kg.errors import KithError
from kg.graphs.catalog import GraphCatalog
from kg.graphs.core.model import Node
from kg.graphs.merge import merge
from kg.search.embedders import load_embedder
from tests.embedding_models import word_model


class Watched:
    """A real embedder that records what it is given, and can fail as a provider's does."""

    def __init__(self, folder, meanings):
        self.model = load_embedder([word_model(folder, meanings)])
        self.name, self.texts, self.down = self.model.name, [], False

    def embed(self, texts):
        if self.down:
            raise KithError("no answer")
        self.texts += texts
        return self.model.embed(texts)


@pytest.fixture
def embedder(tmp_path):
    return Watched(tmp_path / "model", ["car automobile", "pear fruit", "graph"])


@pytest.fixture
def shelve(tmp_path, languages):
    return lambda embedder=None: GraphCatalog(tmp_path / "home", lambda: embedder, languages)


@pytest.fixture
def save(tmp_path):
    def save(*names, file="g.json"):
        (tmp_path / "theirs").mkdir(exist_ok=True)
        (path := tmp_path / "theirs" / file).write_text(json.dumps({"nodes": names, "edges": [[names[0], names[0]]]}))
        return path

    return save


@pytest.fixture
def found(run):
    return lambda index, query: [node["id"] for node in run(index, "search", query=query)["results"]]


def test_vectors_find_other_words_and_keywords_still_win(shelve, save, embedder, found):
    index = shelve(embedder).open(save("car", "pear", "ZK7731"))
    assert (found(index, "automobile"), found(index, "ZK7731")) == (["car"], ["ZK7731"])


def test_indexes_live_in_the_data_folder_and_follow_changes(shelve, save, embedder, found, tmp_path):
    catalog, path = shelve(embedder), save("car", "pear")
    assert found(catalog.open(path), "pear") == ["pear"]
    assert catalog.open(path) is catalog.open(path)
    assert [file.name for file in path.parent.iterdir()] == ["g.json"]
    assert {file.name for file in (tmp_path / "home").rglob("*.npz")} == {"terms.npz", "vectors.npz"}
    save("car", "quince")
    embedder.texts.clear()
    for each in (shelve(embedder), catalog):
        assert (found(each.open(path), "pear"), found(each.open(path), "quince")) == ([], ["quince"])
    assert [text for text in embedder.texts if text.endswith(".")] == ["quince."]


def test_a_folder_follows_a_file_that_is_added(shelve, save, found):
    catalog, folder = shelve(), save("car").parent
    assert found(catalog.open(folder), "pear") == []
    save("pear", file="h.json")
    assert found(catalog.open(folder), "pear") == ["h:pear"]


def test_graphs_go_by_the_names_that_they_are_given(shelve, save, found):
    catalog, paths = shelve(), (save("car"), save("pear", file="h.json"))
    assert found(catalog.open(*paths, names=["fleet", "food"]), "pear") == ["food:pear"]
    assert found(catalog.open(*paths), "pear") == ["h:pear"]


def test_vectors_of_another_model_are_never_used(shelve, save, embedder, found, tmp_path):
    path = save("car", "pear")
    found(shelve(embedder).open(path), "automobile")
    other = Watched(tmp_path / "other", ["car", "pear automobile", "graph"])
    assert found(shelve(other).open(path), "automobile") == ["pear"]


def test_search_survives_a_damaged_index_and_an_embedder_that_is_down_for_a_while(
    shelve, save, embedder, found, tmp_path
):
    path = save("car")
    found(shelve(embedder).open(path), "car")
    for file in (tmp_path / "home").rglob("*.npz"):
        file.write_bytes(file.read_bytes()[:50])
    index, embedder.down = shelve(embedder).open(path), True
    assert (found(index, "car"), found(index, "automobile")) == (["car"], [])
    embedder.down = False
    assert found(index, "automobile") == ["car"]


def test_a_graph_held_in_memory_leaves_nothing_on_disk(shelve, sketch, embedder, found, tmp_path):
    assert found(shelve(embedder).hold(sketch("", Node("car", "car"))), "automobile") == ["car"]
    assert not (tmp_path / "home").exists()


def test_dropping_a_graphs_indexes_takes_those_of_its_folder_and_no_others(shelve, save, found, tmp_path):
    catalog, path, other = shelve(), save("walrus"), save("otter", file="h.json")
    for sources in ([path], [path.parent], [path, other], [other]):
        found(catalog.open(*sources), "anything")
    catalog.drop_indexes(path)
    (kept,) = (tmp_path / "home").rglob("*.npz")
    assert b"walrus" not in kept.read_bytes()


def test_the_embedder_stands_in_where_nodes_bring_no_vectors(shelve, sketch, embedder, run):
    pattern, code = Node("p", "car", "pattern"), Node("c", "automobile", "function")
    index = shelve(embedder).hold(sketch("", pattern, code, Node("x", "pear", "function")))
    assert [node["id"] for node in run(index, "map_patterns")["implementations"]] == ["c"]
    assert [node["id"] for node in run(index, "similar_to", node="p", by="meaning")["results"]] == ["c"]
    merged, _ = merge(sketch("", pattern), sketch("", code), namespaces=("a", "b"), embedder=lambda: embedder)
    assert [(edge.source, edge.target) for edge in merged.edges()] == [("b:c", "a:p")]
