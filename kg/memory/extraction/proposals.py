"""Finds what a reply of Kith's proposes, which becomes a person's decision when they accept it."""

from kg.language import Languages
from kg.language.languages import spans_of
from kg.language.text import fold
from kg.memory.extraction.own_words import hide_quotations, without_blocks
from kg.memory.extraction.sentences import LONGEST_SENTENCE, spell_out, split
from kg.memory.extraction.statements import split_decision
from kg.memory.extraction.values import read_value
from kg.types.extraction import Statement


def find_proposal(reply_text: str, languages: Languages) -> Statement | None:
    """None if the reply proposes nothing, or several things, since a "yes" would not say which."""
    if (language := languages.for_facts(reply_text)) is None:
        return None
    text = hide_quotations(without_blocks(reply_text))
    wording = language.data["accepted"]
    proposals: dict[str, Statement] = {}
    for start, end, _ in split(text):
        sentence = spell_out(text[start:end][:LONGEST_SENTENCE], language)
        folded = fold(sentence)
        if not (match := language.cue("proposal").search(folded)) or language.cue("undecided").search(folded):
            continue
        if read := read_value(sentence[spans_of(match)["value"]], language.data["shapes"]["choice"], language):
            phrase, negated = read[0], "not" in spans_of(match)
            text_of_it = wording["denies" if negated else "says"].format(value=phrase)
            proposal = split_decision(Statement("decision", None, "", phrase, text_of_it, negated), phrase, language)
            proposals.setdefault(fold(proposal.value), proposal)
    return next(iter(proposals.values())) if len(proposals) == 1 else None
