"""Entries as lines in a chat. Each says whose words it rests on, and leads to the message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, tzinfo

from bot.markdown import Markdown, bullets, escaped, origin
from kg.record.record import Listed, entry_label
from kg.record.tasks import OpenTask
from kg.record.topics import Standing, Topic
from kg.types.messages import Message
from kg.types.record import Entry, Party

LINE_LENGTH = 300
WAS_LENGTH = 140
NOW_SHOWN, EARLIER_SHOWN = 4, 6


@dataclass(frozen=True, slots=True)
class EntryLines:
    """Words entries for one chat."""

    say: Callable[..., Markdown]
    shows: Callable[..., None]
    """Is told every message and source that a line takes words from."""
    zone: tzinfo
    here: int
    today: date

    def entry(self, standing: Standing) -> Markdown:
        entry = standing.entry
        self.shows(*entry.copied_from)
        parts = [f"`{entry_label(entry.id)}`", escaped(entry.text, LINE_LENGTH)]
        if not standing.is_current:
            parts.append(f"*{self.say(f'entry_{standing.status}')}*")
        elif entry.kind == "task":
            parts += self._owed(entry.text, entry.people, entry.day, asked=standing.awaits_consent)
        return Markdown(f"{' '.join(parts)} ({self.source(entry.source, list(entry.speakers.values()))})")

    def decision(self, listed: Listed) -> Markdown:
        replaced = listed.topic.replaced_by(listed.entry.id)
        self.shows(*(source for standing in replaced[-1:] for source in standing.entry.copied_from))
        was = f" · {self.say('digest_was', text=escaped(replaced[-1].entry.text, WAS_LENGTH))}" if replaced else ""
        return Markdown(self.entry(listed.standing) + was)

    def task(self, task: OpenTask) -> Markdown:
        speakers = [task.source.speaker]
        if isinstance(task.origin, Entry):
            speakers = list(task.origin.speakers.values())
            self.shows(*task.origin.copied_from)
        parts = [f"`{task.label}`", escaped(task.text, LINE_LENGTH)]
        parts += self._owed(task.text, task.owners, task.due, asked=task.awaits_consent)
        return Markdown(f"{' '.join(parts)} ({self.source(task.source, speakers)})")

    def topic(self, topic: Topic) -> Markdown:
        now = topic.leading(NOW_SHOWN)
        earlier = topic.leading_up_to(now, EARLIER_SHOWN)
        self.shows(*topic.named_by.copied_from)
        blocks = [f"**{escaped(topic.title, WAS_LENGTH)}**", bullets(map(self.entry, now))]
        if earlier:
            blocks += [self.say("topic_earlier"), bullets(map(self.entry, earlier))]
        if (left_out := len(topic.history) - len(now) - len(earlier)) or topic.partial:
            blocks.append(self.say("topic_more", count=f"{left_out}{'+' * topic.partial}"))
        return Markdown("\n\n".join(filter(None, blocks)))

    def source(self, message: Message, speakers: Sequence[str] = ()) -> Markdown:
        self.shows(message)
        where = "" if message.chat_id == self.here else f", {escaped(message.chat)}"
        return Markdown(origin(" & ".join(speakers) or message.speaker, message.time, self.zone, message.link) + where)

    def _owed(self, text: str, owners: Sequence[Party], due: date | None, *, asked: bool) -> list[str]:
        parts: list[str] = []
        if asked:
            parts.append(f"· {self.say('task_asked', names=', '.join(owner.name for owner in owners))}")
        elif unnamed := [owner.name for owner in owners if owner.name.casefold() not in text.casefold()]:
            parts.append(f"· {escaped(', '.join(unnamed))}")
        if due:
            parts.append(self.say("overdue" if due < self.today else "due", day=due))
        return parts
