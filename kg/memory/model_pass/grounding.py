"""The model only points. Every word that is stored is cut from the one message, and so is forgotten with it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, tzinfo

from kg.language import Language, Languages
from kg.language.text import fold, normalise
from kg.memory.extraction.sentences import asserted_length, spell_out, split
from kg.memory.extraction.statements import DATED, INTENTIONS, SLOTS, due_date
from kg.memory.model_pass.prompt import LEFT_OUT, Item, own_words
from kg.search.text import is_unspaced
from kg.types.extraction import Statement
from kg.types.messages import Claim, Message

LONGEST_SENTENCE = 300
LONGEST_VALUE = 120
FURTHEST_DAYS = 3_650


def ground(item: Item, message: Message, zone: tzinfo, languages: Languages) -> Statement | None:
    """None unless one sentence that the speaker asserts holds all of the item. That sentence becomes its text."""
    own = own_words(message)
    language = languages.for_facts(own)
    if not item.value.strip() or len(item.value) > LONGEST_VALUE or LEFT_OUT in item.value:
        return None
    about = "" if normalise(item.about) == normalise(message.speaker) else item.about
    for start, end, is_asked in split(own):
        sentence = " ".join(own[start:end].split())
        value, subject = _copy(item.value, sentence), _copy(about, sentence)
        if is_asked or not value or (about.strip() and not subject) or len(sentence) > LONGEST_SENTENCE:
            continue
        if language and not _is_asserted(item, sentence, value, language):
            continue
        if language and subject and language.cue("self").fullmatch(fold(subject)):
            subject = None
        key = normalise(value)
        topic = normalise(_copy(item.topic, sentence) or value)
        is_choice = item.kind == "decision"
        return Statement(
            item.kind,
            None if is_choice else subject,
            f"decision:{topic}" if is_choice and not item.negated else SLOTS[item.kind].format(value=key, topic=topic),
            value,
            f"{message.speaker}: {sentence}",
            negated=item.negated or item.kind == "dislike",
            due=_due(item, sentence, message.time.astimezone(zone), language),
            replaces=key if is_choice and item.negated else None,
        )
    return None


def doubles(statement: Statement, others: Iterable[Statement | Claim]) -> bool:
    """Whether the same message has given that already, perhaps cut a little longer or shorter."""
    value = normalise(statement.value)
    return any(
        other.kind != "note" and (other.slot == statement.slot or _copy(value, theirs) or _copy(theirs, value))
        for other in others
        for theirs in (normalise(other.value),)
    )


def _copy(words: str, sentence: str) -> str | None:
    """The words as the sentence spells them, if it has them whole."""
    if not (wanted := " ".join(fold(words).split())):
        return None
    before, after = ("" if is_unspaced(wanted[0]) else r"(?<!\w)"), ("" if is_unspaced(wanted[-1]) else r"(?!\w)")
    found = re.search(before + re.escape(wanted) + after, fold(sentence))
    return found and sentence[found.start() : found.end()]


def _is_asserted(item: Item, sentence: str, value: str, language: Language) -> bool:
    """Where Kith knows the language, the model is held to the patterns' rules on hedges and negations."""
    folded = fold(spell_out(sentence, language))
    before, found, _ = folded[: asserted_length(folded, False, language)].partition(fold(spell_out(value, language)))
    if not found or (item.kind in INTENTIONS and language.cue("condition").search(folded)):
        return False
    clause = language.cue("clause_end").split(before.rpartition(",")[2])[-1]
    return item.negated or item.kind in ("dislike", "health") or not language.cue("negation").search(clause)


def _due(item: Item, sentence: str, said: datetime, language: Language | None) -> datetime | None:
    if item.kind not in DATED or not (when := _copy(item.when, sentence)):
        return None
    if language and (due := due_date(when, 0, said, language)):
        return due
    with suppress(ValueError):
        if 0 <= ((day := date.fromisoformat(item.due)) - said.date()).days < FURTHEST_DAYS:
            return datetime.combine(day, time(), said.tzinfo)
    return None
