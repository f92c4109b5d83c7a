from datetime import UTC, date, datetime
from string import Formatter

import pytest

from bot.config.schema import Config
from bot.locales.forms import plural_forms
from bot.locales.notices import Notices

NOTICES = Notices(Config())


def test_a_number_takes_the_form_that_its_language_gives_it(tmp_path):
    for code, text in {
        "en": "files: '{count:one=# file|other=# files}'\ndays: '{count:one=# day|other=# days}'",
        "ru": "files: '{count:one=# файл|few=# файла|many=# файлов|other=# файла}'",
        "fr": "files: '{count:one=# fichier|other=# fichiers}'",
    }.items():
        (tmp_path / code).mkdir()
        (tmp_path / code / "files.yaml").write_text(text, encoding="utf-8")
    say = Notices(Config(), tmp_path).in_language
    assert [say("ru", "files", count=n) for n in (1, 3, 11, 21)] == ["1 файл", "3 файла", "11 файлов", "21 файл"]
    assert [say(code, "files", count=0) for code in ("fr", "en")] == ["0 fichier", "0 files"]
    assert [say("en", "files", count=n) for n in (1_200, "20+")] == ["1,200 files", "20+ files"]
    assert say("ru", "days", count=21) == "21 days"


def test_a_date_is_written_as_the_notices_language_writes_it():
    due = [NOTICES.in_language(code, "due", day=date(2026, 3, 4)) for code in ("en", "de", "es", "it")]
    assert [text.strip("*") for text in due[:2]] == ["due Mar 4, 2026", r"fällig am 4\. März 2026"]
    assert "4 mar 2026" in due[2]
    assert due[3] == due[0]
    assert "Mar 4, 2026, 17:05" in NOTICES.in_language("en", "due", day=datetime(2026, 3, 4, 17, 5, tzinfo=UTC))


@pytest.mark.parametrize("language", NOTICES.languages)
def test_plural_forms_are_those_that_the_language_has(language):
    categories = NOTICES.locale(language).plural_form.tags | {"other"}
    for name, text in NOTICES.texts(language).items():
        for forms in (plural_forms(spec) for _, _, spec, _ in Formatter().parse(text) if spec):
            assert "other" in forms, name
            assert forms.keys() <= categories, name
