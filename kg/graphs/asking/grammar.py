"""Every way to read a question in a graph's terms. A reading accounts for each word, or it is none."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import TypeVar

from kg.graphs import english as en
from kg.graphs.asking.phrases import NOTHING, Noun, Predicate, being, narrowed, reached, without
from kg.graphs.core import relations as r
from kg.graphs.core.attributes import amount
from kg.graphs.core.expressions import ALL, Expression, call
from kg.graphs.core.model import DEFAULT_NODE_TYPE
from kg.graphs.queries.vocabulary import GUESS, SLIGHT, SYNONYM, Link, Vocabulary

Words = tuple[str, ...]
Part = TypeVar("Part", Noun, Predicate, Link)

# How many readings of each run of words are kept.
BEAM = 10
JOINED = {en.stem(word) for word in ("connect", "relate", "link", "associate", "attach", "adjacent", "next")}
POINTING = {en.stem(word) for word in ("link", "point", "refer", "reference")}
# Of the properties that have a value, those that the value alone most likely stands for.
LIKELY_KEYS = {"status": 0.3, "state": 0.3, "priority": 0.6, "severity": 0.6, "category": 0.7, "kind": 0.7, "tags": 0.8}
SORTING_KEYS = ("role", "kind", "category", "class", "title", "job", "position", "occupation")
ORIGIN_KEYS = ("country", "origin", "city", "region", "hometown", "source")
INSIDE = ("in", "inside", "within", "under")


def splits(words: Words) -> Iterator[tuple[Words, Words]]:
    return ((words[:at], words[at:]) for at in range(1, len(words)))


def around(words: Words, *joints: str) -> Iterator[tuple[Words, Words]]:
    """What stands before and after each of these words or phrases."""
    for joint in (tuple(joint.split()) for joint in joints):
        for at in range(1, len(words) - len(joint)):
            if words[at : at + len(joint)] == joint:
                yield words[:at], words[at + len(joint) :]


def _after(words: Words, skipped: frozenset[str]) -> Words:
    return words[next((at for at, word in enumerate(words) if word not in skipped), len(words)) :]


def _number(words: Words) -> float | None:
    if len(words) != 1:
        return None
    found = amount(en.NUMBERS.get(words[0], words[0]))
    return found[0] if found and not found[1] else None


def _cheapest(*rules: Callable[[Words], Iterable[Part]]) -> Callable[[Words], list[Part]]:
    @cache
    def parts(words: Words) -> list[Part]:
        found = (part for rule in rules if words for part in rule(words))
        sound = dict.fromkeys(part for part in found if not isinstance(part, Noun) or part.nodes != NOTHING)
        return sorted(sound, key=lambda part: part.cost)[:BEAM]

    return parts


class Grammar:
    """The phrases of one question. `nouns`, `predicates` and the others give the readings of a run of its words."""

    def __init__(self, vocabulary: Vocabulary, question: str) -> None:
        self.terms, self.question = vocabulary, question
        self.names: Callable[[Words], list[Noun]] = _cheapest(self._names)
        self.kinds: Callable[[Words], list[Noun]] = _cheapest(self._kinds)
        self.nouns: Callable[[Words], list[Noun]] = _cheapest(
            self.names,
            self.kinds,
            self._quantified,
            self._joined,
            self._compound,
            self._described,
            self._ranked,
            self._fellows,
        )
        self.links: Callable[[Words], list[Link]] = _cheapest(self._verbs, self._vague)
        self.qualities: Callable[[Words], list[Predicate]] = _cheapest(
            self._valued, self._qualified, self._dated, self._compared, self._extreme
        )
        self.predicates: Callable[[Words], list[Predicate]] = _cheapest(
            self._being, self._with_object, self._with_subject, self._able, self._combined, self._contrasted
        )

    def readings(self, words: Words) -> list[tuple[Expression, float]]:
        """The cheapest first."""
        found = self._readings(words)
        for other in self._with_have(words):
            found += [(whole, cost + SYNONYM) for whole, cost in self._readings(other)]
        return sorted(((whole, cost) for whole, cost in found if whole != NOTHING), key=lambda reading: reading[1])

    def _with_have(self, words: Words) -> Iterator[Words]:
        """`Who scored the most goals?` is `who has the most goals?`, where goals are a property."""
        verbs = {en.HAVING.get(en.singular(word)) for word in words if self.terms.key((word,))[0]}
        for at, word in enumerate(words):
            if at and any(verb and en.stem(verb) == en.stem(word) for verb in verbs):
                yield (*words[:at], "have", *words[at + 1 :])

    def _readings(self, words: Words) -> list[tuple[Expression, float]]:
        said_words, words = words, tuple(word for word in words if word != "else") or words
        found = [
            *self._recorded(words),
            *self._made(words),
            *self._degree(words),
            *self._lasting(words),
            *self._totalled(words),
        ]
        if words[:2] == ("how", "many"):
            for noun in self._asked(words[2:]):
                whole = self._count(self._others(noun.nodes, said_words), words)
                # A number that the graph records goes before a count of what it happens to hold.
                found.append((whole, noun.cost - SYNONYM / 2 * (whole.function == "value")))
        elif words[0] in ("what", "which", "who", "whom"):
            anything = Noun(somebody=words[0] in ("who", "whom"))
            asked = [*self._asked(words[1:]), *(narrowed(anything, said) for said in self.predicates(words[1:]))]
            if words[0] == "who" and words[1:2] in (("is",), ("are",)) and words[2:3] in (("in",), ("on",), ("at",)):
                people = [Noun(call("type", *self.terms.people), SYNONYM)] if self.terms.people else []
                asked += [narrowed(head, said) for head, said in product(people, self.predicates(words[1:]))]
            found += [(self._others(noun.nodes, said_words), noun.cost) for noun in asked]
        elif words[0] == "where":
            for place in ("in", "at"):
                found += [(said.of(Noun()), said.cost) for said in self.predicates((*words[1:], place))]
        elif words[0] in en.AUXILIARIES:
            found += self._confirmed(words)
        else:
            found += [(noun.nodes, noun.cost) for noun in self._alone(words)]
        return found

    def _count(self, nodes: Expression, words: Words) -> Expression:
        """`How many pages has X?` asks for a number that the graph holds, if it has a property or a type `pages`."""
        if nodes.function == "value":
            return (
                nodes if self.terms.measures(en.words_of(str(nodes.arguments[1]))) else call("values", *nodes.arguments)
            )
        held = (
            words[2] in map(str.casefold, self.terms.measures(words[2:3])) and nodes.uses("node") and nodes.uses("type")
        )
        if nodes in (NOTHING, call("follow", ALL)) or nodes.function == "node":
            return NOTHING
        return nodes if held or nodes.uses("values", "commonest") else call("count", nodes)

    def _others(self, nodes: Expression, words: Words) -> Expression:
        """`other` and `else` leave out the nodes that the question names."""
        if not {"other", "else"}.intersection(words) or nodes.uses("value", "values", "commonest"):
            return nodes
        named = dict.fromkeys(name for part in nodes.parts() if part.function == "node" for name in part.arguments)
        return without(nodes, call("node", *named)) if named else nodes

    def _recorded(self, words: Words) -> Iterator[tuple[Expression, float]]:
        """`Who created X?` may ask for its property `created_by`, and `what does X require?` for `requires`."""
        rest = words[1 + (words[1:2] != () and words[1] in en.AUXILIARIES) :]
        for first, second in splits(rest):
            verb, name = (second, first) if len(rest) < len(words) - 1 else (first, second)
            for ending in en.KEY_ENDINGS.get(words[0], ()) if verb is second or words[0] == "who" else ():
                if key := self.terms.key((*verb, *ending.split()))[0]:
                    yield from ((call("value", n.nodes, key), n.cost + SYNONYM / 2) for n in self.names(name))
            if words[0] == "who" and verb is first and not verb[1:] and (key := self.terms.doer_key(verb[0])):
                yield from ((call("value", n.nodes, key), n.cost + SYNONYM / 2) for n in self.names(name))

    def _made(self, words: Words) -> Iterator[tuple[Expression, float]]:
        """`When was X painted?`, `what year was X born?`"""
        if words[:2] in (("what", "year"), ("which", "year")) and words[3:]:
            words = ("when", *words[2 : -1 if words[-1] == "in" else None])
            yield from ((whole, cost + SYNONYM / 2) for whole, cost in self._recorded(words))
        if words[:2] in (("when", "was"), ("when", "were")) and words[-1] in en.MADE:
            for key, name in product(self.terms.dates(words[-1:]), self.names(words[2:-1])):
                yield call("value", name.nodes, key), name.cost + GUESS

    def _degree(self, words: Words) -> Iterator[tuple[Expression, float]]:
        """`How old is X?`"""
        if words[0] == "how" and words[3:] and words[1] in en.DEGREES and words[2] in ("is", "are"):
            for name, noun in product(en.DEGREES[words[1]].split(", "), self.nouns(words[3:])):
                if (key := self.terms.key(name.split())[0]) and not noun.key and noun.quantifier in ("", "both"):
                    yield call("value", noun.nodes, key), noun.cost + SYNONYM

    def _lasting(self, words: Words) -> Iterator[tuple[Expression, float]]:
        """`How long does X take?`"""
        if words[:2] == ("how", "long") and words[2:3] in (("does",), ("do",)) and words[-1] == "take":
            for key, noun in product(self._measures(en.DURATIONS.split(", ")), self.nouns(words[3:-1])):
                if not noun.quantifier:
                    yield call("value", noun.nodes, key), noun.cost + SYNONYM

    def _totalled(self, words: Words) -> Iterator[tuple[Expression, float]]:
        """`What is the total budget of the active projects?`"""
        rest = _after(words, en.BE | en.ARTICLES | {"what"})
        if not rest[1:] or rest[0] not in en.TOTALS:
            return
        for name, whose in (*around(rest[1:], "of", "for", "across"), (rest[1:], ())):
            key, cost = self.terms.key(name)
            if key and self.terms.unit(key) not in (None, "date"):
                for noun in self.nouns(whose) if whose else [Noun()]:
                    if noun.quantifier in ("", "every", "both") and not noun.nodes.uses("value", "values", "commonest"):
                        yield call(en.TOTALS[rest[0]], noun.nodes, key), noun.cost + cost

    def _alone(self, words: Words) -> Iterator[Noun]:
        """A noun that is an answer by itself. A property stands for its values."""
        for noun in self.nouns(words):
            if noun.key:
                yield Noun(call("values", ALL, noun.key), noun.cost + SYNONYM / 2)
            elif not noun.quantifier and (noun.nodes != ALL or not noun.cost):
                yield noun

    def _asked(self, words: Words) -> Iterator[Noun]:
        """A noun, and perhaps what is said of it."""
        yield from self._alone(words)
        for first, rest in splits(words):
            heads = [noun for noun in self.nouns(first) if noun.is_kind]
            if (
                not heads
                and len(first) == 1
                and self.terms.is_strange(first[0])
                and any(map(self.terms.is_relation, rest))
            ):
                # A node without a type may be anything that the asker takes it for.
                heads = [Noun(call("type", DEFAULT_NODE_TYPE), GUESS)]
            for head, said in product(heads, self.predicates(rest) if heads else ()):
                if (noun := narrowed(head, said)).nodes != NOTHING:
                    yield noun
                    yield from self._two_steps(head, noun)

    def _two_steps(self, head: Noun, noun: Noun) -> Iterator[Noun]:
        """A publisher's authors are those of its books, where publishers and authors are hardly ever joined."""
        if head.nodes.function == "type" and noun.nodes.function == "&":
            step = noun.nodes.arguments[1]
            if isinstance(step, Expression) and step.function == "follow":
                for middle in self.terms.between(step, head.nodes):
                    yield Noun(head.nodes & call("follow", call("type", middle) & step), noun.cost + GUESS)

    def _confirmed(self, words: Words) -> Iterator[tuple[Expression, float]]:
        for first, rest in splits(words[1:]):
            for subject in self.nouns(first):
                if subject.quantifier not in ("", "every", "both"):
                    continue
                # `Are the projects active?` is asked of them all, and `is any project active?` is not.
                plural = first[0] not in ("any", "some") and words[0] in ("are", "were", "do", "have")
                of_all = subject.quantifier or (plural and "or" not in first) or en.UNIVERSAL & {first[0], rest[0]}
                for said in self.predicates((words[0], *rest)):
                    nodes = said.of(replace(subject, quantifier="", parts=()))
                    if nodes.uses("highest", "lowest", "most", "fewest"):
                        # Among itself alone, every node is the highest.
                        nodes = subject.nodes & said.of(Noun(call("peers", subject.nodes)))
                    # That an edge is missing confirms nothing.
                    if not nodes.uses("-", "value", "values", "commonest"):
                        nodes = call("every", subject.nodes, nodes) if of_all else nodes
                        yield call("holds", nodes), subject.cost + said.cost
                # A property that is false is a no that the graph does give.
                if subject.is_name and (key := self.terms.key(rest)[0]) in self.terms.values(("false",)):
                    yield call("value", subject.nodes & call("having", key, "false"), key), subject.cost + SLIGHT

    def _node(self, found: Iterable[int]) -> Expression:
        return call("node", *(self.terms.handle(at) for at in found))

    def _names(self, words: Words) -> Iterator[Noun]:
        plural = words[-1] != en.singular(words[-1]) and self.terms.types(words)[0]
        for found, cost in self.terms.nodes(words, self.question):
            yield Noun(self._node(found), cost + SYNONYM * bool(plural))
        # The `billing module`, or the `module called billing`.
        pairs = [*splits(words), *((b, a) for a, b in (*splits(words), *around(words, "called", "named")))]
        for name, kind in pairs:
            noun = en.noun_key(kind)
            if (types := self.terms.types(kind)[0]) or noun in en.LOOSE_NOUNS | en.ANYTHING | en.SHAPES.keys():
                for found, cost in self.terms.nodes(name, self.question):
                    if typed := [at for at in found if self.terms.graph.nodes[at].type in types]:
                        yield Noun(self._node(typed), cost + SLIGHT)
                    elif kind[-1] == en.singular(kind[-1]):
                        yield Noun(self._node(found), cost + (GUESS if types else SYNONYM))

    def _kinds(self, words: Words) -> Iterator[Noun]:
        if words[0] in en.GRAMMATICAL:
            return
        noun = en.noun_key(words)
        types, cost = self.terms.types(words)
        if not types and words[1:] and en.singular(words[-1]) in ("node", "entity", "item"):
            types, cost = self.terms.types(words[:-1])
        for role in self.terms.roles(words):
            if role.cost < SYNONYM or not types or cost:
                yield Noun(call("follow", ALL, *role.relations), role.cost + SLIGHT / 2, role=role)
        if types:
            yield Noun(call("type", *types), cost)
            if noun == "person":
                yield Noun(call("type", *self.terms.people), cost + SYNONYM)
        if noun in en.SHAPES and self.terms.is_code:
            yield Noun(call("named", en.SHAPES[noun]), SYNONYM / 2)
        if noun in en.ANYTHING:
            yield Noun()
        elif noun in en.LOOSE_NOUNS | en.SHAPES.keys() and (not types or cost):
            yield Noun(cost=SYNONYM)
        yield from () if types else self._by_role(words)
        if self.terms.heads_names(words):
            yield Noun(call("named", f"{' '.join(words).capitalize()} of *"), SYNONYM)
        key, cost = self.terms.key(words)
        if key:
            yield Noun(self.terms.holders(key), cost + 2 * SLIGHT, key=key)

    def _by_role(self, words: Words) -> Iterator[Noun]:
        """The engineers are those whose role is `engineer`."""
        one = en.singular(words[-1])
        for key, counts in self.terms.values((*words[:-1], one)).items():
            # The title of a film is its name, and no kind of thing.
            if key in SORTING_KEYS and (one != words[-1] or not self.terms.nodes(words, self.question)):
                yield Noun(call("having", key, *counts), SYNONYM * 0.9)

    def _quantified(self, words: Words) -> Iterator[Noun]:
        first, rest = words[0], words[1:]
        if first in en.DETERMINERS or first in ("both", "either"):
            yield from self.nouns(rest)
        if first in ("all", "every", "both"):
            yield from self._everyone(first, _after(rest, en.DETERMINERS))
        quantifiers = {"most": "most", "fewest": "fewest", "least": "fewest", "no": "no", "only": "only"}
        if first in quantifiers or words == ("nothing",):
            for noun in self.nouns(rest) if rest else [Noun()]:
                if not noun.quantifier and (noun.is_kind or first in ("only", "no")):
                    yield replace(noun, quantifier=quantifiers.get(first, "no"))
        for sign, after in splits(words):
            if " ".join(sign) in en.SIGNS and (number := _number(after[:1])) is not None:
                kinds = (noun for noun in self.nouns(after[1:]) if noun.is_kind)
                yield from (replace(noun, quantifier=en.SIGNS[" ".join(sign)], number=number) for noun in kinds)

    def _everyone(self, first: str, words: Words) -> Iterator[Noun]:
        """`all three` alone is a type with three nodes."""
        number = 2 if first == "both" and not words else _number(words[:1])
        rest = words if number is None else words[1:]
        if rest:
            yield from (replace(n, quantifier="every", cost=n.cost - SLIGHT / 4) for n in self.nouns(rest) if n.is_kind)
        else:
            sized = (kind for kind, size in self.terms.type_sizes.items() if size == number)
            yield from (Noun(call("type", kind), SYNONYM, quantifier="every") for kind in sized)

    def _joined(self, words: Words) -> Iterator[Noun]:
        for joints, quantifier in ((("and",), "both"), (("but not", "and not"), "but"), (("or",), "")):
            for before, after in around(words, *joints):
                for first, second in product(self.nouns(before)[:3], self.nouns(after)[:3]):
                    if self._joins_nearer(before, first, second):
                        continue
                    parts = (first, second) if quantifier else ()
                    if quantifier or not (first.quantifier or second.quantifier):
                        yield Noun(first.nodes | second.nodes, first.cost + second.cost, None, "", quantifier, parts)
        # The commas of `A, B and C` are not among the words.
        for before, after in splits(words) if "and" in words or "or" in words else ():
            for first in self.names(before)[:1]:
                for rest in self.nouns(after):
                    cost = first.cost + rest.cost + SYNONYM
                    if rest.quantifier == "both":
                        yield Noun(first.nodes | rest.nodes, cost, quantifier="both", parts=(first, rest))
                    elif "or" in after and {part.function for part in rest.nodes.parts()} == {"|", "node"}:
                        yield Noun(first.nodes | rest.nodes, cost)

    def _joins_nearer(self, before: Words, first: Noun, second: Noun) -> bool:
        """In `recipes with bacon or onion`, the onion stands beside the bacon, and not beside the recipes."""
        simple = {"node": self.names, "type": self.kinds}
        parts = {part.function for part in second.nodes.parts()} - {"|"}
        if len(parts) != 1 or not parts <= simple.keys() or not first.nodes.uses("follow", "having", "where"):
            return False
        alike = simple[parts.pop()]
        return any(alike(last) for head, last in splits(before) if second.nodes.uses("node") or self.kinds(head[:1]))

    def _compound(self, words: Words) -> Iterator[Noun]:
        """`Ana's books`, `Gemini models`, `urgent bugs`."""
        for before, after in splits(words):
            possessive = after[0] == "'s"
            heads = [noun for noun in self.nouns(after[possessive:]) if noun.is_kind]
            if not heads or after[0] in en.DETERMINERS:
                continue
            owners = self.nouns(before) if possessive else [name.dearer(SYNONYM / 2) for name in self.names(before)]
            for owner, link, head in product(owners, self.links(("has",)), heads):
                yield narrowed(head, reached(link, owner))
            for quality, head in product(() if possessive else self.qualities(before), heads):
                if not head.key:
                    yield narrowed(head, quality)

    def _described(self, words: Words) -> Iterator[Noun]:
        """`files that import torch`, `the owner of billing`."""
        for before, after in splits(words):
            if after[0] not in en.AUXILIARIES and (heads := [noun for noun in self.nouns(before) if noun.is_kind]):
                said = self.predicates(after[1:] if after[0] in en.RELATIVES | {"whose", "where"} else after)
                yield from (narrowed(head, one, SLIGHT / 4) for head, one in product(heads, said))

    def _ranked(self, words: Words) -> Iterator[Noun]:
        """`the most imported module`, `the most common category`."""
        if (
            words[:2] in (("most", "common"), ("most", "frequent"))
            and words[2:]
            and (key := self.terms.key(words[2:])[0])
        ):
            yield Noun(call("commonest", ALL, key))
        if words[0] in ("most", "least") and len(words) > 1 and en.is_participle(words[1]):
            others = Noun(quantifier="most" if words[0] == "most" else "fewest")
            links = self.links((words[1], "to" if en.stem(words[1]) in JOINED else "by"))
            for link, head in product(links, self.nouns(words[2:]) if words[2:] else [Noun()]):
                if head.is_kind:
                    yield narrowed(head, reached(link.inverse, others))

    def _fellows(self, words: Words) -> Iterator[Noun]:
        """`Ana's teammates`, in a graph that has no edge of that name."""
        for whose, kind in (*around(words, "'s"), *((b, a) for a, b in around(words, "of"))):
            verb = en.FELLOWS.get(" ".join(map(en.singular, kind)))
            if verb and not self.kinds(kind):
                for link, name in product(self.links(tuple(verb.split()))[:1], self.names(whose)):
                    group = call("follow", name.nodes, *link.relations)
                    yield Noun(call("follow", group, *link.inverse.relations) - name.nodes, name.cost + SYNONYM)

    def _verbs(self, words: Words) -> Iterator[Link]:
        if not (verb := en.verb_of(words)) or (len(verb.stems) == 1 and not all(map(self.terms.is_verb, words))):
            return
        if len(verb.stems) == 1 and verb.stems[0] in POINTING and not (verb.passive and verb.preposition == "to"):
            yield Link(("<*",) if verb.passive else ("*",), SLIGHT)
        elif len(verb.stems) == 1 and verb.stems[0] in JOINED and verb.preposition in ("to", "with"):
            yield Link()
        yield from self.terms.links(verb)

    def _vague(self, words: Words) -> Iterator[Link]:
        """`has`, `of`, `in` and the like: first the edges that mean having, and then any."""
        rest = _after(words, en.AUXILIARIES | en.ADVERBS)
        said = " ".join(rest) or next((word for word in reversed(words) if word not in en.ADVERBS), "")
        if said in ("do", "does") and (enabling := self.terms.relation(r.ENABLES)):
            yield Link(enabling, SLIGHT)
        if said == "under" and (reporting := self.links(("report", "to"))):
            yield reporting[0].dearer(SLIGHT)
            return
        sharing = said in ("share", "shares", "shared by")
        having = Link(self.terms.having, SLIGHT, vague=True)
        onward = self.terms.placing if said in ("in", "inside", "within", "at") else ()
        loose = self.terms.inward if onward else ()
        if said in en.HAVE or said == "with" or (sharing and said != "shared by"):
            yield having
        elif said in INSIDE:
            inside = Link(self.terms.relation(r.HAS_COMPONENT)).inverse.relations
            yield Link(inside or loose, SLIGHT, vague=True, onward=onward)
        elif said in ("of", "belong to", "belongs to", "shared by"):
            yield having.inverse
        elif said not in ("by", "from", "for", "on", "at", "to"):
            return
        yield Link(loose, 2 * SLIGHT, vague=not sharing, onward=onward)

    def _valued(self, words: Words) -> Iterator[Predicate]:
        """`high priority`, `priority is high`, or `planned` alone if several nodes are."""
        pairs = [*splits(words), *around(words, "is", "of", "=", "as", "set to", "with", "in", "on")]
        for name, value in (*pairs, *((b, a) for a, b in splits(words))):
            key, cost = self.terms.key(name)
            options = [value, *(part for pair in around(value, "or") for part in pair)] if key else []
            if spellings := [one for option in options for one in self.terms.values(option).get(key, ())]:
                yield being(call("having", key, *spellings), cost)
        if words[0] in ("type", "kind") and words[1:] and (types := self.terms.types(words[1:])[0]):
            yield being(call("type", *types))
        if not en.GRAMMATICAL.issuperset(words) and _number(words) is None:
            for key, counts in sorted(self.terms.values(words).items(), key=lambda pair: -pair[1].total()):
                if counts.total() > 1 or key in LIKELY_KEYS:
                    yield being(call("having", key, *counts), SYNONYM * LIKELY_KEYS.get(key, 0.9))
                elif key in self.terms.sorting_keys and not self.terms.nodes(words, self.question):
                    yield being(call("having", key, *counts), SYNONYM)
        if (key := self.terms.key(words)[0]) and key in self.terms.values(("true",)):
            yield being(call("having", key, "true"))

    def _qualified(self, words: Words) -> Iterator[Predicate]:
        """`Italian or French`, `non vegetarian`, `from China`."""
        for before, after in around(words, "or"):
            for first, second in product(self.qualities(before)[:1], self.qualities(after)[:1]):
                yield combined(first, second, Expression.__or__)
        if words[0] == "non":
            yield from (quality.negated() for quality in self.qualities(words[1:]))
        if words[0] == "from":
            for key, counts in self.terms.values(words[1:]).items() if words[1:] else ():
                if key in ORIGIN_KEYS:
                    yield being(call("having", key, *counts), SYNONYM / 2)

    def _dated(self, words: Words) -> Iterator[Predicate]:
        """`hired in 2021`, `painted before 1880`, `from 1888`."""
        if len(words) > 1 and len(words[-1]) == 4 and words[-1].isdecimal():
            signs = {"before": ("<",), "after": (">",), "since": (">=",), "in": (">=", "<="), "from": (">=", "<=")}
            for key in self.terms.dates(words[:-2]) if words[-2] in signs else ():
                bounds = [bound for sign in signs[words[-2]] for bound in self._bounded(key, sign, words[-1:])]
                yield from [combined(bounds[0], bounds[-1], Expression.__and__, GUESS)] if bounds else ()
        for name, year in around(words, "in"):
            for key in self.terms.measures(name):
                if self.terms.unit(key) == "date" and _number(year) is not None and len(year[0]) == 4:
                    ends = product(self._bounded(key, ">=", year), self._bounded(key, "<=", year))
                    yield from (combined(start, end, Expression.__and__, 0) for start, end in ends)

    def _compared(self, words: Words) -> Iterator[Predicate]:
        """`a rating above 4`, `more than 300 pages`, `cheaper than X`."""
        for phrase, sign in en.SIGNS.items():
            size = len(phrase.split())
            bounds = [(name[: -1 if name[-1] in ("is", "of") else None], rest) for name, rest in around(words, phrase)]
            if " ".join(words[:size]) == phrase and words[size + 1 :]:
                bounds.append((words[size + 1 :], words[size : size + 1]))
            elif " ".join(words[:size]) == phrase and phrase not in ("before", "after") and words[size:]:
                # `products under 50`
                bounds += [(("price",), words[size:])] * (_number(words[size:]) is not None)
            if " ".join(words[:size]) == phrase and words[size + 1 :] in (("usd",), ("dollars",)):
                bounds.append((("price",), words[size:]))
            if " ".join(words[:-2]) == phrase and (key := self.terms.measured_in(words[-1])):
                # `animals over 5 kg`
                yield from (replace(one, cost=one.cost + SYNONYM) for one in self._bounded(key, sign, words[size:]))
            for name, rest in bounds:
                for key in self.terms.measures(name) if name else ():
                    yield from self._bounded(key, sign, rest)
        for before, after in around(words, "than"):
            for names, more in ((n, m) for phrase, n, m in en.COMPARATIVES if phrase == " ".join(before)):
                for key in self._measures(names):
                    yield from self._bounded(key, ">" if more else "<", after)

    def _bounded(self, key: str, sign: str, words: Words) -> Iterator[Predicate]:
        """By a number, perhaps with the property's own unit, or by another node's."""
        unit = self.terms.unit(key)
        if unit == "date" and len(words) == 1 and len(words[0]) == 4 and words[0].isdecimal():
            if start := amount(f"{int(words[0]) + (sign in ('>', '<=')):04}-01-01"):
                yield being(call("where", key, ">=" if sign[0] == ">" else "<", start[0]))
        elif (number := _number(words[:1])) is not None and len(words) <= 2:
            if words[1:] in ((), (unit,), tuple(en.words_of(key)[-1:])) or (
                words[1] in ("usd", "dollars") and unit in ("", "$")
            ):
                yield being(call("where", key, sign, number))
        else:
            yield from (being(call("where", key, sign, name.nodes), name.cost) for name in self.names(words))

    def _measures(self, names: Iterable[str]) -> list[str]:
        return [key for name in names for key in self.terms.measures(name.split())]

    def _extreme(self, words: Words) -> Iterator[Predicate]:
        """`cheapest`, `highest rated`."""
        scales = [(self._measures(names), more) for phrase, names, more in en.SUPERLATIVES if phrase == " ".join(words)]
        if words[0] in en.EXTREMES and words[1:]:
            scales.append((self.terms.measures(words[1:]), en.EXTREMES[words[0]] == "highest"))
        for keys, more in scales:
            yield from (ranked("highest" if more else "lowest", key, SYNONYM / 2) for key in keys)

    def _being(self, words: Words) -> Iterator[Predicate]:
        """`is planned`, `has high priority`, `is a bug`, and anything after `not`."""
        rest = _after(words, en.AUXILIARIES | en.ADVERBS)
        helpers = words[: len(words) - len(rest)]
        if rest[:1] and rest[0] in en.NEGATIONS:
            yield from (said.negated() for said in self.predicates((*helpers, *rest[1:])))
        if rest[:1] == ("without",):
            yield from (said.negated() for said in self.predicates(("with", *rest[1:])))
        yield from self.qualities(rest)
        yield from self.qualities(_after(rest, en.ARTICLES | {"with", "in", "of", "under", "marked", "as"}))
        if en.BE.intersection(helpers):
            for noun in self.nouns(rest):
                if not noun.quantifier and not noun.key and (noun.nodes != ALL or not noun.cost):
                    yield identified(noun)
                if noun.is_name:
                    # `What genre is X?`
                    yield reached(Link(cost=SYNONYM, vague=True), noun)
            if len(rest) == 1 and rest[0] in en.EXISTING and not self.links((*rest, "by")):
                yield Predicate(lambda head: head.nodes if head.nodes != ALL else NOTHING, SYNONYM)
            if len(rest) == 1 and en.is_participle(rest[0]):
                links = self.links((*rest, "by")) or self.links((*rest, "at")) or self.links((*rest, "in"))
                yield from (reached(link.inverse.dearer(SYNONYM), Noun()) for link in links)

    def _strictly(self, words: Words) -> list[Noun]:
        """If nobody works on all projects, those who work on some are no answer."""
        return [noun for noun in self.nouns(words) if noun.quantifier or words[0] not in ("all", "every", "both")]

    def _with_object(self, words: Words) -> Iterator[Predicate]:
        """`imports torch`, `is owned by Ana`."""
        for verb, rest in splits(words):
            if verb[-1] not in en.UNIVERSAL and (links := self.links(verb)):
                objects = self.nouns(rest) if verb == ("of",) else self._strictly(rest)
                yield from (reached(link.inverse, noun) for link, noun in product(links, objects))
            if set(verb) & en.BE and en.is_participle(verb[-1]) and rest in (("most",), ("least",)):
                yield from self.predicates((*verb, "by", *rest))

    def _with_subject(self, words: Words) -> Iterator[Predicate]:
        """`does train.py import`, `is billing part of`."""
        rest = words[words[0] in en.AUXILIARIES :]
        for subject, verb in splits(rest):
            plain = tuple(word for word in verb if word not in en.NEGATIONS)
            helpers = tuple(word for word in words[: len(words) - len(rest)] if word in en.BE | en.UNREAL)
            # A passive leaves nothing to ask for, unless a preposition ends it.
            closed = bool(plain) and en.is_participle(plain[-1]) and not en.BE.isdisjoint((*helpers, *plain))
            links = self.links((*helpers, *plain)) if plain and not closed else []
            if plain == ("do",) and words[0] == "did" and not links and self.terms.making:
                # `Which paintings did Monet do?`
                links = [Link(self.terms.making, SYNONYM)]
            if links:
                subjects = self._strictly(subject) if subject[-1] not in ("most", "least", "fewest") else []
                said = [reached(link, noun) for link, noun in product(links, subjects)]
                yield from (said if plain == verb else (one.negated() for one in said))

    def _able(self, words: Words) -> Iterator[Predicate]:
        """`can generate video`."""
        rest = _after(words, en.AUXILIARIES - {"do"})
        if rest and (enabling := self.terms.relation(r.ENABLES)) and (found := self.terms.abilities(rest)):
            yield reached(Link(enabling, SYNONYM / 2).inverse, Noun(self._node(found)))

    def _combined(self, words: Words) -> Iterator[Predicate]:
        for joint in ("and", "but", "or", "that", "which"):
            for before, after in around(words, joint):
                for first, second in product(self.predicates(before)[:3], self.predicates(after)[:3]):
                    yield combined(first, second, Expression.__or__ if joint == "or" else Expression.__and__)

    def _contrasted(self, words: Words) -> Iterator[Predicate]:
        """`can Gemini do that Claude cannot`: the verb of the first half serves the second too."""
        for before, after in around(words, "that", "which", "but", "and"):
            if not en.NEGATIONS.intersection(after) and after[0] != "no":
                continue
            for subject, verb in splits(_after(before, en.AUXILIARIES)):
                unsaid = en.AUXILIARIES | en.NEGATIONS | {"no"}
                again = {en.stem(word) for word in verb}
                other = tuple(word for word in after if word not in unsaid and en.stem(word) not in again)
                for link in self.links(verb):
                    for first, second in product(self.nouns(subject)[:3], self.nouns(other)[:3]):
                        excluded = replace(second, quantifier="") if second.quantifier == "both" else second
                        yield combined(reached(link, first), reached(replace(link, cost=0), excluded), without, 0)


def ranked(function: str, key: str, cost: float) -> Predicate:
    return Predicate(lambda head: call(function, head.nodes, key), cost)


def identified(noun: Noun) -> Predicate:
    return Predicate(lambda head: NOTHING if head.key else head.nodes & noun.nodes, noun.cost)


def combined(
    first: Predicate, second: Predicate, join: Callable[[Expression, Expression], Expression], cost: float = SLIGHT
) -> Predicate:
    return Predicate(lambda head: join(first.of(head), second.of(head)), first.cost + second.cost + cost)
