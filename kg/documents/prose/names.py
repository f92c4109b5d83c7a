"""Finding every mention of a name in a document, where one mention may decide another."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from kg.documents.prose.candidates import Candidate, candidates_in
from kg.documents.prose.layout import WRAP
from kg.documents.prose.lexicon import Lexicon
from kg.documents.prose.verdicts import (
    BY_ROLE,
    CUED,
    GUESSED,
    KNOWN,
    LONGEST_ACRONYM,
    PERSON,
    PLAIN,
    Surroundings,
    Usage,
    Verdict,
    is_common,
    is_possible,
    is_unusual,
    judge,
    looks_personal,
    with_hint,
)
from kg.language.text import fold, normalise
from kg.memory.extraction.entities import UNTYPED
from kg.memory.extraction.known import TECHNOLOGY_TYPES
from kg.types.extraction import Entity

CODE = "code"
BEFORE, AFTER = 60, 160
"""The characters around a name in which cues are looked for."""

LOWER_CASE_WORD = re.compile(r"(?<![\w./#@`-])[a-z][a-z0-9+#]{1,24}(?![\w/`-]|\.\w)")
TITLE = re.compile(r"\s*+(?:# +)?([^\W\d][\w-]{2,30}) *\n\n")
BELOW_TITLE = re.compile(r" *\n\s++(?:\d\. +)?(?:\((?:[^()]|\([^()]{0,100}\)){1,200}\)\s++)?")
SHORT_HEADING = re.compile(r"^#+ +(\S+(?: \S+){0,5}) *$", re.MULTILINE)
CODE_SPAN = re.compile(r"`([^`\n]{1,200})`")
IDENTIFIER = re.compile(r"([A-Za-z_][\w-]{1,40}(?:(?:\.|::)[A-Za-z_]\w{0,40}){0,5})(\(\))?")
COMPOUND = re.compile(r"\w[._:]+\w|[a-z][A-Z]|[A-Z]{2}[a-z]{2}")


def find_names(
    prose: str, spans: Sequence[tuple[int, int]], lexicon: Lexicon, hints: Mapping[tuple[int, int], str]
) -> list[Entity]:
    """Every mention in these sentences, in order. `hints` are a model's types for stretches of the prose.

    One with a confidence of 0 may be no name at all, and is kept only if a relation is stated of it.
    """
    lower_case = Counter(LOWER_CASE_WORD.findall(prose))
    candidates = [(each, span) for span in spans for each in candidates_in(prose, *span, lexicon)]
    capitalised = Counter(word.lower() for candidate, _ in candidates for word in candidate.words)
    everyday = {word for word, count in capitalised.items() if lower_case[word] >= count}
    usage = Usage(everyday, Counter(candidate.name for candidate, _ in candidates))
    defined = set(lexicon.cue("defined_term").findall(prose))
    judged: list[tuple[Candidate, Verdict | None]] = []
    possible: set[Candidate] = set()
    for candidate, (start, stop) in candidates:
        if candidate.name not in defined:
            before = prose[max(start, candidate.start - BEFORE) : candidate.start]
            around = Surroundings(_plain(before), _plain(prose[candidate.end : min(stop, candidate.end + AFTER)]))
            if start == spans[0][0] and (definition := _definition(candidate, prose, lexicon)):
                candidate, around = replace(candidate, in_title=False, opens=False), definition
            verdict = judge(candidate, around, lexicon, usage)
            if verdict is None and is_possible(candidate, around, lexicon, usage):
                possible.add(candidate)
            judged.append((candidate, with_hint(candidate, around, verdict, hints, lexicon)))
    _type_listed_people(judged, prose, lexicon)
    _type_towns(judged, prose, lexicon)
    # What only its place makes doubtful is a name if the document uses it as one elsewhere.
    sure = {candidate.name for candidate, verdict in judged if verdict}
    sure |= {c.words[at] for c, verdict in judged if verdict and verdict[0] == PERSON for at in (0, -1)}
    found = []
    for candidate, verdict in judged:
        is_repeated = candidate.name in sure and _may_repeat(candidate, lower_case)
        if verdict or is_repeated or candidate in possible:
            found.append(_entity(prose, candidate.start, candidate.end, verdict or (UNTYPED, PLAIN * is_repeated)))
    found += [*_code(prose, lexicon), *_of_title(prose, lexicon), *_of_headings(prose, lexicon)]
    if known := TECHNOLOGY_TYPES.keys() & lower_case.keys():
        words = (word for word in LOWER_CASE_WORD.finditer(prose) if word[0] in known)
        found += [_entity(prose, *word.span(), (TECHNOLOGY_TYPES[word[0]], CUED)) for word in words]
    mentions: list[Entity] = []
    for entity in sorted(found, key=lambda entity: (entity.start, -entity.end, -entity.confidence)):
        if not mentions or mentions[-1].end <= entity.start:
            mentions.append(entity)
    return mentions


def _definition(title: Candidate, prose: str, lexicon: Lexicon) -> Surroundings | None:
    """A title with "A parser for …" below it is a name, and that sentence says of what."""
    below = BELOW_TITLE.match(prose, title.end)
    if not below or prose[: title.start].strip("# \n"):
        return None
    sentence = _plain(prose[below.end() : below.end() + AFTER])
    words = lexicon.data["definition"]
    return (
        Surroundings(words["before"], words["after"] + sentence) if lexicon.cue("definition").match(sentence) else None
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
    if title and not is_common(title[1], lexicon) and not (title[1].isupper() and len(title[1]) > LONGEST_ACRONYM):
        for mention in re.finditer(rf"(?<![\w./#@-]){re.escape(title[1])}(?![\w/-]|\.\w)", prose):
            yield _entity(prose, *mention.span(), (lexicon.type_of(title[1]) or UNTYPED, PLAIN))


def _of_headings(prose: str, lexicon: Lexicon) -> Iterator[Entity]:
    """The title, or a heading above a definition, may be the name of what is described below it."""
    for heading in SHORT_HEADING.finditer(prose):
        words, below = heading[1].split(), BELOW_TITLE.match(prose, heading.end(1))
        is_defined = below and lexicon.cue("definition").match(_plain(prose[below.end() : below.end() + AFTER]))
        is_capitalised = all(not word.islower() or word in lexicon.words["small_words"] for word in words)
        is_label = lexicon.cue("no_name_of").match(fold(heading[1])) or (
            len(words) == 1 and is_common(words[0], lexicon)
        )
        if (is_defined or not heading.start()) and is_capitalised and not is_label and "`" not in heading[1]:
            yield _entity(prose, *heading.span(1), (UNTYPED, 0))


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
