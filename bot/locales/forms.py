"""How a language writes what fills a notice: plurals, numbers and dates, all by CLDR."""

from datetime import date, datetime, time
from string import Formatter

from babel import Locale
from babel.dates import format_skeleton
from babel.numbers import format_decimal

from bot.markdown import escaped

DAY = "yMMMd"


def day_text(day: date, locale: Locale, skeleton: str = DAY) -> str:
    return format_skeleton(skeleton, datetime.combine(day, time()), locale=locale)


def day_and_time_text(local: datetime, locale: Locale, skeleton: str = DAY) -> str:
    """The hours run to 24 in every language, so that no time can be taken for one twelve hours off."""
    joined: str = locale.datetime_formats["medium"]
    return joined.replace("'", "").format(f"{local:%H:%M}", day_text(local, locale, skeleton))


class Blanks(Formatter):
    """Fills a notice's blanks. `{count:one=# file|other=# files}` takes the form that CLDR gives the number."""

    def __init__(self, locale: Locale) -> None:
        self._locale = locale

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec:
            forms = plural_forms(format_spec)
            if not isinstance(value, int):
                return forms["other"].replace("#", escaped(value))
            form = forms.get(self._locale.plural_form(value), forms["other"])
            return form.replace("#", format_decimal(value, locale=self._locale))
        if isinstance(value, datetime):
            return escaped(day_and_time_text(value, self._locale))
        return escaped(day_text(value, self._locale) if isinstance(value, date) else value)


def plural_forms(written: str) -> dict[str, str]:
    return {category.strip(): form for category, _, form in (one.partition("=") for one in written.split("|"))}
