import shutil
import subprocess
import sys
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
        ("我住在成都", "zh"),
        ("東京に住んでいます", None),
        ("Встреча в Казани", "ru"),
        ("Зустріч у Києві", None),
        ("no me gusta la lluvia", "es"),
        ("ik woon in Gent en het is mooi", None),
        ("👍", None),
        ("", None),
    ],
)
def test_the_language_is_guessed_or_left_open(text, code):
    assert getattr(LANGUAGES.guess(text), "code", None) == code


def test_an_unknown_code_gives_english_and_a_region_is_ignored():
    assert [LANGUAGES.get(code).code for code in ("xx", None, "de-AT")] == ["en", "en", "de"]


DUTCH = {
    "kg/language/nl/words.yaml": "stemmer: dutch\nstop_words: ik in het een is en\nreplies: {assent: prima zo}",
    "bot/locales/nl/access.yaml": "blocked: Je kunt me hier niet gebruiken.",
    "bot/locales/nl/words.yaml": "words: {please: [graag]}\nwordings: {forgetme: [vergeet mij]}",
}
IN_DUTCH = """
from datetime import UTC, datetime
from bot.commands.parser import as_confirmation, reworded
from bot.config.schema import Config
from bot.locales.notices import Notices
from kg.language import load_languages, match_intent
from kg.memory.extraction import extract

languages, notices, text = load_languages(), Notices(Config()), "ik woon in Gent en het is mooi"
print(languages.guess(text).code, match_intent(text, languages)[0], as_confirmation("Prima zo!", languages))
print(extract(text, speaker="Ana", time=datetime.now(UTC), languages=languages).statements)
print(reworded("Vergeet mij, graag"))
print(notices.in_language("nl", "blocked"), notices.in_language("nl", "pairing_wrong"))
"""


def test_a_new_language_is_data_files_alone_and_may_leave_things_out(tmp_path):
    for package in ("bot", "kg"):
        shutil.copytree(Path(kg.language.__file__).parents[2] / package, tmp_path / package)
    for name, text in DUTCH.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    done = subprocess.run([sys.executable, "-c", IN_DUTCH], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stdout.splitlines() == [
        "nl general confirm",
        "()",
        "('forgetme', '', 'nl')",
        "Je kunt me hier niet gebruiken. That is not the code.",
    ], done.stderr


@pytest.mark.parametrize("language", LANGUAGES.all, ids=lambda language: language.code)
def test_a_language_has_no_entry_that_nothing_reads_and_its_patterns_compile(language):
    english = LANGUAGES.get("en").data
    assert language.data.keys() <= english.keys()
    for section in ("cues", "replies", "intents", "topics", "everywhere"):
        assert language.data.get(section, {}).keys() <= english[section].keys() | {"script"}
    for name in language.data.get("cues", ()):
        language.cue(name)
    for group in language.data.get("statements", ()):
        for rule in group["rules"]:
            assert "value" in language.compile(rule["match"]).groupindex
            assert rule["shape"] in language.data["shapes"]
            assert rule["kind"] in language.data["topics"]
