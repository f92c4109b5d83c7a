"""Which new messages a watch is about."""

from collections.abc import Iterable

from kg.language import Languages
from kg.search.text import terms, words
from kg.types.messages import Message


def wanted_terms(phrase: str, languages: Languages) -> set[str]:
    return set(terms(phrase, languages.guess(phrase) or languages.all[0]))


def mentions(messages: Iterable[Message], phrase: str, languages: Languages) -> list[Message]:
    """Those that hold every telling word of the phrase, in any of its forms and in any order."""
    language, wanted = languages.guess(phrase) or languages.all[0], wanted_terms(phrase, languages)
    return [m for m in messages if not m.to_kith and wanted <= {*terms(m.text, language), *words(m.text)}]
