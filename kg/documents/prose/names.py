"""Deciding which candidates are names, and of what type, from their form and the words around them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kg.documents.prose.candidates import INITIALS, Candidate, candidates_in
from kg.documents.prose.layout import WRAP
from kg.documents.prose.lexicon import Lexicon
from kg.language.text import fold, normalise
from kg.memory.extraction.entities import TICKET, UNTYPED
from kg.memory.extraction.known import TECHNOLOGY_TYPES
from kg.types.extraction import Entity

PERSON, CODE = "person", "code"
# A mention's confidence says what its type rests on, and the surest mention types the entity.
BY_FORM, KNOWN, DESCRIBED, CUED, BY_MODEL, BY_ROLE, GUESSED, PLAIN = 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6
BEFORE, AFTER = 60, 160
"""The characters around a name in which cues are looked for."""
LONGEST_ACRONYM = 6
MOST_WORDS_OF_A_PERSON = 4

LOWER_CASE_WORD = re.compile(r"(?<![\w./#@`-])[a-z][a-z0-9+#]{1,24}(?![\w/`-]|\.\w)")
TITLE = re.compile(r"\s*+(?:# +)?([^\W\d][\w-]{2,30}) *\n\n")
CODE_SPAN = re.compile(r"`([^`\n]{1,200})`")
IDENTIFIER = re.compile(r"([A-Za-z_][\w-]{1,40}(?:(?:\.|::)[A-Za-z_]\w{0,40}){0,5})(\(\))?")
COMPOUND = re.compile(r"\w[._:]+\w|[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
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


def find_names(
    prose: str, spans: Sequence[tuple[int, int]], lexicon: Lexicon, hints: Mapping[tuple[int, int], str]
) -> list[Entity]:
    """Every mention in these sentences, in order. `hints` are a model's types for stretches of the prose."""
    lower_case = Counter(LOWER_CASE_WORD.findall(prose))
    candidates = [(each, span) for span in spans for each in candidates_in(prose, *span, lexicon)]
    capitalised = Counter(word.lower() for candidate, _ in candidates for word in candidate.words)
    everyday = {word for word, count in capitalised.items() if lower_case[word] >= count}
    defined = set(lexicon.cue("defined_term").findall(prose))
    judged: list[tuple[Candidate, Verdict | None]] = []
    for candidate, (start, stop) in candidates:
        if candidate.name not in defined:
            before = prose[max(start, candidate.start - BEFORE) : candidate.start]
            around = Surroundings(_plain(before), _plain(prose[candidate.end : min(stop, candidate.end + AFTER)]))
            verdict = _judge(candidate, around, lexicon, everyday)
            judged.append((candidate, _with_hint(candidate, around, verdict, hints, lexicon)))
    _type_listed_people(judged, prose, lexicon)
    _type_towns(judged, prose, lexicon)
    # What only its place makes doubtful is a name if the document uses it as one elsewhere.
    sure = {candidate.name for candidate, verdict in judged if verdict}
    sure |= {c.words[at] for c, verdict in judged if verdict and verdict[0] == PERSON for at in (0, -1)}
    found = [
        _entity(prose, candidate.start, candidate.end, verdict or (UNTYPED, PLAIN))
        for candidate, verdict in judged
        if verdict or (candidate.name in sure and _may_repeat(candidate, lower_case))
    ]
    found += [*_code(prose, lexicon), *_of_title(prose, lexicon)]
    if known := TECHNOLOGY_TYPES.keys() & lower_case.keys():
        words = (word for word in LOWER_CASE_WORD.finditer(prose) if word[0] in known)
        found += [_entity(prose, *word.span(), (TECHNOLOGY_TYPES[word[0]], CUED)) for word in words]
    mentions: list[Entity] = []
    for entity in sorted(found, key=lambda entity: (entity.start, -entity.end)):
        if not mentions or mentions[-1].end <= entity.start:
            mentions.append(entity)
    return mentions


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


def _plain(text: str) -> str:
    return re.sub("  +", " ", fold(text).replace(WRAP, "")).replace(" ,", ",")


def _entity(prose: str, start: int, end: int, verdict: Verdict) -> Entity:
    name = " ".join(prose[start:end].split())
    key = name.lower() if name.startswith(".") else normalise(name)
    return Entity(key.replace(",", "").removesuffix("."), name, verdict[0], start, end, verdict[1])


def _may_repeat(candidate: Candidate, lower_case: Mapping[str, int]) -> bool:
    is_placed = candidate.opens or candidate.in_title
    return len(candidate.name) > 1 and not (is_placed and lower_case.get(candidate.name.lower(), 0) > 1)


def _judge(candidate: Candidate, around: Surroundings, lexicon: Lexicon, everyday: Collection[str]) -> Verdict | None:
    """None if nothing here shows that it is a name. The document writes the `everyday` words in lower case."""
    name, words = candidate.name, candidate.words
    is_ordinary = all(_is_common(word, lexicon) for word in words)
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
    if _is_junk(candidate, lexicon):
        return None
    if verdict := _by_form(candidate, around, lexicon):
        return verdict
    if candidate.in_title or lexicon.cue("reference_before").search(around.before):
        return None
    verdict = _by_context(candidate, around, lexicon)
    is_ordinary = all(_is_common(word, lexicon) or word.lower() in everyday for word in words)
    if not _stands_out(candidate, around, lexicon, is_ordinary):
        return None
    is_personal = looks_personal(words, lexicon) and is_unusual(words, lexicon) and len(words) < MOST_WORDS_OF_A_PERSON
    if verdict is None and is_personal and not lexicon.cue("no_person_before").search(around.before):
        return PERSON, GUESSED
    return verdict or (UNTYPED, PLAIN)


def _is_common(word: str, lexicon: Lexicon) -> bool:
    folded = word.lower()
    stems = {folded, folded.removesuffix("s"), folded.partition("-")[0]}
    is_generic = not word.istitle() or "-" in word if stems & lexicon.generic_acronyms else False
    is_plain = word[1:].islower() or word.isupper() or "-" in word or word.islower()
    return is_generic or (is_plain and lexicon.is_ordinary(folded)) or folded.removesuffix("s") in lexicon.peoples


def _is_junk(candidate: Candidate, lexicon: Lexicon) -> bool:
    """Shouting, constants, file names and labels."""
    name, words = candidate.name, candidate.words
    if "_" in name or name.lower().removesuffix("s") in lexicon.peoples:
        return True
    if any("." in word.rstrip(".") and not INITIALS.fullmatch(word) for word in words):
        return name.rpartition(".")[2] not in lexicon.words["domains"]
    if name.isupper() and len(words) > 1:
        return any(len(word) > LONGEST_ACRONYM or _is_common(word, lexicon) for word in words)
    if name.isupper() and name.isalpha():
        return len(name) > LONGEST_ACRONYM or _is_common(name, lexicon)
    return len(words) == 1 and (len(name) <= 2 or (name[-1] == "s" and name[:-1].isupper()) or name.endswith("."))


def _by_form(candidate: Candidate, around: Surroundings, lexicon: Lexicon) -> Verdict | None:
    words = candidate.words
    folded = [word.lower().rstrip(".") for word in words]
    if folded[0] in lexicon.words["numbered"] and words[-1][0].isdigit():
        return "technology/standard", BY_FORM
    if TICKET.fullmatch(candidate.name) and len(words[0].partition("-")[2]) > 2:
        return "ticket", PLAIN
    if candidate.titled and (is_unusual(words[-1:], lexicon) or folded[0] in lexicon.given_names):
        return PERSON, BY_FORM
    if len(words) == 1:
        return None
    linked = next((at for at, word in enumerate(words) if lexicon.cue("continuation").fullmatch(f" {word} ")), 0)
    head, is_person = folded[linked - 1], _is_person(words, around, lexicon)
    if kind := lexicon.heads.get(head) or lexicon.leads.get(folded[0]):
        is_bare = candidate.in_title and all(_is_common(word, lexicon) for word in words)
        return None if is_bare and head not in lexicon.words["legal_forms"] else (kind, BY_FORM)
    if is_person and not (head in lexicon.weak_heads and (len(words) > 2 or lexicon.weak_heads[head] != "place")):
        return PERSON, BY_FORM
    if (kind := lexicon.weak_heads.get(head)) and not candidate.in_title:
        is_definite = kind == "organization" and lexicon.cue("definite_before").search(around.before)
        return (kind, CUED) if is_definite or not all(_is_common(word, lexicon) for word in words) else None
    return None


def _is_person(words: Sequence[str], around: Surroundings, lexicon: Lexicon) -> bool:
    if not looks_personal(words, lexicon):
        return False
    first, last = words[0].lower(), words[-1].lower()
    acts = any(lexicon.cue(cue).match(around.after) for cue in ("person_after", "agent_after"))
    is_cued = acts or bool(lexicon.cue("agent_before").search(around.before))
    if first.partition("-")[0] in lexicon.given_names:
        # "Max Planck" is a person, and "Max Size" is not. Only the sentence can tell.
        if lexicon.is_ordinary(last) and last not in lexicon.words["surnames"]:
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
        return not (name.endswith("s") and _is_common(candidate.words[-1], lexicon))
    if name.isupper() and len(name) == 2:
        return is_subject or around.before.endswith("(")
    if not candidate.opens or not name[1:].islower() or is_subject:
        return True
    is_derived = name.endswith(tuple(lexicon.words["opening_endings"]))
    return not is_derived and bool(lexicon.cue("verb_after").match(around.after))


def abbreviates(short: str, long: str) -> bool:
    """Whether `short` is made of the first letters of the words of `long`, with or without its small words."""
    words = re.findall(r"[^\W_]+", long)
    letters = re.sub(r"\W", "", short).lower()
    capitals = "".join(filter(str.isupper, long)).lower()
    initials = ("".join(word[0] for word in words).lower(), "".join(w[0] for w in words if w[0].isupper()).lower())
    return len(words) > 1 and len(letters) > 1 and letters in (capitals, *initials)


def _with_hint(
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
    is_common = all(_is_common(word, lexicon) for word in candidate.words)
    if verdict is None and (is_common or candidate.in_title) and (hint != PERSON or len(candidate.words) == 1):
        return None
    # A model that was trained on news takes software for a company.
    is_doubtful = hint == "organization" and not lexicon.cue("employer_before").search(around.before)
    if hint == UNTYPED or is_doubtful or (verdict and verdict[1] > GUESSED):
        if verdict == (PERSON, GUESSED) and is_doubtful:
            return UNTYPED, PLAIN
        return verdict or (UNTYPED, PLAIN)
    return hint, BY_MODEL


def _type_listed_people(judged: list[tuple[Candidate, Verdict | None]], prose: str, lexicon: Lexicon) -> None:
    """In a list of people, one whose given name is unknown is a person too."""
    pairs = list(pairwise(range(len(judged))))
    for known, other in (*pairs, *((b, a) for a, b in reversed(pairs))):
        (person, sure), (candidate, verdict) = judged[known], judged[other]
        if sure and sure[0] == PERSON and (verdict is None or verdict[0] == UNTYPED):
            start, stop = min(person.end, candidate.end), max(person.start, candidate.start)
            is_listed = stop - start < BEFORE and lexicon.cue("list_gap").fullmatch(_plain(prose[start:stop]))
            is_given = candidate.words[0].lower() in lexicon.given_names or is_unusual(candidate.words[:1], lexicon)
            if is_listed and is_given and looks_personal(candidate.words, lexicon):
                judged[other] = candidate, (PERSON, CUED)


def _type_towns(judged: list[tuple[Candidate, Verdict | None]], prose: str, lexicon: Lexicon) -> None:
    """Either name of "in Halifax, Nova Scotia" shows that the other is a place."""
    for at, ((town, first), (region, second)) in enumerate(pairwise(judged)):
        if region.start - town.end > BEFORE or _plain(prose[town.end : region.start]) != ", ":
            continue
        if not lexicon.cue("before_region").search(_plain(prose[max(town.start - BEFORE, 0) : town.start])):
            continue
        is_open = (first is None or first[1] < BY_ROLE) and not town.name.isupper()
        if is_open and second and second[0] in ("place/region", "place/country"):
            judged[at] = town, ("place", CUED)
        elif first and first[0].startswith("place") and second == (PERSON, GUESSED):
            is_closed = prose[region.end : region.end + 1] in ",.;)"
            judged[at + 1] = region, ("place", GUESSED) if is_closed else second


def _of_title(prose: str, lexicon: Lexicon) -> Iterator[Entity]:
    """A title of one unusual word is the name of what the document is about, even in lower case."""
    title = TITLE.match(prose)
    if title and not _is_common(title[1], lexicon) and not (title[1].isupper() and len(title[1]) > LONGEST_ACRONYM):
        for mention in re.finditer(rf"(?<![\w./#@-]){re.escape(title[1])}(?![\w/-]|\.\w)", prose):
            yield _entity(prose, *mention.span(), (lexicon.type_of(title[1]) or UNTYPED, PLAIN))


def _code(prose: str, lexicon: Lexicon) -> Iterator[Entity]:
    """The identifiers among the code spans. Values, options, expressions and words such as `name` name nothing."""
    for span in CODE_SPAN.finditer(prose):
        if identifier := IDENTIFIER.fullmatch(prose, *span.span(1)):
            name = identifier[1]
            is_called = identifier[2] and not lexicon.is_ordinary(name.lower())
            if kind := lexicon.type_of(name) if name.lower() in TECHNOLOGY_TYPES else None:
                yield _entity(prose, *identifier.span(1), (kind, KNOWN))
            elif COMPOUND.search(name) or is_called or lexicon.cue("code_noun").match(prose, span.end()):
                yield _entity(prose, *identifier.span(1), (CODE, PLAIN))
