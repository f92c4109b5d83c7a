from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.language import load_languages
from kg.memory.extraction import extract, find_entities, find_relations

LANGUAGES = load_languages()
EN = LANGUAGES.get("en")


def extraction(text):
    return extract(text, speaker="Noor {0}", time=datetime(2026, 3, 4, tzinfo=UTC), languages=LANGUAGES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ilse Varga works at Fernway Labs.", {"Ilse Varga": "person", "Fernway Labs": "organization/company"}),
        ("Thanks Ana! See OPS-412 and `retry_after`", {"Ana": "person", "OPS-412": "ticket", "retry_after": "code"}),
        ("ask @emil about postgres", {"emil": "person", "postgres": "technology/database"}),
        ("Visiting New York and Sweden on Monday", {"New York": "name", "Sweden": "place/country"}),
        ('I reread "Lord of the Rings"', {"Lord of the Rings": "name"}),
        ("Northline Ferries can send a boat", {"Northline Ferries": "name"}),
        ("Northline Ferries wants a boat", {"Northline Ferries": "name"}),
        ("Mine says the IDs are on both PCs", {}),
        ("i work at acme", {"acme": "organization/company"}),
        ("Die Kinder spielen im Garten mit Docker", {"Docker": "technology/software"}),
        ("Running is fun. Nothing else matters. THIS IS SO GOOD", {}),
        ("see https://example.org/Some/Page\n```\nclass FooBar\n```", {}),
        ('My cousin said "I work at Brightkiln"', {}),
    ],
)
def test_names_are_found_and_typed(text, expected):
    assert {entity.name: entity.type for entity in extraction(text).entities} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We run Kubernetes (k8s) here", [("kubernetes", "alias", "k8s")]),
        ("Ask Robert, aka Bob", [("robert", "alias", "bob")]),
        ("We met Ana (Berlin) there", []),
        ("The Pay Service (PS) uses Redis", [("pay service", "alias", "ps"), ("pay service", "uses", "redis")]),
        ("Ledger depends on Redis and Kafka.", [("ledger", "depends_on", "redis"), ("ledger", "depends_on", "kafka")]),
        ("Django uses Python and Kafka uses Java", [("django", "uses", "python"), ("kafka", "uses", "java")]),
        ("Fernway Labs was founded by Ilse Varga.", [("ilse varga", "created", "fernway labs")]),
        ("Django competes with Flask", [("django", "competes_with", "flask")]),
        ("Mozilla is located in San Francisco", [("mozilla", "located_in", "san francisco")]),
        ("Django does not use Redis", []),
        ("Django uses Redis?", []),
        ("If Django uses Redis, fine", []),
    ],
)  # fmt: skip
def test_asserted_relations_become_typed_edges(text, expected):
    relations = find_relations(text, find_entities(text, EN), EN)
    assert [(relation.source, relation.type, relation.target) for relation in relations] == expected


def test_a_document_has_no_cap_and_a_message_has_one():
    text = "I live in Porto. " + " ".join(f"Node{number} uses Redis." for number in range(20))
    assert len(find_relations(text, find_entities(text, EN), EN)) == 20
    found = extraction(text)
    assert len(found.statements) == 1
    assert len(found.statements) + len(found.entities) + len(found.relations) == 8


PHRASES = (
    "I live in|i work at|I like|my dog|is|we decided to use|I'll send|not|and|,|.|?|\"|'|`|(|)|\n|> |*|{x}|İ|ß|Ana|"
    "uses|Fernway Labs|Redis|(k8s)|aka|@emil|by Friday|Ich wohne in|ich mag|nicht|Wir nehmen|für|instead of|from|to"
)


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PHRASES.split("|")) | st.text(max_size=4), max_size=30), st.sampled_from([" ", ""]))
def test_any_text_keeps_the_cap_and_exact_offsets(phrases, separator):
    text = separator.join(phrases)
    found = extraction(text)
    assert len(found.statements) + len(found.entities) + len(found.relations) <= 8
    assert all(statement.value.strip() for statement in found.statements)
    for entity in (*found.entities, *find_entities(text, EN)):
        assert entity.name == text[entity.start : entity.end] != ""
    keys = {entity.key for entity in found.entities}
    assert all({relation.source, relation.target} <= keys for relation in found.relations)
