"""Kith's messages, streamed where Slack can and edited where it cannot, and the signs that it is working."""

import asyncio
import json
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress

from adapters.slack import files
from adapters.slack.api import Api, SlackRefusedError
from adapters.slack.budget import EDITED_REPLY
from adapters.slack.messages import TS
from adapters.slack.streams import Streams
from adapters.slack.workspace import Workspace
from bot.events import Address, Button, File
from bot.platform import MisconfiguredError, Part, RefusedError, UnavailableError
from kg.exports.slack_text import Json, emoji_name

# Slack drops a status after two minutes.
STATUS_SECONDS = 60

_WORKING = "eyes"
# A private message's id is its ts, after this mark or after the direct chat that it went to instead.
_EPHEMERAL = "ephemeral"
_CANNOT_SHOW = ("user_not_in_channel", "not_in_channel", "channel_not_found", "is_archived", "restricted_action")
_BAD_BLOCKS = ("invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long")
_NOT_OFFERED = ("unknown_method", "feature_not_enabled", "method_deprecated", "deprecated_endpoint")
_TABLE = re.compile(r"^\|(?: -+:? \|)+$", re.MULTILINE)
_STATUS, _STREAM = "assistant.threads.setStatus", "chat.startStream"

# Its successor is only for apps that are declared as agents. Once Slack refuses it, a reaction takes its place.
warnings.filterwarnings("ignore", f"{_STATUS} is deprecated")


class Sender:
    """Where each of Kith's messages may appear, and the calls that put it there."""

    def __init__(self, api: Api, workspace: Workspace, status: str) -> None:
        self._api = api
        self._workspace = workspace
        self._status = status
        self._streams = Streams(api)
        self._not_offered: set[str] = set()
        self._reacted: set[tuple[str, str]] = set()
        self._statuses: dict[tuple[str, str], float] = {}

    async def send(self, to: Address, part: Part) -> str:
        if person := self._hidden_for(to):
            return await self._send_privately(to, person, part)
        if part.growing:
            if ts := await self._start_stream(to, part):
                return ts
            self._need_room(EDITED_REPLY)
            self._api.budget.spend(EDITED_REPLY)
        return await self._post(to, to.place.id, to.thread, part)

    async def send_file(self, to: Address, file: File) -> None:
        if person := self._hidden_for(to):
            to = Address(await self._workspace.direct_place(person))
        await files.upload(self._api, to.place.id, to.thread, file)

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        (channel, ts), streams = _locate(to, message_id), self._streams
        if part.growing:
            if await streams.extend(channel, ts, part.rich):
                return
            self._need_room("chat.update")
        elif await streams.finish(channel, ts, part.rich, json.dumps(_actions(part.buttons)) if part.buttons else None):
            return
        if streams.is_open(channel, ts):
            await streams.stop(channel, ts)
        try:
            await self._update(to, channel, ts, part)
        except SlackRefusedError as error:
            if error.code != "streaming_state_conflict":
                raise
            # An earlier process began it.
            await streams.stop(channel, ts)
            await self._update(to, channel, ts, part)

    async def delete(self, to: Address, message_id: str) -> None:
        channel, ts = _locate(to, message_id)
        if self._streams.is_open(channel, ts):
            await self._streams.stop(channel, ts)
        await self._ensure("chat.delete", "message_not_found", channel=channel, ts=ts)

    async def react(self, to: Address, message_id: str, emoji: str) -> None:
        if not (name := emoji_name(emoji)):
            raise RefusedError(f"Slack has no reaction {emoji}")
        await self._ensure("reactions.add", "already_reacted", channel=to.place.id, timestamp=message_id, name=name)
        if name == _WORKING:
            self._reacted.discard((to.place.id, message_id))

    async def show_working(self, to: Address, working: bool) -> None:
        """A thread gets a status. Elsewhere, the message that is being answered gets a reaction meanwhile."""
        ts = to.reply_to or to.thread or ""
        mark = (to.place.id, ts)
        if mark not in self._reacted and await self._show_status(to, working):
            return
        if not TS.fullmatch(ts) or working == (mark in self._reacted):
            return
        if working and not self._api.budget.has_room("reactions.add"):
            return
        # Marked first: a reaction whose answer was lost must still be taken away.
        (self._reacted.add if working else self._reacted.discard)(mark)
        with suppress(SlackRefusedError):
            method = "reactions.add" if working else "reactions.remove"
            await self._api.call(method, channel=to.place.id, timestamp=ts, name=_WORKING)

    async def _show_status(self, to: Address, working: bool) -> bool:
        if not to.thread or _STATUS in self._not_offered:
            return False
        thread, now = (to.place.id, to.thread), asyncio.get_running_loop().time()
        if working == (thread in self._statuses) and (not working or now - self._statuses[thread] < STATUS_SECONDS):
            return True
        self._statuses[thread] = now
        if not working:
            del self._statuses[thread]
        try:
            status = self._status if working else ""
            await self._api.call(_STATUS, channel_id=to.place.id, thread_ts=to.thread, status=status)
        except (SlackRefusedError, MisconfiguredError) as error:
            self._statuses.pop(thread, None)
            self._note_refusal(_STATUS, error)
            return False
        return True

    async def _start_stream(self, to: Address, part: Part) -> str | None:
        """Slack streams only into a thread, and for one person."""
        if not (to.thread and to.asker) or _STREAM in self._not_offered or not self._api.budget.has_room(_STREAM):
            return None
        asker = self._workspace.people.known(to.asker)
        try:
            return await self._streams.start(to, asker.team if asker else self._workspace.kith.team, part.rich)
        except (SlackRefusedError, MisconfiguredError) as error:
            self._note_refusal(_STREAM, error)
            return None

    def _note_refusal(self, method: str, error: Exception) -> None:
        if not isinstance(error, SlackRefusedError) or error.code in _NOT_OFFERED:
            self._not_offered.add(method)

    def _need_room(self, method: str) -> None:
        if not self._api.budget.has_room(method):
            raise UnavailableError("Slack's limit leaves no room for an unfinished reply")

    async def _send_privately(self, to: Address, person: str, part: Part) -> str:
        # Slack shows nothing ephemeral in a thread that has no replies yet.
        thread = None if to.thread == to.reply_to else to.thread
        try:
            shown = await self._write(
                "chat.postEphemeral", to, part, channel=to.place.id, user=person, thread_ts=thread
            )
        except SlackRefusedError as error:
            if error.code not in _CANNOT_SHOW:
                raise
            direct = await self._workspace.direct_place(person)
            return f"{direct.id}/{await self._post(to, direct.id, None, part)}"
        return f"{_EPHEMERAL}/{shown['message_ts']}"

    def _hidden_for(self, to: Address) -> str | None:
        """The one person who may see the message, unless the place is that person's own direct chat."""
        channel = self._workspace.channels.known(to.place.id)
        return None if channel and channel.partner == to.only_for else to.only_for

    async def _post(self, to: Address, channel: str, thread: str | None, part: Part) -> str:
        posted = await self._write(
            "chat.postMessage", to, part, channel=channel, thread_ts=thread, unfurl_links=False, unfurl_media=False
        )
        return str(posted["ts"])

    async def _update(self, to: Address, channel: str, ts: str, part: Part) -> None:
        # Unlike a post, an edit turns `@channel` into a mention unless it is told not to.
        await self._write("chat.update", to, part, channel=channel, ts=ts, parse="none")

    async def _write(self, method: str, to: Address, part: Part, **arguments: str | bool | None) -> Json:
        """Tables and buttons need blocks. The text is then for notifications, and for when the blocks are refused."""
        text = _mentioning(to, part.markup)
        if part.rich and (part.buttons or _TABLE.search(part.rich)):
            blocks = [{"type": "markdown", "text": _mentioning(to, part.rich)}, *_actions(part.buttons)]
            try:
                return await self._api.call(method, text=text, blocks=json.dumps(blocks), **arguments)
            except SlackRefusedError as error:
                if error.code not in _BAD_BLOCKS:
                    raise
        return await self._api.call(method, text=text, **arguments)

    async def _ensure(self, method: str, already: str, **arguments: str) -> None:
        try:
            await self._api.call(method, **arguments)
        except SlackRefusedError as error:
            if error.code != already:
                raise


def _actions(buttons: Sequence[Button]) -> list[Json]:
    elements = [
        {
            "type": "button",
            "action_id": each.command,
            "value": each.data,
            "text": {"type": "plain_text", "text": each.label},
        }
        for each in buttons
    ]
    return [{"type": "actions", "elements": elements}] if elements else []


def _mentioning(to: Address, markup: str) -> str:
    if not to.notify:
        return markup
    # A quotation, a table or a code block must begin its line.
    gap = "\n" if markup.startswith((">", "|", "```")) else " "
    return f"<@{to.notify.id}>{gap}{markup}"


def _locate(to: Address, message_id: str) -> tuple[str, str]:
    channel, _, ts = message_id.rpartition("/")
    if channel == _EPHEMERAL:
        raise RefusedError("Slack cannot change a message that only one person sees")
    return channel or to.place.id, ts
