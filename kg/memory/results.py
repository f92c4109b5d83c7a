"""Everything that can be recalled, in the one shape that the command line, the API and MCP give out."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from kg.memory.audience import Audience
from kg.memory.memory import Memory
from kg.memory.recall import Hit, Query

Kind = Literal["message", "fact", "passage", "node"]
DIGITS = 4
# Facts are found through the messages that state them, and most messages state none.
MESSAGES_FOR_FACTS = 100


@dataclass(frozen=True, slots=True)
class Result:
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
        if explain:
            for name, shares in (("groups", self.groups), ("signals", self.signals)):
                shown[name] = {key: round(share, DIGITS) for key, share in shares.items()}
        return shown


def result_of(hit: Hit) -> Result:
    said, groups = hit.message, {str(group): share for group, share in hit.groups.items()}
    return Result(
        *("message", said.outside_id, said.chat, said.speaker, said.time, said.text),
        *(hit.score, hit.relevant, hit.past, said.link, groups, hit.signals),
    )


async def _messages(memory: Memory, audience: Audience, query: Query, k: int) -> list[Result]:
    return [result_of(hit) for hit in await memory.recall.search(audience, query, k)]


async def _facts(memory: Memory, audience: Audience, query: Query, k: int) -> list[Result]:
    """The current facts first, each with the score of the best message that states it."""
    hits = {hit.message.id: hit for hit in await memory.recall.search(audience, query, max(k, MESSAGES_FOR_FACTS))}
    results = []
    for fact in await memory.facts.of_messages(audience, hits):
        best = max((hits[source] for source in fact.message_ids if source in hits), key=lambda hit: hit.score)
        results.append(replace(result_of(best), kind="fact", id=fact.id, text=fact.text, past=not fact.current))
    return sorted(results, key=lambda result: (not result.relevant, result.past, -result.score))[:k]


FINDERS: dict[Kind, Callable[[Memory, Audience, Query, int], Awaitable[list[Result]]]] = {
    "message": _messages,
    "fact": _facts,
}
# A fact repeats its message, and would only crowd out another.
ONLY_WHEN_ASKED_FOR = frozenset({"fact"})


async def find(memory: Memory, audience: Audience, query: Query, k: int, kind: Kind | None = None) -> list[Result]:
    """The best k results, of one kind or of all together."""
    if kind is not None:
        return await FINDERS[kind](memory, audience, query, k) if kind in FINDERS else []
    finders = [finder for name, finder in FINDERS.items() if name not in ONLY_WHEN_ASKED_FOR]
    results = [result for finder in finders for result in await finder(memory, audience, query, k)]
    return sorted(results, key=lambda result: -result.score)[:k]
