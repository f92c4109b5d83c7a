"""Everything that can be recalled, in the one shape that the command line, the API and MCP give out."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import zip_longest
from typing import Literal

from kg.memory.memory import Memory
from kg.memory.recall import Hit, Query
from kg.types.audience import Audience

Kind = Literal["message", "fact", "passage", "node"]
DIGITS = 4
# Facts are found through the messages that state them, and most messages state none.
MESSAGES_FOR_FACTS = 100


@dataclass(frozen=True, slots=True)
class Result:
    """One find of a search, as it is shown."""

    kind: Kind
    id: str | int
    """A message has the id that it was imported or received under."""
    chat: str
    speaker: str
    time: datetime | None
    text: str
    score: float
    relevant: bool = True
    past: bool = False
    link: str | None = None
    groups: Mapping[str, float] = field(default_factory=dict)
    signals: Mapping[str, float] = field(default_factory=dict)
    location: str | None = None
    """A passage's page, slide or sheet."""
    outdated: tuple[str, ...] = ()
    """Each thing that a message states and that no longer holds."""

    def to_json(self, *, explain: bool = False) -> dict[str, object]:
        shown: dict[str, object] = {
            "kind": self.kind,
            "id": self.id,
            "chat": self.chat,
            "speaker": self.speaker,
            "time": self.time and self.time.isoformat(),
            "text": self.text,
            "score": round(self.score, DIGITS),
            "relevant": self.relevant,
            "past": self.past,
            "link": self.link,
        }
        if self.location:
            shown["location"] = self.location
        if self.outdated:
            shown["outdated"] = list(self.outdated)
        if explain:
            for name, shares in (("groups", self.groups), ("signals", self.signals)):
                shown[name] = {key: round(share, DIGITS) for key, share in shares.items()}
        return shown


Finder = Callable[[Audience, str, int], Awaitable[list[Result]]]


def result_of(hit: Hit) -> Result:
    said, groups = hit.message, {str(group): share for group, share in hit.groups.items()}
    return Result(
        *("message", said.outside_id, said.chat, said.speaker, said.time, said.text),
        *(hit.score, hit.relevant, hit.past, said.link, groups, hit.signals),
        outdated=hit.outdated,
    )


async def _facts(memory: Memory, audience: Audience, query: Query, k: int) -> list[Result]:
    """The current facts first, each with the score of the best message that states it."""
    hits = {hit.message.id: hit for hit in await memory.recall.search(audience, query, max(k, MESSAGES_FOR_FACTS))}
    results = []
    for fact in await memory.facts.of_messages(audience, hits):
        best = max((hits[source] for source in fact.message_ids if source in hits), key=lambda hit: hit.score)
        results.append(
            replace(result_of(best), kind="fact", id=fact.id, text=fact.text, past=not fact.current, outdated=())
        )
    return sorted(results, key=lambda result: (not result.relevant, result.past, -result.score))[:k]


async def find(
    memory: Memory,
    audience: Audience,
    query: Query,
    k: int,
    kind: Kind | None = None,
    others: Mapping[Kind, Finder] | None = None,
) -> list[Result]:
    """The best k results, of one kind or of all. `others` find the kinds that memory does not hold itself.

    Scores of two kinds cannot be compared, so the relevant results of each take turns with the messages. Facts come
    only when asked for: each repeats its message, and would crowd out another.
    """
    others = others or {}
    if kind == "fact":
        return await _facts(memory, audience, query, k)
    if kind not in (None, "message"):
        return await others[kind](audience, query.text, k) if kind in others else []
    messages = [result_of(hit) for hit in await memory.recall.search(audience, query, k)]
    found = [] if kind else [await finder(audience, query.text, k) for finder in others.values()]
    rest = [[result for result in results if result.relevant] for results in found]
    lead = max((at for at, message in enumerate(messages, 1) if message.relevant), default=0)
    in_turns = [result for turn in zip_longest(messages[:lead], *rest) for result in turn if result]
    return [*in_turns, *messages[lead:]][:k]
