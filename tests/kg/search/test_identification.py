import pytest

from benchmarks.languages import single_messages
from kg.language import load_languages
from kg.search.identification import after, identify
from kg.types.language import WrittenLanguage


def test_short_messages_are_mostly_told_and_hardly_ever_wrongly():
    outcomes = single_messages()
    assert outcomes["right"] >= 0.8 * outcomes.total()
    assert outcomes["wrong"] <= 1


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("ok", None),
        ("👍👍👍👍", None),
        ("gracias", None),
        ("https://ejemplo.es/la/casa-de-los-abuelos @maría #cumpleaños", None),
        ("[file: lista de la compra para el sábado.pdf]", None),
        ('what does "no hay mal que por bien no venga" mean here', "en"),
        ("mira, me sale `the file is not there and it will not open` cuando lo intento", "es"),
        ("明天10点在3号会议室开会", "zh"),
    ],
)
def test_only_a_persons_own_prose_tells_a_language(text, code):
    assert identify(text, load_languages()) == code


def test_a_chat_takes_its_first_language_at_once_and_another_only_when_that_prevails():
    assert after(WrittenLanguage(), ["es"]).code == "es"
    assert after(WrittenLanguage(), ["en", "es", "es"]).code == "es"
    settled = after(WrittenLanguage(), ["es"] * 50)
    assert after(settled, ["en", "es"] * 50).code == "es"
    assert [after(settled, ["en"] * count).code for count in (12, 13)] == ["es", "en"]
