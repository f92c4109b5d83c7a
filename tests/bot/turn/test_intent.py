import pytest

from bot.turn.intent import HANDLING, Intent, classify
from kg.language import load_languages

LANGUAGES = load_languages()
EXAMPLES = {
    "recall": ["what did we decide about billing?", "thanks, and where is the key?", "Was haben wir beschlossen?"],
    "smalltalk": ["hello", "Thanks a lot!", "hi there, how are you?", "Guten Morgen"],
    "find_tool": ["is there a tool for merging PDFs", "Gibt es ein Werkzeug dafür?"],
    "check_capability": ["can SQLite handle ten writers?", "Unterstützt das auch Bilder?"],
    "compose_workflow": ["design a pipeline for invoices", "Wie automatisiere ich das?"],
    "compare": ["Postgres vs MySQL", "Was ist der Unterschied zwischen A und B?"],
    "debug": ["the build keeps crashing with a KeyError", "Der Server startet nicht"],
    "optimize": ["optimise this query", "how can we reduce our token costs", "Das ist zu langsam"],
    "learn": ["explain how BM25 works", "Erkläre mir das bitte"],
    "explore": ["give me an overview of the project", "Gib mir einen Überblick"],
    "trace": ["how is billing connected to search?", "Wie hängen die beiden zusammen?"],
    "recommend": ["which laptop would you recommend", "Was empfiehlst du?"],
    "create": ["write a release note", "Schreib mir eine Einladung"],
    "configure": ["how do I set up the proxy", "Wie konfiguriere ich den Proxy?"],
    "security": ["is this endpoint vulnerable to XSS?", "Gibt es eine Schwachstelle?"],
    "general": ["the cake is lovely", "ケーキがおいしい", ""],
}


@pytest.mark.parametrize(("text", "name"), [(text, name) for name, texts in EXAMPLES.items() for text in texts])
def test_each_intent_is_recognised(text, name):
    intent = classify(text, LANGUAGES)
    assert intent.name == name
    assert 0 < intent.confidence < 1


@pytest.mark.parametrize(
    ("text", "reaction"),
    [("thanks", "👍"), ("ok, got it, thank you so much 🙏", "👍"), ("Vielen Dank!", "👍"), ("hello", None),
     ("thanks?", None), ("no thanks", None), ("thanks, now delete it", None), ("thanks 谢谢，钥匙在哪", None)],
)  # fmt: skip
def test_only_pure_thanks_gets_a_reaction_for_an_answer(text, reaction):
    assert classify(text, LANGUAGES).reaction == reaction


def test_a_rival_intent_lowers_the_confidence():
    assert classify("debug and optimise it", LANGUAGES).confidence < classify("debug it", LANGUAGES).confidence


def test_the_request_after_a_long_paste_counts():
    assert classify("a line of the log\n" * 500 + "please explain", LANGUAGES).name == "learn"


def test_every_intent_leaves_room_for_the_conversation_and_barely_tilts_the_search():
    assert HANDLING.keys() == EXAMPLES.keys() == {*LANGUAGES.get("en").data["intents"], "general", "smalltalk"}
    for intent in (Intent(name, 1) for name in HANDLING):
        assert intent.memory_share + intent.playbook_share <= 0.6
        assert all(0.8 <= weight <= 1.2 for weight in intent.weights)
