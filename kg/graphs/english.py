"""The English that questions to a graph are put in: words, verbs, and which of them mean the same."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

from kg.search.text import fold, stems

WORD = regex.compile(r"(?<=\S)'s\b|[<>]=?|=|[\p{L}\p{N}\p{M}]+(?:(?<=\d)[.,]\d+)*(?:\+\+|(?<=\p{L})#)?")
NOUN_ENDING = re.compile(r"(?:tion|ent|ency|[eo]r)$")
HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _table(lines: str) -> dict[str, str]:
    """From `a b: c` on each line, or between semicolons, to {a: c, b: c}."""
    rows = (row.split(":") for row in re.split(r"[;\n]", lines) if row.strip())
    return {word.replace("_", " "): meaning.strip() for words, meaning in rows for word in words.split()}


ARTICLES = _set("the a an")
DETERMINERS = ARTICLES | _set("all any some every each our my these those this its their other known existing")
BE = _set("is are was were be been being")
HAVE = _set("has have had")
AUXILIARIES = BE | HAVE | _set("do does did can could will would should may might must")
# What will or should be is not yet so.
UNREAL = _set("will should could might")
ADVERBS = _set("yet also both currently directly actually already still ever all each now exactly really together")
NEGATIONS = _set("not never")
PREPOSITIONS = _set("in on at of by for from to with into about as under within inside over upon")
UNIVERSAL = _set("all every each both")
RELATIVES = _set("that which who whom")
ASKING = _set("what which who whom whose where when why how")
GRAMMATICAL = DETERMINERS | AUXILIARIES | ADVERBS | NEGATIONS | PREPOSITIONS | RELATIVES | ASKING
GRAMMATICAL |= _set("and or but no it there many much 's than most i we you me")
NUMBERS = {
    word: n for n, word in enumerate(re.findall(r"\w+", "zero one two three four five six seven eight nine ten"))
}

PAST = _table("""wrote written: write; made: make; sold: sell; built: build; bought: buy; ran: run; led: lead
    held: hold; knew known: know; gave given: give; took taken: take; sent: send; found: find; taught: teach
    paid: pay; met: meet; won: win; fed: feed; broke broken: break; chose chosen: choose; drew drawn: draw
    shown: show; spoke spoken: speak; kept: keep; said: say; began begun: begin; drove driven: drive; told: tell
    ate eaten: eat; beaten: beat; lost: lose; grew grown: grow; stole stolen: steal; sang sung: sing; flew flown: fly
    caught: catch; fought: fight; bitten: bite; wore worn: wear; threw thrown: throw; rode ridden: ride; lent: lend
    spent: spend; brought: bring; hung: hang; drank drunk: drink; forbade forbidden: forbid; overridden: override""")
PLURALS = {f"{noun}s": noun for noun in _set("movie cookie calorie tie pie zombie selfie cache niche")}
PLURALS |= _table(
    "people: person; children: child; series: series; statuses: status; indices: index; analyses: analysis"
)

# Each line is verbs that say the same. After < a verb says it from the other end.
SYNONYMS = """
    own, responsible for, in charge of, maintain, <belong to, <assigned to
    fix, solve, resolve, address, repair, mitigate
    cause, lead to, result in, trigger, <result from, <due to
    affect, impact, influence, hit
    threaten, endanger, jeopardize, put at risk
    block, hold up, prevent, stop
    contain, include, consist of, comprise, define, declare, locate, hold, has part, has component, <part of, <belong to
    contain, include, <part of, <make up
    use, utilize, utilise, employ, make use of
    need, require, depend on, rely on
    call, invoke
    inherit from, extend, subclass, derive from, subclass of
    support, offer, provide, has capability, enable, allow, handle
    test, verify, validate, check
    document, describe, explain
    modify, change, edit, touch, update, alter
    improve, enhance, boost
    write, author, pen
    create, make, build, develop, produce
    publish, release, issue, put out
    sell, stock, carry, offer
    serve, host, provide, offer
    propose, suggest, recommend
    satisfy, fulfil, fulfill, meet
    implement, realize, realise
    demonstrate, show, illustrate, example of
    mention, refer to, name, cite, about
    participate in, take part in, attend, join, involved in
    precede, come before, <follow, <come after
    replace, supersede
    manage, lead, supervise, head, <report to
    work at, work for, <employ
    live in, reside in, based in, located in, headquartered in
    act in, star in, appear in
    constrain, limit, restrict
    preserve, keep, retain
    plan for, schedule for, slated for
    supply, deliver to, supplier of
    eat, feed on, prey on
    beat, defeat, <lose to
    displayed at, displayed in, exhibited at, exhibited in, hang in
"""
# Verbs that take in others, which do not take in them: what imports a module uses it.
BROADER = {"use": "import, call, depend on, require", "depend on": "use, import, call, inherit from, extend, built on"}
BROADER |= {"need": BROADER["depend on"], "require": BROADER["depend on"], "rely on": BROADER["depend on"]}
BROADER |= {"work in": "based in, located in, member of, belong to", "know": "has skill, skilled in"}
# Verbs that say where a thing is. What is in a museum is in the museum's city too.
PLACING = """located in, located at, situated in, based in, live in, grow in, found in, kept in, kept at, stored in,
    stored at, housed in, housed at, displayed at, displayed in, exhibited at, exhibited in, hang in"""
BROADER |= {"located in": PLACING}
# What a thing contains, it also uses, if that is of such a type.
USING, MATERIALS = "use, need, require, call for, made with, made of, made from", ("ingredient", "material", "part")
# Nouns for one end of a verb. The owner of X owns it; after < the noun is what X does it to.
ROLES = _table("""
    dependency prerequisite requirement: <depend on; dependent dependant: depend on; subclass child_class: inherit from
    superclass base_class parent_class base: <inherit from; part component member content: <contain; cause: cause
    fix solution: fix; author: write; implementation: implement; test: test; example: demonstrate; child: <parent of
    threat: threaten; participant: participate in; replacement successor: replace; predecessor: precede
    effect consequence: <cause; constraint: constrain; documentation: document; employee: work at; boss: manage
    report direct_report subordinate: report to; competitor rival: compete with; mentee: <mentor
    predator: eat; prey diet: <eat; student pupil: <teach
""")
# Nouns for those who do the same to the same: teammates play for one team.
FELLOWS = _table("""teammate team_mate: play for; colleague coworker co_worker: work at; bandmate: member of
    costar co_star: act in""")
# Verbs that say no more than `have` of such a property: to score goals is to have them.
HAVING = _table("""goal point run: score; position role instrument sport: play; language: speak
    rank: hold; medal award prize: win""")
# A thing's `year` or `date` is when it was made, in any of these ways.
MADE = _set("made created built painted drawn written composed published released produced filmed founded")
DATES = ("year", "date")
# Verbs that also name who does them: if Sara `mentors` Ken, she is his mentor.
DOERS = _set("mentor sponsor coach tutor guide host chair captain monitor anchor")
NOUNS = """
    person, user, developer, member, employee; author, writer; seller, shop, store, vendor, retailer
    bug, issue, defect, problem; price, pricing, cost; capability, feature, ability; genre, category
    organization, organisation, company; provider, vendor, company; example, notebook, recipe, tutorial
    limitation, limit, restriction; location, place, city; episode, conversation; tag, keyword, label
    danger, risk; status, state; book, title; path, location, file path; file, source file; need, require
    kind, type; factory, plant; salary, pay, wage; department, team; supplier, vendor
"""
# Types that `who` never asks for, and those that it asks for only if the question leaves no choice.
NOBODY = ("episode", "fact", "decision", "skill")
THINGS = _set("project product task ticket issue bug feature document file repository budget event meeting office")
# These may end the name of a property, as in `lead_time_days`, and go unsaid.
UNITS = _set("ms seconds minutes mins hours days weeks months years usd eur gbp kg g km m cm mm mb gb pct percent")
DURATIONS = "duration, time, total time, minutes, hours, days, runtime"
# Verbs that add nothing to the name of a capability, and what such names say for a verb.
EMPTY_VERBS = _set("handle support use perform offer provide take work deal help")
LIGHT_VERBS = EMPTY_VERBS | _set("do have run accept read process")
DOING = _table("""make create produce draw compose write output: generation
    understand read see analyse analyze watch hear process: understanding input analysis; run: execution""")
ASKED_AS = _table("old: age; job profession occupation: work")
# How the properties end that a question word asks for, such as `created_by` and `created_at`.
KEY_ENDINGS = {"who": ("by",), "when": ("at", "on", "date", "year", ""), "where": ("in", "at"), "what": ("",)}
# Said of a noun, these add nothing: the decisions that were made are the decisions.
EXISTING = _set("made recorded defined listed known available stored tracked present logged reported taken documented")
# With `with`, `to` or `of`, these hold both ways if they hold one way.
MUTUAL = _set("compete collaborate partner work integrate conflict align marry spouse friend sibling colleague border")
STATES = [_set("done complete completed finished implemented shipped"), _set("fixed resolved solved closed")]
ANYTHING = _set("node thing item one anything something anyone anybody someone everything")
# Nouns that say little about a node, where the graph has no type of that name.
LOOSE_NOUNS = _set("entity concept module library package component part code technique technology tool service")
# What names look like in graphs of code that give every node the same type.
SHAPES = _table("file script: [!.]*.[a-z]*; function method: *(); class: [A-Z]*[!)]")
HEADINGS = _table("incoming inbound: <*; outgoing outbound: *")
CONNECTIONS = _set("connection link edge neighbour neighbor relation relationship")

# An adjective's superlative and comparative: the keys that it may be about, and whether more is meant.
_SCALES = (
    ("cheapest, least expensive, least costly", "cheaper, less expensive", "price", False),
    ("most expensive, priciest, dearest, costliest", "more expensive, pricier, dearer", "price", True),
    ("newest, latest, most recent", "newer, more recent", "date, created at, year, time", True),
    ("oldest, earliest", "older, earlier", "date, created at, year, time", False),
    ("oldest", "older", "age", True),
    ("youngest", "younger", "age", False),
    ("largest, biggest", "larger, bigger", "size", True),
    ("smallest", "smaller", "size", False),
    ("longest", "longer", f"length, pages, {DURATIONS}", True),
    ("shortest", "shorter", f"length, pages, {DURATIONS}", False),
    ("quickest, fastest", "quicker, faster", DURATIONS, False),
    ("slowest", "slower", DURATIONS, True),
    ("heaviest", "heavier", "weight, mass", True),
    ("lightest", "lighter", "weight, mass", False),
    ("tallest, highest", "taller, higher", "height, elevation, altitude", True),
    ("shortest, lowest", "shorter, lower", "height, elevation, altitude", False),
    ("deepest", "deeper", "depth", True),
    ("widest", "wider", "width", True),
    ("fastest", "faster", "speed", True),
    ("slowest", "slower", "speed", False),
    ("best paid, highest paid", "better paid", "salary", True),
    ("worst paid, lowest paid", "worse paid", "salary", False),
)
SUPERLATIVES = [(word, keys.split(", "), more) for words, _, keys, more in _SCALES for word in words.split(", ")]
COMPARATIVES = [(word, keys.split(", "), more) for _, words, keys, more in _SCALES for word in words.split(", ")]
# The properties that `how old` and the like ask for.
DEGREES = _table(f"""old: age; heavy: weight, mass; tall high: height, elevation, altitude; deep: depth; wide: width
    big large: size, area; fast: speed; long: length, {DURATIONS}""")
EXTREMES = _table(
    """highest largest biggest greatest longest most best top maximum: highest
    lowest smallest shortest least worst minimum: lowest"""
)
TOTALS = _table("total combined: sum; average mean: average")
SIGNS = _table("""more_than over above greater_than higher_than after >: >; at_least >=: >=; at_most <=: <=
    less_than fewer_than under below lower_than before <: <; exactly =: =""")

KNOWN = GRAMMATICAL.union(*(phrase.split() for phrase in (*SIGNS, *EXTREMES, *TOTALS, "between", "else")))

# Other wordings, each turned into the one that the grammar knows.
REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"\b(?:can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"n't\b", " not"),
        (r"\b(do|does|did|is|are|was|were|has|have|had|could|would|should)nt\b", r"\1 not"),
        (r"\b(what|who|where)'?s\b", r"\1 is"),
        (
            r"^(?:(?:hey|hi|so|please|(?:can|could|would) you|do you know|i(?: want|'d like) to (?:know|see)),? )+",
            "",
        ),
        (r",? please$| (?:in total|altogether|overall|so far|right now|here)\b", ""),
        (r" (?:anywhere|at all|by any(?:one|body|thing)|in (?:it|them))$", ""),
        (
            r",?(?: (?:is|are)(?= in (?:\w+ ){1,2}graph$))? (?:in|according to) th(?:e|is) (?:knowledge )?graph\b",
            "",
        ),
        (r"^(?:list|show|give|tell|find|name|get|display|enumerate)(?: me| us)?(?: a list of)? (?!about)", "what are "),
        (r"^what are (?=what|which|who|how|where|when)", ""),
        (r"^(?:what (?:is|are) )?(?:the )?(?:total )?(?:number of|count of|count) ", "how many "),
        (r"^(how many|what|which) (.+?) (?:(?:are|is) there|exists?|do we have|does (?:it|the graph) \w+)$", r"\1 \2"),
        (r"^(how many|what|which) (.+?) (?:are|is) there ", r"\1 \2 "),
        (r"^(?:are|is) there (?=any )", "what are "),
        (r"^how (?:much (?:does|do) (.+) cost|(?:much|expensive) is (.+))$", r"what is the price of \1\2"),
        (r"^(?:how much|what) (?:does|do) (.+) earn$", r"what is the salary of \1"),
        (r"\b(?:earns?|(?:is|are|gets?) paid) (?:the )?(most|least)$", r"has the \1 salary"),
        (r"\b(?:earns?|(?:is|are|gets?) paid) (more than|less than|over|under|at least)\b", r"has a salary \1"),
        (r"^(?:how much|what) (?:does|do) (.+) weigh$", r"what is the weight of \1"),
        (r"\bweighs? (?:the )?(most|least)$", r"has the \1 weight"),
        (r"\bweighs? (?=more than|less than|over|under|at least|at most)", "has a weight "),
        (r"^where can (?:i|we|you) (?:see|visit) ", "where is "),
        (r"^what does (.+) cost$", r"what is the price of \1"),
        (r"^(in|to|for|by|from|on|of|with|at) (what|which|whom|how many) (.+)$", r"\2 \3 \1"),
        (r"^what (?:kind|sort|type) of (?:thing|node|entity) is ", "what type is "),
        (r"\b(?:have|has) in common\b", "share"),
        (r"\b(?:is|are) common to\b", "are shared by"),
        (r"\b(?:is|are) (?:unique|exclusive) to\b", "are shared by only"),
        (r"\b(?:is|are) able to\b", "can"),
        (r"(?<!the )\b(?-i:gets?|got) (?=[a-z]+ed\b)", "is "),
        (r"^whose \w+ is ", "who owns "),
        (r"\$(\d[\d.,]*)", r"\1 usd"),
        (r"^(?:which|what|who)(?: \w+)? (is|has|\w+s) more (.+?)[,:] (.+ or .+)$", r"which \3 \1 most \2"),
        (
            r"^(?:which|what|who)(?: \w+)? (is|has|\w+s) ((?:an? |the )?\w+)er\b(.*?)[,:] (.+ or .+)$",
            r"which \4 \1 \2est\3",
        ),
        (r"^where (is|are) (?!.*(?:ed|sold|made|built|found|kept|written)$)(.+)$", r"where \1 \2 located"),
        (r"^where (do|does|did) (.+ (?:to|from))$", r"what \1 \2"),
        (r"\b(?:nobody|no one)\b", "nothing"),
        (r"\bevery(?:one|body)\b", "all people"),
        (r"\bwithout ((?:(?!both )\S+ ){1,4})and (?!with|that|which|is|are|has|have)", r"without \1or "),
        (r"\bneither (.+) nor\b", r"no \1 or"),
        (r"^(.+) (is|are|was|were) (\w+ \w+) (whom?|what)$", r"\4 \2 \1 \3"),
        (
            r" (does|can) (.+) (\w+) that (?:(?:the )?others? (?:\w+ )?\w+ not|no(?:thing| other) .+)$",
            r" \1 only \2 \3",
        ),
        (r"\b(all|both|each|any|some|which|how many) of\b", r"\1"),
        (r"\b(?:is|are) capable of\b", "can do"),
        (r"\blacks?\b", "does not have"),
        (r"\b(?:(?:largest|highest|greatest) number of)\b", "most"),
        (r"\b(?:(?:smallest|lowest) number of)\b", "fewest"),
        (r"\bmost (?:often|frequently|commonly|widely)\b", "most"),
        (r"\bcosts? (less than|more than|over|under|at least|at most)\b", r"has a price \1"),
        (r"\bcosts? (?:the )?(most|least)$", r"has the \1 price"),
        (r"\btakes? (?=(?:less than|more than|over|under|at least|at most) \d)", "has "),
        (r"\bworks? (remote)(?:ly)?\b", r"is \1"),
    )
]


@dataclass(frozen=True)
class Verb:
    """A verb phrase or an edge type: `is used by` has the stem `use`, the preposition `by`, and is passive."""

    stems: tuple[str, ...]
    preposition: str = ""
    passive: bool = False
    unreal: bool = False
    had: bool = False
    """As in `has part`, which is the other end of `part of`."""

    def turned(self, other: "Verb") -> bool | None:
        """Whether the other, with the same stems, is said from the other end. None if they say different things."""
        if self.preposition == other.preposition != "by" and self.preposition:
            return False
        if (self.had and other.preposition == "of") or (other.had and self.preposition == "of"):
            return True
        if any(verb.passive and verb.preposition not in ("", "by", "in") for verb in (self, other)):
            return None
        if self.preposition and other.preposition and not (self.passive or other.passive):
            return None
        return self.passive != other.passive


def words_of(text: str) -> list[str]:
    return [fold(part) for word in WORD.findall(text) for part in HUMP.split(word)]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return stems([PAST.get(word) or singular(word)], "english")[0]


def singular(word: str) -> str:
    if word in PLURALS or not word.endswith("s") or word.endswith(("ss", "us", "sis")) or len(word) < 3:
        return PLURALS.get(word, word)
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|s$", "", re.sub(r"(?<=..)ies$", "y", word), count=1)


def name_key(words: Sequence[str]) -> str:
    """What the spellings of a name share: `the rate limiter` and `RateLimiter` are both `ratelimiter`."""
    return "".join([word for word in words if word not in ARTICLES] or words)


def noun_key(words: Sequence[str]) -> str:
    return "".join(map(singular, words))


def is_participle(word: str) -> bool:
    return word in PAST or (word.endswith("ed") and not word.endswith("eed"))


def verb_of(words: Sequence[str]) -> Verb | None:
    start = next((at for at, word in enumerate(words) if word not in AUXILIARIES | ADVERBS | ARTICLES), len(words))
    helpers, rest = set(words[:start]), [word for word in words[start:] if word not in ARTICLES]
    while rest and rest[-1] in ADVERBS:
        rest.pop()
    preposition = rest.pop() if len(rest) > 1 and rest[-1] in PREPOSITIONS else ""
    if not rest or (rest[0] in PREPOSITIONS - {"about"} and not rest[1:]):
        return None
    passive = preposition == "by" or (is_participle(rest[0]) and bool(preposition or helpers & BE))
    had = bool(helpers & HAVE) and not preposition and not is_participle(rest[0])
    return Verb(tuple(map(stem, rest)), preposition.replace("upon", "on"), passive, bool(helpers & UNREAL), had)


def plainly(question: str) -> str:
    text = " ".join(question.replace("’", "'").split()).rstrip("?!. ")
    for pattern, plain in REWRITES:
        text = pattern.sub(plain, text)
    return text
