"""The names and relations of prose. All of it is invented, but for a few sentences about well-known software."""

import pytest

from kg.documents.extractors.patterns import find, relate
from kg.documents.mapping import mapped
from kg.types.extraction import Entity


@pytest.fixture
def read(languages):
    return lambda text, hints=None, code="en": mapped(text, [0], find(languages, text, code, hints))


def types(extracted):
    return {entity.name: entity.type for entity in extracted.entities}


def stated(extracted):
    names = {entity.key: entity.name for entity in extracted.entities}
    return {f"{names[each.source]} {each.type} {names[each.target]}" for each in extracted.relations}


def test_a_passive_gives_its_relations_and_one_person_under_all_his_names(read):
    extracted = read(
        "Python was created in the early 1990s by Guido van Rossum at Stichting Mathematisch Centrum. "
        "Guido remained its author. Van Rossum later joined Dropbox. G. van Rossum wrote of it."
    )
    assert stated(extracted) == {
        "Guido van Rossum created Python",
        "Guido van Rossum works_at Stichting Mathematisch Centrum",
        "Python developed_at Stichting Mathematisch Centrum",
        "Guido van Rossum works_at Dropbox",
    }
    assert types(extracted) == {
        "Python": "technology/language",
        "Guido van Rossum": "person",
        "Stichting Mathematisch Centrum": "organization",
        "Dropbox": "organization/company",
    }
    forms = [mention.text for mention in extracted.mentions if mention.entity == "guido van rossum"]
    assert forms == ["Guido van Rossum", "Guido", "Van Rossum", "G. van Rossum"]


@pytest.mark.parametrize(
    ("text", "relations"),
    [
        ("Django competes with Flask", "Django competes_with Flask"),
        ("Mozilla is located in San Francisco", "Mozilla located_in San Francisco"),
        ("Velomat competes with Spinlo.", "Velomat competes_with Spinlo"),
        ("Velomat is headquartered in Tromsø.", "Velomat located_in Tromsø"),
        ("FastAPI uses Pydantic for data validation.", "FastAPI uses Pydantic"),
        ("Tessel was designed and built by Ana Lima.", "Ana Lima created Tessel"),
        ("Tessel is used by NASA, CERN and many schools.", "NASA uses Tessel; CERN uses Tessel"),
        ("Tessel is a small engine written in Rust.", "Tessel written_in Rust"),
        ("Tessel is a library that depends on Redis.", "Tessel depends_on Redis"),
        ("Tessel is a fast JSON library, which is used by Velomat.", "Velomat uses Tessel"),
        ("Tessel requires Python 3.9 or later and runs on Linux.", "Tessel depends_on Python; Tessel runs_on Linux"),
        ("Tessel uses Redis for caching and Kafka for events.", "Tessel uses Redis; Tessel uses Kafka"),
        ("Tessel uses Redis, and Kafka uses Java.", "Tessel uses Redis; Kafka uses Java"),
        ("Our billing service, Ledger, uses the Redis database.", "Ledger uses Redis"),
        ("Quill, a dialect of Lisp, influenced Dylan.", "Quill based_on Lisp; Quill influenced Dylan"),
        ("Originally written by Ana Lima, Tessel is small.", "Ana Lima created Tessel"),
        ("Intel, which owns Velomat, is based in Oslo.", "Intel owns Velomat; Intel located_in Oslo"),
        ("Many forks, such as Scree and Talus, are based on Debian.", "Scree based_on Debian; Talus based_on Debian"),
        ("Ana Lima and Per Aune founded Velomat.", "Ana Lima founded Velomat; Per Aune founded Velomat"),
        ("Velomat CEO Jana Pohl declined to comment.", "Jana Pohl manages Velomat"),
        ("The founder of Velomat is Jana Pohl.", "Jana Pohl founded Velomat"),
        ("Jana Pohl reports to Ana Lima.", "Ana Lima manages Jana Pohl"),
        ("Berlin-based startup Kiezrad grew.", "Kiezrad located_in Berlin"),
        ("Ana Lima is an engineer. She was born in Recife.", "Ana Lima born_in Recife"),
        ("Velomat is a Dutch firm. The company was bought by Intel.", "Intel acquired Velomat"),
        ("# Tessel\n\nA parser by many hands. It is written in Go.", "Tessel written_in Go"),
        ("# Varga Data Systems\n\nA firm founded by Ilse Varga.", "Ilse Varga founded Varga Data Systems"),
        ("# Tarn\n\n(TRN) A language based on Lisp.", "Tarn based_on Lisp"),
        ("Tarn, which Ana Lima designed in 1970, is small.", "Ana Lima created Tarn"),
        ("# Tarn\n\nAna Lima, 1975. An extension of Pascal.", "Tarn based_on Pascal"),
        ("# Tarn\n\nThe Borax library uses Redis.", "Borax uses Redis"),
        ("Tarn is developed and maintained by Intel.", "Intel created Tarn; Intel maintains Tarn"),
        ("The first version of Tarn was written by Ana Lima in Perl.", "Ana Lima created Tarn; Tarn written_in Perl"),
        ("Tarn (a fork of Redis) is slow.", "Tarn based_on Redis"),
        ("Tarn supports the following databases: MySQL and SQLite.", "Tarn supports MySQL; Tarn supports SQLite"),
        ("Oracle's acquisition of Velomat closed in 2010.", "Oracle acquired Velomat"),
        ("Ana Lima is old. Lima was a professor of logic at Yale.", "Ana Lima works_at Yale"),
        (
            "# Daybook\n\nA ledger. Runs on Windows. Derived from Quill.",
            "Daybook runs_on Windows; Daybook based_on Quill",
        ),
        ("The Glass Harbour was written by Nora Quill.", "Nora Quill created Glass Harbour"),
        (
            "Competitors of Skyloom include Garmin and Intel.",
            "Garmin competes_with Skyloom; Intel competes_with Skyloom",
        ),
        ("As chairman of Skyloom, Omar Nagy oversaw it.", "Omar Nagy manages Skyloom"),
        ("Former Nokia engineer Mikko Aalto founded Jolla.", "Mikko Aalto works_at Nokia; Mikko Aalto founded Jolla"),
        ("Skyloom was founded in 1983 in Austin.", "Skyloom located_in Austin"),
        ("Two tools are Tarn, written by Hana Sato, and Quill, which is older.", "Hana Sato created Tarn"),
        ("Skyloom (now part of Intel) grew.", "Skyloom part_of Intel"),
        ("# KX\n\n1. A format designed by Hana Sato.", "Hana Sato created KX"),
        ("# Manual\n\nRead on.\n\n## Night Owl\n\nA scheduler written in Go.", "Night Owl written_in Go"),
        ("# Glass Box\n\nThe design is simple. It was written by Hana Sato.", "Hana Sato created Glass Box"),
        ("TIDEWATER was written by Hana Sato.", "Hana Sato created TIDEWATER"),
        ("Hana Sato wrote Tarn in Java.", "Hana Sato created Tarn; Tarn written_in Java"),
        ("Tarn, the ancestor of Quill, is gone.", "Quill based_on Tarn"),
        ("# tessel\n\ntessel is built on [Redis](https://example.org/r).", "tessel depends_on Redis"),
        ("   **Zorn** was written by Kenneth\n   B. Ostrander in 1987.", "Kenneth B. Ostrander created Zorn"),
    ],
)
def test_a_stated_relation_is_found_in_its_direction_and_nothing_else(read, text, relations):
    assert stated(read(text)) == set(relations.split("; "))


@pytest.mark.parametrize(
    "text",
    [
        "Django does not use Redis.",
        "Django no longer supports Kafka.",
        "Intel may acquire Velomat.",
        "Does Django use Redis?",
        "If Django uses Redis, restart it.",
        "When Django is built with Redis, it is quicker.",
        "Support for Django requires Java.",
        "Users of Python created PyPy.",
        "Ana Lima wrote a Python script.",
        "Django uses Python objects.",
        "Samba provides Windows file sharing.",
        "# Getting Started\n\nA note written by Hana Sato.",
        "We parse JSON using Python.",
        "Tessel is a reader of files used by Intel.",
        "Django is large. The cache is small. It uses Redis.",
        "We visited France, Germany, Spain and Italy.",
    ],
)
def test_what_is_denied_supposed_or_said_of_something_else_gives_no_relation(read, text):
    assert stated(read(text)) == set()


@pytest.mark.parametrize(
    "text",
    [
        'THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED.',
        "There is no warranty of any KIND. Write to the office on the Fifth Floor.",
        '"Licensor" shall mean the owner. Each Contributor grants You Derivative Works, and Licensor provides it.',
        "## Getting Started\n\nSee Advanced Usage for more. NOTE: press Ctrl-C to stop the CPU on Monday.",
        "Set MAX_SIZE in README.md to `True`, or pass `--force` and `x + 1` as `name`.",
        "Go to the menu. Backups use little room. Authentication uses a key. The Max Size field is in English.",
        "It sends SIGHUP and stores a BLOB in step A3, as an XPU does. Most XPUs do, and so does this XPU.",
        "Call getStats with 2 KiB. Throttling is slow, and the Glass Harbour is blue.",
        "| Status | Next Step |\n|---|---|\n| In Production | Under Review |",
    ],
)
def test_capitals_that_mark_no_name_give_no_entity(read, text):
    assert types(read(text)) == {}


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("We heard Dr. Amadou Diallo speak.", "Amadou Diallo", "person"),
        ("A patch from R. J. Tanner arrived.", "R. J. Tanner", "person"),
        ("Thanks to Oyelaran Bamidele for it.", "Oyelaran Bamidele", "person"),
        ("It came from Nordlys Systems, Inc. last year.", "Nordlys Systems, Inc.", "organization/company"),
        (
            "It came from the Institute of Standards and Technology.",
            "Institute of Standards and Technology",
            "organization",
        ),
        ("She left the University of Bergen.", "University of Bergen", "organization/school"),
        ("Trolltech, a Norwegian company, grew.", "Trolltech", "organization/company"),
        ("They met in Reston, Virginia.", "Reston", "place"),
        ("Uvicorn, a quick server, does it.", "Uvicorn", "technology/software"),
        ("It is defined in RFC 7159.", "RFC 7159", "technology/standard"),
        ("It is written in C. Many like that.", "C", "technology/language"),
        ("It ran on the Motorola 68000 until then.", "Motorola 68000", "technology/hardware"),
        ("That fixes issue OPS-123 for good.", "OPS-123", "ticket"),
        ("They sold the MX-500 for years.", "MX-500", "name"),
        ("Call `tessel.render()` first.", "tessel.render", "code"),
    ],
)
def test_a_name_is_whole_and_has_its_type(read, text, name, kind):
    assert types(read(text))[name] == kind


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("The Harbour Pilots Association (HPA) wrote it. Ask the HPA.", {"Harbour Pilots Association"}),
        ("It reads JavaScript Object Notation (JSON) files.", {"JSON"}),
        ("Trust in the Open Harbour (TOH) paid. Thank TOH.", {"Trust in the Open Harbour"}),
        ("We run Kubernetes (K8s). K8s is large.", {"Kubernetes"}),
        ("Velomat Inc. grew. Then Velomat shrank, said Velomat, Inc.", {"Velomat Inc."}),
        ("Marie Curie married Pierre Curie. Then Curie left.", {"Marie Curie", "Pierre Curie", "Curie"}),
        ("Ada Lovelace died young. Ada is a language.", {"Ada Lovelace", "Ada"}),
        ("The Python Software Foundation guards Python.", {"Python Software Foundation", "Python"}),
    ],
)
def test_the_forms_of_a_name_are_joined_unless_they_may_mean_another(read, text, names):
    assert set(types(read(text))) == names


def test_a_relation_by_pronoun_quotes_its_own_sentence_and_is_less_sure(read):
    first, second = read("Velomat Inc. uses Redis. It is based in Oslo.").relations
    assert (first.sentence, second.sentence) == ("Velomat Inc. uses Redis.", "It is based in Oslo.")
    assert second.confidence < first.confidence


def test_a_subject_that_is_only_the_likeliest_is_least_sure(read):
    [guessed] = read("Tessel is a reader of files created by Ana Lima.").relations
    assert (guessed.target, guessed.confidence) == ("tessel", 0.6)


def test_a_models_types_count_where_the_sentence_gives_none_but_software_is_no_company(read):
    text = "We met Zhong by the Saône, and tried Uvicorn at Equinor with Django."
    said = {
        "Zhong": "person",
        "Saône": "place",
        "Uvicorn": "organization",
        "Equinor": "organization",
        "Django": "person",
    }
    hints = {(text.index(name), text.index(name) + len(name)): kind for name, kind in said.items()}
    assert types(read(text, hints)) == said | {"Uvicorn": "name", "Django": "technology/software"}


def test_the_mentions_that_a_model_found_are_joined_and_related(languages):
    text = "Ana Lima is here. Tessel was written by Lima."
    spans = ((0, 8, "person"), (18, 24, "product"), (40, 44, "person"))
    mentions = [Entity(text[a:b].lower(), text[a:b], kind, a, b, 0.9) for a, b, kind in spans]
    assert stated(mapped(text, [0], relate(languages, text, mentions, "en"))) == {"Ana Lima created Tessel"}


def test_a_language_without_data_for_prose_is_read_with_its_patterns_for_messages(read):
    assert stated(read("# Dienste\n\nDjango nutzt Redis.", code="de")) == {"Django uses Redis"}


@pytest.mark.parametrize(
    "text", ["", "#", "|", "\x1f", "\ue000 Redis uses \ue001 Kafka", "İ" * 9 + " Redis uses ℂ Kafka.", "C."]
)
def test_odd_text_is_read_and_every_mention_is_at_its_offset(languages, text):
    assert all(text[found.start : found.end] == found.name for found in find(languages, text, "en").entities)
