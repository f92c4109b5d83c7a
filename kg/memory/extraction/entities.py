"""Finds the names in a text, and tells their type from their form and the words around them."""

import re

from kg.language import Language
from kg.language.files import any_of
from kg.language.text import fold, normalise
from kg.language.times.tokens import vocabulary
from kg.memory.extraction.known import TECHNOLOGY_TYPES, countries, technology
from kg.memory.extraction.own_words import without_blocks, without_links
from kg.types.extraction import Entity

UNTYPED = "name"
CONTEXT = 40
"""The characters before a name in which a cue is looked for."""
LONGEST_ACRONYM = 5

CAPITAL = "[" + "".join(filter(str.isupper, map(chr, range(0x530)))) + "]"
JOIN = rf"(?:-(?!{any_of('name_suffix')})|[.&]|['’](?={CAPITAL}))"
NAME_WORD = rf"[a-z]{{0,2}}{CAPITAL}\w{{0,40}}+(?:{JOIN}\w{{1,40}}+){{0,3}}+(?:\+\+|#)?"
INITIALS = rf"(?:{CAPITAL}\.){{2}} "
CANDIDATE = re.compile(
    r"`(?P<code>[^`\s][^`\n]{0,58}[^`\s])`"
    r"|(?<![\w@./\\#=-])(?:"
    r"@(?!(?:all|here|channel|everyone)\b)(?P<person>[^\W\d][\w.-]{0,30}\w)"
    rf"|(?P<run>(?:{INITIALS})?{NAME_WORD}(?: (?:(?:{any_of('name_particle')}|&) )?{NAME_WORD}){{0,5}})"
    r"(?![\w/=\\])"
    r")"
)
TICKET = re.compile(r"(?!UTF|ISO|SHA|GPT|COVID|AES|RSA)[A-Z]{2,10}-\d{1,7}(?:-\d{1,7})?")
LOWER_CASE_WORD = re.compile(r"(?<![\w./#@-])[a-z][a-z0-9+#]{1,14}(?![\w/-]|\.\w)")
RUN_WORD = re.compile(r"\S+")
SENTENCE_OPENING = re.compile(r"(?:^|[.!?:;\n…>|•–—]|(?<!\w)-|- )[^\w,]{0,6}$|[(\[*]$")
ADDRESS = re.compile(r"(\S{1,30}), ")
CUES = (
    ("company_before", "organization/company"),
    ("place_before", "place"),
    ("software_before", "technology/software"),
    ("person_before", "person"),
)


def find_entities(text: str, language: Language) -> list[Entity]:
    """Every mention, in the order of the text. Code blocks, quoted lines and links are left out."""
    visible = without_links(without_blocks(text))
    folded = fold(visible)
    found: list[Entity] = []
    doubtful: list[Entity] = []
    for match in CANDIDATE.finditer(visible):
        if (kind := str(match.lastgroup)) != "run":
            found.append(_entity(text, *match.span(kind), kind, 0.9))
        elif folded[slice(*match.span())] not in language.common_words and (span := _name_in(match, folded, language)):
            entity = _judge(visible, folded, *span, language)
            (found if entity.confidence else doubtful).append(entity)
    # A word that only opens a sentence is a name if the text uses it as one elsewhere.
    sure = {entity.key: entity for entity in found}
    found += [_entity(text, e.start, e.end, sure[e.key].type, 0.6) for e in doubtful if e.key in sure]
    if known := TECHNOLOGY_TYPES.keys() & LOWER_CASE_WORD.findall(visible):
        words = (word for word in LOWER_CASE_WORD.finditer(visible) if word[0] in known)
        found += [_entity(text, *word.span(), TECHNOLOGY_TYPES[word[0]], 0.8) for word in words]
    found += [alias for entity in found if (alias := _alias(entity, text, folded, language))]
    entities: list[Entity] = []
    for entity in sorted(found, key=lambda entity: (entity.start, -entity.end, -entity.confidence)):
        if not entities or entity.start >= entities[-1].end:
            entities.append(entity)
    return entities


def alias_span(entity: Entity, folded: str, language: Language) -> tuple[int, int] | None:
    """Where another name for the entity follows it: "Kubernetes (k8s)", "Robert, aka Bob"."""
    if not (match := language.cue("alias").match(folded, entity.end)):
        return None
    other = match["stated"] or match["bracketed"]
    is_stated = language.cue("same_as").search(match[0], 0, len(match[0]) - len(other))
    short, long = sorted((other, entity.key), key=len)
    if other in language.common_words or short == long or not (is_stated or _abbreviates(short, long)):
        return None
    return match.span("stated" if match["stated"] else "bracketed")


def _abbreviates(short: str, long: str) -> bool:
    letters = iter(long)
    return " " not in short and short[0] == long[0] and all(each in letters for each in short if each.isalpha())


def _alias(entity: Entity, text: str, folded: str, language: Language) -> Entity | None:
    span = alias_span(entity, folded, language)
    return _entity(text, *span, entity.type, 0.85) if span else None


def _entity(text: str, start: int, end: int, kind: str, confidence: float) -> Entity:
    return Entity(normalise(text[start:end]), text[start:end], kind, start, end, confidence)


def _name_in(run: re.Match[str], folded: str, language: Language) -> tuple[int, int] | None:
    """A run of capitalised words without the ordinary ones at its ends: "Thanks Ana I" holds "Ana"."""
    words = list(RUN_WORD.finditer(folded, *run.span("run")))
    while words and _is_ordinary(words[-1][0], language):
        words.pop()
    if len(words) > 1 and _only_opens_sentence(words, run.string, folded, language):
        words.pop(0)
    while words and _is_ordinary(words[0][0], language) and words[0][0] not in language.data["name_openings"]:
        words.pop(0)
    return (words[0].start(), words[-1].end()) if words else None


def _is_ordinary(word: str, language: Language) -> bool:
    tables = vocabulary(language).words
    return len(word) < 2 or word in language.common_words or word in tables["weekday"] or word in tables["month"]


def _only_opens_sentence(words: list[re.Match[str]], text: str, folded: str, language: Language) -> bool:
    """Whether the first word is no part of the name. "Install Ledger now" names one word, "Ilse Varga is here" two."""
    first, second = (text[slice(*word.span())] for word in words[:2])
    if (
        not _opens_sentence(folded, words[0].start())
        or not first[1:].islower()
        or second.islower()
        or technology(first)
    ):
        return False
    is_subject = any(language.cue(cue).match(folded, words[-1].end()) for cue in ("subject_after", "person_after"))
    return not is_subject or bool(language.cue("inflected").search(first[3:]))


def _opens_sentence(folded: str, start: int) -> bool:
    return bool(SENTENCE_OPENING.search(folded, max(0, start - 8), start))


def _judge(text: str, folded: str, start: int, end: int, language: Language) -> Entity:
    """The name with its type. The confidence is 0 where its capital may have another reason."""
    name, key = text[start:end], folded[start:end]
    if kind := technology(key) or ("place/country" if key in countries() else None):
        return _entity(text, start, end, kind, 0.9)
    if TICKET.fullmatch(name):
        return _entity(text, start, end, "ticket", 0.9)
    is_shouted = name.isupper() and (len(name) > LONGEST_ACRONYM and name.replace(" ", "").isalpha())
    if is_shouted or (name.isupper() and text[max(0, start - 12) : end + 12].isupper()):
        return _entity(text, start, end, UNTYPED, 0)
    if kind := _cued_type(folded, start, end, language):
        return _entity(text, start, end, kind, 0.8)
    if len(name.removesuffix("s")) == 2 and name[:2].isupper():  # OS, PCs and GB are ordinary nouns
        return _entity(text, start, end, UNTYPED, 0)
    if " " in name or not name[1:].islower() or any(map(str.isdigit, name)):
        return _entity(text, start, end, UNTYPED, 0.7)
    # In "emil, Try the other cable" the sentence begins after the person addressed.
    addressed = ADDRESS.fullmatch(folded, 0, start) if folded[end : end + 1] == " " else None
    opens = _opens_sentence(folded, start) or (addressed and addressed[1] not in language.common_words)
    is_plain = opens or language.data["capitalises_nouns"]
    is_cued = language.cue("name_before").search(folded, max(0, start - CONTEXT), start) or language.cue(
        "relation_after"
    ).match(folded, end)
    return _entity(text, start, end, UNTYPED, 0 if is_plain and not is_cued else 0.6)


def _cued_type(folded: str, start: int, end: int, language: Language) -> str | None:
    *rest, last = folded[start:end].split()
    if rest:
        for kind, endings in language.data["name_endings"].items():
            if last in endings.split():
                return str(kind)
    for cue, kind in CUES:
        if language.cue(cue).search(folded, max(0, start - CONTEXT), start):
            return kind
    return "person" if language.cue("person_after").match(folded, end) else None
