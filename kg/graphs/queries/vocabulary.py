"""What words stand for in one graph: its nodes, types, edge types, properties and values."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from kg.graphs import english as en
from kg.graphs.core import relations as r
from kg.graphs.core.attributes import amount, items_of, measured
from kg.graphs.core.expressions import ALL, Expression, call
from kg.graphs.core.model import DEFAULT_EDGE_TYPE, DESCRIPTION_KEYS, Node, folded
from kg.graphs.english import Verb, name_key, noun_key, stem, verb_of, words_of
from kg.graphs.queries.sets import NodeSets

if TYPE_CHECKING:
    from kg.graphs.index import GraphIndex

# What a reading costs. One that takes every word as the graph spells it costs nothing.
SLIGHT, SYNONYM, GUESS = 0.2, 1.0, 2.0
LONGEST_VALUE, LONGEST_NAME = 60, 300
# Two types are hardly ever joined if fewer than this share of one's nodes are.
HARDLY = 0.1
MORE_WORDS = 2
# An expression that named more edge types than this would be too long.
MOST_LISTED = 20
# These say that two nodes are joined, and not how.
PLAIN_EDGES = (DEFAULT_EDGE_TYPE, "related_to", "related", "connected_to", "linked_to")
NUMBERED = re.compile(r"([A-Z][a-z ]{1,40}) of \d")
BRACKETED = re.compile(r"\s*\(([^()]+)\)")


@dataclass(frozen=True)
class Link:
    """A way from a subject to an object: relations as `follow` takes them, and what each end must be."""

    relations: tuple[str, ...] = ()
    cost: float = 0
    subject: Expression = ALL
    object: Expression = ALL
    vague: bool = False
    """As `of` and `has` are: the noun at one end may tell which edges are meant."""
    onward: tuple[str, ...] = ()
    """Relations that may be followed several times instead, as from a room to its house and on to the town."""

    @property
    def is_any(self) -> bool:
        """Whether it follows edges of every type."""
        return not self.relations or "*" in self.relations or "<*" in self.relations

    @property
    def inverse(self) -> "Link":
        relations, onward = _turned(self.relations), _turned(self.onward)
        return replace(self, relations=relations, onward=onward, subject=self.object, object=self.subject)

    def dearer(self, cost: float) -> "Link":
        return replace(self, cost=self.cost + cost)


def _turned(relations: Sequence[str]) -> tuple[str, ...]:
    return tuple(name[1:] if name.startswith("<") else f"<{name}" for name in relations)


def _verbs(phrases: str) -> list[tuple[Verb, bool]]:
    parts = (phrase.strip() for phrase in phrases.split(","))
    return [(verb, part.startswith("<")) for part in parts if (verb := verb_of(words_of(part.lstrip("<"))))]


SYNONYMS = [_verbs(line) for line in en.SYNONYMS.strip().splitlines()]
MUTUAL = set(map(stem, en.MUTUAL))
BROADER = [(_verbs(broad), _verbs(narrow)) for broad, narrow in en.BROADER.items()]
USING = [verb for verb, _ in _verbs(en.USING)]
PLACING = {(verb.stems, verb.preposition) for verb, _ in _verbs(en.PLACING)}
NOUNS = [[noun_key(noun.split()) for noun in row.split(",")] for row in re.split(r"[;\n]", en.NOUNS.strip())]


def _spellings(node: Node) -> Iterator[tuple[str, float]]:
    """`Bug: Slow start (SS)` is also called `Slow start`, and `SS`. `ui/app.js` is also `app.js`."""
    yield from ((name, 0) for name in (node.name, *node.aliases))
    name = node.name[:LONGEST_NAME]
    bare = re.sub(r"^\w+: ", "", name)
    short = {bare, BRACKETED.sub("", bare), *(inner for inner in BRACKETED.findall(bare) if " " not in inner)}
    if " " not in bare:
        short.add(bare.rpartition("/")[2])
    yield from ((spelling, SLIGHT) for spelling in short - {name})


class Vocabulary:
    """A graph's own terms. Each table is built when it is first needed."""

    def __init__(self, index: "GraphIndex") -> None:
        self.index, self.graph = index, index.graph
        self._units: dict[str, str | None] = {}

    @cached_property
    def _names(self) -> dict[str, dict[int, float]]:
        found = defaultdict[str, dict[int, float]](dict)
        for at, node in enumerate(self.graph.nodes):
            for spelling, cost in _spellings(node):
                found[name_key(words_of(spelling[:LONGEST_NAME]))].setdefault(at, cost)
        return dict(found)

    @cached_property
    def _name_words(self) -> dict[str, set[int]]:
        found = defaultdict[str, set[int]](set)
        for at, node in enumerate(self.graph.nodes):
            for word in words_of(" ".join((node.name, *node.aliases))[:LONGEST_NAME]):
                found[stem(word)].add(at)
        return dict(found)

    def nodes(self, words: Sequence[str], question: str) -> list[tuple[list[int], float]]:
        """The nodes of this name. Of several, those come first that are spelled as in the question."""
        key = name_key(words)
        for spelling in (key, f"{key}s", name_key([*words[:-1], en.singular(words[-1])])):
            if fitting := self._names.get(spelling):
                least = min(fitting.values())
                cost = least + SLIGHT * (spelling != key) + GUESS * en.GRAMMATICAL.issuperset(words)
                found = [at for at in fitting if fitting[at] == least]
                exact = [at for at in found if self.graph.nodes[at].name in question]
                options = [(exact or found, cost), (list(fitting), cost + SYNONYM)]
                return options[: 1 + (len(fitting) > len(exact or found))]
        return self._partly_named(words)

    def _partly_named(self, words: Sequence[str]) -> list[tuple[list[int], float]]:
        """The one node whose name has these words in a row."""
        if words[0] in en.GRAMMATICAL or words[-1] in en.GRAMMATICAL or (len(words) == 1 and self.knows(words[0])):
            return []
        holders = set.intersection(*(self._name_words.get(stem(word), set()) for word in words))
        phrase = f" {' '.join(words)} "
        found = [at for at in holders if phrase in f" {' '.join(words_of(self.graph.nodes[at].name))} "]
        return [(found, GUESS)] if len({self.graph.nodes[at].name for at in found}) == 1 else []

    def sharing(self, word: str) -> list[int]:
        """The nodes that have this word in their names, unless it means something by itself."""
        if word in en.KNOWN or word in self._names or self.knows(word):
            return []
        return sorted(at for at in self._name_words.get(stem(word), ()) if word in words_of(self.graph.nodes[at].name))

    @cached_property
    def _abilities(self) -> dict[frozenset[str], list[int]]:
        found = defaultdict[frozenset[str], list[int]](list)
        for at, able in enumerate(self.graph.of_type(*r.CAPABILITIES, *r.GOALS).tolist()):
            for spelling, _ in _spellings(self.graph.nodes[at]) if able else ():
                found[_gist(words_of(spelling))].append(at)
        return dict(found)

    def abilities(self, words: Sequence[str]) -> list[int]:
        """The capabilities that a verb phrase names: to `generate videos` is `Video generation`."""
        first, rest = stem(words[0]), _gist(words[1:])
        verbs = [first, *(stem(word) for word in en.DOING.get(words[0], "").split())]
        gists = [rest | {verb} for verb in verbs] + [rest] * (words[0] in en.LIGHT_VERBS)
        return next((list(dict.fromkeys(self._abilities[gist])) for gist in gists if gist in self._abilities), [])

    @cached_property
    def type_sizes(self) -> Counter[str]:
        return Counter(node.type for node in self.graph.nodes)

    @cached_property
    def _types(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        whole, last = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for kind in self.type_sizes:
            whole[noun_key(words := words_of(kind))].append(kind)
            last[noun_key(words[-1:])].append(kind)
        return dict(whole), dict(last)

    def types(self, words: Sequence[str]) -> tuple[list[str], float]:
        """By their name, else its last word, else another word for it."""
        key, (whole, last) = noun_key(words), self._types
        if key in whole or key in last:
            return (whole[key], 0) if key in whole else (last[key], SYNONYM / 2)
        return [kind for other in _other_nouns(key) for kind in whole.get(other) or last.get(other, [])], SYNONYM

    @cached_property
    def people(self) -> list[str]:
        return [kind for noun in ("person", *_other_nouns("person")) for kind in self._types[0].get(noun, [])]

    @cached_property
    def _keys(self) -> dict[str, str]:
        spelled = [(words_of(key), key) for key in self.index.attributes]
        bare = [(words[:-1], key) for words, key in spelled if words[1:] and words[-1] in en.UNITS]
        bare = [(words[:-1] if words[1:] and words[-1] == "in" else words, key) for words, key in bare]
        return {"".join(map(stem, words)): key for words, key in (*bare, *spelled)}

    def key(self, words: Sequence[str]) -> tuple[str, float]:
        """The property of this name, or an empty text."""
        if found := self._keys.get("".join(map(stem, words))):
            return found, 0
        if len(words) > 1 and words[-1] in ("level", "value", "rating"):
            return self.key(words[:-1])
        others = (self._keys.get(stem(other)) for other in _other_nouns(noun_key(words)))
        return next(filter(None, others), ""), SYNONYM

    def doer_key(self, verb: str) -> str:
        """The property that names who does it: `owner` for `owns`."""
        return next((key for key in self.index.attributes if _doing(key) == stem(verb)), "")

    def measures(self, words: Sequence[str]) -> list[str]:
        """The property or the node type under which nodes may have such a number."""
        alike = [kind for kind in self.type_sizes if list(map(stem, words_of(kind))) == list(map(stem, words))]
        keys = (self.key(words)[0], *(alike or self.types(words)[0]), " ".join(words) * self.heads_names(words))
        return [key for key in keys if key and self.unit(key) is not None]

    def measured_in(self, unit: str) -> str:
        """The one property whose numbers are in this unit, or an empty text."""
        keys = self.index.attributes if unit in en.UNITS else ()
        found = [key for key in keys if self.unit(key) is not None and unit in (self.unit(key), *words_of(key)[-1:])]
        return found[0] if len(found) == 1 else ""

    def dates(self, words: Sequence[str]) -> list[str]:
        """The properties that `painted`, `from` or no word at all stands for before a year."""
        said = " ".join(words)
        if said not in {"", "from", *en.MADE} or (words and self.key(words)[0]):
            return []
        if words and (own := [key for end in en.KEY_ENDINGS["when"] if (key := self.key((said, end))[0])]):
            return own[:1]
        return [key for key in en.DATES if key in self.index.attributes]

    def unit(self, key: str) -> str | None:
        """None if no node has a number under this key."""
        if key not in self._units:
            unit, numbers = measured(self.graph, self.index.attributes, key)
            # A shop called `24 Seven` does not make sellers a number.
            holders = [node for node in self.graph.nodes if node.type == key and not node.properties.get("input")]
            seldom = 3 * sum(amount(node.name) is not None for node in holders) < len(holders)
            self._units[key] = unit if numbers and not seldom else None
        return self._units[key]

    @cached_property
    def _name_heads(self) -> set[str]:
        return {found[1].lower() for node in self.graph.nodes if (found := NUMBERED.match(node.name))}

    def heads_names(self, words: Sequence[str]) -> bool:
        """As `context window` does that of `Context window of 200,000 tokens`."""
        return " ".join(words) in self._name_heads

    @cached_property
    def _values(self) -> dict[str, dict[str, Counter[str]]]:
        found = defaultdict[str, dict[str, Counter[str]]](dict)
        for key in sorted(self.index.attributes.keys() - {"type", *DESCRIPTION_KEYS}):
            values = Counter(str(value) for own in self.index.attributes[key].values() for value in own)
            for value, count in values.items():
                for item in items_of(value[: 10 * LONGEST_VALUE]):
                    if len(item) <= LONGEST_VALUE:
                        found[name_key(words_of(item))].setdefault(key, Counter())[item] += count
        return dict(found)

    @cached_property
    def sorting_keys(self) -> set[str]:
        """The properties that put nodes in groups: several have the same value."""
        return {key for keys in self._values.values() for key, counts in keys.items() if counts.total() > 1}

    def values(self, words: Sequence[str]) -> dict[str, Counter[str]]:
        """The properties that have this value, each with its spellings and how many nodes have them."""
        key = name_key(words)
        if key in self._values:
            return self._values[key]
        alike = (self._values.get(word, {}).get("status") for row in en.STATES if key in row for word in sorted(row))
        return {"status": spellings} if (spellings := sum(filter(None, alike), Counter[str]())) else {}

    @cached_property
    def _edges(self) -> dict[str, list[tuple[Verb, str]]]:
        """Edge types and keywords, by their first and last stems."""
        found = defaultdict[str, list[tuple[Verb, str]]](list)
        keywords = self.index.edge_keywords if self._plain else ()
        for name in dict.fromkeys((*self.graph.edge_keys, *(f"~{keyword}" for keyword in keywords))):
            if verb := verb_of(words_of(name)):
                for end in {verb.stems[0], verb.stems[-1]}:
                    found[end].append((verb, name))
        return dict(found)

    @cached_property
    def _plain(self) -> tuple[str, ...]:
        """The edges that name no relation, both ways, in a graph that is mostly made of them."""
        mostly = 2 * self.graph.edge_kinds(PLAIN_EDGES)[self.graph.kinds].sum() > len(self.graph.kinds)
        return tuple(way + key for key in PLAIN_EDGES if key in self.graph.edge_keys and mostly for way in ("", "<"))

    def _spelled(self, verb: Verb, *, partly: bool = False) -> list[str]:
        found = []
        for edge, name in self._edges.get(verb.stems[0], ()):
            size = len(verb.stems)
            # `improves` is a part of `improves coherence in`, and `used in` of `is a technique used in`.
            within = edge.stems[:size] == verb.stems or (edge.stems[-size:], edge.preposition) == (
                verb.stems,
                verb.preposition,
            )
            same = within and len(edge.stems) <= size + MORE_WORDS * partly and edge.unreal == verb.unreal
            if same and (turned := verb.turned(edge)) is not None:
                found += [name, f"<{name}"] if _is_mutual(edge, name) else ["<" * turned + name]
        return found

    def links(self, verb: Verb) -> list[Link]:
        """The edges that a verb may stand for, the likeliest first."""
        own, alike = self._spelled(verb), _synonyms(verb)
        others = [Link(tuple(self._spelled(other))) for other, _ in alike]
        borrowed = [
            name
            for link, (_, turned) in zip(others, alike, strict=True)
            for name in (link.inverse if turned else link).relations
        ]
        found = [Link(tuple(own)), Link(tuple(self._spelled(verb, partly=True)), SYNONYM)]
        found.append(Link(tuple(dict.fromkeys(own + borrowed)), SYNONYM))
        if doers := self._doers(verb, alike):
            # Keywords are seldom on every edge of their kind, so the types of the ends are asked first.
            by_type = Link(self._plain, subject=call("type", *doers))
            found = [by_type.inverse if verb.passive else by_type, *(link.dearer(SYNONYM) for link in found)]
        if not any(link.relations for link in found):
            found += self._made_of(verb)
        if verb.unreal:
            found += [link.dearer(SLIGHT) for link in self.links(replace(verb, unreal=False))]
        return list({link.relations: link for link in reversed(found) if link.relations}.values())[::-1]

    def _made_of(self, verb: Verb) -> Iterator[Link]:
        """A recipe uses the ingredients that it contains, though a folder does not use its files."""
        kinds = [kind for noun in en.MATERIALS for kind in self._types[0].get(noun, [])]
        for using in USING if kinds else ():
            same = using.stems == verb.stems and using.preposition in ("", verb.preposition)
            if same and (turned := verb.turned(using)) is not None:
                link = Link(self.having, SYNONYM, object=call("type", *kinds))
                yield link.inverse if turned else link

    def _doers(self, verb: Verb, alike: Sequence[tuple[Verb, bool]]) -> list[str]:
        """Where edges name no relation, a neighbour of the type Seller is who sells."""
        for stems in ([verb.stems], [other.stems for other, _ in alike]) if self._plain else ():
            if found := [k for key, kinds in self._types[0].items() if (_doing(key),) in stems for k in kinds]:
                return found
        return []

    def roles(self, words: Sequence[str]) -> list[Link]:
        """The ways from a node to its `owner`, its `methods` or its `dependencies`."""
        noun = " ".join(map(en.singular, words))
        if noun in en.CONNECTIONS:
            return [Link()]
        if words[0] in en.HEADINGS and noun_key(words[1:]) in en.CONNECTIONS:
            return [Link((en.HEADINGS[words[0]],))]
        found = []
        for verb, name in self._edges.get(stem(words[0]), ()):
            if noun_key([w for w in words_of(name) if w not in ("has", "is", "a", "of")]) == noun_key(words):
                if verb.preposition == "of" or (noun in en.DOERS and name in (f"{noun}s", f"{noun}es")):
                    found.append(Link((f"<{name}",)))
                elif noun not in en.ROLES or name.startswith("has_"):
                    found.append(Link(tuple(self._spelled(verb))))
                    # An edge called `owner` may run to the owner or from it.
                    found += [found[-1].inverse.dearer(SYNONYM / 2)] * name.endswith(("er", "or"))
        if noun in en.ROLES:
            [(verb, turned)] = _verbs(en.ROLES[noun])
            found += [(link if turned else link.inverse).dearer(SLIGHT) for link in self.links(verb)]
        elif len(words) == 1 and noun.endswith(("er", "or")):
            # An actor `acted in`, although that has the form of a passive.
            doing = self.links(Verb((_doing(noun),), "in")) or self.links(Verb((_doing(noun),)))
            found += [link.inverse.dearer(SLIGHT) for link in doing]
        # An edge that names no relation gives its ends no role.
        return [link for link in found if link.subject == link.object and not any("~" in n for n in link.relations)]

    def is_verb(self, word: str) -> bool:
        """`callers` and `dependencies` have the stems of verbs, and are none."""
        noun = en.singular(word)
        spelled = (name for _, name in self._edges.get(stem(word), ()))
        return not en.NOUN_ENDING.search(noun) or stem(word) == noun or any(noun in name for name in spelled)

    def relation(self, types: r.RelationTypes) -> tuple[str, ...]:
        keys = dict.fromkeys(self.graph.edge_keys)
        return (*(key for key in keys if key in types.along), *(f"<{key}" for key in keys if key in types.against))

    @cached_property
    def having(self) -> tuple[str, ...]:
        own = (key for key in self.graph.edge_keys if key.partition("_")[0] == "has")
        return tuple(dict.fromkeys((*self.relation(r.HAS_COMPONENT), *own)))

    @cached_property
    def placing(self) -> tuple[str, ...]:
        """The edges that lead from a thing to where it is."""
        verbs = ((key, verb_of(words_of(key))) for key in dict.fromkeys(self.graph.edge_keys))
        return tuple(key for key, verb in verbs if verb and (verb.stems, verb.preposition) in PLACING)

    @cached_property
    def inward(self) -> tuple[str, ...]:
        """Any edge either way, but not from a place to what is in it: France is not in Paris."""
        others = [f"<{key}" for key in dict.fromkeys(self.graph.edge_keys) if key not in self.placing]
        return ("*", *others) if len(others) <= MOST_LISTED else ("*", *_turned(self.having))

    @cached_property
    def making(self) -> tuple[str, ...]:
        """The edges that lead from a maker to what was made."""
        verbs = (Verb((stem(word),)) for word in sorted(en.MADE))
        return tuple(dict.fromkeys(name for verb in verbs for name in self._spelled(verb)))

    def holders(self, key: str) -> Expression:
        """The nodes that have a property. One with 0 goals has no goals."""
        if key != en.singular(key) and key in self.values(("0",)) and self.unit(key) is not None:
            return call("where", key, ">", 0) | call("where", key, "<", 0)
        return call("having", key)

    @cached_property
    def is_code(self) -> bool:
        return any(node.name.endswith("()") for node in self.graph.nodes)

    def handle(self, at: int) -> str:
        """What an expression calls a node: its name if that leads to it alone, and else its id."""
        node = self.graph.nodes[at]
        return (
            node.name
            if self.graph.named[folded(node.name)] == [at] and node.name not in self.graph.positions
            else node.id
        )

    def between(self, step: Expression, ends: Expression) -> list[str]:
        """The type that leads from where a step starts to these ends, if their types are hardly ever joined."""
        sets, origins = NodeSets(self.index), step.arguments[0]
        assert isinstance(origins, Expression)
        if not self._plain or origins.uses("value", "values", "commonest"):
            return []
        peers = call("peers", origins)
        if sets[peers & call("follow", ends)].sum() >= HARDLY * sets[peers].sum():
            return []
        middle = sets.listed(call("follow", peers) & call("follow", ends))
        return [kind for kind, _ in Counter(self.graph.nodes[at].type for at in middle).most_common(1)]

    def is_relation(self, word: str) -> bool:
        return word not in en.GRAMMATICAL and bool(self.links(Verb((stem(word),))))

    def knows(self, word: str) -> bool:
        """Whether it is a word for a type, a relation or a property."""
        return bool(self.types([word])[0] or self.is_relation(word) or self.key([word])[0])

    def is_strange(self, word: str) -> bool:
        return not (
            word in en.KNOWN
            or word[0].isdigit()
            or self.knows(word)
            or stem(word) in self._name_words
            or self.values([word])
        )


def _is_mutual(verb: Verb, name: str) -> bool:
    return name in r.SYMMETRIC or (verb.stems[0] in MUTUAL and verb.preposition in ("with", "to", "of"))


def _gist(words: Sequence[str]) -> frozenset[str]:
    return frozenset(stem(word) for word in words if word not in en.ARTICLES | en.PREPOSITIONS)


def _doing(noun: str) -> str:
    """The stem of what a `seller` or an `author` does. Empty for other nouns."""
    if noun == "author" or not noun.endswith(("er", "or")):
        return "write" if noun == "author" else ""
    return stem(f"{noun[:-2]}ing")


def _other_nouns(key: str) -> list[str]:
    return [other for row in NOUNS if key in row for other in row if other != key]


def _synonyms(verb: Verb) -> list[tuple[Verb, bool]]:
    """Each with whether it is said from the other end."""
    found = []
    for heads, others in (*((line, line) for line in SYNONYMS), *BROADER):
        for head, inverse in heads:
            if head.stems == verb.stems and (turned := verb.turned(head)) is not None:
                found += [(replace(o, unreal=verb.unreal), turned ^ inverse ^ back) for o, back in others if o != head]
    return found
