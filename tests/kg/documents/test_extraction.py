import json

import pytest

from kg.documents.chunking import cut
from kg.documents.extractors.locating import NamedEntity, StatedRelation, locate
from kg.documents.extractors.model import ModelExtractor
from kg.documents.extractors.patterns import find
from kg.documents.extractors.protocol import ExtractorContext
from kg.documents.mapping import mapped
from kg.errors import KithError
from tests.kg.documents.samples import HANDBOOK


def triples(extracted):
    return [(relation.source, relation.type, relation.target) for relation in extracted.relations]


def test_patterns_give_typed_entities_and_relations_with_their_sentence(languages):
    extracted = mapped(HANDBOOK, [0], find(languages, HANDBOOK, "en"))
    types = {entity.name: entity.type for entity in extracted.entities}
    assert (types["Postgres"], types["Acme Corp"]) == ("technology/database", "organization/company")
    assert "Storage" not in types
    [uses] = [relation for relation in extracted.relations if relation.type == "uses"]
    assert (uses.source, uses.target) == ("ledger", "postgres")
    assert uses.sentence == "Ledger uses Postgres for invoices, and\nMaria Keller works at Acme Corp on it."
    assert HANDBOOK[uses.start :].startswith(uses.sentence)


def test_patterns_read_across_a_wrapped_line_and_past_a_stray_quotation_mark_but_no_code(languages):
    text = 'A stray " mark.\n\n```\nRedis uses Kafka\n```\n\nOur Django uses\nPostgres.'
    assert triples(mapped(text, [0], find(languages, text, "en"))) == [("django", "uses", "postgres")]


def test_a_mention_and_a_relation_across_a_chunk_border_belong_to_both_chunks():
    text = "and so on " * 88 + "Grand Central Dispatch feeds Kafka " + "and so on " * 86
    chunks = cut(text)
    assert chunks[1].text.startswith(("Central", "Dispatch"))
    names = [NamedEntity("Grand Central Dispatch", "tool", 1), NamedEntity("Kafka", "tool", 1)]
    findings = locate(text, names, [StatedRelation("Grand Central Dispatch", "feeds", "Kafka", 1)])
    extracted = mapped(text, [chunk.start for chunk in chunks], findings)
    assert [(m.text, m.first_chunk, m.last_chunk) for m in extracted.mentions] == [
        ("Grand Central Dispatch", 0, 1),
        ("Kafka", 1, 1),
    ]
    assert [(relation.first_chunk, relation.last_chunk) for relation in extracted.relations] == [(0, 1)]


def test_names_are_found_as_whole_words_in_any_script_and_short_ones_by_their_case():
    text = "🙂 İstanbul: Go and C++ go well with Google. 我住在北京市。"
    found = locate(text, [NamedEntity(name, "x", 1) for name in ("Go", "C++", "北京", "Goo", " ")], [])
    assert [text[entity.start : entity.end] for entity in found.entities] == ["C++", "Go", "北京"]


class Answering:
    def __init__(self, answer):
        self.answer, self.texts = answer, []

    async def generate(self, instructions, text, schema=None):
        self.texts.append(text)
        return self.answer


async def test_a_models_answer_is_tidied_and_what_it_made_up_is_dropped():
    answer = {
        "entities": [
            {"name": "ledger", "type": "Software::Internal Service::A::B::C", "confidence": 7},
            {"name": "Postgres", "type": "", "confidence": 0.5},
            {"name": "Oracle", "type": "database", "confidence": 1},
        ],
        "relations": [
            {"source": "Ledger", "type": "Stores In", "target": "Postgres", "confidence": 0.8, "sentence": "reworded"},
            {"source": "Ledger", "type": "uses", "target": "Oracle", "confidence": 1, "sentence": "Ledger uses"},
        ],
    }
    findings = await ModelExtractor(ExtractorContext(None, Answering(f"```json\n{json.dumps(answer)}\n```"))).extract(
        HANDBOOK, "en"
    )
    extracted = mapped(HANDBOOK, [0], findings)
    assert [(e.name, e.type, e.confidence) for e in extracted.entities] == [
        ("Ledger", "software/internal_service/a/b", 1.0),
        ("Postgres", "entity", 0.5),
    ]
    assert triples(extracted) == [("ledger", "stores_in", "postgres")]
    assert extracted.relations[0].sentence.startswith("Ledger uses Postgres")


async def test_the_model_reads_all_of_a_long_document():
    model, sentences = Answering('{"entities": []}'), [f"Sentence number {n} is here." for n in range(1000)]
    await ModelExtractor(ExtractorContext(None, model)).extract(" ".join(sentences), "en")
    assert all(len(text) <= 8000 for text in model.texts)
    assert all(any(sentence in text for text in model.texts) for sentence in sentences)


async def test_an_answer_that_does_not_fit_the_schema_is_an_error():
    with pytest.raises(KithError, match="schema"):
        await ModelExtractor(ExtractorContext(None, Answering('{"entities": [3]}'))).extract(HANDBOOK, "en")
