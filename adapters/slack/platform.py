"""One Slack workspace as a `Platform`."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from datetime import datetime

from slack_bolt.async_app import AsyncApp

from adapters.markup import render
from adapters.slack import files
from adapters.slack.api import Api, SlackRefusedError
from adapters.slack.connection import SocketConnection
from adapters.slack.events import EventTranslator
from adapters.slack.history import history
from adapters.slack.intake import Intake
from adapters.slack.manifest import SCOPES
from adapters.slack.markup import MRKDWN
from adapters.slack.messages import TS
from adapters.slack.workspace import PLATFORM, Workspace
from bot.events import Address, Attachment, File, Posted
from bot.platform import Checkup, CommandInfo, Inbox, Part, PlatformError, RefusedError, Standing
from kg.clock import Clock
from kg.exports.slack_text import emoji_name
from kg.types.identity import Openness, Place

log = logging.getLogger(__name__)

# Slack allows about one post a second in a channel, and 50 edits a minute.
PACE_SECONDS = 1.2
# A connection that Slack closes at once is not opened again at once.
RECONNECT_SECONDS = 1.0
# The list of Kith's channels only saves look-ups, so it must not hold up the start.
LISTING_SECONDS = 10

_WORKING = "eyes"
# A private message's id is its ts, after this mark or after the direct chat that it went to instead.
_EPHEMERAL = "ephemeral"
_CANNOT_SHOW = ("user_not_in_channel", "not_in_channel", "channel_not_found", "is_archived", "restricted_action")


class SlackPlatform:
    name = PLATFORM

    def __init__(
        self,
        bot_token: str,
        app_token: str,
        api_url: str,
        commands: Sequence[CommandInfo],
        clock: Clock,
        label: str = "slack",
    ) -> None:
        """Slack's menu holds only `/kith`, which the manifest declares, so there are no `commands` to register."""
        self.label = label
        self._api = Api(bot_token, app_token, api_url)
        self._workspace = Workspace(self._api, clock)
        self._translator = EventTranslator(self._workspace, clock)
        self._up = False
        self._working: set[tuple[str, str]] = set()

    async def check(self) -> Checkup:
        who, granted = await self._api.identify()
        await self._api.socket_url()
        warnings = tuple(
            f"Without the scope {scope}, Kith cannot {purpose}: add it under OAuth & Permissions and reinstall."
            for scope, purpose in SCOPES.items()
            if granted is not None and scope not in granted
        )
        return Checkup(f"@{who['user']} in {who['team']}", warnings=warnings)

    async def run(self, inbox: Inbox) -> None:
        intake = Intake(self._workspace, self._translator, inbox)
        storing = asyncio.create_task(intake.run())
        try:
            async with self._api.pooled():
                await self._stay_connected(intake.app(self._api), inbox)
        finally:
            storing.cancel()
            self._workspace.stop()

    async def _stay_connected(self, app: AsyncApp, inbox: Inbox) -> None:
        loop = asyncio.get_running_loop()
        connections: list[SocketConnection] = []
        try:
            while True:
                began = loop.time()
                await self._survey()
                # Slack warns before it closes a connection. The next is opened first, so that no event falls between.
                connections.append(connection := SocketConnection(self._api, app))
                await connection.open()
                if len(connections) == 1 and connection.rivals:
                    log.warning("%s: the app has another connection, which takes a share of its events", self.label)
                self._up = True
                # Before anything else is awaited, so that the inbox hears of a gap before the events that follow it.
                if len(connections) == 1 or not await connections[0].is_connected():
                    await inbox.connected(self._workspace.account(self._workspace.kith.user))
                if len(connections) > 1:
                    await connections[0].finish()
                    del connections[0]
                await connection.until_ending()
                await asyncio.sleep(began + RECONNECT_SECONDS - loop.time())
        finally:
            self._up = False
            await asyncio.gather(*(connection.finish() for connection in connections))

    async def _survey(self) -> None:
        """Tries the bot token, and doubts whatever may have changed while no events came."""
        await self._workspace.identify()
        self._workspace.people.doubt_all()
        self._workspace.channels.doubt_all()
        try:
            async with asyncio.timeout(LISTING_SECONDS):
                await self._workspace.list_channels()
        except (PlatformError, TimeoutError) as error:
            log.warning("%s: could not list Kith's channels. %s", self.label, error)

    def serves(self, place: Place) -> bool:
        if not self._up or place.platform != PLATFORM:
            return False
        if place.space:
            return place.space == self._workspace.kith.team
        channel = self._workspace.channels.known(place.id)
        return bool(channel and channel.has_kith)

    def render(self, markdown: str) -> list[Part]:
        return render(markdown, MRKDWN)

    def pace(self, place: Place | None) -> float:
        return PACE_SECONDS if place else 0

    def answer_address(self, message: Posted) -> Address:
        thread = message.thread or (None if message.place.direct else message.id)
        return Address(message.place, thread, reply_to=message.id)

    async def send(self, to: Address, part: Part, key: str) -> str:
        if not (person := self._hidden_for(to)):
            return await self._post(to.place.id, to.thread, _text(to, part))
        # Slack shows nothing ephemeral in a thread that has no replies yet.
        thread = None if to.thread == to.reply_to else to.thread
        try:
            shown = await self._api.call(
                "chat.postEphemeral", channel=to.place.id, user=person, thread_ts=thread, text=_text(to, part)
            )
        except SlackRefusedError as error:
            if error.code not in _CANNOT_SHOW:
                raise
            direct = await self.direct_place(person)
            return f"{direct.id}/{await self._post(direct.id, None, _text(to, part))}"
        return f"{_EPHEMERAL}/{shown['message_ts']}"

    async def send_file(self, to: Address, file: File) -> None:
        if person := self._hidden_for(to):
            to = Address(await self.direct_place(person))
        await files.upload(self._api, to.place.id, to.thread, file)

    async def edit(self, to: Address, message_id: str, part: Part) -> None:
        channel, ts = _locate(to, message_id)
        # Unlike a post, an edit turns `@channel` into a mention unless it is told not to.
        await self._api.call("chat.update", channel=channel, ts=ts, text=_text(to, part), parse="none")

    async def delete(self, to: Address, message_id: str) -> None:
        channel, ts = _locate(to, message_id)
        await self._ensure("chat.delete", "message_not_found", channel=channel, ts=ts)

    async def react(self, to: Address, message_id: str, emoji: str) -> None:
        if not (name := emoji_name(emoji)):
            raise RefusedError(f"Slack has no reaction {emoji}")
        await self._ensure("reactions.add", "already_reacted", channel=to.place.id, timestamp=message_id, name=name)
        if name == _WORKING:
            self._working.discard((to.place.id, message_id))

    async def show_working(self, to: Address, working: bool) -> None:
        """Bots cannot be seen typing, so the message that is being answered gets a reaction meanwhile."""
        ts = to.reply_to or to.thread or ""
        mark = (to.place.id, ts)
        if not TS.fullmatch(ts) or working == (mark in self._working):
            return
        reaction = {"channel": to.place.id, "timestamp": ts, "name": _WORKING}
        # Marked first: a reaction whose answer was lost must still be taken away.
        (self._working.add if working else self._working.discard)(mark)
        with suppress(SlackRefusedError):
            await self._api.call("reactions.add" if working else "reactions.remove", **reaction)

    async def direct_place(self, account_id: str) -> Place:
        return await self._workspace.direct_place(account_id)

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        return await files.download(self._api, attachment, limit)

    async def can_read(self, place: Place, account_id: str) -> bool:
        return await self._workspace.can_read(place.id, account_id)

    async def openness(self, place: Place) -> Openness:
        return await self._workspace.openness(place.id)

    async def standing(self, place: Place, account_id: str) -> Standing:
        return (await self._workspace.people.get(account_id)).standing

    def history(self, place: Place, after: datetime, threads: Sequence[str] = ()) -> AsyncIterator[Sequence[Posted]]:
        return history(self._api, self._workspace, place.id, after, threads)

    def _hidden_for(self, to: Address) -> str | None:
        """The one person who may see the message, unless the place is that person's own direct chat."""
        channel = self._workspace.channels.known(to.place.id)
        return None if channel and channel.partner == to.only_for else to.only_for

    async def _post(self, channel: str, thread: str | None, text: str) -> str:
        posted = await self._api.call(
            "chat.postMessage", channel=channel, thread_ts=thread, text=text, unfurl_links=False, unfurl_media=False
        )
        return str(posted["ts"])

    async def _ensure(self, method: str, already: str, **arguments: str) -> None:
        try:
            await self._api.call(method, **arguments)
        except SlackRefusedError as error:
            if error.code != already:
                raise


def _text(to: Address, part: Part) -> str:
    if not to.notify:
        return part.markup
    # A quotation or a code block must begin its line.
    gap = "\n" if part.markup.startswith((">", "```")) else " "
    return f"<@{to.notify.id}>{gap}{part.markup}"


def _locate(to: Address, message_id: str) -> tuple[str, str]:
    channel, _, ts = message_id.rpartition("/")
    if channel == _EPHEMERAL:
        raise RefusedError("Slack cannot change a message that only one person sees")
    return channel or to.place.id, ts
