"""Which unread messages share a call to the model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, tzinfo

from kg.memory.episodes import episodes_of
from kg.types.messages import Message

# The messages in a call, by how often they have failed. A smaller one gets round an answer that was cut off for its
# length, and confines a message that the model refuses.
BATCH_SIZES = (60, 15, 4)
BATCH_CHARACTERS = 6_000
# Characters. It is about the most that a platform lets one message hold.
LONGEST_MESSAGE = 4_000

Batch = tuple[Message, ...]


def batches_of(messages: Iterable[Message], failures: Mapping[int, int], zone: tzinfo, now: datetime) -> list[Batch]:
    """Of one chat, oldest first. An episode that goes on is left for later, but for the full batches at its start."""
    days: dict[tuple[date, int], list[Batch]] = defaultdict(list)
    for episode in episodes_of(messages):
        *full, last = _pieces(episode.messages, failures)
        for piece in (*full, last) if episode.finished(now) or failures[last[0].id] else full:
            failed = failures[piece[0].id]
            day = days[piece[0].time.astimezone(zone).date(), failed]
            if day and _fits([*day[-1], *piece], failed):
                day[-1] = tuple(sorted((*day[-1], *piece), key=lambda message: (message.time, message.id)))
            else:
                day.append(piece)
    return [batch for key in sorted(days) for batch in days[key]]


def _pieces(messages: Sequence[Message], failures: Mapping[int, int]) -> Iterator[Batch]:
    piece: list[Message] = []
    for message in messages:
        failed = failures[message.id]
        if piece and (failed != failures[piece[0].id] or not _fits([*piece, message], failed)):
            yield tuple(piece)
            piece = []
        piece.append(message)
    yield tuple(piece)


def _fits(messages: Sequence[Message], failures: int) -> bool:
    characters = sum(min(len(message.text), LONGEST_MESSAGE) for message in messages)
    return len(messages) <= BATCH_SIZES[failures] and characters <= BATCH_CHARACTERS
