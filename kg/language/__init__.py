"""Reads natural language by pattern. All that is particular to a language is in its folder, beside this module."""

from kg.language.cues import (
    asks_when,
    has_time_word,
    is_assent,
    is_done,
    is_follow_up,
    is_question,
    is_refusal,
    is_thanks,
    speaks_of_self,
)
from kg.language.durations import parse_days, parse_duration
from kg.language.intents import is_about, match_intent
from kg.language.languages import Language, Languages, load_languages
from kg.language.times.periods import Period, find_periods
from kg.language.times.requests import ReminderRequest, parse_reminder

__all__ = [
    "Language",
    "Languages",
    "Period",
    "ReminderRequest",
    "asks_when",
    "find_periods",
    "has_time_word",
    "is_about",
    "is_assent",
    "is_done",
    "is_follow_up",
    "is_question",
    "is_refusal",
    "is_thanks",
    "load_languages",
    "match_intent",
    "parse_days",
    "parse_duration",
    "parse_reminder",
    "speaks_of_self",
]
