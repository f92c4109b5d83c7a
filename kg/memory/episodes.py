"""Episodes: the stretches of a conversation between long silences. They are worked out on reading, never stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from kg.search.surroundings import EPISODE_GAP
from kg.types.messages import Message

SILENCE = timedelta(seconds=EPISODE_GAP)


@dataclass(frozen=True, slots=True)
class Episode:
    """A run of conversation between long silences."""

    messages: tuple[Message, ...]
    """Oldest first, all of one chat and thread, and never empty."""

    @property
    def chat_id(self) -> int:
        return self.messages[0].chat_id

    @property
    def thread(self) -> str | None:
        return self.messages[0].thread

    @property
    def start(self) -> datetime:
        return self.messages[0].time

    @property
    def end(self) -> datetime:
        return self.messages[-1].time

    @property
    def speakers(self) -> dict[int, str]:
        """Their names by their ids, in the order in which they first spoke."""
        return {message.speaker_id: message.speaker for message in self.messages}

    def finished(self, now: datetime) -> bool:
        return now - self.end > SILENCE


def episodes_of(messages: Iterable[Message]) -> list[Episode]:
    """The episodes in the order in which they began. The messages may come in any order."""
    runs: list[list[Message]] = []
    latest: dict[tuple[int, str | None], list[Message]] = {}
    for message in sorted(messages, key=lambda m: (m.time, m.id)):
        run = latest.get((message.chat_id, message.thread))
        if run is None or message.time - run[-1].time > SILENCE:
            run = latest[message.chat_id, message.thread] = []
            runs.append(run)
        run.append(message)
    return [Episode(tuple(run)) for run in runs]
