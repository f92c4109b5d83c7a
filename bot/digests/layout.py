"""How a digest looks. Every line points to its message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import TypeVar
from urllib.parse import urlsplit

from babel import Locale

from bot.digests.outline import DigestTopic, Outline, SharedLink
from bot.digests.points import DigestPoint
from bot.locales.forms import day_and_time_text
from bot.markdown import Markdown, bullets, escaped, link
from kg.text import one_line
from kg.types.messages import Message

Item = TypeVar("Item")

# The sections in their order, and the lines of each. That is two or three screens of a phone.
POINTS = {"changes": 5, "decisions": 5, "news": 8, "overdue": 3, "questions": 3, "commitments": 5}
SHOWN = POINTS | {"topics": 5, "links": 3}
# These read best in the order in which they happened.
AS_THEY_CAME = ("changes", "decisions", "news")
LINE_LENGTH = 120
POINT_LENGTH = 180
URL_LENGTH = 60
NAME_LENGTH = 24
NAMED = 2


@dataclass(frozen=True, slots=True)
class Layout:
    """Turns an outline into Markdown."""

    say: Callable[..., Markdown]
    """A notice in the chat's language."""
    locale: Locale
    zone: tzinfo
    here: int
    messages: dict[int, Message]
    """All that the digest covers, oldest first."""

    def heading(self, title: str, *, cut: bool) -> Markdown:
        times = [message.time for message in self.messages.values()]
        first, last = times[0].astimezone(self.zone), times[-1].astimezone(self.zone)
        end = f"{last:%H:%M}" if first.date() == last.date() else self._day_and_time(last)
        span = self._day_and_time(first) + (f" – {end}" if last - first >= timedelta(minutes=1) else "")
        count = self.say("digest_cut" if cut else "digest_messages", count=len(times))
        return Markdown(f"**{self.say(title)}** · {span} · {count}")

    def pointer(self, message: Message) -> Markdown:
        """Where a platform has no links to messages, the time leads to it."""
        time = message.time.astimezone(self.zone)
        first = next(iter(self.messages.values())).time.astimezone(self.zone)
        last = next(reversed(self.messages.values())).time.astimezone(self.zone)
        when = f"{time:%H:%M}" if first.date() == last.date() == time.date() else self._day_and_time(time)
        where = "" if message.chat_id == self.here else f", {one_line(message.chat, NAME_LENGTH)}"
        return link(
            f"{one_line(message.speaker, NAME_LENGTH)}{where}{'' if message.link else f', {when}'}", message.link
        )

    def sections(self, outline: Outline) -> tuple[Markdown, set[int]]:
        """The text, and the messages that it points to."""
        cited: set[int] = set()

        def section(name: str, items: Sequence[Item], line: Callable[[Item], tuple[str, Message]]) -> str:
            shown = [line(item) for item in items[: SHOWN[name]]]
            if name in AS_THEY_CAME:
                shown.sort(key=lambda each: each[1].time)
            cited.update(source.id for _, source in shown)
            lines = [Markdown(f"{text} ({self.pointer(source)})") for text, source in shown]
            count = f" {self.say('digest_some', shown=len(shown), count=len(items))}" if items[SHOWN[name] :] else ""
            return f"**{self.say(f'digest_{name}')}**{count}\n{bullets(lines)}" if shown else ""

        parts = (
            *(section(name, outline.points.get(name, ()), self._point) for name in POINTS),
            section("topics", outline.topics, self._topic),
            section("links", outline.links, self._link),
        )
        return Markdown("\n\n".join(filter(None, parts))), cited

    def _topic(self, topic: DigestTopic) -> tuple[str, Message]:
        label = f"**{escaped(', '.join(topic.keywords), URL_LENGTH)}**: " if len(topic.keywords) > 1 else ""
        others = [one_line(name, NAME_LENGTH) for name in topic.speakers if name != topic.gist.message.speaker]
        names = ", ".join(others[:NAMED]) + (f" +{len(others) - NAMED}" if others[NAMED:] else "")
        size = f" · {self.say('digest_with', count=topic.size, names=names)}" if others else ""
        return f"{label}{escaped(topic.gist.text, LINE_LENGTH)}{size}", topic.gist.message

    def _point(self, point: DigestPoint) -> tuple[str, Message]:
        due = f" {self.say('due', day=point.due)}" if point.due else ""
        was = f" · {self.say('digest_was', text=one_line(point.was, LINE_LENGTH))}" if point.was else ""
        return escaped(point.text, POINT_LENGTH) + due + was, point.message

    def _link(self, shared: SharedLink) -> tuple[str, Message]:
        """The label shows the real host, whatever stands before an @ in the address."""
        parts = urlsplit(shared.url)
        label = (parts.hostname or "").removeprefix("www.") + parts.path.rstrip("/")
        return link(one_line(label, URL_LENGTH), shared.url), shared.said.message

    def _day_and_time(self, time: datetime) -> str:
        return day_and_time_text(time, self.locale)
