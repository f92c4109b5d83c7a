"""The published model, through the command line."""

import pytest

pytest.importorskip("transformers", reason="the extra `ner` is not installed")

TEXT = (
    "We sailed down the Saône, where my friend thanked Alice for her help. Tessel was written by Ana Lima at Equinor. "
)


@pytest.fixture
def ingest(kith, tmp_path, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")

    def run(text):
        (tmp_path / "notes.md").write_text(text)
        assert kith("ingest", tmp_path / "notes.md", "--extractor", "ner").status == 0
        return kith("ingest", "show", "1", "--json").json

    return run


def test_the_model_types_what_the_patterns_cannot_even_past_its_window_of_tokens(ingest):
    shown = ingest("So it goes, " + "; " * 300 + "!?" * 130 + ". " + TEXT)
    types = {entity["name"]: entity["type"] for entity in shown["entities"]}
    assert (types["Saône"], types["Alice"], types["Equinor"]) == ("place", "person", "organization")
    assert ("ana lima", "created", "tessel") in {(r["source"], r["type"], r["target"]) for r in shown["relations"]}


def test_a_document_waits_for_a_model_that_cannot_be_loaded(ingest, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    monkeypatch.setenv("KITH_DOCUMENTS__NER__MODEL", str(tmp_path / "empty"))
    document = ingest(TEXT)["document"]
    assert (document["state"], "cannot be loaded" in document["reason"]) == ("skipped", True)
