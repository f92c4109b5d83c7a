"""A question's shape: whether it wants a fact, a list, a person, or a chat or period read through."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from kg.memory.recall.question import NAME_OR_DATE_WORD, RecallQuestion
from kg.search.text import words
from kg.types.audience import Audience

HASHTAG = re.compile(r"#([\w-]+)")
# "The channel for the trip" has the name this many words from the word for a chat.
NAME_REACH = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    """What a question asks for, apart from its subject. kg/search/languages.yaml says what each kind of phrase is."""

    language: str
    overview: bool = False
    every: bool = False
    expert: bool = False
    away: bool = False
    owed: bool = False
    amount: bool = False
    since: bool = False
    asker: frozenset[int] = frozenset()
    here: int | None = None
    chats: frozenset[int] = frozenset()
    """Those that it names as chats."""
    likely_chats: frozenset[int] = frozenset()
    """Those whose name is all that an overview asks about, and may as well be its subject: "recap the launch"."""


def read_shape(
    asked: RecallQuestion, chat_names: Mapping[int, str], audience: Audience
) -> tuple[Shape, RecallQuestion]:
    """Also gives the question with little weight left on the words that only shape it."""
    language, found = asked.searched_in, words(asked.text)
    said = {kind: language.said(kind, found) for kind in ("overview", "every", "expert", "away", "owed", "amount")}
    shaping = {word for kind, phrases in said.items() if kind != "amount" for p in phrases for word in p.split()}
    names = {chat: name for chat, text in chat_names.items() if (name := words(text)) and _place(name, found) >= 0}
    tags = [words(tag) for tag in HASHTAG.findall(asked.text)]
    markers = [at for at, word in enumerate(found) if word in language.phrases("chat")]
    chats = {chat for chat, name in names.items() if name in tags}
    chats = chats or {chat for chat, name in names.items() if _beside(name, found, markers)}
    if chats:
        shaping |= {word for chat in chats for word in names[chat]} | {found[at] for at in markers}
    weights = {word: NAME_OR_DATE_WORD if word in shaping else weight for word, weight in asked.words.items()}
    subject = {word for word, weight in weights.items() if weight == 1}
    likely = {chat for chat, name in names.items() if said["overview"] and not chats and subject <= set(name)}
    shape = Shape(
        language=language.code,
        overview=bool(said["overview"]),
        every=bool(said["every"]),
        expert=bool(said["expert"]),
        away=bool(said["away"]),
        owed=bool(said["owed"]),
        amount=bool(said["amount"]),
        since=bool(language.said("since", found)),
        asker=audience.people,
        here=audience.chat,
        chats=frozenset(chats),
        likely_chats=frozenset(likely),
    )
    # "What did we decide?" is about the group, and "who should I ask?" about anyone but the asker.
    of_self = bool(language.said("self", found)) and not (shape.expert or shape.overview or shape.away)
    return shape, replace(asked, words=weights, of_self=of_self)


def _place(name: Sequence[str], found: Sequence[str]) -> int:
    return next((at for at, word in enumerate(found) if word == name[0] and found[at : at + len(name)] == name), -1)


def _beside(name: Sequence[str], found: Sequence[str], markers: Sequence[int]) -> bool:
    start = _place(name, found)
    return any(marker == start + len(name) or 0 < start - marker <= NAME_REACH for marker in markers)
