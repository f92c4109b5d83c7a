"""What the record adds to a prompt: the messages behind the topics that a question finds, with what became of each."""

from collections.abc import Iterator

from bot.record.lookup import Lookup
from kg.memory.evidence import Lead
from kg.memory.recall import Query
from kg.record.record import TopicHit
from kg.record.topics import Standing
from kg.types.audience import Audience

TOPICS = 8
# Of a long topic, the entries that match and the latest.
ENTRIES_A_TOPIC = 10
# The gain of what holds now in the best topic, and the shares of it for what has been closed and for a lesser source.
BEST_GAIN, CLOSED, SUPPORTING = 0.9, 0.3, 0.6
# A topic with this score has most of the question's rare words.
SURE_SCORE = 0.5
# A note costs as much as a message or two, so the topics that match poorly get none, unless it warns.
NOTED_GAIN = 0.15
PAST = {"replaced": "replaced", "done": "done", "answered": "answered", "dropped": "called off", "lapsed": "long stale"}


async def find_entries(lookup: Lookup, audience: Audience, query: Query) -> list[Lead]:
    hits = await lookup.hits(audience, query, TOPICS)
    best = max(hits[0].score, SURE_SCORE) if hits else 1
    chosen = [(standing, gain * (hit.score / best) ** 2) for hit in hits for standing, gain in _weighed(hit)]
    return [lead for standing, gain in chosen for lead in _leads_to(standing, gain)]


def _leads_to(standing: Standing, gain: float) -> Iterator[Lead]:
    entry = standing.entry
    noted = gain >= NOTED_GAIN or not standing.is_current
    yield Lead(entry.source.id, gain, note_on(standing) if noted else "", entry.read if noted else ())
    yield from (Lead(message.id, gain * SUPPORTING) for message in entry.sources[:-1])


def note_on(standing: Standing) -> str:
    entry, until = standing.entry, f" {standing.closed_at:%Y-%m-%d}" if standing.closed_at else ""
    state = (
        f"PAST, {PAST[standing.status]}{until}" if not standing.is_current else "open" if entry.kind == "task" else ""
    )
    about = ", ".join(filter(None, (entry.kind, state, "not yet accepted" * standing.awaits_consent)))
    return f"Record r{entry.id} ({about}): {entry.text}"


def _weighed(hit: TopicHit) -> list[tuple[Standing, float]]:
    history = sorted(hit.topic.history, key=lambda s: (s.entry.id in hit.matches, s.entry.order), reverse=True)
    # Whatever closed a chosen entry comes too, or the prompt would hold the old value alone.
    chosen = {standing.entry.id for standing in (*history[:ENTRIES_A_TOPIC], *hit.topic.history[-3:])}
    for standing in hit.topic.history:
        if standing.entry.id in chosen and standing.closed_by:
            chosen.add(standing.closed_by)
    return [(s, BEST_GAIN * (1 if s.is_current else CLOSED)) for s in hit.topic.history if s.entry.id in chosen]
