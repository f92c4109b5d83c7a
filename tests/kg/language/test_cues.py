import pytest

from kg import language as cues

LANGUAGES = cues.load_languages()

# For each cue and language: the texts that have it, and those that do not.
CASES = {
    ("is_question", "en"): (
        ["where is the key", "it works?", "morning. did the parcel arrive", "anyone know the code", "whats the plan"],
        ["what a day", "when I was young we moved", "see https://example.org/?q=1", "do it now", "will do"],
    ),
    ("is_question", "de"): (["wo ist der Schlüssel", "hast du Zeit"], ["wie gesagt, es läuft", "Ich wohne hier"]),
    ("asks_when", "en"): (["When did Ana move?", "what year was that", "how long ago"], ["who left when I came?"]),
    ("asks_when", "de"): (["Wann war das?"], ["Wo war das?"]),
    ("has_time_word", "en"): (["two weeks ago", "last Friday", "in May", "at 9:30"], ["it may fail", "we sat down"]),
    ("has_time_word", "de"): (["letzte Woche", "morgen"], ["Guten Morgen"]),
    ("speaks_of_self", "en"): (["where do I work", "my dentist", "what did we pick"], ["tell me where Ana lives"]),
    ("speaks_of_self", "de"): (["wo wohne ich"], ["sag mir, wo Ana wohnt"]),
    ("is_follow_up", "en"): (["and where was that?", "why?", "what did she say"], ["where does Ana live?"]),
    ("is_follow_up", "de"): (["und wo war das?"], ["wo wohnt Ana?"]),
    ("is_assent", "en"): (
        ["yes", "Yes please!", "ok, let’s do it", "sounds good to me", "👍🏽", "@kith +1"],
        ["yes, but not today", "ok?", "not ok", "no", "thanks", "", "yes no"],
    ),
    ("is_assent", "de"): (["ja, machen wir so", "klingt gut"], ["ja, aber später", "nein"]),
    ("is_refusal", "en"): (["no thanks", "Cancel", "never mind", "don't"], ["no problem", "yes"]),
    ("is_refusal", "de"): (["nein danke", "lieber nicht"], ["ja"]),
    ("is_done", "en"): (["done", "Done!", "it's done now", "✅", "all done"], ["not done", "done?", "almost done"]),
    ("is_done", "de"): (["erledigt", "ist schon erledigt"], ["noch nicht erledigt"]),
}


@pytest.mark.parametrize(
    ("cue", "code", "text", "expected"),
    [
        (cue, code, text, texts is having)
        for (cue, code), (having, lacking) in CASES.items()
        for texts in (having, lacking)
        for text in texts
    ],
)
def test_a_cue_is_found_only_where_it_is_meant(cue, code, text, expected):
    assert getattr(cues, cue)(text, LANGUAGES.get(code)) is expected
