"""GLiNER's own code loads and runs a tiny model, which is trained here until it knows three names."""

import random
import re

import pytest

from tests.kg.documents.samples import HANDBOOK

gliner = pytest.importorskip("gliner", reason="the extra `gliner` is not installed")

NAMES = {("Maria", "Keller"): "person", ("Postgres",): "database", ("Ledger",): "software"}
TYPES = '["person", "technology/database", "technology/software"]'
MOST_WORDS = 48


def example(chance, filler):
    words, spans = [], []
    for name in chance.choices(list(NAMES), k=4):
        words += chance.choices(filler, k=chance.choice((1, 1, 2, 5, 10)))
        spans.append([len(words), len(words) + len(name) - 1, NAMES[name]])
        words += name
    words += chance.choices(filler, k=chance.randrange(3))
    # A model this small tells the labels apart only by their places, so they keep the order of `TYPES`.
    return {"tokenized_text": words, "ner": spans, "ner_labels": list(NAMES.values())}


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertTokenizer

    folder, chance = tmp_path_factory.mktemp("gliner"), random.Random(0)
    named = [word for name in NAMES for word in name]
    filler = sorted({*re.findall(r"\w+|\S", HANDBOOK), "|", "unknown"} - {*named})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *named, *NAMES.values(), *filler[:-2]]
    tokenizer = BertTokenizer({word: at for at, word in enumerate(vocabulary)}, do_lower_case=False)
    tokenizer.save_pretrained(folder / "encoder")
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertConfig(vocab_size=len(vocabulary), **sizes).save_pretrained(folder / "encoder")
    config = gliner.GLiNERConfig(
        model_name=str(folder / "encoder"), hidden_size=32, max_width=3, max_len=MOST_WORDS, dropout=0
    )
    torch.manual_seed(0)
    torch.set_num_threads(1)
    model = gliner.GLiNER.from_config(config, backbone_from_pretrained=False).train()
    collate = model.data_collator_class(model.config, data_processor=model.data_processor, prepare_labels=True)
    optimiser = torch.optim.Adam(model.parameters(), 0.004)
    for _ in range(300):
        optimiser.zero_grad()
        model(**collate([example(chance, filler) for _ in range(8)])).loss.backward()
        optimiser.step()
    model.save_pretrained(folder / "model")
    return folder / "model"


@pytest.fixture
def ingest(kith, tmp_path, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    monkeypatch.setenv("KITH_DOCUMENTS__GLINER__TYPES", TYPES)

    def run(text, model):
        monkeypatch.setenv("KITH_DOCUMENTS__GLINER__MODEL", str(model))
        (tmp_path / "notes.md").write_text(text)
        assert kith("ingest", tmp_path / "notes.md", "--extractor", "gliner").status == 0
        return kith("ingest", "show", "1", "--json").json

    return run


def test_entities_get_their_whole_type_and_the_patterns_relate_them(ingest, weights):
    shown = ingest(f"{HANDBOOK}\n```\nPostgres uses Ledger\n```\n", weights)
    assert {entity["name"]: entity["type"] for entity in shown["entities"]} == {
        "Ledger": "technology/software",
        "Maria Keller": "person",
        "Postgres": "technology/database",
    }
    assert [(r["source"], r["type"], r["target"]) for r in shown["relations"]] == [("ledger", "uses", "postgres")]


def test_each_mention_in_a_text_of_many_windows_is_found_once_at_its_offset(ingest, weights):
    text = " ".join(f"Backups run every night {'| ' * (at % 9)}and Maria Keller works on it." for at in range(90))
    assert [(mention["start"], mention["text"]) for mention in ingest(text, weights)["mentions"]] == [
        (found.start(), found[0]) for found in re.finditer("Maria Keller", text)
    ]


def test_a_document_waits_for_weights_that_cannot_be_loaded(ingest, weights, tmp_path):
    (tmp_path / "empty").mkdir()
    document = ingest(HANDBOOK, tmp_path / "empty")["document"]
    assert (document["state"], document["reason"][:18]) == ("skipped", "GLiNER cannot load")
    assert ingest(HANDBOOK, weights)["document"]["state"] == "completed"
