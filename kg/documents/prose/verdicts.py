"""Deciding whether one candidate is a name, and of what type, from its form and the words around it."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from kg.documents.prose.candidates import INITIALS, Candidate, abbreviates
from kg.documents.prose.lexicon import Lexicon
from kg.memory.extraction.entities import TICKET, UNTYPED

PERSON = "person"
# A mention's confidence says what its type rests on, and the surest mention types the entity.
BY_FORM, KNOWN, DESCRIBED, CUED, BY_MODEL, BY_ROLE, GUESSED, PLAIN = 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6
LONGEST_ACRONYM = 6
MOST_WORDS_OF_A_PERSON = 4
# A word that stands alone this often is the name of a product, and no given name: "Claude Code".
OFTEN = 5
PERSONAL_WORD = re.compile(
    r"(?:(?:Ma?c|De|Di|La|Le|Van|[OD]['’])?[^\W\da-z][^\W\dA-Z]+(?:-|$))+|(?:\w\.)+|[JS]r\.?|II+"
)

Verdict = tuple[str, float]
"""A type, and the confidence."""


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The words before and after a candidate in its sentence, in lower case and with single spaces."""

    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Usage:
    """How the whole document writes its words."""

    everyday: Collection[str]
    """Those that it has in lower case at least as often as with a capital."""
    counts: Mapping[str, int]
    """Of each candidate."""


def judge(candidate: Candidate, around: Surroundings, lexicon: Lexicon, usage: Usage) -> Verdict | None:
    """None if nothing here shows that it is a name."""
    name, words = candidate.name, candidate.words
    is_ordinary = all(is_common(word, lexicon) for word in words)
    if name.lower() in lexicon.words["licences"] and lexicon.cue("licence").search(
        around.before[-20:] + around.after[:20]
    ):
        return "work", DESCRIBED
    if kind := lexicon.type_of(name):
        # "Go to the menu" and "Windows are closed" name nothing.
        is_doubtful = is_ordinary and len(words) == 1 and (candidate.opens or candidate.in_title) and not name.isupper()
        if not is_doubtful or lexicon.cue("subject_after").match(around.after):
            return ("person", CUED) if candidate.titled and kind.startswith("place") else (kind, KNOWN)
        return None
    if len(name) == 1:
        return (
            ("technology/language", CUED)
            if lexicon.cue("letter").search(f"{around.before}<{name}>{around.after}")
            else None
        )
    # What has a plural is a kind of thing: "an FPGA", "two FPGAs".
    if _is_junk(candidate, lexicon) or (name.isupper() and f"{name}s" in usage.counts):
        return None
    if verdict := _by_form(candidate, around, lexicon, usage):
        return verdict
    if candidate.in_title or lexicon.cue("reference_before").search(around.before):
        return None
    verdict = _by_context(candidate, around, lexicon)
    is_ordinary = all(is_common(word, lexicon) or word.lower() in usage.everyday for word in words)
    if not _stands_out(candidate, around, lexicon, is_ordinary):
        return None
    is_personal = looks_personal(words, lexicon) and is_unusual(words, lexicon) and len(words) < MOST_WORDS_OF_A_PERSON
    if verdict is None and is_personal and not lexicon.cue("no_person_before").search(around.before):
        return PERSON, GUESSED
    return verdict or (UNTYPED, PLAIN)


def is_possible(candidate: Candidate, around: Surroundings, lexicon: Lexicon, usage: Usage) -> bool:
    """Whether a candidate that nothing shows to be a name could still be one."""
    name, words = candidate.name, candidate.words
    is_shouted = len(words) == 1 and name.isupper() and name.isalpha() and not lexicon.cue("constant").fullmatch(name)
    if candidate.in_title or (_is_junk(candidate, lexicon) and not is_shouted) or f"{name}s" in usage.counts:
        return False
    if lexicon.cue("reference_before").search(around.before):
        return False
    is_ordinary = all(is_common(word, lexicon) or word.lower() in usage.everyday for word in words)
    if len(words) > 1:
        return not (is_ordinary and candidate.opens and name.endswith("s"))
    is_derived = candidate.opens and name.endswith(tuple(lexicon.words["opening_endings"]))
    is_singular = name.endswith("s") and lexicon.cue("singular_after").match(around.after)
    return not is_ordinary and (not is_derived or bool(is_singular))


def with_hint(
    candidate: Candidate,
    around: Surroundings,
    verdict: Verdict | None,
    hints: Mapping[tuple[int, int], str],
    lexicon: Lexicon,
) -> Verdict | None:
    """A model's type counts where the sentence gives no better one."""
    hint = hints.get((candidate.start, candidate.end))
    if hint is None or _is_junk(candidate, lexicon):
        return verdict
    is_ordinary = all(is_common(word, lexicon) for word in candidate.words)
    if verdict is None and (is_ordinary or candidate.in_title) and (hint != PERSON or len(candidate.words) == 1):
        return None
    # A model that was trained on news takes software for a company.
    is_doubtful = hint == "organization" and not lexicon.cue("employer_before").search(around.before)
    if hint == UNTYPED or is_doubtful or (verdict and verdict[1] > GUESSED):
        if verdict == (PERSON, GUESSED) and is_doubtful:
            return UNTYPED, PLAIN
        return verdict or (UNTYPED, PLAIN)
    return hint, BY_MODEL


def looks_personal(words: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether the words are spelled like a person's full name."""
    named = [word for word in words if word not in lexicon.words["particles"]]
    return (
        1 < len(named) <= MOST_WORDS_OF_A_PERSON
        and all(map(PERSONAL_WORD.fullmatch, named))
        and not INITIALS.fullmatch(named[-1])
    )


def is_unusual(words: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether none of the words is an ordinary one or a well-known name."""
    return not any(
        lexicon.is_ordinary(word.lower()) or lexicon.type_of(word) or word.lower() in lexicon.peoples
        for word in words
        if word not in lexicon.words["particles"]
    )


def is_common(word: str, lexicon: Lexicon) -> bool:
    folded = word.lower()
    stems = {folded, folded.removesuffix("s"), folded.partition("-")[0]}
    is_generic = not word.istitle() or "-" in word if stems & lexicon.generic_acronyms else False
    is_plain = word[1:].islower() or word.isupper() or "-" in word or word.islower()
    return (
        is_generic
        or len(word) == 1
        or (is_plain and lexicon.is_ordinary(folded))
        or folded.removesuffix("s") in lexicon.peoples
    )


def _is_junk(candidate: Candidate, lexicon: Lexicon) -> bool:
    """Shouting, constants, file names and labels."""
    name, words = candidate.name, candidate.words
    if lexicon.cue("variable").fullmatch(name):
        return True
    if lexicon.cue("constant").fullmatch(name) or "_" in name or name.lower().removesuffix("s") in lexicon.peoples:
        return True
    if any("." in word.rstrip(".") and not INITIALS.fullmatch(word) for word in words):
        return name.rpartition(".")[2] not in lexicon.words["domains"]
    if name.isupper() and len(words) > 1 and words[0] not in lexicon.known:
        return any(len(word) > LONGEST_ACRONYM or is_common(word, lexicon) for word in words)
    if name.isupper() and name.isalpha():
        return len(name) > LONGEST_ACRONYM or is_common(name, lexicon)
    return len(words) == 1 and (len(name) <= 2 or (name[-1] == "s" and name[:-1].isupper()) or name.endswith("."))


def _by_form(candidate: Candidate, around: Surroundings, lexicon: Lexicon, usage: Usage) -> Verdict | None:
    words = candidate.words
    folded = [word.lower().rstrip(".") for word in words]
    if folded[0] in lexicon.words["numbered"] and words[-1][0].isdigit():
        return "technology/standard", BY_FORM
    if len(words) > 1 and words[-1].isdigit():
        return "technology/hardware", CUED
    if TICKET.fullmatch(candidate.name) and lexicon.cue("ticket_before").search(around.before):
        return "ticket", PLAIN
    if candidate.titled and (is_unusual(words[-1:], lexicon) or folded[0] in lexicon.given_names):
        return PERSON, BY_FORM
    if len(words) == 1:
        return None
    linked = next((at for at, word in enumerate(words) if lexicon.cue("continuation").fullmatch(f" {word} ")), 0)
    head, is_person = folded[linked - 1], _is_person(words, around, lexicon, usage)
    if kind := lexicon.heads.get(head) or lexicon.leads.get(folded[0]):
        is_bare = candidate.in_title and all(is_common(word, lexicon) for word in words)
        return None if is_bare and head not in lexicon.words["legal_forms"] else (kind, BY_FORM)
    if is_person and not (head in lexicon.weak_heads and (len(words) > 2 or lexicon.weak_heads[head] != "place")):
        return PERSON, BY_FORM
    if (kind := lexicon.weak_heads.get(head)) and not candidate.in_title:
        is_definite = kind == "organization" and lexicon.cue("definite_before").search(around.before)
        return (kind, CUED) if is_definite or not all(is_common(word, lexicon) for word in words) else None
    return None


def _is_person(words: Sequence[str], around: Surroundings, lexicon: Lexicon, usage: Usage) -> bool:
    if not looks_personal(words, lexicon):
        return False
    first, last = words[0].lower(), words[-1].lower()
    acts = any(lexicon.cue(cue).match(around.after) for cue in ("person_after", "agent_after"))
    is_cued = acts or bool(lexicon.cue("agent_before").search(around.before))
    if first.partition("-")[0] in lexicon.given_names:
        # "Max Planck" is a person, and "Max Size" is not. Only the sentence can tell.
        is_doubtful = lexicon.is_ordinary(first) or len(words) > 2 or usage.counts.get(words[0], 0) >= OFTEN
        if is_doubtful and lexicon.is_ordinary(last) and last not in lexicon.words["surnames"]:
            return is_cued or any(map(INITIALS.fullmatch, words))
        return True
    if any(map(INITIALS.fullmatch, words)):
        return words[0] not in lexicon.known and (is_cued or not lexicon.is_ordinary(last))
    return (
        is_cued
        and is_unusual(words[:1], lexicon)
        and not lexicon.type_of(words[-1])
        and (is_unusual(words, lexicon) or acts)
    )


def _by_context(candidate: Candidate, around: Surroundings, lexicon: Lexicon) -> Verdict | None:
    could_be_person = all(map(PERSONAL_WORD.fullmatch, candidate.words)) or looks_personal(candidate.words, lexicon)
    for noun, confidence in _nouns(around, lexicon):
        if (kind := lexicon.descriptors.get(noun)) and (kind != PERSON or could_be_person):
            return kind, confidence
    if could_be_person and lexicon.cue("person_after").match(around.after):
        return (PERSON, BY_ROLE) if is_unusual(candidate.words[:1], lexicon) else None
    return ("place", CUED) if lexicon.cue("place_before").search(around.before) else None


def _nouns(around: Surroundings, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    """Those that may say what the name stands for, the likeliest first."""
    if described := lexicon.cue("described_after").match(around.after):
        yield from ((part.split()[-1], DESCRIBED) for part in described["phrase"].split(","))
    if described := lexicon.cue("described_before").search(around.before):
        bare = described["bare"]
        if not bare or lexicon.descriptors.get(bare) == PERSON or bare in lexicon.words["bare_nouns"]:
            yield described["noun"] or described["bare"], CUED
    if described := lexicon.cue("class_after").match(around.after):
        yield described["noun"], BY_ROLE


def _stands_out(candidate: Candidate, around: Surroundings, lexicon: Lexicon, is_ordinary: bool) -> bool:
    """Whether being a name is the best explanation of its capitals."""
    name = candidate.name
    if lexicon.cue("named_before").search(around.before) and not around.before.endswith(("'", '"')):
        return True
    is_subject = bool(lexicon.cue("subject_after").match(around.after))
    if is_ordinary:
        if len(candidate.words) > 1 and (short := lexicon.cue("bracketed").match(around.after)):
            return abbreviates(short[1], name)
        is_bare = not lexicon.cue("determiner_before").search(around.before)
        is_named = lexicon.cue("named_after").match(around.after) or lexicon.cue("object_before").search(around.before)
        return is_bare and (bool(is_named) or (is_subject and (not candidate.opens or len(candidate.words) > 1)))
    if len(candidate.words) > 1:
        # "Debian Developers" and "Python Objects" are kinds of thing.
        return not (name.endswith("s") and is_common(candidate.words[-1], lexicon))
    if lexicon.cue("indefinite_before").search(around.before) and (name.isupper() or name.istitle()):
        return False  # "a Turing machine"
    if not candidate.opens or not name[1:].islower() or is_subject:
        return True
    is_derived = name.endswith(tuple(lexicon.words["opening_endings"]))
    return not is_derived and bool(lexicon.cue("verb_after").match(around.after))
