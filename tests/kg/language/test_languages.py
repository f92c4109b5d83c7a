import re
import shutil
from pathlib import Path

import pytest

import kg.language
from kg.language import load_languages

LANGUAGES = load_languages()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("where did we leave the key", "en"),
        ("postgres backup failed", "en"),
        ("I had lunch in Malmö", "en"),
        ("Ich wohne in Leipzig", "de"),
        ("erledigt", "de"),
        ("was haben wir gestern beschlossen", "de"),
        ("我住在成都", None),
        ("Встреча в Казани", None),
        ("no me gusta la lluvia", None),
        ("ik woon in Gent en het is mooi", None),
        ("👍", None),
        ("", None),
    ],
)
def test_the_language_is_guessed_or_left_open(text, code):
    assert getattr(LANGUAGES.guess(text), "code", None) == code


def test_an_unknown_code_gives_english_and_a_region_is_ignored():
    assert [LANGUAGES.get(code).code for code in ("fr", None, "de-AT")] == ["en", "en", "de"]


def test_another_language_is_one_more_file(tmp_path):
    english = Path(kg.language.__file__).with_name("en.yaml")
    shutil.copy(english, tmp_path)
    dutch = re.sub(r"stop_words: \|-\n(  .*\n)+", "stop_words: ik woon het een\n", english.read_text(encoding="utf-8"))
    (tmp_path / "nl.yaml").write_text(dutch, encoding="utf-8")
    assert load_languages(tmp_path).guess("ik woon in het dorp").code == "nl"


@pytest.mark.parametrize("language", LANGUAGES.all, ids=lambda language: language.code)
def test_every_file_has_every_section_and_its_patterns_compile(language):
    english = LANGUAGES.get("en").data
    assert language.data.keys() == english.keys()
    for section in ("cues", "replies", "intents", "calendar", "periods", "reminders", "topics"):
        assert language.data[section].keys() == english[section].keys()
    for name in language.data["cues"]:
        language.cue(name)
    for group in language.data["statements"]:
        for rule in group["rules"]:
            assert "value" in language.compile(rule["match"]).groupindex
            assert rule["shape"] in language.data["shapes"]
            assert rule["kind"] in language.data["topics"]
