"""From a question's words to the words and people of the index that they stand for."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise

import numpy as np

from kg.language import Language
from kg.memory.recall.entries import kind_word
from kg.memory.recall.names import Roster
from kg.memory.recall.question import MOST_TERMS, NAME_OR_DATE_WORD, RecallQuestion
from kg.search.embedders import Vectors, unit_rows
from kg.search.lexicon import Lexicon, Thesaurus
from kg.search.matching import Term
from kg.search.ranking import Name, SearchQuestion
from kg.search.scope import Scope
from kg.search.text import stems, words
from kg.search.wording import Wording

# How well another word stands for one of the question.
SAME_ROOT = 0.6
RESPELLING = 0.8
STATED_KIND = 0.5
LINKED_ENTITY = 0.5
# Of the vector of a question that is only a name, what is left without the name is rounding.
LEAST_LEFT = 0.1


@dataclass(frozen=True, slots=True)
class Meaning:
    """The vectors of a question and of each of its words."""

    thesaurus: Thesaurus
    vector: Vectors
    word_vectors: Vectors


@dataclass(frozen=True, slots=True)
class Clues:
    """What the embedder and the store add to a question."""

    meaning: Meaning | None
    roster: Roster
    nicknames: Sequence[tuple[int, str]]
    links: Sequence[tuple[str, str, str]]


def resolve(
    asked: RecallQuestion, clues: Clues, wording: Wording, scope: Scope, asker: frozenset[int]
) -> SearchQuestion:
    meaning, speakers, lexicon = clues.meaning, scope.speakers(), wording.lexicon
    names = _names(asked, clues, lexicon, scope, speakers)
    related = meaning.thesaurus.related(meaning.word_vectors, scope.vocabulary()) if meaning else None
    linked = _linked_words(clues.links, asked)
    joined = _joined_forms(asked, lexicon)
    terms = []
    for at, (word, weight) in enumerate(asked.words.items()):
        forms = _forms(word, asked, lexicon)
        if word in names:
            terms.append(Term(NAME_OR_DATE_WORD, forms))
            continue
        kinds = _by_id({kind_word(kind): STATED_KIND for kind in asked.kinds[word]}, lexicon)
        graph = _by_id(linked[word], lexicon) | kinds
        respellings = partial(_respellings, word, lexicon)
        forms = joined[word] | forms
        only_in = {form: mask for form, mask in _foreign_forms(word, asked, wording).items() if form not in forms}
        forms |= dict.fromkeys(only_in, 1.0)
        terms.append(Term(weight, forms, respellings, related[at] if related else {}, graph, kinds, only_in))
    vector = _apart_from(meaning, [word in names for word in asked.words]) if meaning else None
    self_named = [Name(asker & speakers, is_asker=True)] if asked.of_self and asker & speakers else []
    return SearchQuestion(
        terms=terms,
        readings=list(_readings(asked, names)),
        topic_words=sum(term.weight > NAME_OR_DATE_WORD for term in terms),
        names=_distinct([*names.values(), *self_named]),
        spans=asked.spans,
        asks_when=asked.when,
        now=asked.now,
        model=meaning.thesaurus.model if meaning else "",
        vector=vector,
    )


def _readings(asked: RecallQuestion, names: Collection[str]) -> Iterator[list[int]]:
    """Beside a word that means something, "anyone" or "thing" does not make a message bear on the question."""
    borrowed = frozenset[str]().union(*asked.earlier)
    for turn in asked.earlier or [frozenset()]:
        own = {word: at for at, word in enumerate(asked.words) if word in turn or word not in borrowed}
        common = own.keys() & asked.language.common_words
        has_topic = any(asked.words[word] > NAME_OR_DATE_WORD for word in own.keys() - common - set(names))
        yield [at for word, at in own.items() if not (has_topic and word in common)]


def _apart_from(meaning: Meaning, are_names: Sequence[bool]) -> Vectors | None:
    """People do not say their own names. With them in it, a question is nearest to the messages that greet them."""
    vector = meaning.vector
    for name in meaning.word_vectors[np.array(are_names, np.bool_)]:
        vector = vector - (vector @ name) * name
    return unit_rows(vector[None])[0] if np.linalg.norm(vector) > LEAST_LEFT else None


def _names(
    asked: RecallQuestion, clues: Clues, lexicon: Lexicon, scope: Scope, speakers: frozenset[int]
) -> dict[str, Name]:
    """The words of the question that name a speaker."""
    nicknames = defaultdict(set)
    for person, nickname in clues.nicknames:
        for word in words(nickname)[:1]:
            nicknames[word].add(person)
    names = {}
    for word in asked.possible_names:
        capital = word in asked.capitals
        spellings = frozenset(_by_id({word: 1, f"{word}'s": 1}, lexicon))
        people = (clues.roster.called(word, capital=capital) | nicknames[word]) & speakers
        if not people and word in asked.words and (alike := clues.roster.resembling(word) & speakers):
            # Written small, it is a name only if it is no word that anyone uses: "car" is not Carol.
            people = alike if capital or not len(scope.find(spellings)[1]) else people
        if people:
            names[word] = Name(people, spellings)
    return names


def _distinct(names: Iterable[Name]) -> list[Name]:
    """A first name and a surname that fit the same person are one name."""
    found: list[Name] = []
    for name in names:
        if found and (both := found[-1].people & name.people):
            found[-1] = Name(both, found[-1].words | name.words)
        else:
            found.append(name)
    return found


def _forms(word: str, asked: RecallQuestion, lexicon: Lexicon) -> dict[int, float]:
    forms = dict.fromkeys(lexicon.relatives(word, asked.searched_in), SAME_ROOT)
    for form in (word, *_irregular_forms(asked.language).get(stems([word], asked.language.stemmer)[0], ())):
        forms |= dict.fromkeys(lexicon.forms(form, asked.searched_in), 1.0)
    return forms | dict.fromkeys(lexicon.numerals(word), 1.0)


def _foreign_forms(word: str, asked: RecallQuestion, wording: Wording) -> dict[int, int]:
    """The word's forms in the other languages that are spoken, each with a mask of the languages that have it."""
    masks: defaultdict[int, int] = defaultdict(int)
    for language in wording.spoken:
        if language is not asked.searched_in:
            for form in wording.lexicon.forms(word, language):
                masks[form] |= 1 << language.number
    return masks


def _joined_forms(asked: RecallQuestion, lexicon: Lexicon) -> defaultdict[str, dict[int, float]]:
    """Two words of a question may have been said as one: "road trip", "check-up"."""
    joined: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for pair in pairwise(words(asked.text)[:MOST_TERMS]):
        if (keywords := asked.words.keys() & pair) and min(map(len, pair)) > 1:
            forms = dict.fromkeys(lexicon.forms("".join(pair), asked.searched_in), RESPELLING)
            for word in keywords:
                joined[word] |= forms
    return joined


def _respellings(word: str, lexicon: Lexicon) -> dict[int, float]:
    return dict.fromkeys(lexicon.respellings(word), RESPELLING)


def _linked_words(links: Sequence[tuple[str, str, str]], asked: RecallQuestion) -> defaultdict[str, dict[str, float]]:
    """One step through the graph from each entity that the question names. A hub's edges say little."""
    degrees = Counter(entity for entity, _, _ in set(links))
    linked: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for entity, edge, other in links:
        theirs = [word for word in words(other) if word not in asked.searched_in.stop_words and word not in asked.words]
        strength = 1.0 if edge == "alias" else LINKED_ENTITY / math.sqrt(degrees[entity])
        for word in words(entity):
            linked[word] |= {their: max(strength / len(theirs), linked[word].get(their, 0)) for their in theirs}
    return linked


def _by_id(strengths: Mapping[str, float], lexicon: Lexicon) -> dict[int, float]:
    return {word_id: strength for word, strength in strengths.items() if (word_id := lexicon.id_of(word))}


@cache
def _irregular_forms(language: Language) -> dict[str, list[str]]:
    families = [words(family) for family in language.data.get("irregular", ())]
    return {stem: family for family in families for stem in stems(family, language.stemmer)}
