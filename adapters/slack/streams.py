"""Slack's streams, to which text can only be added."""

import re
from contextlib import suppress

from adapters.slack.api import Api, SlackRefusedError
from bot.events import Address
from bot.platform import PlatformError, UnavailableError

REMEMBERED = 1000
# A sign that may yet turn out to be markup: of a style, of a table, or of a link whose address is not complete.
_UNSETTLED = re.compile(r"\\[*_~`|]|\\\[(?:(?!\\\]).)*(?:\\\](?:\(.*)?)?\Z(?<!\))|\\\\?.?\Z", re.DOTALL)
_BARE_MARKER = re.compile(r"(?:\A|\n) *(?:•|\d+\\?[.)]?)\Z")
_LINKS = re.compile(r"(?<!\\)\[(?:\\.|[^\\\]])*\]\([^)]*\)")


def settled(markdown: str) -> str:
    """The start of an unfinished reply that later text will hardly change."""
    markdown = _BARE_MARKER.sub("", markdown)
    lines = markdown.split("\n")
    if lines[-1].startswith("```"):
        opening = max(at for at, line in enumerate(lines[:-1]) if line.startswith(lines[-1]))
        return "\n".join(lines[: -2 if len(lines) - opening > 3 else opening]).rstrip()
    before, gap, paragraph = markdown.rpartition("\n\n")
    rows = [
        at for at, line in enumerate(lines) if line.startswith("|") and at >= len(lines) - paragraph.count("\n") - 1
    ]
    if rows and rows[-1] == len(lines) - 1:
        return "\n".join(lines[: -1 if len(rows) > 3 else rows[0]]).rstrip()
    found = _UNSETTLED.search(_LINKS.sub(lambda link: "x" * len(link[0]), paragraph))
    return (before + gap + paragraph[: found.start() if found else None]).rstrip()


class Streams:
    """The streams that are open, each with what it holds."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._sent: dict[tuple[str, str], str | None] = {}
        """None after a call whose outcome is unknown."""

    async def start(self, to: Address, team: str | None, markdown: str) -> str:
        if not (text := settled(markdown)):
            raise UnavailableError("there is nothing to show yet")
        started = await self._api.call(
            "chat.startStream",
            channel=to.place.id,
            thread_ts=to.thread,
            recipient_user_id=to.asker,
            recipient_team_id=team,
            markdown_text=text,
        )
        if len(self._sent) >= REMEMBERED:
            del self._sent[next(iter(self._sent))]
        self._sent[to.place.id, started["ts"]] = text
        return str(started["ts"])

    async def extend(self, channel: str, ts: str, markdown: str) -> bool:
        """False if the message has to be edited instead."""
        if (sent := self._sent.get((channel, ts))) is None or not markdown.startswith(sent):
            return False
        if len(text := settled(markdown)) <= len(sent):
            return True
        if not self._api.budget.has_room("chat.appendStream"):
            raise UnavailableError("Slack's limit leaves no room for an unfinished reply")
        if added := await self._add("chat.appendStream", channel, ts, text):
            self._sent[channel, ts] = text
        return added

    async def finish(self, channel: str, ts: str, markdown: str, blocks: str | None) -> bool:
        """False if the message has to be edited instead."""
        if (sent := self._sent.get((channel, ts))) is None or not markdown.startswith(sent):
            return False
        if finished := await self._add("chat.stopStream", channel, ts, markdown, blocks=blocks):
            del self._sent[channel, ts]
        return finished

    def is_open(self, channel: str, ts: str) -> bool:
        return (channel, ts) in self._sent

    async def stop(self, channel: str, ts: str) -> None:
        # Slack ends a stream by itself after about five minutes.
        with suppress(SlackRefusedError):
            await self._api.call("chat.stopStream", channel=channel, ts=ts)
        self._sent.pop((channel, ts), None)

    async def _add(self, method: str, channel: str, ts: str, text: str, **more: str | None) -> bool:
        sent, self._sent[channel, ts] = self._sent[channel, ts] or "", None
        try:
            await self._api.call(method, channel=channel, ts=ts, markdown_text=text[len(sent) :] or None, **more)
        except SlackRefusedError:
            return False
        except PlatformError as error:
            if isinstance(error, UnavailableError) and error.retry_after is not None:
                self._sent[channel, ts] = sent
            raise
        return True
