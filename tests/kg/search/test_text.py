import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.language import load_languages
from kg.search.text import LONGEST_WORD, terms, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("OPS-412 isn’t a C++ bug, C# neither", ["ops", "412", "isn't", "a", "c++", "bug", "c#", "neither"]),
        ("MALMÖ Straße ｆｕｌｌ Łódź", ["malmo", "strasse", "full", "lodz"]),
        ("在杭州 and 猫", ["在杭", "杭州", "and", "猫"]),
        ("用Python写", ["用", "python", "写"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("שָׁלוֹם", ["שלום"]),
        ("snake_case a#b 👍", ["snake", "case", "a", "b", "👍"]),
        ("x" * 1000, ["x" * LONGEST_WORD]),
    ],
)
def test_words_of_any_script_are_folded(text, expected):
    assert words(text) == expected


@given(st.text(st.characters(max_codepoint=127)))
def test_plain_text_splits_the_same_beside_other_scripts(text):
    assert words(f"{text} ж") == [*words(text), "ж"]


def test_terms_are_stems_without_the_languages_stop_words():
    languages = load_languages()
    assert terms("The dogs were running", languages.get("en")) == ["dog", "run"]
    assert terms("Die Häuser für uns", languages.get("de")) == ["haus"]
    assert terms("The dogs") == ["the", "dog"]
