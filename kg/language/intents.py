"""What a message is after."""

from kg.language.cues import is_thanks, says_only
from kg.language.languages import NEVER, Language, Languages
from kg.language.text import fold

FALLBACK = ("general", 0.3)
SMALLTALK = ("smalltalk", 0.95)
EDGE_CHARACTERS = 500
"""The request stands before or after a long paste, not inside it."""
WEIGHTS = {"strong": 2, "weak": 1}


def match_intent(text: str, languages: Languages) -> tuple[str, float]:
    """The intent whose patterns match best, and a confidence that falls when a second one comes close."""
    if any(is_thanks(text, each) or says_only("greeting", text, each) for each in languages.all):
        return SMALLTALK
    text = _edges(text)
    if (language := languages.guess(text)) is None:
        return FALLBACK
    # The sort is stable, so a tie goes to the intent that the data file lists first.
    scores = sorted(_scores(fold(text).strip(), language).items(), key=lambda pair: -pair[1])
    (name, best), (_, second), *_ = *scores, ("", 0), ("", 0)
    if best == 0:
        return FALLBACK
    return name, round(0.35 + 0.6 * (best - second / 2) / sum(WEIGHTS.values()), 2)


def is_about(subject: str, text: str, languages: Languages) -> bool:
    """English words count in every language, since those of software are the same in most."""
    folded, own = fold(_edges(text)), languages.guess(text)
    return any(language.cue(f"about_{subject}").search(folded) for language in (languages.all[0], own) if language)


def _edges(text: str) -> str:
    return text if len(text) <= 2 * EDGE_CHARACTERS else f"{text[:EDGE_CHARACTERS]}\n{text[-EDGE_CHARACTERS:]}"


def _scores(folded: str, language: Language) -> dict[str, int]:
    return {
        name: sum(
            weight
            for strength, weight in WEIGHTS.items()
            if language.compile(rf"\b(?:{patterns.get(strength, NEVER)})\b").search(folded)
        )
        for name, patterns in language.data.get("intents", {}).items()
    }
