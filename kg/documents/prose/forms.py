"""Joining the forms of one name within a document: "Guido van Rossum", "van Rossum" and "Guido"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from kg.documents.prose.candidates import abbreviates
from kg.documents.prose.layout import WRAP
from kg.documents.prose.lexicon import Lexicon
from kg.documents.prose.names import CODE
from kg.documents.prose.verdicts import PERSON
from kg.memory.extraction.entities import UNTYPED
from kg.types.extraction import Entity

CITY = "place/city"
LONGEST_GAP = 40
# Two letters are the initials of too many names, unless the document says whose they are.
SHORTEST_UNSTATED_ACRONYM = 3


def joined(mentions: Sequence[Entity], prose: str, lexicon: Lexicon) -> list[Entity]:
    """The mentions, each with the key of its name's main form and the type of that name's surest mention."""
    surest = _surest(_unplaced(mentions, prose, lexicon))
    fuller: dict[str, set[str]] = defaultdict(set)
    for short, full in (*_of_people(surest, lexicon), *_of_companies(surest, lexicon), *_acronyms(surest)):
        if short != full and short in surest:
            fuller[short].add(full)
    # A form that two names share, as a surname may be, stays by itself.
    main = {short: next(iter(roots)) for short in fuller if len(roots := _roots(short, fuller)) == 1}
    main |= dict(_stated(mentions, prose, lexicon))
    # Other documents call JSON by that name without spelling it out, and must lead to the same entity.
    for short, full in list(main.items()):
        if surest[short].name.isupper() and lexicon.type_of(surest[short].name) and main.get(short) == full:
            main = {form: short if key == full else key for form, key in main.items() if form != short} | {full: short}
    keyed = [replace(mention, key=_followed(mention.key, main)) for mention in mentions]
    types = _surest(keyed)
    return [replace(mention, type=types[mention.key].type) for mention in keyed]


def _unplaced(mentions: Sequence[Entity], prose: str, lexicon: Lexicon) -> list[Entity]:
    """A city may be a surname, as Lima is, in a document where nothing happens in it."""
    cities = [mention for mention in mentions if mention.type == CITY]
    placed = {
        m.key for m in cities if lexicon.cue("locative_before").search(prose, max(m.start - LONGEST_GAP, 0), m.start)
    }
    return [replace(m, type=UNTYPED) if m.type == CITY and m.key not in placed else m for m in mentions]


def _surest(mentions: Sequence[Entity]) -> dict[str, Entity]:
    ranked = sorted(mentions, key=lambda mention: (mention.type != UNTYPED, mention.confidence, -mention.start))
    return {mention.key: mention for mention in ranked}


def _roots(key: str, fuller: Mapping[str, set[str]]) -> set[str]:
    """The fuller forms that have none themselves. Every form of a name leads to its fullest directly."""
    return {full for full in fuller[key] if full not in fuller}


def _followed(key: str, main: Mapping[str, str]) -> str:
    return main.get(step := main.get(key, key), step)


def _of_people(names: Mapping[str, Entity], lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    for key, entity in names.items():
        if entity.type != PERSON or len(words := key.split()) < 2:
            continue
        particle = next((at for at, word in enumerate(words) if at and word in lexicon.words["particles"]), -1)
        first, surname = words[0], " ".join(words[particle:])
        forms = {first, words[-1], surname, f"{first} {surname}", f"{first[0]}. {surname}"}
        if middle := words[1:particle]:
            initials = " ".join(f"{word[0]}." for word in middle)
            forms |= {f"{first} {initials} {surname}", f"{first[0]}. {initials} {surname}"}
        # The Ada of "Ada is a language" is not Ada Lovelace.
        yield from ((form, key) for form in forms if form in names and names[form].type in (PERSON, UNTYPED))


def _of_companies(names: Mapping[str, Entity], lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    by_stem = defaultdict(list)
    for key, entity in names.items():
        if entity.type.startswith("organization") and len(words := key.split()) > 1:
            while len(words) > 1 and words[-1].rstrip(".") in lexicon.words["legal_forms"]:
                words.pop()
            by_stem[" ".join(words)].append(key)
            # "Sun Microsystems" goes by "Sun". The Python of "Python Software Foundation" is another thing.
            if entity.type in ("organization/company", "organization/school") and len(words) == 2:
                by_stem[words[0]].append(key)
    for stem, keys in by_stem.items():
        is_one = len({tuple(w for w in key.split() if w not in lexicon.words["legal_forms"]) for key in keys}) == 1
        if is_one:
            full = max(keys, key=lambda key: (len(key), key))
            is_same = stem in names and names[stem].type.startswith(("organization", UNTYPED))
            yield from ((form, full) for form in (*keys, *([stem] if is_same else [])))


def _acronyms(names: Mapping[str, Entity]) -> Iterator[tuple[str, str]]:
    for key, entity in names.items():
        if entity.type not in (PERSON, CODE) and " " in key:
            short = "".join(word[0] for word in entity.name.split() if word[0].isupper()).lower()
            if len(short) >= SHORTEST_UNSTATED_ACRONYM and short in names and names[short].name.isupper():
                yield short, key


def _stated(mentions: Sequence[Entity], prose: str, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """ "Python Software Foundation (PSF)", the same the other way round, and "Robert Lee, aka Bob"."""
    for first, second in pairwise(mentions):
        if second.start - first.end > LONGEST_GAP or first.key == second.key:
            continue
        gap = prose[first.end : second.start].replace(WRAP, "")
        if lexicon.cue("other_name").fullmatch(gap):
            short, full = sorted((first, second), key=lambda mention: len(mention.key))
            is_closed = prose[second.end : second.end + 1] in ')"”,;'
            # An organisation's acronym may come from its name in another language.
            is_acronym = first.type.startswith("organization") and second.type == UNTYPED and second.name.isupper()
            if lexicon.cue("stated_name").search(gap) or (
                is_closed and (is_acronym or _shortens(short.name, full.name))
            ):
                yield short.key, full.key


def _shortens(short: str, full: str) -> bool:
    """By initials, or by some of its letters in their order: "Kubernetes (K8s)"."""
    letters = iter(full.lower())
    is_within = short[0] == full[0] and all(letter in letters for letter in short.lower() if letter.isalpha())
    return abbreviates(short, full) or (" " not in short and is_within)
