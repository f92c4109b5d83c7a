"""Finding the relations that a document's sentences state between its names."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Any

from kg.documents.prose.layout import LONGEST_SENTENCE
from kg.documents.prose.lexicon import Lexicon
from kg.documents.prose.outlines import OTHER, Outline, letter_of, outline_of
from kg.documents.prose.subjects import Subjects, Topic
from kg.documents.prose.verdicts import BY_ROLE, PERSON, PLAIN, is_unusual, looks_personal
from kg.language.languages import spans_of
from kg.memory.extraction.entities import UNTYPED
from kg.types.extraction import Entity, Relation

STATED, BY_PRONOUN, LIKELIEST = 0.8, 0.7, 0.6
"""The confidence where the sentence names both ends, where an earlier one names the subject, and for a guess."""
# What each kind of place can lie in. A region may be a state or a continent.
PLACES = {
    "place/city": ("place/region", "place/country"),
    "place/region": ("place/country",),
    "place/country": ("place/region",),
}
MOST_OBJECTS = 20
PARTICIPLES = ("passive", "state")
REVERSED = ("passive", "inverse", "listing", "converse")
WORDINGS = ("verb", "passive", "state", "inverse", "noun")


@dataclass(frozen=True, slots=True)
class Rule:
    """One type of relation, as a language's data file words it."""

    type: str
    data: Mapping[str, Any]
    wordings: Mapping[str, re.Pattern[str]]
    beside: Sequence[re.Pattern[str]]

    def admits(self, source: Entity, target: Entity) -> bool:
        fits = letter_of(source) in self.data["from"] and letter_of(target) in self.data["to"]
        if target.type not in (self.data.get("only", target.type), UNTYPED):
            return False
        if self.data.get("wider") and source.type in PLACES and target.type in PLACES:
            fits = fits and target.type in PLACES[source.type]
        return fits and source.key != target.key


Stated = tuple[Entity, Rule, Entity, float]


@cache
def _rules(lexicon: Lexicon) -> list[Rule]:
    rules = []
    for kind, data in lexicon.data["relations"].items():
        sources = {wording: data[wording] for wording in WORDINGS if wording in data}
        beside = list(data.get("beside", ()))
        if noun := sources.get("noun"):
            of = data.get("of", "of")
            sources["noun"] = f"(?:{noun})(?: and (?:<modifier> )?<modifier>)? (?:{of})"
            shapes = list(lexicon.data["nouns"])
            if letters := data.get("attributive"):
                shapes.append(lexicon.data["attributive"].replace("LETTERS", f"[{letters}]"))
            *filled, sources["listing"] = (
                shape.replace("NOUN", f"(?:{noun})").replace("OF", f"(?:{of})")
                for shape in (*shapes, lexicon.data["listing"])
            )
            beside += filled
        if converse := data.get("converse"):
            sources["converse"] = f"(?:{converse}) (?:{data['of']})"
        wordings = {
            wording: lexicon.compile(rf"(?:(?<![\w-])|(?=, ))(?:{source}) (?!<date>)")
            for wording, source in sources.items()
        }
        rules.append(Rule(kind, data, wordings, [lexicon.compile(source) for source in beside]))
    return rules


def find_relations(
    prose: str, spans: Sequence[tuple[int, int]], mentions: Sequence[Entity], lexicon: Lexicon
) -> tuple[list[Entity], list[Relation]]:
    """The relations in these sentences, and the mentions with the types that follow from them. All are in order."""
    starts, topic = [mention.start for mention in mentions], Topic()
    relations: list[Relation] = []
    types: dict[str, str] = {}
    for start, stop in spans:
        inside = [m for m in mentions[bisect_left(starts, start) : bisect_left(starts, stop)] if m.end <= stop]
        is_named = len(inside) == 1 and " ".join(prose[start:stop].strip("# `").split()) == inside[0].name
        if prose[start] == "#" or (is_named and prose.startswith("\n\n", stop)):
            topic = Topic(thing=inside[0], heading=inside[0], section=inside[0]) if is_named else Topic()
        elif stop - start > LONGEST_SENTENCE or not (inside or topic.thing or topic.person or topic.heading):
            topic = Topic(by_letter=topic.by_letter, section=topic.section)
        else:
            outline = outline_of(prose, start, stop, inside, lexicon).defining(topic.heading, lexicon)
            subjects = Subjects(outline, topic, lexicon)
            for source, rule, target, most in _stated(outline, subjects, lexicon) if outline.names else ():
                confidence = min(most, STATED if source in inside and target in inside else BY_PRONOUN)
                relations.append(Relation(source.key, rule.type, target.key, confidence, start, stop))
                types = dict(_roles(source, rule, target, lexicon)) | types
            topic = subjects.next_topic()
    typed = [replace(m, type=types[m.key], confidence=BY_ROLE) if m.key in types else m for m in mentions]
    # What might be a name or not is one if something is stated of it.
    related = {key for relation in relations for key in (relation.source, relation.target)}
    typed = [replace(m, confidence=m.confidence or PLAIN) for m in typed if m.confidence or m.key in related]
    return typed, list(dict.fromkeys(relations))


def _roles(source: Entity, rule: Rule, target: Entity, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Whoever works somewhere is a person, and where they work is an organisation."""
    for entity, kind in zip((source, target), rule.data.get("types", (None, None)), strict=True):
        if entity.type != UNTYPED:
            continue
        words = entity.name.split()
        is_agent = entity is source and rule.data["from"].startswith("PON")
        if is_agent and looks_personal(words, lexicon) and is_unusual(words, lexicon):
            yield entity.key, PERSON
        elif kind:
            yield entity.key, kind


def _stated(outline: Outline, subjects: Subjects, lexicon: Lexicon) -> Iterator[Stated]:
    """Nothing of a question, and nothing after an "if"."""
    text = outline.text
    if text.endswith("?") or (len(outline.names) < 2 and not subjects.may_refer_back()):
        return
    doubt = lexicon.cue("unasserted").search(text)
    stop = doubt.start() if doubt else len(text)
    taken: set[tuple[int, str, str]] = set()
    for rule in _rules(lexicon):
        for at, source, target, confidence in _by_rule(rule, outline, stop, subjects, lexicon):
            # "created" is a wording of two rules, and the first that fits has it.
            if rule.admits(source, target) and (at, source.key, target.key) not in taken:
                taken.add((at, source.key, target.key))
                yield source, rule, target, confidence


def _by_rule(
    rule: Rule, outline: Outline, stop: int, subjects: Subjects, lexicon: Lexicon
) -> Iterator[tuple[int, Entity, Entity, float]]:
    for wording, pattern in rule.wordings.items():
        for match in _overlapping(pattern, outline.text, stop):
            if not (objects := _objects(outline, match.end(), rule, lexicon)):
                continue
            found, confidence = _subjects(wording, match, outline, subjects), STATED
            if not found and rule.data.get("telling") and wording in PARTICIPLES:
                found, confidence = subjects.likeliest(match.start()), LIKELIEST
            for pair in product(found, objects):
                source, target = reversed(pair) if wording in REVERSED else pair
                yield match.start(), source, target, confidence
    for pattern in rule.beside if len(outline.names) > 1 else ():
        for match in _overlapping(pattern, outline.text, stop):
            ends = spans_of(match)
            yield match.start(), outline.names[ends["from"].start], outline.names[ends["to"].start], STATED


def _subjects(wording: str, match: re.Match[str], outline: Outline, subjects: Subjects) -> Sequence[Entity]:
    if wording == "listing":
        named = spans_of(match).get("to")
        owner = outline.names[named.start] if named else subjects.owner
        return [owner] if owner else ()
    if wording in ("noun", "converse"):
        return subjects.of_noun(match.start())
    return subjects.of_verb(match.start(), is_participle=wording in PARTICIPLES)


def _overlapping(pattern: re.Pattern[str], text: str, stop: int) -> Iterator[re.Match[str]]:
    at = 0
    while (match := pattern.search(text, at)) and match.start() < stop:
        yield match
        at = match.start() + 1


def _objects(outline: Outline, at: int, rule: Rule, lexicon: Lexicon) -> list[Entity]:
    """The name that starts here, and those that are listed with it."""
    text, cue = outline.text, lexicon.cue
    if lead := cue("others").match(text, at) or cue("examples").match(text, at):
        at = lead.end()
    found: list[Entity] = []
    listed, separator = 0, ""
    while len(found) < MOST_OBJECTS and (item := cue("object").match(text, at)):
        name, is_indefinite = outline.names[item.start("name")], cue("indefinite").match(item[0])
        # "wrote a T program" does not say who wrote T, and in "uses T, and T is" a new clause begins.
        if is_indefinite and (found or not rule.data.get("loose")):
            break
        if found and cue("verb_first").match(item[0]):
            break
        if found and (cue("new_clause").match(text, item.end()) or not _is_like(name, found[0])):
            break
        found.append(name)
        listed = len(found) if separator.strip() != "," else listed
        affiliation = cue("after_object").match(text, item.end())
        if not (following := cue("separator").match(text, affiliation.end() if affiliation else item.end())):
            break
        # Two names are not joined by a comma and "and": there an aside has ended, or a new clause begins.
        if len(found) == 1 and not affiliation and following[0].startswith(",") and following[0].strip() != ",":
            break
        at, separator = following.end(), following[0]
        listed = len(found) if separator.strip() != "," else listed
    # Commas alone make a list only from the third name on: the second may just explain the first.
    return found if len(found) > listed + 1 else found[:listed]


def _is_like(name: Entity, first: Entity) -> bool:
    letters = {letter_of(name), letter_of(first)} - {OTHER}
    return len(letters) < 2 or letters in ({"P", "O"}, {"O", "T"})
